//! Draws the arguments of a call, from the world's records, the schema and the model's words.

use anyhow::Result;
use chrono::TimeDelta;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use serde_json::Value;

use super::naming::is_label;
use super::pool;
use super::shelf::{Record, Supply, spoken};
use super::usage::{Argument, Meaning, Usage};
use super::walk::Walk;
use crate::sim::draft::words::Phrase;
use crate::sim::engine::fields::field;
use crate::sim::engine::{self, Kind};
use crate::sim::scenario::schema::Schema;
use crate::sim::scenario::{Action, Data};
use crate::sim::world::example::specimen_of;
use crate::sim::world::records::{is_category, names_an_id};
use crate::sim::world::usual_keys::is_usual_name;

const USUAL_LARGEST: i64 = 40;
const DAYS_AHEAD: i64 = 90;
/// The model writes this many texts for a call at most.
const MAX_TEXTS: usize = 4;
const MAX_TEXT_LETTERS: usize = 140;
/// Optional arguments are drawn from the likeliest few.
const OPTIONAL_CHOICES: usize = 6;

/// A call, and what each of its values stands for.
pub struct Draft {
    pub action: Action,
    pub subject: Option<Record>,
    pub given: Vec<Given>,
}

#[derive(Clone)]
pub struct Given {
    pub argument: Argument,
    pub value: Data,
    /// For a parent or a reference.
    pub record: Option<Record>,
}

impl Draft {
    pub fn values(&self) -> Vec<Data> {
        self.given.iter().map(|given| given.value.clone()).collect()
    }

    pub fn optional_values(&self) -> Vec<Data> {
        self.given.iter().filter(|given| !given.argument.is_required).map(|given| given.value.clone()).collect()
    }
}

impl Given {
    pub fn new(argument: &Argument, value: &Data, record: Option<Record>) -> Self {
        let number = value.to_text().parse().ok().map(Data::Number);
        let value = match argument.schema["type"].as_str() {
            Some("integer" | "number") => number.unwrap_or_else(|| value.clone()),
            Some("string") if argument.schema["enum"].is_null() => Data::text(&value.to_text()),
            _ => value.clone(),
        };
        Self { argument: argument.clone(), value, record }
    }
}

impl Argument {
    fn is_free_text(&self) -> bool {
        let is_time = matches!(self.schema["format"].as_str(), Some("date" | "date-time"));
        let has_choices = !self.schema["enum"].is_null() || self.schema.get("const").is_some();
        matches!(self.meaning, Meaning::Field(_)) && self.schema["type"] == "string" && !has_choices && !is_time
    }

    /// The lower, the likelier a user is to set it. `None` for one that only the service would.
    fn unlikeliness(&self) -> Option<u8> {
        let is_time = ["_at", "At", "time", "Time"].iter().any(|ending| self.name().ends_with(ending));
        match &self.meaning {
            Meaning::Field(_) if names_an_id(self.name()) || is_time || self.schema["format"] == "binary" => None,
            Meaning::Field(_) if is_label(self.name()) => Some(0),
            Meaning::Field(_) if is_usual_name(self.name()) => Some(1),
            Meaning::Field(_) | Meaning::Reference(_) => Some(2),
            _ => None,
        }
    }
}

impl Walk<'_, '_> {
    /// A write, with a few of its optional arguments.
    pub fn draft(&mut self, usage: &Usage, subject: Option<Record>) -> Result<Option<Draft>> {
        let mut optional: Vec<_> = usage.arguments.iter().filter(|argument| !argument.is_required).collect();
        optional.retain(|argument| argument.unlikeliness().is_some());
        optional.sort_by_key(|argument| argument.unlikeliness());
        optional.truncate(OPTIONAL_CHOICES);
        let required = usage.arguments.iter().filter(|argument| argument.is_required);
        let texts = required.clone().chain(optional.iter().copied()).filter(|argument| argument.is_free_text());
        let texts: Vec<_> = texts.take(MAX_TEXTS.max(required.clone().count())).collect();

        let says_something = required.clone().any(|argument| matches!(argument.meaning, Meaning::Field(_)));
        let least = usize::from(!says_something && usage.kind != Kind::Delete);
        let count = self.rng.random_range(least..=if usage.kind.takes_fields() { 2 } else { least });
        // A new record gets its name before anything else.
        let named =
            usize::from(usage.kind == Kind::Create && optional.first().is_some_and(|first| is_label(first.name())));
        optional[named..].shuffle(self.rng);
        optional.truncate(count.max(named));
        let chosen =
            |argument: &&Argument| argument.is_required || optional.iter().any(|one| one.address == argument.address);

        let number = self.rng.random_range(0..pool::SIZE);
        let mut given = Vec::new();
        for argument in usage.arguments.iter().filter(chosen) {
            let drawn = match (&argument.meaning, &subject) {
                (Meaning::Field(name), _) => match self.value_by_code(usage, argument, name) {
                    Some(value) => Some(value),
                    None => self.value_by_model(usage, argument, &texts, number)?,
                }
                .map(|value| Given::new(argument, &value, None)),
                (Meaning::Reference(shelf), _) | (Meaning::Parent { shelf, .. }, None) => {
                    self.other_record(*shelf).map(|record| Given::new(argument, &record.id.clone(), Some(record)))
                }
                (_, subject) => self.implied(argument, subject.as_ref()),
            };
            let Some(drawn) = drawn else { return Ok(None) };
            given.push(drawn);
        }
        Ok(self.assembled(usage, subject, given))
    }

    /// A read that shows a record, with only the arguments that it needs.
    pub fn reading(&self, usage: &Usage, record: &Record) -> Option<Draft> {
        let mut needed: Vec<_> = usage.arguments.iter().filter(|argument| argument.is_required).collect();
        let names_record = needed.iter().any(|argument| matches!(argument.meaning, Meaning::Id | Meaning::Key(_)));
        if usage.kind == Kind::Read && !names_record {
            needed.push(usage.arguments.iter().find(|argument| matches!(argument.meaning, Meaning::Key(_)))?);
        }
        let given = needed.into_iter().map(|argument| self.implied(argument, Some(record))).collect::<Option<_>>()?;
        self.assembled(usage, Some(record.clone()), given)
    }

    /// The same values, for another record.
    pub fn redrafted(&self, usage: &Usage, draft: &Draft, subject: Record) -> Option<Draft> {
        let mut given = draft.given.clone();
        for given in &mut given {
            if matches!(given.argument.meaning, Meaning::Id | Meaning::Key(_) | Meaning::Parent { .. }) {
                *given = self.implied(&given.argument, Some(&subject))?;
            }
        }
        self.assembled(usage, Some(subject), given)
    }

    /// What follows from the record that the call is about.
    pub fn implied(&self, argument: &Argument, subject: Option<&Record>) -> Option<Given> {
        match &argument.meaning {
            Meaning::Id => Some(Given::new(argument, &subject?.id, None)),
            Meaning::Key(name) => {
                let value = field(&subject?.data, name).filter(|value| value.is_scalar() && **value != Data::Null)?;
                Some(Given::new(argument, value, None))
            }
            Meaning::Parent { shelf, field: name } => {
                let held = field(&subject?.data, name)?;
                let parent = self.records(*shelf).into_iter().find(|parent| engine::refers_to(held, &parent.id))?;
                Some(Given::new(argument, &parent.id.clone(), Some(parent)))
            }
            Meaning::Setting => {
                let schema = Schema::generated(argument.schema.clone());
                Some(Given::new(argument, &Data::from(&specimen_of(&schema.root(), 0)), None))
            }
            Meaning::Field(_) | Meaning::Reference(_) => None,
        }
    }

    /// `None` if the tool would refuse its form.
    pub fn assembled(&self, usage: &Usage, subject: Option<Record>, given: Vec<Given>) -> Option<Draft> {
        let scenario = &self.now.scenario;
        let tool = &scenario.tools[usage.tool];
        let mut arguments = Data::empty_map();
        for Given { argument, value, .. } in &given {
            arguments.put(&argument.address.0, Some(value.clone())).ok()?;
        }
        let action = match tool.command.0.first() {
            Some(command) => Action::of_command(&command.spell(&arguments)?, scenario.tools.iter())?,
            None => Action::named(&tool.name.as_str().into(), &arguments.to_json()).ok()?,
        };
        (action.name == tool.name && scenario.objection(&action).is_none()).then_some(Draft { action, subject, given })
    }

    /// An earlier errand's new record is the likeliest, which chains the two.
    fn other_record(&mut self, shelf: usize) -> Option<Record> {
        let records = self.records(shelf);
        let newest = records.iter().rfind(|record| self.is_new(record)).cloned();
        newest.or_else(|| records.choose(self.rng).cloned())
    }

    /// `None` for free text, unless records share a few values for it.
    fn value_by_code(&mut self, usage: &Usage, argument: &Argument, name: &str) -> Option<Data> {
        let schema = &argument.schema;
        if let Some(choices) = schema["enum"].as_array() {
            let choices: Vec<_> = choices.iter().filter(|choice| !choice.is_null() && *choice != "").collect();
            return choices.choose(self.rng).map(|choice| Data::from(*choice));
        }
        if let Some(only) = schema.get("const") {
            return Some(only.into());
        }
        let ahead = engine::now(&self.now.state) + TimeDelta::days(self.rng.random_range(1..DAYS_AHEAD));
        match (schema["type"].as_str()?, schema["format"].as_str()) {
            ("boolean", _) => Some(Data::Bool(self.rng.random())),
            ("integer" | "number", _) => Some(self.number_within(schema)),
            (_, Some("date")) => Some(Data::text(&ahead.format("%Y-%m-%d").to_string())),
            (_, Some("date-time")) => Some(Data::text(&ahead.format("%Y-%m-%dT%H:00:00Z").to_string())),
            _ => {
                let is_authors = usage.shelf.filter(|&shelf| self.shelves.0[shelf].supply == Supply::Given);
                let records = self.records(is_authors?);
                let held: Vec<_> = records.iter().filter_map(|record| field(&record.data, name)).collect();
                let is_category = is_category(held.iter().copied());
                held.choose(self.rng).filter(|value| is_category && value.is_scalar()).map(|value| (*value).clone())
            }
        }
    }

    fn number_within(&mut self, schema: &Value) -> Data {
        let bound = |keyword: &str| schema[keyword].as_f64();
        let least = bound("minimum").map_or(1, |least| least.ceil() as i64);
        let least = bound("exclusiveMinimum").map_or(least, |under| (under.floor() as i64).saturating_add(1));
        let most = bound("maximum").map_or(i64::MAX, |most| most.floor() as i64);
        let least = least.max(1.min(most));
        let most = most.min(least.saturating_add(USUAL_LARGEST - 1)).max(least);
        Data::Number(self.rng.random_range(least..=most).into())
    }

    fn value_by_model(
        &mut self,
        usage: &Usage,
        argument: &Argument,
        texts: &[&Argument],
        number: usize,
    ) -> Result<Option<Data>> {
        if !texts.iter().any(|text| text.address == argument.address) {
            return Ok(None);
        }
        let tool = &self.now.scenario.tools[usage.tool];
        let object = Phrase::read(&tool.name, &tool.description).object.join(" ");
        let noun = match usage.shelf {
            Some(shelf) if usage.kind.takes_fields() || object.is_empty() => self.shelves.0[shelf].noun.clone(),
            _ if object.is_empty() => spoken(&tool.name),
            _ => object,
        };
        let fields: Vec<_> = texts.iter().map(|text| (text.name(), &text.schema)).collect();
        let words = self.pool.words(self.seed, &noun, &fields, number, self.finish)?;
        let text = words.as_ref().and_then(|words| words.child(&argument.name().into())).map(Data::to_text);
        Ok(text
            .map(|text| text.trim().to_owned())
            .filter(|text| is_sayable(text, MAX_TEXT_LETTERS))
            .map(|text| Data::text(&text)))
    }
}

/// Whether it can stand in a sentence between quotation marks, and be copied from there.
pub fn is_sayable(text: &str, most_letters: usize) -> bool {
    let is_plain = !text.contains(|letter: char| letter.is_control() || "\"\\\u{fffd}".contains(letter));
    is_plain && text.contains(char::is_alphanumeric) && text.trim() == text && text.chars().count() <= most_letters
}
