//! The canvas as it fills, with a gutter that gives each row's source and confidence in plain text.

use std::ops::Range;

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;
use unicode_width::UnicodeWidthChar;

use super::glyphs::{self, Glyph, MASK};
use super::highlight::{Syntax, colours};
use super::{inside, pane, theme, wrapped};
use crate::canvas::{Source, concatenate};
use crate::episode::{Entry, Stage};
use crate::tui::command::name_of;
use crate::tui::session::Session;

const GUTTER: usize = 6;
const UNSURE_BELOW: f32 = 0.7;
const HANGING_INDENT: usize = 2;

/// The observation laid out for one width and scrolled.
pub struct Page {
    lines: Vec<Vec<Glyph>>,
    rows: Vec<Row>,
    syntax: Syntax,
    pub top: usize,
    pub last_top: usize,
}

/// As much of a line as fits across the pane.
struct Row {
    line: usize,
    glyphs: Range<usize>,
    indent: usize,
}

impl Page {
    pub fn new(session: &Session, area: Rect) -> Self {
        let glyphs = current_glyphs(session);
        let as_json = glyphs::looks_like_json(&glyphs);
        let lines = glyphs::lines(&glyphs, as_json);
        let width = usize::from(area.width).saturating_sub(GUTTER).max(2);
        let rows: Vec<_> = lines.iter().enumerate().flat_map(|(index, line)| wrap(index, line, width)).collect();
        let height = usize::from(area.height);
        let last_top = rows.len().saturating_sub(height);
        let first_with = |wanted: fn(&Glyph) -> bool| {
            rows.iter().position(|row| lines[row.line][row.glyphs.clone()].iter().any(wanted))
        };
        let followed = first_with(|glyph| glyph.is_mask).or_else(|| first_with(|glyph| glyph.is_wrong || glyph.is_new));
        let top =
            session.scroll.unwrap_or_else(|| followed.map_or(0, |row| row.saturating_sub(height / 2))).min(last_top);
        let syntax = if as_json { Syntax::Json } else { Syntax::of_text(session.trajectory.scenario().domain) };
        Self { lines, rows, syntax, top, last_top }
    }

    fn row(&self, row: &Row) -> Line<'static> {
        let line = &self.lines[row.line];
        let colours = colours(self.syntax, &line.iter().map(|glyph| glyph.letter).collect::<String>());
        let mut byte: usize = line[..row.glyphs.start].iter().map(|glyph| glyph.letter.len_utf8()).sum();
        let mut spans = vec![gutter(&line[row.glyphs.clone()]), Span::raw(" ".repeat(row.indent))];
        for glyph in &line[row.glyphs.clone()] {
            let style = style_of(glyph, colours[byte]);
            byte += glyph.letter.len_utf8();
            match spans.last_mut().filter(|last| last.style == style) {
                Some(last) => last.content.to_mut().push(glyph.letter),
                None => spans.push(Span::styled(glyph.letter.to_string(), style)),
            }
        }
        spans.into()
    }
}

fn current_glyphs(session: &Session) -> Vec<Glyph> {
    let Some(showing) = session.playback.showing(&session.traces()) else { return Vec::new() };
    let mut glyphs = glyphs::of_frame(&showing.trace.after(showing.frames), showing.frames);
    if let Some((_, revision)) = session.step().filter(|_| session.shows_result()) {
        let observation = &revision.observation;
        // A revision's text is no longer the trace's, so it has no probabilities.
        if !concatenate(&observation.spans).chars().eq(glyphs.iter().map(|glyph| glyph.letter)) {
            glyphs = glyphs::of_spans(&observation.spans);
        }
        glyphs.iter_mut().for_each(|glyph| glyph.is_new = false);
        glyphs::mark_wrong(
            &mut glyphs,
            &observation.open_findings().filter_map(|finding| finding.span.clone()).collect::<Vec<_>>(),
        );
    }
    glyphs
}

fn wrap(index: usize, line: &[Glyph], width: usize) -> Vec<Row> {
    let hanging = (line.iter().take_while(|glyph| glyph.letter == ' ').count() + HANGING_INDENT).min(width / 2);
    let (mut rows, mut start) = (Vec::new(), 0);
    loop {
        let indent = if rows.is_empty() { 0 } else { hanging };
        let mut room = width - indent;
        let fits =
            |glyph: &&Glyph| room.checked_sub(glyph.letter.width().unwrap_or(0)).map(|left| room = left).is_some();
        let mut end = (start + line[start..].iter().take_while(fits).count().max(1)).min(line.len());
        if end < line.len() {
            let space = (start + (end - start) / 2..end).rfind(|&at| line[at].letter == ' ');
            end = space.map_or(end, |at| at + 1);
        }
        rows.push(Row { line: index, glyphs: start..end, indent });
        if end == line.len() {
            return rows;
        }
        start = end;
    }
}

fn style_of(glyph: &Glyph, syntax: Option<Color>) -> Style {
    let (.., own) = theme::source(glyph.source);
    let own = match (glyph.source, syntax) {
        // A diff read from the state keeps its red and green.
        (Source::Schema | Source::Model, Some(colour))
        | (Source::State, Some(colour @ (Color::Red | Color::Green))) => own.fg(colour),
        _ => own,
    };
    match glyph {
        Glyph { is_mask: true, .. } => theme::MASK,
        Glyph { is_wrong: true, .. } => theme::WRONG,
        Glyph { probability: Some(probability), .. } if *probability < UNSURE_BELOW => own.patch(theme::UNSURE),
        _ => own,
    }
}

/// The row's sources, or for the model alone its least sure token, and a cross if a finding points there.
fn gutter(row: &[Glyph]) -> Span<'static> {
    let mut letters: Vec<_> = row
        .iter()
        .filter(|glyph| !glyph.is_mask)
        .map(|glyph| theme::source(glyph.source).0)
        .filter(|&letter| letter != ' ')
        .collect();
    letters.sort_unstable();
    letters.dedup();
    let least = row.iter().filter_map(|glyph| glyph.probability).min_by(f32::total_cmp);
    let percent = least
        .filter(|_| letters.len() <= 2)
        .map(|least| format!("{:.0}", (100.0 * least).min(99.0)))
        .unwrap_or_default();
    let is_wrong = row.iter().any(|glyph| glyph.is_wrong);
    let label = format!("{:<2}{percent:>2}", String::from_iter(letters));
    Span::styled(
        format!("{label:<4.4}{} ", if is_wrong { '✗' } else { ' ' }),
        if is_wrong { theme::BAD } else { theme::QUIET },
    )
}

fn legend(width: u16) -> Line<'static> {
    let item = |source: Source| {
        let (letter, name, style) = theme::source(source);
        Span::styled(format!("{letter} {name}").trim().to_owned(), style)
    };
    let model = if width >= 64 { "M model, least sure token in %" } else { "M model %" };
    let items = [
        Span::styled(format!("{MASK} mask"), theme::MASK),
        item(Source::Schema),
        item(Source::State),
        item(Source::Directive),
        Span::raw(model),
    ];
    items.into_iter().flat_map(|item| [Span::raw(" "), item, Span::raw(" ")]).collect()
}

fn title(session: &Session) -> String {
    let traces = session.traces();
    let Some(showing) = session.playback.showing(&traces) else { return "Observation".into() };
    let total: usize = traces.iter().map(|trace| trace.frames.len()).sum();
    let is_outcome = !showing.is_last_trace
        || session
            .watched()
            .and_then(|running| running.traces.last())
            .is_some_and(|(stage, _)| *stage == Stage::Outcome);
    let grounding = session.step().map_or(session.settings.grounding, |(step, _)| step.settings.grounding);
    let progress = match (session.watched(), total) {
        (None, 0) => "no model text".to_owned(),
        (None, _) => format!("step {}/{total}", showing.step),
        (Some(_), _) => format!("step {}/…", showing.step),
    };
    let paused = if session.playback.paused { " · paused" } else { "" };
    format!("{} · {progress} · {}{paused}", if is_outcome { "Outcome" } else { "Observation" }, name_of(&grounding))
}

pub fn draw(frame: &mut Frame, session: &Session, area: Rect) {
    let body = inside(area);
    let mut block = pane(&title(session), false);
    let prose = |text: &str| wrapped(text, body.width, theme::PLAIN);
    let lines = match (session.entry(), session.watched()) {
        (Some(Entry::Message(message)), _) => prose(&message.to_string()),
        (None, Some(running)) if running.traces.is_empty() => {
            wrapped("Waiting for the model…", body.width, theme::QUIET)
        }
        (None, None) => {
            let hint = if session.suggestion.is_some() {
                "Press Enter to run the suggested action, or type your own."
            } else {
                "Type an action; Tab completes it."
            };
            [prose(&session.trajectory.scenario().task), vec![Line::default()], wrapped(hint, body.width, theme::QUIET)]
                .concat()
        }
        _ => {
            let page = Page::new(session, body);
            block = block.title_bottom(legend(area.width));
            if page.last_top > 0 {
                let more = format!(
                    " {}{} ",
                    if page.top > 0 { "↑" } else { "" },
                    if page.top < page.last_top { "↓" } else { "" }
                );
                block = block.title_top(Line::from(more).right_aligned());
            }
            page.rows.iter().skip(page.top).take(body.height.into()).map(|row| page.row(row)).collect()
        }
    };
    frame.render_widget(Paragraph::new(lines).block(block), area);
}
