//! Chooses the recorded or stored steps that `eval` scores and `tune` learns from.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::options::PlayOptions;
use crate::data::learning::Depth;
use crate::data::store::{Filter, Store, home};
use crate::lab::eval::recorded::Episode;
use crate::sim::episode::Decision;
use crate::sim::episode::step::DecidedBy;
use crate::sim::episode::trajectory::follows_rejection;
use crate::sim::scenario::Scenario;

#[derive(clap::Args)]
pub struct EpisodeChoice {
    /// Logs in any format that `import` reads; they do not enter the store
    pub logs: Vec<PathBuf>,
    /// Stored steps in place of logs, such as 'is:accepted scenario:retail'
    #[arg(long, conflicts_with = "logs", allow_hyphen_values = true)]
    pub filter: Option<Filter>,
    /// A built-in scenario's name or a scenario file [default for logs: infer one]
    #[arg(long)]
    scenario: Option<String>,
}

impl EpisodeChoice {
    pub fn scenario(&self, options: &PlayOptions) -> Result<Option<Scenario>> {
        ensure!(!options.is_steered(), "each case brings its own directives; leave out --steer and --variant");
        ensure!(self.scenario.is_some() || !options.needs_scenario(), "--state and --overlay need --scenario");
        self.scenario.as_ref().map(|name| options.load(name)).transpose()
    }

    /// With no logs and no filter, the store's accepted steps.
    pub fn episodes(&self, scenario: Option<&Scenario>) -> Result<Vec<Episode>> {
        if self.logs.is_empty() {
            let store = Store::open_to_read(&home()?)?;
            let Some(scenario) = scenario else {
                return Episode::stored(&store, &self.filter.clone().map_or("is:accepted".parse(), Ok)?);
            };
            let filter = self.filter.as_ref().context("name logs for --scenario, or recorded steps with --filter")?;
            let scenario = Arc::new(scenario.clone());
            let episodes = Episode::stored(&store, &filter.and("is:recorded")?)?;
            return episodes.into_iter().map(|episode| episode.in_scenario(&scenario)).collect();
        }
        in_logs(&self.logs, scenario, Depth::Rules)
    }
}

pub fn in_logs(logs: &[PathBuf], scenario: Option<&Scenario>, depth: Depth) -> Result<Vec<Episode>> {
    let mut opened = HashMap::new();
    let mut episodes = Vec::new();
    for archive in crate::data::import::read(logs, scenario, depth)? {
        let scenario = match opened.entry(archive.scenario.digest.clone()) {
            Entry::Occupied(known) => Arc::clone(known.get()),
            Entry::Vacant(new) => Arc::clone(new.insert(Arc::new(archive.scenario.open()?))),
        };
        let scenario = archive.as_played(scenario)?;
        // A native export also holds a model's own steps, which are right only if someone has said so.
        let is_right = |&node: &usize| {
            archive.nodes[node].entry.as_call().is_some_and(|(step, revision)| {
                revision.decision.map_or(step.decided_by == DecidedBy::Log, |decision| decision == Decision::Accepted)
            })
        };
        let uid = archive.uid.clone();
        let follows_rejection = follows_rejection(&archive.nodes);
        let calls = (0..archive.nodes.len()).filter(|node| is_right(node) && !follows_rejection[*node]).collect();
        let ratings = archive.judgements.ratings.clone();
        episodes.push(Episode { uid, calls, ratings, trajectory: archive.into_trajectory(scenario)? });
    }
    Ok(episodes)
}
