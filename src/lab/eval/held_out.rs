//! How far rules that are learned from some logs go on the others, with no model.

use std::sync::Arc;

use anyhow::Result;

use super::case::{Reference, declared_step};
use super::likeness::Likeness;
use crate::data::formats::logs::Log;
use crate::data::formats::steps::nodes;
use crate::data::learning::{Depth, Given, Learned, Start};
use crate::sim::episode::{Entry, EpisodeState};

/// One log in this many is held out.
const STRIDE: usize = 5;
const MAX_HELD_OUT: usize = 200;

/// With the number of logs that were held out. `None` if there are too few to spare any.
pub fn likeness(logs: &[Log], given: &Given) -> Result<Option<(usize, Likeness)>> {
    let is_held_out = |index: usize| index % STRIDE == STRIDE - 1 && index < STRIDE * MAX_HELD_OUT;
    let part = |held_out: bool| {
        logs.iter().enumerate().filter(move |(index, _)| is_held_out(*index) == held_out).map(|(_, log)| log)
    };
    if [true, false].into_iter().any(|held_out| part(held_out).all(|log| log.steps() == 0)) {
        return Ok(None);
    }
    let learned: Vec<_> = part(false).cloned().collect();
    let start = EpisodeState::start(Arc::new(
        Learned::from_logs(&learned, given.clone(), Depth::Rules)?.scenario(Start::Pooled)?,
    ));
    let mut total = Likeness::default();
    for log in part(true) {
        let mut episode_state = start.clone();
        for node in nodes(log) {
            if let Entry::Message(message) = &node.entry {
                episode_state.after_message(message);
            }
            let Some((step, revision)) = node.entry.as_call() else { continue };
            let reference = Reference::whole(revision.observation.text(), step.outcome);
            let (played, observation) = declared_step(&episode_state, &step.action)?;
            total += Likeness::new(&reference, &observation.spans, played.outcome);
            episode_state.after_step(step, &reference.text)?;
        }
    }
    Ok(Some((part(true).count(), total)))
}
