//! What a log says beyond its steps, kept so that filters can use it and an export can give the log back.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::sim::scenario::Action;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    pub reward: Option<f64>,
    pub system_prompt: String,
    /// By node.
    pub calls: BTreeMap<usize, Spelling>,
}

/// A call as its log wrote it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Spelling {
    pub id: String,
    /// Present if it had to be changed so that it can be called.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The whole message that a command was picked out of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// That message includes the one in the node before.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub repeats_thought: bool,
    /// A call with no reply is no step, and its node is a message.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unanswered: Option<Action>,
    pub parallel: bool,
}
