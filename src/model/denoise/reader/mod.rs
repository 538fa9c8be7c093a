//! How a board is put to a network: as passages and a window, or as a conversation.

mod chat;
mod passages;
mod prefix;

use anyhow::Result;

use super::board::{Board, Place, Window};
use super::{Layout, View, Watch};
use crate::model::chat::ChatTemplate;
use crate::model::config::Config;
use crate::model::{Adapter, Network, Token, Vocab};
use crate::sim::canvas::glyphs::MASK;
use crate::sim::canvas::{Canvas, Prompt};

pub enum Reading {
    /// What a maskworld adapter is trained on.
    Passages,
    Chat(Box<ChatTemplate>, Layout),
}

impl Reading {
    pub(super) fn reader(self, config: &Config) -> Box<dyn Reader> {
        match self {
            Self::Passages => Box::new(passages::Passages::new(config)),
            Self::Chat(template, _) => Box::new(chat::Chat::new(*template, config.clone())),
        }
    }
}

/// Every token's score at some masks, in board order. The filler's is that of ending the slot there.
pub type Scores = Vec<(Place, Vec<f32>)>;

pub trait Reader {
    fn board<'a>(&self, prompt: &'a Prompt, canvas: &'a Canvas, vocab: &'a Vocab) -> Board<'a>;

    fn windows(&self, board: &Board) -> Vec<Window>;

    /// Reads what stays the same through a window's steps.
    fn enter(&mut self, network: &Network, board: &Board, window: &Window, watch: &mut Watch) -> Result<()>;

    /// One pass of the model, over those of the window's masks that may be filled next. It must have one.
    fn pass(&mut self, network: &Network, adapter: Option<&Adapter>, board: &Board, window: &Window) -> Result<Scores>;

    fn view(&self, board: &Board, window: &Window) -> Result<View>;
}

pub fn spelled(tokens: impl Iterator<Item = Token>, vocab: &Vocab) -> String {
    let mask = MASK.to_string();
    let spelling = |token| if token == vocab.mask { mask.as_bytes() } else { vocab.spelling(token) };
    String::from_utf8_lossy(&tokens.flat_map(spelling).copied().collect::<Vec<_>>()).into_owned()
}
