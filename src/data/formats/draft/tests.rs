use std::path::Path;

use serde_json::json;

use super::Draft;
use crate::data::formats::tools::ToolList;
use crate::sim::episode::Settings;
use crate::sim::episode::tests::Table;
use crate::sim::interface::Placeholder;
use crate::sim::scenario::lint::lint;
use crate::sim::scenario::tests::scenario;
use crate::sim::world::Grounding;

fn hotel() -> Draft {
    Draft::new("hotel", &ToolList::read(Path::new("examples/hotel.openapi.yaml")).unwrap(), Vec::new(), None, true)
}

#[test]
fn a_drafted_world_reads_lists_creates_changes_and_deletes() {
    let (text, _) = hotel().finish().unwrap();
    let drafted = scenario(&text);
    assert!(
        lint(&drafted).warnings.is_empty() && drafted.demo.len() == 4 && drafted.tools.iter().all(|tool| tool.draft),
        "{text}"
    );
    assert_eq!(text.matches("A stay in one room.").count(), 1, "{text}");
    let mut table = Table::new(drafted, Grounding::State);
    assert_eq!(table.call("list_rooms(status=\"free\")").json(), json!([{"id": "R1", "beds": 2, "status": "free"}]));
    assert_eq!(table.call("list_rooms()").json().as_array().unwrap().len(), 2);
    let booked = table.call(r#"create_booking(room_id="R1", guest="Ana", check_in="2030-03-01")"#).json();
    assert_eq!(booked, json!({"id": "B-008", "room_id": "R1", "guest": "Ana", "check_in": "2030-03-01"}));
    table.call(r#"update_booking(id="B-008", guest="Bo")"#);
    assert_eq!(json!([table.call(r#"get_booking("B-008")"#).json()["guest"], booked["room_id"]]), json!(["Bo", "R1"]));
    table.call(r#"cancel_booking("B-008")"#);
    assert_eq!(table.call(r#"get_booking("B-008")"#).json()["status"], 404);
}

#[test]
fn natural_and_injected_errors_have_the_apis_one_shape() {
    let mut table = Table::new(hotel().finish().unwrap().1, Grounding::State);
    let errors = [
        table.call(r#"get_room("R9")"#).json(),
        table.call(r#"create_booking(room_id="R1", guest="Ana", check_in="tomorrow")"#).json(),
        table.enter("/fail too_many_requests").call(r#"get_room("R1")"#).json(),
        table.enter("/fail rate_limit").call(r#"get_room("R1")"#).json(),
    ];
    assert!(
        errors.iter().all(|error| error.as_object().unwrap().keys().eq(["type", "detail", "status"])),
        "{errors:?}"
    );
    assert_eq!(errors.map(|error| error["status"].clone()), [404, 400, 429, 429]);
}

#[test]
fn invented_records_follow_on_and_are_labelled() {
    let mut draft = hotel();
    draft.invent(2, &Settings::default(), &mut Placeholder).unwrap();
    let (text, drafted) = draft.finish().unwrap();
    assert!(
        text.contains("The model invented these records: rooms.R3, rooms.R4, bookings.B-008, bookings.B-009."),
        "{text}"
    );
    assert_eq!(drafted.state.to_json()["rooms"]["R4"]["id"], "R4");
}
