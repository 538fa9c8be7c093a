//! A whole trajectory as one JSON value: every branch, revision, trace and rating, and its scenario.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::recording::Recording;
use crate::data::rating::Judgements;
use crate::sim::episode::branches::NodeNotes;
use crate::sim::episode::trajectory::Node;
use crate::sim::episode::{Entry, Trajectory};
use crate::sim::scenario::Scenario;
use crate::sim::scenario::load::ScenarioCopy;
use crate::sim::scenario::task::Task;
use crate::sim::steer::Steering;
use crate::sim::text::{check_version, digest};

/// Of every export. In version 1, an `agent` row has each call's arguments as a string.
pub const FORMAT_VERSION: u32 = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Archive {
    /// The same in every store that holds the trajectory.
    pub uid: String,
    /// Where it was imported from.
    pub label: String,
    pub scenario: Arc<ScenarioCopy>,
    /// Present if one was dealt for the scenario.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub task: Option<Arc<Task>>,
    pub nodes: Vec<Node>,
    pub head: Option<usize>,
    pub steering: Steering,
    pub judgements: Judgements,
    /// Present for an imported log.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recording: Option<Recording>,
    /// By node.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub notes: BTreeMap<usize, NodeNotes>,
    /// What the scenario's success checks gave a trajectory that was played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reward: Option<f64>,
}

/// It starts with a letter, so that no spreadsheet takes it for a number.
pub fn item_key(uid: &str, node: usize) -> String {
    format!("i{}", &digest(format!("{uid}:{node}").as_bytes())[..15])
}

impl Archive {
    /// For one that was played, and that nobody has judged.
    pub fn of(trajectory: &Trajectory, uid: String, label: String, scenario: Arc<ScenarioCopy>) -> Self {
        Self {
            uid,
            label,
            scenario,
            task: trajectory.scenario().dealt_task().cloned(),
            nodes: trajectory.nodes().to_vec(),
            head: trajectory.head(),
            steering: trajectory.now.steering.clone(),
            judgements: Judgements::default(),
            recording: None,
            notes: trajectory.notes.clone(),
            reward: trajectory.now.reward().map(|reward| reward.value),
        }
    }

    /// `opened` is its copy of the scenario.
    pub fn as_played(&self, opened: Arc<Scenario>) -> Result<Arc<Scenario>> {
        match &self.task {
            Some(task) => opened.with_task(task.clone()).map(Arc::new),
            None => Ok(opened),
        }
    }

    pub fn to_row(&self) -> Value {
        json!({"maskworld": {"version": FORMAT_VERSION}, "archive": self})
    }

    /// The probes' answers that were kept.
    pub fn answer_rows(&self) -> Vec<Value> {
        let answers =
            self.notes.iter().flat_map(|(&node, notes)| notes.answers.iter().map(move |answer| (node, answer)));
        let row = |(node, answer): (usize, &Value)| {
            let scenario = &self.scenario.name;
            let item = item_key(&self.uid, node);
            let place = json!({"version": FORMAT_VERSION, "scenario": scenario, "trajectory": self.uid, "item": item});
            json!({"probe": answer["title"], "summary": answer["summary"], "answer": answer["json"], "maskworld": place})
        };
        answers.map(row).collect()
    }

    pub fn is_row(row: &Value) -> bool {
        row["archive"].is_object() && row["maskworld"].is_object()
    }

    pub fn from_row(mut row: Value) -> Result<Self> {
        check_version("export", row["maskworld"]["version"].as_u64(), FORMAT_VERSION)?;
        let mut archive: Self = serde_json::from_value(row["archive"].take())?;
        Arc::make_mut(&mut archive.scenario).seal();
        for (index, Node { parent, entry }) in archive.nodes.iter().enumerate() {
            let is_empty = matches!(entry, Entry::Call { revisions, .. } if revisions.is_empty());
            ensure!(parent.is_none_or(|parent| parent < index) && !is_empty, "its node {index} is damaged");
        }
        ensure!(archive.head.is_none_or(|head| head < archive.nodes.len()), "its head is not one of its nodes");
        ensure!(archive.notes.keys().all(|&node| node < archive.nodes.len()), "it has a note on a node that it lacks");
        Ok(archive)
    }

    pub fn into_trajectory(self, scenario: Arc<Scenario>) -> Result<Trajectory> {
        let mut trajectory = Trajectory::restore(scenario, self.nodes, self.head)?;
        trajectory.now.steering = self.steering;
        trajectory.notes = self.notes;
        Ok(trajectory)
    }
}
