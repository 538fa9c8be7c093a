//! The first screen: scenarios to start, then trajectories to reopen, under one cursor.

mod update;
mod view;

use crate::data::store::TrajectorySummary;
use crate::sim::scenario::built_in::Listing;

pub struct PickerScreen {
    scenarios: Vec<Listing>,
    trajectories: Vec<TrajectorySummary>,
    cursor: usize,
}

impl PickerScreen {
    pub fn new(scenarios: Vec<Listing>) -> Self {
        Self { scenarios, trajectories: Vec::new(), cursor: 0 }
    }
}
