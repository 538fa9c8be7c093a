//! Fills a canvas with a masked diffusion model, one window at a time.
//!
//! Anchors never change, a finished slot always fits its grammar, and every frame is one pass of the model.

mod automaton;
pub mod board;
mod constraint;
mod diffusion;
mod placeholder;
mod sampler;
mod scoring;
#[cfg(test)]
pub mod tests;

use std::ops::ControlFlow;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use crate::canvas::{Belief, Canvas, Frame, Prompt, Trace};

pub use diffusion::Diffusion;
pub use placeholder::Placeholder;
pub use sampler::{Order, Sampler};

/// What the rest of the program asks of a model.
pub trait WorldModel {
    /// The length of a text, in the units of the context budget.
    fn cost(&self, text: &str) -> usize;

    /// Whether it can go through the rules one by one before it gives an outcome.
    fn checks_rules(&self) -> bool {
        false
    }

    /// `watch` sees each step as it happens and may stop the run, which then fails with [`Cancelled`].
    fn fill(&mut self, prompt: &Prompt, canvas: &Canvas, sampler: &Sampler, watch: &mut Watch) -> Result<Filled>;

    /// Masks each of `answers` in turn, given all the others. `watch` hears of each with [`Progress::Scored`].
    fn score(&mut self, _: &Prompt, _: &Canvas, _answers: &[String], _: &mut Watch) -> Result<Vec<Score>> {
        bail!("this model gives no probabilities")
    }

    /// What each window is given as it begins, on the way to `answers`.
    fn views(&self, _: &Prompt, _: &Canvas, _answers: &[String]) -> Result<Vec<View>> {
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

pub type Watch<'a> = dyn FnMut(Progress) -> ControlFlow<()> + 'a;

#[derive(Clone, Debug)]
pub enum Progress {
    /// With no frames yet.
    Started(Trace),
    Stepped(Frame, Vec<Belief>),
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
