//! What keys and events do on this screen.

use anyhow::Result;
use ratatui::Frame;
use ratatui::layout::Rect;

use super::{PickerScreen, view};
use crate::app::tui::event::{Effect, Event};
use crate::app::tui::screens::keys::{Intent, Keymap, Layer};
use crate::app::tui::screens::{LibraryScreen, Outbox, RatingScreen, Screen};

impl Screen for PickerScreen {
    fn layers(&self) -> Vec<Layer> {
        vec![Layer::Picker]
    }

    fn draw(&self, frame: &mut Frame, _: &Keymap, area: Rect) {
        view::draw(frame, self, area);
    }

    fn on_intent(&mut self, intent: Intent, outbox: &mut Outbox) -> Result<()> {
        let Self { scenarios, trajectories, cursor } = self;
        match intent {
            Intent::Move(rows) => {
                *cursor =
                    cursor.saturating_add_signed(rows).min((scenarios.len() + trajectories.len()).saturating_sub(1))
            }
            Intent::Choose => outbox.effects.extend(match scenarios.get(*cursor) {
                Some(listing) => Some(Effect::OpenScenario(listing.name.clone())),
                None => trajectories.get(*cursor - scenarios.len()).map(|saved| Effect::Reopen(saved.id, None)),
            }),
            _ => {}
        }
        Ok(())
    }

    fn on_event(&mut self, event: Event, _: &mut Outbox) {
        if let Event::Listed(trajectories) = event {
            (self.trajectories, self.cursor) = (trajectories, 0);
        }
    }

    fn refresh(&mut self, outbox: &mut Outbox) {
        outbox.effects.push(Effect::List);
    }

    fn opens(&self, intent: Intent) -> Option<Box<dyn Screen>> {
        match intent {
            Intent::OpenLibrary => Some(Box::new(LibraryScreen::default())),
            Intent::OpenRating => Some(Box::new(RatingScreen::default())),
            _ => None,
        }
    }
}
