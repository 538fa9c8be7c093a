//! Calls one by one, across trajectories: listing them and rewording them.

use anyhow::{Context, Result};
use rusqlite::{OptionalExtension, Transaction, params_from_iter};

use super::filter::STANDING;
use super::rows::NodeRows;
use super::{Filter, Store};
use crate::sim::episode::trajectory::Revision;
use crate::sim::episode::{Decision, Entry, Observation};
use crate::sim::world::Outcome;

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub key: String,
    pub trajectory: i64,
    pub node: usize,
    pub scenario: String,
    pub action: String,
    pub outcome: Outcome,
    pub fault: Option<String>,
    pub recorded: bool,
    pub decision: Option<Decision>,
    pub findings: usize,
    pub deleted: bool,
    pub tags: Vec<String>,
    pub mean_rating: Option<f64>,
    /// The key of another answer to the same call.
    pub rival: Option<String>,
}

fn columns() -> String {
    format!(
        "key, trajectory, node, items.scenario, action, outcome, fault, recorded, decision, findings, deleted,
         (SELECT group_concat(tag, ' ') FROM tags WHERE item = key),
         (SELECT avg(score) FROM {STANDING} AND item = key AND NOT instr(dimension, '?')), rival"
    )
}

fn item(row: &rusqlite::Row) -> rusqlite::Result<Item> {
    let (
        key,
        trajectory,
        node,
        scenario,
        action,
        outcome,
        fault,
        recorded,
        decision,
        findings,
        deleted,
        tags,
        mean_rating,
        rival,
    ) = <(_, _, u32, _, _, String, _, _, Option<String>, String, _, Option<String>, _, _)>::try_from(row)?;
    Ok(Item {
        node: node as usize,
        decision: serde_json::from_value(decision.into()).unwrap_or_default(),
        findings: findings.split_whitespace().count(),
        tags: crate::data::rating::tags_in(&tags.unwrap_or_default()).collect(),
        outcome: if outcome == Outcome::Ok.word() { Outcome::Ok } else { Outcome::Error },
        key,
        trajectory,
        scenario,
        action,
        fault,
        recorded,
        deleted,
        mean_rating,
        rival,
    })
}

impl Store {
    /// Newest first.
    pub fn items(&self, filter: &Filter, limit: usize) -> Result<Vec<Item>> {
        let mut statement = self.connection.prepare(&format!(
            "SELECT {} FROM {} ORDER BY items.id DESC LIMIT {limit}",
            columns(),
            filter.sql()
        ))?;
        Ok(statement.query_map(params_from_iter(&filter.values), item)?.collect::<Result<_, _>>()?)
    }

    pub fn item(&self, key: &str) -> Result<Option<Item>> {
        let query =
            format!("SELECT {} FROM items JOIN trajectories ON trajectories.id = trajectory WHERE key = ?", columns());
        Ok(self.connection.prepare_cached(&query)?.query_row([key], item).optional()?)
    }

    /// The latest revision.
    pub fn observation(&self, key: &str) -> Result<Observation> {
        let query =
            "SELECT observation FROM items JOIN revisions USING (trajectory, node) WHERE key = ? AND number = revision";
        Ok(serde_json::from_str(&self.connection.query_row(query, [key], |row| row.get::<_, String>(0))?)?)
    }

    /// The matching calls of each trajectory that has any, oldest first.
    pub fn calls(&self, filter: &Filter) -> Result<Vec<(i64, Vec<usize>)>> {
        let mut statement = self
            .connection
            .prepare(&format!("SELECT trajectory, node FROM {} ORDER BY trajectory, node", filter.sql()))?;
        let rows = statement.query_map(params_from_iter(&filter.values), |row| <(i64, u32)>::try_from(row))?;
        let rows: Vec<_> = rows.collect::<Result<_, _>>()?;
        Ok(rows
            .chunk_by(|a, b| a.0 == b.0)
            .map(|calls| (calls[0].0, calls.iter().map(|call| call.1 as usize).collect()))
            .collect())
    }

    pub fn trajectory_ids(&self) -> Result<Vec<i64>> {
        let mut statement = self.connection.prepare("SELECT id FROM trajectories WHERE NOT deleted ORDER BY id")?;
        Ok(statement.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }
}

/// One call with its revisions, read without the rest of its trajectory.
fn call(transaction: &Transaction, id: i64, node: u32) -> Result<Entry> {
    let query = "SELECT body FROM nodes WHERE (trajectory, number) = (?, ?)";
    let step = serde_json::from_str(&transaction.query_row(query, (id, node), |row| row.get::<_, String>(0))?)?;
    let query = "SELECT decision, observation FROM revisions WHERE (trajectory, node) = (?, ?) ORDER BY number";
    let mut statement = transaction.prepare_cached(query)?;
    let revisions = statement.query_and_then((id, node), |row| {
        let (decision, observation) = <(Option<String>, String)>::try_from(row)?;
        let decision = serde_json::from_value(decision.into())?;
        anyhow::Ok(Revision { observation: serde_json::from_str(&observation)?, decision })
    })?;
    Ok(Entry::Call { step, revisions: revisions.collect::<Result<_>>()? })
}

/// Gives an item a new revision, if it is in this store and does not read so already. Empty text restores its first.
/// Unless it comes `checked`, only its syntax is.
pub(super) fn reword(transaction: &Transaction, key: &str, text: &str, checked: Option<&Observation>) -> Result<()> {
    let query = "SELECT trajectory, node, uid, items.scenario FROM items JOIN trajectories ON trajectories.id = trajectory WHERE key = ?";
    let found = transaction.query_row(query, [key], |row| <(i64, u32, String, String)>::try_from(row)).optional()?;
    let Some((id, node, uid, scenario)) = found else { return Ok(()) };
    let mut entry = call(transaction, id, node)?;
    let Entry::Call { revisions, .. } = &mut entry else { return Ok(()) };
    let (first, latest) = revisions.first().zip(revisions.last()).context("the item has no text")?;
    let observation = match checked {
        _ if text.is_empty() => first.observation.clone(),
        Some(checked) => checked.clone(),
        None => latest.observation.repaired_in_syntax(text)?.observation,
    };
    if observation.text() == latest.observation.text() {
        return Ok(());
    }
    revisions.push(Revision { observation, decision: None });
    transaction.execute("UPDATE trajectories SET updated = unixepoch(), writes = writes + 1 WHERE id = ?", [id])?;
    NodeRows { transaction, id, uid: &uid, scenario: &scenario }.revise(node as usize, &entry)
}
