//! Models behind an OpenAI-compatible endpoint.

mod client;
pub mod judge;
mod model;
#[cfg(test)]
pub mod tests;

pub use client::{Client, Completion, USUAL_TIMEOUT, is_address};
pub use model::RemoteModel;
