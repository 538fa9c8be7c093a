//! What a step is taken with, besides its state and its action.

use serde::{Deserialize, Serialize};

use super::hold::Hold;
use crate::sim::interface::Sampler;
use crate::sim::world::Grounding;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub grounding: Grounding,
    pub sampler: Sampler,
    /// Counts retries of one call. It changes the model's draws and leaves the faults' alone.
    pub attempt: u64,
    /// The model gives the outcome even where preconditions would, so that a pinned status can decide it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub outcome_first: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hold: Option<Box<Hold>>,
}
