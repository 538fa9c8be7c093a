//! One question for a model, with what counts as right.

use std::ops::Range;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::script::Script;
use crate::prompt::{Placeholder, WorldModel, take_step_unwatched};
use crate::sim::canvas::{Source, Span};
use crate::sim::episode::plan::{Plan, plan};
use crate::sim::episode::step::DecidedBy;
use crate::sim::episode::{EpisodeState, Observation, Settings, Step};
use crate::sim::scenario::Action;
use crate::sim::text::abbreviate;
use crate::sim::world::{Grounding, Outcome};

/// Stands for text that has many right answers.
const OPEN: &str = "…";

#[derive(
    Clone,
    Copy,
    Debug,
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
pub enum Suite {
    /// Reads in generated worlds
    Reads,
    /// Writes in generated worlds
    Writes,
    /// Calls that a prose rule allows and forbids by turns
    Rules,
    /// Short replies with nothing anchored
    Free,
    /// Error messages beside a pinned status or code
    Pinned,
    /// Free-text directives in wording that the corpus lacks
    Told,
    /// The call after a one-off fault
    Recovery,
    /// Eight samples of each of some open messages
    Variety,
    /// The demos of the built-in scenarios, or of --scenario
    Demos,
    /// Records of --scenario, each asked for by its id
    LookUps,
    Logs,
    /// Cases from a file, which gives the suite its name.
    Checks,
}

#[derive(Clone)]
pub struct Case {
    pub suite: Suite,
    pub episode_state: EpisodeState,
    pub action: Action,
    pub grounding: Grounding,
    pub reference: Reference,
    pub compliance: Option<Compliance>,
    /// The call before this one was faulted, and this one should go as usual.
    pub recovers: bool,
    /// Set where several cases are samples of one call.
    pub sample: Option<Sample>,
    /// Set for a case from a file of checks.
    pub script: Option<Script>,
    /// For a case from a log, its episode's index and its node.
    pub origin: Option<(usize, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sample {
    pub call: usize,
    pub attempt: u64,
}

/// What counts as following a directive.
#[derive(Clone, Debug)]
pub enum Compliance {
    /// An error whose message has one of these `|`-separated stems.
    Error(&'static str),
    /// The reference's value for this top-level field.
    Value(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    pub text: String,
    /// Bytes that only a model can write, which are therefore not compared.
    pub open: Vec<Range<usize>>,
    pub outcome: Outcome,
}

impl Reference {
    pub fn whole(text: String, outcome: Outcome) -> Self {
        Self { text, open: Vec::new(), outcome }
    }

    pub fn any_error() -> Self {
        Self::any(Outcome::Error)
    }

    /// Only the outcome is known.
    pub fn any(outcome: Outcome) -> Self {
        Self { text: OPEN.into(), open: std::iter::once(0..OPEN.len()).collect(), outcome }
    }

    /// What a scenario's own declarations say of a call; `None` where they leave the outcome to a model.
    pub fn declared(step: &Step, observation: &Observation) -> Option<Self> {
        let mut reference = Self::whole(String::new(), step.outcome);
        let in_json = crate::sim::json::outline(&observation.text()).is_some();
        for Span { text, source } in &observation.spans {
            let start = reference.text.len();
            // Outside a string, JSON keeps the stand-in, so that the whole still parses.
            let is_prose = !in_json || reference.text.ends_with('"');
            reference.text += if *source == Source::Model && is_prose { OPEN } else { text };
            reference.open.extend((*source == Source::Model).then_some(start..reference.text.len()));
        }
        if step.model.is_some() && reference.open.is_empty() {
            // An empty stand-in leaves no span to say where it is.
            reference.open.push(0..reference.text.len());
        }
        (step.decided_by != DecidedBy::Model).then_some(reference)
    }
}

/// Plays a call by its tool's declarations alone.
pub fn declared_step(episode_state: &EpisodeState, action: &Action) -> Result<(Step, Observation)> {
    let settings = Settings { grounding: Grounding::State, ..Settings::default() };
    take_step_unwatched(episode_state, action, &settings, &mut Placeholder)
}

impl Case {
    pub fn new(suite: Suite, episode_state: EpisodeState, action: Action, reference: Reference) -> Self {
        let grounding = Grounding::Schema;
        Self {
            suite,
            episode_state,
            action,
            grounding,
            reference,
            compliance: None,
            recovers: false,
            sample: None,
            script: None,
            origin: None,
        }
    }

    pub fn suite_name(&self) -> String {
        self.script.as_ref().map_or_else(|| self.suite.name(), |script| script.suite.clone())
    }

    pub fn steered(mut self, directive: String) -> Result<Self> {
        self.episode_state.steering.add(&self.episode_state.scenario, directive.try_into()?)?;
        Ok(self)
    }

    fn settings(&self, usual: &Settings) -> Settings {
        let attempt = usual.attempt + self.sample.map_or(0, |sample| sample.attempt);
        Settings { grounding: self.grounding, attempt, ..usual.clone() }
    }

    pub fn plan(&self, settings: &Settings) -> Result<Plan> {
        plan(&self.episode_state, &self.action, &self.settings(settings))
    }

    pub fn run(&self, model: &mut dyn WorldModel, settings: &Settings) -> Result<(Step, Observation)> {
        take_step_unwatched(&self.episode_state, &self.action, &self.settings(settings), model)
    }

    /// For an error's context.
    pub fn place(&self) -> String {
        format!("{} in {}", abbreviate(&self.action.to_string(), 80), self.episode_state.scenario.name)
    }
}
