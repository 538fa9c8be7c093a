//! What a probe found, as rows that a screen can list and as JSON.

use std::ops::Range;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::sim::canvas::Span;
use crate::sim::episode::diff::Diff;
use crate::sim::episode::{Entry, Observation, Step, Trajectory};
use crate::sim::text::{abbreviate, counted};

#[derive(Serialize, Deserialize)]
pub struct Answer {
    pub title: String,
    pub summary: String,
    pub rows: Vec<Row>,
    pub json: Value,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Row {
    pub label: String,
    pub tag: String,
    /// Shown below the list, side by side, while this row is pointed at.
    pub sides: Vec<Side>,
    #[serde(skip)]
    pub keep: Option<Keep>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Side {
    pub title: String,
    pub spans: Vec<Span>,
    pub marked: Vec<Range<usize>>,
    /// Bytes to colour, each from 0 for cold to 1.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub heat: Vec<(Range<usize>, f32)>,
}

/// A change to the trajectory that a row offers.
#[derive(Clone)]
pub enum Keep {
    Branch(Box<(Step, Observation)>),
    Revision(Observation),
    /// The branch through this node.
    Switch(usize),
}

impl Answer {
    /// Keeps it with the step that it is about, unless that has it already.
    pub fn keep_with(&self, trajectory: &mut Trajectory, node: usize) -> Result<()> {
        let answers = &mut trajectory.notes.entry(node).or_default().answers;
        let stored = serde_json::to_value(self)?;
        answers.extend((!answers.contains(&stored)).then_some(stored));
        Ok(())
    }

    /// The rows of all that were kept with a step.
    pub fn kept(trajectory: &Trajectory, node: usize) -> Result<Self> {
        let kept = trajectory.notes.get(&node).map_or(&[][..], |notes| &notes.answers);
        ensure!(!kept.is_empty(), "no answer was kept with this step");
        let mut rows = Vec::new();
        let mut all = Vec::new();
        for answer in kept {
            let Self { title, summary, rows: kept_rows, json } = Self::deserialize(answer)?;
            rows.extend(kept_rows.into_iter().map(|row| Row { label: format!("{title}: {}", row.label), ..row }));
            all.push(json!({"probe": title, "summary": summary, "answer": json}));
        }
        Ok(Self { title: "Kept answers".into(), summary: counted(all.len(), "answer"), rows, json: all.into() })
    }
}

impl Keep {
    /// `node` is the one that was probed. Returns the node to show.
    pub fn apply(self, trajectory: &mut Trajectory, node: usize) -> Result<usize> {
        match self {
            Self::Branch(played) => {
                let (step, observation) = *played;
                let parallel = trajectory.nodes()[node].entry.as_call().is_some_and(|(original, _)| original.parallel);
                trajectory.add(trajectory.nodes()[node].parent, Entry::call(Step { parallel, ..step }, observation))
            }
            Self::Revision(observation) => trajectory.revise(node, observation).map(|()| node),
            Self::Switch(node) => trajectory.move_to(Some(trajectory.tip_below(node))).map(|()| node),
        }
    }
}

impl Side {
    pub fn plain(title: &str, text: String) -> Self {
        Self {
            title: title.into(),
            spans: vec![Span { text, source: crate::sim::canvas::Source::Recorded }],
            ..Self::default()
        }
    }
}

impl Row {
    /// Another observation of a call beside the original, with the fields that moved.
    pub fn compared(label: String, original: &Observation, other: &Observation, title: &str) -> (Self, Value) {
        let before = original.text();
        let after = other.text();
        let differences = Diff::new(&before, &after).differences;
        let names: Vec<_> = differences.iter().map(|difference| difference.field.as_str()).collect();
        let tag = match names.len() {
            0 => "same".to_owned(),
            1..=3 => abbreviate(&names.join(", "), 40),
            count => format!("{count} fields moved"),
        };
        let moved = differences.iter().map(|difference| {
            let [was, now] = [(&difference.recorded, &before), (&difference.predicted, &after)]
                .map(|(bytes, text)| bytes.clone().map(|bytes| &text[bytes]));
            json!({"field": difference.field, "before": was, "after": now})
        });
        let json =
            json!({"label": label, "observation": after, "spans": other.spans, "moved": moved.collect::<Vec<_>>()});
        let (was, now): (Vec<_>, Vec<_>) =
            differences.into_iter().map(|difference| (difference.recorded, difference.predicted)).unzip();
        let side = |title: &str, observation: &Observation, marked: Vec<Option<_>>| Side {
            title: title.into(),
            spans: observation.spans.clone(),
            marked: marked.into_iter().flatten().collect(),
            heat: Vec::new(),
        };
        (Self { label, tag, sides: vec![side("Original", original, was), side(title, other, now)], keep: None }, json)
    }

    /// The same, for a step that could be kept on a branch of its own.
    pub fn played(label: String, original: &Observation, played: (Step, Observation), title: &str) -> (Self, Value) {
        let (row, mut json) =
            Self::compared(label, original, &played.1, &format!("{title} · {}", played.0.outcome.word()));
        json["outcome"] = json!(played.0.outcome);
        (Self { keep: Some(Keep::Branch(Box::new(played))), ..row }, json)
    }
}
