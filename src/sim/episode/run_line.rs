//! One step as `run --json` prints it.

use serde::{Deserialize, Serialize};

use super::step::DecidedBy;
use super::{EpisodeState, Observation, Step};
use crate::sim::canvas::Span;
use crate::sim::steer::Firing;
use crate::sim::world::reward::RewardPart;
use crate::sim::world::{Change, Finding, Outcome};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RunLine {
    pub action: String,
    pub observation: String,
    pub outcome: Outcome,
    pub fault: Option<String>,
    pub state_changed: bool,
    #[serde(rename = "steps")]
    pub passes: usize,
    pub spans: Vec<Span>,
    pub findings: Vec<Finding>,
    /// A sweep that an earlier release began does not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub checked: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub valid: Option<bool>,
    /// The tokens that keep it from being valid.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unlikely: Vec<String>,
    /// Each field that went back to masks, with the reason.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub remasked: Vec<String>,
    pub decided_by: DecidedBy,
    pub fired: Vec<Firing>,
    pub changes: Vec<Change>,
    pub reward: Option<f64>,
    pub reward_parts: Vec<RewardPart>,
}

impl RunLine {
    pub fn new(step: &Step, observation: &Observation, after: &EpisodeState) -> Self {
        let reward = after.reward();
        Self {
            action: step.action.to_string(),
            observation: observation.text(),
            outcome: step.outcome,
            fault: step.fault.clone(),
            state_changed: !step.changes.is_empty(),
            passes: step.denoising_steps(),
            spans: observation.spans.clone(),
            findings: observation.findings.clone(),
            checked: Some(observation.checked),
            valid: Some(step.is_valid(observation)),
            unlikely: step.unlikely_tokens(),
            remasked: step
                .trace
                .remasks
                .iter()
                .map(|remask| format!("{} {}", step.trace.name(remask.piece), remask.reason))
                .collect(),
            decided_by: step.decided_by,
            fired: step.firings.clone(),
            changes: step.changes.clone(),
            reward: reward.as_ref().map(|reward| reward.value),
            reward_parts: reward.map(|reward| reward.parts).unwrap_or_default(),
        }
    }

    pub fn open_findings(&self) -> usize {
        self.findings.iter().filter(|finding| finding.is_open()).count()
    }
}
