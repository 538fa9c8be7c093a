//! The session screen: one open trajectory, to play, steer and probe.

mod browser;
pub mod command;
mod commands;
pub mod complete;
mod input;
mod lens;
mod palette;
mod parts;
mod playback;
mod probing;
mod real;
mod replay;
mod suggest;
mod tour;
mod update;
mod versus;
mod view;
mod work;

use std::collections::VecDeque;

use browser::Browser;
use palette::Palette;
use parts::{Lens, Panel, Probing, Rival, Task};
use playback::Playback;
use real::RealEpisode;
use suggest::suggestion;
use tour::Tour;

use super::Outbox;
use crate::app::tui::event::Effect;
use crate::app::tui::widgets::LineEditor;
use crate::sim::canvas::Trace;
use crate::sim::episode::trajectory::Revision;
use crate::sim::episode::{Entry, Settings, Stage, Step, Trajectory};
use crate::sim::scenario::{Action, Address};
use crate::sim::world::reward::Reward;

const MARKED_STEPS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    Line,
    Trajectory,
    Browser,
    Steering,
}

pub struct Running {
    job: u64,
    pub action: Action,
    parent: Option<usize>,
    parallel: bool,
    /// The recorded call that this is a prediction of.
    pub predicts: Option<usize>,
    pub traces: Vec<(Stage, Trace)>,
}

pub struct Session {
    pub trajectory: Trajectory,
    pub settings: Settings,
    pub prompt: LineEditor,
    /// The lines to suggest, in order.
    script: Vec<String>,
    pub suggestion: Option<String>,
    pub reward: Option<Reward>,
    /// The places in the state that the latest steps changed.
    pub changed: Vec<Address>,
    /// By the last reload: each call, with its old reply and its new one.
    pub changed_replies: Vec<[String; 3]>,
    pub focus: Focus,
    pub browser: Browser,
    pub steering_cursor: usize,
    /// The node on screen; `None` for the call that is running, or when there is none.
    pub selected: Option<usize>,
    pub playback: Playback,
    /// The observation's first row on screen; `None` follows the model's writing.
    pub scroll: Option<usize>,
    pub running: Option<Running>,
    pub probing: Option<Probing>,
    pub lens: Option<Lens>,
    pub panel: Option<Panel>,
    pub palette: Option<Palette>,
    pub rival: Option<Rival>,
    pub real: Option<RealEpisode>,
    pub tour: Option<Tour>,
    /// The nodes that `:redo` goes on to, the next last.
    undone: Vec<usize>,
    /// What was entered while the model was busy, in order.
    queue: VecDeque<Task>,
    /// The recorded call that a new branch is about to take the place of.
    replacing: Option<usize>,
}

impl Session {
    pub fn new(trajectory: Trajectory, settings: Settings) -> Self {
        let calls = trajectory.branch().iter().filter_map(|&node| trajectory.nodes()[node].entry.as_call());
        let mut session = Self {
            prompt: LineEditor::with_history(calls.map(|(step, _)| step.action.to_string()).collect()),
            script: trajectory.scenario().demo.clone(),
            suggestion: None,
            reward: None,
            changed: Vec::new(),
            changed_replies: Vec::new(),
            selected: trajectory.head(),
            trajectory,
            settings,
            focus: Focus::Line,
            browser: Browser::default(),
            steering_cursor: 0,
            playback: Playback::default(),
            scroll: None,
            running: None,
            probing: None,
            lens: None,
            panel: None,
            palette: None,
            rival: None,
            real: None,
            tour: None,
            undone: Vec::new(),
            queue: VecDeque::new(),
            replacing: None,
        };
        session.refresh();
        session
    }

    /// Works out what would be too slow to do on every redraw.
    fn refresh(&mut self) {
        let replaced = self.replacing.and_then(|node| self.trajectory.nodes()[node].entry.as_call());
        self.suggestion = match replaced {
            Some((step, _)) => Some(step.action.to_string()),
            None if self.trajectory.holds_a_log() || self.real.is_some() => None,
            None => suggestion(&self.trajectory, &self.script),
        };
        self.reward = self.trajectory.now.reward();
        let latest = self.trajectory.branch().iter().rev().take(MARKED_STEPS);
        let steps = latest.filter_map(|&node| self.trajectory.nodes()[node].entry.as_call());
        let changes = steps.flat_map(|(step, _)| step.changes.iter().chain(&step.outside_changes));
        self.changed = changes.map(|change| change.address.clone()).collect();
    }

    pub fn entry(&self) -> Option<&Entry> {
        Some(&self.trajectory.nodes()[self.selected?].entry)
    }

    pub fn step(&self) -> Option<(&Step, &Revision)> {
        self.entry()?.as_call().map(|(step, revision)| (&**step, revision))
    }

    /// The finished simulation on screen: the step itself, or the prediction of a recorded one.
    pub fn simulated(&self) -> Option<(&Step, &Revision)> {
        self.trajectory.nodes()[self.simulated_node()?].entry.as_call().map(|(step, revision)| (&**step, revision))
    }

    fn simulated_node(&self) -> Option<usize> {
        self.recorded().map_or(self.selected, |node| self.trajectory.prediction_of(node))
    }

    /// The node on screen, if it is a recorded call.
    pub fn recorded(&self) -> Option<usize> {
        self.selected.filter(|&node| self.trajectory.is_recorded(node))
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some() || self.probing.is_some() || self.real.as_ref().is_some_and(|real| real.is_waiting)
    }

    /// The lens has the keys while nothing is being typed.
    pub fn is_under_lens(&self) -> bool {
        self.lens.is_some() && self.focus == Focus::Line && self.prompt.text().is_empty()
    }

    /// The running call, if it is what is on screen.
    pub fn watched(&self) -> Option<&Running> {
        self.running.as_ref().filter(|running| self.selected == running.predicts)
    }

    /// The traces on screen, in the order that they were made.
    pub fn traces(&self) -> Vec<&Trace> {
        match (self.simulated().filter(|_| self.watched().is_none()), self.watched()) {
            (Some((step, _)), _) => step.traces(),
            (None, Some(running)) => running.traces.iter().map(|(_, trace)| trace).collect(),
            (None, None) => Vec::new(),
        }
    }

    /// The finished observation is on screen, not a frame on the way to it.
    pub fn shows_result(&self) -> bool {
        self.simulated().is_some() && self.watched().is_none() && self.playback.is_at_end(&self.traces())
    }

    /// The running call, if it will be a new step of the branch.
    pub fn new_call(&self) -> Option<&Running> {
        self.running.as_ref().filter(|running| running.predicts.is_none())
    }

    pub fn waiting(&self) -> usize {
        self.queue.len()
    }

    fn show(&mut self, node: Option<usize>) {
        self.selected = node;
        self.scroll = None;
        self.lens.iter_mut().for_each(Lens::forget);
        self.playback.skip();
    }

    /// Saves the trajectory, unless nothing has been played in it yet.
    fn changed(&mut self, revised: Option<usize>, outbox: &mut Outbox) {
        self.refresh();
        if !self.trajectory.nodes().is_empty() {
            outbox.effects.push(Effect::Save { revised });
        }
    }
}
