//! The layers in stock candle operations: the twin that the fast path is tested against,
//! and the path for any device other than the CPU.
//!
//! Fused candle operations drop gradients silently, so only their slow forms appear here.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use candle_core::{D, DType, Device, Result, Tensor};
use candle_nn::ops::softmax;
use candle_nn::rotary_emb::rope_slow;

use super::adapter::Adapter;
use super::attention_mask::AttentionMask;
use super::config::{Config, Projection};
use super::kv_cache::{KeysValues, KvCache};
use super::network::ByLayer;
use super::rope::Ropes;
use super::weights::{LayerWeights, Matrix};

pub struct PlainStack {
    pub config: Config,
    pub layers: Vec<LayerWeights<Matrix>>,
}

/// Layer norm in ModernBERT, and RMS norm in a decoder.
pub fn norm(x: &Tensor, gain: &Tensor, config: &Config) -> Result<Tensor> {
    let x = if config.architecture.is_encoder() { x.broadcast_sub(&x.mean_keepdim(D::Minus1)?)? } else { x.clone() };
    let deviation = (x.sqr()?.mean_keepdim(D::Minus1)? + config.norm_eps)?.sqrt()?;
    x.broadcast_div(&deviation)?.broadcast_mul(gain)
}

impl Matrix {
    /// Everything but the weights stays in 32 bits. candle has no 16-bit product for the CPU.
    pub fn apply(&self, x: &Tensor) -> Result<Tensor> {
        let dtype = if x.device().is_cpu() { DType::F32 } else { self.weights.dtype() };
        let product = x.to_dtype(dtype)?.matmul(&self.weights.to_dtype(dtype)?.t()?)?.to_dtype(DType::F32)?;
        self.bias.as_ref().map_or(Ok(product.clone()), |bias| product.broadcast_add(bias))
    }
}

impl PlainStack {
    /// Returns the hidden states and each layer's unrotated keys and values.
    pub fn run(
        &self,
        x: Tensor,
        kv_cache: &KvCache,
        ropes: &Ropes,
        adapter: Option<&Adapter>,
    ) -> Result<(Tensor, Vec<KeysValues>)> {
        self.run_watched(x, kv_cache, ropes, adapter, |_, _| Ok(()))
    }

    /// One row's attention and hidden state, each by layer.
    pub fn watch_row(
        &self,
        x: Tensor,
        kv_cache: &KvCache,
        ropes: &Ropes,
        adapter: Option<&Adapter>,
        row: usize,
    ) -> Result<(ByLayer, ByLayer)> {
        let mut attention = Vec::new();
        let mut hidden = Vec::new();
        self.run_watched(x, kv_cache, ropes, adapter, |weights, output| {
            attention.push(weights.mean(0)?.get(row)?.to_vec1()?);
            hidden.push(output.get(row)?.to_vec1()?);
            Ok(())
        })?;
        Ok((attention, hidden))
    }

    /// `watch` gets each layer's attention, as `[heads, rows, keys]`, and its output.
    fn run_watched(
        &self,
        mut x: Tensor,
        kv_cache: &KvCache,
        ropes: &Ropes,
        adapter: Option<&Adapter>,
        mut watch: impl FnMut(&Tensor, &Tensor) -> Result<()>,
    ) -> Result<(Tensor, Vec<KeysValues>)> {
        let config = &self.config;
        let rows = x.dim(0)?;
        let mut kept = Vec::new();
        let inner = config.intermediate_size;
        let (wide, narrow) = config.attention_widths();
        kv_cache.check_plan(config, rows)?;
        let is_adapted = (0..rows).map(|row| f32::from(row >= kv_cache.frozen()));
        let is_adapted = Tensor::from_iter(is_adapted, x.device())?.unsqueeze(1)?;
        x = (x.broadcast_mul(&is_adapted)? + x.detach().broadcast_mul(&(1.0 - &is_adapted)?)?)?;
        // Layers of one reach share a mask, which is made and sent to the device once.
        let mut masks = HashMap::new();
        for (index, layer) in self.layers.iter().enumerate() {
            let hidden = match masks.entry(config.reach(index)) {
                Entry::Occupied(made) => made.into_mut(),
                Entry::Vacant(place) => {
                    place.insert(hidden(&kv_cache.attention_mask(config, index, rows), x.device())?)
                }
            };
            let project = |projection: Projection, x: &Tensor| -> Result<Tensor> {
                let frozen = layer.projections[projection as usize].apply(x)?;
                let Some(adapter) = adapter else { return Ok(frozen) };
                let (down, up) = adapter.factors(index, projection)?;
                frozen + (x.matmul(&down)?.broadcast_mul(&is_adapted)?.matmul(&up)? * f64::from(adapter.layout.scale))?
            };
            let normed = layer.attention_norm.as_ref().map_or(Ok(x.clone()), |gain| norm(&x, gain, config))?;
            let qkv = project(Projection::Qkv, &normed)?;
            let by_head = |start: usize, width: usize| {
                qkv.narrow(1, start, width)?.reshape((rows, (), config.head_size))?.transpose(0, 1)?.contiguous()
            };
            let mut queries = by_head(0, wide)?;
            let mut keys = by_head(wide, narrow)?;
            if let Some([of_queries, of_keys]) = &layer.head_norms {
                queries = norm(&queries, of_queries, config)?;
                keys = norm(&keys, of_keys, config)?;
            }
            let live = KeysValues { keys, values: by_head(wide + narrow, narrow)? };
            let (weights, mixed) = self.attend(index, &queries, &live, kv_cache, ropes, hidden)?;
            kept.push(live);
            x = (x + project(Projection::AttentionOut, &mixed.transpose(0, 1)?.reshape((rows, wide))?)?)?;

            let both = project(Projection::MlpIn, &norm(&x, &layer.mlp_norm, config)?)?;
            let input = both.narrow(1, 0, inner)?;
            let activated = if config.architecture.is_encoder() { input.gelu_erf()? } else { input.silu()? };
            x = (x + project(Projection::MlpOut, &(activated * both.narrow(1, inner, inner)?)?)?)?;
            watch(&weights, &x)?;
        }
        Ok((x, kept))
    }

    /// The weights, and the values that they mix.
    fn attend(
        &self,
        index: usize,
        queries: &Tensor,
        live: &KeysValues,
        kv_cache: &KvCache,
        ropes: &Ropes,
        hidden: &Tensor,
    ) -> Result<(Tensor, Tensor)> {
        let (heads, rows, size) = queries.dims3()?;
        let attention_mask = kv_cache.attention_mask(&self.config, index, rows);
        let positions = (0..rows).map(|row| attention_mask.position(row));
        let (cos, sin) = ropes.for_reach(self.config.reach(index)).tensors(positions, queries.device())?;
        let rotate = |x: &Tensor| rope_slow(&x.unsqueeze(0)?, &cos, &sin)?.squeeze(0);
        let live = KeysValues { keys: rotate(&live.keys)?, values: live.values.clone() };
        let (keys, values): (Vec<_>, Vec<_>) =
            kv_cache.layer(index).chain([&live]).map(|part| (&part.keys, &part.values)).unzip();
        let keys = Tensor::cat(&keys, 1)?.contiguous()?;
        let values = Tensor::cat(&values, 1)?.contiguous()?;
        // The heads that share keys go through as one, with their rows stacked.
        let (groups, count, _) = keys.dims3()?;
        let scores = (rotate(queries)?.reshape((groups, (), size))?.matmul(&keys.t()?)? / (size as f64).sqrt())?;

        let weights = softmax(&scores.reshape((heads, rows, count))?.broadcast_add(hidden)?, D::Minus1)?;
        let mixed = weights.reshape((groups, (), count))?.matmul(&values)?.reshape((heads, rows, size))?;
        Ok((weights, mixed))
    }
}

/// Hides the keys that a row does not see.
fn hidden(attention_mask: &AttentionMask, device: &Device) -> Result<Tensor> {
    let keys = attention_mask.cached + attention_mask.rows;
    let mut offsets = vec![-1e30f32; attention_mask.rows * keys];
    for (row, offsets) in offsets.chunks_mut(keys).enumerate() {
        for seen in attention_mask.keys(row) {
            offsets[seen].fill(0.0);
        }
    }
    Tensor::from_vec(offsets, (attention_mask.rows, keys), device)
}
