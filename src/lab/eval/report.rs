//! An evaluation's figures and every answer behind them, as one JSON file.

use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::baseline::Copier;
use super::case::{Case, Reference, Sample, Suite};
use super::marks::Answer;
use super::summary::{Embed, Group, summarise};
use crate::model::denoise::{Identity, Sampler, WorldModel};
use crate::sim::episode::Settings;
use crate::sim::scenario::Domain;
use crate::sim::text::{abbreviate, check_version, read_file, words};
use crate::sim::world::Grounding;

const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scored {
    pub suite: Suite,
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
    pub reference: Reference,
    pub model: Answer,
    pub baseline: Answer,
}

impl Scored {
    pub fn new(case: &Case, model: &mut dyn WorldModel, settings: &Settings) -> Result<Self> {
        let Case { suite, moment, action, grounding, reference, sample, .. } = case;
        let place = || format!("{} in {}", abbreviate(&action.to_string(), 80), moment.scenario.name);
        let (step, observation) = case.put_to(model, settings).with_context(place)?;
        let (copy, copied) = case.put_to(&mut Copier::new(moment, action)?, settings).with_context(place)?;
        // Every generated world has tools of its own, so they are grouped by verb.
        let verb = words(&action.name).into_iter().next().filter(|_| suite.is_generated());
        Ok(Self {
            suite: *suite,
            domain: moment.scenario.domain,
            tool: verb.map_or(action.name.clone(), |verb| format!("{verb}*")),
            grounding: *grounding,
            action: action.to_string(),
            directives: step.firings.iter().map(|firing| firing.directive.to_string()).collect(),
            sample: *sample,
            steps: step.denoising_steps(),
            reference: reference.clone(),
            model: Answer::new(case, &step, observation),
            baseline: Answer::new(case, &copy, copied),
            records: step.state_shown,
        })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    version: u32,
    pub model: Identity,
    pub sampler: Sampler,
    pub groups: Vec<Group>,
    /// The worst first.
    pub cases: Vec<Scored>,
}

impl Report {
    /// Each suite's cases stand together in `cases`.
    pub fn new(mut cases: Vec<Scored>, model: Identity, sampler: Sampler, embed: Embed) -> Result<Self> {
        let groups = summarise(&cases, embed)?;
        cases.sort_by(|a, b| a.model.marks.merit().total_cmp(&b.model.marks.merit()));
        Ok(Self { version: FORMAT_VERSION, model, sampler, groups, cases })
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
