//! A tree of calls and messages, with one branch current.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{EpisodeState, Observation, Settings, Step, take_step_unwatched};
use crate::sim::interface::WorldModel;
use crate::sim::scenario::action::Message;
use crate::sim::scenario::{Line, Scenario};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Decision {
    Accepted,
    Rejected,
}

impl Decision {
    pub fn word(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::Rejected => "rejected",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Revision {
    pub observation: Observation,
    pub decision: Option<Decision>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Entry {
    /// `revisions` is never empty: the first is what the step wrote.
    Call {
        step: Arc<Step>,
        revisions: Vec<Revision>,
    },
    Message(Message),
}

impl Entry {
    pub fn call(step: Step, observation: Observation) -> Self {
        Self::Call { step: Arc::new(step), revisions: vec![Revision { observation, decision: None }] }
    }

    /// The step and its latest revision.
    pub fn as_call(&self) -> Option<(&Arc<Step>, &Revision)> {
        match self {
            Self::Call { step, revisions } => Some((step, revisions.last()?)),
            Self::Message(_) => None,
        }
    }

    fn apply(&self, episode_state: &mut EpisodeState) -> Result<()> {
        if let Self::Message(message) = self {
            episode_state.after_message(message);
        }
        self.as_call().map_or(Ok(()), |(step, revision)| episode_state.after_step(step, &revision.observation.text()))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    /// Always an earlier node.
    pub parent: Option<usize>,
    pub entry: Entry,
}

/// From the first node to `last`.
pub fn path_to(nodes: &[Node], last: Option<usize>) -> Vec<usize> {
    let mut path: Vec<_> = std::iter::successors(last, |&index| nodes[index].parent).collect();
    path.reverse();
    path
}

#[derive(Clone)]
pub struct Trajectory {
    start: EpisodeState,
    nodes: Vec<Node>,
    /// From the first node to the head.
    branch: Vec<usize>,
    /// After the head, with any directives given since.
    pub now: EpisodeState,
}

impl Trajectory {
    pub fn new(scenario: Arc<Scenario>) -> Self {
        let start = EpisodeState::start(scenario);
        Self { now: start.clone(), start, nodes: Vec::new(), branch: Vec::new() }
    }

    pub fn restore(scenario: Arc<Scenario>, nodes: Vec<Node>, head: Option<usize>) -> Result<Self> {
        let is_tree = nodes.iter().enumerate().all(|(index, node)| node.parent.is_none_or(|parent| parent < index));
        ensure!(is_tree && head.is_none_or(|head| head < nodes.len()), "its steps do not form a tree");
        let mut trajectory = Self { nodes, ..Self::new(scenario) };
        trajectory.move_to(head)?;
        Ok(trajectory)
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.start.scenario
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn branch(&self) -> &[usize] {
        &self.branch
    }

    pub fn head(&self) -> Option<usize> {
        self.branch.last().copied()
    }

    pub fn path_to(&self, last: Option<usize>) -> Vec<usize> {
        path_to(&self.nodes, last)
    }

    pub fn is_recorded(&self, node: usize) -> bool {
        self.nodes[node].entry.as_call().is_some_and(|(step, _)| step.is_recorded())
    }

    /// The nodes that share a node's parent, itself included.
    pub fn alternatives(&self, node: usize) -> Vec<usize> {
        (0..self.nodes.len()).filter(|&other| self.nodes[other].parent == self.nodes[node].parent).collect()
    }

    /// The end of the longest branch that goes through `node`. Of equals, a log's own, and else the newest.
    pub fn tip_below(&self, node: usize) -> usize {
        let mut depths = std::collections::BTreeMap::from([(node, 0)]);
        for later in node..self.nodes.len() {
            let depth = self.nodes[later].parent.and_then(|parent| depths.get(&parent)).map(|depth| (later, depth + 1));
            depths.extend(depth);
        }
        depths
            .into_iter()
            .max_by_key(|&(index, depth)| (depth, self.is_recorded(index)))
            .map_or(node, |(index, _)| index)
    }

    /// What a node's call was made from, with the directives that were armed for it.
    pub fn episode_state_before(&self, node: usize) -> Result<EpisodeState> {
        let mut episode_state = self.episode_state_after(self.nodes[node].parent)?;
        if let Some((step, _)) = self.nodes[node].entry.as_call() {
            episode_state.steering = step.steering_before.clone();
        }
        Ok(episode_state)
    }

    /// [`Self::episode_state_before`] for each of `nodes` in turn. Along one branch, each goes on from the last.
    pub fn each_episode_state_before(
        &self,
        nodes: &[usize],
        visit: &mut dyn FnMut(usize, &EpisodeState) -> Result<()>,
    ) -> Result<()> {
        let (mut episode_state, mut reached) = (self.start.clone(), None);
        for &node in nodes {
            let parent = self.nodes[node].parent;
            let upwards = std::iter::successors(parent, |&index| self.nodes[index].parent);
            let between: Vec<_> = upwards.take_while(|&index| Some(index) != reached).collect();
            if between.last().map_or(parent, |&first| self.nodes[first].parent) != reached {
                episode_state = self.start.clone();
            }
            between.iter().rev().try_for_each(|&index| self.nodes[index].entry.apply(&mut episode_state))?;
            reached = parent;
            visit(node, &episode_state)?;
        }
        Ok(())
    }

    fn episode_state_after(&self, node: Option<usize>) -> Result<EpisodeState> {
        let mut episode_state = self.start.clone();
        self.path_to(node).into_iter().try_for_each(|index| self.nodes[index].entry.apply(&mut episode_state))?;
        Ok(episode_state)
    }

    pub fn move_to(&mut self, head: Option<usize>) -> Result<()> {
        self.now = self.episode_state_after(head)?;
        self.branch = self.path_to(head);
        Ok(())
    }

    /// Steps back over the head, which stays in the tree, and arms again what was armed for it. Returns that node.
    pub fn undo(&mut self) -> Result<usize> {
        let head = self.head().context("there is no step to undo")?;
        self.now = self.episode_state_before(head)?;
        self.branch.pop();
        Ok(head)
    }

    /// Steps on to a child of the head: `undone` if that is one, and else the newest.
    pub fn redo(&mut self, undone: Option<usize>) -> Result<usize> {
        let follows = |&node: &usize| self.nodes[node].parent == self.head();
        let next = undone.filter(follows).or_else(|| (0..self.nodes.len()).rfind(follows));
        let next = next.context("there is no step to redo")?;
        self.move_to(Some(next)).map(|()| next)
    }

    /// Adds a node under `parent` and makes it the head.
    pub fn add(&mut self, parent: Option<usize>, entry: Entry) -> Result<usize> {
        if parent != self.head() {
            self.move_to(parent)?;
        }
        entry.apply(&mut self.now)?;
        self.nodes.push(Node { parent, entry });
        self.branch.push(self.nodes.len() - 1);
        Ok(self.nodes.len() - 1)
    }

    /// Adds another answer to a node's call, on a branch of its own, and stays on the current one.
    pub fn add_beside(&mut self, node: usize, entry: Entry) -> usize {
        self.nodes.push(Node { parent: self.nodes[node].parent, entry });
        self.nodes.len() - 1
    }

    /// The latest unsteered simulation of a recorded call.
    pub fn prediction_of(&self, node: usize) -> Option<usize> {
        let (recorded, _) = self.nodes[node].entry.as_call().filter(|(step, _)| step.is_recorded())?;
        let predicts = |step: &Step| !step.is_recorded() && step.action == recorded.action && step.firings.is_empty();
        self.alternatives(node)
            .into_iter()
            .rfind(|&other| self.nodes[other].entry.as_call().is_some_and(|(step, _)| predicts(step)))
    }

    /// Plays one line to its end with nobody watching. `added` sees each new entry once it is in the tree.
    pub fn play(
        &mut self,
        line: Line,
        settings: &Settings,
        model: &mut dyn WorldModel,
        added: &mut dyn FnMut(&Self, &Entry) -> Result<()>,
    ) -> Result<()> {
        let mut add = |trajectory: &mut Self, entry| {
            let node = trajectory.add(trajectory.head(), entry)?;
            added(trajectory, &trajectory.nodes[node].entry)
        };
        match line {
            Line::Steer(directive) => self.now.steering.add(&self.start.scenario, directive),
            Line::Say(message) => add(self, Entry::Message(message)),
            Line::Calls(calls) => calls.iter().enumerate().try_for_each(|(index, action)| {
                let (step, observation) = take_step_unwatched(&self.now, action, settings, model)?;
                add(self, Entry::call(Step { parallel: index > 0, ..step }, observation))
            }),
        }
    }

    pub fn revise(&mut self, node: usize, observation: Observation) -> Result<()> {
        if let Entry::Call { revisions, .. } = &mut self.nodes[node].entry {
            revisions.push(Revision { observation, decision: None });
        }
        let steering = self.now.steering.clone();
        self.move_to(self.head())?;
        self.now.steering = steering;
        Ok(())
    }

    /// A decision belongs to the latest revision.
    pub fn decide(&mut self, node: usize, decision: Option<Decision>) {
        if let Entry::Call { revisions, .. } = &mut self.nodes[node].entry
            && let Some(latest) = revisions.last_mut()
        {
            latest.decision = decision;
        }
    }
}
