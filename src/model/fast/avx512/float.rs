//! Products of small or thin float matrices, read where they lie: packing would cost as much as they do.

use std::arch::x86_64::*;

use rten_tensor::{Matrix, MatrixLayout};

use super::{LANES, lanes_within};
use crate::model::fast::Instructions;

const PANEL: usize = 4 * LANES;

pub fn is_available() -> bool {
    Instructions::Avx512.are_allowed() && is_x86_feature_detected!("avx512f")
}

/// Each pointer is to a tile's first element, and strides count elements.
#[derive(Clone, Copy)]
struct Tile {
    a: *const f32,
    a_strides: (usize, usize),
    b: *const f32,
    b_stride: usize,
    out: *mut f32,
    out_stride: usize,
    depth: usize,
    columns: usize,
    adds: bool,
}

/// `out = a * b`, or `out += a * b`. The rows of `b` must be contiguous.
pub fn multiply_into(out: &mut [f32], a: Matrix<f32>, b: Matrix<f32>, adds: bool) {
    let rows = a.rows();
    let depth = a.cols();
    let columns = b.cols();
    assert!(is_available() && b.rows() == depth && out.len() == rows * columns);
    assert!(b.col_stride() == 1 || columns == 1);
    for first in (0..columns).step_by(PANEL) {
        let tile = Tile {
            a: a.data_ptr(),
            a_strides: (a.row_stride(), a.col_stride()),
            b: b.data_ptr().wrapping_add(first),
            b_stride: b.row_stride(),
            out: out.as_mut_ptr().wrapping_add(first),
            out_stride: columns,
            depth,
            columns: PANEL.min(columns - first),
            adds,
        };
        // SAFETY: the processor and the shapes were checked above, and the panel lies within `b` and `out`.
        unsafe {
            match tile.columns.div_ceil(LANES) {
                1 => panel::<8, 1>(tile, rows),
                2 => panel::<8, 2>(tile, rows),
                3 => panel::<8, 3>(tile, rows),
                _ => panel::<6, 4>(tile, rows),
            }
        }
    }
}

/// # Safety
/// `tile` must describe `rows` rows of live operands, with columns that need exactly `VECTORS` vectors.
#[target_feature(enable = "avx512f")]
unsafe fn panel<const ROWS: usize, const VECTORS: usize>(mut tile: Tile, mut rows: usize) {
    while rows > 0 {
        // SAFETY: no arm takes more rows than are left.
        let done = unsafe {
            match rows {
                _ if rows >= ROWS => tile.run::<ROWS, VECTORS>(),
                4.. => tile.run::<4, VECTORS>(),
                2.. => tile.run::<2, VECTORS>(),
                _ => tile.run::<1, VECTORS>(),
            }
        };
        tile.a = tile.a.wrapping_add(done * tile.a_strides.0);
        tile.out = tile.out.wrapping_add(done * tile.out_stride);
        rows -= done;
    }
}

impl Tile {
    /// # Safety
    /// As for [`panel`], with `ROWS` rows.
    #[target_feature(enable = "avx512f")]
    #[inline(never)]
    #[expect(clippy::needless_range_loop, reason = "constant indices keep the sums in registers")]
    unsafe fn run<const ROWS: usize, const VECTORS: usize>(&self) -> usize {
        let last = lanes_within(self.columns, (VECTORS - 1) * LANES);
        let mask = |vector: usize| if vector + 1 == VECTORS { last } else { u16::MAX };
        let mut sums = [[_mm512_setzero_ps(); VECTORS]; ROWS];
        // SAFETY: every access is within `ROWS` rows and `depth` steps, and masks stop at the last column.
        unsafe {
            if self.adds {
                for row in 0..ROWS {
                    for vector in 0..VECTORS {
                        let at = self.out.add(row * self.out_stride + vector * LANES);
                        sums[row][vector] = _mm512_maskz_loadu_ps(mask(vector), at);
                    }
                }
            }
            let mut a = self.a;
            let mut b = self.b;
            for _ in 0..self.depth {
                let mut across = [_mm512_setzero_ps(); VECTORS];
                for vector in 0..VECTORS {
                    across[vector] = _mm512_maskz_loadu_ps(mask(vector), b.add(vector * LANES));
                }
                for row in 0..ROWS {
                    let factor = _mm512_set1_ps(*a.add(row * self.a_strides.0));
                    for vector in 0..VECTORS {
                        sums[row][vector] = _mm512_fmadd_ps(factor, across[vector], sums[row][vector]);
                    }
                }
                (a, b) = (a.wrapping_add(self.a_strides.1), b.wrapping_add(self.b_stride));
            }
            for row in 0..ROWS {
                for vector in 0..VECTORS {
                    let at = self.out.add(row * self.out_stride + vector * LANES);
                    _mm512_mask_storeu_ps(at, mask(vector), sums[row][vector]);
                }
            }
        }
        ROWS
    }
}

/// `[rows, columns]` to `[columns, rows]`
pub fn transposed(values: &[f32], columns: usize) -> Vec<f32> {
    let rows = values.len() / columns;
    let mut out = vec![0.0; values.len()];
    assert!(is_available());
    for row in (0..rows).step_by(LANES) {
        for column in (0..columns).step_by(LANES) {
            let size = (LANES.min(rows - row), LANES.min(columns - column));
            let from = &values[row * columns + column..];
            let to = &mut out[column * rows + row..];
            // SAFETY: the processor was checked above, and `size` stops at the matrix's edges.
            unsafe { transpose_square((from.as_ptr(), columns), (to.as_mut_ptr(), rows), size) }
        }
    }
    out
}

/// # Safety
/// `from` must hold `rows` rows of `columns` values at its stride, and `to` have room for their transpose at its own.
#[target_feature(enable = "avx512f")]
#[expect(clippy::needless_range_loop, reason = "constant indices keep the square in registers")]
pub(super) unsafe fn transpose_square(
    from: (*const f32, usize),
    to: (*mut f32, usize),
    (rows, columns): (usize, usize),
) {
    let low = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    let high = _mm512_add_epi32(low, _mm512_set1_epi32(8));
    let mut square = [_mm512_setzero_ps(); LANES];
    for row in 0..LANES {
        let mask = if row < rows { lanes_within(columns, 0) } else { 0 };
        // SAFETY: lanes outside the matrix are masked, and so never read.
        square[row] = unsafe { _mm512_maskz_loadu_ps(mask, from.0.wrapping_add(row * from.1)) };
    }
    // Four perfect shuffles exchange the bits of the row number with those of the lane.
    for _ in 0..LANES.ilog2() {
        let before = square;
        for row in 0..LANES / 2 {
            square[2 * row] = _mm512_permutex2var_ps(before[row], low, before[row + LANES / 2]);
            square[2 * row + 1] = _mm512_permutex2var_ps(before[row], high, before[row + LANES / 2]);
        }
    }
    for column in 0..LANES {
        let mask = if column < columns { lanes_within(rows, 0) } else { 0 };
        // SAFETY: likewise, they are never written.
        unsafe { _mm512_mask_storeu_ps(to.0.wrapping_add(column * to.1), mask, square[column]) };
    }
}
