//! Learns a scenario from logs. `new --logs`, `import`, `rank --logs` and `tune` all make their worlds here.
//!
//! A [`Catalogue`] holds what the logs say outright. [`World::learn`] then searches them for rules: `showings`,
//! `resources` and `usage` find the records and each tool's operation, `tracking` sets each call beside its record,
//! and `values`, `effects` and `checks` find the simplest expressions that hold on episodes which were held out.

mod candidates;
mod catalogue;
mod checks;
mod effects;
mod episode;
mod file;
mod merging;
mod queries;
mod resources;
mod rosters;
mod running;
mod showings;
mod support;
mod term;
#[cfg(test)]
pub mod tests;
mod tool_rules;
mod tracking;
mod usage;
mod values;
mod wording;
mod world;

use anyhow::{Context, Result, ensure};
pub use catalogue::example;
use indexmap::IndexSet;
pub use running::{Depth, Inferrer};
use serde_json::{Value, json};

use self::catalogue::Catalogue;
use self::episode::Episode;
use self::world::World;
use crate::data::formats::logs::Log;
use crate::data::formats::tools::{Definition, ToolList};
use crate::sim::scenario::load::{Attachments, StateFile};
use crate::sim::scenario::{Data, Domain, FORMAT_VERSION, Scenario, yaml};
use crate::sim::spec::{Spec, SpecText};

/// Of each tool, for the model to take the nearest as its draft.
const EXAMPLES: usize = 4;

/// What the user has besides the logs. Each file comes with the name that the scenario gives it.
#[derive(Clone, Default)]
pub struct Given {
    pub name: Option<String>,
    pub domain: Option<Domain>,
    pub tools: Option<ToolList>,
    pub spec: Option<(String, SpecText)>,
    pub only: Vec<String>,
    pub state: Option<(String, StateFile)>,
    pub rules: Vec<String>,
}

/// Which records a learned scenario starts with, if it was given no state.
#[derive(Clone, Copy)]
pub enum Start {
    /// All that the logs showed, and the last log's task.
    Pooled,
    /// The task and the records of the log with this index.
    Episode(usize),
    /// Only those of the resources that the logs show whole, so that every other record is met for the first time.
    Unseen,
}

pub struct Learned {
    given: Given,
    catalogue: Catalogue,
    tasks: Vec<String>,
    world: World,
    /// What was left out of the logs' tool lists, or changed.
    pub notes: IndexSet<String>,
}

impl Given {
    /// What the scenarios of stored logs say of their tools and rules.
    pub fn of_inferred<'s>(scenarios: impl Iterator<Item = &'s Scenario>) -> Result<Self> {
        let mut given = Self { tools: Some(ToolList::default()), ..Self::default() };
        let mut read = IndexSet::new();
        for scenario in scenarios.filter(|scenario| read.insert(&scenario.source.digest)) {
            ensure!(scenario.partial_state && !scenario.source.separate_state, "these steps have a scenario already");
            let file = yaml::parse::<Data>(&scenario.source.text)?.to_json();
            for tool in serde_json::from_value::<Vec<Definition>>(file["tools"].clone())? {
                let bare = Definition { examples: Vec::new(), ..tool };
                given.tools.get_or_insert_default().tools.insert(bare.name.clone(), bare);
            }
            given.name = Some(scenario.name.clone());
            given.domain = Some(scenario.domain);
            given.rules.clone_from(&scenario.rules);
        }
        Ok(given)
    }

    fn head(&self, mut file: Value) -> Value {
        if let Some((name, _)) = &self.spec {
            file["version"] = FORMAT_VERSION.into();
            file["spec"] = name.as_str().into();
        }
        if self.spec.is_some() && !self.only.is_empty() {
            file["only"] = json!(self.only);
        }
        if let Some((name, _)) = &self.state {
            file["state"] = name.as_str().into();
        }
        file
    }

    pub fn open(&self, text: &str) -> Result<Scenario> {
        let spec =
            self.spec.as_ref().map(|(_, text)| Spec::parse(text).map(|spec| (spec, text.clone()))).transpose()?;
        Scenario::parse_with(
            text,
            None,
            Attachments { state: self.state.as_ref().map(|(_, state)| state.clone()), spec },
        )
    }

    /// The spec's tools alone, whose routes name the calls of a recording.
    pub fn routed(&self) -> Result<Option<Scenario>> {
        let file = self.head(json!({"name": "routes", "drafts": false}));
        self.spec.as_ref().map(|_| self.open(&yaml::write(&file)?)).transpose()
    }
}

/// Searches for rules, and keeps those that make a scenario which loads.
fn search(catalogue: &Catalogue, given: &Given, episodes: &[Episode]) -> Result<World> {
    let file = given.head(catalogue.file());
    let mut bare = file.clone();
    bare["version"] = FORMAT_VERSION.into();
    bare["drafts"] = false.into();
    let bare = given.open(&yaml::write(&bare)?).context("no scenario can be made of the logs' tools and rules")?;
    let mut world = World::learn(&bare, episodes);
    let loads = |world: &World| given.open(&world.written_into(file.clone())?).map(drop);
    if loads(&world).is_ok() {
        return Ok(world);
    }
    // One tool's rule may pass a limit of the format, such as an expression's length.
    for (name, rules) in std::mem::take(&mut world.tools) {
        let steps = rules.steps;
        world.tools.insert(name.clone(), rules);
        if let Err(error) = loads(&world) {
            let summary = vec![format!("left to the model, since its rules do not load: {error:#}")];
            world.tools.insert(name, tool_rules::ToolRules { steps, summary, ..Default::default() });
        }
    }
    Ok(world)
}

impl Learned {
    /// The logs are all of one environment.
    pub fn from_logs(logs: &[Log], given: Given, depth: Depth) -> Result<Self> {
        ensure!(logs.iter().any(|log| log.steps() > 0), "the logs hold no call with a reply");
        let with_policy = logs.iter().find(|log| !log.policy.trim().is_empty()).unwrap_or(&logs[0]);
        let (mut catalogue, mut notes) = Catalogue::of(with_policy, "logs");
        catalogue.name = given.name.clone().unwrap_or(catalogue.name);
        catalogue.domain = given.domain.unwrap_or(catalogue.domain);
        if !given.rules.is_empty() {
            catalogue.rules.clone_from(&given.rules);
        }
        for log in logs.chunk_by(|a, b| a.tools == b.tools).map(|alike| &alike[0]) {
            let ToolList { tools, notes: more, .. } = ToolList::of_log(&log.tools);
            notes.extend(more);
            for (name, tool) in tools {
                catalogue.tools.entry(name).or_insert(tool);
            }
        }
        catalogue.tools.extend(given.tools.iter().flat_map(|list| list.tools.clone()));
        catalogue.in_spec = given.routed()?.into_iter().flat_map(|spec| spec.tools).map(|tool| tool.name).collect();
        for log in logs {
            catalogue.admit(log);
            catalogue.note_replies(log, if depth == Depth::Rules { EXAMPLES } else { 1 });
        }
        let episodes: Vec<_> = logs.iter().map(Episode::of).collect();
        catalogue.type_arguments(&episodes);
        let mut world = search(&catalogue, &given, &episodes)?;
        if depth == Depth::Examples {
            world = World { records: world.records, ..World::default() };
        }
        let tasks = episodes.into_iter().map(|episode| episode.task).collect();
        Ok(Self { given, catalogue, tasks, world, notes })
    }

    pub fn state(&self, start: Start) -> Data {
        let mut state = Data::empty_map();
        for records in &self.world.records {
            let first = match start {
                _ if records.is_complete => &records.pooled,
                Start::Pooled => &records.pooled,
                Start::Episode(index) => &records.by_episode[index],
                Start::Unseen => continue,
            };
            if first.child_count() > 0 {
                state.insert(&records.name, first.clone());
            }
        }
        state
    }

    /// The scenario's file. With `state_file`, it names that in place of holding its records.
    pub fn text(&self, start: Start, state_file: Option<&str>) -> Result<String> {
        let mut file = self.catalogue.file();
        file["state"] = state_file.map_or_else(|| self.state(start).to_json(), Value::from);
        let task = match start {
            Start::Pooled => self.tasks.last(),
            Start::Episode(index) => self.tasks.get(index),
            Start::Unseen => None,
        };
        file["task"] = task.cloned().unwrap_or_default().into();
        if self.has_rules() {
            file["grounding"] = "state".into();
        }
        // The spec's other operations can only be drafted in a world that is known whole.
        if self.given.spec.is_some() && self.world.resources.values().all(|resource| resource.value["complete"] == true)
        {
            file["partial_state"] = false.into();
        }
        self.world.written_into(self.given.head(file))
    }

    pub fn scenario(&self, start: Start) -> Result<Scenario> {
        self.given.open(&self.text(start, None)?)
    }

    pub fn has_rules(&self) -> bool {
        self.world.tools.values().any(tool_rules::ToolRules::declares_anything)
    }

    /// In words, a line for each tool.
    pub fn summary(&self) -> Vec<String> {
        self.world.summary()
    }
}
