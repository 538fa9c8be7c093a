//! Products with frozen 8-bit weights, on VNNI or AMX. Both give the same bits.
//!
//! A panel of weights stays in the nearest caches while every tile of rows goes past it, and the next panel is fetched
//! meanwhile. Weights are therefore read from memory once a pass, however many rows it has.

use std::ops::Range;

use bytemuck::cast_slice_mut;
use rayon::prelude::*;

use super::super::matmul::Addend;
use super::super::quantise::ZERO_POINT;
use super::float::transpose_square;
use super::panel::{Output, Panel, Tile};
use super::quantise::Quantiser;
use super::{LANES, LINE, Line, amx, vnni};

/// Longer rows are cut into spans, each with scales of its own, so that the operands fit the second-level cache.
const SPAN: usize = 2560;
/// The most bytes of activations that go past a panel at once, for the same reason.
const BLOCK_BYTES: usize = 800 << 10;
const PANELS_PER_TASK: usize = 2;

/// One is only ever made for a processor that can run it.
#[derive(Clone, Copy)]
pub struct Kernel {
    tile_rows: usize,
    /// A panel's width.
    vectors: usize,
    multiply: unsafe fn(&Panel),
    /// This thread's rate, in operations a second, with every operand in a register.
    pub peak: fn() -> f64,
}

impl Kernel {
    /// Those that this processor has, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let amx = Self { tile_rows: amx::TILE_ROWS, vectors: amx::VECTORS, multiply: amx::multiply, peak: amx::peak };
        let vnni =
            Self { tile_rows: vnni::TILE_ROWS, vectors: vnni::VECTORS, multiply: vnni::multiply, peak: vnni::peak };
        amx::is_available().then_some(amx).into_iter().chain(vnni::is_available().then_some(vnni))
    }

    fn columns(self) -> usize {
        self.vectors * LANES
    }
}

pub struct Weights {
    kernel: Kernel,
    inputs: usize,
    outputs: usize,
    spans: Vec<Span>,
}

struct Span {
    inputs: Range<usize>,
    /// `[panels, quads of inputs, columns, 4]`, padded with zeros.
    levels: Vec<Line>,
    /// For each output: its scale, and what cancels the activations' zero point.
    scales: Vec<f32>,
    offsets: Vec<i32>,
}

impl Span {
    fn zeros(inputs: Range<usize>, padded_outputs: usize) -> Self {
        Self {
            levels: vec![Line([0; LINE]); padded_outputs * inputs.len().div_ceil(LINE)],
            scales: vec![0.0; padded_outputs],
            offsets: vec![0; padded_outputs],
            inputs,
        }
    }

    #[target_feature(enable = "avx512f")]
    fn pack(&mut self, weights: &[f32], width: usize, kernel: Kernel) {
        let columns = kernel.columns();
        let lines = self.lines();
        let Self { inputs, levels, scales, offsets } = self;
        let by_column = scales.par_chunks_mut(columns).zip(offsets.par_chunks_mut(columns));
        let panels = levels.par_chunks_mut(columns * lines).zip(weights.par_chunks(columns * width)).zip(by_column);
        panels.for_each(|((panel, rows), (scales, offsets))| {
            // A vector's worth of outputs is quantised as rows, and then transposed in squares of quads.
            let mut quantiser = Quantiser::new(inputs.len());
            let mut squares = vec![[Line([0; LINE]); LANES]; lines];
            for (vector, rows) in rows.chunks(LANES * width).enumerate() {
                for (lane, row) in rows.chunks(width).enumerate() {
                    let column = vector * LANES + lane;
                    let lines = squares.iter_mut().map(|square| &mut square[lane]);
                    scales[column] = quantiser.quantise(&row[inputs.clone()], 0, lines);
                    let sum = |square: &[Line; LANES]| {
                        square[lane].0.iter().map(|level| i32::from(level.cast_signed())).sum::<i32>()
                    };
                    offsets[column] = -squares.iter().map(sum).sum::<i32>() * i32::from(ZERO_POINT);
                }
                for (square, lines) in squares.iter().zip(panel.chunks_mut(columns)) {
                    let from = square.as_ptr().cast();
                    let to = lines[vector..].as_mut_ptr().cast();
                    // SAFETY: the square is whole, and `lines` has room for one in every `vectors`th line.
                    unsafe { transpose_square((from, LANES), (to, columns), (rows.len() / width, LANES)) };
                }
            }
        });
    }

    fn lines(&self) -> usize {
        self.inputs.len().div_ceil(LINE)
    }

    #[target_feature(enable = "avx512f")]
    fn tile(&self, x: &[f32], width: usize, first: usize, room: usize) -> Tile {
        let mut levels = vec![Line([0; LINE]); self.lines() * room];
        let mut quantiser = Quantiser::new(self.inputs.len());
        let scales = x.chunks(width).enumerate().map(|(index, row)| {
            quantiser.quantise(&row[self.inputs.clone()], ZERO_POINT, levels[index..].iter_mut().step_by(room))
        });
        Tile { scales: scales.collect(), levels, first }
    }
}

impl Weights {
    pub fn zeros(outputs: usize, inputs: usize, kernel: Kernel) -> Self {
        let padded_outputs = outputs.next_multiple_of(kernel.columns());
        let span = |first: usize| Span::zeros(first..inputs.min(first + SPAN), padded_outputs);
        Self { kernel, inputs, outputs, spans: (0..inputs).step_by(SPAN).map(span).collect() }
    }

    /// `weights` is `[outputs, inputs]`.
    pub fn new(weights: &[f32], inputs: usize, kernel: Kernel) -> Self {
        let mut packed = Self::zeros(weights.len() / inputs, inputs, kernel);
        for span in &mut packed.spans {
            // SAFETY: every kernel needs AVX-512.
            unsafe { span.pack(weights, inputs, kernel) };
        }
        packed
    }

    pub fn bytes_mut(&mut self) -> Vec<&mut [u8]> {
        let mut parts = Vec::new();
        for Span { levels, scales, offsets, .. } in &mut self.spans {
            parts.extend([cast_slice_mut(levels), cast_slice_mut(scales), cast_slice_mut(offsets)]);
        }
        parts
    }

    pub fn apply(&self, x: &[f32], addend: Addend) -> Vec<f32> {
        let rows = x.len() / self.inputs;
        let inputs = self.inputs;
        let outputs = self.outputs;
        let room = self.kernel.tile_rows;
        let columns = self.kernel.columns();
        assert!(addend.left.len() == rows * addend.rank && addend.right.len() == addend.rank * outputs);
        let mut out = Vec::with_capacity(rows * outputs);
        let blocks = (rows * inputs.min(SPAN)).div_ceil(BLOCK_BYTES).max(1);
        let block = rows.div_ceil(blocks).next_multiple_of(room).max(room);
        let output = &Output(out.as_mut_ptr());
        for (index, span) in self.spans.iter().enumerate() {
            for first in (0..rows).step_by(block) {
                let x = &x[first * inputs..rows.min(first + block) * inputs];
                // Tiles of even height, since a very short one cannot keep the multipliers busy.
                let height = (x.len() / inputs).div_ceil((x.len() / inputs).div_ceil(room));
                // SAFETY: every kernel needs AVX-512.
                let tile = |(number, x)| unsafe { span.tile(x, inputs, first + number * height, room) };
                let tiles: Vec<_> = x.par_chunks(height * inputs).enumerate().map(tile).collect();
                let panels = span.levels.par_chunks(columns * span.lines()).enumerate();
                panels.with_min_len(PANELS_PER_TASK).for_each(|(number, weights)| {
                    let column = number * columns;
                    let panel = Panel {
                        tiles: &tiles,
                        weights,
                        column,
                        scales: &span.scales[column..][..columns],
                        offsets: &span.offsets[column..][..columns],
                        addend: if index == 0 { addend } else { Addend::default() },
                        out: output,
                        outputs,
                        adds: index > 0,
                    };
                    // SAFETY: the processor has the kernel, which the operands are laid out for. The tiles' rows lie
                    // within `out` and the addend, and the first span writes each cell before a later one reads it.
                    unsafe { (self.kernel.multiply)(&panel) }
                });
            }
        }
        // SAFETY: the tiles and panels cover every cell.
        unsafe { out.set_len(rows * outputs) };
        out
    }
}
