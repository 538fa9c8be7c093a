//! Reads a finished text back through the model: how expected each value is, and what each window saw.

use anyhow::{Result, ensure};

use super::board::{Board, SlotCells, slot_tokens};
use super::{Cancelled, Diffusion, Progress, Score, View, Watch};
use crate::canvas::glyphs::MASK;
use crate::canvas::{Canvas, Prompt};
use crate::model::{Token, Vocab};

const MASKS_IN_A_PASS: usize = 40;
/// So that the number of masks does not give the value's length away.
const SPARE_MASKS: usize = 2;
const MAX_PASSES: usize = 6;
/// After a token this unexpected, the same pass says little of the next.
const DOUBT_BITS: f32 = 1.0;

pub fn score(
    model: &mut Diffusion,
    prompt: &Prompt,
    canvas: &Canvas,
    answers: &[String],
    watch: &mut Watch,
) -> Result<Vec<Score>> {
    let (vocab, mut canvas) = (model.vocab.clone(), canvas.clone());
    canvas.hold_all(answers);
    let (mut board, mut scores) = (Board::new(prompt, &canvas, &vocab), Vec::new());
    for window in board.windows() {
        let memory = model.read(&board, &window, watch)?;
        for (piece, _) in board.slots_in(&window) {
            let SlotCells { cells: whole, spaced, .. } = board.slot(piece);
            let (tokens, spaced): (Vec<Token>, _) = (whole.iter().flatten().copied().collect(), *spaced);
            let with = |known: usize, masks: usize| {
                let cells = tokens[..known].iter().copied().map(Some).chain(vec![None; masks]).collect();
                SlotCells { cells, spaced, closing: false }
            };
            let (mut known, mut worst) = (0, Score::default());
            for _ in 0..MAX_PASSES {
                board.replace(piece, with(known, (tokens.len() - known + SPARE_MASKS).min(MASKS_IN_A_PASS)));
                for (row, &token) in model.pass(&memory, &board.live(&window))?.iter().zip(&tokens[known..]) {
                    let (bits, likeliest) = surprise(row, token);
                    if bits >= worst.bits {
                        let expected = spelled(tokens[..known].iter().copied().chain([likeliest]), &vocab);
                        worst = Score { bits, expected: expected.trim_start().to_owned() };
                    }
                    known += 1;
                    if bits > DOUBT_BITS {
                        break;
                    }
                }
                if known == tokens.len() {
                    break;
                }
            }
            board.replace(piece, with(tokens.len(), 0));
            scores.push(worst);
            ensure!(watch(Progress::Scored).is_continue(), Cancelled);
        }
    }
    Ok(scores)
}

/// A token's surprise in bits, and the likeliest token.
fn surprise(logits: &[f32], token: Token) -> (f32, Token) {
    let (likeliest, &best) = logits.iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1)).unwrap_or((0, &0.0));
    let total: f32 = logits.iter().map(|logit| (logit - best).exp()).sum();
    ((best - logits[token as usize] + total.ln()) / std::f32::consts::LN_2, likeliest as Token)
}

fn spelled(tokens: impl Iterator<Item = Token>, vocab: &Vocab) -> String {
    let mask = MASK.to_string();
    let spelling = |token| if token == vocab.mask { mask.as_bytes() } else { vocab.spelling(token) };
    String::from_utf8_lossy(&tokens.flat_map(spelling).copied().collect::<Vec<_>>()).into_owned()
}

pub fn views(prompt: &Prompt, canvas: &Canvas, answers: &[String], vocab: &Vocab) -> Vec<View> {
    let (mut board, mut views) = (Board::new(prompt, canvas, vocab), Vec::new());
    for window in board.windows() {
        let live = spelled(board.live(&window).inputs.iter().map(|input| input.token), vocab);
        views.push(View { passages: board.reading(&window), live });
        let own = board.slots_in(&window);
        for ((piece, slot), answer) in canvas.slots().zip(answers) {
            if own.iter().any(|&(own, _)| own == piece) {
                let spaced = board.slot(piece).spaced;
                let cells = slot_tokens(answer, slot, spaced, vocab).into_iter().chain([vocab.filler]).map(Some);
                board.replace(piece, SlotCells { cells: cells.collect(), spaced, closing: false });
            }
        }
    }
    views
}
