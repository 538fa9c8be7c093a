//! Measures of how good steps, and their ratings, are.

pub mod agreement;
