//! How like the recorded replies a scenario's are, with code's share and the model's apart.

use std::collections::BTreeMap;
use std::ops::{AddAssign, Range};

use serde::{Deserialize, Serialize};

use super::case::Reference;
use crate::data::formats::logs::COMMAND_TOOL;
use crate::sim::canvas::{Source, Span, concatenate};
use crate::sim::episode::diff::{Diff, places_of_values};
use crate::sim::scenario::Action;
use crate::sim::world::Outcome;
use crate::sim::world::check::ranges;

const NAME_WIDTH: usize = 30;

/// Of one step, or of several added up. A value is a leaf of JSON, or a line of text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Likeness {
    pub steps: usize,
    /// The outcome and every value are right, and there is no other value.
    pub exact: usize,
    /// The same, with nothing written by the model.
    pub exact_by_code: usize,
    pub outcomes_right: usize,
    /// In the recorded replies.
    pub values: usize,
    pub code: Share,
    pub model: Share,
}

/// The values that one author wrote.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub written: usize,
    pub right: usize,
}

#[derive(Default, Serialize)]
pub struct ByTool {
    pub all: Likeness,
    pub tools: BTreeMap<String, Likeness>,
}

impl Likeness {
    pub fn new(reference: &Reference, spans: &[Span], outcome: Outcome) -> Self {
        let text = concatenate(spans);
        let diff = Diff::new(&reference.text, &text);
        let by_model: Vec<_> =
            ranges(spans).into_iter().zip(spans).filter(|(_, span)| span.source == Source::Model).collect();
        let is_models =
            |bytes: &Range<usize>| by_model.iter().any(|(own, _)| own.start < bytes.end && bytes.start < own.end);
        let mut likeness = Self { steps: 1, values: diff.fields, ..Self::default() };
        for bytes in places_of_values(&reference.text, &text) {
            let share = if is_models(&bytes) { &mut likeness.model } else { &mut likeness.code };
            share.written += 1;
            share.right += usize::from(diff.differences.iter().all(|wrong| wrong.predicted.as_ref() != Some(&bytes)));
        }
        likeness.outcomes_right = usize::from(outcome == reference.outcome);
        likeness.exact = usize::from(outcome == reference.outcome && diff.differences.is_empty());
        likeness.exact_by_code = likeness.exact * usize::from(by_model.is_empty());
        likeness
    }

    /// From 0 to 1, to put the worst first.
    pub fn score(&self) -> f64 {
        let values = (self.code.right + self.model.right) as f64
            / self.values.max(self.code.written + self.model.written).max(1) as f64;
        if self.exact == self.steps { 1.0 } else { (values + self.outcomes_right as f64 / self.steps as f64) / 2.0 }
    }
}

impl AddAssign for Likeness {
    fn add_assign(&mut self, other: Self) {
        self.steps += other.steps;
        self.exact += other.exact;
        self.exact_by_code += other.exact_by_code;
        self.outcomes_right += other.outcomes_right;
        self.values += other.values;
        for (own, more) in [(&mut self.code, other.code), (&mut self.model, other.model)] {
            own.written += more.written;
            own.right += more.right;
        }
    }
}

/// Rounded down, so that 100% means all.
pub fn percent(part: usize, whole: usize) -> String {
    (100 * part).checked_div(whole).map_or("-".into(), |share| format!("{share}%"))
}

/// A tool's name, or the first word of a command that nothing declares.
pub fn tool_of(action: &Action) -> &str {
    let line = action.command.as_deref().filter(|_| action.name == COMMAND_TOOL);
    line.and_then(|line| line.split(' ').next()).unwrap_or(&action.name)
}

/// Keeps both ends, since the names of one API's routes begin alike.
fn shortened(name: &str, width: usize) -> String {
    let letters: Vec<_> = name.chars().collect();
    if letters.len() <= width {
        return name.to_owned();
    }
    let start = width / 3;
    letters[..start].iter().chain(['…'].iter()).chain(&letters[letters.len() + start + 1 - width..]).collect()
}

impl ByTool {
    pub fn add(&mut self, tool: &str, likeness: Likeness) {
        self.all += likeness;
        *self.tools.entry(tool.to_owned()).or_default() += likeness;
    }

    pub fn table(&self) -> Vec<String> {
        let width = self.tools.keys().map(|name| name.chars().count()).max().unwrap_or(0).clamp(4, NAME_WIDTH);
        let row = |name: &str, [steps, exact, outcome, values, shares @ ..]: [&str; 8]| {
            let [code, code_right, model, model_right] = shares;
            let name = shortened(name, width);
            format!(
                "{name:<width$} {steps:>5} {exact:>5} {outcome:>7} {values:>6} {code:>5} {code_right:>5} {model:>5} {model_right:>5}"
            )
        };
        let mut lines = vec![
            format!("{:<width$} {:>26} {:>11} {:>11}", "", "", "code", "the model"),
            row("tool", ["steps", "exact", "outcome", "values", "wrote", "right", "wrote", "right"]),
        ];
        for (name, own) in self.tools.iter().map(|(name, own)| (name.as_str(), own)).chain([("all", &self.all)]) {
            let written = own.code.written + own.model.written;
            let cells = [
                own.steps.to_string(),
                percent(own.exact, own.steps),
                percent(own.outcomes_right, own.steps),
                percent(own.code.right + own.model.right, own.values),
                percent(own.code.written, written),
                percent(own.code.right, own.code.written),
                percent(own.model.written, written),
                percent(own.model.right, own.model.written),
            ];
            lines.push(row(name, cells.each_ref().map(String::as_str)));
        }
        lines
    }
}
