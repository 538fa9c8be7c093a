//! What a step is taken with, besides its state and its action.

use std::fmt::{self, Display, Formatter};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::sim::canvas::{Cell, FaultedTurns, LaterAnchors, Order, Sampler};
use crate::sim::text::{name_of, suggestion};
use crate::sim::world::Grounding;
use crate::sim::world::lengths::ChosenLengths;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub grounding: Grounding,
    pub sampler: Sampler,
    /// Counts retries of one call. It changes the model's draws and leaves the faults' alone.
    pub attempt: u64,
    /// The model gives the outcome even where preconditions would, so that a pinned status can decide it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub outcome_first: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hold: Option<Box<Hold>>,
    /// A finished step keeps here what the model chose, so that it is taken again on the same canvas.
    #[serde(default, skip_serializing_if = "ChosenLengths::is_empty")]
    pub lengths: ChosenLengths,
}

/// Cells by piece.
pub type Held = Vec<(usize, Vec<Cell>)>;

/// For a step that is taken again from the middle of an earlier run, what the user has pinned there.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hold {
    pub outcome: Held,
    pub reply: Held,
    /// What the earlier run wrote: the rejected half of a preference pair.
    pub replaces: String,
}

/// One of the settings that a user chooses, with its value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Seed(u64),
    Grounding(Grounding),
    Order(Order),
    Temperature(Option<f64>),
    Threshold(f32),
    Quota(usize),
    MinP(Option<f32>),
    Remasks(usize),
    LaterAnchors(LaterAnchors),
    FaultedTurns(FaultedTurns),
}

impl Settings {
    pub fn each(&self) -> [Setting; 10] {
        let Sampler { order, threshold, quota, temperature, seed, min_p, remasks, later_anchors, faulted_turns } =
            self.sampler;
        use Setting::{Grounding, MinP, Order, Quota, Remasks, Seed, Temperature, Threshold};
        [
            Seed(seed),
            Grounding(self.grounding),
            Order(order),
            Temperature(temperature),
            Threshold(threshold),
            Quota(quota),
            MinP(min_p),
            Remasks(remasks),
            Setting::LaterAnchors(later_anchors),
            Setting::FaultedTurns(faulted_turns),
        ]
    }

    pub fn set(&mut self, setting: Setting) {
        match setting {
            Setting::Seed(seed) => self.sampler.seed = seed,
            Setting::Grounding(grounding) => self.grounding = grounding,
            Setting::Order(order) => self.sampler.order = order,
            Setting::Temperature(temperature) => self.sampler.temperature = temperature,
            Setting::Threshold(threshold) => self.sampler.threshold = threshold,
            Setting::Quota(quota) => self.sampler.quota = quota,
            Setting::MinP(min_p) => self.sampler.min_p = min_p,
            Setting::Remasks(remasks) => self.sampler.remasks = remasks,
            Setting::LaterAnchors(place) => self.sampler.later_anchors = place,
            Setting::FaultedTurns(turns) => self.sampler.faulted_turns = turns,
        }
    }
}

impl Setting {
    pub const NAMES: [&str; 10] = [
        "seed",
        "grounding",
        "order",
        "temperature",
        "threshold",
        "quota",
        "min-p",
        "remasks",
        "later-anchors",
        "faulted-turns",
    ];

    /// `None` if no setting has that name.
    pub fn parse(name: &str, value: &str) -> Result<Option<Self>> {
        Ok(Some(match name.to_lowercase().as_str() {
            "seed" => Self::Seed(value.parse().ok().context("a seed is a whole number")?),
            "grounding" => Self::Grounding(choice(value)?),
            "order" => Self::Order(choice(value)?),
            "temperature" if ["", "default"].contains(&value) => Self::Temperature(None),
            "temperature" => {
                let value = value.parse().ok().filter(|value| (0.0..=100.0).contains(value));
                Self::Temperature(Some(value.context("a temperature is from 0 to 100")?))
            }
            "threshold" => {
                let value = value.parse().ok().filter(|value| (0.0..=1.0).contains(value));
                Self::Threshold(value.context("a threshold is from 0 to 1")?)
            }
            "quota" => Self::Quota(value.parse().ok().filter(|&count| count > 0).context("a quota is 1 or more")?),
            "min-p" if ["", "default"].contains(&value) => Self::MinP(None),
            "min-p" => {
                let value = value.parse().ok().filter(|value| (0.0..=1.0).contains(value));
                Self::MinP(Some(value.context("min-p is from 0 to 1")?))
            }
            "remasks" => {
                Self::Remasks(value.parse().ok().filter(|&count| count <= 9).context("remasks are from 0 to 9")?)
            }
            "later-anchors" => Self::LaterAnchors(choice(value)?),
            "faulted-turns" => Self::FaultedTurns(choice(value)?),
            _ => return Ok(None),
        }))
    }
}

impl Display for Setting {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        match self {
            Self::Seed(seed) => write!(formatter, "seed {seed}"),
            Self::Grounding(grounding) => write!(formatter, "grounding {}", name_of(grounding)),
            Self::Order(order) => write!(formatter, "order {}", name_of(order)),
            Self::Temperature(Some(temperature)) => write!(formatter, "temperature {temperature}"),
            Self::Temperature(None) => write!(formatter, "temperature default"),
            Self::Threshold(threshold) => write!(formatter, "threshold {threshold}"),
            Self::Quota(quota) => write!(formatter, "quota {quota}"),
            Self::MinP(Some(min_p)) => write!(formatter, "min-p {min_p}"),
            Self::MinP(None) => write!(formatter, "min-p default"),
            Self::Remasks(remasks) => write!(formatter, "remasks {remasks}"),
            Self::LaterAnchors(place) => write!(formatter, "later-anchors {}", name_of(place)),
            Self::FaultedTurns(turns) => write!(formatter, "faulted-turns {}", name_of(turns)),
        }
    }
}

fn choice<T: VariantArray + Copy + Into<&'static str>>(text: &str) -> Result<T> {
    let named = T::VARIANTS.iter().find(|choice| name_of(*choice).eq_ignore_ascii_case(text));
    let names = T::VARIANTS.iter().map(|&choice| choice.into());
    named.copied().with_context(|| format!("`{text}` is not a choice; {}", suggestion(text, names)))
}
