//! `maskworld tune`: fine-tunes on a user's own steps, and scores held-out ones before and after.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::episodes::EpisodeChoice;
use super::options::PlayOptions;
use super::progress::Console;
use super::train::parse_rate;
use crate::data::learning::Depth;
use crate::lab::train::Length;
use crate::lab::train::tuning::{Method, Tuned, Tuning, USUAL_CASES, USUAL_HOLD_OUT};
use crate::model::adapter::Objective;
use crate::sim::text::printable;
use crate::sim::world::Grounding;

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
    /// Train for this long [default: about three passes, up to 2,000 steps; with --sharpen, one pass]
    #[arg(long)]
    minutes: Option<f64>,
    /// The share of trajectories to score and not to learn from, in per cent
    #[arg(long, default_value_t = USUAL_HOLD_OUT, value_parser = clap::value_parser!(u32).range(1..100))]
    hold_out: u32,
    /// Held-out steps to score, at most
    #[arg(long, default_value_t = USUAL_CASES, value_parser = clap::value_parser!(u16).range(1..=5000))]
    cases: u16,
    /// Learn these steps alone, which is faster, and let the adapter forget more of other environments
    #[arg(long, conflicts_with = "sharpen")]
    specialise: bool,
    /// After tuning, with its --adapter: sample the model's own replies, and train on their reward
    #[arg(long, conflicts_with = "resume")]
    sharpen: bool,
    /// What the adapter teaches a decoder to do [default: what it did before]
    #[arg(long, value_enum, ignore_case = true, conflicts_with = "sharpen")]
    objective: Option<Objective>,
    /// The peak learning rate [default: 0.0003; 0.0006 with --specialise, and 0.00005 with --sharpen]
    #[arg(long, value_parser = parse_rate)]
    rate: Option<f64>,
    /// Carry on from the checkpoint of a run that was stopped
    #[arg(long)]
    resume: bool,
    #[command(flatten)]
    options: PlayOptions,
}

pub fn tune(arguments: &TuneArguments, json: bool, out: &mut impl Write) -> Result<()> {
    let TuneArguments { ref options, objective, hold_out, cases, rate, resume, .. } = *arguments;
    let settings = options.settings()?;
    let scenario = arguments.episodes.scenario(options)?;
    let file = arguments.out.clone();
    let length = arguments.minutes.map(Length::minutes).transpose()?;
    let method = match arguments {
        TuneArguments { sharpen: true, .. } => Method::Sharpening,
        TuneArguments { specialise: true, .. } => Method::Specialising,
        _ => Method::Supervised,
    };
    let tuning = Tuning {
        method,
        objective,
        out: file,
        scenario: arguments.write_scenario.clone(),
        // At the other levels the model writes every value, so it must learn them all.
        depth: if options.grounding.is_none_or(|level| level == Grounding::State) {
            Depth::Rules
        } else {
            Depth::Examples
        },
        length,
        hold_out,
        cases,
        rate: rate.unwrap_or(method.usual_rate()),
        resume,
        settings,
    };
    tuning.check()?;
    let episodes = arguments.episodes.episodes(scenario.as_ref())?;
    let Tuned { training, steps_learned, before, after } = tuning.run(episodes, &options.model, &mut Console::new())?;
    if json {
        let result =
            json!({"training": training, "learned": steps_learned, "before": before.groups, "after": after.groups});
        return Ok(writeln!(out, "{result}")?);
    }
    let file = arguments.out.display();
    let table = after.table_after(&before).join("\n");
    let advice = format!("Use it with `--adapter {file}`, `:adapter {file}` in the playground, or MASKWORLD_ADAPTER.");
    Ok(writeln!(out, "{}", printable(&format!("{training}\n{table}\n\n{advice}")))?)
}
