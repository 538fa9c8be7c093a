//! Joins a scenario's parts once it has been read: its spec's tools with its own, and each tool with its operation.

use anyhow::{Context, Result, bail};
use serde_json::{Map, Value, json};

use super::operation::{Operation, Role};
use super::resource::Resource;
use super::schema::{Schema, schema_of_samples};
use super::validate::line_of;
use super::{Data, Scenario, Tool};
use crate::sim::draft::words::only_reads;
use crate::sim::draft::{self};
use crate::sim::engine::{Kind, writable_fields};
use crate::sim::screen::Gesture;
use crate::sim::shell::Shell;
use crate::sim::spec::Spec;
use crate::sim::text::{fold, matches_pattern, suggestion};

const RECORDS_SAMPLED: usize = 20;

impl Scenario {
    /// What the scenario says of a tool goes before what its spec does.
    pub(super) fn take_in(&mut self, spec: Spec) -> Result<()> {
        let Spec { mut tools, service, faults, .. } = spec;
        for pattern in &self.only {
            if !tools.iter().any(|tool| is_picked_by(tool, pattern)) {
                let tags = tools.iter().filter_map(|tool| tool.http.as_ref()).flat_map(|http| &http.tags);
                let names = tags.chain(tools.iter().map(|tool| &tool.name)).map(String::as_str);
                let choices = indexmap::IndexSet::<&str>::from_iter(names);
                bail!("no operation has a tag, a name or a path like `{pattern}`; {}", suggestion(pattern, choices));
            }
        }
        tools.retain(|tool| self.only.is_empty() || self.only.iter().any(|pattern| is_picked_by(tool, pattern)));
        let mut added = Vec::new();
        for written in std::mem::take(&mut self.tools) {
            match tools.iter_mut().find(|tool| tool.name == written.name) {
                Some(tool) => *tool = written.over(std::mem::take(tool)),
                None => added.push(written),
            }
        }
        self.tools = tools.into_iter().chain(added).collect();
        for (kind, fault) in faults {
            self.faults.entry(kind).or_insert(fault);
        }
        self.service = service;
        Ok(())
    }

    pub(super) fn link(&mut self) -> Result<()> {
        for tool in &mut self.tools {
            tool.prepare();
        }
        let mut drafts = if self.drafts { draft::draft(self) } else { draft::Drafts::default() };
        self.resources.extend(std::mem::take(&mut drafts.resources));
        for tool in &mut self.tools {
            let written = self.operations.get(&tool.name).and_then(|entry| entry.0.as_ref());
            tool.operation = written.or(drafts.operations.get(&tool.name)).cloned();
            let by_operation = tool
                .operation
                .as_ref()
                .map(|operation| operation.kind.only_reads() && tool.effects.iter().flatten().next().is_none());
            let by_declarations = tool.effects.as_ref().map(Vec::is_empty).or(tool.is_scripted().then_some(true));
            tool.read_only = by_operation.or(tool.read_only).or(by_declarations).or(Some(only_reads(&tool.name)));
            tool.unaided = tool.learned.map(|_| tool.without_rules().into());
        }
        self.drafted = drafts.operations.into_keys().collect();
        self.left_to_model = drafts.left_to_model;
        self.check_operations()?;
        for index in 0..self.resources.len() {
            self.link_resource(index)?;
        }
        self.link_engines()
    }

    /// Each engine brings its tools, and fills in its part of the state.
    fn link_engines(&mut self) -> Result<()> {
        let place = |key: &str| format!("{}: {key}", line_of(&self.source.text, &[key]));
        let mut tools = Vec::new();
        if let Some(shell) = &self.shell {
            shell.prepare(&mut self.state).with_context(|| place("shell"))?;
            tools.push(Shell::tool()?);
        }
        if let Some(screens) = &self.screens {
            screens.prepare(&mut self.state).with_context(|| place("screens"))?;
            for gesture in <Gesture as strum::VariantArray>::VARIANTS {
                tools.push(gesture.tool(self.domain)?);
            }
        }
        if let Some(search) = &self.search {
            search.prepare(&mut self.state).with_context(|| place("search"))?;
            tools.extend(search.tools()?);
        }
        if let Some(tool) = tools.iter().find(|tool| self.tool(&tool.name).is_some()) {
            bail!(
                "{}: an engine gives the tool `{}` already; rename this one",
                self.line_of_tool(&tool.name),
                tool.name
            );
        }
        self.tools.splice(..0, tools);
        Ok(())
    }

    fn check_operations(&self) -> Result<()> {
        let text = &self.source.text;
        let unknown = |wrong: &str| {
            format!("there is no resource `{wrong}`; {}", suggestion(wrong, self.resources.keys().map(String::as_str)))
        };
        for (name, entry) in &self.operations {
            let line = || line_of(text, &["operations", name]);
            // A new version of a spec may drop an operation, and `check` then warns of its line.
            if self.spec.is_none() && self.tool(name).is_none() {
                bail!("{}: there is no tool `{name}`; {}", line(), self.suggest_tool(name));
            }
            if let Some(operation) =
                entry.0.as_ref().filter(|operation| !self.resources.contains_key(&operation.resource))
            {
                bail!("{}: operation {name}: {}", line(), unknown(&operation.resource));
            }
        }
        for (name, resource) in &self.resources {
            let line = || line_of(text, &["resources", name]);
            if let Some(parent) = resource.parents.values().find(|parent| !self.resources.contains_key(*parent)) {
                bail!("{}: resource {name}: {}", line(), unknown(parent));
            }
            if let Some(owner) = resource.owner.as_ref().filter(|owner| !resource.parents.contains_key(*owner)) {
                bail!("{}: resource {name}: its owner `{owner}` is not among its `parents`", line());
            }
        }
        Ok(())
    }

    fn link_resource(&mut self, index: usize) -> Result<()> {
        let Some((name, resource)) = self.resources.get_index_mut(index) else { return Ok(()) };
        let operations = self.tools.iter().filter_map(|tool| Some((tool, tool.operation.as_ref()?)));
        let operations: Vec<_> = operations.filter(|(_, operation)| operation.resource == *name).collect();
        let address = resource.address(name);
        resource.fill_in(&mut self.state, &address)?;
        let records = self.state.get(&address).unwrap_or(&Data::Null);
        if !resource.single && records.is_scalar() && *records != Data::Null {
            bail!(
                "{}: resource {name}: `{address}` in the state is no map or list",
                line_of(&self.source.text, &["resources", name])
            );
        }
        let shown_by = |kind| {
            let mut of_kind =
                operations.iter().filter(|(_, operation)| operation.kind == kind && operation.details.show.is_empty());
            of_kind.find_map(|(tool, operation)| {
                let record = tool.returns.as_ref()?.root().at(operation.details.at.path()?)?.record()?;
                (!record.names().is_empty()).then(|| record.to_schema())
            })
        };
        if resource.schema.is_none() {
            resource.schema = [Kind::Read, Kind::Create, Kind::List, Kind::Update].into_iter().find_map(shown_by);
        }
        if resource.schema.is_none() {
            resource.known_fields = Some(known_fields(resource, records, &operations));
        }
        resource.note_ids(records);
        // So that a check can count the records before there are any.
        if *records == Data::Null
            && !resource.single
            && (resource.complete || !self.partial_state)
            && self.state.is_map()
        {
            self.state.put(&address.0, Some(Data::empty_map()))?;
        }
        Ok(())
    }
}

fn is_picked_by(tool: &Tool, pattern: &str) -> bool {
    let path = tool.route.as_ref().map(|route| format!("/{}", route.segments.join("/")));
    let tags = tool.http.iter().flat_map(|http| &http.tags);
    tags.chain([&tool.name]).chain(&path).any(|name| matches_pattern(&fold(pattern), &fold(name)))
}

/// For a resource with no schema: the fields that its records have, then those that its tools write or filter by.
pub fn known_fields(resource: &Resource, records: &Data, operations: &[(&Tool, &Operation)]) -> Schema {
    let samples: Vec<_> = match resource.single && resource.parents.is_empty() {
        true => vec![records.to_json()],
        false => records.children().take(RECORDS_SAMPLED).map(|(_, record)| record.to_json()).collect(),
    };
    let seen = schema_of_samples(&samples.iter().collect::<Vec<_>>());
    let mut properties: Map<String, Value> = seen["properties"].as_object().cloned().unwrap_or_default();
    let mut add = |name: &str, mut schema: Value| {
        if let Some(keywords) = schema.as_object_mut() {
            keywords.retain(|keyword, _| {
                ["type", "enum", "format", "pattern", "minimum", "maximum", "examples"].contains(&keyword.as_str())
            });
        }
        match properties.get_mut(name) {
            Some(known) if known["enum"].is_null() && schema["enum"].is_array() && known["type"] == schema["type"] => {
                known["enum"] = schema["enum"].take()
            }
            Some(_) => {}
            None if name.contains('.') => {}
            None => drop(properties.insert(name.to_owned(), schema)),
        }
    };
    for (tool, operation) in operations {
        for (name, part) in writable_fields(tool, operation) {
            add(&name, part.usual().to_json());
        }
    }
    for (tool, operation) in operations {
        for (argument, role) in &operation.details.args {
            let part = tool.parameters.as_ref().and_then(|schema| schema.root().at(argument));
            match (role, part.map(|part| part.usual())) {
                (Role::Append(name) | Role::Remove(name), _) => {
                    add(name, json!({"type": "array", "items": {"type": "string"}}))
                }
                (Role::Filter(name, _), Some(part)) if !part.is_nested() => {
                    let mut schema = part.to_json();
                    if let Some(choices) = schema.get_mut("enum").and_then(Value::as_array_mut) {
                        choices.retain(|choice| choice != "all" && choice != "any");
                    }
                    add(name, schema);
                }
                _ => {}
            }
        }
        for (name, value) in &operation.details.set {
            add(name, json!({"type": schema_of_samples(&[&value.to_json()])["type"].as_str().unwrap_or("string")}));
        }
        for name in operation.details.invent.iter().filter(|name| *name != super::operation::EVERY_FIELD) {
            add(name, json!({"type": "string"}));
        }
    }
    for name in resource.created.iter().chain(&resource.updated) {
        add(name, json!({"type": "string", "format": "date-time"}));
    }
    Schema::generated(json!({"type": "object", "properties": properties}))
}
