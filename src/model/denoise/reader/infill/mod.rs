//! A decoder that an adapter has converted to a denoiser: a frozen causal conversation, and the canvas as its next turn.

mod canvas_cache;
pub mod ending;
mod inside;
mod pace;
pub mod rows;
mod sequence;
mod speculation;

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use ending::Automata;
use sequence::{Sequence, bare_rows, scored_rows};

use super::prefix::PrefixCache;
use super::{Adapted, OpenWindow, Pass, Reader, Speculating, spelled};
use crate::model::adapter::Objective;
use crate::model::chat::ChatTemplate;
use crate::model::denoise::token_canvas::{Cues, Place, TokenCanvas, Window};
use crate::model::vocab::Input;
use crate::model::{Network, Token, Vocab};
use crate::prompt::{Inside, Prompt, View, Watch};
use crate::sim::canvas::Canvas;

/// With this many canvases, a pass is bound by arithmetic and not by reading the weights.
const MAX_SEQUENCES: usize = 8;
/// More rows than this in one pass are no faster, and their scores take much memory.
const ROWS_TOGETHER: usize = 192;

pub struct Infill {
    template: Arc<ChatTemplate>,
    objective: Objective,
    prefixes: PrefixCache,
    automata: Automata,
    sequences: BTreeMap<usize, Sequence>,
}

/// The prompt as the model reads it.
pub fn encode(prompt: &Prompt, template: &ChatTemplate, vocab: &Vocab) -> Result<Vec<Token>> {
    let messages = prompt.conversation();
    let messages = messages.iter().map(|message| (message.role, message.content.as_str()));
    let tokens = template.encode_with(messages, vocab, Vocab::encode_quoted)?;
    Some(tokens).filter(|tokens| !tokens.is_empty()).context("the chat template gave no prompt")
}

/// A window whose next pass is laid out.
struct LaidOut<'a> {
    open: OpenWindow<'a>,
    sequence: Sequence,
    rows: rows::Rows,
    scored: Vec<usize>,
}

impl Infill {
    pub fn new(template: Arc<ChatTemplate>, objective: Objective) -> Self {
        Self {
            template,
            objective,
            prefixes: Default::default(),
            automata: Default::default(),
            sequences: BTreeMap::new(),
        }
    }

    fn objective_for(&self, open: OpenWindow) -> Objective {
        if open.reads_ahead { self.objective } else { Objective::LeftToRight }
    }

    /// Takes the sequence out, so that a pass which fails leaves nothing of itself.
    fn lay_out<'a>(
        &mut self,
        network: &Network,
        open: OpenWindow<'a>,
        speculating: Speculating,
    ) -> Result<LaidOut<'a>> {
        let mut sequence = self.sequences.remove(&open.sequence).context("the window was not entered")?;
        let rows = sequence.lay_out(self.objective_for(open), open.token_canvas, speculating, &mut self.automata)?;
        network.check_plan(&rows.plan_after(rows.context.len()))?;
        Ok(LaidOut { open, sequence, scored: scored_rows(&rows), rows })
    }

    fn make(&mut self, (network, adapter): Adapted, mut group: Vec<LaidOut>) -> Vec<(usize, Result<Pass>)> {
        let planned = group.iter_mut().map(|member| member.sequence.plan(network, &member.rows, &member.scored));
        let outputs = match planned.collect::<Result<_>>().and_then(|passes| network.advance_planned(passes, adapter)) {
            Ok(outputs) => outputs,
            Err(error) => {
                return group.iter().map(|member| (member.open.sequence, Err(anyhow!("{error:#}")))).collect();
            }
        };
        let mut passes = Vec::new();
        for (LaidOut { open, mut sequence, rows, scored }, (logits, computed)) in group.into_iter().zip(outputs) {
            let pass = logits.rows(open.token_canvas.vocab.filler).and_then(|scores| {
                sequence.keep(&rows, &computed)?;
                sequence.read(open.token_canvas, &rows, &scored.into_iter().zip(scores).collect(), &mut self.automata)
            });
            self.sequences.insert(open.sequence, sequence);
            passes.push((open.sequence, pass));
        }
        passes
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

    fn max_sequences(&self) -> usize {
        MAX_SEQUENCES
    }

    fn enter(&mut self, network: &Network, open: OpenWindow, watch: &mut Watch) -> Result<()> {
        let OpenWindow { sequence, token_canvas, .. } = open;
        let prompt = encode(token_canvas.prompt, &self.template, token_canvas.vocab)?;
        let context = bare_rows(self.objective_for(open), &prompt, token_canvas)?.context;
        let prefix = self.prefixes.read(network, &context.into_iter().map(Input::text).collect::<Vec<_>>(), watch)?;
        self.sequences.insert(sequence, Sequence::new(prompt, prefix, token_canvas));
        Ok(())
    }

    fn leave(&mut self, sequence: usize) {
        self.sequences.remove(&sequence);
    }

    fn pass(&mut self, model: Adapted, open: OpenWindow, speculating: Speculating) -> Result<Pass> {
        self.pass_together(model, &[(open, speculating)]).remove(0)
    }

    fn pass_together(&mut self, model: Adapted, open: &[(OpenWindow, Speculating)]) -> Vec<Result<Pass>> {
        let mut passes = BTreeMap::new();
        let mut group = Vec::new();
        for (index, &(window, speculating)) in open.iter().enumerate() {
            match self.lay_out(model.0, window, speculating) {
                Ok(laid_out) => group.push(laid_out),
                Err(error) => drop(passes.insert(window.sequence, Err(error))),
            }
            let rows: usize = group.iter().map(|member| member.rows.inputs().count()).sum();
            if rows >= ROWS_TOGETHER || rows > 0 && index + 1 == open.len() {
                passes.extend(self.make(model, std::mem::take(&mut group)));
            }
        }
        passes.into_values().collect()
    }

    fn look_inside(
        &mut self,
        model: Adapted,
        open: OpenWindow,
        speculating: Speculating,
        place: Place,
    ) -> Result<Inside> {
        inside::look(model, self.lay_out(model.0, open, speculating)?, place)
    }

    fn view(&self, token_canvas: &TokenCanvas, _: &Window) -> Result<View> {
        let prompt = encode(token_canvas.prompt, &self.template, token_canvas.vocab)?;
        let rows = bare_rows(self.objective, &prompt, token_canvas)?;
        let reply = rows.context.iter().copied().chain(rows.shown()).skip(prompt.len());
        let live = format!("{}\n{}", token_canvas.prompt.heading, spelled(reply, token_canvas.vocab));
        Ok(View { passages: (0..token_canvas.prompt.passages.len()).collect(), live })
    }
}
