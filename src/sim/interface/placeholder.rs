//! Stands in for the model where only outcomes and state matter: previews, checks and `test --no-model`.

use anyhow::Result;

use super::{Filled, Identity, Sampler, Watch, WorldModel};
use crate::sim::canvas::automaton::Automaton;
use crate::sim::canvas::{Canvas, Grammar, Prompt, Trace};

pub fn shortest_text(grammar: &Grammar) -> Result<String> {
    Ok(Automaton::new(grammar, false)?.shortest_text())
}

pub fn fits(grammar: &Grammar, text: &str) -> Result<bool> {
    let automaton = Automaton::new(grammar, false)?;
    let end = automaton.walk(automaton.start, text.as_bytes());
    Ok(end.is_some_and(|end| automaton.bytes_to_complete(end) == 0)
        && grammar.max_bytes.is_none_or(|most| text.len() <= most))
}

/// Fills each slot with the shortest text that fits, so it always judges a call `ok`. What it writes
/// is never stored, exported or shown as the model's.
pub struct Placeholder;

impl WorldModel for Placeholder {
    fn cost(&self, text: &str) -> usize {
        text.len() / 4
    }

    fn fill(&mut self, _: &Prompt, canvas: &Canvas, _: &Sampler, _: &mut Watch) -> Result<Filled> {
        let answers = canvas.slots().map(|(_, slot)| shortest_text(&slot.grammar));
        Ok(Filled {
            answers: answers.collect::<Result<_>>()?,
            cut_short: Vec::new(),
            trace: Trace::default(),
            by: Identity { model: "placeholder".into(), ..Identity::default() },
        })
    }
}
