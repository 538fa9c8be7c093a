//! `maskworld replay`: the model's predictions beside a stored log.

use std::io::Write;

use anyhow::{Result, ensure};
use serde_json::json;

use super::options::PlayOptions;
use super::progress::download_meter;
use crate::data::store::{Store, home};
use crate::model::loader::LazyModel;
use crate::sim::episode::diff::Diff;
use crate::sim::episode::step::Judge;
use crate::sim::episode::take_step_unwatched;
use crate::sim::text::printable;

#[derive(clap::Args)]
pub struct ReplayArguments {
    /// A stored trajectory's number, as the picker and the library show it
    trajectory: i64,
    #[command(flatten)]
    options: PlayOptions,
}

pub fn replay(
    ReplayArguments { trajectory, options }: &ReplayArguments,
    json: bool,
    out: &mut impl Write,
) -> Result<()> {
    ensure!(
        options.steer.is_empty() && !options.needs_scenario(),
        "a replay is not steered; branch from it in the playground"
    );
    let ((trajectory, _), settings) = (Store::open_to_read(&home()?)?.reopen(*trajectory)?, options.settings()?);
    let (mut model, mut replayed) = (LazyModel::new(&options.model, download_meter()), 0);
    for (node, entry) in trajectory.nodes().iter().map(|node| &node.entry).enumerate() {
        let Some((step, revision)) = entry.as_call().filter(|(step, _)| step.judge == Judge::Log) else { continue };
        let episode_state = trajectory.episode_state_before(node)?;
        let (predicted, observation) = take_step_unwatched(&episode_state, &step.action, &settings, &mut model)?;
        let (recorded, text) = (revision.observation.text(), observation.text());
        let diff = Diff::new(&recorded, &text);
        if json {
            let (action, steps, findings) =
                (step.action.to_string(), predicted.denoising_steps(), &observation.findings);
            let line = json!({"action": action, "recorded": recorded, "predicted": text, "diff": diff, "steps": steps, "findings": findings});
            writeln!(out, "{line}")?;
        } else {
            let differences = diff
                .differences
                .iter()
                .take(10)
                .map(|difference| format!("\n  {}", difference.describe(&recorded, &text)));
            let report = format!(
                "> {}\n  {} of {} match{}",
                step.action,
                diff.matching,
                diff.fields,
                differences.collect::<String>()
            );
            writeln!(out, "{}\n", printable(&report))?;
        }
        out.flush()?;
        replayed += 1;
    }
    ensure!(replayed > 0, "this trajectory has no recorded step");
    Ok(())
}
