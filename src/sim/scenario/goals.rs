//! What a scenario asks of an episode: success checks, invariants, and tests of the scenario itself.

use anyhow::{Result, bail};
use serde::Deserialize;

use super::expression::Expression;
use super::{Data, Directive};

/// What a success check can read, and what it can read of each call.
pub const GOAL_NAMES: [&str; 6] = ["state", "initial", "calls", "answer", "changed", "blocked"];
/// What a check with `run` can read as well.
pub const RUN_NAMES: [&str; 2] = ["output", "status"];
pub const CALL_FIELDS: [&str; 7] = ["tool", "args", "outcome", "fault", "waited", "retry_after", "too_soon"];

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    pub name: Option<String>,
    /// A command line, which is run on a copy of the state.
    pub run: Option<String>,
    pub check: Expression,
    #[serde(default = "one")]
    pub weight: f64,
}

fn one() -> f64 {
    1.0
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Invariant {
    pub check: Expression,
    /// The number, from 1, of the rule that this states.
    pub rule: Option<usize>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Test {
    pub name: String,
    #[serde(default)]
    pub steer: Vec<Directive>,
    pub steps: Vec<TestStep>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Data")]
pub struct TestStep {
    pub line: String,
    pub expectations: Vec<Expression>,
}

impl TestStep {
    pub const NAMES: [&str; 8] = ["reply", "text", "outcome", "fault", "changed", "findings", "state", "reward"];
}

impl TryFrom<Data> for TestStep {
    type Error = anyhow::Error;

    fn try_from(data: Data) -> Result<Self> {
        let part = |name: &str| data.children().find(|(key, _)| key.to_string().eq_ignore_ascii_case(name));
        let (line, expected) = match (part("action"), part("expect"), data.child_count()) {
            _ if data.is_scalar() => (&data, Vec::new()),
            (Some((_, line)), None, 1) => (line, Vec::new()),
            (Some((_, line)), Some((_, Data::List(all))), 2) => (line, all.iter().collect()),
            (Some((_, line)), Some((_, one)), 2) => (line, vec![one]),
            _ => bail!("a step is an action, or a map with `action` and `expect`; quote an action that holds a colon"),
        };
        let expectations = expected.into_iter().map(|source| source.to_text().try_into()).collect::<Result<_>>()?;
        Ok(Self { line: line.to_text(), expectations })
    }
}
