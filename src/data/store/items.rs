//! Calls one by one, across trajectories: listing them, queueing them and deciding on them.

use anyhow::{Context, Result};
use rusqlite::types::Value;
use rusqlite::{OptionalExtension, Transaction, params, params_from_iter};

use super::rows::NodeRows;
use super::{Filter, Store};
use crate::data::rating::Rubric;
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
}

const COLUMNS: &str =
    "key, trajectory, node, items.scenario, action, outcome, fault, recorded, decision, findings, deleted,
    (SELECT group_concat(tag, ' ') FROM tags WHERE item = key), (SELECT avg(score) FROM ratings WHERE item = key AND rater NOT GLOB 'model:*')";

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
    ) = <(_, _, u32, _, _, String, _, _, Option<String>, String, _, Option<String>, _)>::try_from(row)?;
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
    })
}

impl Store {
    /// Newest first.
    pub fn items(&self, filter: &Filter, limit: usize) -> Result<Vec<Item>> {
        let mut statement = self
            .connection
            .prepare(&format!("SELECT {COLUMNS} FROM {} ORDER BY items.id DESC LIMIT {limit}", filter.sql()))?;
        Ok(statement.query_map(params_from_iter(&filter.values), item)?.collect::<Result<_, _>>()?)
    }

    pub fn item(&self, key: &str) -> Result<Option<Item>> {
        let query =
            format!("SELECT {COLUMNS} FROM items JOIN trajectories ON trajectories.id = trajectory WHERE key = ?");
        Ok(self.connection.query_row(&query, [key], item).optional()?)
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

    /// The keys after `after` that a rater has not finished. Keys are digests, so their order is a
    /// shuffle that every rater shares and that says nothing of where an item came from.
    pub fn queue(
        &self,
        filter: &Filter,
        rater: &str,
        rubric: Rubric,
        after: &str,
        limit: usize,
    ) -> Result<Vec<String>> {
        let names: Vec<_> = rubric.dimensions().iter().map(|dimension| format!("'{}'", dimension.name)).collect();
        let scored = format!(
            "SELECT count(*) FROM ratings WHERE item = key AND rater = ? AND dimension IN ({})",
            names.join(", ")
        );
        let query = format!(
            "SELECT key FROM {} AND key > ? AND ({scored}) < {} ORDER BY key LIMIT {limit}",
            filter.sql(),
            names.len()
        );
        let values = filter.values.iter().cloned().chain([after, rater].map(|text| Value::Text(text.to_owned())));
        Ok(self
            .connection
            .prepare(&query)?
            .query_map(params_from_iter(values), |row| row.get(0))?
            .collect::<Result<_, _>>()?)
    }

    pub fn decide(&mut self, key: &str, decision: Option<Decision>) -> Result<()> {
        self.write(|transaction| {
            let values = params![decision.map(Decision::word), key];
            transaction.execute("UPDATE items SET decision = ? WHERE key = ?", values)?;
            let latest = "(trajectory, node, number) = (SELECT trajectory, node, revision FROM items WHERE key = ?)";
            Ok(transaction.execute(&format!("UPDATE revisions SET decision = ? WHERE {latest}"), values).map(drop)?)
        })
    }

    pub fn set_tags(&mut self, key: &str, tags: &[String]) -> Result<()> {
        self.write(|transaction| {
            transaction.execute("DELETE FROM tags WHERE item = ?", [key])?;
            Ok(tags.iter().try_for_each(|tag| {
                transaction.execute("INSERT OR IGNORE INTO tags VALUES (?, ?)", [key, tag]).map(drop)
            })?)
        })
    }

    /// A deleted trajectory is only hidden, so that it can always be brought back.
    pub fn set_deleted(&mut self, trajectory: i64, deleted: bool) -> Result<()> {
        self.write(|transaction| {
            Ok(transaction
                .execute("UPDATE trajectories SET deleted = ? WHERE id = ?", params![deleted, trajectory])
                .map(drop)?)
        })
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
pub(super) fn reword(transaction: &Transaction, key: &str, text: &str) -> Result<()> {
    let query = "SELECT trajectory, node, uid, items.scenario FROM items JOIN trajectories ON trajectories.id = trajectory WHERE key = ?";
    let found = transaction.query_row(query, [key], |row| <(i64, u32, String, String)>::try_from(row)).optional()?;
    let Some((id, node, uid, scenario)) = found else { return Ok(()) };
    let mut entry = call(transaction, id, node)?;
    let Entry::Call { revisions, .. } = &mut entry else { return Ok(()) };
    let (first, latest) = revisions.first().zip(revisions.last()).context("the item has no text")?;
    let observation = if text.is_empty() { first.observation.clone() } else { latest.observation.reworded(text) };
    if observation.text() == latest.observation.text() {
        return Ok(());
    }
    revisions.push(Revision { observation, decision: None });
    transaction.execute("UPDATE trajectories SET updated = unixepoch(), writes = writes + 1 WHERE id = ?", [id])?;
    NodeRows { transaction, id, uid: &uid, scenario: &scenario }.revise(node as usize, &entry)
}
