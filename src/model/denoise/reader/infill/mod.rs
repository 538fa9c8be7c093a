//! A decoder that an adapter has converted to a denoiser: a frozen causal conversation, and the canvas as its next turn.

mod drafts;
pub mod ending;
pub mod rows;

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::prefix::Prefix;
use super::{Checked, Drafting, Pass, Reader, spelled};
use crate::model::adapter::Objective;
use crate::model::chat::ChatTemplate;
use crate::model::denoise::board::{Board, Cues, Place, Window};
use crate::model::denoise::{View, Watch};
use crate::model::vocab::Input;
use crate::model::{Adapter, Network, Token, Vocab};
use crate::sim::canvas::{Canvas, Prompt};
use drafts::Foreseen;
use ending::Automata;
use rows::{Drafter, LONGEST_DRAFT, Rows};

/// Below this, a pass gains more from several slots at once than from one long draft.
const SHORTEST_STRIDE: usize = 16;
/// Where a record is there to be copied.
const FIRST_STRIDE: usize = 64;

pub struct Infill {
    template: Arc<ChatTemplate>,
    objective: Objective,
    prefix: Prefix,
    automata: Automata,
    prompt: Vec<Token>,
    foreseen: Foreseen,
    /// How long a draft is worth checking, going by how the last one fared.
    stride: usize,
    /// The length of the finished text at the last pass, and the last cell that its first draft guessed.
    last: Option<(usize, Option<(Place, Token)>)>,
}

/// The prompt as the model reads it.
pub fn encode(prompt: &Prompt, template: &ChatTemplate, vocab: &Vocab) -> Result<Vec<Token>> {
    let messages = prompt.conversation();
    let messages = messages.iter().map(|message| (message.role, message.content.as_str()));
    let tokens = template.encode_with(messages, vocab, Vocab::encode_quoted)?;
    Some(tokens).filter(|tokens| !tokens.is_empty()).context("the chat template gave no prompt")
}

impl Infill {
    pub fn new(template: Arc<ChatTemplate>, objective: Objective) -> Self {
        Self {
            template,
            objective,
            prefix: Prefix::default(),
            automata: Automata::default(),
            prompt: Vec::new(),
            foreseen: Foreseen::new(),
            stride: 0,
            last: None,
        }
    }

    /// Twice as far as the last pass came, but only after a draft that held to its end or for long.
    fn adjust_stride(&mut self, board: &Board) {
        let Some((before, guess)) = self.last else { return };
        let gained = board.finished_length().saturating_sub(before);
        let held = guess.is_some_and(|(place, token)| board.holds(place, token));
        let is_copying = self.stride >= SHORTEST_STRIDE && (held || gained >= SHORTEST_STRIDE);
        self.stride = if is_copying || held && gained >= SHORTEST_STRIDE { 2 * gained } else { 0 };
    }

    fn rows(
        objective: Objective,
        prompt: &[Token],
        board: &Board,
        stride: usize,
        drafter: &mut Drafter,
    ) -> Result<Rows> {
        let limit = stride.clamp(SHORTEST_STRIDE, LONGEST_DRAFT);
        match objective {
            Objective::LeftToRight => Rows::verifying(prompt, board, limit, drafter),
            Objective::Diffusion if stride >= SHORTEST_STRIDE || board.deliberates() => {
                Ok(Rows::verifying(prompt, board, limit, drafter)?.with_later_pins(board))
            }
            Objective::Diffusion => Rows::denoising(prompt, board, drafter),
        }
    }

    fn lay_out(&mut self, board: &Board, drafting: Drafting) -> Result<Rows> {
        let (automata, foreseen) = (&mut self.automata, &self.foreseen);
        let mut drafter = |place: Place, text: &[Token]| match drafting {
            Drafting::Off => Ok(Vec::new()),
            Drafting::Given(tokens) => Ok(tokens.to_vec()),
            Drafting::Guessed => Ok(drafts::guess(board, place, text, &automata.ending(board, place.piece)?, foreseen)),
        };
        let stride = if drafting == Drafting::Guessed { self.stride } else { 0 };
        Self::rows(self.objective, &self.prompt, board, stride, &mut drafter)
    }
}

impl Reader for Infill {
    fn board<'a>(&self, prompt: &'a Prompt, canvas: &'a Canvas, vocab: &'a Vocab) -> Board<'a> {
        Board::with_cues(prompt, canvas, vocab, Cues::Values)
    }

    fn windows(&self, board: &Board) -> Vec<Window> {
        board.whole().into_iter().collect()
    }

    fn slides(&self) -> bool {
        true
    }

    fn enter(&mut self, network: &Network, board: &Board, _: &Window, watch: &mut Watch) -> Result<()> {
        self.prompt = encode(board.prompt, &self.template, board.vocab)?;
        let slots = || board.canvas.slots().map(|(_, slot)| slot);
        let copies = slots().all(|slot| slot.held.is_none()) && slots().take(2).any(|slot| slot.passage.is_some());
        (self.stride, self.last) = (if copies { FIRST_STRIDE } else { 0 }, None);
        self.foreseen.clear();
        let context = Self::rows(self.objective, &self.prompt, board, 0, &mut |_, _| Ok(Vec::new()))?.context;
        self.prefix.read(network, &context.into_iter().map(Input::text).collect::<Vec<_>>(), watch)
    }

    fn pass(
        &mut self,
        (network, adapter): (&Network, Option<&Adapter>),
        board: &Board,
        _: &Window,
        drafting: Drafting,
    ) -> Result<Pass> {
        self.adjust_stride(board);
        let rows = self.lay_out(board, drafting)?;
        let last_guess = rows.drafts.iter().take(1).flatten().filter_map(|check| Some((check.place, check.guess?)));
        self.last = Some((board.finished_length(), last_guess.last()));

        let checks = rows.drafts.iter().flatten().map(|check| check.row);
        let mut asked: Vec<_> = rows.masks.iter().map(|&(row, _)| row).chain(checks).collect();
        asked.sort_unstable();
        asked.dedup();
        let logits = self.prefix.planned_logits(network, adapter, &rows, &asked)?.rows(board.vocab.filler)?;
        let logits: HashMap<_, _> = asked.into_iter().zip(logits).collect();

        let mut pass = Pass::default();
        for &(row, place) in &rows.masks {
            let (mut scores, slot) = (logits[&row].clone(), board.slot(place.piece));
            let likeliest = (0..board.vocab.size()).max_by(|&a, &b| scores[a].total_cmp(&scores[b]));
            self.foreseen.extend(likeliest.map(|token| (place, token as Token)));
            let value = Some(slot.written()).filter(|value| value.len() == place.cell);
            self.automata.ending(board, place.piece)?.pool(&mut scores, value.as_deref());
            pass.masks.push((place, scores));
        }
        for draft in &rows.drafts {
            let mut checked = Vec::new();
            for checks in draft.chunk_by(|a, b| a.place.piece == b.place.piece) {
                let piece = checks[0].place.piece;
                let (ending, mut value) = (self.automata.ending(board, piece)?, board.slot(piece).written());
                for check in checks {
                    let mut scores = logits[&check.row].clone();
                    ending.pool(&mut scores, Some(&value));
                    checked.push(Checked { place: check.place, guess: check.guess, scores });
                    value.extend(check.guess);
                }
            }
            pass.drafts.push(checked);
        }
        Ok(pass)
    }

    fn view(&self, board: &Board, _: &Window) -> Result<View> {
        let prompt = encode(board.prompt, &self.template, board.vocab)?;
        let rows = Self::rows(self.objective, &prompt, board, 0, &mut |_, _| Ok(Vec::new()))?;
        let reply = rows.context.iter().copied().chain(rows.shown()).skip(prompt.len());
        let live = format!("{}\n{}", board.prompt.heading, spelled(reply, board.vocab));
        Ok(View { passages: (0..board.prompt.passages.len()).collect(), live })
    }
}
