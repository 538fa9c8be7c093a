//! Brings the stored copy of a trajectory up to date.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use rusqlite::{Connection, Transaction, params};

use super::rows::NodeRows;
use super::{Journal, Store};
use crate::data::formats::native::Archive;
use crate::data::formats::recording::Recording;
use crate::sim::episode::Trajectory;
use crate::sim::episode::trajectory::opening_request;
use crate::sim::scenario::load::ScenarioCopy;
use crate::sim::scenario::task::Task;
use crate::sim::steer::Steering;
use crate::sim::text::{abbreviate, hex};

const TASK_LETTERS: usize = 500;

impl Store {
    /// `revised` names a node whose revisions, decision or notes changed. If another process has written to
    /// the trajectory meanwhile, this one's becomes a new trajectory and neither loses anything.
    pub fn save(&mut self, journal: &mut Journal, trajectory: &Trajectory, revised: Option<usize>) -> Result<()> {
        journal.revised.extend(revised);
        *journal = self.write(|transaction| update(transaction, journal, trajectory))?;
        Ok(())
    }

    /// For an episode that is being recorded, with what is known of it so far.
    pub fn save_recorded(
        &mut self,
        journal: &mut Journal,
        trajectory: &Trajectory,
        label: &str,
        recording: &Recording,
    ) -> Result<()> {
        *journal = self.write(|transaction| {
            let saved = update(transaction, journal, trajectory)?;
            let task = abbreviate(opening_request(trajectory.nodes()).unwrap_or_default(), TASK_LETTERS);
            let values = params![label, task, recording.reward, saved.id];
            transaction.execute("UPDATE trajectories SET label = ?, task = ?, reward = ? WHERE id = ?", values)?;
            let values = params![saved.id, serde_json::to_string(recording)?];
            transaction.execute("INSERT OR REPLACE INTO recordings VALUES (?, ?)", values)?;
            Ok(saved)
        })?;
        Ok(())
    }

    /// Several saves in one transaction, so that they share one wait for the disk. A journal may come up more than once.
    pub fn save_together(&mut self, saves: &[(&Mutex<Journal>, &Trajectory)]) -> Result<()> {
        let lock = |index: usize| saves[index].0.lock().unwrap_or_else(PoisonError::into_inner);
        let before: Vec<_> = (0..saves.len()).map(|index| lock(index).clone()).collect();
        let saved = self.write(|transaction| {
            saves.iter().enumerate().try_for_each(|(index, (_, trajectory))| {
                let mut journal = lock(index);
                update(transaction, &journal, trajectory).map(|updated| *journal = updated)
            })
        });
        saved.inspect_err(|_| before.into_iter().enumerate().for_each(|(index, journal)| *lock(index) = journal))
    }

    /// Even if it is marked as deleted.
    pub fn has_trajectory(&self, uid: &str) -> Result<bool> {
        has_trajectory(&self.connection, uid)
    }

    /// Adds those that the store lacks, in one transaction, and says for each whether it was new.
    pub fn add(&mut self, archives: &[Archive]) -> Result<Vec<bool>> {
        self.write(|transaction| {
            let add = |archive: &Archive| {
                let Archive { uid, label, scenario, nodes, head, steering, judgements, recording, .. } = archive;
                let is_new = !has_trajectory(transaction, uid)?;
                if is_new {
                    insert_scenario(transaction, &scenario.digest, || Ok(scenario.clone()))?;
                    let dealt = archive.task.as_deref();
                    let task = dealt.map(|task| task.prompt.as_str()).or(opening_request(nodes));
                    let texts = [uid, label, &scenario.digest, task.unwrap_or_default()];
                    let id = insert_trajectory(transaction, texts, *head, steering, archive.reward, dealt)?;
                    let rows = NodeRows { transaction, id, uid, scenario: &scenario.name };
                    for (number, node) in nodes.iter().enumerate() {
                        rows.insert(number, node)?;
                    }
                    for (&node, notes) in &archive.notes {
                        rows.note(node, notes)?;
                    }
                }
                // A log that format 1 stored gets its recording when it is imported again.
                if let Some(recording) = recording {
                    let insert = "INSERT OR IGNORE INTO recordings SELECT id, ? FROM trajectories WHERE uid = ?";
                    transaction.prepare_cached(insert)?.execute([&serde_json::to_string(recording)?, uid])?;
                    let update = "UPDATE trajectories SET reward = coalesce(?, reward) WHERE uid = ?";
                    transaction.prepare_cached(update)?.execute(params![recording.reward, uid])?;
                }
                super::judgements::merge(transaction, judgements, None).map(|_| is_new)
            };
            archives.iter().map(add).collect()
        })
    }
}

fn has_trajectory(connection: &Connection, uid: &str) -> Result<bool> {
    Ok(connection.prepare_cached("SELECT 1 FROM trajectories WHERE uid = ?")?.exists([uid])?)
}

fn update(transaction: &Transaction, journal: &Journal, trajectory: &Trajectory) -> Result<Journal> {
    let head = trajectory.head();
    let steering = &trajectory.now.steering;
    let scenario = trajectory.scenario();
    let reward = trajectory.now.reward().map(|reward| reward.value);
    let updated = transaction.execute(
        "UPDATE trajectories SET updated = unixepoch(), writes = writes + 1, head = ?, steering = ?,
         reward = iif(id IN (SELECT trajectory FROM recordings), reward, ?) WHERE id = ? AND writes = ?",
        params![head.map(|head| head as i64), serde_json::to_string(steering)?, reward, journal.id, journal.writes],
    )?;
    let (id, uid, writes, stored) = match journal.id.filter(|_| updated == 1) {
        Some(id) => (id, journal.uid.clone(), journal.writes + 1, journal.nodes),
        None => {
            let uid = hex(&rand::random::<[u8; 12]>());
            let digest = &scenario.source.digest;
            insert_scenario(transaction, digest, || ScenarioCopy::of(scenario).map(Arc::new))?;
            let dealt = scenario.dealt_task().map(Arc::as_ref);
            let texts = [&uid, "", digest, &scenario.task];
            (insert_trajectory(transaction, texts, head, steering, reward, dealt)?, uid, 0, 0)
        }
    };
    let rows = NodeRows { transaction, id, uid: &uid, scenario: &scenario.name };
    let nodes = trajectory.nodes();
    for (number, node) in nodes.iter().enumerate().skip(stored) {
        rows.insert(number, node)?;
    }
    for &number in &journal.revised {
        rows.revise(number, &nodes[number].entry)?;
    }
    let notes = trajectory.notes.iter().filter(|&(node, _)| *node >= stored || journal.revised.contains(node));
    for (&node, notes) in notes {
        rows.note(node, notes)?;
    }
    Ok(Journal { id: Some(id), uid, writes, nodes: nodes.len(), revised: BTreeSet::new() })
}

fn insert_scenario(
    transaction: &Transaction,
    digest: &str,
    copy: impl FnOnce() -> Result<Arc<ScenarioCopy>>,
) -> Result<()> {
    if !transaction.prepare_cached("SELECT 1 FROM scenarios WHERE digest = ?")?.exists([digest])? {
        let ScenarioCopy { name, text, path, state, overlays, spec, .. } = &*copy()?;
        transaction.execute(
            "INSERT INTO scenarios VALUES (?, ?, ?, ?, ?, ?, ?)",
            params![digest, name, text, path, state, serde_json::to_string(overlays)?, spec],
        )?;
    }
    Ok(())
}

fn insert_trajectory(
    transaction: &Transaction,
    [uid, label, scenario, task]: [&str; 4],
    head: Option<usize>,
    steering: &Steering,
    reward: Option<f64>,
    dealt: Option<&Task>,
) -> Result<i64> {
    let mut statement = transaction.prepare_cached(
        "INSERT INTO trajectories (uid, label, scenario, created, updated, writes, head, steering, reward, task, dealt)
         VALUES (?, ?, ?, unixepoch(), unixepoch(), 0, ?, ?, ?, ?, ?)",
    )?;
    Ok(statement.insert(params![
        uid,
        label,
        scenario,
        head.map(|head| head as i64),
        serde_json::to_string(steering)?,
        reward,
        abbreviate(task.trim(), TASK_LETTERS),
        dealt.map(serde_json::to_string).transpose()?,
    ])?)
}
