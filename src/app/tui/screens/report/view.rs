//! A report: its cases above the reference and the answer of the one that is pointed at.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;
use ratatui::widgets::Paragraph;

use super::{Reading, ReportScreen};
use crate::app::tui::widgets::{Page, Scroll, around_cursor, inside, marked, pane, tagged_row, theme, wrapped};
use crate::lab::eval::report::ScoredCase;
use crate::sim::canvas::glyphs;

/// The list, the question, the reference and the answer.
fn panes(area: Rect) -> [Rect; 4] {
    let [list, question, below] = Layout::vertical([Fill(1), Length((area.height / 5).max(4)), Fill(2)]).areas(area);
    let [reference, answer] = Layout::horizontal([Fill(1), Fill(1)]).areas(below);
    [list, question, reference, answer]
}

fn pages(screen: &ReportScreen, area: Rect) -> Option<[(String, Page); 2]> {
    let (case, earlier) = (screen.cursor < screen.count()).then(|| screen.case(screen.cursor))?;
    let [.., left, right] = panes(area);
    let (name, answer) = match earlier {
        Some(_) => ("B", &case.model),
        None if screen.shows_other => ("Copy baseline, no model", &case.baseline),
        None => ("Model", &case.model),
    };
    let first = match earlier.filter(|_| !screen.shows_other) {
        Some(ScoredCase { model, .. }) => ("A", model.outcome, glyphs::of_spans(&model.spans), &model.wrong, left),
        None => ("Reference", case.reference.outcome, glyphs::of_text(&case.reference.text), &answer.missed, left),
    };
    let second = (name, answer.outcome, glyphs::of_spans(&answer.spans), &answer.wrong, right);
    Some([first, second].map(|(name, outcome, mut glyphs, differing, area)| {
        glyphs::mark_differing(&mut glyphs, differing);
        (format!("{name} · {}", outcome.word()), Page::new(&glyphs, case.domain, screen.scroll, inside(area)))
    }))
}

pub fn scroll(screen: &ReportScreen, area: Rect) -> Option<Scroll> {
    pages(screen, area)?.into_iter().map(|(_, page)| page.scroll).max_by_key(|scroll| scroll.last_top)
}

fn scores(pair: [&ScoredCase; 2]) -> Vec<Span<'static>> {
    let [a, b] = pair.map(|case| 100.0 * case.model.marks.score());
    let style = [theme::BAD, theme::QUIET, theme::GOOD][usize::from(b >= a) + usize::from(b > a)];
    vec![Span::styled(format!(" {a:>3.0} → {b:>3.0}"), style)]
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
    let by_code = marks.likeness.filter(|_| marks.values == 0).map(|whole| (whole.code.right, whole.values));
    let (right, all) = by_code.unwrap_or((marks.values_right, marks.values));
    let style = if right == all { theme::GOOD } else { theme::BAD };
    let values = (all > 0).then(|| Span::styled(format!(" {right}/{all}"), style));
    failed.map(|(name, _)| Span::styled(format!(" ≠ {name}"), theme::BAD)).chain(values).collect()
}

pub fn draw(frame: &mut Frame, screen: &ReportScreen, area: Rect) {
    let [list, question, left, right] = panes(area);
    let body = inside(list);
    let rows = around_cursor(screen.count(), screen.cursor, body.height, |index| {
        let (case, earlier) = screen.case(index);
        let chosen = index == screen.cursor;
        let label = format!("{}{} {}", if chosen { '▸' } else { ' ' }, case.suite_name(), case.action);
        let tags = earlier.map_or_else(|| verdicts(case), |earlier| scores([earlier, case]));
        tagged_row(&label, if chosen { theme::CURSOR } else { theme::PLAIN }, tags, body.width)
    });
    let (name, order) = match screen.reading {
        Reading::One(_) => ("Report", "worst"),
        Reading::Two(_) => ("A against B", "most changed"),
    };
    let title = format!("{name} · {} of {}, {order} first", screen.cursor + 1, screen.count());
    frame.render_widget(Paragraph::new(rows).block(pane(&title, true)), list);
    let Some(pages) = pages(screen, area) else { return };
    let (case, _) = screen.case(screen.cursor);

    let width = inside(question).width;
    let lines = [
        case.directives.iter().flat_map(|directive| marked('●', directive, width, theme::STEERED)).collect(),
        wrapped(&case.action, width, theme::STRONG),
        case.records.iter().take(10).flat_map(|record| marked('=', record, width, theme::QUIET)).collect(),
    ];
    let title = format!("{} · {}", case.domain.name(), crate::sim::text::name_of(&case.grounding));
    frame.render_widget(Paragraph::new(lines.concat()).block(pane(&title, false)), question);
    for ((title, page), area) in pages.into_iter().zip([left, right]) {
        page.draw(frame, pane(&title, false), area);
    }
}
