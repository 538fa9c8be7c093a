//! The search as a whole: from episodes to resources, and then to each tool's rules.

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::effects::Line;
use super::episode::{Episode, id_text};
use super::resources::{self, Resource};
use super::rosters::Rosters;
use super::showings::{self, Clues};
use super::support::commonest;
use super::term::{Root, Scope};
use super::tool_rules::{Surroundings, ToolRules};
use super::tracking::{Beginnings, Sighting, Tracks};
use super::usage::{self, Usage};
use super::wording;
use crate::sim::engine::Kind;
use crate::sim::scenario::operation::Operation;
use crate::sim::scenario::resource::Serial;
use crate::sim::scenario::{Address, Data, Scenario};
use crate::sim::text::counted;

/// All that the search found.
#[derive(Default)]
pub struct World {
    pub task_lines: Vec<Line>,
    pub error_shape: Option<Value>,
    pub resources: IndexMap<String, Line>,
    pub tools: IndexMap<String, ToolRules>,
    /// Of the resources that no given state holds.
    pub records: Vec<FirstRecords>,
    /// How often a read showed a change in `resource.field` that no rule makes.
    pub unexplained: IndexMap<String, usize>,
}

/// A resource's records, by id, as they were before any call changed them.
pub struct FirstRecords {
    pub name: String,
    pub pooled: Data,
    pub by_episode: Vec<Data>,
    /// The logs show no others.
    pub is_complete: bool,
}

/// As a resource's `ids` spells it.
fn id_format(ids: &[Data]) -> Option<Value> {
    let texts: Vec<_> = ids.iter().filter_map(id_text).collect();
    let first = texts.first()?;
    if let Some(numbers) = ids.iter().map(|id| id.to_json().as_u64()).collect::<Option<Vec<_>>>() {
        return numbers.into_iter().min().map(Value::from);
    }
    let prefix_of = |id| {
        Serial::read(id)
            .map(|serial| serial.prefix)
            .filter(|prefix| !prefix.contains(|letter: char| letter.is_ascii_digit()))
    };
    if prefix_of(first).is_some() && texts.iter().all(|id| prefix_of(id) == prefix_of(first)) {
        return texts.iter().min_by_key(|id| (id.len(), *id)).map(|id| id.as_str().into());
    }
    let is_uuid = |id: &String| id.split('-').map(str::len).eq([8, 4, 4, 4, 12]);
    if texts.iter().all(is_uuid) {
        return Some("uuid".into());
    }
    let shared = |end: &usize| texts.iter().all(|id| id.get(..*end) == first.get(..*end));
    let prefix = first.find('_').map(|at| at + 1).filter(shared).unwrap_or(0);
    let letters = || texts.iter().flat_map(|id| id[prefix..].chars());
    let has = |is_such: fn(&char) -> bool| letters().any(|letter| is_such(&letter));
    let lower = if letters().any(|letter| ('g'..='z').contains(&letter)) { "a-z" } else { "a-f" };
    let ranges = [("0-9", true), (lower, has(char::is_ascii_lowercase)), ("A-Z", has(char::is_ascii_uppercase))];
    let class: String = ranges.iter().filter(|(_, is_used)| *is_used).map(|(range, _)| *range).collect();
    let rest: Vec<_> = first[prefix..].chars().collect();
    let run = |run: &[char]| match run[0].is_ascii_alphanumeric() {
        true => format!("[{class}]{{{}}}", run.len()),
        false => regex_syntax::escape(&String::from_iter(run)),
    };
    let runs: String = rest.chunk_by(|a, b| a.is_ascii_alphanumeric() == b.is_ascii_alphanumeric()).map(run).collect();
    let is_usable = first.is_ascii() && first.len() <= 100 && rest.iter().any(char::is_ascii_alphanumeric);
    Some(
        if is_usable { format!("pattern {}{runs}", regex_syntax::escape(&first[..prefix])) } else { "uuid".into() }
            .into(),
    )
}

/// `calls` are those of the tools that use it.
fn resource_line(resource: &Resource, is_complete: bool, calls: &[(&Usage, &Sighting)]) -> Line {
    let mut line = json!({});
    if resource.address != Address(vec![resource.name.as_str().into()]) {
        line["in"] = resource.address.to_string().into();
    }
    if resource.id_field != "id" {
        line["id"] = resource.id_field.as_str().into();
    }
    let creates = || calls.iter().filter(|(usage, _)| usage.kind == Kind::Create);
    let made = creates()
        .filter_map(|(_, sighting)| sighting.after.as_ref()?.child(&resource.id_field.as_str().into()).cloned());
    let is_given = creates().any(|(usage, _)| usage.id_argument.is_some());
    if let Some(ids) = if is_given { Some("given".into()) } else { id_format(&made.collect::<Vec<_>>()) } {
        line["ids"] = ids;
    }
    if is_complete {
        line["complete"] = true.into();
    }
    if !resource.implied.is_empty() {
        line["implied"] = json!(resource.implied);
    }

    let mut comment = counted(calls.len(), "step");
    let mut misses: Vec<_> = calls
        .iter()
        .filter(|(usage, sighting)| {
            let is_unknown = sighting.is_missing
                || sighting.before.is_none() && (usage.kind == Kind::Read || sighting.step.status == Some(404));
            !sighting.step.is_ok && is_unknown && !matches!(usage.kind, Kind::Create | Kind::List)
        })
        .collect();
    if misses.iter().any(|(_, sighting)| sighting.step.status == Some(404)) {
        misses.retain(|(_, sighting)| sighting.step.status == Some(404));
    }
    let with_id = |sighting: &Sighting| Scope { id: sighting.id.as_deref().map(Data::text), ..Scope::default() };
    let errors: Vec<_> = misses.iter().map(|(_, sighting)| (&sighting.step.reply, with_id(sighting))).collect();
    if let Some((mut wording, count)) =
        wording::of_all(&errors, &[&[Root::Id], &[]]).filter(|&(_, count)| 2 * count >= errors.len())
    {
        if let Some((status, _)) = commonest(misses.iter().filter_map(|(_, sighting)| sighting.step.status))
            .filter(|&(status, _)| status != 404)
        {
            wording["status"] = status.into();
        }
        line["not_found"] = wording;
        comment += &format!(", {count} with this `not_found`");
    }
    Line { value: line, comment }
}

impl World {
    /// `scenario` has every tool that the episodes call, and the given state if there is one.
    pub fn learn(scenario: &Scenario, episodes: &[Episode]) -> Self {
        let is_called = |name: &str| episodes.iter().flat_map(|episode| &episode.steps).any(|step| step.tool == name);
        let called = scenario.tools.iter().filter(|tool| is_called(&tool.name));
        let clues: IndexMap<_, _> = called.map(|tool| (tool.name.as_str(), Clues::new(tool))).collect();
        let showings = showings::find(&clues, episodes);
        let resources = resources::find(&showings, &clues, &scenario.state);
        let usages = usage::find(&clues, &showings, &resources, episodes);
        let beginnings = Beginnings::find(&resources, &usages, episodes);
        let is_taken = |name: &str| {
            scenario.state.child(&name.into()).is_some() || resources.iter().any(|other| other.name == name)
        };
        let rosters = Rosters::learn(episodes, &is_taken);
        let Tracks { sightings, unexplained } =
            Tracks::follow(&resources, &usages, &beginnings, episodes, &rosters.states);

        let mut world = Self { unexplained, ..Self::default() };
        for (&name, clues) in &clues {
            let own = usages.get(name).map(|usage| usage.resource);
            // An order's new item has its price in other orders too, but the catalogue is its source.
            let mut keyed: Vec<_> = (0..resources.len()).filter(|&index| !resources[index].is_listed).collect();
            keyed.sort_by_key(|&index| Some(index) == own);
            let collections: Vec<_> = keyed.into_iter().map(|index| resources[index].address.clone()).collect();
            let records = own.map(|index| resources[index].given.as_ref().unwrap_or(&beginnings.pooled[index]));
            let surroundings = Surroundings {
                resources: &resources,
                is_complete: &beginnings.is_complete,
                collections: &collections,
                rosters: rosters.tools.get(name),
                records: records.unwrap_or(&Data::Null),
            };
            world
                .tools
                .insert(name.to_owned(), ToolRules::learn(clues, &sightings[name], usages.get(name), &surroundings));
        }
        for (index, resource) in resources.iter().enumerate() {
            let own =
                usages.iter().filter(|(tool, usage)| usage.resource == index && world.tools[*tool].operation.is_some());
            let calls: Vec<_> = own
                .flat_map(|(tool, usage)| sightings[tool.as_str()].iter().map(move |sighting| (usage, sighting)))
                .collect();
            if calls.is_empty() {
                continue;
            }
            world.doubt_reads_of(&resource.name);
            let is_complete = beginnings.is_complete[index];
            world.resources.insert(resource.name.clone(), resource_line(resource, is_complete, &calls));
            if resource.given.is_none() {
                let by_episode = beginnings.by_episode.iter().map(|firsts| firsts[index].clone()).collect();
                let pooled = beginnings.pooled[index].clone();
                world.records.push(FirstRecords { name: resource.name.clone(), pooled, by_episode, is_complete });
            }
        }
        let errors = episodes.iter().flat_map(|episode| &episode.steps).filter(|step| !step.is_ok);
        world.error_shape =
            commonest(errors.filter_map(|step| wording::shape_of(&step.reply, step.status))).map(|(shape, _)| shape);
        world.task_lines = rosters.task_lines;
        world
    }

    /// A read gives back what is stored, which is out of date once a change has been missed.
    fn doubt_reads_of(&mut self, resource: &str) {
        let mut is_stale = self.unexplained.keys().any(|field| field.starts_with(&format!("{resource}.")));
        let uses_it = |rules: &&mut ToolRules| rules.operation.iter().any(|own| own.resource == resource);
        let tools: Vec<_> = self.tools.values_mut().filter(uses_it).collect();
        is_stale |= tools.iter().any(|rules| rules.misses_changes);
        for rules in tools {
            let shows_record = |own: &Operation| own.kind.only_reads() && own.details.at.path().is_some();
            rules.is_rough |= is_stale && rules.operation.iter().any(shows_record);
        }
    }

    /// For a scenario that starts with none. A resource that had records is then no longer complete.
    pub fn forget_records(&mut self) {
        for records in std::mem::take(&mut self.records).iter().filter(|records| records.pooled.child_count() > 0) {
            if let Some(line) = self.resources[&records.name].value.as_object_mut() {
                line.shift_remove("complete");
            }
            let lists = |rules: &ToolRules| {
                rules.operation.iter().any(|own| own.kind == Kind::List && own.resource == records.name)
            };
            for rules in
                self.tools.values_mut().filter(|rules| lists(rules) || rules.tests_membership_of(&records.name))
            {
                *rules = ToolRules::default();
            }
        }
    }

    /// A line for each tool, and one for changes that nothing explains.
    pub fn summary(&self) -> Vec<String> {
        let line = |(name, rules): (&String, &ToolRules)| {
            format!("{name} ({}): {}", counted(rules.steps, "step"), rules.summary.join("; "))
        };
        let mut lines: Vec<_> = self.tools.iter().map(line).collect();
        if !self.unexplained.is_empty() {
            let fields: Vec<_> = self
                .unexplained
                .iter()
                .map(|(field, count)| format!("{field} ({})", counted(*count, "read")))
                .collect();
            lines.push(format!("no rule makes the changes that were seen in {}", fields.join(", ")));
        }
        lines
    }
}
