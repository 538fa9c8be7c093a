//! Lays out a session's panes.

mod browser;
mod earlier;
mod hint;
mod lens;
mod lists;
mod observation;
mod panel;
mod pass_map;
mod tour;

use ratatui::Frame;
use ratatui::layout::Constraint::{self, Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::widgets::Paragraph;

use super::{Focus, Session};
use crate::app::tui::screens::keys::Keymap;
use crate::app::tui::widgets::{Scroll, inside, pane};

const THREE_COLUMNS_FROM: u16 = 130;
const CROWDED_CHECK_ROWS: usize = 2;

struct Panes {
    browser: Rect,
    trajectory: Rect,
    observation: Rect,
    steering: Rect,
    checks: Rect,
}

fn arrange(session: &Session, area: Rect) -> Panes {
    let steps = session.trajectory.branch().len() + usize::from(session.new_call().is_some());
    let step_rows = Length(steps.clamp(1, usize::from(area.height / 6).max(1)) as u16 + 2);
    // A log's two observations need the width more than the side panes do.
    let is_comparing = session.recorded().is_some() && !matches!(session.focus, Focus::Browser | Focus::Steering);
    if area.width >= THREE_COLUMNS_FROM && !is_comparing {
        let [browser, middle, right] = Layout::horizontal([Length(32), Fill(1), Length(area.width / 4)]).areas(area);
        let [trajectory, observation] = Layout::vertical([step_rows, Fill(1)]).areas(middle);
        let [steering, checks] = Layout::vertical([Fill(1), Fill(2)]).areas(right);
        return Panes { browser, trajectory, observation, steering, checks };
    }
    let is_reading = session.focus == Focus::Line && session.prompt.text().is_empty();
    let usual = two_columns(session, area, step_rows, is_comparing);
    let is_crowded =
        observation::rows_wanted(session, usual.observation) > usize::from(inside(usual.observation).height);
    if !is_reading || !is_crowded && session.tour.is_none() {
        return usual;
    }
    // A reply that does not fit takes the side column, and all that the other panes can spare.
    let check_rows = lists::check_lines(session, inside(area).width).len().clamp(1, CROWDED_CHECK_ROWS);
    let check_rows = if session.lens.is_some() { lens::ROWS } else { check_rows };
    let [trajectory, observation, checks] =
        Layout::vertical([Length(3), Fill(1), Length(check_rows as u16 + 2)]).areas(area);
    Panes { browser: Rect::ZERO, trajectory, observation, steering: Rect::ZERO, checks }
}

/// The pane in use takes room from the others.
fn two_columns(session: &Session, area: Rect, step_rows: Constraint, is_comparing: bool) -> Panes {
    let left = if matches!(session.focus, Focus::Browser | Focus::Steering) {
        area.width / 2
    } else if is_comparing || session.lens.is_some() && session.focus == Focus::Line {
        0
    } else {
        (area.width * 3 / 10).min(30)
    };
    let [left, right] = Layout::horizontal([Length(left), Fill(1)]).areas(area);
    let steering_share = if session.focus == Focus::Steering { 4 } else { 1 };
    let [browser, steering] = Layout::vertical([Fill(2), Fill(steering_share)]).areas(left);
    let most = if session.focus == Focus::Trajectory { area.height / 2 } else { area.height / 6 };
    let check_rows = match hint::lines(session, inside(right).width) {
        Some(_) => hint::ROWS.min(usize::from(area.height / 4)),
        None => lists::check_lines(session, inside(right).width).len().clamp(1, usize::from(most).max(1)),
    };
    let check_rows = if session.lens.is_some() { lens::ROWS } else { check_rows };
    let [trajectory, observation, checks] =
        Layout::vertical([step_rows, Fill(1), Length(check_rows as u16 + 2)]).areas(right);
    Panes { browser, trajectory, observation, steering, checks }
}

impl Session {
    /// The list that the mouse is over.
    pub fn list_at(&self, at: Position, area: Rect) -> Option<Focus> {
        let Panes { browser, trajectory, steering, .. } = arrange(self, tour::split(self, area)[0]);
        let lists = [(browser, Focus::Browser), (trajectory, Focus::Trajectory), (steering, Focus::Steering)];
        lists.into_iter().find(|(area, _)| area.contains(at) && self.panel.is_none()).map(|(_, list)| list)
    }
}

pub fn scroll(session: &Session, area: Rect) -> Option<Scroll> {
    match &session.panel {
        Some(panel) => panel::scroll(panel, session.trajectory.scenario().domain, area),
        None => Some(observation::scroll(session, arrange(session, tour::split(session, area)[0]).observation)),
    }
}

pub fn draw(frame: &mut Frame, session: &Session, keys: &Keymap, area: Rect) {
    if let Some(palette) = &session.palette {
        return panel::palette(frame, palette, keys, area);
    } else if let Some(panel) = &session.panel {
        return panel::draw(frame, panel, session.trajectory.scenario().domain, area);
    }
    let [area, caption] = tour::split(session, area);
    tour::caption(frame, session, caption);
    if session.shows_pair() {
        return tour::pair(frame, session, area);
    }
    let panes = arrange(session, area);
    browser::draw(frame, session, panes.browser);
    lists::trajectory(frame, session, panes.trajectory);
    observation::draw(frame, session, panes.observation);
    lists::steering(frame, session, panes.steering);
    match hint::lines(session, inside(panes.checks).width) {
        _ if session.lens.is_some() => lens::draw(frame, session, panes.checks),
        Some(lines) => frame.render_widget(Paragraph::new(lines).block(pane("Tool and task", false)), panes.checks),
        None => lists::checks(frame, session, panes.checks),
    }
}
