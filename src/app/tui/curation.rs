//! What the library and the rating screen ask of the store.

use anyhow::{Context, Result};

use crate::data::rating::{Judgements, Rating, Remark, Rubric};
use crate::data::store::{Filter, Item, Store};
use crate::sim::episode::card::Card;
use crate::sim::episode::{Decision, Observation};
use crate::sim::scenario::Domain;

/// Who rates what.
pub struct RatingQueue {
    pub rater: String,
    pub rubric: Rubric,
    pub filter: Filter,
    pub batch: Option<Vec<Card>>,
    pub blind: bool,
}

#[derive(Clone, Debug)]
pub enum StoreJob {
    Search {
        filter: Filter,
        limit: usize,
    },
    Look(String),
    Decide(String, Option<Decision>),
    Tag(String, Vec<String>),
    Delete {
        trajectory: i64,
        deleted: bool,
    },
    /// The first unfinished item after this key, going round. A filter replaces the queue's.
    Deal {
        after: String,
        filter: Option<Filter>,
    },
    Score {
        item: String,
        dimension: &'static str,
        score: Option<f64>,
        then_deal: bool,
    },
    Remark(Remark),
}

pub enum StoreNews {
    Found(Filter, Vec<Item>),
    Looked(Box<ItemDetails>),
    Deleted {
        trajectory: i64,
        deleted: bool,
    },
    /// `None` when the queue is empty.
    Dealt(Option<Box<RatingItem>>),
}

pub struct ItemDetails {
    pub item: Item,
    pub observation: Observation,
    pub domain: Domain,
    /// Each rater's scores and remarks.
    pub opinions: Vec<String>,
}

/// An item in front of its rater.
pub struct RatingItem {
    pub card: Card,
    pub rubric: Rubric,
    pub scores: Vec<Option<f64>>,
    pub remark: Remark,
    /// Empty while the rater is blind.
    pub revealed: Vec<String>,
}

impl RatingItem {
    pub fn shown(&self) -> &str {
        if self.remark.correction.is_empty() { &self.card.observation } else { &self.remark.correction }
    }
}

fn opinions(judgements: &Judgements, except: &str) -> Vec<String> {
    let by_rater =
        judgements.ratings.chunk_by(|a, b| a.rater == b.rater).filter(|own| own[0].rater != except).map(|own| {
            let scores: Vec<_> = own.iter().map(|rating| format!("{} {}", rating.dimension, rating.score)).collect();
            format!(
                "{}{}: {}",
                own[0].rater,
                if own[0].is_model_labelled() { " (model-labelled)" } else { "" },
                scores.join(", ")
            )
        });
    let remarks = judgements
        .remarks
        .iter()
        .filter(|remark| remark.rater != except && !(remark.note.is_empty() && remark.tags.is_empty()));
    by_rater.chain(remarks.map(|remark| format!("{}: {} {}", remark.rater, remark.tags, remark.note))).collect()
}

fn look(store: &Store, key: &str) -> Result<StoreNews> {
    let item = store.item(key)?.with_context(|| format!("there is no item {key}"))?;
    // Colours are not worth failing for.
    let domain = store.domain(item.trajectory).unwrap_or_default();
    let look = ItemDetails {
        item,
        domain,
        observation: store.observation(key)?,
        opinions: opinions(&store.judgements_of(key)?, ""),
    };
    Ok(StoreNews::Looked(Box::new(look)))
}

impl RatingQueue {
    pub fn perform(&mut self, job: StoreJob, store: &mut Store) -> Result<StoreNews> {
        match job {
            StoreJob::Search { filter, limit } => {
                let items = store.items(&filter, limit)?;
                Ok(StoreNews::Found(filter, items))
            }
            StoreJob::Look(key) => look(store, &key),
            StoreJob::Decide(key, decision) => store.decide(&key, decision).and_then(|()| look(store, &key)),
            StoreJob::Tag(key, tags) => store.set_tags(&key, &tags).and_then(|()| look(store, &key)),
            StoreJob::Delete { trajectory, deleted } => {
                store.set_deleted(trajectory, deleted).map(|()| StoreNews::Deleted { trajectory, deleted })
            }
            StoreJob::Deal { after, filter } => {
                if let Some(filter) = filter {
                    (self.filter, self.batch) = (filter, None);
                }
                self.deal(store, &after)
            }
            StoreJob::Score { item, dimension, score, then_deal } => {
                store.set_score(&item, &self.rater, dimension, score)?;
                if then_deal { self.deal(store, &item) } else { self.hand(store, &item) }
            }
            StoreJob::Remark(remark) => store.set_remark(&remark).and_then(|()| self.hand(store, &remark.item)),
        }
    }

    fn scores(&self, ratings: &[Rating]) -> Vec<Option<f64>> {
        let score = |name| {
            ratings
                .iter()
                .find(|rating| rating.rater == self.rater && rating.dimension == name)
                .map(|rating| rating.score)
        };
        self.rubric.dimensions().iter().map(|dimension| score(dimension.name)).collect()
    }

    fn deal(&self, store: &Store, after: &str) -> Result<StoreNews> {
        let next = |after: &str| match &self.batch {
            None => Ok(store.queue(&self.filter, &self.rater, self.rubric, after, 1)?.pop()),
            Some(cards) => {
                let start = cards.iter().position(|card| card.item == after).map_or(0, |index| index + 1);
                let unfinished = |card: &Card| {
                    let judgements = store.judgements_of(&card.item);
                    judgements.map(|own| self.scores(&own.ratings).contains(&None).then(|| card.item.clone()))
                };
                cards[start..].iter().find_map(|card| unfinished(card).transpose()).transpose()
            }
        };
        match next(after)?.map_or_else(|| next(""), |key| Ok(Some(key)))? {
            Some(key) => self.hand(store, &key),
            None => Ok(StoreNews::Dealt(None)),
        }
    }

    fn hand(&self, store: &Store, key: &str) -> Result<StoreNews> {
        let handed = self.batch.iter().flatten().find(|card| card.item == key).cloned();
        let judgements = store.judgements_of(key)?;
        let own = judgements.remarks.iter().find(|remark| remark.rater == self.rater).cloned();
        let origin = store.item(key)?.map(|item| if item.recorded { "recorded" } else { "generated" }.to_owned());
        Ok(StoreNews::Dealt(Some(Box::new(RatingItem {
            card: handed.map_or_else(|| store.card(key), Ok)?,
            rubric: self.rubric,
            scores: self.scores(&judgements.ratings),
            remark: own.unwrap_or_else(|| Remark {
                item: key.to_owned(),
                rater: self.rater.clone(),
                ..Remark::default()
            }),
            revealed: if self.blind {
                Vec::new()
            } else {
                origin.into_iter().chain(opinions(&judgements, &self.rater)).collect()
            },
        }))))
    }
}
