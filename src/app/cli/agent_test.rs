//! `maskworld test --agent`: runs an agent under a scenario's faults, as a regression test.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::author::TestArguments;
use super::progress::{download_meter, is_interrupted};
use crate::data::store::{Journal, Store, home};
use crate::lab::agent::Ending;
use crate::lab::arena::{Arena, Episode, EpisodeOptions, Limits, ModelQueue, Responder, new_key};
use crate::lab::rank::Candidate;
use crate::lab::regression::{Case, Regression, junit};
use crate::model::denoise::{Placeholder, WorldModel};
use crate::model::loader::{LazyModel, parse_seconds};
use crate::sim::scenario::{Directive, Scenario};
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
    let (mut suites, mut store) = (Vec::new(), None);
    ensure!((0.0..=1.0).contains(&arguments.of_agent.min), "--min must be from 0 to 1");
    agent.check()?;
    for name in &arguments.scenarios {
        let mut cases = Vec::new();
        let scenario = arguments.options.open(name)?;
        ensure!(!scenario.success.is_empty(), "{name} has no `success` checks to score an episode by");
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
    arguments.of_agent.junit.iter().try_for_each(|path| write_file(path, junit(&suites).as_bytes()))?;
    let cases = || suites.iter().flat_map(|(_, cases)| cases);
    let (failed, all) = (cases().filter(|case| !case.failures.is_empty()).count(), counted(cases().count(), "episode"));
    let writer = if arguments.no_model { " (placeholder text, no model)" } else { "" };
    ensure!(failed == 0, "{failed} of {all} failed{writer}");
    if !json {
        writeln!(out, "{all} passed{writer}")?;
    }
    Ok(())
}

fn report(Case { name, seed, score, failures, schedule, trajectory }: &Case) -> String {
    let heading = format!("{} {name} (seed {seed}): {score:.2}", if failures.is_empty() { "ok  " } else { "FAIL" });
    let schedule = schedule.iter().map(|directive| format!("under: {directive}"));
    let way_in = trajectory.map(|id| format!("see it: maskworld --trajectory {id}"));
    failures.iter().cloned().chain(schedule).chain(way_in).fold(heading, |text, line| format!("{text}\n       {line}"))
}

type Visit<'a> = dyn FnMut(Case, crate::sim::episode::Trajectory) -> Result<()> + 'a;

fn each_case(arguments: &TestArguments, agent: &Candidate, scenario: &Scenario, visit: &mut Visit) -> Result<()> {
    let (choice, no_model, settings) =
        (arguments.options.model.clone(), arguments.no_model, arguments.options.agent_settings(scenario)?);
    let model = ModelQueue::start(32, move || {
        Ok(if no_model {
            Box::new(Placeholder) as Box<dyn WorldModel>
        } else {
            Box::new(LazyModel::new(&choice, download_meter()))
        })
    })?;
    // The scenario's own directives go in with each episode, so that shrinking can leave them out.
    let mut bare = scenario.clone();
    bare.directives.clear();
    let first_seed = settings.sampler.seed;
    let arena = Arc::new(Arena::new(vec![Arc::new(bare)], settings, Limits::default(), Responder::Model(model), None));
    let url = arguments.of_agent.http.then(|| super::serve::serve_in_background(0, arena.clone())).transpose()?;
    let play = &mut |directives: &[Directive], seed| {
        let (key, timeout) = (new_key(), arguments.of_agent.agent_timeout);
        let episode = arena.keep(
            &key,
            arena.begin(EpisodeOptions {
                seed: Some(seed),
                steer: directives.to_vec(),
                ..EpisodeOptions::default()
            })?,
        )?;
        let ending = match &url {
            Some(url) => run_client(agent, &format!("{url}/episodes/{key}/rest"), &episode, timeout)?,
            None => {
                episode.drive(&mut *agent.start(&episode.scenario, seed, timeout)?, false, &|| !is_interrupted())?
            }
        };
        arena.close(&key);
        ensure!(!is_interrupted(), "interrupted");
        Ok((episode.trajectory()?, ending))
    };
    let mut regression = Regression { play, least_score: arguments.of_agent.min };
    // By default, the API's own faults that an agent can outlast.
    let may_pass =
        |kind: &&str| scenario.faults.get(*kind).and_then(|own| own.status).is_some_and(|own| own == 429 || own >= 500);
    let kinds = match arguments.faults {
        Some(_) => arguments.faults_of(scenario)?,
        None => scenario.fault_kinds().filter(may_pass).collect(),
    };
    for seed in (0..arguments.seeds.unwrap_or(1)).map(|offset| first_seed.wrapping_add(offset.into())) {
        let mut run = |name: &str, more: &[Directive]| {
            let (case, trajectory) = regression.run(name, &[&scenario.directives, more].concat(), seed)?;
            let calls = trajectory.now.steering.calls();
            visit(case, trajectory).map(|()| calls)
        };
        let calls = run("as written", &[])?;
        scenario.variants.iter().try_for_each(|(name, directives)| run(name, directives).map(drop))?;
        for forced in kinds.iter().flat_map(|kind| (1..=calls).map(move |call| format!("fail {kind} on call {call}"))) {
            run(&forced, &[forced.clone().try_into()?])?;
        }
    }
    Ok(())
}

fn run_client(agent: &Candidate, url: &str, episode: &Episode, timeout: Duration) -> Result<Ending> {
    let [program, words @ ..] = &agent.words[..] else { bail!("the agent's command is empty") };
    let mut command = Command::new(program);
    command.args(words).env("MASKWORLD_URL", url).env("MASKWORLD_TASK", episode.scenario.instructions());
    let mut child = command
        .stdin(Stdio::null())
        .stdout(std::io::stderr())
        .spawn()
        .with_context(|| format!("cannot start {program}"))?;
    let started = Instant::now();
    while started.elapsed() < timeout && !is_interrupted() {
        match child.try_wait()? {
            Some(status) if status.success() => return Ok(Ending::Finished(String::new())),
            Some(status) => return Ok(Ending::Failed(format!("it ended with {status}"))),
            None => std::thread::sleep(Duration::from_millis(10)),
        }
    }
    let _ = (child.kill(), child.wait());
    Ok(Ending::Failed(format!("it was still running after {} s", timeout.as_secs_f64())))
}
