//! What is true in a simulation, what a call would do to it, and what the model is shown of it.
//!
//! Knows nothing of tokens: budgets are counted with a cost function that the caller hands in.

pub mod blueprint;
pub mod check;
pub mod damage;
mod declared;
pub mod example;
mod excerpt;
pub mod failure;
pub mod forecast;
pub mod ground;
mod inferred;
pub mod leaf;
pub mod recorded;
pub mod records;
pub mod reply;
pub mod reward;
pub mod rules;
mod search;
pub mod state;

use serde::{Deserialize, Serialize};

pub use check::{Finding, FindingKind};
pub use state::{Change, State};

/// How much of an observation is anchored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Grounding {
    /// The model writes only what the state leaves open
    State,
    /// The model writes every value; keys and punctuation are anchored
    #[default]
    Schema,
    /// The model writes everything but what directives pin
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Ok,
    Error,
}

impl Outcome {
    pub fn word(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Error => "error",
        }
    }
}
