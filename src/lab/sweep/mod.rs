//! The same calls played once for each cell of a grid of settings, directives and models.

mod grid;
pub mod journal;
pub mod summary;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
pub use grid::{Cell, Grid};
use serde::{Deserialize, Serialize};

use crate::lab::eval::committed_tokens;
use crate::prompt::{Cancelled, WorldModel, finish_all};
use crate::sim::canvas::{CommittedToken, FaultedTurns, Identity, LaterAnchors, Order, Sampler};
use crate::sim::episode::plan::{Played, plan};
use crate::sim::episode::run_line::RunLine;
use crate::sim::episode::{EpisodeState, Settings};
use crate::sim::scenario::{Action, Line};
use crate::sim::world::Grounding;

/// All that decides a cell's replies, beside the calls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CellSettings {
    pub seed: u64,
    pub grounding: Grounding,
    pub order: Order,
    pub temperature: Option<f64>,
    pub threshold: f32,
    pub quota: usize,
    #[serde(default, rename = "min-p")]
    pub min_p: Option<f32>,
    #[serde(default = "usual_remasks")]
    pub remasks: usize,
    #[serde(default, rename = "later-anchors")]
    pub later_anchors: LaterAnchors,
    #[serde(default, rename = "faulted-turns")]
    pub faulted_turns: FaultedTurns,
    /// Empty for none.
    pub steer: String,
    /// As the grid names it; empty for the one that was already chosen.
    pub model: String,
    /// The start of its file's SHA-256, or `none`. Empty in a row from a release that did not say.
    #[serde(default)]
    pub adapter: String,
}

impl CellSettings {
    /// Whether a stored row stands for this cell.
    pub fn is_met_by(&self, stored: &Self) -> bool {
        let adapter = if stored.adapter.is_empty() { &self.adapter } else { &stored.adapter };
        *self == Self { adapter: adapter.clone(), ..stored.clone() }
    }
}

fn usual_remasks() -> usize {
    Sampler::default().remasks
}

/// One call of one cell.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SweepRow {
    pub settings: CellSettings,
    /// From 1.
    pub call: usize,
    #[serde(flatten)]
    pub line: RunLine,
    /// Empty where the model had nothing to write.
    pub written_by: String,
    pub tokens: usize,
    pub seconds: f64,
    /// Kept only if they were asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub committed: Option<Vec<CommittedToken>>,
}

/// What every cell plays.
pub struct Sweep<'a> {
    pub start: &'a EpisodeState,
    pub lines: &'a [Line],
    pub base: &'a Settings,
    pub keeps_tokens: bool,
}

impl Sweep<'_> {
    /// So that a mistake in the last cell is not found hours later.
    pub fn check(&self, grid: &Grid) -> Result<()> {
        ensure!(self.calls() > 0, "there is no call to play");
        grid.directives().try_for_each(|directive| {
            self.start.scenario.check_directive(directive).with_context(|| format!("steer={directive}"))
        })
    }

    pub fn calls(&self) -> usize {
        self.lines.iter().map(|line| if let Line::Calls(calls) = line { calls.len() } else { 0 }).sum()
    }

    fn settings(&self, cell: &Cell) -> Settings {
        let mut settings = self.base.clone();
        for &setting in &cell.settings {
            settings.set(setting);
        }
        settings
    }

    pub fn settings_of(&self, cell: &Cell, model: &dyn WorldModel) -> CellSettings {
        let Settings { grounding, sampler, .. } = self.settings(cell);
        CellSettings {
            seed: sampler.seed,
            grounding,
            order: sampler.order,
            temperature: sampler.temperature,
            threshold: sampler.threshold,
            quota: sampler.quota,
            min_p: sampler.min_p,
            remasks: sampler.remasks,
            later_anchors: sampler.later_anchors,
            faulted_turns: sampler.faulted_turns,
            adapter: model.identity().and_then(|identity| identity.adapter).unwrap_or("none".into()),
            steer: cell.steer.as_ref().map(ToString::to_string).unwrap_or_default(),
            model: cell.model.as_ref().map(|(name, _)| name.clone()).unwrap_or_default(),
        }
    }

    /// The rows of each cell. They share the model's passes, and each is charged a part of the time by its own number of them.
    pub fn play(
        &self,
        cells: &[&Cell],
        model: &mut dyn WorldModel,
        go_on: &mut dyn FnMut() -> ControlFlow<()>,
    ) -> Result<Vec<Vec<(SweepRow, Played)>>> {
        let mut players = Vec::new();
        for cell in cells {
            let mut now = self.start.clone();
            if let Some(directive) = &cell.steer {
                now.steering.add(&now.scenario, directive.clone())?;
            }
            // This loads the model, so that the first row is not charged for that.
            let described = self.settings_of(cell, model);
            players.push(Player { now, settings: self.settings(cell), described, rows: Vec::new() });
        }
        for line in self.lines {
            match line {
                Line::Steer(directive) => {
                    for Player { now, .. } in &mut players {
                        now.steering.add(&now.scenario, directive.clone())?;
                    }
                }
                Line::Say(message) => players.iter_mut().for_each(|player| player.now.after_message(message)),
                Line::Calls(calls) => {
                    for action in calls {
                        self.call(&mut players, action, model, go_on)?;
                    }
                }
            }
        }
        Ok(players.into_iter().map(|player| player.rows).collect())
    }

    fn call(
        &self,
        players: &mut [Player],
        action: &Action,
        model: &mut dyn WorldModel,
        go_on: &mut dyn FnMut() -> ControlFlow<()>,
    ) -> Result<()> {
        ensure!(go_on().is_continue(), Cancelled);
        let started = Instant::now();
        let plans = players.iter().map(|player| plan(&player.now, action, &player.settings)).collect();
        let played = finish_all(plans, model, &mut |_, _, _| go_on()).into_iter().collect::<Result<Vec<_>>>()?;
        let passes: usize = played.iter().map(|(step, _)| step.denoising_steps().max(1)).sum();
        let pass_seconds = started.elapsed().as_secs_f64() / passes as f64;
        for (player, (step, observation)) in players.iter_mut().zip(played) {
            player.now.after_step(&step, &observation.text())?;
            let row = SweepRow {
                settings: player.described.clone(),
                call: player.rows.len() + 1,
                line: RunLine::new(&step, &observation, &player.now),
                written_by: step.model.as_ref().map(Identity::label).unwrap_or_default(),
                tokens: committed_tokens(&step),
                seconds: pass_seconds * step.denoising_steps().max(1) as f64,
                committed: self.keeps_tokens.then(|| step.trace.tokens()),
            };
            player.rows.push((row, (step, observation)));
        }
        Ok(())
    }
}

/// One cell's episode, as far as it has come.
struct Player {
    now: EpisodeState,
    settings: Settings,
    described: CellSettings,
    rows: Vec<(SweepRow, Played)>,
}
