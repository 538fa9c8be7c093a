//! The rating screen. A digit scores one dimension, and the last brings up the next item at once.

use super::curation::{Hand, StoreJob};
use super::desk::{Field, Typing};
use super::event::Effect;
use super::keys::Intent;
use super::session::Outbox;
use crate::data::rating::{Remark, tags_in};

#[derive(Default)]
pub struct Rating {
    /// `None` when the queue is empty.
    pub hand: Option<Box<Hand>>,
    pub dimension: usize,
    /// The first row shown of the context and of the observation.
    pub scrolls: [usize; 2],
    pub in_context: bool,
    pub typing: Option<Typing>,
    /// Each entry takes back one key.
    undo: Vec<StoreJob>,
    pub finished: Vec<String>,
}

impl Rating {
    pub fn on_dealt(&mut self, hand: Option<Box<Hand>>) {
        let key = |hand: &Option<Box<Hand>>| hand.as_ref().map(|hand| hand.card.item.clone());
        if key(&hand) != key(&self.hand) {
            (self.scrolls, self.in_context) = ([0; 2], false);
        }
        self.finished.retain(|done| Some(done) != key(&hand).as_ref());
        self.dimension = hand.as_ref().and_then(|hand| hand.scores.iter().position(Option::is_none)).unwrap_or(0);
        self.hand = hand;
    }

    pub fn on_intent(&mut self, intent: Intent, outbox: &mut Outbox) {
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
            (Intent::Note, Some(hand)) => self.typing = Some(Typing::new(Field::Note, &hand.remark.note)),
            (Intent::Tag, Some(hand)) => self.typing = Some(Typing::new(Field::Tags, &hand.remark.tags)),
            (Intent::Edit, Some(hand)) => outbox.effects.push(Effect::EditText(hand.shown().to_owned())),
            _ => {}
        }
    }

    pub fn on_typed(&mut self, field: Field, text: &str, outbox: &mut Outbox) {
        self.remark(outbox, |remark, _| match field {
            Field::Tags => remark.tags = tags_in(text).collect::<Vec<_>>().join(" "),
            _ => text.trim().clone_into(&mut remark.note),
        });
    }

    pub fn on_edited(&mut self, text: String, outbox: &mut Outbox) {
        self.remark(outbox, |remark, original| remark.correction = if text == original { String::new() } else { text });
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

impl Hand {
    pub fn shown(&self) -> &str {
        if self.remark.correction.is_empty() { &self.card.observation } else { &self.remark.correction }
    }
}
