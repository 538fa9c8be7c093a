//! The step function and the branching trajectory that every front end shares.
//!
//! Knows nothing of storage or terminals. A step reads a [`Moment`] and changes nothing: the caller
//! records the result, or drops it.

mod asking;
pub mod briefing;
pub mod card;
mod demonstration;
pub mod diff;
mod draft;
pub mod fit;
pub mod hold;
mod injection;
mod moment;
mod open_world;
pub mod preview;
pub mod request;
pub mod step;
#[cfg(test)]
pub mod tests;
pub mod trajectory;
mod transition;
pub mod trial;
mod whole;

pub use crate::sim::world::Ruling;
pub use demonstration::{AnsweredRequest, Demonstration, Demonstrator, RequestKind, RuleCheck, TrueReply};
pub use moment::Moment;
pub use step::{Observation, Step};
pub use trajectory::{Decision, Entry, Trajectory};
pub use transition::{Settings, Stage, take_step, take_step_unwatched};
