//! The steps that are to be exported, and where each came from.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use serde_json::{Value, json};

use crate::data::formats::native::{Archive, FORMAT_VERSION, item_key};
use crate::data::formats::recording::Recording;
use crate::data::formats::text_of;
use crate::data::rating::{Rating, is_scale, mean, standing};
use crate::sim::episode::branches::NodeNotes;
use crate::sim::episode::trajectory::{Node, Revision};
use crate::sim::episode::{Decision, Step, Trajectory};
use crate::sim::scenario::Scenario;
use crate::sim::world::Finding;

/// One trajectory, and the calls in it that are to be exported.
pub struct Chosen<'a> {
    pub uid: &'a str,
    pub scenario: &'a Scenario,
    pub nodes: &'a [Node],
    /// In order.
    pub calls: &'a [usize],
    pub notes: &'a BTreeMap<usize, NodeNotes>,
    pub ratings: &'a [Rating],
    pub recording: Option<&'a Recording>,
    pub rewards: &'a Rewards,
}

/// What a trajectory's branches earned. It is worked out before any redaction, which could change what a check sees.
#[derive(Default)]
pub struct Rewards {
    /// By node: the score of an episode that ends there.
    after: Vec<Option<f64>>,
    /// By node: where its longest branch ends.
    tips: Vec<usize>,
}

impl Rewards {
    /// A log's reward belongs to what was recorded, and to no branch that was simulated from it.
    pub fn new(scenario: &Arc<Scenario>, Archive { nodes, recording, notes, .. }: &Archive) -> Result<Self> {
        let recording = recording.as_ref();
        let mut is_recorded = Vec::new();
        for node in nodes {
            let follows_the_log = node.parent.map_or(recording.is_some(), |parent| is_recorded[parent]);
            is_recorded.push(follows_the_log && node.entry.as_call().is_none_or(|(step, _)| step.is_recorded()));
        }
        let has_checks = !scenario.success.is_empty();
        let replay = has_checks.then(|| Trajectory::restore(scenario.clone(), nodes.to_vec(), None)).transpose()?;
        let mut after = Vec::new();
        for (node, &is_recorded) in is_recorded.iter().enumerate() {
            after.push(match (recording.and_then(|recording| recording.reward).filter(|_| is_recorded), &replay) {
                (None, Some(replay)) => replay.episode_state_after(Some(node))?.reward().map(|reward| reward.value),
                (logged, _) => logged,
            });
        }
        // Children come after their parents. Of a log's own node, the log's branch counts, and else the newest longest
        // that is no counterexample.
        let mut best: Vec<_> = (0..nodes.len()).map(|node| (false, 0, node)).collect();
        for (node, Node { parent, .. }) in nodes.iter().enumerate().rev() {
            let (_, depth, tip) = best[node];
            if let Some(parent) = parent.filter(|&parent| is_recorded[node] || !is_recorded[parent]) {
                let is_counterexample = notes.get(&node).is_some_and(|notes| notes.is_counterexample);
                best[parent] = best[parent].max((!is_counterexample, depth + 1, tip));
            }
        }
        Ok(Self { after, tips: best.into_iter().map(|(.., tip)| tip).collect() })
    }

    pub(super) fn after(&self, node: usize) -> Option<f64> {
        *self.after.get(node)?
    }
}

impl Chosen<'_> {
    /// Where the longest branch through a node ends.
    pub(super) fn tip_below(&self, node: usize) -> Option<usize> {
        self.rewards.tips.get(node).copied()
    }

    /// Each call, with the reward of the episode that it is a part of.
    pub(super) fn with_rewards(&self) -> impl Iterator<Item = (usize, Option<f64>)> {
        self.calls.iter().map(|&node| (node, self.tip_below(node).and_then(|tip| self.rewards.after(tip))))
    }

    /// No field is ever null or an empty list, so that column-typed loaders infer one schema from any row.
    pub(super) fn provenance(&self, node: usize, step: &Step, revision: &Revision, reward: Option<f64>) -> Value {
        let model = step.model.clone().unwrap_or_default();
        let item = item_key(self.uid, node);
        let ratings: Vec<_> =
            self.ratings.iter().filter(|rating| rating.item == item && is_scale(&rating.dimension)).collect();
        // Raters score what the step first wrote, which says nothing of a repair.
        let rating = mean(standing(&ratings).map(|rating| rating.score)).unwrap_or_default();
        let is_repaired = self.nodes[node].entry.is_repaired();
        let mut spans = revision.observation.spans.clone();
        if spans.is_empty() {
            let source = if step.is_recorded() {
                crate::sim::canvas::Source::Recorded
            } else {
                crate::sim::canvas::Source::Schema
            };
            spans.push(crate::sim::canvas::Span { text: String::new(), source });
        }
        let described = |finding: &Finding| format!("{}: {}", text_of(&json!(finding.kind)), finding.message);
        let findings: Vec<_> = revision.observation.open_findings().map(described).collect();
        json!({
            "version": FORMAT_VERSION,
            "scenario": self.scenario.name,
            "trajectory": self.uid,
            "item": item,
            "accepted": revision.decision == Some(Decision::Accepted),
            "mean_rating": if is_repaired { 0.0 } else { rating },
            "repaired": is_repaired,
            "original_rating": rating,
            "reward": reward.unwrap_or_default(),
            "has_reward": reward.is_some(),
            "checked": revision.observation.checked,
            "findings": findings.join("\n"),
            "task_seed": self.scenario.dealt_task().map(|task| task.seed.to_string()).unwrap_or_default(),
            "tool": step.action.name,
            "outcome": step.outcome,
            "fault": step.fault.as_deref().unwrap_or_default(),
            "true_reply": step.sound_reply.as_ref().map_or("", |sound| &sound.text),
            "directives": step.firings.iter().map(|firing| firing.directive.to_string()).collect::<Vec<_>>().join("\n"),
            "grounding": if step.is_recorded() { json!("") } else { json!(step.settings.grounding) },
            "seed": step.settings.sampler.seed.to_string(),
            "model": model.model,
            "adapter": model.adapter.unwrap_or_default(),
            "spans": spans,
        })
    }
}
