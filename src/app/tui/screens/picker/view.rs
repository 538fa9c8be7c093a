//! One list, with a heading above each of its halves.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::PickerScreen;
use crate::app::tui::widgets::{around_cursor, clipped, inside, pane, theme};
use crate::sim::text::counted;

const LAST_COLUMN: usize = 24;

/// The whole of a row, with what does not fit set under its last column.
fn unfolded(row: &str, width: usize) -> Vec<String> {
    let (row, indent) = (clipped(row, 2 * width), " ".repeat(LAST_COLUMN.min(width / 2)));
    let options = textwrap::Options::new(width.max(1)).subsequent_indent(&indent);
    textwrap::wrap(&row, options).into_iter().map(|part| format!("{part:<width$}")).collect()
}

pub fn draw(frame: &mut Frame, picker: &PickerScreen, area: Rect) {
    let (body, scenarios) = (inside(area), picker.scenarios.len());
    let row = |index: usize| {
        let text = match picker.scenarios.get(index) {
            Some(listing) => format!("{:<10} {:<9} {}", listing.name, listing.domain.name(), listing.description),
            None => {
                let saved = &picker.trajectories[index - scenarios];
                let calls = counted(saved.calls as usize, "call");
                format!(
                    "{:<10} #{:<8} {}  {calls}, {} accepted",
                    saved.scenario, saved.id, saved.updated, saved.accepted
                )
            }
        };
        let (marker, style) = if index == picker.cursor { ('▸', theme::CURSOR) } else { (' ', theme::PLAIN) };
        let heading = [(0, "Start a scenario"), (scenarios, "Reopen a trajectory")]
            .into_iter()
            .filter(|&(first, _)| first == index);
        let heading = heading.flat_map(|(_, text)| [Line::default(), Line::styled(format!(" {text}"), theme::STRONG)]);
        let (text, width) = (format!(" {marker} {text} "), usize::from(body.width));
        let rows = if index == picker.cursor { unfolded(&text, width) } else { vec![clipped(&text, width)] };
        heading.chain(rows.into_iter().map(|row| Line::styled(row, style))).collect()
    };
    let lines = around_cursor(scenarios + picker.trajectories.len(), picker.cursor, body.height, row);
    frame.render_widget(
        Paragraph::new(lines).block(pane("maskworld · a diffusion model plays your agent's environment", false)),
        area,
    );
}
