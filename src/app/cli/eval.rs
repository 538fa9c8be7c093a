//! `maskworld eval`: gathers cases, has the model answer them, and prints the figures.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::episodes::EpisodeChoice;
use super::miss::{self, Miss};
use super::options::PlayOptions;
use super::progress::Console;
use crate::lab::eval::recorded::Episode;
use crate::lab::eval::{Axis, Case, Evaluator, Repeats, Report, Suite, check_file, declared, generated, recorded};
use crate::sim::episode::Settings;
use crate::sim::scenario::{Scenario, built_in};
use crate::sim::text::{abbreviate, check_writable, printable, write_file};
use crate::sim::world::Grounding;

#[derive(clap::Args)]
pub struct EvalArguments {
    #[command(flatten)]
    episodes: EpisodeChoice,
    /// What to ask, in place of logs [default: every generated suite; with --scenario, demos and look-ups]
    #[arg(long, value_enum, value_delimiter = ',', ignore_case = true, conflicts_with_all = ["logs", "filter"])]
    suite: Vec<Suite>,
    /// Files of cases with their own checks, such as benches/suites/dev/shell.yaml
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["logs", "filter", "scenario", "suite"])]
    checks: Vec<PathBuf>,
    /// Cases in each suite, at most; a pair counts as one
    #[arg(long,  default_value_t = 200, value_parser = clap::value_parser!(u16).range(1..=5000))]
    cases: u16,
    /// Ask a log's call each time that it occurs, even with a reply that it has had before
    #[arg(long, conflicts_with_all = ["suite", "checks"])]
    repeats: bool,
    /// Ask each case at all three grounding levels
    #[arg(long, conflicts_with = "grounding")]
    every_grounding: bool,
    /// Also print the figures of each domain, tool or grounding level
    #[arg(long, value_enum, value_delimiter = ',', ignore_case = true)]
    by: Vec<Axis>,
    /// Give MAUVE too, which loads ModernBERT-base beside the model under test
    #[arg(long)]
    mauve: bool,
    /// Write the figures and every answer, for `maskworld report`
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write every reply as text, with the checks that it missed
    #[arg(long, value_name = "FILE")]
    replies: Option<PathBuf>,
    /// In place of the figures, print a row for each token that the model wrote, as CSV or with --json as JSON lines
    #[arg(long, conflicts_with_all = ["by", "open"])]
    tokens: bool,
    /// Store the log whose reply is missed most, and open that step in the playground
    #[arg(long, conflicts_with_all = ["suite", "checks", "json", "every_grounding"])]
    open: bool,
    #[command(flatten)]
    pub options: PlayOptions,
}

impl EvalArguments {
    fn is_on_logs(&self) -> bool {
        !self.episodes.logs.is_empty() || self.episodes.filter.is_some()
    }

    fn cases(&self, scenario: Option<Scenario>, episodes: &[Episode], seed: u64) -> Result<Vec<Case>> {
        let count = usize::from(self.cases);
        if !self.checks.is_empty() {
            return self.checked_cases(count, seed);
        }
        if self.is_on_logs() {
            let repeats = if self.repeats { Repeats::kept() } else { Repeats::default() };
            return recorded::cases(episodes, repeats, count, seed);
        }
        let scenario = scenario.map(Arc::new);
        let mut cases = Vec::new();
        let usual: &[_] = if scenario.is_some() { &[Suite::Demos, Suite::LookUps] } else { &Suite::GENERATED };
        for &suite in if self.suite.is_empty() { usual } else { &self.suite } {
            ensure!(cases.iter().all(|case: &Case| case.suite != suite), "--suite names {} twice", suite.name());
            cases.extend(match (suite, scenario.clone()) {
                (Suite::Demos, Some(scenario)) => declared::demo(scenario)?.into_iter().take(count).collect(),
                (Suite::Demos, None) => {
                    let demo =
                        |listing: built_in::Listing| declared::demo(Arc::new(Scenario::built_in(&listing.name)?));
                    let demos = built_in::listings()?.into_iter().map(demo).collect::<Result<Vec<_>>>()?;
                    demos.into_iter().flatten().take(count).collect()
                }
                (Suite::LookUps, given) => declared::look_ups(given.context("look-ups need --scenario")?, count, seed)?,
                _ => generated::cases(suite, count, seed)?,
            });
        }
        Ok(cases)
    }

    fn checked_cases(&self, count: usize, seed: u64) -> Result<Vec<Case>> {
        let mut cases: Vec<Case> = Vec::new();
        for file in &self.checks {
            let of_file = check_file::cases(file, count, seed)?;
            let name = of_file[0].suite_name();
            let is_new = cases.iter().all(|case| case.suite_name() != name);
            ensure!(is_new, "{}: an earlier file is named `{name}` too", file.display());
            cases.extend(of_file);
        }
        Ok(cases)
    }
}

fn note_missing_tools(scenario: &Scenario, episodes: &[Episode]) {
    let nodes = episodes.iter().flat_map(|episode| episode.trajectory.nodes());
    let actions = nodes.filter_map(|node| Some(&node.entry.as_call()?.0.action));
    let missing = actions.filter(|action| action.command.is_none() && scenario.tool(&action.name).is_none());
    let names = Vec::from_iter(BTreeSet::from_iter(missing.map(|action| action.name.as_str())));
    if !names.is_empty() {
        let names = abbreviate(&names.join(", "), 200);
        eprintln!("note: the scenario has no such tool, so these calls count as misses: {}", printable(&names));
    }
}

/// Returns the step to open, if that was asked for.
pub fn eval(arguments: &EvalArguments, json: bool, out: &mut impl Write) -> Result<Option<Miss>> {
    let EvalArguments { options, .. } = arguments;
    let settings = options.settings()?;
    let scenario = arguments.episodes.scenario(options)?;
    for file in arguments.out.iter().chain(&arguments.replies) {
        check_writable(file)?;
    }
    ensure!(arguments.is_on_logs() || !arguments.open, "--open needs logs, or --filter");
    let episodes = if arguments.is_on_logs() { arguments.episodes.episodes(scenario.as_ref())? } else { Vec::new() };
    if let Some(scenario) = &scenario {
        note_missing_tools(scenario, &episodes);
    }
    let mut cases = arguments.cases(scenario, &episodes, settings.sampler.seed)?;
    ensure!(!cases.is_empty(), "there is nothing to score: no call here has a known answer");
    if arguments.every_grounding || options.grounding.is_some() {
        let levels = options
            .grounding
            .map_or(vec![Grounding::State, Grounding::Schema, Grounding::None], |grounding| vec![grounding]);
        let at_each = |suite: &[Case]| {
            let at = |&grounding: &Grounding| suite.iter().map(move |case| Case { grounding, ..case.clone() });
            levels.iter().flat_map(at).collect::<Vec<_>>()
        };
        cases = cases.chunk_by(|a, b| a.suite_name() == b.suite_name()).flat_map(at_each).collect();
    }

    let console = &mut Console::new();
    let mut evaluator = Evaluator::load(&options.model, console)?;
    if arguments.mauve {
        evaluator.load_embedder(console)?;
    }
    let report = evaluator.evaluate(&cases, &settings, console)?;
    if let Some(file) = &arguments.out {
        write_file(file, &serde_json::to_vec(&report)?)?;
        eprintln!("`maskworld report {}` shows the cases, worst first", printable(&file.display().to_string()));
    }
    if let Some(file) = &arguments.replies {
        write_file(file, printable(&report.replies()).as_bytes())?;
    }
    if arguments.tokens {
        crate::lab::token_table::write(report.tokens(), json, &mut *out)?;
    } else {
        print(&report, &arguments.by, json, out)?;
    }
    ensure!(report.cases.len() == cases.len(), "stopped after {} of {} cases", report.cases.len(), cases.len());
    let Some(worst) = report.worst_miss().map(|number| &cases[number - 1]) else { return Ok(None) };
    let Some((episode, node)) = worst.origin.filter(|_| arguments.open) else {
        eprintln!("{}", miss::advice(&worst.action));
        return Ok(None);
    };
    drop(evaluator);
    let settings = Settings { grounding: worst.grounding, ..settings };
    Miss::stored(&episodes[episode], node, settings, &options.model).map(Some)
}

pub fn print(report: &Report, by: &[Axis], json: bool, out: &mut impl Write) -> Result<()> {
    if json {
        return Ok(writeln!(
            out,
            "{}",
            json!({"model": report.model, "sampler": report.sampler, "groups": report.groups, "logs": report.likeness()})
        )?);
    }
    Ok(writeln!(out, "{}", printable(&report.table(by).join("\n")))?)
}
