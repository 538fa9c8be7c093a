//! Cases from logs and stored trajectories.

use std::collections::HashSet;

use anyhow::Result;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::case::{Case, Reference, Suite};
use crate::data::store::{Filter, Store};
use crate::sim::episode::Trajectory;
use crate::sim::world::Outcome;

/// A call and its observation, to tell repeats by.
pub type Exchange = (String, String);

/// A trajectory, and the calls in it whose observations are taken as right.
pub struct Episode {
    pub uid: String,
    pub trajectory: Trajectory,
    pub calls: Vec<usize>,
}

impl Episode {
    pub fn stored(store: &Store, filter: &Filter) -> Result<Vec<Self>> {
        let episode = |(id, calls)| {
            let (trajectory, journal) = store.reopen(id)?;
            Ok(Self { uid: journal.uid, trajectory, calls })
        };
        store.calls(filter)?.into_iter().map(episode).collect()
    }

    pub fn exchange(&self, node: usize) -> Option<Exchange> {
        let (step, revision) = self.trajectory.nodes()[node].entry.as_call()?;
        Some((step.action.to_string(), revision.observation.text()))
    }
}

/// A seeded sample, in the logs' order. An exchange counts once, and not at all if it is in `seen`.
pub fn cases(episodes: &[Episode], mut seen: HashSet<Exchange>, count: usize, seed: u64) -> Result<Vec<Case>> {
    let calls = episodes.iter().enumerate().flat_map(|(index, own)| own.calls.iter().map(move |&node| (index, node)));
    let mut calls: Vec<_> =
        calls.filter(|&(index, node)| episodes[index].exchange(node).is_some_and(|own| seen.insert(own))).collect();
    calls.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    calls.truncate(count);
    calls.sort_unstable();
    calls.into_iter().filter_map(|(index, node)| case(&episodes[index].trajectory, node).transpose()).collect()
}

fn case(trajectory: &Trajectory, node: usize) -> Result<Option<Case>> {
    let Some((step, revision)) = trajectory.nodes()[node].entry.as_call() else { return Ok(None) };
    let mut episode_state = trajectory.episode_state_before(node)?;
    for firing in step.firings.iter().filter(|_| step.is_recorded()) {
        // A log's directive may name a fault that its inferred scenario lacks; that step cannot be asked again.
        if episode_state.steering.add(&episode_state.scenario, firing.directive.untriggered()).is_err() {
            return Ok(None);
        }
    }
    let is_normal = step.fault.is_none() && step.outcome == Outcome::Ok;
    let recovers = is_normal && episode_state.past().last().is_some_and(|past| past.faulted);
    let reference = Reference::whole(revision.observation.text(), step.outcome);
    Ok(Some(Case { recovers, ..Case::new(Suite::Logs, episode_state, step.action.clone(), reference) }))
}
