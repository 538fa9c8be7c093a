//! The denoising loop over the local model.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Result, ensure};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::board::{Board, Live, Window, held_tokens};
use super::constraint::{Constraint, Ending};
use super::sampler::Proposal;
use super::{Cancelled, Filled, Identity, Progress, Sampler, Score, View, Watch, WorldModel, scoring};
use crate::canvas::{Belief, Canvas, Cell, Frame, Grammar, Piece, Prompt, Shown, Size, Slot, Trace, Word};
use crate::model::config::Config;
use crate::model::memory::{Memory, PassageCache};
use crate::model::{Adapter, Network, Vocab};

/// About 130 MB of keys and values for the base model.
const CACHED_TOKENS: usize = 1536;
const CACHED_CONSTRAINTS: usize = 64;
const MAX_VALUE_TOKENS: usize = 192;
const MAX_FREE_TOKENS: usize = 640;
/// A less likely token is left out of a trace.
const LEAST_ALTERNATIVE: f32 = 0.002;
const MAX_EMBEDDED_TOKENS: usize = 256;

pub struct Diffusion {
    network: Network,
    adapter: Option<Adapter>,
    pub(super) vocab: Arc<Vocab>,
    identity: Identity,
    passages: PassageCache,
    constraints: HashMap<(Grammar, bool), Rc<Constraint>>,
}

impl Diffusion {
    pub fn new(network: Network, adapter: Option<Adapter>, vocab: Vocab, identity: Identity) -> Result<Self> {
        ensure!(vocab.size() <= network.config.vocab_size, "tokenizer.json has more tokens than config.json allows");
        let passages = PassageCache::new(CACHED_TOKENS);
        Ok(Self { network, adapter, vocab: Arc::new(vocab), identity, passages, constraints: HashMap::new() })
    }

    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    pub fn config(&self) -> &Config {
        &self.network.config
    }

    /// With its file's digest. The context never passes through an adapter, so the cache stays good.
    pub fn set_adapter(&mut self, adapter: Option<(Adapter, String)>) {
        (self.adapter, self.identity.adapter) = adapter.unzip();
    }

    pub fn embed(&self, text: &str) -> Result<Vec<f32>> {
        let tokens = self.vocab.passage(text);
        self.network.embed(&tokens[..tokens.len().min(MAX_EMBEDDED_TOKENS)])
    }

    pub(super) fn read(&mut self, board: &Board, window: &Window, watch: &mut Watch) -> Result<Memory> {
        let mut encoded = Vec::new();
        for tokens in board.passages(window) {
            ensure!(watch(Progress::Reading).is_continue(), Cancelled);
            encoded.push(self.passages.encoded(&self.network, tokens)?);
        }
        self.network.remember(&encoded)
    }

    /// One pass: every token's score at each mask.
    pub(super) fn pass(&self, memory: &Memory, live: &Live) -> Result<Vec<Vec<f32>>> {
        self.network.logits(memory, &live.inputs, &live.positions, self.adapter.as_ref())?.rows(self.vocab.filler)
    }

    fn constraint(&mut self, slot: &Slot, spaced: bool) -> Result<Rc<Constraint>> {
        let key = (slot.grammar.clone(), spaced);
        if let Some(constraint) = self.constraints.get(&key) {
            return Ok(constraint.clone());
        }
        if self.constraints.len() >= CACHED_CONSTRAINTS {
            self.constraints.clear();
        }
        let constraint = Rc::new(Constraint::new(&slot.grammar, spaced, self.vocab.clone())?);
        self.constraints.insert(key, constraint.clone());
        Ok(constraint)
    }
}

impl WorldModel for Diffusion {
    fn cost(&self, text: &str) -> usize {
        self.vocab.encode(text).len()
    }

    fn checks_rules(&self) -> bool {
        // The adapters that have no copy head were never shown the checks.
        self.adapter.as_ref().is_some_and(Adapter::has_copy_head)
    }

    fn score(&mut self, prompt: &Prompt, canvas: &Canvas, answers: &[String], watch: &mut Watch) -> Result<Vec<Score>> {
        scoring::score(self, prompt, canvas, answers, watch)
    }

    fn views(&self, prompt: &Prompt, canvas: &Canvas, answers: &[String]) -> Result<Vec<View>> {
        Ok(scoring::views(prompt, canvas, answers, &self.vocab))
    }

    fn fill(&mut self, prompt: &Prompt, canvas: &Canvas, sampler: &Sampler, watch: &mut Watch) -> Result<Filled> {
        let vocab = self.vocab.clone();
        let mut run = Run {
            model: self,
            board: Board::new(prompt, canvas, &vocab),
            sampler,
            rng: ChaCha8Rng::seed_from_u64(sampler.seed),
            watch,
            commits: HashMap::new(),
            trace: Trace::default(),
            cut_short: Vec::new(),
        };
        run.trace.names = canvas.names();
        for (piece, name) in run.trace.names.clone() {
            run.take_held(piece, &canvas.pieces[piece], &name)?;
        }
        let shown = canvas.pieces.iter().enumerate().map(|(index, piece)| match piece {
            Piece::Anchor(span) => Shown::Anchor(span.clone()),
            Piece::Slot(_) => Shown::Slot(run.cells(index)),
        });
        run.trace.start = shown.collect();
        run.report(Progress::Started(run.trace.clone()))?;
        for window in run.board.windows() {
            run.fill_window(&window)?;
        }
        let text = |piece| run.cells(piece).into_iter().flatten().map(|word| word.text).collect();
        let answers = canvas.slots().map(|(piece, _)| text(piece)).collect();
        Ok(Filled { answers, cut_short: run.cut_short, trace: run.trace, by: self.identity.clone() })
    }
}

type Chosen = (Proposal, Rc<Constraint>);

struct Run<'a, 'w> {
    model: &'a mut Diffusion,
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

    fn take_held(&mut self, piece: usize, content: &Piece, name: &str) -> Result<()> {
        let Piece::Slot(slot @ Slot { held: Some(_), .. }) = content else { return Ok(()) };
        let cells = self.board.slot(piece);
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
        let memory = self.model.read(&self.board, window, self.watch)?;
        self.denoise(window, &memory)?;
        for (piece, slot) in self.board.slots_in(window) {
            let constraint = self.model.constraint(slot, self.board.slot(piece).spaced)?;
            let budget = if slot.size == Size::Free { MAX_FREE_TOKENS } else { MAX_VALUE_TOKENS };
            while let (Ending::Open { least, room }, false) =
                (constraint.ending(self.board.slot(piece)), self.board.slot(piece).closing)
            {
                let spent = self.board.slot(piece).cells.len() >= budget;
                if spent {
                    self.cut_short.push(piece);
                }
                let closing = spent || room == 0;
                let rest =
                    self.board.widen(piece, if closing { least } else { self.board.growth(piece).min(room) }, closing);
                self.denoise(&rest, &memory)?;
            }
        }
        Ok(())
    }

    fn denoise(&mut self, window: &Window, memory: &Memory) -> Result<()> {
        loop {
            let live = self.board.live(window);
            if live.places.is_empty() {
                return Ok(());
            }
            let (proposals, beliefs) = self.propose(window, memory, &live)?;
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
    }

    /// One pass of the model: the proposals that the sampler picks from it, and what it made of every mask.
    fn propose(&mut self, window: &Window, memory: &Memory, live: &Live) -> Result<(Vec<Chosen>, Vec<Belief>)> {
        let rows = self.model.pass(memory, live)?;
        let (mut proposals, mut constraints) = (Vec::new(), HashMap::new());
        for (piece, slot) in self.board.slots_in(window) {
            let cells = self.board.slot(piece);
            let constraint = self.model.constraint(slot, cells.spaced)?;
            let paths = constraint.paths(cells);
            for (&place, row) in live.places.iter().zip(&rows).filter(|(place, _)| place.piece == piece) {
                let allowed = constraint.candidates(cells, &paths, place.cell);
                proposals.push(self.sampler.propose(place, slot, row, allowed, &mut self.rng)?);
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
        let mut pending = Vec::new();
        let cells = slot.cells.iter().enumerate().map(|(index, cell)| {
            let Some(token) = cell else {
                pending.clear();
                return None;
            };
            let spelling = self.model.vocab.spelling(*token);
            pending.extend(spelling.iter().skip(usize::from(index == 0 && slot.spaced)));
            let unfinished = std::str::from_utf8(&pending).err().filter(|error| error.error_len().is_none());
            let whole: Vec<u8> =
                pending.drain(..unfinished.map_or(pending.len(), |error| error.valid_up_to())).collect();
            Some(Word { text: String::from_utf8_lossy(&whole).into_owned(), ..self.commits[&(piece, index)].clone() })
        });
        cells.collect()
    }
}
