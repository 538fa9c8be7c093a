//! `maskworld generate` and `maskworld tasks`: tasks from seeds, played into the store or only shown.

use std::io::Write;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;
use serde_json::json;

use super::options::PlayOptions;
use super::progress::{Console, download_meter};
use crate::data::store::{Store, home};
use crate::lab::rank::Candidate;
use crate::lab::tasks::generation::{Generation, OwnAgent, Tally};
use crate::lab::tasks::{Dealer, Hazards, finishing};
use crate::model::loader::LazyModel;
use crate::sim::episode::Settings;
use crate::sim::scenario::Scenario;
use crate::sim::scenario::task::Task;
use crate::sim::scenario::time::parse_seconds;
use crate::sim::text::{counted, digest, printable};

#[derive(clap::Args)]
pub struct HazardOptions {
    /// The share of tasks that meet a fault, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = 0.0)]
    faults: f64,
    /// The faults to choose among [default: timeout, rate_limit, unavailable, lost_ack, malformed, false_success,
    /// wrong_value, and the scenario's own with status 429 or 5xx]
    #[arg(long, value_name = "KINDS", value_delimiter = ',', requires = "faults")]
    fault_kinds: Vec<String>,
}

#[derive(clap::Args)]
pub struct GenerateArguments {
    /// A built-in scenario's name or a scenario file
    scenario: String,
    /// One for each seed, counting up from --seed
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    episodes: u32,
    #[command(flatten)]
    hazards: HazardOptions,
    /// Have this agent play in place of the reference solution: a command, or an endpoint's URL
    #[arg(long, value_name = "AGENT", value_parser = Candidate::unnamed)]
    agent: Option<Candidate>,
    /// How long the agent may be silent
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds, requires = "agent")]
    agent_timeout: Duration,
    /// The calls that the agent may make in an episode
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u16).range(1..=1000), requires = "agent")]
    max_steps: u16,
    #[command(flatten)]
    options: PlayOptions,
}

#[derive(clap::Args)]
pub struct TasksArguments {
    /// A built-in scenario's name or a scenario file
    scenario: String,
    /// One for each seed, counting up from --seed
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u32).range(1..))]
    count: u32,
    #[command(flatten)]
    hazards: HazardOptions,
    #[command(flatten)]
    options: PlayOptions,
}

impl HazardOptions {
    pub fn hazards(&self) -> Hazards {
        Hazards { share: self.faults, kinds: self.fault_kinds.clone() }
    }
}

/// Says on stderr which tools it leaves out.
pub fn dealer_for(scenario: &Arc<Scenario>, settings: &Settings, hazards: Hazards) -> Result<Dealer> {
    let dealer = Dealer::new(scenario, settings, hazards).with_context(|| scenario.name.clone())?;
    for omission in dealer.omissions() {
        eprintln!("note: {}", printable(&omission));
    }
    Ok(dealer)
}

pub fn seeds(settings: &Settings, count: u32) -> Result<Range<u64>> {
    let first = settings.sampler.seed;
    Ok(first..first.checked_add(count.into()).context("the seeds run past the largest number")?)
}

pub fn generate(arguments: &GenerateArguments, json: bool, out: &mut impl Write) -> Result<()> {
    let GenerateArguments { options, agent, .. } = arguments;
    options.model.check()?;
    agent.iter().try_for_each(Candidate::check)?;
    let scenario = Arc::new(options.open(&arguments.scenario)?);
    let mut settings = options.agent_settings(&scenario)?;
    let seeds = seeds(&settings, arguments.episodes)?;
    settings.sampler.seed = 0;
    let hazards = arguments.hazards.hazards();
    let dealer = dealer_for(&scenario, &settings, hazards.clone())?;
    let mut store = Store::open(&home()?)?;
    let mut model = options.model.load(&mut download_meter())?;
    let player = agent.as_ref().map(|agent| (&agent.words, arguments.max_steps));
    let setup = json!([
        scenario.source.digest,
        scenario.directives,
        settings,
        model.identity(),
        hazards.share,
        hazards.kinds,
        player
    ]);
    let agent = agent.as_ref().map(|candidate| OwnAgent {
        candidate,
        timeout: arguments.agent_timeout,
        max_steps: arguments.max_steps.into(),
    });
    let mut generation = Generation { dealer, settings, agent, setup: digest(setup.to_string().as_bytes()) };
    let tally = generation.run(seeds, &mut store, &mut finishing(&mut *model), &mut Console::new())?;
    Ok(writeln!(out, "{}", if json { json!(tally).to_string() } else { summary(&tally) })?)
}

fn summary(Tally { trajectories, steps, solved, faulted, pairs, kept, skipped }: &Tally) -> String {
    let mut lines = vec![format!(
        "stored {} with {}: {solved} passed every check, {faulted} met a fault, and {pairs} hold a worse recovery too",
        counted(*trajectories, "episode"),
        counted(*steps, "step"),
    )];
    lines.extend((*kept > 0).then(|| format!("{kept} were in the store already")));
    lines.extend((!skipped.is_empty()).then(|| format!("{} gave no episode", counted(skipped.len(), "seed"))));
    lines.push("  maskworld episodes".into());
    lines.push("  maskworld export --format agent --all --out dataset".into());
    lines.join("\n")
}

pub fn tasks(arguments: &TasksArguments, json: bool, out: &mut impl Write) -> Result<()> {
    let options = &arguments.options;
    options.model.check()?;
    let scenario = Arc::new(options.open(&arguments.scenario)?);
    let settings = options.agent_settings(&scenario)?;
    let mut dealer = dealer_for(&scenario, &settings, arguments.hazards.hazards())?;
    let mut model = LazyModel::new(&options.model, download_meter());
    for seed in seeds(&settings, arguments.count)? {
        let task = dealer.deal(seed, &mut finishing(&mut model))?.task;
        writeln!(out, "{}", if json { json!(task).to_string() } else { printable(&described(&task)) })?;
        out.flush()?;
    }
    Ok(())
}

fn described(task: &Task) -> String {
    let mut lines = vec![format!("seed {}: {}", task.seed, task.prompt)];
    lines.extend(task.solution.iter().map(|call| format!("  call   {call}")));
    lines.extend(task.fault.iter().map(|fault| format!("  fault  {fault}")));
    lines.extend(task.checks.iter().map(|check| format!("  check  {}", check.check)));
    lines.join("\n") + "\n"
}
