//! What a set of logs can tell: where episodes start, what was tried, what came back, and what it earned.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::predictor::Predictor;
use crate::episode::Moment;
use crate::formats::inference::{Inferrer, nodes, restarted};
use crate::formats::logs::records::each_record;
use crate::formats::logs::{self, Event, Log};
use crate::json::spaced;
use crate::scenario::action::Speaker;
use crate::scenario::{Action, Scenario};
use crate::text::{digest, words};
use crate::world::Outcome;

const LEAST_LOGS: usize = 10;

#[derive(Clone, Debug)]
pub struct Exchange {
    pub action: Action,
    pub reply: String,
    pub outcome: Outcome,
}

pub struct History {
    /// Those that episodes start from.
    logs: Vec<Log>,
    /// Every tool that the logs use, with an example of each.
    pooled: Arc<Scenario>,
    /// Each logged exchange, with the words that it is found by.
    exchanges: Vec<(BTreeSet<String>, Exchange)>,
    situations: HashSet<String>,
    pub predictor: Predictor,
    pub digest: String,
}

fn exchanges(log: &Log) -> Vec<Exchange> {
    let answered = |own: &logs::Exchange| {
        Some(Exchange { action: own.action.clone(), reply: own.reply.clone()?, outcome: own.outcome })
    };
    log.exchanges().filter_map(answered).collect()
}

impl Exchange {
    /// A tool's name, or a command's first word.
    pub fn verb(action: &Action) -> &str {
        action.command.as_ref().and_then(|line| line.split_whitespace().next()).unwrap_or(&action.name)
    }
}

/// Which tool, with which arguments, after what.
fn situation(before: Option<&Exchange>, action: &Action) -> String {
    let names: BTreeSet<_> = action.arguments.keys().collect();
    spaced(&(before.map(|own| (Exchange::verb(&own.action), own.outcome)), Exchange::verb(action), names))
}

fn cues(before: Option<&Exchange>, action: &Action) -> BTreeSet<String> {
    let earlier =
        before.map_or(vec!["<".into()], |own| words(&own.reply).iter().map(|word| format!("<{word}")).collect());
    words(&action.to_string()).into_iter().chain(earlier).collect()
}

impl History {
    pub fn read(files: &[PathBuf]) -> Result<Self> {
        let mut all = Vec::new();
        for file in files {
            let mut read = || {
                each_record(std::fs::File::open(file)?, &mut |record| {
                    let logs = record.value.and_then(|value| logs::read(&value, record.around));
                    logs.map(|logs| all.extend(logs)).with_context(|| record.place.clone())
                })
            };
            read().with_context(|| file.display().to_string())?;
        }
        Self::new(all)
    }

    pub fn new(mut logs: Vec<Log>) -> Result<Self> {
        let rewarded: Vec<_> = logs.iter().filter_map(|log| Some((exchanges(log), log.reward?))).collect();
        ensure!(
            rewarded.len() >= LEAST_LOGS,
            "scoring needs {LEAST_LOGS} logs with a `reward`, and {} of these have one",
            rewarded.len()
        );
        ensure!(
            rewarded.iter().any(|own| own.1 != rewarded[0].1),
            "every log has the same reward, so nothing can be learned from them"
        );
        // As one family of logs, which comes to hold every tool and an example of each.
        let (mut inferrer, first) = (Inferrer::new("logs"), Log { events: Vec::new(), ..logs[0].clone() });
        logs.iter()
            .try_for_each(|log| inferrer.scenario(&Log { events: log.events.clone(), ..first.clone() }).map(drop))?;
        let (pooled, mut found, mut situations) =
            (Arc::new(inferrer.scenario(&first)?.open()?), Vec::new(), HashSet::new());
        for own in logs.iter().map(exchanges) {
            for (index, exchange) in own.iter().enumerate() {
                situations.insert(situation(own[..index].last(), &exchange.action));
                found.push((cues(own[..index].last(), &exchange.action), exchange.clone()));
            }
        }
        let digest = digest(&serde_json::to_vec(&(&logs, logs.iter().map(|log| log.reward).collect::<Vec<_>>()))?);
        // A log that writes before it reads never shows the state that it began in.
        let reads_first = |log: &Log| {
            let first = log.exchanges().find(|own| own.outcome == Outcome::Ok);
            first.and_then(|own| pooled.tool(&own.action.name)).is_some_and(|tool| tool.is_read_only())
        };
        if logs.iter().any(reads_first) {
            logs.retain(reads_first);
        }
        Ok(Self { logs, pooled, exchanges: found, situations, predictor: Predictor::fit(&rewarded), digest })
    }

    /// One log's beginning: its first request, and the records that it read before it changed any.
    pub fn start(&self, draw: u64) -> Result<Scenario> {
        let (log, mut moment) =
            (&self.logs[(draw % self.logs.len() as u64) as usize], Moment::start(self.pooled.clone()));
        for (step, revision) in nodes(log).iter().filter_map(|node| node.entry.as_call()) {
            if step.outcome == Outcome::Ok
                && !self.pooled.tool(&step.action.name).is_some_and(|tool| tool.is_read_only())
            {
                break;
            }
            moment.after_step(step, &revision.observation.text())?;
        }
        let request = log.events.iter().find_map(|event| match event {
            Event::Say(message) if message.speaker == Speaker::User => Some(message.text.as_str()),
            _ => None,
        });
        restarted(&self.pooled, request.unwrap_or_default(), &moment.state.data)
    }

    pub fn has_seen(&self, before: Option<&Exchange>, action: &Action) -> bool {
        self.situations.contains(&situation(before, action))
    }

    /// The logged call of that tool which shares the most words with this one and with the reply before it.
    pub fn nearest(&self, before: Option<&Exchange>, action: &Action) -> Option<&Exchange> {
        let wanted = cues(before, action);
        let overlap =
            |own: &BTreeSet<String>| own.intersection(&wanted).count() as f64 / own.union(&wanted).count() as f64;
        let same_tool = self.exchanges.iter().filter(|(_, own)| Exchange::verb(&own.action) == Exchange::verb(action));
        same_tool.map(|(cues, own)| (overlap(cues), own)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, own)| own)
    }
}
