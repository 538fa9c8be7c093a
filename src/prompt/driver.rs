//! Takes planned steps to their ends, by putting their questions to a model in batches.

use std::ops::ControlFlow;

use anyhow::{Context, Result, anyhow};

use super::layout::{answer, request};
use super::{Progress, WorldModel};
use crate::sim::episode::plan::{Plan, Played, plan};
use crate::sim::episode::{Entry, EpisodeState, Settings, Stage, Step, Trajectory};
use crate::sim::scenario::{Action, Line};

pub type StepWatch<'a> = dyn FnMut(Stage, Progress) -> ControlFlow<()> + 'a;
/// Is told which of the plans its news is of.
pub type PlansWatch<'a> = dyn FnMut(usize, Stage, Progress) -> ControlFlow<()> + 'a;

/// One result for each plan, in order. Each round's requests go to the model together, and a step that fails stops no other.
pub fn finish_all(plans: Vec<Result<Plan>>, model: &mut dyn WorldModel, watch: &mut PlansWatch) -> Vec<Result<Played>> {
    let mut results: Vec<_> = plans.iter().map(|_| Err(anyhow!("the model gave no answer"))).collect();
    let mut open: Vec<_> = plans.into_iter().enumerate().collect();
    loop {
        let mut requests = Vec::new();
        let mut paused = Vec::new();
        for (index, plan) in open.drain(..) {
            let plan = match plan {
                Ok(Plan::Asks(step)) if step.question().stage() == Stage::Lengths && !model.chooses_lengths() => {
                    step.with_usual_lengths()
                }
                other => other,
            };
            match plan {
                Ok(Plan::Asks(step)) => match request(model.layout(), &step.question(), &|text| model.cost(text)) {
                    Ok(request) => {
                        requests.push(request);
                        paused.push((index, step.question().stage(), step));
                    }
                    Err(error) => results[index] = Err(error),
                },
                Ok(Plan::Finished(played)) => results[index] = Ok(*played),
                Err(error) => results[index] = Err(error),
            }
        }
        if requests.is_empty() {
            return results;
        }

        let filled = model.fill_batch(&requests, &mut |at, progress| watch(paused[at].0, paused[at].1, progress));
        for (((index, _, step), request), filled) in paused.into_iter().zip(requests).zip(filled) {
            let answer = filled.and_then(|filled| answer(model.layout(), &step.question(), request, filled));
            open.push((index, answer.and_then(|answer| step.resume(answer))));
        }
    }
}

pub fn take_step(
    episode_state: &EpisodeState,
    action: &Action,
    settings: &Settings,
    model: &mut dyn WorldModel,
    watch: &mut StepWatch,
) -> Result<Played> {
    let plans = vec![plan(episode_state, action, settings)];
    finish_all(plans, model, &mut |_, stage, progress| watch(stage, progress)).pop().context("the plan was lost")?
}

pub fn take_step_unwatched(
    episode_state: &EpisodeState,
    action: &Action,
    settings: &Settings,
    model: &mut dyn WorldModel,
) -> Result<Played> {
    take_step(episode_state, action, settings, model, &mut |_, _| ControlFlow::Continue(()))
}

impl Trajectory {
    /// Plays one line to its end with nobody watching. `added` sees each new entry once it is in the tree.
    pub fn play(
        &mut self,
        line: Line,
        settings: &Settings,
        model: &mut dyn WorldModel,
        added: &mut dyn FnMut(&Self, &Entry) -> Result<()>,
    ) -> Result<()> {
        let mut add = |trajectory: &mut Self, entry| {
            let node = trajectory.add(trajectory.head(), entry)?;
            added(trajectory, &trajectory.nodes()[node].entry)
        };
        match line {
            Line::Steer(directive) => {
                let scenario = self.scenario().clone();
                self.now.steering.add(&scenario, directive)
            }
            Line::Say(message) => add(self, Entry::Message(message)),
            Line::Calls(calls) => {
                for (index, action) in calls.iter().enumerate() {
                    let (step, observation) = take_step_unwatched(&self.now, action, settings, model)?;
                    add(self, Entry::call(Step { parallel: index > 0, ..step }, observation))?;
                }
                Ok(())
            }
        }
    }
}
