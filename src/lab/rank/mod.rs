//! Screens agents offline: each plays the same episodes in a simulated world, one denoised transition at a time.

mod boosting;
mod history;
mod predictor;
mod record;
mod run_file;
mod summary;
#[cfg(test)]
mod tests;
mod world;

use std::time::Duration;

use anyhow::{Context, Result, ensure};
pub use history::History;
pub use record::EpisodeRecord;
pub use run_file::RunFile;
pub use summary::Summary;
pub use world::{SeededEpisode, Simulator, World};

use crate::lab::agent::{self, Agent, Ending, EndpointAgent, ProgramAgent};
use crate::model::remote::{Client, is_address};
use crate::sim::scenario::Scenario;
use crate::sim::text::command_words;

#[derive(Clone, Debug)]
pub struct Candidate {
    pub name: String,
    /// An endpoint's address, or a command's words.
    pub words: Vec<String>,
}

impl std::str::FromStr for Candidate {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, rest) = text.split_once('=').context("an agent is NAME=URL or NAME=COMMAND")?;
        let words = if is_address(rest) { vec![rest.to_owned()] } else { command_words(rest, cfg!(windows))? };
        ensure!(!name.trim().is_empty() && !words.is_empty(), "an agent is NAME=URL or NAME=COMMAND");
        Ok(Self { name: name.trim().into(), words })
    }
}

impl Candidate {
    /// For a command that takes one agent, which then needs no name.
    pub fn unnamed(text: &str) -> Result<Self> {
        format!("agent={text}").parse()
    }

    /// Catches a mistaken address or key before anything is sent.
    pub fn check(&self) -> Result<()> {
        let address = Some(&self.words[0]).filter(|word| is_address(word));
        address
            .map(|address| Client::parse(address, Duration::ZERO))
            .transpose()
            .map(drop)
            .with_context(|| format!("agent {}", self.name))
    }

    pub fn start<'a>(&self, scenario: &'a Scenario, seed: u64, timeout: Duration) -> Result<Box<dyn Agent + 'a>> {
        Ok(match is_address(&self.words[0]) {
            true => Box::new(EndpointAgent::new(Client::connect(&self.words[0], timeout)?, scenario, seed)),
            false => Box::new(ProgramAgent::start(&self.words, scenario, seed, timeout)?),
        })
    }

    /// An error is the world's or an endpoint's, and stops the run. The agent's own end only its episode.
    pub fn play(
        &self,
        seeded: &mut SeededEpisode,
        timeout: Duration,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<EpisodeRecord> {
        let scenario = seeded.scenario.clone();
        let mut rollout = seeded.rollout()?;
        let ending = match self.start(&scenario, seeded.seed, timeout) {
            Ok(mut agent) => agent::play(&mut *agent, &mut |action| seeded.step(&mut rollout, action), is_wanted)?,
            Err(error) if is_address(&self.words[0]) => return Err(error),
            Err(error) => Ending::Failed(format!("{error:#}")),
        };
        Ok(seeded.record(&self.name, rollout, ending))
    }
}
