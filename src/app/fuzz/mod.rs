//! Feeds each parser damaged input, and uses whatever it accepts. Nothing may panic.
//!
//! `MASKWORLD_FUZZ=100 tests/run fuzz` runs a hundred times as many cases, from another seed.

pub mod mutate;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::data::formats::export::Chosen;
use crate::data::formats::logs::file::{Found, Walk};
use crate::data::formats::logs::records::each_record;
use crate::data::formats::new_scenario::{NewScenario, Wishes};
use crate::data::formats::steps::{completed, nodes};
use crate::data::formats::tools::ToolSource;
use crate::data::formats::{logs, ratings};
use crate::data::learning::{Depth, Inferrer};
use crate::data::store::Filter;
use crate::lab::authoring::preview::{preview, rehearse, usual_calls};
use crate::prompt::{Placeholder, take_step_unwatched};
use crate::sim::episode::card::Card;
use crate::sim::episode::{Settings, Trajectory};
use crate::sim::scenario::{Data, Line, Scenario, built_in, yaml};

pub fn effort() -> u64 {
    std::env::var("MASKWORLD_FUZZ").map_or(1, |times| times.parse().expect("MASKWORLD_FUZZ is a whole number"))
}

/// Half the cases of a sample that is JSON or YAML keep its syntax, so that they get past the first check.
pub fn fuzz(cases: u64, samples: &[&str], parse: impl Fn(&str) -> Result<()>) {
    let structure =
        |text: &str| yaml::parse::<Data>(text).ok().filter(|data| !data.is_scalar()).map(|data| data.to_json());
    let samples: Vec<_> = samples.iter().map(|&text| (text, structure(text))).collect();
    for (text, _) in &samples {
        parse(text).unwrap_or_else(|error| panic!("{error:#}\n{text}"));
    }
    let mut rng = ChaCha8Rng::seed_from_u64(effort());
    let mut accepted = 0;
    let mut finds = Vec::new();
    let cases = cases * effort();
    for _ in 0..cases {
        let input = match samples.choose(&mut rng).unwrap() {
            (_, Some(sound)) if rng.random() => mutate::value(sound, &mut rng).to_string(),
            (sound, _) => mutate::text(sound, samples.choose(&mut rng).unwrap().0, &mut rng),
        };
        match catch_unwind(AssertUnwindSafe(|| parse(&input))) {
            Ok(read) => accepted += u64::from(read.is_ok()),
            Err(_) => finds.push(input),
        }
    }
    println!("{cases} cases, {accepted} accepted");
    assert!(
        finds.is_empty(),
        "{} panics, the shortest on {:?}",
        finds.len(),
        finds.iter().min_by_key(|find| find.len())
    );
    assert!(accepted > 0 && accepted < cases, "{accepted} of {cases} were accepted, so the damage tests little");
}

#[test]
fn actions_and_directives() {
    let scenarios = ["retail", "terminal"].map(|name| Arc::new(Scenario::built_in(name).unwrap()));
    let mut lines: Vec<_> = scenarios.iter().flat_map(|scenario| &scenario.demo).map(String::as_str).collect();
    lines.extend([
        r##"[get_order('#R1042'), get_product(sku={a: [1.5, None, "\u00e9"]})]"##,
        r#"{"function": {"name": "get_product", "arguments": "{\"sku\": 1}"}}"#,
        "/fail truncate when call > 0 for 2 calls on get_* with 90% every 1st call",
        "/fail timeout on call 1",
        "/pin status={\"a\": [1]} until cleared",
        "/the shelf is on fire",
    ]);
    fuzz(1500, &lines, |text| {
        let play = |scenario: &Arc<Scenario>| {
            let lines = [Line::parse(text, scenario)?].into_iter().chain(usual_calls(scenario).into_iter().take(1));
            preview(Trajectory::new(scenario.clone()), lines, &Settings::default()).map(drop)
        };
        let played: Vec<_> = scenarios.iter().map(play).collect();
        played.into_iter().reduce(|first, second| if text.contains('(') { first } else { second.or(first) }).unwrap()
    });
}

#[test]
fn scenarios() {
    let texts: Vec<_> =
        built_in::ALL.iter().map(|(_, text)| *text).chain([crate::sim::scenario::tests::LIBRARY]).collect();
    fuzz(300, &texts, |text| {
        let scenario = Arc::new(Scenario::parse(text, None, None)?);
        let start = Trajectory::new(scenario.clone()).now;
        if let Some(Line::Calls(calls)) = usual_calls(&scenario).last() {
            take_step_unwatched(&start, &calls[0], &Settings::default(), &mut Placeholder)?;
        }
        scenario.text_with(&scenario.directives, None)?;
        rehearse(&scenario)
    });
}

/// Rates, replays, saves and exports it.
fn use_up(trajectory: &Trajectory) -> Result<()> {
    let nodes = trajectory.nodes();
    let calls: Vec<_> = (0..nodes.len()).filter(|&node| nodes[node].entry.as_call().is_some()).collect();
    let chosen = Chosen {
        uid: "",
        scenario: trajectory.scenario(),
        nodes,
        calls: &calls,
        notes: &trajectory.notes,
        ratings: &[],
        recording: None,
        rewards: &Default::default(),
    };
    drop((
        chosen.world_model_rows(),
        chosen.agent_rows(),
        chosen.agent_pairs(),
        chosen.preference_rows(),
        completed(trajectory)?,
    ));
    for &node in &calls {
        let (step, _) = nodes[node].entry.as_call().unwrap();
        Card::new("", trajectory, node)?;
        crate::lab::train::lessons_of(trajectory, node, &[], &crate::prompt::budget::estimated_cost)?;
        take_step_unwatched(&trajectory.episode_state_before(node)?, &step.action, &step.settings, &mut Placeholder)?;
    }
    Ok(())
}

#[test]
fn logs_and_exports() {
    let released = [
        include_str!("../../../tests/fixtures/released/export-1.native.jsonl"),
        include_str!("../../../tests/fixtures/released/export-1.world-model.jsonl"),
        include_str!("../../../tests/fixtures/released/export-1.agent.jsonl"),
        logs::tests::PARCELS,
    ];
    let formats: Vec<_> = logs::tests::one_of_each_format().iter().map(|((_, log), _)| log.to_string()).collect();
    let formats = [formats, logs::tests::cases::texts()].concat();
    let samples: Vec<_> =
        released.iter().flat_map(|file| file.lines()).chain(formats.iter().map(|format| &format[..])).collect();
    fuzz(1500, &samples, |text| {
        let play = &mut |found| match found {
            Found::Archive(archive) => {
                let scenario = archive.as_played(Arc::new(archive.scenario.open()?))?;
                use_up(&archive.into_trajectory(scenario)?)
            }
            Found::Log(log, _) => {
                let scenario = Arc::new(Inferrer::new("fuzz", Depth::Rules).scenario(&log)?.open()?);
                use_up(&Trajectory::restore(scenario, nodes(&log), None)?)
            }
            Found::Unreadable { why, .. } => Err(why),
        };
        let mut walk = Walk::new(play);
        each_record(text.as_bytes(), &mut |record| walk.take(record))?;
        walk.flush()
    });
}

#[test]
fn tool_lists() {
    let lists = [
        include_str!("../../../examples/parcels.openapi.yaml"),
        r##"{"swagger": "2.0", "definitions": {"A": {"type": "object", "properties": {"a": {"$ref": "#/definitions/A"}}}},
            "paths": {"/a/{id}": {"parameters": [{"name": "id", "in": "path", "type": "string"}], "post": {"parameters":
            [{"name": "b", "in": "body", "schema": {"allOf": [{"$ref": "#/definitions/A"}]}}], "responses": {"200": {}}}}}}"##,
        r#"{"tools": [{"name": "f", "inputSchema": {"type": "dict", "required": ["x"], "properties": {"x": {"anyOf":
            [{"type": "float"}, {"enum": [1]}], "nullable": true}}}, "outputSchema": {"type": "array", "items": {}}}]}"#,
    ];
    fuzz(1000, &lists, |text| {
        let path = Path::new("tests/fixtures/x.yaml");
        let drafted = NewScenario::draft(path, ToolSource::parse(text.to_owned(), path)?, Wishes::default())?;
        rehearse(&Arc::new(drafted.finish()?.1))
    });
}

#[test]
fn ratings_filters_and_settings() {
    fuzz(1000, &[include_str!("../../../tests/fixtures/released/export-1.ratings.csv")], |text| {
        crate::lab::eval::agreement::agreement(
            &ratings::read(text, ratings::Scale::Any, &Default::default())?.judgements.ratings,
            2.0,
            &Default::default(),
            &Default::default(),
        )
        .map(drop)
    });
    fuzz(1000, &["id;a;b\n1;2,5;3\n2;.;1", "1 2\n3 4"], |text| {
        ratings::read_table(text, ratings::Rows::Items, Default::default()).map(drop)
    });
    fuzz(1000, &["scenario:retail -is:accepted rating:>=4 \"two words\" trajectory:7"], |text| {
        text.parse::<Filter>().map(drop).map_err(anyhow::Error::msg)
    });
    fuzz(500, &[include_str!("../../../tests/fixtures/released/config-1.yaml")], |text| {
        crate::app::cli::config::Config::parse(text).map(|config| drop(config.preferences()))
    });
}
