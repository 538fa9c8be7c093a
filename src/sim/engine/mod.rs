//! Keeps the books: runs a tool's operation on the state, so that whatever follows from earlier calls is computed.
//!
//! A call goes through three stages. [`execute`] decides what it writes and which records it is about. [`present`] lays
//! those records out as the tool's reply, with a hole for each value that only the model can invent. Once the model has
//! written, [`Presentation::commit`] puts its values into the state, where they are facts from then on.

mod call;
mod clock;
mod collection;
mod conform;
mod execution;
pub mod fields;
mod filter;
mod ids;
mod kind;
mod ledger;
mod listing;
mod page;
mod presentation;
#[cfg(test)]
mod tests;
mod writes;

pub use call::writable_fields;
pub use clock::{now, start};
pub use collection::{Collection, Lookup};
pub use conform::coerced;
pub use execution::{Execution, Novelty, Refusal, Subject, Verdict, execute};
pub use filter::{Condition, refers_to};
pub use ids::unused_id;
pub use kind::Kind;
pub use ledger::Ledger;
pub use page::ORIGIN;
pub use presentation::{Presentation, present};
