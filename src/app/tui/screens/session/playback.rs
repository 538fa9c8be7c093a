//! Which recorded frame is on screen. Pacing only delays real frames; it never makes one up.

use std::time::Duration;

use crate::sim::canvas::glyphs::{self, Glyph};
use crate::sim::canvas::{Trace, pass_map};

/// Milliseconds for each frame, and the speed's name.
const SPEEDS: [(u64, &str); 5] = [(600, "¼×"), (300, "½×"), (150, "1×"), (60, "2½×"), (0, "instant")];
const USUAL_SPEED: usize = 2;
/// After this many ticks with no new frame, the last one's tokens have faded.
const FADED: usize = 2;
/// A frame in which a field goes back to masks stays this many times as long.
const REMASK_DWELL: u64 = 5;

#[derive(Clone, Debug)]
pub struct Playback {
    /// Counts each trace's masked start, then its frames.
    position: usize,
    pub paused: bool,
    /// Stays on the newest frame, even of a run that is still going.
    skipping: bool,
    speed: usize,
    /// Ticks spent on the newest frame.
    rested: usize,
}

/// One frame of one of a step's traces.
pub struct Showing<'a> {
    pub trace: &'a Trace,
    pub is_last_trace: bool,
    pub frames: usize,
    /// Passes so far, over all the traces.
    pub step: usize,
    rested: usize,
}

impl Showing<'_> {
    pub fn glyphs(&self) -> Vec<Glyph> {
        glyphs::of_frame(&self.trace.after(self.frames), self.frames + self.rested)
    }

    /// The same moment of another run, which may have ended by then.
    pub fn of<'t>(&self, trace: &'t Trace) -> Showing<'t> {
        let frames = self.frames.min(trace.frames.len());
        Showing { trace, is_last_trace: true, frames, step: frames, rested: self.rested + self.frames - frames }
    }

    /// What went back to masks in this frame, and why.
    pub fn remasking(&self) -> Option<String> {
        let remask = self.trace.remasks.iter().find(|remask| remask.step == self.frames)?;
        Some(format!("remasked {} ({})", self.trace.name(remask.piece), remask.reason))
    }
}

fn last_position(traces: &[&Trace]) -> usize {
    traces.iter().map(|trace| trace.frames.len() + 1).sum::<usize>().saturating_sub(1)
}

impl Default for Playback {
    fn default() -> Self {
        Self { position: 0, paused: false, skipping: true, speed: USUAL_SPEED, rested: FADED }
    }
}

impl Playback {
    fn position(&self, traces: &[&Trace]) -> usize {
        let instant = SPEEDS[self.speed].0 == 0 && !self.paused;
        if self.skipping || instant { last_position(traces) } else { self.position.min(last_position(traces)) }
    }

    pub fn is_at_end(&self, traces: &[&Trace]) -> bool {
        self.position(traces) == last_position(traces)
    }

    pub fn showing<'a>(&self, traces: &[&'a Trace]) -> Option<Showing<'a>> {
        let mut frames = self.position(traces);
        let mut before = 0;
        for (index, &trace) in traces.iter().enumerate() {
            if frames <= trace.frames.len() {
                return Some(Showing {
                    trace,
                    is_last_trace: index + 1 == traces.len(),
                    frames,
                    step: before + frames,
                    rested: if self.is_at_end(traces) { self.rested } else { 0 },
                });
            }
            frames -= trace.frames.len() + 1;
            before += trace.frames.len();
        }
        None
    }

    /// How long until the next frame, or until the last one fades further.
    pub fn delay(&self, traces: &[&Trace]) -> Option<Duration> {
        if self.paused || self.is_at_end(traces) && self.rested >= FADED {
            return None;
        }
        let showing = self.showing(traces)?;
        let dwell = if pass_map::is_remasking(showing.trace, showing.frames) { REMASK_DWELL } else { 1 };
        Some(Duration::from_millis(SPEEDS[self.speed].0 * dwell))
    }

    pub fn restart(&mut self) {
        self.position = 0;
        self.paused = false;
        self.skipping = false;
        self.rested = 0;
    }

    pub fn skip(&mut self) {
        self.paused = false;
        self.skipping = true;
        self.rested = FADED;
    }

    pub fn tick(&mut self, traces: &[&Trace]) {
        if self.delay(traces).is_none() {
            return;
        }
        if self.is_at_end(traces) {
            self.rested += 1;
        } else {
            self.position += 1;
            self.rested = 0;
        }
    }

    pub fn scrub(&mut self, by: isize, traces: &[&Trace]) {
        self.position = self.position(traces).saturating_add_signed(by).min(last_position(traces));
        self.paused = true;
        self.skipping = false;
        self.rested = 0;
    }

    /// At the end of a finished run, plays it again.
    pub fn toggle(&mut self, traces: &[&Trace], running: bool) {
        if !running && self.is_at_end(traces) {
            self.restart();
        } else if self.paused {
            self.paused = false;
        } else {
            self.scrub(0, traces);
        }
    }

    pub fn change_speed(&mut self, by: isize, traces: &[&Trace]) {
        self.position = self.position(traces);
        self.speed = self.speed.saturating_add_signed(by).min(SPEEDS.len() - 1);
    }

    pub fn slowest() -> Self {
        Self { speed: 0, ..Self::default() }
    }

    pub fn speed(&self) -> &'static str {
        SPEEDS[self.speed].1
    }
}
