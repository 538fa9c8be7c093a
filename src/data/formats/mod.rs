//! File formats: other programs', and our own exports.

pub mod batch;

pub mod export;
pub mod fields;
pub mod logs;
mod mend;
pub mod native;
pub mod new_scenario;
pub mod policy;
pub mod ratings;
pub mod recording;
pub mod share;
pub mod steps;
pub mod tools;

pub use fields::text_of;
