use std::path::Path;

use proptest::prelude::*;
use serde_json::json;

use super::directive::{Demand, Lasting};
use super::{Directive, Line, Scenario};

pub const LIBRARY: &str = include_str!("../../../examples/library.yaml");

/// A built-in scenario as it was released, when it declared every command itself.
pub fn released(name: &str) -> Scenario {
    let path = format!("{}/tests/fixtures/released/scenario-1.{name}.yaml", env!("CARGO_MANIFEST_DIR"));
    Scenario::open(&path, None).unwrap()
}

pub fn scenario(text: &str) -> Scenario {
    Scenario::parse(text, None, None).unwrap()
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: prop::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    }
}

fn refusal(text: &str) -> String {
    format!("{:#}", Scenario::parse(text, None, None).unwrap_err())
}

fn open(folder: &Path, bytes: &[u8]) -> anyhow::Result<Scenario> {
    let path = folder.join("scenario.yaml");
    std::fs::write(&path, bytes).unwrap();
    Scenario::open(path.to_str().unwrap(), None)
}

fn call(line: &str) -> anyhow::Result<String> {
    let Line::Calls(calls) = Line::parse(line, &scenario(LIBRARY))? else { panic!("{line} is not a call") };
    Ok(calls.iter().map(ToString::to_string).collect::<Vec<_>>().join(" & "))
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let folder = tempfile::tempdir().unwrap();
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let saved = [
        format!("\u{feff}{LIBRARY}").into_bytes(),
        LIBRARY.replace('\n', "\r\n\r\n").into_bytes(),
        utf16(&format!("\u{feff}{LIBRARY}")),
        LIBRARY.replace("\ntools:", "\nTOOLS:").replace("description:", "Description:").into_bytes(),
    ];
    let clean = scenario(LIBRARY);
    for bytes in saved {
        let read = open(folder.path(), &bytes).unwrap();
        assert_eq!((&read.state, &read.rules), (&clean.state, &clean.rules));
        assert_eq!(read.tools[0].description, clean.tools[0].description);
    }
}

#[test]
fn only_the_formats_own_names_are_read_in_any_case() {
    let tools: String = (0..600).map(|number| format!("  - {{NAME: t{number}, Text: Name}}\n")).collect();
    let read = scenario(&format!("Name: x\nDomain: SEARCH\nState: {{Name: Tools}}\nTools:\n{tools}"));
    assert_eq!((read.domain, read.tools.len()), (super::Domain::Search, 600));
    assert_eq!(read.state.to_json(), json!({"Name": "Tools"}));
}

#[test]
fn yaml_words_that_look_like_other_types_stay_text() {
    let state = scenario("name: x\ntools: [{name: t}]\nstate: {a: no, b: 007, c: 2027-03-01, 12: on}").state;
    assert_eq!(state.to_json(), json!({"a": "no", "b": "007", "c": "2027-03-01", "12": "on"}));
}

#[test]
fn mistakes_name_their_line_cause_and_way_out() {
    let tool = |keys: &str| format!("name: x\nrules: [r]\ntools:\n  - name: t\n    {keys}\n");
    let cases = [
        (tool("descripton: d"), "line 5", "did you mean `description`?"),
        (tool("description: a: b"), "line 5", "quotation marks"),
        (tool("text: a\nDOMAIN: Termnal"), "line 6", "unknown choice `Termnal`; did you mean `terminal`?"),
        (tool("result: {{ args.id }}"), "line 5", "quotation marks"),
        (tool("result: '{{ arg.id }}'"), "line 5", "did you mean `args`?"),
        (tool("require: [{check: 'true', error: e, rule: 2}]"), "line 5", "from 1 to 1"),
        (tool("parameters: {type: strng}"), "line ", "not a valid JSON Schema"),
        (tool("effects: [{set: state.a}]"), "line 5", "with a `value`"),
        (tool("text: a\n  - name: t"), "line 6", "two tools are named `t`"),
        (tool("text: a\ndirectives:\n  - fail timeot"), "line 7", "did you mean `timeout`?"),
        (tool("text: a\nstate: {a: 1, a: 2}"), "line 6", "appears twice"),
        ("name: x\ntools:\n\t- name: t".into(), "line 3", "spaces, not tabs"),
        ("```yaml\nname: x\n```".into(), "line 1", "remove the ``` lines"),
        ("name:\u{a0}x\ntools: []".into(), "line 1", "no-break space"),
        ("version: 9\nname: x\nnovelty: 1".into(), "format 9", "upgrade maskworld"),
        ("version: '9'\nname: x\ntools: [{name: t}]".into(), "format 9", "upgrade maskworld"),
        ("version: [1]\nname: x\ntools: [{name: t}]".into(), "`version`", "whole number"),
    ];
    for (text, place, cause) in cases {
        let message = refusal(&text);
        assert!(message.contains(place) && message.contains(cause), "{text}\n{message}");
    }
}

#[test]
fn a_state_file_is_read_only_from_the_scenarios_folder_unless_the_user_names_it() {
    let outer = tempfile::tempdir().unwrap();
    let folder = outer.path().join("shared");
    let secret = outer.path().join("secret.toml");
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(&secret, "key = 'k'").unwrap();
    std::fs::write(folder.join("own.json"), r#"{"a": 1}"#).unwrap();
    let with_state = |file: &str| open(&folder, format!("name: x\ntools: [{{name: t}}]\nstate: {file}").as_bytes());

    assert_eq!(with_state("own.json").unwrap().state.to_json(), json!({"a": 1}));
    #[cfg(unix)]
    std::os::unix::fs::symlink(&secret, folder.join("link.toml")).unwrap();
    for file in [
        "../secret.toml",
        secret.to_str().unwrap(),
        #[cfg(unix)]
        "link.toml",
    ] {
        assert!(format!("{:#}", with_state(file).unwrap_err()).contains("outside the scenario's folder"), "{file}");
    }
    let named = Scenario::open(folder.join("scenario.yaml").to_str().unwrap(), Some(&secret)).unwrap();
    assert_eq!(named.state.to_json(), json!({"key": "k"}));
}

#[test]
fn a_call_reads_the_same_in_each_spelling() {
    let spellings = [
        r#"get_book(id="B-17")"#,
        "get_book('B-17')",
        " get_book( id = B-17 , ) ",
        r#"{"name": "get_book", "arguments": {"id": "B-17"}}"#,
        r#"{"function": {"name": "get_book", "arguments": "{\"id\": \"B-17\"}"}}"#,
    ];
    for line in spellings {
        assert_eq!(call(line).unwrap(), r#"get_book(id="B-17")"#);
    }
    assert_eq!(call("[a(x=[1, None]), b(y={k: True})]").unwrap(), r#"a(x=[1, null]) & b(y={"k": true})"#);
}

#[test]
fn an_argument_can_have_brackets_in_its_name() {
    assert_eq!(call("get_book([1], page[size]=2)").unwrap(), "get_book(id=[1], page[size]=2)");
}

#[test]
fn a_bad_call_says_what_is_wrong() {
    let cases = [
        ("get_book(id=\"B", "column 13 is never closed"),
        ("get_bok", "did you mean `get_book`?"),
        ("get_book(id=1, id=2)", "given twice"),
        (&format!("get_book(id={}", "[".repeat(99)), "32 levels"),
    ];
    for (line, cause) in cases {
        assert!(format!("{:#}", call(line).unwrap_err()).contains(cause), "{line}");
    }
}

#[test]
fn directives_read_their_triggers_in_any_order() {
    let read = |text: &str| Directive::try_from(text.to_owned()).unwrap();
    let directive = read("/FAIL rate-limit when args.n > 1 for 2 calls on get_* with 20% every 3rd call");
    let trigger = &directive.trigger;
    assert_eq!(directive.demand, Demand::Fail("rate_limit".into()));
    assert_eq!((trigger.every, trigger.probability, trigger.lasting), (Some(3), Some(0.2), Some(Lasting::Calls(2))));
    assert_eq!(trigger.condition.as_ref().unwrap().source(), "args.n > 1");
    assert!(trigger.covers("get_book") && !trigger.covers("forget_book"));
    assert_eq!(read("fail timeout on call 2").trigger.call, Some(2));
    assert_eq!(read("the shelf is on fire").demand, Demand::Tell("the shelf is on fire".into()));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn written_yaml_reads_back_whatever_its_strings_hold(text in r#"[\[{'"\\ \n*&a\x7f\x{85}\x{2028}é]{0,12}"#) {
        let value = json!({"a": [text.repeat(1500)], "b": text});
        let read: super::Data = super::yaml::parse(&super::yaml::write(&value).unwrap()).unwrap();
        prop_assert_eq!(read.to_json(), value);
    }

    #[test]
    fn a_printed_call_reads_back_as_itself(text in "[^\\x00]{0,20}", number in any::<i64>()) {
        let printed = call(&json!({"name": "get_book", "arguments": {"id": text, "n": [number]}}).to_string()).unwrap();
        prop_assert_eq!(call(&printed).unwrap(), printed);
    }

    #[test]
    fn a_line_is_read_or_refused_with_a_reason(
        line in r#"(/|fail |pin |on |call |when |every |get_book|[(){}\[\]"'=,:\\ 0é界]|user:){0,14}"#,
    ) {
        if let Err(error) = Line::parse(&line, &scenario(LIBRARY)) {
            prop_assert!(error.to_string().contains(' '));
        }
    }
}

#[test]
fn expressions_that_would_run_for_ever_are_stopped() {
    let sources = [
        "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}",
        "{{ ('x' * 99999999) * 99999999 }}",
        "{% for a in range(9999) %}{{ [range(9999)]|search('q') }}{% endfor %}",
        "{% set long = 'x' * 99999 %}{% for a in range(99999) if long is containing('y') %}{% endfor %}",
    ];
    for source in sources {
        let template = super::expression::Template::try_from(source.to_owned()).unwrap();
        assert!(template.text(&Default::default()).is_err(), "{source}");
    }
    assert!(super::expression::Template::try_from("{% include '/etc/passwd' %}".to_owned()).is_err());
}

#[test]
fn live_directives_save_as_a_scenario_that_keeps_its_comments_and_as_an_overlay() {
    let mut laid = scenario(&format!("# Mine.\n{LIBRARY}\n# The end.\ndemo: []\n"));
    laid.lay_over("faults: {flood: {description: Wet., status: 503}}\ndirectives: [fail flood every 2]").unwrap();
    let text = laid.text_with(&laid.directives, None).unwrap();
    assert!(text.starts_with("# Mine.\nname: library") && text.contains("\n# The end.\n"), "{text}");
    assert_eq!((&scenario(&text).directives, scenario(&text).faults["flood"].status), (&laid.directives, Some(503)));

    let mut other = Scenario::built_in("retail").unwrap();
    other.lay_over(&laid.overlay_of(&laid.directives).unwrap()).unwrap();
    assert_eq!((&other.directives, other.faults["flood"].status), (&laid.directives, Some(503)));
    assert!(other.lay_over("version: 2\nlayers: []").is_err_and(|error| error.to_string().contains("upgrade")));
}
