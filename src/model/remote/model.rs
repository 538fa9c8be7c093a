//! An endpoint as the world model. It streams one free text, and has no frames or probabilities.

use anyhow::{Result, bail, ensure};
use serde_json::json;

use super::Client;
use crate::model::denoise::{
    Abilities, Cancelled, Filled, Identity, Layout, Progress, Sampler, View, Watch, WorldModel,
};
use crate::sim::canvas::{Canvas, Piece, Prompt, Source, Span, Trace};
use crate::sim::replies::answer_in;
use crate::sim::world::ground::estimated_cost;

const PAPER_TOKENS: usize = 768;
/// Qwen-AgentWorld reasons at length before it answers.
const REASONING_TOKENS: usize = 8192;

pub struct RemoteModel {
    client: Client,
    layout: Layout,
    max_tokens: usize,
}

fn trace(text: String) -> Trace {
    Trace::streamed(text.clone(), &[Span { text, source: Source::Model }])
}

impl RemoteModel {
    pub fn new(client: Client, layout: Layout, max_tokens: Option<usize>) -> Self {
        let usual = if layout == Layout::Paper { PAPER_TOKENS } else { REASONING_TOKENS };
        Self { client, layout, max_tokens: max_tokens.unwrap_or(usual) }
    }

    pub fn identity(&self) -> Identity {
        Identity { model: self.client.address(), adapter: None, precision: "remote".into() }
    }
}

impl WorldModel for RemoteModel {
    fn cost(&self, text: &str) -> usize {
        estimated_cost(text)
    }

    fn abilities(&self) -> Abilities {
        Abilities { layout: Some(self.layout), writes_whole: true, ..Abilities::default() }
    }

    fn fill(&mut self, prompt: &Prompt, canvas: &Canvas, sampler: &Sampler, watch: &mut Watch) -> Result<Filled> {
        let slot = match &canvas.pieces[..] {
            [Piece::Slot(slot)] if slot.held.is_none() => slot,
            _ => bail!("an endpoint writes whole replies, and cannot fill in between anchors"),
        };
        let (seed, temperature) = (super::short_seed(sampler.seed), sampler.temperature_for(slot));
        let body =
            json!({"messages": prompt.chat, "max_tokens": self.max_tokens, "temperature": temperature, "seed": seed});
        ensure!(watch(Progress::Started(trace(String::new()))).is_continue(), Cancelled);
        let completion = self.client.complete(body, &mut |text| {
            watch(text.map_or(Progress::Reading, |text| Progress::Streamed(trace(answer_in(text)))))
        })?;
        let (answer, is_cut) = (completion.text().map(|text| answer_in(&text)), completion.is_cut());
        ensure!(
            !is_cut || answer.as_ref().is_ok_and(|answer| !answer.is_empty()),
            "the model spent all {} tokens on reasoning; raise --max-tokens",
            self.max_tokens
        );
        let answer = answer?;
        Ok(Filled {
            cut_short: is_cut.then_some(0).into_iter().collect(),
            trace: trace(answer.clone()),
            answers: vec![answer],
            by: self.identity(),
        })
    }

    fn views(&self, _: &Prompt, _: &Canvas, _: &[String]) -> Result<Vec<View>> {
        Ok(vec![View { passages: Vec::new(), live: String::new() }])
    }
}
