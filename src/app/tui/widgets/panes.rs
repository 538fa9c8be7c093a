//! Borders, and text fitted to them.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::theme;
use crate::sim::episode::Decision;
use crate::sim::text::{abbreviate, printable};
use crate::sim::world::Outcome;

const MAX_WRAPPED_LETTERS: usize = 4000;

#[derive(Clone, Copy)]
pub struct Scroll {
    pub top: usize,
    pub last_top: usize,
    pub height: usize,
}

impl Scroll {
    /// Says on the border which ways there is more.
    pub fn mark(self, block: Block) -> Block {
        let arrows =
            [(self.top > 0, "↑"), (self.top < self.last_top, "↓")].map(|(shown, arrow)| if shown { arrow } else { "" });
        if self.last_top == 0 {
            block
        } else {
            block.title_top(Line::from(format!(" {} ", arrows.concat())).right_aligned())
        }
    }
}

pub fn inside(area: Rect) -> Rect {
    area.inner(Margin::new(1, 1))
}

pub fn pane(title: &str, focused: bool) -> Block<'static> {
    let (border, style) = if focused { (BorderType::Thick, theme::FOCUS) } else { (BorderType::Rounded, theme::QUIET) };
    let block = Block::bordered().border_type(border).border_style(style).title_style(theme::PLAIN.not_dim());
    if title.is_empty() {
        block
    } else {
        block.title(Span::styled(format!(" {} ", clipped(title, 200)), theme::STRONG))
    }
}

pub fn one_line(text: &str) -> String {
    printable(text).replace('\n', "↵")
}

/// One row of at most `width` cells.
pub fn clipped(text: &str, width: usize) -> String {
    let text = one_line(&abbreviate(text, 4 * width));
    if text.width() <= width {
        return text;
    }
    let mut room = width.saturating_sub(1);
    let kept = text
        .chars()
        .take_while(|letter| room.checked_sub(letter.width().unwrap_or(0)).map(|left| room = left).is_some());
    kept.chain((width > 0).then_some('…')).collect()
}

pub fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let text = printable(&abbreviate(text.trim(), MAX_WRAPPED_LETTERS));
    let rows = textwrap::wrap(&text, usize::from(width).max(1));
    rows.into_iter().filter(|_| !text.is_empty()).map(|row| Line::styled(row.into_owned(), style)).collect()
}

/// Wrapped text that hangs from a symbol.
pub fn marked(symbol: char, text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let mut lines = wrapped(text, width.saturating_sub(2), style);
    for (index, line) in lines.iter_mut().enumerate() {
        line.spans.insert(0, Span::raw(format!("{} ", if index == 0 { symbol } else { ' ' })));
    }
    lines
}

/// The rows of the items around the cursor that fill `height`. Items out of view are never built.
pub fn around_cursor(
    count: usize,
    cursor: usize,
    height: u16,
    item: impl Fn(usize) -> Vec<Line<'static>>,
) -> Vec<Line<'static>> {
    let height = usize::from(height);
    let cursor = cursor.min(count.saturating_sub(1));
    let mut lines = if count == 0 { Vec::new() } else { item(cursor) };
    let mut above = (0..cursor).rev().peekable();
    let mut below = cursor + 1..count;
    while lines.len() < height && (above.peek().is_some() || !below.is_empty()) {
        if let Some(earlier) = above.next().map(&item) {
            let room = height - lines.len();
            lines.splice(..0, earlier[earlier.len().saturating_sub(room)..].iter().cloned());
        }
        lines.extend(below.next().into_iter().flat_map(&item));
    }
    lines
}

pub fn outcome_tags(faulted: bool, outcome: Outcome, decision: Option<Decision>) -> [Span<'static>; 2] {
    let outcome = match (faulted, outcome) {
        (true, _) => Span::styled(" fault", theme::STEERED),
        (false, Outcome::Ok) => Span::styled(" ok", theme::GOOD),
        (false, Outcome::Error) => Span::styled(" error", theme::BAD),
    };
    let decision = match decision {
        Some(Decision::Accepted) => Span::styled(" ✓", theme::GOOD),
        Some(Decision::Rejected) => Span::styled(" ⊘", theme::BAD),
        None => Span::raw("  "),
    };
    [outcome, decision]
}

/// A label that gives way to the tags at its right.
pub fn tagged_row(label: &str, style: Style, tags: Vec<Span<'static>>, width: u16) -> Vec<Line<'static>> {
    let room = usize::from(width).saturating_sub(tags.iter().map(Span::width).sum());
    let label = clipped(label, room);
    let padding = " ".repeat(room.saturating_sub(Span::raw(&label).width()));
    vec![[Span::styled(label + &padding, style)].into_iter().chain(tags).collect()]
}

pub fn heat_scale(cold: &str, hot: &str) -> Line<'static> {
    let scale = (0..5u8).map(|level| Span::styled(" ", theme::heat(f32::from(level) / 4.0)));
    [Span::raw(format!(" {cold} "))].into_iter().chain(scale).chain([Span::raw(format!(" {hot} "))]).collect()
}
