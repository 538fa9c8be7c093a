//! Turns a lesson into training examples: the windows that the sampler would see, partly filled.

use std::collections::HashMap;

use anyhow::{Context, Result};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::Lesson;
use crate::canvas::Size;
use crate::denoise::board::{Board, Place, Window, slot_tokens};
use crate::model::loss::{Target, cross_entropy};
use crate::model::memory::PassageCache;
use crate::model::vocab::Input;
use crate::model::{Adapter, Network, Token, Vocab};

/// A long record would otherwise crowd out every other kind of lesson.
const EXAMPLES_PER_LESSON: usize = 4;
/// The first filler sets a value's length and counts in full; those after it are easy.
const LATER_FILLER_WEIGHT: f32 = 0.15;
/// Sentences have many right answers, so their loss never falls far.
const SENTENCE_WEIGHT: f32 = 0.5;

#[derive(Clone)]
pub struct Example {
    pub passages: Vec<Vec<Token>>,
    pub inputs: Vec<Input>,
    pub positions: Vec<u32>,
    pub targets: Vec<Target>,
}

pub struct Gradient {
    pub loss: f32,
    /// In the order of [`Adapter::values`].
    pub values: Vec<f32>,
}

impl Example {
    pub fn loss(
        &self,
        network: &Network,
        adapter: &Adapter,
        filler: Token,
        cache: &mut PassageCache,
    ) -> Result<candle_core::Tensor> {
        let passages = self.passages.iter().map(|tokens| cache.encoded(network, tokens)).collect::<Result<Vec<_>>>()?;
        let logits = network.logits(&network.remember(&passages)?, &self.inputs, &self.positions, Some(adapter))?;
        Ok(cross_entropy(&logits, filler, &self.targets)?)
    }

    pub fn gradient(
        &self,
        network: &Network,
        adapter: &Adapter,
        filler: Token,
        cache: &mut PassageCache,
    ) -> Result<Gradient> {
        let loss = self.loss(network, adapter, filler, cache)?;
        let gradients = loss.backward()?;
        let mut values = Vec::new();
        for tensor in adapter.tensors() {
            values
                .extend(gradients.get(tensor).context("a parameter got no gradient")?.flatten_all()?.to_vec1::<f32>()?);
        }
        Ok(Gradient { loss: loss.to_scalar()?, values })
    }
}

pub fn examples(lesson: &Lesson, vocab: &Vocab, rng: &mut impl Rng) -> Vec<Example> {
    let board = Board::new(&lesson.prompt, &lesson.canvas, vocab);
    let slots = lesson.canvas.slots().zip(&lesson.answers);
    let answers = slots
        .map(|((piece, slot), answer)| (piece, slot_tokens(answer, slot, board.slot(piece).spaced, vocab)))
        .collect();
    let mut teacher = Teacher { board, answers, vocab, examples: Vec::new() };
    for window in teacher.board.windows() {
        teacher.teach(&window, rng);
        for (piece, _) in teacher.board.slots_in(&window) {
            while teacher.board.slot(piece).cells.len() <= teacher.answers[&piece].len() {
                let rest = teacher.board.widen(piece, teacher.board.growth(piece), false);
                teacher.teach(&rest, rng);
            }
        }
    }
    teacher.examples.sample(rng, EXAMPLES_PER_LESSON).cloned().collect()
}

struct Teacher<'a> {
    board: Board<'a>,
    answers: HashMap<usize, Vec<Token>>,
    vocab: &'a Vocab,
    examples: Vec<Example>,
}

impl Teacher<'_> {
    fn answer(&self, place: Place) -> Token {
        self.answers[&place.piece].get(place.cell).copied().unwrap_or(self.vocab.filler)
    }

    fn reveal(&mut self, place: Place) {
        if let Some(slot) = self.board.with(place, self.answer(place)) {
            self.board.replace(place.piece, slot);
        }
    }

    /// Makes one example of a window, then finishes the window for those that follow it.
    fn teach(&mut self, window: &Window, rng: &mut impl Rng) {
        let places = self.board.live(window).places;
        let sizes: HashMap<_, _> =
            self.board.slots_in(window).into_iter().map(|(piece, slot)| (piece, &slot.size)).collect();
        // The sampler starts every window fully masked, and mostly finishes values in a step or two.
        // It takes many steps over sentences, often from the left.
        let is_prose = sizes.values().any(|size| matches!(size, Size::Sentence | Size::Free));
        let untouched = rng.random_bool(if is_prose { 0.2 } else { 0.55 });
        let share = if untouched { 0.0 } else { rng.random_range(0.05..0.8) };
        let from_left = is_prose && rng.random_bool(0.4);
        let words: Vec<_> = places.iter().copied().filter(|&place| self.answer(place) != self.vocab.filler).collect();
        let kept = if from_left { words.last() } else { words.choose(rng) }.or(places.first()).copied();
        for (index, &place) in places.iter().enumerate().filter(|&(_, &place)| Some(place) != kept) {
            let is_filler = self.answer(place) == self.vocab.filler;
            let shown = if from_left && !is_filler {
                (index as f64) < share * words.len() as f64
            } else {
                rng.random_bool(if is_filler { share / 2.0 } else { share })
            };
            if shown {
                self.reveal(place);
            }
        }

        let live = self.board.live(window);
        let weight = |place: &Place| {
            let is_later_filler = place.cell > self.answers[&place.piece].len();
            (if is_later_filler { LATER_FILLER_WEIGHT } else { 1.0 })
                * if *sizes[&place.piece] == Size::Sentence { SENTENCE_WEIGHT } else { 1.0 }
        };
        // Between a mean and a sum: a one-token outcome still counts beside a long record.
        let scale = (live.places.len() as f32).sqrt().recip();
        self.examples.push(Example {
            passages: self.board.passages(window).into_iter().map(|text| self.vocab.passage(text)).collect(),
            targets: live
                .places
                .iter()
                .map(|place| Target { token: self.answer(*place), weight: weight(place) * scale })
                .collect(),
            inputs: live.inputs,
            positions: live.positions,
        });
        live.places.into_iter().for_each(|place| self.reveal(place));
    }
}
