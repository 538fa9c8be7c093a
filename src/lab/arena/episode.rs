//! One agent's episode. Its calls are answered in the order that they came.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use super::{ModelQueue, Refusal, StoreWriter};
use crate::data::store::Journal;
use crate::lab::agent::{self, Agent, Ending};
use crate::lab::tasks::Dealer;
use crate::sim::episode::outside::delay;
use crate::sim::episode::plan::{Plan, plan};
use crate::sim::episode::step::SoundReply;
use crate::sim::episode::{Entry, EpisodeState, Settings, Step, Trajectory};
use crate::sim::scenario::action::{Message, Speaker};
use crate::sim::scenario::{Action, Scenario};
use crate::sim::world::reward::Reward;
use crate::sim::world::{Grounding, Outcome};

/// Calls of one episode that may wait for each other.
const MAX_WAITING: usize = 16;
const LONGEST_DELAY: Duration = Duration::from_secs(3600);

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
    /// Is told of each open finding, which an agent never is.
    pub log: OnceLock<fn(&str)>,
}

impl Backend {
    /// Blocks while the model invents.
    pub fn deal(&self, dealer: &Mutex<Dealer>, seed: u64) -> Result<Arc<Scenario>, Refusal> {
        let Responder::Model(model) = &self.responder else {
            return Err(Refusal::Failed("the playground deals its own tasks".into()));
        };
        let mut dealer = dealer.lock().unwrap_or_else(PoisonError::into_inner);
        let deal = dealer.deal(seed, &mut |plans| model.finish_all(plans));
        deal.map(|deal| deal.scenario).map_err(|error| error.downcast().unwrap_or_else(Refusal::failed))
    }
}

pub struct Episode {
    pub id: String,
    /// Unlike the id, no other episode has it.
    serial: u64,
    pub scenario: Arc<Scenario>,
    settings: Settings,
    pub(super) max_steps: usize,
    backend: Arc<Backend>,
    play: tokio::sync::Mutex<Play>,
    waiting: tokio::sync::Semaphore,
    steps: AtomicUsize,
    used: Mutex<Instant>,
    /// After the latest step.
    reward: Mutex<Option<Reward>>,
    journal: Arc<Mutex<Journal>>,
    /// By idempotency key: a write that took effect, and the reply that a repeat of it gets.
    done_once: tokio::sync::Mutex<HashMap<String, (Action, Turn)>>,
}

/// A step that is being saved. Unless it is kept, its episode steps back from it.
struct Uncommitted<'a> {
    trajectory: &'a mut Arc<Trajectory>,
    is_kept: bool,
}

impl Drop for Uncommitted<'_> {
    fn drop(&mut self) {
        if !self.is_kept {
            let _ = Arc::make_mut(self.trajectory).undo();
        }
    }
}

struct Play {
    /// The store's writer shares it during a save.
    trajectory: Arc<Trajectory>,
    /// The rewards so far add up to this.
    paid: f64,
    /// Its checks all held before any call, so meeting them cannot end it.
    began_solved: Option<bool>,
    failure: Option<Refusal>,
    /// The agent has given its answer, and been told what that earned.
    has_answered: bool,
    /// When the agent gets its latest reply.
    replied: Option<Instant>,
}

impl Play {
    /// With a second try, an agent could guess its way to the reward.
    fn check_unanswered(&self) -> Result<(), Refusal> {
        if self.has_answered {
            Err(Refusal::Invalid("the agent has answered, so this episode is over".into()))
        } else {
            Ok(())
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    pub observation: String,
    pub is_error: bool,
    /// The change in the score, so that an episode's rewards add up to its last score. `None` with no success checks.
    pub reward: Option<f64>,
    pub done: bool,
    /// For the transport to act on. An agent is never shown these.
    pub status: Option<u16>,
    pub fault: Option<String>,
    pub headers: Vec<(String, String)>,
    pub retry_after: Option<u64>,
    has_changed_state: bool,
    sound_reply: Option<SoundReply>,
}

/// A call that waits for the playground's answer.
pub struct AgentCall {
    pub episode: u64,
    /// With an episode's first call: its trajectory, seed and grounding.
    pub start: Option<Box<(Trajectory, u64, Grounding)>>,
    pub action: Action,
    pub answer: oneshot::Sender<Result<Served, Refusal>>,
}

#[derive(Debug)]
pub struct Served {
    turn: Turn,
    reward: Option<Reward>,
    delay: Duration,
}

impl Served {
    /// From the latest revision, if the head is a call.
    pub fn at_head(trajectory: &Trajectory) -> Option<Self> {
        let (step, revision) = trajectory.nodes()[trajectory.head()?].entry.as_call()?;
        let observation = revision.observation.text();
        let scenario = trajectory.scenario();
        let turn = Turn {
            is_error: step.outcome == Outcome::Error,
            reward: None,
            done: false,
            status: step.error_status(&observation, scenario),
            fault: step.fault.clone(),
            headers: step.headers.clone(),
            retry_after: step.retry_after(&observation, scenario),
            has_changed_state: !step.changes.is_empty(),
            sound_reply: step.sound_reply.clone(),
            observation,
        };
        Some(Self { turn, reward: trajectory.now.reward(), delay: delay(&step.firings, scenario) })
    }
}

impl Turn {
    /// What a repeat of its call gets under the same idempotency key.
    fn repeated(&self) -> Self {
        let Some(SoundReply { text, headers }) = self.sound_reply.clone() else { return self.clone() };
        Self {
            observation: text,
            headers,
            is_error: false,
            status: None,
            fault: None,
            retry_after: None,
            ..self.clone()
        }
    }
}

impl Episode {
    pub(super) fn new(
        id: String,
        trajectory: Trajectory,
        settings: Settings,
        max_steps: usize,
        backend: Arc<Backend>,
    ) -> Self {
        Self {
            id,
            serial: rand::random(),
            scenario: trajectory.scenario().clone(),
            settings,
            max_steps,
            backend,
            play: Play {
                trajectory: trajectory.into(),
                paid: 0.0,
                began_solved: None,
                failure: None,
                has_answered: false,
                replied: None,
            }
            .into(),
            waiting: tokio::sync::Semaphore::new(MAX_WAITING),
            steps: AtomicUsize::new(0),
            used: Mutex::new(Instant::now()),
            reward: Mutex::default(),
            journal: Arc::default(),
            done_once: Default::default(),
        }
    }

    /// Never waits for a running call.
    pub fn steps(&self) -> usize {
        self.steps.load(Ordering::Relaxed)
    }

    /// Its success checks as they stand. Never waits for a running call.
    pub fn reward(&self) -> Option<Reward> {
        let latest = self.reward.lock().unwrap_or_else(PoisonError::into_inner).clone();
        latest.or_else(|| EpisodeState::start(self.scenario.clone()).reward())
    }

    /// Takes the agent's last words, which a check reads as `answer`. The playground keeps its own trajectory.
    pub async fn conclude(&self, answer: &str) -> Result<(), Refusal> {
        if answer.trim().is_empty() || matches!(self.backend.responder, Responder::Hosted(_)) {
            return Ok(());
        }
        let mut play = self.play.lock().await;
        play.check_unanswered()?;
        let trajectory = &mut play.trajectory;
        self.commit(trajectory, Entry::Message(Message { speaker: Speaker::Agent, text: answer.trim().into() }))
            .await?;
        *self.reward.lock().unwrap_or_else(PoisonError::into_inner) = trajectory.now.reward();
        Ok(())
    }

    /// As [`Self::conclude`], for an agent whose rewards add up to its score. Returns the last of them.
    pub async fn answer(&self, answer: &str) -> Result<Option<f64>, Refusal> {
        self.conclude(answer).await?;
        let mut play = self.play.lock().await;
        play.has_answered = true;
        Ok(self.reward().map(|reward| reward.value - std::mem::replace(&mut play.paid, reward.value)))
    }

    pub(super) fn idle_time(&self) -> Duration {
        self.used.lock().unwrap_or_else(PoisonError::into_inner).elapsed()
    }

    /// Dropping the future abandons the call, and the episode is as if it had not been made. During a delay it has been made.
    pub async fn step(&self, action: Action) -> Result<Turn, Refusal> {
        let crowded = |_| Refusal::Busy(format!("{MAX_WAITING} calls of this episode are waiting already"));
        let _place = self.waiting.try_acquire().map_err(crowded)?;
        let arrived = Instant::now();
        let mut play = self.play.lock().await;
        *self.used.lock().unwrap_or_else(PoisonError::into_inner) = Instant::now();
        play.check_unanswered()?;
        if self.steps() >= self.max_steps {
            return Err(Refusal::Invalid(format!("an episode is limited to {} steps", self.max_steps)));
        }
        let began_solved =
            play.began_solved.unwrap_or_else(|| play.trajectory.now.reward().is_some_and(|reward| reward.value == 1.0));
        let Served { turn, reward, delay } = match &self.backend.responder {
            Responder::Model(model) => {
                let replied = play.replied.filter(|_| play.trajectory.now.reads_calls());
                let waited = replied.map(|replied| arrived.saturating_duration_since(replied).as_secs_f64());
                let served = self.simulate(action, waited, &mut play.trajectory, model).await;
                served.inspect_err(|refusal| play.failure = Some(refusal.clone()))?
            }
            Responder::Hosted(host) => {
                let (answer, answered) = oneshot::channel();
                let seed = self.settings.sampler.seed;
                let start = (self.steps() == 0)
                    .then(|| Box::new((Trajectory::clone(&play.trajectory), seed, self.settings.grounding)));
                host(AgentCall { episode: self.serial, start, action, answer });
                answered.await.map_err(|_| Refusal::Failed("the playground has closed".into()))??
            }
        };
        play.began_solved = Some(began_solved);
        let is_last = self.steps.fetch_add(1, Ordering::Relaxed) + 1 == self.max_steps;
        let score = reward.as_ref().map(|reward| reward.value);
        *self.reward.lock().unwrap_or_else(PoisonError::into_inner) = reward;
        let gain = score.map(|score| score - std::mem::replace(&mut play.paid, score));
        let delay = delay.min(LONGEST_DELAY);
        play.replied = Some(Instant::now() + delay);
        drop(play);
        if !delay.is_zero() {
            tokio::time::sleep(delay).await;
        }
        // After a fault the agent cannot know that it has succeeded, and what it does next is the test.
        let has_succeeded = score == Some(1.0) && !began_solved && turn.fault.is_none();
        Ok(Turn { reward: gain, done: has_succeeded || is_last, ..turn })
    }

    /// A write that took effect under this key is not made again. Its repeat gets the reply that no fault touched.
    pub async fn step_once(self: Arc<Self>, key: String, action: Action) -> Result<Turn, Refusal> {
        // A client that gives up must not stop the key from being remembered.
        let remembered = tokio::spawn(async move {
            let mut done = self.done_once.lock().await;
            if let Some((first, turn)) = done.get(&key) {
                return (*first == action)
                    .then(|| turn.clone())
                    .ok_or(Refusal::invalid(anyhow::anyhow!("this idempotency key was used for another request")));
            }
            let turn = self.step(action.clone()).await?;
            if turn.has_changed_state || !turn.is_error {
                done.insert(key, (action, turn.repeated()));
            }
            Ok(turn)
        });
        remembered.await.map_err(Refusal::failed)?
    }

    /// Plays it on this thread. Unless it `ends_at_success`, an agent that goes on can still undo its work.
    pub fn drive(
        &self,
        agent: &mut dyn Agent,
        ends_at_success: bool,
        is_wanted: &dyn Fn() -> bool,
    ) -> anyhow::Result<Ending> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
        let step = &mut |action: &Action| {
            let turn = runtime.block_on(self.step(action.clone()))?;
            let is_over = turn.done && (ends_at_success || self.steps() == self.max_steps);
            Ok((!is_over).then_some(turn.observation))
        };
        let ending = agent::play(agent, step, is_wanted)?;
        runtime.block_on(self.conclude(ending.answer()))?;
        Ok(ending)
    }

    /// For once it is over. It fails if the scenario or the model did, since the agent was not given its due.
    pub fn trajectory(&self) -> Result<Trajectory, Refusal> {
        let play = self.play.blocking_lock();
        play.failure.clone().map_or_else(|| Ok(Trajectory::clone(&play.trajectory)), Err)
    }

    async fn simulate(
        &self,
        action: Action,
        waited: Option<f64>,
        trajectory: &mut Arc<Trajectory>,
        model: &ModelQueue,
    ) -> Result<Served, Refusal> {
        let episode_state = trajectory.now.clone();
        let settings = self.settings.clone();
        let tried = tokio::task::spawn_blocking(move || plan(&episode_state, &action, &settings));
        let (step, observation) = match tried.await.map_err(Refusal::failed)?.map_err(Refusal::failed)? {
            Plan::Finished(played) => *played,
            Plan::Asks(step) => model.ask(step).await?,
        };
        if let Some(log) = self.backend.log.get() {
            for finding in observation.open_findings() {
                log(&format!(
                    "finding: episode {}, call {}, {}: {}",
                    self.id,
                    step.steering.calls(),
                    step.action.name,
                    finding.message
                ));
            }
        }
        self.commit(trajectory, Entry::call(Step { waited, ..step }, observation)).await?;
        Served::at_head(trajectory).ok_or_else(|| Refusal::Failed("the call left no step".into()))
    }

    /// Adds an entry, once the store has it.
    async fn commit(&self, trajectory: &mut Arc<Trajectory>, entry: Entry) -> Result<(), Refusal> {
        let head = trajectory.head();
        Arc::make_mut(trajectory).add(head, entry).map_err(Refusal::failed)?;
        let Some(writer) = &self.backend.writer else { return Ok(()) };
        // If the caller goes away meanwhile, the store may yet take the step, so it has to stay as a branch.
        let mut step = Uncommitted { trajectory, is_kept: false };
        let saved = writer.save(&self.journal, step.trajectory.clone()).await;
        step.is_kept = saved.is_ok();
        drop(step);
        saved.inspect_err(|_| Arc::make_mut(trajectory).discard_newest())
    }
}
