//! Checks a finished observation, and says what is wrong with it as findings.

mod conduct;
mod history;
mod values;
mod written;

use std::ops::Range;

pub use conduct::{against_free_text, broken_invariants, mixed_signals};
pub use history::{Past, against_history, last_page, repeated_error};
use serde::{Deserialize, Serialize};
pub use values::{against_schema, against_state, against_structure};
pub use written::{Written, ranges, read_free, read_slots};

use crate::sim::json::{Kind, outline};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    Schema,
    /// A value differs from the state's.
    State,
    /// A value differs from what the same call showed earlier.
    History,
    /// The model's outcome differs from the preconditions' or the state's.
    Outcome,
    Rule,
    DirectiveIgnored,
    SuccessWithError,
    TypeCoercion,
    CorruptedId,
    CorruptedKey,
    RepeatedError,
    PaginationDrift,
    /// Two of the reply's own values cannot both be right.
    Contradiction,
    /// The engine does not know what an argument is for, and answered as if it were not there.
    ArgumentIgnored,
    /// Something was left out or cut short.
    Budget,
    /// The call succeeded, but its effects could not be applied.
    Effect,
    /// A command asked for something that the engine does not do.
    NotSimulated,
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
    /// A forced fault put it there, so it is nothing to repair.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub intended: bool,
    /// It says how much of its context the model read, and nothing against the reply.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub of_context: bool,
}

impl Finding {
    pub fn new(kind: FindingKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), span: None, correction: None, intended: false, of_context: false }
    }

    pub fn unread_context(message: String) -> Self {
        Self { of_context: true, ..Self::new(FindingKind::Budget, message) }
    }

    /// Whether it is something to repair.
    pub fn is_open(&self) -> bool {
        !self.intended && !self.of_context
    }

    pub fn at(self, span: Range<usize>) -> Self {
        Self { span: Some(span), ..self }
    }
}

/// Where a reply says how the call went: its status or code, or else its first line.
pub fn headline(text: &str) -> Range<usize> {
    let root = outline(text);
    let mut scalars = root.as_ref().map(|root| root.all()).unwrap_or_default();
    scalars.retain(|part| part.kind == Kind::Scalar);
    let named = scalars.iter().find(|part| ["code", "status", "error"].contains(&part.name()));
    named.or(scalars.first()).map_or(0..text.find('\n').unwrap_or(text.len()), |part| part.bytes.clone())
}
