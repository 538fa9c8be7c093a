//! The report screen: an evaluation's cases, the worst first.

mod update;
mod view;

use crate::lab::eval::Report;

pub struct ReportScreen {
    report: Report,
    cursor: usize,
    shows_baseline: bool,
    /// `None` goes to the first value that is wrong.
    scroll: Option<usize>,
}

impl ReportScreen {
    pub fn new(report: Report) -> Self {
        Self { report, cursor: 0, shows_baseline: false, scroll: None }
    }
}
