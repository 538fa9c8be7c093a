//! What the rest of the program asks of a model. The `model` layer implements it.

use std::ops::ControlFlow;

use anyhow::{Result, bail};
use serde::Serialize;

use super::layout::Transcript;
use super::{Layout, Request};
use crate::sim::canvas::{Belief, Frame, Identity, Trace};

/// Something that fills canvases.
///
/// It says how it must be asked, and what a text costs it. It knows nothing of steps: all that it gets is in a
/// [`Request`]. A slot that it has filled fits that slot's grammar, unless it takes no anchors.
pub trait WorldModel {
    /// The length of a text, in the units of the context budget.
    fn cost(&self, text: &str) -> usize;

    fn layout(&self) -> &dyn Layout {
        &Transcript
    }

    /// Whether it has learned to say how long a list is. If not, lists take their usual lengths.
    fn chooses_lengths(&self) -> bool {
        false
    }

    /// `watch` sees each step as it happens and may stop the run, which then fails with [`Cancelled`].
    fn fill(&mut self, request: &Request, watch: &mut Watch) -> Result<Filled>;

    /// How many requests it gains from having at once.
    fn batch_size(&self) -> usize {
        1
    }

    /// One result for each request, in order. `watch` is told which request its news is of.
    fn fill_batch(&mut self, requests: &[Request], watch: &mut BatchWatch) -> Vec<Result<Filled>> {
        let fill = |(index, request)| self.fill(request, &mut |progress| watch(index, progress));
        requests.iter().enumerate().map(fill).collect()
    }

    /// Masks each of `answers` in turn, given all the others. `watch` hears of each with [`Progress::Scored`].
    fn score(&mut self, _: &Request, _answers: &[String], _: &mut Watch) -> Result<Vec<Score>> {
        bail!("this model gives no probabilities")
    }

    /// The probability of each token of `answers` and of each one's end, given the anchors and the answers before it.
    fn likelihood(&mut self, _: &Request, _answers: &[String], _: &mut Watch) -> Result<Vec<ScoredToken>> {
        bail!("this model gives no probabilities")
    }

    /// Fills the canvas again as far as one pass of `trace`, and watches that pass predict one cell.
    fn look_inside(&mut self, _: &Request, _trace: &Trace, _: Prediction, _: &mut Watch) -> Result<Inside> {
        bail!("this model cannot be looked into")
    }

    /// `None` for one that stands in for a model, or that does not load.
    fn identity(&self) -> Option<Identity> {
        None
    }

    /// What each window is given as it begins, on the way to `answers`.
    fn views(&self, _: &Request, _answers: &[String]) -> Result<Vec<View>> {
        bail!("this model cannot show its input")
    }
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

#[derive(Clone, Debug, Serialize)]
pub struct ScoredToken {
    pub field: String,
    /// Empty for the end of its value.
    pub text: String,
    /// In nats, among all tokens.
    pub log_probability: f32,
}

/// One cell of a canvas, as one pass scores it.
#[derive(Clone, Copy, Debug)]
pub struct Prediction {
    /// From 1.
    pub pass: usize,
    pub piece: usize,
    pub cell: usize,
}

/// How one prediction came about.
#[derive(Debug, Serialize)]
pub struct Inside {
    /// All that the predicting position can attend to.
    pub seen: Vec<SeenToken>,
    pub layers: Vec<LayerView>,
}

#[derive(Debug, Serialize)]
pub struct SeenToken {
    pub text: String,
    pub part: SeenAs,
}

/// What a token that the model reads is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum SeenAs {
    Prompt,
    Anchor,
    /// The model's text from earlier passes.
    Written,
    Mask,
    /// Part of a speculation, which this pass checks.
    Guess,
}

#[derive(Debug, Serialize)]
pub struct LayerView {
    /// For each token that is seen, the mean over heads.
    pub attention: Vec<f32>,
    /// The likeliest tokens if this were the last layer, with no grammar.
    pub best: Vec<(String, f32)>,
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
