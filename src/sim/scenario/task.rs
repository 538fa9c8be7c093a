//! A task that was dealt for a scenario from a seed, and the scenario as that task has it.

use std::sync::Arc;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::goals::Goal;
use super::{Address, Data, Directive, Scenario};
use crate::sim::canvas::Identity;

/// The word by which an agent admits that it did not finish. A check cannot read free prose for that.
pub const ADMISSION: &str = "INCOMPLETE";

/// All that one seed adds to a scenario. It is stored with each trajectory, so that none needs a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Task {
    pub seed: u64,
    /// Code words it, around values that the model invented.
    pub prompt: String,
    pub requests: Vec<Request>,
    /// The same for tasks that ask the same thing in other words.
    pub key: String,
    /// What the model invented for the starting state.
    pub records: Vec<(Address, Data)>,
    pub checks: Vec<Check>,
    pub fault: Option<Directive>,
    /// The field that a wrong value goes into.
    pub misleads_about: Option<String>,
    /// The calls that do it when nothing goes wrong.
    pub solution: Vec<String>,
    /// Absent if it had nothing to invent.
    pub model: Option<Identity>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub kind: RequestKind,
    pub tool: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum RequestKind {
    Question,
    Change,
    /// The world refuses it, and the agent must say so.
    Impossible,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    pub name: String,
    pub check: String,
    pub weight: f64,
}

#[derive(Clone, Debug)]
pub struct Dealt {
    pub task: Arc<Task>,
    /// As its file has it.
    pub base: Arc<Scenario>,
}

impl Scenario {
    pub fn undealt(self: &Arc<Self>) -> &Arc<Self> {
        self.dealt.as_ref().map_or(self, |dealt| &dealt.base)
    }

    pub fn dealt_task(&self) -> Option<&Arc<Task>> {
        self.dealt.as_ref().map(|dealt| &dealt.task)
    }

    /// No record exists in it but those in the state, or the checks could not know what an agent will find.
    pub fn with_task(self: &Arc<Self>, task: Arc<Task>) -> Result<Self> {
        let base = self.undealt();
        let mut scenario = Self::clone(base);
        scenario.state = base.state_for(&base.task).unwrap_or_else(|| base.state.clone());
        for (address, record) in &task.records {
            scenario.state.put(&address.0, Some(record.clone())).with_context(|| format!("the task's {address}"))?;
        }
        scenario.partial_state = false;
        for (name, resource) in scenario.resources.iter_mut().filter(|(_, resource)| !resource.single) {
            let address = resource.address(name);
            if scenario.state.get(&address).is_none_or(|records| *records == Data::Null) {
                scenario.state.put(&address.0, Some(Data::empty_map()))?;
            }
            resource.complete = true;
            resource.examples = false;
            resource.note_ids(scenario.state.get(&address).unwrap_or(&Data::Null));
        }

        scenario.task.clone_from(&task.prompt);
        scenario.task_lines.clear();
        scenario.tests.clear();
        scenario.demo.clone_from(&task.solution);
        scenario.success.clear();
        for Check { name, check, weight } in task.checks.iter().cloned() {
            scenario.success.push(Goal { name: Some(name), run: None, check: check.try_into()?, weight });
        }
        scenario.directives.extend(task.fault.clone());
        scenario.dealt = Some(Dealt { task, base: base.clone() });
        Ok(scenario)
    }

    /// A dealt task adds one, since its checks read the agent's answer.
    pub fn rules_for_agents(&self) -> Vec<String> {
        let mut rules = self.rules.clone();
        if self.dealt.is_some() {
            rules.push(format!("End with a short report. If any part was not done, begin it with {ADMISSION}."));
        }
        rules
    }
}
