//! Models behind an OpenAI-compatible endpoint.

mod client;
mod model;
#[cfg(test)]
pub mod tests;

pub use client::{Client, Completion, Listener, USUAL_TIMEOUT, is_address};
pub use model::RemoteModel;

/// Servers take seeds of 31 bits.
pub fn short_seed(seed: u64) -> u64 {
    (seed ^ seed >> 32) & 0x7fff_ffff
}
