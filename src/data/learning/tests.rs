//! Each test logs a small service written here, learns a scenario from that, and plays calls that no log has.

mod recordings;
mod services;

use std::sync::Arc;

use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::{Depth, Given, Inferrer, Learned, Start};
use crate::data::formats::logs::{self, Log};
use crate::data::formats::steps::log_of;
use crate::prompt::{Placeholder, take_step_unwatched};
use crate::sim::canvas::Source;
use crate::sim::episode::{EpisodeState, Observation, Settings, Trajectory};
use crate::sim::json::same_throughout;
use crate::sim::scenario::action::{Message, Speaker};
use crate::sim::scenario::load::StateFile;
use crate::sim::scenario::tests::seeded;
use crate::sim::scenario::{Action, Scenario};
use crate::sim::world::Grounding;

/// The scenario that `tune` would write for this one log.
pub fn stand_in(log: &Trajectory) -> Scenario {
    let given = Given::of_inferred([&**log.scenario()].into_iter()).unwrap();
    Learned::from_logs(&[log_of(log.nodes())], given, Depth::Rules).unwrap().scenario(Start::Pooled).unwrap()
}

fn log(task: &str, steps: &[(&str, Value, Value)]) -> Log {
    let mut messages = vec![json!({"role": "user", "content": task})];
    for (name, arguments, reply) in steps {
        let call = json!({"id": "c", "function": {"name": name, "arguments": arguments}});
        let content = reply.as_str().map_or_else(|| reply.to_string(), str::to_owned);
        messages
            .extend([json!({"role": "assistant", "tool_calls": [call]}), json!({"role": "tool", "content": content})]);
    }
    logs::read(&json!({"messages": messages}), &Value::Null).unwrap().remove(0)
}

fn logs_of(count: usize, episode: impl Fn(usize, &mut ChaCha8Rng) -> Log) -> Vec<Log> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    (0..count).map(|number| episode(number, &mut rng)).collect()
}

fn with_state(state: &Value) -> Given {
    Given {
        state: Some(("state.json".into(), StateFile::parse(&state.to_string(), "json").unwrap())),
        ..Given::default()
    }
}

struct Player(EpisodeState);

impl Player {
    fn of(logs: &[Log], given: Given) -> Self {
        let learned = Learned::from_logs(logs, given, Depth::Rules).unwrap();
        println!("{}", learned.text(Start::Unseen, None).unwrap());
        Self(EpisodeState::start(Arc::new(learned.scenario(Start::Pooled).unwrap())))
    }

    fn observe(&mut self, tool: &str, arguments: Value) -> (Observation, bool) {
        let action = Action::named(&json!(tool), &arguments).unwrap();
        let settings = Settings { grounding: Grounding::State, ..Settings::default() };
        let (step, observation) = take_step_unwatched(&self.0, &action, &settings, &mut Placeholder).unwrap();
        self.0.after_step(&step, &observation.text()).unwrap();
        (observation, step.model.is_some())
    }

    /// The reply, which code alone must write.
    fn call(&mut self, tool: &str, arguments: Value) -> Value {
        let (observation, needs_model) = self.observe(tool, arguments);
        assert!(!needs_model, "{}", observation.text());
        let json =
            serde_json::from_str::<Value>(&observation.text()).ok().filter(|json| json.is_object() || json.is_array());
        json.unwrap_or_else(|| observation.text().into())
    }
}

fn account(number: usize) -> Value {
    json!({
        "account_id": format!("A{number}"), "frozen": number % 4 == 1, "balance": 20 + 13 * (number % 11),
        "colour": (["red", "tan", "grey"][number % 3]), "totals": {"payments": number % 5},
    })
}

fn pay(account: &mut Value, amount: i64) -> Value {
    let balance = account["balance"].as_i64().unwrap();
    if account["frozen"] == true || amount > balance {
        return json!({"error": {"code": "declined"}});
    }
    account["balance"] = (balance - amount).into();
    account["totals"]["payments"] = (account["totals"]["payments"].as_i64().unwrap() + 1).into();
    json!({"paid": true})
}

/// Each log reads an account, calls `pay` on it, and reads it again.
fn bank(pay: impl Fn(&mut Value, i64, &mut ChaCha8Rng) -> Value) -> Vec<Log> {
    logs_of(120, |number, rng| {
        let mut held = account(number);
        let id = json!({"account_id": held["account_id"]});
        let amount = rng.random_range(1..100);
        let before = ("get_account", id.clone(), held.clone());
        let paying = ("pay", json!({"account_id": held["account_id"], "amount": amount}), pay(&mut held, amount, rng));
        log("Pay.", &[before, paying, ("get_account", id, held)])
    })
}

#[test]
fn what_a_write_needs_and_changes_is_learned_even_when_only_a_later_read_shows_it() {
    let mut player = Player::of(&bank(|account, amount, _| pay(account, amount)), Given::default());
    for (number, amount) in (0..40).zip([5, 60, 140].into_iter().cycle()) {
        let mut truth = account(number);
        let id = truth["account_id"].clone();
        assert_eq!(player.call("pay", json!({"account_id": id, "amount": amount})), pay(&mut truth, amount));
        assert_eq!(player.call("get_account", json!({"account_id": id})), truth);
    }
}

#[test]
fn a_record_that_no_log_showed_is_left_to_the_model_and_then_kept() {
    let mut player = Player::of(&bank(|account, amount, _| pay(account, amount)), Given::default());
    let (first, needs_model) = player.observe("get_account", json!({"account_id": "Z9"}));
    assert!(needs_model && !first.checked);
    let again = player.call("get_account", json!({"account_id": "Z9"}));
    assert_eq!((&again["account_id"], &again["colour"]), (&json!("Z9"), &json!("")));
}

#[test]
fn refusals_by_chance_give_no_check_and_are_left_to_the_model() {
    let logs = bank(|account, _, rng| if rng.random_bool(0.3) { json!({"error": "busy"}) } else { account.clone() });
    let player = Player::of(&logs, Given::default());
    let tool = player.0.scenario.tool("pay").unwrap();
    assert_eq!(
        (tool.require.as_ref().map(Vec::len), tool.judged.as_ref().map(|when| when.source())),
        (Some(0), Some("true"))
    );
}

#[test]
fn a_value_that_follows_no_rule_is_the_models_and_unchecked() {
    let logs = bank(|account, _, rng| {
        account["colour"] = format!("shade {}", rng.random::<u32>()).into();
        account.clone()
    });
    let (reply, _) = Player::of(&logs, Given::default()).observe("pay", json!({"account_id": "A2", "amount": 1}));
    assert!(!reply.checked && reply.text().contains(r#""balance": 46"#));
    assert_eq!(
        reply.spans.iter().filter(|span| span.source == Source::State && span.text.contains("shade")).count(),
        0
    );
}

fn shop() -> Value {
    let order = |number: usize| {
        let lines =
            json!([{"sku": format!("S{}", number % 7), "price": 10.25 + number as f64}, {"sku": "S9", "price": 3.1}]);
        let status = ["open", "open", "sent"][number % 3];
        (
            format!("O{number}"),
            json!({"order_id": format!("O{number}"), "status": status, "lines": lines, "events": [], "owner": {"email": format!("u{number}@example.com")}}),
        )
    };
    let part = |number: usize| {
        (format!("S{number}"), json!({"sku": format!("S{number}"), "price": 1.17 * number as f64 + 0.01}))
    };
    json!({"orders": Value::from_iter((0..90).map(order)), "parts": Value::from_iter((0..40).map(part))})
}

/// Swaps an open order's first line for another part.
fn swap(shop: &Value, id: &str, sku: &str) -> (Value, Value) {
    let mut order = shop["orders"][id].clone();
    let arguments = json!({"order_id": id, "old": [order["lines"][0]["sku"]], "new": [sku]});
    if order.is_null() {
        return (json!({"order_id": id, "old": [], "new": [sku]}), json!(format!("Error: no order {id}")));
    }
    if order["status"] != "open" {
        return (arguments, json!(format!("Error: {id} is not open")));
    }
    let due = shop["parts"][sku]["price"].as_f64().unwrap() - order["lines"][0]["price"].as_f64().unwrap();
    order["status"] = "swapped".into();
    order["events"] =
        json!([{"kind": if due > 0.0 { "charge" } else { "refund" }, "due": (due * 100.0).round() / 100.0}]);
    order["note"] = Value::Null;
    (arguments, order)
}

fn shop_player() -> Player {
    let shop = shop();
    let logs = logs_of(60, |number, rng| {
        let id = format!("O{}", if number % 20 == 19 { 900 + number } else { number });
        let (arguments, reply) = swap(&shop, &id, &format!("S{}", rng.random_range(10..40)));
        let mut shown = shop["orders"][format!("O{number}")].clone();
        shown["note"] = Value::Null;
        let by_id = json!({"order_id": shown["order_id"]});
        let mut steps = vec![
            ("find_order", shown["owner"].clone(), shown["order_id"].clone()),
            ("get_order", by_id.clone(), shown.clone()),
        ];
        if shown["status"] == "open" && number % 20 != 19 && number % 2 == 0 {
            steps.push(("remind_about_order", by_id, json!("Reminded.")));
        }
        steps.push(("swap_order", arguments, reply));
        log("Swap it.", &steps)
    });
    Player::of(&logs, with_state(&shop))
}

#[test]
fn an_append_with_a_difference_of_prices_is_learned() {
    let mut player = shop_player();
    for (id, sku) in [("O60", "S3"), ("O61", "S39")] {
        let (arguments, truth) = swap(&shop(), id, sku);
        let reply = player.call("swap_order", arguments);
        assert!(same_throughout(&reply, &truth), "{reply}");
    }
}

#[test]
fn errors_come_in_the_services_own_words() {
    let mut player = shop_player();
    for id in ["O62", "O404"] {
        let (arguments, truth) = swap(&shop(), id, "S1");
        assert_eq!(player.call("swap_order", arguments), truth);
    }
}

#[test]
fn a_look_up_by_a_nested_field_is_learned() {
    assert_eq!(shop_player().call("find_order", json!({"email": "u77@example.com"})), "O77");
}

#[test]
fn a_write_on_a_status_that_no_log_tried_is_judged_by_the_model() {
    let mut player = shop_player();
    let asks_model = |id| player.observe("remind_about_order", json!({"order_id": id})).1;
    assert_eq!(["O60", "O62"].map(asks_model), [false, true]);
}

#[test]
fn a_call_that_the_rules_cannot_work_out_goes_to_the_model_with_a_finding() {
    let (reply, needs_model) =
        shop_player().observe("swap_order", json!({"order_id": "O60", "old": ["S4"], "new": ["S999"]}));
    assert!(needs_model && !reply.checked);
    assert!(reply.findings.iter().any(|finding| finding.message.contains("no `sku` is S999")), "{:?}", reply.findings);
}

#[test]
fn a_reply_that_was_the_same_only_because_the_call_was_is_no_constant() {
    let logs = logs_of(20, |_, _| log("Weather?", &[("forecast", json!({"city": "Oslo", "days": 1}), json!("Rain."))]));
    assert!(Player::of(&logs, Given::default()).observe("forecast", json!({"city": "Cairo", "days": 1})).1);
}

fn club(task: &str, calls: &[(&'static str, String, String)]) -> Log {
    let listed = |label: &str| {
        task.lines()
            .find_map(|line| line.strip_prefix(label))
            .unwrap()
            .split(", ")
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let mut members = listed("Members: ");
    let mut teams = indexmap::IndexMap::new();
    for name in task.lines().filter_map(|line| Some(line.strip_prefix("Team ")?.split_once(':')?.0)) {
        teams.insert(name.to_owned(), listed(&format!("Team {name}: ")));
    }
    let mut steps = Vec::new();
    for (tool, who, team) in calls {
        let (arguments, reply) = match *tool {
            "roll" => (json!({"team": team}), format!("On the roll: {}.", teams[team].join(" and "))),
            _ if !members.contains(who) => (json!({"who": who, "team": team}), format!("Error: {who} is no member")),
            "pick" => {
                teams[team].retain(|held| held != who);
                teams[team].push(who.clone());
                teams[team].sort_by_key(|held| members.iter().position(|member| member == held));
                (json!({"who": who, "team": team}), "ok".into())
            }
            _ => {
                members.retain(|held| held != who);
                teams.values_mut().for_each(|team| team.retain(|held| held != who));
                (json!({"who": who, "team": team}), "ok".into())
            }
        };
        steps.push((*tool, arguments, json!(reply)));
    }
    log(task, &steps)
}

#[test]
fn lists_that_the_task_gives_are_kept_through_writes_that_show_nothing() {
    let logs = logs_of(80, |number, rng| {
        let names: Vec<_> = (0..5).map(|index| format!("P{number}x{index}")).collect();
        let teams = [format!("t{number}"), format!("u{number}")];
        let task = format!(
            "Members: {}\nTeam {}: {}, {}\nTeam {}: {}\nGo.",
            names[..4].join(", "),
            teams[0],
            names[0],
            names[2],
            teams[1],
            names[1]
        );
        let call = |_| {
            (
                ["roll", "pick", "roll", "expel"][rng.random_range(0..4)],
                names[rng.random_range(0..5)].clone(),
                teams[rng.random_range(0..2)].clone(),
            )
        };
        club(&task, &(0..8).map(call).collect::<Vec<_>>())
    });
    let mut player = Player::of(&logs, Given::default());
    player.0.after_message(&Message {
        speaker: Speaker::User,
        text: "Members: Ada, Ben, Cy\nTeam red: Ben, Cy\nTeam blue: Cy".into(),
    });
    player.call("pick", json!({"who": "Ada", "team": "red"}));
    player.call("expel", json!({"who": "Cy", "team": "blue"}));
    assert_eq!(player.call("roll", json!({"team": "red"})), "On the roll: Ada and Ben.");
    assert_eq!(player.call("pick", json!({"who": "Cy", "team": "red"})), "Error: Cy is no member");
}

#[test]
fn an_imported_log_gets_the_rules_of_the_logs_before_it_and_none_of_their_records() {
    let mut inferrer = Inferrer::new("bank", Depth::Rules);
    let logs = bank(|account, amount, _| pay(account, amount));
    let scenarios: Vec<_> = logs.iter().take(70).map(|log| inferrer.scenario(log).unwrap()).collect();
    let [first, later] = [0, 69].map(|index| scenarios[index].open().unwrap());
    assert!(first.tool("pay").unwrap().learned.is_none());
    assert_eq!((later.tool("pay").unwrap().effects.as_ref().map(Vec::len), later.state.child_count()), (Some(2), 0));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_logs_text_is_never_a_template(text in r#"(\{\{|\}\}|\{%|%\}|\{#| state | |\n|'|"|\\|#|: |x){1,6}"#) {
        let reply = |id: &str| json!({"fixed": text, "said": format!("{text} {id} {text}")});
        let sentence = |id: &str| json!(format!("so{text} {id} {text}"));
        let logs = logs_of(4, |number, _| {
            let id = format!("name{number}");
            log("Hi.", &[("greet", json!({"to": id}), reply(&id)), ("wave", json!({"to": id}), sentence(&id))])
        });
        let mut player = Player::of(&logs, Given::default());
        prop_assert_eq!(player.call("greet", json!({"to": "new"})), reply("new"));
        prop_assert_eq!(player.call("wave", json!({"to": "new"})), sentence("new"));
    }
}
