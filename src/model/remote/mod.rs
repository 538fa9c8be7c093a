//! Models behind an OpenAI-compatible endpoint.

mod address;
mod client;
mod model;
#[cfg(test)]
pub mod tests;
mod transport;

pub use address::is_address;
pub use client::{Client, EndpointError, Listener, USUAL_TIMEOUT};
pub use model::RemoteModel;

/// Servers take seeds of 31 bits.
pub fn short_seed(seed: u64) -> u64 {
    (seed ^ seed >> 32) & 0x7fff_ffff
}
