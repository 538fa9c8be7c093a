//! The library screen: every stored step, to search, decide on, tag and delete.

mod update;
mod view;

use crate::app::tui::curation::{ItemDetails, StoreJob};
use crate::data::store::{Filter, Item};

#[derive(Default)]
pub struct LibraryScreen {
    filter: Filter,
    items: Vec<Item>,
    /// More were asked for than are listed only when there are no more.
    limit: usize,
    cursor: usize,
    look: Option<Box<ItemDetails>>,
    scroll: usize,
    undo: Vec<StoreJob>,
}

impl LibraryScreen {
    pub fn new(filter: Filter) -> Self {
        Self { filter, ..Self::default() }
    }

    fn has_more(&self) -> bool {
        self.items.len() == self.limit
    }
}
