//! The rating screen. A digit scores one dimension, and the last brings up the next item at once.

mod update;
mod view;

use crate::app::tui::curation::{RatingItem, StoreJob};
use crate::data::store::Filter;

#[derive(Default)]
pub struct RatingScreen {
    /// Replaces the queue's filter.
    filter: Option<Filter>,
    /// `None` when the queue is empty.
    hand: Option<Box<RatingItem>>,
    dimension: usize,
    /// The first row shown of the context and of the observation.
    scrolls: [usize; 2],
    in_context: bool,
    /// Each entry takes back one key.
    undo: Vec<StoreJob>,
    finished: Vec<String>,
}

impl RatingScreen {
    pub fn new(filter: Filter) -> Self {
        Self { filter: Some(filter), ..Self::default() }
    }
}
