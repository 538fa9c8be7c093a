//! A step is planned, and gives either its result or a request for the model with a value that resumes it.
//!
//! Nothing here fills a canvas: a model is only lent to say how it must be asked and what a text costs.

use anyhow::{Result, bail};

use super::transition::{Inputs, Next, Transition};
use super::{EpisodeState, Observation, Settings, Step};
use crate::sim::canvas::PromptFormat;
use crate::sim::interface::{Filled, ModelRequest, WorldModel};
use crate::sim::scenario::Action;

pub type Played = (Step, Observation);

pub enum Plan {
    Finished(Box<Played>),
    Asks(ModelRequest, PausedStep),
}

/// How far a step gets with no model at hand.
pub enum Attempt {
    Finished(Box<Played>),
    NeedsModel(UnaskedStep),
}

self_cell::self_cell!(
    /// A step that waits for the answer to its request. It owns all that it needs, so it can change threads.
    pub struct PausedStep {
        owner: Inputs,
        #[not_covariant]
        dependent: Transition,
    }
);

/// A step that has done all it can before it knows which model it asks.
pub struct UnaskedStep(Unasked);

enum Unasked {
    Unstarted(Box<Inputs>),
    Started(PausedStep),
}

pub fn plan(
    episode_state: &EpisodeState,
    action: &Action,
    settings: &Settings,
    model: &dyn WorldModel,
) -> Result<Plan> {
    UnaskedStep(Unasked::Unstarted(Box::new(Inputs::new(episode_state, action, settings)?))).ask(model)
}

/// For a server, whose steps that need no model must not queue behind those that do.
pub fn attempt(episode_state: &EpisodeState, action: &Action, settings: &Settings) -> Result<Attempt> {
    let inputs = Inputs::new(episode_state, action, settings)?;
    if inputs.depend_on_format() {
        return Ok(Attempt::NeedsModel(UnaskedStep(Unasked::Unstarted(Box::new(inputs)))));
    }
    let mut step = PausedStep::try_new(inputs, |inputs| Transition::new(inputs, PromptFormat::default()))?;
    Ok(match step.with_dependent_mut(|_, transition| transition.advance(None))? {
        Next::Finished(played) => Attempt::Finished(played),
        Next::NeedsModel | Next::Asks(_) => Attempt::NeedsModel(UnaskedStep(Unasked::Started(step))),
    })
}

impl UnaskedStep {
    pub fn ask(self, model: &dyn WorldModel) -> Result<Plan> {
        let mut step = match self.0 {
            Unasked::Started(step) => step,
            Unasked::Unstarted(inputs) => {
                // Asking a model for its abilities may load it, which a step that code answers does not need.
                let format = if inputs.depend_on_format() { model.abilities().prompt } else { PromptFormat::default() };
                PausedStep::try_new(*inputs, |inputs| Transition::new(inputs, format))?
            }
        };
        let next = step.with_dependent_mut(|_, transition| transition.advance(Some(model)))?;
        step.at(next)
    }
}

impl PausedStep {
    pub fn resume(mut self, answer: Filled, model: &dyn WorldModel) -> Result<Plan> {
        let next = self.with_dependent_mut(|_, transition| transition.resume(answer, model))?;
        self.at(next)
    }

    fn at(self, next: Next) -> Result<Plan> {
        match next {
            Next::Finished(played) => Ok(Plan::Finished(played)),
            Next::Asks(request) => Ok(Plan::Asks(request, self)),
            Next::NeedsModel => bail!("a step that has its model asked for one"),
        }
    }
}
