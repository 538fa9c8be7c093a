//! What an episode remembers of its calls and messages.

use crate::sim::scenario::Action;
use crate::sim::scenario::action::Message;
use crate::sim::scenario::mention::mentions;
use crate::sim::text::abbreviate;

const KEPT_LETTERS: usize = 16_000;
const READING_PROGRAMS: [&str; 14] =
    ["cat", "ls", "wc", "head", "tail", "stat", "file", "du", "grep", "find", "less", "diff", "sort", "cd"];
/// Whole histories would make a long trajectory's export grow with the square of its length.
pub const HISTORY_ENTRIES: usize = 20;

/// A past call, or a message.
#[derive(Clone, Debug, Default)]
pub struct Turn {
    /// How many turns came before it, counting those that are forgotten.
    pub number: usize,
    pub tool: String,
    pub said: String,
    /// `None` for a message.
    pub reply: Option<String>,
    /// A directive made it fail, and a model that read it would tend to fail again.
    pub was_made_to_fail: bool,
    /// It succeeded, and only the model knows what it did.
    pub was_open: bool,
    /// It is a message, and nothing came before it.
    pub is_opening: bool,
}

/// Part of a history as the agent saw it, faults and all.
#[derive(Debug)]
pub enum Seen {
    Message(Message),
    Call(Action, String),
}

impl Turn {
    pub fn call(action: &Action, observation: &str) -> Self {
        Self {
            tool: action.name.clone(),
            reply: Some(abbreviate(observation, KEPT_LETTERS)),
            ..Self::message(&action.to_string())
        }
    }

    pub fn message(text: &str) -> Self {
        Self { said: abbreviate(text, KEPT_LETTERS), ..Self::default() }
    }

    pub fn opening(text: &str) -> Self {
        Self { is_opening: true, ..Self::message(text) }
    }

    /// Whether it was an open command that may have written to what `name` stands for.
    pub fn may_have_changed(&self, name: &str) -> bool {
        let only_reads = || self.said.split_whitespace().next().is_none_or(|first| READING_PROGRAMS.contains(&first));
        self.was_open && !name.is_empty() && mentions(&self.said, name) && (self.said.contains('>') || !only_reads())
    }

    pub fn mentions(&self, term: &str) -> bool {
        mentions(&self.said, term) || self.reply.as_ref().is_some_and(|reply| mentions(reply, term))
    }
}
