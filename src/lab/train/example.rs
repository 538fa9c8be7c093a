//! Turns a lesson into training examples: the windows that the sampler would see, partly filled.

use std::cmp::Ordering;
use std::collections::HashMap;

use anyhow::{Context, Result};
use candle_core::Tensor;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::Lesson;
use crate::model::adapter::Objective;
use crate::model::denoise::token_canvas::{Live, Place, TokenCanvas, Window, slot_tokens};
use crate::model::loss::{Target, cross_entropy};
use crate::model::memory::PassageCache;
use crate::model::vocab::Input;
use crate::model::{Adapter, Network, Token, Vocab};
use crate::sim::canvas::Size;

/// A long record would otherwise crowd out every other kind of lesson.
const EXAMPLES_PER_LESSON: usize = 3;
/// The first filler sets a value's length and counts in full; those after it are easy.
const LATER_FILLER_WEIGHT: f32 = 0.15;
/// Far from any written word, prose has many right answers, and its loss is mostly noise.
const GAP_THAT_HALVES: f32 = 2.0;
/// Finding the facts for a rule is learned much sooner than judging by them.
const FACTS_SHARE: f64 = 0.45;

#[derive(Clone)]
pub struct Example {
    pub passages: Vec<Vec<Token>>,
    pub inputs: Vec<Input>,
    pub positions: Vec<u32>,
    pub targets: Vec<Target>,
}

impl Example {
    pub fn loss(
        &self,
        network: &Network,
        adapter: &Adapter,
        filler: Token,
        cache: &mut PassageCache,
    ) -> Result<Tensor> {
        let passages = self.passages.iter().map(|tokens| cache.encoded(network, tokens)).collect::<Result<Vec<_>>>()?;
        let logits = network.logits(&network.remember(&passages)?, &self.inputs, &self.positions, Some(adapter))?;
        Ok(cross_entropy(&logits, filler, &self.targets)?)
    }
}

pub struct Gradient {
    pub loss: f32,
    /// In the order of [`Adapter::values`].
    pub values: Vec<f32>,
}

impl Gradient {
    pub fn of(loss: &Tensor, adapter: &Adapter) -> Result<Self> {
        let (gradients, mut values) = (loss.backward()?, Vec::new());
        for tensor in adapter.tensors() {
            let own = gradients.get(tensor).context("a parameter got no gradient")?.flatten_all()?.to_vec1()?;
            // The first is by far the largest, so it is moved and not copied.
            if values.is_empty() { values = own } else { values.extend(own) }
        }
        Ok(Self { loss: loss.to_scalar()?, values })
    }
}

pub fn examples(lesson: &Lesson, vocab: &Vocab, objective: Objective, rng: &mut impl Rng) -> Vec<Example> {
    let token_canvas = TokenCanvas::new(&lesson.prompt, &lesson.canvas, vocab);
    let slots = lesson.canvas.slots().zip(&lesson.answers);
    let answers = slots
        .map(|((piece, slot), answer)| (piece, slot_tokens(answer, slot, token_canvas.slot(piece).spaced, vocab)))
        .collect();
    let mut teacher = Teacher { token_canvas, answers, vocab, objective, examples: Vec::new() };
    for window in teacher.token_canvas.windows() {
        teacher.teach(&window, rng);
        for (piece, _) in teacher.token_canvas.slots_in(&window) {
            while teacher.token_canvas.slot(piece).cells.len() <= teacher.answers[&piece].len() {
                let rest = teacher.token_canvas.widen(piece, teacher.token_canvas.growth(piece), false);
                teacher.teach(&rest, rng);
            }
        }
    }
    let has_facts_to_find = !lesson.prompt.passages.is_empty();
    if lesson.canvas.slots().any(|(_, slot)| slot.waits) && !(has_facts_to_find && rng.random_bool(FACTS_SHARE)) {
        return teacher.examples.pop().into_iter().collect();
    }
    teacher.examples.sample(rng, EXAMPLES_PER_LESSON).cloned().collect()
}

fn is_prose(size: &Size) -> bool {
    matches!(size, Size::Sentence | Size::Free)
}

/// Which of a slot's cells are filled already.
#[derive(Clone, Copy, PartialEq)]
enum Progress {
    FromLeft,
    Scattered,
}

struct Teacher<'a> {
    token_canvas: TokenCanvas<'a>,
    answers: HashMap<usize, Vec<Token>>,
    vocab: &'a Vocab,
    objective: Objective,
    examples: Vec<Example>,
}

impl Teacher<'_> {
    fn answer(&self, place: Place) -> Token {
        self.answers[&place.piece].get(place.cell).copied().unwrap_or(self.vocab.filler)
    }

    fn reveal(&mut self, place: Place) {
        if let Some(slot) = self.token_canvas.with(place, self.answer(place)) {
            self.token_canvas.replace(place.piece, slot);
        }
    }

    /// Fills what the sampler might have filled some steps into a window. At least one mask stays.
    fn begin(&mut self, window: &Window, rng: &mut impl Rng) -> Progress {
        let (places, slots) = (self.token_canvas.live(window).places, self.token_canvas.slots_in(window));
        let is_all_prose = slots.iter().all(|(_, slot)| is_prose(&slot.size));
        let concludes = slots.iter().any(|(_, slot)| slot.waits);
        // The sampler starts every window fully masked, and mostly finishes values in a step or two.
        if rng.random_bool(if concludes {
            0.8
        } else if is_all_prose {
            0.2
        } else {
            0.45
        }) {
            return Progress::FromLeft;
        }
        let progress = if concludes || rng.random_bool(0.7) { Progress::FromLeft } else { Progress::Scattered };
        let words: Vec<_> = places.iter().copied().filter(|&place| self.answer(place) != self.vocab.filler).collect();
        let Some(kept) = words.choose(rng).or(places.first()).copied() else { return progress };
        let share = rng.random_range(0.05..0.8);
        for own in places.chunk_by(|a, b| a.piece == b.piece) {
            let length = own.iter().filter(|place| place.cell <= self.answers[&place.piece].len()).count();
            let written = match own[0].piece.cmp(&kept.piece) {
                // A free reply's first tokens are the ones that the copy head cannot help with.
                Ordering::Equal if is_all_prose && rng.random_bool(0.3) => (kept.cell - own[0].cell) / 6,
                Ordering::Equal => kept.cell - own[0].cell,
                Ordering::Less if concludes || rng.random_bool(0.7) => length,
                Ordering::Greater if concludes || rng.random_bool(0.4) => 0,
                _ => rng.random_range(0..=length),
            };
            for (index, &place) in own.iter().enumerate().filter(|&(_, &place)| place != kept) {
                let is_filler = self.answer(place) == self.vocab.filler;
                let shown = match progress {
                    Progress::FromLeft => index < written,
                    Progress::Scattered => rng.random_bool(if is_filler { share / 2.0 } else { share }),
                };
                if shown {
                    self.reveal(place);
                }
            }
        }
        progress
    }

    /// Makes one example of a window, then finishes the window for those that follow it.
    fn teach(&mut self, window: &Window, rng: &mut impl Rng) {
        match self.objective {
            Objective::Diffusion => self.teach_unmasking(window, rng),
            Objective::LeftToRight => self.teach_next_tokens(window),
        }
    }

    /// One pass teaches every token of the window.
    fn teach_next_tokens(&mut self, window: &Window) {
        self.token_canvas.live(window).places.into_iter().for_each(|place| self.reveal(place));
        self.keep(window, self.token_canvas.live_to_first_mask(window), |_| 1.0);
    }

    fn keep(&mut self, window: &Window, live: Live, weight: impl Fn(&Place) -> f32) {
        // Between a mean and a sum: a one-token outcome still counts beside a long record.
        let scale = (live.places.len() as f32).sqrt().recip();
        let targets =
            live.places.iter().map(|place| Target { token: self.answer(*place), weight: weight(place) * scale });
        let (targets, passages) =
            (targets.collect(), self.token_canvas.passages(window).into_iter().map(<[_]>::to_vec).collect());
        self.examples.push(Example { passages, targets, inputs: live.inputs, positions: live.positions });
    }

    fn teach_unmasking(&mut self, window: &Window, rng: &mut impl Rng) {
        let sizes: HashMap<_, _> =
            self.token_canvas.slots_in(window).into_iter().map(|(piece, slot)| (piece, &slot.size)).collect();
        let progress = self.begin(window, rng);
        let live = self.token_canvas.live(window);
        let offers = live.positions.iter().map(|&position| live.inputs[position as usize].offer());
        let unoffered: Vec<_> = (live.places.iter().zip(offers))
            .filter_map(|(&place, offer)| offer.is_none_or(|offer| offer.token != self.answer(place)).then_some(place))
            .collect();
        let lengths: HashMap<_, _> = self.answers.iter().map(|(&piece, answer)| (piece, answer.len())).collect();
        let places = live.places.clone();
        let weight = |place: &Place| {
            let is_later_filler = place.cell > lengths[&place.piece];
            let unknown = unoffered.iter().filter(|own| own.piece == place.piece && own.cell < place.cell);
            let gap = if progress == Progress::FromLeft { unknown.count() as f32 } else { GAP_THAT_HALVES };
            let length = if is_later_filler { LATER_FILLER_WEIGHT } else { 1.0 };
            length * if is_prose(sizes[&place.piece]) { (1.0 + gap / GAP_THAT_HALVES).recip() } else { 1.0 }
        };
        self.keep(window, live, weight);
        places.into_iter().for_each(|place| self.reveal(place));
    }
}
