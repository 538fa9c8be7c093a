//! `maskworld bench`: times the model's three kinds of pass on fixed inputs.

use std::io::Write;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, ensure};
use serde_json::json;

use super::progress::download_meter;
use crate::lab::train::Workers;
use crate::lab::train::example::Example;
use crate::model::config::{Config, Projection};
use crate::model::loader::ModelChoice;
use crate::model::loss::Target;
use crate::model::memory::{AttentionPlan, PassageCache};
use crate::model::vocab::{Input, Role};
use crate::model::{Adapter, Network, Token, Vocab, kernel_peak};

const CONTEXT: usize = 512;
const LIVE: usize = 64;
const TRAINING_CONTEXT: usize = 120;
const TRAINING_LIVE: usize = 65;
const TRAINING_BATCH: usize = 6;

#[derive(clap::Args)]
pub struct BenchArguments {
    /// Timed runs of each pass, after one to warm up
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// Also time training: a context pass, and a forward and backward pass, for each example
    #[arg(long)]
    training: bool,
    #[command(flatten)]
    model: ModelChoice,
}

/// `benches/side_by_side.py` gives PyTorch the same tokens.
fn tokens(count: usize, vocab: &Vocab) -> Vec<Token> {
    (0..count).map(|index| ((index * 7919 + 13) % vocab.size().min(20_000)) as Token).collect()
}

/// Every other live token is masked.
fn example(context: usize, live: usize, vocab: &Vocab) -> Example {
    let all = tokens(context + live, vocab);
    let mut inputs: Vec<_> = all[context..].iter().copied().map(Input::text).collect();
    let positions: Vec<u32> = (1..live as u32).step_by(2).collect();
    let mask = Input { token: vocab.mask, role: Role::Mask { offset: 0, offer: None } };
    let targets = positions
        .iter()
        .map(|&at| Target { token: std::mem::replace(&mut inputs[at as usize], mask).token, weight: 1.0 })
        .collect();
    Example { passages: vec![all[..context].to_vec()], inputs, positions, targets }
}

/// A converted decoder's live tokens see the context and each other.
fn both_ways() -> AttentionPlan {
    AttentionPlan {
        positions: (CONTEXT as u32..).take(LIVE).collect(),
        cached: vec![CONTEXT as u32; LIVE],
        sees: vec![true; LIVE * LIVE],
        frozen: 0,
    }
}

/// A GPU returns before its work is done.
fn finished<T>(result: Result<T>, network: &Network) -> Result<T> {
    network.device().synchronize()?;
    result
}

fn median_ms<T>(runs: u16, mut work: impl FnMut() -> Result<T>) -> Result<f64> {
    work()?;
    let timed = |_| {
        let started = Instant::now();
        work().map(|_| started.elapsed().as_secs_f64() * 1e3)
    };
    let mut times = (0..runs).map(timed).collect::<Result<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    Ok(times[times.len() / 2])
}

/// Operations in the frozen projections of `layers` layers, for one token.
fn token_operations(config: &Config, layers: usize) -> f64 {
    (2 * config.layer_weights() * layers) as f64
}

pub fn bench(arguments: &BenchArguments, json: bool, out: &mut impl Write) -> Result<()> {
    let BenchArguments { runs, model, .. } = arguments;
    let checkpoint = model.checkpoint(&mut download_meter())?;
    ensure!(
        checkpoint.config.family.takes_adapters(),
        "bench times models that take an adapter; time others with `eval`"
    );
    let (network, vocab) = model.open(&checkpoint, arguments.training, &mut download_meter())?;
    let config = &network.config;
    let adapter = model.adapter(&checkpoint)?.map(|(adapter, _)| adapter.on(network.device())).transpose()?;

    let Example { passages, inputs, positions, .. } = example(CONTEXT, LIVE, &vocab);
    let prefill = || finished(network.remember(&[Arc::new(network.encode(&passages[0])?)]), &network);
    let (prefill_ms, memory) = (median_ms(*runs, prefill)?, prefill()?);
    let memory = if config.architecture.is_encoder() { memory } else { memory.planned(both_ways()) };
    let step_ms = median_ms(runs.saturating_mul(3), || {
        finished(network.logits(&memory, &inputs, &positions, adapter.as_ref()), &network)
    })?;
    let mut report = json!({"prefill_ms": prefill_ms, "step_ms": step_ms, "threads": rayon::current_num_threads()});

    let layers = config.num_hidden_layers;
    let dense = if config.architecture.is_encoder() { config.hidden_size } else { 0 };
    let head = |masks: usize| (2 * masks * config.hidden_size * (config.vocab_size + dense)) as f64;
    let (outputs, inputs) = config.shape(Projection::Qkv);
    // A context pass stops at the last layer's keys and values.
    let context = |count: usize| count as f64 * (token_operations(config, layers - 1) + (2 * outputs * inputs) as f64);
    let live = |count: usize| count as f64 * token_operations(config, layers) + head(count / 2);
    let mut work = vec![("prefill", context(CONTEXT), prefill_ms), ("step", live(LIVE), step_ms)];
    if arguments.training {
        let adapter =
            adapter.map_or_else(|| Adapter::untrained(config, 16, &mut rand::rng()), Ok)?.on(network.device())?;
        let (adapter, example, workers) =
            (adapter.trainable(&adapter.values()?)?, example(TRAINING_CONTEXT, TRAINING_LIVE, &vocab), Workers::new()?);
        let gradient =
            |()| anyhow::Ok(example.loss(&network, &adapter, vocab.filler, &mut PassageCache::new(0))?.backward()?);
        let batch = || workers.map(vec![(); TRAINING_BATCH], gradient).into_iter().collect::<Result<Vec<_>>>();
        let example_ms = median_ms(*runs, batch)? / TRAINING_BATCH as f64;
        report["train_examples_per_s"] = (1e3 / example_ms).into();
        work.push(("train", context(TRAINING_CONTEXT) + 2.0 * live(TRAINING_LIVE), example_ms));
    }
    if let Some(peak) = model.backend(config).precision().map(kernel_peak) {
        report["peak_gops"] = (peak / 1e9).into();
        for (name, operations, milliseconds) in work {
            report[format!("{name}_share_of_peak")] = (operations / (milliseconds / 1e3) / peak).into();
        }
    }
    if json {
        return Ok(writeln!(out, "{report}")?);
    }
    let mut figures = report.as_object().into_iter().flatten();
    figures.try_for_each(|(name, value)| Ok(writeln!(out, "{name:<24} {:.2}", value.as_f64().unwrap_or_default())?))
}
