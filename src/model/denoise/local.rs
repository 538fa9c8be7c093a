//! A model that runs in this process.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;

use super::constraint::Constraint;
use super::reader::{Drafting, Pass, Reader, Reading};
use super::token_canvas::{TokenCanvas, Window};
use super::{Abilities, Filled, Identity, Layout, Sampler, Score, View, Watch, WorldModel, run, scoring};
use crate::model::adapter::Objective;
use crate::model::config::Config;
use crate::model::{Adapter, Network, Vocab};
use crate::sim::canvas::{Canvas, Grammar, Method, Prompt, Slot};

const CACHED_CONSTRAINTS: usize = 64;
const MAX_EMBEDDED_TOKENS: usize = 256;
const MAX_FREE_TOKENS: usize = 640;

pub struct LocalModel {
    network: Network,
    adapter: Option<Adapter>,
    pub(super) vocab: Arc<Vocab>,
    pub(super) reader: Box<dyn Reader>,
    layout: Option<Layout>,
    pub(super) max_free_tokens: usize,
    identity: Identity,
    constraints: HashMap<(Grammar, bool), Rc<Constraint>>,
}

impl LocalModel {
    pub fn new(network: Network, adapter: Option<Adapter>, vocab: Vocab, reading: Reading, identity: Identity) -> Self {
        let layout = if let Reading::Chat(_, layout) = reading { Some(layout) } else { None };
        let (reader, vocab, constraints) = (reading.reader(&network.config), Arc::new(vocab), HashMap::new());
        Self { network, adapter, vocab, reader, layout, max_free_tokens: MAX_FREE_TOKENS, identity, constraints }
    }

    /// Limits a free reply.
    pub fn with_max_tokens(self, most: Option<usize>) -> Self {
        Self { max_free_tokens: most.unwrap_or(self.max_free_tokens), ..self }
    }

    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    pub fn config(&self) -> &Config {
        &self.network.config
    }

    pub fn embed(&self, text: &str) -> Result<Vec<f32>> {
        let tokens = self.vocab.passage(text);
        self.network.embed(&tokens[..tokens.len().min(MAX_EMBEDDED_TOKENS)])
    }

    pub(super) fn method(&self) -> Option<Method> {
        let is_converted = self.adapter.as_ref().and_then(Adapter::infill) == Some(Objective::Diffusion);
        let blocks = self.config().blocks(0).filter(|_| !is_converted)?;
        Some(if self.config().pretraining.shifts_logits() { Method::LeftToRight } else { Method::Blocks(blocks.size) })
    }

    pub(super) fn enter(&mut self, token_canvas: &TokenCanvas, window: &Window, watch: &mut Watch) -> Result<()> {
        self.reader.enter(&self.network, token_canvas, window, watch)
    }

    pub(super) fn pass(&mut self, token_canvas: &TokenCanvas, window: &Window, drafting: Drafting) -> Result<Pass> {
        self.reader.pass((&self.network, self.adapter.as_ref()), token_canvas, window, drafting)
    }

    pub(super) fn constraint(&mut self, slot: &Slot, spaced: bool) -> Result<Rc<Constraint>> {
        let key = (slot.grammar.clone(), spaced);
        if let Some(constraint) = self.constraints.get(&key) {
            return Ok(constraint.clone());
        }
        if self.constraints.len() >= CACHED_CONSTRAINTS {
            self.constraints.clear();
        }
        let constraint = Rc::new(Constraint::new(&slot.grammar, spaced, self.vocab.clone())?);
        self.constraints.insert(key, constraint.clone());
        Ok(constraint)
    }
}

impl WorldModel for LocalModel {
    fn cost(&self, text: &str) -> usize {
        self.vocab.encode(text).len()
    }

    fn abilities(&self) -> Abilities {
        // Adapters of version 1 were never shown the checks.
        let checks_rules = self.adapter.as_ref().is_some_and(|own| own.has_copy_head() || own.lineage.is_some());
        let prompt = self.adapter.as_ref().map(Adapter::prompt_format).unwrap_or_default();
        Abilities { checks_rules, layout: self.layout, writes_whole: false, prompt }
    }

    fn fill(&mut self, prompt: &Prompt, canvas: &Canvas, sampler: &Sampler, watch: &mut Watch) -> Result<Filled> {
        run::fill(self, prompt, canvas, sampler, watch)
    }

    fn score(&mut self, prompt: &Prompt, canvas: &Canvas, answers: &[String], watch: &mut Watch) -> Result<Vec<Score>> {
        scoring::score(self, prompt, canvas, answers, watch)
    }

    fn views(&self, prompt: &Prompt, canvas: &Canvas, answers: &[String]) -> Result<Vec<View>> {
        scoring::views(self, prompt, canvas, answers)
    }
}
