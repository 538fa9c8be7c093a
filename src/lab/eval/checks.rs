//! Conditions on a reply that has many right forms, written down before any model is run.

use std::ops::Range;

use anyhow::{Result, anyhow, ensure};
use indexmap::IndexMap;
use regex_automata::meta::Regex;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::sim::canvas::{Source, Span, concatenate};
use crate::sim::json::{outline, same_throughout, spaced};
use crate::sim::world::Outcome;
use crate::sim::world::check::ranges;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Pattern {
    source: String,
    regex: Regex,
}

impl TryFrom<String> for Pattern {
    type Error = anyhow::Error;

    fn try_from(source: String) -> Result<Self> {
        let regex = Regex::new(&source).map_err(|error| match error.syntax_error() {
            Some(cause) => anyhow!("{cause}"),
            None => anyhow!("this regular expression is too large"),
        })?;
        Ok(Self { source, regex })
    }
}

impl From<Pattern> for String {
    fn from(pattern: Pattern) -> Self {
        pattern.source
    }
}

/// Every condition that is set must hold.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    #[serde(skip_serializing_if = "Option::is_none")]
    matches: Option<Pattern>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lacks: Option<Pattern>,
    #[serde(skip_serializing_if = "Option::is_none")]
    range: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    one_of: Option<Vec<Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    equals: Option<Value>,
    /// The path of a value that the model wrote in its reply to the case's opening call.
    #[serde(skip_serializing_if = "Option::is_none")]
    repeats: Option<String>,
}

impl Check {
    fn validate(&self, has_opening: bool) -> Result<()> {
        ensure!(spaced(self) != "{}", "give `matches`, `lacks`, `range`, `one_of`, `equals` or `repeats`");
        ensure!(self.range.is_none_or(|[low, high]| low <= high), "write `range` as [lowest, highest]");
        ensure!(self.one_of.as_ref().is_none_or(|choices| !choices.is_empty()), "`one_of` is empty");
        ensure!(self.repeats.is_none() || has_opening, "`repeats` needs an `opening` call to refer to");
        Ok(())
    }

    pub fn holds(&self, value: &Value, opening: &[Span]) -> bool {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let is = |other: &Value| same_throughout(value, other);
        let is_within = |[low, high]: [f64; 2]| value.as_f64().is_some_and(|number| low <= number && number <= high);
        // Writing nothing twice is no feat of memory.
        let is_repeat = |path: &String| {
            let is_blank = value.is_null() || text.trim().is_empty();
            !is_blank && model_value(opening, path).is_some_and(|(first, _)| is(&first))
        };
        self.matches.as_ref().is_none_or(|pattern| pattern.regex.is_match(&text))
            && self.lacks.as_ref().is_none_or(|pattern| !pattern.regex.is_match(&text))
            && self.range.is_none_or(is_within)
            && self.one_of.as_ref().is_none_or(|choices| choices.iter().any(is))
            && self.equals.as_ref().is_none_or(is)
            && self.repeats.as_ref().is_none_or(is_repeat)
    }
}

/// All that one reply must meet.
#[derive(Clone, Debug)]
pub struct Checks {
    pub outcome: Outcome,
    /// By path, such as `items[0].price`.
    pub values: IndexMap<String, Check>,
    /// On everything that the model wrote, without the anchors.
    pub text: Vec<Check>,
    /// The model's reply to the opening call, once that has been played.
    pub opening: Vec<Span>,
}

pub struct CheckResult {
    pub passed: bool,
    /// The check's line in [`Checks::description`].
    pub line: Range<usize>,
    /// The bytes of the reply that it looked at.
    pub value: Option<Range<usize>>,
}

impl Checks {
    pub fn validate(&self, has_opening: bool) -> Result<()> {
        self.each().try_for_each(|(path, check)| {
            check.validate(has_opening).map_err(|error| error.context(format!("`{}`", path.unwrap_or("text"))))
        })
    }

    pub fn needs_opening(&self) -> bool {
        self.each().any(|(_, check)| check.repeats.is_some())
    }

    /// Each with its path, unless it is on the text.
    fn each(&self) -> impl Iterator<Item = (Option<&str>, &Check)> {
        let values = self.values.iter().map(|(path, check)| (Some(path.as_str()), check));
        values.chain(self.text.iter().map(|check| (None, check)))
    }

    fn line(&self, path: Option<&str>, check: &Check) -> String {
        let first = check.repeats.as_ref().and_then(|path| model_value(&self.opening, path));
        let first = first.map(|(value, _)| format!(", which was {value}")).unwrap_or_default();
        format!("{}: {}{first}\n", path.unwrap_or("text"), spaced(check))
    }

    /// A line for each check. A report shows it in place of a reference reply.
    pub fn description(&self) -> String {
        self.each().map(|(path, check)| self.line(path, check)).collect()
    }

    /// `model_text` is `None` if the model was not asked. A value that code wrote fails its check.
    pub fn results(&self, reply: &[Span], model_text: Option<&str>) -> Vec<CheckResult> {
        let mut end = 0;
        let result = |(path, check): (Option<&str>, &Check)| {
            let (value, bytes) = match path {
                Some(path) => model_value(reply, path).unzip(),
                None => (model_text.map(|text| text.trim().into()), None),
            };
            let start = end;
            end += self.line(path, check).len();
            let passed = value.is_some_and(|value| check.holds(&value, &self.opening));
            CheckResult { passed, line: start..end - 1, value: bytes }
        };
        self.each().map(result).collect()
    }
}

/// The value at a path of a JSON reply, and its bytes, if the model wrote it.
fn model_value(reply: &[Span], path: &str) -> Option<(Value, Range<usize>)> {
    let keys: Vec<_> = path.split(['.', '[', ']']).filter(|key| !key.is_empty()).collect();
    let text = concatenate(reply);
    let root = outline(&text)?;
    let part = root.all().into_iter().find(|part| part.path == keys)?;
    let is_written = ranges(reply).into_iter().zip(reply).any(|(bytes, span)| {
        span.source == Source::Model && bytes.start < part.bytes.end && part.bytes.start < bytes.end
    });
    is_written.then(|| (part.value(&text), part.bytes.clone()))
}
