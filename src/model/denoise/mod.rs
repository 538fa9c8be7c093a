//! Fills a canvas with a local model, one window at a time.
//!
//! Anchors never change, a finished slot always fits its grammar, and every frame is one pass of the model or
//! one remasking.

mod batch;
mod constraint;
mod local;
pub mod reader;
mod remask;
mod replay;
mod run;
mod sampler;
mod scoring;
#[cfg(test)]
pub mod tests;
pub mod token_canvas;

pub use local::LocalModel;
pub use reader::Reading;

use crate::sim::canvas::automaton;
