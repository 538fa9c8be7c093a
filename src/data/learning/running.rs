//! Gives each log of a stream a scenario, learned from the logs before it.
//!
//! None comes from the log's own replies, so a recorded observation cannot shape its own prediction.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use indexmap::IndexSet;

use super::catalogue::Catalogue;
use super::episode::Episode;
use super::world::World;
use super::{Given, search};
use crate::data::formats::logs::Log;
use crate::sim::scenario::load::ScenarioCopy;
use crate::sim::text::digest;

const REMEMBERED_FAMILIES: usize = 256;
const MAX_TOOLS: usize = 200;
/// Rules are learned from this many logs, and again each time that their number doubles.
const FIRST_SEARCH: usize = 8;
const LAST_SEARCH: usize = 128;
/// Of the replies that are kept to learn from, so that a file of any size is read in flat memory.
const MAX_KEPT_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Tools and sample replies alone, which leaves every value to the model.
    Examples,
    Rules,
}

/// Logs with the same policy and tool list.
struct Family {
    catalogue: Catalogue,
    episodes: Vec<Episode>,
    world: World,
    /// `None` once the catalogue or the rules have changed.
    scenario: Option<Arc<ScenarioCopy>>,
    /// A scenario of its tool list and rules has been opened, so whatever is stored with one can be exported.
    is_checked: bool,
    logs: usize,
}

pub struct Inferrer {
    /// For logs that do not name their environment.
    name: String,
    depth: Depth,
    families: HashMap<String, Family>,
    kept_bytes: usize,
    /// What was left out of the logs' tool lists, or changed.
    pub notes: IndexSet<String>,
}

impl Inferrer {
    pub fn new(name: &str, depth: Depth) -> Self {
        Self { name: name.to_owned(), depth, families: HashMap::new(), kept_bytes: 0, notes: IndexSet::new() }
    }

    pub fn scenario(&mut self, log: &Log) -> Result<Arc<ScenarioCopy>> {
        if self.families.len() >= REMEMBERED_FAMILIES {
            self.families.clear();
            self.kept_bytes = 0;
        }
        let key = digest(&serde_json::to_vec(&(&log.name, log.domain, &log.policy, &log.tools))?);
        if self.families.get(&key).is_some_and(|family| family.catalogue.tools.len() > MAX_TOOLS && log.tools.is_null())
        {
            self.families.remove(&key);
        }
        let family = self.families.entry(key).or_insert_with(|| {
            let (catalogue, notes) = Catalogue::of(log, &self.name);
            self.notes.extend(notes);
            Family {
                catalogue,
                episodes: Vec::new(),
                world: World::default(),
                scenario: None,
                is_checked: false,
                logs: 0,
            }
        });
        if family.catalogue.admit(log) {
            family.scenario = None;
        }
        let scenario = family.scenario()?;
        if family.catalogue.note_replies(log, 1) {
            family.scenario = None;
        }
        if self.depth == Depth::Rules
            && log.steps() > 0
            && family.logs < LAST_SEARCH
            && self.kept_bytes < MAX_KEPT_BYTES
        {
            self.kept_bytes +=
                log.exchanges().filter_map(|exchange| exchange.reply.as_ref()).map(String::len).sum::<usize>();
            family.learn_from(log)?;
        }
        Ok(scenario)
    }
}

impl Family {
    fn scenario(&mut self) -> Result<Arc<ScenarioCopy>> {
        if let Some(scenario) = &self.scenario {
            return Ok(scenario.clone());
        }
        let copy = ScenarioCopy::of_text(&self.catalogue.name, self.world.written_into(self.catalogue.file())?);
        if !self.is_checked {
            copy.open().context("no scenario can be made of its tools and rules")?;
            self.is_checked = true;
        }
        Ok(self.scenario.insert(Arc::new(copy)).clone())
    }

    fn learn_from(&mut self, log: &Log) -> Result<()> {
        self.episodes.push(Episode::of(log));
        self.logs += 1;
        if self.logs >= FIRST_SEARCH && self.logs.is_power_of_two() {
            self.world = search(&self.catalogue, &Given::default(), &self.episodes)?;
            self.world.forget_records();
            self.scenario = None;
        }
        if self.logs == LAST_SEARCH {
            self.episodes.clear();
        }
        Ok(())
    }
}
