//! Reads recorded episodes in other programs' formats. Each record's format is told from its content.
//!
//! A file gives [`records`], a record's [`wrappers`] are taken off, and a dialect's module says where its messages lie.
//! [`conversation`] then reads the messages and their parts, whatever the dialect.

mod agent_world;
mod atif;
mod chat;
mod conversation;
pub mod file;
mod frameworks;
mod http;
mod input;
mod inspect;
mod log;
pub mod mapped;
mod message;
mod openhands;
mod padding;
mod paper;
mod parquet;
mod part;
pub mod records;
pub mod routes;
mod session;
mod snapshots;
mod span;
mod style;
mod swe_agent;
#[cfg(test)]
pub mod tests;
mod traces;
mod traffic;
mod transcript;
mod wrappers;

use anyhow::{Context, Result, ensure};
pub use log::{COMMAND_TOOL, Event, Exchange, Log, Omission, command};
use serde_json::Value;
pub use traffic::Sent;

use self::chat::Chat;
use super::fields::{depth, field, first_of, items, text_of};
use super::native::FORMAT_VERSION;
use crate::sim::text::check_version;

/// Exports put a call some levels deeper, and must stay within the 128 that a JSON parser reads.
const MAX_ARGUMENT_DEPTH: usize = 100;

enum Dialect<'a> {
    Traffic(&'a [Value]),
    Atif,
    Adk,
    Bfcl,
    SweAgent,
    AgentWorld,
    Paper(Chat<'a>),
    Chat(Chat<'a>),
    Traces,
    Transcripts,
}

impl<'a> Dialect<'a> {
    fn of(record: &'a Value) -> Option<Self> {
        if let Some(entries) = traffic::entries(record) {
            return Some(Self::Traffic(entries));
        }
        let has = |key: &str| !field(record, key).is_null();
        Some(match () {
            () if field(record, "steps").is_array() && (has("schema_version") || has("agent")) => Self::Atif,
            () if frameworks::is_adk_case(record) => Self::Adk,
            () if frameworks::is_bfcl_result(record) => Self::Bfcl,
            () if swe_agent::recognises(record) => Self::SweAgent,
            () if has("system_str") || has("current_prompt") => Self::AgentWorld,
            () if traces::recognises(record) => Self::Traces,
            () => match Chat::of(record) {
                Some(chat) if paper::recognises(&chat) => Self::Paper(chat),
                Some(chat) => Self::Chat(chat),
                None => transcript::recognises(record).then_some(Self::Transcripts)?,
            },
        })
    }
}

fn is_log(record: &Value, may_be_transcript: bool) -> bool {
    Dialect::of(record).is_some_and(|dialect| may_be_transcript || !matches!(dialect, Dialect::Transcripts))
}

/// `around` is what the file says outside its records, such as tau2's policy.
pub fn read(record: &Value, around: &Value) -> Result<Vec<Log>> {
    read_onto(Log::default(), record, around)
}

/// `earlier` holds the turns of the response that the record follows on from.
fn read_onto(earlier: Log, record: &Value, around: &Value) -> Result<Vec<Log>> {
    if let Some(ours) = record.get("maskworld").filter(|ours| ours.is_object()) {
        check_version("export", ours["version"].as_u64(), FORMAT_VERSION)?;
    }
    let unknown = "this is no log format that maskworld knows; for a layout of your own, see `import --call`";
    let mut logs = match Dialect::of(record).context(unknown)? {
        Dialect::Traffic(entries) => vec![traffic::read(entries)],
        Dialect::Adk => vec![described(frameworks::adk_case(record), record)],
        Dialect::Bfcl => vec![described(frameworks::bfcl_result(record), record)],
        Dialect::Atif => vec![described(atif::read(record), record)],
        Dialect::SweAgent => vec![described(swe_agent::read(record), record)],
        Dialect::AgentWorld => vec![described(agent_world::read(record)?, record)],
        Dialect::Paper(chat) => vec![described(paper::read(&chat, record)?, record)],
        Dialect::Chat(chat) => {
            ensure!(!chat.entries().is_empty(), "its list of messages is empty");
            vec![described(chat.read(around, earlier), record)]
        }
        Dialect::Traces => traces::read(record),
        Dialect::Transcripts => transcript::read(record),
    };
    ensure!(logs.iter().any(|log| !log.events.is_empty()), "it has no call, and no text from a user or an agent");
    for log in &mut logs {
        log.drop_nameless_calls();
        check_depth(log)?;
    }
    Ok(logs)
}

fn check_depth(log: &Log) -> Result<()> {
    for action in log.exchanges().map(|exchange| &exchange.action) {
        let is_shallow = action.arguments.values().all(|value| depth(value) <= MAX_ARGUMENT_DEPTH);
        ensure!(
            is_shallow,
            "its call to {} nests arguments past the limit of {MAX_ARGUMENT_DEPTH} levels",
            action.name
        );
    }
    Ok(())
}

/// With what the record says of the whole episode.
fn described(mut log: Log, record: &Value) -> Log {
    let ids = ["id", "task_id", "trial", "instance_id", "session_id", "turn_idx"].map(|key| field(record, key));
    log.label =
        ids.iter().filter(|id| id.is_string() || id.is_number()).map(|id| text_of(id)).collect::<Vec<_>>().join(" ");
    log.reward = reward(record);
    log.response_id = http::response_id(record).map(str::to_owned);
    // Our `agent` export keeps each reply's outcome beside the messages.
    let steps = items(field(record, "maskworld"), "steps");
    if steps.len() == log.steps() {
        for (exchange, step) in log.answered_mut().zip(steps) {
            if let Ok(outcome) = serde_json::from_value(step["outcome"].clone()) {
                exchange.outcome = outcome;
                exchange.is_inferred = false;
            }
        }
    }
    log
}

fn reward(record: &Value) -> Option<f64> {
    let ours = &record["maskworld"];
    let scored = field(record, "scores").as_object().and_then(|scores| scores.values().next());
    let stated = [
        first_of(record, &["reward"]),
        first_of(field(record, "reward_info"), &["reward"]),
        ours.get("reward").filter(|_| ours["has_reward"] == true),
        scored.and_then(|score| score.get("value")),
        first_of(record, &["resolved", "win", "success", "score"]),
        record.get("target").filter(|target| target.is_boolean()),
    ];
    let number = |reward: &Value| match reward.as_str() {
        // Inspect's grades: correct, partial, incorrect and no answer.
        Some("C") => Some(1.0),
        Some("P") => Some(0.5),
        Some("I" | "N") => Some(0.0),
        _ => reward.as_bool().map(f64::from).or(text_of(reward).trim().parse().ok()),
    };
    stated.into_iter().flatten().find_map(number).filter(|reward| reward.is_finite())
}
