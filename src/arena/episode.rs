//! One agent's episode. Its calls are answered in the order that they came.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::{Arena, Refusal};
use crate::canvas::{Canvas, Prompt};
use crate::denoise::{Filled, Placeholder, Sampler, Watch, WorldModel};
use crate::episode::{Entry, Settings, Trajectory, take_step_unwatched};
use crate::scenario::{Action, Scenario};
use crate::store::Journal;
use crate::world::Outcome;
use crate::world::reward::Reward;

/// Calls of one episode that may wait for each other.
const MAX_WAITING: usize = 16;

pub struct Episode {
    pub id: String,
    pub scenario: Arc<Scenario>,
    settings: Settings,
    play: tokio::sync::Mutex<Play>,
    waiting: tokio::sync::Semaphore,
    steps: AtomicUsize,
    used: Mutex<Instant>,
    journal: Arc<Mutex<Journal>>,
}

struct Play {
    trajectory: Trajectory,
    /// The rewards so far add up to this.
    paid: f64,
    /// Its checks all held before any call, so meeting them cannot end it.
    began_solved: Option<bool>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    pub observation: String,
    pub is_error: bool,
    /// The change in the score, so that an episode's rewards add up to its last score. `None` with no success checks.
    pub reward: Option<f64>,
    pub done: bool,
}

/// Finds out whether a step needs the model, by not being one.
#[derive(Default)]
struct Absent {
    was_asked: bool,
}

impl WorldModel for Absent {
    fn cost(&self, text: &str) -> usize {
        Placeholder.cost(text)
    }

    fn fill(&mut self, _: &Prompt, _: &Canvas, _: &Sampler, _: &mut Watch) -> anyhow::Result<Filled> {
        self.was_asked = true;
        anyhow::bail!("this step needs the model")
    }
}

impl Episode {
    pub(super) fn new(id: String, trajectory: Trajectory, settings: Settings) -> Self {
        Self {
            id,
            scenario: trajectory.scenario().clone(),
            settings,
            play: Play { trajectory, paid: 0.0, began_solved: None }.into(),
            waiting: tokio::sync::Semaphore::new(MAX_WAITING),
            steps: AtomicUsize::new(0),
            used: Mutex::new(Instant::now()),
            journal: Arc::default(),
        }
    }

    /// Never waits for a running call.
    pub fn steps(&self) -> usize {
        self.steps.load(Ordering::Relaxed)
    }

    pub(super) fn idle_time(&self) -> Duration {
        self.used.lock().unwrap_or_else(PoisonError::into_inner).elapsed()
    }

    /// Dropping the future abandons the call, and the episode is as if it had not been made.
    pub async fn step(&self, arena: &Arena, action: Action) -> Result<Turn, Refusal> {
        let crowded = |_| Refusal::Busy(format!("{MAX_WAITING} calls of this episode are waiting already"));
        let (_place, mut play) = (self.waiting.try_acquire().map_err(crowded)?, self.play.lock().await);
        *self.used.lock().unwrap_or_else(PoisonError::into_inner) = Instant::now();
        if self.steps() >= arena.limits.steps {
            return Err(Refusal::Invalid(format!("an episode is limited to {} steps", arena.limits.steps)));
        }
        arena.scribe.as_ref().map(|scribe| scribe.check()).transpose()?;
        let (moment, settings) = (play.trajectory.now.clone(), self.settings.clone());
        let attempt = tokio::task::spawn_blocking(move || {
            let mut absent = Absent::default();
            let played = take_step_unwatched(&moment, &action, &settings, &mut absent);
            if absent.was_asked { Err(Box::new((moment, action, settings))) } else { Ok(played) }
        });
        let (step, observation) = match attempt.await.map_err(Refusal::failed)? {
            Ok(played) => played.map_err(Refusal::failed)?,
            Err(question) => arena.model.ask(*question).await?,
        };
        let score =
            |play: &Play| Reward::of(&self.scenario, &play.trajectory.now.state.data).map(|reward| reward.value);
        let began_solved = play.began_solved.unwrap_or_else(|| score(&play) == Some(1.0));
        let (text, is_error, head) = (observation.text(), step.outcome == Outcome::Error, play.trajectory.head());
        play.trajectory.add(head, Entry::call(step, observation)).map_err(Refusal::failed)?;
        let (steps, score) = (self.steps.fetch_add(1, Ordering::Relaxed) + 1, score(&play));
        arena.scribe.iter().for_each(|scribe| scribe.save(&self.journal, &play.trajectory));
        play.began_solved = Some(began_solved);
        let reward = score.map(|score| score - std::mem::replace(&mut play.paid, score));
        Ok(Turn {
            observation: text,
            is_error,
            reward,
            done: score == Some(1.0) && !began_solved || steps == arena.limits.steps,
        })
    }
}
