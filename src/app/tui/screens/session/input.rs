//! What each key does to a session.

use anyhow::Result;
use crossterm::event::KeyEvent;

use super::browser::Tab;
use super::command::Command;
use super::complete::{call_start, complete};
use super::parts::Task;
use super::{Focus, Session};
use crate::app::tui::event::{Effect, FileJob, Notice};
use crate::app::tui::screens::Outbox;
use crate::app::tui::screens::keys::Intent;
use crate::sim::episode::{Decision, Setting};
use crate::sim::json::spaced;
use crate::sim::scenario::Line;
use crate::sim::world::Grounding;

impl Session {
    /// A key that no binding wants is typing, wherever the focus was.
    pub fn on_typing(&mut self, key: KeyEvent) {
        if self.palette.is_some() {
            self.type_in_palette(key);
        } else if self.panel.is_none() && self.prompt.edit(key) {
            self.focus = Focus::Line;
        }
    }

    pub fn on_paste(&mut self, text: &str, outbox: &mut Outbox) {
        self.focus = Focus::Line;
        self.panel = None;
        self.palette = None;
        outbox.next_key();
        // Pasted JSON is often indented over lines; a line break must never act as Enter.
        let lines: Vec<_> = text.split(['\r', '\n']).filter(|line| !line.trim().is_empty()).collect();
        let one_line = if let [only] = lines[..] {
            only.to_owned()
        } else {
            lines.iter().map(|line| line.trim()).collect::<Vec<_>>().join(" ")
        };
        if !self.prompt.insert(&one_line) {
            outbox.warn(format!(
                "that paste is longer than an action may be ({} KB)",
                crate::sim::scenario::action::MAX_ACTION_BYTES >> 10
            ));
        }
    }

    pub(super) fn act(&mut self, intent: Intent, outbox: &mut Outbox) -> Result<()> {
        if self.palette.is_some() {
            return self.on_palette(intent, outbox);
        } else if self.panel.is_some() {
            return self.on_panel(intent, outbox);
        } else if self.is_under_lens()
            && !(intent == Intent::Escape && self.is_busy())
            && self.on_lens(intent, outbox)?
        {
            return Ok(());
        }
        match intent {
            Intent::Lens if self.is_under_lens() => self.lens = None,
            Intent::Lens => self.open_lens()?,
            Intent::NextStop => self.go_on_with_tour(outbox)?,
            Intent::LeaveTour => self.leave_tour(outbox),
            Intent::Palette => self.palette = Some(Default::default()),
            Intent::Run(command) => self.command(Command::parse(command)?, outbox)?,
            Intent::Begin(text) => {
                self.begin(text);
                outbox.notice = Command::parse(&text[1..]).err().map(|usage| Notice::Info(usage.to_string()));
            }
            Intent::Submit => self.submit(outbox.confirms(intent), outbox)?,
            Intent::Complete => match self.suggestion.clone().filter(|_| self.prompt.text().is_empty()) {
                Some(suggestion) => self.prompt.set(suggestion),
                None => self.prompt.complete(complete(self.prompt.before_cursor(), &self.trajectory.now)),
            },
            Intent::Escape if self.is_busy() => self.cancel(outbox),
            Intent::Escape if self.focus != Focus::Line => self.focus = Focus::Line,
            Intent::Escape if !self.prompt.text().is_empty() => {
                let abandoned = self.prompt.text().to_owned();
                self.prompt.finish(&abandoned);
            }
            Intent::Escape if let Some(node) = self.replacing => self.return_to_log(node, outbox)?,
            Intent::Escape | Intent::Skip => self.playback.skip(),
            Intent::Move(rows) => self.move_in(self.focus, rows),
            Intent::SelectStep(rows) => self.move_in(Focus::Trajectory, rows),
            Intent::Sideways(by) => self.sideways(by, outbox)?,
            Intent::Choose if self.focus == Focus::Steering => self.enqueue(Task::Toggle(self.steering_cursor), outbox),
            Intent::Choose => self.use_browsed(),
            Intent::Remove => {
                self.enqueue(Task::Clear(Some(self.steering_cursor)), outbox);
                self.move_in(Focus::Steering, 0);
            }
            Intent::NextPane => self.next_pane(),
            Intent::Steer | Intent::Command => {
                self.focus = Focus::Line;
                self.prompt.insert(if intent == Intent::Steer { "/" } else { ":" });
            }
            Intent::Accept => self.decide(Decision::Accepted, outbox.confirms(intent), outbox),
            Intent::Reject => self.decide(Decision::Rejected, true, outbox),
            Intent::Correct => self.correct(outbox)?,
            Intent::Retry => match self.selected.filter(|_| self.step().is_some()) {
                Some(node) => self.enqueue(Task::Retry(node), outbox),
                None => outbox.say("there is no finished call to retry"),
            },
            Intent::Pause | Intent::Scrub(_) | Intent::Rewind | Intent::Speed(_) => {
                self.control_playback(intent, outbox)
            }
            Intent::Grounding => {
                let next = match self.settings.grounding {
                    Grounding::Schema => Grounding::State,
                    Grounding::State => Grounding::None,
                    Grounding::None => Grounding::Schema,
                };
                self.command(Command::Setting(Setting::Grounding(next)), outbox)?;
            }
            Intent::Copy => self.command(Command::Copy, outbox)?,
            Intent::Export => outbox.effects.push(Effect::File(FileJob::Export(None))),
            Intent::Edit => outbox.effects.push(Effect::File(FileJob::Edit)),
            // The rest belong to the screens around the session.
            _ => {}
        }
        Ok(())
    }

    pub(super) fn begin(&mut self, text: &str) {
        self.focus = Focus::Line;
        self.prompt.set(text.to_owned());
    }

    pub(super) fn open_lens(&mut self) -> Result<()> {
        anyhow::ensure!(
            self.step().is_some() || self.watched().is_some(),
            "there is nothing to probe yet; make a call first"
        );
        self.lens.get_or_insert_default();
        self.focus = Focus::Line;
        // A frame that kept moving could not be pointed at.
        let mut playback = self.playback.clone();
        let traces = self.traces();
        if !self.shows_result() {
            playback.scrub(0, &traces);
        }
        self.playback = playback;
        Ok(())
    }

    fn control_playback(&mut self, intent: Intent, outbox: &mut Outbox) {
        let mut playback = self.playback.clone();
        let traces = self.traces();
        match intent {
            Intent::Scrub(by) => playback.scrub(by, &traces),
            Intent::Rewind => playback.scrub(isize::MIN, &traces),
            Intent::Speed(by) => {
                playback.change_speed(by, &traces);
                outbox.say(format!("playback speed: {}", playback.speed()));
            }
            _ => playback.toggle(&traces, self.watched().is_some()),
        }
        self.playback = playback;
        self.scroll = None;
    }

    /// What is wrong with the line as typed so far, once there is enough of it to tell.
    pub fn line_problem(&self) -> Option<String> {
        let text = self.prompt.text().trim();
        let scenario = self.trajectory.scenario();
        if text.starts_with([':', '/']) || !text.ends_with([')', '}', ']']) {
            return None;
        }
        match Line::parse(text, scenario) {
            Ok(Line::Calls(calls)) => {
                calls.iter().find_map(|call| scenario.objection(call)).map(|objection| objection.message)
            }
            Ok(_) => None,
            Err(error) => Some(format!("{error:#}")),
        }
    }

    fn submit(&mut self, confirmed: bool, outbox: &mut Outbox) -> Result<()> {
        let typed = Some(self.prompt.text().trim().to_owned()).filter(|text| !text.is_empty());
        // The suggestion follows from finished steps, so a second Enter would only repeat the running one.
        let Some(text) = typed.or_else(|| self.suggestion.clone().filter(|_| self.running.is_none())) else {
            match self.next_to_predict().filter(|_| self.running.is_none()) {
                Some(node) => self.predict(node, outbox),
                None => self.playback.skip(),
            }
            return Ok(());
        };
        if let Some(command) = text.strip_prefix(':') {
            let command = Command::parse(command)?;
            self.finish_line(&text, outbox);
            return self.command(command, outbox);
        }
        let line = Line::parse(&text, self.trajectory.scenario())?;
        if let (Line::Calls(calls), false) = (&line, confirmed)
            && let Some(objection) = calls.iter().find_map(|call| self.trajectory.scenario().objection(call))
        {
            outbox.ask(Intent::Submit, format!("{} Enter again sends it anyway.", sentence(&objection.message)));
            return Ok(());
        }
        self.finish_line(&text, outbox);
        self.lens = None;
        self.play(line, outbox);
        Ok(())
    }

    fn finish_line(&mut self, text: &str, outbox: &mut Outbox) {
        self.prompt.finish(text);
        outbox.effects.push(Effect::Remember(text.to_owned()));
    }

    pub fn move_in(&mut self, pane: Focus, rows: isize) {
        match pane {
            Focus::Line => self.prompt.recall(rows),
            Focus::Browser => self.browser.move_by(rows, &self.trajectory.now),
            Focus::Steering => {
                let last = self.trajectory.now.steering.directives.len().saturating_sub(1);
                self.steering_cursor = self.steering_cursor.saturating_add_signed(rows).min(last);
            }
            Focus::Trajectory => {
                let branch = self.trajectory.branch();
                let at = branch.iter().position(|&node| Some(node) == self.selected).unwrap_or(branch.len());
                let last = (branch.len() + usize::from(self.new_call().is_some())).saturating_sub(1);
                self.show(branch.get(at.saturating_add_signed(rows).min(last)).copied());
            }
        }
    }

    fn sideways(&mut self, by: isize, outbox: &mut Outbox) -> Result<()> {
        match (self.focus, self.selected) {
            (Focus::Browser, _) if by < 0 => self.browser.leave(),
            (Focus::Browser, _) => drop(self.browser.enter(&self.trajectory.now)),
            (_, Some(node)) if !self.is_busy() && self.trajectory.alternatives(node).len() > 1 => {
                let alternatives = self.trajectory.alternatives(node);
                let at = alternatives.iter().position(|&other| other == node).unwrap_or(0);
                let other = alternatives[(at + alternatives.len()).saturating_add_signed(by) % alternatives.len()];
                self.trajectory.move_to(Some(self.trajectory.tip_below(other)))?;
                self.show(Some(other));
                self.changed(None, outbox);
            }
            _ => self.control_playback(Intent::Scrub(by), outbox),
        }
        Ok(())
    }

    fn use_browsed(&mut self) {
        let now = &self.trajectory.now;
        let text = match self.browser.tab {
            Tab::Tools => now.scenario.tools.get(self.browser.cursor(now)).map(call_start),
            Tab::Rules => None,
            Tab::State => self
                .browser
                .enter(now)
                .map(|value| if now.scenario.takes_commands() { value.to_text() } else { spaced(value) }),
        };
        if let Some(text) = text {
            self.prompt.insert(&text);
            self.focus = Focus::Line;
        }
    }

    fn next_pane(&mut self) {
        (self.focus, self.browser.tab) = match (self.focus, self.browser.tab) {
            (Focus::Line, tab) => (Focus::Trajectory, tab),
            (Focus::Trajectory, _) => (Focus::Browser, Tab::Tools),
            (Focus::Browser, Tab::Tools) => (Focus::Browser, Tab::Rules),
            (Focus::Browser, Tab::Rules) => (Focus::Browser, Tab::State),
            (Focus::Browser, Tab::State) => (Focus::Steering, Tab::State),
            (Focus::Steering, tab) => (Focus::Line, tab),
        };
    }

    pub(super) fn decide(&mut self, decision: Decision, confirmed: bool, outbox: &mut Outbox) {
        let (Some(node), Some((_, revision))) = (self.selected, self.step()) else {
            return outbox.say("there is no finished call on screen");
        };
        let decision = Some(decision).filter(|&new| Some(new) != revision.decision);
        let findings = revision.observation.open_findings().count();
        self.playback.skip();
        if decision.is_some() && findings > 0 && !confirmed {
            return outbox.ask(
                Intent::Accept,
                format!(
                    "This step has {findings} open {}. + again accepts it anyway.",
                    if findings == 1 { "finding" } else { "findings" }
                ),
            );
        }
        if let Some(decision) = decision.filter(|_| self.recorded().is_some()) {
            outbox.say(format!(
                "{} the recorded reply; its prediction is a step of its own, in the library",
                decision.word()
            ));
        }
        self.trajectory.decide(node, decision);
        self.changed(Some(node), outbox);
    }

    fn correct(&mut self, outbox: &mut Outbox) -> Result<()> {
        let Some((node, corrected)) =
            self.selected.zip(self.step().and_then(|(_, revision)| revision.observation.corrected()))
        else {
            outbox.say("no value here disagrees with the state");
            return Ok(());
        };
        self.trajectory.revise(node, corrected)?;
        self.playback.skip();
        self.changed(Some(node), outbox);
        outbox.say("corrected from the state, as a new revision");
        Ok(())
    }
}

fn sentence(text: &str) -> String {
    if crate::sim::text::ends_sentence(text) { text.to_owned() } else { format!("{text}.") }
}
