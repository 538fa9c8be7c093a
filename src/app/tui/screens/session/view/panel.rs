//! A probe's answer: its rows, above the observations of the one that is pointed at. And the palette.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use crate::app::tui::screens::keys::Keymap;
use crate::app::tui::screens::session::palette::{Choice, LAYERS, Palette, PaletteAction};
use crate::app::tui::screens::session::parts::Panel;
use crate::app::tui::widgets::{
    Page, Scroll, around_cursor, clipped, heat_scale, inside, pane, tagged_row, theme, wrapped,
};
use crate::lab::probe::Side;
use crate::sim::canvas::glyphs;
use crate::sim::scenario::Domain;

fn summary(panel: &Panel, area: Rect) -> Vec<Line<'static>> {
    wrapped(&panel.answer.summary, inside(area).width, theme::QUIET).into_iter().take(2).collect()
}

fn panes(panel: &Panel, area: Rect) -> [Rect; 2] {
    let rows = panel.answer.rows.len().min(usize::from(area.height / 3).max(1)) + summary(panel, area).len();
    Layout::vertical([Length(rows as u16 + 2), Fill(1)]).areas(area)
}

fn pages(panel: &Panel, domain: Domain, area: Rect) -> Vec<(&Side, Page, Rect)> {
    let sides = panel.answer.rows.get(panel.cursor).map_or(&[][..], |row| &row.sides);
    let areas = Layout::horizontal(sides.iter().map(|_| Fill(1))).split(panes(panel, area)[1]);
    let pages = sides.iter().zip(areas.iter()).map(|(side, &area)| {
        let mut glyphs = glyphs::of_spans(&side.spans);
        glyphs::mark_differing(&mut glyphs, &side.marked);
        glyphs::mark_heat(&mut glyphs, &side.heat);
        (side, Page::new(&glyphs, domain, panel.scroll, inside(area)), area)
    });
    pages.collect()
}

pub fn scroll(panel: &Panel, domain: Domain, area: Rect) -> Option<Scroll> {
    pages(panel, domain, area).into_iter().map(|(_, page, _)| page.scroll).max_by_key(|scroll| scroll.last_top)
}

pub fn draw(frame: &mut Frame, panel: &Panel, domain: Domain, area: Rect) {
    let list = panes(panel, area)[0];
    let rows = &panel.answer.rows;
    let mut lines = summary(panel, area);
    let body = inside(list);
    lines.extend(around_cursor(rows.len(), panel.cursor, body.height.saturating_sub(lines.len() as u16), |index| {
        let tag =
            Span::styled(format!(" {}", clipped(&rows[index].tag, usize::from(body.width) * 5 / 8)), theme::FOCUS);
        tagged_row(
            &rows[index].label,
            if index == panel.cursor { theme::CURSOR } else { theme::PLAIN },
            vec![tag],
            body.width,
        )
    }));
    let place = if rows.len() > 1 { format!(" · {} of {}", panel.cursor + 1, rows.len()) } else { String::new() };
    frame.render_widget(Paragraph::new(lines).block(pane(&format!("{}{place}", panel.answer.title), true)), list);
    for (side, page, area) in pages(panel, domain, area) {
        let scale = if side.heat.is_empty() { Line::default() } else { heat_scale("less", "more attention") };
        page.draw(frame, pane(&side.title, false).title_bottom(scale), area);
    }
}

pub fn palette(frame: &mut Frame, palette: &Palette, keys: &Keymap, area: Rect) {
    let choices = palette.choices();
    let body = inside(area);
    let lines = around_cursor(choices.len(), palette.cursor, body.height, |index| {
        let style = if index == palette.cursor { theme::CURSOR } else { theme::FOCUS };
        let Choice { name, purpose, action } = &choices[index];
        let key = keys
            .active(&LAYERS)
            .find(|bound| matches!(action, PaletteAction::Key(intent) if *intent == bound.intent()));
        let name = key.map_or_else(|| name.clone(), |key| format!("{name} ({})", key.label));
        vec![Line::from(vec![Span::styled(format!(" {name:<21}"), style), Span::raw(*purpose)])]
    });
    let title = if palette.query.is_empty() {
        "Type to find a probe or a command".into()
    } else {
        format!("Find: {}", palette.query)
    };
    frame.render_widget(Paragraph::new(lines).block(pane(&title, true)), area);
}
