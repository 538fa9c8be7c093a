//! The record of one call. It never changes; an edit makes a new [`Observation`] beside it.

use std::ops::Range;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::Settings;
use crate::sim::canvas::{Identity, Source, Span, Trace, concatenate};
use crate::sim::scenario::Action;
use crate::sim::steer::{Firing, Steering};
use crate::sim::world::check::ranges;
use crate::sim::world::damage::Edit;
use crate::sim::world::{Change, Finding, Outcome, Ruling};

/// A token that the model thought less likely than this often garbles its value.
const LEAST_PLAUSIBLE: f32 = 0.001;

/// What settled the outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DecidedBy {
    Fault,
    Arguments,
    Preconditions,
    State,
    /// Nothing spoke against it, and the model was not asked.
    Assumption,
    Model,
    /// It was recorded, not simulated.
    Log,
    /// It was recorded as the history of another step, and is no item of its own.
    Context,
}

/// All that happened on one call, apart from the reply's text.
///
/// It holds enough to replay the call without a model (`changes`), to play back its denoising (the traces), and to take
/// it again (`settings` and `steering_before`). It is stored as it stands, so a new field needs a default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub action: Action,
    /// Called at the same time as the step before it.
    pub parallel: bool,
    pub outcome: Outcome,
    #[serde(rename = "judge")]
    pub decided_by: DecidedBy,
    pub fault: Option<String>,
    pub firings: Vec<Firing>,
    pub changes: Vec<Change>,
    /// Made before the call, by the clock or by directives.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub outside_changes: Vec<Change>,
    /// The HTTP status of an error, if code chose it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub status: Option<u16>,
    /// Those of a success that the engine works out, such as `Location`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub headers: Vec<(String, String)>,
    /// For a write that took effect under a fault, and for a reply with a wrong value.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sound_reply: Option<SoundReply>,
    /// Seconds from the last reply to this call, where an outside agent made it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub waited: Option<f64>,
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

/// What the agent would have got if no fault had fired.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SoundReply {
    pub text: String,
    pub headers: Vec<(String, String)>,
}

impl Step {
    pub fn is_recorded(&self) -> bool {
        matches!(self.decided_by, DecidedBy::Log | DecidedBy::Context)
    }

    /// Whether the model ruled that it succeeds with a note.
    pub fn has_warning(&self) -> bool {
        let is_told = !self.firings.is_empty();
        is_told
            && self
                .outcome_trace
                .as_ref()
                .and_then(|trace| trace.answers().pop())
                .is_some_and(|said| said == Ruling::Warn.word())
    }

    /// In the order that they were made.
    pub fn traces(&self) -> Vec<&Trace> {
        self.outcome_trace.iter().chain([&self.trace]).collect()
    }

    /// Each token that the model thought most unlikely, with its field and its probability.
    pub fn unlikely_tokens(&self) -> Vec<String> {
        let unlikely = self.trace.committed().into_iter().filter(|(_, word)| word.probability < LEAST_PLAUSIBLE);
        unlikely
            .map(|(piece, word)| format!("{} {:?} at {:.1e}", self.trace.name(piece), word.text, word.probability))
            .collect()
    }

    /// Whether its reply has nothing to repair and no unlikely token. Only such replies count towards variety.
    pub fn is_valid(&self, observation: &Observation) -> bool {
        self.unlikely_tokens().is_empty() && observation.open_findings().next().is_none()
    }

    pub fn denoising_steps(&self) -> usize {
        self.traces().iter().map(|trace| trace.frames.len()).sum()
    }

    /// The outcome, and what settled it.
    pub fn summary(&self) -> String {
        let cause = match (self.decided_by, &self.fault) {
            (DecidedBy::Fault, kind) => format!("forced by {}", kind.as_deref().unwrap_or("a fault")),
            (DecidedBy::Arguments, _) => "invalid call".to_owned(),
            (DecidedBy::Preconditions, _) => "settled by preconditions".to_owned(),
            (DecidedBy::State, _) => "settled by the state".to_owned(),
            (DecidedBy::Assumption, _) => "assumed".to_owned(),
            (DecidedBy::Model, _) if self.outcome_trace.as_ref().is_some_and(Trace::has_pins) => {
                "judged from the user's pins".to_owned()
            }
            (DecidedBy::Model, _) => "judged by the model".to_owned(),
            (DecidedBy::Log | DecidedBy::Context, _) => return format!("{}, as recorded", self.outcome.word()),
        };
        let unchanged = if self.changes.is_empty() { "; state unchanged" } else { "" };
        let caveat = self.trace.caveat().map(|caveat| format!("; {caveat}")).unwrap_or_default();
        let remasked: IndexSet<_> = self.trace.remasks.iter().map(|remask| self.trace.name(remask.piece)).collect();
        let remasked = if remasked.is_empty() {
            String::new()
        } else {
            format!("; remasked {}", Vec::from_iter(remasked).join(", "))
        };
        format!("{}, {cause}{unchanged}{remasked}{caveat}", self.outcome.word())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Observation {
    pub spans: Vec<Span>,
    pub findings: Vec<Finding>,
    /// Every value was compared with one that code knows. Whether they agreed is for the findings to say.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub checked: bool,
}

impl Observation {
    pub fn text(&self) -> String {
        concatenate(&self.spans)
    }

    pub fn open_findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.is_open())
    }

    /// With the state's value in place of each that disagrees with it; `None` if there is none.
    pub fn corrected(&self) -> Option<Self> {
        let fix = |finding: &Finding| Some(Edit { bytes: finding.span.clone()?, text: finding.correction.clone()? });
        let mut fixes: Vec<_> = self.findings.iter().filter_map(fix).collect();
        fixes.sort_by_key(|fix| fix.bytes.start);
        (!fixes.is_empty()).then(|| self.edited(&fixes, Source::State))
    }

    /// The same observation with new wording. Only the stretch that differs becomes the user's.
    pub fn reworded(&self, new: &str) -> Self {
        let old = self.text();
        let shared = |pairs: &mut dyn Iterator<Item = (char, char)>| {
            pairs.take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
        };
        let start: usize = shared(&mut old.chars().zip(new.chars()));
        let end: usize = shared(&mut old[start..].chars().rev().zip(new[start..].chars().rev()));
        self.edited(
            &[Edit { bytes: start..old.len() - end, text: new[start..new.len() - end].to_owned() }],
            Source::User,
        )
    }

    /// `edits` are in order and do not overlap. Findings about replaced bytes go; others move with their text.
    pub fn edited(&self, edits: &[Edit], source: Source) -> Self {
        let text = self.text();
        let ranges = ranges(&self.spans);
        let kept = |bytes: Range<usize>| {
            let first = ranges.partition_point(|range| range.end <= bytes.start);
            let text = &text;
            let overlapping = ranges.iter().zip(&self.spans).skip(first);
            overlapping.take_while(move |(range, _)| range.start < bytes.end).map(move |(range, span)| Span {
                text: text.get(range.start.max(bytes.start)..range.end.min(bytes.end)).unwrap_or_default().to_owned(),
                source: span.source,
            })
        };
        let mut spans = Vec::new();
        let mut done = 0;
        for edit in edits {
            spans.extend(kept(done..edit.bytes.start).chain([Span { text: edit.text.clone(), source }]));
            done = edit.bytes.end;
        }
        spans.extend(kept(done..text.len()));
        spans.retain(|span| !span.text.is_empty());

        // The bytes that the first so many edits have put in, and taken out.
        let mut shifts = vec![(0, 0)];
        for (index, Edit { bytes, text }) in edits.iter().enumerate() {
            shifts.push((shifts[index].0 + text.len(), shifts[index].1 + bytes.len()));
        }
        let moved = |finding: &Finding| {
            let Some(span) = &finding.span else { return Some(finding.clone()) };
            let before = edits.partition_point(|edit| edit.bytes.end <= span.start);
            let replaces =
                |Edit { bytes, .. }: &Edit| span == bytes || span.start < bytes.end && bytes.start < span.end;
            let (added, removed) = shifts[before];
            let is_kept = !edits[before.saturating_sub(1)..].iter().take(2).any(replaces);
            is_kept.then(|| finding.clone().at(span.start + added - removed..span.end + added - removed))
        };
        Self {
            spans,
            findings: self.findings.iter().filter_map(moved).collect(),
            checked: self.checked && source == Source::State,
        }
    }
}
