//! What the model has invented for tasks: records, and the words that calls are given.
//!
//! An entry depends only on its place in the pool, so a task is the same whichever others were dealt before it.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

use super::Finish;
use super::naming::{is_label, is_memorable};
use crate::sim::canvas::Identity;
use crate::sim::draft::words::{is_among, split, stem, without_id_ending};
use crate::sim::engine::fields::{merge, set_field};
use crate::sim::engine::{Collection, Kind};
use crate::sim::episode::plan::{Plan, Played, plan};
use crate::sim::episode::{EpisodeState, Settings};
use crate::sim::scenario::operation::{Operation, Role};
use crate::sim::scenario::resource::{IdFormat, Resource};
use crate::sim::scenario::schema::{Part, Schema};
use crate::sim::scenario::{Action, Data, Scenario, Tool};
use crate::sim::world::{Grounding, State};

/// Entries of each kind.
pub const SIZE: usize = 32;
/// A large API has fewer records of each kind, so that the model writes about this many in all.
const ALL_RECORDS: usize = 512;
const FEWEST_RECORDS: usize = 8;
/// So many neighbouring seeds share one pool.
pub const SEEDS: u64 = 1000;
const MAX_KEPT: usize = 8192;
/// Without some heat, every entry would be the first one again.
const TEMPERATURE: f64 = 0.9;
const MIN_P: f32 = 0.08;
const LINKS: &str = "url uri link links href callback";
const KEPT_KEYWORDS: [&str; 4] = ["format", "pattern", "minLength", "maxLength"];

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
struct Place {
    /// The seed, divided by [`SEEDS`].
    edition: u64,
    kind: String,
    number: usize,
}

pub struct Pool {
    scenario: Arc<Scenario>,
    settings: Settings,
    /// `None` where what the model wrote was of no use.
    entries: HashMap<Place, Option<Data>>,
    model: Option<Identity>,
    /// Since the latest task began.
    was_used: bool,
}

impl Pool {
    pub fn new(scenario: Arc<Scenario>, settings: &Settings) -> Self {
        let mut sampler = settings.sampler.clone();
        sampler.temperature.get_or_insert(TEMPERATURE);
        sampler.min_p.get_or_insert(MIN_P);
        let settings = Settings { grounding: Grounding::State, sampler, ..Settings::default() };
        Self { scenario, settings, entries: HashMap::new(), model: None, was_used: false }
    }

    /// Of each resource.
    pub fn size(&self) -> usize {
        (ALL_RECORDS / self.scenario.resources.len().max(1)).clamp(FEWEST_RECORDS, SIZE)
    }

    pub fn begin_task(&mut self) {
        self.was_used = false;
        if self.entries.len() > MAX_KEPT {
            self.entries.clear();
        }
    }

    /// `None` if the latest task has taken nothing.
    pub fn author(&self) -> Option<Identity> {
        self.model.clone().filter(|_| self.was_used)
    }

    /// Whole records, in which what refers to other records is still made up.
    pub fn records(&mut self, seed: u64, resource: &str, numbers: &[usize], finish: &mut Finish) -> Result<Vec<Data>> {
        let place = |&number: &usize| Place { edition: seed / SEEDS, kind: resource.to_owned(), number };
        let places: Vec<_> = numbers.iter().map(place).collect();
        self.was_used = true;
        let mut asked = Vec::new();
        let mut plans = Vec::new();
        for place in places.iter().filter(|place| !self.entries.contains_key(place)).cloned().collect::<Vec<_>>() {
            let mut named = self.name_for(seed, resource, place.number, finish)?;
            let Some(id) = self.id_for(resource, place.number, &named) else { continue };
            // The model copies a long id into every name, so it is shown a short one.
            let is_opaque = named.child_count() == 0 && !is_memorable(&id);
            let shown_id = if is_opaque { Data::Number((place.number + 1).into()) } else { id.clone() };
            plans.push(self.plan_reading(self.reader_of(resource), &shown_id, &place));
            set_field(&mut named, self.scenario.resources[resource].id_field(), id);
            asked.push((place, named));
        }
        for ((place, named), played) in asked.into_iter().zip(finish(plans)) {
            let played = played?;
            let mut record = played.0.changes.first().and_then(|change| change.after.clone());
            if let Some(record) = &mut record {
                merge(record, &named);
            }
            self.keep(place, record, played);
        }
        Ok(places.iter().filter_map(|place| self.entries.get(place)?.clone()).collect())
    }

    /// Texts that belong together, such as a street and its city, each under its field's name.
    pub fn words(
        &mut self,
        seed: u64,
        noun: &str,
        fields: &[(&str, &Value)],
        number: usize,
        finish: &mut Finish,
    ) -> Result<Option<Data>> {
        let mut properties = Map::new();
        for (name, schema) in fields {
            let mut property = json!({"type": "string", "minLength": 2});
            for keyword in KEPT_KEYWORDS.into_iter().filter(|keyword| !schema[keyword].is_null()) {
                property[keyword] = schema[keyword].clone();
            }
            properties.insert((*name).to_owned(), property);
        }
        let returns =
            json!({"type": "object", "required": Vec::from_iter(properties.keys()), "properties": properties});
        let place = Place { edition: seed / SEEDS, kind: format!("{noun} {returns}"), number };
        self.was_used = true;
        if !self.entries.contains_key(&place) {
            let tool = Tool { returns: Some(Schema::generated(returns)), require: Some(Vec::new()), ..getter(noun) };
            let plan = self.plan_reading(tool, &Data::Number((number + 1).into()), &place);
            for played in finish(vec![plan]) {
                let played = played?;
                self.keep(place.clone(), serde_json::from_str(&played.1.text()).ok(), played);
            }
        }
        Ok(self.entries.get(&place).cloned().flatten())
    }

    fn keep(&mut self, place: Place, entry: Option<Data>, (step, observation): Played) {
        let is_sound = observation.open_findings().next().is_none();
        self.entries.insert(place, entry.filter(|_| is_sound));
        self.model = step.model.or(self.model.take());
    }

    /// The field that a record's id is made from, where its id is not a mere number.
    fn name_for(&mut self, seed: u64, name: &str, number: usize, finish: &mut Finish) -> Result<Data> {
        let scenario = self.scenario.clone();
        let resource = &scenario.resources[name];
        let field = match &resource.ids {
            Some(IdFormat::Slug(source)) => source,
            _ if is_named_by_caller(resource) => resource.id_field(),
            _ => return Ok(Data::empty_map()),
        };
        let words = self.words(seed, &noun_of(name), &[(field, &Value::Null)], number, finish)?;
        Ok(words.unwrap_or_else(Data::empty_map))
    }

    /// The id that the resource would give after `number` others.
    fn id_for(&self, name: &str, number: usize, named: &Data) -> Option<Data> {
        let mut state = State::new(self.scenario.state.clone());
        let collection = Collection::named(name, &self.scenario, &state.ledger)?;
        if let Some(IdFormat::Slug(_)) = collection.resource.ids {
            return collection.fresh_id(&state.data, named);
        }
        if is_named_by_caller(collection.resource) {
            return named.child(&collection.resource.id_field().into()).cloned();
        }
        for earlier in 0..number {
            let stand_in = collection.address.child(format!("\0{earlier}").as_str());
            state.data.put(&stand_in.0, Some(Data::empty_map())).ok()?;
        }
        collection.fresh_id(&state.data, named)
    }

    fn reader_of(&self, resource: &str) -> Tool {
        let mut operation = Operation::new(Kind::Read, resource);
        operation.details.args.insert("id".into(), Role::Id);
        let returns = self.outline_of(&self.scenario.resources[resource]);
        Tool { returns, operation: Some(operation), ..getter(&noun_of(resource)) }
    }

    /// A record's schema, without the optional links and foreign ids, which are slow to write and lead nowhere.
    fn outline_of(&self, resource: &Resource) -> Option<Schema> {
        let schema = resource.schema.as_ref()?;
        let record = schema.root().usual();
        let is_idle = |name: &str| {
            let is_link = split(name).last().is_some_and(|word| is_among(word, LINKS));
            let names_a_resource = without_id_ending(name)
                .map(|noun| self.scenario.resources.keys().any(|resource| stem(resource) == stem(&noun)));
            !record.requires(name)
                && !resource.parents.contains_key(name)
                && (is_link || names_a_resource == Some(false))
        };
        let mut outline = record.to_json();
        let properties = outline.get_mut("properties")?.as_object_mut()?;
        properties.retain(|name, _| name == resource.id_field() || !is_idle(name));
        // Any id that the model is shown must fit.
        if let Some(id) = properties.get_mut(resource.id_field()) {
            *id = json!({});
        }
        Some(Part::new(schema, &outline).to_schema())
    }

    /// The model is asked as for any record that nobody has seen, in a world that holds nothing else.
    fn plan_reading(&self, tool: Tool, id: &Data, place: &Place) -> Result<Plan> {
        let arguments = Map::from_iter([("id".to_owned(), id.to_json())]);
        let action = Action { name: tool.name.clone(), arguments, command: None };
        let mut world = Scenario::clone(&self.scenario);
        world.tools = vec![tool];
        world.state = Data::empty_map();
        world.partial_state = false;
        world.task.clear();
        world.rules.clear();
        world.directives.clear();
        world.invariants.clear();
        world.success.clear();
        let mut settings = self.settings.clone();
        let digest = Sha256::digest(format!("{} {} {}", place.edition, place.kind, place.number));
        settings.sampler.seed = digest.iter().take(8).fold(0, |seed, &byte| seed << 8 | u64::from(byte));
        plan(&EpisodeState::start(world.into()), &action, &settings)
    }
}

/// As a user is by a name of their own choosing.
fn is_named_by_caller(resource: &Resource) -> bool {
    resource.ids == Some(IdFormat::Given) || is_label(resource.id_field())
}

fn noun_of(resource: &str) -> String {
    crate::sim::text::singular(&super::shelf::spoken(resource))
}

fn getter(noun: &str) -> Tool {
    Tool {
        name: format!("get_{}", noun.replace(' ', "_")),
        description: format!("Get one {noun}."),
        parameters: Some(Schema::generated(json!({"type": "object", "properties": {"id": {}}}))),
        read_only: Some(true),
        ..Tool::default()
    }
}
