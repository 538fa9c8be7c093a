//! What a set of logs can tell: where episodes start, what was tried, what came back, and what it earned.

use std::collections::{BTreeSet, HashSet};

use anyhow::{Result, ensure};

use super::predictor::Predictor;
use super::record::AnsweredCall;
use crate::data::formats::logs::{self, Log};
use crate::data::learning::{Depth, Given, Learned, Start};
use crate::sim::json::spaced;
use crate::sim::scenario::{Action, Scenario};
use crate::sim::text::{digest, words};

const LEAST_LOGS: usize = 10;

pub struct History {
    world: Learned,
    /// The indexes of the logs that episodes start from.
    starts: Vec<usize>,
    /// What was learned in words, a line for each tool.
    pub learned: Vec<String>,
    /// Each logged exchange, with the words that it is found by.
    exchanges: Vec<(BTreeSet<String>, AnsweredCall)>,
    situations: HashSet<String>,
    pub predictor: Predictor,
    pub digest: String,
}

fn exchanges(log: &Log) -> Vec<AnsweredCall> {
    let answered = |exchange: &logs::Exchange| {
        Some(AnsweredCall {
            action: exchange.action.clone(),
            reply: exchange.reply.clone()?,
            outcome: exchange.outcome,
        })
    };
    log.exchanges().filter_map(answered).collect()
}

/// Which tool, with which arguments, after what.
fn situation(before: Option<&AnsweredCall>, action: &Action) -> String {
    let names: BTreeSet<_> = action.arguments.keys().collect();
    spaced(&(
        before.map(|earlier| (AnsweredCall::verb(&earlier.action), earlier.outcome)),
        AnsweredCall::verb(action),
        names,
    ))
}

fn cues(before: Option<&AnsweredCall>, action: &Action) -> BTreeSet<String> {
    let earlier = before
        .map_or(vec!["<".into()], |earlier| words(&earlier.reply).iter().map(|word| format!("<{word}")).collect());
    words(&action.to_string()).into_iter().chain(earlier).collect()
}

impl History {
    pub fn new(logs: &[Log], depth: Depth) -> Result<Self> {
        let answered: Vec<_> = logs.iter().map(exchanges).collect();
        let episodes = logs.iter().zip(&answered);
        let rewarded: Vec<_> =
            episodes.filter_map(|(log, calls)| Some(((log.task(), &calls[..]), log.reward?))).collect();
        ensure!(
            rewarded.len() >= LEAST_LOGS,
            "scoring needs {LEAST_LOGS} logs with a `reward`, and {} of these have one",
            rewarded.len()
        );
        ensure!(
            rewarded.iter().any(|log| log.1 != rewarded[0].1),
            "every log has the same reward, so nothing can be learned from them"
        );
        let mut found = Vec::new();
        let mut situations = HashSet::new();
        for calls in &answered {
            for (index, exchange) in calls.iter().enumerate() {
                situations.insert(situation(calls[..index].last(), &exchange.action));
                found.push((cues(calls[..index].last(), &exchange.action), exchange.clone()));
            }
        }
        let digest = digest(&serde_json::to_vec(&(&logs, logs.iter().map(|log| log.reward).collect::<Vec<_>>()))?);
        let world = Learned::from_logs(logs, Given::default(), depth)?;
        // A log that writes before it reads never shows the state that it began in.
        let mut starts: Vec<_> =
            (0..logs.len()).filter(|&index| world.state(Start::Episode(index)).child_count() > 0).collect();
        if starts.is_empty() {
            starts.extend(0..logs.len());
        }
        let learned = if depth == Depth::Rules { world.summary() } else { Vec::new() };
        Ok(Self { world, starts, learned, exchanges: found, situations, predictor: Predictor::fit(&rewarded), digest })
    }

    /// One log's beginning: its first request, and its records as they were before it changed any.
    pub fn start(&self, draw: u64) -> Result<Scenario> {
        self.world.scenario(Start::Episode(self.starts[(draw % self.starts.len() as u64) as usize]))
    }

    pub fn has_seen(&self, before: Option<&AnsweredCall>, action: &Action) -> bool {
        self.situations.contains(&situation(before, action))
    }

    /// The logged call of that tool which shares the most words with this one and with the reply before it.
    pub fn nearest(&self, before: Option<&AnsweredCall>, action: &Action) -> Option<&AnsweredCall> {
        let wanted = cues(before, action);
        let overlap = |other_cues: &BTreeSet<String>| {
            other_cues.intersection(&wanted).count() as f64 / other_cues.union(&wanted).count() as f64
        };
        let same_tool =
            self.exchanges.iter().filter(|(_, call)| AnsweredCall::verb(&call.action) == AnsweredCall::verb(action));
        same_tool.map(|(cues, call)| (overlap(cues), call)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, call)| call)
    }
}
