//! One SVG picture of a run: the reply with its anchors shaded, above the map of its tokens against passes.

use std::fmt::Write;
use std::ops::Range;

use anyhow::{Result, ensure};
use unicode_width::UnicodeWidthStr;

use super::page::escaped;
use crate::sim::canvas::glyphs::{self, Glyph};
use crate::sim::canvas::pass_map::{self, Confidence, Deed, FieldRow};
use crate::sim::canvas::{Source, Trace};
use crate::sim::text::{abbreviate, printable};

/// A letter's width and a row's height, at this size of type.
const LETTER: f32 = 7.2;
const ROW: f32 = 18.0;
const TYPE_SIZE: u32 = 12;
const MARGIN: f32 = 12.0;
/// Text is wrapped at this many letters, and the map's passes go on in a band below.
const COLUMNS: usize = 100;
const MAX_NAME: usize = 28;
const MAX_CELL: usize = 44;
const MAX_ROWS: usize = 600;
const INK: &str = "#111111";
const FAINT: &str = "#666666";
const ANCHOR: &str = "#dddddd";
const PIN: &str = "#e3b8d6";

/// They differ in lightness too, for print and for readers who cannot tell hues apart.
fn shade(confidence: Confidence) -> &'static str {
    match confidence {
        Confidence::Sure => "#d6ebf7",
        Confidence::Likely => "#f7e08a",
        Confidence::Unsure => "#f0a35e",
    }
}

fn paper_of(glyph: &Glyph) -> Option<&'static str> {
    match glyph.source {
        _ if glyph.is_indent => None,
        Source::Model => glyph.probability.map(Confidence::of).map(shade),
        Source::Directive | Source::User => Some(PIN),
        Source::Schema | Source::State | Source::Recorded => Some(ANCHOR),
    }
}

/// Text on a grid of letters.
#[derive(Default)]
struct Sheet {
    shapes: String,
    row: usize,
    width: usize,
}

impl Sheet {
    /// Returns the column after it.
    fn put(&mut self, column: usize, text: &str, ink: &str, paper: Option<&str>) -> usize {
        // XML has no way to write these two.
        let text = printable(text).replace('\n', "↵").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
        let left = MARGIN + column as f32 * LETTER;
        let top = MARGIN + self.row as f32 * ROW;
        let width = text.width() as f32 * LETTER;
        if let Some(paper) = paper {
            let height = ROW - 2.0;
            let _ = writeln!(
                self.shapes,
                r#"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height}" fill="{paper}"/>"#
            );
        }
        // Some programs drop a text's outer spaces, so they are counted and not written.
        let indent = (text.len() - text.trim_start_matches(' ').len()) as f32 * LETTER;
        let letters = text.trim_matches(' ');
        if !letters.is_empty() {
            let _ = writeln!(
                self.shapes,
                r#"<text x="{:.1}" y="{:.1}" textLength="{:.1}" fill="{ink}">{}</text>"#,
                left + indent,
                top + TYPE_SIZE as f32,
                letters.width() as f32 * LETTER,
                escaped(letters)
            );
        }
        self.width = self.width.max(column + text.width());
        column + text.width()
    }

    fn reply(&mut self, glyphs: &[Glyph]) {
        for line in glyphs::lines(glyphs, glyphs::Layout::of(glyphs)) {
            for part in line.chunks(COLUMNS) {
                let mut column = 0;
                for run in part.chunk_by(|a, b| paper_of(a) == paper_of(b)) {
                    column = self.put(
                        column,
                        &String::from_iter(run.iter().map(|glyph| glyph.letter)),
                        INK,
                        paper_of(&run[0]),
                    );
                }
                self.row += 1;
            }
            self.row += usize::from(line.is_empty());
        }
    }

    fn deed(&mut self, mut column: usize, deed: &Deed) {
        match deed {
            Deed::Nothing => {}
            Deed::Waited | Deed::Ended => drop(self.put(column, &deed.mark(), FAINT, None)),
            Deed::Remasked => drop(self.put(column, &deed.mark(), INK, None)),
            Deed::Wrote(words) => {
                let end = column + MAX_CELL;
                for word in words {
                    if column + word.text.width() > end {
                        self.put(column, "…", FAINT, None);
                        break;
                    }
                    let start = column;
                    column = self.put(column, &word.text, INK, Some(shade(Confidence::of(word.probability))));
                    if word.own_choice.is_some() {
                        self.underline(start..column);
                    }
                }
            }
        }
    }

    /// Passes that do not fit across go on in a band below, which has only the fields that they touch.
    fn map(&mut self, rows: &[FieldRow], passes: usize) {
        let name = |row: &FieldRow| abbreviate(&row.name, MAX_NAME);
        let first_column = rows.iter().map(|row| name(row).width()).fold("pass".len(), usize::max) + 2;
        let mut placed = Vec::new();
        let mut column = first_column;
        for pass in 0..passes {
            let width = rows.iter().map(|row| row.deeds[pass].width()).fold(2, usize::max).min(MAX_CELL);
            if column + width > COLUMNS {
                column = first_column;
            }
            placed.push((pass, column));
            column += width + 2;
        }
        for band in placed.chunk_by(|a, b| a.1 < b.1) {
            self.row += 1;
            self.put(0, "pass", FAINT, None);
            for &(pass, column) in band {
                self.put(column, &(pass + 1).to_string(), FAINT, None);
            }
            for row in rows.iter().filter(|row| band.iter().any(|&(pass, _)| row.deeds[pass] != Deed::Nothing)) {
                self.row += 1;
                self.put(0, &name(row), FAINT, None);
                for &(pass, column) in band {
                    self.deed(column, &row.deeds[pass]);
                }
            }
            self.row += 1;
        }
    }

    fn underline(&mut self, columns: Range<usize>) {
        let left = MARGIN + columns.start as f32 * LETTER;
        let top = MARGIN + (self.row + 1) as f32 * ROW - 3.0;
        let width = columns.len() as f32 * LETTER;
        let _ =
            writeln!(self.shapes, r#"<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="1" fill="{INK}"/>"#);
    }

    fn legend(&mut self) {
        let mut column = self.put(0, "anchor", INK, Some(ANCHOR));
        column = self.put(column + 1, "pinned", INK, Some(PIN));
        column = self.put(column + 2, "model:", FAINT, None);
        for (confidence, range) in Confidence::SCALE {
            column = self.put(column + 1, range, INK, Some(shade(confidence)));
        }
        let start = column + 2;
        column = self.put(start, "forced", INK, None);
        self.underline(start..column);
        self.put(column + 2, &pass_map::legend_of_marks(), FAINT, None);
        self.row += 1;
    }
}

pub fn render(heading: &[String], trace: &Trace) -> Result<String> {
    let passes = trace.frames.len();
    ensure!(passes > 0, "the model wrote nothing in this reply, so there is no run to draw");
    let mut sheet = Sheet::default();
    for (index, line) in heading.iter().enumerate() {
        for part in textwrap::wrap(line, COLUMNS) {
            sheet.put(0, &part, if index == 0 { INK } else { FAINT }, None);
            sheet.row += 1;
        }
    }
    sheet.row += 1;
    sheet.reply(&glyphs::of_frame(&trace.after(passes), 0));
    sheet.map(&pass_map::rows(trace, 1..=passes), passes);
    sheet.row += 1;
    sheet.legend();
    ensure!(sheet.row <= MAX_ROWS, "this run is too long for a figure; share it as .html");
    let width = (2.0 * MARGIN + sheet.width as f32 * LETTER).ceil();
    let height = 2.0 * MARGIN + sheet.row as f32 * ROW;
    Ok(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" xml:space="preserve" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="{TYPE_SIZE}">
<rect width="100%" height="100%" fill="white"/>
{}</svg>
"#,
        sheet.shapes
    ))
}
