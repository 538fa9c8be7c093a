//! Attention of live tokens over the cached context and each other, with rotation fused in.
//!
//! Scores are laid out `[keys, queries]`, which lets every product read the cache where it lies. A block of queries
//! computes only the keys that one of them sees.

use std::ops::Range;

use rayon::prelude::*;

use super::matmul::{add_product, matrix, multiply_into, transposed};
use super::simd::{LANES, scale_rows, vectorised};
use super::softmax;
use crate::model::rope::Rope;
use crate::model::sight::Sight;

const BLOCK: usize = u64::BITS as usize;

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

/// One key head's live operands, or their gradients.
struct Group {
    /// `[rows, heads that share the keys, head_size]`
    queries: Vec<f32>,
    keys: Vec<f32>,
    values: Vec<f32>,
}

/// Some of a group's queries, and the keys that they see.
struct Block {
    queries: Range<usize>,
    runs: Vec<Run>,
    /// For each key of the runs, a bit for each query.
    seen_by: Vec<u64>,
}

/// Keys that lie together.
struct Run {
    /// `None` for live rows.
    segment: Option<usize>,
    rows: Range<usize>,
    /// Their rows among the block's scores.
    scores: Range<usize>,
}

impl Block {
    fn width(&self) -> usize {
        self.queries.len().next_multiple_of(LANES)
    }
}

fn cells(rows: &Range<usize>, width: usize) -> Range<usize> {
    rows.start * width..rows.end * width
}

/// A block's keys, or its values, run by run.
type Operands<'a> = Vec<&'a [f32]>;

impl Attention<'_> {
    /// Rows of `[queries | keys | values]` to rows of mixed values.
    pub fn apply(&self, qkv: &[f32]) -> Vec<f32> {
        let (size, blocks) = (self.head_size, self.blocks());
        let groups: Vec<_> = (0..self.key_heads).into_par_iter().map(|index| self.group(qkv, index)).collect();
        let mixed = (0..self.key_heads * blocks.len()).into_par_iter().map(|task| {
            let (index, block) = (task / blocks.len(), &blocks[task % blocks.len()]);
            let (keys, values) = self.operands(index, &groups[index], block);
            let mut weights = self.compare(block, &keys, &groups[index].queries[cells(&block.queries, size)]);
            let inverses = softmax::exponentiate(&mut weights, block.width(), &block.seen_by);
            let mut mixed = vec![0.0; block.queries.len() * size];
            self.mix(block, &weights, &values, &mut mixed);
            scale_rows(&mut mixed, size, &inverses);
            (index, block, mixed)
        });
        let (mut out, sharing) = (vec![0.0; self.sight.rows * self.heads * size], self.sharing());
        for (index, block, mixed) in mixed.collect::<Vec<_>>() {
            for (query, mixed) in block.queries.clone().zip(mixed.chunks(size)) {
                let head = query / sharing * self.heads + index * sharing + query % sharing;
                out[head * size..][..size].copy_from_slice(mixed);
            }
        }
        out
    }

    /// The gradient of `qkv`, given that of the output. The context is frozen and gets none.
    pub fn backward(&self, qkv: &[f32], gradient: &[f32]) -> Vec<f32> {
        let (blocks, mut out) = (self.blocks(), vec![0.0; qkv.len()]);
        for index in 0..self.key_heads {
            let columns = self.columns_of(index);
            let of_output = self.gather(gradient, self.heads, &columns[0]);
            let Group { queries, keys, values } =
                self.group_backward(index, &self.group(qkv, index), of_output, &blocks);
            for (columns, part) in columns.iter().zip([queries, keys, values]) {
                let rows = out.chunks_mut(self.columns() * self.head_size);
                for (row, own) in rows.zip(part.chunks(columns.len() * self.head_size)) {
                    row[cells(columns, self.head_size)].copy_from_slice(own);
                }
            }
        }
        out
    }

    fn group_backward(&self, index: usize, group: &Group, mut of_output: Vec<f32>, blocks: &[Block]) -> Group {
        let (size, zeros) = (self.head_size, |like: &[f32]| vec![0.0; like.len()]);
        let mut of = Group { queries: zeros(&group.queries), keys: zeros(&group.keys), values: zeros(&group.values) };
        for block in blocks {
            let (own, width, (keys, values)) =
                (cells(&block.queries, size), block.width(), self.operands(index, group, block));
            let (asked, of_output) = (&group.queries[own.clone()], &mut of_output[own.clone()]);
            let mut weights = self.compare(block, &keys, asked);
            let inverses = softmax::exponentiate(&mut weights, width, &block.seen_by);
            scale_rows(of_output, size, &inverses);
            let mut of_scores = self.compare(block, &values, of_output);
            softmax::backward(&weights, &inverses, &mut of_scores);
            self.mix(block, &of_scores, &keys, &mut of.queries[own]);
            for run in block.runs.iter().filter(|run| run.segment.is_none()) {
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
        let (keys, values) = (self.heads + index, self.heads + self.key_heads + index);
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
                        let (cos, sin) = self.rope.at(self.sight.position(offset));
                        for (low, high) in row.chunks_mut(size).map(|head| head.split_at_mut(size / 2)) {
                            for ((low, high), (cos, sin)) in low.iter_mut().zip(high).zip(cos.iter().zip(sin)) {
                                let (cos, sin) = (cos * scale, sin * direction * scale);
                                (*low, *high) = (*low * cos - *high * sin, *high * cos + *low * sin);
                            }
                        }
                    }
                }
            },
        );
    }

    fn blocks(&self) -> Vec<Block> {
        let count = self.sight.rows * self.sharing();
        (0..count).step_by(BLOCK).map(|first| self.block(first..count.min(first + BLOCK))).collect()
    }

    fn block(&self, queries: Range<usize>) -> Block {
        let sharing = self.sharing();
        // A row's bits are flipped where each of its runs starts and ends, then carried forward.
        let mut bits = vec![0u64; self.sight.cached + self.sight.rows + 1];
        for row in queries.start / sharing..queries.end.div_ceil(sharing) {
            let own = (row * sharing).max(queries.start)..((row + 1) * sharing).min(queries.end);
            let own = u64::MAX >> (BLOCK - own.len()) << (own.start - queries.start);
            self.sight.keys(row).iter().flat_map(|seen| [seen.start, seen.end]).for_each(|edge| bits[edge] ^= own);
        }
        (1..bits.len()).for_each(|key| bits[key] ^= bits[key - 1]);

        let segments =
            self.cached[0].iter().enumerate().map(|(index, own)| (Some(index), own.0.len() / self.head_size));
        let (mut block, mut first) = (Block { queries, runs: Vec::new(), seen_by: Vec::new() }, 0);
        for (segment, length) in segments.chain([(None, self.sight.rows)]) {
            let mut row = 0;
            for alike in bits[first..first + length].chunk_by(|a, b| (*a == 0) == (*b == 0)) {
                if alike[0] != 0 {
                    let scores = block.seen_by.len()..block.seen_by.len() + alike.len();
                    block.runs.push(Run { segment, rows: row..row + alike.len(), scores });
                    block.seen_by.extend(alike);
                }
                row += alike.len();
            }
            first += length;
        }
        block
    }

    fn operands<'a>(&'a self, index: usize, group: &'a Group, block: &Block) -> (Operands<'a>, Operands<'a>) {
        let of_run = |run: &Run| {
            let (keys, values) =
                run.segment.map_or((&group.keys[..], &group.values[..]), |own| self.cached[index][own]);
            (&keys[cells(&run.rows, self.head_size)], &values[cells(&run.rows, self.head_size)])
        };
        block.runs.iter().map(of_run).unzip()
    }

    /// `[keys, width]`: the product of each operand's row with each of `by_query`.
    fn compare(&self, block: &Block, operands: &Operands, by_query: &[f32]) -> Vec<f32> {
        let (size, width, mut padded) = (self.head_size, block.width(), by_query.to_vec());
        padded.resize(width * size, 0.0);
        let (across, mut scores) = (transposed(&padded, size), vec![0.0; block.seen_by.len() * width]);
        for (run, rows) in block.runs.iter().zip(operands) {
            multiply_into(&mut scores[cells(&run.scores, width)], matrix(rows, size), matrix(&across, width));
        }
        scores
    }

    /// Adds to each query's row of `out` the operands' rows, weighted by its column of `weights`.
    fn mix(&self, block: &Block, weights: &[f32], operands: &Operands, out: &mut [f32]) {
        // So few at a time stay in the nearest cache while every query reads them.
        const KEYS_AT_ONCE: usize = 64;
        let (size, width) = (self.head_size, block.width());
        for (run, rows) in block.runs.iter().zip(operands) {
            let weights = weights[cells(&run.scores, width)].chunks(KEYS_AT_ONCE * width);
            for (weights, rows) in weights.zip(rows.chunks(KEYS_AT_ONCE * size)) {
                let weights = matrix(weights, width).slice((.., ..block.queries.len()));
                add_product(out, weights.transposed(), matrix(rows, size));
            }
        }
    }
}
