//! The rating screen: what the call was about, its observation and the rubric, all in view at once.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::RatingScreen;
use crate::app::tui::curation::RatingItem;
use crate::app::tui::widgets::{Page, Scroll, clipped, inside, marked, pane, theme, wrapped};
use crate::sim::canvas::glyphs;

/// The context, the observation and the rubric.
fn panes(hand: &RatingItem, area: Rect) -> [Rect; 3] {
    let [above, rubric] = Layout::vertical([Fill(1), Length(hand.scores.len() as u16 + 3)]).areas(area);
    let [context, observation] = Layout::horizontal([Fill(1), Fill(1)]).areas(above);
    [context, observation, rubric]
}

fn context(rating: &RatingScreen, hand: &RatingItem, area: Rect) -> (Vec<Line<'static>>, Scroll) {
    let (card, Rect { width, height, .. }) = (&hand.card, inside(area));
    let section = |symbol, texts: &[String], style| {
        texts.iter().flat_map(|text| marked(symbol, text, width, style)).collect::<Vec<_>>()
    };
    let lines = [
        wrapped(&card.action, width, theme::STRONG),
        section('●', &card.directives, theme::STEERED),
        if card.changes.is_empty() {
            marked('Δ', "no change of state", width, theme::QUIET)
        } else {
            section('Δ', &card.changes, theme::PLAIN)
        },
        section('★', &hand.revealed, theme::FOCUS),
        section('§', &card.rules, theme::PLAIN),
        section('=', &card.records, theme::PLAIN),
        section('↑', &card.earlier.iter().rev().cloned().collect::<Vec<_>>(), theme::QUIET),
    ]
    .concat();
    let last_top = lines.len().saturating_sub(height.into());
    (lines, Scroll { top: rating.scrolls[0].min(last_top), last_top, height: height.into() })
}

fn page(rating: &RatingScreen, hand: &RatingItem, area: Rect) -> Page {
    Page::new(&glyphs::of_text(hand.shown()), hand.card.domain, Some(rating.scrolls[1]), inside(area))
}

pub fn scroll(rating: &RatingScreen, area: Rect) -> Option<Scroll> {
    let hand = rating.hand.as_ref()?;
    let [left, right, _] = panes(hand, area);
    Some(if rating.in_context { context(rating, hand, left).1 } else { page(rating, hand, right).scroll })
}

pub fn draw(frame: &mut Frame, rating: &RatingScreen, area: Rect) {
    let done = format!("{} rated this sitting", rating.finished.len());
    let Some(hand) = &rating.hand else {
        let lines = wrapped(
            &format!("Nothing is left to rate; {done}. u goes back to the last score."),
            inside(area).width,
            theme::PLAIN,
        );
        return frame.render_widget(Paragraph::new(lines).block(pane("Rating", true)), area);
    };
    let [left, right, below] = panes(hand, area);
    let (lines, scroll) = context(rating, hand, left);
    let block = scroll.mark(pane(&hand.card.scenario, rating.in_context));
    frame.render_widget(Paragraph::new(lines.into_iter().skip(scroll.top).collect::<Vec<_>>()).block(block), left);
    let title = if hand.remark.correction.is_empty() { "Observation" } else { "Your edit · score the original" };
    page(rating, hand, right).draw(frame, pane(title, !rating.in_context), right);

    let mut lines = Vec::new();
    for (index, (dimension, score)) in hand.rubric.dimensions().iter().zip(&hand.scores).enumerate() {
        let (is_marked, score) = (index == rating.dimension, score.map_or("·".to_owned(), |score| score.to_string()));
        let label = format!("{} {score} {:<12}", if is_marked { '▸' } else { ' ' }, dimension.name);
        lines.push(
            vec![
                Span::styled(label, if is_marked { theme::CURSOR } else { theme::STRONG }),
                Span::raw(" "),
                Span::raw(dimension.question),
            ]
            .into(),
        );
    }
    let [low, middle, high] = hand.rubric.dimensions()[rating.dimension].scale;
    lines.push(Line::styled(format!("    1 {low}   3 {middle}   5 {high}"), theme::FOCUS));
    let remark = format!("{} {}", hand.remark.tags, hand.remark.note);
    let mut block = pane(&format!("{} · {done}", hand.remark.rater), false);
    if !remark.trim().is_empty() {
        block = block.title_bottom(clipped(&format!(" {} ", remark.trim()), inside(below).width.into()));
    }
    frame.render_widget(Paragraph::new(lines).block(block), below);
}
