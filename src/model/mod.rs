//! ModernBERT with a cached context and an adapter on the live tokens.
//!
//! Knows tokens and tensors; knows nothing of scenarios or canvases.

pub mod adapter;
pub mod config;
pub mod copy;
mod fast;
pub mod hub;
pub mod loss;
pub mod memory;
pub mod network;
mod plain;
mod rope;
#[cfg(test)]
pub mod tests;
pub mod vocab;
mod weights;

pub use adapter::Adapter;
pub use fast::kernel_peak;
pub use network::{Backend, Network};
pub use vocab::{Token, Vocab};
