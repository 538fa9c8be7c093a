//! Takes each event, and hands on to the screen in front those that are not the frame's own.

use anyhow::Result;
use crossterm::event::{KeyCode, KeyEvent, KeyEventKind};
use ratatui::layout::{Position, Rect};

use super::{App, view};
use crate::app::tui::event::{Effect, Event, FileJob, TuneRequest};
use crate::app::tui::screens::keys::Intent;
use crate::app::tui::screens::session::Session;
use crate::app::tui::screens::sheet::{self, Content, Sheet};
use crate::app::tui::screens::{PickerScreen, Screen};
use crate::app::tui::widgets::Scroll;
use crate::lab::agent::Ending;
use crate::sim::episode::Trajectory;
use crate::sim::scenario::action::{Message, Speaker};
use crate::sim::scenario::{Line, built_in};

impl App {
    pub fn update(&mut self, event: Event) -> Vec<Effect> {
        if let Err(error) = self.on_event(event) {
            self.outbox.notice = Some(error.into());
        }
        self.bridge.tend(self.session.as_mut(), &mut self.outbox);
        let mut effects = std::mem::take(&mut self.outbox.effects);
        // `:tune` alone shows a finished run's figures before it would begin another.
        effects.retain(|effect| {
            !(matches!(effect, Effect::Tune(TuneRequest::Start(None))) && self.tuning.show_figures(&mut self.outbox))
        });
        effects
    }

    fn on_event(&mut self, event: Event) -> Result<()> {
        let outbox = &mut self.outbox;
        match (event, &mut self.session) {
            (Event::Key(key), _) if key.kind != KeyEventKind::Release => self.on_key(key)?,
            (Event::Wheel { at, rows }, _) => self.on_wheel(at, rows)?,
            (Event::Resize(size), _) => self.area = Rect::from((Position::ORIGIN, size)),
            (Event::Signal(effect), _) => outbox.effects.push(effect),
            (Event::Model(status), _) => self.model = status,
            (Event::Identified(identity), _) => self.identity = Some(identity),
            (Event::Notice(notice), _) => outbox.notice = Some(notice),
            (Event::Tuning(news), _) => self.tuning.update(news, outbox),
            (Event::Saved(failure), _) => self.unsaved = failure,
            (Event::Opened(trajectory, node), _) => {
                self.close();
                let mut settings = self.settings.clone();
                settings.grounding = trajectory.scenario().grounding.unwrap_or(settings.grounding);
                let is_tour = built_in::is_tour(trajectory.scenario()) && trajectory.nodes().is_empty();
                let session = self.session.insert(Session::new(*trajectory, settings));
                session.open_at(node);
                self.outbox.effects.push(Effect::Recall);
                if is_tour {
                    session.begin_tour(&mut self.outbox)?;
                }
            }
            (Event::Paste(text), None) if let Some(typing) = &mut outbox.typing => {
                _ = typing.prompt.insert(&text.replace(['\r', '\n'], " "))
            }
            (Event::FileChanged, Some(_)) if self.unsaved.is_none() => {
                outbox.effects.push(Effect::File(FileJob::Reload))
            }
            (Event::Revised(scenario, news), Some(session)) => {
                let revised = session.carry_over(*scenario);
                let changed = revised.changed_replies.len();
                outbox.say(if changed == 0 {
                    news
                } else {
                    format!("{news}; it changes {changed} of your replies, which :changes shows")
                });
                self.close();
                self.session = Some(revised);
            }
            // The user may have gone on to another scenario meanwhile.
            (Event::Dealt(dealt), Some(session))
                if dealt.source.digest == session.trajectory.scenario().source.digest =>
            {
                let seed = dealt.dealt_task().map_or(0, |task| task.seed);
                outbox
                    .say(format!("task {seed}: Enter plays its solution, and a line that starts with agent: answers"));
                outbox.effects.push(Effect::Start(Box::new(Trajectory::new(dealt))));
            }
            (Event::AgentCall(visit), _) => self.bridge.arrive(visit),
            (Event::Listening(url), _) => {
                outbox.say(format!("agents can call {url} and {url}/mcp; :hold makes them wait"));
                self.bridge.url = Some(url);
            }
            (Event::Hold(tool), _) => {
                self.bridge.holds = tool.is_some() || !self.bridge.holds;
                self.bridge.held_tool = tool;
                outbox.say(if self.bridge.holds {
                    "an agent's calls now wait for you"
                } else {
                    "an agent's calls now go through"
                });
            }
            (Event::AgentEnded(ending), session) => {
                if let (Ending::Finished(text), Some(session)) =
                    (&ending, session.as_mut().filter(|_| self.bridge.episode_is_on_screen()))
                {
                    session.play(Line::Say(Message { speaker: Speaker::Agent, text: text.clone() }), outbox);
                }
                match ending {
                    Ending::Failed(_) => outbox.warn(ending.to_string()),
                    _ => outbox.say(ending.to_string()),
                }
            }
            // A count or a list may arrive after a step has been opened over its screen.
            (event @ Event::Store(_), _) => self.screen.on_event(event, outbox),
            (event, Some(session)) => session.on_event(event, outbox),
            (event, None) => self.screen.on_event(event, outbox),
        }
        Ok(())
    }

    fn close(&mut self) {
        self.bridge.leave(&mut self.outbox);
        if let Some(session) = self.session.take() {
            self.outbox.effects.extend(session.is_busy().then_some(Effect::Cancel));
            self.settings = session.settings;
            self.unsaved = None;
        }
    }

    pub fn show(&mut self, screen: Box<dyn Screen>) {
        self.screen = screen;
        self.screen.refresh(&mut self.outbox);
    }

    fn on_key(&mut self, key: KeyEvent) -> Result<()> {
        let intent = self.preferences.keys.intent_of(key, &self.layers());
        if intent == Some(Intent::Suspend) {
            self.outbox.effects.push(Effect::Suspend);
            return Ok(());
        }
        self.outbox.next_key();
        match (intent, &mut self.session) {
            _ if std::mem::take(&mut self.tuning.is_shown) => {}
            _ if let Some(sheet) = &mut self.outbox.sheet
                && (intent != Some(Intent::Quit) || key.modifiers.is_empty()) =>
            {
                match key.code {
                    KeyCode::Up => self.scroll_sheet(-1),
                    KeyCode::Down => self.scroll_sheet(1),
                    KeyCode::PageUp => self.scroll_sheet(-10),
                    KeyCode::PageDown => self.scroll_sheet(10),
                    _ if sheet.search(key) => {}
                    _ => self.outbox.sheet = None,
                }
            }
            (Some(Intent::Help), _) => self.outbox.sheet = Some(Sheet::new(Content::Help(self.front().layers(), None))),
            (Some(leaving @ (Intent::Quit | Intent::Leave)), _)
                if self.unsaved.is_some() && !self.outbox.confirms(leaving) =>
            {
                self.outbox.effects.push(Effect::Save { revised: None });
                self.outbox
                    .ask(leaving, "Saving was tried again. The same key leaves, even if steps are still unsaved.");
            }
            (Some(Intent::Quit), _) => self.outbox.effects.push(Effect::Quit),
            (Some(Intent::Leave), None) => self.show(Box::new(PickerScreen::new(self.scenarios.clone()))),
            (Some(Intent::Leave), Some(_)) => {
                self.screen.refresh(&mut self.outbox);
                self.close();
            }
            (Some(Intent::Page(pages)), _) => self.scroll(|height| pages * (height as isize - 1).max(1)),
            (Some(Intent::Release), Some(session)) => self.bridge.go_on(session, &mut self.outbox),
            (Some(intent), Some(session)) => session.on_intent(intent, &mut self.outbox)?,
            (None, Some(session)) => session.on_typing(key),
            (_, None) if let Some(typing) = &mut self.outbox.typing => match intent {
                Some(Intent::Submit) => {
                    let field = typing.field;
                    let text = typing.prompt.text().trim().to_owned();
                    self.screen.on_typed(field, &text, &mut self.outbox)?;
                    self.outbox.typing = None;
                }
                Some(Intent::Complete) => typing.prompt.complete(typing.completions()),
                Some(Intent::Escape) => self.outbox.typing = None,
                _ => {
                    let _ = typing.prompt.edit(key);
                    self.screen.on_typing(typing.field, typing.prompt.text());
                }
            },
            (Some(Intent::Move(rows)), None) if !self.screen.has_cursor() => self.scroll(|_| rows),
            (Some(intent), None) if let Some(next) = self.screen.opens(intent) => self.show(next),
            (Some(intent), None) => self.screen.on_intent(intent, &mut self.outbox)?,
            (None, None) => {}
        }
        Ok(())
    }

    fn scroll_sheet(&mut self, rows: isize) {
        if let Some(sheet) = &mut self.outbox.sheet {
            let last_top = sheet::last_top(sheet, &self.preferences.keys, self.area);
            sheet.top = sheet.top.saturating_add_signed(rows).min(last_top);
        }
    }

    fn scroll(&mut self, rows: impl Fn(usize) -> isize) {
        if let Some(Scroll { top, last_top, height }) = self.front().scroll(view::screen_area(self)) {
            self.front_mut().scroll_to(top.saturating_add_signed(rows(height)).min(last_top));
        }
    }

    fn on_wheel(&mut self, at: Position, rows: isize) -> Result<()> {
        let area = view::screen_area(self);
        match &mut self.session {
            _ if self.outbox.sheet.is_some() => self.scroll_sheet(rows),
            Some(session) if let Some(list) = session.list_at(at, area) => session.move_in(list, rows),
            Some(_) => self.scroll(|_| 3 * rows),
            // A field that is being typed is about the item under the cursor, so that must stay.
            None if self.outbox.typing.is_some() || !self.screen.has_cursor() => self.scroll(|_| rows),
            None => self.screen.on_intent(Intent::Move(rows), &mut self.outbox)?,
        }
        Ok(())
    }
}
