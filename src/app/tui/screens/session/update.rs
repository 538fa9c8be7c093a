//! The session as a screen: where its keys and events go.

use anyhow::Result;
use ratatui::Frame;
use ratatui::layout::Rect;

use super::{Focus, Session, view};
use crate::app::tui::event::Event;
use crate::app::tui::screens::keys::{Intent, Keymap, Layer};
use crate::app::tui::screens::{Outbox, Screen};
use crate::app::tui::widgets::Scroll;
use crate::lab::probe::Keep;

impl Screen for Session {
    fn layers(&self) -> Vec<Layer> {
        let of_focus: &[Layer] = match self.focus {
            _ if self.palette.is_some() => return vec![Layer::Palette],
            _ if self.panel.is_some() => return vec![Layer::Panel],
            _ if self.is_under_lens() => &[Layer::Lens, Layer::Viewing],
            Focus::Line if self.tour.is_some() && self.prompt.text().is_empty() => {
                return vec![Layer::Tour, Layer::Viewing, Layer::Playground];
            }
            Focus::Line if self.prompt.text().is_empty() => &[Layer::Line, Layer::Viewing],
            Focus::Line => &[Layer::Line, Layer::Typing],
            Focus::Trajectory => &[Layer::Pane, Layer::Trajectory, Layer::Viewing],
            Focus::Browser => &[Layer::Pane, Layer::Browser, Layer::Viewing],
            Focus::Steering => &[Layer::Pane, Layer::Steering, Layer::Viewing],
        };
        self.is_busy()
            .then_some(&Layer::Running)
            .into_iter()
            .chain(of_focus)
            .chain(&[Layer::Playground])
            .copied()
            .collect()
    }

    fn draw(&self, frame: &mut Frame, keys: &Keymap, area: Rect) {
        view::draw(frame, self, keys, area);
    }

    fn on_intent(&mut self, intent: Intent, outbox: &mut Outbox) -> Result<()> {
        self.act(intent, outbox)
    }

    fn on_event(&mut self, event: Event, outbox: &mut Outbox) {
        match event {
            Event::Armed(directives) => self.arm(directives, outbox),
            Event::Entered(line) => self.play(line, outbox),
            Event::Paste(text) => self.on_paste(&text, outbox),
            Event::Progress { job, stage, progress } => self.on_progress(job, stage, progress),
            Event::Finished { job, result } => self.on_finished(job, *result, outbox),
            Event::Probing { job, done, parts } => self.on_probing(job, done, parts),
            Event::Probed { job, answer } => self.on_probed(job, *answer, outbox),
            Event::Edited(text) => {
                self.on_edited(&text, outbox).unwrap_or_else(|error| outbox.notice = Some(error.into()))
            }
            Event::RealEpisode(standing) => self.begin_real(standing, outbox),
            Event::RealReply(reply) => self.on_real_reply(*reply, outbox),
            Event::Recalled(lines) => self.prompt.recall_also(lines),
            Event::Tick => {
                let mut playback = self.playback.clone();
                playback.tick(&self.traces());
                self.playback = playback;
            }
            _ => {}
        }
    }

    fn offers(&self, intent: Intent) -> bool {
        let revision = self.step().map(|(_, revision)| revision);
        let has_run = || !self.traces().is_empty();
        match intent {
            Intent::Lens => revision.is_some() && self.lens.is_none(),
            Intent::Resume => self.lens.as_ref().is_some_and(|lens| lens.pins.is_some()),
            Intent::Choose if let Some(panel) = &self.panel => panel.keep().is_some(),
            Intent::Fork => matches!(self.panel.as_ref().and_then(|panel| panel.keep()), Some(Keep::Switch(_))),
            Intent::Accept | Intent::Reject => revision.is_some(),
            Intent::Export => revision.is_some_and(|revision| revision.decision.is_some()),
            Intent::Correct => revision.is_some_and(|revision| {
                revision.observation.findings.iter().any(|finding| finding.correction.is_some())
            }),
            Intent::Complete => !has_run() || !self.prompt.text().is_empty(),
            Intent::Scrub(_) => has_run(),
            Intent::Pause => has_run() && !self.shows_result(),
            _ => true,
        }
    }

    fn scroll(&self, area: Rect) -> Option<Scroll> {
        view::scroll(self, area)
    }

    fn scroll_to(&mut self, top: usize) {
        *self.panel.as_mut().map_or(&mut self.scroll, |panel| &mut panel.scroll) = Some(top);
    }
}
