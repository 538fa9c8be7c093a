//! The parts of a session that come and go: waiting tasks, the lens, a probe's progress and answer, a second model.

use std::collections::HashMap;

use crate::lab::probe::pins::Pins;
use crate::lab::probe::{Answer, Keep, NamedModel, Probe};
use crate::sim::episode::{EpisodeState, Settings};
use crate::sim::scenario::action::Message;
use crate::sim::scenario::{Action, Directive};

/// Changes to steering wait their turn too, or a running call would overwrite them.
pub enum Task {
    Call {
        action: Action,
        parallel: bool,
    },
    CallReal(Action),
    /// For a recorded call, its prediction.
    Retry(usize),
    /// A node's call on a new branch, from this moment and with these settings.
    Again(usize, Box<(EpisodeState, Settings)>),
    /// A first call, beside any others, from this start and with these settings.
    Opening(Action, Box<(EpisodeState, Settings)>),
    Probe(usize, Probe),
    Undo,
    Redo,
    BranchFrom(usize),
    Say(Message),
    Steer(Directive),
    Toggle(usize),
    Clear(Option<usize>),
}

/// A piece of the canvas and a cell of it. Unlike an index among the tokens, it means the same in every frame.
pub type Place = (usize, usize);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Heat {
    #[default]
    Off,
    Confidence,
    Order,
}

#[derive(Default)]
pub struct Lens {
    pub cursor: Place,
    /// The selection's other end.
    pub anchor: Option<Place>,
    pub heat: Heat,
    pub pins: Option<Pins>,
}

impl Lens {
    pub fn forget(&mut self) {
        self.anchor = None;
        self.pins = None;
    }
}

pub struct Probing {
    pub job: u64,
    pub node: usize,
    pub probe: Probe,
    pub done: usize,
    pub parts: usize,
}

pub struct Panel {
    pub answer: Answer,
    /// The one that was probed.
    pub node: usize,
    pub cursor: usize,
    pub scroll: Option<usize>,
}

impl Panel {
    pub fn new(answer: Answer, node: usize) -> Self {
        Self { answer, node, cursor: 0, scroll: None }
    }

    pub fn keep(&self) -> Option<&Keep> {
        self.answer.rows.get(self.cursor)?.keep.as_ref()
    }
}

pub struct Rival {
    pub model: NamedModel,
    /// By node.
    pub answers: HashMap<usize, Answer>,
}
