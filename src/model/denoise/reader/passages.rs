//! A frozen context of passages, and a short window of live tokens that pass through the adapter.

use anyhow::{Result, ensure};

use super::prefix::Prefix;
use super::{Drafting, Pass, Reader, Scores, spelled};
use crate::model::config::Config;
use crate::model::denoise::board::{Board, Live, Window};
use crate::model::denoise::{Cancelled, Progress, View, Watch};
use crate::model::memory::{Memory, PassageCache};
use crate::model::{Adapter, Network, Vocab};
use crate::sim::canvas::{Canvas, Prompt};

/// About 130 MB of keys and values for the base model.
const CACHED_TOKENS: usize = 1536;

pub struct Passages {
    cache: PassageCache,
    context: Context,
}

enum Context {
    BothWays(Memory),
    LeftToRight(Prefix),
}

impl Passages {
    pub fn new(config: &Config) -> Self {
        let context = match config.pretraining.is_block_causal() {
            true => Context::LeftToRight(Prefix::default()),
            false => Context::BothWays(Memory::default()),
        };
        Self { cache: PassageCache::new(CACHED_TOKENS), context }
    }

    fn live(&self, board: &Board, window: &Window) -> Live {
        match self.context {
            Context::BothWays(_) => board.live(window),
            Context::LeftToRight(_) => board.live_to_first_mask(window),
        }
    }
}

impl Reader for Passages {
    fn board<'a>(&self, prompt: &'a Prompt, canvas: &'a Canvas, vocab: &'a Vocab) -> Board<'a> {
        Board::new(prompt, canvas, vocab)
    }

    fn windows(&self, board: &Board) -> Vec<Window> {
        board.windows()
    }

    fn enter(&mut self, network: &Network, board: &Board, window: &Window, watch: &mut Watch) -> Result<()> {
        let mut encoded = Vec::new();
        for tokens in board.passages(window) {
            ensure!(watch(Progress::Reading).is_continue(), Cancelled);
            encoded.push(self.cache.encoded(network, tokens)?);
        }
        match (&mut self.context, network.remember(&encoded)?) {
            (Context::BothWays(own), memory) => *own = memory,
            (Context::LeftToRight(own), memory) => *own = Prefix::after(memory),
        }
        Ok(())
    }

    fn pass(
        &mut self,
        (network, adapter): (&Network, Option<&Adapter>),
        board: &Board,
        window: &Window,
        _: Drafting,
    ) -> Result<Pass> {
        let Live { inputs, positions, places, .. } = self.live(board, window);
        let (logits, places) = match &mut self.context {
            Context::BothWays(memory) => (network.logits(memory, &inputs, &positions, adapter)?, &places[..]),
            Context::LeftToRight(prefix) => {
                let last = places.len().saturating_sub(1);
                (prefix.logits(network, adapter, &inputs, &positions[last..])?, &places[last..])
            }
        };
        Ok(places.iter().copied().zip(logits.rows(board.vocab.filler)?).collect::<Scores>().into())
    }

    fn view(&self, board: &Board, window: &Window) -> Result<View> {
        let live = spelled(self.live(board, window).inputs.iter().map(|input| input.token), board.vocab);
        Ok(View { passages: board.reading(window), live })
    }
}
