//! Moving within a page and between pages.

use super::tree::Tree;
use super::{Done, MAX_NAME_LETTERS, Position, Screen, refuse};
use crate::sim::json::spaced;
use crate::sim::scenario::Domain;
use crate::sim::text::{abbreviate, fold};

const MAX_HISTORY: usize = 50;

impl Screen<'_> {
    pub(super) fn scroll(&mut self, tree: &Tree, direction: &str) {
        let visible = self.visible(tree);
        self.position.scroll = match direction {
            "down" => visible.end.min(tree.lines.len() - visible.len()),
            "up" => visible.start.saturating_sub(visible.len()),
            _ => visible.start,
        };
    }

    /// Returns the page that it left, unless that was a dialog.
    fn show(&mut self, page: String) -> Option<String> {
        let was_dialog = self.page().is_some_and(|page| page.dialog);
        self.position.focus = None;
        self.position.has_cursor = false;
        self.position.scroll = 0;
        Some(std::mem::replace(&mut self.position.page, page)).filter(|_| !was_dialog)
    }

    pub(super) fn open(&mut self, page: &str) {
        if page == self.position.page {
            return;
        }
        let left = self.show(abbreviate(page, MAX_NAME_LETTERS));
        let Position { page, history, forward, .. } = &mut self.position;
        history.extend(left);
        history.pop_if(|last| last == page);
        history.drain(..history.len().saturating_sub(MAX_HISTORY));
        forward.clear();
    }

    pub(super) fn go_back(&mut self) {
        if let Some(page) = self.position.history.pop() {
            let left = self.show(page);
            self.position.forward.extend(left);
        }
    }

    pub(super) fn go_forward(&mut self) {
        if let Some(page) = self.position.forward.pop() {
            let left = self.show(page);
            self.position.history.extend(left);
        }
    }

    /// The first page or one with an address, if `wanted` is that address, its path, the page's name or its title.
    pub(super) fn page_named(&self, wanted: &str) -> Option<String> {
        let plain = |url: &str| {
            fold(url.split_once("://").map_or(url, |(_, rest)| rest).trim_start_matches("www.").trim_matches('/'))
        };
        let wanted = plain(wanted);
        for (index, (name, page)) in self.screens.pages.iter().enumerate() {
            let mut names = vec![name.clone(), self.tree(name).map(|tree| tree.title()).unwrap_or_default()];
            if let Some(url) = &page.url {
                names.push(plain(url));
                names.extend(plain(url).split_once('/').map(|(_, path)| path.to_owned()));
            }
            if index == 0 {
                names.extend([String::new(), "home".into()]);
            }
            if (index == 0 || page.url.is_some()) && names.iter().any(|name| fold(name) == wanted) {
                return Some(name.clone());
            }
        }
        None
    }

    pub(super) fn go_to(&mut self, url: &str) -> Done {
        let is_address = self.scenario.domain == Domain::Web && url.contains(['.', '/']);
        let last = url.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
        match self.page_named(url) {
            Some(page) => self.open(&page),
            // A page with no address is reached only through the pages before it.
            None if is_address && !self.screens.pages.keys().any(|name| fold(name) == fold(last)) => self.open(url),
            None => {
                return Ok(refuse(
                    "cannot_open",
                    format!("{} cannot be opened from here", spaced(&abbreviate(url, MAX_NAME_LETTERS))),
                ));
            }
        }
        Ok(Ok(()))
    }
}
