//! The tour: a few real calls, one for each press of Enter. Its captions say what was asked, and never what the model will write.

use anyhow::Result;
use strum::VariantArray;

use super::Session;
use super::parts::Task;
use super::playback::Playback;
use crate::app::tui::event::{Effect, FileJob, Notice};
use crate::app::tui::screens::Outbox;
use crate::sim::canvas::{LaterAnchors, Trace};
use crate::sim::episode::{Decision, EpisodeState};
use crate::sim::scenario::{Action, Line};

pub const PAIR_CALL: &str = r#"pick_holiday(month="May")"#;
pub const PINS: [&str; 2] = [r#"pin country="Japan""#, r#"pin country="Italy""#];
const BOOKING: &str = "book_hotel(nights=4)";

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
enum Stop {
    Pair,
    LeftToRight,
    Steer,
    Fault,
    Accept,
    Export,
}

pub struct Tour {
    stop: Stop,
    /// The nodes of the pair that this stop shows, as they arrive.
    pair: Vec<usize>,
    /// The branch that the later stops go on from.
    first: Option<usize>,
}

impl Tour {
    pub fn title(&self) -> String {
        format!("Tour · {} of {}", self.stop as usize + 1, Stop::VARIANTS.len())
    }

    /// What is on screen, and what Enter does next.
    pub fn caption(&self) -> (&'static str, &'static str) {
        match self.stop {
            Stop::Pair => (
                "One call, twice. Text on a block is anchored: code fixed it first, the country included. The model writes \
                 the plain text, in place of the masks (░). It sees the whole reply at once, so the last field can shape those above it.",
                "Enter tries it from left to right. Space plays this again.",
            ),
            Stop::LeftToRight => (
                "The same model, with :later-anchors hidden. It now writes from left to right, as most language models do, \
                 and cannot see the country when it writes the city. So both sides are the same guess: the order matters.",
                "Enter steers a call with a sentence.",
            ),
            Stop::Steer => (
                "Typing /the hotel has flooded tells the model what is going on. It decides whether the call fails, and words the reply.",
                "Enter forces a fault.",
            ),
            Stop::Fault => (
                "/fail rate_limit is not left to the model. Code anchors the error's code and status, and the model writes around them.",
                "Enter accepts this step, as + does.",
            ),
            Stop::Accept => (
                "The step now has a ✓. Accepted steps are your training data, and - rejects one.",
                "Enter exports it to a new file in this folder, as ^X does.",
            ),
            Stop::Export => (
                "That is the whole loop: call, steer, judge, export. ^L puts a lens on any token, ? lists the keys, and :tour comes back here.",
                "Enter opens a shop to play in.",
            ),
        }
    }

    fn is_on_a_pair(&self) -> bool {
        matches!(self.stop, Stop::Pair | Stop::LeftToRight)
    }
}

impl Session {
    pub fn begin_tour(&mut self, outbox: &mut Outbox) -> Result<()> {
        self.tour = Some(Tour { stop: Stop::Pair, pair: Vec::new(), first: None });
        self.playback = Playback::slowest();
        self.ask_for_pair(LaterAnchors::Canvas, outbox)
    }

    fn ask_for_pair(&mut self, later_anchors: LaterAnchors, outbox: &mut Outbox) -> Result<()> {
        let scenario = self.trajectory.scenario().clone();
        let mut settings = self.settings.clone();
        settings.sampler.later_anchors = later_anchors;
        for pin in PINS {
            let mut start = EpisodeState::start(scenario.clone());
            start.steering.add(&scenario, pin.to_owned().try_into()?)?;
            let action = Action::parse_all(PAIR_CALL, &scenario)?.remove(0);
            self.enqueue(Task::Opening(action, Box::new((start, settings.clone()))), outbox);
        }
        Ok(())
    }

    /// Once both of a pair are here, they are played together for as long as the longer lasts.
    pub(super) fn note_for_tour(&mut self, node: usize) {
        let Some(tour) = self.tour.as_mut().filter(|tour| tour.is_on_a_pair() && tour.pair.len() < PINS.len()) else {
            return;
        };
        tour.pair.push(node);
        tour.first.get_or_insert(node);
        if tour.pair.len() == PINS.len() {
            let passes =
                |&node: &usize| self.trajectory.nodes()[node].entry.as_call().map(|(step, _)| step.denoising_steps());
            self.selected = tour.pair.iter().copied().max_by_key(passes);
            self.playback.restart();
        }
    }

    pub fn shows_pair(&self) -> bool {
        let is_on_screen =
            |tour: &Tour| tour.pair.len() < PINS.len() || self.selected.is_some_and(|node| tour.pair.contains(&node));
        self.lens.is_none() && self.tour.as_ref().is_some_and(|tour| tour.is_on_a_pair() && is_on_screen(tour))
    }

    pub fn pair(&self) -> Option<[&Trace; 2]> {
        let trace = |node: usize| Some(&self.trajectory.nodes()[node].entry.as_call()?.0.trace);
        let &[left, right] = &self.tour.as_ref()?.pair[..] else { return None };
        Some([trace(left)?, trace(right)?])
    }

    pub(super) fn go_on_with_tour(&mut self, outbox: &mut Outbox) -> Result<()> {
        if self.is_busy() {
            outbox.say("the model is still working");
            return Ok(());
        }
        let Some(tour) = &mut self.tour else { return Ok(()) };
        let Some(first) = tour.first else {
            // The model did not load, or was cancelled.
            return self.begin_tour(outbox);
        };
        let Some(&stop) = Stop::VARIANTS.get(tour.stop as usize + 1) else {
            outbox.effects.push(Effect::OpenScenario("retail".into()));
            return Ok(());
        };
        tour.stop = stop;
        tour.pair.clear();
        match stop {
            Stop::Pair | Stop::LeftToRight => self.ask_for_pair(LaterAnchors::Hidden, outbox)?,
            Stop::Steer => {
                self.trajectory.move_to(Some(first))?;
                self.playback = Playback::default();
                self.book_under("/the hotel has flooded", outbox)?;
            }
            Stop::Fault => self.book_under("/fail rate_limit", outbox)?,
            Stop::Accept => {
                self.show(self.trajectory.head());
                if self.step().is_some_and(|(_, revision)| revision.decision != Some(Decision::Accepted)) {
                    self.decide(Decision::Accepted, true, outbox);
                }
            }
            Stop::Export => outbox.effects.push(Effect::File(FileJob::Export(None))),
        }
        Ok(())
    }

    fn book_under(&mut self, directive: &str, outbox: &mut Outbox) -> Result<()> {
        for text in [directive, BOOKING] {
            self.play(Line::parse(text, self.trajectory.scenario())?, outbox);
        }
        // The caption has said what was armed.
        outbox.notice.take_if(|notice| matches!(notice, Notice::Info(_)));
        Ok(())
    }

    pub(super) fn leave_tour(&mut self, outbox: &mut Outbox) {
        self.cancel(outbox);
        self.tour = None;
        outbox.effects.push(Effect::OpenScenario("retail".into()));
        outbox.say(":tour opens the tour again, and ^O lists the scenarios");
    }
}
