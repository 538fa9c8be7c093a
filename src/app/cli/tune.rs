//! `maskworld tune`: fine-tunes on a user's own steps, and scores held-out ones before and after.

use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use serde_json::json;

use super::episodes::EpisodeChoice;
use super::eval::Evaluator;
use super::export::split_of;
use super::options::PlayOptions;
use super::progress::{download_meter, is_interrupted};
use super::train::{TrainingRun, length, parse_rate};
use crate::data::formats::inference::stand_in;
use crate::lab::eval::{Case, recorded};
use crate::lab::train::{Corpus, Recipe, corpus, lessons_of};
use crate::model::loader::ModelChoice;
use crate::sim::canvas::PromptFormat;
use crate::sim::text::{check_writable, printable, write_new};

const BATCH: usize = 6;
/// About three passes over the user's lessons.
const STEPS_PER_LESSON: u64 = 2;
const MAX_STEPS: u64 = 2000;

#[derive(clap::Args)]
pub struct TuneArguments {
    #[command(flatten)]
    episodes: EpisodeChoice,
    /// Where to write the adapter; the checkpoint goes beside it
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    /// Also write a scenario here, from the episodes that are learned, to use with the adapter
    #[arg(long, value_name = "FILE")]
    write_scenario: Option<PathBuf>,
    /// Train for this long [default: about three passes, up to 2,000 steps]
    #[arg(long)]
    minutes: Option<f64>,
    /// The share of trajectories to score and not to learn from, in per cent
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..100))]
    hold_out: u32,
    /// Held-out steps to score, at most
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..=5000))]
    cases: u16,
    /// The peak learning rate
    #[arg(long, default_value_t = 3e-4, value_parser = parse_rate)]
    rate: f64,
    /// Carry on from the checkpoint of a run that was stopped
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    options: PlayOptions,
}

pub fn tune(arguments: &TuneArguments, json: bool, out: &mut impl Write) -> Result<()> {
    let TuneArguments { options, hold_out, rate, resume, .. } = arguments;
    let settings = options.settings()?;
    let (seed, scenario) = (settings.sampler.seed, arguments.episodes.scenario(options)?);
    check_writable(&arguments.out)?;
    let taken = arguments.write_scenario.as_ref().filter(|path| path.exists() && !resume);
    taken.map_or(Ok(()), |path| Err(anyhow!("{} exists already; choose another name", path.display())))?;
    let mut learned = arguments.episodes.episodes(scenario.as_ref())?;
    ensure!(learned.len() > 1, "tuning needs two trajectories or more, to hold one out; accept steps, or name logs");
    let shares = [("train", 100 - hold_out), ("test", *hold_out)];
    let mut held_out: Vec<_> = learned.extract_if(.., |own| split_of(&own.uid, seed, &shares) == 1).collect();
    // A handful of trajectories can all fall on one side.
    if held_out.is_empty() {
        held_out.extend(learned.pop());
    } else if learned.is_empty() {
        learned.extend(held_out.pop());
    }

    let format = options.model.prompt_format(&mut download_meter())?;
    let (mut seen, mut lessons) = (HashSet::new(), Vec::new());
    for episode in &learned {
        for &node in episode.calls.iter().filter(|&&node| episode.exchange(node).is_some_and(|own| seen.insert(own))) {
            lessons.extend(lessons_of(&episode.trajectory, node, &[], format)?);
        }
    }
    let (steps_learned, own) = (seen.len(), lessons.len());
    let cases = recorded::cases(&held_out, seen, arguments.cases.into(), seed)?;
    let cases: Vec<_> = cases.into_iter().map(|case| Case { grounding: settings.grounding, ..case }).collect();
    ensure!(own > 0, "these steps leave the model nothing to write");
    ensure!(
        !cases.is_empty(),
        "every held-out step repeats one that is learned from; add trajectories, or try another --seed"
    );
    // Generated lessons fill a third of each batch, so that what the user's steps never show is not forgotten.
    let mix = if format == PromptFormat::Passages { corpus::Mix::Broad } else { corpus::Mix::Mechanics };
    for world in (0..).filter(|&world| !corpus::runs_programs(world)) {
        if 2 * lessons.len() >= 3 * own {
            break;
        }
        lessons.extend(corpus::lessons_as(seed, world, mix, format)?);
    }
    let length = length(arguments.minutes, (STEPS_PER_LESSON * own as u64).min(MAX_STEPS))?;
    let training_run = TrainingRun {
        recipe: Recipe { length, batch: BATCH, rate: *rate, seed },
        rank: 16,
        objective: Default::default(),
        out: &arguments.out,
        resume: *resume,
    };
    training_run.check()?;
    if let Some((path, last)) = arguments.write_scenario.as_ref().filter(|path| !path.exists()).zip(learned.last()) {
        write_new(path, stand_in(&last.trajectory)?.as_bytes())?;
    }
    eprintln!(
        "learning from {steps_learned} steps of {} trajectories; scoring {} held-out steps",
        learned.len(),
        cases.len()
    );

    let score = |choice: &ModelChoice| {
        let report = Evaluator::load(choice)?.evaluate(&cases, &settings)?;
        ensure!(!is_interrupted(), "stopped while scoring");
        Ok(report)
    };
    let before = score(&options.model)?;
    let training = training_run.run(&Corpus::of(lessons)?, &options.model)?;
    let mut tuned = options.model.clone();
    tuned.adapter = Some(arguments.out.clone());
    let after = score(&tuned)?;
    if json {
        let result =
            json!({"training": training, "learned": steps_learned, "before": before.groups, "after": after.groups});
        return Ok(writeln!(out, "{result}")?);
    }
    let (file, table) = (arguments.out.display(), after.table_after(&before).join("\n"));
    let advice = format!("Use it with `--adapter {file}`, `:adapter {file}` in the playground, or MASKWORLD_ADAPTER.");
    Ok(writeln!(out, "{}", printable(&format!("{training}\n{table}\n\n{advice}")))?)
}
