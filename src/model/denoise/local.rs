//! A model that runs in this process.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;

use super::constraint::Constraint;
use super::reader::{OpenWindow, Pass, Reader, Reading, Speculating};
use super::token_canvas::{TokenCanvas, Window};
use super::{batch, replay, scoring};
use crate::model::adapter::Objective;
use crate::model::config::Config;
use crate::model::family::Family;
use crate::model::{Adapter, Network, Vocab};
use crate::prompt::{
    BatchWatch, Filled, Inside, Layout, Prediction, Request, Score, ScoredToken, View, Watch, WorldModel,
};
use crate::sim::canvas::{Grammar, Identity, Method, Slot, Trace};

const CACHED_CONSTRAINTS: usize = 64;
const MAX_EMBEDDED_TOKENS: usize = 256;
const MAX_FREE_TOKENS: usize = 640;

pub struct LocalModel {
    pub(super) network: Network,
    pub(super) adapter: Option<Adapter>,
    pub(super) reader: Box<dyn Reader>,
    pub(super) rules: SlotRules,
    layout: Box<dyn Layout>,
    pub(super) identity: Identity,
}

/// How this model's slots are filled, which is the same for every canvas.
pub(super) struct SlotRules {
    pub vocab: Arc<Vocab>,
    pub max_free_tokens: usize,
    pub method: Option<Method>,
    /// As in [`Reader::slides`].
    pub slides: bool,
    /// It ends its turn with `[/Answer]` on a new line.
    pub has_answer_marker: bool,
    constraints: RefCell<HashMap<(Grammar, bool), Rc<Constraint>>>,
}

impl SlotRules {
    pub fn constraint(&self, slot: &Slot, spaced: bool) -> Result<Rc<Constraint>> {
        let key = (slot.grammar.clone(), spaced);
        let mut constraints = self.constraints.borrow_mut();
        if let Some(constraint) = constraints.get(&key) {
            return Ok(constraint.clone());
        }
        if constraints.len() >= CACHED_CONSTRAINTS {
            constraints.clear();
        }
        let constraint = Rc::new(Constraint::new(&slot.grammar, spaced, self.vocab.clone())?);
        constraints.insert(key, constraint.clone());
        Ok(constraint)
    }
}

fn method(config: &Config, adapter: Option<&Adapter>) -> Option<Method> {
    let is_converted = adapter.and_then(Adapter::infill) == Some(Objective::Diffusion);
    let blocks = config.blocks(0).filter(|_| !is_converted)?;
    Some(if config.pretraining.shifts_logits() { Method::LeftToRight } else { Method::Blocks(blocks.size) })
}

impl LocalModel {
    pub fn new(network: Network, adapter: Option<Adapter>, vocab: Vocab, reading: Reading, identity: Identity) -> Self {
        let layout = reading.layout(adapter.as_ref());
        let reader = reading.reader(&network.config);
        let rules = SlotRules {
            vocab: Arc::new(vocab),
            max_free_tokens: MAX_FREE_TOKENS,
            method: method(&network.config, adapter.as_ref()),
            slides: reader.slides(),
            has_answer_marker: network.config.family == Family::ModernBertChat,
            constraints: RefCell::default(),
        };
        Self { network, adapter, reader, rules, layout, identity }
    }

    /// Limits a free reply.
    pub fn with_max_tokens(mut self, most: Option<usize>) -> Self {
        self.rules.max_free_tokens = most.unwrap_or(MAX_FREE_TOKENS);
        self
    }

    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    pub fn embed(&self, text: &str) -> Result<Vec<f32>> {
        let tokens = self.rules.vocab.passage(text);
        self.network.embed(&tokens[..tokens.len().min(MAX_EMBEDDED_TOKENS)])
    }

    pub(super) fn enter(&mut self, token_canvas: &TokenCanvas, window: &Window, watch: &mut Watch) -> Result<()> {
        self.reader.enter(&self.network, OpenWindow { sequence: 0, token_canvas, window, reads_ahead: true }, watch)
    }

    pub(super) fn pass(
        &mut self,
        token_canvas: &TokenCanvas,
        window: &Window,
        speculating: Speculating,
    ) -> Result<Pass> {
        self.reader.pass(
            (&self.network, self.adapter.as_ref()),
            OpenWindow { sequence: 0, token_canvas, window, reads_ahead: true },
            speculating,
        )
    }
}

impl WorldModel for LocalModel {
    fn cost(&self, text: &str) -> usize {
        self.rules.vocab.encode(text).len()
    }

    fn layout(&self) -> &dyn Layout {
        &*self.layout
    }

    fn chooses_lengths(&self) -> bool {
        self.rules.slides
    }

    fn fill(&mut self, request: &Request, watch: &mut Watch) -> Result<Filled> {
        batch::fill(self, std::slice::from_ref(request), &mut |_, progress| watch(progress)).remove(0)
    }

    fn batch_size(&self) -> usize {
        self.reader.max_sequences()
    }

    fn fill_batch(&mut self, requests: &[Request], watch: &mut BatchWatch) -> Vec<Result<Filled>> {
        batch::fill(self, requests, watch)
    }

    fn score(&mut self, request: &Request, answers: &[String], watch: &mut Watch) -> Result<Vec<Score>> {
        scoring::score(self, &request.prompt, &request.canvas, answers, watch)
    }

    fn likelihood(&mut self, request: &Request, answers: &[String], watch: &mut Watch) -> Result<Vec<ScoredToken>> {
        scoring::likelihood(self, request, answers, watch)
    }

    fn look_inside(&mut self, request: &Request, trace: &Trace, at: Prediction, watch: &mut Watch) -> Result<Inside> {
        let inside = replay::look_inside(self, request, trace, at, watch);
        self.reader.leave(0);
        inside
    }

    fn identity(&self) -> Option<Identity> {
        Some(self.identity.clone())
    }

    fn views(&self, request: &Request, answers: &[String]) -> Result<Vec<View>> {
        scoring::views(self, &request.prompt, &request.canvas, answers)
    }
}
