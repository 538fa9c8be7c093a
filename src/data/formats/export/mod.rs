//! Training data made from stored steps.

mod agent;
mod chosen;
mod conversation;
pub mod data_card;
mod history;
pub mod redaction;
mod world_model;

use serde_json::Value;

pub use chosen::Chosen;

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
    /// Probes' answers that were kept, a row for each
    Probes,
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
}
