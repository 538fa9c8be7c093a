//! Matrix products: on this crate's kernels where the processor has AVX-512 or AVX2, and on `rten-gemm` elsewhere.

use std::time::Instant;

use rayon::prelude::*;
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix, QuantParams};
use rten_tensor::Matrix;

use super::quantise::{ZERO_POINT, quantise_activations, quantise_weights};
use super::simd::vectorised;
use super::{Precision, ROWS_PER_TASK};
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};

const SHAPES_AGREE: &str = "shapes are checked when the weights load";

fn float() -> GemmExecutor {
    GemmExecutor::new()
}

fn int8() -> GemmExecutor<u8, i8, i32> {
    GemmExecutor::new()
}

/// A row-major view with `columns` values in a row.
pub fn matrix<T>(values: &[T], columns: usize) -> Matrix<'_, T> {
    Matrix::from_data([values.len() / columns, columns], values)
}

/// `[rows, columns]` to `[columns, rows]`
pub fn transposed(values: &[f32], columns: usize) -> Vec<f32> {
    #[cfg(target_arch = "x86_64")]
    if avx512::float::is_available() {
        return avx512::float::transposed(values, columns);
    } else if avx2::is_available() {
        return avx2::float::transposed(values, columns);
    }
    rten_tensor::AsView::to_vec(&matrix(values, columns).transposed())
}

/// The rows of `b` must be contiguous.
fn product(out: &mut [f32], a: Matrix<f32>, b: Matrix<f32>, adds: bool) {
    #[cfg(target_arch = "x86_64")]
    if avx512::float::is_available() {
        return avx512::float::multiply_into(out, a, b, adds);
    } else if avx2::is_available() {
        return avx2::float::multiply_into(out, a, b, adds);
    }
    let options = GemmOptions { beta: f32::from(adds), ..GemmOptions::default() };
    float().gemm(out, GemmInputA::Unpacked(a), GemmInputB::Unpacked(b), options).expect(SHAPES_AGREE);
}

pub fn multiply_into(out: &mut [f32], a: Matrix<f32>, b: Matrix<f32>) {
    product(out, a, b, false);
}

pub fn add_product(out: &mut [f32], a: Matrix<f32>, b: Matrix<f32>) {
    product(out, a, b, true);
}

/// A thin product to add to a frozen one: `[rows, rank]` times `[rank, outputs]`.
#[derive(Clone, Copy, Default)]
pub struct Addend<'a> {
    pub left: &'a [f32],
    pub right: &'a [f32],
    pub rank: usize,
}

/// A frozen matrix, laid out once for the kernel.
pub struct Packed {
    pub inputs: usize,
    pub outputs: usize,
    values: PackedValues,
}

enum PackedValues {
    Float(PackedBMatrix<f32>),
    Int8 {
        weights: PackedBMatrix<i8>,
        scales: Vec<f32>,
    },
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::int8::Weights),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::int8::Weights),
}

impl Packed {
    /// `weights` is `[outputs, inputs]`, as checkpoints store it.
    pub fn new(weights: &[f32], inputs: usize, precision: Precision) -> Self {
        let outputs = weights.len() / inputs;
        let values = match precision {
            Precision::F32 => PackedValues::Float(float().prepack_b(matrix(weights, inputs).transposed())),
            #[cfg(target_arch = "x86_64")]
            Precision::Int8 if let Some(kernel) = avx512::int8::Kernel::available().next() => {
                PackedValues::Avx512(avx512::int8::Weights::new(weights, inputs, kernel))
            }
            #[cfg(target_arch = "x86_64")]
            Precision::Int8 if avx2::is_available() => PackedValues::Avx2(avx2::int8::Weights::new(weights, inputs)),
            Precision::Int8 => {
                // Some kernels add pairs of products in 16 bits, which 7-bit weights cannot overflow.
                let limit = if int8().may_saturate() { 63.0 } else { 127.0 };
                let (levels, scales) = quantise_weights(weights, inputs, limit);
                PackedValues::Int8 { weights: int8().prepack_b(matrix(&levels, inputs).transposed()), scales }
            }
        };
        Self { inputs, outputs, values }
    }

    /// Room for an 8-bit matrix, where its layout is this crate's own.
    pub fn zeros(outputs: usize, inputs: usize) -> Option<Self> {
        let values = match () {
            #[cfg(target_arch = "x86_64")]
            () if let Some(kernel) = avx512::int8::Kernel::available().next() => {
                Some(PackedValues::Avx512(avx512::int8::Weights::zeros(outputs, inputs, kernel)))
            }
            #[cfg(target_arch = "x86_64")]
            () if avx2::is_available() => Some(PackedValues::Avx2(avx2::int8::Weights::zeros(outputs, inputs))),
            () => None,
        };
        values.map(|values| Self { inputs, outputs, values })
    }

    /// All that tells one matrix of a shape from another. `rten-gemm` does not show its own.
    pub fn bytes_mut(&mut self) -> Option<Vec<&mut [u8]>> {
        match &mut self.values {
            #[cfg(target_arch = "x86_64")]
            PackedValues::Avx512(weights) => Some(weights.bytes_mut()),
            #[cfg(target_arch = "x86_64")]
            PackedValues::Avx2(weights) => Some(weights.bytes_mut()),
            PackedValues::Float(_) | PackedValues::Int8 { .. } => None,
        }
    }

    /// `[rows, inputs]` to `[rows, outputs]`
    pub fn apply(&self, x: &[f32], addend: Addend) -> Vec<f32> {
        let rows = x.len() / self.inputs;
        let mut out = match &self.values {
            #[cfg(target_arch = "x86_64")]
            PackedValues::Avx512(weights) => return weights.apply(x, addend),
            #[cfg(target_arch = "x86_64")]
            PackedValues::Avx2(weights) => return weights.apply(x, addend),
            PackedValues::Float(weights) => {
                let mut out = vec![0.0; rows * self.outputs];
                let a = GemmInputA::Unpacked(matrix(x, self.inputs));
                float().gemm(&mut out, a, GemmInputB::Packed(weights), GemmOptions::default()).expect(SHAPES_AGREE);
                out
            }
            PackedValues::Int8 { weights, scales } => {
                let (levels, row_scales) = quantise_activations(x, self.inputs);
                let zero_point = vec![ZERO_POINT; rows];
                let options =
                    GemmOptions { a_quant: Some(QuantParams { zero_point: &zero_point }), ..GemmOptions::default() };
                let mut out = vec![0f32; rows * self.outputs];
                // The integer sums are turned into floats where they lie, which saves a buffer.
                let sums = bytemuck::cast_slice_mut(&mut out);
                let a = GemmInputA::Unpacked(matrix(&levels, self.inputs));
                int8().gemm(sums, a, GemmInputB::Packed(weights), options).expect(SHAPES_AGREE);
                out.par_chunks_mut(self.outputs).zip(row_scales).with_min_len(ROWS_PER_TASK).for_each(
                    |(row, row_scale)| {
                        vectorised(
                            #[inline(always)]
                            || {
                                for (cell, scale) in row.iter_mut().zip(scales) {
                                    *cell = cell.to_bits() as i32 as f32 * row_scale * scale;
                                }
                            },
                        );
                    },
                );
                out
            }
        };
        if addend.rank > 0 {
            add_product(&mut out, matrix(addend.left, addend.rank), matrix(addend.right, self.outputs));
        }
        out
    }
}

/// The bare kernel's best rate, in operations a second, with every thread multiplying its own
/// packed operands in cache; for this crate's kernels, the bare instructions'. Benchmarks report their speed as a share of this.
pub fn kernel_peak(precision: Precision) -> f64 {
    const ROWS: usize = 192;
    const DEPTH: usize = 768;
    const COLUMNS: usize = 128;
    const REPEATS: usize = 200;
    fn rate<A, B, C>(gemm: &GemmExecutor<A, B, C>) -> f64
    where
        A: rten_gemm::GemmInT,
        B: rten_gemm::GemmInT,
        C: rten_gemm::GemmOutT,
    {
        let a = gemm.prepack_a(matrix(&[A::one()].repeat(ROWS * DEPTH), DEPTH));
        let b = gemm.prepack_b(matrix(&[B::one()].repeat(DEPTH * COLUMNS), COLUMNS));
        let started = Instant::now();
        rayon::broadcast(|_| {
            let mut out = vec![C::default(); ROWS * COLUMNS];
            for _ in 0..REPEATS {
                gemm.gemm(&mut out, GemmInputA::Packed(&a), GemmInputB::Packed(&b), GemmOptions::default())
                    .expect(SHAPES_AGREE);
            }
        });
        (2 * ROWS * DEPTH * COLUMNS * REPEATS * rayon::current_num_threads()) as f64 / started.elapsed().as_secs_f64()
    }
    let trial = |_| match precision {
        Precision::F32 => rate(&float()),
        #[cfg(target_arch = "x86_64")]
        Precision::Int8 if let Some(kernel) = avx512::int8::Kernel::available().next() => {
            rayon::broadcast(|_| (kernel.peak)()).iter().sum()
        }
        #[cfg(target_arch = "x86_64")]
        Precision::Int8 if avx2::is_available() => rayon::broadcast(|_| avx2::int8::peak()).iter().sum(),
        Precision::Int8 => rate(&int8()),
    };
    (0..5).map(trial).fold(0.0, f64::max)
}
