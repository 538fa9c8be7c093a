//! The recorded step that `eval` or `replay` got most wrong, made ready for the playground.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::progress::download_meter;
use crate::data::formats::native::{Archive, item_key};
use crate::data::store::{Store, home};
use crate::lab::eval::recorded::Episode;
use crate::model::loader::{LazyModel, ModelChoice};
use crate::prompt::take_step_unwatched;
use crate::sim::episode::{Entry, Settings, Step};
use crate::sim::scenario::Action;
use crate::sim::scenario::load::ScenarioCopy;
use crate::sim::text::{abbreviate, printable};

pub struct Miss {
    pub trajectory: i64,
    pub node: usize,
    pub settings: Settings,
}

pub fn advice(action: &Action) -> String {
    printable(&format!("the worst miss is {}; --open shows it in the playground", abbreviate(&action.to_string(), 80)))
}

impl Miss {
    /// Its episode goes into the store once for each scenario.
    pub fn stored(episode: &Episode, node: usize, settings: Settings, model: &ModelChoice) -> Result<Self> {
        let mut store = Store::open(&home()?)?;
        let scenario = Arc::new(ScenarioCopy::of(episode.trajectory.scenario())?);
        let held = store.place_of(&item_key(&episode.uid, node)).ok().map(|(id, _)| store.reopen(id)).transpose()?;
        let is_elsewhere = held.is_some_and(|(held, _)| held.scenario().source.digest != scenario.digest);
        let uid = if is_elsewhere { format!("{}-{}", episode.uid, &scenario.digest[..8]) } else { episode.uid.clone() };
        let label = "the worst miss of an evaluation".into();
        store.add(&[Archive::of(&episode.trajectory, uid.clone(), label, scenario)])?;
        let (trajectory, node) = store.place_of(&item_key(&uid, node))?;
        Self { trajectory, node, settings }.predicted(model)
    }

    /// Stores the prediction beside the recorded step, so that the playground opens on both.
    pub fn predicted(self, model: &ModelChoice) -> Result<Self> {
        let mut store = Store::open(&home()?)?;
        let (mut trajectory, mut journal) = store.reopen(self.trajectory)?;
        let (step, _) = trajectory.nodes()[self.node].entry.as_call().context("it is no call")?;
        let parallel = step.parallel;
        let model = &mut LazyModel::new(model, download_meter());
        let (step, observation) =
            take_step_unwatched(&trajectory.episode_state_before(self.node)?, &step.action, &self.settings, model)?;
        let shown = trajectory.prediction_of(self.node).and_then(|node| trajectory.nodes()[node].entry.as_call());
        if shown.is_none_or(|(_, revision)| revision.observation != observation) {
            trajectory.add_beside(self.node, Entry::call(Step { parallel, ..step }, observation));
            store.save(&mut journal, &trajectory, None)?;
        }
        Ok(self)
    }
}
