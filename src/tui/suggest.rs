//! The line that Enter runs when nothing is typed.

use serde_json::{Map, json};

use super::complete::values;
use crate::episode::{Entry, Trajectory};
use crate::scenario::schema::types;
use crate::scenario::{Action, Line, Tool};

/// The demo's next line that this branch has not played; after the demo, a call to a tool not yet tried.
pub fn suggestion(trajectory: &Trajectory) -> Option<String> {
    let (scenario, steering) = (trajectory.scenario(), &trajectory.now.steering);
    let entries = || trajectory.branch().iter().map(|&node| &trajectory.nodes()[node].entry);
    let mut played = entries();
    let mut was_played = |text: &&String| match Line::parse(text, scenario) {
        // A call that a forced fault spoiled is suggested again, as an agent would retry it, unless the demo forced it.
        Ok(Line::Calls(calls)) => calls.iter().all(|call| {
            played.any(|entry| {
                entry.as_call().is_some_and(|(step, _)| {
                    let scripted =
                        step.firings.iter().all(|firing| scenario.demo.contains(&format!("/{}", firing.directive)));
                    step.action == *call && (step.fault.is_none() || scripted)
                })
            })
        }),
        Ok(Line::Say(message)) => played.any(|entry| *entry == Entry::Message(message.clone())),
        Ok(Line::Steer(directive)) => steering.directives.iter().any(|armed| armed.directive == directive),
        Err(_) => true,
    };
    if !scenario.demo.is_empty() {
        return scenario.demo.iter().find(|text| !was_played(text)).cloned();
    }
    let is_new = |tool: &&Tool| entries().filter_map(Entry::as_call).all(|(step, _)| step.action.name != tool.name);
    let mut tools: Vec<_> = scenario.tools.iter().filter(is_new).collect();
    tools.sort_by_key(|tool| !tool.is_read_only());
    tools
        .into_iter()
        .take(20)
        .map(|tool| example_call(tool, trajectory))
        .find(|action| scenario.objection(action).is_none())
        .map(|action| action.to_string())
}

fn example_call(tool: &Tool, trajectory: &Trajectory) -> Action {
    let required = tool.arguments().into_iter().filter(|argument| argument.required);
    let invented = required.map(|argument| {
        let known = values(tool, &argument.name, "", &trajectory.now).first().map(|value| value.to_json());
        let declared = ["default", "example"]
            .iter()
            .find_map(|key| argument.schema.get(key))
            .or(argument.schema["examples"].get(0))
            .cloned();
        let plain = match types(&argument.schema).first().copied() {
            Some("integer" | "number") => json!(1),
            Some("array") => json!([]),
            Some("object") => json!({}),
            _ => json!("example"),
        };
        (argument.name, known.or(declared).unwrap_or(plain))
    });
    let arguments: Map<_, _> =
        tool.examples.first().map_or_else(|| invented.collect(), |example| example.arguments.clone());
    Action { name: tool.name.clone(), arguments, command: None }
}
