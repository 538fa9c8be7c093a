//! Lists and reopens stored trajectories.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::{Journal, Store};
use crate::episode::trajectory::{Node, Revision};
use crate::episode::{Entry, Trajectory};
use crate::scenario::Scenario;
use crate::scenario::load::StateFile;

#[derive(Clone, Debug)]
pub struct Summary {
    pub id: i64,
    pub scenario: String,
    /// Local time, to the minute.
    pub updated: String,
    pub calls: u32,
    pub accepted: u32,
}

impl Store {
    /// Newest first.
    pub fn recent(&self, limit: u32) -> Result<Vec<Summary>> {
        let mut statement = self.connection.prepare(
            "SELECT id, name, strftime('%Y-%m-%d %H:%M', updated, 'unixepoch', 'localtime'),
                    (SELECT count(*) FROM revisions WHERE trajectory = id AND number = 0),
                    (SELECT count(*) FROM (SELECT decision, max(number) FROM revisions WHERE trajectory = id GROUP BY node)
                     WHERE decision = 'accepted')
             FROM trajectories JOIN scenarios ON digest = scenario ORDER BY updated DESC, id DESC LIMIT ?",
        )?;
        let rows = statement.query_map([limit], |row| {
            let (id, scenario, updated, calls, accepted) = row.try_into()?;
            Ok(Summary { id, scenario, updated, calls, accepted })
        })?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    pub fn reopen(&self, id: i64) -> Result<(Trajectory, Journal)> {
        let reopen = || {
            // One read transaction, so that another process's write is seen whole or not at all.
            let _snapshot = self.connection.unchecked_transaction()?;
            let (digest, writes, head, steering): (String, i64, Option<u32>, String) = self.connection.query_row(
                "SELECT scenario, writes, head, steering FROM trajectories WHERE id = ?",
                [id],
                |row| row.try_into(),
            )?;
            let nodes = self.nodes(id)?;
            let journal = Journal { id: Some(id), writes, nodes: nodes.len(), ..Journal::default() };
            let mut trajectory =
                Trajectory::restore(Arc::new(self.scenario(&digest)?), nodes, head.map(|head| head as usize))?;
            trajectory.now.steering = serde_json::from_str(&steering)?;
            anyhow::Ok((trajectory, journal))
        };
        reopen().with_context(|| format!("cannot reopen trajectory {id} in {}", self.path.display()))
    }

    /// Visits every trajectory, oldest first, holding one in memory at a time.
    pub fn each_trajectory(&self, mut visit: impl FnMut(i64, &Scenario, &[Node]) -> Result<()>) -> Result<()> {
        let mut statement = self.connection.prepare("SELECT id, scenario FROM trajectories ORDER BY id")?;
        let mut current: Option<Scenario> = None;
        for row in statement.query_map([], |row| <(i64, String)>::try_from(row))? {
            let (id, digest) = row?;
            let place = || format!("trajectory {id} in {}", self.path.display());
            let scenario = match current.take().filter(|scenario| scenario.source.digest == digest) {
                Some(same) => same,
                None => self.scenario(&digest).with_context(place)?,
            };
            visit(id, current.insert(scenario), &self.nodes(id).with_context(place)?)?;
        }
        Ok(())
    }

    fn scenario(&self, digest: &str) -> Result<Scenario> {
        let (text, path, state, overlays): (String, Option<String>, Option<String>, String) = self
            .connection
            .query_row("SELECT text, path, state, overlays FROM scenarios WHERE digest = ?", [digest], |row| {
                row.try_into()
            })?;
        let state = state.map(|state| StateFile::parse(&state, "json")).transpose()?;
        let mut scenario = Scenario::parse(&text, path.as_deref().map(Path::new), state)?;
        serde_json::from_str::<Vec<String>>(&overlays)?
            .iter()
            .try_for_each(|overlay| scenario.lay_over(overlay).map(drop))?;
        if scenario.source.state_file.is_some() {
            // The stored state is only a copy: after an edit, the file counts again.
            scenario.source.named_state = None;
        }
        scenario.source.digest = digest.to_owned();
        Ok(scenario)
    }

    fn nodes(&self, id: i64) -> Result<Vec<Node>> {
        let mut nodes = Vec::new();
        let mut statement = self
            .connection
            .prepare_cached("SELECT parent, kind, body FROM nodes WHERE trajectory = ? ORDER BY number")?;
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
        let mut statement = self.connection.prepare_cached(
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
}
