//! Runs plain loops with the widest instructions that this processor has.

use rten_simd::{Isa, SimdOp};

const LANES: usize = 16;

/// `work` must be marked `#[inline(always)]`, so that it is compiled once for each instruction set.
pub fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    struct Work<F>(F);
    impl<R, F: FnOnce() -> R> SimdOp for Work<F> {
        type Output = R;
        #[inline(always)]
        fn eval<I: Isa>(self, _: I) -> R {
            (self.0)()
        }
    }
    Work(work).dispatch()
}

/// Sums `term(a[i], b[i])` in separate lanes, since the compiler may not reorder one running sum.
#[inline(always)]
pub fn sum_of(a: &[f32], b: &[f32], term: impl Fn(f32, f32) -> f32) -> f32 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut lanes = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..LANES {
            lanes[lane] += term(a[lane], b[lane]);
        }
    }
    lanes.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(&a, &b)| term(a, b)).sum::<f32>()
}

#[inline(always)]
pub fn largest_magnitude(values: &[f32]) -> f32 {
    // Floats of one sign order as their bits do, and an integer maximum vectorises.
    f32::from_bits(values.iter().fold(0, |largest, value| largest.max(value.abs().to_bits())))
}

pub fn add_to(sum: &mut [f32], term: &[f32]) {
    vectorised(
        #[inline(always)]
        || sum.iter_mut().zip(term).for_each(|(sum, term)| *sum += term),
    );
}
