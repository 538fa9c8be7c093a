//! ModernBERT and the decoders, with a cached context and an adapter on the live tokens.
//!
//! Knows tokens and tensors; knows nothing of scenarios or canvases.

pub mod adapter;
mod attention_mask;
pub mod chat;
pub mod checkpoint;
pub mod config;
pub mod copy;
pub mod denoise;
pub mod family;
mod fast;
pub mod hardware;
pub mod http;
pub mod hub;
pub mod kv_cache;
pub mod loader;
pub mod loss;
pub(crate) mod modernbert;
pub mod network;
mod plain;
pub mod remote;
mod rope;
mod scores;
#[cfg(test)]
pub mod tests;
mod tokenizer_files;
pub mod vocab;
mod weights;

pub use adapter::Adapter;
pub use fast::kernel_peak;
pub use hardware::Backend;
pub use network::Network;
pub use vocab::{Token, Vocab};
