//! The world that the candidates play in, and one episode of it.

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result};
use indexmap::IndexMap;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::history::History;
use super::record::{AnsweredCall, EpisodeRecord};
use crate::lab::agent::Ending;
use crate::lab::tasks::{Dealer, finishing};
use crate::prompt::{WorldModel, take_step_unwatched};
use crate::sim::canvas::Source;
use crate::sim::episode::{EpisodeState, Observation, Settings, Step};
use crate::sim::scenario::action::{Message, Speaker};
use crate::sim::scenario::{Action, Directive, Scenario};
use crate::sim::world::Outcome;

pub enum World {
    /// Scored by its success checks.
    Scenario(Arc<Scenario>),
    /// Each episode has a task of its own, and is scored by that task's checks.
    Tasks(Box<Dealer>),
    /// Scored by the predictor.
    Logs(Box<History>),
}

impl World {
    pub fn history(&self) -> Option<&History> {
        if let Self::Logs(history) = self { Some(history) } else { None }
    }
}

pub struct Simulator<'a> {
    pub world: World,
    /// With none, each reply is the nearest that the logs hold.
    pub model: Option<&'a mut dyn WorldModel>,
    pub settings: Settings,
    pub max_steps: usize,
}

/// One episode's start, which every candidate plays from with the same seed.
pub struct SeededEpisode<'s, 'a> {
    simulator: &'s mut Simulator<'a>,
    pub(super) scenario: Arc<Scenario>,
    pub(super) seed: u64,
    episode: u64,
    fault: Option<(String, Directive)>,
    /// By the calls that led to them. Candidates that act alike would get the same ones anyway.
    steps: IndexMap<Vec<String>, (Step, Observation)>,
}

pub(super) struct Rollout {
    episode_state: EpisodeState,
    exchanges: Vec<AnsweredCall>,
    unseen: usize,
    model_letters: usize,
    replied: Option<Instant>,
}

impl<'a> Simulator<'a> {
    pub fn seeded(&mut self, episode: u64, fault: Option<(String, Directive)>) -> Result<SeededEpisode<'_, 'a>> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.settings.sampler.seed);
        rng.set_stream(episode);
        let seed = rng.random::<u32>().into();
        let scenario = match &mut self.world {
            World::Scenario(scenario) => scenario.clone(),
            World::Tasks(dealer) => {
                let model = self.model.as_deref_mut().context("tasks are dealt with a model")?;
                let deal = dealer.deal(self.settings.sampler.seed.wrapping_add(episode), &mut finishing(model))?;
                deal.scenario.with_short_waits().into()
            }
            World::Logs(history) => Arc::new(history.start(rng.random())?),
        };
        Ok(SeededEpisode { simulator: self, scenario, seed, episode, fault, steps: IndexMap::new() })
    }
}

impl SeededEpisode<'_, '_> {
    pub(super) fn rollout(&self) -> Result<Rollout> {
        let mut episode_state = EpisodeState::start(self.scenario.clone());
        if let Some((_, directive)) = &self.fault {
            episode_state.steering.add(&self.scenario, directive.clone())?;
        }
        Ok(Rollout { episode_state, exchanges: Vec::new(), unseen: 0, model_letters: 0, replied: None })
    }

    /// `None` once the episode is done.
    pub(super) fn step(&mut self, rollout: &mut Rollout, action: &Action) -> Result<Option<String>> {
        let Simulator { world, model, settings, max_steps } = &mut *self.simulator;
        let waited = rollout.replied.map(|replied| replied.elapsed().as_secs_f64());
        let before = rollout.exchanges.last();
        let history = world.history();
        rollout.unseen += usize::from(history.is_some_and(|history| !history.has_seen(before, action)));
        let (reply, outcome) = match model {
            Some(model) => {
                let path: Vec<_> = rollout
                    .exchanges
                    .iter()
                    .map(|exchange| &exchange.action)
                    .chain([action])
                    .map(Action::to_string)
                    .collect();
                if !self.steps.contains_key(&path) {
                    let mut settings = settings.clone();
                    settings.sampler.seed = self.seed;
                    self.steps
                        .insert(path.clone(), take_step_unwatched(&rollout.episode_state, action, &settings, *model)?);
                }
                let (step, observation) = &mut self.steps[&path];
                step.waited = waited;
                rollout.episode_state.after_step(step, &observation.text())?;
                let written = observation.spans.iter().filter(|span| span.source == Source::Model);
                rollout.model_letters += written.map(|span| span.text.chars().count()).sum::<usize>();
                (observation.text(), step.outcome)
            }
            None => match history.and_then(|history| history.nearest(before, action)) {
                Some(nearest) => (nearest.reply.clone(), nearest.outcome),
                None => ("error: the logs hold no call of this tool".into(), Outcome::Error),
            },
        };
        rollout.exchanges.push(AnsweredCall { action: action.clone(), reply: reply.clone(), outcome });
        rollout.replied = Some(Instant::now());
        // Success does not end it, since an agent that goes on can still undo its work.
        Ok((rollout.exchanges.len() < *max_steps).then_some(reply))
    }

    pub(super) fn record(&self, agent: &str, rollout: Rollout, ending: Ending) -> EpisodeRecord {
        let Rollout { mut episode_state, exchanges, unseen, model_letters, .. } = rollout;
        episode_state.after_message(&Message { speaker: Speaker::Agent, text: ending.answer().into() });
        EpisodeRecord {
            agent: agent.into(),
            episode: self.episode,
            fault: self.fault.as_ref().map(|(kind, _)| kind.clone()),
            value: match &self.simulator.world {
                World::Scenario(_) | World::Tasks(_) => episode_state.reward().map_or(0.0, |reward| reward.value),
                World::Logs(history) => history.predictor.value((&self.scenario.task, &exchanges)),
            },
            ending,
            actions: exchanges.iter().map(|exchange| exchange.action.to_string()).collect(),
            letters: exchanges.iter().map(|exchange| exchange.reply.chars().count()).sum(),
            unseen,
            model_letters,
        }
    }
}
