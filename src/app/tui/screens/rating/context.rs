//! What a card says around its reply, under headings.

use ratatui::style::Style;
use ratatui::text::Line;

use crate::app::tui::curation::RatingItem;
use crate::app::tui::widgets::{clipped, marked, theme};
use crate::sim::text::abbreviate;

/// Unless it is `unfolded`, the task and the earlier turns are cut short, so that the record stays in view.
pub fn lines(hand: &RatingItem, width: u16, unfolded: bool) -> Vec<Line<'static>> {
    let card = &hand.card;
    let cells = usize::from(width).saturating_sub(2);
    let section = |heading: &'static str, symbol: char, texts: &[String], style: Style| {
        let rows: Vec<_> = texts.iter().flat_map(|text| marked(symbol, text, width, style)).collect();
        let heading = (!rows.is_empty()).then(|| Line::styled(heading, theme::STRONG));
        heading.into_iter().chain(rows).collect::<Vec<_>>()
    };
    let task = if unfolded { card.task.clone() } else { abbreviate(&card.task, cells * 3 / 2) };
    let earlier = card.earlier.iter().map(|turn| if unfolded { turn.clone() } else { clipped(turn, cells) });
    let mismatches: Vec<_> = card.mismatches.iter().map(|mismatch| mismatch.message.clone()).collect();
    let listed = |names: &[String]| if unfolded { names.join(", ") } else { clipped(&names.join(", "), cells) };
    [
        section("Wrong with your repair", '✗', &hand.problems, theme::BAD),
        section("Origin and other raters", '·', &hand.revealed, theme::FOCUS),
        section("Differs from the record", '✗', &mismatches, theme::BAD),
        section("Not checked", '?', &[listed(&card.unchecked)], theme::FOCUS),
        section("Compared with the record", '·', &[listed(&card.checked)], theme::QUIET),
        section("Directives", '·', &card.directives, theme::STEERED),
        section("Task", ' ', &[task], theme::PLAIN),
        section("Earlier, oldest first", '·', &Vec::from_iter(earlier), theme::QUIET),
        section("Change of state", '·', &card.changes, theme::PLAIN),
        section("Record before the call", '·', &card.records, theme::PLAIN),
        section("Rules", '·', &card.rules, theme::PLAIN),
    ]
    .concat()
}
