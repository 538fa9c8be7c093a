//! The denoising loop.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use anyhow::{Result, ensure};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::board::{Board, SlotCells, Window, held_tokens};
use super::constraint::{Constraint, Ending};
use super::sampler::Proposal;
use super::{Cancelled, Filled, LocalModel, Progress, Sampler, Watch};
use crate::model::family::Family;
use crate::sim::canvas::{Belief, Canvas, Cell, Frame, Piece, Prompt, Shown, Size, Slot, Trace, Word};

const MAX_VALUE_TOKENS: usize = 192;
/// A less likely token is left out of a trace.
const LEAST_ALTERNATIVE: f32 = 0.002;

pub fn fill(
    model: &mut LocalModel,
    prompt: &Prompt,
    canvas: &Canvas,
    sampler: &Sampler,
    watch: &mut Watch,
) -> Result<Filled> {
    let vocab = model.vocab.clone();
    let mut run = Run {
        board: model.reader.board(prompt, canvas, &vocab),
        trace: Trace { names: canvas.names(), method: model.method(), ..Trace::default() },
        model,
        sampler,
        rng: ChaCha8Rng::seed_from_u64(sampler.seed),
        watch,
        commits: HashMap::new(),
        cut_short: Vec::new(),
    };
    for (piece, name) in run.trace.names.clone() {
        run.prepare(piece, &canvas.pieces[piece], &name)?;
    }
    let shown = canvas.pieces.iter().enumerate().map(|(index, piece)| match piece {
        Piece::Anchor(span) => Shown::Anchor(span.clone()),
        Piece::Slot(_) => Shown::Slot(run.cells(index)),
    });
    run.trace.start = shown.collect();
    run.report(Progress::Started(run.trace.clone()))?;
    for window in run.model.reader.windows(&run.board) {
        run.fill_window(&window)?;
    }
    let by = run.model.identity().clone();
    Ok(Filled { answers: run.trace.answers(), cut_short: run.cut_short, trace: run.trace, by })
}

type Chosen = (Proposal, Rc<Constraint>);

struct Run<'a, 'w> {
    model: &'a mut LocalModel,
    board: Board<'a>,
    sampler: &'a Sampler,
    rng: ChaCha8Rng,
    watch: &'a mut Watch<'w>,
    /// Each filled `(piece, cell)`, but for its text.
    commits: HashMap<(usize, usize), Word>,
    trace: Trace,
    cut_short: Vec<usize>,
}

impl Run<'_, '_> {
    fn report(&mut self, progress: Progress) -> Result<()> {
        ensure!((self.watch)(progress).is_continue(), Cancelled);
        Ok(())
    }

    fn budget(&self, slot: &Slot) -> usize {
        if slot.size == Size::Free { self.model.max_free_tokens } else { MAX_VALUE_TOKENS }
    }

    /// Takes in what a slot holds already, or else keeps its masks within the budget.
    fn prepare(&mut self, piece: usize, content: &Piece, name: &str) -> Result<()> {
        let (Piece::Slot(slot), cells) = (content, self.board.slot(piece)) else { return Ok(()) };
        if slot.held.is_none() {
            let masks = cells.cells.len().min(self.budget(slot));
            self.board.replace(piece, SlotCells { cells: vec![None; masks], ..*cells });
            return Ok(());
        }
        let held = held_tokens(slot, cells.spaced, &self.model.vocab);
        // A slot that is already full may hold whatever a log or an editor put there.
        if held.iter().any(|cell| cell.is_none_or(|(_, word)| word.pinned)) {
            let fits = self.model.constraint(slot, cells.spaced)?.allows(cells);
            ensure!(fits, "that does not fit the type, bounds or choices of `{name}`");
        }
        let words = held.into_iter().enumerate().filter_map(|(cell, held)| Some((cell, held?.1)));
        self.commits.extend(words.map(|(cell, word)| ((piece, cell), Word { step: 0, ..word.clone() })));
        Ok(())
    }

    fn fill_window(&mut self, window: &Window) -> Result<()> {
        let is_ended = |&(piece, _): &(usize, &Slot)| {
            let cells = &self.board.slot(piece).cells;
            !cells.contains(&None) && cells.last() == Some(&Some(self.model.vocab.filler))
        };
        if self.board.slots_in(window).iter().all(is_ended) {
            return Ok(());
        }
        self.model.enter(&self.board, window, self.watch)?;
        self.denoise(window)?;
        for (piece, slot) in self.board.slots_in(window) {
            let constraint = self.model.constraint(slot, self.board.slot(piece).spaced)?;
            while let (Ending::Open { least, room }, false) =
                (constraint.ending(self.board.slot(piece)), self.board.slot(piece).closing)
            {
                let room = room.min(self.budget(slot).saturating_sub(self.board.slot(piece).cells.len()));
                if self.board.slot(piece).cells.len() >= self.budget(slot) {
                    self.cut_short.push(piece);
                }
                let closing = room == 0;
                let rest =
                    self.board.widen(piece, if closing { least } else { self.board.growth(piece).min(room) }, closing);
                self.denoise(&rest)?;
            }
        }
        Ok(())
    }

    fn denoise(&mut self, window: &Window) -> Result<()> {
        while self.board.slots_in(window).iter().any(|&(piece, _)| self.board.has_masks(piece)) {
            let (proposals, beliefs) = self.propose(window)?;
            let step = self.trace.frames.len() + 1;
            let mut changed = BTreeSet::new();
            for (Proposal { place, token, probability, .. }, constraint) in proposals {
                // Proposals are made side by side, so one can rule out another in its slot.
                if let Some(slot) = self.board.with(place, token).filter(|slot| constraint.allows(slot)) {
                    self.board.replace(place.piece, slot);
                    self.commits.insert((place.piece, place.cell), Word { probability, step, ..Word::held("") });
                    changed.insert(place.piece);
                }
            }
            ensure!(!changed.is_empty(), "no token fits a slot of this observation");
            let frame = Frame { slots: changed.into_iter().map(|piece| (piece, self.cells(piece))).collect() };
            self.trace.push(frame.clone(), beliefs.clone());
            self.report(Progress::Stepped(frame, beliefs))?;
        }
        Ok(())
    }

    /// One pass of the model: the proposals that the sampler picks from it, and what it made of every mask.
    fn propose(&mut self, window: &Window) -> Result<(Vec<Chosen>, Vec<Belief>)> {
        let scores = self.model.pass(&self.board, window)?;
        let (mut proposals, mut constraints) = (Vec::new(), HashMap::new());
        for (piece, slot) in self.board.slots_in(window) {
            let cells = self.board.slot(piece);
            let constraint = self.model.constraint(slot, cells.spaced)?;
            let paths = constraint.paths(cells);
            for (place, row) in scores.iter().filter(|(place, _)| place.piece == piece) {
                let allowed = constraint.candidates(cells, &paths, place.cell);
                proposals.push(self.sampler.propose(*place, slot, row, allowed, &mut self.rng)?);
            }
            constraints.insert(piece, constraint);
        }
        let beliefs = proposals.iter().map(|proposal| self.belief(proposal)).collect();
        let chosen = self.sampler.choose(proposals, self.model.vocab.filler).into_iter();
        Ok((chosen.map(|chosen| (chosen, constraints[&chosen.place.piece].clone())).collect(), beliefs))
    }

    fn belief(&self, Proposal { place, entropy, likeliest, .. }: &Proposal) -> Belief {
        let rounded = |figure: f32| (figure * 1e3).round() / 1e3;
        let space = usize::from(place.cell == 0 && self.board.slot(place.piece).spaced);
        let spelled = |&(token, probability): &(_, f32)| {
            let spelling = self.model.vocab.spelling(token);
            (String::from_utf8_lossy(spelling.get(space..).unwrap_or_default()).into_owned(), rounded(probability))
        };
        let best = likeliest.iter().flatten().filter(|(_, probability)| *probability >= LEAST_ALTERNATIVE);
        Belief { piece: place.piece, cell: place.cell, entropy: rounded(*entropy), best: best.map(spelled).collect() }
    }

    /// A slot as text. A character split over tokens appears with the last of them.
    fn cells(&self, piece: usize) -> Vec<Cell> {
        let slot = self.board.slot(piece);
        let (mut pending, vocab) = (Vec::new(), &self.model.vocab);
        // The line break before ModernBERT-chat's `[/Answer]` is part of that marker.
        let ends_turn =
            self.model.config().family == Family::ModernBertChat && piece + 1 == self.board.canvas.pieces.len();
        let cells = slot.cells.iter().enumerate().map(|(index, cell)| {
            let Some(token) = cell else {
                pending.clear();
                return None;
            };
            let is_marker =
                ends_turn && vocab.spelling(*token) == b"\n" && slot.cells.get(index + 1) == Some(&Some(vocab.filler));
            let spelling = if is_marker { &[] } else { vocab.spelling(*token) };
            pending.extend(spelling.iter().skip(usize::from(index == 0 && slot.spaced)));
            let unfinished = std::str::from_utf8(&pending).err().filter(|error| error.error_len().is_none());
            let whole: Vec<u8> =
                pending.drain(..unfinished.map_or(pending.len(), |error| error.valid_up_to())).collect();
            Some(Word { text: String::from_utf8_lossy(&whole).into_owned(), ..self.commits[&(piece, index)].clone() })
        });
        cells.collect()
    }
}
