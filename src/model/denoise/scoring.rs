//! Reads a finished text back through the model: how expected each value is, and what each window saw.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use super::LocalModel;
use super::reader::{Pass, Speculating, spelled};
use super::token_canvas::{SlotCells, slot_tokens};
use crate::model::Token;
use crate::model::scores::{likeliest, log_probabilities};
use crate::prompt::{Cancelled, Progress, Prompt, Request, Score, ScoredToken, View, Watch};
use crate::sim::canvas::Canvas;

const MASKS_IN_A_PASS: usize = 40;
/// So that the number of masks does not give the value's length away.
const SPARE_MASKS: usize = 2;
const MAX_DOUBTS: usize = 6;
const MAX_SCORED_TOKENS: usize = 240;
/// After a token this unexpected, the same pass says little of the next, unless it was given the value as a speculation.
const DOUBT_BITS: f32 = 1.0;

pub fn score(
    model: &mut LocalModel,
    prompt: &Prompt,
    canvas: &Canvas,
    answers: &[String],
    watch: &mut Watch,
) -> Result<Vec<Score>> {
    let vocab = model.rules.vocab.clone();
    let mut canvas = canvas.clone();
    canvas.hold_all(answers);
    let mut token_canvas = model.reader.token_canvas(prompt, &canvas, &vocab);
    let mut scores = Vec::new();
    for window in model.reader.windows(&token_canvas) {
        model.enter(&token_canvas, &window, watch)?;
        for (piece, _) in token_canvas.slots_in(&window) {
            let SlotCells { cells: whole, spaced, .. } = token_canvas.slot(piece);
            let tokens: Vec<Token> = whole.iter().flatten().copied().collect();
            let spaced = *spaced;
            let mut known = 0;
            let mut doubts = 0;
            let mut worst = Score::default();
            while known < tokens.len().min(MAX_SCORED_TOKENS) && doubts < MAX_DOUBTS {
                token_canvas.replace(piece, begun(&tokens, known, spaced));
                let Pass { masks, speculations } =
                    model.pass(&token_canvas, &window, Speculating::Given(&tokens[known..]))?;
                let is_exact = !speculations.is_empty();
                let rows: Vec<_> = match speculations.into_iter().next() {
                    Some(speculation) => speculation.into_iter().map(|checked| checked.scores).collect(),
                    None => masks.into_iter().map(|(_, row)| row).collect(),
                };
                for (row, &token) in rows.iter().zip(&tokens[known..]) {
                    let bits = -log_probabilities(row)[token as usize] / std::f32::consts::LN_2;
                    if bits >= worst.bits {
                        let expected = spelled(tokens[..known].iter().copied().chain([likeliest(row)]), &vocab);
                        worst = Score { bits, expected: expected.trim_start().to_owned() };
                    }
                    known += 1;
                    if bits > DOUBT_BITS && !is_exact {
                        doubts += 1;
                        break;
                    }
                }
            }
            token_canvas.replace(piece, begun(&tokens, tokens.len(), spaced));
            scores.push(worst);
            ensure!(watch(Progress::Scored).is_continue(), Cancelled);
        }
    }
    Ok(scores)
}

/// By the chain rule, slot after slot. The slots that come later are masks.
pub fn likelihood(
    model: &mut LocalModel,
    Request { prompt, canvas, .. }: &Request,
    answers: &[String],
    watch: &mut Watch,
) -> Result<Vec<ScoredToken>> {
    let vocab = model.rules.vocab.clone();
    let mut token_canvas = model.reader.token_canvas(prompt, canvas, &vocab);
    let answers: HashMap<_, _> = canvas.slots().map(|(piece, _)| piece).zip(answers).collect();
    let mut scored = Vec::new();
    for window in model.reader.windows(&token_canvas) {
        model.enter(&token_canvas, &window, watch)?;
        for (piece, slot) in token_canvas.slots_in(&window) {
            let spaced = token_canvas.slot(piece).spaced;
            let mut tokens = slot_tokens(answers[&piece], slot, spaced, &vocab);
            tokens.push(vocab.filler);
            let mut known = 0;
            while known < tokens.len() {
                ensure!(watch(Progress::Reading).is_continue(), Cancelled);
                token_canvas.replace(piece, begun(&tokens, known, spaced));
                let pass = model.pass(&token_canvas, &window, Speculating::Given(&tokens[known..]))?;
                // A mask beyond the first does not see the tokens before it.
                let rows: Vec<_> = match pass.speculations.into_iter().next() {
                    Some(checks) => checks
                        .into_iter()
                        .filter(|check| check.place.piece == piece)
                        .map(|check| check.scores)
                        .collect(),
                    None => Vec::from_iter(pass.masks.into_iter().next().map(|(_, row)| row)),
                };
                ensure!(!rows.is_empty(), "the model gave no score for {}", slot.path);
                for (row, &token) in rows.iter().zip(&tokens[known..]) {
                    let log_probability = log_probabilities(row)[token as usize];
                    let text = spelled([token].into_iter(), &vocab);
                    scored.push(ScoredToken { field: slot.path.clone(), text, log_probability });
                    known += 1;
                }
            }
            token_canvas.replace(piece, begun(&tokens, known, spaced));
        }
    }
    Ok(scored)
}

/// A slot that shows the first `known` of its tokens, and masks if there are more.
fn begun(tokens: &[Token], known: usize, spaced: bool) -> SlotCells {
    let left = tokens.len() - known;
    let masks = if left == 0 { 0 } else { (left + SPARE_MASKS).min(MASKS_IN_A_PASS) };
    let cells = tokens[..known].iter().copied().map(Some).chain(vec![None; masks]).collect();
    SlotCells { cells, spaced, closing: false }
}

pub fn views(model: &LocalModel, prompt: &Prompt, canvas: &Canvas, answers: &[String]) -> Result<Vec<View>> {
    let reader = &model.reader;
    let mut finished = canvas.clone();
    finished.hold_all(answers);
    let [mut token_canvas, finished] =
        [canvas, &finished].map(|canvas| reader.token_canvas(prompt, canvas, &model.rules.vocab));
    let view = |window| {
        let view = reader.view(&token_canvas, &window);
        for (piece, _) in token_canvas.slots_in(&window) {
            let slot = finished.slot(piece);
            token_canvas.replace(piece, SlotCells { cells: slot.cells.clone(), ..*slot });
        }
        view
    };
    reader.windows(&reader.token_canvas(prompt, canvas, &model.rules.vocab)).into_iter().map(view).collect()
}
