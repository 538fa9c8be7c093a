//! A tool: its schemas and, optionally, what it needs, changes and replies.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use super::command::Commands;
use super::data::Data;
use super::expression::{Expression, Template};
use super::http::Http;
use super::operation::Operation;
use super::place::Place;
use super::schema::{Property, Schema, schema_of_samples};
use crate::sim::text::suggestion;
use crate::sim::world::enactment::EngineTool;

/// One thing that an agent can call.
///
/// What it does comes from up to three places, in this order: its `operation`, which the engine runs; what its author
/// declares, from `find` to `text`; and the model, which answers whatever those leave open.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tool {
    pub name: String,
    #[serde(default)]
    pub description: String,
    pub parameters: Option<Schema>,
    pub returns: Option<Schema>,
    #[serde(default)]
    pub examples: Vec<Example>,
    /// How the tool is typed in a text environment.
    #[serde(default)]
    pub command: Commands,
    pub read_only: Option<bool>,
    pub route: Option<super::route::Route>,
    /// The HTTP status of a success.
    pub status: Option<u16>,
    /// In format 2, what it declares was guessed, and nobody has looked it over.
    #[serde(default)]
    pub draft: bool,
    /// What it declares was learned from logs.
    pub learned: Option<Fit>,
    /// Where this holds, the model judges a call that passes the preconditions.
    #[serde(default, deserialize_with = "condition")]
    pub judged: Option<Expression>,
    #[serde(default)]
    pub find: IndexMap<String, Find>,
    #[serde(default, rename = "let")]
    pub computed: IndexMap<String, Expression>,
    /// Values that only the model can write, each with its schema.
    #[serde(default)]
    pub open: IndexMap<String, Schema>,
    /// `Some`, even if empty, means that these checks alone decide the outcome.
    pub require: Option<Vec<Requirement>>,
    pub effects: Option<Vec<Effect>>,
    pub result: Option<ValueTemplate>,
    pub text: Option<Template>,
    /// From the scenario's `operations`, or drafted when it loaded.
    #[serde(skip)]
    pub operation: Option<Operation>,
    #[serde(skip)]
    pub http: Option<Arc<Http>>,
    #[serde(skip)]
    pub engine: Option<EngineTool>,
    /// Stands in for `returns` where a tool has only an example.
    #[serde(skip)]
    pub example_schema: Option<Schema>,
    /// A learned tool without its rules, for a call that they do not reach.
    #[serde(skip)]
    pub unaided: Option<Box<Tool>>,
}

/// How well learned rules give the logs' replies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fit {
    Exactly,
    /// Some logged reply differs, or there were too few to test the rules on, so its replies read as unchecked.
    Roughly,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Example {
    #[serde(default)]
    pub arguments: serde_json::Map<String, Value>,
    pub result: Data,
}

/// A record that the tool works on. The call fails with `not_found` when there is none.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Data")]
pub struct Find {
    pub place: Place,
    /// Makes `place` a collection, searched for the first record `it` that passes.
    pub filter: Option<Expression>,
}

impl TryFrom<Data> for Find {
    type Error = anyhow::Error;

    fn try_from(data: Data) -> Result<Self> {
        let part = |name: &str| data.child(&name.into()).map(Data::to_text);
        match (&data, part("in"), part("where")) {
            (Data::Text(place), ..) => Ok(Self { place: place.to_string().try_into()?, filter: None }),
            (_, Some(place), Some(filter)) if data.child_count() == 2 => {
                Ok(Self { place: place.try_into()?, filter: Some(filter.try_into()?) })
            }
            _ => bail!("give a place, such as state.orders[args.id], or a map with `in` and `where`"),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Requirement {
    pub check: Expression,
    /// The error's code.
    pub error: String,
    pub status: Option<u16>,
    /// The number, from 1, of the rule that this enforces.
    pub rule: Option<usize>,
    /// Fixed wording; without it the model words the error.
    pub message: Option<Template>,
    /// The whole error, as text or as JSON.
    pub text: Option<Template>,
    pub result: Option<ValueTemplate>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "EffectFile")]
pub struct Effect {
    pub place: Place,
    pub edit: Edit,
    /// A list, for each item `it` of which the effect runs.
    pub each: Option<Expression>,
    pub when: Option<Expression>,
}

#[derive(Clone, Debug)]
pub enum Edit {
    Set(ValueTemplate),
    /// Sets a place that must still be free.
    Create(ValueTemplate),
    Append(ValueTemplate),
    Remove,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EffectFile {
    #[serde(rename = "for")]
    each: Option<Expression>,
    set: Option<Place>,
    create: Option<Place>,
    append: Option<Place>,
    remove: Option<Place>,
    #[serde(default, deserialize_with = "even_null")]
    value: Option<ValueTemplate>,
    when: Option<Expression>,
}

/// YAML reads a bare `true` as no text.
fn condition<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<Expression>, D::Error> {
    Data::deserialize(deserializer)?.to_text().try_into().map(Some).map_err(serde::de::Error::custom)
}

fn even_null<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<ValueTemplate>, D::Error> {
    ValueTemplate::deserialize(deserializer).map(Some)
}

impl TryFrom<EffectFile> for Effect {
    type Error = anyhow::Error;

    fn try_from(file: EffectFile) -> Result<Self> {
        let (place, edit) = match (file.set, file.create, file.append, file.remove, file.value) {
            (Some(place), None, None, None, Some(value)) => (place, Edit::Set(value)),
            (None, Some(place), None, None, Some(value)) => (place, Edit::Create(value)),
            (None, None, Some(place), None, Some(value)) => (place, Edit::Append(value)),
            (None, None, None, Some(place), None) => (place, Edit::Remove),
            _ => bail!("an effect is one of `set`, `create` or `append` with a `value`, or `remove` without one"),
        };
        Ok(Self { place, edit, each: file.each, when: file.when })
    }
}

impl Effect {
    pub fn value(&self) -> Option<&ValueTemplate> {
        match &self.edit {
            Edit::Set(value) | Edit::Create(value) | Edit::Append(value) => Some(value),
            Edit::Remove => None,
        }
    }

    /// The effect on one line, without its condition, and with `place` for its own spelling of the place.
    pub fn describe(&self, place: &str) -> String {
        let value = self.value().map(ValueTemplate::describe).unwrap_or_default();
        match self.edit {
            Edit::Set(_) | Edit::Create(_) => format!("{place} = {value}"),
            Edit::Append(_) => format!("{place} += {value}"),
            Edit::Remove => format!("remove {place}"),
        }
    }
}

/// JSON in which a string may hold `{{ expressions }}`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Data")]
pub enum ValueTemplate {
    Constant(Data),
    /// A string that is one expression and nothing else: it keeps the value's type.
    Computed(Expression),
    Text(Template),
    List(Vec<ValueTemplate>),
    Map(Vec<(Arc<str>, ValueTemplate)>),
}

impl TryFrom<Data> for ValueTemplate {
    type Error = anyhow::Error;

    fn try_from(data: Data) -> Result<Self> {
        Ok(match &data {
            Data::Text(text) if text.contains("{{") || text.contains("{%") => {
                match text
                    .trim()
                    .strip_prefix("{{")
                    .and_then(|rest| rest.strip_suffix("}}"))
                    .filter(|inner| !inner.contains("{{"))
                {
                    Some(inner) => Self::Computed(inner.trim().to_owned().try_into()?),
                    None => Self::Text(text.to_string().try_into()?),
                }
            }
            Data::List(items) => Self::List(items.iter().cloned().map(Self::try_from).collect::<Result<_>>()?),
            Data::Map(entries) => {
                let entry = |(name, value): (&Arc<str>, &Data)| {
                    ensure!(!name.starts_with('{'), "put quotation marks around a value that starts with {{{{");
                    Ok((name.clone(), value.clone().try_into()?))
                };
                Self::Map(entries.iter().map(entry).collect::<Result<_>>()?)
            }
            _ => Self::Constant(data),
        })
    }
}

impl ValueTemplate {
    pub fn names(&self) -> Vec<String> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Computed(expression) => expression.names(),
            Self::Text(template) => template.names(),
            Self::List(items) => items.iter().flat_map(Self::names).collect(),
            Self::Map(entries) => entries.iter().flat_map(|(_, value)| value.names()).collect(),
        }
    }

    pub fn paths(&self) -> Vec<String> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Computed(expression) => expression.paths(),
            Self::Text(template) => template.paths(),
            Self::List(items) => items.iter().flat_map(Self::paths).collect(),
            Self::Map(entries) => entries.iter().flat_map(|(_, value)| value.paths()).collect(),
        }
    }

    /// The expressions that stand for whole values.
    pub fn expressions(&self) -> Vec<&Expression> {
        match self {
            Self::Computed(expression) => vec![expression],
            Self::Constant(_) | Self::Text(_) => Vec::new(),
            Self::List(items) => items.iter().flat_map(Self::expressions).collect(),
            Self::Map(entries) => entries.iter().flat_map(|(_, value)| value.expressions()).collect(),
        }
    }

    fn describe(&self) -> String {
        match self {
            Self::Constant(data) => crate::sim::json::spaced(data),
            Self::Computed(expression) => expression.source().to_owned(),
            Self::Text(template) => crate::sim::json::spaced(template.source()),
            Self::List(items) => format!("[{}]", items.iter().map(Self::describe).collect::<Vec<_>>().join(", ")),
            Self::Map(entries) => {
                let entries: Vec<_> =
                    entries.iter().map(|(name, value)| format!("\"{name}\": {}", value.describe())).collect();
                format!("{{{}}}", entries.join(", "))
            }
        }
    }
}

impl Tool {
    /// Each of `properties` is required unless it has a default. `patterns` only show how it is typed.
    pub fn of_engine(
        engine: EngineTool,
        name: &str,
        description: &str,
        properties: Value,
        patterns: &[&str],
    ) -> Result<Self> {
        let arguments = properties.as_object().into_iter().flatten();
        let required: Vec<_> =
            arguments.filter(|(_, schema)| schema.get("default").is_none()).map(|(name, _)| name).collect();
        let parameters = serde_json::json!({"type": "object", "properties": properties, "required": required});
        Ok(Self {
            name: name.into(),
            description: description.into(),
            parameters: Some(Data::from(&parameters).try_into()?),
            command: Data::list(patterns.iter().map(|pattern| Data::text(pattern))).try_into()?,
            read_only: Some(false),
            engine: Some(engine),
            ..Self::default()
        })
    }

    /// Whether a template or an engine says what its reply is.
    pub fn is_scripted(&self) -> bool {
        self.result.is_some() || self.text.is_some() || self.engine.is_some()
    }

    pub fn is_left_to_model(&self) -> bool {
        self.operation.is_none() && self.find.is_empty() && self.effects.is_none() && !self.is_scripted()
    }

    pub fn arguments(&self) -> &[Property] {
        self.parameters.as_ref().map_or(&[], Schema::properties)
    }

    pub fn reply_schema(&self) -> Option<&Schema> {
        self.returns.as_ref().or(self.example_schema.as_ref())
    }

    /// The status of a call whose arguments are wrong.
    pub fn invalid_status(&self) -> u16 {
        self.http.as_ref().map_or(400, |http| http.invalid_status())
    }

    pub(super) fn prepare(&mut self) {
        fn require_all(schema: &mut Value) {
            let Some(properties) = schema.get_mut("properties").and_then(Value::as_object_mut) else {
                return schema.get_mut("items").into_iter().for_each(require_all);
            };
            properties.values_mut().for_each(require_all);
            schema["required"] = Value::from_iter(properties.keys().cloned());
        }
        if let Some(example) =
            self.examples.first().filter(|example| self.returns.is_none() && !example.result.is_scalar())
        {
            let mut schema = schema_of_samples(&[&example.result.to_json()]);
            require_all(&mut schema);
            self.example_schema = Some(Schema::generated(schema));
        }
    }

    pub(super) fn without_rules(&self) -> Self {
        Self {
            name: self.name.clone(),
            description: self.description.clone(),
            parameters: self.parameters.clone(),
            returns: self.returns.clone(),
            examples: self.examples.clone(),
            read_only: self.read_only,
            http: self.http.clone(),
            ..Self::default()
        }
    }

    /// With whatever this leaves out taken from the spec's tool of the same name.
    pub(super) fn over(self, from_spec: Self) -> Self {
        Self {
            description: if self.description.is_empty() { from_spec.description } else { self.description },
            parameters: self.parameters.or(from_spec.parameters),
            returns: self.returns.or(from_spec.returns),
            examples: if self.examples.is_empty() { from_spec.examples } else { self.examples },
            read_only: self.read_only.or(from_spec.read_only.filter(|_| self.effects.is_none())),
            route: self.route.or(from_spec.route),
            status: self.status.or(from_spec.status),
            http: from_spec.http,
            ..self
        }
    }

    /// As an agent is told of it. Each protocol has its own name for the schema.
    pub fn listing(&self, schema_key: &str) -> Value {
        serde_json::json!({"name": self.name, "description": self.description, schema_key: self.input_schema()})
    }

    /// The schema to show an agent. Protocols want one even where the scenario gives none.
    fn input_schema(&self) -> Value {
        let names = self.command.0.iter().take(1).flat_map(|command| &command.arguments);
        let properties: Value = names.map(|name| (name, serde_json::json!({"type": "string"}))).collect();
        let mut schema = self.parameters.as_ref().map_or(Value::Null, Schema::standalone);
        if !schema.is_object() {
            schema = serde_json::json!({"properties": properties});
        }
        schema["type"] = "object".into();
        schema
    }

    pub fn signature(&self) -> String {
        let names: Vec<_> = self.arguments().iter().map(|argument| argument.name.as_str()).collect();
        format!("{}({})", self.name, names.join(", "))
    }

    /// Settled when the scenario loads.
    pub fn is_read_only(&self) -> bool {
        self.read_only == Some(true)
    }

    /// What is wrong with a call's arguments.
    pub fn argument_errors(&self, arguments: &serde_json::Map<String, Value>) -> Vec<String> {
        let Some(schema) = &self.parameters else { return Vec::new() };
        let known = self.arguments();
        let open_ended = ["additionalProperties", "patternProperties", "oneOf", "anyOf"]
            .iter()
            .any(|keyword| schema.json.get(keyword).is_some_and(|value| *value != false));
        let unknown =
            arguments.keys().filter(|&name| !open_ended && known.iter().all(|argument| argument.name != *name));
        let mut errors: Vec<_> = unknown
            .map(|name| {
                format!(
                    "unknown argument `{name}`; {}",
                    suggestion(name, known.iter().map(|argument| argument.name.as_str()))
                )
            })
            .collect();
        errors.extend(schema.violations_with_formats(&Value::Object(arguments.clone())).into_iter().map(|violation| {
            if violation.path.is_empty() {
                violation.message
            } else {
                format!("{}: {}", violation.path, violation.message)
            }
        }));
        errors
    }
}

/// With `_` for each letter that a call cannot have in its name.
pub fn callable(name: &str) -> String {
    let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("unnamed");
    name.chars().map(|letter| if letter.is_alphanumeric() || "_-./".contains(letter) { letter } else { '_' }).collect()
}
