//! Guesses, once, which resources a scenario's tools are about and what each tool does to them.
//!
//! This is the only place where a name is read for its meaning. It runs in `new`, which writes the result into the
//! scenario, and when a scenario loads, for the tools that it says nothing of. It needs no model.
//!
//! `routes` and `names` each give a `Sketch` of the tools that they understand. The other modules work out the rest:
//! `records` the resource, `arguments` and `queries` the roles, `actions` what an action changes, `envelopes` the reply.

mod actions;
mod arguments;
mod envelopes;
pub mod examples;
mod fields;
mod ids;
mod names;
mod queries;
mod records;
mod routes;
mod sketch;
#[cfg(test)]
mod tests;
pub mod words;

use indexmap::IndexMap;

use self::records::Family;
use self::sketch::{Sketch, Sketches};
use crate::sim::engine::Kind;
use crate::sim::scenario::operation::{EVERY_FIELD, Operation};
use crate::sim::scenario::resource::Resource;
use crate::sim::scenario::{Scenario, Tool};

#[derive(Default)]
pub struct Drafts {
    pub resources: IndexMap<String, Resource>,
    /// By tool, in the scenario's order.
    pub operations: IndexMap<String, Operation>,
    /// The other tools that were open to drafting, each with the reason why it has no draft.
    pub left_to_model: IndexMap<String, String>,
}

/// Whether the scenario leaves it to be guessed what a tool does.
fn is_bare(scenario: &Scenario, tool: &Tool) -> bool {
    let is_declared = !tool.find.is_empty() || tool.is_scripted() || !tool.command.0.is_empty();
    !is_declared && !scenario.operations.contains_key(&tool.name)
}

/// For the bare tools. The others are read too, for what they show of the resources.
pub fn draft(scenario: &Scenario) -> Drafts {
    let mut drafts = Drafts::default();
    if !scenario.tools.iter().any(|tool| is_bare(scenario, tool)) {
        return drafts;
    }
    let mut sketches = Sketches::default();
    routes::sketch(&scenario.tools, &mut sketches);
    names::sketch(scenario, &mut sketches);

    let mut families = IndexMap::<String, Vec<Sketch>>::new();
    let renamed = authors_names(scenario, &sketches.understood);
    for mut sketch in sketches.understood {
        sketch.rename_resources(&renamed);
        families.entry(sketch.resource.clone()).or_default().push(sketch);
    }
    let mut reasons = sketches.unclear;
    let mut operations = IndexMap::new();
    let names: Vec<_> = families.keys().cloned().collect();
    for (name, sketches) in names.iter().zip(families.into_values()) {
        let (resource, drafted) = Family::new(scenario, name, sketches, &names).draft();
        for (tool, operation) in drafted {
            match operation.and_then(|operation| as_far_as_allowed(scenario, tool, operation)) {
                Ok(operation) => drop(operations.insert(&tool.name, operation)),
                Err(reason) => drop(reasons.insert(tool.name.clone(), reason)),
            }
        }
        drafts.resources.insert(name.clone(), resource);
    }

    for tool in scenario.tools.iter().filter(|tool| is_bare(scenario, tool)) {
        match operations.swap_remove(&tool.name) {
            Some(operation) => drop(drafts.operations.insert(tool.name.clone(), operation)),
            None if tool.effects.is_some() => {}
            None => drop(
                drafts.left_to_model.insert(tool.name.clone(), reasons.swap_remove(&tool.name).unwrap_or_default()),
            ),
        }
    }
    let is_used = |name: &str| drafts.operations.values().any(|operation| operation.resource == name);
    drafts.resources.retain(|name, _| is_used(name) && !scenario.resources.contains_key(name));
    let known: Vec<_> = drafts.resources.keys().chain(scenario.resources.keys()).cloned().collect();
    for resource in drafts.resources.values_mut() {
        resource.parents.retain(|_, parent| known.contains(parent));
        resource.owner.take_if(|owner| !resource.parents.contains_key(owner));
    }
    drafts
}

/// Where the author has put a tool under a resource of another name, its siblings go there too.
fn authors_names(scenario: &Scenario, sketches: &[Sketch]) -> IndexMap<String, String> {
    let mut renamed = IndexMap::new();
    for sketch in sketches.iter().filter(|sketch| !scenario.resources.contains_key(&sketch.resource)) {
        if let Some(written) = scenario.operations.get(&sketch.tool.name).and_then(|entry| entry.0.as_ref()) {
            renamed.entry(sketch.resource.clone()).or_insert(written.resource.clone());
        }
    }
    renamed
}

/// An author's effects, and a state that is only what a log has shown, each leave less to the engine.
fn as_far_as_allowed(scenario: &Scenario, tool: &Tool, operation: Operation) -> Result<Operation, String> {
    let is_about_one_record = matches!(operation.kind, Kind::Read | Kind::Update | Kind::Replace | Kind::Action);
    let is_complete = scenario.resources.get(&operation.resource).is_some_and(|resource| resource.complete);
    if tool.effects.is_none() && (is_complete || !scenario.partial_state || operation.kind == Kind::Read) {
        return Ok(operation);
    }
    if !is_about_one_record {
        return Err("the state is partial, so the engine cannot tell what there is".into());
    }
    let mut showing = Operation::new(Kind::Action, &operation.resource);
    showing.details.at = operation.details.at;
    showing.details.args = operation.details.args;
    showing.details.args.retain(|_, role| role.names_a_record());
    if tool.effects.is_none() {
        showing.details.invent = vec![EVERY_FIELD.into()];
    }
    Ok(showing)
}
