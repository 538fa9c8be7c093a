//! Proposes a token for each mask and decides which proposals a step commits.

use anyhow::{Context, Result};
use candle_core::{Device, Tensor};
use candle_transformers::generation::{LogitsProcessor, Sampling};
use rand::{Rng, RngExt};

use super::token_canvas::Place;
use crate::model::{Token, scores};
use crate::sim::canvas::{Order, Sampler, Size, Slot};

const SENTENCE_TEMPERATURE: f64 = 0.8;
const USUAL_MIN_P: f32 = 0.1;
/// Where one token is this likely, the call is taken to have decided it.
const DECIDED: f32 = 0.4;
/// A token this far below the best logit has under a millionth of its probability.
const NEGLIGIBLE_LOGIT: f32 = 14.0;
const SURE_ENOUGH_ALONE: f32 = 0.99;
const ALTERNATIVES: usize = 5;

#[derive(Clone, Copy, Debug)]
pub struct Proposal {
    pub place: Place,
    pub token: Token,
    /// At temperature 1, among the tokens that the slot allows.
    pub probability: f32,
    /// Higher goes first.
    pub(super) priority: f32,
    /// In bits.
    pub(super) entropy: f32,
    /// In a free reply, where the length of what comes before is not known.
    pub(super) adrift: bool,
    pub(super) likeliest: [Option<(Token, f32)>; ALTERNATIVES],
    /// The likeliest of all tokens and its probability, if the slot does not allow it.
    pub(super) barred: Option<(Token, f32)>,
}

impl Proposal {
    /// The probability of the likeliest token, whichever was drawn.
    pub(super) fn confidence(&self) -> f32 {
        self.likeliest[0].map_or(0.0, |(_, probability)| probability)
    }
}

/// Each allowed token that is not negligible, once, with its probability as a share of the likeliest one's.
fn candidates(logits: &[f32], allowed: impl Iterator<Item = Token>) -> Vec<(Token, f32)> {
    let mut masked = vec![f32::NEG_INFINITY; logits.len()];
    for token in allowed {
        masked[token as usize] = logits[token as usize];
    }
    let best = scores::highest(&masked);
    let near = (0..).zip(masked).filter(|&(_, logit)| logit - best > -NEGLIGIBLE_LOGIT);
    near.map(|(token, logit)| (token, (logit - best).exp())).collect()
}

fn barred(logits: &[f32], best_allowed: Token) -> Option<(Token, f32)> {
    if logits[best_allowed as usize] >= scores::highest(logits) {
        return None;
    }
    let token = scores::likeliest(logits);
    Some((token, scores::log_probabilities(logits)[token as usize].exp()))
}

impl Sampler {
    /// `best` is the probability of the likeliest token.
    pub fn temperature_for(&self, slot: &Slot, best: f32) -> f64 {
        match self.temperature {
            Some(temperature) => temperature,
            None if slot.size == Size::Sentence => SENTENCE_TEMPERATURE,
            None if slot.is_invented && !slot.is_implied && best < DECIDED => 1.0,
            None => 0.0,
        }
    }

    pub(super) fn propose(
        &self,
        place: Place,
        slot: &Slot,
        logits: &[f32],
        allowed: impl Iterator<Item = Token>,
        rng: &mut impl Rng,
    ) -> Result<Proposal> {
        let mut candidates = candidates(logits, allowed);
        let total: f32 = candidates.iter().map(|(_, weight)| weight).sum();
        let entropy = -candidates.iter().map(|(_, weight)| weight / total * (weight / total).ln()).sum::<f32>();

        // There can be tens of thousands, so only those that may be chosen or shown are put in order.
        let temperature = self.temperature_for(slot, total.recip());
        let floor = self.min_p.unwrap_or(if self.temperature.is_some() { 0.0 } else { USUAL_MIN_P });
        let likely =
            if temperature > 1e-3 { candidates.iter().filter(|candidate| candidate.1 >= floor).count() } else { 1 };
        let by_weight = |a: &(Token, f32), b: &(Token, f32)| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0));
        let kept = likely.max(ALTERNATIVES);
        if kept < candidates.len() {
            candidates.select_nth_unstable_by(kept, by_weight);
            candidates.truncate(kept);
        }
        candidates.sort_unstable_by(by_weight);
        let probabilities: Vec<f32> = candidates.iter().map(|(_, weight)| weight / total).collect();

        let chosen = if temperature > 1e-3 && candidates.len() > 1 {
            let likely = candidates[..likely].iter().map(|&(token, _)| logits[token as usize]);
            let logits = Tensor::from_iter(likely, &Device::Cpu)?;
            LogitsProcessor::from_sampling(rng.random(), Sampling::All { temperature }).sample(&logits)? as usize
        } else {
            0
        };
        let &(token, _) =
            candidates.get(chosen).context("the model gave no finite score; its weights may be damaged")?;
        let priority = match self.order {
            Order::Runs | Order::Threshold | Order::Quota => probabilities[chosen],
            Order::Entropy => -entropy,
            Order::Margin => probabilities[0] - probabilities.get(1).unwrap_or(&0.0),
            Order::Random => rng.random(),
            Order::LeftToRight => 0.0,
        };
        let likeliest = std::array::from_fn(|rank| Some((candidates.get(rank)?.0, probabilities[rank])));
        let entropy = entropy.abs() / std::f32::consts::LN_2;
        let adrift = slot.size == Size::Free;
        let barred = barred(logits, candidates[0].0);
        Ok(Proposal { place, token, probability: probabilities[chosen], priority, entropy, adrift, likeliest, barred })
    }

    /// Takes proposals in canvas order and returns those to commit, best first.
    pub(super) fn choose(&self, mut proposals: Vec<Proposal>, filler: Token) -> Vec<Proposal> {
        if self.order == Order::Runs {
            let slots = proposals.chunk_by(|a, b| a.place.piece == b.place.piece);
            proposals = slots.flat_map(|slot| self.in_step(slot, filler)).collect();
        }
        proposals.sort_by(|a, b| b.priority.total_cmp(&a.priority));
        let count = match self.order {
            Order::Runs | Order::Threshold => {
                proposals.iter().filter(|proposal| proposal.probability >= self.threshold).count()
            }
            _ => self.quota,
        };
        proposals.truncate(count.max(1));
        proposals
    }

    /// Beyond a gap the model often has the right token in the wrong cell, and a filler there cuts the value short.
    fn in_step(&self, slot: &[Proposal], filler: Token) -> impl Iterator<Item = Proposal> {
        let run = slot.iter().take_while(|proposal| proposal.probability >= self.threshold).count().max(1);
        let stands_alone = move |proposal: &&Proposal| {
            proposal.token != filler && !proposal.adrift && proposal.probability >= SURE_ENOUGH_ALONE
        };
        slot[..run].iter().chain(slot[run..].iter().filter(stands_alone)).copied()
    }
}
