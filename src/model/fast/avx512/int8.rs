//! Products with frozen 8-bit weights, on VNNI.
//!
//! A panel of weights stays in the nearest caches while every tile of rows goes past it, and the next panel is fetched
//! meanwhile. Weights are therefore read from memory once a pass, however many rows it has.

use std::arch::x86_64::*;
use std::hint::black_box;
use std::ops::Range;
use std::time::Instant;

use rayon::prelude::*;

use super::super::matmul::Addend;
use super::super::quantise::ZERO_POINT;
use super::float::transpose_square;
use super::quantise::Quantiser;
use super::{LANES, LINE, Line, lanes_within};

/// A tile's sums take 24 of the 32 registers.
const TILE_ROWS: usize = 8;
const VECTORS: usize = 3;
const PANEL: usize = VECTORS * LANES;
/// One instruction sums this many products in each lane.
const QUAD: usize = 4;
/// Longer rows are cut into spans, each with scales of its own, so that the operands fit the second-level cache.
const SPAN: usize = 2560;
/// The most bytes of activations that go past a panel at once, for the same reason.
const BLOCK_BYTES: usize = 800 << 10;
const PANELS_PER_TASK: usize = 2;

pub fn is_available() -> bool {
    super::float::is_available() && is_x86_feature_detected!("avx512vnni")
}

pub struct Weights {
    inputs: usize,
    outputs: usize,
    spans: Vec<Span>,
}

struct Span {
    inputs: Range<usize>,
    /// `[panels, quads of inputs, PANEL, QUAD]`, padded with zeros.
    levels: Vec<Line>,
    /// For each output: its scale, and what cancels the activations' zero point.
    scales: Vec<f32>,
    offsets: Vec<i32>,
}

/// `[lines, TILE_ROWS]`, and each row's scale.
struct Tile {
    levels: Vec<Line>,
    scales: [f32; TILE_ROWS],
    rows: usize,
}

struct Output(*mut f32);

// SAFETY: each task writes only the columns of its own panels.
unsafe impl Sync for Output {}

impl Span {
    #[target_feature(enable = "avx512f")]
    fn new(weights: &[f32], width: usize, inputs: Range<usize>) -> Self {
        let (padded, depth) = ((weights.len() / width).next_multiple_of(PANEL), inputs.len().next_multiple_of(LINE));
        let mut levels = vec![Line([0; LINE]); padded * depth / LINE];
        let (mut scales, mut offsets) = (vec![0.0; padded], vec![0; padded]);
        let columns = scales.par_chunks_mut(PANEL).zip(offsets.par_chunks_mut(PANEL));
        let panels = levels.par_chunks_mut(PANEL * depth / LINE).zip(weights.par_chunks(PANEL * width)).zip(columns);
        panels.for_each(|((panel, rows), (scales, offsets))| {
            // A vector's worth of outputs is quantised as rows, and then transposed in squares of quads.
            let (mut quantiser, mut squares) =
                (Quantiser::new(inputs.len()), vec![[Line([0; LINE]); LANES]; depth / LINE]);
            for (vector, rows) in rows.chunks(LANES * width).enumerate() {
                for (lane, row) in rows.chunks(width).enumerate() {
                    let (column, lines) = (vector * LANES + lane, squares.iter_mut().map(|square| &mut square[lane]));
                    scales[column] = quantiser.quantise(&row[inputs.clone()], 0, lines);
                    let sum = |square: &[Line; LANES]| {
                        square[lane].0.iter().map(|level| i32::from(level.cast_signed())).sum::<i32>()
                    };
                    offsets[column] = -squares.iter().map(sum).sum::<i32>() * i32::from(ZERO_POINT);
                }
                for (square, lines) in squares.iter().zip(panel.chunks_mut(LANES * VECTORS)) {
                    let (from, to) = (square.as_ptr().cast(), lines[vector..].as_mut_ptr().cast());
                    // SAFETY: the square is whole, and `lines` has room for one in every `VECTORS`th line.
                    unsafe { transpose_square((from, LANES), (to, PANEL), (rows.len() / width, LANES)) };
                }
            }
        });
        Self { inputs, levels, scales, offsets }
    }

    fn lines(&self) -> usize {
        self.inputs.len().div_ceil(LINE)
    }

    #[target_feature(enable = "avx512f")]
    fn tile(&self, x: &[f32], width: usize) -> Tile {
        let (mut levels, mut scales) = (vec![Line([0; LINE]); self.lines() * TILE_ROWS], [0.0; TILE_ROWS]);
        let mut quantiser = Quantiser::new(self.inputs.len());
        for (index, row) in x.chunks(width).enumerate() {
            let lines = levels[index..].iter_mut().step_by(TILE_ROWS);
            scales[index] = quantiser.quantise(&row[self.inputs.clone()], ZERO_POINT, lines);
        }
        Tile { levels, scales, rows: x.len() / width }
    }
}

impl Weights {
    /// `weights` is `[outputs, inputs]`.
    pub fn new(weights: &[f32], inputs: usize) -> Self {
        assert!(is_available());
        // SAFETY: the processor was checked above.
        let span = |first: usize| unsafe { Span::new(weights, inputs, first..inputs.min(first + SPAN)) };
        Self { inputs, outputs: weights.len() / inputs, spans: (0..inputs).step_by(SPAN).map(span).collect() }
    }

    pub fn apply(&self, x: &[f32], addend: Addend) -> Vec<f32> {
        let (rows, inputs, outputs) = (x.len() / self.inputs, self.inputs, self.outputs);
        assert!(addend.left.len() == rows * addend.rank && addend.right.len() == addend.rank * outputs);
        let mut out = Vec::with_capacity(rows * outputs);
        let blocks = (rows * inputs.min(SPAN)).div_ceil(BLOCK_BYTES).max(1);
        let block = rows.div_ceil(blocks).next_multiple_of(TILE_ROWS).max(TILE_ROWS);
        let output = &Output(out.as_mut_ptr());
        for (index, span) in self.spans.iter().enumerate() {
            for first in (0..rows).step_by(block) {
                let x = &x[first * inputs..rows.min(first + block) * inputs];
                // Tiles of even height, since a very short one cannot keep the multipliers busy.
                let height = (x.len() / inputs).div_ceil((x.len() / inputs).div_ceil(TILE_ROWS));
                // SAFETY: `new` checked the processor.
                let tiles: Vec<_> = x.par_chunks(height * inputs).map(|x| unsafe { span.tile(x, inputs) }).collect();
                (0..outputs.div_ceil(PANEL)).into_par_iter().with_min_len(PANELS_PER_TASK).for_each(|panel| {
                    let (column, size) = (panel * PANEL, PANEL * span.lines() * LINE);
                    let weights = span.levels[panel * size / LINE..].as_ptr().cast::<u8>();
                    let share = size.div_ceil(tiles.len());
                    for (number, tile) in tiles.iter().enumerate() {
                        let row = first + number * height;
                        let product = Product {
                            tile,
                            weights,
                            ahead: weights.wrapping_add(size + number * share),
                            ahead_step: (PANEL * QUAD).div_ceil(tiles.len()),
                            is_first: number == 0,
                            scales: &span.scales[column..][..PANEL],
                            offsets: &span.offsets[column..][..PANEL],
                            left: addend.left[row * addend.rank..].as_ptr(),
                            right: addend.right.as_ptr().wrapping_add(column),
                            rank: if index == 0 { addend.rank } else { 0 },
                            out: output.0.wrapping_add(row * outputs + column),
                            stride: outputs,
                            columns: outputs - column,
                            adds: index > 0,
                        };
                        // SAFETY: `new` checked the processor. The tile's rows and the panel's columns lie within `out`
                        // and the addend, and the first span writes each cell before a later one reads it.
                        unsafe { KERNELS[tile.rows - 1](&product) }
                    }
                });
            }
        }
        // SAFETY: the tiles and panels cover every cell.
        unsafe { out.set_len(rows * outputs) };
        out
    }
}

/// This thread's rate, in operations a second, with every operand in a register.
pub fn peak() -> f64 {
    const STEPS: usize = 1 << 20;
    const SUMS: usize = 16;
    #[target_feature(enable = "avx512f,avx512vnni")]
    fn spin() {
        let (mut sums, factor) = black_box(([_mm512_setzero_si512(); SUMS], _mm512_set1_epi8(3)));
        for _ in 0..STEPS {
            for sum in &mut sums {
                *sum = _mm512_dpbusd_epi32(*sum, factor, factor);
            }
        }
        black_box(sums);
    }
    assert!(is_available());
    let started = Instant::now();
    // SAFETY: the processor was checked above.
    unsafe { spin() };
    (2 * LINE * SUMS * STEPS) as f64 / started.elapsed().as_secs_f64()
}

/// One tile times one panel. Pointers are to its first row and column.
struct Product<'a> {
    tile: &'a Tile,
    weights: *const u8,
    /// This tile's share of the next panel, to fetch so many bytes further at each step.
    ahead: *const u8,
    ahead_step: usize,
    /// The panel's first tile also fetches its part of `right`.
    is_first: bool,
    scales: &'a [f32],
    offsets: &'a [i32],
    left: *const f32,
    right: *const f32,
    rank: usize,
    out: *mut f32,
    /// Of `out` and `right`.
    stride: usize,
    columns: usize,
    adds: bool,
}

const KERNELS: [unsafe fn(&Product); TILE_ROWS] =
    [kernel::<1>, kernel::<2>, kernel::<3>, kernel::<4>, kernel::<5>, kernel::<6>, kernel::<7>, kernel::<8>];

/// # Safety
/// The processor must have VNNI, and `product` point to a whole panel and to `ROWS` rows of the other operands.
#[target_feature(enable = "avx512f,avx512vnni")]
#[expect(clippy::needless_range_loop, reason = "constant indices keep the sums in registers")]
unsafe fn kernel<const ROWS: usize>(product: &Product) {
    let &Product { tile, mut weights, mut ahead, ahead_step, left, right, rank, out, stride, .. } = product;
    let masks = [0, LANES, 2 * LANES].map(|first| lanes_within(product.columns, first));
    // SAFETY: the caller vouches for the operands. Masks stop at the last column, and a prefetch cannot fault.
    unsafe {
        let mut sums = [[_mm512_setzero_si512(); VECTORS]; ROWS];
        for row in 0..ROWS {
            for vector in 0..VECTORS {
                sums[row][vector] = _mm512_loadu_si512(product.offsets.as_ptr().add(vector * LANES).cast());
                _mm_prefetch::<_MM_HINT_T1>(out.wrapping_add(row * stride + vector * LANES).cast());
            }
        }
        for step in 0..if product.is_first { rank } else { 0 } {
            for vector in 0..VECTORS {
                _mm_prefetch::<_MM_HINT_T1>(right.wrapping_add(step * stride + vector * LANES).cast());
            }
        }
        for lines in tile.levels.as_chunks::<TILE_ROWS>().0 {
            for step in 0..LINE / QUAD {
                let mut across = [_mm512_setzero_si512(); VECTORS];
                for vector in 0..VECTORS {
                    across[vector] = _mm512_load_si512(weights.add(vector * LINE).cast());
                }
                _mm_prefetch::<_MM_HINT_T1>(ahead.cast());
                if ahead_step > LINE {
                    for vector in 1..VECTORS {
                        _mm_prefetch::<_MM_HINT_T1>(ahead.wrapping_add(vector * LINE).cast());
                    }
                }
                for row in 0..ROWS {
                    let quad = _mm512_set1_epi32(*lines[row].0.as_ptr().cast::<i32>().add(step));
                    for vector in 0..VECTORS {
                        sums[row][vector] = _mm512_dpbusd_epi32(sums[row][vector], quad, across[vector]);
                    }
                }
                (weights, ahead) = (weights.add(PANEL * QUAD), ahead.wrapping_add(ahead_step));
            }
        }
        let mut cells = [[_mm512_setzero_ps(); VECTORS]; ROWS];
        for row in 0..ROWS {
            for vector in 0..VECTORS {
                let scales = _mm512_loadu_ps(product.scales.as_ptr().add(vector * LANES));
                let scales = _mm512_mul_ps(scales, _mm512_set1_ps(tile.scales[row]));
                cells[row][vector] = _mm512_mul_ps(_mm512_cvtepi32_ps(sums[row][vector]), scales);
            }
        }
        for step in 0..rank {
            let mut across = [_mm512_setzero_ps(); VECTORS];
            for vector in 0..VECTORS {
                across[vector] =
                    _mm512_maskz_loadu_ps(masks[vector], right.wrapping_add(step * stride + vector * LANES));
            }
            for row in 0..ROWS {
                let factor = _mm512_set1_ps(*left.add(row * rank + step));
                for vector in 0..VECTORS {
                    cells[row][vector] = _mm512_fmadd_ps(factor, across[vector], cells[row][vector]);
                }
            }
        }
        for row in 0..ROWS {
            for vector in 0..VECTORS {
                let (at, mask) = (out.wrapping_add(row * stride + vector * LANES), masks[vector]);
                let mut cell = cells[row][vector];
                if product.adds {
                    cell = _mm512_add_ps(cell, _mm512_maskz_loadu_ps(mask, at));
                }
                _mm512_mask_storeu_ps(at, mask, cell);
            }
        }
    }
}
