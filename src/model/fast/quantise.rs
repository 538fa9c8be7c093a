//! Rows of floats to rows of bytes, with one scale a row.
//!
//! A few of ModernBERT's channels are far larger than the rest and would use up the byte's range.
//! Weights and activations are therefore both turned by the same Hadamard matrix first: it leaves
//! their product unchanged and spreads each outlier over a block, with no calibration data.

use rayon::prelude::*;

use super::ROWS_PER_TASK;
use super::simd::{largest_magnitude, vectorised};

pub const ZERO_POINT: u8 = 128;
const BLOCK: usize = 128;
/// Adding this leaves a small float's nearest integer in the low bits.
const ROUNDER: f32 = 12_582_912.0;

pub fn quantise_activations(x: &[f32], width: usize) -> (Vec<u8>, Vec<f32>) {
    quantise(x, width, 127.0, ZERO_POINT)
}

pub fn quantise_weights(weights: &[f32], width: usize, limit: f32) -> (Vec<i8>, Vec<f32>) {
    let (levels, scales) = quantise(weights, width, limit, 0);
    (levels.into_iter().map(u8::cast_signed).collect(), scales)
}

fn quantise(values: &[f32], width: usize, limit: f32, zero: u8) -> (Vec<u8>, Vec<f32>) {
    let mut levels = vec![0; values.len()];
    let rows = levels.par_chunks_mut(width).zip(values.par_chunks(width)).with_min_len(ROWS_PER_TASK);
    let scales = rows.map_init(
        || vec![0.0; width],
        |turned, (levels, row)| {
            vectorised(
                #[inline(always)]
                || {
                    turned.copy_from_slice(row);
                    for block in turned.as_chunks_mut().0 {
                        hadamard(block);
                    }
                    let scale = largest_magnitude(turned).max(1e-30) / limit;
                    let (inverse, offset) = (scale.recip(), ROUNDER + f32::from(zero));
                    for (level, value) in levels.iter_mut().zip(turned.iter()) {
                        *level = (value * inverse + offset).to_bits() as u8;
                    }
                    scale
                },
            )
        },
    );
    let scales = scales.collect();
    (levels, scales)
}

/// The constant-geometry form: every stage is the same shuffle, which vectorises well.
#[inline(always)]
fn hadamard(block: &mut [f32; BLOCK]) {
    #[inline(always)]
    fn stage(from: &[f32; BLOCK], to: &mut [f32; BLOCK]) {
        for i in 0..BLOCK / 2 {
            to[2 * i] = from[i] + from[i + BLOCK / 2];
            to[2 * i + 1] = from[i] - from[i + BLOCK / 2];
        }
    }
    let mut other = [0.0; BLOCK];
    for _ in 0..BLOCK.ilog2() / 2 {
        stage(block, &mut other);
        stage(&other, block);
    }
    stage(block, &mut other);
    for (value, turned) in block.iter_mut().zip(other) {
        *value = turned * (BLOCK as f32).sqrt().recip();
    }
}
