//! What a model is asked to fill: anchors and slots, and the context that it may read.
//!
//! Everything here is text. A canvas never holds the answer to one of its slots.

mod grammar;
mod trace;

use serde::{Deserialize, Serialize};

pub use grammar::Grammar;
pub use trace::{Cell, Frame, Shown, Trace, Word};

/// Who wrote a piece of an observation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Schema,
    State,
    Directive,
    User,
    Model,
    /// Imported from a log.
    Recorded,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub text: String,
    pub source: Source,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slot {
    /// Where the value stands in the observation, such as `items[2].price`.
    pub path: String,
    pub grammar: Grammar,
    pub size: Size,
    /// The passage that holds the record this slot is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub passage: Option<usize>,
    /// What the model is shown just before and after the slot, which is no part of the observation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cue: Option<[String; 2]>,
    /// A conclusion, which is not begun until the other slots are filled. Its canvas is one window.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub waits: bool,
}

impl Slot {
    pub fn new(path: impl Into<String>, grammar: Grammar, size: Size) -> Self {
        Self { path: path.into(), grammar, size, passage: None, cue: None, waits: false }
    }
}

/// A first guess at a slot's width. A slot that fills up is widened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Size {
    /// Wide enough for any of these: other records' values, or the legal choices.
    Like(Vec<String>),
    Number,
    Value,
    Sentence,
    /// A whole observation, or an unknown part of one.
    Free,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Piece {
    Anchor(Span),
    Slot(Slot),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Canvas {
    pub pieces: Vec<Piece>,
}

impl Canvas {
    pub fn slots(&self) -> impl Iterator<Item = (usize, &Slot)> {
        self.pieces.iter().enumerate().filter_map(|(index, piece)| match piece {
            Piece::Slot(slot) => Some((index, slot)),
            Piece::Anchor(_) => None,
        })
    }

    /// One span for each piece, given each slot's text in order.
    pub fn spans(&self, answers: &[String]) -> Vec<Span> {
        let mut answers = answers.iter().cloned();
        let span = |piece: &Piece| match piece {
            Piece::Anchor(span) => span.clone(),
            Piece::Slot(_) => Span { text: answers.next().unwrap_or_default(), source: Source::Model },
        };
        self.pieces.iter().map(span).collect()
    }
}

/// Which windows of a canvas read a passage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    Always,
    /// Windows with a slot that names this passage, or with one that names none.
    Overview,
    /// Only windows with a slot that names this passage.
    Detail,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Passage {
    pub text: String,
    pub scope: Scope,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Prompt {
    /// The frozen context.
    pub passages: Vec<Passage>,
    /// Directives, action, outcome and pins, which every window repeats.
    pub heading: String,
}

pub fn concatenate(spans: &[Span]) -> String {
    spans.iter().map(|span| span.text.as_str()).collect()
}
