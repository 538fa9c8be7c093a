//! The rating screen. A key answers one question, and the last brings up the next item at once.

mod context;
mod update;
mod view;

use crate::app::tui::curation::{RatingItem, StoreJob};
use crate::data::store::{Count, Filter, Tally};

/// The pace is the median over this many of the latest items, so that a break does not count.
const PACED_ITEMS: usize = 20;

#[derive(Default)]
pub struct RatingScreen {
    /// Replaces the queue's filter.
    filter: Option<Filter>,
    /// `None` when the queue is empty.
    hand: Option<Box<RatingItem>>,
    question: usize,
    /// The first row shown of the context and of the reply.
    scrolls: [Option<usize>; 2],
    in_context: bool,
    /// Each entry takes back one key.
    undo: Vec<StoreJob>,
    /// With how many of its steps make a card.
    count: Option<(Count, u32)>,
    tally: Option<Tally>,
    /// When the card on screen came up, and whether its last question has just been answered.
    dealt_at: i64,
    is_finishing: bool,
    /// The milliseconds that each finished item took.
    times: Vec<i64>,
}

impl RatingScreen {
    pub fn new(filter: Filter) -> Self {
        Self { filter: Some(filter), ..Self::default() }
    }

    fn seconds_each(&self) -> Option<f64> {
        let mut latest = self.times[self.times.len().saturating_sub(PACED_ITEMS)..].to_vec();
        latest.sort_unstable();
        latest.get(latest.len() / 2).map(|&time| time as f64 / 1000.0)
    }
}
