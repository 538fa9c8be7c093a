//! An observation as lines of characters that each remember who wrote them and how surely.

use std::ops::Range;

use super::{Shown, Source, Span};
use crate::sim::text::printable;

pub const MASK: char = '░';
const INDENT: usize = 2;
const MAX_INDENTS: usize = 16;

#[derive(Clone, Copy, Debug)]
pub struct Glyph {
    pub letter: char,
    pub source: Source,
    pub probability: Option<f32>,
    pub is_mask: bool,
    /// A finding points at it.
    pub is_wrong: bool,
    /// Another text beside it reads otherwise.
    pub differs: bool,
    /// The pass on screen wrote it.
    pub is_new: bool,
    /// The pass before that one did.
    pub is_fading: bool,
    /// The model would have written another token, which was not allowed.
    pub is_forced: bool,
    /// It only lays JSON out, and is no part of the text.
    pub is_indent: bool,
    /// The pass that wrote it, from 1; otherwise 0.
    pub step: usize,
    /// The cursor or a selection covers it.
    pub is_chosen: bool,
    /// From 0 to 1, in a heat view.
    pub heat: Option<f32>,
}

impl Glyph {
    fn new(letter: char, source: Source) -> Self {
        Self {
            letter,
            source,
            probability: None,
            is_mask: false,
            is_wrong: false,
            differs: false,
            is_new: false,
            is_fading: false,
            is_forced: false,
            is_indent: false,
            step: 0,
            is_chosen: false,
            heat: None,
        }
    }
}

pub fn of_frame(pieces: &[Shown], step: usize) -> Vec<Glyph> {
    let mut glyphs = Vec::new();
    for piece in pieces {
        match piece {
            Shown::Anchor(span) => glyphs.extend(of_spans(std::slice::from_ref(span))),
            Shown::Slot(cells) => cells.iter().for_each(|cell| match cell {
                None => glyphs.push(Glyph { is_mask: true, ..Glyph::new(MASK, Source::Model) }),
                Some(word) => glyphs.extend(word.text.chars().map(|letter| Glyph {
                    probability: (!word.pinned).then_some(word.probability),
                    is_new: word.step == step && step > 0,
                    is_fading: word.step + 1 == step && word.step > 0,
                    is_forced: word.own_choice.is_some(),
                    step: word.step,
                    ..Glyph::new(letter, word.source())
                })),
            }),
        }
    }
    glyphs
}

pub fn of_spans(spans: &[Span]) -> Vec<Glyph> {
    spans.iter().flat_map(|span| span.text.chars().map(|letter| Glyph::new(letter, span.source))).collect()
}

/// Text with nothing to say who wrote it.
pub fn of_text(text: &str) -> Vec<Glyph> {
    text.chars().map(|letter| Glyph::new(letter, Source::Recorded)).collect()
}

pub fn mark_differing(glyphs: &mut [Glyph], ranges: &[Range<usize>]) {
    mark(glyphs, ranges, |glyph| &mut glyph.differs);
}

pub fn mark_wrong(glyphs: &mut [Glyph], ranges: &[Range<usize>]) {
    mark(glyphs, ranges, |glyph| &mut glyph.is_wrong);
}

/// `levels` are for bytes of the glyphs' letters, in order.
pub fn mark_heat(glyphs: &mut [Glyph], levels: &[(Range<usize>, f32)]) {
    let mut byte = 0;
    for glyph in glyphs {
        let level = levels.get(levels.partition_point(|(bytes, _)| bytes.end <= byte));
        glyph.heat = level.filter(|(bytes, _)| bytes.contains(&byte)).map(|&(_, level)| level);
        byte += glyph.letter.len_utf8();
    }
}

/// `ranges` are bytes of the glyphs' letters.
pub fn mark(glyphs: &mut [Glyph], ranges: &[Range<usize>], flag: fn(&mut Glyph) -> &mut bool) {
    let mut is_marked = vec![false; glyphs.iter().map(|glyph| glyph.letter.len_utf8()).sum()];
    for range in ranges {
        // An empty value has no letter of its own to mark.
        for byte in is_marked.iter_mut().skip(range.start).take(range.len().max(1)) {
            *byte = true;
        }
    }
    let mut byte = 0;
    for glyph in glyphs {
        *flag(glyph) = is_marked[byte];
        byte += glyph.letter.len_utf8();
    }
}

pub fn looks_like_json(glyphs: &[Glyph]) -> bool {
    let mut letters = glyphs.iter().map(|glyph| glyph.letter).filter(|letter| !letter.is_whitespace());
    matches!((letters.next(), letters.next()), (Some('{'), _) | (Some('['), Some('{' | '[' | ']' | '"' | MASK)))
}

/// How a text is broken into lines.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    AsWritten,
    /// A line for each value.
    Json,
    /// The same down to the top-level fields, each of which keeps to one line.
    DenseJson,
}

impl Layout {
    pub fn of(glyphs: &[Glyph]) -> Self {
        if looks_like_json(glyphs) { Self::Json } else { Self::AsWritten }
    }

    /// Whether there is a break inside a container at this depth, from 1.
    fn breaks_at(self, depth: usize) -> bool {
        self == Self::Json || depth <= 1
    }
}

pub fn lines(glyphs: &[Glyph], layout: Layout) -> Vec<Vec<Glyph>> {
    let mut lines = vec![Vec::new()];
    let mut depth = 0usize;
    let mut in_string = false;
    let mut escaped = false;
    let break_line = |lines: &mut Vec<Vec<Glyph>>, depth: usize| {
        lines.push(vec![Glyph { is_indent: true, ..Glyph::new(' ', Source::Schema) }; INDENT * depth.min(MAX_INDENTS)])
    };
    for (index, &glyph) in glyphs.iter().enumerate() {
        let is_structure = layout != Layout::AsWritten && !in_string;
        let neighbour = |index: Option<usize>| index.and_then(|index| glyphs.get(index)).map(|glyph| glyph.letter);
        let before = neighbour(index.checked_sub(1));
        let after = neighbour(Some(index + 1));
        match glyph.letter {
            '\n' => {
                break_line(&mut lines, 0);
                continue;
            }
            ' ' if is_structure && before == Some(',') && layout.breaks_at(depth) => continue,
            '}' | ']' if is_structure && !matches!(before, Some('{' | '[')) => {
                if layout.breaks_at(depth) {
                    break_line(&mut lines, depth.saturating_sub(1));
                }
                depth = depth.saturating_sub(1);
            }
            '"' if !escaped => in_string = !in_string,
            _ => {}
        }
        escaped = glyph.letter == '\\' && !escaped;
        let last = lines.len() - 1;
        if glyph.letter.is_ascii_graphic() {
            lines[last].push(glyph);
        } else {
            lines[last].extend(
                printable(glyph.letter.encode_utf8(&mut [0; 4])).chars().map(|letter| Glyph { letter, ..glyph }),
            );
        }
        let opens = matches!(glyph.letter, '{' | '[') && !matches!(after, Some('}' | ']'));
        if is_structure && (opens || glyph.letter == ',') {
            depth += usize::from(opens);
            if layout.breaks_at(depth) {
                break_line(&mut lines, depth);
            }
        }
    }
    lines
}
