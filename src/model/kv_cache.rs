//! The frozen context: keys and values of passages that were each encoded alone.

use std::ops::Range;
use std::sync::Arc;

use candle_core::{Result, Tensor};

pub use super::attention_mask::AttentionPlan;
use super::attention_mask::{AttentionMask, Pattern};
use super::config::Config;
use super::rope::Ropes;
use super::{Network, Token};

/// A segment shorter than this is copied into the next, so that a token at a time does not make a segment of each.
const SHORT_SEGMENT: usize = 16;

/// Each is `[heads, tokens, head_size]`.
#[derive(Clone)]
pub struct KeysValues {
    pub keys: Tensor,
    pub values: Tensor,
}

impl KeysValues {
    pub(super) fn tokens(&self) -> usize {
        self.keys.dims()[1]
    }

    /// A view, with nothing copied.
    fn first(&self, count: usize) -> Result<Self> {
        Ok(Self { keys: self.keys.narrow(1, 0, count)?, values: self.values.narrow(1, 0, count)? })
    }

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

/// Some rows' keys and values by layer. The keys are not yet rotated, so a row can stand at any position.
#[derive(Clone, Default)]
pub struct LooseRows(pub(super) Vec<KeysValues>);

impl LooseRows {
    fn map(&self, change: impl Fn(&Tensor) -> Result<Tensor> + Sync) -> Result<Self> {
        let changed =
            |layer: &KeysValues| Ok(KeysValues { keys: change(&layer.keys)?, values: change(&layer.values)? });
        self.0.iter().map(changed).collect::<Result<_>>().map(Self)
    }

    pub(super) fn after(&self, first: usize) -> Result<Self> {
        self.map(|tensor| tensor.narrow(1, first, tensor.dim(1)? - first))
    }

    pub fn select(&self, rows: &[usize]) -> Result<Self> {
        let Some(first) = self.0.first().filter(|_| !rows.is_empty()) else { return Ok(Self::default()) };
        let rows = Tensor::from_iter(rows.iter().map(|&row| row as u32), first.keys.device())?;
        self.map(|tensor| tensor.contiguous()?.index_select(&rows, 1))
    }

    pub fn join(&self, later: &Self) -> Result<Self> {
        if self.0.is_empty() || later.0.is_empty() {
            return Ok(Self([&self.0[..], &later.0].concat()));
        }
        let joined = self.0.iter().zip(&later.0).map(|(first, second)| {
            let keys = Tensor::cat(&[&first.keys, &second.keys], 1)?;
            Ok(KeysValues { keys, values: Tensor::cat(&[&first.values, &second.values], 1)? })
        });
        joined.collect::<Result<_>>().map(Self)
    }
}

/// Passages laid end to end, with keys rotated to their positions. A clone is cheap, and never changes with its source.
#[derive(Clone, Default)]
pub struct KvCache {
    pub(super) length: usize,
    /// Runs of tokens, each with every layer. None is ever written to, so clones share them.
    segments: Vec<Arc<[KeysValues]>>,
    /// As in [`super::config::Blocks`].
    padding: usize,
    plan: Option<Arc<AttentionPlan>>,
}

/// Some of a pass's rows, and the context that they follow.
pub struct CachedRows {
    pub kv_cache: KvCache,
    pub rows: Range<usize>,
}

impl KvCache {
    pub fn padded(padding: usize) -> Self {
        Self { padding, ..Self::default() }
    }

    pub fn length(&self) -> usize {
        self.length
    }

    pub fn padding(&self) -> usize {
        self.padding
    }

    /// The same context, for a pass whose live rows follow `plan`.
    pub fn planned(&self, plan: AttentionPlan) -> Self {
        Self { plan: Some(Arc::new(plan)), ..self.clone() }
    }

    /// The same context, and then `rows` at the given positions.
    pub(super) fn followed_by(&self, ropes: &Ropes, rows: &LooseRows, positions: &[usize]) -> Result<Self> {
        let mut longer = self.clone();
        let Some(first) = rows.0.first() else { return Ok(longer) };
        let (cos, sin) = ropes.for_reach(None).tensors(positions.iter().copied(), first.keys.device())?;
        let place = |layer: &KeysValues| {
            Ok(KeysValues { keys: rotated(&layer.keys, &cos, &sin)?, values: layer.values.clone() })
        };
        longer.segments.push(rows.0.iter().map(place).collect::<Result<_>>()?);
        longer.length += positions.len();
        Ok(longer)
    }

    pub(super) fn check_plan(&self, config: &Config, rows: usize) -> Result<()> {
        self.plan.as_ref().map_or(Ok(()), |plan| plan.check(config, self.length, rows))
    }

    /// How many live rows, from the first, skip the adapter.
    pub(super) fn frozen(&self) -> usize {
        self.plan.as_ref().map_or(0, |plan| plan.frozen)
    }

    pub(super) fn frozen_rows(&self, rows: usize) -> impl Iterator<Item = bool> {
        (0..rows).map(|row| row < self.frozen())
    }

    /// One layer's segments, in order. A head's rows are contiguous, though the whole may not be.
    pub(super) fn layer(&self, index: usize) -> impl Iterator<Item = &KeysValues> {
        self.segments.iter().map(move |segment| &segment[index])
    }

    pub(super) fn attention_mask(&self, config: &Config, layer: usize, rows: usize) -> AttentionMask<'_> {
        let native = config.reach(layer).map(Pattern::Near).or(config.blocks(self.padding).map(Pattern::Blocks));
        let pattern = self.plan.as_deref().map(Pattern::Planned).or(native).unwrap_or(Pattern::All);
        AttentionMask { pattern, start: self.length, cached: self.layer(layer).map(KeysValues::tokens).sum(), rows }
    }

    /// Only for a block-causal model, which has no local layers and whose past never changes.
    pub(super) fn append(&mut self, ropes: &Ropes, layers: &[KeysValues], count: usize) -> Result<()> {
        let Some(first) = layers.first().filter(|_| count > 0) else { return Ok(()) };
        let positions = self.length..self.length + count;
        let (cos, sin) = ropes.for_reach(None).tensors(positions, first.keys.device())?;
        let short = self.segments.last().filter(|last| last[0].tokens() < SHORT_SEGMENT);
        let segment = layers.iter().enumerate().map(|(index, layer)| {
            let KeysValues { keys, values } = layer.first(count)?;
            let keys = rotated(&keys, &cos, &sin)?;
            let values = values.contiguous()?;
            let Some(old) = short.map(|short| &short[index]) else { return Ok(KeysValues { keys, values }) };
            let join = |old: &Tensor, new: &Tensor| Tensor::cat(&[&old.contiguous()?, new], 1)?.contiguous();
            Ok(KeysValues { keys: join(&old.keys, &keys)?, values: join(&old.values, &values)? })
        });
        let segment = segment.collect::<Result<_>>()?;
        let kept = self.segments.len() - usize::from(short.is_some());
        self.segments.truncate(kept);
        self.segments.push(segment);
        self.length += count;
        Ok(())
    }

    /// Undoes [`Self::append`].
    pub fn truncate(&mut self, length: usize) -> Result<()> {
        if length > self.length {
            candle_core::bail!("a KV cache of {} tokens cannot be cut to {length}", self.length);
        }
        while let Some(last) = self.segments.pop_if(|_| self.length > length) {
            self.length -= last[0].tokens();
            if self.length < length {
                self.segments.push(last.iter().map(|layer| layer.first(length - self.length)).collect::<Result<_>>()?);
                self.length = length;
            }
        }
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
            let (cos, sin) = ropes.for_reach(reach).tensors(length - count..length, joined.keys.device())?;
            Ok(KeysValues { keys: rotated(&joined.keys, &cos, &sin)?, values: joined.values.contiguous()? })
        });
        Ok(Self { length, segments: vec![layers.collect::<Result<_>>()?], ..Self::default() })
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
