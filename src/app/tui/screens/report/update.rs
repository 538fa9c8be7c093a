//! What keys and events do on this screen.

use anyhow::Result;
use ratatui::Frame;
use ratatui::layout::Rect;

use super::{ReportScreen, view};
use crate::app::tui::screens::keys::{Intent, Keymap, Layer};
use crate::app::tui::screens::sheet::{Content, Sheet};
use crate::app::tui::screens::{Outbox, Screen};
use crate::app::tui::widgets::Scroll;
use crate::lab::eval::Axis;

impl Screen for ReportScreen {
    fn layers(&self) -> Vec<Layer> {
        vec![Layer::Report]
    }

    fn draw(&self, frame: &mut Frame, _: &Keymap, area: Rect) {
        view::draw(frame, self, area);
    }

    fn on_intent(&mut self, intent: Intent, outbox: &mut Outbox) -> Result<()> {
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
        Ok(())
    }

    fn scroll(&self, area: Rect) -> Option<Scroll> {
        view::scroll(self, area)
    }

    fn scroll_to(&mut self, top: usize) {
        self.scroll = Some(top);
    }
}
