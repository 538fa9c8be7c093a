//! The true state, which only changes by recorded [`Change`]s.

use anyhow::{Context, Result};
use serde::{Deserialize, Deserializer, Serialize};

use super::index::Index;
use super::records::record_of;
use crate::sim::engine::Ledger;
use crate::sim::scenario::{Address, Data, Key};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Author {
    Effect,
    Model,
    /// Seen in a recorded reply.
    Log,
}

/// A missing `before` is a creation, and a missing `after` a removal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub address: Address,
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub before: Option<Data>,
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub after: Option<Data>,
    pub by: Author,
}

fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Data>, D::Error> {
    Data::deserialize(deserializer).map(Some)
}

impl Change {
    /// Writes `after` into `data`; `None` when it was there already.
    pub fn make(data: &mut Data, address: Address, after: Option<Data>, by: Author) -> Result<Option<Self>> {
        let before = data.get(&address).cloned();
        if before == after {
            return Ok(None);
        }
        data.put(&address.0, after.clone()).with_context(|| format!("cannot change {address}"))?;
        Ok(Some(Self { address, before, after, by }))
    }
}

impl std::fmt::Display for Change {
    /// The alternate form does not say who wrote it.
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let brief = |data: &Data| crate::sim::text::abbreviate(&crate::sim::json::spaced(data), 80);
        match (&self.before, &self.after) {
            (Some(before), Some(after)) => write!(formatter, "{}: {} → {}", self.address, brief(before), brief(after))?,
            (None, Some(after)) => write!(formatter, "{} added: {}", self.address, brief(after))?,
            (_, None) => write!(formatter, "{} removed", self.address)?,
        }
        formatter.write_str(if self.by == Author::Model && !formatter.alternate() { " (model-written)" } else { "" })
    }
}

/// Cheap to clone.
#[derive(Clone)]
pub struct State {
    pub data: Data,
    pub ledger: Ledger,
    pub(super) index: Index,
    /// A tree of names, with `true` wherever the model wrote.
    model_written: Data,
}

const MARK: Data = Data::Bool(true);

/// An index becomes a name, since a list of marks would have gaps.
fn names(address: &Address) -> Address {
    Address(address.0.iter().map(|key| key.to_string().as_str().into()).collect())
}

impl State {
    pub fn new(data: Data) -> Self {
        Self { index: Index::new(data.clone()), data, ledger: Ledger::default(), model_written: Data::Null }
    }

    pub fn apply(&mut self, change: &Change) -> Result<()> {
        self.ledger.note_change(&self.data, change);
        self.data.put(&change.address.0, change.after.clone())?;
        let record = record_of(&self.data, &change.address);
        let shifted = match (record.0.last(), &change.after) {
            (Some(&Key::Index(removed)), None) => removed..self.data.get(&record.parent()).map_or(0, Data::child_count),
            _ => 0..0,
        };
        let shifted = shifted.map(|index| record.parent().child(Key::Index(index)));
        self.index.note_write(&self.data, shifted.chain([record.clone()]));

        let place = names(&change.address);
        let is_models = change.by == Author::Model && change.after.is_some();
        if self.model_written.get(&place).is_some() || is_models && !self.is_model_written(&change.address) {
            self.model_written.put(&place.0, Some(if is_models { MARK } else { Data::Null }))?;
        }
        Ok(())
    }

    /// For a record of the initial state.
    pub fn credit_to_model(&mut self, address: &Address) {
        // Only a mark further up stands in the way, and that credits it already.
        let _ = self.model_written.put(&names(address).0, Some(MARK));
    }

    pub fn is_model_written(&self, address: &Address) -> bool {
        let place = names(address);
        (0..=place.0.len()).any(|depth| self.model_written.get(&place.first(depth)) == Some(&MARK))
    }
}
