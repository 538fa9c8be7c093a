//! The library screen: every stored step, to search, decide on, tag and delete.

use anyhow::Result;

use super::curation::{LibraryNews, Look, StoreJob};
use super::desk::{Field, Typing};
use super::event::Effect;
use super::keys::Intent;
use super::session::Outbox;
use crate::data::rating::tags_in;
use crate::data::store::{Filter, Item};
use crate::sim::episode::Decision;

const PAGE: usize = 200;

#[derive(Default)]
pub struct Library {
    pub filter: Filter,
    pub items: Vec<Item>,
    /// More were asked for than are listed only when there are no more.
    limit: usize,
    pub cursor: usize,
    pub look: Option<Box<Look>>,
    pub scroll: usize,
    pub typing: Option<Typing>,
    undo: Vec<StoreJob>,
}

impl Library {
    pub fn search(&mut self, filter: Filter, outbox: &mut Outbox) {
        self.limit = self.cursor + PAGE;
        outbox.effects.push(Effect::Store(StoreJob::Search { filter, limit: self.limit }));
    }

    pub fn has_more(&self) -> bool {
        self.items.len() == self.limit
    }

    pub fn on_news(&mut self, news: LibraryNews, outbox: &mut Outbox) {
        match news {
            LibraryNews::Found(filter, items) => {
                (self.filter, self.items, self.look) = (filter, items, None);
                self.point_at(self.cursor, outbox);
            }
            LibraryNews::Looked(look) => {
                if let Some(index) = self.items.iter().position(|item| item.key == look.item.key) {
                    (self.items[index], self.cursor, self.look) = (look.item.clone(), index, Some(look));
                }
            }
            LibraryNews::Deleted { trajectory, deleted } => {
                self.items
                    .iter_mut()
                    .filter(|item| item.trajectory == trajectory)
                    .for_each(|item| item.deleted = deleted);
                outbox.say(format!(
                    "trajectory {trajectory} {}",
                    if deleted { "deleted; u brings it back" } else { "is back" }
                ));
            }
        }
    }

    fn point_at(&mut self, row: usize, outbox: &mut Outbox) {
        (self.cursor, self.scroll) = (row.min(self.items.len().saturating_sub(1)), 0);
        outbox.effects.extend(self.items.get(self.cursor).map(|item| Effect::Store(StoreJob::Look(item.key.clone()))));
    }

    fn change(&mut self, job: StoreJob, inverse: StoreJob, outbox: &mut Outbox) {
        self.undo.push(inverse);
        outbox.effects.push(Effect::Store(job));
    }

    pub fn on_intent(&mut self, intent: Intent, outbox: &mut Outbox) {
        match (intent, self.items.get(self.cursor).cloned()) {
            (Intent::Move(rows), _)
                if self.has_more() && self.cursor.saturating_add_signed(rows) >= self.items.len() =>
            {
                self.cursor = self.items.len();
                self.search(self.filter.clone(), outbox);
            }
            (Intent::Move(rows), _) => self.point_at(self.cursor.saturating_add_signed(rows), outbox),
            (Intent::Search, _) => self.typing = Some(Typing::new(Field::Filter, &self.filter.source)),
            (Intent::Undo, _) => match self.undo.pop() {
                Some(job) => outbox.effects.push(Effect::Store(job)),
                None => outbox.say("there is nothing to undo"),
            },
            (Intent::Choose, Some(item)) => outbox.effects.push(Effect::Reopen(item.trajectory, Some(item.node))),
            (Intent::Tag, Some(item)) => self.typing = Some(Typing::new(Field::Tags, &item.tags.join(" "))),
            (Intent::Accept | Intent::Reject, Some(Item { key, decision, findings, .. })) => {
                let wanted = if intent == Intent::Accept { Decision::Accepted } else { Decision::Rejected };
                let new = Some(wanted).filter(|_| decision != Some(wanted));
                if new == Some(Decision::Accepted) && findings > 0 && !outbox.confirms(intent) {
                    return outbox.ask(intent, "This step has open findings. + again accepts it anyway.");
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
    }

    pub fn on_typed(&mut self, field: Field, text: &str, outbox: &mut Outbox) -> Result<()> {
        match (field, self.items.get(self.cursor).cloned()) {
            (Field::Filter, _) => {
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
}
