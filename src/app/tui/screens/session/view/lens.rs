//! The token under the lens, and how the run went.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use crate::app::tui::screens::session::Session;
use crate::app::tui::screens::session::lens::LensView;
use crate::app::tui::screens::session::parts::{Heat, Lens};
use crate::app::tui::widgets::{clipped, heat_scale, inside, pane, theme, wrapped};
use crate::lab::probe::inspect::{Spot, alternative, belief, chart, forced, sparkline};
use crate::sim::canvas::glyphs::{self, Glyph};

pub const ROWS: usize = 4;

/// Adds the cursor and the heat to a frame's letters.
pub fn light(glyphs: &mut [Glyph], lens: &Lens, lens_view: &LensView) {
    glyphs::mark(glyphs, lens_view.chosen().as_slice(), |glyph| &mut glyph.is_chosen);
    let steps = lens_view.run.frames.len().max(2) as f32;
    for glyph in glyphs {
        glyph.heat = glyph.probability.filter(|_| glyph.step > 0).and_then(|probability| match lens.heat {
            Heat::Off => None,
            // Most tokens are nearly certain, so the scale spreads those out.
            Heat::Confidence => Some(1.0 + (1.0 - probability).max(1e-3).log10() / 3.0),
            Heat::Order => Some((glyph.step - 1) as f32 / (steps - 1.0)),
        });
    }
}

fn describe(spot: &Spot, lens_view: &LensView) -> String {
    let source = theme::source(spot.source).1;
    let text = crate::sim::json::spaced(&spot.text);
    match (spot.step, spot.probability) {
        (Some(step), Some(probability)) => {
            format!("{text} · {source} · pass {} · {probability:.3}", lens_view.steps_before + step)
        }
        (None, _) if spot.is_in_slot() => "a mask".into(),
        _ if lens_view.is_edited => format!("{text} · {source} · in edited text"),
        (Some(_), _) => format!("{text} · {source} · there from the start"),
        (None, _) => format!("{text} · anchored by the {source}"),
    }
}

pub fn draw(frame: &mut Frame, session: &Session, area: Rect) {
    let width = inside(area).width;
    let height = usize::from(inside(area).height);
    let lens_view = session.lens_view();
    let Some(((lens, lens_view), spot)) =
        session.lens.as_ref().zip(lens_view.as_ref()).zip(lens_view.as_ref().and_then(LensView::spot))
    else {
        let hint = wrapped("There is no token to point at. The palette lists the probes.", width, theme::QUIET);
        return frame.render_widget(Paragraph::new(hint).block(pane("Token", true)), area);
    };
    let seen = belief(lens_view.run, lens_view.at.frames, spot.piece, spot.cell)
        .filter(|_| spot.is_in_slot() && !lens_view.is_edited);
    let best: Vec<_> = seen
        .iter()
        .flat_map(|(_, belief)| belief.best.iter().enumerate())
        .map(|(rank, best)| alternative(rank, best))
        .collect();
    let when = seen.map(|(step, _)| format!("at {}:", lens_view.steps_before + step));
    let mut texts = vec![describe(spot, lens_view)];
    texts.extend(spot.own_choice.as_ref().map(forced));
    let is_tall = height >= ROWS + best.len() + 5;
    if is_tall {
        texts.extend(when.into_iter().chain(best).chain([String::new()]));
    } else {
        texts.push(when.into_iter().chain(best).collect::<Vec<_>>().join("  "));
    }
    let mut lines = Vec::new();
    for text in &texts {
        if is_tall && !text.is_empty() {
            lines.extend(wrapped(text, width, theme::PLAIN).into_iter().take(2));
        } else {
            lines.push(Line::raw(clipped(text, width.into())));
        }
    }

    let points = chart(lens_view.run);
    let masks: Vec<_> = points.iter().map(|point| point.masks_left as f32).collect();
    let entropies: Vec<_> = points.iter().filter_map(|point| point.entropy).collect();
    for (name, figures, decimals) in [("masks", masks, 0), ("entropy", entropies, 2)] {
        let bars = sparkline(&figures, usize::from(width).saturating_sub(14));
        let done = bars.chars().count() * lens_view.at.frames / figures.len().max(1);
        let now = figures.get(lens_view.at.frames.wrapping_sub(1)).map(|now| format!(" {now:.decimals$}"));
        lines.push(Line::from(vec![
            Span::styled(format!("{name:<8}"), theme::QUIET),
            Span::styled(String::from_iter(bars.chars().take(done)), theme::FOCUS),
            Span::styled(String::from_iter(bars.chars().skip(done)), theme::QUIET),
            Span::raw(now.unwrap_or_default()),
        ]));
    }
    let mut block = pane(if spot.is_in_slot() { &spot.field } else { "Anchor" }, true);
    if let Some([low, high]) = [None, Some(["sure", "unsure"]), Some(["first", "last"])][lens.heat as usize] {
        block = block.title_bottom(heat_scale(low, high));
    }
    frame.render_widget(Paragraph::new(lines).block(block), area);
}
