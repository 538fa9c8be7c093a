//! Scores a state by its scenario's success checks. What the model wrote in a reply never counts.

use serde::Serialize;

use super::State;
use crate::sim::scenario::expression::Names;
use crate::sim::scenario::goals::Goal;
use crate::sim::scenario::{Data, Scenario};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Reward {
    /// The weighted share of the checks that are met.
    pub value: f64,
    pub parts: Vec<RewardPart>,
}

#[derive(Clone, Debug, PartialEq, Serialize, serde::Deserialize)]
pub struct RewardPart {
    pub name: String,
    pub weight: f64,
    pub met: bool,
    /// Why the check could not be evaluated, which leaves it unmet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl Reward {
    /// `None` for a scenario with no success checks.
    pub fn of(scenario: &Scenario, state: &State, names: &Names) -> Option<Self> {
        let parts = scenario.success.iter().map(|goal| {
            let checked = is_met(goal, scenario, state, names).map_err(|error| format!("{error:#}"));
            let name = goal.name.clone().unwrap_or_else(|| goal.check.source().to_owned());
            RewardPart { name, weight: goal.weight, met: checked == Ok(true), error: checked.err() }
        });
        let parts: Vec<_> = parts.collect();
        let met = parts.iter().filter(|part| part.met).fold(0.0, |sum, part| sum + part.weight);
        let total: f64 = parts.iter().map(|part| part.weight).sum();
        (!parts.is_empty()).then(|| Self { value: met / total, parts })
    }
}

fn is_met(goal: &Goal, scenario: &Scenario, state: &State, names: &Names) -> anyhow::Result<bool> {
    let Some(line) = &goal.run else { return goal.check.holds(names) };
    let (output, status) = crate::sim::shell::trial(scenario, line, state)?;
    let mut names = names.clone();
    names.set("output", &Data::text(&output), None);
    names.set("status", &Data::Number(status.into()), None);
    goal.check.holds(&names)
}

impl std::fmt::Display for RewardPart {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{} {}", if self.met { '✓' } else { '○' }, self.name)?;
        if self.weight != 1.0 {
            write!(formatter, " (×{})", self.weight)?;
        }
        self.error.iter().try_for_each(|error| write!(formatter, ": {error}"))
    }
}
