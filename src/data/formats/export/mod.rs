//! Training data made from stored steps.

mod agent;
mod chosen;
mod conversation;
pub mod data_card;
mod history;

mod world_model;

pub use chosen::{Chosen, Rewards};
use serde_json::Value;
use sha2::{Digest, Sha256};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumMessage, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Format {
    /// The MDLM paper's chat JSONL, a row for each step
    #[default]
    WorldModel,
    /// The agent's messages and tools, a row for each branch
    Agent,
    /// An agent's good recovery from a fault against a bad one, from `generate`
    AgentPreference,
    /// Corrected observations against their originals
    Preference,
    /// Whole trajectories with nothing lost, for `maskworld import`
    Native,
    /// Scores and remarks as CSV, for `maskworld merge`
    Ratings,
    /// Probes' answers that were kept, a row for each
    Probes,
}

/// Depends only on the seed and the trajectory, so a later export moves nothing from one split to another.
pub fn split_of(uid: &str, seed: u64, splits: &[(&str, u32)]) -> usize {
    let draw =
        Sha256::digest(format!("{seed}:{uid}")).iter().take(7).fold(0u64, |draw, &byte| draw << 8 | u64::from(byte));
    let mut left = draw % splits.iter().map(|&(_, share)| u64::from(share)).sum::<u64>();
    splits.iter().take_while(|&&(_, share)| left.checked_sub(share.into()).map(|rest| left = rest).is_some()).count()
}

impl Chosen<'_> {
    pub fn world_model_rows(&self) -> Vec<Value> {
        self.with_rewards().filter_map(|(node, reward)| world_model::row(self, node, reward)).collect()
    }

    pub fn transcript_rows(&self) -> anyhow::Result<Vec<Value>> {
        world_model::transcript_rows(self)
    }

    pub fn preference_rows(&self) -> Vec<Value> {
        self.with_rewards().filter_map(|(node, reward)| world_model::preference(self, node, reward)).collect()
    }

    pub fn agent_rows(&self) -> Vec<Value> {
        agent::rows(self)
    }

    pub fn agent_pairs(&self) -> Vec<Value> {
        agent::pairs(self)
    }
}
