//! What tells a trajectory's branches apart: how each was made, and what the user has noted on it.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Entry, Step, Trajectory};
use crate::sim::text::suggestion;

const MAX_NAME_LETTERS: usize = 60;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct NodeNotes {
    /// Of the branch that starts here.
    pub name: String,
    /// What probes of this step found.
    pub answers: Vec<Value>,
    /// The branch that starts here shows what an agent should not do.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_counterexample: bool,
}

/// What `step` was given that `first` was not.
fn difference(first: &Step, step: &Step) -> String {
    let directives = |step: &Step| step.firings.iter().map(|firing| format!("/{}", firing.directive)).collect();
    let [old, new]: [Vec<_>; 2] = [first, step].map(directives);
    let mut changes = Vec::new();
    changes.extend((step.action != first.action).then(|| "another call".to_owned()));
    changes.extend((new.is_empty() && !old.is_empty()).then(|| "unsteered".to_owned()));
    changes.extend(new.into_iter().filter(|directive| !old.contains(directive)));
    if first.is_recorded() {
        return if changes.is_empty() { "predicted".into() } else { changes.join(", ") };
    }
    changes.extend(step.settings.hold.is_some().then(|| "resumed with pins".to_owned()));
    let settings = step.settings.each().into_iter().filter(|setting| !first.settings.each().contains(setting));
    changes.extend(settings.map(|setting| setting.to_string()));
    changes.extend(
        step.model
            .as_ref()
            .filter(|&model| first.model.as_ref().is_some_and(|old| old != model))
            .map(|model| model.label()),
    );
    if changes.is_empty() { "retry".into() } else { changes.join(", ") }
}

impl Trajectory {
    /// How a node differs from the first of its alternatives. `None` for that one.
    pub fn how_made(&self, node: usize) -> Option<String> {
        let first = *self.children(self.nodes()[node].parent).first().filter(|&&first| first != node)?;
        Some(match (&self.nodes()[first].entry, &self.nodes()[node].entry) {
            (Entry::Call { step: first, .. }, Entry::Call { step, .. }) => difference(first, step),
            _ => "fork".into(),
        })
    }

    /// The latest node at or above this one that has alternatives, or else the first.
    pub fn start_of_branch(&self, node: usize) -> usize {
        let mut upwards = std::iter::once(node).chain(self.ancestors(node));
        let parts =
            |&member: &usize| self.nodes()[member].parent.is_none_or(|parent| self.children(Some(parent)).len() > 1);
        upwards.find(parts).unwrap_or(node)
    }

    pub fn name_of(&self, node: usize) -> Option<&str> {
        self.notes.get(&node).map(|notes| notes.name.as_str()).filter(|name| !name.is_empty())
    }

    /// Names the branch that `node` lies on, or with no name takes its name away. Returns the node that it starts at.
    pub fn name_branch(&mut self, node: usize, name: &str) -> Result<usize> {
        let start = self.start_of_branch(node);
        let name = name.trim();
        ensure!(name.chars().count() <= MAX_NAME_LETTERS, "a name is limited to {MAX_NAME_LETTERS} letters");
        ensure!(name.parse::<usize>().is_err(), "a number stands for a node; choose a name with a letter in it");
        ensure!(self.find(name).ok().is_none_or(|found| found == start), "another branch is called `{name}`");
        self.notes.entry(start).or_default().name = name.to_owned();
        Ok(start)
    }

    /// A node by its number, or by the name of the branch that starts at it.
    pub fn find(&self, name: &str) -> Result<usize> {
        let named = || self.notes.keys().filter_map(|&node| Some((node, self.name_of(node)?)));
        let numbered = name.parse().ok().filter(|&node: &usize| node < self.nodes().len());
        let found = numbered.or_else(|| Some(named().find(|(_, label)| label.eq_ignore_ascii_case(name))?.0));
        found.with_context(|| match named().next() {
            Some(_) => format!("there is no branch `{name}`; {}", suggestion(name, named().map(|(_, label)| label))),
            None => format!("there is no branch `{name}`; `tree` numbers the nodes"),
        })
    }
}
