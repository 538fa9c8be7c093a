//! The true state, which only changes by recorded [`Change`]s.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Context, Result};
use serde::{Deserialize, Deserializer, Serialize};

use super::records::record_of;
use super::search::Index;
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
    pub(super) fn make(data: &mut Data, address: Address, after: Option<Data>, by: Author) -> Result<Option<Self>> {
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
    pub(super) index: Arc<Index>,
    /// Records that the index of the initial state may no longer describe.
    pub(super) touched: Arc<BTreeSet<Address>>,
    model_written: Arc<BTreeSet<Address>>,
}

impl State {
    pub fn new(data: Data) -> Self {
        Self { index: Arc::new(Index::new(data.clone())), data, touched: Arc::default(), model_written: Arc::default() }
    }

    pub fn apply(&mut self, change: &Change) -> Result<()> {
        self.data.put(&change.address.0, change.after.clone())?;
        let touched = Arc::make_mut(&mut self.touched);
        let record = record_of(&self.data, &change.address);
        if let (Some(&Key::Index(removed)), None) = (record.0.last(), &change.after) {
            let count = self.data.get(&record.parent()).map_or(0, Data::child_count);
            touched.extend((removed..count).map(|index| record.parent().child(Key::Index(index))));
        }
        touched.insert(record);
        let model_written = Arc::make_mut(&mut self.model_written);
        model_written.retain(|address| !change.address.holds(address));
        if change.by == Author::Model && change.after.is_some() {
            model_written.insert(change.address.clone());
        }
        Ok(())
    }

    pub fn is_model_written(&self, address: &Address) -> bool {
        (1..=address.0.len()).any(|depth| self.model_written.contains(&address.first(depth)))
    }
}
