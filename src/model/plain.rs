//! The encoder layers in stock candle operations: the twin that the fast path is tested against,
//! and the path for any device other than the CPU.
//!
//! Fused candle operations drop gradients silently, so only their slow forms appear here.

use candle_core::{D, Device, Result, Tensor};
use candle_nn::ops::softmax;
use candle_nn::rotary_emb::rope_slow;

use super::adapter::Adapter;
use super::config::{Config, Projection};
use super::memory::{KeysValues, Memory};
use super::rope::Ropes;
use super::weights::LayerWeights;

pub struct PlainStack {
    pub config: Config,
    pub layers: Vec<LayerWeights>,
}

pub fn layer_norm(x: &Tensor, gain: &Tensor, eps: f64) -> Result<Tensor> {
    let centred = x.broadcast_sub(&x.mean_keepdim(D::Minus1)?)?;
    let deviation = (centred.sqr()?.mean_keepdim(D::Minus1)? + eps)?.sqrt()?;
    centred.broadcast_div(&deviation)?.broadcast_mul(gain)
}

impl PlainStack {
    /// Returns the hidden states and each layer's unrotated keys and values.
    pub fn run(
        &self,
        mut x: Tensor,
        memory: &Memory,
        ropes: &Ropes,
        adapter: Option<&Adapter>,
    ) -> Result<(Tensor, Vec<KeysValues>)> {
        let Config { hidden_size, intermediate_size: inner, norm_eps, .. } = self.config;
        let rows = x.dim(0)?;
        let mut kept = Vec::new();
        for (index, layer) in self.layers.iter().enumerate() {
            let project = |projection: Projection, x: &Tensor| -> Result<Tensor> {
                let frozen = x.matmul(&layer.projections[projection as usize].t()?)?;
                let Some(adapter) = adapter else { return Ok(frozen) };
                let (down, up) = adapter.factors(index, projection)?;
                frozen + (x.matmul(&down)?.matmul(&up)? * f64::from(adapter.layout.scale))?
            };
            let normed = match &layer.attention_norm {
                Some(gain) => layer_norm(&x, gain, norm_eps)?,
                None => x.clone(),
            };
            let qkv = project(Projection::Qkv, &normed)?;
            let by_head = |part: usize| {
                let shape = (rows, self.config.num_attention_heads, self.config.head_size());
                qkv.narrow(1, part * hidden_size, hidden_size)?.reshape(shape)?.transpose(0, 1)?.contiguous()
            };
            let own = KeysValues { keys: by_head(1)?, values: by_head(2)? };
            let mixed = self.attend(index, &by_head(0)?, &own, memory, ropes)?;
            kept.push(own);
            x = (x + project(Projection::AttentionOut, &mixed.transpose(0, 1)?.reshape((rows, hidden_size))?)?)?;

            let both = project(Projection::MlpIn, &layer_norm(&x, &layer.mlp_norm, norm_eps)?)?;
            let gated = (both.narrow(1, 0, inner)?.gelu_erf()? * both.narrow(1, inner, inner)?)?;
            x = (x + project(Projection::MlpOut, &gated)?)?;
        }
        Ok((x, kept))
    }

    fn attend(
        &self,
        index: usize,
        queries: &Tensor,
        own: &KeysValues,
        memory: &Memory,
        ropes: &Ropes,
    ) -> Result<Tensor> {
        let (rows, reach) = (queries.dim(1)?, self.config.reach(index));
        let (cos, sin) = ropes.for_reach(reach).tensors(memory.length, rows, queries.device())?;
        let rotate = |x: &Tensor| rope_slow(&x.unsqueeze(0)?, &cos, &sin)?.squeeze(0);
        let (mut keys, mut values) = (rotate(&own.keys)?, own.values.clone());
        if let Some(cached) = memory.layers.get(index) {
            keys = Tensor::cat(&[&cached.keys, &keys], 1)?.contiguous()?;
            values = Tensor::cat(&[&cached.values, &values], 1)?.contiguous()?;
        }
        let mut scores = (rotate(queries)?.matmul(&keys.t()?)? / (self.config.head_size() as f64).sqrt())?;
        if let Some(reach) = reach {
            scores = scores.broadcast_add(&band(rows, keys.dim(1)?, reach, queries.device())?)?;
        }
        softmax(&scores, D::Minus1)?.matmul(&values)
    }
}

/// Hides keys further than `reach` from a query; the queries are the last `rows` of the keys.
fn band(rows: usize, keys: usize, reach: usize, device: &Device) -> Result<Tensor> {
    let cells = (keys - rows..keys)
        .flat_map(|query| (0..keys).map(move |key| if query.abs_diff(key) <= reach { 0f32 } else { -1e30 }));
    Tensor::from_iter(cells, device)?.reshape((rows, keys))
}
