//! Reads recorded episodes in other programs' formats. Each record's format is told from its content.

mod agent_world;
mod atif;
mod chat;
pub mod file;
mod input;
mod log;
mod paper;
pub mod records;
mod responses;
mod swe_agent;
#[cfg(test)]
pub mod tests;
mod transcript;

use anyhow::{Result, bail};
use serde_json::Value;

use super::fields::{field, first_of, text_of};
use super::native::FORMAT_VERSION;
use crate::sim::text::check_version;

pub use log::{COMMAND_TOOL, Event, Exchange, Log};

/// `around` is what the file says outside its records, such as tau2's policy.
pub fn read(record: &Value, around: &Value) -> Result<Vec<Log>> {
    let has = |key: &str| !field(record, key).is_null();
    if let Some(own) = record.get("maskworld").filter(|own| own.is_object()) {
        check_version("export", own["version"].as_u64(), FORMAT_VERSION)?;
    }
    let mut log = match () {
        () if has("steps") && (has("schema_version") || has("agent")) => atif::read(record),
        () if field(record, "trajectory").is_array() || field(record, "history").is_array() => swe_agent::read(record),
        () if has("system_str") || has("current_prompt") => agent_world::read(record)?,
        () if responses::recognises(record) => responses::read(record),
        () if paper::recognises(record) => paper::read(record)?,
        () if chat::messages_of(record).is_some() => chat::read(record, around),
        () if transcript::recognises(record) => return Ok(transcript::read(record)),
        () => bail!("this is no log format that maskworld knows"),
    };
    let ids = ["id", "task_id", "trial", "instance_id", "session_id", "turn_idx"].map(|key| field(record, key));
    log.label =
        ids.iter().filter(|id| id.is_string() || id.is_number()).map(|id| text_of(id)).collect::<Vec<_>>().join(" ");
    let reward = first_of(record, &["reward"]).unwrap_or(&field(record, "reward_info")["reward"]);
    log.reward = reward.as_bool().map(f64::from).or(text_of(reward).trim().parse().ok()).filter(|own| own.is_finite());
    if log.events.is_empty() {
        bail!("it has no messages");
    }
    Ok(vec![log])
}
