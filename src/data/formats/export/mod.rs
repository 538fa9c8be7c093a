//! Training data made from stored steps.

mod agent;
pub mod data_card;
mod history;
pub mod redaction;
mod world_model;

use serde_json::{Value, json};

use super::native::item_key;
use crate::data::rating::Rating;
use crate::sim::episode::trajectory::{Node, Revision};
use crate::sim::episode::{Decision, Step};
use crate::sim::scenario::Scenario;

pub const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// The MDLM paper's chat JSONL, a row for each step
    #[default]
    WorldModel,
    /// The agent's messages and tools, a row for each branch
    Agent,
    /// Corrected observations against their originals
    Preference,
    /// Whole trajectories with nothing lost, for `maskworld import`
    Native,
    /// Scores and remarks as CSV, for `maskworld merge`
    Ratings,
}

/// One trajectory, and the calls in it that are to be exported.
pub struct Chosen<'a> {
    pub uid: &'a str,
    pub scenario: &'a Scenario,
    pub nodes: &'a [Node],
    /// In order.
    pub calls: &'a [usize],
    pub ratings: &'a [Rating],
}

impl Chosen<'_> {
    pub fn world_model_rows(&self) -> Vec<Value> {
        self.calls.iter().filter_map(|&node| world_model::row(self, node)).collect()
    }

    pub fn transcript_rows(&self) -> anyhow::Result<Vec<Value>> {
        world_model::transcript_rows(self)
    }

    pub fn preference_rows(&self) -> Vec<Value> {
        self.calls.iter().filter_map(|&node| world_model::preference(self, node)).collect()
    }

    pub fn agent_rows(&self) -> Vec<Value> {
        agent::rows(self)
    }

    /// No field is ever null or an empty list, so that column-typed loaders infer one schema from any row.
    fn provenance(&self, node: usize, step: &Step, revision: &Revision) -> Value {
        let (model, item) = (step.model.clone().unwrap_or_default(), item_key(self.uid, node));
        let scores: Vec<_> = self
            .ratings
            .iter()
            .filter(|rating| rating.item == item && !rating.is_model_labelled())
            .map(|rating| rating.score)
            .collect();
        let mut spans = revision.observation.spans.clone();
        if spans.is_empty() {
            let source = if step.is_recorded() {
                crate::sim::canvas::Source::Recorded
            } else {
                crate::sim::canvas::Source::Schema
            };
            spans.push(crate::sim::canvas::Span { text: String::new(), source });
        }
        json!({
            "version": FORMAT_VERSION,
            "scenario": self.scenario.name,
            "trajectory": self.uid,
            "item": item,
            "accepted": revision.decision == Some(Decision::Accepted),
            "mean_rating": scores.iter().fold(0.0, |sum, score| sum + score) / scores.len().max(1) as f64,
            "outcome": step.outcome,
            "fault": step.fault.as_deref().unwrap_or_default(),
            "directives": step.firings.iter().map(|firing| firing.directive.to_string()).collect::<Vec<_>>().join("\n"),
            "grounding": if step.is_recorded() { json!("") } else { json!(step.settings.grounding) },
            "seed": step.settings.sampler.seed.to_string(),
            "model": model.model,
            "adapter": model.adapter.unwrap_or_default(),
            "spans": spans,
        })
    }
}
