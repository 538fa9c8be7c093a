//! Draws the screen in front, between the header and the footer.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::widgets::Paragraph;

use super::{App, footer, header};
use crate::app::tui::screens::session::Focus;
use crate::app::tui::screens::sheet;

/// The header, the screen, the message, the typed line and the key bar.
fn bands(app: &App, message_rows: usize) -> [Rect; 5] {
    let has_header = app.session.is_some() || !header::status(app).is_empty();
    let has_line = app.session.is_some() || app.outbox.typing.is_some();
    let rows = [Length(has_header.into()), Fill(1), Length(message_rows as u16), Length(has_line.into()), Length(1)];
    Layout::vertical(rows).areas(app.area)
}

pub fn screen_area(app: &App) -> Rect {
    bands(app, footer::message(app).len())[1]
}

pub fn draw(frame: &mut Frame, app: &App) {
    match &app.outbox.sheet {
        _ if app.tuning.is_shown => app.tuning.draw(frame, frame.area()),
        Some(sheet) => sheet::draw(frame, sheet, &app.preferences.keys),
        None => draw_screen(frame, app),
    }
    app.preferences.colours.apply(frame.buffer_mut());
}

fn draw_screen(frame: &mut Frame, app: &App) {
    let message = footer::message(app);
    // The terminal may have been resized ahead of the event that says so.
    let [top, main, message_area, line, bar] = bands(app, message.len()).map(|band| band.intersection(frame.area()));
    frame.render_widget(Paragraph::new(message), message_area);
    frame.render_widget(footer::key_bar(app), bar);
    app.front().draw(frame, &app.preferences.keys, main);
    frame.render_widget(header::line(app), top);
    if let Some(typing) = &app.outbox.typing {
        footer::typed_line(frame, &format!("{}: ", typing.field.label), &typing.prompt, None, true, line);
    } else if let Some(session) =
        app.session.as_ref().filter(|session| session.palette.is_none() && session.panel.is_none())
    {
        let enter_is_free = session.running.is_none() && session.lens.is_none() && app.bridge.held().is_none();
        let suggestion = session.suggestion.as_deref().filter(|_| enter_is_free && session.tour.is_none());
        let is_focused = session.focus == Focus::Line && !session.is_under_lens();
        footer::typed_line(frame, "> ", &session.prompt, suggestion, is_focused, line);
    }
}
