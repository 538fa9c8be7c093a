//! The chat JSONL of the MDLM world-model paper (arXiv 2607.16204): a system prompt, the state and
//! action as the user's turn, and the observation as the assistant's.

use serde_json::{Value, json};

use super::Chosen;
use super::history::{before, call_message, messages};
use crate::episode::{Entry, Step};
use crate::json::spaced;
use crate::scenario::Scenario;

/// Whole histories would make a long trajectory's export grow with the square of its length.
const HISTORY_NODES: usize = 20;

fn message(role: &str, content: String) -> Value {
    json!({"role": role, "content": content})
}

fn prompt(chosen: &Chosen, node: usize, step: &Step) -> [Value; 2] {
    let history = messages(chosen.nodes, &before(chosen.nodes, node, HISTORY_NODES));
    let user = format!("State: {}\n\nAction: {}", spaced(&history), spaced(&[call_message(&[(node, &step.action)])]));
    [message("system", system_prompt(chosen.scenario, step)), message("user", user)]
}

pub fn row(chosen: &Chosen, node: usize) -> Option<Value> {
    let (step, revision) = chosen.nodes.get(node)?.entry.as_call()?;
    let [system, user] = prompt(chosen, node, step);
    let messages = [system, user, message("assistant", revision.observation.text())];
    Some(json!({"messages": messages, "maskworld": chosen.provenance(node, step, revision)}))
}

/// The latest revision is preferred to the first, and a run that was resumed with pins to the one that it replaces.
pub fn preference(chosen: &Chosen, node: usize) -> Option<Value> {
    let Entry::Call { step, revisions } = &chosen.nodes.get(node)?.entry else { return None };
    let (own, latest) = (revisions.first()?.observation.text(), revisions.last()?);
    let first = step.settings.hold.as_ref().map_or(own, |hold| hold.replaces.clone());
    (first != latest.observation.text()).then(|| {
        json!({
            "prompt": prompt(chosen, node, step),
            "chosen": [message("assistant", latest.observation.text())],
            "rejected": [message("assistant", first)],
            "maskworld": chosen.provenance(node, step, latest),
        })
    })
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
    let task = Some(scenario.task.trim()).filter(|task| !task.is_empty()).map(|task| format!("Task: {task}"));
    let state = task.into_iter().chain(step.state_shown.iter().cloned());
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
