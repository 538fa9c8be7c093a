use serde_json::{Value, json};

use super::{KITES, ids, kites, tracker};
use crate::sim::episode::tests::Table;
use crate::sim::scenario::tests::scenario;
use crate::sim::world::Grounding;

#[test]
fn a_create_keeps_what_it_was_given_and_adds_an_id_defaults_and_times() {
    let created = kites().call(r#"add(name="Zephyr", tags=["light"])"#).json();
    let now = "2026-01-05T09:00:00Z";
    assert_eq!(
        created,
        json!({"id": 6, "name": "Zephyr", "tags": ["light"], "colour": "white", "made": now, "changed": now})
    );
}

#[test]
fn a_create_takes_its_time_from_the_states_clock() {
    let mut table =
        Table::new(scenario(&KITES.replace("state:", "state:\n  now: '2031-02-03T04:05:06Z'")), Grounding::State);
    assert_eq!(table.call(r#"add(name="Zephyr")"#).json()["made"], "2031-02-03T04:05:06Z");
}

#[test]
fn a_field_is_copied_from_another_unless_it_is_given() {
    let file = KITES.replace("created: [made]", "copies: {kind: lines.kind}");
    let mut table = Table::new(scenario(&file), Grounding::State);
    assert_eq!(table.call(r#"add(lines=[{"kind": "silk"}])"#).json()["kind"], "silk");
    assert_eq!(table.call(r#"add(lines=[{"kind": "silk"}], kind="wire")"#).json()["kind"], "wire");
}

#[test]
fn new_ids_have_the_resources_format() {
    let cases = [
        ("K-009", "^K-009$"),
        ("uuid", "^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$"),
        ("'pattern k_[a-z]{5}'", "^k_[a-z]{5}$"),
        ("slug of name", "^west-wind$"),
    ];
    for (format, pattern) in cases {
        let file = format!(
            "{{name: s, resources: {{kites: {{ids: {format}}}}}, operations: {{add: {{create: kites}}}}, tools: [{{name: add}}]}}"
        );
        let created = Table::new(scenario(&file), Grounding::State).call(r#"add(name="West Wind!")"#).json();
        assert!(
            regex_automata::meta::Regex::new(pattern).unwrap().is_match(created["id"].as_str().unwrap()),
            "{created}"
        );
    }
}

#[test]
fn a_create_whose_schema_names_only_unknown_optional_fields_does_not_reply_with_nothing() {
    let file = "{name: s, resources: {kites: {}}, operations: {add: {create: kites}},
        tools: [{name: add, returns: {type: object, properties: {receipt: {type: string}}}}]}";
    let created = Table::new(scenario(file), Grounding::State).call(r#"add(name="Zephyr")"#).json();
    assert!(created["receipt"].is_string(), "{created}");
}

#[test]
fn a_taken_id_is_a_conflict_that_changes_nothing() {
    let played = kites().call(r#"add(id=1, name="Zephyr")"#);
    assert_eq!((played.step.status, played.step.changes.len()), (Some(409), 0));
}

#[test]
fn a_deleted_id_is_never_given_again() {
    let mut table = kites();
    table.call("drop(id=5)");
    assert_eq!(table.call(r#"add(name="Zephyr")"#).json()["id"], 6);
}

#[test]
fn an_update_merges_and_null_clears() {
    let changed = kites().call(r#"change(id=1, colour=null, line={"metres": 50})"#).json();
    assert_eq!(
        json!([changed["name"], changed["colour"], changed["line"]]),
        json!(["Delta", null, {"metres": 50, "kind": "nylon"}])
    );
}

#[test]
fn a_replace_keeps_only_the_id_and_the_time_of_making() {
    let replaced = kites().call(r#"swap(id=1, name="Rokkaku")"#).json();
    assert_eq!(json!([replaced["id"], replaced["span"], replaced["made"]]), json!([1, null, "2025-01-01T00:00:00Z"]));
}

#[test]
fn an_action_changes_its_field_and_leaves_the_rest() {
    let mut table = tracker();
    let mut expected = table.call(r#"create_issue(title="Slow", assignee="mo")"#).json();
    expected["status"] = "closed".into();
    assert_eq!(table.call(&format!("close_issue(issue_id={})", expected["id"])).json(), expected);
}

#[test]
fn a_record_under_a_missing_parent_is_refused() {
    assert_eq!(kites().call(r#"mend(kite=9, part="tail")"#).step.status, Some(404));
}

#[test]
fn a_parent_lists_only_its_own_records() {
    let mut table = kites();
    table.call(r#"mend(kite=2, part="tail")"#);
    assert_eq!(ids(&table.call("mended(kite=2)").json()), ["R-02"]);
}

#[test]
fn deleting_an_owner_deletes_what_it_owns() {
    let mut table = kites();
    assert_eq!(table.call("drop(id=1)").json(), json!({"gone": 1}));
    assert_eq!(table.state()["repairs"], json!({}));
}

#[test]
fn a_write_whose_reply_is_lost_is_still_made() {
    let mut table = kites();
    table.enter("/fail lost_ack").call(r#"add(name="Zephyr")"#);
    assert_eq!(table.call("show(id=6)").json()["name"], "Zephyr");
}

#[test]
fn a_write_that_is_forced_to_fail_is_not_made() {
    let mut table = kites();
    table.enter("/fail rate_limit").call(r#"add(name="Zephyr")"#);
    assert_eq!(table.state()["kites"]["6"], Value::Null);
}

#[test]
fn a_record_is_not_found_under_another_parent() {
    let file = "
name: sites
resources: {sites: {}, deploys: {parents: {site: sites}}}
operations: {get_deploy: {read: deploys, args: {site: parent site, id: id}}}
tools: [{name: get_deploy}]";
    let mut table = Table::new(scenario(file), Grounding::State);
    let statuses = ["site=1, id=7", "site=2, id=7", "site=1, id=\"\""]
        .map(|given| table.call(&format!("get_deploy({given})")).step.status);
    assert_eq!(statuses, [None, Some(404), Some(404)]);
}

#[test]
fn a_record_cannot_be_moved_to_a_parent_that_is_missing() {
    let file = KITES
        .replace("  mend:", "  move: {update: repairs, args: {id: id}}\n  mend:")
        .replace("{name: add}", "{name: add}, {name: move}");
    let mut table = Table::new(scenario(&file), Grounding::State);
    assert_eq!(table.call(r#"move(id="R-01", kite_id=9)"#).step.status, Some(404));
    assert_eq!(table.call(r#"move(id="R-01", kite_id=2)"#).json()["kite_id"], 2);
}

#[test]
fn a_write_that_keeps_an_argument_nowhere_is_unchecked() {
    let checked = ["ground(id=1)", r#"ground(id=2, reason="torn")"#].map(|call| kites().call(call).observation.checked);
    assert_eq!(checked, [true, false]);
}
