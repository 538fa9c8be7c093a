//! What a model is asked to fill: anchors and slots.
//!
//! Everything here is text. A canvas never holds the answer to one of its slots.

pub mod automaton;
pub mod glyphs;
mod grammar;
pub mod pass_map;
mod review;
mod sampler;
mod trace;

pub use grammar::Grammar;
pub use review::{Cause, SlotCheck};
pub use sampler::{FaultedTurns, LaterAnchors, Order, Sampler};
use serde::{Deserialize, Serialize};
pub use trace::{Belief, Cell, CommittedToken, Frame, Identity, Method, Remask, Shown, Trace, Word};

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
    /// No record holds its value, so it is sampled wherever the model is unsure.
    #[serde(skip)]
    pub is_invented: bool,
    /// An error's cause, a pin or an earlier turn may settle its value, so it is no place for variety.
    #[serde(skip)]
    pub is_implied: bool,
    #[serde(skip)]
    pub checks: Vec<SlotCheck>,
    /// The cells to start from, in place of all masks.
    #[serde(skip)]
    pub held: Option<Vec<Cell>>,
}

impl Slot {
    pub fn new(path: impl Into<String>, grammar: Grammar, size: Size) -> Self {
        Self {
            path: path.into(),
            grammar,
            size,
            passage: None,
            cue: None,
            waits: false,
            is_invented: false,
            is_implied: false,
            checks: Vec::new(),
            held: None,
        }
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

/// A reply with holes in it: anchors, whose text is fixed, and slots, which a model fills.
///
/// Joined in order, the pieces are the reply. A slot says what it accepts, and never what is expected in it. Pieces are
/// named by their index everywhere else, so a canvas does not change once it is laid out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Canvas {
    pub pieces: Vec<Piece>,
}

impl Canvas {
    pub fn of_one(slot: Slot) -> Self {
        Self { pieces: vec![Piece::Slot(slot)] }
    }

    pub fn slots(&self) -> impl Iterator<Item = (usize, &Slot)> {
        self.pieces.iter().enumerate().filter_map(|(index, piece)| match piece {
            Piece::Slot(slot) => Some((index, slot)),
            Piece::Anchor(_) => None,
        })
    }

    /// Each slot's piece and path. Where a path repeats, as in a text's rows, the later ones are numbered: `time#2`.
    pub fn names(&self) -> Vec<(usize, String)> {
        let mut counts = std::collections::HashMap::new();
        let name = |(piece, slot): (usize, &'_ Slot)| {
            let count: &mut usize = counts.entry(slot.path.clone()).or_default();
            *count += 1;
            (piece, if *count == 1 { slot.path.clone() } else { format!("{}#{count}", slot.path) })
        };
        self.slots().map(name).collect()
    }

    /// Whether any value after a piece is fixed. Even a scenario's constant is an anchor of its own, beside its key's.
    pub fn has_values_after(&self, piece: usize) -> bool {
        self.pieces[piece..].windows(2).any(|pair| match pair {
            [Piece::Anchor(_), Piece::Anchor(_)] => true,
            [_, Piece::Anchor(span)] => span.source != Source::Schema,
            [_, Piece::Slot(slot)] => slot.held.is_some(),
            _ => false,
        })
    }

    /// Whether a slot holds the inside of a string.
    pub fn is_quoted(&self, piece: usize) -> bool {
        match (self.pieces.get(piece), piece.checked_sub(1).and_then(|before| self.pieces.get(before))) {
            (Some(Piece::Slot(Slot { cue: Some([opening, _]), .. })), _) => opening.ends_with('"'),
            (_, before) => matches!(before, Some(Piece::Anchor(span)) if span.text.ends_with('"')),
        }
    }

    pub fn hold(&mut self, piece: usize, cells: Option<Vec<Cell>>) {
        if let Some(Piece::Slot(slot)) = self.pieces.get_mut(piece) {
            slot.held = cells;
        }
    }

    /// Starts every slot full, with these texts in order.
    pub fn hold_all(&mut self, answers: &[String]) {
        let pieces: Vec<_> = self.slots().map(|(piece, _)| piece).collect();
        for (piece, answer) in pieces.into_iter().zip(answers) {
            self.hold(piece, Some(vec![Some(Word::held(answer)), Some(Word::held(""))]));
        }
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

pub fn concatenate(spans: &[Span]) -> String {
    spans.iter().map(|span| span.text.as_str()).collect()
}
