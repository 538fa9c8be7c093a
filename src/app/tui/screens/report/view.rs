//! A report: its cases above the reference and the answer of the one that is pointed at.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;
use ratatui::widgets::Paragraph;

use super::ReportScreen;
use crate::app::tui::widgets::{Page, Scroll, around_cursor, inside, marked, pane, tagged_row, theme, wrapped};
use crate::lab::eval::report::ScoredCase;
use crate::sim::canvas::glyphs;

/// The list, the question, the reference and the answer.
fn panes(area: Rect) -> [Rect; 4] {
    let [list, question, below] = Layout::vertical([Fill(1), Length((area.height / 5).max(4)), Fill(2)]).areas(area);
    let [reference, answer] = Layout::horizontal([Fill(1), Fill(1)]).areas(below);
    [list, question, reference, answer]
}

fn pages(reading: &ReportScreen, area: Rect) -> Option<[Page; 2]> {
    let (case, [.., left, right]) = (reading.report.cases.get(reading.cursor)?, panes(area));
    let answer = if reading.shows_baseline { &case.baseline } else { &case.model };
    let sides = [
        (glyphs::of_text(&case.reference.text), &answer.missed, left),
        (glyphs::of_spans(&answer.spans), &answer.wrong, right),
    ];
    Some(sides.map(|(mut glyphs, wrong, area)| {
        glyphs::mark_wrong(&mut glyphs, wrong);
        Page::new(&glyphs, case.domain, reading.scroll, inside(area))
    }))
}

pub fn scroll(reading: &ReportScreen, area: Rect) -> Option<Scroll> {
    pages(reading, area)?.into_iter().map(|page| page.scroll).max_by_key(|scroll| scroll.last_top)
}

fn verdicts(case: &ScoredCase) -> Vec<Span<'static>> {
    let marks = &case.model.marks;
    let failed = [
        ("outcome", marks.outcome),
        ("invalid", marks.valid),
        ("directive", marks.complied),
        ("recovery", marks.recovered),
    ];
    let failed = failed.into_iter().filter(|&(_, mark)| mark == Some(false));
    let style = if marks.values_right == marks.values { theme::GOOD } else { theme::BAD };
    let values = (marks.values > 0).then(|| Span::styled(format!(" {}/{}", marks.values_right, marks.values), style));
    failed.map(|(name, _)| Span::styled(format!(" ✗ {name}"), theme::BAD)).chain(values).collect()
}

pub fn draw(frame: &mut Frame, reading: &ReportScreen, area: Rect) {
    let ([list, question, left, right], cases) = (panes(area), &reading.report.cases);
    let body = inside(list);
    let rows = around_cursor(cases.len(), reading.cursor, body.height, |index| {
        let (case, chosen) = (&cases[index], index == reading.cursor);
        let label = format!("{}{} {}", if chosen { '▸' } else { ' ' }, case.suite_name(), case.action);
        tagged_row(&label, if chosen { theme::CURSOR } else { theme::PLAIN }, verdicts(case), body.width)
    });
    let title = format!("Report · {} of {}, worst first", reading.cursor + 1, cases.len());
    frame.render_widget(Paragraph::new(rows).block(pane(&title, true)), list);
    let Some((case, [reference, answer])) = cases.get(reading.cursor).zip(pages(reading, area)) else { return };

    let width = inside(question).width;
    let lines = [
        case.directives.iter().flat_map(|directive| marked('●', directive, width, theme::STEERED)).collect(),
        wrapped(&case.action, width, theme::STRONG),
        case.records.iter().take(10).flat_map(|record| marked('=', record, width, theme::QUIET)).collect(),
    ];
    let title = format!("{} · {}", case.domain.name(), crate::sim::text::name_of(&case.grounding));
    frame.render_widget(Paragraph::new(lines.concat()).block(pane(&title, false)), question);
    reference.draw(frame, pane(&format!("Reference · {}", case.reference.outcome.word()), false), left);
    let (name, own) =
        if reading.shows_baseline { ("Copy baseline, no model", &case.baseline) } else { ("Model", &case.model) };
    answer.draw(frame, pane(&format!("{name} · {}", own.outcome.word()), false), right);
}
