//! Attention of live tokens over the cached context and each other, with rotation fused in.
//!
//! Scores are laid out `[keys, queries]`, which spares transposing the cache. A block of queries
//! computes only the keys that one of them sees.

mod block;
mod operand;
mod softmax;

use std::ops::Range;

use block::{Block, QUERIES, cells};
pub use operand::Arithmetic;
use operand::Operand;
use rayon::prelude::*;

use super::matmul::{add_product, matrix};
use super::simd::{scale_rows, sum_of, vectorised};
use crate::model::attention_mask::AttentionMask;
use crate::model::rope::Rope;

pub(super) struct Attention<'a> {
    pub heads: usize,
    /// Each serves several heads of queries.
    pub key_heads: usize,
    pub head_size: usize,
    pub arithmetic: Arithmetic,
    pub attention_mask: AttentionMask<'a>,
    pub rope: &'a Rope,
    /// For each key head, the `(keys, values)` of each cached segment.
    pub cached: Vec<Vec<(&'a [f32], &'a [f32])>>,
}

/// One key head's live operands, or their gradients.
struct Group {
    /// `[rows, heads that share the keys, head_size]`
    queries: Vec<f32>,
    keys: Vec<f32>,
    values: Vec<f32>,
}

impl Attention<'_> {
    /// Rows of `[queries | keys | values]` to rows of mixed values.
    pub fn apply(&self, qkv: &[f32]) -> Vec<f32> {
        let size = self.head_size;
        let blocks = self.blocks();
        let groups: Vec<_> = (0..self.key_heads).into_par_iter().map(|index| self.group(qkv, index)).collect();
        let operands: Vec<_> = groups.iter().enumerate().map(|(index, group)| self.operands(index, group)).collect();
        let mixed = (0..self.key_heads * blocks.len()).into_par_iter().map(|task| {
            let index = task / blocks.len();
            let block = &blocks[task % blocks.len()];
            let (keys, values) = &operands[index];
            let mut weights = keys.compare(block, &groups[index].queries[cells(&block.queries, size)]);
            let inverses = softmax::exponentiate(&mut weights, block.width(), &block.seen_by);
            let mut mixed = vec![0.0; block.queries.len() * size];
            values.mix(block, &weights, &mut mixed);
            scale_rows(&mut mixed, size, &inverses);
            (index, block, mixed)
        });
        let mut out = vec![0.0; self.attention_mask.rows * self.heads * size];
        let sharing = self.sharing();
        for (index, block, mixed) in mixed.collect::<Vec<_>>() {
            for (query, mixed) in block.queries.clone().zip(mixed.chunks(size)) {
                let head = query / sharing * self.heads + index * sharing + query % sharing;
                out[head * size..][..size].copy_from_slice(mixed);
            }
        }
        out
    }

    /// How much one row attends to each key, as the mean over heads. [`Self::apply`] keeps no weights.
    pub fn mean_weights(&self, qkv: &[f32], row: usize) -> Vec<f32> {
        let size = self.head_size;
        let seen: Vec<_> = self.attention_mask.keys(row).into_iter().flatten().collect();
        let mut mean = vec![0.0; self.attention_mask.cached + self.attention_mask.rows];
        for index in 0..self.key_heads {
            let group = self.group(qkv, index);
            let segments = self.cached[index].iter().map(|&(keys, _)| keys).chain([&group.keys[..]]);
            let keys: Vec<_> = segments.flat_map(|segment| segment.chunks(size)).collect();
            for query in group.queries.chunks(size).skip(row * self.sharing()).take(self.sharing()) {
                let scores: Vec<_> = seen.iter().map(|&key| sum_of(query, keys[key], |a, b| a * b)).collect();
                let best = scores.iter().copied().fold(f32::MIN, f32::max);
                let total: f32 = scores.iter().map(|score| (score - best).exp()).sum();
                for (&key, score) in seen.iter().zip(scores) {
                    mean[key] += (score - best).exp() / total / self.heads as f32;
                }
            }
        }
        mean
    }

    /// The gradient of `qkv`, given that of the output. The context is frozen and gets none.
    pub fn backward(&self, qkv: &[f32], gradient: &[f32]) -> Vec<f32> {
        let blocks = self.blocks();
        let mut out = vec![0.0; qkv.len()];
        for index in 0..self.key_heads {
            let columns = self.columns_of(index);
            let of_output = self.gather(gradient, self.heads, &columns[0]);
            let Group { queries, keys, values } =
                self.group_backward(index, &self.group(qkv, index), of_output, &blocks);
            for (columns, part) in columns.iter().zip([queries, keys, values]) {
                let rows = out.chunks_mut(self.columns() * self.head_size);
                for (row, computed) in rows.zip(part.chunks(columns.len() * self.head_size)) {
                    row[cells(columns, self.head_size)].copy_from_slice(computed);
                }
            }
        }
        out
    }

    fn group_backward(&self, index: usize, group: &Group, mut of_output: Vec<f32>, blocks: &[Block]) -> Group {
        let size = self.head_size;
        let zeros = |like: &[f32]| vec![0.0; like.len()];
        let mut of = Group { queries: zeros(&group.queries), keys: zeros(&group.keys), values: zeros(&group.values) };
        let (keys, values) = self.operands(index, group);
        for block in blocks {
            let block_cells = cells(&block.queries, size);
            let width = block.width();
            let asked = &group.queries[block_cells.clone()];
            let of_output = &mut of_output[block_cells.clone()];
            let mut weights = keys.compare(block, asked);
            let inverses = softmax::exponentiate(&mut weights, width, &block.seen_by);
            scale_rows(of_output, size, &inverses);
            let mut of_scores = values.compare(block, of_output);
            softmax::backward(&weights, &inverses, &mut of_scores);
            keys.mix(block, &of_scores, &mut of.queries[block_cells]);
            for run in block.runs.iter().filter(|run| run.segment == self.cached[index].len()) {
                for (out, by_key, by_query) in
                    [(&mut of.keys, &of_scores, asked), (&mut of.values, &weights, of_output)]
                {
                    let by_key = matrix(&by_key[cells(&run.scores, width)], width).slice((.., ..block.queries.len()));
                    add_product(&mut out[cells(&run.rows, size)], by_key, matrix(by_query, size));
                }
            }
        }
        self.rotate(&mut of, -1.0);
        of
    }

    /// Unrotated `(keys, values)`, each `[key_heads, rows, head_size]`.
    pub fn keys_and_values(&self, qkv: &[f32]) -> (Vec<f32>, Vec<f32>) {
        let part = |part: usize| {
            let heads =
                (0..self.key_heads).map(|index| self.gather(qkv, self.columns(), &self.columns_of(index)[part]));
            heads.collect::<Vec<_>>().concat()
        };
        (part(1), part(2))
    }

    fn sharing(&self) -> usize {
        self.heads / self.key_heads
    }

    /// How many head-sized columns `qkv` has.
    fn columns(&self) -> usize {
        self.heads + 2 * self.key_heads
    }

    /// Those of a group's queries, keys and values.
    fn columns_of(&self, index: usize) -> [Range<usize>; 3] {
        let keys = self.heads + index;
        let values = self.heads + self.key_heads + index;
        [cells(&(index..index + 1), self.sharing()), keys..keys + 1, values..values + 1]
    }

    /// Some of the `count` head-sized columns of `rows`.
    fn gather(&self, rows: &[f32], count: usize, columns: &Range<usize>) -> Vec<f32> {
        let mut out = Vec::with_capacity(rows.len() / count * columns.len());
        for row in rows.chunks(count * self.head_size) {
            out.extend_from_slice(&row[cells(columns, self.head_size)]);
        }
        out
    }

    fn group(&self, qkv: &[f32], index: usize) -> Group {
        let [queries, keys, values] = self.columns_of(index).map(|columns| self.gather(qkv, self.columns(), &columns));
        let mut group = Group { queries, keys, values };
        self.rotate(&mut group, 1.0);
        group
    }

    /// `direction` is 1 to rotate live rows to their positions, -1 to undo it. Queries take the scores' scale too.
    fn rotate(&self, group: &mut Group, direction: f32) {
        let size = self.head_size;
        let parts = [(&mut group.queries, self.sharing(), (size as f32).sqrt().recip()), (&mut group.keys, 1, 1.0)];
        vectorised(
            #[inline(always)]
            || {
                for (rows, heads, scale) in parts {
                    for (offset, row) in rows.chunks_mut(heads * size).enumerate() {
                        let (cos, sin) = self.rope.at(self.attention_mask.position(offset));
                        for (low, high) in row.chunks_mut(size).map(|head| head.split_at_mut(size / 2)) {
                            for ((low, high), (cos, sin)) in low.iter_mut().zip(high).zip(cos.iter().zip(sin)) {
                                let cos = cos * scale;
                                let sin = sin * direction * scale;
                                (*low, *high) = (*low * cos - *high * sin, *high * cos + *low * sin);
                            }
                        }
                    }
                }
            },
        );
    }

    fn blocks(&self) -> Vec<Block> {
        let sharing = self.sharing();
        let grain = self.arithmetic.grain();
        let cached = self.cached[0].iter().map(|(keys, _)| keys.len() / self.head_size);
        let lengths: Vec<_> = cached.chain([self.attention_mask.rows]).collect();
        let count = self.attention_mask.rows * sharing;
        let block = |first: usize| {
            Block::new(first..count.min(first + QUERIES), &self.attention_mask, sharing, &lengths, grain)
        };
        (0..count).step_by(QUERIES).map(block).collect()
    }

    /// A group's keys and values, cached and live.
    fn operands<'a>(&'a self, index: usize, group: &'a Group) -> (Operand<'a>, Operand<'a>) {
        let (keys, values) = self.cached[index].iter().copied().chain([(&group.keys[..], &group.values[..])]).unzip();
        (Operand::new(keys, self.head_size, self.arithmetic), Operand::new(values, self.head_size, self.arithmetic))
    }
}
