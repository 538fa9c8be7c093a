//! The map of tokens against passes, as far as the frame on screen.

use std::ops::RangeInclusive;

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;
use unicode_width::UnicodeWidthStr;

use crate::app::tui::screens::session::playback::Showing;
use crate::app::tui::widgets::{clipped, inside, one_line, pane, theme};
use crate::sim::canvas::pass_map::{self, Confidence, Deed, FieldRow};
use crate::sim::canvas::{Shown, Trace};

const NAME_CELLS: usize = 18;
const PASS_CELLS: RangeInclusive<usize> = 7..=48;
/// More would not fit across any screen.
const PASSES_SHOWN: usize = 80;
/// The border, and the row of numbers.
const FRAME_ROWS: usize = 3;
const LEAST_FIELDS: usize = 3;

/// How much of the `spare` rows it takes: none, if too little of it would show.
pub fn height(trace: &Trace, spare: usize) -> usize {
    let fields = trace.start.iter().filter(|shown| matches!(shown, Shown::Slot(_))).count();
    if fields == 0 || spare < FRAME_ROWS + fields.min(LEAST_FIELDS) { 0 } else { spare.min(FRAME_ROWS + fields) }
}

/// The reply's pane, and the map's close beneath it if that has any `rows`.
pub fn split(area: Rect, reply_rows: usize, rows: usize) -> [Rect; 2] {
    let reply = if rows == 0 { area.height } else { reply_rows as u16 + 2 };
    Layout::vertical([Length(reply), Fill(1)]).areas(area)
}

fn padded(mut spans: Vec<Span<'static>>, width: usize) -> Vec<Span<'static>> {
    let used: usize = spans.iter().map(Span::width).sum();
    spans.push(Span::raw(" ".repeat((width + 1).saturating_sub(used))));
    spans
}

fn cell(deed: &Deed, mut room: usize) -> Vec<Span<'static>> {
    match deed {
        Deed::Nothing => Vec::new(),
        Deed::Waited | Deed::Ended => vec![Span::styled(deed.mark(), theme::QUIET)],
        Deed::Remasked => vec![Span::styled(deed.mark(), theme::BAD)],
        Deed::Wrote(words) => {
            let mut spans = Vec::new();
            let is_cut = deed.width() > room;
            room -= usize::from(is_cut);
            for word in words {
                let text = one_line(&word.text);
                let Some(left) = room.checked_sub(text.width()) else { break };
                room = left;
                spans.push(Span::styled(text, theme::confidence(Confidence::of(word.probability))));
            }
            spans.extend(is_cut.then(|| Span::styled("…", theme::QUIET)));
            spans
        }
    }
}

fn legend(width: u16) -> Line<'static> {
    let mut spans = vec![Span::raw(" ")];
    for (confidence, range) in Confidence::SCALE {
        spans.extend([Span::styled(range, theme::confidence(confidence)), Span::raw(" ")]);
    }
    let marks = if width >= 62 { pass_map::legend_of_marks() } else { format!("{} ended", Deed::Ended.mark()) };
    spans.push(Span::raw(format!("sure  {marks} ")));
    spans.into()
}

/// Each column that is shown, with its width. The widest are cut first, and only then are the earliest left out.
fn fitted(widths: &[usize], mut room: usize) -> Vec<(usize, usize)> {
    let fits = |&most: &usize| widths.iter().map(|&width| width.min(most) + 1).sum::<usize>() <= room;
    let most = PASS_CELLS.rev().find(fits).unwrap_or(*PASS_CELLS.start());
    let mut columns = Vec::new();
    for (column, &width) in widths.iter().enumerate().rev() {
        let Some(left) = room.checked_sub(width.min(most) + 1) else { break };
        room = left;
        columns.insert(0, (column, width.min(most)));
    }
    columns
}

pub fn draw(frame: &mut Frame, showing: &Showing, area: Rect) {
    let body = inside(area);
    let first = showing.frames.saturating_sub(PASSES_SHOWN) + 1;
    let rows = pass_map::rows(showing.trace, first..=showing.frames);
    let number = |column: usize| (showing.step - showing.frames + first + column).to_string();
    let names = rows.iter().map(|row| row.name.width()).fold("pass".len(), usize::max).min(NAME_CELLS);

    let room = usize::from(body.width).saturating_sub(names + 1);
    let column_width =
        |column: usize| rows.iter().map(|row| row.deeds[column].width()).fold(number(column).len(), usize::max);
    let columns = fitted(&Vec::from_iter((0..showing.frames + 1 - first).map(column_width)), room);
    let has_earlier = columns.len() < showing.frames;

    let mut heading = padded(vec![Span::styled(if has_earlier { "…" } else { "pass" }, theme::QUIET)], names);
    for &(column, width) in &columns {
        let style = if first + column == showing.frames { theme::FOCUS } else { theme::QUIET };
        heading.extend(padded(vec![Span::styled(number(column), style)], width));
    }
    let is_busy = |row: &FieldRow| matches!(row.deeds.last(), Some(Deed::Wrote(_) | Deed::Ended | Deed::Remasked));
    let height = usize::from(body.height).saturating_sub(1);
    let top = rows.iter().position(is_busy).unwrap_or(0).min(rows.len().saturating_sub(height));
    let mut lines = vec![Line::from(heading)];
    for row in rows.iter().skip(top).take(height) {
        let mut spans = padded(vec![Span::styled(clipped(&row.name, names), theme::QUIET)], names);
        for &(column, width) in &columns {
            spans.extend(padded(cell(&row.deeds[column], width), width));
        }
        lines.push(spans.into());
    }
    let block = pane("What each pass wrote", false).title_bottom(legend(area.width));
    frame.render_widget(Paragraph::new(lines).block(block), area);
}
