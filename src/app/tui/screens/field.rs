//! A line that a screen asks the user to type, such as a filter or a note.

use crate::app::tui::widgets::{Completions, LineEditor};
use crate::data::rating::FAILURE_TAGS;

pub const TAGS: Field = Field { label: "Tags", words: &FAILURE_TAGS };
pub const FILTER: Field = Field {
    label: "Filter",
    words: &[
        "tool:",
        "task:",
        "reward:",
        "scenario:",
        "fault:",
        "finding:",
        "tag:",
        "rater:",
        "note:",
        "rating:",
        "score:",
        "trajectory:",
        "is:accepted",
        "is:rejected",
        "is:undecided",
        "is:disputed",
        "is:settled",
        "is:recorded",
        "is:generated",
        "is:predicted",
        "is:error",
        "is:edited",
        "is:broken",
        "is:deleted",
        "OR",
    ],
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Field {
    pub label: &'static str,
    /// What Tab completes.
    pub words: &'static [&'static str],
}

pub struct Typing {
    pub field: Field,
    pub prompt: LineEditor,
}

impl Typing {
    pub fn new(field: Field, text: &str) -> Self {
        let mut prompt = LineEditor::default();
        prompt.set(if text.is_empty() { String::new() } else { format!("{text} ") });
        Self { field, prompt }
    }

    pub fn completions(&self) -> Completions {
        let line = self.prompt.before_cursor();
        let start = line.rfind(' ').map_or(0, |space| space + 1);
        let choices = self.field.words.iter().filter(|word| word.starts_with(&line[start..]));
        Completions { start, choices: choices.map(|word| word.to_string()).collect() }
    }
}
