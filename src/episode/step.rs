//! The record of one call. It never changes; an edit makes a new [`Observation`] beside it.

use serde::{Deserialize, Serialize};

use super::Settings;
use crate::canvas::{Source, Span, Trace, concatenate};
use crate::denoise::Identity;
use crate::scenario::Action;
use crate::steer::{Firing, Steering};
use crate::world::check::ranges;
use crate::world::{Change, Finding, Outcome};

/// What settled the outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Judge {
    Fault,
    Arguments,
    Preconditions,
    State,
    Model,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub action: Action,
    /// Called at the same time as the step before it.
    pub parallel: bool,
    pub outcome: Outcome,
    pub judge: Judge,
    pub fault: Option<String>,
    pub firings: Vec<Firing>,
    pub changes: Vec<Change>,
    /// The records that grounded the call, as they were before it.
    pub state_shown: Vec<String>,
    /// Present when the model chose the outcome.
    pub outcome_trace: Option<Trace>,
    pub trace: Trace,
    pub settings: Settings,
    /// Absent when the model had nothing to write.
    pub model: Option<Identity>,
    /// The directives as they stood before this call, for a retry, and after it.
    pub steering_before: Steering,
    pub steering: Steering,
}

impl Step {
    pub fn denoising_steps(&self) -> usize {
        self.outcome_trace.iter().chain([&self.trace]).map(|trace| trace.frames.len()).sum()
    }

    /// The outcome, and what settled it.
    pub fn summary(&self) -> String {
        let cause = match (self.judge, &self.fault) {
            (Judge::Fault, kind) => format!("forced by {}", kind.as_deref().unwrap_or("a fault")),
            (Judge::Arguments, _) => "invalid call".to_owned(),
            (Judge::Preconditions, _) => "settled by preconditions".to_owned(),
            (Judge::State, _) => "settled by the state".to_owned(),
            (Judge::Model, _) => "judged by the model".to_owned(),
        };
        format!("{}, {cause}{}", self.outcome.word(), if self.changes.is_empty() { "; state unchanged" } else { "" })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Observation {
    pub spans: Vec<Span>,
    pub findings: Vec<Finding>,
}

impl Observation {
    pub fn text(&self) -> String {
        concatenate(&self.spans)
    }

    /// Findings that no forced fault accounts for.
    pub fn open_findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| !finding.intended)
    }

    /// With the state's value in place of each that disagrees with it; `None` if there is none.
    pub fn corrected(&self) -> Option<Self> {
        let (mut fixes, others): (Vec<_>, Vec<_>) =
            self.findings.iter().cloned().partition(|finding| finding.correction.is_some());
        fixes.sort_by_key(|finding| std::cmp::Reverse(finding.span.as_ref().map(|span| span.start)));
        let mut corrected = Self { spans: self.spans.clone(), findings: others };
        for fix in &fixes {
            corrected.replace(fix.span.clone()?, fix.correction.clone()?, Source::State);
        }
        (!fixes.is_empty()).then_some(corrected)
    }

    /// Findings about the replaced bytes go, and later ones move with their text.
    pub(super) fn replace(&mut self, bytes: std::ops::Range<usize>, text: String, source: Source) {
        let part = |span: &Span, from: usize, to: usize| Span {
            text: span.text.get(from..to).unwrap_or_default().to_owned(),
            source: span.source,
        };
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for (span, own) in self.spans.iter().zip(ranges(&self.spans)) {
            before.push(part(span, 0, bytes.start.clamp(own.start, own.end) - own.start));
            after.push(part(span, bytes.end.clamp(own.start, own.end) - own.start, own.len()));
        }
        let is_replaced =
            |span: &std::ops::Range<usize>| *span == bytes || span.start < bytes.end && bytes.start < span.end;
        self.findings.retain(|finding| !finding.span.as_ref().is_some_and(is_replaced));
        for span in self.findings.iter_mut().filter_map(|finding| finding.span.as_mut()) {
            if span.start >= bytes.end {
                *span = span.start + text.len() - bytes.len()..span.end + text.len() - bytes.len();
            }
        }
        self.spans = before
            .into_iter()
            .chain([Span { text, source }])
            .chain(after)
            .filter(|span| !span.text.is_empty())
            .collect();
    }
}
