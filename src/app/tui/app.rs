//! The playground's whole state, and the update that is the only thing to change it.

use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind};
use ratatui::layout::{Position, Rect};

use super::desk::Desk;
use super::event::{Effect, Event, FileJob, ModelStatus};
use super::guest::Guest;
use super::keys::{Intent, Keymap, Layer};
use super::session::{Focus, Outbox, Session};
use super::view::{self, Colours};
use crate::data::store::Summary;
use crate::lab::agent::Ending;
use crate::sim::episode::Settings;
use crate::sim::scenario::Line;
use crate::sim::scenario::action::{Message, Speaker};
use crate::sim::scenario::built_in::Listing;

/// Scenarios, then saved trajectories, under one cursor.
#[derive(Default)]
pub struct Picker {
    pub scenarios: Vec<Listing>,
    pub trajectories: Vec<Summary>,
    pub cursor: usize,
}

/// A page of text over the whole screen.
pub struct Sheet {
    pub content: Content,
    pub top: usize,
}

pub enum Content {
    /// With the keys that were in use.
    Help(Layer),
    Preview(Vec<String>),
    Figures(Vec<String>),
}

impl Sheet {
    pub fn preview(lines: Vec<String>) -> Self {
        Self { content: Content::Preview(lines), top: 0 }
    }
}

#[derive(Default)]
pub struct Preferences {
    pub keys: Keymap,
    pub colours: Colours,
}

pub struct App {
    pub preferences: Preferences,
    pub picker: Picker,
    pub desk: Desk,
    /// The desk shows while this is `None`.
    pub session: Option<Session>,
    /// Carried from one session to the next.
    settings: Settings,
    pub model: ModelStatus,
    pub guest: Guest,
    /// Why the store is behind the screen, if it is.
    pub unsaved: Option<String>,
    pub outbox: Outbox,
    pub screen: Rect,
}

impl App {
    pub fn new(scenarios: Vec<Listing>, settings: Settings, screen: Rect) -> Self {
        let picker = Picker { scenarios, ..Picker::default() };
        Self {
            preferences: Preferences::default(),
            picker,
            desk: Desk::default(),
            session: None,
            settings,
            model: ModelStatus::Loading,
            guest: Guest::default(),
            unsaved: None,
            outbox: Outbox::default(),
            screen,
        }
    }

    pub fn layers(&self) -> Vec<Layer> {
        let mut layers = self.session.as_ref().map_or_else(|| self.desk.layers(), Session::layers);
        if layers.starts_with(&[Layer::Line, Layer::Viewing]) && self.guest.held().is_some() {
            layers[0] = Layer::Held;
        }
        layers
    }

    /// How long until the next [`Event::Tick`]; `None` when nothing is playing.
    pub fn tick_delay(&self) -> Option<Duration> {
        self.session.as_ref().and_then(|session| session.playback.delay(&session.traces()))
    }

    pub fn update(&mut self, event: Event) -> Vec<Effect> {
        let outbox = &mut self.outbox;
        match (event, &mut self.session) {
            (Event::Key(key), _) if key.kind != KeyEventKind::Release => self.on_key(key),
            (Event::Wheel { at, rows }, _) => self.on_wheel(at, rows),
            (Event::Resize(size), _) => self.screen = Rect::from((Position::ORIGIN, size)),
            (Event::Signal(effect), _) => outbox.effects.push(effect),
            (Event::Model(status), _) => self.model = status,
            (Event::Notice(notice), _) => outbox.notice = Some(notice),
            (Event::Saved(failure), _) => self.unsaved = failure,
            (Event::Listed(trajectories), _) => (self.picker.trajectories, self.picker.cursor) = (trajectories, 0),
            (Event::Opened(trajectory, node), _) => {
                self.close();
                self.session.insert(Session::new(*trajectory, self.settings.clone())).open_at(node);
            }
            (event @ (Event::Library(_) | Event::Dealt(_) | Event::Edited(_) | Event::Paste(_)), None) => {
                match (event, &mut self.desk) {
                    (Event::Library(news), Desk::Library(library)) => library.on_news(news, outbox),
                    (Event::Dealt(hand), Desk::Rating(rating)) => rating.on_dealt(hand),
                    (Event::Edited(text), Desk::Rating(rating)) => rating.on_edited(text, outbox),
                    (Event::Paste(text), desk) => desk.on_paste(&text),
                    _ => {}
                }
            }
            (Event::FileChanged, Some(_)) if self.unsaved.is_none() => {
                outbox.effects.push(Effect::File(FileJob::Reload))
            }
            (Event::Revised(scenario, news), Some(session)) => {
                let revised = session.carry_over(*scenario);
                outbox.say(news);
                self.close();
                self.session = Some(revised);
            }
            (Event::Armed(directives), Some(session)) => session.arm(directives, outbox),
            (Event::Paste(text), Some(session)) => session.on_paste(&text, outbox),
            (Event::Progress { job, stage, progress }, Some(session)) => session.on_progress(job, stage, progress),
            (Event::Finished { job, result }, Some(session)) => session.on_finished(job, *result, outbox),
            (Event::Probing { job, done, parts }, Some(session)) => session.on_probing(job, done, parts),
            (Event::Probed { job, answer }, Some(session)) => session.on_probed(job, *answer, outbox),
            (Event::Edited(text), Some(session)) => session.on_edited(&text, outbox),
            (Event::Visit(visit), _) => self.guest.arrive(visit),
            (Event::Hold, _) => {
                self.guest.holds ^= true;
                outbox.say(if self.guest.holds {
                    "an agent's calls now wait for you"
                } else {
                    "an agent's calls now go through"
                });
            }
            (Event::AgentEnded(ending), session) => {
                if let (Ending::Finished(text), Some(session)) =
                    (&ending, session.as_mut().filter(|_| self.guest.episode_is_on_screen()))
                {
                    session.play(Line::Say(Message { speaker: Speaker::Agent, text: text.clone() }), outbox);
                }
                match ending {
                    Ending::Failed(_) => outbox.warn(ending.to_string()),
                    _ => outbox.say(ending.to_string()),
                }
            }
            (Event::Tick, Some(session)) => {
                let mut playback = session.playback.clone();
                playback.tick(&session.traces());
                session.playback = playback;
            }
            _ => {}
        }
        self.guest.tend(self.session.as_mut(), &mut self.outbox);
        std::mem::take(&mut self.outbox.effects)
    }

    fn close(&mut self) {
        self.guest.leave(&mut self.outbox);
        if let Some(session) = self.session.take() {
            self.outbox.effects.extend(session.is_busy().then_some(Effect::Cancel));
            (self.settings, self.unsaved) = (session.settings, None);
        }
    }

    fn on_key(&mut self, key: KeyEvent) {
        let intent = self.preferences.keys.intent_of(key, &self.layers());
        if intent == Some(Intent::Suspend) {
            return self.outbox.effects.push(Effect::Suspend);
        }
        self.outbox.next_key();
        if self.outbox.sheet.is_some() && (intent != Some(Intent::Quit) || key.code == KeyCode::Char('q')) {
            return match key.code {
                KeyCode::Up => self.scroll_sheet(-1),
                KeyCode::Down => self.scroll_sheet(1),
                KeyCode::PageUp => self.scroll_sheet(-10),
                KeyCode::PageDown => self.scroll_sheet(10),
                _ => self.outbox.sheet = None,
            };
        }
        match (intent, &mut self.session) {
            (Some(Intent::Help), _) => {
                self.outbox.sheet = Some(Sheet { content: Content::Help(self.layers()[0]), top: 0 })
            }
            (Some(leaving @ (Intent::Quit | Intent::Leave)), _)
                if self.unsaved.is_some() && !self.outbox.confirms(leaving) =>
            {
                self.outbox.effects.push(Effect::Save { revised: None });
                self.outbox
                    .ask(leaving, "Saving was tried again. The same key leaves, even if steps are still unsaved.");
            }
            (Some(Intent::Quit), _) => self.outbox.effects.push(Effect::Quit),
            (Some(Intent::Leave), _) => self.leave(),
            (Some(Intent::OpenLibrary), _) => self.desk = Desk::library(Default::default(), &mut self.outbox),
            (Some(Intent::OpenRating), _) => {
                let filter = if let Desk::Library(library) = &self.desk { Some(library.filter.clone()) } else { None };
                self.desk = Desk::rating(filter, &mut self.outbox);
            }
            (Some(Intent::Page(pages)), _) => self.scroll_observation(|height| pages * (height as isize - 1).max(1)),
            (Some(Intent::Release), Some(session)) => self.guest.go_on(session, &mut self.outbox),
            (Some(intent), Some(session)) => {
                if let Err(error) = session.on_intent(intent, &mut self.outbox) {
                    self.outbox.notice = Some(error.into());
                }
            }
            (None, Some(session)) => session.on_typing(key),
            (Some(Intent::Move(rows)), None) => self.move_on_desk(rows),
            (Some(Intent::Choose), None) if matches!(self.desk, Desk::Picker) => {
                self.outbox.effects.extend(self.picker.choice())
            }
            (intent, None) => {
                if let Err(error) = self.desk.on_key(key, intent, &mut self.outbox) {
                    self.outbox.notice = Some(error.into());
                }
            }
        }
    }

    /// From a trajectory to the library that it was opened from, and from anywhere else to the picker.
    fn leave(&mut self) {
        match (self.session.is_some(), &mut self.desk) {
            (true, Desk::Library(library)) => library.search(library.filter.clone(), &mut self.outbox),
            _ => {
                self.desk = Desk::Picker;
                self.outbox.effects.push(Effect::List);
            }
        }
        self.close();
    }

    fn move_on_desk(&mut self, rows: isize) {
        match &mut self.desk {
            Desk::Picker => self.picker.move_by(rows),
            Desk::Library(library) if library.typing.is_none() => {
                library.on_intent(Intent::Move(rows), &mut self.outbox)
            }
            Desk::Report(reading) => reading.on_intent(Intent::Move(rows), &mut self.outbox),
            _ => self.scroll_observation(|_| rows),
        }
    }

    fn scroll_sheet(&mut self, rows: isize) {
        if let Some(sheet) = &mut self.outbox.sheet {
            sheet.top = sheet.top.saturating_add_signed(rows).min(view::sheet::last_top(
                sheet,
                &self.preferences.keys,
                self.screen,
            ));
        }
    }

    fn scroll_observation(&mut self, rows: impl Fn(usize) -> isize) {
        let Some(view::Scroll { top, last_top, height }) = view::scroll(self) else { return };
        let top = top.saturating_add_signed(rows(height)).min(last_top);
        match (&mut self.session, &mut self.desk) {
            (Some(Session { panel: Some(panel), .. }), _) => panel.scroll = Some(top),
            (Some(session), _) => session.scroll = Some(top),
            (None, Desk::Library(library)) => library.scroll = top,
            (None, Desk::Rating(rating)) => rating.scrolls[usize::from(!rating.in_context)] = top,
            (None, Desk::Report(reading)) => reading.scroll = Some(top),
            (None, Desk::Picker) => {}
        }
    }

    fn on_wheel(&mut self, at: Position, rows: isize) {
        let (Some(panes), None) = (view::panes(self), &self.outbox.sheet) else {
            return if self.outbox.sheet.is_some() { self.scroll_sheet(rows) } else { self.move_on_desk(rows) };
        };
        let lists =
            [(panes.browser, Focus::Browser), (panes.trajectory, Focus::Trajectory), (panes.steering, Focus::Steering)];
        match lists.into_iter().find(|(area, _)| area.contains(at)).zip(self.session.as_mut()) {
            Some(((_, pane), session)) if session.panel.is_none() => session.move_in(pane, rows),
            _ => self.scroll_observation(|_| 3 * rows),
        }
    }
}

impl Picker {
    fn move_by(&mut self, rows: isize) {
        self.cursor = self
            .cursor
            .saturating_add_signed(rows)
            .min((self.scenarios.len() + self.trajectories.len()).saturating_sub(1));
    }

    fn choice(&self) -> Option<Effect> {
        match self.scenarios.get(self.cursor) {
            Some(listing) => Some(Effect::OpenScenario(listing.name.clone())),
            None => self
                .trajectories
                .get(self.cursor - self.scenarios.len())
                .map(|summary| Effect::Reopen(summary.id, None)),
        }
    }
}
