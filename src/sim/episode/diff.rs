//! How a prediction differs from a recorded observation: field by field for JSON, line by line for text.

use std::ops::Range;

use indexmap::IndexMap;
use serde::Serialize;

use crate::sim::json::{Kind, outline, same};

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

type Fields = IndexMap<String, Range<usize>>;

fn json_fields(text: &str) -> Option<Fields> {
    let root = outline(text).filter(|root| root.kind != Kind::Scalar)?;
    Some(root.leaves().map(|part| (part.path.join("."), part.bytes.clone())).collect())
}

fn lines(text: &str) -> Fields {
    let start = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
    text.lines()
        .zip(1..)
        .map(|(line, number)| (format!("line {number}"), start(line)..start(line) + line.len()))
        .collect()
}

impl Diff {
    pub fn new(recorded: &str, predicted: &str) -> Self {
        let (ours, theirs) = match json_fields(recorded) {
            Some(fields) => (fields, json_fields(predicted).unwrap_or_else(|| lines(predicted))),
            None => (lines(recorded), lines(predicted)),
        };
        let agree = |a: &str, b: &str| {
            a == b || serde_json::from_str(a).ok().zip(serde_json::from_str(b).ok()).is_some_and(|(a, b)| same(&a, &b))
        };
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
