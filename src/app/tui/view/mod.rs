//! Draws the state. All text that the program did not write passes through `clipped`, `wrapped` or
//! `glyphs`, which make control characters harmless.

mod browser;
mod colours;
mod footer;
pub mod highlight;
mod lens;
mod library;
mod lists;
mod observation;
mod page;
mod panel;
mod picker;
mod rating;
mod report;
pub mod sheet;
mod theme;

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Paragraph};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::app::App;
use super::desk::Desk;
use super::session::{Focus, Session};
use crate::sim::canvas::glyphs;
use crate::sim::text::{abbreviate, printable};

pub use colours::{Colour, Colours, Hue, Theme};

const THREE_COLUMNS_FROM: u16 = 130;
const MAX_WRAPPED_LETTERS: usize = 4000;

pub struct Panes {
    pub browser: Rect,
    pub trajectory: Rect,
    observation: Rect,
    pub steering: Rect,
    checks: Rect,
}

/// The panes, the message, the action line and the key bar.
fn bands(app: &App, message_rows: usize) -> [Rect; 4] {
    Layout::vertical([
        Fill(1),
        Length(message_rows as u16),
        Length((app.session.is_some() || app.desk.typing().is_some()).into()),
        Length(1),
    ])
    .areas(app.screen)
}

/// Where the playground's panes are; `None` in the picker.
pub fn panes(app: &App) -> Option<Panes> {
    app.session.as_ref().map(|session| arrange(session, bands(app, footer::message(app).len())[0]))
}

#[derive(Clone, Copy)]
pub struct Scroll {
    pub top: usize,
    pub last_top: usize,
    pub height: usize,
}

impl Scroll {
    /// Says on the border which ways there is more.
    fn mark(self, block: Block) -> Block {
        let arrows =
            [(self.top > 0, "↑"), (self.top < self.last_top, "↓")].map(|(shown, arrow)| if shown { arrow } else { "" });
        if self.last_top == 0 {
            block
        } else {
            block.title_top(Line::from(format!(" {} ", arrows.concat())).right_aligned())
        }
    }
}

/// Where the pane that the scrolling keys move now stands.
pub fn scroll(app: &App) -> Option<Scroll> {
    let area = bands(app, footer::message(app).len())[0];
    match (&app.session, &app.desk) {
        (Some(session @ Session { panel: Some(panel), .. }), _) => {
            panel::scroll(panel, session.trajectory.scenario().domain, area)
        }
        (Some(session), _) => Some(observation::scroll(session, arrange(session, area).observation)),
        (None, Desk::Library(library)) => library::page(library, area).map(|page| page.scroll),
        (None, Desk::Rating(rating)) => rating::scroll(rating, area),
        (None, Desk::Report(reading)) => report::scroll(reading, area),
        (None, Desk::Picker) => None,
    }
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
    // On a small screen, the pane in use takes room from the others.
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
    let most = if session.focus == Focus::Trajectory { area.height / 2 } else { area.height / 7 };
    let check_rows = lists::check_lines(session, inside(right).width).len().clamp(1, usize::from(most).max(1));
    let check_rows = if session.lens.is_some() { lens::ROWS } else { check_rows };
    let [trajectory, observation, checks] =
        Layout::vertical([step_rows, Fill(1), Length(check_rows as u16 + 2)]).areas(right);
    Panes { browser, trajectory, observation, steering, checks }
}

pub fn draw(frame: &mut Frame, app: &App) {
    draw_screen(frame, app);
    app.preferences.colours.apply(frame.buffer_mut());
}

fn draw_screen(frame: &mut Frame, app: &App) {
    if let Some(sheet) = &app.outbox.sheet {
        return sheet::draw(frame, sheet, &app.preferences.keys);
    }
    let message = footer::message(app);
    // The terminal may have been resized ahead of the event that says so.
    let [main, message_area, line, bar] = bands(app, message.len()).map(|band| band.intersection(frame.area()));
    frame.render_widget(Paragraph::new(message), message_area);
    frame.render_widget(footer::key_bar(app), bar);
    let Some(session) = &app.session else {
        if let Some(typing) = app.desk.typing() {
            footer::typed_line(frame, &format!("{:?}: ", typing.field), &typing.prompt, None, true, line);
        }
        return match &app.desk {
            Desk::Picker => picker::draw(frame, &app.picker, main),
            Desk::Library(library) => library::draw(frame, library, main),
            Desk::Rating(rating) => rating::draw(frame, rating, main),
            Desk::Report(reading) => report::draw(frame, reading, main),
        };
    };
    if let Some(palette) = &session.palette {
        return panel::palette(frame, palette, &app.preferences.keys, main);
    } else if let Some(panel) = &session.panel {
        return panel::draw(frame, panel, session.trajectory.scenario().domain, main);
    }
    let panes = arrange(session, main);
    browser::draw(frame, session, panes.browser);
    lists::trajectory(frame, session, panes.trajectory);
    observation::draw(frame, session, panes.observation);
    lists::steering(frame, session, panes.steering);
    (if session.lens.is_some() { lens::draw } else { lists::checks })(frame, session, panes.checks);
    let enter_is_free = session.running.is_none() && session.lens.is_none() && app.guest.held().is_none();
    let suggestion = session.suggestion.as_deref().filter(|_| enter_is_free);
    let is_focused = session.focus == Focus::Line && !session.is_under_lens();
    footer::typed_line(frame, "> ", &session.prompt, suggestion, is_focused, line);
}

pub fn inside(area: Rect) -> Rect {
    area.inner(Margin::new(1, 1))
}

fn pane(title: &str, focused: bool) -> Block<'static> {
    let (border, style) = if focused { (BorderType::Thick, theme::FOCUS) } else { (BorderType::Rounded, theme::QUIET) };
    let block = Block::bordered().border_type(border).border_style(style).title_style(theme::PLAIN.not_dim());
    if title.is_empty() {
        block
    } else {
        block.title(Span::styled(format!(" {} ", clipped(title, 200)), theme::STRONG))
    }
}

fn one_line(text: &str) -> String {
    printable(text).replace('\n', "↵")
}

/// One row of at most `width` cells.
fn clipped(text: &str, width: usize) -> String {
    let text = one_line(&abbreviate(text, 4 * width));
    if text.width() <= width {
        return text;
    }
    let mut room = width.saturating_sub(1);
    let kept = text
        .chars()
        .take_while(|letter| room.checked_sub(letter.width().unwrap_or(0)).map(|left| room = left).is_some());
    kept.chain((width > 0).then_some('…')).collect()
}

fn wrapped(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let text = printable(&abbreviate(text.trim(), MAX_WRAPPED_LETTERS));
    let rows = textwrap::wrap(&text, usize::from(width).max(1));
    rows.into_iter().filter(|_| !text.is_empty()).map(|row| Line::styled(row.into_owned(), style)).collect()
}

/// Wrapped text that hangs from a symbol.
fn marked(symbol: char, text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let mut lines = wrapped(text, width.saturating_sub(2), style);
    for (index, line) in lines.iter_mut().enumerate() {
        line.spans.insert(0, Span::raw(format!("{} ", if index == 0 { symbol } else { ' ' })));
    }
    lines
}

/// The rows of the items around the cursor that fill `height`. Items out of view are never built.
fn around_cursor(
    count: usize,
    cursor: usize,
    height: u16,
    item: impl Fn(usize) -> Vec<Line<'static>>,
) -> Vec<Line<'static>> {
    let (height, cursor) = (usize::from(height), cursor.min(count.saturating_sub(1)));
    let mut lines = if count == 0 { Vec::new() } else { item(cursor) };
    let (mut above, mut below) = ((0..cursor).rev().peekable(), cursor + 1..count);
    while lines.len() < height && (above.peek().is_some() || !below.is_empty()) {
        if let Some(earlier) = above.next().map(&item) {
            let room = height - lines.len();
            lines.splice(..0, earlier[earlier.len().saturating_sub(room)..].iter().cloned());
        }
        lines.extend(below.next().into_iter().flat_map(&item));
    }
    lines
}
