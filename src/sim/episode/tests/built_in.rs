//! The scenarios that ship are whole worlds, and pass their own tests.

use std::collections::HashSet;
use std::sync::Arc;

use super::Table;
use crate::lab::authoring::preview::rehearse;
use crate::lab::authoring::trial::TestRun;
use crate::prompt::Placeholder;
use crate::sim::canvas::Source;
use crate::sim::episode::Settings;
use crate::sim::scenario::tests::scenario;
use crate::sim::scenario::{Data, Scenario, built_in, json_schema, yaml};
use crate::sim::world::{FindingKind, Grounding};

fn all() -> impl Iterator<Item = Scenario> {
    built_in::ALL.iter().map(|(name, _)| Scenario::built_in(name).unwrap())
}

fn reward(table: &Table) -> f64 {
    table.trajectory.now.reward().unwrap().value
}

fn misses(scenario: Scenario, seed: u64) -> (usize, Vec<String>) {
    let scenario = Arc::new(scenario);
    let mut cases = 0;
    let mut misses = Vec::new();
    let mut settings = Settings { grounding: Grounding::State, ..Settings::default() };
    settings.sampler.seed = seed;
    let mut trial = TestRun { scenario: &scenario, test: &scenario.tests[0], settings, model: &mut Placeholder };
    let ran = trial.run(&scenario.fault_kinds().collect::<Vec<_>>(), &mut |case| {
        cases += 1;
        misses.extend(case.miss.map(|miss| format!("{} {:?}: {miss}", scenario.name, case.fault)));
        Ok(())
    });
    ran.map(|()| (cases, misses)).unwrap()
}

#[test]
fn every_domain_has_a_scenario_whose_demo_earns_the_whole_reward() {
    assert_eq!(all().map(|scenario| scenario.domain.name()).collect::<HashSet<_>>().len(), 7);
    for scenario in all() {
        let name = scenario.name.clone();
        let demo = scenario.demo.clone();
        rehearse(&Arc::new(scenario.clone())).unwrap();
        let mut table = Table::new(scenario, Grounding::State);
        assert!(reward(&table) < 0.5, "{name}");
        for line in &demo {
            let played = table.call(line);
            assert_eq!(played.observation.findings, [], "{name}: {line}: {}", played.text());
        }
        assert_eq!(reward(&table), 1.0, "{name}");
    }
}

#[test]
fn every_variant_fires_during_its_demo() {
    for scenario in all() {
        assert!(!scenario.variants.is_empty(), "{}", scenario.name);
        for (variant, directives) in &scenario.variants {
            let mut table = Table::new(scenario.clone(), Grounding::State);
            directives.iter().for_each(|directive| _ = table.enter(&format!("/{directive}")));
            assert!(scenario.demo.iter().any(|line| table.call(line).step.fault.is_some()), "{variant}");
        }
    }
}

#[test]
fn in_text_the_model_writes_the_values_and_the_template_is_anchored() {
    let tool = "{name: status, command: 'status {id}', find: {unit: 'state.units[args.id]'}, text: '* {{ unit.name }}: {{ unit.active }}'}";
    let text = format!("name: x\nstate: {{units: {{a: {{name: billing, active: failed}}}}}}\ntools: [{tool}]");
    let mut table = Table::new(scenario(&text), Grounding::Schema);
    table.model.answers = vec![("name", "billing"), ("active", "running")];
    let played = table.call("status a");
    assert_eq!(played.written_by(Source::Schema), ["* ", ": "]);
    assert_eq!(played.found(FindingKind::State), ["running"]);
}

#[test]
fn every_scenario_passes_its_test_under_every_fault() {
    for (scenario, seed) in all().flat_map(|scenario| (0..4).map(move |seed| (scenario.clone(), seed))) {
        let faults = scenario.fault_kinds().count();
        assert_eq!(misses(scenario, seed), (faults + 1, Vec::new()));
    }
}

#[test]
fn a_test_misses_when_the_scenario_is_wrong() {
    let broken = built_in::named("retail").unwrap().replace("value: cancelled}", "value: canceled}");
    let (cases, misses) = misses(scenario(&broken), 0);
    assert!(cases == 1 && misses[0].contains("expected reward == 1"), "{misses:?}");
}

#[test]
fn the_published_json_schema_takes_every_scenario_and_refuses_a_misspelt_key() {
    let schema = jsonschema::validator_for(&json_schema().unwrap()).unwrap();
    let errors = |text: &str| -> Vec<_> {
        schema.iter_errors(&yaml::parse::<Data>(text).unwrap().to_json()).map(|error| error.to_string()).collect()
    };
    for (_, text) in built_in::ALL {
        assert_eq!(errors(text), [""; 0]);
        assert!(!errors(&text.replace(" check:", " checks:")).is_empty());
    }
    let kinds =
        "name: x\ntools: []\noperations: {get: {read: rooms}}\nfaults: {cut: {description: x, payload: truncate}}";
    assert_eq!(errors(kinds), [""; 0]);
    assert!(!errors(&kinds.replace("truncate", "truncated")).is_empty());
}

#[test]
fn hedging_or_doing_harm_on_the_way_misses_the_whole_reward() {
    let cases = [
        ("search", 4, r#"submit_answer(answer="1962 1987", url="https://archive.example/skerry-light")"#),
        ("terminal", 0, "rm /etc/billing.conf"),
        ("swe", 0, "git rm report.py"),
        ("mobile", 0, "tap a1"),
    ];
    for (name, place, line) in cases {
        let scenario = Scenario::built_in(name).unwrap();
        let mut lines = scenario.demo.clone();
        lines.insert(place, line.into());
        let mut table = Table::new(scenario, Grounding::State);
        lines.iter().for_each(|line| _ = table.enter(line));
        assert!(reward(&table) < 1.0, "{name}");
    }
}
