//! Draws the screen in front, above the footer.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::{App, footer};
use crate::app::tui::screens::session::Focus;
use crate::app::tui::screens::sheet;
use crate::app::tui::widgets::theme;
use crate::sim::text::printable;

/// The screen, the message, the typed line and the key bar.
fn bands(app: &App, message_rows: usize) -> [Rect; 4] {
    let has_line = app.session.is_some() || app.outbox.typing.is_some();
    Layout::vertical([Fill(1), Length(message_rows as u16), Length(has_line.into()), Length(1)]).areas(app.area)
}

pub fn screen_area(app: &App) -> Rect {
    bands(app, footer::message(app).len())[0]
}

pub fn draw(frame: &mut Frame, app: &App) {
    match &app.outbox.sheet {
        Some(sheet) => sheet::draw(frame, sheet, &app.preferences.keys),
        None => draw_screen(frame, app),
    }
    app.preferences.colours.apply(frame.buffer_mut());
}

fn draw_screen(frame: &mut Frame, app: &App) {
    let message = footer::message(app);
    // The terminal may have been resized ahead of the event that says so.
    let [main, message_area, line, bar] = bands(app, message.len()).map(|band| band.intersection(frame.area()));
    frame.render_widget(Paragraph::new(message), message_area);
    frame.render_widget(footer::key_bar(app), bar);
    app.front().draw(frame, &app.preferences.keys, main);
    if let Some(status) = app.bridge.status().filter(|_| main.height > 0) {
        let status = Line::from(ratatui::text::Span::styled(printable(&status), theme::STRONG)).right_aligned();
        frame.render_widget(status, Rect { height: 1, width: main.width.saturating_sub(1), ..main });
    }
    if let Some(typing) = &app.outbox.typing {
        footer::typed_line(frame, &format!("{}: ", typing.field.label), &typing.prompt, None, true, line);
    } else if let Some(session) = app.session.as_ref().filter(|own| own.palette.is_none() && own.panel.is_none()) {
        let enter_is_free = session.running.is_none() && session.lens.is_none() && app.bridge.held().is_none();
        let suggestion = session.suggestion.as_deref().filter(|_| enter_is_free);
        let is_focused = session.focus == Focus::Line && !session.is_under_lens();
        footer::typed_line(frame, "> ", &session.prompt, suggestion, is_focused, line);
    }
}
