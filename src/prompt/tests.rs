use std::sync::Arc;

use serde_json::{Value, json};

use super::budget::estimated_cost;
use super::layout::Transcript;
use super::{Alignment, Prompt};
use crate::sim::canvas::{FaultedTurns, Grammar, Piece, Source, concatenate};
use crate::sim::episode::EpisodeState;
use crate::sim::episode::known::{KnownStep, RuleCheck};
use crate::sim::episode::step::DecidedBy;
use crate::sim::episode::tests::Table;
use crate::sim::scenario::directive::{Demand, Directive};
use crate::sim::scenario::tests::scenario;
use crate::sim::scenario::{Action, Scenario};
use crate::sim::steer::Firing;
use crate::sim::world::{Grounding, Outcome, Ruling};

const NOTES: &str = "
name: notes
drafts: false
rules: [A locked note cannot be deleted., A note can be shared with five people at most.]
tools:
  - {name: create_note, description: Save a note.}
  - {name: get_note, description: Fetch a note.}
  - {name: delete_note, description: Delete a note.}
  - name: list_tags
    returns: {type: array, items: {type: object, properties: {tag: {type: string}, uses: {type: integer}}}}
  - name: get_office
    returns: {type: object, properties: {city: {type: string}, country: {type: string}}}
";

fn notes() -> Scenario {
    Scenario::parse(NOTES, None, None).unwrap()
}

fn table(scenario: Scenario, grounding: Grounding, answers: &[(&'static str, &'static str)]) -> Table {
    let mut table = Table::new(scenario, grounding);
    table.model.answers = answers.to_vec();
    table
}

fn spelled(prompt: &Prompt) -> String {
    prompt.conversation().iter().map(|message| format!("<{}>{}", message.role, message.content)).collect()
}

fn last_prompt(table: &Table) -> String {
    spelled(&table.model.asked.last().unwrap().0)
}

fn known(episode_state: &EpisodeState, call: &str, reply: Value) -> KnownStep {
    let action = Action::parse_all(call, &episode_state.scenario).unwrap().remove(0);
    let text = reply.as_str().map_or_else(|| crate::sim::json::spaced(&reply), str::to_owned);
    KnownStep::new(action, Ruling::Ok, text)
}

fn aligned(episode_state: &EpisodeState, known: &KnownStep) -> Alignment {
    Alignment::new(episode_state, known, &Transcript, &estimated_cost).unwrap().unwrap()
}

#[test]
fn a_reply_is_asked_for_by_adding_one_line_to_the_outcomes_prompt() {
    let mut table = table(notes(), Grounding::Schema, &[("outcome", "ok"), ("reply", r#"{"id": "n7"}"#)]);
    table.call(r#"create_note(title="Milk")"#);
    table.call(r#"get_note(id="n7")"#);
    let [outcome, reply] = [2, 3].map(|index| &table.model.asked[index].0);
    assert_eq!(
        spelled(outcome),
        "<system>Simulate notes. Reply to each call as the real service would.\n\
         Rule: A locked note cannot be deleted.\nRule: A note can be shared with five people at most.\
         <user>create_note(title=\"Milk\")<assistant>{\"id\": \"n7\"}\
         <user>Tool get_note(): Fetch a note.\nget_note(id=\"n7\")"
    );
    assert_eq!(spelled(reply), spelled(outcome) + "\n=> ok");
    let stored: Prompt = serde_json::from_str(&serde_json::to_string(reply).unwrap()).unwrap();
    assert_eq!(stored, *reply);
}

#[test]
fn a_stand_in_is_asked_as_its_log_was_and_keeps_a_long_opening_whole() {
    let room = format!("You are in a hall. {}The key is under the mat.", "There is a chair here. ".repeat(30));
    let turns = [("user", &room[..]), ("assistant", "Action: wait"), ("user", "Time passes.")];
    let messages = turns.map(|(role, content)| json!({"role": role, "content": content}));
    let log = crate::data::formats::logs::tests::trajectory(&json!({"messages": messages}).to_string(), 0);
    let stand_in = crate::data::learning::tests::stand_in(&log);
    let answers = [("outcome", "ok"), ("text", "Time passes.")];
    let mut tables = [(); 2].map(|()| table(stand_in.clone(), Grounding::Schema, &answers));
    tables[0].trajectory = log;
    tables[1].call("wait");
    // By the last of these the history is past its budget.
    for _ in 0..30 {
        let [logged, played] = tables.each_mut().map(|table| last_prompt(table.enter("wait")));
        assert_eq!(logged, played);
        assert!(played.contains(&room), "{played}");
    }
}

#[test]
fn a_prompt_of_passages_is_stored_as_it_always_was() {
    let old = r#"{"passages":[{"text":"Task: x","scope":"always"}],"heading":"f()"}"#;
    assert_eq!(serde_json::to_string(&serde_json::from_str::<Prompt>(old).unwrap()).unwrap(), old);
}

#[test]
fn a_pin_is_in_the_outcomes_prompt_and_only_on_the_replys_canvas() {
    let mut table = table(notes(), Grounding::Schema, &[("outcome", "ok"), ("city", "Lima")]);
    let played = table.enter(r#"/pin country="Peru""#).call("get_office()");
    assert_eq!(played.json(), json!({"city": "Lima", "country": "Peru"}));
    assert!(spelled(&table.model.asked[0].0).ends_with("get_office()\nPin: country=\"Peru\""));
    assert!(!last_prompt(&table).contains("Peru"));
}

#[test]
fn a_pinned_error_status_is_put_to_the_model_in_words() {
    for (status, is_worded) in [(429, true), (200, false)] {
        let mut table = table(notes(), Grounding::Schema, &[("outcome", "ok")]);
        table.enter(&format!("/pin status={status}")).call("get_office()");
        assert_eq!(spelled(&table.model.asked[0].0).contains("Note: it fails with status"), is_worded);
    }
}

#[test]
fn a_value_from_the_first_turn_is_recalled_from_the_middle_of_a_long_reply() {
    let mut episode = EpisodeState::start(Arc::new(notes()));
    let rows: Vec<_> = (0..80).map(|row| json!({"id": format!("n{row}"), "owner": format!("owner{row}")})).collect();
    episode.after_known(&known(&episode, "get_note()", rows.into())).unwrap();
    for turn in 0..30 {
        let reply = json!({"id": format!("x{turn}"), "text": "lorem ipsum ".repeat(20)});
        episode.after_known(&known(&episode, &format!("create_note(title=\"t{turn}\")"), reply)).unwrap();
    }
    let deletion = known(&episode, r#"delete_note(id="n61")"#, json!({"deleted": true}));
    let prompt = spelled(&aligned(&episode, &deletion).reply.prompt);
    assert!(prompt.find("x29").unwrap() < prompt.find("owner61").unwrap(), "{prompt}");
    assert!(!prompt.contains("x10") && prompt.len() < 2600, "{prompt}");
}

#[test]
fn free_text_lets_the_model_refuse_a_call_that_preconditions_allow() {
    let answers =
        [("outcome", "error"), ("error.code", "card_expired"), ("error.message", "Expired."), ("error.status", "402")];
    let mut table = table(Scenario::built_in("terminal").unwrap(), Grounding::State, &answers);
    table.model.answers.push(("message", "Device or resource busy"));
    let played = table.enter("/fail because the file is in use").call("rm /var/log/billing.log.1");
    assert_eq!(
        (played.step.outcome, played.step.decided_by, played.step.changes.len()),
        (Outcome::Error, DecidedBy::Model, 0)
    );
    assert_eq!(played.observation.findings, []);
    assert!(
        last_prompt(&table).ends_with("Note: fail because the file is in use\nrm /var/log/billing.log.1\n=> error")
    );
    table.model.answers = vec![("outcome", "ok"), ("text", "app")];
    table.call("whoami");
    assert!(!last_prompt(&table).contains("busy"));

    let mut table = self::table(notes(), Grounding::Schema, &answers);
    assert_eq!(table.enter("/the card expired").call("get_office()").json()["error"]["status"], 402);
    let (_, status) = table.model.asked[1].1.slots().last().unwrap();
    assert!(status.grammar.fits("402").unwrap());
}

#[test]
fn a_warning_is_a_success_with_a_note() {
    let answers = [("outcome", "warn"), ("city", "Lima"), ("country", "Peru"), ("note", "Closing soon.")];
    let mut table = table(notes(), Grounding::Schema, &answers);
    let played = table.enter("/succeed, with a warning about an outage").call("get_office()");
    assert_eq!(played.json(), json!({"city": "Lima", "country": "Peru", "note": "Closing soon."}));
    assert_eq!((played.step.outcome, played.observation.findings.len()), (Outcome::Ok, 0));
    assert!(last_prompt(&table).ends_with("\n=> warn"));
}

#[test]
fn free_text_gets_a_slot_in_a_reply_that_has_none() {
    let scenario = Scenario::parse("{name: x, tools: [{name: ping, result: {up: true}}]}", None, None).unwrap();
    let mut table = table(scenario, Grounding::State, &[("outcome", "ok"), ("note", "Slow today.")]);
    assert_eq!(table.enter("/say it is slow").call("ping()").json(), json!({"up": true, "note": "Slow today."}));
    assert_eq!(table.call("ping()").json(), json!({"up": true}));
}

#[test]
fn sentences_are_directives_and_slips_are_still_errors() {
    let scenario = notes();
    let read = |text: &str| {
        let directive = Directive::try_from(text.to_owned())?;
        scenario.check_directive(&directive).map(|()| directive.demand)
    };
    for text in
        ["fail because the disk is full", "fail with a 503", "Fail loudly and blame DNS", "pin the blame on DNS"]
    {
        assert_eq!(read(text).unwrap(), Demand::Tell(text.into()));
    }
    assert!(read("fail timeot").unwrap_err().to_string().contains("did you mean `timeout`"));
    for text in ["fail timeot on call 2", "fail timeout on cal 2", "fail on call 2", "pin status cancelled"] {
        assert!(read(text).is_err(), "{text}");
    }
}

#[test]
fn undeclared_commands_go_to_the_model_with_the_state() {
    let answers = [("outcome", "ok"), ("text", "said")];
    let mut table = table(crate::sim::scenario::tests::released("terminal"), Grounding::State, &answers);
    for line in ["ls -la", "whoami", "echo hello", "git status", "touch /tmp/new", "cat /tmp/new"] {
        assert_eq!(table.call(line).written_by(Source::Model), ["said"], "{line}");
        assert!(last_prompt(&table).contains("/etc/hosts"));
    }
    assert!(last_prompt(&table).contains("<user>touch /tmp/new<assistant>said"));
    assert_eq!(table.call("cat /etc/hosts").text().trim(), "127.0.0.1 localhost");
}

#[test]
fn an_invented_list_has_several_items() {
    let mut table = table(notes(), Grounding::Schema, &[("outcome", "ok")]);
    assert_eq!(table.call("list_tags()").json().as_array().unwrap().len(), 3);
}

#[test]
fn formats_and_free_json_hold() {
    let cases = [
        ("date-time", "2025-03-02T09:14:51.2+01:00", "2001-04-01"),
        ("date", "2024-02-29", "2024-04-31"),
        ("email", "a.b@mail.example.org", "a@b"),
        ("uri", "https://example.org/a?b=1%20", "//html/bench/"),
        ("ipv4", "10.0.255.1", "10.0.256.1"),
    ];
    for (format, good, bad) in cases {
        let grammar = Grammar::json_string(&json!({"format": format}));
        assert!(grammar.fits(good).unwrap() && !grammar.fits(bad).unwrap(), "{format}");
    }
    let any = Grammar::json(None);
    let noted = Grammar::json(Some("note"));
    assert!(any.fits(r#"{"a": [{"b": 1.5, "c": null}], "d": {}}"#).unwrap() && !any.fits(r#"{"a": [1}"#).unwrap());
    assert!(noted.fits(r#"{"a": [1], "note": "x"}"#).unwrap() && !noted.fits(r#"{"a": 1}"#).unwrap());
}

#[test]
fn a_map_with_free_keys_has_three_entries_whose_keys_must_differ() {
    let tool = "  - {name: count_tags, returns: {type: object, additionalProperties: {type: integer}}}";
    let keys = [("keys[0]", "home"), ("keys[1]", "work"), ("keys[2]", "food")];
    let answers =
        [&keys[..], &[("outcome", "ok"), ("values[0]", "4"), ("values[1]", "1"), ("values[2]", "2")]].concat();
    let mut table = table(Scenario::parse(&format!("{NOTES}{tool}"), None, None).unwrap(), Grounding::Schema, &answers);
    assert_eq!(table.call("count_tags()").text(), r#"{"home": 4, "work": 1, "food": 2}"#);
    let slots: Vec<_> = table.model.asked.last().unwrap().1.slots().collect();
    assert_eq!(slots[4].1.checks, [slots[0].0, slots[2].0].map(crate::sim::canvas::SlotCheck::DiffersFrom));
    assert!(!slots[0].1.grammar.fits("").unwrap() && !slots[1].1.grammar.fits("many").unwrap());
}

#[test]
fn an_environment_whose_errors_are_text_keeps_them_so() {
    let scenario = Scenario::parse(&format!("{NOTES}errors: text"), None, None).unwrap();
    let mut table = table(scenario, Grounding::Schema, &[("outcome", "error"), ("message", "no such note")]);
    assert_eq!(table.call("get_note(id=1)").text(), "Error: no such note");
}

#[test]
fn a_copy_refuses_a_call_as_its_logs_did_and_is_taught_on_that_canvas() {
    let answers = [("outcome", "error"), ("message", "no box"), ("detail", "no box"), ("errno", "2")];
    for (logged, refusal) in [
        (["ValueError: too big", "ValueError: no box"], "ValueError: no box"),
        (["ValueError: too big", "KeyError: no box"], "no box"),
        (["Error 7: too big", "Error 9: no box"], "no box"),
        (
            [r#"{"detail": "too big", "errno": 7}"#, r#"{"detail": "no box", "errno": 2}"#],
            r#"{"detail": "no box", "errno": 2}"#,
        ),
    ] {
        let turn = |(id, error): (usize, &str)| {
            let call =
                json!({"id": id.to_string(), "type": "function", "function": {"name": "get_box", "arguments": "{}"}});
            [
                json!({"role": "assistant", "tool_calls": [call]}),
                json!({"role": "tool", "tool_call_id": id.to_string(), "content": error, "is_error": true}),
            ]
        };
        let messages: Vec<_> = logged.into_iter().chain([logged[1]]).enumerate().flat_map(turn).collect();
        let log = crate::data::formats::logs::tests::trajectory(&json!({"messages": messages}).to_string(), 0);
        let stand_in = crate::data::learning::tests::stand_in(&log);
        let mut table = table(stand_in, Grounding::Schema, &answers);
        assert_eq!(table.call("get_box()").text(), refusal);
        let (_, lesson) = crate::lab::train::lessons_of(&log, 2, &[], &estimated_cost).unwrap().pop().unwrap();
        assert_eq!(json!(lesson.canvas), json!(table.model.asked.last().unwrap().1));
    }
}

#[test]
fn a_task_that_the_model_reads_only_the_start_of_is_reported() {
    let findings = |task: &str| {
        let file =
            format!("name: hall\npartial_state: true\ntask: {task}\ntools: [{{name: run, command: '{{line}}'}}]");
        let answers = [("outcome", "ok"), ("text", "Time passes.")];
        let mut table = table(Scenario::parse(&file, None, None).unwrap(), Grounding::Schema, &answers);
        table
            .call("wait")
            .observation
            .findings
            .iter()
            .filter(|finding| finding.message.ends_with("the start of the task"))
            .count()
    };
    assert_eq!([findings("Wait."), findings(&"There is a chair here. ".repeat(200))], [0, 1]);
}

#[test]
fn a_lesson_is_worded_as_the_live_step_is() {
    let error = json!({"error": {"code": "locked", "message": "It is locked.", "status": 423}});
    let answers = [
        ("facts", "\"locked\": true"),
        ("verdict", "broken"),
        ("outcome", "error"),
        ("error.code", "locked"),
        ("error.message", "It is locked."),
        ("error.status", "423"),
    ];
    let mut table = table(notes(), Grounding::Schema, &answers);

    table.enter("/it is locked").call("delete_note(id=1)");
    let episode = EpisodeState::start(Arc::new(notes()));
    let step = KnownStep {
        firings: vec![Firing { directive: "it is locked".to_owned().try_into().unwrap(), why: String::new() }],
        ruling: Ruling::Error,
        checks: vec![RuleCheck { rule: 0, facts: answers[0].1.into(), kept: false }],
        ..known(&episode, "delete_note(id=1)", error.clone())
    };
    let Alignment { outcome, reply, answers, .. } = aligned(&episode, &step);
    assert_eq!(concatenate(&reply.canvas.spans(&answers)), crate::sim::json::spaced(&error));
    assert!(reply.prompt.heading.ends_with("=> error A locked note cannot be deleted."));
    assert_eq!(table.model.asked, [(outcome.prompt, outcome.canvas), (reply.prompt, reply.canvas)]);
}

#[test]
fn a_scenario_with_no_tools_is_a_text_environment() {
    let episode = EpisodeState::start(Arc::new(scenario("{name: box, domain: terminal, tools: []}")));
    let Alignment { reply, answers, .. } = aligned(&episode, &known(&episode, "seq 2", "1\n2".into()));
    assert_eq!(reply.canvas.pieces.len(), 1);
    assert_eq!(answers, ["1\n2"]);
}

#[test]
fn most_prompts_of_a_long_episode_begin_with_all_the_turns_of_the_one_before() {
    let mut episode = EpisodeState::start(Arc::new(notes()));
    let mut earlier_start = String::new();
    let mut fresh_starts = 0;
    for turn in 0..60 {
        let call = format!("get_note(id=\"n{}\")", turn * 7 % 23);
        let step = known(&episode, &call, json!({"turn": turn, "text": "lorem ipsum ".repeat(4)}));
        let prompt = spelled(&aligned(&episode, &step).reply.prompt);
        fresh_starts += usize::from(!prompt.starts_with(&earlier_start));
        let latest_turn = prompt.find(&format!("{{\"turn\": {},", turn - 1));
        earlier_start = prompt[..latest_turn.unwrap_or(0)].to_owned();
        episode.after_known(&step).unwrap();
    }
    assert!((1..=12).contains(&fresh_starts), "{fresh_starts}");
}

#[test]
fn a_tools_example_is_shown_only_for_a_success_that_has_values_to_invent() {
    let file = "
name: notes
state: {notes: {n1: {id: n1, title: Milk}}}
tools:
  - {name: whoami, examples: [{arguments: {token: t9}, result: ana_71}]}
  - {name: get_note, examples: [{arguments: {id: n0}, result: {id: n0, title: Eggs}}]}
";
    let play = |outcome, call| {
        let mut table = table(Scenario::parse(file, None, None).unwrap(), Grounding::Schema, &[("outcome", outcome)]);
        table.call(call);
        table.model.asked.iter().map(|(prompt, _)| spelled(prompt)).collect::<Vec<_>>()
    };
    let asked = play("ok", r#"whoami(token="t1")"#);
    assert!(asked[1].ends_with("Example: whoami(token=\"t9\")\nana_71\nwhoami(token=\"t1\")\n=> ok"), "{asked:?}");
    let others = [vec![asked[0].clone()], play("error", r#"whoami(token="t1")"#), play("ok", r#"get_note(id="n1")"#)];
    assert!(others.iter().all(|prompts| !prompts.is_empty() && !prompts.concat().contains("Example")), "{others:?}");
}

#[test]
fn the_rules_that_speak_of_a_write_are_checked_one_by_one_and_the_last_slot_decides() {
    let file = "
name: locks
state: {doors: {d1: {id: d1, sealed: true}}}
rules: [Be kind., A sealed gate cannot be painted.]
tools:
  - {name: paint_door, parameters: {type: object, properties: {id: {type: string}}}}
  - {name: get_gate}
";
    let mut table = Table::new(scenario(file), Grounding::Schema);
    let mut asked = |call, outcome| {
        table.model.answers = vec![("facts", "FACTS"), ("verdict", "broken"), ("outcome", outcome)];
        table.model.asked.clear();
        let outcome = table.call(call).step.outcome;
        let canvas = &table.model.asked[0].1;
        let waiting = canvas.pieces.iter().filter(|piece| matches!(piece, Piece::Slot(slot) if slot.waits)).count();
        (concatenate(&canvas.spans(&vec!["_".into(); 3])), waiting, outcome)
    };
    let checked = "Rule: A sealed gate cannot be painted.\nFacts: _ => _\noutcome: _";
    assert_eq!(asked("paint_door(d1)", "error"), (checked.into(), 2, Outcome::Error));
    assert_eq!(asked("paint_door(d1)", "ok").2, Outcome::Ok);
    assert_eq!(asked("get_gate()", "ok").0, "outcome: _");
}

#[test]
fn a_look_up_that_only_copies_has_the_same_prompt_however_long_the_episode() {
    let mut table = Table::retail(Grounding::Schema);
    let call = r##"get_order("#R1042")"##;
    let first = last_prompt(table.enter(call));
    assert_eq!(last_prompt(table.enter("get_product(KT-210)").enter(call).enter(call)), first);
}

#[test]
fn faulted_turns_are_read_in_their_places_only_when_that_is_asked_for() {
    let prompt_with = |faulted_turns| {
        let mut table = table(notes(), Grounding::Schema, &[("outcome", "ok")]);
        table.settings.sampler.faulted_turns = faulted_turns;
        table.enter("get_office(n=1)").enter("/fail timeout").enter("get_office(n=2)").enter("get_office(n=3)");
        let prompt = last_prompt(table.enter("get_office(n=4)"));
        ["n=1", "n=2", "n=3"].map(|call| prompt.find(call))
    };
    let read = prompt_with(FaultedTurns::Read);
    assert!(read[0].is_some() && read.is_sorted(), "{read:?}");
    assert_eq!(prompt_with(FaultedTurns::Hidden).map(|place| place.is_some()), [true, false, true]);
}

#[test]
fn a_text_with_blanks_is_on_the_canvas_and_not_in_the_prompt() {
    let mut table = Table::new(Scenario::built_in("fill").unwrap(), Grounding::None);
    table.model.answers = vec![("blank1", "Italy")];
    assert_eq!(table.call("The capital of ___ is Rome.").text(), "The capital of Italy is Rome.");
    assert!(table.model.asked.len() == 1 && !last_prompt(&table).contains("Rome"));
}

#[test]
#[ignore = "needs Python; set MASKWORLD_PYTHON"]
fn the_lessons_in_free_infilling_are_worded_as_fill_words_a_text() {
    let script =
        "import json; from record.blanks import lesson; print(json.dumps(lesson([('a ', 0), ('b', 1), ('.', 0)])))";
    let mut python = std::process::Command::new(std::env::var("MASKWORLD_PYTHON").unwrap_or("python3".into()));
    let output =
        python.args(["-c", script]).current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/training")).output().unwrap();
    let lesson: Value = serde_json::from_slice(&output.stdout).unwrap();
    let request =
        super::layout::blanks::request(crate::sim::world::blanks::canvas("a ___.").unwrap(), Default::default());
    assert_eq!([&lesson["prompt"], &lesson["canvas"]], [&json!(request.prompt), &json!(request.canvas)]);
}
