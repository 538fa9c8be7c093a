//! The store, and the readers and writers of logs, tool lists and ratings.
//!
//! Knows nothing of models or terminals.

pub mod export;
pub mod formats;
pub mod import;
pub mod learning;
pub mod rating;
pub mod redaction;
pub mod rubric;
pub mod store;
