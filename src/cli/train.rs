//! `maskworld corpus` and `maskworld train`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use indicatif::HumanDuration;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::progress::{Meter, download_meter};
use crate::loader::ModelChoice;
use crate::model::{Adapter, Network, Vocab};
use crate::text::write_file;
use crate::train::{Corpus, Length, Recipe, Trainer, corpus};

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(120);

#[derive(clap::Args)]
pub struct CorpusArguments {
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many worlds to invent; each gives about a dozen lessons
    #[arg(long, default_value_t = 1000)]
    worlds: u64,
}

pub fn write_corpus(arguments: &CorpusArguments, out: &mut impl Write) -> Result<()> {
    for world in 0..arguments.worlds {
        for lesson in corpus::lessons(arguments.seed, world)? {
            writeln!(out, "{}", serde_json::to_string(&lesson)?)?;
        }
    }
    Ok(())
}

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
    #[arg(long, default_value_t = 1e-3)]
    rate: f64,
    /// The rank of a new adapter, with `--adapter none`
    #[arg(long, default_value_t = 16)]
    rank: usize,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Carry on from the checkpoint of a run that was stopped
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    model: ModelChoice,
}

pub fn train(arguments: &TrainArguments, json: bool, out: &mut impl Write) -> Result<()> {
    let TrainArguments { rate, seed, model, .. } = arguments;
    ensure!(*rate > 0.0 && *rate <= 1.0, "--rate must be above 0 and at most 1");
    ensure!(arguments.minutes.is_none_or(|minutes| minutes > 0.0 && minutes < 1e7), "--minutes must be above 0");
    let checkpoint = arguments.out.with_added_extension("checkpoint");
    ensure!(
        arguments.resume || !checkpoint.exists(),
        "{} holds an unfinished run; pass --resume, or delete it",
        checkpoint.display()
    );
    let corpus = Corpus::read(&arguments.corpus)?;
    let folder = model.folder(&mut download_meter())?;
    let (network, vocab) = (Network::load_for_training(&folder, model.precision)?, Vocab::load(&folder)?);
    let start = match model.adapter(&network.config)? {
        Some((adapter, _)) => adapter,
        None => Adapter::untrained(&network.config, arguments.rank, &mut ChaCha8Rng::seed_from_u64(*seed))?,
    };
    let length = arguments.minutes.map_or(Length::Steps(arguments.steps), |minutes| Length::Seconds(60.0 * minutes));
    let mut trainer = Trainer::new(
        &network,
        &vocab,
        &corpus,
        start,
        Recipe { length, batch: arguments.batch.into(), rate: *rate, seed: *seed },
    )?;
    if arguments.resume {
        trainer.resume(&checkpoint)?;
    }

    let stopping = Arc::new(AtomicBool::new(false));
    let stop = stopping.clone();
    ctrlc::set_handler(move || stop.store(true, Ordering::Relaxed))?;
    let save_adapter = |trainer: &Trainer| write_file(&arguments.out, &trainer.adapter()?.to_bytes()?);
    // Saving first shows at once if the folder cannot be written to.
    trainer.save_checkpoint(&checkpoint)?;
    let (mut meter, mut saved, mut smoothed) = (Meter::new(), Instant::now(), None);
    while trainer.progress() < 1.0 {
        let loss = trainer.step()?;
        let loss = *smoothed.insert(smoothed.map_or(loss, |smoothed: f32| 0.96 * smoothed + 0.04 * loss));
        let (progress, seconds) = (trainer.progress(), trainer.seconds());
        let left = HumanDuration(Duration::from_secs_f64((seconds * (1.0 - progress) / progress).min(1e12)));
        let speed = (trainer.steps() * u64::from(arguments.batch)) as f64 / seconds;
        meter.show(progress, format!("step {}, loss {loss:.3}, {speed:.1} examples/s, {left} left", trainer.steps()));
        let interrupted = stopping.load(Ordering::Relaxed);
        if interrupted || saved.elapsed() >= CHECKPOINT_INTERVAL {
            trainer.save_checkpoint(&checkpoint)?;
            save_adapter(&trainer)?;
            saved = Instant::now();
        }
        if interrupted {
            bail!("stopped after step {}; run the same command with --resume to carry on", trainer.steps());
        }
    }
    save_adapter(&trainer)?;
    std::fs::remove_file(&checkpoint)?;
    let (steps, seconds, file) = (trainer.steps(), trainer.seconds(), arguments.out.display());
    if json {
        writeln!(
            out,
            "{}",
            serde_json::json!({"adapter": file.to_string(), "steps": steps, "seconds": seconds, "loss": smoothed})
        )?;
    } else {
        writeln!(out, "wrote {file} after {steps} steps in {seconds:.0} s")?;
    }
    Ok(())
}
