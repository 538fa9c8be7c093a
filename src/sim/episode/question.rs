//! What a step asks when code cannot finish it, and what it takes for an answer.
//!
//! Nothing here says how a question is worded, or who answers it.

use super::EpisodeState;
use crate::sim::canvas::{Cell, Identity, Sampler, Span, Trace};
use crate::sim::scenario::Action;
use crate::sim::steer::Fired;
use crate::sim::world::blueprint::Blueprint;
use crate::sim::world::failure::Failure;
use crate::sim::world::forecast::Forecast;
use crate::sim::world::lengths::{ChosenLengths, OpenLength};
use crate::sim::world::{Finding, Outcome, Ruling, blanks};

/// A call, the state that it meets, and the directives that fire on it.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub episode_state: &'a EpisodeState,
    pub action: &'a Action,
    pub fired: &'a Fired,
}

/// One thing that a step needs to know before it can go on.
///
/// A step asks up to four questions: whether the call succeeds, how long its invented lists are, what its reply is,
/// and, if a fault hides a write's reply, what that reply would have been. A question holds all that is known. Choosing
/// the part that a model reads is the business of the `prompt` layer.
pub struct Question<'a> {
    pub situation: Situation<'a>,
    /// `None` for an invalid call.
    pub forecast: Option<&'a Forecast<'a>>,
    pub topic: Topic<'a>,
    pub sampler: Sampler,
    /// Cells that the user has fixed, by piece.
    pub held: &'a [(usize, Vec<Cell>)],
}

pub enum Topic<'a> {
    /// With the indices of the rules that are worth checking first.
    Outcome {
        rules: Vec<usize>,
    },
    /// How many items each of a success's invented lists has.
    Lengths(&'a [OpenLength]),
    Reply(&'a ReplyForm),
}

/// Which of a step's questions one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Outcome,
    Lengths,
    Reply,
    /// A reply that the agent never gets, written for its effect on the state.
    Unseen,
}

/// A reply that lacks only what code cannot write.
pub struct ReplyForm {
    pub stage: Stage,
    /// Its anchors and slots, and what is expected in each.
    pub structure: Blueprint,
    pub anchoring: Anchoring,
    pub in_json: bool,
    /// A note was added for a directive's sake, which is no part of the record or of the tool's schema.
    pub has_note: bool,
    /// `None` for a success.
    pub failure: Option<Failure>,
}

/// How far a reply is held to its structure while it is written. It is checked against that structure in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchoring {
    /// A fault, a pin or the state has fixed text that must appear.
    Required,
    /// A writer that cannot take anchors may write the whole reply.
    Preferred,
    /// Only pins are anchored.
    None,
}

pub struct Answer {
    pub content: Content,
    pub by: Identity,
    /// The records that its writer read.
    pub state_shown: Vec<String>,
    /// What its writer did not read, or did not finish.
    pub findings: Vec<Finding>,
}

pub enum Content {
    Outcome(Judgement),
    Lengths(ChosenLengths),
    Reply(Writing),
}

/// Whether a call succeeds, where code has not settled that.
#[derive(Default)]
pub struct Judgement {
    pub ruling: Ruling,
    /// The index of a rule that was found broken.
    pub broken_rule: Option<usize>,
    pub trace: Option<Trace>,
    /// Some writers show an outcome by giving the whole reply, which is then not asked for again.
    pub whole_reply: Option<Writing>,
}

pub struct Writing {
    /// One for each piece of the structure, unless it is free.
    pub spans: Vec<Span>,
    pub is_free: bool,
    pub trace: Trace,
    pub findings: Vec<Finding>,
}

impl Situation<'_> {
    /// Whether a directive in free text has fired.
    pub fn is_steered(&self) -> bool {
        self.fired.free_texts().next().is_some()
    }
}

impl Question<'_> {
    pub fn stage(&self) -> Stage {
        match self.topic {
            Topic::Outcome { .. } => Stage::Outcome,
            Topic::Lengths(_) => Stage::Lengths,
            Topic::Reply(form) => form.stage,
        }
    }
}

impl ReplyForm {
    pub(super) fn of_blanks(text: &str) -> anyhow::Result<Self> {
        Ok(Self {
            stage: Stage::Reply,
            structure: Blueprint { canvas: blanks::canvas(text)?, ..Blueprint::default() },
            anchoring: Anchoring::Required,
            in_json: false,
            has_note: false,
            failure: None,
        })
    }

    pub fn outcome(&self) -> Outcome {
        if self.failure.is_some() { Outcome::Error } else { Outcome::Ok }
    }

    pub(super) fn needs_writing(&self) -> bool {
        self.anchoring == Anchoring::None || self.structure.has_slots()
    }
}
