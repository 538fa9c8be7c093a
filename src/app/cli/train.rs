//! `maskworld train`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use indicatif::HumanDuration;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use super::progress::{Meter, download_meter, is_interrupted};
use crate::lab::train::{Corpus, Length, Recipe, Trainer};
use crate::model::Adapter;
use crate::model::adapter::{Lineage, Objective};
use crate::model::chat::ChatTemplate;
use crate::model::loader::ModelChoice;
use crate::model::loader::shipped::MODERNBERT;
use crate::sim::canvas::PromptFormat;
use crate::sim::text::write_file;

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(120);

#[derive(clap::Args)]
pub struct TrainArguments {
    /// Lessons from `maskworld corpus`, or rows from `maskworld export --format world-model`
    corpus: PathBuf,
    /// Where to write the adapter; the checkpoint goes beside it
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    /// Optimiser steps; the same settings then give the same adapter
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    steps: u64,
    /// Train for this long, in place of --steps
    #[arg(long, conflicts_with = "steps")]
    minutes: Option<f64>,
    /// Examples in a step
    #[arg(long, default_value_t = 6, value_parser = clap::value_parser!(u16).range(1..=256))]
    batch: u16,
    /// The peak learning rate
    #[arg(long, default_value_t = 1e-3, value_parser = parse_rate)]
    rate: f64,
    /// The rank of a new adapter, with `--adapter none`
    #[arg(long, default_value_t = 16)]
    rank: usize,
    /// What a new adapter teaches a decoder to do
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    objective: Objective,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Carry on from the checkpoint of a run that was stopped
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    model: ModelChoice,
}

pub fn parse_rate(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|rate| *rate > 0.0 && *rate <= 1.0).ok_or("a rate is above 0 and at most 1")
}

pub fn length(minutes: Option<f64>, steps: u64) -> Result<Length> {
    ensure!(minutes.is_none_or(|minutes| minutes > 0.0 && minutes < 1e7), "--minutes must be above 0");
    Ok(minutes.map_or(Length::Steps(steps), |minutes| Length::Seconds(60.0 * minutes)))
}

pub fn train(arguments: &TrainArguments, json: bool, out: &mut impl Write) -> Result<()> {
    let TrainArguments { steps, minutes, batch, rate, rank, seed, resume, .. } = *arguments;
    let recipe = Recipe { length: length(minutes, steps)?, batch: batch.into(), rate, seed };
    let training_run = TrainingRun { recipe, rank, objective: arguments.objective, out: &arguments.out, resume };
    training_run.check()?;
    let training = training_run.run(
        &Corpus::read(&arguments.corpus, || arguments.model.prompt_format(&mut download_meter()))?,
        &arguments.model,
    )?;
    Ok(if json { writeln!(out, "{}", serde_json::json!(training)) } else { writeln!(out, "{training}") }?)
}

/// A training run with progress and checkpoints.
pub struct TrainingRun<'a> {
    pub recipe: Recipe,
    /// Of a new adapter.
    pub rank: usize,
    pub objective: Objective,
    pub out: &'a Path,
    pub resume: bool,
}

#[derive(Serialize)]
pub struct Training {
    adapter: String,
    steps: u64,
    seconds: f64,
    loss: Option<f32>,
}

impl std::fmt::Display for Training {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "wrote {} after {} steps in {:.0} s", self.adapter, self.steps, self.seconds)
    }
}

impl TrainingRun<'_> {
    fn checkpoint(&self) -> PathBuf {
        self.out.with_added_extension("checkpoint")
    }

    pub fn check(&self) -> Result<()> {
        let (checkpoint, name) = (self.checkpoint().exists(), self.checkpoint().display().to_string());
        ensure!(self.resume || !checkpoint, "{name} holds an unfinished run; pass --resume, or delete it");
        ensure!(checkpoint || !self.resume, "there is no {name} to resume from");
        Ok(())
    }

    pub fn run(&self, corpus: &Corpus, model: &ModelChoice) -> Result<Training> {
        let prompt = corpus.lessons.first().map(|lesson| lesson.prompt.format).unwrap_or_default();
        let mut model = model.clone();
        if prompt == PromptFormat::Passages && model.is_unnamed() {
            eprintln!("these lessons are passages, so this trains {}", MODERNBERT.base.id);
            model.model = Some(MODERNBERT.base.id.into());
        }
        let (files, checkpoint) = (model.checkpoint(&mut download_meter())?, self.checkpoint());
        ensure!(
            files.config.family.takes_adapters(),
            "{} models are tuned with their own trainers, on `maskworld export --format world-model`; docs/fine-tuning.md shows how",
            crate::sim::text::name_of(&files.config.family)
        );
        let earlier = model.adapter(&files)?.map(|(adapter, _)| adapter);
        let converts = prompt == PromptFormat::Transcript && !files.config.architecture.is_encoder();
        let infill = earlier.as_ref().map_or(converts.then_some(self.objective), Adapter::infill);
        ensure!(
            converts || infill.is_none(),
            "this adapter reads transcripts, and these lessons are passages; make them again, or pass --model modernbert"
        );
        let (network, vocab) = model.open(&files, true, &mut download_meter())?;
        let fresh = || {
            let adapter =
                Adapter::untrained(&network.config, self.rank, &mut ChaCha8Rng::seed_from_u64(self.recipe.seed))?;
            if infill.is_some() { adapter.converting(&network.mean_embedding()?) } else { Ok(adapter) }
        };
        let mut start = earlier.map_or_else(fresh, Adapter::with_copy_head)?.on(network.device())?;
        start.lineage = Some(Lineage { base: files.name.clone(), prompt, infill });
        let template = infill.map(|_| ChatTemplate::open(&files.folder, true)).transpose()?;
        let mut trainer = Trainer::new(&network, &vocab, corpus, start, self.recipe.clone())?;
        if let Some(template) = &template {
            trainer = trainer.with_template(template);
        }
        if self.resume {
            trainer.resume(&checkpoint)?;
        }

        let save_adapter = |trainer: &Trainer| write_file(self.out, &trainer.adapter()?.to_bytes()?);
        let mut interrupted = is_interrupted();
        // Saving first shows at once if the folder cannot be written to.
        trainer.save_checkpoint(&checkpoint)?;
        let (mut meter, mut saved, mut smoothed) = (Meter::new(), Instant::now(), None);
        while trainer.progress() < 1.0 {
            let loss = trainer.step()?;
            let loss = *smoothed.insert(smoothed.map_or(loss, |smoothed: f32| 0.96 * smoothed + 0.04 * loss));
            let (progress, seconds, step) = (trainer.progress(), trainer.seconds(), trainer.steps());
            let left = HumanDuration(Duration::from_secs_f64((seconds * (1.0 - progress) / progress).min(1e12)));
            let speed = step as f64 * self.recipe.batch as f64 / seconds;
            meter.show(progress, format!("step {step}, loss {loss:.3}, {speed:.1} examples/s, {left} left"));
            interrupted |= is_interrupted();
            if interrupted || saved.elapsed() >= CHECKPOINT_INTERVAL {
                trainer.save_checkpoint(&checkpoint)?;
                save_adapter(&trainer)?;
                saved = Instant::now();
            }
            ensure!(!interrupted, "stopped after step {step}; run the same command with --resume to carry on");
        }
        save_adapter(&trainer)?;
        std::fs::remove_file(&checkpoint)?;
        let adapter = self.out.display().to_string();
        Ok(Training { adapter, steps: trainer.steps(), seconds: trainer.seconds(), loss: smoothed })
    }
}
