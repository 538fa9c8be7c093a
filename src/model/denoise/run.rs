//! The denoising loop.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Result, ensure};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::constraint::Ending;
use super::reader::infill::rows::TAIL_MASKS;
use super::reader::{Checked, Drafting, Pass, Scores};
use super::sampler::Proposal;
use super::token_canvas::{Place, SlotCells, TokenCanvas, Window, held_tokens};
use super::{Cancelled, Filled, LocalModel, Order, Progress, Sampler, Watch};
use crate::model::Token;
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
        token_canvas: model.reader.token_canvas(prompt, canvas, &vocab),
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
        run.keep_open(piece)?;
    }
    let shown = canvas.pieces.iter().enumerate().map(|(index, piece)| match piece {
        Piece::Anchor(span) => Shown::Anchor(span.clone()),
        Piece::Slot(_) => Shown::Slot(run.cells(index)),
    });
    run.trace.start = shown.collect();
    run.report(Progress::Started(run.trace.clone()))?;
    for window in run.model.reader.windows(&run.token_canvas) {
        run.fill_window(&window)?;
    }
    let by = run.model.identity().clone();
    Ok(Filled { answers: run.trace.answers(), cut_short: run.cut_short, trace: run.trace, by })
}

struct Run<'a, 'w> {
    model: &'a mut LocalModel,
    token_canvas: TokenCanvas<'a>,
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
        let (Piece::Slot(slot), cells) = (content, self.token_canvas.slot(piece)) else { return Ok(()) };
        if slot.held.is_none() {
            let masks = cells.cells.len().min(self.budget(slot));
            self.token_canvas.replace(piece, SlotCells { cells: vec![None; masks], ..*cells });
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
            let cells = &self.token_canvas.slot(piece).cells;
            !cells.contains(&None) && cells.last() == Some(&Some(self.model.vocab.filler))
        };
        if self.token_canvas.slots_in(window).iter().all(is_ended) {
            return Ok(());
        }
        self.model.enter(&self.token_canvas, window, self.watch)?;
        self.denoise(window)?;
        for (piece, slot) in self.token_canvas.slots_in(window) {
            let constraint = self.model.constraint(slot, self.token_canvas.slot(piece).spaced)?;
            while let (Ending::Open { least, room }, false) =
                (constraint.ending(self.token_canvas.slot(piece)), self.token_canvas.slot(piece).closing)
            {
                let room = room.min(self.budget(slot).saturating_sub(self.token_canvas.slot(piece).cells.len()));
                if self.token_canvas.slot(piece).cells.len() >= self.budget(slot) {
                    self.cut_short.push(piece);
                }
                let closing = room == 0;
                let rest = self.token_canvas.widen(
                    piece,
                    if closing { least } else { self.token_canvas.growth(piece).min(room) },
                    closing,
                );
                self.denoise(&rest)?;
            }
        }
        Ok(())
    }

    /// Under a sliding window, gives a slot masks for as long as it can go on, and takes them away once it cannot.
    fn keep_open(&mut self, piece: usize) -> Result<()> {
        let (slot, cells) = (self.token_canvas.definition(piece), self.token_canvas.slot(piece));
        if !self.model.reader.slides() || cells.closing || cells.cells.last() == Some(&Some(self.model.vocab.filler)) {
            return Ok(());
        }
        let (tail, growth) = (cells.tail(), self.token_canvas.growth(piece));
        let bare = SlotCells { cells: cells.cells[..cells.cells.len() - tail].to_vec(), ..*cells };
        let left = self.budget(slot).saturating_sub(bare.cells.len());
        if bare.cells.contains(&None) {
            // Whether it can go on is known only once its gaps are filled.
            self.token_canvas.widen(
                piece,
                usize::from(tail == 0 && left > 0 && slot.grammar.max_bytes.is_none()),
                false,
            );
            return Ok(());
        }
        let ending = self.model.constraint(slot, bare.spaced)?.ending(&bare);
        self.token_canvas.replace(piece, bare);
        if let Ending::Open { least, room } = ending {
            self.cut_short.extend((left == 0).then_some(piece));
            match room.min(left) {
                0 => self.token_canvas.widen(piece, least, true),
                room => self.token_canvas.widen(piece, room.min(if tail > TAIL_MASKS { tail } else { growth }), false),
            };
        }
        Ok(())
    }

    fn denoise(&mut self, window: &Window) -> Result<()> {
        let drafting = if self.sampler.order == Order::Runs { Drafting::Guessed } else { Drafting::Off };
        while self.token_canvas.slots_in(window).iter().any(|&(piece, _)| self.token_canvas.has_masks(piece)) {
            let Pass { masks, drafts } = self.model.pass(&self.token_canvas, window, drafting)?;
            let (proposals, mut changed) = (self.propose(&masks)?, BTreeSet::new());
            let mut beliefs: Vec<_> = proposals.iter().map(|proposal| self.belief(proposal)).collect();
            if drafting == Drafting::Off || drafts.is_empty() {
                for proposal in self.sampler.choose(proposals, self.model.vocab.filler) {
                    changed.extend(self.commit(&proposal)?);
                }
            } else {
                for (index, draft) in drafts.iter().enumerate() {
                    self.follow(draft, index == 0, &mut beliefs, &mut changed)?;
                }
            }
            ensure!(!changed.is_empty(), "no token fits a slot of this observation");
            let frame = Frame { slots: changed.into_iter().map(|piece| (piece, self.cells(piece))).collect() };
            self.trace.push(frame.clone(), beliefs.clone());
            self.report(Progress::Stepped(frame, beliefs))?;
        }
        Ok(())
    }

    /// Writes along a draft until the model parts from it. The first open slot has all the text before it, so it takes
    /// whatever is drawn; a later one takes only what the sampler is sure enough of.
    fn follow(
        &mut self,
        draft: &[Checked],
        leads: bool,
        beliefs: &mut Vec<Belief>,
        changed: &mut BTreeSet<usize>,
    ) -> Result<()> {
        for Checked { place, guess, scores } in draft {
            // A slot that its grammar has ended has no cell for the filler.
            if self.token_canvas.slot(place.piece).cells.get(place.cell) == Some(&None) {
                let proposal = self.propose_at(&[(*place, scores)])?[0];
                beliefs.retain(|belief| (belief.piece, belief.cell) != (place.piece, place.cell));
                beliefs.push(self.belief(&proposal));
                if !leads && !self.sampler.runs_ahead(&proposal) {
                    break;
                }
                changed.extend(self.commit(&proposal)?);
            }
            if !guess.is_some_and(|guess| self.token_canvas.holds(*place, guess)) {
                break;
            }
        }
        Ok(())
    }

    /// Returns the piece, unless another proposal of the same pass has ruled this one out.
    fn commit(&mut self, &Proposal { place, token, probability, .. }: &Proposal) -> Result<Option<usize>> {
        let (piece, step) = (place.piece, self.trace.frames.len() + 1);
        let constraint =
            self.model.constraint(self.token_canvas.definition(piece), self.token_canvas.slot(piece).spaced)?;
        let Some(slot) = self.token_canvas.with(place, token).filter(|slot| constraint.allows(slot)) else {
            return Ok(None);
        };
        self.token_canvas.replace(piece, slot);
        self.commits.insert((piece, place.cell), Word { probability, step, ..Word::held("") });
        self.keep_open(piece)?;
        Ok(Some(piece))
    }

    fn propose(&mut self, scores: &Scores) -> Result<Vec<Proposal>> {
        self.propose_at(&scores.iter().map(|(place, row)| (*place, row)).collect::<Vec<_>>())
    }

    /// A token for each of some masks, which are in canvas order.
    fn propose_at(&mut self, scores: &[(Place, &Vec<f32>)]) -> Result<Vec<Proposal>> {
        let mut proposals = Vec::new();
        for own in scores.chunk_by(|a, b| a.0.piece == b.0.piece) {
            let (slot, cells) = (self.token_canvas.definition(own[0].0.piece), self.token_canvas.slot(own[0].0.piece));
            let constraint = self.model.constraint(slot, cells.spaced)?;
            let paths = constraint.paths(cells);
            for &(place, row) in own {
                let (candidates, mut taken) = (|| constraint.candidates(cells, &paths, place.cell), self.taken(place));
                if candidates().all(|token| taken.contains(&token)) {
                    taken.clear();
                }
                let allowed = candidates().filter(|token| !taken.contains(token));
                proposals.push(self.sampler.propose(place, slot, row, allowed, &mut self.rng)?);
            }
        }
        Ok(proposals)
    }

    /// The tokens that would keep a slot the same as one that it must differ from. The two part at the other's least
    /// likely token, since that is where the model made its choice.
    fn taken(&self, Place { piece, cell }: Place) -> Vec<Token> {
        let cells_of = |piece: usize| match self.token_canvas.canvas.pieces[piece] {
            Piece::Slot(_) if self.model.reader.slides() => Some(&self.token_canvas.slot(piece).cells),
            _ => None,
        };
        let choice = |&other: &usize| {
            let (own, theirs) = (cells_of(piece)?, cells_of(other).filter(|cells| !cells.contains(&None))?);
            let written = (0..theirs.len()).filter(|&at| theirs[at] != Some(self.model.vocab.filler));
            let probability = |at: &usize| self.commits.get(&(other, *at)).map_or(1.0, |word| word.probability);
            let fork = written.min_by(|a, b| probability(a).total_cmp(&probability(b)))?;
            theirs[fork].filter(|_| fork == cell && own[..cell] == theirs[..cell])
        };
        self.token_canvas.definition(piece).differs_from.iter().filter_map(choice).collect()
    }

    fn belief(&self, Proposal { place, entropy, likeliest, .. }: &Proposal) -> Belief {
        let rounded = |figure: f32| (figure * 1e3).round() / 1e3;
        let space = usize::from(place.cell == 0 && self.token_canvas.slot(place.piece).spaced);
        let spelled = |&(token, probability): &(_, f32)| {
            let spelling = self.model.vocab.spelling(token);
            (String::from_utf8_lossy(spelling.get(space..).unwrap_or_default()).into_owned(), rounded(probability))
        };
        let best = likeliest.iter().flatten().filter(|(_, probability)| *probability >= LEAST_ALTERNATIVE);
        Belief { piece: place.piece, cell: place.cell, entropy: rounded(*entropy), best: best.map(spelled).collect() }
    }

    /// A slot as text. A character split over tokens appears with the last of them.
    fn cells(&self, piece: usize) -> Vec<Cell> {
        let slot = self.token_canvas.slot(piece);
        let (mut pending, vocab) = (Vec::new(), &self.model.vocab);
        // The line break before ModernBERT-chat's `[/Answer]` is part of that marker.
        let ends_turn =
            self.model.config().family == Family::ModernBertChat && piece + 1 == self.token_canvas.canvas.pieces.len();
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
