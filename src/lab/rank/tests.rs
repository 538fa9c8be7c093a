use serde_json::{Value, json};

use super::History;
use super::record::AnsweredCall;
use crate::sim::scenario::Action;
use crate::sim::world::Outcome;

fn action(name: &str, id: &str) -> Action {
    Action::named(&json!(name), &json!({"door_id": id})).unwrap()
}

fn door(id: &str, state: &str) -> String {
    json!({"door_id": id, "state": state}).to_string()
}

/// A door is looked at and then pushed or pulled. Only the way that its sign says earns anything.
fn history(count: usize, reward: fn(usize, bool) -> Value) -> anyhow::Result<History> {
    let log = |number: usize| {
        let id = format!("D{number}");
        let sign = ["push", "pull"][number % 2];
        let way = ["push", "pull"][number / 2 % 2];
        let exchange = |name: &str, reply: String| {
            let call = json!({"id": "c", "function": {"name": name, "arguments": {"door_id": id}}});
            [
                json!({"role": "assistant", "tool_calls": [call]}),
                json!({"role": "tool", "tool_call_id": "c", "content": reply}),
            ]
        };
        let opening = [json!({"role": "user", "content": format!("Open {id}.")})];
        let messages = [
            &opening[..],
            &exchange("get_door", door(&id, sign)),
            &exchange(&format!("set_{way}"), door(&id, "tried")),
        ]
        .concat();
        crate::data::formats::logs::read(
            &json!({"messages": messages, "reward": reward(number, sign == way)}),
            &Value::Null,
        )
        .unwrap()
    };
    History::new(&(0..count).flat_map(log).collect::<Vec<_>>(), crate::data::learning::Depth::Examples)
}

#[test]
fn the_predictor_learns_which_call_suits_which_observation_and_owns_up_to_noise() {
    let predictor = history(40, |_, is_right| json!(is_right)).unwrap().predictor;
    let value = |sign: &str, name: &str| {
        let exchange =
            |name, state| AnsweredCall { action: action(name, "new"), reply: door("new", state), outcome: Outcome::Ok };
        predictor.value(("Open new.", &[exchange("get_door", sign), exchange(name, "tried")]))
    };
    assert!(value("pull", "set_pull") > 0.9 && value("push", "set_pull") < 0.1 && predictor.explained > 0.9);
    assert!(history(40, |number, _| json!(number / 4 % 2)).unwrap().predictor.explained < 0.1);
    assert!(history(40, |_, _| json!(1)).err().unwrap().to_string().contains("the same reward"));
    assert!(history(40, |_, _| Value::Null).err().unwrap().to_string().contains("0 of these have one"));
}

#[test]
fn an_episode_starts_from_what_its_log_read_before_it_wrote() {
    let history = history(12, |_, is_right| json!(if is_right { "1.0" } else { "0" })).unwrap();
    let start = history.start(15).unwrap();
    assert_eq!(
        (&start.task[..], start.state.to_json()),
        ("Open D3.", json!({"doors": {"D3": {"door_id": "D3", "state": "pull"}}}))
    );
    assert!(
        start.tools.len() == 3 && start.tools.iter().all(|tool| tool.effects.is_none() && tool.examples.len() == 1)
    );
    assert_eq!(history.nearest(None, &action("get_door", "D4")).unwrap().reply, door("D4", "push"));
    assert!(history.has_seen(None, &action("get_door", "X")) && !history.has_seen(None, &action("set_push", "D1")));
}
