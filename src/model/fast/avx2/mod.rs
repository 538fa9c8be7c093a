//! Matrix kernels for processors with AVX2 and FMA. Each output is summed in one fixed order, so a row's result does
//! not depend on the rows beside it or on the number of threads.

pub mod float;
pub mod int8;
mod quantise;

const LANES: usize = 8;

pub fn is_available() -> bool {
    super::Instructions::Avx2.are_allowed() && is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma")
}
