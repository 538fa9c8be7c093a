//! What a step asks of a model, and what it gets back. The `model` layer implements it.

mod placeholder;
mod sampling;

use std::ops::ControlFlow;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use crate::sim::canvas::{Belief, Canvas, Frame, Prompt, PromptFormat, Trace};

pub use placeholder::{Placeholder, fits, shortest_text};
pub use sampling::{Order, Sampler};

/// What the rest of the program asks of a model.
pub trait WorldModel {
    /// The length of a text, in the units of the context budget.
    fn cost(&self, text: &str) -> usize;

    fn abilities(&self) -> Abilities {
        Abilities::default()
    }

    /// `watch` sees each step as it happens and may stop the run, which then fails with [`Cancelled`].
    fn fill(&mut self, prompt: &Prompt, canvas: &Canvas, sampler: &Sampler, watch: &mut Watch) -> Result<Filled>;

    /// How many requests it gains from having at once.
    fn batch_size(&self) -> usize {
        1
    }

    /// One result for each request, in order. `watch` is told which request its news is of.
    fn fill_batch(&mut self, requests: &[ModelRequest], watch: &mut BatchWatch) -> Vec<Result<Filled>> {
        let fill = |(index, own): (usize, &ModelRequest)| {
            self.fill(&own.prompt, &own.canvas, &own.sampler, &mut |progress| watch(index, progress))
        };
        requests.iter().enumerate().map(fill).collect()
    }

    /// Masks each of `answers` in turn, given all the others. `watch` hears of each with [`Progress::Scored`].
    fn score(&mut self, _: &Prompt, _: &Canvas, _answers: &[String], _: &mut Watch) -> Result<Vec<Score>> {
        bail!("this model gives no probabilities")
    }

    /// What each window is given as it begins, on the way to `answers`.
    fn views(&self, _: &Prompt, _: &Canvas, _answers: &[String]) -> Result<Vec<View>> {
        bail!("this model cannot show its input")
    }
}

/// One canvas for a model to fill.
#[derive(Clone, Debug)]
pub struct ModelRequest {
    pub stage: Stage,
    pub prompt: Prompt,
    pub canvas: Canvas,
    pub sampler: Sampler,
}

/// Which of a step's questions a request is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Outcome,
    Reply,
    /// A reply that the agent never gets, written for its effect on the state.
    Unseen,
}

/// How a model has to be asked.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Abilities {
    /// It can go through the rules one by one before it gives an outcome.
    pub checks_rules: bool,
    /// It reads a conversation, and not passages.
    pub layout: Option<Layout>,
    /// It takes no anchors, and fills only a canvas that is one free slot.
    pub writes_whole: bool,
    /// The format that its adapter was trained on.
    pub prompt: PromptFormat,
}

/// How a chat model is told of a call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Layout {
    /// The MDLM paper's, which `export --format world-model` also writes
    #[default]
    Paper,
    /// Qwen-AgentWorld's, with a turn for each earlier call
    AgentWorld,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Score {
    /// The surprise at the least expected token.
    pub bits: f32,
    /// The value up to that token, and then the token that the model would have written.
    pub expected: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct View {
    /// Indices into the prompt's.
    pub passages: Vec<usize>,
    /// The live tokens, with `░` for a mask.
    pub live: String,
}

pub type BatchWatch<'a> = dyn FnMut(usize, Progress) -> ControlFlow<()> + 'a;
pub type Watch<'a> = dyn FnMut(Progress) -> ControlFlow<()> + 'a;

#[derive(Clone, Debug)]
pub enum Progress {
    /// With no frames yet.
    Started(Trace),
    Stepped(Frame, Vec<Belief>),
    /// An endpoint's text so far, in place of the last trace.
    Streamed(Trace),
    Scored,
    /// Context is being read: a chance to cancel between passages.
    Reading,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub model: String,
    /// The start of the adapter file's SHA-256.
    pub adapter: Option<String>,
    pub precision: String,
}

impl Identity {
    /// Short enough for a pane's title.
    pub fn label(&self) -> String {
        let name = self.model.rsplit(['/', '#']).next().unwrap_or_default();
        self.adapter.as_ref().map_or(name.into(), |adapter| format!("{name}+{}", adapter.get(..4).unwrap_or(adapter)))
    }
}

pub struct Filled {
    /// Each slot's text, in order.
    pub answers: Vec<String>,
    /// Pieces whose slots reached the output budget before the model ended them.
    pub cut_short: Vec<usize>,
    pub trace: Trace,
    pub by: Identity,
}

#[derive(Debug)]
pub struct Cancelled;

impl std::fmt::Display for Cancelled {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("cancelled")
    }
}

impl std::error::Error for Cancelled {}
