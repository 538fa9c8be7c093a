//! An evaluation's figures and every answer behind them, as one JSON file.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::baseline::CopyBaseline;
use super::case::{Case, Reference, Sample, Suite};
use super::likeness::{ByTool, tool_of};
use super::marks::Answer;
use super::script::SharedOpening;
use super::speed::committed_tokens;
use super::summary::{Embed, Group, summarise};
use crate::lab::token_table::{Reply, columns_of};
use crate::prompt::{WorldModel, finish_all};
use crate::sim::canvas::{CommittedToken, Identity, Sampler};
use crate::sim::episode::Settings;
use crate::sim::episode::plan::Played;
use crate::sim::scenario::Domain;
use crate::sim::text::{check_version, read_file, words};
use crate::sim::world::Grounding;

const FORMAT_VERSION: u32 = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ScoredCase {
    /// In the order of asking, from 1, which for logs is their own. Earlier reports have 0.
    #[serde(default)]
    pub number: usize,
    pub suite: Suite,
    /// The name that a file of checks gives its suite.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Both cases of a pair have the same number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pair: Option<usize>,
    pub domain: Domain,
    pub tool: String,
    pub grounding: Grounding,
    pub action: String,
    pub directives: Vec<String>,
    /// The records that the model was given.
    pub records: Vec<String>,
    pub sample: Option<Sample>,
    /// Passes of the model.
    pub steps: usize,
    /// What those passes committed.
    #[serde(default)]
    pub tokens: usize,
    /// Of those, the ones that came before a token to their left.
    #[serde(default)]
    pub early_tokens: usize,
    #[serde(default)]
    pub seconds: f64,
    /// A file does not keep them.
    #[serde(skip)]
    pub committed: Vec<CommittedToken>,
    pub reference: Reference,
    pub model: Answer,
    pub baseline: Answer,
}

impl ScoredCase {
    #[cfg(test)]
    pub fn new(case: &Case, model: &mut dyn WorldModel, settings: &Settings) -> Result<Self> {
        Ok(Self::batch(std::slice::from_ref(case), model, settings, &mut SharedOpening::default())?.remove(0))
    }

    /// The cases share the model's passes, and each is charged a part of the time by its own number of them.
    pub fn batch(
        cases: &[Case],
        model: &mut dyn WorldModel,
        settings: &Settings,
        opening: &mut SharedOpening,
    ) -> Result<Vec<Self>> {
        let lead_up = |case: &Case| {
            let is_first = !opening.serves(case);
            Ok((is_first, case.after_lead_up(model, settings, opening).with_context(|| case.place())?))
        };
        let ready = cases.iter().map(lead_up).collect::<Result<Vec<_>>>()?;
        let started = Instant::now();
        let plans = ready.iter().map(|(_, case)| case.plan(settings)).collect();
        let played = finish_all(plans, model, &mut |_, _, _| ControlFlow::Continue(()));
        let passes: usize = played.iter().flatten().map(|(step, _)| step.denoising_steps().max(1)).sum();
        let pass_seconds = started.elapsed().as_secs_f64() / passes as f64;
        let mut score = |case: &Case, (is_first, ready): &(bool, Case), played: Played| {
            let seconds = pass_seconds * played.0.denoising_steps().max(1) as f64;
            let mut scored = Self::of_played(ready, played, seconds, settings)?;
            // Of the cases that share an opening, only the first is asked again without it, to see if it was a guess.
            let is_memory = case.script.as_ref().is_some_and(|script| script.checks.needs_opening());
            if is_memory && *is_first && scored.model.marks.passed == Some(true) {
                let control = case.without_opening(ready)?;
                let (step, observation) = control.run(model, settings)?;
                scored.model.marks.guessed = Answer::new(&control, &step, observation).marks.passed;
            }
            Ok(scored)
        };
        let all = cases.iter().zip(&ready).zip(played);
        all.map(|((case, ready), played)| {
            played.and_then(|played| score(case, ready, played)).with_context(|| case.place())
        })
        .collect()
    }

    fn of_played(case: &Case, (step, observation): Played, seconds: f64, settings: &Settings) -> Result<Self> {
        let Case { suite, episode_state, action, grounding, reference, sample, script, .. } = case;
        let (copy, copied) = case.run(&mut CopyBaseline::new(episode_state, action)?, settings)?;
        // Every generated world has tools of its own, so they are grouped by verb.
        let verb = words(&action.name).into_iter().next().filter(|_| suite.is_generated());
        Ok(Self {
            number: 0,
            suite: *suite,
            name: script.as_ref().map(|script| script.suite.clone()),
            pair: script.as_ref().and_then(|script| script.pair),
            domain: episode_state.scenario.domain,
            tool: verb.map_or(tool_of(action).to_owned(), |verb| format!("{verb}*")),
            grounding: *grounding,
            action: action.to_string(),
            directives: step.firings.iter().map(|firing| firing.directive.to_string()).collect(),
            sample: *sample,
            steps: step.denoising_steps(),
            tokens: committed_tokens(&step),
            early_tokens: step.trace.committed_early(),
            seconds,
            committed: step.trace.tokens(),
            reference: reference.clone(),
            model: Answer::new(case, &step, observation),
            baseline: Answer::new(case, &copy, copied),
            records: step.state_shown,
        })
    }

    pub fn suite_name(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.suite.name())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    version: u32,
    pub model: Identity,
    pub sampler: Sampler,
    pub groups: Vec<Group>,
    /// The worst first.
    pub cases: Vec<ScoredCase>,
}

impl Report {
    /// Each suite's cases stand together in `cases`. Without `embed`, there is no MAUVE.
    pub fn new(mut cases: Vec<ScoredCase>, model: Identity, sampler: Sampler, embed: Option<Embed>) -> Result<Self> {
        let groups = summarise(&cases, embed)?;
        for (case, number) in cases.iter_mut().zip(1..) {
            case.number = number;
        }
        cases.sort_by(|a, b| a.model.marks.score().total_cmp(&b.model.marks.score()));
        Ok(Self { version: FORMAT_VERSION, model, sampler, groups, cases })
    }

    /// In the order of asking.
    pub fn tokens(&self) -> impl Iterator<Item = Reply<'_>> {
        let mut cases: Vec<_> = self.cases.iter().collect();
        cases.sort_by_key(|case| case.number);
        cases.into_iter().map(|case| {
            let columns = serde_json::json!({
                "model": self.model.model,
                "adapter": self.model.adapter.as_deref().unwrap_or("none"),
                "suite": case.suite_name(),
                "case": case.number,
                "action": case.action,
                "grounding": case.grounding,
                "passed": case.model.marks.passed,
                "score": case.model.marks.score(),
            });
            Reply { columns: columns_of(&columns), tokens: &case.committed }
        })
    }

    /// `None` if no case is from a log.
    pub fn likeness(&self) -> Option<ByTool> {
        let mut by_tool = ByTool::default();
        for case in &self.cases {
            if let Some(likeness) = case.model.marks.likeness {
                by_tool.add(&case.tool, likeness);
            }
        }
        (by_tool.all.steps > 0).then_some(by_tool)
    }

    /// The number of the case from a log whose whole reply is least like the recorded one.
    pub fn worst_miss(&self) -> Option<usize> {
        let scores = self.cases.iter().filter_map(|case| Some((case.model.marks.likeness?.score(), case.number)));
        scores.filter(|&(score, _)| score < 1.0).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, number)| number)
    }

    pub fn read(path: &Path) -> Result<Self> {
        let text = read_file(path)?;
        let read = || {
            let json: serde_json::Value =
                serde_json::from_str(&text).map_err(|error| crate::sim::json::explain(&error, &text))?;
            anyhow::ensure!(json["groups"].is_array(), "this is not a report; `maskworld eval --out FILE` writes one");
            check_version("report", json["version"].as_u64(), FORMAT_VERSION)?;
            Ok(serde_json::from_str(&text)?)
        };
        read().with_context(|| path.display().to_string())
    }
}
