//! A block-causal model's keys and values, kept for as long as its input begins the same way.

use anyhow::{Context, Result, ensure};

use super::infill::rows::Rows;
use crate::model::config::Blocks;
use crate::model::denoise::{Cancelled, Progress, Watch};
use crate::model::memory::Memory;
use crate::model::network::Logits;
use crate::model::vocab::Input;
use crate::model::{Adapter, Network};

/// A long prompt is read in pieces, between which it can be cancelled.
const TOKENS_READ_AT_ONCE: usize = 256;

#[derive(Default)]
pub struct Prefix {
    memory: Memory,
    /// Those that `memory` ends with.
    inputs: Vec<Input>,
}

impl Prefix {
    pub fn after(memory: Memory) -> Self {
        Self { memory, inputs: Vec::new() }
    }

    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    pub fn padding(&self) -> usize {
        self.memory.padding()
    }

    /// Where the block that holds `inputs[index]` begins.
    fn block_start(&self, network: &Network, index: usize) -> usize {
        let before = self.memory.length() - self.inputs.len();
        let blocks = network.config.blocks(self.padding()).unwrap_or(Blocks { size: 1, padding: 0 });
        blocks.around(before + index).start - before
    }

    /// Keeps the whole blocks that `inputs` begins with too, and returns their length.
    fn keep_shared(&mut self, network: &Network, inputs: &[Input]) -> Result<usize> {
        let shared = self.block_start(network, self.inputs.iter().zip(inputs).take_while(|(a, b)| a == b).count());
        if shared < self.inputs.len() {
            self.memory.truncate(self.memory.length() - (self.inputs.len() - shared))?;
            self.inputs.truncate(shared);
        }
        Ok(shared)
    }

    /// Stores the whole blocks of a prompt.
    pub fn read(&mut self, network: &Network, prompt: &[Input], watch: &mut Watch) -> Result<()> {
        let end = self.block_start(network, prompt.len());
        if self.inputs.starts_with(&prompt[..end]) {
            return Ok(());
        }
        let mut done = self.keep_shared(network, prompt)?;
        while done < end {
            ensure!(watch(Progress::Reading).is_continue(), Cancelled);
            let stride = TOKENS_READ_AT_ONCE.next_multiple_of(network.config.block_size.unwrap_or(1));
            let piece = &prompt[done..self.block_start(network, done + stride).min(end)];
            network.advance(&mut self.memory, (piece, piece.len()), &[], None)?;
            self.inputs.extend(piece);
            done += piece.len();
        }
        Ok(())
    }

    /// Scores at some of `rows`. What is new of their context is read in the same pass, and stored.
    pub fn planned_logits(
        &mut self,
        network: &Network,
        adapter: Option<&Adapter>,
        rows: &Rows,
        asked: &[usize],
    ) -> Result<Logits> {
        let context: Vec<_> = rows.context.iter().copied().map(Input::text).collect();
        let kept = self.keep_shared(network, &context)?;
        let live: Vec<_> = context[kept..].iter().copied().chain(rows.inputs()).collect();
        let positions: Vec<_> = asked.iter().map(|row| (context.len() - kept + row) as u32).collect();
        let logits = network.advance_planned(&mut self.memory, &live, rows.plan_after(kept), &positions, adapter)?;
        self.inputs.extend(&context[kept..]);
        Ok(logits)
    }

    /// Scores at `positions`, which lie in the last block. The blocks before it are stored on the way.
    pub fn logits(
        &mut self,
        network: &Network,
        adapter: Option<&Adapter>,
        inputs: &[Input],
        positions: &[u32],
    ) -> Result<Logits> {
        let last = self.block_start(network, inputs.len() - 1);
        let kept = self.keep_shared(network, &inputs[..last])?;
        // A block of one token is whole as it stands, so storing it now saves running it again.
        let settled = self.block_start(network, inputs.len()).min(if network.config.block_size == Some(1) {
            usize::MAX
        } else {
            last
        });
        let positions: Vec<_> = positions.iter().map(|&at| at - kept as u32).collect();
        let logits = network.advance(&mut self.memory, (&inputs[kept..], settled - kept), &positions, adapter)?;
        self.inputs.extend(&inputs[kept..settled]);
        logits.context("there is no mask to score")
    }
}
