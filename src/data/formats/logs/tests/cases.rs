//! Dialects and wrappers, from `tests/fixtures/cases/logs` and from records built here.

use std::path::Path;

use serde_json::{Value, json};

use super::{archives, logs, pairs};
use crate::data::formats::export::{Chosen, Rewards};
use crate::data::formats::logs::file::{Found, each_log};
use crate::data::formats::logs::{Log, Omission};
use crate::sim::world::Outcome;

const FOLDER: &str = "tests/fixtures/cases/logs";
const SEVEN: &str = r#"get_locker(locker=7) -> {"locker": 7, "free": true}"#;
const NINE: &str = r#"get_locker(locker=9) -> {"locker": 9, "free": false}"#;

/// Those that are sound, and not packed.
pub fn texts() -> Vec<String> {
    let mut files: Vec<_> = Path::new(FOLDER).read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    files.sort();
    files.retain(|file| !file.ends_with("deep-arguments.jsonl"));
    files.iter().filter_map(|file| std::fs::read_to_string(file).ok()).collect()
}

/// Its logs, and why any record was skipped.
fn case(name: &str) -> (Vec<Log>, Vec<String>) {
    let mut logs = Vec::new();
    let mut skipped = Vec::new();
    let keep = &mut |found| {
        match found {
            Found::Log(log, _) => logs.push(*log),
            Found::Unreadable { why, .. } => skipped.push(why.to_string()),
            Found::Archive(_) => {}
        }
        Ok(())
    };
    each_log(&Path::new(FOLDER).join(name), keep).unwrap();
    (logs, skipped)
}

fn only((mut logs, skipped): (Vec<Log>, Vec<String>)) -> Log {
    assert_eq!((logs.len(), skipped), (1, Vec::new()));
    logs.remove(0)
}

fn read(record: &Value) -> Log {
    only(logs(record.to_string().as_bytes()))
}

fn outcomes(log: &Log) -> Vec<Outcome> {
    log.exchanges().map(|call| call.outcome).collect()
}

#[test]
fn each_dialect_and_wrapper_gives_the_same_two_steps() {
    for name in [
        "tagged-json-calls.jsonl",
        "tagged-xml-calls.jsonl",
        "role-tool-response.jsonl",
        "hyphenated-parts.json",
        "chained-responses.json",
        "session-message-envelopes.jsonl",
        "samples-in-one-object.json",
        "role-and-parts.json",
        "contents-and-parts.json",
        "observations-of-a-trace.json",
        "growing-prefixes.json",
        "messages-as-a-string.jsonl",
        "rows.jsonl.gz",
    ] {
        assert_eq!(pairs(&only(case(name))), [SEVEN, NINE], "{name}");
    }
}

#[test]
fn other_kinds_of_call_are_steps() {
    let cases: [(_, &[&str]); 11] = [
        ("thought-action-game.jsonl", &["open chest 1 -> The chest 1 holds", "take rake 1 from chest 1 -> You now"]),
        ("responses-other-calls.json", &["local_shell(", "shell(", NINE, SEVEN]),
        ("calls-in-the-response.json", &[SEVEN]),
        ("padded-with-nulls.jsonl", &[SEVEN, r#"find_member(surname="Oakby") -> {"#]),
        ("rows.parquet", &[SEVEN, r#"find_member(surname="Oakby") -> {"#]),
        ("image-only-result.json", &["photograph_locker(locker=7) -> [image]"]),
        ("session-payload-envelopes.jsonl", &[SEVEN, r#"write_note(input="locker 7 is free") -> Saved."#]),
        ("trajectory-of-messages.jsonl", &["ls notes -> a.txt", "ls notes | wc -l -> 2"]),
        (
            "action-observation-events.json",
            &[r#"run(command="ls notes") -> a.txt"#, r#"read(path="notes/a.txt") -> Buy"#],
        ),
        ("half-an-emoji.jsonl", &[SEVEN, "get_locker(locker=9) -> Taken by the chess club \u{fffd}"]),
        ("transcript.txt", &["go to shelf 1 -> On the shelf", "take mug 1 from shelf 1 -> You pick"]),
    ];
    for (name, starts) in cases {
        let found = pairs(&only(case(name)));
        assert!(
            found.len() == starts.len() && found.iter().zip(starts).all(|(text, start)| text.starts_with(start)),
            "{name}: {found:?}"
        );
    }
}

#[test]
fn an_error_is_known_however_it_is_flagged() {
    for name in [
        "function-is-a-name.json",
        "mcp-is-error.json",
        "error-after-a-label.json",
        "typed-messages.json",
        "keyed-blocks.json",
    ] {
        let log = only(case(name));
        assert!(
            outcomes(&log) == [Outcome::Ok, Outcome::Error] && pairs(&log)[0].starts_with("get_locker(locker=7)"),
            "{name}"
        );
    }
    assert_eq!(pairs(&only(case("function-is-a-name.json")))[1], "open_locker(locker=9) -> That locker is not yours.");
}

#[test]
fn a_log_too_deep_or_too_large_is_skipped_by_name_in_every_layout() {
    let (kept, skipped) = case("deep-arguments.jsonl");
    assert!(kept.len() == 1 && skipped[0].contains("get_x nests arguments past the limit"), "{skipped:?}");
    let line = format!("{}\n", json!({"role": "user", "content": "a".repeat(1 << 20)}));
    for text in [line.repeat(33), format!("A room.\n{}", format!("> look\n{}\n", "a".repeat(1 << 20)).repeat(33))] {
        let (kept, skipped) = logs(text.as_bytes());
        assert!(kept.is_empty() && matches!(&skipped[..], [only] if only.contains("32 MB")), "{skipped:?}");
    }
}

#[test]
fn what_is_not_kept_is_counted() {
    let parts =
        json!([{"type": "thinking", "thinking": "hm"}, {"type": "hologram"}, {"type": "image_url", "image_url": "x"}]);
    let record = json!({"reward": 7, "messages": [
        {"role": "assistant", "content": parts, "function_call": "get("}, {"role": "tool", "tool_call_id": "lost", "content": "late"},
    ]});
    let log = only(logs(record.to_string().replace('7', "NaN").as_bytes()));
    let each = [
        Omission::MalformedCall,
        Omission::StrayReply,
        Omission::OddValue,
        Omission::Attachment,
        Omission::Reasoning,
        Omission::OfType("hologram".into()),
    ];
    assert_eq!(log.omissions, each.map(|omission| (omission, 1)).into());
}

#[test]
fn a_har_file_gives_each_conversation_once_with_its_streamed_response() {
    let asked = json!({"role": "user", "content": "hi"});
    let call = json!({"role": "assistant", "tool_calls": [{"id": "1", "function": {"name": "f", "arguments": "{}"}}]});
    let entry = |messages: Value, delta: &Value| {
        let stream = format!("data: {}\n\ndata: [DONE]\n\n", json!({"choices": [{"delta": delta}]}));
        json!({"request": {"postData": {"text": json!({"messages": messages}).to_string()}}, "response": {"content": {"text": stream}}})
    };
    let entries = [
        entry(json!([asked]), &call),
        json!({"request": {"url": "/logo.png"}, "response": {"content": {}}}),
        entry(json!([{"role": "user", "content": "Give this a title."}]), &json!({"content": "Hi"})),
        entry(json!([asked, call, {"role": "tool", "tool_call_id": "1", "content": "ok"}]), &call),
    ];
    let (found, skipped) = logs(json!({"log": {"entries": entries}}).to_string().as_bytes());
    assert_eq!(found.iter().map(pairs).collect::<Vec<_>>(), [vec![], vec!["f() -> ok", "f() -> nothing"]]);
    assert!(matches!(&skipped[..], [only] if only.contains("log.entries[1]")), "{skipped:?}");
}

#[test]
fn opentelemetry_spans_are_put_in_order_across_lines() {
    let line = |start: &str, locker: u8, status: u8| {
        let attributes = [
            ("gen_ai.operation.name", "execute_tool".to_owned()),
            ("gen_ai.tool.name", "open".into()),
            ("gen_ai.tool.call.arguments", json!({"locker": locker}).to_string()),
            ("gen_ai.tool.call.result", "done".into()),
        ];
        let attributes = attributes.map(|(key, value)| json!({"key": key, "value": {"stringValue": value}}));
        let span =
            json!({"traceId": "t", "startTimeUnixNano": start, "attributes": attributes, "status": {"code": status}});
        format!("{}\n", json!({"resourceSpans": [{"scopeSpans": [{"spans": [span]}]}]}))
    };
    let log = only(logs((line("2", 9, 2) + &line("1", 7, 0)).as_bytes()));
    assert_eq!(pairs(&log), ["open(locker=7) -> done", "open(locker=9) -> done"]);
    assert_eq!((log.format, outcomes(&log)), ("OpenTelemetry", vec![Outcome::Ok, Outcome::Error]));
}

#[test]
fn a_langfuse_trace_gives_tools_that_are_plain_spans_or_only_in_a_graphs_state() {
    let span = |more: Value| {
        let mut span = json!({"traceId": "t", "startTime": "1", "type": "SPAN", "name": "node 3"});
        span.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        read(&json!({"observations": [span]}))
    };
    let metadata = json!({"attributes": {"gen_ai.tool.name": "f"}}).to_string();
    let state = json!({"messages": [{"type": "ai", "content": "", "tool_calls": [{"name": "f"}]}, {"type": "tool", "content": "ok"}]});
    for log in [span(json!({"metadata": metadata, "output": "ok"})), span(json!({"output": state.to_string()}))] {
        assert_eq!(pairs(&log), ["f() -> ok"]);
    }
}

#[test]
fn a_sub_agents_lines_are_a_conversation_of_their_own() {
    let line =
        |is_sub: bool| json!({"type": "user", "sessionId": "s", "isSidechain": is_sub, "message": {"content": "go"}});
    let (found, _) = logs(format!("{}\n{}\n{}", line(false), line(true), line(false)).as_bytes());
    assert_eq!(found.iter().map(|log| log.events.len()).collect::<Vec<_>>(), [2, 1]);
}

#[test]
fn the_papers_layouts_keep_their_calls_and_state() {
    let said = |role: &str, text: &str| json!({"role": role, "content": text});
    let turns = [
        said("assistant", r#"[{"name": "f", "parameters": {"x": 1}}]"#),
        said("user", "<tool_response>\nok\n</tool_response>"),
    ];
    let app_world = read(
        &json!({"wm_system_prompt": "", "messages": [said("system", "Act. No other action."), turns[0], turns[1]]}),
    );
    assert_eq!(pairs(&app_world), ["f(x=1) -> ok"]);

    let history = json!([said("assistant", "look"), said("user", "A room."), said("assistant", "wait")]);
    let row =
        read(&json!([said("user", &format!("State: {history}\n\nAction: wait")), said("assistant", "Time passes.")]));
    assert_eq!(pairs(&row), ["look -> A room.", "wait -> Time passes."]);

    let prompt = "### Turn 1\n**Current State:**\nme@box:/app#\n\n**Action:**\n```\nls\n```";
    let turn = read(&json!({"task": "terminal", "system_str": "s", "prompt": [prompt], "response": ["a.txt"]}));
    assert!(turn.context == ["me@box:/app#"] && json!(turn.events[0]).to_string().contains("me@box"));
}

#[test]
fn the_agent_export_gives_the_conversation_back() {
    let call = |id: &str| json!({"id": id, "type": "function", "function": {"name": "get box", "arguments": {"n": 1}}});
    let with_calls = json!([
        {"role": "system", "content": "# Rules\n\n- Be brief."}, {"role": "user", "content": "hi"},
        {"role": "assistant", "content": "Looking.", "tool_calls": [call("a"), call("b")]},
        {"role": "tool", "tool_call_id": "b", "content": "one"}, {"role": "assistant", "content": "", "tool_calls": [call("c")]},
    ]);
    let in_text = json!([
        {"role": "user", "content": "Play."}, {"role": "assistant", "content": "Thought: hm\nAction: look"}, {"role": "user", "content": "A room."},
    ]);
    for messages in [with_calls, in_text] {
        let archive = archives(&json!({"reward": 0.5, "messages": messages}).to_string()).remove(0);
        let calls: Vec<_> =
            (0..archive.nodes.len()).filter(|&node| archive.nodes[node].entry.as_call().is_some()).collect();
        let scenario = &archive.scenario.open().unwrap();
        let recording = archive.recording.as_ref();
        let rewards = &Rewards::new(&scenario.clone().into(), &archive).unwrap();
        let row = Chosen {
            uid: "u",
            scenario,
            nodes: &archive.nodes,
            calls: &calls,
            notes: &archive.notes,
            ratings: &[],
            recording,
            rewards,
        }
        .agent_rows()
        .remove(0);
        assert_eq!((&row["messages"], read(&row).reward), (&messages, Some(0.5)));
    }
}

/// Inspect 0.3.298 wrote the file, with its mock model.
#[test]
fn an_inspect_archive_gives_each_sample_with_its_score() {
    let (logs, skipped) = case("inspect.eval");
    assert_eq!(logs.iter().map(pairs).collect::<Vec<_>>(), [[SEVEN], [NINE]]);
    assert_eq!((logs.iter().map(|log| log.reward).collect::<Vec<_>>(), skipped), (vec![Some(1.0), Some(0.0)], vec![]));
}

const EAST: &str = r#"read_kiln(kiln="east") -> {"kiln": "east", "degrees": 40}"#;
const WEST: &str = r#"read_kiln(kiln="west") -> {"kiln": "west", "degrees": 910}"#;

#[test]
fn each_framework_and_tracer_gives_the_same_two_steps() {
    for name in [
        "arguments-in-a-wrapper.json",
        "calls-as-python-text.json",
        "steps-that-repeat-their-input.json",
        "two-spans-for-a-call.json",
        "spans-with-tags.json",
        "spans-with-vendor-keys.json",
        "steps-under-numbered-keys.jsonl",
        "typed-events-with-bare-calls.json",
    ] {
        assert_eq!(pairs(&only(case(name))), [EAST, WEST], "{name}");
    }
}

#[test]
fn a_games_own_tag_marks_its_moves() {
    assert_eq!(pairs(&only(case("moves-in-a-tag.parquet"))), ["10 -> Higher.", "15 -> Right."]);
}

#[test]
fn an_error_flag_is_read_in_a_printed_result() {
    assert_eq!(outcomes(&only(case("error-flag-in-a-repr.json"))), [Outcome::Error]);
}

#[test]
fn a_clients_span_inside_a_frameworks_is_the_same_call() {
    let span = |id: &str, parent: &str, result: Value| {
        let attributes = json!({
            "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "read_kiln",
            "gen_ai.tool.call.arguments": {"kiln": "east"}, "gen_ai.tool.call.result": result,
        });
        json!({"traceId": "t", "spanId": id, "parentSpanId": parent, "startTime": id, "attributes": attributes})
    };
    let reply = json!({"kiln": "east", "degrees": 40});
    let spans = json!({"spans": [span("1", "", Value::Null), span("2", "1", reply.clone()), span("3", "", reply)]});
    assert_eq!(pairs(&read(&spans)), [EAST, EAST]);
}

#[test]
fn a_span_with_no_time_is_still_a_step() {
    let attributes = json!({
        "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "read_kiln",
        "gen_ai.tool.call.arguments": {"kiln": "east"}, "gen_ai.tool.call.result": {"kiln": "east", "degrees": 40},
    });
    let span =
        |id: &str, start: Value| json!({"traceId": "t", "spanId": id, "startTime": start, "attributes": attributes});
    assert_eq!(pairs(&read(&json!({"spans": [span("1", Value::Null), span("2", json!(5))]}))), [EAST, EAST]);
}

#[test]
fn messages_are_read_from_a_spans_events_and_from_logged_ones() {
    let call = json!([{"id": "c", "function": {"name": "read_kiln", "arguments": {"kiln": "east"}}}]);
    let events = [
        ("gen_ai.user.message", json!({"content": "How hot?"})),
        ("gen_ai.assistant.message", json!({"tool_calls": call.to_string()})),
        ("gen_ai.tool.message", json!({"id": "c", "content": r#"{"kiln": "east", "degrees": 40}"#})),
    ];
    let in_span = events.clone().map(|(name, attributes)| json!({"name": name, "attributes": attributes}));
    let span =
        json!({"traceId": "t", "startTime": 1, "attributes": {"gen_ai.operation.name": "chat"}, "events": in_span});
    let logged = events.map(|(name, fields)| {
        let pairs = fields.as_object().unwrap().iter().map(|(key, text)| json!({"key": key, "value": {"stringValue": text}}));
        json!({"eventName": name, "traceId": "t", "spanId": "s", "body": {"kvlistValue": {"values": pairs.collect::<Value>()}}})
    });
    for record in [json!({"spans": [span]}), json!({"resourceLogs": [{"scopeLogs": [{"logRecords": logged}]}]})] {
        assert_eq!(pairs(&read(&record)), [EAST], "{record}");
    }
}

#[test]
fn an_adk_evaluation_case_is_an_episode() {
    let between = json!({
        "tool_uses": [{"name": "read_kiln", "args": {"kiln": "east"}}],
        "tool_responses": [{"name": "read_kiln", "response": {"kiln": "east", "degrees": 40}}],
    });
    let turn = json!({"user_content": {"parts": [{"text": "How hot?"}]}, "intermediate_data": between});
    assert_eq!(pairs(&read(&json!({"eval_cases": [{"conversation": [turn]}]}))), [EAST]);
}

#[test]
fn a_call_in_the_text_of_an_atif_message_is_a_step() {
    let message = r#"<tool_call>{"name": "read_kiln", "arguments": {"kiln": "east"}}</tool_call>"#;
    let results = json!([{"content": r#"{"kiln": "east", "degrees": 40}"#}]);
    let step = json!({"source": "agent", "message": message, "observation": {"results": results}});
    assert_eq!(pairs(&read(&json!({"schema_version": "ATIF-v1.6", "steps": [step]}))), [EAST]);
}

#[test]
fn a_call_with_no_name_is_no_step_and_its_reply_goes_to_no_other() {
    let calls = json!([{"arguments": {}}, {"name": "read_kiln", "arguments": {"kiln": "east"}}]);
    let replies = ["lost", r#"{"kiln": "east", "degrees": 40}"#].map(|text| json!({"role": "tool", "content": text}));
    let log = read(&json!({"messages": [{"role": "assistant", "tool_calls": calls}, replies[0], replies[1]]}));
    assert_eq!((pairs(&log), log.omissions[&Omission::NamelessCall]), (vec![EAST.to_owned()], 1));
}

#[test]
fn a_null_is_kept_under_an_argument_that_its_tool_takes() {
    let (logs, _) = case("../defaults/null-argument.parquet");
    assert_eq!(logs[0].exchanges().next().unwrap().action.to_string(), r#"update(id="1", assignee=null)"#);
}

#[test]
fn a_turn_that_the_next_trace_repeats_is_read_once() {
    let messages = [
        json!({"role": "user", "content": "How hot?"}),
        json!({"role": "assistant", "tool_calls": [{"name": "read_kiln", "arguments": {"kiln": "east"}}]}),
        json!({"role": "tool", "content": r#"{"kiln": "east", "degrees": 40}"#}),
        json!({"role": "user", "content": "Thanks."}),
    ];
    let span =
        |count: usize| json!({"traceId": count, "startTime": count, "type": "generation", "input": messages[..count]});
    assert_eq!(pairs(&read(&json!({"spans": [span(3), span(4)]}))), [EAST]);
}
