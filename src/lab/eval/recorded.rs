//! Cases from logs and stored trajectories.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::case::{Case, Reference, Suite};
use super::repeats::Repeats;
use crate::data::formats::native::item_key;
use crate::data::rating::{Rating, is_scale, mean, standing};
use crate::data::store::{Filter, Store};
use crate::sim::episode::Trajectory;
use crate::sim::episode::trajectory::follows_rejection;
use crate::sim::scenario::Scenario;
use crate::sim::world::Outcome;

/// A call and its observation, to tell repeats by.
pub type Exchange = (String, String);

/// A trajectory, and the calls in it whose observations are taken as right.
pub struct Episode {
    pub uid: String,
    pub trajectory: Trajectory,
    pub calls: Vec<usize>,
    pub ratings: Vec<Rating>,
}

impl Episode {
    pub fn stored(store: &Store, filter: &Filter) -> Result<Vec<Self>> {
        let mut by_item = HashMap::<_, Vec<_>>::new();
        for rating in store.judgements(filter)?.ratings {
            by_item.entry(rating.item.clone()).or_default().push(rating);
        }
        let episode = |(id, mut calls): (i64, Vec<usize>)| {
            let (trajectory, journal) = store.reopen(id)?;
            let follows_rejection = follows_rejection(trajectory.nodes());
            calls.retain(|&node| !follows_rejection[node]);
            let ratings = calls.iter().filter_map(|&node| by_item.remove(&item_key(&journal.uid, node))).flatten();
            Ok(Self { ratings: ratings.collect(), uid: journal.uid, trajectory, calls })
        };
        store.calls(filter)?.into_iter().map(episode).collect()
    }

    /// The same steps, as if they had been recorded in another scenario.
    pub fn in_scenario(self, scenario: &Arc<Scenario>) -> Result<Self> {
        let last = self.calls.last().copied();
        let trajectory = Trajectory::restore(scenario.clone(), self.trajectory.nodes().to_vec(), last)?;
        Ok(Self { trajectory, ..self })
    }

    /// People's mean score for what a step first wrote, before any repair.
    pub fn rating(&self, node: usize) -> Option<f64> {
        let item = item_key(&self.uid, node);
        let ratings: Vec<_> =
            self.ratings.iter().filter(|rating| rating.item == item && is_scale(&rating.dimension)).collect();
        mean(standing(&ratings).map(|rating| rating.score))
    }

    pub fn exchange(&self, node: usize) -> Option<Exchange> {
        let (step, revision) = self.trajectory.nodes()[node].entry.as_call()?;
        Some((step.action.to_string(), revision.observation.text()))
    }
}

/// A seeded sample, in the logs' order. It has only steps that `repeats` admits.
pub fn cases(episodes: &[Episode], mut repeats: Repeats, count: usize, seed: u64) -> Result<Vec<Case>> {
    let calls =
        episodes.iter().enumerate().flat_map(|(index, episode)| episode.calls.iter().map(move |&node| (index, node)));
    let mut calls: Vec<_> = calls.filter(|&(index, node)| repeats.admit(&episodes[index], node)).collect();
    calls.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    calls.truncate(count);
    calls.sort_unstable();
    let mut cases = Vec::new();
    for (index, node) in calls {
        cases.extend(case(&episodes[index].trajectory, node)?.map(|case| Case { origin: Some((index, node)), ..case }));
    }
    Ok(cases)
}

/// `None` for a step that cannot be asked again.
pub fn case(trajectory: &Trajectory, node: usize) -> Result<Option<Case>> {
    let Some((step, revision)) = trajectory.nodes()[node].entry.as_call() else { return Ok(None) };
    let mut episode_state = trajectory.episode_state_before(node)?;
    for firing in step.firings.iter().filter(|_| step.is_recorded()) {
        // A log's directive may name a fault that its inferred scenario lacks.
        if episode_state.steering.add(&episode_state.scenario, firing.directive.untriggered()).is_err() {
            return Ok(None);
        }
    }
    let is_normal = step.fault.is_none() && step.outcome == Outcome::Ok;
    let recovers = is_normal && episode_state.past().last().is_some_and(|past| past.faulted);
    let reference = Reference::whole(revision.observation.text(), step.outcome);
    let grounding = episode_state.scenario.grounding.filter(|_| step.is_recorded()).unwrap_or_default();
    Ok(Some(Case { recovers, grounding, ..Case::new(Suite::Logs, episode_state, step.action.clone(), reference) }))
}
