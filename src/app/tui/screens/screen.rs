//! What the frame asks of the screen in front.

use anyhow::Result;
use ratatui::Frame;
use ratatui::layout::Rect;

use super::Outbox;
use super::field::Field;
use super::keys::{Intent, Keymap, Layer};
use crate::app::tui::event::Event;
use crate::app::tui::widgets::Scroll;

pub trait Screen {
    /// The sets of keys that are active; the first that has a key gets it.
    fn layers(&self) -> Vec<Layer>;

    fn draw(&self, frame: &mut Frame, keys: &Keymap, area: Rect);

    fn on_intent(&mut self, intent: Intent, outbox: &mut Outbox) -> Result<()>;

    fn on_event(&mut self, _: Event, _: &mut Outbox) {}

    /// Follows a field as it is typed.
    fn on_typing(&mut self, _: Field, _text: &str) {}

    /// Takes a field that it asked to have typed. A line that is refused stays, to be put right.
    fn on_typed(&mut self, _: Field, _text: &str, _: &mut Outbox) -> Result<()> {
        Ok(())
    }

    /// Asks for what it shows, each time that it comes to the front.
    fn refresh(&mut self, _: &mut Outbox) {}

    /// The screen that a key leads to.
    fn opens(&self, _: Intent) -> Option<Box<dyn Screen>> {
        None
    }

    /// Whether a key would do something now, and so belongs in the key bar.
    fn offers(&self, _: Intent) -> bool {
        true
    }

    /// Without one, up and down scroll.
    fn has_cursor(&self) -> bool {
        true
    }

    /// Where the pane that the scrolling keys move now stands.
    fn scroll(&self, _area: Rect) -> Option<Scroll> {
        None
    }

    fn scroll_to(&mut self, _top: usize) {}
}
