//! Lists and reopens stored trajectories.

use std::sync::Arc;

use anyhow::{Context, Result};
use rusqlite::{Connection, OptionalExtension};

use super::{Journal, Store, StoredScenario};
use crate::data::formats::native::Archive;
use crate::sim::episode::trajectory::{Node, Revision};
use crate::sim::episode::{Entry, Trajectory};
use crate::sim::scenario::load::ScenarioCopy;
use crate::sim::scenario::{Domain, Scenario};

const CACHED_SCENARIO_BYTES: usize = 8 << 20;

#[derive(Clone, Debug)]
pub struct TrajectorySummary {
    pub id: i64,
    pub scenario: String,
    /// Local time, to the minute.
    pub updated: String,
    pub calls: u32,
    pub accepted: u32,
}

impl Store {
    /// Newest first.
    pub fn recent(&self, limit: u32) -> Result<Vec<TrajectorySummary>> {
        let mut statement = self.connection.prepare(
            "SELECT id, name, strftime('%Y-%m-%d %H:%M', updated, 'unixepoch', 'localtime'),
                    (SELECT count(*) FROM revisions WHERE trajectory = id AND number = 0),
                    (SELECT count(*) FROM (SELECT decision, max(number) FROM revisions WHERE trajectory = id GROUP BY node)
                     WHERE decision = 'accepted')
             FROM trajectories CROSS JOIN scenarios ON digest = scenario WHERE NOT deleted ORDER BY updated DESC, id DESC LIMIT ?",
        )?;
        let rows = statement.query_map([limit], |row| {
            let (id, scenario, updated, calls, accepted) = row.try_into()?;
            Ok(TrajectorySummary { id, scenario, updated, calls, accepted })
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    pub fn reopen(&self, id: i64) -> Result<(Trajectory, Journal)> {
        let (archive, scenario, writes) = self.read(id)?;
        let journal = Journal {
            id: Some(id),
            uid: archive.uid.clone(),
            writes,
            nodes: archive.nodes.len(),
            ..Journal::default()
        };
        Ok((archive.into_trajectory(scenario).with_context(|| self.place(id))?, journal))
    }

    pub fn archive(&self, id: i64) -> Result<(Archive, Arc<Scenario>)> {
        let (mut archive, scenario, _) = self.read(id)?;
        archive.judgements =
            self.judgements_where("item IN (SELECT key FROM items WHERE trajectory = ?)", &[id.into()])?;
        Ok((archive, scenario))
    }

    pub fn domain(&self, id: i64) -> Result<Domain> {
        let digest =
            self.connection.query_row("SELECT scenario FROM trajectories WHERE id = ?", [id], |row| row.get(0))?;
        Ok(self.scenario(digest)?.1.domain)
    }

    fn place(&self, id: i64) -> String {
        format!("cannot read trajectory {id} in {}", self.path.display())
    }

    pub(super) fn read(&self, id: i64) -> Result<(Archive, Arc<Scenario>, i64)> {
        let read = || {
            // One read transaction, so that another process's write is seen whole or not at all.
            let _snapshot = self.connection.unchecked_transaction()?;
            let query = "SELECT uid, label, scenario, writes, head, steering, reward FROM trajectories WHERE id = ?";
            let (uid, label, digest, writes, head, steering, reward): (
                _,
                _,
                String,
                _,
                Option<u32>,
                String,
                Option<f64>,
            ) = self
                .connection
                .query_row(query, [id], |row| row.try_into())
                .optional()?
                .context("there is no such trajectory")?;
            let (copy, scenario) = self.scenario(digest)?;
            let nodes = nodes(&self.connection, id)?;
            let head = head.map(|head| head as usize);
            let steering = serde_json::from_str(&steering)?;
            let query = "SELECT body FROM recordings WHERE trajectory = ?";
            let recording: Option<String> = self.connection.query_row(query, [id], |row| row.get(0)).optional()?;
            let recording = recording.as_deref().map(serde_json::from_str).transpose()?;
            let mut statement = self.connection.prepare_cached("SELECT node, body FROM notes WHERE trajectory = ?")?;
            let notes = statement.query_and_then([id], |row| {
                let (node, body) = <(u32, String)>::try_from(row)?;
                anyhow::Ok((node as usize, serde_json::from_str(&body)?))
            });
            let notes = notes?.collect::<Result<_>>()?;
            let query = "SELECT dealt FROM trajectories WHERE id = ?";
            let task: Option<String> = self.connection.query_row(query, [id], |row| row.get(0))?;
            let archive = Archive {
                uid,
                label,
                scenario: copy,
                task: task.as_deref().map(serde_json::from_str).transpose()?,
                nodes,
                head,
                steering,
                judgements: Default::default(),
                reward: reward.filter(|_| recording.is_none()),
                recording,
                notes,
            };
            let scenario = archive.as_played(scenario)?;
            anyhow::Ok((archive, scenario, writes))
        };
        read().with_context(|| self.place(id))
    }

    pub(super) fn scenario(&self, digest: String) -> Result<StoredScenario> {
        let mut cache = self.scenarios.borrow_mut();
        if let Some(known) = cache.get(&digest) {
            return Ok(known.clone());
        }
        let query = "SELECT name, text, path, state, overlays, spec FROM scenarios WHERE digest = ?";
        let (name, text, path, state, overlays, spec): (_, _, _, _, String, _) =
            self.connection.query_row(query, [&digest], |row| row.try_into())?;
        let copy = ScenarioCopy {
            digest: digest.clone(),
            name,
            text,
            path,
            state,
            spec,
            overlays: serde_json::from_str(&overlays)?,
        };
        let bytes =
            |copy: &ScenarioCopy| copy.text.len() + copy.state.iter().chain(&copy.spec).map(String::len).sum::<usize>();
        if cache.values().map(|(copy, _)| bytes(copy)).sum::<usize>() + bytes(&copy) > CACHED_SCENARIO_BYTES {
            cache.clear();
        }
        let scenario = Arc::new(copy.open()?);
        Ok(cache.entry(digest).or_insert((Arc::new(copy), scenario)).clone())
    }
}

pub(super) fn nodes(connection: &Connection, id: i64) -> Result<Vec<Node>> {
    let mut nodes = Vec::new();
    let mut statement =
        connection.prepare_cached("SELECT parent, kind, body FROM nodes WHERE trajectory = ? ORDER BY number")?;
    for row in statement.query_map([id], |row| <(Option<u32>, String, String)>::try_from(row))? {
        let (parent, kind, body) = row?;
        let entry = match kind.as_str() {
            "call" => Entry::Call { step: serde_json::from_str(&body)?, revisions: Vec::new() },
            _ => Entry::Message(serde_json::from_str(&body)?),
        };
        let parent = parent.map(|parent| parent as usize);
        anyhow::ensure!(parent.is_none_or(|parent| parent < nodes.len()), "its steps do not form a tree");
        nodes.push(Node { parent, entry });
    }
    let mut statement = connection.prepare_cached(
        "SELECT node, decision, observation FROM revisions WHERE trajectory = ? ORDER BY node, number",
    )?;
    for row in statement.query_map([id], |row| <(u32, Option<String>, String)>::try_from(row))? {
        let (node, decision, observation) = row?;
        if let Some(Node { entry: Entry::Call { revisions, .. }, .. }) = nodes.get_mut(node as usize) {
            revisions.push(Revision {
                observation: serde_json::from_str(&observation)?,
                decision: serde_json::from_value(decision.into())?,
            });
        }
    }
    Ok(nodes)
}
