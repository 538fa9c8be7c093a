//! What is kept of a call, and of an episode.

use serde::{Deserialize, Serialize};

use crate::lab::agent::Ending;
use crate::sim::scenario::Action;
use crate::sim::world::Outcome;

#[derive(Clone, Debug)]
pub struct AnsweredCall {
    pub action: Action,
    pub reply: String,
    pub outcome: Outcome,
}

impl AnsweredCall {
    /// A tool's name, or a command's first word.
    pub fn verb(action: &Action) -> &str {
        action.command.as_ref().and_then(|line| line.split_whitespace().next()).unwrap_or(&action.name)
    }
}

/// One episode of one agent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EpisodeRecord {
    pub agent: String,
    pub episode: u64,
    pub fault: Option<String>,
    pub value: f64,
    pub ending: Ending,
    pub actions: Vec<String>,
    /// Those of them that the logs have nothing like.
    pub unseen: usize,
    pub model_letters: usize,
    pub letters: usize,
}
