//! What one row of logits says. A pass has dozens of rows, each as long as the vocabulary, so these are vectorised.

use rten_simd::SimdOp;
use rten_vecmath::{LogSoftmax, MaxNum};

use super::Token;

pub fn highest(logits: &[f32]) -> f32 {
    MaxNum::new(logits).dispatch()
}

/// The first among equals.
pub fn likeliest(logits: &[f32]) -> Token {
    let best = highest(logits);
    logits.iter().position(|&logit| logit == best).unwrap_or(0) as Token
}

pub fn log_probabilities(logits: &[f32]) -> Vec<f32> {
    let mut normalised = logits.to_vec();
    LogSoftmax::new_mut(&mut normalised).dispatch();
    normalised
}
