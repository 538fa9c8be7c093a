//! Matrix kernels for processors with AVX-512. Each output is summed in one fixed order, so a row's result does not
//! depend on the rows beside it or on the number of threads.

mod amx;
pub mod bf16;
pub mod float;
pub mod int8;
mod panel;
mod quantise;
mod vnni;

const LANES: usize = 16;
const LINE: usize = 64;

/// A cache line, which is also one vector.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Line([u8; LINE]);

// SAFETY: it is bytes, with no padding.
unsafe impl bytemuck::Zeroable for Line {}
// SAFETY: likewise.
unsafe impl bytemuck::Pod for Line {}

/// Which of a vector's lanes lie within `count` columns, when it starts at column `first`.
#[inline(always)]
fn lanes_within(count: usize, first: usize) -> u16 {
    ((1u32 << count.saturating_sub(first).min(LANES)) - 1) as u16
}
