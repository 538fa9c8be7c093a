//! The ways in which a question is worded. Each kind of model names the one that it reads.

pub mod blanks;
mod chat;
mod lengths;
mod outcome;
mod transcript;
mod whole;

use anyhow::{Result, ensure};
pub use chat::{Chat, ChatStyle};
pub use outcome::{VERDICTS, outcome_canvas};
pub use transcript::Transcript;

use super::budget::Cost;
use super::{Filled, Prompt};
use crate::sim::canvas::{Canvas, Sampler};
use crate::sim::episode::question::{Anchoring, Answer, Content, Question, ReplyForm, Topic, Writing};
use crate::sim::world::blueprint::{Blueprint, Field};
use crate::sim::world::check::ranges;
use crate::sim::world::{Finding, FindingKind};

/// One canvas for a model to fill, with what it may read.
#[derive(Clone, Debug)]
pub struct Request {
    pub prompt: Prompt,
    pub canvas: Canvas,
    pub sampler: Sampler,
    /// The records in the prompt.
    pub state_shown: Vec<String>,
    /// How many earlier turns are in the prompt.
    pub turns_read: usize,
    /// What the prompt had no room for.
    pub findings: Vec<Finding>,
}

impl Request {
    pub fn new(prompt: Prompt, canvas: Canvas, sampler: Sampler) -> Self {
        Self { prompt, canvas, sampler, state_shown: Vec::new(), turns_read: 0, findings: Vec::new() }
    }
}

/// Words a step's questions for one kind of model, and reads what that model answers.
///
/// A layout chooses what of the state and the history is shown, and cuts it to the budgets. It cannot change the step:
/// the outcome and the state follow from the answer alone. To add one, implement `word`, and have a model name it in
/// [`WorldModel::layout`](super::WorldModel::layout).
pub trait Layout {
    fn word(&self, question: &Question, cost: Cost) -> Result<Request>;

    /// If not, its model writes whole replies.
    fn takes_anchors(&self) -> bool {
        true
    }

    /// What the filled canvas of a request that this layout worded says.
    fn read(&self, question: &Question, request: &Request, filled: Filled) -> Result<Content> {
        Ok(match &question.topic {
            Topic::Outcome { rules } => Content::Outcome(outcome::judgement(rules, filled)),
            Topic::Lengths(lists) => Content::Lengths(lengths::chosen(lists, &filled.answers)),
            Topic::Reply(form) => Content::Reply(writing(&request.canvas, filled, form.anchoring == Anchoring::None)),
        })
    }
}

pub(super) fn request(layout: &dyn Layout, question: &Question, cost: Cost) -> Result<Request> {
    let (Topic::Reply(form), true) = (&question.topic, question.situation.episode_state.scenario.blanks) else {
        return layout.word(question, cost);
    };
    ensure!(layout.takes_anchors(), "this model writes whole replies, so it cannot fill blanks");
    let mut canvas = form.structure.canvas.clone();
    for (piece, cells) in question.held {
        canvas.hold(*piece, Some(cells.clone()));
    }
    Ok(blanks::request(canvas, question.sampler.clone()))
}

pub(super) fn answer(layout: &dyn Layout, question: &Question, request: Request, filled: Filled) -> Result<Answer> {
    let by = filled.by.clone();
    let content = layout.read(question, &request, filled)?;
    Ok(Answer { content, by, state_shown: request.state_shown, findings: request.findings })
}

/// For a model that takes anchors. The fields are those that have a piece of it.
pub fn reply_canvas<'a>(question: &Question, form: &'a ReplyForm) -> (Canvas, &'a [Field]) {
    match form.anchoring {
        Anchoring::None => (Blueprint::free(&question.situation.fired.pins(), form.in_json).canvas, &[]),
        Anchoring::Required | Anchoring::Preferred => (form.structure.canvas.clone(), &form.structure.fields),
    }
}

fn writing(canvas: &Canvas, filled: Filled, is_free: bool) -> Writing {
    let spans = canvas.spans(&filled.answers);
    let ranges = ranges(&spans);
    let cut = Finding::new(FindingKind::Budget, "this value reached the output budget and was cut short");
    let findings = filled.cut_short.iter().map(|&piece| cut.clone().at(ranges[piece].clone())).collect();
    Writing { spans, is_free, trace: filled.trace, findings }
}
