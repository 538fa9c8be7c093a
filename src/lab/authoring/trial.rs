//! Runs a scenario's own tests: as written, and then with each fault forced on one call.

use std::sync::Arc;

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::{Value, json};

use crate::prompt::WorldModel;
use crate::sim::episode::step::DecidedBy;
use crate::sim::episode::{Observation, Settings, Step, Trajectory};
use crate::sim::scenario::expression::Names;
use crate::sim::scenario::fault::{Fault, StateEffect};
use crate::sim::scenario::goals::{Test, TestStep};
use crate::sim::scenario::{Address, Data, Line, Scenario};
use crate::sim::steer::Steering;
use crate::sim::text::abbreviate;
use crate::sim::world::Outcome;
use crate::sim::world::damage::Damage;
use crate::sim::world::state::Author;

#[derive(Debug, Serialize)]
pub struct TestResult<'a> {
    pub test: &'a str,
    pub seed: u64,
    pub fault: Option<&'a str>,
    pub miss: Option<String>,
}

pub struct TestRun<'a> {
    pub scenario: &'a Arc<Scenario>,
    pub test: &'a Test,
    pub settings: Settings,
    pub model: &'a mut dyn WorldModel,
}

impl TestRun<'_> {
    /// A test that misses as written is not tried under faults.
    pub fn run(&mut self, faults: &[&str], report: &mut dyn FnMut(TestResult) -> Result<()>) -> Result<()> {
        let test = self.test;
        let seed = self.settings.sampler.seed;
        let mut trajectory = Trajectory::new(self.scenario.clone());
        for directive in &test.steer {
            trajectory.now.steering.add(self.scenario, directive.clone())?;
        }
        let mut stages = vec![trajectory.clone()];
        for step in &test.steps {
            if let miss @ Some(_) = self.play(&mut trajectory, std::slice::from_ref(step))? {
                return report(TestResult { test: &test.name, seed, fault: None, miss });
            }
            stages.push(trajectory.clone());
        }
        report(TestResult { test: &test.name, seed, fault: None, miss: None })?;
        for (turn, &kind) in faults.iter().enumerate() {
            let fault = self.scenario.fault(kind).with_context(|| format!("unknown fault `{kind}`"))?;
            if let Some(index) = target(&stages, fault, (seed as usize).wrapping_add(turn)) {
                let miss = self.under_fault(kind, fault, index, &stages)?;
                report(TestResult { test: &test.name, seed, fault: Some(kind), miss })?;
            }
        }
        Ok(())
    }

    /// Returns the first expectation that does not hold.
    fn play(&mut self, trajectory: &mut Trajectory, steps: &[TestStep]) -> Result<Option<String>> {
        for TestStep { line, expectations } in steps {
            trajectory.play(Line::parse(line, self.scenario)?, &self.settings, self.model, &mut |_, _| Ok(()))?;
            let Some((step, observation)) = last_call(trajectory) else { continue };
            if expectations.is_empty() && step.decided_by == DecidedBy::Arguments {
                let reply = abbreviate(&observation.text(), 200);
                return Ok(Some(format!(
                    "{line}: the call is invalid, and nothing expects that; the reply was {reply}"
                )));
            }
            let names = names(step, observation, trajectory);
            for expectation in expectations {
                let why = match expectation.holds(&names) {
                    Ok(true) => continue,
                    Ok(false) => format!("expected {}", expectation.source()),
                    Err(error) => format!("{error:#}"),
                };
                let forced =
                    step.fault.as_ref().map(|kind| format!("a directive forced {kind}, and ")).unwrap_or_default();
                return Ok(Some(format!(
                    "{line}: {why}; {forced}the reply was {}",
                    abbreviate(&observation.text(), 200)
                )));
            }
        }
        Ok(None)
    }

    /// Checks that the fault does what it declares, and that the test still passes once the agent has coped.
    fn under_fault(
        &mut self,
        kind: &str,
        fault: &Fault,
        index: usize,
        stages: &[Trajectory],
    ) -> Result<Option<String>> {
        let before = &stages[index];
        let after = &stages[index + 1];
        let steps = &self.test.steps;
        let mut trajectory = before.clone();
        trajectory.now.steering = Steering::default();
        trajectory.now.steering.add(self.scenario, format!("fail {kind}").try_into()?)?;
        self.play(&mut trajectory, &[TestStep { expectations: Vec::new(), ..steps[index].clone() }])?;
        let ((step, observation), (sound, sound_observation)) =
            last_call(&trajectory).zip(last_call(after)).context("the target is a call")?;
        let written = declared_writes(step);
        let usual = declared_writes(sound);
        // A command that prints nothing has nothing to damage.
        let is_undamaged = observation.text() == sound_observation.text() && !observation.text().is_empty();
        let breach = match (fault.state, fault.payload) {
            _ if step.fault.as_deref() != Some(kind) => Some("the fault did not fire"),
            (_, None) if step.outcome != Outcome::Error => Some("the reply is not an error"),
            (_, Some(damage)) if damage != Damage::Intact && is_undamaged => Some("the reply is undamaged"),
            (StateEffect::Unchanged, _) if !step.changes.is_empty() => Some("the state changed"),
            (StateEffect::Applied, _) if written != usual => Some("the call did not take its usual effect"),
            (StateEffect::AppliedTwice, _) if !written.starts_with(&usual) => Some("the call did not take effect"),
            _ => None,
        };
        if let Some(breach) = breach {
            return Ok(Some(format!("{}: {breach}", steps[index].line)));
        }
        let (resumed, rest) = match fault.state {
            StateEffect::Unchanged => (before, &steps[index..]),
            StateEffect::Applied => (after, &steps[index + 1..]),
            // No later expectation was written for a doubled write.
            StateEffect::AppliedTwice => return Ok(None),
        };
        trajectory.now.steering = resumed.now.steering.clone();
        let miss = self.play(&mut trajectory, rest)?;
        Ok(miss.map(|miss| format!("after the fault on {}: {miss}", steps[index].line)))
    }
}

fn last_call(trajectory: &Trajectory) -> Option<(&Step, &Observation)> {
    let (step, revision) = trajectory.nodes()[trajectory.head()?].entry.as_call()?;
    Some((step, &revision.observation))
}

fn declared_writes(step: &Step) -> Vec<&Address> {
    step.changes.iter().filter(|change| change.by == Author::Effect).map(|change| &change.address).collect()
}

/// The steps take turns from seed to seed. A fault that is about a write goes to one, if the test has any.
fn target(stages: &[Trajectory], fault: &Fault, turn: usize) -> Option<usize> {
    let lone_call = |index: usize| {
        let (step, _) = last_call(&stages[index + 1])?;
        let is_lone = stages[index + 1].nodes().len() == stages[index].nodes().len() + 1;
        (is_lone && step.fault.is_none()).then_some((index, !step.changes.is_empty()))
    };
    let mut calls: Vec<_> = (0..stages.len() - 1).filter_map(lone_call).collect();
    let is_about_writes =
        fault.payload.map_or(fault.state != StateEffect::Unchanged, |damage| damage == Damage::Intact);
    if is_about_writes && calls.iter().any(|&(_, writes)| writes) {
        calls.retain(|&(_, writes)| writes);
    }
    calls.get(turn.checked_rem(calls.len())?).map(|&(index, _)| index)
}

fn names(step: &Step, observation: &Observation, trajectory: &Trajectory) -> Names {
    let text = observation.text();
    let state = &trajectory.now.state.data;
    let values = json!({
        "reply": serde_json::from_str::<Value>(&text).unwrap_or_else(|_| text.as_str().into()),
        "text": text,
        "outcome": step.outcome,
        "fault": step.fault,
        "changed": !step.changes.is_empty(),
        "findings": observation.open_findings().map(|finding| finding.kind).collect::<Vec<_>>(),
        "reward": trajectory.now.reward().map(|reward| reward.value),
    });
    let mut names = Names::default();
    for (name, value) in Data::from(&values).children() {
        names.set(&name.to_string(), value, None);
    }
    names.set("state", state, None);
    names
}
