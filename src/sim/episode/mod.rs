//! The step function and the branching trajectory that every front end shares.
//!
//! Knows nothing of models, storage or terminals. A step reads an [`EpisodeState`] and changes nothing: the caller
//! records the result, or drops it.

pub mod branches;
pub mod card;
mod checkpoints;
pub mod conduct;
pub mod diff;
mod enacting;
mod episode_state;
pub mod http_signs;
mod injection;
pub mod known;
mod misleading;
mod open_world;
pub mod outside;
pub mod plan;
pub mod question;
pub mod repair;
pub mod run_line;
mod settings;
pub mod step;
#[cfg(test)]
pub mod tests;
pub mod trajectory;
mod transition;
pub mod turn;
mod written;

pub use episode_state::EpisodeState;
pub use question::Stage;
pub use settings::{Held, Hold, Setting, Settings};
pub use step::{Observation, Step};
pub use trajectory::{Decision, Entry, Trajectory};
