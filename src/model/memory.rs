//! The frozen context: keys and values of passages that were each encoded alone.

use std::sync::Arc;

use candle_core::{Result, Tensor};

use super::config::{Blocks, Config};
use super::rope::Ropes;
use super::{Network, Token};

/// Each is `[heads, tokens, head_size]`.
#[derive(Clone)]
pub struct KeysValues {
    pub keys: Tensor,
    pub values: Tensor,
}

impl KeysValues {
    /// Live tokens follow the context, so a local layer only ever sees its last `reach` tokens.
    fn within(self, reach: Option<usize>) -> Result<Self> {
        let count = self.keys.dim(1)?;
        let Some(kept) = reach.filter(|&reach| reach < count) else { return Ok(self) };
        let tail = |tensor: &Tensor| tensor.narrow(1, count - kept, kept)?.force_contiguous();
        Ok(Self { keys: tail(&self.keys)?, values: tail(&self.values)? })
    }
}

/// One passage. Its keys are not yet rotated, so it can stand at any position of a later context.
pub struct Encoded {
    pub(super) length: usize,
    layers: Vec<KeysValues>,
}

impl Encoded {
    pub(super) fn new(config: &Config, length: usize, layers: Vec<KeysValues>) -> Result<Self> {
        let layers = layers.into_iter().enumerate().map(|(index, layer)| layer.within(config.reach(index)));
        Ok(Self { length, layers: layers.collect::<Result<_>>()? })
    }
}

/// Passages laid end to end, with keys rotated to their positions.
#[derive(Clone, Default)]
pub struct Memory {
    pub(super) length: usize,
    /// Empty when there is no context.
    pub(super) layers: Vec<KeysValues>,
    /// As in [`Blocks`].
    padding: usize,
}

/// Which keys a query sees in one layer.
#[derive(Clone, Copy)]
pub enum Sight {
    All,
    /// This many each way.
    Near(usize),
    Blocks(Blocks),
}

impl Sight {
    pub fn keys(self, query: usize, count: usize) -> std::ops::Range<usize> {
        match self {
            Self::All => 0..count,
            Self::Near(reach) => query.saturating_sub(reach)..count.min(query + reach + 1),
            Self::Blocks(blocks) => 0..count.min(blocks.around(query).end),
        }
    }
}

impl Memory {
    pub fn padded(padding: usize) -> Self {
        Self { padding, ..Self::default() }
    }

    pub fn length(&self) -> usize {
        self.length
    }

    pub fn padding(&self) -> usize {
        self.padding
    }

    pub(super) fn sight(&self, config: &Config, layer: usize) -> Sight {
        let near = config.reach(layer).map(Sight::Near);
        near.or(config.blocks(self.padding).map(Sight::Blocks)).unwrap_or(Sight::All)
    }

    /// Only for a block-causal model, which has no local layers and whose past never changes.
    pub(super) fn append(&mut self, ropes: &Ropes, layers: &[KeysValues], count: usize) -> Result<()> {
        let Some(first) = layers.first().filter(|_| count > 0) else { return Ok(()) };
        let (cos, sin) = ropes.for_reach(None).tensors(self.length, count, first.keys.device())?;
        let appended = layers.iter().enumerate().map(|(index, KeysValues { keys, values })| {
            let keys = rotated(&keys.narrow(1, 0, count)?, &cos, &sin)?;
            let values = values.narrow(1, 0, count)?.contiguous()?;
            let Some(old) = self.layers.get(index) else { return Ok(KeysValues { keys, values }) };
            let join = |old: &Tensor, new: &Tensor| Tensor::cat(&[old, new], 1)?.contiguous();
            Ok(KeysValues { keys: join(&old.keys, &keys)?, values: join(&old.values, &values)? })
        });
        (self.layers, self.length) = (appended.collect::<Result<_>>()?, self.length + count);
        Ok(())
    }

    /// Undoes [`Self::append`].
    pub fn truncate(&mut self, length: usize) -> Result<()> {
        if length == 0 {
            self.layers.clear();
        }
        for tensor in self.layers.iter_mut().flat_map(|layer| [&mut layer.keys, &mut layer.values]) {
            *tensor = tensor.narrow(1, 0, length)?.contiguous()?;
        }
        self.length = length;
        Ok(())
    }

    pub(super) fn join(config: &Config, ropes: &Ropes, passages: &[Arc<Encoded>]) -> Result<Self> {
        if passages.is_empty() {
            return Ok(Self::default());
        }
        let length = passages.iter().map(|passage| passage.length).sum();
        let layers = (0..config.num_hidden_layers).map(|index| {
            let reach = config.reach(index);
            let (keys, values): (Vec<_>, Vec<_>) =
                passages.iter().map(|passage| (&passage.layers[index].keys, &passage.layers[index].values)).unzip();
            let joined = KeysValues { keys: Tensor::cat(&keys, 1)?, values: Tensor::cat(&values, 1)? }.within(reach)?;
            let count = joined.keys.dim(1)?;
            let (cos, sin) = ropes.for_reach(reach).tensors(length - count, count, joined.keys.device())?;
            Ok(KeysValues { keys: rotated(&joined.keys, &cos, &sin)?, values: joined.values.contiguous()? })
        });
        Ok(Self { length, layers: layers.collect::<Result<_>>()?, padding: 0 })
    }
}

fn rotated(keys: &Tensor, cos: &Tensor, sin: &Tensor) -> Result<Tensor> {
    candle_nn::rotary_emb::rope(&keys.contiguous()?.unsqueeze(0)?, cos, sin)?.squeeze(0)
}

/// Keeps the passages used most recently, so that rules and records are encoded once across turns.
pub struct PassageCache {
    capacity_tokens: usize,
    /// Least recently used first.
    entries: Vec<(Vec<Token>, Arc<Encoded>)>,
}

impl PassageCache {
    pub fn new(capacity_tokens: usize) -> Self {
        Self { capacity_tokens, entries: Vec::new() }
    }

    pub fn encoded(&mut self, network: &Network, tokens: &[Token]) -> anyhow::Result<Arc<Encoded>> {
        let entry = match self.entries.iter().position(|(cached, _)| cached == tokens) {
            Some(index) => self.entries.remove(index),
            None => (tokens.to_vec(), Arc::new(network.encode(tokens)?)),
        };
        let encoded = entry.1.clone();
        self.entries.push(entry);
        while self.entries.iter().map(|(tokens, _)| tokens.len()).sum::<usize>() > self.capacity_tokens {
            self.entries.remove(0);
        }
        Ok(encoded)
    }
}
