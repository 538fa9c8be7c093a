//! Reads recorded episodes in other programs' formats. Each record's format is told from its content.

mod agent_world;
mod atif;
mod chat;
pub mod file;
mod input;
mod paper;
pub mod records;
mod responses;
mod swe_agent;
#[cfg(test)]
pub mod tests;
mod transcript;

use anyhow::{Result, bail};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::sim::canvas::Span;
use crate::sim::replies::reads_as_error;
use crate::sim::scenario::action::{Message, Speaker};
use crate::sim::scenario::{Action, Domain};
use crate::sim::text::check_version;
use crate::sim::world::Outcome;

/// The one tool of an environment that takes plain text.
pub const COMMAND_TOOL: &str = "command";

/// One episode, in no format's terms.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Log {
    pub format: &'static str,
    /// Whatever the record calls itself.
    pub label: String,
    pub name: Option<String>,
    pub domain: Domain,
    pub policy: String,
    /// In any form that `formats::tools` reads.
    pub tools: Value,
    /// Lines about the state, where a format gives them.
    pub context: Vec<String>,
    pub directives: Vec<String>,
    pub events: Vec<Event>,
    /// The record is about its last call; those before it are other records' and only give context.
    pub last_only: bool,
    /// No part of the digest that tells a log imported before.
    #[serde(skip)]
    pub reward: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Event {
    Say(Message),
    Call(Exchange),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Exchange {
    #[serde(skip)]
    id: String,
    pub action: Action,
    pub parallel: bool,
    pub reply: Option<String>,
    pub outcome: Outcome,
    /// Known only for our own exports.
    pub fault: Option<String>,
    pub spans: Option<Vec<Span>>,
}

/// `around` is what the file says outside its records, such as tau2's policy.
pub fn read(record: &Value, around: &Value) -> Result<Vec<Log>> {
    let has = |key: &str| !field(record, key).is_null();
    if let Some(own) = record.get("maskworld").filter(|own| own.is_object()) {
        check_version("export", own["version"].as_u64(), super::export::FORMAT_VERSION)?;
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

/// Keys are matched in any letter case.
pub(super) fn field<'a>(entry: &'a Value, key: &str) -> &'a Value {
    let found = || entry.as_object()?.iter().find(|(own, _)| own.eq_ignore_ascii_case(key)).map(|(_, value)| value);
    entry.get(key).or_else(found).unwrap_or(&Value::Null)
}

pub(super) fn first_of<'a>(entry: &'a Value, keys: &[&str]) -> Option<&'a Value> {
    keys.iter().map(|key| field(entry, key)).find(|value| !value.is_null())
}

fn items<'a>(entry: &'a Value, key: &str) -> &'a [Value] {
    field(entry, key).as_array().map_or(&[], Vec::as_slice)
}

fn is_text_part(part: &Value) -> bool {
    part["type"].as_str().is_some_and(|kind| kind.ends_with("text"))
}

/// A string as itself, typed parts as their text, and other data as JSON.
fn text_of(content: &Value) -> String {
    match content {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(parts) if parts.iter().any(is_text_part) => {
            let texts = parts.iter().filter(|part| is_text_part(part));
            texts.filter_map(|part| first_of(part, &["text", "value"])?.as_str()).collect::<Vec<_>>().join("\n")
        }
        data => crate::sim::json::spaced(data),
    }
}

impl Log {
    fn new(format: &'static str) -> Self {
        Self { format, ..Self::default() }
    }

    pub fn exchanges(&self) -> impl DoubleEndedIterator<Item = &Exchange> {
        self.events.iter().filter_map(|event| if let Event::Call(exchange) = event { Some(exchange) } else { None })
    }

    fn say(&mut self, speaker: Speaker, text: &str) {
        if !text.trim().is_empty() {
            self.events.push(Event::Say(Message { speaker, text: text.trim().to_owned() }));
        }
    }

    fn act(&mut self, id: &Value, action: Action) {
        let parallel = matches!(self.events.last(), Some(Event::Call(Exchange { reply: None, .. })));
        let (id, outcome) = (text_of(id), Outcome::Ok);
        self.events.push(Event::Call(Exchange {
            id,
            action,
            parallel,
            reply: None,
            outcome,
            fault: None,
            spans: None,
        }));
    }

    /// Any of the usual spellings of a function call. Arguments that are not an object are kept as `input`.
    fn call(&mut self, call: &Value) {
        let function = first_of(call, &["function"]).filter(|inner| inner.is_object()).unwrap_or(call);
        let given = first_of(function, &["arguments", "input", "parameters", "args"]).cloned().unwrap_or(json!({}));
        let parsed = given.as_str().map(|text| serde_json::from_str(if text.trim().is_empty() { "{}" } else { text }));
        let arguments = match parsed.and_then(Result::ok).unwrap_or(given) {
            Value::Object(arguments) => arguments,
            other => Map::from_iter([("input".to_owned(), other)]),
        };
        let name = first_of(function, &["name", "function_name", "tool"]).map_or("unnamed".into(), text_of);
        let id = first_of(call, &["call_id", "tool_call_id", "id"]).unwrap_or(&Value::Null);
        self.act(id, Action { name: super::tools::callable(&name), arguments, command: None });
    }

    fn command(&mut self, line: &str) {
        let (line, name) = (line.trim().to_owned(), COMMAND_TOOL.to_owned());
        let arguments = Map::from_iter([("line".to_owned(), line.as_str().into())]);
        self.act(&Value::Null, Action { name, arguments, command: Some(line) });
    }

    /// The calls that a reply with no id could be for: the unanswered ones of the latest group.
    fn waiting(&mut self) -> Vec<&mut Exchange> {
        let calls = self
            .events
            .iter_mut()
            .rev()
            .filter_map(|event| if let Event::Call(call) = event { Some(call) } else { None });
        let mut in_group = true;
        let mut group: Vec<_> = calls.take_while(|call| std::mem::replace(&mut in_group, call.parallel)).collect();
        group.retain(|call| call.reply.is_none());
        group.reverse();
        group
    }

    /// Ids repeat within a log, so a reply goes to the latest call that is still waiting under its id.
    /// One that answers no call is kept as a message.
    fn answer(&mut self, id: &Value, reply: String, is_error: Option<bool>) {
        let id = text_of(id);
        let is_named = |event: &Event| matches!(event, Event::Call(call) if call.id == id && !id.is_empty() && call.reply.is_none());
        let call = match self.events.iter().rposition(is_named) {
            Some(index) => {
                if let Event::Call(call) = &mut self.events[index] {
                    Some(call)
                } else {
                    None
                }
            }
            None => self.waiting().into_iter().find(|call| id.is_empty() || call.id.is_empty()),
        };
        match call {
            Some(call) => {
                call.outcome = if is_error == Some(true) || is_error.is_none() && reads_as_error(&reply) {
                    Outcome::Error
                } else {
                    Outcome::Ok
                };
                call.reply = Some(reply);
            }
            None => self.say(Speaker::User, &reply),
        }
    }

    fn exchange(&mut self, line: &str, reply: &str) {
        self.command(line);
        if let Some(Event::Call(call)) = self.events.last_mut() {
            call.parallel = false;
        }
        self.answer(&Value::Null, reply.to_owned(), None);
    }
}
