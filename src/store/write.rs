//! Brings the stored copy of a trajectory up to date.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use rusqlite::{Transaction, TransactionBehavior, params};

use super::Store;
use crate::episode::{Entry, Trajectory};
use crate::scenario::Scenario;

/// What the store holds of one open trajectory. After a failed write it still lists what is owed,
/// so the next write makes up for it.
#[derive(Clone, Debug, Default)]
pub struct Journal {
    pub id: Option<i64>,
    pub(super) writes: i64,
    pub(super) nodes: usize,
    pub(super) revised: BTreeSet<usize>,
}

impl Store {
    /// `revised` names a node whose revisions or decision changed. If another process has written to
    /// the trajectory meanwhile, this one's becomes a new trajectory and neither loses anything.
    pub fn save(&mut self, journal: &mut Journal, trajectory: &Trajectory, revised: Option<usize>) -> Result<()> {
        journal.revised.extend(revised);
        let mut save = || {
            let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let saved = write(&transaction, journal, trajectory)?;
            transaction.commit()?;
            anyhow::Ok(saved)
        };
        *journal = save().with_context(|| format!("cannot save to {}", self.path.display()))?;
        Ok(())
    }
}

fn write(transaction: &Transaction, journal: &Journal, trajectory: &Trajectory) -> Result<Journal> {
    let (head, steering) =
        (trajectory.head().map(|head| head as i64), serde_json::to_string(&trajectory.now.steering)?);
    let updated = transaction.execute(
        "UPDATE trajectories SET updated = unixepoch(), writes = writes + 1, head = ?, steering = ? WHERE id = ? AND writes = ?",
        params![head, steering, journal.id, journal.writes],
    )?;
    let (id, writes, stored) = match journal.id.filter(|_| updated == 1) {
        Some(id) => (id, journal.writes + 1, journal.nodes),
        None => {
            write_scenario(transaction, trajectory.scenario())?;
            transaction.execute(
                "INSERT INTO trajectories (scenario, created, updated, writes, head, steering) VALUES (?, unixepoch(), unixepoch(), 0, ?, ?)",
                params![trajectory.scenario().source.digest, head, steering],
            )?;
            (transaction.last_insert_rowid(), 0, 0)
        }
    };
    let nodes = trajectory.nodes();
    for (number, node) in nodes.iter().enumerate().skip(stored) {
        let (kind, body) = match &node.entry {
            Entry::Call { step, .. } => ("call", serde_json::to_string(step)?),
            Entry::Message(message) => ("message", serde_json::to_string(message)?),
        };
        let parent = node.parent.map(|parent| parent as i64);
        transaction
            .execute("INSERT INTO nodes VALUES (?, ?, ?, ?, ?)", params![id, number as i64, parent, kind, body])?;
    }
    for node in journal.revised.iter().copied().chain(stored..nodes.len()) {
        let Entry::Call { revisions, .. } = &nodes[node].entry else { continue };
        for (number, revision) in revisions.iter().enumerate() {
            let decision = serde_json::to_value(revision.decision)?;
            transaction.execute(
                "INSERT INTO revisions VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET decision = excluded.decision",
                params![
                    id,
                    node as i64,
                    number as i64,
                    decision.as_str(),
                    serde_json::to_string(&revision.observation)?
                ],
            )?;
        }
    }
    Ok(Journal { id: Some(id), writes, nodes: nodes.len(), revised: BTreeSet::new() })
}

fn write_scenario(transaction: &Transaction, scenario: &Scenario) -> Result<()> {
    let source = &scenario.source;
    if !transaction.prepare("SELECT 1 FROM scenarios WHERE digest = ?")?.exists([&source.digest])? {
        let state = source.separate_state.then(|| serde_json::to_string(&scenario.state)).transpose()?;
        let path = source.path.as_ref().and_then(|path| path.to_str());
        transaction.execute(
            "INSERT INTO scenarios VALUES (?, ?, ?, ?, ?, ?)",
            params![source.digest, scenario.name, source.text, path, state, serde_json::to_string(&source.overlays)?],
        )?;
    }
    Ok(())
}
