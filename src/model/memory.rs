//! The frozen context: keys and values of passages that were each encoded alone.

use std::sync::Arc;

use candle_core::{Result, Tensor};

use super::config::Config;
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
}

impl Memory {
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
            let keys = candle_nn::rotary_emb::rope(&joined.keys.contiguous()?.unsqueeze(0)?, &cos, &sin)?;
            Ok(KeysValues { keys: keys.squeeze(0)?, values: joined.values.contiguous()? })
        });
        Ok(Self { length, layers: layers.collect::<Result<_>>()? })
    }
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
