//! `maskworld test --agent`: runs an agent under a scenario's faults, as a regression test.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::author::TestArguments;
use super::generate::dealer_for;
use super::progress::{download_meter, is_interrupted};
use crate::data::store::{Journal, Store, home};
use crate::lab::arena::ModelQueue;
use crate::lab::junit::junit;
use crate::lab::rank::Candidate;
use crate::lab::regression::{AgentTest, Case, Visit, arena_for, passing_faults};
use crate::lab::tasks::Hazards;
use crate::model::loader::LazyModel;
use crate::prompt::{Placeholder, WorldModel};
use crate::sim::scenario::Scenario;
use crate::sim::scenario::time::parse_seconds;
use crate::sim::text::{counted, printable, write_file};

#[derive(clap::Args)]
#[command(next_help_heading = "Agent")]
pub struct AgentTestArguments {
    /// Test this agent against the `success` checks, in place of the scenario's `tests`: a command, or an endpoint's URL
    #[arg(long, value_name = "AGENT", value_parser = Candidate::unnamed)]
    pub agent: Option<Candidate>,
    /// The command is an HTTP client. It finds the API at $MASKWORLD_URL, and its task in $MASKWORLD_TASK
    #[arg(long, requires = "agent")]
    http: bool,
    /// Give each seed a task of its own, as `generate` deals it
    #[arg(long, requires = "agent")]
    tasks: bool,
    /// The score that each episode must reach
    #[arg(long, value_name = "SCORE", default_value_t = 1.0, requires = "agent")]
    min: f64,
    /// Write a JUnit report here
    #[arg(long, value_name = "FILE", requires = "agent")]
    junit: Option<PathBuf>,
    /// How long the agent may be silent, or with --http may run
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds, requires = "agent")]
    agent_timeout: Duration,
}

pub fn test(arguments: &TestArguments, agent: &Candidate, json: bool, out: &mut impl Write) -> Result<()> {
    let mut suites = Vec::new();
    let mut store = None;
    ensure!((0.0..=1.0).contains(&arguments.of_agent.min), "--min must be from 0 to 1");
    agent.check()?;
    for name in &arguments.scenarios {
        let mut cases = Vec::new();
        let scenario = arguments.options.open(name)?;
        let has_checks = arguments.of_agent.tasks || !scenario.success.is_empty();
        ensure!(has_checks, "{name} has no `success` checks to score an episode by; --tasks makes some");
        each_case(arguments, agent, &scenario, &mut |mut case, trajectory| {
            if !case.failures.is_empty() && !trajectory.nodes().is_empty() {
                let mut journal = Journal::default();
                let opened = store.take().map_or_else(|| Store::open(&home()?), Ok)?;
                store.insert(opened).save(&mut journal, &trajectory, None)?;
                case.trajectory = journal.id;
            }
            writeln!(
                out,
                "{}",
                if json {
                    serde_json::json!({"scenario": name, "case": case}).to_string()
                } else {
                    printable(&report(&case))
                }
            )?;
            cases.push(case);
            Ok(())
        })?;
        suites.push((scenario.name, cases));
    }
    if let Some(path) = &arguments.of_agent.junit {
        write_file(path, junit(&suites).as_bytes())?;
    }
    let cases = || suites.iter().flat_map(|(_, cases)| cases);
    let failed = cases().filter(|case| !case.failures.is_empty()).count();
    let all = counted(cases().count(), "episode");
    let writer = if arguments.no_model { " (placeholder text, no model)" } else { "" };
    ensure!(failed == 0, "{failed} of {all} failed{writer}");
    if !json {
        writeln!(out, "{all} passed{writer}")?;
    }
    Ok(())
}

fn report(Case { name, seed, score, failures, schedule, trajectory, .. }: &Case) -> String {
    let heading = format!("{} {name} (seed {seed}): {score:.2}", if failures.is_empty() { "ok  " } else { "FAIL" });
    let schedule = schedule.iter().map(|directive| format!("under: {directive}"));
    let way_in = trajectory.map(|id| format!("see it: maskworld --trajectory {id}"));
    failures.iter().cloned().chain(schedule).chain(way_in).fold(heading, |text, line| format!("{text}\n       {line}"))
}

fn each_case(arguments: &TestArguments, agent: &Candidate, scenario: &Scenario, visit: &mut Visit) -> Result<()> {
    let choice = arguments.options.model.clone();
    let no_model = arguments.no_model;
    let settings = arguments.options.agent_settings(scenario)?;
    let first_seed = settings.sampler.seed;
    let model = ModelQueue::start(32, move || {
        Ok(if no_model {
            Box::new(Placeholder) as Box<dyn WorldModel>
        } else {
            Box::new(LazyModel::new(&choice, download_meter()))
        })
    })?;
    let dealer =
        arguments.of_agent.tasks.then(|| dealer_for(&Arc::new(scenario.clone()), &settings, Hazards::default()));
    let mut dealer = dealer.transpose()?;
    let arena = arena_for(scenario, settings, model.clone());
    let url = arguments.of_agent.http.then(|| super::serve::serve_in_background(0, arena.clone())).transpose()?;
    let AgentTestArguments { min: least_score, agent_timeout: timeout, .. } = arguments.of_agent;
    let kinds = match arguments.faults {
        Some(_) => arguments.faults_of(scenario)?,
        None => passing_faults(scenario),
    };
    for offset in 0..arguments.seeds.unwrap_or(1) {
        let seed = first_seed.wrapping_add(offset.into());
        let deal = dealer.as_mut().map(|dealer| dealer.deal(seed, &mut |plans| model.finish_all(plans))).transpose()?;
        let scenario = deal.as_ref().map_or(scenario, |deal| &deal.scenario);
        let test =
            AgentTest { agent, scenario, arena: arena.clone(), url: url.clone(), timeout, least_score, is_interrupted };
        test.each_case(&kinds, seed, visit)?;
    }
    Ok(())
}
