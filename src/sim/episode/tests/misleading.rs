//! The `wrong_value` fault.

use super::Table;
use crate::sim::canvas::Source;
use crate::sim::scenario::tests::scenario;
use crate::sim::world::{FindingKind, Grounding};

const READ: &str = r#"get_book(id="B-17")"#;
const TRUTH: &str = r#"{"id": "B-17", "title": "Salt Roads"}"#;

fn library(title: &'static str) -> Table {
    let text = "name: library\nstate: {books: {B-17: {id: B-17, title: Salt Roads}}}\ntools: [{name: get_book}]";
    let mut table = Table::new(scenario(text), Grounding::Schema);
    table.model.answers = vec![("title", title)];
    table.enter("/fail wrong_value");
    table
}

#[test]
fn the_model_refills_one_value_and_the_true_one_is_recorded() {
    let played = library("Tin Roofs").call(READ);
    assert_eq!(played.text(), r#"{"id": "B-17", "title": "Tin Roofs"}"#);
    assert_eq!(played.written_by(Source::Model), ["Tin Roofs"]);
    assert_eq!(played.found(FindingKind::State), ["Tin Roofs"]);
    assert_eq!(played.observation.findings[0].message, r#"title is "Tin Roofs", but the true value is "Salt Roads""#);
    assert_eq!(played.step.sound_reply.as_ref().unwrap().text, TRUTH);
}

#[test]
fn the_model_is_not_shown_the_true_value() {
    let mut table = library("Tin Roofs");
    table.call(READ);
    let [(prompt, canvas)] = &table.model.asked[..] else { panic!("it was asked more than once") };
    assert!(!format!("{prompt:?}{}", serde_json::json!(canvas)).contains("Salt"));
}

#[test]
fn the_wrong_value_never_enters_the_state() {
    let mut table = library("Tin Roofs");
    table.call(READ);
    table.settings.grounding = Grounding::State;
    assert_eq!(table.call(READ).text(), TRUTH);
}

#[test]
fn code_changes_the_value_if_the_model_gives_the_true_one_back() {
    let played = library("salt roads").call(READ);
    assert_ne!(played.json()["title"].as_str().unwrap().to_lowercase(), "salt roads");
    assert!(played.written_by(Source::Model).is_empty() && played.written_by(Source::Directive).len() == 1);
}
