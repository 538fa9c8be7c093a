//! The first screen: scenarios to start, then trajectories to reopen, under one cursor.

mod update;
mod view;

use crate::data::store::TrajectorySummary;
use crate::sim::scenario::built_in::Listing;
use crate::sim::text::fold;

pub struct PickerScreen {
    built_in: Vec<Listing>,
    /// In the current folder. Each is named by its file.
    files: Vec<Listing>,
    trajectories: Vec<TrajectorySummary>,
    /// The store has been read, and nothing has been played yet.
    is_first_run: bool,
    filter: String,
    cursor: usize,
}

enum Row<'a> {
    Tour,
    Scenario(&'a Listing),
    Trajectory(&'a TrajectorySummary),
}

impl PickerScreen {
    pub fn new(built_in: Vec<Listing>) -> Self {
        Self {
            built_in,
            files: Vec::new(),
            trajectories: Vec::new(),
            is_first_run: false,
            filter: String::new(),
            cursor: 0,
        }
    }

    /// Those that the filter lets through, each with its heading.
    fn rows(&self) -> Vec<(&'static str, Row<'_>)> {
        let built_in = self.built_in.iter().map(|scenario| ("Start a scenario", Row::Scenario(scenario)));
        let files = self.files.iter().map(|file| ("In this folder", Row::Scenario(file)));
        let saved = self.trajectories.iter().map(|trajectory| ("Reopen a trajectory", Row::Trajectory(trajectory)));
        let is_wanted = |row: &Row| {
            let text = fold(&view::text_of(row));
            fold(&self.filter).split_whitespace().all(|word| text.contains(word))
        };
        let tour = self.is_first_run.then_some(("New here?", Row::Tour));
        tour.into_iter().chain(built_in).chain(files).chain(saved).filter(|(_, row)| is_wanted(row)).collect()
    }
}
