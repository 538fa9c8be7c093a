//! The CPU path: packed weights and fused loops behind candle custom operations.

mod attention;
#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod instructions;
mod layer;
mod linear;
mod matmul;
mod packed_cache;
mod quantise;
mod rowwise;
mod simd;
mod stack;
#[cfg(test)]
mod tests;

use candle_core::{CpuStorage, Layout, Result, Storage, Tensor};
pub use instructions::Instructions;
pub use layer::Layer;
pub use linear::{Frozen, Packer};
pub use matmul::kernel_peak;
pub use stack::FastStack;

/// Fewer rows than this are not worth handing to another thread.
const ROWS_PER_TASK: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    Int8,
    F32,
}

pub fn floats<'a>(storage: &'a CpuStorage, layout: &Layout) -> Result<&'a [f32]> {
    match layout.contiguous_offsets() {
        Some((start, end)) => Ok(&storage.as_slice::<f32>()?[start..end]),
        None => candle_core::bail!("the CPU path needs contiguous tensors"),
    }
}

/// Lends a tensor's values without copying them.
pub fn with_floats<R>(tensor: &Tensor, work: impl FnOnce(&[f32]) -> Result<R>) -> Result<R> {
    let tensor = tensor.contiguous()?;
    let (storage, layout) = tensor.storage_and_layout();
    match &*storage {
        Storage::Cpu(storage) => work(floats(storage, layout)?),
        _ => candle_core::bail!("the CPU path got a tensor from another device"),
    }
}
