//! Sorts a call's arguments by their roles.

use indexmap::IndexMap;

use super::Kind;
use super::fields::{gather, ids_in, items_of, merge, set_field};
use super::filter::Condition;
use super::ledger::Scope;
use crate::sim::scenario::http::Location;
use crate::sim::scenario::operation::{Comparison, Operation, Role};
use crate::sim::scenario::schema::Part;
use crate::sim::scenario::{Action, Data, Tool};

/// A call's arguments, in the terms of its operation.
#[derive(Clone, Debug, Default)]
pub struct Call {
    pub id: Option<Data>,
    /// By the field that holds each.
    pub parents: IndexMap<String, Data>,
    /// The fields to write. Every write has at least one set.
    pub records: Vec<Data>,
    /// How many records were given, if they came as a list.
    pub batch: Option<usize>,
    pub appends: Vec<(String, Data)>,
    pub removals: Vec<(String, Data)>,
    pub conditions: Vec<Condition>,
    pub sort: Option<Given>,
    pub order: Option<String>,
    pub paging: Paging,
    /// Arguments that the call gives, and the operation has no role for.
    pub unexplained: Vec<String>,
    /// The call was given something that it keeps nowhere, and that no role says is of no account.
    pub drops_an_argument: bool,
}

/// A value with the argument that it came in, which is `None` for a default.
#[derive(Clone, Debug)]
pub struct Given {
    pub argument: Option<String>,
    pub value: Data,
}

#[derive(Clone, Debug, Default)]
pub struct Paging {
    pub limit: Option<usize>,
    pub offset: Option<usize>,
    /// Counted from 0, whatever the API counts from.
    pub page: Option<usize>,
    pub cursor: Option<String>,
    pub after: Option<String>,
    pub before: Option<String>,
}

impl Paging {
    pub fn is_first_page(&self) -> bool {
        let is_at_start = self.offset.unwrap_or(0) == 0 && self.page.unwrap_or(0) == 0;
        is_at_start && self.cursor.is_none() && self.after.is_none() && self.before.is_none()
    }
}

fn count(value: &Data) -> Option<usize> {
    value.to_text().trim().parse::<f64>().ok().map(|number| number.max(0.0) as usize)
}

fn location(tool: &Tool, argument: &str) -> Option<Location> {
    Some(tool.http.as_ref()?.parameters.get(argument)?.place)
}

fn has_role(operation: &Operation, argument: &str) -> bool {
    let is_inside = |path: &str| path.strip_prefix(argument).is_some_and(|rest| rest.starts_with('.'));
    operation.details.args.keys().any(|path| path == argument || is_inside(path))
}

/// For a value whose parts have the roles.
fn has_part_without_role(operation: &Operation, path: &str, value: &Data) -> bool {
    match value {
        Data::Null => false,
        _ if operation.details.args.contains_key(path) => false,
        _ if !has_role(operation, path) => true,
        Data::List(items) => items.iter().any(|item| has_part_without_role(operation, path, item)),
        _ => value.children().any(|(key, inner)| has_part_without_role(operation, &format!("{path}.{key}"), inner)),
    }
}

/// The role of an argument that the operation does not name.
fn implied_role(tool: &Tool, operation: &Operation, argument: &str) -> Option<Role> {
    match location(tool, argument) {
        Some(Location::Header | Location::Cookie) => Some(Role::None),
        Some(Location::WholeBody) if operation.kind.takes_fields() => Some(Role::Record),
        Some(Location::Path | Location::Query) if operation.kind.takes_fields() => Some(Role::None),
        _ if operation.kind.takes_fields() => Some(Role::Field(argument.to_owned())),
        _ if operation.kind == Kind::Action => Some(Role::None),
        _ => None,
    }
}

/// Each of the tool's declared arguments that has a role, by its path.
fn roles<'a>(tool: &'a Tool, operation: &Operation) -> Vec<(Role, Part<'a>)> {
    let Some(parameters) = tool.parameters.as_ref().map(|schema| schema.root()) else { return Vec::new() };
    let mut roles = Vec::new();
    for (name, part) in parameters.usual().properties() {
        if !has_role(operation, name) {
            roles.extend(implied_role(tool, operation, name).map(|role| (role, part)));
        }
    }
    for (path, role) in &operation.details.args {
        roles.extend(parameters.at(path).map(|part| (role.clone(), part)));
    }
    roles
}

/// The fields that a tool's arguments can write, with the schema of each.
pub fn writable_fields<'a>(tool: &'a Tool, operation: &Operation) -> IndexMap<String, Part<'a>> {
    let mut fields = IndexMap::new();
    for (role, part) in roles(tool, operation) {
        match role {
            Role::Field(name) => drop(fields.insert(name, part)),
            Role::Record => {
                for (name, part) in part.record().map(|record| record.properties()).unwrap_or_default() {
                    fields.insert(name.to_owned(), part);
                }
            }
            _ => {}
        }
    }
    fields
}

impl Call {
    pub fn read(tool: &Tool, operation: &Operation, action: &Action) -> Self {
        let arguments = Data::from(&serde_json::Value::Object(action.arguments.clone()));
        let mut call = Self::default();
        let mut fields = Data::empty_map();
        for (key, value) in arguments.children() {
            let name = key.to_string();
            let role = match operation.details.args.get(&name) {
                Some(role) => Some(role.clone()),
                None if has_role(operation, &name) => {
                    call.drops_an_argument |= has_part_without_role(operation, &name, value);
                    continue;
                }
                None => {
                    let role = implied_role(tool, operation, &name);
                    let is_header = matches!(location(tool, &name), Some(Location::Header | Location::Cookie));
                    call.drops_an_argument |= role == Some(Role::None) && !is_header && *value != Data::Null;
                    role
                }
            };
            match role {
                Some(role) => call.take(&role, Given { argument: Some(name), value: value.clone() }, &mut fields),
                None if *value == Data::Null => {}
                None => call.unexplained.push(name),
            }
        }
        for (path, role) in &operation.details.args {
            if action.arguments.contains_key(path) {
                continue;
            }
            if let Some(value) = gather(&arguments, path) {
                call.take(role, Given { argument: Some(path.clone()), value }, &mut fields);
            } else if operation.kind == Kind::List
                && let Some(part) = tool.parameters.as_ref().and_then(|schema| schema.root().at(path))
            {
                call.take(role, Given { argument: None, value: part.usual().get("default").into() }, &mut fields);
            }
        }
        let id_schema = operation.argument_for(&Role::Id).and_then(|path| tool.parameters.as_ref()?.root().at(path));
        if id_schema.is_some_and(|part| part.usual().is_comma_separated()) {
            call.id = call
                .id
                .map(|ids| ids_in(&ids))
                .map(|ids| if let [id] = &ids[..] { id.clone() } else { Data::list(ids) });
        }
        if call.records.is_empty() {
            call.records.push(Data::empty_map());
        }
        for record in &mut call.records {
            merge(record, &fields);
        }
        call
    }

    fn take(&mut self, role: &Role, given: Given, fields: &mut Data) {
        let value = given.value.clone();
        let text = || Some(value.to_text()).filter(|text| !text.is_empty());
        match role {
            Role::Field(name) => set_field(fields, name, value),
            _ if value == Data::Null => {}
            Role::Id => self.id = Some(value),
            Role::Parent(name) => drop(self.parents.insert(name.clone(), value)),
            Role::Record => {
                self.records.extend(items_of(&value).into_iter().filter(Data::is_map));
                self.batch = matches!(value, Data::List(_)).then_some(self.records.len());
            }
            Role::Append(name) => self.appends.push((name.clone(), value)),
            Role::Remove(name) => self.removals.push((name.clone(), value)),
            Role::Filter(name, comparison) => self.conditions.extend(Condition::all_of(name, *comparison, value)),
            Role::Search(names) => match Condition::of_search(names, &value.to_text()) {
                Some(conditions) => self.conditions.extend(conditions),
                None => self.unexplained.extend(given.argument),
            },
            Role::Sort => self.sort = Some(given),
            Role::Order => self.order = text(),
            // With a limit of 0, a loop over the pages would never end.
            Role::Limit => self.paging.limit = count(&value).filter(|&limit| limit > 0),
            Role::Offset => self.paging.offset = count(&value),
            Role::Page(first) => self.paging.page = count(&value).map(|page| page.saturating_sub(*first as usize)),
            Role::Cursor => self.paging.cursor = text(),
            Role::After => self.paging.after = text(),
            Role::Before => self.paging.before = text(),
            Role::Credential | Role::None => {}
        }
    }

    /// The records under its parents.
    pub fn family(&self) -> Scope {
        Scope(self.parents.iter().map(|(name, id)| (name.clone(), id.to_text())).collect())
    }

    /// The records that it asks for, as far as single values say which.
    pub fn scope(&self) -> Scope {
        let mut scope = self.family();
        for condition in &self.conditions {
            match condition {
                Condition::Field(name, Comparison::Is | Comparison::Contains, value) if value.is_scalar() => {
                    scope.0.insert(name.clone(), value.to_text());
                }
                Condition::Words(_, words) => drop(scope.0.insert(String::new(), words.join(" "))),
                Condition::Field(..) => {}
            }
        }
        scope
    }
}
