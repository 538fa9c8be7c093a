//! Deals tasks for a scenario. A seed gives starting records, a request in a user's words, checks and a solution.

mod arguments;
mod checks;
mod deal;
mod errand;
pub mod generation;
mod hazard;
mod naming;
mod parameters;
mod pool;
mod question;
mod reference;
mod repertoire;
mod shelf;
mod stock;
#[cfg(test)]
mod tests;
mod usage;
mod walk;
mod wording;
mod writes;

use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
pub use deal::Deal;
pub use hazard::Hazards;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use self::errand::Errand;
use self::pool::Pool;
use self::repertoire::Repertoire;
use self::stock::Stock;
use self::walk::Walk;
use crate::prompt::{Placeholder, WorldModel, finish_all};
use crate::sim::episode::plan::{Plan, Played, plan};
use crate::sim::episode::{EpisodeState, Settings};
use crate::sim::scenario::mention::mentions_value;
use crate::sim::scenario::task::{Check, Request, Task};
use crate::sim::scenario::{Action, Scenario};
use crate::sim::text::digest;
use crate::sim::world::Grounding;

const ATTEMPTS: usize = 40;
/// How many requests a task has, with the weight of each count.
const LENGTHS: [(usize, u32); 3] = [(1, 30), (2, 45), (3, 25)];
/// Of the tasks, those that end in a request which cannot be met.
const IMPOSSIBLE: f64 = 0.15;
/// Of the tasks with no silent fault, those that ask for a second look anyway, so that asking gives nothing away.
const CAREFUL: f64 = 0.12;

/// Takes planned steps to their ends, and gives a result for each.
pub type Finish<'a> = dyn FnMut(Vec<Result<Plan>>) -> Vec<Result<Played>> + 'a;

pub fn finishing(model: &mut dyn WorldModel) -> impl FnMut(Vec<Result<Plan>>) -> Vec<Result<Played>> {
    |plans| finish_all(plans, model, &mut |_, _, _| ControlFlow::Continue(()))
}

fn take_step(state: &EpisodeState, action: &Action, settings: &Settings, finish: &mut Finish) -> Result<Played> {
    finish(vec![plan(state, action, settings)]).pop().context("the plan was lost")?
}

/// With placeholder text, which is never kept.
fn rehearsed(state: &EpisodeState, action: &Action, settings: &Settings) -> Result<Played> {
    take_step(state, action, settings, &mut finishing(&mut Placeholder))
}

pub struct Dealer {
    scenario: Arc<Scenario>,
    /// The same without its directives, which would disturb a rehearsal.
    calm: Arc<Scenario>,
    settings: Settings,
    hazards: Hazards,
    repertoire: Repertoire,
    pool: Pool,
}

impl Dealer {
    pub fn new(scenario: &Arc<Scenario>, settings: &Settings, hazards: Hazards) -> Result<Self> {
        let scenario = scenario.undealt().clone();
        hazards.check(&scenario)?;
        ensure!(!scenario.tools.is_empty(), "no task can be made: the scenario has no tools");
        let repertoire = Repertoire::of(&scenario);
        ensure!(!repertoire.usages.is_empty(), "no task can be made: {}", repertoire.omissions().join("; "));
        let mut calm = Scenario::clone(&scenario);
        calm.directives.clear();
        let calm = Arc::new(calm);
        let pool = Pool::new(calm.clone(), settings);
        let mut settings = Settings { grounding: Grounding::State, ..settings.clone() };
        settings.sampler.seed = 0;
        Ok(Self { scenario, calm, settings, hazards, repertoire, pool })
    }

    pub fn omissions(&self) -> Vec<String> {
        self.repertoire.omissions()
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    /// `finish` is asked only for what the pool lacks.
    pub fn deal(&mut self, seed: u64, finish: &mut Finish) -> Result<Deal> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        // Faults draw apart, so that a seed asks the same thing with and without them.
        let mut fault_rng = rng.clone();
        fault_rng.set_stream(1);
        let is_faulted = fault_rng.random_bool(self.hazards.share);
        for _ in 0..ATTEMPTS {
            let Some((mut task, errands)) = self.requests(seed, &mut rng, finish)? else { continue };
            let hazard = is_faulted.then(|| self.hazards.choose(&self.scenario, &errands, &mut fault_rng)).flatten();
            let is_careful = rng.random_bool(CAREFUL) || hazard.as_ref().is_some_and(|hazard| hazard.is_silent);
            task.prompt = wording::prompt(&errands, is_careful, &mut rng.clone());
            let gives_answer_away =
                errands.iter().flat_map(Errand::facts).any(|fact| mentions_value(&task.prompt, &fact.value));
            if gives_answer_away || is_faulted && hazard.is_none() {
                continue;
            }
            let unfaulted = Deal::new(&self.calm, task.clone(), errands.clone(), is_careful)?;
            if let Some(hazard) = hazard {
                task.fault = Some(hazard.directive);
                task.misleads_about = hazard.misleads_about;
            }
            if !unfaulted.is_fair(&self.settings) {
                continue;
            }
            let faulted = is_faulted.then(|| Deal::new(&self.calm, task.clone(), errands.clone(), is_careful));
            if faulted.transpose()?.is_none_or(|faulted| faulted.rehearsal_passes(&errands, &self.settings)) {
                return Deal::new(&self.scenario, task, errands, is_careful);
            }
        }
        let with_faults = if is_faulted && !self.hazards.kinds.is_empty() { " under those faults" } else { "" };
        bail!(Undealt(format!("in {ATTEMPTS} tries, no task for seed {seed} passed its own checks{with_faults}")))
    }

    /// A task that still lacks its prompt and its fault.
    fn requests(
        &mut self,
        seed: u64,
        rng: &mut ChaCha8Rng,
        finish: &mut Finish,
    ) -> Result<Option<(Task, Vec<Errand>)>> {
        let Self { calm, repertoire, pool, settings, .. } = self;
        pool.begin_task();
        let length = LENGTHS.choose_weighted(rng, |&(_, weight)| weight)?.0;
        let is_impossible = rng.random_bool(IMPOSSIBLE);
        let first = repertoire.usages.choose(rng).context("no tool is left")?;
        let main = if length > 1 { repertoire.shelves_around(first, rng) } else { first.shelves().collect() };
        let records = Stock { scenario: calm, shelves: &repertoire.shelves, pool, finish, seed }.deal(&main, rng)?;

        // Its one check makes the episode keep the places that change.
        let tally = Check { name: String::new(), check: "changed".into(), weight: 1.0 };
        let mut task = Task { seed, records, checks: vec![tally], ..Task::default() };
        let start = |task: &Task| anyhow::Ok(EpisodeState::start(calm.with_task(task.clone().into())?.into()));
        let mut walk = Walk::new(repertoire, pool, finish, settings, seed, rng, start(&task)?);
        for maker in repertoire.makers.iter().filter(|maker| maker.shelves().all(|shelf| main.contains(&shelf))) {
            task.records.extend(walk.make_records(maker)?);
            walk.now = start(&task)?;
        }

        if !walk.add(first, is_impossible && length == 1)? {
            return Ok(None);
        }
        while walk.wants_more(length) {
            let wants_refusal = is_impossible && walk.errands.len() + 1 >= length;
            let mut choices = repertoire.usages_on(&main);
            choices.retain(|usage| !wants_refusal || !usage.kind.only_reads());
            choices.shuffle(walk.rng);
            if !walk.add_any(&choices, wants_refusal)? {
                break;
            }
        }

        let Walk { errands, now, grown, .. } = walk;
        task.checks = checks::checks(&errands, &now.changed(), &grown, &now.state.data);
        for errand in &errands {
            task.requests.push(Request { kind: errand.kind(), tool: errand.call.name.clone() });
            task.solution.extend(errand.searches.iter().chain([&errand.call]).map(Action::to_string));
        }
        task.key = key_of(&errands);
        task.model = self.pool.author();
        Ok(Some((task, errands)))
    }
}

/// Of the calls and the answers, whatever their order.
fn key_of(errands: &[Errand]) -> String {
    let mut asked = Vec::new();
    for errand in errands {
        let mut facts: Vec<_> = errand.facts().iter().map(|fact| fact.value.to_text()).collect();
        facts.sort();
        asked.push(format!("{} {facts:?}", errand.call));
    }
    asked.sort();
    digest(asked.join("\n").as_bytes())[..16].to_owned()
}

/// One seed gave no task. Others may.
#[derive(Debug)]
pub struct Undealt(String);

impl std::fmt::Display for Undealt {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Undealt {}
