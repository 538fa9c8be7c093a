//! One agent's episode. Its calls are answered in the order that they came.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use super::{ModelQueue, Refusal, StoreWriter};
use crate::data::store::Journal;
use crate::sim::episode::plan::{Attempt, attempt};
use crate::sim::episode::{Entry, Settings, Trajectory};
use crate::sim::scenario::{Action, Scenario};
use crate::sim::world::Outcome;
use crate::sim::world::reward::Reward;

/// Calls of one episode that may wait for each other.
const MAX_WAITING: usize = 16;

pub type Host = Arc<dyn Fn(AgentCall) + Send + Sync>;

/// What answers the calls.
pub enum Responder {
    Model(ModelQueue),
    /// The playground, where a person may step in. It keeps and saves the trajectory.
    Hosted(Host),
}

/// What all of an arena's episodes share.
pub(super) struct Backend {
    pub responder: Responder,
    pub writer: Option<StoreWriter>,
    pub max_steps: usize,
}

pub struct Episode {
    pub id: String,
    /// Unlike the id, no other episode has it.
    serial: u64,
    pub scenario: Arc<Scenario>,
    settings: Settings,
    backend: Arc<Backend>,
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

/// A call that waits for the playground's answer.
pub struct AgentCall {
    pub episode: u64,
    /// With an episode's first call: its trajectory and seed.
    pub start: Option<Box<(Trajectory, u64)>>,
    pub action: Action,
    pub answer: oneshot::Sender<Result<Served, Refusal>>,
}

#[derive(Debug)]
pub struct Served {
    observation: String,
    is_error: bool,
    score: Option<f64>,
}

impl Served {
    /// From the latest revision, if the head is a call.
    pub fn at_head(trajectory: &Trajectory) -> Option<Self> {
        let (step, revision) = trajectory.nodes()[trajectory.head()?].entry.as_call()?;
        Some(Self {
            observation: revision.observation.text(),
            is_error: step.outcome == Outcome::Error,
            score: score(trajectory),
        })
    }
}

fn score(trajectory: &Trajectory) -> Option<f64> {
    Reward::of(trajectory.scenario(), &trajectory.now.state.data).map(|reward| reward.value)
}

impl Episode {
    pub(super) fn new(id: String, trajectory: Trajectory, settings: Settings, backend: Arc<Backend>) -> Self {
        Self {
            id,
            serial: rand::random(),
            scenario: trajectory.scenario().clone(),
            settings,
            backend,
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
    pub async fn step(&self, action: Action) -> Result<Turn, Refusal> {
        let crowded = |_| Refusal::Busy(format!("{MAX_WAITING} calls of this episode are waiting already"));
        let (_place, mut play) = (self.waiting.try_acquire().map_err(crowded)?, self.play.lock().await);
        *self.used.lock().unwrap_or_else(PoisonError::into_inner) = Instant::now();
        if self.steps() >= self.backend.max_steps {
            return Err(Refusal::Invalid(format!("an episode is limited to {} steps", self.backend.max_steps)));
        }
        let began_solved = play.began_solved.unwrap_or_else(|| score(&play.trajectory) == Some(1.0));
        let Served { observation, is_error, score } = match &self.backend.responder {
            Responder::Model(model) => {
                self.simulate(action, &mut play.trajectory, model, self.backend.writer.as_ref()).await?
            }
            Responder::Hosted(host) => {
                let ((answer, answered), seed) = (oneshot::channel(), self.settings.sampler.seed);
                let start = (self.steps() == 0).then(|| Box::new((play.trajectory.clone(), seed)));
                host(AgentCall { episode: self.serial, start, action, answer });
                answered.await.map_err(|_| Refusal::Failed("the playground has closed".into()))??
            }
        };
        play.began_solved = Some(began_solved);
        let is_last = self.steps.fetch_add(1, Ordering::Relaxed) + 1 == self.backend.max_steps;
        let reward = score.map(|score| score - std::mem::replace(&mut play.paid, score));
        Ok(Turn { observation, is_error, reward, done: score == Some(1.0) && !began_solved || is_last })
    }

    async fn simulate(
        &self,
        action: Action,
        trajectory: &mut Trajectory,
        model: &ModelQueue,
        writer: Option<&StoreWriter>,
    ) -> Result<Served, Refusal> {
        let (episode_state, settings) = (trajectory.now.clone(), self.settings.clone());
        let tried = tokio::task::spawn_blocking(move || attempt(&episode_state, &action, &settings));
        let (step, observation) = match tried.await.map_err(Refusal::failed)?.map_err(Refusal::failed)? {
            Attempt::Finished(played) => *played,
            Attempt::NeedsModel(step) => model.ask(step).await?,
        };
        trajectory.add(trajectory.head(), Entry::call(step, observation)).map_err(Refusal::failed)?;
        if let Some(writer) = writer {
            // Until the commit, the step is only a branch. It stays one if the save fails or the caller goes away.
            let saved = trajectory.clone();
            let node = trajectory.undo().map_err(Refusal::failed)?;
            let now = saved.now.clone();
            writer.save(&self.journal, saved).await?;
            trajectory.step_onto(node, now);
        }
        Served::at_head(trajectory).ok_or_else(|| Refusal::Failed("the call left no step".into()))
    }
}
