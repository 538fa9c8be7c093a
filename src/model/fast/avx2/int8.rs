//! Products with frozen 8-bit weights, without VNNI.
//!
//! The usual kernel widens every product to 32 bits, which takes a second multiplication. This one sums a whole block in
//! 16 bits first, and [`super::quantise`] sees to it that the sum fits.

use std::arch::x86_64::*;
use std::hint::black_box;
use std::time::Instant;

use rayon::prelude::*;

use super::super::matmul::Addend;
use super::quantise::{BLOCK, Block, Turned};
use super::{LANES, is_available};

/// A tile's sums take 12 of the 16 registers.
const TILE_ROWS: usize = 6;
const VECTORS: usize = 2;
const PANEL: usize = VECTORS * LANES;
/// One instruction takes this many inputs of each output.
const QUAD: usize = 4;
const STEPS: usize = BLOCK / QUAD;
/// The most bytes of activations that go past a panel at once, so that they stay in the second-level cache.
const BYTES_AT_ONCE: usize = 320 << 10;
const PANELS_PER_TASK: usize = 4;

/// A cache line: a quad of inputs for each of a panel's outputs.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Step([[u8; QUAD]; PANEL]);

// SAFETY: it is bytes, with no padding.
unsafe impl bytemuck::Zeroable for Step {}
// SAFETY: likewise.
unsafe impl bytemuck::Pod for Step {}

type Cells = [__m256; VECTORS];

pub struct Weights {
    inputs: usize,
    outputs: usize,
    /// `[panels, blocks]`
    levels: Vec<[Step; STEPS]>,
    scales: Vec<[f32; PANEL]>,
}

struct Output(*mut f32);

// SAFETY: each task writes only the columns of its own panels.
unsafe impl Sync for Output {}

/// Fills a panel from its outputs' rows, and returns their scales.
#[target_feature(enable = "avx2,fma")]
fn pack(rows: &[f32], inputs: usize, panel: &mut [[Step; STEPS]]) -> [f32; PANEL] {
    let mut scales = [0f32; PANEL];
    let mut turned = Vec::with_capacity(panel.len());
    for (column, row) in rows.chunks(inputs).enumerate() {
        for values in row.chunks(BLOCK) {
            let block = Turned::new(values);
            scales[column] = scales[column].max(block.weight_scale());
            turned.push(block);
        }
        for (steps, block) in panel.iter_mut().zip(turned.drain(..)) {
            for (step, quad) in steps.iter_mut().zip(block.weights(scales[column]).as_chunks().0) {
                step.0[column] = *quad;
            }
        }
    }
    scales
}

/// `[blocks, rows]`
#[target_feature(enable = "avx2,fma")]
fn tile(x: &[f32], inputs: usize) -> Vec<Block> {
    let mut blocks = Vec::with_capacity(x.len() / inputs * inputs.div_ceil(BLOCK));
    for first in (0..inputs).step_by(BLOCK) {
        for row in x.chunks_exact(inputs) {
            blocks.push(Turned::new(&row[first..]).activations());
        }
    }
    blocks
}

impl Weights {
    pub fn zeros(outputs: usize, inputs: usize) -> Self {
        assert!(is_available());
        let panels = outputs.div_ceil(PANEL);
        let levels = vec![[Step([[0; QUAD]; PANEL]); STEPS]; panels * inputs.div_ceil(BLOCK)];
        Self { inputs, outputs, levels, scales: vec![[0.0; PANEL]; panels] }
    }

    /// `weights` is `[outputs, inputs]`.
    pub fn new(weights: &[f32], inputs: usize) -> Self {
        let mut packed = Self::zeros(weights.len() / inputs, inputs);
        let panels = packed.levels.par_chunks_mut(inputs.div_ceil(BLOCK)).zip(weights.par_chunks(PANEL * inputs));
        // SAFETY: `zeros` checked the processor.
        packed.scales = panels.map(|(panel, rows)| unsafe { pack(rows, inputs, panel) }).collect();
        packed
    }

    pub fn bytes_mut(&mut self) -> Vec<&mut [u8]> {
        vec![bytemuck::cast_slice_mut(self.levels.as_flattened_mut()), bytemuck::cast_slice_mut(&mut self.scales)]
    }

    pub fn apply(&self, x: &[f32], addend: Addend) -> Vec<f32> {
        let rows = x.len() / self.inputs;
        let inputs = self.inputs;
        let outputs = self.outputs;
        assert!(addend.left.len() == rows * addend.rank && addend.right.len() == addend.rank * outputs);
        let blocks = inputs.div_ceil(BLOCK);
        let mut out = Vec::<f32>::with_capacity(rows * outputs);
        let turns = (rows * blocks * size_of::<Block>()).div_ceil(BYTES_AT_ONCE).max(1);
        let at_once = rows.div_ceil(turns).max(1).next_multiple_of(TILE_ROWS);
        let output = &Output(out.as_mut_ptr());
        for first in (0..rows).step_by(at_once) {
            let x = &x[first * inputs..rows.min(first + at_once) * inputs];
            // SAFETY: `zeros` checked the processor.
            let tiles: Vec<_> = x.par_chunks(TILE_ROWS * inputs).map(|x| unsafe { tile(x, inputs) }).collect();
            let panels = self.levels.par_chunks(blocks).zip(&self.scales).enumerate().with_min_len(PANELS_PER_TASK);
            let scratch = || vec![[0.0; PANEL]; addend.rank];
            panels.for_each_init(scratch, |right, (index, (panel, scales))| {
                let column = index * PANEL;
                let columns = PANEL.min(outputs - index * PANEL);
                for (panel_row, row) in right.iter_mut().zip(addend.right.chunks(outputs)) {
                    match row[column..].first_chunk() {
                        Some(whole) => *panel_row = *whole,
                        None => panel_row[..columns].copy_from_slice(&row[column..]),
                    }
                }
                let share = size_of_val(panel).div_ceil(tiles.len());
                for (number, tile) in tiles.iter().enumerate() {
                    let row = first + number * TILE_ROWS;
                    let product = Product {
                        tile,
                        panel,
                        ahead: panel.as_ptr_range().end.cast::<u8>().wrapping_add(number * share),
                        ahead_step: share.div_ceil(blocks),
                        scales,
                        left: &addend.left[row * addend.rank..],
                        right,
                        out: output.0.wrapping_add(row * outputs + column),
                        stride: outputs,
                        columns,
                    };
                    // SAFETY: `zeros` checked the processor, and the tile's rows and the panel's columns lie within `out`.
                    unsafe { KERNELS[tile.len() / blocks - 1](&product) }
                }
            });
        }
        // SAFETY: the tiles and panels cover every cell.
        unsafe { out.set_len(rows * outputs) };
        out
    }
}

/// This thread's rate, in operations a second, at bare multiplications and 16-bit additions in registers.
pub fn peak() -> f64 {
    const REPEATS: usize = 1 << 20;
    const SUMS: usize = 12;
    #[target_feature(enable = "avx2")]
    fn spin() {
        let (mut sums, factor) = black_box(([_mm256_setzero_si256(); SUMS], _mm256_set1_epi8(3)));
        for _ in 0..REPEATS {
            for sum in &mut sums {
                *sum = multiply_add(*sum, factor, factor);
            }
        }
        black_box(sums);
    }
    assert!(is_available());
    let started = Instant::now();
    // SAFETY: the processor was checked above.
    unsafe { spin() };
    (2 * size_of::<__m256i>() * SUMS * REPEATS) as f64 / started.elapsed().as_secs_f64()
}

/// Written as one piece, or the compiler regroups a block's additions and runs out of registers.
#[target_feature(enable = "avx2")]
#[inline]
fn multiply_add(mut sum: __m256i, unsigned: __m256i, signed: __m256i) -> __m256i {
    // SAFETY: the instructions are AVX2's, and touch only these registers.
    unsafe {
        std::arch::asm!(
            "vpmaddubsw {product}, {unsigned}, {signed}",
            "vpaddw {sum}, {sum}, {product}",
            sum = inout(ymm_reg) sum,
            unsigned = in(ymm_reg) unsigned,
            signed = in(ymm_reg) signed,
            product = out(ymm_reg) _,
            options(nomem, nostack, preserves_flags),
        );
    }
    sum
}

/// One tile times one panel.
struct Product<'a> {
    tile: &'a [Block],
    panel: &'a [[Step; STEPS]],
    /// This tile's share of the next panel, to fetch so many bytes further at each block.
    ahead: *const u8,
    ahead_step: usize,
    scales: &'a [f32; PANEL],
    /// The addend, from the tile's first row and at the panel's columns.
    left: &'a [f32],
    right: &'a [[f32; PANEL]],
    out: *mut f32,
    stride: usize,
    columns: usize,
}

const KERNELS: [unsafe fn(&Product); TILE_ROWS] =
    [kernel::<1>, kernel::<2>, kernel::<3>, kernel::<4>, kernel::<5>, kernel::<6>];

/// # Safety
/// The processor must have AVX2 and FMA, and `product.out` have room for `ROWS` rows.
#[target_feature(enable = "avx2,fma")]
#[expect(clippy::needless_range_loop, reason = "constant indices keep the sums in registers")]
unsafe fn kernel<const ROWS: usize>(product: &Product) {
    let &Product { mut ahead, ahead_step, left, right, out, stride, columns, .. } = product;
    let mut totals = [[_mm256_setzero_ps(); VECTORS]; ROWS];
    for row in 0..ROWS {
        _mm_prefetch::<_MM_HINT_T0>(out.wrapping_add(row * stride + PANEL - 1).cast());
    }
    for (blocks, steps) in product.tile.as_chunks::<ROWS>().0.iter().zip(product.panel) {
        let mut fetched = 0;
        while fetched < ahead_step {
            _mm_prefetch::<_MM_HINT_T1>(ahead.wrapping_add(fetched).cast());
            fetched += size_of::<Step>();
        }
        ahead = ahead.wrapping_add(ahead_step);
        let mut sums = [[_mm256_setzero_si256(); VECTORS]; ROWS];
        for row in 0..ROWS {
            sums[row] = [_mm256_set1_epi32(bytemuck::cast(blocks[row].offsets)); VECTORS];
        }
        for index in 0..STEPS {
            let across: [__m256i; VECTORS] = bytemuck::cast(steps[index].0);
            for row in 0..ROWS {
                let quad = _mm256_set1_epi32(bytemuck::cast(blocks[row].levels.as_chunks::<QUAD>().0[index]));
                for vector in 0..VECTORS {
                    sums[row][vector] = multiply_add(sums[row][vector], across[vector], quad);
                }
            }
        }
        for row in 0..ROWS {
            for vector in 0..VECTORS {
                let sum = _mm256_cvtepi32_ps(_mm256_madd_epi16(sums[row][vector], _mm256_set1_epi16(1)));
                totals[row][vector] = _mm256_fmadd_ps(sum, _mm256_set1_ps(blocks[row].scale), totals[row][vector]);
            }
        }
    }
    let scales: Cells = bytemuck::cast(*product.scales);
    let left = &left[..ROWS * right.len()];
    for row in 0..ROWS {
        for vector in 0..VECTORS {
            totals[row][vector] = _mm256_mul_ps(totals[row][vector], scales[vector]);
        }
    }
    for (step, across) in right.iter().enumerate() {
        let across: Cells = bytemuck::cast(*across);
        for row in 0..ROWS {
            // SAFETY: `left` was cut to `ROWS` rows of this many steps.
            let factor = _mm256_set1_ps(unsafe { *left.get_unchecked(row * right.len() + step) });
            for vector in 0..VECTORS {
                totals[row][vector] = _mm256_fmadd_ps(factor, across[vector], totals[row][vector]);
            }
        }
    }
    for row in 0..ROWS {
        let cells: [f32; PANEL] = bytemuck::cast(totals[row]);
        // SAFETY: the caller vouches for the rows, and no more than `columns` cells are written.
        unsafe {
            match columns {
                PANEL => out.add(row * stride).cast::<[f32; PANEL]>().write(cells),
                _ => out.add(row * stride).copy_from_nonoverlapping(cells.as_ptr(), columns),
            }
        }
    }
}
