//! Whole episodes on drafted and hand-written operations.

mod lists;
mod routes;
mod writes;

use std::path::Path;

use serde_json::{Value, json};

use crate::data::formats::new_scenario::{NewScenario, Wishes};
use crate::data::formats::tools::ToolSource;
use crate::sim::canvas::Source;
use crate::sim::episode::tests::Table;
use crate::sim::scenario::tests::scenario;
use crate::sim::world::{FindingKind, Grounding, Outcome};

const KITES: &str = "
name: kites
state:
  kites:
    1: {id: 1, name: Delta, colour: red, span: 90, line: {metres: 30, kind: nylon}, made: '2025-01-01T00:00:00Z'}
    2: {id: 2, name: Box, colour: blue, span: 120}
    3: {id: 3, name: Sled, colour: red, span: 60}
    4: {id: 4, name: Diamond, colour: green, span: 70}
    5: {id: 5, name: Parafoil, colour: blue, span: 200}
  repairs:
    R-01: {id: R-01, kite_id: 1, part: spar}
resources:
  kites: {defaults: {colour: white}, created: [made], updated: [changed]}
  repairs: {ids: R-01, parents: {kite_id: kites}, owner: kite_id}
operations:
  add: {create: kites}
  show: {read: kites, args: {id: id}}
  change: {update: kites, args: {id: id}}
  swap: {replace: kites, args: {id: id}}
  drop: {delete: kites, args: {id: id}, at: none, reply: {gone: id}}
  ground: {action: kites, args: {id: id}, set: {grounded: true}}
  all:
    list: kites
    args: {colour: filter colour, least: filter span >=, q: search name, sort: sort, limit: limit, offset: offset, page: page, cursor: cursor}
    at: items
    reply: {total: total, more: has_more, next: next_cursor}
  mend: {create: repairs, args: {kite: parent kite_id}}
  mended: {list: repairs, args: {kite: parent kite_id}}
tools: [{name: add}, {name: show}, {name: change}, {name: swap}, {name: drop}, {name: ground}, {name: all}, {name: mend}, {name: mended}]
";

fn kites() -> Table {
    Table::new(scenario(KITES), Grounding::State)
}

/// The README's bare tool list, with no records.
fn tracker() -> Table {
    let source = ToolSource::read(Path::new("examples/tracker.json")).unwrap();
    let (files, _) =
        NewScenario::draft(Path::new("tracker.yaml"), source, Wishes::default()).unwrap().finish().unwrap();
    Table::new(scenario(&files[0].1), Grounding::State)
}

fn ids(records: &Value) -> Vec<Value> {
    records.as_array().unwrap().iter().map(|record| record["id"].clone()).collect()
}

#[test]
fn known_records_are_read_listed_changed_and_deleted_with_no_model() {
    let mut table = kites();
    for call in ["show(id=1)", "all(limit=2)", "change(id=1, span=5)", "drop(id=1)", "show(id=1)"] {
        assert!(table.call(call).observation.checked, "{call}");
    }
    assert!(table.model.asked.is_empty());
}

#[test]
fn a_first_look_up_in_an_empty_collection_invents_a_record_that_stays() {
    let mut table = tracker();
    let first = table.call("get_issue(issue_id=7)");
    assert!(!first.written_by(Source::Model).is_empty() && !first.observation.checked);
    let asked = table.model.asked.len();
    let second = table.call("get_issue(issue_id=7)");
    assert_eq!((second.json(), table.model.asked.len()), (first.json(), asked));
    assert_eq!(first.json()["id"], 7);
}

#[test]
fn a_collection_with_records_has_no_others() {
    assert_eq!(kites().call("show(id=9)").step.status, Some(404));
}

#[test]
fn no_record_turns_up_that_an_earlier_list_would_have_shown() {
    let mut table = tracker();
    table.call("list_issues()");
    assert_eq!(table.call("get_issue(issue_id=77)").step.status, Some(404));
}

#[test]
fn a_record_that_was_not_found_does_not_turn_up_as_a_parent() {
    let file = KITES.replace("kites: {defaults", "kites: {examples: true, defaults");
    let mut table = Table::new(scenario(&file), Grounding::State);
    assert_eq!(table.call("show(id=9)").step.status, Some(404));
    assert_eq!(table.call("mend(kite=9)").step.status, Some(404));
    assert_eq!(table.call("mend(kite=8)").step.outcome, Outcome::Ok);
}

#[test]
fn a_deleted_record_is_not_invented_again() {
    let mut table = tracker();
    table.call("get_issue(issue_id=7)");
    table.call("delete_issue(issue_id=7)");
    assert_eq!(table.call("get_issue(issue_id=7)").step.status, Some(404));
}

#[test]
fn a_request_outranks_an_earlier_invention() {
    let mut table = tracker();
    table.call("get_issue(issue_id=7)");
    let changed = table.call("update_issue(issue_id=7, title=\"Mine\")");
    assert_eq!((&changed.json()["title"], changed.observation.open_findings().count()), (&json!("Mine"), 0));
}

#[test]
fn a_value_that_the_model_gets_wrong_is_found_at_schema_grounding() {
    let mut table = Table::new(scenario(KITES), Grounding::Schema);
    table.model.answers = vec![("outcome", "ok"), ("id", "2"), ("name", "Crate"), ("colour", "blue"), ("span", "120")];
    let played = table.call("show(id=2)");
    assert_eq!((played.step.outcome, played.found(FindingKind::State)), (Outcome::Ok, vec!["Crate".to_owned()]));
}

#[test]
fn an_authors_effect_loops_over_a_list() {
    let file = "
name: s
state: {stock: {a: {left: 5}, b: {left: 5}}}
tools:
  - name: take
    effects: [{for: args.lines, set: 'state.stock[it.sku].left', value: '{{ state.stock[it.sku].left - it.count }}'}]
    result: {taken: true}";
    let mut table = Table::new(scenario(file), Grounding::State);
    table.call(r#"take(lines=[{"sku": "a", "count": 2}, {"sku": "b", "count": 1}, {"sku": "a", "count": 1}])"#);
    assert_eq!(table.state()["stock"], json!({"a": {"left": 2}, "b": {"left": 4}}));
}
