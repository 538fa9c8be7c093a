//! An observation laid out in a pane, with a gutter that gives each row's source and confidence in plain text.

use std::ops::Range;

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Paragraph};
use unicode_width::UnicodeWidthChar;

use super::highlight::{Syntax, colours};
use super::panes::Scroll;
use super::theme;
use crate::sim::canvas::Source;
use crate::sim::canvas::glyphs::{self, Glyph, Layout};
use crate::sim::scenario::Domain;

const GUTTER: usize = 6;
/// For text that says nothing of its sources.
const MARKS_ONLY: usize = 2;
const UNSURE_BELOW: f32 = 0.7;
const HANGING_INDENT: usize = 2;

/// The observation laid out for one width and scrolled.
pub struct Page {
    lines: Vec<Vec<Glyph>>,
    rows: Vec<Row>,
    syntax: Syntax,
    gutter: usize,
    pub scroll: Scroll,
}

/// As much of a line as fits across the pane.
struct Row {
    line: usize,
    glyphs: Range<usize>,
    indent: usize,
}

impl Page {
    /// With no `scroll` it follows the lens, the writing, or the first value that is wrong.
    pub fn new(glyphs: &[Glyph], domain: Domain, scroll: Option<usize>, area: Rect) -> Self {
        let layout = Layout::of(glyphs);
        let gutter = gutter_width(glyphs);
        let height = usize::from(area.height);
        let (mut lines, mut rows) = laid_out(glyphs, layout, area.width);
        if layout == Layout::Json && rows.len() > height && glyphs.len() <= area.area() as usize {
            let dense = laid_out(glyphs, Layout::DenseJson, area.width);
            if dense.1.len() <= height {
                (lines, rows) = dense;
            }
        }
        let last_top = rows.len().saturating_sub(height);
        let first_with = |wanted: fn(&Glyph) -> bool| {
            rows.iter().position(|row| lines[row.line][row.glyphs.clone()].iter().any(wanted))
        };
        let followed = first_with(|glyph| glyph.is_chosen)
            .or_else(|| first_with(|glyph| glyph.is_mask))
            .or_else(|| first_with(|glyph| glyph.is_wrong || glyph.differs || glyph.is_new))
            .or_else(|| {
                rows.iter()
                    .rposition(|row| lines[row.line][row.glyphs.clone()].iter().any(|glyph| glyph.heat.is_some()))
            });
        let top = scroll.unwrap_or_else(|| followed.map_or(0, |row| row.saturating_sub(height / 2))).min(last_top);
        let syntax = if layout == Layout::Json { Syntax::Json } else { Syntax::of_text(domain) };
        Self { lines, rows, syntax, gutter, scroll: Scroll { top, last_top, height } }
    }

    /// With a line for each value.
    pub fn rows_wanted(glyphs: &[Glyph], width: u16) -> usize {
        laid_out(glyphs, Layout::of(glyphs), width).1.len()
    }

    pub fn draw(&self, frame: &mut Frame, block: Block, area: Rect) {
        let rows = self.rows.iter().skip(self.scroll.top).take(self.scroll.height).map(|row| self.row(row));
        frame.render_widget(Paragraph::new(rows.collect::<Vec<_>>()).block(self.scroll.mark(block)), area);
    }

    fn row(&self, row: &Row) -> Line<'static> {
        let line = &self.lines[row.line];
        let colours = colours(self.syntax, &line.iter().map(|glyph| glyph.letter).collect::<String>());
        let mut byte: usize = line[..row.glyphs.start].iter().map(|glyph| glyph.letter.len_utf8()).sum();
        let gutter = (self.gutter > 0).then(|| gutter(&line[row.glyphs.clone()], self.gutter - MARKS_ONLY));
        let mut spans: Vec<_> = gutter.into_iter().chain([Span::raw(" ".repeat(row.indent))]).collect();
        for glyph in &line[row.glyphs.clone()] {
            let style = style_of(glyph, colours[byte]);
            byte += glyph.letter.len_utf8();
            match spans.last_mut().filter(|last| last.style == style) {
                Some(last) => last.content.to_mut().push(glyph.letter),
                None => spans.push(Span::styled(glyph.letter.to_string(), style)),
            }
        }
        spans.into()
    }
}

fn gutter_width(glyphs: &[Glyph]) -> usize {
    match () {
        () if glyphs.iter().any(|glyph| glyph.source != Source::Recorded) => GUTTER,
        () if glyphs.iter().any(|glyph| glyph.is_wrong || glyph.differs) => MARKS_ONLY,
        () => 0,
    }
}

fn laid_out(glyphs: &[Glyph], layout: Layout, width: u16) -> (Vec<Vec<Glyph>>, Vec<Row>) {
    let width = usize::from(width).saturating_sub(gutter_width(glyphs)).max(2);
    let lines = glyphs::lines(glyphs, layout);
    let rows = lines.iter().enumerate().flat_map(|(index, line)| wrap(index, line, width)).collect();
    (lines, rows)
}

fn wrap(index: usize, line: &[Glyph], width: usize) -> Vec<Row> {
    let hanging = (line.iter().take_while(|glyph| glyph.letter == ' ').count() + HANGING_INDENT).min(width / 2);
    let mut rows = Vec::new();
    let mut start = 0;
    loop {
        let indent = if rows.is_empty() { 0 } else { hanging };
        let mut room = width - indent;
        let fits =
            |glyph: &&Glyph| room.checked_sub(glyph.letter.width().unwrap_or(0)).map(|left| room = left).is_some();
        let mut end = (start + line[start..].iter().take_while(fits).count().max(1)).min(line.len());
        if end < line.len() {
            let space = (start + (end - start) / 2..end).rfind(|&at| line[at].letter == ' ');
            end = space.map_or(end, |at| at + 1);
        }
        rows.push(Row { line: index, glyphs: start..end, indent });
        if end == line.len() {
            return rows;
        }
        start = end;
    }
}

fn style_of(glyph: &Glyph, syntax: Option<Color>) -> Style {
    let (.., of_source) = theme::source(glyph.source);
    let coloured = match (glyph.source, syntax) {
        // A diff read from the state keeps its red and green.
        (Source::Model | Source::Recorded, Some(colour))
        | (Source::State, Some(colour @ (Color::Red | Color::Green))) => of_source.fg(colour),
        _ => of_source,
    };
    match glyph {
        Glyph { is_indent: true, .. } => theme::PLAIN,
        Glyph { is_chosen: true, .. } => theme::CHOSEN,
        Glyph { is_mask: true, .. } => theme::MASK,
        Glyph { heat: Some(level), .. } => theme::heat(*level),
        Glyph { is_wrong: true, .. } => theme::WRONG,
        Glyph { differs: true, .. } => theme::DIFFERENT,
        Glyph { is_new: true, .. } => theme::NEW,
        Glyph { is_fading: true, .. } => theme::FADING,
        Glyph { is_forced: true, .. } => coloured.patch(theme::FORCED),
        Glyph { probability: Some(probability), .. } if *probability < UNSURE_BELOW => coloured.patch(theme::UNSURE),
        _ => coloured,
    }
}

/// The row's sources, or for the model alone its least sure token, and a mark for a finding, a difference or a forced token.
fn gutter(row: &[Glyph], width: usize) -> Span<'static> {
    let mut letters: Vec<_> = row
        .iter()
        .filter(|glyph| !glyph.is_mask)
        .map(|glyph| theme::source(glyph.source).0)
        .filter(|&letter| letter != ' ')
        .collect();
    letters.sort_unstable();
    letters.dedup();
    let least = row.iter().filter_map(|glyph| glyph.probability).min_by(f32::total_cmp);
    let percent = least
        .filter(|_| letters.len() <= 2)
        .map(|least| format!("{:.0}", (100.0 * least).min(99.0)))
        .unwrap_or_default();
    let (mark, style) = match () {
        () if row.iter().any(|glyph| glyph.is_wrong) => ('✗', theme::BAD),
        () if row.iter().any(|glyph| glyph.differs) => ('≠', theme::STRONG),
        () if row.iter().any(|glyph| glyph.is_forced) => ('!', theme::STRONG),
        () => (' ', theme::QUIET),
    };
    let label = format!("{:<2}{percent:>2}", String::from_iter(letters));
    Span::styled(format!("{label:<width$.width$}{mark} "), style)
}
