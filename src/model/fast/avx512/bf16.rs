//! Products with attention's keys and values in bfloat16, on AMX or else on the vector units.
//!
//! The matrix unit sums a grain of rows at once. Grains are counted from the start of the text, so a sum does not depend
//! on how the cache is cut into segments.

use std::arch::asm;
use std::arch::x86_64::*;
use std::mem::transmute;

use super::amx::{self, Registers};
use super::float::transpose_square;
use super::{LANES, LINE, Line};

/// As many values as a line holds.
pub const GRAIN: usize = 2 * LANES;
const ZEROS: [f32; LANES] = [0.0; LANES];

/// A left operand's `GRAIN` rows of `GRAIN` values.
type Square = [Line; GRAIN];

pub fn is_available() -> bool {
    super::float::is_available() && is_x86_feature_detected!("avx512bf16") && is_x86_feature_detected!("avx512bw")
}

/// A matrix, as `[grains of rows, grains of columns]`.
pub struct Rows {
    squares: Vec<Square>,
    across: usize,
}

/// The same, with each square transposed.
pub struct Columns(Rows);

impl Rows {
    /// `segments` hold rows of `size` values, which is a multiple of [`GRAIN`].
    pub fn new(segments: &[&[f32]], size: usize) -> Self {
        #[target_feature(enable = "avx512f,avx512bf16")]
        fn fill(square: &mut Square, rows: &[&[f32]], first: usize) {
            for (line, row) in square.iter_mut().zip(rows) {
                *line = narrowed(&row[first..], &row[first + LANES..]);
            }
        }
        Self::packed(segments, size, fill)
    }

    fn packed(segments: &[&[f32]], size: usize, fill: unsafe fn(&mut Square, &[&[f32]], usize)) -> Self {
        assert!(is_available() && size.is_multiple_of(GRAIN));
        let rows: Vec<_> = segments.iter().flat_map(|segment| segment.chunks(size)).collect();
        let across = size / GRAIN;
        let mut squares = vec![[Line([0; LINE]); GRAIN]; rows.len().div_ceil(GRAIN) * across];
        for (squares, rows) in squares.chunks_mut(across).zip(rows.chunks(GRAIN)) {
            // SAFETY: the processor was checked above.
            squares.iter_mut().enumerate().for_each(|(index, square)| unsafe { fill(square, rows, index * GRAIN) });
        }
        Self { squares, across }
    }

    /// The rows of `grains` times `right`, whose width is a multiple of [`LANES`].
    pub fn times(&self, grains: &[usize], right: &[f32]) -> Vec<f32> {
        let width = right.len() / (self.across * GRAIN);
        let mut out = Vec::with_capacity(grains.len() * GRAIN * width);
        // SAFETY: `packed` checked the processor, and each call writes one grain of `out`.
        unsafe {
            let right = paired(right, width);
            let _registers = amx::is_available().then(|| Registers::configure());
            for (index, grain) in grains.iter().enumerate() {
                let squares = self.squares[grain * self.across..][..self.across].iter();
                multiply(squares, &right, out.spare_capacity_mut()[index * GRAIN * width..].as_mut_ptr().cast(), width);
            }
            out.set_len(grains.len() * GRAIN * width);
        }
        out
    }
}

impl Columns {
    /// As for [`Rows::new`].
    pub fn new(segments: &[&[f32]], size: usize) -> Self {
        #[target_feature(enable = "avx512f,avx512bw,avx512bf16")]
        fn fill(square: &mut Square, rows: &[&[f32]], first: usize) {
            for (half, lines) in square.chunks_mut(LANES).enumerate() {
                let part = |row: usize| rows.get(row).map_or(&ZEROS[..], |row| &row[first + half * LANES..]);
                let mut pairs = [Line([0; LINE]); LANES];
                for (pair, line) in pairs.iter_mut().enumerate() {
                    *line = interleaved(part(2 * pair), part(2 * pair + 1));
                }
                // SAFETY: both are whole squares of pairs.
                unsafe {
                    transpose_square((pairs.as_ptr().cast(), LANES), (lines.as_mut_ptr().cast(), LANES), (LANES, LANES))
                };
            }
        }
        Self(Rows::packed(segments, size, fill))
    }

    /// The transposed rows of `grains` times `right`, whose `width` is a multiple of [`LANES`].
    pub fn times(&self, grains: &[usize], right: &[f32], width: usize) -> Vec<f32> {
        let Rows { squares, across } = &self.0;
        let mut out = vec![0.0; across * GRAIN * width];
        // SAFETY: `packed` checked the processor, and each call writes one grain of `out`.
        unsafe {
            let right = paired(right, width);
            let _registers = amx::is_available().then(|| Registers::configure());
            for (index, out) in out.chunks_mut(GRAIN * width).enumerate() {
                multiply(grains.iter().map(|grain| &squares[grain * across + index]), &right, out.as_mut_ptr(), width);
            }
        }
        out
    }
}

/// A vector from the start of each.
#[target_feature(enable = "avx512f,avx512bf16")]
#[inline]
fn narrowed(low: &[f32], high: &[f32]) -> Line {
    // SAFETY: each slice has a vector's values, and a line is any 64 bytes.
    unsafe {
        let low = _mm512_loadu_ps(low[..LANES].as_ptr());
        let high = _mm512_loadu_ps(high[..LANES].as_ptr());
        transmute(_mm512_cvtne2ps_pbh(high, low))
    }
}

#[target_feature(enable = "avx512f,avx512bw,avx512bf16")]
#[inline]
fn interleaved(even: &[f32], odd: &[f32]) -> Line {
    let order = const {
        let mut order = [0; GRAIN];
        let mut index = 0;
        while index < GRAIN {
            order[index] = (index / 2 + index % 2 * LANES) as u16;
            index += 1;
        }
        order
    };
    // SAFETY: each of the three types is any 64 bytes.
    unsafe {
        let order = transmute::<[u16; GRAIN], __m512i>(order);
        let both = transmute::<Line, __m512i>(narrowed(even, odd));
        transmute(_mm512_permutexvar_epi16(order, both))
    }
}

/// A right operand as the matrix unit takes it, with each two rows woven into one.
#[target_feature(enable = "avx512f,avx512bw,avx512bf16")]
fn paired(values: &[f32], width: usize) -> Vec<Line> {
    assert!(width.is_multiple_of(LANES));
    let mut lines = Vec::with_capacity(values.len() / GRAIN);
    for (even, odd) in values.chunks_exact(2 * width).map(|rows| rows.split_at(width)) {
        for first in (0..width).step_by(LANES) {
            lines.push(interleaved(&even[first..], &odd[first..]));
        }
    }
    lines
}

/// Writes the product of `squares`, side by side, with `right`.
///
/// # Safety
/// Any AMX registers must be configured, and `out` have room for [`GRAIN`] rows of `width`.
unsafe fn multiply<'a>(squares: impl Iterator<Item = &'a Square> + Clone, right: &[Line], out: *mut f32, width: usize) {
    // SAFETY: the caller vouches for `out`, and each panel lies within its width.
    unsafe {
        if amx::is_available() {
            return on_tiles(squares, right, out, width);
        }
        for first in (0..width / LANES).step_by(4) {
            match width / LANES - first {
                1 => on_vectors::<8, 1>(squares.clone(), right, out, width, first),
                2 => on_vectors::<8, 2>(squares.clone(), right, out, width, first),
                3 => on_vectors::<8, 3>(squares.clone(), right, out, width, first),
                _ => on_vectors::<4, 4>(squares.clone(), right, out, width, first),
            }
        }
    }
}

/// One panel of the product, from its `first` vector.
///
/// # Safety
/// As for [`multiply`], with a panel that lies within `width`.
#[target_feature(enable = "avx512f,avx512bf16")]
#[expect(clippy::needless_range_loop, reason = "constant indices keep the sums in registers")]
unsafe fn on_vectors<'a, const ROWS: usize, const VECTORS: usize>(
    squares: impl Iterator<Item = &'a Square> + Clone,
    right: &[Line],
    out: *mut f32,
    width: usize,
    first: usize,
) {
    for top in (0..GRAIN).step_by(ROWS) {
        let mut sums = [[_mm512_setzero_ps(); VECTORS]; ROWS];
        // SAFETY: a grain of `right` has a run of `width / LANES` lines for each pair, and each store is within `out`.
        unsafe {
            for (square, right) in squares.clone().zip(right.chunks_exact(width)) {
                let lines = square[top..top + ROWS].as_ptr();
                for pair in 0..LANES {
                    let across =
                        right.as_ptr().add(pair * (width / LANES) + first).cast::<[__m512bh; VECTORS]>().read();
                    for row in 0..ROWS {
                        let factor = _mm512_set1_epi32(lines.add(row).cast::<i32>().add(pair).read());
                        let factor = transmute::<__m512i, __m512bh>(factor);
                        for vector in 0..VECTORS {
                            sums[row][vector] = _mm512_dpbf16_ps(sums[row][vector], factor, across[vector]);
                        }
                    }
                }
            }
            for row in 0..ROWS {
                for vector in 0..VECTORS {
                    _mm512_storeu_ps(out.add((top + row) * width + (first + vector) * LANES), sums[row][vector]);
                }
            }
        }
    }
}

/// # Safety
/// As for [`multiply`], on a processor with AMX.
unsafe fn on_tiles<'a>(squares: impl Iterator<Item = &'a Square> + Clone, right: &[Line], out: *mut f32, width: usize) {
    let vectors = width / LANES;
    let stride = width * size_of::<f32>();
    for vector in (0..vectors).step_by(2) {
        let is_wide = vector + 1 < vectors;
        // SAFETY: each load is of 16 lines of a square or of a whole grain of `right`, and each store is within `out`.
        unsafe {
            asm!("tilezero tmm0", "tilezero tmm1", "tilezero tmm2", "tilezero tmm3", options(nostack, nomem));
            for (square, right) in squares.clone().zip(right.chunks_exact(width)) {
                asm!(
                    "tileloadd tmm4, [{square} + {line}]",
                    "tileloadd tmm6, [{right} + {stride}]",
                    "tdpbf16ps tmm0, tmm4, tmm6",
                    "tileloadd tmm5, [{square} + {line} + 1024]",
                    "tdpbf16ps tmm2, tmm5, tmm6",
                    square = in(reg) square, line = in(reg) LINE,
                    right = in(reg) right.as_ptr().add(vector), stride = in(reg) stride,
                    options(nostack, readonly)
                );
                if is_wide {
                    asm!(
                        "tileloadd tmm7, [{right} + {stride} + 64]",
                        "tdpbf16ps tmm1, tmm4, tmm7",
                        "tdpbf16ps tmm3, tmm5, tmm7",
                        right = in(reg) right.as_ptr().add(vector), stride = in(reg) stride,
                        options(nostack, readonly)
                    );
                }
            }
            let upper = out.add(vector * LANES);
            let lower = out.add(LANES * width + vector * LANES);
            asm!(
                "tilestored [{upper} + {stride}], tmm0",
                "tilestored [{lower} + {stride}], tmm2",
                upper = in(reg) upper, lower = in(reg) lower, stride = in(reg) stride,
                options(nostack)
            );
            if is_wide {
                asm!(
                    "tilestored [{upper} + {stride} + 64], tmm1",
                    "tilestored [{lower} + {stride} + 64], tmm3",
                    upper = in(reg) upper, lower = in(reg) lower, stride = in(reg) stride,
                    options(nostack)
                );
            }
        }
    }
}
