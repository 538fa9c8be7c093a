//! The agent's view, for training agents: one conversation for each branch, as far as its calls are all chosen.

use serde_json::{Value, json};

use super::Chosen;
use super::history::messages;
use crate::data::formats::native::FORMAT_VERSION;
use crate::sim::episode::trajectory::{follows_rejection, path_to};

pub fn rows(chosen: &Chosen) -> Vec<Value> {
    tips(chosen).into_iter().map(|tip| row(chosen, tip)).collect()
}

/// Each counterexample, against the branch that it parts from.
pub fn pairs(chosen: &Chosen) -> Vec<Value> {
    let nodes = chosen.nodes;
    let tips = tips(chosen);
    let is_rejected = follows_rejection(nodes);
    let mut pairs = Vec::new();
    for (&fork, notes) in chosen.notes.iter().filter(|(_, notes)| notes.is_counterexample) {
        let good = nodes[fork].parent.and_then(|shared| chosen.tip_below(shared)).filter(|tip| tips.contains(tip));
        let Some((good, bad)) = good.zip(chosen.tip_below(fork).filter(|&tip| !is_rejected[tip])) else { continue };
        let mut pair = row(chosen, good);
        let [mut better, mut worse] = [good, bad].map(|tip| conversation(chosen, &path_to(nodes, Some(tip))));
        let shared = better.iter().zip(&worse).take_while(|(one, other)| one == other).count();
        pair["maskworld"]["rejected_reward"] = chosen.rewards.after(bad).unwrap_or_default().into();
        pair["maskworld"]["flaw"] = notes.name.as_str().into();
        let continued = better.split_off(shared);
        pairs.push(json!({
            "prompt": better, "chosen": continued, "rejected": worse.split_off(shared),
            "tools": pair["tools"].take(), "maskworld": pair["maskworld"].take(),
        }));
    }
    pairs
}

/// The ends of the branches to export. A counterexample is none of them, since an agent would learn to copy it.
fn tips(chosen: &Chosen) -> Vec<usize> {
    let nodes = chosen.nodes;
    // Whether a node's whole path may be exported, and whether it has a chosen call on it.
    let mut paths: Vec<(bool, bool)> = Vec::new();
    let mut is_tip = vec![true; nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        let (is_whole, has_call) = node.parent.map_or((true, false), |parent| paths[parent]);
        let is_chosen = chosen.calls.binary_search(&index).is_ok();
        let is_context = node
            .entry
            .as_call()
            .is_none_or(|(step, _)| step.decided_by == crate::sim::episode::step::DecidedBy::Context);
        let is_counterexample = chosen.notes.get(&index).is_some_and(|notes| notes.is_counterexample);
        paths.push((is_whole && (is_chosen || is_context) && !is_counterexample, has_call || is_chosen));
        if let Some(parent) = node.parent.filter(|_| paths[index].0) {
            is_tip[parent] = false;
        }
    }
    (0..nodes.len()).filter(|&index| paths[index] == (true, true) && is_tip[index]).collect()
}

fn conversation(chosen: &Chosen, path: &[usize]) -> Vec<Value> {
    let Chosen { nodes, scenario, .. } = *chosen;
    let simulated = || {
        let task = nodes[path[0]].entry.as_call().map(|_| json!({"role": "user", "content": scenario.task}));
        let system = json!({"role": "system", "content": scenario.rules_for_agents().join("\n")});
        [system].into_iter().chain(task).chain(with_remarks_in_calls(messages(nodes, path))).collect()
    };
    let recorded = |recording| super::conversation::messages(recording, nodes, path);
    let mut messages = chosen.recording.map_or_else(simulated, recorded);
    arguments_as_objects(&mut messages);
    messages
}

/// Chat templates want turns to alternate, so what the agent says before a call goes into that call's message.
fn with_remarks_in_calls(messages: Vec<Value>) -> Vec<Value> {
    let mut joined: Vec<Value> = Vec::new();
    for mut message in messages {
        let is_remark = |last: &mut Value| last["role"] == "assistant" && last["tool_calls"].is_null();
        if message["tool_calls"].is_array()
            && let Some(mut remark) = joined.pop_if(is_remark)
        {
            message["content"] = remark["content"].take();
        }
        joined.push(message);
    }
    joined
}

fn row(chosen: &Chosen, tip: usize) -> Value {
    let nodes = chosen.nodes;
    let scenario = chosen.scenario;
    let path = path_to(nodes, Some(tip));
    let tools = scenario.tools.iter().filter(|tool| tool.command.0.is_empty() || tool.parameters.is_some()).map(|tool| {
        let parameters = tool.parameters.as_ref().map_or(json!({"type": "object", "properties": {}}), |schema| schema.standalone());
        json!({"type": "function", "function": {"name": tool.name, "description": tool.description, "parameters": parameters}})
    });
    let reward = chosen.rewards.after(tip);
    let steps = path.iter().filter_map(|&node| {
        nodes[node].entry.as_call().map(|(step, revision)| chosen.provenance(node, step, revision, reward))
    });
    json!({
        "messages": conversation(chosen, &path),
        // As a string, or a column-typed loader would pad each tool's schema with every other's keys.
        "tools": Value::from_iter(tools).to_string(),
        "maskworld": {
            "version": FORMAT_VERSION, "scenario": scenario.name, "trajectory": chosen.uid,
            "reward": reward.unwrap_or_default(), "has_reward": reward.is_some(),
            "steps": steps.collect::<Vec<_>>(),
        },
    })
}

/// OpenAI's API has them as a string, which a chat template would encode a second time.
fn arguments_as_objects(messages: &mut [Value]) {
    let lists = messages.iter_mut().filter_map(|message| message.get_mut("tool_calls")?.as_array_mut());
    for call in lists.flatten() {
        let arguments = &mut call["function"]["arguments"];
        if let Some(object) = arguments.as_str().and_then(|text| text.parse().ok()) {
            *arguments = object;
        }
    }
}
