//! An episode as every format's reader builds it.

use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::data::formats::fields::{first_of, text_of};
use crate::data::formats::tools::callable;
use crate::sim::canvas::Span;
use crate::sim::replies::reads_as_error;
use crate::sim::scenario::action::{Message, Speaker};
use crate::sim::scenario::{Action, Domain};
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

impl Log {
    pub(super) fn new(format: &'static str) -> Self {
        Self { format, ..Self::default() }
    }

    pub fn exchanges(&self) -> impl DoubleEndedIterator<Item = &Exchange> {
        self.events.iter().filter_map(|event| if let Event::Call(exchange) = event { Some(exchange) } else { None })
    }

    pub(super) fn say(&mut self, speaker: Speaker, text: &str) {
        if !text.trim().is_empty() {
            self.events.push(Event::Say(Message { speaker, text: text.trim().to_owned() }));
        }
    }

    pub(super) fn act(&mut self, id: &Value, action: Action) {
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
    pub(super) fn call(&mut self, call: &Value) {
        let function = first_of(call, &["function"]).filter(|inner| inner.is_object()).unwrap_or(call);
        let given = first_of(function, &["arguments", "input", "parameters", "args"]).cloned().unwrap_or(json!({}));
        let parsed = given.as_str().map(|text| serde_json::from_str(if text.trim().is_empty() { "{}" } else { text }));
        let arguments = match parsed.and_then(Result::ok).unwrap_or(given) {
            Value::Object(arguments) => arguments,
            other => Map::from_iter([("input".to_owned(), other)]),
        };
        let name = first_of(function, &["name", "function_name", "tool"]).map_or("unnamed".into(), text_of);
        let id = first_of(call, &["call_id", "tool_call_id", "id"]).unwrap_or(&Value::Null);
        self.act(id, Action { name: callable(&name), arguments, command: None });
    }

    pub(super) fn command(&mut self, line: &str) {
        let (line, name) = (line.trim().to_owned(), COMMAND_TOOL.to_owned());
        let arguments = Map::from_iter([("line".to_owned(), line.as_str().into())]);
        self.act(&Value::Null, Action { name, arguments, command: Some(line) });
    }

    /// The calls that a reply with no id could be for: the unanswered ones of the latest group.
    pub(super) fn waiting(&mut self) -> Vec<&mut Exchange> {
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
    pub(super) fn answer(&mut self, id: &Value, reply: String, is_error: Option<bool>) {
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

    pub(super) fn exchange(&mut self, line: &str, reply: &str) {
        self.command(line);
        if let Some(Event::Call(call)) = self.events.last_mut() {
            call.parallel = false;
        }
        self.answer(&Value::Null, reply.to_owned(), None);
    }
}
