//! The record of a denoising run: the canvas as it began, and what each sampler step changed.

use serde::{Deserialize, Serialize};

use super::Span;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Word {
    /// Empty for a token that only begins a character, and for the filler.
    pub text: String,
    /// Among the tokens that the slot allowed.
    pub probability: f32,
    /// The sampler step that committed it, from 1.
    pub step: usize,
}

/// `None` is a mask.
pub type Cell = Option<Word>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shown {
    Anchor(Span),
    Slot(Vec<Cell>),
}

/// One pass of the model: the new cells of each slot that it changed, by piece.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Frame {
    pub slots: Vec<(usize, Vec<Cell>)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    pub start: Vec<Shown>,
    pub frames: Vec<Frame>,
}

impl Trace {
    /// The canvas after its first `steps` frames.
    pub fn after(&self, steps: usize) -> Vec<Shown> {
        let mut pieces = self.start.clone();
        for (piece, cells) in self.frames.iter().take(steps).flat_map(|frame| &frame.slots) {
            if let Some(piece) = pieces.get_mut(*piece) {
                *piece = Shown::Slot(cells.clone());
            }
        }
        pieces
    }
}
