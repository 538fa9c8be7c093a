//! The requests that a finished step made, worded again.

use anyhow::{Result, ensure};

use super::Subject;
use crate::prompt::{Filled, Layout, Placeholder, Request, Watch, WorldModel, take_step_unwatched};
use crate::sim::canvas::Trace;

/// Gives a step its own answers again, and notes what it asks.
struct Witness<'a, 's> {
    model: &'a dyn WorldModel,
    traces: std::vec::IntoIter<&'s Trace>,
    asked: Vec<(Request, &'s Trace)>,
}

impl WorldModel for Witness<'_, '_> {
    fn cost(&self, text: &str) -> usize {
        self.model.cost(text)
    }

    fn layout(&self) -> &dyn Layout {
        self.model.layout()
    }

    fn fill(&mut self, request: &Request, watch: &mut Watch) -> Result<Filled> {
        let mut filled = Placeholder.fill(request, watch)?;
        // A reply that the agent never got has no trace.
        if let Some(trace) = self.traces.next() {
            let answers = trace.answers();
            ensure!(answers.len() == filled.answers.len(), "another adapter or release made this step; retry it first");
            self.asked.push((request.clone(), trace));
            filled.answers = answers;
        }
        Ok(filled)
    }
}

/// Each with the trace of its answer.
pub fn of<'s>(subject: &'s Subject, model: &dyn WorldModel) -> Result<Vec<(Request, &'s Trace)>> {
    let Subject { episode_state, step, .. } = subject;
    let traces: Vec<_> = step.traces().into_iter().filter(|trace| trace.has_slots() || trace.is_streamed()).collect();
    let mut witness = Witness { model, traces: traces.into_iter(), asked: Vec::new() };
    take_step_unwatched(episode_state, &step.action, &step.settings, &mut witness)?;
    ensure!(!witness.asked.is_empty(), "the model was not asked anything on this step");
    Ok(witness.asked)
}
