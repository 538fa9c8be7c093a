//! Takes planned steps to their ends, by handing their requests to a model in batches.

use std::ops::ControlFlow;

use anyhow::{Context, Result, anyhow};

use super::plan::{Plan, Played, plan};
use super::{EpisodeState, Settings};
use crate::sim::interface::{Progress, Stage, WorldModel};
use crate::sim::scenario::Action;

pub type StepWatch<'a> = dyn FnMut(Stage, Progress) -> ControlFlow<()> + 'a;
/// Is told which of the plans its news is of.
pub type PlansWatch<'a> = dyn FnMut(usize, Stage, Progress) -> ControlFlow<()> + 'a;

/// One result for each plan, in order. Each round's requests go to the model together, and a step that fails stops no other.
pub fn finish_all(plans: Vec<Result<Plan>>, model: &mut dyn WorldModel, watch: &mut PlansWatch) -> Vec<Result<Played>> {
    let mut results: Vec<_> = plans.iter().map(|_| Err(anyhow!("the model gave no answer"))).collect();
    let mut open: Vec<(usize, Result<Plan>)> = plans.into_iter().enumerate().collect();
    loop {
        let (mut requests, mut paused) = (Vec::new(), Vec::new());
        for (index, plan) in open {
            match plan {
                Ok(Plan::Asks(request, step)) => {
                    requests.push(request);
                    paused.push((index, step));
                }
                Ok(Plan::Finished(played)) => results[index] = Ok(*played),
                Err(error) => results[index] = Err(error),
            }
        }
        if requests.is_empty() {
            return results;
        }
        let answers =
            model.fill_batch(&requests, &mut |at, progress| watch(paused[at].0, requests[at].stage, progress));
        let resumed = paused.into_iter().zip(answers);
        open = resumed.map(|((index, step), answer)| (index, answer.and_then(|own| step.resume(own, model)))).collect();
    }
}

pub fn finish(plan: Plan, model: &mut dyn WorldModel, watch: &mut StepWatch) -> Result<Played> {
    finish_all(vec![Ok(plan)], model, &mut |_, stage, progress| watch(stage, progress))
        .pop()
        .context("the plan was lost")?
}

pub fn take_step(
    episode_state: &EpisodeState,
    action: &Action,
    settings: &Settings,
    model: &mut dyn WorldModel,
    watch: &mut StepWatch,
) -> Result<Played> {
    finish(plan(episode_state, action, settings, model)?, model, watch)
}

pub fn take_step_unwatched(
    episode_state: &EpisodeState,
    action: &Action,
    settings: &Settings,
    model: &mut dyn WorldModel,
) -> Result<Played> {
    take_step(episode_state, action, settings, model, &mut |_, _| ControlFlow::Continue(()))
}
