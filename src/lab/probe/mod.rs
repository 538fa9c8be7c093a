//! Questions about one finished step, put to the model again with something changed, hidden or held.
//!
//! A probe reads a [`Subject`] and changes nothing. Its answer says what could be kept, and the caller keeps it.

mod answer;
pub mod compare;
mod context;
pub mod corruption;
mod influence;
mod inside;
pub mod inspect;
pub mod pins;
mod question;
mod refill;
mod requests;
mod samples;
pub mod surprise;
mod sweep;
#[cfg(test)]
mod tests;
pub mod tree;
mod twin;

use std::ops::ControlFlow;
use std::sync::Arc;

pub use answer::{Answer, Keep, Row, Side};
use anyhow::{Context, Result, ensure};
pub use inside::TokenAt;
pub use question::{Models, NamedModel, Probe, Selection};

use crate::prompt::{Cancelled, Progress, WorldModel, finish_all, take_step};
use crate::sim::episode::plan::plan;
use crate::sim::episode::{Entry, EpisodeState, Observation, Settings, Step, Trajectory};
use crate::sim::scenario::Action;

/// A call of a trajectory, with all that is needed to ask about it on another thread.
#[derive(Clone)]
pub struct Subject {
    pub episode_state: EpisodeState,
    pub step: Arc<Step>,
    /// What the step wrote, and what stands after any edits.
    pub first: Observation,
    pub latest: Observation,
    pub revisions: usize,
    pub earlier_turns: usize,
}

impl Subject {
    pub fn new(trajectory: &Trajectory, node: usize) -> Result<Self> {
        let Some(Entry::Call { step, revisions }) = trajectory.nodes().get(node).map(|node| &node.entry) else {
            anyhow::bail!("node {node} is not a call; `tree` lists the nodes")
        };
        let (first, latest) = revisions.first().zip(revisions.last()).context("the call has no observation")?;
        Ok(Self {
            episode_state: trajectory.episode_state_before(node)?,
            step: step.clone(),
            first: first.observation.clone(),
            latest: latest.observation.clone(),
            revisions: revisions.len(),
            earlier_turns: trajectory.path_to(Some(node)).len() - 1,
        })
    }

    /// The step's own settings and seed, without the pins that it may have been resumed with.
    fn settings(&self) -> Settings {
        Settings { hold: None, ..self.step.settings.clone() }
    }
}

type Played = (Step, Observation);

/// Hears how many of a probe's parts are done, of how many, and may stop it.
pub type Watch<'a> = dyn FnMut(usize, usize) -> ControlFlow<()> + 'a;

/// The model at work on one probe.
pub struct Bench<'a, 'w> {
    pub model: &'a mut dyn WorldModel,
    watch: &'a mut Watch<'w>,
    done: usize,
    parts: usize,
}

impl<'a, 'w> Bench<'a, 'w> {
    pub fn new(model: &'a mut dyn WorldModel, watch: &'a mut Watch<'w>) -> Self {
        Self { model, watch, done: 0, parts: 1 }
    }

    fn play(&mut self, episode_state: &EpisodeState, action: &Action, settings: &Settings) -> Result<Played> {
        let Self { model, watch, done, parts } = self;
        ensure!(watch(*done, *parts).is_continue(), Cancelled);
        let played = take_step(episode_state, action, settings, *model, &mut |_, _: Progress| watch(*done, *parts))?;
        *done += 1;
        Ok(played)
    }

    /// One call under each of several settings, in batches.
    fn play_each(&mut self, episode_state: &EpisodeState, action: &Action, each: &[Settings]) -> Result<Vec<Played>> {
        let Self { model, watch, .. } = self;
        let mut played = Vec::new();
        for batch in each.chunks(model.batch_size()) {
            ensure!(watch(played.len(), each.len()).is_continue(), Cancelled);
            let plans = batch.iter().map(|settings| plan(episode_state, action, settings)).collect();
            for result in finish_all(plans, *model, &mut |_, _, _| watch(played.len(), each.len())) {
                played.push(result?);
            }
        }
        Ok(played)
    }
}

/// Puts a probe to whichever models it names.
pub fn ask(subject: &Subject, probe: &Probe, models: &mut dyn Models, watch: &mut Watch) -> Result<Answer> {
    match probe {
        Probe::Sweep(grid) => sweep::answer(subject, grid, models, watch),
        Probe::Versus(named) | Probe::TwinModel(named) => {
            run(subject, probe, &mut Bench::new(models.get(Some(named))?, watch))
        }
        _ => run(subject, probe, &mut Bench::new(models.get(None)?, watch)),
    }
}

fn run(subject: &Subject, probe: &Probe, bench: &mut Bench) -> Result<Answer> {
    ensure!(
        !subject.step.is_recorded() || probe.suits_a_recording(),
        "this step was recorded, so the model has no run to look into; predict it first"
    );
    match probe {
        Probe::Inspect(field) => inspect::answer(&subject.step, field.as_deref()),
        Probe::Inside(token) => inside::answer(subject, token, bench),
        Probe::Context => context::answer(subject, bench.model),
        Probe::Surprise => surprise::answer(subject, bench),
        Probe::Refill(selection) => refill::answer(subject, selection, bench),
        Probe::Samples(count) => samples::answer(subject, *count, bench),
        Probe::Influence => influence::answer(subject, bench),
        Probe::Twin(change) => twin::answer(subject, change, bench),
        Probe::Versus(_) | Probe::TwinModel(_) => twin::versus(subject, bench),
        Probe::Sweep(_) => anyhow::bail!("a sweep may need several models"),
        Probe::Replay => twin::replay(subject, bench),
        Probe::OutcomeFirst(status) => {
            let (episode_state, settings) = outcome_first(subject, status)?;
            twin::beside(subject, format!("status={status}"), (&episode_state, &subject.step.action, &settings), bench)
        }
        Probe::Resume { step, pins } => {
            let settings = pins::Pins::parse(&subject.step, *step, pins)?.settings(subject);
            twin::beside(
                subject,
                format!("resumed at pass {step}"),
                (&subject.episode_state, &subject.step.action, &settings),
                bench,
            )
        }
    }
}

/// The call again with a status pinned last. An HTTP status settles the outcome too.
pub fn outcome_first(subject: &Subject, status: &str) -> Result<(EpisodeState, Settings)> {
    let mut episode_state = twin::steered(subject, format!("pin status={status}").try_into()?)?;
    twin::switch_off(&mut episode_state, &subject.step, |demand| {
        matches!(demand, crate::sim::scenario::directive::Demand::Fail(_))
    });
    Ok((episode_state, Settings { outcome_first: status.parse::<u16>().is_ok(), ..subject.settings() }))
}
