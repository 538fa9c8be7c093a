//! The report screen: an evaluation's cases, the worst first.

use super::app::{Content, Sheet};
use super::keys::Intent;
use super::session::Outbox;
use crate::lab::eval::{Axis, Report};

pub struct Reading {
    pub report: Report,
    pub cursor: usize,
    pub shows_baseline: bool,
    /// `None` goes to the first value that is wrong.
    pub scroll: Option<usize>,
}

impl Reading {
    pub fn new(report: Report) -> Self {
        Self { report, cursor: 0, shows_baseline: false, scroll: None }
    }

    pub fn on_intent(&mut self, intent: Intent, outbox: &mut Outbox) {
        match intent {
            Intent::Move(rows) => {
                let last = self.report.cases.len().saturating_sub(1);
                (self.cursor, self.scroll) = (self.cursor.saturating_add_signed(rows).min(last), None);
            }
            Intent::NextPane => self.shows_baseline ^= true,
            Intent::Choose => {
                let lines = self.report.table(&[Axis::Domain, Axis::Tool, Axis::Grounding]);
                outbox.sheet = Some(Sheet { content: Content::Figures(lines), top: 0 });
            }
            _ => {}
        }
    }
}
