//! A frozen projection, alone as a candle operation or with an adapter's factors beside it.

use std::sync::Arc;

use candle_core::{CpuStorage, CustomOp1, Layout, Result, Shape, Tensor};
use rten_tensor::prelude::*;

use super::matmul::{Packed, matrix, multiply, multiply_into};
use super::simd::add_to;
use super::{Packing, floats, with_floats};
use crate::model::adapter::Factors;
use crate::model::weights::Matrix;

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
    /// How many rows, from the first, skip it.
    pub frozen: usize,
}

impl Frozen {
    pub fn new(Matrix { weights, bias }: &Matrix, packing: Packing) -> Result<Self> {
        let inputs = weights.dim(1)?;
        let bias = bias.as_ref().map(Tensor::to_vec1).transpose()?;
        with_floats(weights, |weights| {
            let weights = matrix(weights, inputs);
            let backward = packing.trainable.then(|| Packed::new(weights.transposed(), packing.precision));
            Ok(Self(Arc::new(Matrices { forward: Packed::new(weights, packing.precision), backward, bias })))
        })
    }

    /// Returns the output, and the adapter's narrow middle for [`Self::backward`].
    pub(super) fn apply(&self, x: &[f32], adapter: Option<&LowRank>) -> (Vec<f32>, Vec<f32>) {
        let Packed { inputs, outputs, .. } = self.0.forward;
        let mut out = self.0.forward.apply(x);
        if let Some(bias) = &self.0.bias {
            out.chunks_mut(outputs).for_each(|row| add_to(row, bias));
        }
        let Some(LowRank { values, factors, rank, scale, frozen }) = adapter else { return (out, Vec::new()) };
        let mut middle = multiply(matrix(x, inputs), matrix(&values[factors.down.clone()], *rank), *scale);
        middle[..frozen * rank].fill(0.0);
        multiply_into(&mut out, matrix(&middle, *rank), matrix(&values[factors.up.clone()], outputs), 1.0, 1.0);
        (out, middle)
    }

    fn input_gradient(&self, gradient: &[f32]) -> Result<Vec<f32>> {
        match &self.0.backward {
            Some(transpose) => Ok(transpose.apply(gradient)),
            None => candle_core::bail!("these weights were not loaded for training"),
        }
    }

    /// Returns the gradient of `x` and writes the adapter's into `of_adapter`. The frozen matrix gets none.
    pub(super) fn backward(
        &self,
        x: &[f32],
        middle: &[f32],
        gradient: &[f32],
        adapter: &LowRank,
        of_adapter: &mut [f32],
    ) -> Result<Vec<f32>> {
        let Packed { inputs, outputs, .. } = self.0.forward;
        let LowRank { values, factors, rank, scale, frozen } = adapter;
        let mut of_input = self.input_gradient(gradient)?;
        let gradient = matrix(gradient, outputs);
        let mut of_middle = multiply(gradient, matrix(&values[factors.up.clone()], outputs).transposed(), *scale);
        of_middle[..frozen * rank].fill(0.0);
        let of_middle = matrix(&of_middle, *rank);
        multiply_into(&mut of_adapter[factors.up.clone()], matrix(middle, *rank).transposed(), gradient, 1.0, 0.0);
        // Computed transposed, because the kernel packs a wide row-major operand much faster.
        let of_down = multiply(of_middle.transposed(), matrix(x, inputs), 1.0);
        of_adapter[factors.down.clone()].copy_from_slice(&matrix(&of_down, inputs).transposed().to_vec());
        multiply_into(&mut of_input, of_middle, matrix(&values[factors.down.clone()], *rank).transposed(), 1.0, 1.0);
        Ok(of_input)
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
        let of_input = with_floats(gradient, |gradient| self.input_gradient(gradient))?;
        Tensor::from_vec(of_input, x.shape(), x.device()).map(Some)
    }
}
