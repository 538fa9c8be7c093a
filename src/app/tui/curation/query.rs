//! Reads that may go through the whole store. They are answered on another thread, so that keys never wait for them.

use anyhow::Result;

use super::StoreNews;
use crate::data::store::{Count, EpisodeOrder, Filter, Store};

#[derive(Clone, Debug, PartialEq)]
pub enum Query {
    Steps { filter: Filter, limit: usize },
    Episodes { filter: Filter, order: EpisodeOrder, limit: u32 },
    Transcript(i64),
    Count(Count),
}

impl Query {
    pub fn answer(self, store: &Store) -> Result<StoreNews> {
        Ok(match self {
            Self::Steps { filter, limit } => {
                store.items(&filter, limit).map(|items| StoreNews::Found(filter, items))?
            }
            Self::Episodes { ref filter, order, limit } => {
                let episodes = store.episodes(filter, order, Some(limit))?;
                StoreNews::Episodes(self, episodes)
            }
            Self::Transcript(id) => StoreNews::Transcript(store.transcript(id)?),
            Self::Count(count) => store.tally(&count).map(|tally| StoreNews::Counted(count, tally))?,
        })
    }
}
