//! How a canvas is put to a network: as passages and a window, or as a conversation.

mod chat;
pub mod infill;

pub mod prefix;

use std::sync::Arc;

use anyhow::Result;

use super::token_canvas::{Place, TokenCanvas, Window};
use crate::model::adapter::Objective;
use crate::model::chat::ChatTemplate;
use crate::model::config::Config;
use crate::model::modernbert::{PassageLayout, PassageReader};
use crate::model::{Adapter, Network, Token, Vocab};
use crate::prompt::layout::{Chat, ChatStyle, Transcript};
use crate::prompt::{Inside, Layout, Prompt, View, Watch};
use crate::sim::canvas::Canvas;
use crate::sim::canvas::glyphs::MASK;

pub enum Reading {
    /// Passages that are each encoded alone, and a window.
    Passages,
    /// One conversation, with the canvas as its last turn, for an adapter that has converted a decoder.
    Infill(Arc<ChatTemplate>, Objective),
    /// A conversation in a paper's layout, for a model with no adapter.
    Chat(Box<ChatTemplate>, ChatStyle),
}

impl Reading {
    pub(super) fn layout(&self, adapter: Option<&Adapter>) -> Box<dyn Layout> {
        match self {
            Self::Passages => PassageLayout::for_adapter(adapter),
            Self::Infill(..) => Box::new(Transcript),
            Self::Chat(_, style) => Box::new(Chat { style: *style, takes_anchors: true }),
        }
    }

    pub(super) fn reader(self, config: &Config) -> Box<dyn Reader> {
        match self {
            Self::Passages => Box::new(PassageReader::new(config)),
            Self::Infill(template, objective) => Box::new(infill::Infill::new(template, objective)),
            Self::Chat(template, _) => Box::new(chat::Chat::new(*template, config.clone())),
        }
    }
}

/// Every token's score at some masks, in canvas order. The filler's is that of ending the slot there.
pub type Scores = Vec<(Place, Vec<f32>)>;

/// What a pass checks besides its masks, in a model that can.
#[derive(Clone, Copy, PartialEq)]
pub enum Speculating<'a> {
    Off,
    Guessed,
    /// How the one open slot goes on.
    Given(&'a [Token]),
}

/// The scores for one cell of a speculation, which hold if every guess before it was right.
pub struct Checked {
    pub place: Place,
    pub guess: Option<Token>,
    pub scores: Vec<f32>,
}

#[derive(Default)]
pub struct Pass {
    pub masks: Scores,
    /// One for each open slot in view, in order. Each begins at its slot's first mask.
    pub speculations: Vec<Vec<Checked>>,
}

impl From<Scores> for Pass {
    fn from(masks: Scores) -> Self {
        Self { masks, speculations: Vec::new() }
    }
}

pub type Adapted<'a> = (&'a Network, Option<&'a Adapter>);

#[derive(Clone, Copy)]
pub struct OpenWindow<'a> {
    pub sequence: usize,
    pub token_canvas: &'a TokenCanvas<'a>,
    pub window: &'a Window,
    /// Whether a converted decoder is to see what follows its first mask.
    pub reads_ahead: bool,
}

pub trait Reader {
    fn token_canvas<'a>(&self, prompt: &'a Prompt, canvas: &'a Canvas, vocab: &'a Vocab) -> TokenCanvas<'a>;

    fn windows(&self, token_canvas: &TokenCanvas) -> Vec<Window>;

    /// Whether each pass moves on to the first open slot, so that a slot must never run out of masks before it ends.
    fn slides(&self) -> bool {
        false
    }

    /// How many canvases it can have entered at once, each in a sequence of its own.
    fn max_sequences(&self) -> usize {
        1
    }

    /// Reads what stays the same through a window's steps.
    fn enter(&mut self, network: &Network, open: OpenWindow, watch: &mut Watch) -> Result<()>;

    /// Lets go of what it holds for a sequence.
    fn leave(&mut self, _lane: usize) {}

    /// One pass of the model, over those of the window's masks that may be filled next. It must have one.
    fn pass(&mut self, model: Adapted, open: OpenWindow, speculating: Speculating) -> Result<Pass>;

    /// The same for several windows, in the order of their sequences.
    fn pass_together(&mut self, model: Adapted, open: &[(OpenWindow, Speculating)]) -> Vec<Result<Pass>> {
        open.iter().map(|&(open, speculating)| self.pass(model, open, speculating)).collect()
    }

    /// In place of a pass, after which the sequence must be left.
    fn look_inside(&mut self, _: Adapted, _: OpenWindow, _: Speculating, _: Place) -> Result<Inside> {
        anyhow::bail!("this needs a model that an adapter has converted, such as the default")
    }

    fn view(&self, token_canvas: &TokenCanvas, window: &Window) -> Result<View>;
}

pub fn spelled(tokens: impl Iterator<Item = Token>, vocab: &Vocab) -> String {
    let mask = MASK.to_string();
    let spelling = |token| if token == vocab.mask { mask.as_bytes() } else { vocab.spelling(token) };
    String::from_utf8_lossy(&tokens.flat_map(spelling).copied().collect::<Vec<_>>()).into_owned()
}
