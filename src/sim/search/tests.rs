use serde_json::Value;

use crate::sim::canvas::Source;
use crate::sim::episode::tests::Table;
use crate::sim::scenario::Scenario;
use crate::sim::world::Grounding;

const ELSEWHERE: &str = r#"web_search(query="how to bake rye bread")"#;

/// The model's second address is its first again, and its third is one of the scenario's.
fn table() -> Table {
    let mut table = Table::new(Scenario::built_in("search").unwrap(), Grounding::State);
    table.model.answers = vec![
        ("results[0].title", "Rye at home"),
        ("results[0].url", "https://bread.example/rye"),
        ("results[0].snippet", "Bake it for an hour."),
        ("results[1].url", "https://bread.example/rye"),
        ("results[2].url", "https://birds.example/puffins"),
        ("body", "Start with a sourdough."),
        ("detail", "Let it cool overnight."),
    ];
    table
}

fn titles(reply: &str) -> Vec<String> {
    let reply: Value = serde_json::from_str(reply).unwrap();
    reply["results"].as_array().unwrap().iter().map(|result| result["title"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_query_that_the_pages_cover_needs_no_model() {
    let mut table = table();
    let played = table.call(r#"web_search(query="when was the Skerry lighthouse automated")"#);
    assert_eq!(titles(&played.text())[0], "Skerry Point station records");
    assert!(played.observation.checked && table.model.asked.is_empty());
}

#[test]
fn any_other_query_gets_invented_results_that_stay_the_same() {
    let mut table = table();
    let first = table.call(ELSEWHERE);
    assert_eq!(first.written_by(Source::Model), ["https://bread.example/rye", "Rye at home", "Bake it for an hour."]);
    assert_eq!(table.call(r#"web_search(query="Rye bread: how to bake")"#).text(), first.text());
    assert!(!first.observation.checked && table.model.asked.len() == 1);
}

#[test]
fn the_model_invents_without_the_task_or_the_history() {
    let mut table = table();
    table.enter(r#"web_search(query="Skerry Point")"#).enter(ELSEWHERE);
    assert!(!format!("{:?}", table.model.asked[0].0).contains("Skerry"));
}

#[test]
fn an_invented_address_never_replaces_a_page() {
    assert_eq!(titles(&table().call(ELSEWHERE).text()), ["Rye at home", "Puffins of the north coast"]);
}

#[test]
fn an_invented_page_begins_with_its_snippet_and_stays_the_same() {
    let mut table = table();
    table.enter(ELSEWHERE);
    let expected = "https://bread.example/rye\n\nBake it for an hour. Start with a sourdough. Let it cool overnight.";
    for _ in 0..2 {
        assert_eq!(table.call(r#"open_page(url="https://bread.example/rye")"#).text(), expected);
    }
    assert_eq!(table.model.asked.len(), 2);
}

#[test]
fn a_paywall_and_an_unknown_address_are_refused() {
    let status = |url: &str| table().call(&format!("open_page(url=\"{url}\")")).step.status;
    assert_eq!(["https://gazette.example/last-keeper", "https://nowhere.example"].map(status), [Some(402), Some(404)]);
}
