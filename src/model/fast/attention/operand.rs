//! One head's keys or values, and attention's two products with them.

#[cfg(target_arch = "x86_64")]
use std::sync::OnceLock;

use super::block::{Block, cells};
use crate::model::fast::Precision;
#[cfg(target_arch = "x86_64")]
use crate::model::fast::avx512::bf16;
use crate::model::fast::matmul::{add_product, matrix, multiply_into, transposed};

#[derive(Clone, Copy)]
pub enum Arithmetic {
    F32,
    #[cfg(target_arch = "x86_64")]
    Bf16,
}

impl Arithmetic {
    pub fn fastest(precision: Precision, head_size: usize) -> Self {
        match (precision, head_size) {
            #[cfg(target_arch = "x86_64")]
            (Precision::Int8, size) if size.is_multiple_of(bf16::GRAIN) && bf16::is_available() => Self::Bf16,
            _ => Self::F32,
        }
    }

    /// How many keys are taken at a time.
    pub fn grain(self) -> usize {
        match self {
            Self::F32 => 1,
            #[cfg(target_arch = "x86_64")]
            Self::Bf16 => bf16::GRAIN,
        }
    }
}

pub struct Operand<'a> {
    /// Cached ones, and then the live rows.
    segments: Vec<&'a [f32]>,
    head_size: usize,
    arithmetic: Arithmetic,
    #[cfg(target_arch = "x86_64")]
    packed: (OnceLock<bf16::Rows>, OnceLock<bf16::Columns>),
}

impl<'a> Operand<'a> {
    pub fn new(segments: Vec<&'a [f32]>, head_size: usize, arithmetic: Arithmetic) -> Self {
        Self {
            segments,
            head_size,
            arithmetic,
            #[cfg(target_arch = "x86_64")]
            packed: Default::default(),
        }
    }

    /// In one piece, since `rten-gemm` rounds by a product's shape, and a reply must not depend on how the cache is cut.
    fn rows_of(&self, block: &Block) -> Vec<f32> {
        let mut rows = Vec::with_capacity(block.seen_by.len() * self.head_size);
        for run in &block.runs {
            rows.extend_from_slice(&self.segments[run.segment][cells(&run.rows, self.head_size)]);
        }
        rows
    }

    /// `[keys, width]`: the product of each of the block's rows with each of `by_query`.
    pub fn compare(&self, block: &Block, by_query: &[f32]) -> Vec<f32> {
        let size = self.head_size;
        let width = block.width();
        let mut padded = by_query.to_vec();
        padded.resize(width * size, 0.0);
        let across = transposed(&padded, size);
        match self.arithmetic {
            Arithmetic::F32 => {
                let mut scores = vec![0.0; block.seen_by.len() * width];
                multiply_into(&mut scores, matrix(&self.rows_of(block), size), matrix(&across, width));
                scores
            }
            #[cfg(target_arch = "x86_64")]
            Arithmetic::Bf16 => {
                self.packed.0.get_or_init(|| bf16::Rows::new(&self.segments, size)).times(&block.grains, &across)
            }
        }
    }

    /// Fills each query's row of `out`, which starts as zeros, with the block's rows weighted by its column of `weights`.
    pub fn mix(&self, block: &Block, weights: &[f32], out: &mut [f32]) {
        // So few at a time stay in the nearest cache while every query reads them.
        const KEYS_AT_ONCE: usize = 64;
        let size = self.head_size;
        let width = block.width();
        match self.arithmetic {
            Arithmetic::F32 => {
                let rows = self.rows_of(block);
                for (weights, rows) in weights.chunks(KEYS_AT_ONCE * width).zip(rows.chunks(KEYS_AT_ONCE * size)) {
                    let weights = matrix(weights, width).slice((.., ..block.queries.len()));
                    add_product(out, weights.transposed(), matrix(rows, size));
                }
            }
            #[cfg(target_arch = "x86_64")]
            Arithmetic::Bf16 => {
                let columns = self.packed.1.get_or_init(|| bf16::Columns::new(&self.segments, size));
                out.copy_from_slice(&transposed(&columns.times(&block.grains, weights, width), width)[..out.len()]);
            }
        }
    }
}
