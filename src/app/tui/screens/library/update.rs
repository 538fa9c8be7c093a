//! What keys and events do on this screen.

use anyhow::Result;
use ratatui::Frame;
use ratatui::layout::Rect;

use super::{LibraryScreen, view};
use crate::app::tui::curation::{StoreJob, StoreNews};
use crate::app::tui::event::{Effect, Event};
use crate::app::tui::screens::field::{Field, TAGS, Typing};
use crate::app::tui::screens::keys::{Intent, Keymap, Layer};
use crate::app::tui::screens::{Outbox, RatingScreen, Screen};
use crate::app::tui::widgets::Scroll;
use crate::data::rating::tags_in;
use crate::data::store::{Filter, Item};
use crate::sim::episode::Decision;

const PAGE: usize = 200;
const FILTER_TERMS: [&str; 16] = [
    "tool:",
    "reward:",
    "scenario:",
    "fault:",
    "finding:",
    "tag:",
    "rating:",
    "trajectory:",
    "is:accepted",
    "is:rejected",
    "is:undecided",
    "is:recorded",
    "is:generated",
    "is:error",
    "is:edited",
    "is:deleted",
];
const FILTER: Field = Field { label: "Filter", words: &FILTER_TERMS };

impl LibraryScreen {
    fn search(&mut self, filter: Filter, outbox: &mut Outbox) {
        self.limit = self.cursor + PAGE;
        outbox.effects.push(Effect::Store(StoreJob::Search { filter, limit: self.limit }));
    }

    fn point_at(&mut self, row: usize, outbox: &mut Outbox) {
        (self.cursor, self.scroll) = (row.min(self.items.len().saturating_sub(1)), 0);
        outbox.effects.extend(self.items.get(self.cursor).map(|item| Effect::Store(StoreJob::Look(item.key.clone()))));
    }

    fn change(&mut self, job: StoreJob, inverse: StoreJob, outbox: &mut Outbox) {
        self.undo.push(inverse);
        outbox.effects.push(Effect::Store(job));
    }
}

impl Screen for LibraryScreen {
    fn layers(&self) -> Vec<Layer> {
        vec![Layer::Library, Layer::Curation]
    }

    fn draw(&self, frame: &mut Frame, _: &Keymap, area: Rect) {
        view::draw(frame, self, area);
    }

    fn on_intent(&mut self, intent: Intent, outbox: &mut Outbox) -> Result<()> {
        match (intent, self.items.get(self.cursor).cloned()) {
            (Intent::Move(rows), _)
                if self.has_more() && self.cursor.saturating_add_signed(rows) >= self.items.len() =>
            {
                self.cursor = self.items.len();
                self.search(self.filter.clone(), outbox);
            }
            (Intent::Move(rows), _) => self.point_at(self.cursor.saturating_add_signed(rows), outbox),
            (Intent::Search, _) => outbox.typing = Some(Typing::new(FILTER, &self.filter.source)),
            (Intent::Undo, _) => match self.undo.pop() {
                Some(job) => outbox.effects.push(Effect::Store(job)),
                None => outbox.say("there is nothing to undo"),
            },
            (Intent::Choose, Some(item)) => outbox.effects.push(Effect::Reopen(item.trajectory, Some(item.node))),
            (Intent::Tag, Some(item)) => outbox.typing = Some(Typing::new(TAGS, &item.tags.join(" "))),
            (Intent::Accept | Intent::Reject, Some(Item { key, decision, findings, .. })) => {
                let wanted = if intent == Intent::Accept { Decision::Accepted } else { Decision::Rejected };
                let new = Some(wanted).filter(|_| decision != Some(wanted));
                if new == Some(Decision::Accepted) && findings > 0 && !outbox.confirms(intent) {
                    outbox.ask(intent, "This step has open findings. + again accepts it anyway.");
                    return Ok(());
                }
                self.change(StoreJob::Decide(key.clone(), new), StoreJob::Decide(key, decision), outbox);
            }
            (Intent::Remove, Some(Item { trajectory, deleted, .. })) => self.change(
                StoreJob::Delete { trajectory, deleted: !deleted },
                StoreJob::Delete { trajectory, deleted },
                outbox,
            ),
            _ => {}
        }
        Ok(())
    }

    fn on_event(&mut self, event: Event, outbox: &mut Outbox) {
        let Event::Store(news) = event else { return };
        match news {
            StoreNews::Found(filter, items) => {
                (self.filter, self.items, self.look) = (filter, items, None);
                self.point_at(self.cursor, outbox);
            }
            StoreNews::Looked(look) => {
                if let Some(index) = self.items.iter().position(|item| item.key == look.item.key) {
                    (self.items[index], self.cursor, self.look) = (look.item.clone(), index, Some(look));
                }
            }
            StoreNews::Deleted { trajectory, deleted } => {
                self.items
                    .iter_mut()
                    .filter(|item| item.trajectory == trajectory)
                    .for_each(|item| item.deleted = deleted);
                outbox.say(format!(
                    "trajectory {trajectory} {}",
                    if deleted { "deleted; u brings it back" } else { "is back" }
                ));
            }
            StoreNews::Dealt(_) => {}
        }
    }

    fn on_typed(&mut self, field: Field, text: &str, outbox: &mut Outbox) -> Result<()> {
        match (field, self.items.get(self.cursor).cloned()) {
            (FILTER, _) => {
                let filter = text.parse()?;
                self.cursor = 0;
                self.search(filter, outbox);
            }
            (_, Some(Item { key, tags, .. })) => {
                self.change(StoreJob::Tag(key.clone(), tags_in(text).collect()), StoreJob::Tag(key, tags), outbox)
            }
            _ => {}
        }
        Ok(())
    }

    fn refresh(&mut self, outbox: &mut Outbox) {
        self.search(self.filter.clone(), outbox);
    }

    fn opens(&self, intent: Intent) -> Option<Box<dyn Screen>> {
        (intent == Intent::OpenRating).then(|| Box::new(RatingScreen::new(self.filter.clone())) as _)
    }

    fn scroll(&self, area: Rect) -> Option<Scroll> {
        view::page(self, area).map(|page| page.scroll)
    }

    fn scroll_to(&mut self, top: usize) {
        self.scroll = top;
    }
}
