//! A frozen projection, alone as a candle operation or with an adapter's factors beside it.

use std::path::Path;
use std::sync::Arc;

use candle_core::{CpuStorage, CustomOp1, Layout, Result, Shape, Tensor};
use rayon::prelude::*;

use super::matmul::{Addend, Packed, add_product, matrix, multiply_into, transposed};
use super::packed_cache::PackedCache;
use super::simd::add_to;
use super::{Precision, ROWS_PER_TASK, floats, with_floats};
use crate::model::adapter::Factors;
use crate::model::weights::{Stacked, Weights};

#[derive(Clone)]
pub struct Frozen(Arc<Matrices>);

struct Matrices {
    forward: Packed,
    /// The transpose, packed only for training.
    backward: Option<Packed>,
    bias: Option<Vec<f32>>,
}

/// An adapter's two thin matrices for one projection.
pub struct LowRank<'a> {
    pub values: &'a [f32],
    pub factors: Factors,
    pub rank: usize,
    pub scale: f32,
    /// For each row, whether it skips the adapter.
    pub frozen: &'a [bool],
}

impl LowRank<'_> {
    /// `rows` times a `[width, rank]` factor, scaled, and zero in the frozen rows.
    fn narrowed(&self, rows: &[f32], factor: &[f32]) -> Vec<f32> {
        let width = factor.len() / self.rank;
        let mut middle = vec![0.0; rows.len() / width * self.rank];
        let tasks = middle.par_chunks_mut(ROWS_PER_TASK * self.rank).zip(rows.par_chunks(ROWS_PER_TASK * width));
        tasks.zip(self.frozen.par_chunks(ROWS_PER_TASK)).for_each(|((middle, rows), frozen)| {
            if frozen.contains(&false) {
                multiply_into(middle, matrix(rows, width), matrix(factor, self.rank));
                for (row, &frozen) in middle.chunks_mut(self.rank).zip(frozen) {
                    row.iter_mut().for_each(|cell| *cell = if frozen { 0.0 } else { *cell * self.scale });
                }
            }
        });
        middle
    }
}

/// `out += thin' * wide`, a few rows at a time: the processor fetches ahead along only so many.
fn add_outer_products(out: &mut [f32], thin: &[f32], wide: &[f32], width: usize) {
    const ROWS_AT_ONCE: usize = 20;
    let rank = out.len() / width;
    for (thin, wide) in thin.chunks(ROWS_AT_ONCE * rank).zip(wide.chunks(ROWS_AT_ONCE * width)) {
        add_product(out, matrix(thin, rank).transposed(), matrix(wide, width));
    }
}

/// Turns a checkpoint's matrices into frozen projections.
pub struct Packer<'a> {
    weights: &'a Weights,
    pub precision: Precision,
    trainable: bool,
    cache: Option<PackedCache>,
}

impl<'a> Packer<'a> {
    /// `cache` is a folder for these weights alone.
    pub fn new(weights: &'a Weights, precision: Precision, trainable: bool, cache: Option<&Path>) -> Self {
        let cache = cache.filter(|_| precision == Precision::Int8 && !trainable);
        Self { weights, precision, trainable, cache: cache.and_then(PackedCache::within) }
    }

    pub fn frozen(&self, stacked: &Stacked, bias: Option<Tensor>) -> anyhow::Result<Frozen> {
        let inputs = stacked.inputs;
        let outputs = stacked.outputs();
        let bias = bias.map(|bias| bias.to_vec1()).transpose()?;
        if let Some(forward) = self.cache.as_ref().and_then(|cache| cache.read(stacked.name(), outputs, inputs)) {
            return Ok(Frozen(Arc::new(Matrices { forward, backward: None, bias })));
        }
        let floats = self.weights.floats(stacked)?;
        let mut forward = Packed::new(&floats, inputs, self.precision);
        let backward = self.trainable.then(|| Packed::new(&transposed(&floats, inputs), outputs, self.precision));
        if let Some(cache) = &self.cache {
            // A full or read-only disk only makes the next start slower.
            let _ = cache.keep(stacked.name(), &mut forward);
        }
        Ok(Frozen(Arc::new(Matrices { forward, backward, bias })))
    }
}

impl Frozen {
    /// Returns the output, and the adapter's narrow middle for [`Self::backward`].
    pub(super) fn apply(&self, x: &[f32], adapter: Option<&LowRank>) -> (Vec<f32>, Vec<f32>) {
        let middle =
            adapter.map_or(Vec::new(), |adapter| adapter.narrowed(x, &adapter.values[adapter.factors.down.clone()]));
        let addend = adapter.map(|adapter| Addend {
            left: &middle,
            right: &adapter.values[adapter.factors.up.clone()],
            rank: adapter.rank,
        });
        let mut out = self.0.forward.apply(x, addend.unwrap_or_default());
        if let Some(bias) = &self.0.bias {
            out.chunks_mut(bias.len()).for_each(|row| add_to(row, bias));
        }
        (out, middle)
    }

    fn input_gradient(&self, gradient: &[f32], addend: Addend) -> Result<Vec<f32>> {
        match &self.0.backward {
            Some(transpose) => Ok(transpose.apply(gradient, addend)),
            None => candle_core::bail!("these weights were not loaded for training"),
        }
    }

    /// Returns the gradient of `x` and writes the adapter's into `of_adapter`, which starts as zeros. The frozen matrix gets none.
    pub(super) fn backward(
        &self,
        x: &[f32],
        middle: &[f32],
        gradient: &[f32],
        adapter: &LowRank,
        of_adapter: &mut [f32],
    ) -> Result<Vec<f32>> {
        let Packed { inputs, outputs, .. } = self.0.forward;
        let LowRank { values, factors, .. } = adapter;
        let rank = adapter.rank;
        let of_middle = adapter.narrowed(gradient, &transposed(&values[factors.up.clone()], outputs));
        add_outer_products(&mut of_adapter[factors.up.clone()], middle, gradient, outputs);
        // Computed transposed, because the kernels are fastest on wide rows.
        let mut of_down = vec![0.0; rank * inputs];
        add_outer_products(&mut of_down, &of_middle, x, inputs);
        of_adapter[factors.down.clone()].copy_from_slice(&transposed(&of_down, inputs));
        let right = &transposed(&values[factors.down.clone()], rank);
        self.input_gradient(gradient, Addend { left: &of_middle, right, rank })
    }
}

impl CustomOp1 for Frozen {
    fn name(&self) -> &'static str {
        "frozen-projection"
    }

    fn cpu_fwd(&self, storage: &CpuStorage, layout: &Layout) -> Result<(CpuStorage, Shape)> {
        let (out, _) = self.apply(floats(storage, layout)?, None);
        Ok((CpuStorage::F32(out), (layout.dims()[0], self.0.forward.outputs).into()))
    }

    fn bwd(&self, x: &Tensor, _: &Tensor, gradient: &Tensor) -> Result<Option<Tensor>> {
        let of_input = with_floats(gradient, |gradient| self.input_gradient(gradient, Addend::default()))?;
        Tensor::from_vec(of_input, x.shape(), x.device()).map(Some)
    }
}
