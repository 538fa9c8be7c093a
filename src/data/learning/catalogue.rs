//! What logs say outright of their environment: its tools and rules, sample replies, and the form of its errors.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use super::episode::{Episode, successes};
use crate::data::formats::logs::{COMMAND_TOOL, Exchange, Log};
use crate::data::formats::policy;
use crate::data::formats::tools::{Definition, ToolList, listed_in_prompt};
use crate::sim::scenario::schema::schema_of_samples;
use crate::sim::scenario::{Action, Data, Domain, ErrorStyle, FORMAT_VERSION, RefusalForm};
use crate::sim::text::abbreviate;
use crate::sim::world::Outcome;

const LEAST_TYPED: usize = 10;
const EXAMPLE_ITEMS: usize = 2;
const EXAMPLE_LETTERS: usize = 200;
const MAX_EXAMPLE_BYTES: usize = 8 << 10;

#[derive(Clone, PartialEq)]
pub struct Catalogue {
    pub name: String,
    pub domain: Domain,
    pub tools: IndexMap<String, Definition>,
    pub rules: Vec<String>,
    errors: ErrorStyle,
    refusal_form: Option<RefusalForm>,
    /// The tools whose arguments a spec describes.
    pub in_spec: HashSet<String>,
}

impl Catalogue {
    /// With notes on what was left out of the log's tool list, or changed. `name` is for a log that gives none.
    pub fn of(log: &Log, name: &str) -> (Self, IndexSet<String>) {
        let ToolList { tools, notes, .. } = ToolList::of_log(&log.tools);
        let prose = listed_in_prompt(&log.policy).map_or(log.policy.clone(), |(_, rest)| rest);
        let catalogue = Self {
            name: log.name.as_deref().filter(|name| !name.trim().is_empty()).unwrap_or(name).to_owned(),
            domain: log.domain,
            tools,
            rules: policy::rules(&prose),
            errors: ErrorStyle::default(),
            refusal_form: None,
            in_spec: HashSet::new(),
        };
        (catalogue, notes)
    }

    /// Makes room for the calls of a log that the tool list does not describe. Returns whether that changed anything.
    pub fn admit(&mut self, log: &Log) -> bool {
        let mut has_changed = false;
        for exchange in log.exchanges() {
            has_changed |=
                self.admit_call(&exchange.action, exchange.sent.as_ref().and_then(|sent| sent.route.as_ref()));
        }
        if self.tools.is_empty() && self.in_spec.is_empty() {
            let command =
                Action { name: COMMAND_TOOL.into(), arguments: Default::default(), command: Some(String::new()) };
            has_changed |= self.admit_call(&command, None);
        }
        has_changed
    }

    fn admit_call(&mut self, action: &Action, route: Option<&String>) -> bool {
        let is_known = self.tools.contains_key(&action.name);
        let tool = self.tools.entry(action.name.clone()).or_insert_with(|| Definition {
            name: action.name.clone(),
            route: route.cloned(),
            read_only: route.map(|route| route.starts_with("GET ") || route.starts_with("HEAD ")),
            ..Definition::default()
        });
        if action.command.is_some() {
            tool.command = Some("{line}".into());
            return tool.parameters.take().is_some() || !is_known;
        }
        let is_open = tool.parameters.as_ref().is_none_or(|schema| schema["additionalProperties"] == true);
        if !is_open || self.in_spec.contains(&action.name) {
            return !is_known;
        }
        let mut has_changed = tool.parameters.is_none();
        let schema = tool
            .parameters
            .get_or_insert_with(|| json!({"type": "object", "properties": {}, "additionalProperties": true}));
        for name in action.arguments.keys() {
            if schema["properties"].get(name).is_none() {
                schema["properties"][name] = json!({});
                has_changed = true;
            }
        }
        has_changed
    }

    /// Takes what it lacks from a log's replies, up to so many examples a tool. Returns whether that changed anything.
    pub fn note_replies(&mut self, log: &Log, examples: usize) -> bool {
        log.exchanges().fold(false, |has_changed, exchange| self.note_reply(exchange, examples) | has_changed)
    }

    fn note_reply(&mut self, exchange: &Exchange, examples: usize) -> bool {
        let Some(reply) = exchange.reply.as_ref().filter(|_| exchange.action.command.is_none()) else { return false };
        if exchange.outcome == Outcome::Error {
            let turns_to_text = self.errors == ErrorStyle::Json && ErrorStyle::of(reply) == ErrorStyle::Text;
            if turns_to_text {
                self.errors = ErrorStyle::Text;
            }
            let form = RefusalForm::after(self.refusal_form.as_ref(), reply).filter(|_| exchange.fault.is_none());
            return form.map(|form| self.refusal_form = Some(form)).is_some() || turns_to_text;
        }
        let Some(tool) = self.tools.get_mut(&exchange.action.name).filter(|_| exchange.fault.is_none()) else {
            return false;
        };
        if let Some(sent) = exchange.sent.as_ref().filter(|_| tool.examples.is_empty() && tool.route.is_some()) {
            tool.status = Some(sent.status).filter(|&status| status != 200);
        }
        if tool.examples.len() >= examples || tool.command.is_some() {
            return false;
        }
        let is_new = |new: &Value| tool.examples.iter().all(|old| old["arguments"] != new["arguments"]);
        example(&exchange.action, reply).filter(is_new).map(|example| tool.examples.push(example)).is_some()
    }

    /// Gives a type to each argument that only the calls describe, if enough of them agree on it.
    pub fn type_arguments(&mut self, episodes: &[Episode]) {
        for (name, tool) in &mut self.tools {
            let properties = tool.parameters.as_mut().filter(|schema| schema["additionalProperties"] == true);
            let properties = properties.and_then(|schema| schema.get_mut("properties")?.as_object_mut());
            let calls = successes(episodes, name);
            for (argument, schema) in properties.into_iter().flatten().filter(|(_, schema)| **schema == json!({})) {
                let given = calls.iter().filter_map(|(_, step)| step.args.child(&argument.as_str().into()));
                let given: Vec<_> = given.map(Data::to_json).collect();
                // A URL spells a number as text, so a call may give it either way.
                let is_spelled = |value: &Value| value.as_str().is_some_and(|text| text.parse::<Value>().is_ok());
                if tool.route.is_some() && given.iter().any(is_spelled) {
                    continue;
                }
                let types: Vec<_> = given.iter().map(|value| schema_of_samples(&[value])["type"].take()).collect();
                if types.len() >= LEAST_TYPED && types.iter().all(|kind| kind.is_string() && *kind == types[0]) {
                    schema["type"] = types[0].clone();
                }
            }
        }
    }

    /// A scenario with no rules and no records. It stays in format 1 until it needs a key that format 1 lacks.
    pub fn file(&self) -> Value {
        let mut file = json!({
            "version": 1, "name": self.name, "domain": self.domain, "state": {}, "partial_state": true,
            "rules": self.rules, "tools": self.tools.values().collect::<Vec<_>>(),
        });
        if self.errors == ErrorStyle::Text {
            file["errors"] = "text".into();
        }
        if let Some(form) = &self.refusal_form {
            file["refusal_form"] = json!(form);
        }
        if self.errors == ErrorStyle::Text
            || self.refusal_form.is_some()
            || self.tools.values().any(|tool| tool.route.is_some())
        {
            file["version"] = FORMAT_VERSION.into();
        }
        file
    }
}

/// A call and its reply as a tool's `examples` hold them, cut down to what shows the shape.
pub fn example(action: &Action, reply: &str) -> Option<Value> {
    fn shortened(value: Value) -> Value {
        match value {
            Value::String(text) => abbreviate(&text, EXAMPLE_LETTERS).into(),
            Value::Array(items) => items.into_iter().take(EXAMPLE_ITEMS).map(shortened).collect(),
            Value::Object(entries) => entries.into_iter().map(|(name, value)| (name, shortened(value))).collect(),
            scalar => scalar,
        }
    }
    let result = serde_json::from_str(reply).unwrap_or_else(|_| Value::from(reply));
    let example = shortened(json!({"arguments": action.arguments, "result": result}));
    let is_shallow = crate::sim::json::outline(&example.to_string())?.all().iter().all(|part| part.path.len() < 32);
    (result != json!([]) && is_shallow && example.to_string().len() <= MAX_EXAMPLE_BYTES).then_some(example)
}
