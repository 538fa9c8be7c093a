//! The library screen: every stored step, to search, decide on, tag and delete.

mod update;
mod view;

use super::selection::Selection;
use crate::app::tui::curation::ItemDetails;
use crate::data::store::{Filter, Item, Tally};

#[derive(Default)]
pub struct LibraryScreen {
    filter: Filter,
    items: Vec<Item>,
    /// More were asked for than are listed only when there are no more.
    limit: usize,
    is_searching: bool,
    tally: Option<Tally>,
    cursor: usize,
    look: Option<Box<ItemDetails>>,
    scroll: usize,
    selection: Selection<String>,
}

impl LibraryScreen {
    pub fn new(filter: Filter) -> Self {
        Self { filter, ..Self::default() }
    }
}
