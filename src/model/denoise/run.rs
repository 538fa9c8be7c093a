//! One canvas being denoised. It says which window is open, and is handed that window's passes.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Result, bail, ensure};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::constraint::Ending;
use super::local::SlotRules;
use super::reader::infill::rows::TAIL_MASKS;
use super::reader::{Checked, OpenWindow, Pass, Reader, Scores, Speculating};
use super::remask::Ban;
use super::sampler::Proposal;
use super::token_canvas::{Place, SlotCells, TokenCanvas, Window, held_tokens};
use crate::model::{Network, Token};
use crate::prompt::{Cancelled, Filled, Progress, Request, Watch};
use crate::sim::canvas::{
    Belief, Cell, Frame, Identity, LaterAnchors, Method, Order, Piece, Sampler, Shown, Size, Slot, Trace, Word,
};

const MAX_VALUE_TOKENS: usize = 192;
/// With this many slots waiting, the first begins too. The least sure are often the longest, and would otherwise end the run alone.
const LONG_QUEUE: usize = 4;
/// A less likely token is left out of a trace.
const LEAST_ALTERNATIVE: f32 = 0.002;

/// One canvas on its way from masks to text.
///
/// It never runs the model. It names the window that is open, takes that window's scores, and decides what to commit, so
/// many runs can share a pass. Its slots fit their grammars after every step, and each step is in its trace.
pub struct Run<'a> {
    pub(super) rules: &'a SlotRules,
    pub(super) token_canvas: TokenCanvas<'a>,
    pub(super) sampler: &'a Sampler,
    rng: ChaCha8Rng,
    unentered: std::vec::IntoIter<Window>,
    /// The entered window, or the rest of one of its slots that has been widened.
    open: Option<Window>,
    /// The entered window's slots that may yet need widening, last first.
    unsettled: Vec<usize>,
    /// Each filled `(piece, cell)`, but for its text.
    pub(super) commits: HashMap<(usize, usize), Word>,
    pub(super) trace: Trace,
    pub(super) bans: Vec<Ban>,
    pub(super) cut_short: Vec<usize>,
}

/// What one pass has done so far.
struct Commits {
    beliefs: Vec<Belief>,
    pieces: BTreeSet<usize>,
}

fn rounded(figure: f32) -> f32 {
    (figure * 1e3).round() / 1e3
}

fn report(watch: &mut Watch, progress: Progress) -> Result<()> {
    ensure!(watch(progress).is_continue(), Cancelled);
    Ok(())
}

impl<'a> Run<'a> {
    pub fn start(request: &'a Request, rules: &'a SlotRules, reader: &dyn Reader, watch: &mut Watch) -> Result<Self> {
        let Request { prompt, canvas, sampler, .. } = request;
        let method = match sampler.later_anchors {
            LaterAnchors::Prompt if rules.slides => Some(Method::Prompted),
            LaterAnchors::Hidden if rules.slides => Some(Method::LeftToRight),
            LaterAnchors::Canvas => rules.method.clone(),
            _ => bail!("--later-anchors needs a model that an adapter has converted, such as the default"),
        };
        let mut run = Run {
            token_canvas: reader.token_canvas(prompt, canvas, &rules.vocab),
            trace: Trace { names: canvas.names(), method, ..Trace::default() },
            rules,
            sampler,
            rng: ChaCha8Rng::seed_from_u64(sampler.seed),
            unentered: Default::default(),
            open: None,
            unsettled: Vec::new(),
            commits: HashMap::new(),
            bans: Vec::new(),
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
        report(watch, Progress::Started(run.trace.clone()))?;
        run.unentered = reader.windows(&run.token_canvas).into_iter();
        Ok(run)
    }

    /// Goes on to a window that has masks. False once there is none.
    pub fn move_on(
        &mut self,
        network: &Network,
        reader: &mut dyn Reader,
        sequence: usize,
        watch: &mut Watch,
    ) -> Result<bool> {
        loop {
            let mut slots = self.open.iter().flat_map(|window| self.token_canvas.slots_in(window));
            if slots.any(|(piece, _)| self.token_canvas.has_masks(piece)) {
                return Ok(true);
            }
            self.open = self.widened()?;
            if self.open.is_some() {
                continue;
            }
            let Some(window) = self.unentered.next() else {
                self.open = self.token_canvas.whole().filter(|_| self.rules.slides);
                return Ok(self.open.is_some() && self.remask_rejected(watch)?);
            };
            let pieces: Vec<_> = self.token_canvas.slots_in(&window).iter().rev().map(|&(piece, _)| piece).collect();
            let is_ended = |&piece: &usize| {
                let cells = &self.token_canvas.slot(piece).cells;
                !cells.contains(&None) && cells.last() == Some(&Some(self.rules.vocab.filler))
            };
            if !pieces.iter().all(is_ended) {
                reader.enter(network, self.open_window(sequence, &window), watch)?;
                self.open = Some(window);
                self.unsettled = pieces;
            }
        }
    }

    fn open_window<'w>(&'w self, sequence: usize, window: &'w Window) -> OpenWindow<'w> {
        OpenWindow {
            sequence,
            token_canvas: &self.token_canvas,
            window,
            reads_ahead: self.sampler.later_anchors.is_canvas(),
        }
    }

    /// What its next pass is over.
    pub fn wanted(&self, sequence: usize) -> Option<(OpenWindow<'_>, Speculating<'static>)> {
        let speculating = if self.sampler.order == Order::Runs { Speculating::Guessed } else { Speculating::Off };
        Some((self.open_window(sequence, self.open.as_ref()?), speculating))
    }

    pub fn take(&mut self, Pass { masks, speculations }: Pass, watch: &mut Watch) -> Result<()> {
        let mut proposals = self.propose(&masks)?;
        let mut commits = Commits {
            beliefs: proposals.iter().map(|proposal| self.belief(proposal)).collect(),
            pieces: BTreeSet::new(),
        };
        if self.sampler.order == Order::Runs && !speculations.is_empty() {
            self.follow_all(&speculations, &mut commits)?;
        } else {
            if self.rules.slides {
                // Beyond a gap, a converted decoder is so often wrong that a mask there waits until it is sure.
                let follows_text = |place: Place| self.token_canvas.slot(place.piece).written().len() == place.cell;
                proposals
                    .retain(|proposal| follows_text(proposal.place) || proposal.probability >= self.sampler.threshold);
            }
            for proposal in self.sampler.choose(proposals, self.rules.vocab.filler) {
                commits.pieces.extend(self.commit(&proposal)?);
            }
        }
        ensure!(!commits.pieces.is_empty(), "no token fits a slot of this observation");
        let pieces = Vec::from_iter(commits.pieces);
        self.show(&pieces, commits.beliefs, watch)?;
        if self.rules.slides {
            self.remask_overruns(&pieces, watch)?;
        }
        Ok(())
    }

    /// Ends a step that has changed these pieces.
    pub(super) fn show(&mut self, pieces: &[usize], beliefs: Vec<Belief>, watch: &mut Watch) -> Result<()> {
        let frame = Frame { slots: pieces.iter().map(|&piece| (piece, self.cells(piece))).collect() };
        self.trace.push(frame.clone(), beliefs.clone());
        report(watch, Progress::Stepped(frame, beliefs))
    }

    pub fn finish(self, by: Identity) -> Filled {
        Filled { answers: self.trace.answers(), cut_short: self.cut_short, trace: self.trace, by }
    }

    fn budget(&self, slot: &Slot) -> usize {
        if slot.size == Size::Free { self.rules.max_free_tokens } else { MAX_VALUE_TOKENS }
    }

    /// Takes in what a slot holds already, or else keeps its masks within the budget.
    fn prepare(&mut self, piece: usize, content: &Piece, name: &str) -> Result<()> {
        let (Piece::Slot(slot), cells) = (content, self.token_canvas.slot(piece)) else { return Ok(()) };
        if slot.held.is_none() {
            let masks = cells.cells.len().min(self.budget(slot));
            self.token_canvas.replace(piece, SlotCells { cells: vec![None; masks], ..*cells });
            return Ok(());
        }
        let held = held_tokens(slot, cells.spaced, &self.rules.vocab);
        // A slot that is already full may hold whatever a log or an editor put there.
        if held.iter().any(|cell| cell.is_none_or(|(_, word)| word.pinned)) {
            let fits = self.rules.constraint(slot, cells.spaced)?.allows(cells);
            ensure!(fits, "that does not fit the type, bounds or choices of `{name}`");
        }
        let words = held.into_iter().enumerate().filter_map(|(cell, held)| Some((cell, held?.1)));
        self.commits.extend(words.map(|(cell, word)| ((piece, cell), Word { step: 0, ..word.clone() })));
        Ok(())
    }

    /// Gives more masks to the next slot that has filled up and could go on.
    fn widened(&mut self) -> Result<Option<Window>> {
        while let Some(&piece) = self.unsettled.last() {
            let slot = self.token_canvas.definition(piece);
            let cells = self.token_canvas.slot(piece);
            let ending = self.rules.constraint(slot, cells.spaced)?.ending(cells);
            let (Ending::Open { least, room }, false) = (ending, cells.closing) else {
                self.unsettled.pop();
                continue;
            };
            let left = self.budget(slot).saturating_sub(cells.cells.len());
            self.cut_short.extend((left == 0).then_some(piece));
            return Ok(Some(match room.min(left) {
                0 => self.token_canvas.widen(piece, least, true),
                room => self.token_canvas.widen(piece, self.token_canvas.growth(piece).min(room), false),
            }));
        }
        Ok(None)
    }

    /// Under a sliding window, gives a slot masks for as long as it can go on, and takes them away once it cannot.
    pub(super) fn keep_open(&mut self, piece: usize) -> Result<()> {
        let slot = self.token_canvas.definition(piece);
        let cells = self.token_canvas.slot(piece);
        if !self.rules.slides || cells.closing || cells.cells.last() == Some(&Some(self.rules.vocab.filler)) {
            return Ok(());
        }
        let tail = cells.tail();
        let growth = self.token_canvas.growth(piece);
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
        let ending = self.rules.constraint(slot, bare.spaced)?.ending(&bare);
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

    /// Each slot that has begun goes on. Of those that must wait for a doubtful first token, the surest begins, so that
    /// values are seldom chosen blind to each other.
    fn follow_all(&mut self, speculations: &[Vec<Checked>], commits: &mut Commits) -> Result<()> {
        let mut waiting = Vec::new();
        for speculation in speculations {
            let goes_on = speculations.len() == 1 || self.has_begun(speculation[0].place.piece);
            waiting.extend(self.follow(speculation, goes_on, commits)?);
        }
        if waiting.len() >= LONG_QUEUE {
            self.follow(waiting.remove(0).1, true, commits)?;
        }
        // Among equals, the first.
        if let Some((_, rest)) = waiting.into_iter().rev().max_by(|a, b| a.0.total_cmp(&b.0)) {
            self.follow(rest, true, commits)?;
        }
        Ok(())
    }

    /// A space or a quotation mark says nothing of a value.
    fn has_begun(&self, piece: usize) -> bool {
        let written = self.token_canvas.slot(piece).written();
        written.into_iter().flat_map(|token| self.rules.vocab.spelling(token)).any(|byte| !b" \"".contains(byte))
    }

    /// Writes along a speculation until the model parts from it. Unless it `goes_on`, it stops at the first token below
    /// the threshold, and returns the model's confidence there with the cells that are left.
    fn follow<'s>(
        &mut self,
        speculation: &'s [Checked],
        goes_on: bool,
        commits: &mut Commits,
    ) -> Result<Option<(f32, &'s [Checked])>> {
        for (index, Checked { place, guess, scores }) in speculation.iter().enumerate() {
            // A slot that its grammar has ended has no cell for the filler.
            if self.token_canvas.slot(place.piece).cells.get(place.cell) == Some(&None) {
                let proposal = self.propose_at(&[(*place, scores)])?[0];
                commits.beliefs.retain(|belief| (belief.piece, belief.cell) != (place.piece, place.cell));
                commits.beliefs.push(self.belief(&proposal));
                if !goes_on && proposal.probability < self.sampler.threshold {
                    return Ok(Some((proposal.confidence(), &speculation[index..])));
                }
                commits.pieces.extend(self.commit(&proposal)?);
            }
            if !guess.is_some_and(|guess| self.token_canvas.holds(*place, guess)) {
                break;
            }
        }
        Ok(None)
    }

    /// Returns the piece, unless another proposal of the same pass has ruled this one out.
    fn commit(&mut self, &Proposal { place, token, probability, barred, .. }: &Proposal) -> Result<Option<usize>> {
        let piece = place.piece;
        let step = self.trace.frames.len() + 1;
        let constraint =
            self.rules.constraint(self.token_canvas.definition(piece), self.token_canvas.slot(piece).spaced)?;
        let Some(slot) = self.token_canvas.with(place, token).filter(|slot| constraint.allows(slot)) else {
            return Ok(None);
        };
        self.token_canvas.replace(piece, slot);
        let own_choice = barred.map(|barred| Box::new(self.spelled(place, barred)));
        self.commits.insert((piece, place.cell), Word { probability, step, own_choice, ..Word::held("") });
        self.keep_open(piece)?;
        Ok(Some(piece))
    }

    fn propose(&mut self, scores: &Scores) -> Result<Vec<Proposal>> {
        self.propose_at(&scores.iter().map(|(place, row)| (*place, row)).collect::<Vec<_>>())
    }

    /// A token for each of some masks, which are in canvas order.
    fn propose_at(&mut self, scores: &[(Place, &Vec<f32>)]) -> Result<Vec<Proposal>> {
        let mut proposals = Vec::new();
        for of_slot in scores.chunk_by(|a, b| a.0.piece == b.0.piece) {
            let slot = self.token_canvas.definition(of_slot[0].0.piece);
            let cells = self.token_canvas.slot(of_slot[0].0.piece);
            let constraint = self.rules.constraint(slot, cells.spaced)?;
            let paths = constraint.paths(cells);
            for &(place, row) in of_slot {
                let candidates = || constraint.candidates(cells, &paths, place.cell);
                let mut banned = self.banned(place);
                if candidates().all(|token| banned.contains(&token)) {
                    banned.clear();
                }
                let allowed = candidates().filter(|token| !banned.contains(token));
                proposals.push(self.sampler.propose(
                    place,
                    slot,
                    &row[..self.rules.vocab.size()],
                    allowed,
                    &mut self.rng,
                )?);
            }
        }
        Ok(proposals)
    }

    /// A token as its slot would show it, with a probability that is fit to be stored.
    fn spelled(&self, place: Place, (token, probability): (Token, f32)) -> (String, f32) {
        let mut spelling = self.rules.vocab.spelling(token);
        if place.cell == 0 && self.token_canvas.slot(place.piece).spaced {
            spelling = spelling.strip_prefix(b" ").unwrap_or(spelling);
        }
        (String::from_utf8_lossy(spelling).into_owned(), rounded(probability))
    }

    fn belief(&self, &Proposal { place, entropy, likeliest, .. }: &Proposal) -> Belief {
        let best = likeliest.into_iter().flatten().filter(|&(_, probability)| probability >= LEAST_ALTERNATIVE);
        let best = best.map(|token| self.spelled(place, token)).collect();
        Belief { piece: place.piece, cell: place.cell, entropy: rounded(entropy), best }
    }

    /// A slot as text. A character split over tokens appears with the last of them.
    fn cells(&self, piece: usize) -> Vec<Cell> {
        let slot = self.token_canvas.slot(piece);
        let mut pending = Vec::new();
        let vocab = &self.rules.vocab;
        // The line break before ModernBERT-chat's `[/Answer]` is part of that marker.
        let ends_turn = self.rules.has_answer_marker && piece + 1 == self.token_canvas.canvas.pieces.len();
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
        let mut cells: Vec<_> = cells.collect();
        // However much room the slot has left, this is all that a converted decoder is shown of it.
        if self.rules.slides && slot.tail() > 0 {
            cells.resize(slot.cells.len() - slot.tail() + TAIL_MASKS, None);
        }
        cells
    }
}
