//! Turns a real environment's exchanges into a trajectory's steps, without their secrets.

use std::sync::Arc;

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::Value;

use super::{Opening, Reply};
use crate::data::formats::logs::{self, Event, Exchange, Log};
use crate::data::formats::recording::Spelling;
use crate::data::formats::steps::nodes;
use crate::data::learning::{Depth, Inferrer};
use crate::data::redaction::Redactor;
use crate::sim::episode::{Entry, Trajectory};
use crate::sim::scenario::action::{Message, Speaker};
use crate::sim::scenario::{Action, Domain, Scenario};
use crate::sim::world::Outcome;

#[derive(Default, Serialize)]
pub struct Totals {
    pub trajectories: usize,
    pub steps: usize,
    pub errors: usize,
    pub secrets: usize,
    pub attachments: usize,
    /// Calls that `--allow` kept from the environment.
    pub not_allowed: usize,
}

pub struct Transcriber {
    inferrer: Inferrer,
    /// In place of the environment's own.
    name: Option<String>,
    pub totals: Totals,
}

pub struct Transcript {
    pub log: Log,
    /// Before its first step.
    pub start: Trajectory,
    /// As an agent is given it, with the task as the environment worded it.
    pub scenario: Arc<Scenario>,
}

impl Transcriber {
    pub fn new(name: Option<String>) -> Self {
        Self { inferrer: Inferrer::new("recorded", Depth::Rules), name, totals: Totals::default() }
    }

    fn redact(&mut self, work: impl FnOnce(&mut Redactor)) {
        let mut redactor = Redactor::default();
        work(&mut redactor);
        self.totals.secrets += redactor.replaced;
    }

    fn redacted(&mut self, text: &str) -> String {
        let mut text = text.to_owned();
        self.redact(|redactor| redactor.text(&mut text));
        text
    }

    pub fn begin(&mut self, opening: &Opening, label: String) -> Result<Transcript> {
        let mut tools = opening.tools.clone();
        self.redact(|redactor| redactor.json(&mut tools));
        let mut log = Log {
            format: "recording",
            label,
            name: self.name.clone().or(opening.name.clone()),
            domain: Domain::Tools,
            policy: self.redacted(&opening.instructions),
            tools,
            ..Log::default()
        };
        let text = self.redacted(opening.prompt.trim());
        log.events.extend((!text.is_empty()).then_some(Event::Say(Message { speaker: Speaker::User, text })));
        let scenario = self.inferrer.scenario(&log)?.open()?;
        let mut trajectory = Trajectory::new(Arc::new(scenario.clone()));
        for node in nodes(&log) {
            trajectory.add(node.parent, node.entry).map(drop)?;
        }
        let mut scenario = scenario;
        scenario.task.clone_from(&opening.prompt);
        Ok(Transcript { log, start: trajectory, scenario: Arc::new(scenario) })
    }

    pub fn add(&mut self, log: &mut Log, action: &Action, reply: &Reply) -> Result<Entry> {
        let mut arguments = Value::from(action.arguments.clone());
        self.redact(|redactor| redactor.json(&mut arguments));
        let arguments: serde_json::Map<_, _> = serde_json::from_value(arguments)?;
        let action = match &action.command {
            Some(_) => logs::command(arguments.values().find_map(Value::as_str).unwrap_or_default()),
            None => Action { name: action.name.clone(), arguments, command: None },
        };
        let is_error = reply.failed();
        log.events.push(Event::Call(Exchange {
            spelling: Spelling { id: format!("call_{}", log.events.len()), ..Spelling::default() },
            action,
            parallel: false,
            reply: Some(self.redacted(&reply.text)),
            outcome: if is_error { Outcome::Error } else { Outcome::Ok },
            is_inferred: reply.is_error.is_none(),
            fault: None,
            spans: None,
            sent: None,
        }));
        log.reward = log.reward.into_iter().chain(reply.reward).reduce(|sum, more| sum + more);
        self.totals.errors += usize::from(is_error);
        self.totals.attachments += reply.attachments;
        Ok(nodes(log).pop().context("a call makes a node")?.entry)
    }

    /// Its replies become the tools' examples in later episodes.
    pub fn end(&mut self, log: &Log) -> Result<()> {
        self.inferrer.scenario(log).map(drop)
    }
}
