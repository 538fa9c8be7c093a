pub mod cases;

use std::sync::Arc;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::Log;
use super::file::{Found, Walk};
use super::records::each_record;
use crate::data::formats::export::Chosen;
use crate::data::formats::native::Archive;
use crate::data::formats::steps::{completed, nodes, recording};
use crate::data::learning::{Depth, Inferrer};
use crate::sim::episode::Trajectory;
use crate::sim::episode::tests::Table;
use crate::sim::scenario::ErrorStyle;
use crate::sim::scenario::tests::{scenario, seeded};
use crate::sim::world::{Grounding, Outcome};

pub const PARCELS: &str = include_str!("../../../../examples/parcels.jsonl");

/// The logs, and each skipped record's place and cause.
pub fn logs(bytes: &[u8]) -> (Vec<Log>, Vec<String>) {
    let mut logs = Vec::new();
    let mut skipped = Vec::new();
    let keep = &mut |found| {
        match found {
            Found::Log(log, _) => logs.push(*log),
            Found::Unreadable { place, why } => skipped.push(format!("{place}: {why}")),
            Found::Archive(_) => {}
        }
        Ok(())
    };
    let mut walk = Walk::new(keep);
    each_record(bytes, &mut |record| walk.take(record)).and_then(|()| walk.flush()).unwrap();
    (logs, skipped)
}

pub fn archives(text: &str) -> Vec<Archive> {
    let mut inferrer = Inferrer::new("parcels", Depth::Rules);
    let archive = |(index, log): (usize, &Log)| {
        let scenario = inferrer.scenario(log).unwrap();
        let nodes = nodes(log);
        let head = Some(nodes.len() - 1);
        let steering = Default::default();
        let judgements = Default::default();
        Archive {
            notes: Default::default(),
            reward: None,
            task: None,
            uid: format!("log-{index}"),
            label: String::new(),
            scenario,
            nodes,
            head,
            steering,
            judgements,
            recording: Some(recording(log)),
        }
    };
    logs(text.as_bytes()).0.iter().enumerate().map(archive).collect()
}

pub fn trajectory(text: &str, index: usize) -> Trajectory {
    let archive = archives(text).swap_remove(index);
    let scenario = Arc::new(archive.scenario.open().unwrap());
    archive.into_trajectory(scenario).unwrap()
}

fn pairs(log: &Log) -> Vec<String> {
    log.exchanges().map(|call| format!("{} -> {}", call.action, call.reply.as_deref().unwrap_or("nothing"))).collect()
}

/// A record, its format's name, and its one call and reply.
pub fn one_of_each_format() -> Vec<((&'static str, Value), &'static str)> {
    let message = |role: &str, content: Value| json!({"role": role, "content": content});
    let said = |role: &str, text: &str| message(role, text.into());
    let call =
        json!({"role": "assistant", "tool_calls": [{"id": "1", "function": {"name": "f", "arguments": "{\"x\": 1}"}}]});
    let chat = json!([said("user", "hi"), call, {"role": "tool", "tool_call_id": "1", "content": "ok"}]);
    let flat = json!({"id": "1", "name": "f", "arguments": {"x": 1}});
    let calls = [
        ("OpenAI chat", chat.clone()),
        ("OpenAI chat", json!({"Messages": [{"role": "assistant", "function_call": flat}, said("function", "ok")]})),
        ("tau-bench", json!([{"task_id": 0, "traj": chat}])),
        (
            "tau2",
            json!({"info": {"environment_info": {"policy": "p"}}, "simulations": [{"messages": [
                {"role": "assistant", "tool_calls": [flat], "raw_data": call}, {"role": "tool", "id": "1", "content": "ok"},
            ]}]}),
        ),
        (
            "OpenAI Responses",
            json!({"input": "hi", "output": [
                {"type": "function_call", "id": "x", "call_id": "1", "name": "f", "arguments": "{\"x\": 1}"},
                {"type": "function_call_output", "call_id": "1", "output": "ok"},
            ]}),
        ),
        (
            "Anthropic",
            json!({"messages": [
                message("assistant", json!([{"type": "tool_use", "id": "1", "name": "f", "input": {"x": 1}}])),
                message("user", json!([{"type": "tool_result", "tool_use_id": "1", "content": [{"type": "text", "text": "ok"}]}])),
            ]}),
        ),
        (
            "ShareGPT",
            json!([{"conversations": [{"from": "function_call", "value": flat.to_string()}, {"from": "observation", "value": "ok"}]}]),
        ),
        (
            "ATIF",
            json!({"schema_version": "ATIF-v1.6", "steps": [{
                "source": "agent", "tool_calls": [{"tool_call_id": "1", "function_name": "f", "arguments": {"x": 1}}],
                "observation": {"results": [{"content": "ok"}]},
            }]}),
        ),
        (
            "world-model chat",
            json!([
                said("user", &format!("State: []\n\nAction: [{call}]")),
                said("assistant", "<think>hm</think><tool_response>ok</tool_response>"),
            ]),
        ),
        (
            "AgentWorldBench",
            json!({
                "task": "mcp", "system_str": "s", "turn_idx": 1, "prompt": [format!("### Turn 1\n**Action:**\n```json\n{flat}\n```")],
                "response": ["**Environment Observation:**\nok"],
            }),
        ),
    ];
    let commands = [
        ("SWE-agent", json!({"trajectory": [{"action": "ls\n", "observation": "ok"}], "history": chat})),
        ("SWE-agent", json!({"history": [{"role": "assistant", "action": "ls"}, said("user", "ok")]})),
        (
            "text game",
            json!({"wm_system_prompt": "", "messages": [said("user", "Go."), said("assistant", "ls"), said("user", "ok")]}),
        ),
        ("transcript", json!({"one": "A room.\n> think: hm\nOK.\n>ls\nok\n"})),
        (
            "world-model chat",
            json!({"messages": [said("user", "State: a room\n\nAction: ls"), said("assistant", "ok")]}),
        ),
    ];
    let shell =
        json!([said("assistant", "So.\n```mswea_bash_command\nls\n```"), said("user", "<returncode>0</returncode>")]);
    let cases = calls.map(|case| (case, "f(x=1) -> ok")).into_iter().chain(commands.map(|case| (case, "ls -> ok")));
    cases.chain([(("mini-swe-agent", shell), "ls -> <returncode>0</returncode>")]).collect()
}

#[test]
fn each_format_is_detected_and_gives_the_same_pair() {
    for ((format, record), pair) in one_of_each_format() {
        for text in [record.to_string(), serde_json::to_string_pretty(&record).unwrap()] {
            let (logs, skipped) = logs(text.as_bytes());
            assert_eq!((logs.len(), skipped), (1, Vec::new()), "{text}");
            assert_eq!((logs[0].format, pairs(&logs[0])), (format, vec![pair.to_owned()]));
        }
    }
}

#[test]
fn replies_find_their_calls_when_ids_repeat_come_out_of_order_or_never_come() {
    let calls = |ids: &[&str]| json!({"role": "assistant", "tool_calls": ids.iter().map(|id| json!({"id": id, "name": id})).collect::<Vec<_>>()});
    let reply = |id: &str, text: &str| json!({"role": "tool", "tool_call_id": id, "content": text});
    let record =
        json!([calls(&["a", "b", "c"]), reply("b", "1"), reply("a", "Error: 2"), calls(&["a"]), reply("a", "3")]);
    let log = &logs(record.to_string().as_bytes()).0[0];
    assert_eq!(pairs(log), ["a() -> Error: 2", "b() -> 1", "c() -> nothing", "a() -> 3"]);
    assert_eq!(log.exchanges().map(|call| call.outcome).next(), Some(Outcome::Error));
}

#[test]
fn a_broken_record_is_reported_with_its_place_and_the_rest_are_kept() {
    let good = PARCELS.lines().next().unwrap();
    let text = format!("{good}\r\n{}\r\n\r\nnot json\n{{\"a\": 1}}\n{good}\n{}", &good[..50], &good[..90]);
    let utf16: Vec<_> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        let (logs, skipped) = logs(bytes);
        let places: Vec<_> = skipped.iter().map(|report| report.split(',').next().unwrap()).collect();
        assert_eq!((logs.len(), places), (2, vec!["line 2", "line 4", "line 5", "line 7"]), "{skipped:?}");
    }
}

#[test]
fn a_broken_item_of_a_list_loses_no_other() {
    let log = |cost: u8| json!({"messages": [{"role": "user", "cost": cost, "content": "]\"}"}, {"role": "user", "content": "ho"}]});
    let items = json!([log(0), log(7), log(0), log(0)]);
    let results = json!({"info": {"environment_info": {"policy": "Be brief."}}, "simulations": items, "after": [1]});
    for (text, policy, place) in [
        (format!("{items}"), "", "line 1, record 2"),
        (format!("{items:#}"), "", "line 15, record 2"),
        (format!("{results}"), "Be brief.", "line 1, record 2"),
        (format!("{results:#}"), "Be brief.", "line 21, record 2"),
    ] {
        let (logs, skipped) = logs(text.replace('7', "seven").as_bytes());
        assert_eq!(logs.iter().map(|log| &*log.policy).collect::<Vec<_>>(), [policy; 3]);
        assert!(
            matches!(&skipped[..], [only] if only.starts_with(place) && only.contains("not valid JSON")),
            "{skipped:?}"
        );
    }
    assert_eq!(logs(format!("{{\"simulations\": 3, {}", &log(0).to_string()[1..]).as_bytes()).0.len(), 1);
}

#[test]
fn changing_a_recorded_observation_changes_nothing_that_its_prediction_is_shown() {
    let asked = |text: &str, log: usize, node: usize| {
        let mut trajectory = trajectory(text, log);
        let action = trajectory.nodes()[node].entry.as_call().unwrap().0.action.to_string();
        trajectory.move_to(trajectory.nodes()[node].parent).unwrap();
        let mut table = Table { trajectory, ..Table::retail(Grounding::Schema) };
        table.model.answers = vec![("outcome", "ok")];
        table.call(&action);
        table.model.asked
    };
    let reshaped = |city: &str| PARCELS.replacen(&format!(r#"\"city\": \"{city}\""#), r#"\"stops\": [1, 2, 3]"#, 1);
    assert_eq!(asked(PARCELS, 0, 1), asked(&reshaped("Ghent"), 0, 1));
    assert_eq!(asked(PARCELS, 1, 1), asked(&reshaped("Porto"), 1, 1));
    // Earlier turns and earlier logs do count.
    assert_ne!(asked(PARCELS, 0, 2), asked(&reshaped("Ghent"), 0, 2));
    assert_ne!(asked(PARCELS, 1, 1), asked(&reshaped("Ghent"), 1, 1));
}

#[test]
fn a_logs_plain_errors_stay_plain_and_export_as_a_transcript() {
    let turn = |id: &str, reply: &str| {
        let function = json!({"name": "get_box", "arguments": json!({"id": id}).to_string()});
        [
            json!({"role": "assistant", "tool_calls": [{"id": id, "type": "function", "function": function}]}),
            json!({"role": "tool", "tool_call_id": id, "content": reply}),
        ]
    };
    let log = json!({"messages": ([turn("a", "Error: no box"), turn("b", r#"{"size": 2}"#)].concat())});
    let text = format!("{log}\n{log}\n");
    let mut table = Table::retail(Grounding::Schema);
    table.trajectory = trajectory(&text, 0);
    table.model.answers = vec![("message", "too slow")];
    assert_eq!(table.enter("/fail timeout").call(r#"get_box(id="c")"#).text(), "Error: too slow");

    let archive = archives(&text).swap_remove(1);
    let scenario = archive.scenario.open().unwrap();
    assert_eq!(scenario.errors, ErrorStyle::Text);
    let chosen = Chosen {
        uid: "u",
        scenario: &scenario,
        nodes: &archive.nodes,
        calls: &[0, 1],
        notes: &archive.notes,
        ratings: &[],
        recording: None,
        rewards: &Default::default(),
    };
    let rows = chosen.transcript_rows().unwrap();
    let said: Vec<_> =
        rows[1]["messages"].as_array().unwrap().iter().map(|message| message["content"].as_str().unwrap()).collect();
    assert_eq!([said[1], said[2], said[4]], [r#"get_box(id="a")"#, "Error: no box", r#"{"size": 2}"#]);
    assert!(said[3].ends_with("get_box(id=\"b\")\n=> ok"), "{}", said[3]);
}

#[test]
fn a_log_gives_a_state_and_a_scenario_that_runs() {
    let trajectory = trajectory(PARCELS, 0);
    assert_eq!(trajectory.now.state.data.to_json()["parcels"]["P-310"]["status"], "held");
    let saved = scenario(&completed(&trajectory).unwrap().source.text);
    assert_eq!(saved.rules, ["A delivered parcel cannot be held.", "Be brief."]);
    assert_eq!(Table::new(saved, Grounding::State).call("get_parcel(P-310)").json()["status"], "in_transit");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn damage_to_one_line_never_loses_the_next(at in any::<prop::sample::Index>(), junk in r#"[\]\[{}",:\\ x]{0,4}"#, cut in any::<bool>()) {
        let (first, second) = PARCELS.split_once('\n').unwrap();
        let at = 4 + at.index(first.len() - 4);
        let text = format!("{}{junk}{}\n{second}", &first[..at], if cut { "" } else { &first[at..] });
        let (logs, _) = logs(text.as_bytes());
        prop_assert!(logs.last().is_some_and(|log| pairs(log).iter().any(|pair| pair.contains("Porto"))), "{text}");
    }
}
