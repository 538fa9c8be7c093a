//! One list, with a heading above each of its parts.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::{PickerScreen, Row};
use crate::app::tui::widgets::{around_cursor, clipped, inside, pane, theme};
use crate::sim::text::counted;

const LAST_COLUMN: usize = 24;

/// The whole of a row, with what does not fit set under its last column.
fn unfolded(row: &str, width: usize) -> Vec<String> {
    let row = clipped(row, 2 * width);
    let indent = " ".repeat(LAST_COLUMN.min(width / 2));
    let options = textwrap::Options::new(width.max(1)).subsequent_indent(&indent);
    textwrap::wrap(&row, options).into_iter().map(|part| format!("{part:<width$}")).collect()
}

pub(super) fn text_of(row: &Row) -> String {
    match row {
        Row::Tour => "Take the tour: six presses of Enter, on the real model".into(),
        Row::Scenario(listing) => format!("{:<10} {:<9} {}", listing.name, listing.domain.name(), listing.description),
        Row::Trajectory(saved) => {
            let calls = counted(saved.calls as usize, "call");
            format!("{:<10} #{:<8} {}  {calls}, {} accepted", saved.scenario, saved.id, saved.updated, saved.accepted)
        }
    }
}

pub fn draw(frame: &mut Frame, picker: &PickerScreen, area: Rect) {
    let body = inside(area);
    let shown = picker.rows();
    let row = |index: usize| {
        let text = text_of(&shown[index].1);
        let (marker, style) = if index == picker.cursor { ('▸', theme::CURSOR) } else { (' ', theme::PLAIN) };
        let heading = Some(shown[index].0).filter(|&heading| index == 0 || heading != shown[index - 1].0);
        let heading =
            heading.into_iter().flat_map(|text| [Line::default(), Line::styled(format!(" {text}"), theme::STRONG)]);
        let text = format!(" {marker} {text} ");
        let width = usize::from(body.width);
        let rows = if index == picker.cursor { unfolded(&text, width) } else { vec![clipped(&text, width)] };
        heading.chain(rows.into_iter().map(|row| Line::styled(row, style))).collect()
    };
    let lines = around_cursor(shown.len(), picker.cursor, body.height, row);
    frame.render_widget(
        Paragraph::new(lines).block(
            pane("maskworld · a diffusion model plays your agent's environment", false)
                .title_bottom(clipped(picker.filter.trim(), body.width.into())),
        ),
        area,
    );
}
