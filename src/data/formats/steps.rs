//! A log as a trajectory's steps, and those steps as a log again.

use anyhow::Result;
use serde_json::json;

use super::logs::{Event, Exchange, Log, Sent};
use super::recording::{Recording, Spelling};
use crate::data::learning::example;
use crate::sim::canvas::{Source, Span};
use crate::sim::episode::step::DecidedBy;
use crate::sim::episode::trajectory::{Node, path_to};
use crate::sim::episode::{Entry, EpisodeState, Observation, Step, Trajectory};
use crate::sim::scenario::action::{Message, Speaker};
use crate::sim::scenario::{Data, FORMAT_VERSION, Scenario, yaml};
use crate::sim::steer::{Firing, Steering};
use crate::sim::world::Outcome;

/// A call that got no reply stays in the history as something that the agent said.
pub fn nodes(log: &Log) -> Vec<Node> {
    let last = log.events.iter().rposition(|event| matches!(event, Event::Call(Exchange { reply: Some(_), .. })));
    let mut steering = Steering::default();
    let mut follows_call = false;
    let mut entry = |(index, event): (usize, &Event)| {
        let after_call = std::mem::take(&mut follows_call);
        let (exchange, text) = match event {
            Event::Say(message) => return Entry::Message(message.clone()),
            Event::Call(Exchange { action, reply: None, .. }) => {
                return Entry::Message(Message { speaker: Speaker::Agent, text: format!("(no reply) {action}") });
            }
            Event::Call(exchange @ Exchange { reply: Some(text), .. }) => (exchange, text),
        };
        let steering_before = steering.clone();
        let is_last = Some(index) == last;
        steering.count(&exchange.action);
        follows_call = true;
        let directives = log.directives.iter().filter(|_| is_last).filter_map(|text| text.clone().try_into().ok());
        let step = Step {
            action: exchange.action.clone(),
            parallel: exchange.parallel && after_call,
            outcome: exchange.outcome,
            decided_by: if log.last_only && !is_last { DecidedBy::Context } else { DecidedBy::Log },
            fault: exchange.fault.clone(),
            firings: directives.map(|directive| Firing { directive, why: "recorded".into() }).collect(),
            changes: Vec::new(),
            outside_changes: Vec::new(),
            status: exchange.sent.as_ref().map(|sent| sent.status).filter(|_| exchange.outcome == Outcome::Error),
            headers: Vec::new(),
            sound_reply: None,
            waited: None,
            state_shown: if is_last { log.context.clone() } else { Vec::new() },
            outcome_trace: None,
            trace: Default::default(),
            settings: Default::default(),
            model: None,
            steering_before,
            steering: steering.clone(),
        };
        let spans =
            exchange.spans.clone().unwrap_or_else(|| vec![Span { text: text.clone(), source: Source::Recorded }]);
        Entry::call(step, Observation { spans, ..Observation::default() })
    };
    log.events.iter().enumerate().map(|event| Node { parent: event.0.checked_sub(1), entry: entry(event) }).collect()
}

/// Its keys are the indexes of [`nodes`].
pub fn recording(log: &Log) -> Recording {
    let spelling = |(node, event): (usize, &Event)| {
        let Event::Call(call) = event else { return None };
        let unanswered = call.reply.is_none().then(|| call.action.clone());
        Some((node, Spelling { unanswered, parallel: call.parallel, ..call.spelling.clone() }))
    };
    let calls = log.events.iter().enumerate().filter_map(spelling).collect();
    Recording { reward: log.reward, system_prompt: log.policy.clone(), calls }
}

/// A log's scenario with what its own replies show: an example for each tool, and each record as first seen.
/// It is for saving and editing; replaying against it would give the answers away.
pub fn completed(trajectory: &Trajectory) -> Result<Scenario> {
    let mut scenario = Scenario::clone(trajectory.scenario());
    if !scenario.partial_state || scenario.source.path.is_some() || scenario.source.separate_state {
        return Ok(scenario);
    }
    let mut file = yaml::parse::<Data>(&scenario.source.text)?.to_json();
    let mut state = scenario.state.clone();
    let mut episode_state = EpisodeState::start(trajectory.scenario().clone());
    for (step, revision) in
        trajectory.nodes().iter().filter_map(|node| node.entry.as_call()).filter(|(step, _)| step.is_recorded())
    {
        let reply = revision.observation.text();
        for change in episode_state.changes_of(step, &reply).into_iter().filter(|change| change.before.is_none()) {
            state.put(&change.address.0, change.after)?;
        }
        episode_state.after_step(step, &reply)?;
        let mut tools = file["tools"].as_array_mut().into_iter().flatten();
        let tool = tools.find(|tool| {
            tool["name"] == step.action.name.as_str() && tool["examples"].is_null() && tool["command"].is_null()
        });
        if let Some((tool, example)) = tool.filter(|_| step.outcome == Outcome::Ok).zip(example(&step.action, &reply)) {
            tool["examples"] = json!([example]);
        }
    }
    file["state"] = state.to_json();
    if let Some(form) = &episode_state.scenario.refusal_form {
        file["version"] = FORMAT_VERSION.into();
        file["refusal_form"] = json!(form);
    }
    scenario.source.text = yaml::write(&file)?;
    Ok(scenario)
}

/// The branch that a log made, without what was simulated beside it. It says nothing of tools or rules.
pub fn log_of(nodes: &[Node]) -> Log {
    let last = nodes.iter().rposition(|node| node.entry.as_call().is_some_and(|(step, _)| step.is_recorded()));
    let mut log = Log::default();
    for node in path_to(nodes, last) {
        match &nodes[node].entry {
            Entry::Message(message) => log.events.push(Event::Say(message.clone())),
            entry => log.events.extend(entry.as_call().map(|(step, revision)| {
                Event::Call(Exchange {
                    spelling: Spelling::default(),
                    action: step.action.clone(),
                    parallel: step.parallel,
                    reply: Some(revision.observation.text()),
                    outcome: step.outcome,
                    is_inferred: false,
                    fault: step.fault.clone(),
                    spans: None,
                    sent: step.status.map(|status| Sent { status, ..Sent::default() }.into()),
                })
            })),
        }
    }
    log
}
