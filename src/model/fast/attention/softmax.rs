//! Softmax down the columns of `[keys, queries]` scores, so that each lane of a vector is one query.

use crate::model::fast::simd::{LANES, exp_below_zero, vectorised};

const UNSEEN: f32 = -1e30;

/// Turns scores into weights that are not yet normalised, and returns what normalises each column.
/// `seen_by` has a bit for each of a key's columns, and `width` is a multiple of [`LANES`].
pub fn exponentiate(scores: &mut [f32], width: usize, seen_by: &[u64]) -> Vec<f32> {
    let (cells, vectors) = (scores.as_chunks_mut::<LANES>().0, width / LANES);
    let mut inverses = Vec::with_capacity(width);
    vectorised(
        #[inline(always)]
        || {
            for vector in 0..vectors {
                let (mut largest, mut sums) = ([UNSEEN; LANES], [0.0; LANES]);
                for (key, seen_by) in seen_by.iter().enumerate() {
                    let (cells, bits) = (&mut cells[key * vectors + vector], (seen_by >> (vector * LANES)) as u32);
                    let mut own = *cells;
                    for lane in 0..LANES {
                        own[lane] = if bits & (1 << lane) == 0 { UNSEEN } else { own[lane] };
                        largest[lane] = if own[lane] > largest[lane] { own[lane] } else { largest[lane] };
                    }
                    *cells = own;
                }
                for key in 0..seen_by.len() {
                    let mut own = cells[key * vectors + vector];
                    for lane in 0..LANES {
                        own[lane] = exp_below_zero(own[lane] - largest[lane]);
                        sums[lane] += own[lane];
                    }
                    cells[key * vectors + vector] = own;
                }
                inverses.extend(sums.map(f32::recip));
            }
        },
    );
    inverses
}

/// Turns the gradient of the weights from [`exponentiate`], taken with the normalisers fixed, into that of the scores.
pub fn backward(weights: &[f32], inverses: &[f32], gradient: &mut [f32]) {
    let (weights, gradient) = (weights.as_chunks::<LANES>().0, gradient.as_chunks_mut::<LANES>().0);
    let vectors = inverses.len() / LANES;
    vectorised(
        #[inline(always)]
        || {
            for (vector, inverses) in inverses.as_chunks::<LANES>().0.iter().enumerate() {
                let mut sums = [0.0; LANES];
                for at in (vector..weights.len()).step_by(vectors) {
                    let (weights, own) = (weights[at], gradient[at]);
                    for lane in 0..LANES {
                        sums[lane] += weights[lane] * own[lane];
                    }
                }
                for at in (vector..weights.len()).step_by(vectors) {
                    let (weights, mut own) = (weights[at], gradient[at]);
                    for lane in 0..LANES {
                        own[lane] = weights[lane] * (own[lane] - sums[lane] * inverses[lane]);
                    }
                    gradient[at] = own;
                }
            }
        },
    );
}
