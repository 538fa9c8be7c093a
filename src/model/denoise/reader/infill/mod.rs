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
use crate::model::denoise::token_canvas::{Cues, Place, TokenCanvas, Window};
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
    fn adjust_stride(&mut self, token_canvas: &TokenCanvas) {
        let Some((before, guess)) = self.last else { return };
        let gained = token_canvas.finished_length().saturating_sub(before);
        let held = guess.is_some_and(|(place, token)| token_canvas.holds(place, token));
        let is_copying = self.stride >= SHORTEST_STRIDE && (held || gained >= SHORTEST_STRIDE);
        self.stride = if is_copying || held && gained >= SHORTEST_STRIDE { 2 * gained } else { 0 };
    }

    fn rows(
        objective: Objective,
        prompt: &[Token],
        token_canvas: &TokenCanvas,
        stride: usize,
        drafter: &mut Drafter,
    ) -> Result<Rows> {
        let limit = stride.clamp(SHORTEST_STRIDE, LONGEST_DRAFT);
        match objective {
            Objective::LeftToRight => Rows::verifying(prompt, token_canvas, limit, drafter),
            Objective::Diffusion if stride >= SHORTEST_STRIDE || token_canvas.deliberates() => {
                Ok(Rows::verifying(prompt, token_canvas, limit, drafter)?.with_later_pins(token_canvas))
            }
            Objective::Diffusion => Rows::denoising(prompt, token_canvas, drafter),
        }
    }

    fn lay_out(&mut self, token_canvas: &TokenCanvas, drafting: Drafting) -> Result<Rows> {
        let (automata, foreseen) = (&mut self.automata, &self.foreseen);
        let mut drafter = |place: Place, text: &[Token]| match drafting {
            Drafting::Off => Ok(Vec::new()),
            Drafting::Given(tokens) => Ok(tokens.to_vec()),
            Drafting::Guessed => {
                Ok(drafts::guess(token_canvas, place, text, &automata.ending(token_canvas, place.piece)?, foreseen))
            }
        };
        let stride = if drafting == Drafting::Guessed { self.stride } else { 0 };
        Self::rows(self.objective, &self.prompt, token_canvas, stride, &mut drafter)
    }
}

impl Reader for Infill {
    fn token_canvas<'a>(&self, prompt: &'a Prompt, canvas: &'a Canvas, vocab: &'a Vocab) -> TokenCanvas<'a> {
        TokenCanvas::with_cues(prompt, canvas, vocab, Cues::Values)
    }

    fn windows(&self, token_canvas: &TokenCanvas) -> Vec<Window> {
        token_canvas.whole().into_iter().collect()
    }

    fn slides(&self) -> bool {
        true
    }

    fn enter(&mut self, network: &Network, token_canvas: &TokenCanvas, _: &Window, watch: &mut Watch) -> Result<()> {
        self.prompt = encode(token_canvas.prompt, &self.template, token_canvas.vocab)?;
        (self.stride, self.last) = (if token_canvas.copies() { FIRST_STRIDE } else { 0 }, None);
        self.foreseen.clear();
        let context = Self::rows(self.objective, &self.prompt, token_canvas, 0, &mut |_, _| Ok(Vec::new()))?.context;
        self.prefix.read(network, &context.into_iter().map(Input::text).collect::<Vec<_>>(), watch)
    }

    fn pass(
        &mut self,
        (network, adapter): (&Network, Option<&Adapter>),
        token_canvas: &TokenCanvas,
        _: &Window,
        drafting: Drafting,
    ) -> Result<Pass> {
        self.adjust_stride(token_canvas);
        let rows = self.lay_out(token_canvas, drafting)?;
        let mut last_guess =
            rows.drafts.first().into_iter().flatten().filter_map(|check| Some((check.place, check.guess?)));
        self.last = Some((token_canvas.finished_length(), last_guess.next_back()));

        let checks = rows.drafts.iter().flatten().map(|check| check.row);
        let mut asked: Vec<_> = rows.masks.iter().map(|&(row, _)| row).chain(checks).collect();
        asked.sort_unstable();
        asked.dedup();
        let logits = self.prefix.planned_logits(network, adapter, &rows, &asked)?.rows(token_canvas.vocab.filler)?;
        let logits: HashMap<_, _> = asked.into_iter().zip(logits).collect();

        let mut pass = Pass::default();
        for &(row, place) in &rows.masks {
            let (mut scores, slot) = (logits[&row].clone(), token_canvas.slot(place.piece));
            let likeliest = (0..token_canvas.vocab.size()).max_by(|&a, &b| scores[a].total_cmp(&scores[b]));
            self.foreseen.extend(likeliest.map(|token| (place, token as Token)));
            let value = Some(slot.written()).filter(|value| value.len() == place.cell);
            self.automata.ending(token_canvas, place.piece)?.pool(&mut scores, value.as_deref());
            pass.masks.push((place, scores));
        }
        for draft in &rows.drafts {
            let mut checked = Vec::new();
            for checks in draft.chunk_by(|a, b| a.place.piece == b.place.piece) {
                let piece = checks[0].place.piece;
                let (ending, mut value) =
                    (self.automata.ending(token_canvas, piece)?, token_canvas.slot(piece).written());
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

    fn view(&self, token_canvas: &TokenCanvas, _: &Window) -> Result<View> {
        let prompt = encode(token_canvas.prompt, &self.template, token_canvas.vocab)?;
        let rows = Self::rows(self.objective, &prompt, token_canvas, 0, &mut |_, _| Ok(Vec::new()))?;
        let reply = rows.context.iter().copied().chain(rows.shown()).skip(prompt.len());
        let live = format!("{}\n{}", token_canvas.prompt.heading, spelled(reply, token_canvas.vocab));
        Ok(View { passages: (0..token_canvas.prompt.passages.len()).collect(), live })
    }
}
