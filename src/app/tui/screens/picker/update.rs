//! What keys and events do on this screen.

use anyhow::Result;
use ratatui::Frame;
use ratatui::layout::Rect;

use super::{PickerScreen, Row, view};
use crate::app::tui::event::{Effect, Event};
use crate::app::tui::screens::field::{Field, Typing};
use crate::app::tui::screens::keys::{Intent, Keymap, Layer};
use crate::app::tui::screens::{EpisodesScreen, LibraryScreen, Outbox, RatingScreen, Screen};
use crate::sim::scenario::built_in::TOUR;
use crate::sim::text::typed_path;

const FILTER: Field = Field { label: "Filter", words: &[] };
const TOOL_LIST: Field = Field { label: "New from an OpenAPI file or a tool list", words: &[] };

impl Screen for PickerScreen {
    fn layers(&self) -> Vec<Layer> {
        vec![Layer::Picker]
    }

    fn draw(&self, frame: &mut Frame, _: &Keymap, area: Rect) {
        view::draw(frame, self, area);
    }

    fn on_intent(&mut self, intent: Intent, outbox: &mut Outbox) -> Result<()> {
        match intent {
            Intent::Move(rows) => {
                self.cursor = self.cursor.saturating_add_signed(rows).min(self.rows().len().saturating_sub(1))
            }
            Intent::Choose => outbox.effects.extend(self.rows().get(self.cursor).map(|(_, row)| match row {
                Row::Tour => Effect::OpenScenario(TOUR.into()),
                Row::Scenario(listing) => Effect::OpenScenario(listing.name.clone()),
                Row::Trajectory(saved) => Effect::Reopen(saved.id, None),
            })),
            Intent::OpenTour => outbox.effects.push(Effect::OpenScenario(TOUR.into())),
            Intent::Search => {
                self.on_typing(FILTER, "");
                outbox.typing = Some(Typing::new(FILTER, ""));
            }
            Intent::NewScenario => outbox.typing = Some(Typing::new(TOOL_LIST, "")),
            _ => {}
        }
        Ok(())
    }

    fn on_typing(&mut self, field: Field, text: &str) {
        if field == FILTER {
            self.filter = text.to_owned();
            self.cursor = 0;
        }
    }

    fn on_typed(&mut self, field: Field, text: &str, outbox: &mut Outbox) -> Result<()> {
        self.on_typing(field, text);
        outbox.effects.extend((field == TOOL_LIST && !text.is_empty()).then(|| Effect::Draft(typed_path(text))));
        Ok(())
    }

    fn on_event(&mut self, event: Event, _: &mut Outbox) {
        if let Event::Listed(trajectories, files) = event {
            self.is_first_run = trajectories.is_empty();
            self.trajectories = trajectories;
            self.files = files;
            self.cursor = 0;
        }
    }

    fn refresh(&mut self, outbox: &mut Outbox) {
        outbox.effects.push(Effect::List);
    }

    fn opens(&self, intent: Intent) -> Option<Box<dyn Screen>> {
        match intent {
            Intent::OpenLibrary => Some(Box::new(LibraryScreen::default())),
            Intent::OpenEpisodes => Some(Box::new(EpisodesScreen::default())),
            Intent::OpenRating => Some(Box::new(RatingScreen::default())),
            _ => None,
        }
    }
}
