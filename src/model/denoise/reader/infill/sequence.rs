//! One canvas on its way through a converted decoder: the rows of its next pass, and what their scores say.

use std::collections::HashMap;

use anyhow::Result;

use super::canvas_cache::CanvasCache;
use super::ending::Automata;
use super::pace::{Pace, Reach};
use super::rows::{Guesser, LONGEST_SPECULATION, Rows};
use super::speculation::{self, Foreseen};
use crate::model::adapter::Objective;
use crate::model::denoise::reader::prefix::Prefix;
use crate::model::denoise::reader::{Checked, Pass, Speculating};
use crate::model::denoise::token_canvas::{Place, TokenCanvas};
use crate::model::kv_cache::LooseRows;
use crate::model::network::PlannedPass;
use crate::model::scores::likeliest;
use crate::model::{Network, Token};

/// For a pass that has to go left to right, and is not copying.
const USUAL_SPECULATION: usize = 16;

pub struct Sequence {
    pub prompt: Vec<Token>,
    prefix: Prefix,
    canvas_cache: CanvasCache,
    foreseen: Foreseen,
    pace: Pace,
}

/// A first pass with no speculations.
pub fn bare_rows(objective: Objective, prompt: &[Token], token_canvas: &TokenCanvas) -> Result<Rows> {
    rows(objective, prompt, token_canvas, Reach::Slots, &mut |_, _| Ok(Vec::new()))
}

fn rows(
    objective: Objective,
    prompt: &[Token],
    token_canvas: &TokenCanvas,
    reach: Reach,
    guesser: &mut Guesser,
) -> Result<Rows> {
    let limit = match reach {
        Reach::Slots if objective == Objective::Diffusion && !token_canvas.deliberates() => {
            return Rows::denoising(prompt, token_canvas, guesser);
        }
        Reach::Slots => USUAL_SPECULATION,
        Reach::Speculation(tokens) => tokens.min(LONGEST_SPECULATION),
    };
    let rows = Rows::verifying(prompt, token_canvas, limit, guesser)?;
    Ok(if objective == Objective::Diffusion { rows.with_later_pins(token_canvas) } else { rows })
}

/// The rows that the vocabulary head has to run at, in order.
pub fn scored_rows(rows: &Rows) -> Vec<usize> {
    let checks = rows.speculations.iter().flatten().map(|check| check.row);
    let mut scored: Vec<_> = rows.masks.iter().map(|&(row, _)| row).chain(checks).collect();
    scored.sort_unstable();
    scored.dedup();
    scored
}

impl Sequence {
    pub fn new(prompt: Vec<Token>, prefix: Prefix, token_canvas: &TokenCanvas) -> Self {
        Self {
            prompt,
            prefix,
            canvas_cache: CanvasCache::default(),
            foreseen: Foreseen::new(),
            pace: Pace::new(token_canvas),
        }
    }

    pub fn lay_out(
        &mut self,
        objective: Objective,
        token_canvas: &TokenCanvas,
        speculating: Speculating,
        automata: &mut Automata,
    ) -> Result<Rows> {
        let mut guesser = |place: Place, text: &[Token]| match speculating {
            Speculating::Off => Ok(Vec::new()),
            Speculating::Given(tokens) => Ok(tokens.to_vec()),
            Speculating::Guessed => {
                let ending = automata.ending(token_canvas, place.piece)?;
                Ok(speculation::guess(token_canvas, place, text, &ending, &self.foreseen))
            }
        };
        if speculating != Speculating::Guessed {
            self.canvas_cache = CanvasCache::default();
            return rows(objective, &self.prompt, token_canvas, Reach::Slots, &mut guesser);
        }
        let mut rows = rows(objective, &self.prompt, token_canvas, self.pace.next(token_canvas), &mut guesser)?;
        self.pace.note(token_canvas, &rows);
        self.canvas_cache.serve(&mut rows, token_canvas)?;
        Ok(rows)
    }

    /// `rows` are the last that it laid out.
    pub fn plan(&mut self, network: &Network, rows: &Rows, asked: &[usize]) -> Result<PlannedPass<'_>> {
        self.prefix.plan(network, rows, self.canvas_cache.rows.clone(), asked)
    }

    pub fn keep(&mut self, rows: &Rows, computed: &LooseRows) -> Result<()> {
        self.canvas_cache.keep(rows, computed)
    }

    pub fn read(
        &mut self,
        token_canvas: &TokenCanvas,
        rows: &Rows,
        logits: &HashMap<usize, Vec<f32>>,
        automata: &mut Automata,
    ) -> Result<Pass> {
        let mut pass = Pass::default();
        for &(row, place) in &rows.masks {
            let mut scores = logits[&row].clone();
            let slot = token_canvas.slot(place.piece);
            self.foreseen.insert(place, likeliest(&scores[..token_canvas.vocab.size()]));
            let value = Some(slot.written()).filter(|value| value.len() == place.cell);
            automata.ending(token_canvas, place.piece)?.pool(&mut scores, value.as_deref());
            pass.masks.push((place, scores));
        }
        for speculation in &rows.speculations {
            let mut checked = Vec::new();
            for checks in speculation.chunk_by(|a, b| a.place.piece == b.place.piece) {
                let piece = checks[0].place.piece;
                let ending = automata.ending(token_canvas, piece)?;
                let mut value = token_canvas.slot(piece).written();
                for check in checks {
                    let mut scores = logits[&check.row].clone();
                    ending.pool(&mut scores, Some(&value));
                    checked.push(Checked { place: check.place, guess: check.guess, scores });
                    value.extend(check.guess);
                }
            }
            pass.speculations.push(checked);
        }
        Ok(pass)
    }
}
