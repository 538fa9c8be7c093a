//! The canvas as it fills; for a recorded call, beside what was recorded.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::{earlier, pass_map};
use crate::app::tui::screens::session::Session;
use crate::app::tui::widgets::{Page, Scroll, clipped, inside, pane, theme, wrapped};
use crate::lab::probe::Keep;
use crate::sim::canvas::glyphs::{self, Glyph, MASK};
use crate::sim::canvas::{Identity, Source, concatenate};
use crate::sim::episode::{Entry, Stage};
use crate::sim::text::name_of;

/// For the observation, however short.
const LEAST_ROWS: usize = 4;
/// A reply with more letters fills any screen, so it is not laid out only to be measured.
const MEASURED_LETTERS: usize = 8000;

fn current_glyphs(session: &Session) -> Vec<Glyph> {
    let pins = session.lens.as_ref().and_then(|lens| lens.pins.as_ref());
    let mut glyphs = pins.map_or_else(|| frame_glyphs(session), |pins| glyphs::of_frame(&pins.trace.start, 0));
    if let Some((lens, lens_view)) = session.lens.as_ref().zip(session.lens_view()) {
        super::lens::light(&mut glyphs, lens, &lens_view);
    }
    glyphs
}

fn frame_glyphs(session: &Session) -> Vec<Glyph> {
    let Some(showing) = session.playback.showing(&session.traces()) else { return Vec::new() };
    let mut glyphs = showing.glyphs();
    if let Some((_, revision)) = session.simulated().filter(|_| session.shows_result()) {
        let observation = &revision.observation;
        // A revision's text is no longer the trace's, so it has no probabilities.
        if !concatenate(&observation.spans).chars().eq(glyphs.iter().map(|glyph| glyph.letter)) {
            glyphs = glyphs::of_spans(&observation.spans);
        }
        match session.diff() {
            Some(diff) => {
                let differing: Vec<_> =
                    diff.differences.into_iter().filter_map(|difference| difference.predicted).collect();
                glyphs::mark_differing(&mut glyphs, &differing);
            }
            None => {
                let wrong: Vec<_> = observation.open_findings().filter_map(|finding| finding.span.clone()).collect();
                glyphs::mark_wrong(&mut glyphs, &wrong);
            }
        }
    }
    glyphs
}

/// A finished text beside the simulation: what was recorded, or a rival's answer.
struct Aside {
    title: String,
    caveat: Option<String>,
    page: Page,
    area: Rect,
}

/// The simulation's pane, and what shares its room.
struct Simulation {
    page: Page,
    area: Rect,
    map: Rect,
    earlier: Vec<Line<'static>>,
}

/// The panes stay still during playback, so they are sized for the run's first and last frames.
pub fn rows_wanted(session: &Session, area: Rect) -> usize {
    let traces = session.traces();
    let ends = traces.last().into_iter().flat_map(|trace| [0, trace.frames.len()].map(|frames| trace.after(frames)));
    let latest = session.simulated().map(|(_, revision)| glyphs::of_spans(&revision.observation.spans));
    let mut most = if traces.is_empty() { 0 } else { LEAST_ROWS };
    for glyphs in ends.map(|pieces| glyphs::of_frame(&pieces, 0)).chain(latest) {
        if glyphs.len() > MEASURED_LETTERS {
            return MEASURED_LETTERS;
        }
        most = most.max(Page::rows_wanted(&glyphs, inside(area).width));
    }
    most
}

/// The reply gets its room first, then the map, and then the earlier turns.
fn simulation(session: &Session, area: Rect, is_alone: bool) -> Simulation {
    let traces = session.traces();
    let wanted = if is_alone { rows_wanted(session, area).max(LEAST_ROWS) } else { usize::MAX };
    let spare = usize::from(inside(area).height).saturating_sub(wanted);
    let map_rows = traces.last().map_or(0, |trace| pass_map::height(trace, spare));
    let earlier = earlier::lines(session, inside(area).width, (spare - map_rows).saturating_sub(2));
    let earlier_rows = if earlier.is_empty() { 0 } else { earlier.len() + 2 };
    let [_, below] = Layout::vertical([Length(earlier_rows as u16), Fill(1)]).areas(area);
    let [area, map] = pass_map::split(below, wanted, map_rows);
    let page = Page::new(&current_glyphs(session), session.trajectory.scenario().domain, session.scroll, inside(area));
    Simulation { page, area, map, earlier }
}

/// Left to right: the recording, the simulation, the rival.
fn pages(session: &Session, area: Rect) -> (Vec<Aside>, Simulation) {
    let page =
        |glyphs: &[Glyph], area| Page::new(glyphs, session.trajectory.scenario().domain, session.scroll, inside(area));
    let aside = |title: &str, spans: &[_], marked: &[_], area| {
        let mut glyphs = glyphs::of_spans(spans);
        glyphs::mark_differing(&mut glyphs, marked);
        Aside { title: title.into(), caveat: None, page: page(&glyphs, area), area }
    };
    let recorded = session.recorded().and(session.step());
    let mut asides = Vec::new();
    let shown = [recorded.is_some(), true, session.rival.is_some()];
    let [left, middle, right] =
        Layout::horizontal(shown.map(|shown| if shown { Fill(1) } else { Length(0) })).areas(area);
    if let Some((_, recorded)) = recorded {
        let differing =
            session.diff().into_iter().flat_map(|diff| diff.differences).filter_map(|difference| difference.recorded);
        asides.push(aside(
            "Recorded · + and - decide this side",
            &recorded.observation.spans,
            &differing.collect::<Vec<_>>(),
            left,
        ));
    }
    match session.rival_answer().and_then(|answer| answer.rows.first()).map(|row| (&row.sides[..], &row.keep)) {
        Some(([_, side], Some(Keep::Branch(played)))) => {
            asides.push(Aside {
                caveat: played.0.trace.caveat(),
                ..aside(&side.title, &side.spans, &side.marked, right)
            });
        }
        _ if session.rival.is_some() => {
            asides.push(aside(if session.is_busy() { "Versus · waiting…" } else { "Versus" }, &[], &[], right));
        }
        _ => {}
    }
    let simulation = simulation(session, middle, asides.is_empty());
    (asides, simulation)
}

pub fn scroll(session: &Session, area: Rect) -> Scroll {
    let (asides, Simulation { page: simulated, .. }) = pages(session, area);
    asides
        .iter()
        .map(|aside| aside.page.scroll)
        .fold(simulated.scroll, |a, b| if b.last_top > a.last_top { b } else { a })
}

/// Without its brackets, where they would not fit.
pub fn caveat_line(caveat: String, width: u16) -> Line<'static> {
    let fits = caveat.len() + 4 <= usize::from(width);
    let text = caveat.split(" (").next().filter(|_| !fits).unwrap_or(&caveat);
    Line::styled(format!(" {} ", clipped(text, width.into())), theme::FOCUS)
}

pub fn legend(width: u16) -> Line<'static> {
    let item = |source: Source, name: &'static str| Span::styled(name, theme::source(source).2);
    let items = [
        Span::styled(format!("{MASK} mask"), theme::MASK),
        item(Source::State, "S state"),
        item(Source::Directive, "D directive"),
        item(Source::Schema, "anchor"),
        Span::raw(if width >= 73 { "M model, least sure token in %" } else { "M model" }),
    ];
    // Anchors and the model need telling apart most, so a narrow pane drops the items before them.
    let needed = |from: usize| items[from..].iter().map(|item| item.width() + 2).sum::<usize>() + 2;
    let first = (0..items.len()).find(|&from| needed(from) <= usize::from(width)).unwrap_or(items.len());
    items.into_iter().skip(first).flat_map(|item| [Span::raw(" "), item, Span::raw(" ")]).collect()
}

fn title(session: &Session) -> String {
    let traces = session.traces();
    let model = session.simulated().and_then(|(step, _)| step.model.as_ref()).filter(|_| session.rival.is_some());
    let name =
        model.map_or(if session.recorded().is_some() { "Predicted" } else { "Observation" }.into(), Identity::label);
    let Some(showing) = session.playback.showing(&traces) else { return name };
    let total: usize = traces.iter().map(|trace| trace.frames.len()).sum();
    if let Some(lens_view) =
        session.lens_view().filter(|_| session.lens.as_ref().is_some_and(|lens| lens.pins.is_some()))
    {
        return format!("Pinned at pass {} · enter resumes", lens_view.steps_before + lens_view.at.frames);
    }
    let is_outcome = !showing.is_last_trace
        || !showing.trace.is_streamed()
            && session
                .watched()
                .and_then(|running| running.traces.last())
                .is_some_and(|(stage, _)| *stage == Stage::Outcome);
    let grounding = session.simulated().map_or(session.settings.grounding, |(step, _)| step.settings.grounding);
    let progress = match (session.watched(), total) {
        (None, _) if showing.trace.is_streamed() => "streamed".to_owned(),
        (Some(_), _) if showing.trace.is_streamed() => "streaming…".to_owned(),
        (None, 0) => "no model text".to_owned(),
        (None, _) => format!("pass {}/{total}", showing.step),
        (Some(_), _) => format!("pass {}/…", showing.step),
    };
    let paused = if session.playback.paused { " · paused" } else { "" };
    format!("{} · {progress} · {}{paused}", if is_outcome { "Outcome" } else { &name }, name_of(&grounding))
}

pub fn draw(frame: &mut Frame, session: &Session, area: Rect) {
    let above = area;
    let (asides, Simulation { page, area, map, earlier }) = pages(session, area);
    if !earlier.is_empty() {
        frame.render_widget(
            Paragraph::new(earlier).block(pane("Earlier", false)),
            Rect { height: area.y - above.y, ..above },
        );
    }
    for Aside { title, caveat, page, area } in asides {
        page.draw(
            frame,
            pane(&title, false).title_bottom(caveat.map(|caveat| caveat_line(caveat, area.width)).unwrap_or_default()),
            area,
        );
    }
    let showing = session.playback.showing(&session.traces());
    if let Some(showing) = showing.as_ref().filter(|_| !map.is_empty()) {
        pass_map::draw(frame, showing, map);
    }
    let width = inside(area).width;
    let block = pane(&title(session), false);
    let prose = |text: &str| wrapped(text, width, theme::PLAIN);
    let hint = |text| wrapped(text, width, theme::QUIET);
    let lines = match (session.entry(), session.watched()) {
        (Some(Entry::Message(message)), _) => prose(&message.to_string()),
        (_, Some(running)) if running.traces.is_empty() => hint("Waiting for the model…"),
        (Some(_), None) if session.simulated().is_none() => {
            hint("Enter predicts this call. An action or a /directive starts a branch in its place.")
        }
        (None, None) => {
            let next = if session.suggestion.is_some() {
                "Press Enter to run the suggested action, or type your own."
            } else {
                "Type an action; Tab completes it."
            };
            [prose(&session.trajectory.scenario().task), vec![Line::default()], hint(next)].concat()
        }
        _ => {
            let remark = showing.and_then(|showing| showing.remasking().or_else(|| showing.trace.caveat()));
            let footing = remark.map_or_else(|| legend(area.width), |remark| caveat_line(remark, area.width));
            return page.draw(frame, block.title_bottom(footing), area);
        }
    };
    frame.render_widget(Paragraph::new(lines).block(block), area);
}
