//! `maskworld eval`: gathers cases, has the model answer them, and prints the figures.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use indicatif::HumanDuration;
use serde_json::json;

use super::episodes::EpisodeChoice;
use super::options::PlayOptions;
use super::progress::{Meter, download_meter, is_interrupted};
use crate::lab::eval::report::Scored;
use crate::lab::eval::{Axis, Case, Report, Suite, generated, recorded, scripted};
use crate::model::denoise::{LocalModel, WorldModel};
use crate::model::loader::{Model, ModelChoice};
use crate::sim::episode::Settings;
use crate::sim::scenario::{Scenario, built_in};
use crate::sim::text::{check_writable, printable, write_file};
use crate::sim::world::Grounding;

#[derive(clap::Args)]
pub struct EvalArguments {
    #[command(flatten)]
    episodes: EpisodeChoice,
    /// What to ask, in place of logs [default: every generated suite; with --scenario, demos and look-ups]
    #[arg(long, value_enum, value_delimiter = ',', ignore_case = true, conflicts_with_all = ["logs", "filter"])]
    suite: Vec<Suite>,
    /// Cases in each suite, at most
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u16).range(1..=5000))]
    cases: u16,
    /// Ask each case at all three grounding levels
    #[arg(long, conflicts_with = "grounding")]
    every_grounding: bool,
    /// Also print the figures of each domain, tool or grounding level
    #[arg(long, value_enum, value_delimiter = ',', ignore_case = true)]
    by: Vec<Axis>,
    /// Write the figures and every answer, for `maskworld report`
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    options: PlayOptions,
}

impl EvalArguments {
    fn cases(&self, scenario: Option<Scenario>, seed: u64, model: &dyn WorldModel) -> Result<Vec<Case>> {
        let count = usize::from(self.cases);
        if !self.episodes.logs.is_empty() || self.episodes.filter.is_some() {
            return recorded::cases(&self.episodes.episodes(scenario.as_ref())?, Default::default(), count, seed);
        }
        let (scenario, mut cases) = (scenario.map(Arc::new), Vec::new());
        let usual: &[_] = if scenario.is_some() { &[Suite::Demos, Suite::LookUps] } else { &Suite::GENERATED };
        for &suite in if self.suite.is_empty() { usual } else { &self.suite } {
            ensure!(cases.iter().all(|case: &Case| case.suite != suite), "--suite names {} twice", suite.name());
            cases.extend(match (suite, scenario.clone()) {
                (Suite::Demos, Some(scenario)) => scripted::demo(scenario)?.into_iter().take(count).collect(),
                (Suite::Demos, None) => {
                    let demo =
                        |listing: built_in::Listing| scripted::demo(Arc::new(Scenario::built_in(&listing.name)?));
                    let demos = built_in::listings()?.into_iter().map(demo).collect::<Result<Vec<_>>>()?;
                    demos.into_iter().flatten().take(count).collect()
                }
                (Suite::LookUps, own) => scripted::look_ups(own.context("look-ups need --scenario")?, count, seed)?,
                _ => generated::cases(suite, count, seed, &|text| model.cost(text))?,
            });
        }
        Ok(cases)
    }
}

/// The model under test, and the ModernBERT that measures lengths and embeds texts alike for every model.
pub struct Examinee {
    model: Model,
    /// `None` where the model is its own.
    yardstick: Option<Model>,
}

impl Examinee {
    pub fn load(choice: &ModelChoice) -> Result<Self> {
        let mut model = choice.load(&mut download_meter())?;
        let yardstick = model.as_default_kind().is_none().then(|| ModelChoice::default().load(&mut download_meter()));
        Ok(Self { model, yardstick: yardstick.transpose()? })
    }

    fn yardstick(&mut self) -> Result<&LocalModel> {
        let own = self.yardstick.as_mut().unwrap_or(&mut self.model).as_default_kind();
        Ok(own.context("the default model is no ModernBERT")?)
    }
}

/// After Ctrl-C, the report holds the cases done so far.
pub fn examine(cases: &[Case], examinee: &mut Examinee, settings: &Settings) -> Result<Report> {
    let (mut meter, started, mut scored) = (Meter::new(), Instant::now(), Vec::new());
    for case in cases.iter().take_while(|_| !is_interrupted()) {
        scored.push(Scored::new(case, &mut *examinee.model, settings)?);
        let (done, all) = (scored.len(), cases.len());
        let left = HumanDuration(started.elapsed().mul_f64((all - done) as f64 / done as f64));
        meter.show(done as f64 / all as f64, format!("{}: case {done} of {all}, {left} left", case.suite.name()));
    }
    let (identity, yardstick) = (examinee.model.identity(), examinee.yardstick()?);
    Report::new(scored, identity, settings.sampler.clone(), &|text| yardstick.embed(text))
}

pub fn eval(arguments: &EvalArguments, json: bool, out: &mut impl Write) -> Result<()> {
    let EvalArguments { options, .. } = arguments;
    let (settings, scenario) = (options.settings()?, arguments.episodes.scenario(options)?);
    arguments.out.as_deref().map(check_writable).transpose()?;
    let mut model = Examinee::load(&options.model)?;
    let mut cases = arguments.cases(scenario, settings.sampler.seed, model.yardstick()?)?;
    ensure!(!cases.is_empty(), "there is nothing to score: no call here has a known answer");
    if arguments.every_grounding || options.grounding.is_some() {
        let levels =
            options.grounding.map_or(vec![Grounding::State, Grounding::Schema, Grounding::None], |own| vec![own]);
        let at_each = |suite: &[Case]| {
            let at = |&grounding: &Grounding| suite.iter().map(move |case| Case { grounding, ..case.clone() });
            levels.iter().flat_map(at).collect::<Vec<_>>()
        };
        cases = cases.chunk_by(|a, b| a.suite == b.suite).flat_map(at_each).collect();
    }

    let report = examine(&cases, &mut model, &settings)?;
    if let Some(file) = &arguments.out {
        write_file(file, &serde_json::to_vec(&report)?)?;
        eprintln!("`maskworld report {}` shows the cases, worst first", printable(&file.display().to_string()));
    }
    if json {
        writeln!(out, "{}", json!({"model": report.model, "sampler": report.sampler, "groups": report.groups}))?;
    } else {
        writeln!(out, "{}", printable(&report.table(&arguments.by).join("\n")))?;
    }
    ensure!(report.cases.len() == cases.len(), "stopped after {} of {} cases", report.cases.len(), cases.len());
    Ok(())
}
