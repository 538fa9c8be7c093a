//! A steering directive: what it forces, and when.

use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::expression::Expression;
use super::literal::Reader;
use super::place::Place;
use super::sentence::{ordinal, split_trigger};
use super::time::Span;

const MAX_DIRECTIVE_BYTES: usize = 4 << 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Directive {
    source: String,
    pub demand: Demand,
    pub trigger: Trigger,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Demand {
    Fail(String),
    Pin(Pin),
    /// Changes the state before the call.
    Set(Box<Place>, Value),
    Delay(Span),
    /// Free text: shown to the model, and not enforced.
    Tell(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pin {
    /// A field's name or its whole path.
    pub field: String,
    pub value: Value,
}

impl Pin {
    /// The HTTP status that it pins, if that is an error's.
    pub fn error_status(&self) -> Option<u64> {
        let is_status = self.field.rsplit('.').next() == Some("status");
        self.value.as_u64().filter(|status| is_status && (400..600).contains(status))
    }
}

/// Every condition that is set must hold.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trigger {
    /// A tool's name, in which `*` stands for any text.
    pub tool: Option<String>,
    /// A tool that must have been called since the directive was given.
    pub after: Option<String>,
    pub call: Option<u64>,
    pub every: Option<u64>,
    pub condition: Option<Expression>,
    pub probability: Option<f64>,
    pub lasting: Option<Lasting>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lasting {
    Once,
    Calls(u64),
    UntilCleared,
}

impl fmt::Display for Directive {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.source.fmt(formatter)
    }
}

impl From<Directive> for String {
    fn from(directive: Directive) -> Self {
        directive.source
    }
}

impl TryFrom<String> for Directive {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Self> {
        ensure!(text.len() <= MAX_DIRECTIVE_BYTES, "a directive is limited to {} KB", MAX_DIRECTIVE_BYTES >> 10);
        let source = text.trim().trim_start_matches('/').trim_start();
        let (verb, rest) = first_word(source);
        let sentence = || {
            let (text, clauses) = split_trigger(source);
            (Demand::Tell(text.to_owned()), clauses)
        };
        let (demand, clauses) = match verb.to_lowercase().as_str() {
            "" => bail!("the directive is empty; try `fail timeout`, `pin status=\"cancelled\"` or free text"),
            "fail" if let Some((kind, clauses)) = fault_in_words(rest) => (Demand::Fail(kind), clauses),
            "fail" if is_prose(rest) => sentence(),
            "pin" if !rest.contains('=') && rest.split_whitespace().count() > 2 => sentence(),
            "fail" => {
                let (kind, clauses) = first_word(rest);
                ensure!(!kind.is_empty(), "say which fault, as in `fail timeout`");
                (Demand::Fail(kind.to_lowercase().replace('-', "_")), clauses)
            }
            "pin" => {
                let (field, value) = rest.split_once('=').context("write a pin as `pin status=\"cancelled\"`")?;
                let field = field.trim().trim_matches('"').to_owned();
                ensure!(!field.is_empty(), "say which field to pin, as in `pin status=\"cancelled\"`");
                let mut reader = Reader::new(value);
                (Demand::Pin(Pin { field, value: reader.value().context("in the pinned value")? }), reader.rest)
            }
            "delay" if let Some((span, clauses)) = leading_span(rest) => (Demand::Delay(span), clauses),
            "set" if let Some((place, value)) = assignment(rest) => {
                let mut reader = Reader::new(value);
                (Demand::Set(Box::new(place), reader.value().context("in the value to set")?), reader.rest)
            }
            "tell" if rest.starts_with(['"', '\'']) => {
                let mut reader = Reader::new(rest);
                (Demand::Tell(reader.value()?.as_str().unwrap_or_default().to_owned()), reader.rest)
            }
            _ => sentence(),
        };
        Ok(Self { source: source.to_owned(), demand, trigger: Trigger::parse(clauses)? })
    }
}

impl Directive {
    /// The same demand, for the next call.
    pub fn untriggered(&self) -> Self {
        let source = match &self.demand {
            Demand::Fail(kind) => format!("fail {kind}"),
            Demand::Pin(Pin { field, value }) => format!("pin {field}={value}"),
            Demand::Set(place, value) => format!("set {}={value}", place.source),
            Demand::Delay(span) => format!("delay {}s", span.0.as_secs_f64()),
            Demand::Tell(text) => format!("tell {}", crate::sim::json::spaced(text)),
        };
        Self { source, demand: self.demand.clone(), trigger: Trigger::default() }
    }

    pub fn on_call(&self, call: u64) -> Option<Self> {
        let source = match &self.demand {
            Demand::Tell(text) if *text == self.source => format!("tell {}", crate::sim::json::spaced(text)),
            _ => self.source.clone(),
        };
        format!("{source} on call {call}").try_into().ok()
    }
}

/// The built-in fault in `with a timeout on call 2` or `rate limit once`, and the clauses after it.
fn fault_in_words(text: &str) -> Option<(String, &str)> {
    let mut rest = text.trim_end_matches('.');
    while ["with", "a", "an"].contains(&first_word(rest).0.to_lowercase().as_str()) {
        rest = first_word(rest).1;
    }
    let (first, after_one) = first_word(rest);
    let (second, after_two) = first_word(after_one);
    let readings = [(first.to_owned(), after_one), (format!("{first}_{second}"), after_two)];
    let mut readings = readings.into_iter().map(|(kind, clauses)| (kind.to_lowercase().replace('-', "_"), clauses));
    readings.find(|(kind, clauses)| super::fault::BUILT_IN.contains_key(kind) && Trigger::parse(clauses).is_ok())
}

/// `5s` or `by 5 seconds`, and the clauses after it.
fn leading_span(text: &str) -> Option<(Span, &str)> {
    let text = text.strip_prefix("by ").or(text.strip_prefix("for ")).unwrap_or(text);
    let (number, rest) = first_word(text);
    if let Ok(span) = number.to_owned().try_into() {
        return Some((span, rest));
    }
    let (unit, clauses) = first_word(rest);
    let unit = match unit.to_lowercase().trim_end_matches('.') {
        "ms" | "millisecond" | "milliseconds" => "ms",
        "s" | "sec" | "secs" | "second" | "seconds" => "s",
        "m" | "min" | "mins" | "minute" | "minutes" => "m",
        "h" | "hour" | "hours" => "h",
        _ => return None,
    };
    Some((format!("{number}{unit}").try_into().ok()?, clauses))
}

/// `rooms.R1.status="taken"`, with or without `state.` before it. A sentence that starts with "set" is not one.
fn assignment(text: &str) -> Option<(Place, &str)> {
    let (path, value) = text.split_once('=')?;
    let path = path.trim();
    let is_rooted = path.strip_prefix("state").is_some_and(|rest| rest.starts_with(['.', '[']));
    Some((Place::try_from(if is_rooted { path.to_owned() } else { format!("state.{path}") }).ok()?, value))
}

/// Whether what follows `fail` is a sentence. A misspelt kind or trigger is not one, and gets its error.
fn is_prose(text: &str) -> bool {
    const REASONS: &str = "because since saying due as";
    const OPENERS: &str = "with if when whenever unless the this that it and but for to in by on at after so like \
                           every all any a an";
    const CLAUSES: &str = "on of to call calls every with probability for once always until when the next after";
    let among = |list: &str, word: &str| {
        list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word.trim_end_matches([',', ':'])))
    };
    let (kind, clauses) = first_word(text);
    let (next, rest) = first_word(clauses);
    if among(REASONS, kind) || among(REASONS, next) {
        true
    } else if among(OPENERS, kind) {
        // "fail after lunch" would parse as a trigger.
        Trigger::parse(text).is_err() || kind.eq_ignore_ascii_case("after")
    } else {
        !rest.is_empty() && !among(CLAUSES, next) && !super::fault::BUILT_IN.contains_key(kind)
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

impl Trigger {
    pub(super) fn parse(mut text: &str) -> Result<Self> {
        fn set<T>(clause: &mut Option<T>, value: T, name: &str) -> Result<()> {
            ensure!(clause.replace(value).is_none(), "the directive gives its {name} twice");
            Ok(())
        }
        let mut trigger = Self::default();
        while !text.trim().is_empty() {
            let (word, rest) = first_word(text);
            let (next, after) = first_word(rest);
            text = match (word.to_lowercase().as_str(), next.to_lowercase().as_str()) {
                (_, "call") if let Some(call) = ordinal(word) => {
                    set(&mut trigger.call, call, "call").map(|()| after)?
                }
                ("on", "call" | "next" | "every" | "the") | ("with", "probability") | ("the" | "next", _) => rest,
                ("call" | "calls", "") => rest,
                ("call", _) if next.starts_with(|letter: char| letter.is_ascii_digit()) => {
                    set(&mut trigger.call, count(next)?, "call").map(|()| after)?
                }
                ("call" | "calls", _) => rest,
                ("on" | "of" | "to", _) if !next.is_empty() => {
                    set(&mut trigger.tool, next.to_owned(), "tool").map(|()| after)?
                }
                ("after", _) if !next.is_empty() => {
                    set(&mut trigger.after, next.to_owned(), "`after`").map(|()| after)?
                }
                ("every", "call") => set(&mut trigger.every, 1, "interval").map(|()| after)?,
                ("every", _) => set(&mut trigger.every, count(next)?, "interval").map(|()| after)?,
                ("probability" | "with", _) => {
                    set(&mut trigger.probability, probability(next)?, "probability").map(|()| after)?
                }
                ("for", _) => set(&mut trigger.lasting, Lasting::Calls(count(next)?), "duration").map(|()| after)?,
                ("once", _) => set(&mut trigger.lasting, Lasting::Once, "duration").map(|()| rest)?,
                ("always", _) => set(&mut trigger.lasting, Lasting::UntilCleared, "duration").map(|()| rest)?,
                ("until", "cleared") => set(&mut trigger.lasting, Lasting::UntilCleared, "duration").map(|()| after)?,
                ("when", _) => {
                    let (condition, rest) = split_condition(rest)?;
                    set(&mut trigger.condition, condition, "condition").map(|()| rest)?
                }
                _ => bail!(
                    "`{word}` is not a trigger; use `on call 2`, `on TOOL`, `after TOOL`, `every 3`, `when CONDITION`, \
                     `with probability 0.2`, `once`, `for 3 calls` or `until cleared`"
                ),
            };
        }
        Ok(trigger)
    }

    /// `names` are those of one call, with spaces between.
    pub fn covers(&self, names: &str) -> bool {
        self.tool
            .as_ref()
            .is_none_or(|pattern| names.split(' ').any(|name| crate::sim::text::matches_pattern(pattern, name)))
    }
}

/// The longest start of `text` that is an expression, and the clauses after it.
fn split_condition(text: &str) -> Result<(Expression, &str)> {
    const CLAUSES: [&str; 9] = ["after", "on", "every", "with", "for", "once", "always", "until", "call"];
    let starts_clause =
        |&(index, _): &(usize, &str)| CLAUSES.contains(&first_word(&text[index..]).0.to_lowercase().as_str());
    let mut ends = text.rmatch_indices(' ').filter(starts_clause).map(|(index, _)| index);
    match Expression::try_from(text.to_owned()) {
        Ok(whole) => Ok((whole, "")),
        Err(error) => {
            ends.find_map(|end| Some((Expression::try_from(text[..end].to_owned()).ok()?, &text[end..]))).ok_or(error)
        }
    }
}

fn count(word: &str) -> Result<u64> {
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|suffix| word.strip_suffix(suffix)).unwrap_or(word);
    digits
        .parse()
        .ok()
        .filter(|&count| count > 0)
        .with_context(|| format!("`{word}` is not a count; calls are counted from 1"))
}

fn probability(word: &str) -> Result<f64> {
    let value = word
        .strip_suffix('%')
        .map_or_else(|| word.parse(), |percent| percent.parse::<f64>().map(|percent| percent / 100.0));
    value
        .ok()
        .filter(|value| (0.0..=1.0).contains(value))
        .with_context(|| format!("`{word}` is not a probability; write 0.2 or 20%"))
}
