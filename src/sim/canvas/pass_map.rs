//! A run as a table: a row for each field, a column for each pass, and in each cell what that pass did there.

use std::ops::RangeInclusive;

use unicode_width::UnicodeWidthStr;

use super::glyphs::MASK;
use super::{Shown, Trace, Word};
use crate::sim::text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confidence {
    Sure,
    Likely,
    Unsure,
}

impl Confidence {
    /// Each with the probabilities that it stands for.
    pub const SCALE: [(Self, &str); 3] = [(Self::Sure, "≥90%"), (Self::Likely, "≥50%"), (Self::Unsure, "<50%")];

    pub fn of(probability: f32) -> Self {
        match probability {
            0.9.. => Self::Sure,
            0.5.. => Self::Likely,
            _ => Self::Unsure,
        }
    }
}

#[derive(Debug, PartialEq)]
pub enum Deed<'a> {
    /// The field was finished, or out of the model's view.
    Nothing,
    /// The model scored it, and the sampler committed nothing there.
    Waited,
    Wrote(Vec<&'a Word>),
    /// The model only said that the value is over.
    Ended,
    Remasked,
}

impl Deed<'_> {
    /// What a map draws for a deed that wrote no text.
    pub fn mark(&self) -> String {
        match self {
            Self::Nothing | Self::Wrote(_) => String::new(),
            Self::Waited => "·".into(),
            Self::Ended => "∎".into(),
            Self::Remasked => MASK.to_string().repeat(2),
        }
    }

    /// In a terminal's cells.
    pub fn width(&self) -> usize {
        match self {
            Self::Wrote(words) => words.iter().map(|word| printable(&word.text).width()).sum(),
            _ => self.mark().width(),
        }
    }
}

pub fn legend_of_marks() -> String {
    format!("{} scored  {} ended  {} remasked", Deed::Waited.mark(), Deed::Ended.mark(), Deed::Remasked.mark())
}

pub struct FieldRow<'a> {
    pub name: String,
    /// One for each pass.
    pub deeds: Vec<Deed<'a>>,
}

fn deed(trace: &Trace, pass: usize, piece: usize) -> Deed<'_> {
    let Some((_, cells)) = trace.frames[pass - 1].slots.iter().find(|(changed, _)| *changed == piece) else {
        let was_scored = trace.beliefs.get(pass - 1).into_iter().flatten().any(|belief| belief.piece == piece);
        return if was_scored { Deed::Waited } else { Deed::Nothing };
    };
    let mut words: Vec<_> = cells.iter().flatten().filter(|word| word.step == pass).collect();
    if words.is_empty() {
        return Deed::Remasked;
    }
    let has_ended = !cells.contains(&None);
    words.retain(|word| !word.text.is_empty());
    match (words.is_empty(), has_ended) {
        (false, _) => Deed::Wrote(words),
        (true, true) => Deed::Ended,
        (true, false) => Deed::Waited,
    }
}

/// `passes` count from 1, and lie within the trace.
pub fn rows(trace: &Trace, passes: RangeInclusive<usize>) -> Vec<FieldRow<'_>> {
    let slots = trace.start.iter().enumerate().filter(|(_, shown)| matches!(shown, Shown::Slot(_)));
    let row = |(piece, _)| FieldRow {
        name: trace.name(piece),
        deeds: passes.clone().map(|pass| deed(trace, pass, piece)).collect(),
    };
    slots.map(row).collect()
}

pub fn is_remasking(trace: &Trace, pass: usize) -> bool {
    let frame = pass.checked_sub(1).and_then(|index| trace.frames.get(index));
    frame.into_iter().flat_map(|frame| &frame.slots).any(|&(piece, _)| deed(trace, pass, piece) == Deed::Remasked)
}
