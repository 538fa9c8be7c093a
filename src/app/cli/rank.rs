//! `maskworld rank`: has agents play the same simulated episodes, and ranks them.

use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use serde_json::json;

use super::generate::dealer_for;
use super::options::PlayOptions;
use super::progress::{Meter, download_meter, is_interrupted};
use crate::data::learning::Depth;
use crate::lab::agent::Ending;
use crate::lab::rank::{Candidate, EpisodeRecord, History, RunFile, Simulator, Summary, World};
use crate::lab::tasks::Hazards;
use crate::sim::episode::Settings;
use crate::sim::scenario::Directive;
use crate::sim::scenario::time::parse_seconds;
use crate::sim::text::{counted, digest, printable};
use crate::sim::world::Grounding;

#[derive(clap::Args)]
pub struct RankArguments {
    /// A built-in name or a file, with success checks
    #[arg(required_unless_present = "logs")]
    scenario: Option<String>,
    /// In place of a scenario, logs of one environment, each with a `reward`
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "scenario")]
    logs: Vec<PathBuf>,
    /// Give each episode a task of its own, as `generate` deals them from --seed on
    #[arg(long, conflicts_with = "logs")]
    tasks: bool,
    /// NAME=URL for a model at an endpoint, or NAME=COMMAND for a program
    #[arg(long, value_name = "NAME=AGENT", required = true)]
    agent: Vec<Candidate>,
    /// For each agent, and again under each fault
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u32).range(1..=100_000))]
    episodes: u32,
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u16).range(1..=1000))]
    max_steps: u16,
    /// Also play under each of these faults, such as timeout,lost_ack
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    fault: Vec<String>,
    /// The chance that such a fault hits a call
    #[arg(long, value_name = "P", default_value_t = 0.3)]
    fault_rate: f64,
    /// The baseline with no model: answer each call with the nearest logged observation
    #[arg(long, requires = "logs", conflicts_with_all = ["scenario", "fault"])]
    nearest: bool,
    /// Learn no rules from the logs, and leave every reply to the model
    #[arg(long, requires = "logs", conflicts_with_all = ["scenario", "nearest"])]
    unaided: bool,
    /// How long an agent may be silent
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    agent_timeout: Duration,
    /// Keep each episode here as it ends; the same command then goes on from it
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    options: PlayOptions,
}

impl RankArguments {
    fn world(&self) -> Result<World> {
        let Some(name) = &self.scenario else {
            ensure!(
                !self.options.is_steered() && !self.options.needs_scenario(),
                "logs take no --steer, --state or --overlay; use --fault"
            );
            let depth = if self.unaided || self.nearest { Depth::Examples } else { Depth::Rules };
            return Ok(World::Logs(Box::new(History::new(&crate::data::import::logs(&self.logs, None)?, depth)?)));
        };
        let scenario = Arc::new(self.options.open(name)?);
        if self.tasks {
            return Ok(World::Tasks(dealer_for(&scenario, &self.options.settings()?, Hazards::default())?.into()));
        }
        ensure!(
            !scenario.success.is_empty(),
            "{name} has no `success` checks to score an episode by; --tasks makes some"
        );
        Ok(World::Scenario(scenario))
    }

    /// The first adds none.
    fn faults(&self) -> Result<Vec<Option<(String, Directive)>>> {
        let directive = |kind: &String| {
            let directive = Directive::try_from(format!("fail {kind} with probability {}", self.fault_rate));
            Ok(Some((kind.clone(), directive.with_context(|| format!("--fault {kind}"))?)))
        };
        std::iter::once(Ok(None)).chain(self.fault.iter().map(directive)).collect()
    }
}

pub fn rank(arguments: &RankArguments, json: bool, out: &mut impl Write) -> Result<()> {
    let RankArguments { agent: candidates, options, episodes, .. } = arguments;
    let names: HashSet<_> = candidates.iter().map(|candidate| &candidate.name).collect();
    ensure!(names.len() == candidates.len(), "two agents have the same name");
    options.model.check().and_then(|()| candidates.iter().try_for_each(Candidate::check))?;
    let world = arguments.world()?;
    let faults = arguments.faults()?;
    let (identity, sample) = match &world {
        World::Scenario(scenario) => (json!([scenario.source.digest, scenario.directives]), scenario.clone()),
        World::Tasks(dealer) => {
            let scenario = dealer.scenario();
            (json!([scenario.source.digest, scenario.directives, "tasks"]), scenario.clone())
        }
        World::Logs(history) => {
            (json!(history.digest.clone() + &history.learned.concat()), Arc::new(history.start(0)?))
        }
    };
    for (_, directive) in faults.iter().flatten() {
        sample.check_directive(directive)?;
    }
    let settings = Settings {
        grounding: options.grounding.or(sample.grounding).unwrap_or(Grounding::State),
        ..options.settings()?
    };
    let mut model = (!arguments.nearest).then(|| options.model.load(&mut download_meter())).transpose()?;
    let setup = json!([
        identity,
        settings,
        model.as_ref().map(|model| model.identity()),
        arguments.max_steps,
        arguments.fault_rate
    ]);
    let run_file = arguments.out.as_deref().map(|path| RunFile::open(path, &digest(setup.to_string().as_bytes())));
    let mut run_file = run_file.transpose()?.unwrap_or_default();
    let mut meter = Meter::new();
    if run_file.dropped > 0 {
        eprintln!(
            "note: {} ended in an endpoint's error, and will be played again",
            counted(run_file.dropped, "episode")
        );
    }
    let done: HashSet<_> =
        run_file.records.iter().map(|record| (record.agent.clone(), record.episode, record.fault.clone())).collect();

    let mut simulator = Simulator {
        world,
        model: model.as_deref_mut().map(|model| model as _),
        settings,
        max_steps: arguments.max_steps.into(),
    };
    for (episode, fault) in
        (0..u64::from(*episodes)).flat_map(|episode| faults.iter().map(move |fault| (episode, fault)))
    {
        meter.show(episode as f64 / f64::from(*episodes), format!("episode {} of {episodes}", episode + 1));
        let kind = fault.as_ref().map(|(kind, _)| kind.clone());
        let mut seeded = simulator.seeded(episode, fault.clone())?;
        for candidate in
            candidates.iter().filter(|candidate| !done.contains(&(candidate.name.clone(), episode, kind.clone())))
        {
            let advice = if arguments.out.is_some() {
                "run the same command to go on"
            } else {
                "with --out, a run can go on later"
            };
            let stopped = || format!("stopped in episode {} of {}; {advice}", episode + 1, candidate.name);
            let record =
                candidate.play(&mut seeded, arguments.agent_timeout, &|| !is_interrupted()).with_context(stopped)?;
            ensure!(record.ending != Ending::Stopped, stopped());
            run_file.add(record)?;
        }
    }
    drop(meter);

    let is_asked = |record: &&EpisodeRecord| {
        names.contains(&record.agent)
            && record.episode < u64::from(*episodes)
            && record.fault.iter().all(|kind| arguments.fault.contains(kind))
    };
    let summary =
        Summary::new(&run_file.records.iter().filter(is_asked).collect::<Vec<_>>(), simulator.world.history());
    Ok(writeln!(out, "{}", if json { json!(summary).to_string() } else { printable(&summary.table().join("\n")) })?)
}
