//! Compares a finished observation with the schema and the state.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::blueprint::{Blueprint, Field};
use super::leaf::Spelling;
use crate::canvas::{Source, Span};
use crate::json::{same, spaced};
use crate::scenario::schema::Schema;
use crate::text::abbreviate;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    Schema,
    /// A value differs from the state's.
    State,
    /// The model's outcome differs from the preconditions' or the state's.
    Outcome,
    DirectiveIgnored,
    /// Something was left out or cut short.
    Budget,
    /// The call succeeded, but its effects could not be applied.
    Effect,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub kind: FindingKind,
    pub message: String,
    /// The bytes of the observation that it is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub span: Option<Range<usize>>,
    /// The text that belongs in those bytes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub correction: Option<String>,
}

impl Finding {
    pub fn new(kind: FindingKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), span: None, correction: None }
    }
}

/// A value as it was written, and where.
pub struct Written<'a> {
    pub field: &'a Field,
    pub value: Value,
    pub span: Option<Range<usize>>,
    pub source: Source,
}

/// The byte range of each span in their concatenation.
pub fn ranges(spans: &[Span]) -> Vec<Range<usize>> {
    let next = |end: &mut usize, span: &Span| {
        *end += span.text.len();
        Some(*end - span.text.len()..*end)
    };
    spans.iter().scan(0, next).collect()
}

/// Reads each field from the canvas that the blueprint made; `spans` holds one for each piece.
pub fn read_slots<'a>(blueprint: &'a Blueprint, spans: &[Span]) -> Vec<Written<'a>> {
    let ranges = ranges(spans);
    let read = |field: &'a Field| {
        let span = spans.get(field.piece)?;
        Some(Written {
            field,
            value: field.spelling.read(&span.text),
            span: Some(ranges[field.piece].clone()),
            source: span.source,
        })
    };
    blueprint.fields.iter().filter_map(read).collect()
}

/// Reads each field from a reply whose structure the model chose. Those that it left out are missing.
pub fn read_free<'a>(blueprint: &'a Blueprint, observation: &str) -> Vec<Written<'a>> {
    let Ok(reply) = serde_json::from_str::<Value>(observation) else { return Vec::new() };
    let places = crate::json::locate_scalars(observation);
    let read = |field: &'a Field| {
        let value = field.path.find_in(&reply)?.clone();
        let path = field.path.0.iter().map(ToString::to_string).collect::<Vec<_>>();
        let span = places.iter().find(|(place, _)| *place == path).map(|(_, span)| span.clone());
        let span = span.map(|span| {
            if field.spelling == Spelling::InsideQuotes && value.is_string() {
                span.start + 1..span.end - 1
            } else {
                span
            }
        });
        let span = span.filter(|_| field.spelling != Spelling::InsideQuotes || value.is_string());
        Some(Written { field, value, span, source: Source::Model })
    };
    blueprint.fields.iter().filter_map(read).collect()
}

impl Written<'_> {
    /// `None` when the state has nothing to say of this value.
    pub fn agrees(&self) -> Option<bool> {
        let expected = self.field.expected.as_ref()?;
        Some(if self.field.spelling == Spelling::Text {
            self.value == expected.to_text()
        } else {
            same(&self.value, &expected.to_json())
        })
    }
}

pub fn against_state(written: &[Written]) -> Vec<Finding> {
    let wrong = written.iter().filter(|written| written.agrees() == Some(false));
    let finding = |Written { field, value, span, .. }: &Written| {
        let expected = field.expected.as_ref()?;
        let brief = |text: String| abbreviate(&text, 60);
        Some(Finding {
            kind: FindingKind::State,
            message: format!(
                "{} is {}, but the state has {}",
                field.path,
                brief(spaced(value)),
                brief(spaced(expected))
            ),
            span: span.clone(),
            correction: span.as_ref().map(|_| field.spelling.write(expected)),
        })
    };
    wrong.filter_map(finding).collect()
}

pub fn against_schema(observation: &str, returns: Option<&Schema>, written: &[Written]) -> Vec<Finding> {
    let reply = match serde_json::from_str(observation) {
        Ok(reply) => reply,
        Err(error) => return vec![Finding::new(FindingKind::Schema, format!("the reply is not JSON: {error}"))],
    };
    let finding = |violation: crate::scenario::schema::Violation| {
        let dotted = |field: &Field| field.path.0.iter().map(ToString::to_string).collect::<Vec<_>>().join(".");
        let span = written
            .iter()
            .find(|written| dotted(written.field) == violation.path)
            .and_then(|written| written.span.clone());
        Finding {
            span,
            ..Finding::new(FindingKind::Schema, format!("{} {}", violation.path, violation.message).trim())
        }
    };
    returns.iter().flat_map(|returns| returns.violations(&reply)).map(finding).collect()
}
