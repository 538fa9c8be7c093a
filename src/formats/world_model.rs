//! The chat JSONL of the MDLM world-model paper (arXiv 2607.16204): a system prompt, the state and
//! action as the user's turn, and the observation as the assistant's.

use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};

use crate::episode::trajectory::{Node, Revision};
use crate::episode::{Decision, Entry, Step};
use crate::json::spaced;
use crate::scenario::action::Speaker;
use crate::scenario::{Action, Scenario};

const FORMAT_VERSION: u32 = 1;
/// Whole histories would make a long trajectory's export grow with the square of its length.
const HISTORY_NODES: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    Accepted,
    /// Accepted steps, and those that nobody has decided on.
    NotRejected,
}

/// Returns how many rows it wrote.
pub fn write(
    out: &mut impl Write,
    id: i64,
    scenario: &Scenario,
    nodes: &[Node],
    selection: Selection,
) -> Result<usize> {
    let mut rows = 0;
    for (number, node) in nodes.iter().enumerate() {
        let Some((step, revision)) = node.entry.as_call() else { continue };
        if revision.decision.map_or(selection == Selection::NotRejected, |decision| decision == Decision::Accepted) {
            let user = format!(
                "State: {}\n\nAction: {}",
                spaced(&history(nodes, number)),
                spaced(&[call_message(&[(number, &step.action)])])
            );
            let messages =
                [("system", system_prompt(scenario, step)), ("user", user), ("assistant", revision.observation.text())];
            let messages = messages.map(|(role, content)| json!({"role": role, "content": content}));
            writeln!(
                out,
                "{}",
                json!({"messages": messages, "maskworld": provenance(id, number, scenario, step, revision)})
            )?;
            rows += 1;
        }
    }
    Ok(rows)
}

fn system_prompt(scenario: &Scenario, step: &Step) -> String {
    let bullets =
        |items: Vec<String>| if items.is_empty() { "- none".to_owned() } else { format!("- {}", items.join("\n- ")) };
    let tools = scenario.tools.iter().map(|tool| {
        let returns = tool.returns.as_ref().map(|schema| format!(" -> {}", spaced(&schema.json))).unwrap_or_default();
        let description =
            if tool.description.is_empty() { String::new() } else { format!(": {}", tool.description.trim()) };
        format!("{}{returns}{description}", tool.signature())
    });
    let state = std::iter::once(format!("Task: {}", scenario.task.trim())).chain(step.state_shown.iter().cloned());
    let sections = [
        ("ENVIRONMENT STATE", state.collect::<Vec<_>>().join("\n")),
        (
            "TASK CONTEXT",
            format!("You are the {} environment. Predict its reply to the agent's action.", scenario.name),
        ),
        ("TOOL SCHEMAS", bullets(tools.collect())),
        ("DOMAIN RULES", bullets(scenario.rules.iter().map(|rule| rule.trim().to_owned()).collect())),
        ("STEERING DIRECTIVES", bullets(step.firings.iter().map(|firing| firing.directive.to_string()).collect())),
    ];
    let sections = sections.map(|(heading, body)| format!("## {heading}\n{body}\n\n")).concat();
    format!("{sections}PREDICTION TARGET: the observation that {} returns.", step.action.name)
}

fn call_message(calls: &[(usize, &Action)]) -> Value {
    if let [(_, Action { command: Some(command), .. })] = calls {
        return json!({"role": "assistant", "content": command});
    }
    let call = |(number, action): &(usize, &Action)| json!({"id": format!("call_{number}"), "type": "function", "function": {"name": action.name, "arguments": spaced(&action.arguments)}});
    json!({"role": "assistant", "content": "", "tool_calls": calls.iter().map(call).collect::<Vec<_>>()})
}

/// The agent's messages before a node. It has not yet seen the replies of the node's own parallel group.
fn history(nodes: &[Node], node: usize) -> Vec<Value> {
    let is_parallel = |index: &usize| nodes[*index].entry.as_call().is_some_and(|(step, _)| step.parallel);
    let upwards = std::iter::successors(Some(node), |&index| nodes[index].parent);
    let mut earlier: Vec<_> = upwards.skip_while(is_parallel).skip(1).take(HISTORY_NODES).collect();
    earlier.reverse();
    let mut messages = Vec::new();
    for group in earlier.chunk_by(|_, next| is_parallel(next)) {
        if let Entry::Message(message) = &nodes[group[0]].entry {
            messages.push(json!({"role": if message.speaker == Speaker::User { "user" } else { "assistant" }, "content": message.text}));
            continue;
        }
        let calls: Vec<_> = group.iter().filter_map(|&index| Some((index, nodes[index].entry.as_call()?))).collect();
        messages.push(call_message(&calls.iter().map(|&(index, (step, _))| (index, &step.action)).collect::<Vec<_>>()));
        messages.extend(calls.iter().map(|(index, (step, revision))| match step.action.command {
            Some(_) => json!({"role": "user", "content": revision.observation.text()}),
            None => {
                json!({"role": "tool", "tool_call_id": format!("call_{index}"), "content": revision.observation.text()})
            }
        }));
    }
    messages
}

/// No field is ever null or an empty list, so that column-typed loaders infer one schema from any row.
fn provenance(id: i64, number: usize, scenario: &Scenario, step: &Step, revision: &Revision) -> Value {
    let model = step.model.clone().unwrap_or_default();
    json!({
        "version": FORMAT_VERSION,
        "scenario": scenario.name,
        "trajectory": id,
        "node": number,
        "accepted": revision.decision == Some(Decision::Accepted),
        "outcome": step.outcome,
        "fault": step.fault.as_deref().unwrap_or_default(),
        "grounding": step.settings.grounding,
        "seed": step.settings.sampler.seed,
        "model": model.model,
        "adapter": model.adapter.unwrap_or_default(),
        "spans": revision.observation.spans,
    })
}
