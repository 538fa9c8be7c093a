//! A cursor on the observation's tokens, and the pins that are waiting to be resumed.

use std::borrow::Cow;
use std::ops::Range;

use anyhow::{Context, Result, ensure};

use super::Session;
use super::parts::{Heat, Place, Task};
use crate::app::tui::screens::Outbox;
use crate::app::tui::screens::keys::Intent;
use crate::lab::probe::inspect::{At, Spot, belief, spots, unrun};
use crate::lab::probe::pins::Pins;
use crate::lab::probe::{Probe, Selection, Subject, TokenAt};
use crate::sim::canvas::{Trace, concatenate};

/// What the lens is over.
pub struct LensView<'a> {
    /// The run that the frame is from, which has the alternatives.
    pub run: &'a Trace,
    pub at: At,
    /// Passes in the traces before it.
    pub steps_before: usize,
    /// The text is a later edit's, and not a frame of the run.
    pub is_edited: bool,
    pub spots: Vec<Spot>,
    cursor: usize,
    anchor: usize,
}

impl LensView<'_> {
    pub fn spot(&self) -> Option<&Spot> {
        self.spots.get(self.cursor)
    }

    pub fn chosen(&self) -> Option<Range<usize>> {
        let first = self.cursor.min(self.anchor);
        let last = self.cursor.max(self.anchor);
        Some(self.spots.get(first)?.bytes.start..self.spots.get(last)?.bytes.end)
    }

    fn slot(&self) -> Result<&Spot> {
        ensure!(!self.is_edited, "this text was edited after its run; [ goes back into the run");
        self.spot()
            .filter(|spot| spot.is_in_slot())
            .context("code anchored this; to change it, try :twin /pin FIELD=VALUE")
    }
}

impl Session {
    pub fn lens_view(&self) -> Option<LensView<'_>> {
        let lens = self.lens.as_ref()?;
        let traces = self.traces();
        let showing = self.playback.showing(&traces)?;
        let index = traces.iter().position(|&trace| std::ptr::eq(trace, showing.trace))?;
        let at = lens.pins.as_ref().map_or(At { trace: index, frames: showing.frames }, |pins| pins.at);
        let latest = self.simulated().filter(|_| self.shows_result()).map(|(_, latest)| &latest.observation);
        let edited = latest
            .filter(|observation| lens.pins.is_none() && observation.text() != concatenate(&showing.trace.spans()));
        let (shown, frames) = match (&lens.pins, edited) {
            (Some(pins), _) => (Cow::Borrowed(&pins.trace), 0),
            (None, Some(edited)) => (Cow::Owned(unrun(edited)), 0),
            (None, None) => (Cow::Borrowed(showing.trace), at.frames),
        };
        let spots = spots(&shown, frames);
        let nearest = |place: Place| spots.iter().rposition(|spot| (spot.piece, spot.cell) <= place).unwrap_or(0);
        Some(LensView {
            run: traces.get(at.trace)?,
            at,
            steps_before: traces[..at.trace].iter().map(|trace| trace.frames.len()).sum(),
            is_edited: edited.is_some(),
            cursor: nearest(lens.cursor),
            anchor: nearest(lens.anchor.unwrap_or(lens.cursor)),
            spots,
        })
    }

    /// False for a key that means what it does without the lens.
    pub(super) fn on_lens(&mut self, intent: Intent, outbox: &mut Outbox) -> Result<bool> {
        match intent {
            Intent::Sideways(by) => self.move_lens(by, false),
            Intent::Move(by) => self.move_lens(by, true),
            Intent::Score(rank) => self.pin_alternative(usize::from(rank) - 1, outbox)?,
            Intent::Pin => self.prompt.set(":pin ".into()),
            Intent::Remask => self.remask(outbox)?,
            Intent::Inside => self.look_inside(outbox)?,
            Intent::Resume => self.resume(outbox)?,
            _ => {
                let Some(lens) = &mut self.lens else { return Ok(false) };
                match intent {
                    Intent::Heat => lens.heat = [Heat::Confidence, Heat::Order, Heat::Off][lens.heat as usize],
                    Intent::Select => lens.anchor = lens.anchor.xor(Some(lens.cursor)),
                    Intent::Escape if lens.anchor.is_some() => lens.anchor = None,
                    Intent::Escape if lens.pins.is_some() => lens.pins = None,
                    Intent::Escape => self.lens = None,
                    Intent::Scrub(_) | Intent::Pause | Intent::Rewind | Intent::Skip if lens.pins.is_some() => {
                        outbox.say("this frame has pins: Enter resumes from it, and Esc drops them")
                    }
                    _ => return Ok(false),
                }
            }
        }
        Ok(true)
    }

    fn move_lens(&mut self, by: isize, by_field: bool) {
        let Some(LensView { spots, cursor, .. }) = self.lens_view() else { return };
        let starts: Vec<_> =
            (0..spots.len()).filter(|&at| !by_field || at == 0 || spots[at - 1].piece != spots[at].piece).collect();
        let now = starts.partition_point(|&start| start <= cursor).saturating_sub(1);
        let next = starts.get(now.saturating_add_signed(by)).map(|&start| &spots[start]);
        if let Some((lens, next)) = self.lens.as_mut().zip(next) {
            lens.cursor = (next.piece, next.cell);
            self.scroll = None;
        }
    }

    fn change_pins(&mut self, back_to: Option<usize>, change: impl FnOnce(&mut Pins)) -> Result<()> {
        let lens_view = self.lens_view().context("open the lens, and point at a field")?;
        let fresh = Pins::new(lens_view.run, At { frames: back_to.unwrap_or(lens_view.at.frames), ..lens_view.at });
        if let Some(lens) = &mut self.lens {
            change(lens.pins.get_or_insert(fresh));
        }
        Ok(())
    }

    pub(super) fn pin_value(&mut self, value: &str, outbox: &mut Outbox) -> Result<()> {
        let lens_view = self.lens_view().context("open the lens, and point at a field")?;
        let Spot { piece, field, .. } = lens_view.slot()?.clone();
        self.change_pins(None, |pins| pins.value(piece, value))?;
        outbox.say(format!("pinned {field}; Enter resumes"));
        Ok(())
    }

    /// For a token that is already written, the run goes back to just before it was.
    fn pin_alternative(&mut self, rank: usize, outbox: &mut Outbox) -> Result<()> {
        let lens_view = self.lens_view().context("there is no run on screen")?;
        let Spot { piece, cell, .. } = *lens_view.slot()?;
        let (step, belief) = belief(lens_view.run, lens_view.at.frames, piece, cell)
            .context("this token has no alternatives on record")?;
        let (text, _) =
            belief.best.get(rank).with_context(|| format!("it has {} alternatives", belief.best.len()))?.clone();
        self.change_pins(Some((step - 1).min(lens_view.at.frames)), |pins| pins.token(piece, cell, &text))?;
        outbox.say("pinned; Enter resumes");
        Ok(())
    }

    /// At the pass whose alternatives the lens shows.
    fn look_inside(&mut self, outbox: &mut Outbox) -> Result<()> {
        let lens_view = self.lens_view().context("there is no run on screen")?;
        let Spot { piece, cell, field, .. } = lens_view.slot()?.clone();
        let (step, _) =
            belief(lens_view.run, lens_view.at.frames, piece, cell).context("no pass looked at this token")?;
        let token = TokenAt { field, cell, pass: Some(lens_view.steps_before + step) };
        self.probe(Probe::Inside(token), outbox)
    }

    fn resume(&mut self, outbox: &mut Outbox) -> Result<()> {
        let node =
            self.simulated_node().filter(|_| !self.is_busy()).context("wait for the model to finish, or press Esc")?;
        let pins =
            self.lens.as_ref().and_then(|lens| lens.pins.as_ref()).context("pin something first, with p or 1-5")?;
        let subject = Subject::new(&self.trajectory, node)?;
        self.enqueue(Task::Again(node, Box::new((subject.episode_state.clone(), pins.settings(&subject)))), outbox);
        Ok(())
    }

    fn remask(&mut self, outbox: &mut Outbox) -> Result<()> {
        let is_selecting = self.lens.as_ref().is_some_and(|lens| lens.anchor.is_some());
        let has_pins = self.lens.as_ref().is_some_and(|lens| lens.pins.is_some());
        let lens_view = self
            .lens_view()
            .filter(|_| self.shows_result() && !has_pins)
            .context("remasking is for the finished text; press End")?;
        let spot = lens_view.spot().context("there is no value here")?;
        let field: Vec<_> = lens_view.spots.iter().filter(|other| other.piece == spot.piece).collect();
        let bytes = lens_view
            .chosen()
            .filter(|_| is_selecting)
            .unwrap_or(field[0].bytes.start..field[field.len() - 1].bytes.end);
        let node = self.simulated_node().context("there is no finished call on screen")?;
        self.enqueue(Task::Probe(node, Probe::Refill(Selection::Bytes(bytes))), outbox);
        Ok(())
    }
}
