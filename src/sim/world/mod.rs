//! What is true in a simulation, what a call would do to it, and the shape of its reply.

pub mod blanks;
pub mod blueprint;
pub mod check;
pub mod damage;
mod declared;
pub mod enactment;
mod error_form;
pub mod example;
pub mod failure;
pub mod forecast;
mod index;

pub mod leaf;
pub mod lengths;
pub mod recorded;
pub mod records;
mod relations;
pub mod reply;
pub mod reward;
pub mod rules;
mod search;
pub mod state;
pub mod usual_keys;

pub use check::{Finding, FindingKind};
use serde::{Deserialize, Serialize};
pub use state::{Change, State};

pub use super::scenario::Grounding;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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

/// What the model may say of a call. A warning is a success whose reply carries a note.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ruling {
    #[default]
    Ok,
    Warn,
    Error,
}

impl Ruling {
    pub fn word(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Warn => "warn",
            Self::Error => "error",
        }
    }

    pub fn of_word(word: &str) -> Self {
        [Self::Ok, Self::Warn].into_iter().find(|ruling| ruling.word() == word).unwrap_or(Self::Error)
    }

    pub fn outcome(self) -> Outcome {
        if self == Self::Error { Outcome::Error } else { Outcome::Ok }
    }
}
