//! Writes a first scenario from a tool list: its tools, its API's errors, some records, and what its routes make plain.

mod anchors;
mod resources;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use anyhow::Result;
use serde_json::{Value, json};

use self::resources::Resource;
use super::tools::ToolList;
use crate::sim::episode::{EpisodeState, Settings, take_step_unwatched};
use crate::sim::interface::WorldModel;
use crate::sim::scenario::{Action, Data, FORMAT_VERSION, Scenario};
use crate::sim::world::Outcome;
use crate::sim::world::example::example_calls;

const HEADER: &str = "\
# The tools below run as they are. Add `find`, `require`, `effects` or `result` to one to fix
# what it does. `maskworld schema` prints a JSON Schema of this file for your editor.
";
const DEMO_CALLS: usize = 4;

pub struct Draft {
    file: Value,
    /// The user's own, which is never added to.
    given_state: Option<Data>,
    resources: Vec<Resource>,
    /// Such as `pets.3`.
    invented: Vec<String>,
}

impl Draft {
    /// `state` is a state file's name and what it holds. Without `fills_in`, the file has only the tools and errors.
    pub fn new(name: &str, list: &ToolList, rules: Vec<String>, state: Option<(&str, Data)>, fills_in: bool) -> Self {
        let mut file = json!({
            "version": FORMAT_VERSION, "name": name, "task": "",
            "state": state.as_ref().map_or(json!({}), |(file, _)| json!(file)), "rules": rules, "directives": [],
        });
        list.errors.shape().into_iter().for_each(|shape| file["error_shape"] = shape);
        if !list.errors.faults.is_empty() {
            file["faults"] = json!(list.errors.faults);
        }
        file["tools"] = json!(list.tools.values().collect::<Vec<_>>());
        let resources = if fills_in { Resource::all(list) } else { Vec::new() };
        for resource in resources.iter().filter(|_| state.is_none()) {
            resource.examples().into_iter().for_each(|(id, record)| file["state"][&resource.name][id] = record);
        }
        Self { file, given_state: state.map(|(_, data)| data), resources, invented: Vec::new() }
    }

    /// Has the model write more records of each kind, by asking the API for ones that the state lacks.
    pub fn invent(&mut self, count: usize, settings: &Settings, model: &mut dyn WorldModel) -> Result<()> {
        for resource in &self.resources {
            let mut reader = self.file["tools"][resource.reader].clone();
            reader["require"] = json!([]);
            let scenario = json!({"name": self.file["name"], "partial_state": true, "tools": [reader]});
            let scenario = Arc::new(Scenario::parse(&scenario.to_string(), None, None)?);
            let Some(usual) = example_calls(&scenario, &Data::Null).next() else { continue };
            let mut settings = settings.clone();
            // Without some heat, every record would be the first one again.
            settings.sampler.temperature.get_or_insert(0.7);
            for _ in 0..count {
                let id = resource.next_id(&self.file["state"][&resource.name]);
                let mut call = Action::clone(&usual);
                call.arguments.insert(resource.parameter.clone(), id.clone());
                settings.sampler.seed += 1;
                let (step, reply) =
                    take_step_unwatched(&EpisodeState::start(scenario.clone()), &call, &settings, model)?;
                let record = serde_json::from_str::<Value>(&reply.text())
                    .ok()
                    .filter(|own| own.is_object() && step.outcome == Outcome::Ok);
                let Some(mut record) = record else { continue };
                let key = Data::from(&id).to_text();
                record[&resource.id_field] = id;
                self.invented.push(format!("{}.{key}", resource.name));
                self.file["state"][&resource.name][key] = record;
            }
        }
        Ok(())
    }

    pub fn invented(&self) -> usize {
        self.invented.len()
    }

    /// The file's text, and the scenario that it gives.
    pub fn finish(mut self) -> Result<(String, Scenario)> {
        let state = self.given_state.take().unwrap_or_else(|| Data::from(&self.file["state"]));
        // With no records, a draft could only say that nothing is found, where the model would invent a reply.
        let has_records = |own: &&Resource| {
            state.child(&own.name.as_str().into()).is_some_and(|all| all.is_map() && all.child_count() > 0)
        };
        let mut drafted = Vec::new();
        for (index, declarations) in self.resources.iter().filter(has_records).flat_map(Resource::declarations) {
            let tool = &mut self.file["tools"][index];
            drafted.push(tool["name"].clone());
            tool.as_object_mut()
                .into_iter()
                .for_each(|tool| tool.extend(declarations.as_object().cloned().unwrap_or_default()));
        }
        let mut whole = self.file.clone();
        whole["state"] = state.to_json();
        let scenario = Scenario::parse(&anchors::write(whole)?, None, None)?;
        let calls =
            example_calls(&scenario, &scenario.state).filter(|call| drafted.iter().any(|name| *name == call.name));
        let demo: Vec<_> = calls.take(DEMO_CALLS).map(|call| call.to_string()).collect();
        if !demo.is_empty() {
            self.file["demo"] = json!(demo);
        }
        let remarks = [
            (!drafted.is_empty()).then(|| "# What a tool with `draft: true` does was guessed from its route. Look it over, then remove the mark.\n".into()),
            (!self.invented.is_empty()).then(|| format!("# The model invented these records: {}.\n", self.invented.join(", ").replace(char::is_control, " "))),
        ];
        Ok((
            format!("{HEADER}{}{}", String::from_iter(remarks.into_iter().flatten()), anchors::write(self.file)?),
            scenario,
        ))
    }
}
