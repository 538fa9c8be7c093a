//! Episodes that outside agents play at the same time, each with its own state, seed and directives.
//!
//! An agent learns only what a turn holds, which says nothing of faults, sources or findings.

mod episode;
mod queue;
mod refusal;
mod store_writer;
#[cfg(test)]
pub mod tests;

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};
use std::time::Duration;

pub use episode::{AgentCall, Episode, Host, Responder, Served, Turn};
pub use queue::ModelQueue;
pub use refusal::Refusal;
use serde::Deserialize;
pub use store_writer::StoreWriter;

use self::episode::Backend;
use crate::lab::agent::{Agent, Ending};
use crate::lab::tasks::Dealer;
use crate::sim::episode::{Entry, Settings, Trajectory};
use crate::sim::scenario::action::{MAX_ACTION_BYTES, Message, Speaker};
use crate::sim::scenario::{Directive, Scenario};
use crate::sim::text::{abbreviate, fold, hex, suggestion};

const IDLE_LIFETIME: Duration = Duration::from_secs(30 * 60);
const SHARED_EPISODE: &str = "shared";
const CLOSED_KEYS_KEPT: usize = 4096;
const MAX_ID_BYTES: usize = 128;
const MAX_DIRECTIVES: usize = 64;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub episodes: usize,
    pub steps: usize,
}

/// What whoever runs an agent may choose for its episode.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EpisodeOptions {
    #[serde(default, alias = "episode", deserialize_with = "id_or_number")]
    pub episode_id: Option<String>,
    pub scenario: Option<String>,
    pub seed: Option<u64>,
    pub variant: Option<String>,
    #[serde(default)]
    pub steer: Vec<Directive>,
    /// In place of the one that a recorded environment's stand-in was written with.
    pub task: Option<String>,
    /// The scenario with a task dealt for it, in place of the one that is served.
    #[serde(skip)]
    pub dealt: Option<Arc<Scenario>>,
}

/// Trainers often number their episodes.
fn id_or_number<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    match serde_json::Value::deserialize(deserializer)? {
        serde_json::Value::Null => Ok(None),
        serde_json::Value::String(id) => Ok(Some(id)),
        serde_json::Value::Number(number) => Ok(Some(number.to_string())),
        _ => Err(serde::de::Error::custom("an episode's id is a string or a number")),
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self { episodes: 256, steps: 200 }
    }
}

pub struct Arena {
    /// The first is the default. An agent can name no other, and so no file.
    scenarios: RwLock<Vec<Arc<Scenario>>>,
    pub limits: Limits,
    settings: Settings,
    backend: Arc<Backend>,
    episodes: Mutex<Episodes>,
    /// By scenario, where each seed has a task of its own.
    dealers: HashMap<String, Arc<Mutex<Dealer>>>,
}

#[derive(Default)]
struct Episodes {
    open: HashMap<String, Arc<Episode>>,
    /// The latest keys to be closed or left idle. A client that still uses one must not get a fresh episode unawares.
    closed: VecDeque<String>,
}

impl Episodes {
    fn close(&mut self, key: &str) {
        if self.open.remove(key).is_some() {
            self.closed.push_front(key.to_owned());
            self.closed.truncate(CLOSED_KEYS_KEPT);
        }
    }

    fn insert(&mut self, key: &str, episode: Episode, limit: usize) -> Result<Arc<Episode>, Refusal> {
        let is_abandoned = |episode: &Arc<Episode>| {
            Arc::strong_count(episode) == 1 && episode.idle_time() >= IDLE_LIFETIME && episode.id != SHARED_EPISODE
        };
        let abandoned: Vec<_> =
            self.open.iter().filter(|(_, episode)| is_abandoned(episode)).map(|(key, _)| key.clone()).collect();
        for key in abandoned {
            self.close(&key);
        }
        if self.open.len() >= limit && !self.open.contains_key(key) {
            return Err(Refusal::Busy(format!("{} episodes are open, which is the limit", self.open.len())));
        }
        let episode = Arc::new(episode);
        self.open.insert(key.into(), episode.clone());
        Ok(episode)
    }
}

fn no_episode(key: &str) -> Refusal {
    let key = abbreviate(key, 80);
    Refusal::NoEpisode(format!(
        "there is no episode `{key}`; it may have been closed or idle too long, and /reset begins one"
    ))
}

impl Arena {
    pub fn new(
        scenarios: Vec<Arc<Scenario>>,
        settings: Settings,
        limits: Limits,
        responder: Responder,
        writer: Option<StoreWriter>,
    ) -> Self {
        let backend = Arc::new(Backend { responder, writer, log: Default::default() });
        Self {
            scenarios: scenarios.into(),
            limits,
            settings,
            backend,
            episodes: Mutex::default(),
            dealers: HashMap::new(),
        }
    }

    /// An episode of the dealer's scenario then gets the task of its seed. That of the usual seed is dealt now.
    pub fn deal_with(&mut self, dealer: Dealer) -> Result<(), Refusal> {
        let name = dealer.scenario().name.clone();
        let dealer = Mutex::new(dealer);
        self.revise(&name, &*self.backend.deal(&dealer, self.settings.sampler.seed)?);
        self.dealers.insert(name, dealer.into());
        Ok(())
    }

    /// Deals the task that the options call for, if any, while other episodes go on.
    pub async fn with_task(&self, options: EpisodeOptions) -> Result<EpisodeOptions, Refusal> {
        let dealer = self.dealers.get(&self.scenario(options.scenario.as_deref())?.name);
        let Some((dealer, seed)) = dealer.cloned().zip(options.seed) else { return Ok(options) };
        let backend = self.backend.clone();
        let dealt =
            tokio::task::spawn_blocking(move || backend.deal(&dealer, seed)).await.map_err(Refusal::failed)??;
        Ok(EpisodeOptions { dealt: Some(dealt), ..options })
    }

    fn episodes(&self) -> MutexGuard<'_, Episodes> {
        self.episodes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn scenario_names(&self) -> Vec<String> {
        self.scenarios
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .iter()
            .map(|scenario| scenario.name.clone())
            .collect()
    }

    /// Later episodes play `new`, if a scenario of that name is served.
    pub fn revise(&self, name: &str, new: &Scenario) {
        let mut scenarios = self.scenarios.write().unwrap_or_else(PoisonError::into_inner);
        for scenario in scenarios.iter_mut().filter(|scenario| scenario.name == name) {
            *scenario = Arc::new(new.clone());
        }
    }

    pub fn scenario(&self, name: Option<&str>) -> Result<Arc<Scenario>, Refusal> {
        let scenarios = self.scenarios.read().unwrap_or_else(PoisonError::into_inner);
        let found = scenarios.iter().find(|scenario| name.is_none_or(|name| fold(&scenario.name) == fold(name)));
        found.cloned().ok_or_else(|| {
            let name = abbreviate(name.unwrap_or_default(), 80);
            let names = scenarios.iter().map(|scenario| scenario.name.as_str());
            Refusal::Invalid(format!("`{name}` is not served here; {}", suggestion(&name, names)))
        })
    }

    /// An episode that only its caller can reach.
    pub fn begin(&self, options: EpisodeOptions) -> Result<Episode, Refusal> {
        let scenario = options.dealt.map_or_else(|| self.scenario(options.scenario.as_deref()), Ok)?;
        let id = options.episode_id;
        if id.as_ref().is_some_and(|id| id.is_empty() || id.len() > MAX_ID_BYTES)
            || options.steer.len() > MAX_DIRECTIVES
        {
            return Err(Refusal::Invalid(format!(
                "an episode takes an id of 1 to {MAX_ID_BYTES} bytes, and {MAX_DIRECTIVES} directives at most"
            )));
        }
        let variant = options.variant.map(|name| scenario.variant(&name)).transpose().map_err(Refusal::invalid)?;
        let mut trajectory = opened_with(&scenario, options.task)?;
        let mut settings = self.settings.clone();
        for directive in variant.into_iter().flatten().cloned().chain(options.steer) {
            trajectory.now.steering.add(&scenario, directive).map_err(Refusal::invalid)?;
        }
        settings.grounding = scenario.grounding.unwrap_or(settings.grounding);
        settings.sampler.seed = options.seed.unwrap_or(settings.sampler.seed);
        // Its clients do not know of episodes, and so cannot start another when this one is used up.
        let max_steps = if id.as_deref() == Some(SHARED_EPISODE) { usize::MAX } else { self.limits.steps };
        Ok(Episode::new(id.unwrap_or_else(new_key), trajectory, settings, max_steps, self.backend.clone()))
    }

    /// Keeps an episode under a key, in place of any that had it.
    pub fn keep(&self, key: &str, episode: Episode) -> Result<Arc<Episode>, Refusal> {
        self.episodes().insert(key, episode, self.limits.episodes)
    }

    /// The episode that a URL names, which its first request begins. One that has ended begins again only if it `may_restart`.
    pub fn find_or_begin(
        &self,
        key: &str,
        options: EpisodeOptions,
        may_restart: bool,
    ) -> Result<Arc<Episode>, Refusal> {
        let mut episodes = self.episodes();
        if let Some(episode) = episodes.open.get(key) {
            return Ok(episode.clone());
        }
        if !may_restart && episodes.closed.iter().any(|closed| closed == key) {
            return Err(no_episode(key));
        }
        episodes.insert(key, self.begin(options)?, self.limits.episodes)
    }

    /// For clients that name none.
    pub fn shared_episode(&self) -> Result<Arc<Episode>, Refusal> {
        let options = EpisodeOptions { episode_id: Some(SHARED_EPISODE.into()), ..EpisodeOptions::default() };
        self.find_or_begin(SHARED_EPISODE, options, true)
    }

    pub fn log_findings(&self, log: fn(&str)) {
        self.backend.log.get_or_init(|| log);
    }

    pub fn find(&self, key: &str) -> Result<Arc<Episode>, Refusal> {
        self.episodes().open.get(key).cloned().ok_or_else(|| no_episode(key))
    }

    pub fn close(&self, key: &str) {
        self.episodes().close(key);
    }

    pub fn open_episodes(&self) -> usize {
        self.episodes().open.len()
    }

    /// Plays one episode of the first scenario on this thread.
    pub fn drive(&self, agent: &mut dyn Agent, is_wanted: &dyn Fn() -> bool) -> anyhow::Result<Ending> {
        self.begin(EpisodeOptions::default())?.drive(agent, true, is_wanted)
    }
}

/// The task is the first message too, as in a log, so that a saved episode keeps it.
fn opened_with(scenario: &Arc<Scenario>, task: Option<String>) -> Result<Trajectory, Refusal> {
    let Some(text) = task else { return Ok(Trajectory::new(scenario.clone())) };
    if !scenario.partial_state || text.len() > MAX_ACTION_BYTES {
        return Err(Refusal::Invalid(format!(
            "only a scenario that was made from logs takes a task, of {MAX_ACTION_BYTES} bytes at most"
        )));
    }
    let mut with_task = Scenario::clone(scenario);
    with_task.task.clone_from(&text);
    let mut trajectory = Trajectory::new(Arc::new(with_task));
    trajectory.add(None, Entry::Message(Message { speaker: Speaker::User, text })).map_err(Refusal::invalid)?;
    Ok(trajectory)
}

/// Nobody can guess one, so it also keeps agents out of each other's episodes.
pub fn new_key() -> String {
    hex(&rand::random::<[u8; 16]>())
}
