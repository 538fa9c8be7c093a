//! An episode as every format's reader builds it.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::part::Reply;
use super::traffic::Sent;
use crate::data::formats::fields::{first_of, text_of};
use crate::data::formats::mend::held_in;
use crate::data::formats::recording::Spelling;
use crate::sim::canvas::Span;
use crate::sim::failure_signs::reads_as_error;
use crate::sim::scenario::action::{Message, Speaker};
use crate::sim::scenario::tool::callable;
use crate::sim::scenario::{Action, Domain};
use crate::sim::text::abbreviate;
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
    // The rest are no part of the digest that tells a log imported before.
    #[serde(skip)]
    pub reward: Option<f64>,
    #[serde(skip)]
    pub omissions: BTreeMap<Omission, usize>,
    /// How many of the events come from a request; the others come from its response.
    #[serde(skip)]
    pub asked: usize,
    #[serde(skip)]
    pub response_id: Option<String>,
}

/// Something in a log that is not kept as it was.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Omission {
    MalformedCall,
    NamelessCall,
    StrayReply,
    ClearedReply,
    OddValue,
    Attachment,
    Reasoning,
    PagePart,
    Unanswered,
    UnreadRequest,
    SurplusRoute,
    OfType(String),
}

impl Omission {
    pub(super) fn of_type(kind: &str) -> Self {
        Self::OfType(abbreviate(kind, 40))
    }
}

impl std::fmt::Display for Omission {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::MalformedCall => "calls that are not well formed, kept as text",
            Self::NamelessCall => "calls with no name, left out with their replies",
            Self::StrayReply => "replies that answer no call, kept as messages",
            Self::ClearedReply => "calls that the provider ran and whose output is null, read as empty replies",
            Self::OddValue => "records with half a character or a number that is not finite, read as U+FFFD or null",
            Self::Attachment => "images and other attachments, left out",
            Self::Reasoning => "passages of reasoning, left out",
            Self::PagePart => "pages, scripts, images, redirects and preflight requests, left out",
            Self::Unanswered => "requests whose response was not recorded, left out",
            Self::UnreadRequest => "requests whose arguments cannot be read, kept without them",
            Self::SurplusRoute => "requests on routes past the first 1,000, kept without their arguments",
            Self::OfType(kind) if kind.is_empty() => "entries that are neither text, call nor reply, left out",
            Self::OfType(kind) => return write!(formatter, "entries of type `{kind}`, left out"),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[allow(clippy::large_enum_variant, reason = "most events are calls")]
pub enum Event {
    Say(Message),
    Call(Exchange),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Exchange {
    #[serde(skip)]
    pub spelling: Spelling,
    pub action: Action,
    pub parallel: bool,
    pub reply: Option<String>,
    pub outcome: Outcome,
    /// The log does not say whether it failed, so its reply's text was judged.
    #[serde(skip)]
    pub is_inferred: bool,
    /// Known only for our own exports.
    pub fault: Option<String>,
    pub spans: Option<Vec<Span>>,
    /// In a recording of a service.
    #[serde(skip)]
    pub sent: Option<Box<Sent>>,
}

pub fn command(line: &str) -> Action {
    let arguments = Map::from_iter([("line".to_owned(), line.trim().into())]);
    Action { name: COMMAND_TOOL.into(), arguments, command: Some(line.trim().to_owned()) }
}

impl Log {
    pub(super) fn new(format: &'static str) -> Self {
        Self { format, ..Self::default() }
    }

    pub fn exchanges(&self) -> impl DoubleEndedIterator<Item = &Exchange> {
        self.events.iter().filter_map(|event| if let Event::Call(exchange) = event { Some(exchange) } else { None })
    }

    pub(super) fn answered_mut(&mut self) -> impl Iterator<Item = &mut Exchange> {
        self.events.iter_mut().filter_map(Event::as_call_mut).filter(|call| call.reply.is_some())
    }

    /// What its user says before the first call.
    pub fn task(&self) -> &str {
        let mut messages =
            self.events.iter().map_while(|event| if let Event::Say(message) = event { Some(message) } else { None });
        messages.find(|message| message.speaker == Speaker::User).map_or("", |message| &message.text)
    }

    /// The calls that have a reply.
    pub fn steps(&self) -> usize {
        self.exchanges().filter(|call| call.reply.is_some()).count()
    }

    /// Whether it holds all that `earlier` does, but for a response that no tool answered, which a retry may replace.
    pub(super) fn continues(&self, earlier: &Self) -> bool {
        let is_answered = |event: &Event| matches!(event, Event::Call(Exchange { reply: Some(_), .. }));
        let settled = earlier.events.iter().rposition(is_answered).map_or(0, |last| last + 1).max(earlier.asked);
        let agree = |(later, other): (&Event, &Event)| match (later, other) {
            (Event::Call(call), Event::Call(other)) => {
                call.action == other.action && (other.reply.is_none() || call.reply == other.reply)
            }
            _ => later == other,
        };
        0 < settled && settled <= self.events.len() && self.events.iter().zip(&earlier.events[..settled]).all(agree)
    }

    pub(super) fn omit(&mut self, omission: Omission) {
        *self.omissions.entry(omission).or_default() += 1;
    }

    pub(super) fn say(&mut self, speaker: Speaker, text: &str) {
        if !text.trim().is_empty() {
            self.events.push(Event::Say(Message { speaker, text: text.trim().to_owned() }));
        }
    }

    fn act(&mut self, spelling: Spelling, action: Action) {
        let parallel = matches!(self.events.last(), Some(Event::Call(Exchange { reply: None, .. })));
        let reply = None;
        let outcome = Outcome::Ok;
        self.events.push(Event::Call(Exchange {
            spelling,
            action,
            parallel,
            reply,
            outcome,
            is_inferred: false,
            fault: None,
            spans: None,
            sent: None,
        }));
    }

    /// Any of the usual spellings of a function call. Arguments that are not an object are kept as `input`.
    pub(super) fn call(&mut self, call: &Value) {
        let function = first_of(call, &["function"]).filter(|inner| inner.is_object()).unwrap_or(call);
        let given = first_of(function, &["arguments", "input", "parameters", "args", "action", "operation"]);
        let arguments = match given {
            Some(Value::String(text)) if text.trim().is_empty() => json!({}),
            Some(Value::String(text)) => held_in(text).or_else(|| text.parse().ok()).unwrap_or_else(|| json!(text)),
            Some(given) => given.clone(),
            // A provider's own tools have fields of their own.
            None => ["queries", "code"].into_iter().filter_map(|key| Some((key, function.get(key)?.clone()))).collect(),
        };
        let arguments = match arguments {
            Value::Object(arguments) => arguments,
            other => Map::from_iter([("input".to_owned(), other)]),
        };
        let named = first_of(function, &["name", "function_name", "toolName", "tool_name", "tool", "function"]);
        let of_type = call["type"].as_str().and_then(|kind| kind.strip_prefix("tool-").or(kind.strip_suffix("_call")));
        let unnamed = of_type.or(call.get("code").map(|_| "code_execution")).unwrap_or_default();
        let written = named.map_or(unnamed.into(), text_of);
        let id = first_of(call, &["call_id", "tool_call_id", "toolCallId", "toolUseId", "id"]).map(text_of);
        let name = if written.trim().is_empty() { String::new() } else { callable(&written) };
        let spelling = Spelling {
            id: id.unwrap_or_default(),
            name: Some(written).filter(|written| *written != name),
            ..Spelling::default()
        };
        self.act(spelling, Action { name, arguments, command: None });
    }

    pub(super) fn command(&mut self, line: &str) {
        self.act(Spelling::default(), command(line));
    }

    /// Keeps the whole message that the latest command was picked out of.
    pub(super) fn note_message(&mut self, message: &str, has_thought: bool) {
        if let Some(Event::Call(call)) = self.events.last_mut()
            && call.action.command.as_deref() != Some(message)
        {
            call.spelling.message = Some(message.to_owned());
            call.spelling.repeats_thought = has_thought;
        }
    }

    /// The calls that a reply with no id could be for: the unanswered ones of the latest group.
    pub(super) fn waiting(&mut self) -> Vec<&mut Exchange> {
        let calls = self.events.iter_mut().rev().filter_map(Event::as_call_mut);
        let mut in_group = true;
        let mut group: Vec<_> = calls.take_while(|call| std::mem::replace(&mut in_group, call.parallel)).collect();
        group.retain(|call| call.reply.is_none());
        group.reverse();
        group
    }

    pub(super) fn answer(&mut self, id: &Value, text: String, is_error: Option<bool>) {
        self.receive(Reply { call_id: text_of(id), text, is_error, ..Reply::default() });
    }

    /// Ids repeat within a log, so a reply goes to the latest call that is still waiting under its id. Failing that,
    /// it goes to the first waiting call of its tool, or to the first of all. One that answers no call is kept as a message.
    pub(super) fn receive(&mut self, reply: Reply) {
        for _ in 0..reply.attachments {
            self.omit(Omission::Attachment);
        }
        let id = &reply.call_id;
        let tool = callable(&reply.tool);
        let calls = self.events.iter_mut().rev().filter_map(Event::as_call_mut);
        if let Some(call) =
            calls.take_while(|_| !id.is_empty()).find(|call| call.spelling.id == *id && call.reply.is_none())
        {
            return call.settle(reply);
        }
        let mut waiting = self.waiting();
        waiting.retain(|call| id.is_empty() || call.spelling.id.is_empty());
        let first = waiting.iter().position(|call| call.action.name == tool).unwrap_or(0);
        match waiting.get_mut(first) {
            Some(call) => call.settle(reply),
            None => {
                self.omit(Omission::StrayReply);
                self.say(Speaker::User, &reply.text);
            }
        }
    }

    /// For a reply that came inside its call.
    pub(super) fn answer_latest(&mut self, reply: Reply) {
        for _ in 0..reply.attachments {
            self.omit(Omission::Attachment);
        }
        if let Some(Event::Call(call)) = self.events.last_mut() {
            call.parallel = false;
            call.settle(reply);
        }
    }

    pub(super) fn exchange(&mut self, line: &str, reply: &str) {
        self.command(line);
        self.answer_latest(Reply { text: reply.to_owned(), ..Reply::default() });
    }
}

impl Event {
    fn as_call_mut(&mut self) -> Option<&mut Exchange> {
        if let Self::Call(call) = self { Some(call) } else { None }
    }
}

impl Exchange {
    fn settle(&mut self, reply: Reply) {
        self.is_inferred = reply.is_error.is_none();
        let failed = reply.is_error.unwrap_or_else(|| reads_as_error(&reply.text));
        self.outcome = if failed { Outcome::Error } else { Outcome::Ok };
        self.reply = Some(reply.text);
    }
}
