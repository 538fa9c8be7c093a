//! One layer, forward and backward.

use std::ops::Range;

use candle_core::{Result, Tensor};

use super::attention::Attention;
use super::linear::{Frozen, LowRank};
use super::rowwise::{Activation, Norm, gated, gated_backward};
use super::simd::add_to;
use crate::model::config::{Config, Projection};
use crate::model::weights::LayerWeights;

pub struct Layer {
    attention_norm: Option<Norm>,
    mlp_norm: Norm,
    projections: Vec<Frozen>,
    inner: usize,
    activation: Activation,
    /// Each with the columns of the queries or keys that it is for.
    head_norms: Vec<(Norm, Range<usize>)>,
    qkv_width: usize,
}

/// In the order of [`Projection::ALL`].
pub type LayerAdapter<'a> = [LowRank<'a>; 4];

/// What the backward pass needs from the forward one.
pub struct Tape {
    input: Vec<f32>,
    /// Empty where no norm comes between it and `qkv`.
    raw_qkv: Vec<f32>,
    pub qkv: Vec<f32>,
    after_attention: Vec<f32>,
    input_and_gate: Vec<f32>,
    /// Each projection's input, and its adapter's narrow middle.
    projected: [(Vec<f32>, Vec<f32>); 4],
}

impl Layer {
    pub fn new(config: &Config, weights: &LayerWeights<Frozen>) -> Result<Self> {
        let is_encoder = config.architecture.is_encoder();
        let (queries, keys) = config.attention_widths();
        let norm = |gain: &Tensor| -> Result<Norm> {
            Ok(Norm { gain: gain.to_vec1()?, eps: config.norm_eps as f32, centres: is_encoder })
        };
        let head_norms = weights.head_norms.iter().flatten().zip([0..queries, queries..queries + keys]);
        Ok(Self {
            attention_norm: weights.attention_norm.as_ref().map(norm).transpose()?,
            mlp_norm: norm(&weights.mlp_norm)?,
            projections: weights.projections.clone(),
            inner: config.intermediate_size,
            activation: if is_encoder { Activation::Gelu } else { Activation::Silu },
            head_norms: head_norms.map(|(gain, columns)| Ok((norm(gain)?, columns))).collect::<Result<_>>()?,
            qkv_width: queries + 2 * keys,
        })
    }

    fn with_normed_heads(&self, mut qkv: Vec<f32>) -> Vec<f32> {
        for (norm, columns) in &self.head_norms {
            for heads in qkv.chunks_mut(self.qkv_width).map(|row| &mut row[columns.clone()]) {
                heads.copy_from_slice(&norm.apply(heads));
            }
        }
        qkv
    }

    fn attention_input(&self, x: &[f32]) -> Vec<f32> {
        self.attention_norm.as_ref().map_or_else(|| x.to_vec(), |norm| norm.apply(x))
    }

    /// All that a context pass needs from the last layer.
    pub fn qkv_only(&self, x: &[f32]) -> Vec<f32> {
        self.with_normed_heads(self.projections[Projection::Qkv as usize].apply(&self.attention_input(x), None).0)
    }

    /// `attend` turns rows of `[queries | keys | values]` into rows of mixed values.
    pub(super) fn forward(
        &self,
        input: Vec<f32>,
        attend: impl FnOnce(&[f32]) -> Result<Vec<f32>>,
        adapter: Option<&LayerAdapter>,
    ) -> Result<(Vec<f32>, Tape)> {
        let mut projected: [(Vec<f32>, Vec<f32>); 4] = Default::default();
        let mut project = |projection: Projection, x: Vec<f32>| {
            let index = projection as usize;
            let (out, middle) = self.projections[index].apply(&x, adapter.map(|adapter| &adapter[index]));
            projected[index] = (x, middle);
            out
        };
        let qkv = project(Projection::Qkv, self.attention_input(&input));
        let raw_qkv = if self.head_norms.is_empty() { Vec::new() } else { qkv.clone() };
        let qkv = self.with_normed_heads(qkv);
        let mut after_attention = project(Projection::AttentionOut, attend(&qkv)?);
        add_to(&mut after_attention, &input);
        let input_and_gate = project(Projection::MlpIn, self.mlp_norm.apply(&after_attention));
        let mut output = project(Projection::MlpOut, gated(&input_and_gate, self.inner, self.activation));
        add_to(&mut output, &after_attention);
        Ok((output, Tape { input, raw_qkv, qkv, after_attention, input_and_gate, projected }))
    }

    /// Turns `gradient` from that of the layer's output into that of its input.
    pub(super) fn backward(
        &self,
        tape: &Tape,
        gradient: &mut [f32],
        attention: &Attention,
        adapter: &LayerAdapter,
        of_adapter: &mut [f32],
    ) -> Result<()> {
        let mut through = |projection: Projection, gradient: &[f32]| {
            let index = projection as usize;
            let (x, middle) = &tape.projected[index];
            self.projections[index].backward(x, middle, gradient, &adapter[index], of_adapter)
        };
        let of_gated = through(Projection::MlpOut, gradient)?;
        let mut branch = through(Projection::MlpIn, &gated_backward(&tape.input_and_gate, &of_gated, self.inner))?;
        self.mlp_norm.backward(&tape.after_attention, &mut branch);
        add_to(gradient, &branch);

        let of_mixed = through(Projection::AttentionOut, gradient)?;
        let mut of_qkv = attention.backward(&tape.qkv, &of_mixed);
        for (norm, columns) in &self.head_norms {
            for (gradient, raw) in of_qkv.chunks_mut(self.qkv_width).zip(tape.raw_qkv.chunks(self.qkv_width)) {
                norm.backward(&raw[columns.clone()], &mut gradient[columns.clone()]);
            }
        }
        let mut branch = through(Projection::Qkv, &of_qkv)?;
        if let Some(norm) = &self.attention_norm {
            norm.backward(&tape.input, &mut branch);
        }
        add_to(gradient, &branch);
        Ok(())
    }
}
