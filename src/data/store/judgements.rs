//! Ratings, remarks and tags. Merging the same ones twice changes nothing.

use anyhow::Result;
use rusqlite::types::Value;
use rusqlite::{OptionalExtension, Transaction, params, params_from_iter};

use super::{Filter, Store};
use crate::data::rating::{Judgements, Rating, Remark, joined};

impl Store {
    /// Returns how many ratings and remarks were new or newer.
    pub fn merge(&mut self, judgements: &Judgements) -> Result<usize> {
        self.write(|transaction| merge(transaction, judgements))
    }

    /// Replaces a score, whatever the clocks say; `None` takes it back.
    pub fn set_score(&mut self, item: &str, rater: &str, dimension: &str, score: Option<f64>) -> Result<()> {
        self.write(|transaction| {
            transaction
                .execute("DELETE FROM ratings WHERE (item, rater, dimension) = (?, ?, ?)", [item, rater, dimension])?;
            let insert = |score| {
                transaction.execute(
                    "INSERT INTO ratings VALUES (?, ?, ?, ?, ?)",
                    params![item, rater, dimension, score, crate::data::rating::now()],
                )
            };
            Ok(score.map(insert).transpose().map(drop)?)
        })
    }

    pub fn set_remark(&mut self, remark: &Remark) -> Result<()> {
        self.write(|transaction| {
            put_remark(transaction, &Remark { at: crate::data::rating::now(), ..remark.clone() }, true).map(drop)
        })
    }

    /// With no filter, those about other stores' items too.
    pub fn judgements(&self, filter: &Filter) -> Result<Judgements> {
        if filter.source.is_empty() {
            let deleted = "SELECT key FROM trajectories CROSS JOIN items ON trajectories.id = trajectory WHERE deleted";
            return self.judgements_where(&format!("item NOT IN ({deleted})"), &[]);
        }
        self.judgements_where(&format!("item IN (SELECT key FROM {})", filter.sql()), &filter.values)
    }

    pub fn judgements_of(&self, item: &str) -> Result<Judgements> {
        self.judgements_where("item = ?", &[Value::Text(item.to_owned())])
    }

    pub(super) fn judgements_where(&self, condition: &str, values: &[Value]) -> Result<Judgements> {
        let select = |table: &str| {
            self.connection.prepare_cached(&format!("SELECT * FROM {table} WHERE {condition} ORDER BY 1, 2"))
        };
        let rating = |(item, rater, dimension, score, at)| Rating { item, rater, dimension, score, at };
        let remark = |(item, rater, note, tags, correction, at)| Remark { item, rater, note, tags, correction, at };
        Ok(Judgements {
            ratings: select("ratings")?
                .query_map(params_from_iter(values), |row| row.try_into().map(rating))?
                .collect::<Result<_, _>>()?,
            remarks: select("remarks")?
                .query_map(params_from_iter(values), |row| row.try_into().map(remark))?
                .collect::<Result<_, _>>()?,
            tags: select("tags")?
                .query_map(params_from_iter(values), |row| row.try_into())?
                .collect::<Result<_, _>>()?,
        })
    }
}

/// A score that was changed in a spreadsheet keeps its old time, so a tie goes to the newcomer.
pub(super) fn merge(transaction: &Transaction, judgements: &Judgements) -> Result<usize> {
    let mut changed = 0;
    for Rating { item, rater, dimension, score, at } in &judgements.ratings {
        let mut statement = transaction.prepare_cached(
            "INSERT INTO ratings VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET score = excluded.score, at = excluded.at
             WHERE excluded.at > at OR excluded.at = at AND excluded.score != score",
        )?;
        changed += statement.execute(params![item, rater, dimension, score, at])?;
    }
    for remark in &judgements.remarks {
        changed += usize::from(put_remark(transaction, remark, false)?);
    }
    for (item, tag) in &judgements.tags {
        transaction.prepare_cached("INSERT OR IGNORE INTO tags VALUES (?, ?)")?.execute([item, tag])?;
    }
    Ok(changed)
}

fn put_remark(transaction: &Transaction, remark: &Remark, overrides: bool) -> Result<bool> {
    let Remark { item, rater, .. } = remark;
    let query = "SELECT note, tags, correction, at FROM remarks WHERE item = ? AND rater = ?";
    let held =
        transaction.query_row(query, [item, rater], |row| <(String, String, String, i64)>::try_from(row)).optional()?;
    let (note, tags, correction, at) = &match &held {
        // Unless their times show one to be an edit of the other, both are kept.
        Some((note, tags, correction, at)) if !overrides && (*at == remark.at || *at == 0 || remark.at == 0) => {
            let correction = if remark.correction.is_empty() { correction } else { &remark.correction };
            (joined(note, &remark.note, "\n"), joined(tags, &remark.tags, " "), correction.clone(), remark.at.max(*at))
        }
        _ => (remark.note.clone(), remark.tags.clone(), remark.correction.clone(), remark.at),
    };
    if held
        .as_ref()
        .is_some_and(|held| !overrides && held.3 > *at || (&held.0, &held.1, &held.2) == (note, tags, correction))
    {
        return Ok(false);
    }
    transaction.execute(
        "INSERT OR REPLACE INTO remarks VALUES (?, ?, ?, ?, ?, ?)",
        params![item, rater, note, tags, correction, at],
    )?;
    let had_it = "SELECT 1 FROM items JOIN revisions USING (trajectory, node) WHERE key = ?
                  AND (SELECT group_concat(value ->> 'text', '') FROM json_each(observation, '$.spans')) = ?";
    // A correction that arrives with its own revision, as in a native export, is not made again.
    let is_known = !overrides && transaction.prepare_cached(had_it)?.exists([item, correction])?;
    if !is_known && held.map(|held| held.2).unwrap_or_default() != *correction {
        super::items::reword(transaction, item, correction)?;
    }
    Ok(true)
}
