//! What keys and events do on this screen.

use anyhow::Result;
use ratatui::Frame;
use ratatui::layout::Rect;

use super::{RatingScreen, view};
use crate::app::tui::curation::{RatingItem, StoreJob, StoreNews};
use crate::app::tui::event::{Effect, Event};
use crate::app::tui::screens::field::{Field, TAGS, Typing};
use crate::app::tui::screens::keys::{Intent, Keymap, Layer};
use crate::app::tui::screens::{Outbox, Screen};
use crate::app::tui::widgets::Scroll;
use crate::data::rating::{Remark, tags_in};

const NOTE: Field = Field { label: "Note", words: &[] };

impl RatingScreen {
    fn on_dealt(&mut self, hand: Option<Box<RatingItem>>) {
        let key = |hand: &Option<Box<RatingItem>>| hand.as_ref().map(|hand| hand.card.item.clone());
        if key(&hand) != key(&self.hand) {
            (self.scrolls, self.in_context) = ([0; 2], false);
        }
        self.finished.retain(|done| Some(done) != key(&hand).as_ref());
        self.dimension = hand.as_ref().and_then(|hand| hand.scores.iter().position(Option::is_none)).unwrap_or(0);
        self.hand = hand;
    }

    fn remark(&mut self, outbox: &mut Outbox, change: impl FnOnce(&mut Remark, &str)) {
        let Some(hand) = &self.hand else { return };
        let mut remark = hand.remark.clone();
        change(&mut remark, &hand.card.observation);
        if remark != hand.remark {
            self.undo.push(StoreJob::Remark(hand.remark.clone()));
            outbox.effects.push(Effect::Store(StoreJob::Remark(remark)));
        }
    }
}

impl Screen for RatingScreen {
    fn layers(&self) -> Vec<Layer> {
        vec![Layer::Rating, Layer::Curation]
    }

    fn draw(&self, frame: &mut Frame, _: &Keymap, area: Rect) {
        view::draw(frame, self, area);
    }

    fn on_intent(&mut self, intent: Intent, outbox: &mut Outbox) -> Result<()> {
        match (intent, &self.hand) {
            (Intent::Undo, _) => match self.undo.pop() {
                Some(job) => outbox.effects.push(Effect::Store(job)),
                None => outbox.say("there is nothing to undo"),
            },
            (Intent::Score(score), Some(hand)) => {
                let (item, dimension) = (hand.card.item.clone(), hand.rubric.dimensions()[self.dimension].name);
                let then_deal =
                    hand.scores.iter().enumerate().all(|(index, own)| own.is_some() || index == self.dimension);
                self.undo.push(StoreJob::Score {
                    item: item.clone(),
                    dimension,
                    score: hand.scores[self.dimension],
                    then_deal: false,
                });
                self.finished.extend(then_deal.then(|| item.clone()));
                outbox.effects.push(Effect::Store(StoreJob::Score {
                    item,
                    dimension,
                    score: Some(score.into()),
                    then_deal,
                }));
            }
            (Intent::Sideways(by), Some(hand)) => {
                self.dimension = self.dimension.saturating_add_signed(by).min(hand.scores.len() - 1)
            }
            (Intent::Skip, Some(hand)) => {
                outbox.effects.push(Effect::Store(StoreJob::Deal { after: hand.card.item.clone(), filter: None }))
            }
            (Intent::NextPane, _) => self.in_context ^= true,
            (Intent::Note, Some(hand)) => outbox.typing = Some(Typing::new(NOTE, &hand.remark.note)),
            (Intent::Tag, Some(hand)) => outbox.typing = Some(Typing::new(TAGS, &hand.remark.tags)),
            (Intent::Edit, Some(hand)) => outbox.effects.push(Effect::EditText(hand.shown().to_owned())),
            _ => {}
        }
        Ok(())
    }

    fn on_event(&mut self, event: Event, outbox: &mut Outbox) {
        match event {
            Event::Store(StoreNews::Dealt(hand)) => self.on_dealt(hand),
            Event::Edited(text) => self.remark(outbox, |remark, original| {
                remark.correction = if text == original { String::new() } else { text }
            }),
            _ => {}
        }
    }

    fn on_typed(&mut self, field: Field, text: &str, outbox: &mut Outbox) -> Result<()> {
        self.remark(outbox, |remark, _| match field {
            TAGS => remark.tags = tags_in(text).collect::<Vec<_>>().join(" "),
            _ => text.trim().clone_into(&mut remark.note),
        });
        Ok(())
    }

    fn refresh(&mut self, outbox: &mut Outbox) {
        outbox.effects.push(Effect::Store(StoreJob::Deal { after: String::new(), filter: self.filter.take() }));
    }

    fn has_cursor(&self) -> bool {
        false
    }

    fn scroll(&self, area: Rect) -> Option<Scroll> {
        view::scroll(self, area)
    }

    fn scroll_to(&mut self, top: usize) {
        self.scrolls[usize::from(!self.in_context)] = top;
    }
}
