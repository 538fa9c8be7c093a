//! The tour's caption, and its pair of replies that fill side by side.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::observation::{caveat_line, legend};
use super::pass_map;
use crate::app::tui::screens::session::Session;
use crate::app::tui::screens::session::tour::{PAIR_CALL, PINS};
use crate::app::tui::widgets::{Page, inside, pane, theme, wrapped};
use crate::sim::canvas::glyphs;

fn text(session: &Session, area: Rect) -> Vec<Line<'static>> {
    let Some(tour) = &session.tour else { return Vec::new() };
    let (said, next) = tour.caption();
    let width = inside(area).width;
    [wrapped(said, width, theme::PLAIN), wrapped(next, width, theme::FOCUS)].concat()
}

/// The room for the session, and for the caption above it.
pub fn split(session: &Session, area: Rect) -> [Rect; 2] {
    let rows = text(session, area).len() as u16;
    let [caption, below] = Layout::vertical([Length(if rows == 0 { 0 } else { rows + 2 }), Fill(1)]).areas(area);
    [below, caption]
}

pub fn caption(frame: &mut Frame, session: &Session, area: Rect) {
    if let Some(tour) = &session.tour {
        frame.render_widget(Paragraph::new(text(session, area)).block(pane(&tour.title(), true)), area);
    }
}

pub fn pair(frame: &mut Frame, session: &Session, area: Rect) {
    let [call, below] = Layout::vertical([Length(1), Fill(1)]).areas(area);
    frame.render_widget(Line::styled(format!(" › {PAIR_CALL}"), theme::STRONG), call);
    let halves: [Rect; 2] = Layout::horizontal([Fill(1), Fill(1)]).areas(below);
    let Some((traces, showing)) = session.pair().zip(session.playback.showing(&session.traces())) else {
        let waiting = if session.is_busy() { "Waiting for the model…" } else { "The model gave no reply." };
        for (pin, half) in PINS.into_iter().zip(halves) {
            let lines = wrapped(waiting, inside(half).width, theme::QUIET);
            frame.render_widget(Paragraph::new(lines).block(pane(&format!("/{pin}"), false)), half);
        }
        return;
    };
    let finished = traces.map(|trace| glyphs::of_frame(&trace.after(trace.frames.len()), 0));
    let rows = finished.iter().map(|glyphs| Page::rows_wanted(glyphs, inside(halves[0]).width)).max().unwrap_or(0);
    for ((pin, trace), half) in PINS.into_iter().zip(traces).zip(halves) {
        let map_rows = pass_map::height(trace, usize::from(inside(half).height).saturating_sub(rows));
        let [reply, map] = pass_map::split(half, rows, map_rows);
        let in_step = showing.of(trace);
        let title = format!("/{pin} · pass {}/{}", in_step.frames, trace.frames.len());
        let footing = trace.caveat().map_or_else(|| legend(reply.width), |caveat| caveat_line(caveat, reply.width));
        let page = Page::new(&in_step.glyphs(), session.trajectory.scenario().domain, None, inside(reply));
        page.draw(frame, pane(&title, false).title_bottom(footing), reply);
        pass_map::draw(frame, &in_step, map);
    }
}
