//! Attention of live tokens over the cached context and each other, with rotation fused in.
//! Local layers compute only the band that they can see.

use std::ops::Range;

use rayon::prelude::*;
use rten_simd::SimdOp;
use rten_vecmath::Softmax;

use super::matmul::{matrix, multiply, multiply_into};
use super::simd::{add_to, sum_of, vectorised};
use crate::model::rope::Rope;
use crate::model::sight::{Pattern, Sight};

/// Short blocks waste less of a band; long ones repack a global layer's keys less often.
const LOCAL_BLOCK: usize = 48;
const GLOBAL_BLOCK: usize = 132;

pub(super) struct Attention<'a> {
    pub heads: usize,
    /// Each serves several heads of queries.
    pub key_heads: usize,
    pub head_size: usize,
    pub sight: Sight<'a>,
    pub rope: &'a Rope,
    /// For each key head, the `(keys, values)` of each cached segment.
    pub cached: Vec<Vec<(&'a [f32], &'a [f32])>>,
}

/// One head's operands; the keys and values begin with `cached` rows of context.
struct Head {
    queries: Vec<f32>,
    keys: Vec<f32>,
    values: Vec<f32>,
    cached: usize,
}

impl Attention<'_> {
    /// Rows of `[queries | keys | values]` to rows of mixed values.
    pub fn apply(&self, qkv: &[f32]) -> Vec<f32> {
        let size = self.head_size;
        let by_head = (0..self.heads).into_par_iter().map(|index| {
            let head = self.head(qkv, index);
            let mut out = vec![0.0; head.queries.len()];
            for (queries, keys) in self.blocks(&head) {
                let weights = self.weights(&head, &queries, &keys);
                let values = matrix(&head.values[self.cells(&keys)], size);
                multiply_into(&mut out[self.cells(&queries)], matrix(&weights, keys.len()), values, 1.0, 0.0);
            }
            out
        });
        self.interleave(&by_head.collect::<Vec<_>>())
    }

    /// The gradient of `qkv`, given that of the output. The context is frozen and gets none.
    pub fn backward(&self, qkv: &[f32], gradient: &[f32]) -> Vec<f32> {
        let size = self.head_size;
        let mut parts = vec![vec![0.0; gradient.len() / self.heads]; self.columns()];
        for index in 0..self.heads {
            let head = self.head(qkv, index);
            let of_output = self.column(gradient, self.heads, index, &[]);
            let [mut of_queries, mut of_keys, mut of_values] = [(); 3].map(|()| vec![0.0; head.queries.len()]);
            for (queries, keys) in self.blocks(&head) {
                let weights = self.weights(&head, &queries, &keys);
                let of_output = matrix(&of_output[self.cells(&queries)], size);
                let mut of_scores =
                    multiply(of_output, matrix(&head.values[self.cells(&keys)], size).transposed(), 1.0);
                softmax_backward(&weights, &mut of_scores, keys.len());
                let (weights, of_scores) = (matrix(&weights, keys.len()), matrix(&of_scores, keys.len()));
                let seen = matrix(&head.keys[self.cells(&keys)], size);
                multiply_into(&mut of_queries[self.cells(&queries)], of_scores, seen, self.scale(), 0.0);

                let first_live = keys.start.max(head.cached);
                let live = self.cells(&(first_live - head.cached..keys.end - head.cached));
                let columns = (.., first_live - keys.start..);
                let asked = matrix(&head.queries[self.cells(&queries)], size);
                multiply_into(
                    &mut of_keys[live.clone()],
                    of_scores.slice(columns.clone()).transposed(),
                    asked,
                    self.scale(),
                    1.0,
                );
                multiply_into(&mut of_values[live], weights.slice(columns).transposed(), of_output, 1.0, 1.0);
            }
            self.rotate(&mut of_queries, -1.0);
            self.rotate(&mut of_keys, -1.0);
            let [_, keys, values] = self.columns_of(index);
            parts[index] = of_queries;
            add_to(&mut parts[keys], &of_keys);
            add_to(&mut parts[values], &of_values);
        }
        self.interleave(&parts)
    }

    /// Unrotated `(keys, values)`, each `[key_heads, rows, head_size]`.
    pub fn keys_and_values(&self, qkv: &[f32]) -> (Vec<f32>, Vec<f32>) {
        let part = |first: usize| {
            let heads = (first..first + self.key_heads).map(|index| self.column(qkv, self.columns(), index, &[]));
            heads.collect::<Vec<_>>().concat()
        };
        (part(self.heads), part(self.heads + self.key_heads))
    }

    fn columns(&self) -> usize {
        self.heads + 2 * self.key_heads
    }

    /// Those of a head's queries, keys and values.
    fn columns_of(&self, head: usize) -> [usize; 3] {
        let keys = self.heads + head / (self.heads / self.key_heads);
        [head, keys, keys + self.key_heads]
    }

    fn scale(&self) -> f32 {
        (self.head_size as f32).sqrt().recip()
    }

    fn cells(&self, rows: &Range<usize>) -> Range<usize> {
        rows.start * self.head_size..rows.end * self.head_size
    }

    fn head(&self, qkv: &[f32], index: usize) -> Head {
        let (columns, cached) = (self.columns_of(index), self.sight.cached);
        let (keys, values): (Vec<_>, Vec<_>) = self.cached[columns[1] - self.heads].iter().copied().unzip();
        let part = |part: usize, before: &[f32]| self.column(qkv, self.columns(), columns[part], before);
        let (mut queries, mut keys) = (part(0, &[]), part(1, &keys.concat()));
        self.rotate(&mut queries, 1.0);
        self.rotate(&mut keys[cached * self.head_size..], 1.0);
        Head { queries, keys, values: part(2, &values.concat()), cached }
    }

    /// `before`, then the `index`th of the `count` head-sized columns of `rows`.
    fn column(&self, rows: &[f32], count: usize, index: usize, before: &[f32]) -> Vec<f32> {
        let mut out = Vec::with_capacity(before.len() + rows.len() / count);
        out.extend_from_slice(before);
        for row in rows.chunks(count * self.head_size) {
            out.extend_from_slice(&row[self.cells(&(index..index + 1))]);
        }
        out
    }

    fn interleave(&self, columns: &[Vec<f32>]) -> Vec<f32> {
        let mut out = Vec::with_capacity(columns.len() * columns[0].len());
        for row in 0..columns[0].len() / self.head_size {
            for column in columns {
                out.extend_from_slice(&column[self.cells(&(row..row + 1))]);
            }
        }
        out
    }

    /// `direction` is 1 to rotate live rows to their positions, -1 to undo it.
    fn rotate(&self, rows: &mut [f32], direction: f32) {
        vectorised(
            #[inline(always)]
            || {
                for (offset, row) in rows.chunks_mut(self.head_size).enumerate() {
                    let (cos, sin) = self.rope.at(self.sight.position(offset));
                    let (low, high) = row.split_at_mut(self.head_size / 2);
                    for ((low, high), (cos, sin)) in low.iter_mut().zip(high).zip(cos.iter().zip(sin)) {
                        let sin = sin * direction;
                        (*low, *high) = (*low * cos - *high * sin, *high * cos + *low * sin);
                    }
                }
            },
        );
    }

    /// Blocks of queries, each with the keys that any of them sees.
    fn blocks(&self, head: &Head) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
        let rows = head.queries.len() / self.head_size;
        let length = if matches!(self.sight.pattern, Pattern::Near(_)) { LOCAL_BLOCK } else { GLOBAL_BLOCK };
        (0..rows).step_by(length).map(move |first| {
            let queries = first..rows.min(first + length);
            let seen = queries.clone().flat_map(|row| self.sight.keys(row));
            (queries, seen.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default())
        })
    }

    fn weights(&self, head: &Head, queries: &Range<usize>, keys: &Range<usize>) -> Vec<f32> {
        let asked = matrix(&head.queries[self.cells(queries)], self.head_size);
        let mut scores =
            multiply(asked, matrix(&head.keys[self.cells(keys)], self.head_size).transposed(), self.scale());
        for (query, row) in queries.clone().zip(scores.chunks_mut(keys.len())) {
            let mut from = 0;
            for seen in self.sight.keys(query) {
                row[from..seen.start - keys.start].fill(-1e30);
                from = seen.end - keys.start;
            }
            row[from..].fill(-1e30);
            Softmax::new_mut(row).dispatch();
        }
        scores
    }
}

fn softmax_backward(weights: &[f32], gradient: &mut [f32], width: usize) {
    vectorised(
        #[inline(always)]
        || {
            for (weights, gradient) in weights.chunks(width).zip(gradient.chunks_mut(width)) {
                let mean = sum_of(weights, gradient, |weight, gradient| weight * gradient);
                gradient.iter_mut().zip(weights).for_each(|(gradient, weight)| *gradient = weight * (*gradient - mean));
            }
        },
    );
}
