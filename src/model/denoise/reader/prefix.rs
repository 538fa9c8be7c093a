//! A block-causal model's keys and values, kept for as long as its input begins the same way.

use std::collections::VecDeque;

use anyhow::{Context, Result, ensure};

use super::infill::rows::Rows;
use crate::model::config::Blocks;
use crate::model::kv_cache::{KvCache, LooseRows};
use crate::model::network::{Logits, PlannedPass};
use crate::model::vocab::Input;
use crate::model::{Adapter, Network};
use crate::prompt::{Cancelled, Progress, Watch};

/// A long prompt is read in pieces, between which it can be cancelled.
const TOKENS_READ_AT_ONCE: usize = 256;
/// A token of the default model takes 82 kB.
const CACHED_TOKENS: usize = 3000;

/// A clone shares the keys and values.
#[derive(Clone, Default)]
pub struct Prefix {
    kv_cache: KvCache,
    /// Those that `memory` ends with.
    inputs: Vec<Input>,
}

impl Prefix {
    pub fn after(kv_cache: KvCache) -> Self {
        Self { kv_cache, inputs: Vec::new() }
    }

    pub fn kv_cache(&self) -> &KvCache {
        &self.kv_cache
    }

    pub fn padding(&self) -> usize {
        self.kv_cache.padding()
    }

    /// Where the block that holds `inputs[index]` begins.
    fn block_start(&self, network: &Network, index: usize) -> usize {
        let before = self.kv_cache.length() - self.inputs.len();
        let blocks = network.config.blocks(self.padding()).unwrap_or(Blocks { size: 1, padding: 0 });
        blocks.around(before + index).start - before
    }

    /// Keeps the whole blocks that `inputs` begins with too, and returns their length.
    fn keep_shared(&mut self, network: &Network, inputs: &[Input]) -> Result<usize> {
        let shared = self.block_start(network, self.shared_with(inputs));
        if shared < self.inputs.len() {
            self.kv_cache.truncate(self.kv_cache.length() - (self.inputs.len() - shared))?;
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
            network.advance(&mut self.kv_cache, (piece, piece.len()), &[], None)?;
            self.inputs.extend(piece);
            done += piece.len();
        }
        Ok(())
    }

    /// A pass that scores some of `rows`, and reads what is new of their context. Unless it is then made, the prefix
    /// must be dropped.
    pub fn plan(
        &mut self,
        network: &Network,
        rows: &Rows,
        reused: LooseRows,
        asked: &[usize],
    ) -> Result<PlannedPass<'_>> {
        let context: Vec<_> = rows.context.iter().copied().map(Input::text).collect();
        let kept = self.keep_shared(network, &context)?;
        let plan = rows.plan_after(kept);
        network.check_plan(&plan)?;
        let live = context[kept..].iter().copied().chain(rows.inputs()).collect();
        let positions = asked.iter().map(|&row| (context.len() - kept + rows.live_index(row)) as u32).collect();
        self.inputs = context;
        let reused = (reused, rows.reused_positions().collect());
        Ok(PlannedPass { kv_cache: &mut self.kv_cache, reused, live, plan, positions })
    }

    /// How many of `inputs`, from the first, it holds.
    pub fn shared_with(&self, inputs: &[Input]) -> usize {
        self.inputs.iter().zip(inputs).take_while(|(a, b)| a == b).count()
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
        let logits = network.advance(&mut self.kv_cache, (&inputs[kept..], settled - kept), &positions, adapter)?;
        self.inputs.extend(&inputs[kept..settled]);
        logits.context("there is no mask to score")
    }
}

/// The latest prompts, so that episodes which take turns each find their own history.
#[derive(Default)]
pub struct PrefixCache(VecDeque<Prefix>);

impl PrefixCache {
    /// Reads a prompt, beginning from the cached one that has most of it.
    pub fn read(&mut self, network: &Network, prompt: &[Input], watch: &mut Watch) -> Result<Prefix> {
        let mut prefix = self.0.iter().max_by_key(|cached| cached.shared_with(prompt)).cloned().unwrap_or_default();
        // What was read before a cancellation is kept too.
        let read = prefix.read(network, prompt, watch);
        self.0.retain(|cached| cached.shared_with(&prefix.inputs) < cached.inputs.len());
        self.0.push_back(prefix.clone());
        while self.0.len() > 1 && self.0.iter().map(|cached| cached.inputs.len()).sum::<usize>() > CACHED_TOKENS {
            self.0.pop_front();
        }
        read.map(|()| prefix)
    }
}
