mod built_in;
mod checks;
mod faults;
mod invention;
mod misleading;
mod planning;
mod rules;

use std::sync::Arc;

use serde_json::Value;

use super::{Observation, Settings, Step, Trajectory};
use crate::model::denoise::tests::{TERSE, tiny_model};
use crate::prompt::layout::Transcript;
use crate::prompt::{Filled, Layout, Prompt, Request, Watch, WorldModel};
use crate::sim::canvas::{Canvas, Identity, Source, Trace};
use crate::sim::scenario::{Line, Scenario};
use crate::sim::world::{FindingKind, Grounding};

/// Writes what a test dictates for slots whose path is given, and leaves the rest to random weights.
pub struct Dictated {
    model: crate::model::denoise::LocalModel,
    pub answers: Vec<(&'static str, &'static str)>,
    pub layout: Box<dyn Layout>,
    pub asked: Vec<(Prompt, Canvas)>,
    pub chooses_lengths: bool,
}

impl WorldModel for Dictated {
    fn cost(&self, text: &str) -> usize {
        crate::prompt::budget::estimated_cost(text)
    }

    fn layout(&self) -> &dyn Layout {
        &*self.layout
    }

    fn chooses_lengths(&self) -> bool {
        self.chooses_lengths
    }

    fn fill(&mut self, request: &Request, watch: &mut Watch) -> anyhow::Result<Filled> {
        let Request { prompt, canvas, .. } = request;
        self.asked.push((prompt.clone(), canvas.clone()));
        let dictated =
            |path: &str| self.answers.iter().find(|(named, _)| *named == path).map(|(_, text)| text.to_string());
        let dictated: Vec<_> = canvas.slots().map(|(_, slot)| dictated(&slot.path)).collect();
        if let Some(answers) = dictated.iter().cloned().collect() {
            return Ok(Filled { answers, cut_short: Vec::new(), trace: Trace::default(), by: Identity::default() });
        }
        // Reading the context would only slow the tests: random weights make nothing of it.
        let mut filled = self.model.fill(&Request { prompt: Prompt::default(), ..request.clone() }, watch)?;
        filled.answers =
            filled.answers.into_iter().zip(dictated).map(|(drawn, given)| given.unwrap_or(drawn)).collect();
        Ok(filled)
    }
}

pub struct Table {
    pub trajectory: Trajectory,
    pub settings: Settings,
    pub model: Dictated,
}

pub struct Played {
    pub step: Arc<Step>,
    pub observation: Observation,
}

impl Table {
    pub fn new(scenario: Scenario, grounding: Grounding) -> Self {
        Self {
            trajectory: Trajectory::new(Arc::new(scenario)),
            settings: Settings { grounding, ..Settings::default() },
            model: Dictated {
                model: tiny_model(TERSE),
                answers: Vec::new(),
                layout: Box::new(Transcript),
                asked: Vec::new(),
                chooses_lengths: false,
            },
        }
    }

    pub fn retail(grounding: Grounding) -> Self {
        Self::new(Scenario::built_in("retail").unwrap(), grounding)
    }

    pub fn enter(&mut self, line: &str) -> &mut Self {
        let line = Line::parse(line, self.trajectory.scenario()).unwrap();
        self.trajectory.play(line, &self.settings, &mut self.model, &mut |_, _| Ok(())).unwrap();
        self
    }

    pub fn call(&mut self, line: &str) -> Played {
        self.enter(line);
        let (step, revision) = self.trajectory.nodes().last().unwrap().entry.as_call().unwrap();
        Played { step: step.clone(), observation: revision.observation.clone() }
    }

    pub fn state(&self) -> Value {
        self.trajectory.now.state.data.to_json()
    }
}

impl Played {
    pub fn text(&self) -> String {
        self.observation.text()
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text()).unwrap_or_else(|error| panic!("{}: {error}", self.text()))
    }

    pub fn written_by(&self, source: Source) -> Vec<&str> {
        self.observation.spans.iter().filter(|span| span.source == source).map(|span| span.text.as_str()).collect()
    }

    /// The text that each finding of this kind points at.
    pub fn found(&self, kind: FindingKind) -> Vec<String> {
        let findings = self.observation.findings.iter().filter(|finding| finding.kind == kind);
        findings.map(|finding| self.text()[finding.span.clone().unwrap_or_default()].to_owned()).collect()
    }
}
