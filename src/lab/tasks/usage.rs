//! What a tool is good for in a task, and what each of its arguments stands for.

use std::sync::LazyLock;

use regex_automata::meta::Regex;
use serde_json::Value;

use super::parameters::leaves_of;
use super::shelf::Shelves;
use crate::sim::draft::words::without_id_ending;
use crate::sim::engine::Kind;
use crate::sim::scenario::http::Location;
use crate::sim::scenario::operation::{Comparison, Operation, Role};
use crate::sim::scenario::{Address, Key, Scenario, Tool};

static INDEXED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"state\.([\w.]+)\[\s*args\.(\w+)").expect("a test reads a declared tool"));
static COMPARED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"it\.([\w.]+)\s*==\s*args\.(\w+)").expect("a test reads a declared tool"));

#[derive(Clone)]
pub struct Usage {
    /// Its index among the scenario's tools.
    pub tool: usize,
    /// A declared tool is a read or an action.
    pub kind: Kind,
    /// What it is about.
    pub shelf: Option<usize>,
    pub arguments: Vec<Argument>,
}

/// One value of a call, which may lie inside an object or be a list's only item.
#[derive(Clone, Debug)]
pub struct Argument {
    pub address: Address,
    /// Flattened.
    pub schema: Value,
    pub is_required: bool,
    pub meaning: Meaning,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    /// Of the record that the call is about.
    Id,
    /// That record is looked for by this field.
    Key(String),
    /// The id of the record that it lies under, which it holds in `field`.
    Parent { shelf: usize, field: String },
    /// The id of some other record.
    Reference(usize),
    /// A value for this field.
    Field(String),
    /// It must be given, and bears on no record.
    Setting,
}

impl Usage {
    /// The error says why no task can call the tool.
    pub fn of(index: usize, scenario: &Scenario, shelves: &mut Shelves) -> Result<Self, &'static str> {
        let tool = &scenario.tools[index];
        let has_prose_rules = (0..scenario.rules.len()).any(|rule| scenario.enforcers(rule).next().is_none());
        if tool.engine.is_some() || scenario.shell.is_some() || scenario.screens.is_some() {
            return Err("a shell, a screen or a search runs it");
        }
        if !tool.is_read_only() && has_prose_rules && tool.require.is_none() {
            return Err("the model judges it by the prose rules; give it a `require`");
        }
        let usage = match &tool.operation {
            Some(operation) => Self::of_operation(index, tool, operation, scenario, shelves)?,
            None => Self::of_declared(index, tool, shelves)?,
        };
        let is_unnamed = |argument: &Argument| argument.is_required && argument.schema["type"] == "object";
        if usage.arguments.iter().any(is_unnamed) {
            return Err("it needs an object whose fields its schema does not name");
        }
        Ok(usage)
    }

    fn of_operation(
        index: usize,
        tool: &Tool,
        operation: &Operation,
        scenario: &Scenario,
        shelves: &Shelves,
    ) -> Result<Self, &'static str> {
        let shelf = shelves.of_resource(&operation.resource).ok_or("its resource has no ids")?;
        if operation.has_unknown_effect() && tool.effects.is_none() {
            return Err("nothing says what it changes");
        }
        let resource = &scenario.resources[&operation.resource];
        let parent = |field: &str| resource.parents.get(field).and_then(|name| shelves.of_resource(name));
        let mut arguments = Vec::new();
        for argument in leaves_of(tool) {
            let path = dotted(&argument.address);
            let meaning = match role_of(tool, operation, &path) {
                Role::Id if operation.kind == Kind::Create => Meaning::Field(resource.id_field().to_owned()),
                Role::Id => Meaning::Id,
                Role::Parent(field) => {
                    parent(&field).map_or(Meaning::Key(field.clone()), |shelf| Meaning::Parent { shelf, field })
                }
                Role::Filter(field, Comparison::Is) => {
                    parent(&field).map_or(Meaning::Key(field.clone()), |shelf| Meaning::Parent { shelf, field })
                }
                Role::Field(field) if field == resource.id_field() && operation.kind != Kind::Create => {
                    if operation.argument_for(&Role::Id).is_some() { Meaning::Setting } else { Meaning::Id }
                }
                Role::Field(field) | Role::Append(field) | Role::Remove(field) => {
                    let named = || shelves.named_by(&field).filter(|&other| other != shelf);
                    parent(&field).or_else(named).map_or(Meaning::Field(field.clone()), Meaning::Reference)
                }
                // What an author's effects use has no role.
                Role::None if tool.effects.is_some() => meaning_by_name(&path, shelves),
                _ => Meaning::Setting,
            };
            let is_required = argument.is_required || meaning == Meaning::Id;
            arguments.push(Argument { meaning, is_required, ..argument });
        }
        Ok(Self { tool: index, kind: operation.kind, shelf: Some(shelf), arguments })
    }

    fn of_declared(index: usize, tool: &Tool, shelves: &mut Shelves) -> Result<Self, &'static str> {
        if tool.is_left_to_model() || !tool.is_read_only() && tool.effects.is_none() {
            return Err("the model answers it");
        }
        let mut subject = None;
        let mut arguments = leaves_of(tool);
        for argument in &mut arguments {
            argument.meaning = meaning_by_name(&dotted(&argument.address), shelves);
        }
        for (name, collection, key) in looked_up_by(tool) {
            let Some(argument) = arguments.iter_mut().find(|argument| dotted(&argument.address) == name) else {
                continue;
            };
            let shelf = shelves.at(collection);
            if *subject.get_or_insert((name.clone(), shelf)) == (name, shelf) {
                argument.meaning = key.map_or(Meaning::Id, Meaning::Key);
            } else if key.is_none() && argument.meaning != Meaning::Id {
                argument.meaning = Meaning::Reference(shelf);
            }
        }
        if tool.is_read_only() && subject.is_none() {
            return Err("it looks up no record");
        }
        let kind = if tool.is_read_only() { Kind::Read } else { Kind::Action };
        Ok(Self { tool: index, kind, shelf: subject.map(|(_, shelf)| shelf), arguments })
    }

    /// Whether a call is about a record that exists already.
    pub fn has_subject(&self) -> bool {
        self.shelf.is_some() && !matches!(self.kind, Kind::Create | Kind::List)
    }

    /// Those that a call cannot do without.
    pub fn shelves(&self) -> impl Iterator<Item = usize> {
        let required = self.arguments.iter().filter(|argument| argument.is_required);
        self.shelf.into_iter().chain(required.filter_map(|argument| match argument.meaning {
            Meaning::Parent { shelf, .. } | Meaning::Reference(shelf) => Some(shelf),
            _ => None,
        }))
    }
}

impl Argument {
    /// Its own key, whatever it lies in.
    pub fn name(&self) -> &str {
        self.address.name()
    }
}

fn dotted(address: &Address) -> String {
    let names = address.0.iter().filter(|key| matches!(key, Key::Name(_)));
    names.map(ToString::to_string).collect::<Vec<_>>().join(".")
}

fn meaning_by_name(path: &str, shelves: &Shelves) -> Meaning {
    let shelf = without_id_ending(path).and_then(|_| shelves.named_by(path));
    shelf.map_or_else(|| Meaning::Field(path.to_owned()), Meaning::Reference)
}

/// The role that the engine gives the value at a path, in which a field is named from the record's root.
fn role_of(tool: &Tool, operation: &Operation, path: &str) -> Role {
    for (given, role) in &operation.details.args {
        let Some(rest) = path.strip_prefix(given.as_str()) else { continue };
        match (rest.strip_prefix('.'), role) {
            (None, _) if rest.is_empty() => return role.clone(),
            (Some(inner), Role::Record) => return Role::Field(inner.to_owned()),
            (Some(inner), Role::Field(field)) => return Role::Field(format!("{field}.{inner}")),
            _ => {}
        }
    }
    let (first, inner) = path.split_once('.').unwrap_or((path, ""));
    match tool.http.as_ref().and_then(|http| http.parameters.get(first)).map(|parameter| parameter.place) {
        _ if !operation.kind.takes_fields() => Role::None,
        Some(Location::WholeBody) => Role::Field(inner.to_owned()),
        Some(Location::BodyField) | None => Role::Field(path.to_owned()),
        Some(_) => Role::None,
    }
}

/// Each argument by which a declared tool finds a record, with the collection, and the field unless that is the id.
fn looked_up_by(tool: &Tool) -> Vec<(String, Address, Option<String>)> {
    let groups = |pattern: &Regex, source: &str| {
        let found = pattern.captures_iter(source);
        found
            .map(|found| [1, 2].map(|group| found.get_group(group).map_or("", |span| &source[span]).to_owned()))
            .collect::<Vec<_>>()
    };
    let mut found = Vec::new();
    let mut sources = Vec::new();
    for find in tool.find.values() {
        match &find.filter {
            Some(filter) => {
                let compared = groups(&COMPARED, filter.source()).into_iter();
                found.extend(compared.map(|[field, argument]| (argument, find.place.fixed_part(), Some(field))));
            }
            None => sources.push(find.place.source.as_str()),
        }
    }
    sources.extend(tool.effects.iter().flatten().map(|effect| effect.place.source.as_str()));
    sources.extend(tool.require.iter().flatten().map(|requirement| requirement.check.source()));
    sources.extend(tool.result.iter().flat_map(|result| result.expressions()).map(|expression| expression.source()));
    sources.extend(tool.text.iter().map(|text| text.source()));
    for [collection, argument] in sources.into_iter().flat_map(|source| groups(&INDEXED, source)) {
        found.push((argument, Address(collection.split('.').map(Key::from).collect()), None));
    }
    found
}
