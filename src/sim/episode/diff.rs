//! How a prediction differs from a recorded observation: field by field for JSON, line by line for text.

use std::ops::Range;
use std::time::{Duration, Instant};

use indexmap::IndexMap;
use serde::Serialize;
use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

use crate::sim::json::{Kind, outline, same};
use crate::sim::text::is_unspaced;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Difference {
    pub field: String,
    /// The bytes of each side that hold it; `None` where a side lacks it.
    pub recorded: Option<Range<usize>>,
    pub predicted: Option<Range<usize>>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Diff {
    /// How many of the recorded fields the prediction has right, and how many there are.
    pub matching: usize,
    pub fields: usize,
    pub differences: Vec<Difference>,
}

/// After this, the rest of two long texts is aligned coarsely.
const ALIGNMENT_TIME: Duration = Duration::from_secs(1);

type Fields = IndexMap<String, Range<usize>>;

fn json_fields(text: &str) -> Option<Fields> {
    let root = outline(text).filter(|root| root.kind != Kind::Scalar)?;
    Some(root.leaves().map(|part| (part.path.join("."), part.bytes.clone())).collect())
}

fn line_ranges(text: &str) -> Vec<Range<usize>> {
    let start = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
    text.lines().map(|line| start(line)..start(line) + line.len()).collect()
}

fn line_name(index: usize) -> String {
    format!("line {}", index + 1)
}

fn agree(a: &str, b: &str) -> bool {
    a == b || serde_json::from_str(a).ok().zip(serde_json::from_str(b).ok()).is_some_and(|(a, b)| same(&a, &b))
}

/// The bytes of each value of a prediction, as [`Diff`] divides it.
pub fn places_of_values(recorded: &str, predicted: &str) -> Vec<Range<usize>> {
    let fields = json_fields(recorded).and_then(|_| json_fields(predicted));
    fields.map_or_else(|| line_ranges(predicted), |fields| fields.into_values().collect())
}

/// The bytes of each text that the other lacks, by whole words. Spacing does not count.
pub fn changed_words(old: &str, new: &str) -> [Vec<Range<usize>>; 2] {
    let is_word = |letter: char| letter.is_alphanumeric() && !is_unspaced(letter);
    let split = |text: &str| {
        let letters: Vec<_> = text.char_indices().collect();
        let words = letters.chunk_by(|a, b| is_word(a.1) && is_word(b.1)).filter(|word| !word[0].1.is_whitespace());
        words
            .map(|word| word[0].0..word[0].0 + word.iter().map(|(_, letter)| letter.len_utf8()).sum::<usize>())
            .collect()
    };
    let ranges: [Vec<_>; 2] = [old, new].map(split);
    let [ours, theirs]: [Vec<_>; 2] = [(old, &ranges[0]), (new, &ranges[1])]
        .map(|(text, ranges)| ranges.iter().map(|bytes| &text[bytes.clone()]).collect());
    let mut runs =
        capture_diff_slices_deadline(Algorithm::Myers, &ours, &theirs, Some(Instant::now() + ALIGNMENT_TIME));
    runs.retain(|run| run.tag() != DiffTag::Equal);
    [0, 1].map(|side| {
        let words = runs.iter().map(|run| &ranges[side][if side == 0 { run.old_range() } else { run.new_range() }]);
        words.filter_map(|words| Some(words.first()?.start..words.last()?.end)).collect()
    })
}

impl Diff {
    pub fn new(recorded: &str, predicted: &str) -> Self {
        let Some(ours) = json_fields(recorded) else { return Self::of_lines(recorded, predicted) };
        let lines = || line_ranges(predicted).into_iter().enumerate().map(|(index, bytes)| (line_name(index), bytes));
        let theirs = json_fields(predicted).unwrap_or_else(|| lines().collect());
        let mut diff = Self { fields: ours.len(), ..Self::default() };
        for field in ours.keys().chain(theirs.keys().filter(|&field| !ours.contains_key(field))) {
            match (ours.get(field).cloned(), theirs.get(field).cloned()) {
                (Some(a), Some(b)) if agree(&recorded[a.clone()], &predicted[b.clone()]) => diff.matching += 1,
                (recorded, predicted) => {
                    diff.differences.push(Difference { field: field.clone(), recorded, predicted })
                }
            }
        }
        diff
    }

    /// Lines are aligned first, so that one which is added or dropped does not put the rest out of step.
    fn of_lines(recorded: &str, predicted: &str) -> Self {
        let [ours, theirs] = [recorded, predicted].map(line_ranges);
        let [old, new] = [recorded, predicted].map(|text| text.lines().collect::<Vec<_>>());
        let mut diff = Self { fields: ours.len(), ..Self::default() };
        for run in capture_diff_slices_deadline(Algorithm::Myers, &old, &new, Some(Instant::now() + ALIGNMENT_TIME)) {
            let mut left = run.old_range();
            let mut right = run.new_range();
            loop {
                let a = left.next();
                let b = right.next();
                let Some(index) = a.or(b) else { break };
                if a.zip(b).is_some_and(|(a, b)| agree(old[a], new[b])) {
                    diff.matching += 1;
                } else {
                    let recorded = a.map(|a| ours[a].clone());
                    let predicted = b.map(|b| theirs[b].clone());
                    diff.differences.push(Difference { field: line_name(index), recorded, predicted });
                }
            }
        }
        diff
    }
}

impl Difference {
    pub fn describe(&self, recorded: &str, predicted: &str) -> String {
        let side = |bytes: &Option<Range<usize>>, text: &str| {
            bytes.clone().map_or("nothing".to_owned(), |bytes| crate::sim::text::abbreviate(&text[bytes], 50))
        };
        format!(
            "{}: recorded {}, predicted {}",
            self.field,
            side(&self.recorded, recorded),
            side(&self.predicted, predicted)
        )
    }
}
