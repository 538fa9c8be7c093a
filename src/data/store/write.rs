//! Brings the stored copy of a trajectory up to date.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;
use rusqlite::{Transaction, params};
use serde_json::json;

use super::Store;
use crate::data::formats::native::{Archive, item_key};
use crate::sim::canvas::Source;
use crate::sim::episode::step::Judge;
use crate::sim::episode::trajectory::{Node, Revision};
use crate::sim::episode::{Decision, Entry, Trajectory};
use crate::sim::scenario::load::ScenarioCopy;
use crate::sim::steer::Steering;
use crate::sim::text::{abbreviate, hex};

const LISTED_ACTION_LETTERS: usize = 500;

/// What the store holds of one open trajectory. After a failed write it still lists what is owed,
/// so the next write makes up for it.
#[derive(Clone, Debug, Default)]
pub struct Journal {
    pub id: Option<i64>,
    pub uid: String,
    pub(super) writes: i64,
    pub(super) nodes: usize,
    pub(super) revised: BTreeSet<usize>,
}

impl Store {
    /// `revised` names a node whose revisions or decision changed. If another process has written to
    /// the trajectory meanwhile, this one's becomes a new trajectory and neither loses anything.
    pub fn save(&mut self, journal: &mut Journal, trajectory: &Trajectory, revised: Option<usize>) -> Result<()> {
        journal.revised.extend(revised);
        *journal = self.write(|transaction| update(transaction, journal, trajectory))?;
        Ok(())
    }

    /// Adds those that the store lacks, in one transaction, and says for each whether it was new.
    pub fn add(&mut self, archives: &[Archive]) -> Result<Vec<bool>> {
        self.write(|transaction| {
            let add = |Archive { uid, label, scenario, nodes, head, steering, judgements }: &Archive| {
                let is_new = !transaction.prepare_cached("SELECT 1 FROM trajectories WHERE uid = ?")?.exists([uid])?;
                if is_new {
                    insert_scenario(transaction, &scenario.digest, || Ok(scenario.clone()))?;
                    let id = insert_trajectory(transaction, [uid, label, &scenario.digest], *head, steering)?;
                    let rows = Rows { transaction, id, uid, scenario: &scenario.name };
                    nodes.iter().enumerate().try_for_each(|(number, node)| rows.insert(number, node))?;
                }
                super::judgements::merge(transaction, judgements).map(|_| is_new)
            };
            archives.iter().map(add).collect()
        })
    }
}

fn update(transaction: &Transaction, journal: &Journal, trajectory: &Trajectory) -> Result<Journal> {
    let (head, steering, scenario) = (trajectory.head(), &trajectory.now.steering, trajectory.scenario());
    let updated = transaction.execute(
        "UPDATE trajectories SET updated = unixepoch(), writes = writes + 1, head = ?, steering = ? WHERE id = ? AND writes = ?",
        params![head.map(|head| head as i64), serde_json::to_string(steering)?, journal.id, journal.writes],
    )?;
    let (id, uid, writes, stored) = match journal.id.filter(|_| updated == 1) {
        Some(id) => (id, journal.uid.clone(), journal.writes + 1, journal.nodes),
        None => {
            let (uid, digest) = (hex(&rand::random::<[u8; 12]>()), &scenario.source.digest);
            insert_scenario(transaction, digest, || ScenarioCopy::of(scenario).map(Arc::new))?;
            (insert_trajectory(transaction, [&uid, "", digest], head, steering)?, uid, 0, 0)
        }
    };
    let (rows, nodes) = (Rows { transaction, id, uid: &uid, scenario: &scenario.name }, trajectory.nodes());
    nodes.iter().enumerate().skip(stored).try_for_each(|(number, node)| rows.insert(number, node))?;
    journal.revised.iter().try_for_each(|&number| rows.revise(number, &nodes[number].entry))?;
    Ok(Journal { id: Some(id), uid, writes, nodes: nodes.len(), revised: BTreeSet::new() })
}

fn insert_scenario(
    transaction: &Transaction,
    digest: &str,
    copy: impl FnOnce() -> Result<Arc<ScenarioCopy>>,
) -> Result<()> {
    if !transaction.prepare_cached("SELECT 1 FROM scenarios WHERE digest = ?")?.exists([digest])? {
        let ScenarioCopy { name, text, path, state, overlays, .. } = &*copy()?;
        transaction.execute(
            "INSERT INTO scenarios VALUES (?, ?, ?, ?, ?, ?)",
            params![digest, name, text, path, state, serde_json::to_string(overlays)?],
        )?;
    }
    Ok(())
}

fn insert_trajectory(
    transaction: &Transaction,
    [uid, label, scenario]: [&str; 3],
    head: Option<usize>,
    steering: &Steering,
) -> Result<i64> {
    let mut statement = transaction.prepare_cached(
        "INSERT INTO trajectories (uid, label, scenario, created, updated, writes, head, steering)
         VALUES (?, ?, ?, unixepoch(), unixepoch(), 0, ?, ?)",
    )?;
    Ok(statement.insert(params![
        uid,
        label,
        scenario,
        head.map(|head| head as i64),
        serde_json::to_string(steering)?
    ])?)
}

/// Writes one trajectory's nodes, with their revisions and items.
pub(super) struct Rows<'a> {
    pub transaction: &'a Transaction<'a>,
    pub id: i64,
    pub uid: &'a str,
    pub scenario: &'a str,
}

impl Rows<'_> {
    fn insert(&self, number: usize, node: &Node) -> Result<()> {
        let (kind, body) = match &node.entry {
            Entry::Call { step, .. } => ("call", serde_json::to_string(step)?),
            Entry::Message(message) => ("message", serde_json::to_string(message)?),
        };
        let values = params![self.id, number as i64, node.parent.map(|parent| parent as i64), kind, body];
        self.transaction.prepare_cached("INSERT INTO nodes VALUES (?, ?, ?, ?, ?)")?.execute(values)?;
        self.revise(number, &node.entry)
    }

    pub fn revise(&self, node: usize, entry: &Entry) -> Result<()> {
        let (Entry::Call { revisions, .. }, Some((step, latest))) = (entry, entry.as_call()) else { return Ok(()) };
        let decision = |revision: &Revision| revision.decision.map(Decision::word);
        let mut statement = self.transaction.prepare_cached(
            "INSERT INTO revisions VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET decision = excluded.decision",
        )?;
        for (revision, number) in revisions.iter().zip(0i64..) {
            statement.execute(params![
                self.id,
                node as i64,
                number,
                decision(revision),
                serde_json::to_string(&revision.observation)?
            ])?;
        }
        if step.judge == Judge::Context {
            return Ok(());
        }
        let kinds = latest
            .observation
            .open_findings()
            .map(|finding| format!(" {} ", json!(finding.kind).as_str().unwrap_or_default()));
        let is_recorded =
            step.is_recorded() && revisions[0].observation.spans.iter().all(|span| span.source == Source::Recorded);
        let mut statement = self.transaction.prepare_cached(
            "INSERT INTO items VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
             SET revision = excluded.revision, decision = excluded.decision, findings = excluded.findings",
        )?;
        statement.execute(params![
            item_key(self.uid, node),
            self.id,
            node as i64,
            self.scenario,
            abbreviate(&step.action.to_string(), LISTED_ACTION_LETTERS),
            step.outcome.word(),
            step.fault,
            is_recorded,
            revisions.len() as i64 - 1,
            decision(latest),
            kinds.collect::<String>(),
        ])?;
        Ok(())
    }
}
