//! Makes raters' cards, without reading a long trajectory again for each of its items.

use std::collections::VecDeque;

use anyhow::{Context, Result};

use super::Store;
use crate::sim::episode::Trajectory;
use crate::sim::episode::card::Card;

const MAX_TRAJECTORIES: usize = 16;
/// As they are stored. The latest is kept whatever its size.
const MAX_BYTES: i64 = 128 << 20;

struct Open {
    id: i64,
    writes: i64,
    bytes: i64,
    trajectory: Trajectory,
}

/// The trajectories that cards were last made from, the latest first.
#[derive(Default)]
pub(super) struct Reopened {
    open: VecDeque<Open>,
    #[cfg(test)]
    pub reads: usize,
}

impl Store {
    pub fn card(&self, key: &str) -> Result<Card> {
        let (id, node) = self.place_of(key)?;
        let writes: i64 =
            self.connection.query_row("SELECT writes FROM trajectories WHERE id = ?", [id], |row| row.get(0))?;
        let reopened = &mut *self.reopened.borrow_mut();
        let known = reopened.open.iter().position(|own| own.id == id).and_then(|index| reopened.open.remove(index));
        let own = match known.filter(|own| own.writes == writes) {
            Some(own) => own,
            None => {
                #[cfg(test)]
                {
                    reopened.reads += 1;
                }
                let (trajectory, journal) = self.reopen(id)?;
                Open { id, writes: journal.writes, bytes: self.stored_bytes(id)?, trajectory }
            }
        };
        let card = Card::new(key, &own.trajectory, node);
        reopened.open.push_front(own);
        // A queue deals items in no order, so the short trajectories, which are quick to read again, make room.
        while reopened.open.len() > MAX_TRAJECTORIES
            || reopened.open.iter().map(|own| own.bytes).sum::<i64>() > MAX_BYTES
        {
            let Some(shortest) = (1..reopened.open.len()).min_by_key(|&index| reopened.open[index].bytes) else {
                break;
            };
            reopened.open.remove(shortest);
        }
        card
    }

    /// In the order of `keys`, though each trajectory is read once.
    pub fn cards(&self, keys: &[String]) -> Result<Vec<Card>> {
        let places = keys.iter().map(|key| self.place_of(key)).collect::<Result<Vec<_>>>()?;
        let mut order: Vec<_> = (0..keys.len()).collect();
        order.sort_by_key(|&index| places[index]);
        let cards = order.into_iter().map(|index| Ok((index, self.card(&keys[index])?)));
        let mut cards = cards.collect::<Result<Vec<_>>>()?;
        cards.sort_by_key(|&(index, _)| index);
        Ok(cards.into_iter().map(|(_, card)| card).collect())
    }

    fn place_of(&self, key: &str) -> Result<(i64, usize)> {
        self.item(key)?.map(|item| (item.trajectory, item.node)).with_context(|| format!("there is no item {key}"))
    }

    fn stored_bytes(&self, id: i64) -> Result<i64> {
        let query = "SELECT (SELECT total(octet_length(body)) FROM nodes WHERE trajectory = ?1)
                          + (SELECT total(octet_length(observation)) FROM revisions WHERE trajectory = ?1)";
        Ok(self.connection.query_row(query, [id], |row| row.get::<_, f64>(0))? as i64)
    }
}
