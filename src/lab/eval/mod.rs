//! Measures of how good steps, and their ratings, are.
//!
//! A model and the copy baseline answer the same cases through the same step function, and one
//! scorer marks both. Text that code wrote earns nothing.

pub mod agreement;
mod baseline;
mod case;
pub mod check_file;
mod checks;
pub mod comparison;
pub mod declared;
mod evaluator;
pub mod generated;
pub mod held_out;
pub mod interval;
pub mod likeness;
mod marks;
mod mauve;
pub mod overlap;
pub mod raters;
pub mod recorded;
mod repeats;
mod replies;
pub mod report;
mod script;
mod speed;
mod summary;
mod table;
#[cfg(test)]
pub mod tests;
mod wording;

pub use case::{Case, Reference, Suite};
pub use evaluator::Evaluator;
pub use marks::Answer;
pub use repeats::Repeats;
pub use report::Report;
pub use speed::committed_tokens;
pub use summary::Axis;
