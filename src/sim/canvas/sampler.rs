//! The settings under which a canvas is filled. A step stores them, so that it can be taken again.

use serde::{Deserialize, Serialize};

/// Which masks a pass fills.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumMessage,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    /// Each slot that has begun goes on, and the surest of the others begins, as does any that reaches the threshold
    #[default]
    Runs,
    /// Every mask at or above the threshold, and at least the likeliest
    Threshold,
    /// The likeliest masks, a fixed number each pass
    Quota,
    /// The masks with the lowest entropy
    Entropy,
    /// The masks with the widest gap between their two best tokens
    Margin,
    /// Masks chosen at random
    Random,
    /// The first masks that may be filled. The model still sees later anchors, unless --later-anchors hides them
    LeftToRight,
}

/// Where a model reads the anchors that come after the mask that it is filling.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumMessage,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum LaterAnchors {
    /// In their places, by attending both ways
    #[default]
    Canvas,
    /// In a copy of the canvas in its prompt, and then it writes from left to right
    Prompt,
    /// Nowhere: it writes from left to right
    Hidden,
}

/// Whether a model reads the earlier calls that a fault or a directive made fail.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumMessage,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum FaultedTurns {
    /// They are left out, so that the world recovers
    #[default]
    Hidden,
    /// They are read, and the model may repeat their errors
    Read,
}

impl FaultedTurns {
    pub fn are_hidden(&self) -> bool {
        *self == Self::Hidden
    }
}

const USUAL_REMASKS: usize = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sampler {
    pub order: Order,
    pub threshold: f32,
    /// Masks filled in a pass by every order but `runs` and `threshold`.
    pub quota: usize,
    /// When unset, sentences and doubtful invented values are sampled, and the rest take their likeliest token.
    pub temperature: Option<f64>,
    pub seed: u64,
    /// A sample leaves out tokens with less than this share of the likeliest one's probability.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub min_p: Option<f32>,
    /// How often a value that a check rejects is tried again.
    #[serde(default = "usual_remasks", skip_serializing_if = "is_usual_remasks")]
    pub remasks: usize,
    #[serde(default, skip_serializing_if = "LaterAnchors::is_canvas")]
    pub later_anchors: LaterAnchors,
    #[serde(default, skip_serializing_if = "FaultedTurns::are_hidden")]
    pub faulted_turns: FaultedTurns,
}

fn usual_remasks() -> usize {
    USUAL_REMASKS
}

fn is_usual_remasks(remasks: &usize) -> bool {
    *remasks == USUAL_REMASKS
}

impl LaterAnchors {
    pub fn is_canvas(&self) -> bool {
        *self == Self::Canvas
    }
}

impl Default for Sampler {
    fn default() -> Self {
        Self {
            order: Order::default(),
            threshold: 0.97,
            quota: 2,
            temperature: None,
            seed: 0,
            min_p: None,
            remasks: USUAL_REMASKS,
            later_anchors: LaterAnchors::Canvas,
            faulted_turns: FaultedTurns::Hidden,
        }
    }
}

/// Only what its order uses, and not the seed.
impl std::fmt::Display for Sampler {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let order = crate::sim::text::name_of(&self.order);
        match self.order {
            Order::Runs | Order::Threshold => write!(formatter, "{order} ≥{}", self.threshold)?,
            _ => write!(formatter, "{order} ×{}", self.quota)?,
        }
        if let Some(temperature) = self.temperature {
            write!(formatter, " T={temperature}")?;
        }
        if let Some(min_p) = self.min_p {
            write!(formatter, " min-p {min_p}")?;
        }
        if self.remasks != USUAL_REMASKS {
            write!(formatter, " remasks {}", self.remasks)?;
        }
        if !self.later_anchors.is_canvas() {
            write!(formatter, " later anchors: {}", crate::sim::text::name_of(&self.later_anchors))?;
        }
        if !self.faulted_turns.are_hidden() {
            write!(formatter, " faulted turns: read")?;
        }
        Ok(())
    }
}
