//! The step function and the branching trajectory that every front end shares.
//!
//! Knows nothing of storage or terminals. A step reads an [`EpisodeState`] and changes nothing: the caller
//! records the result, or drops it.

mod asking;
pub mod branches;
pub mod briefing;
pub mod card;
mod checkpoints;
mod demonstration;
pub mod diff;
mod draft;
mod driver;
mod episode_state;
pub mod fit;
pub mod hold;
mod injection;
pub mod keep;
mod open_world;
pub mod outside;
pub mod plan;
pub mod preview;
pub mod repair;
pub mod request;
pub mod run_line;
mod settings;
pub mod step;
#[cfg(test)]
pub mod tests;
pub mod trajectory;
mod transition;
pub mod trial;
mod whole;

pub use crate::sim::interface::Stage;
pub use crate::sim::world::Ruling;
pub use demonstration::{AnsweredRequest, Demonstration, Demonstrator, RequestKind, RuleCheck, TrueReply};
pub use driver::{finish, finish_all, take_step, take_step_unwatched};
pub use episode_state::EpisodeState;
pub use settings::{Setting, Settings};
pub use step::{Observation, Step};
pub use trajectory::{Decision, Entry, Trajectory};
