//! The episode browser: a row for each trajectory, above the transcript of the one that is pointed at.

mod update;
mod view;

use super::selection::Selection;
use crate::data::store::{EpisodeOrder, EpisodeSummary, Filter, Tally, Transcript};

#[derive(Default)]
pub struct EpisodesScreen {
    filter: Filter,
    order: EpisodeOrder,
    episodes: Vec<EpisodeSummary>,
    limit: u32,
    is_searching: bool,
    tally: Option<Tally>,
    cursor: usize,
    transcript: Option<Transcript>,
    /// The transcript has the arrow keys, and most of the screen.
    is_reading: bool,
    scroll: usize,
    selection: Selection<i64>,
}

impl EpisodesScreen {
    pub fn new(filter: Filter, order: EpisodeOrder) -> Self {
        Self { filter, order, ..Self::default() }
    }

    fn pointed(&self) -> Option<&EpisodeSummary> {
        self.episodes.get(self.cursor)
    }
}
