//! Deals tasks for a scenario. A seed gives starting records, a request in a user's words, checks and a solution.

mod arguments;
mod checks;
mod errand;
pub mod generation;
mod hazard;
mod naming;
mod pool;
mod question;
mod reference;
mod shelf;
mod stock;
#[cfg(test)]
mod tests;
mod usage;
mod walk;
mod wording;

use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
pub use hazard::Hazards;
use indexmap::IndexMap;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use self::errand::Errand;
use self::pool::Pool;
use self::reference::{Flaw, Solver};
use self::shelf::Shelves;
use self::stock::Stock;
use self::usage::Usage;
use self::walk::Walk;
use crate::prompt::{Placeholder, WorldModel, finish_all};
use crate::sim::episode::plan::{Plan, Played, plan};
use crate::sim::episode::{EpisodeState, Settings, Trajectory};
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
const TOOLS_NAMED: usize = 3;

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
    shelves: Shelves,
    usages: Vec<Usage>,
    /// The tools that no task calls, by the reason.
    pub left_out: IndexMap<&'static str, Vec<String>>,
    pool: Pool,
}

/// A task, with what its reference solution needs to know.
pub struct Deal {
    /// As the task has it.
    pub scenario: Arc<Scenario>,
    pub task: Arc<Task>,
    errands: Vec<Errand>,
    is_careful: bool,
}

impl Dealer {
    pub fn new(scenario: &Arc<Scenario>, settings: &Settings, hazards: Hazards) -> Result<Self> {
        let scenario = scenario.undealt().clone();
        hazards.check(&scenario)?;
        let mut shelves = Shelves::of(&scenario);
        let mut usages = Vec::new();
        let mut left_out = IndexMap::<_, Vec<_>>::new();
        for (index, tool) in scenario.tools.iter().enumerate() {
            match Usage::of(index, &scenario, &mut shelves) {
                Ok(usage) => usages.push(usage),
                Err(why) => left_out.entry(why).or_default().push(tool.name.clone()),
            }
        }
        // Of `list_articles` and `list_articles_feed`, a solution tries the plainer first.
        usages.sort_by_key(|usage| scenario.tools[usage.tool].name.len());
        let read: Vec<_> = usages.iter().filter(|usage| usage.kind.only_reads()).map(|usage| usage.shelf).collect();
        for usage in usages.extract_if(.., |usage| usage.shelf.is_some() && !read.contains(&usage.shelf)) {
            let why = "no read shows its effect, so an agent could not tell whether a lost call went through";
            left_out.entry(why).or_default().push(scenario.tools[usage.tool].name.clone());
        }
        let mut calm = Scenario::clone(&scenario);
        calm.directives.clear();
        let calm = Arc::new(calm);
        let pool = Pool::new(calm.clone(), settings);
        let mut settings = Settings { grounding: Grounding::State, ..settings.clone() };
        settings.sampler.seed = 0;
        let dealer = Self { scenario, calm, settings, hazards, shelves, usages, left_out, pool };
        ensure!(!dealer.usages.is_empty(), "no task can be made: {}", dealer.omissions().join("; "));
        Ok(dealer)
    }

    /// A line for each reason that tools are left out.
    pub fn omissions(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (why, tools) in &self.left_out {
            let more = tools.len().checked_sub(TOOLS_NAMED + 1).map(|more| format!(" and {} more", more + 1));
            let named = tools[..tools.len().min(TOOLS_NAMED)].join(", ");
            lines.push(format!("{named}{} left out, since {why}", more.unwrap_or_default()));
        }
        lines.extend(self.scenario.tools.is_empty().then(|| "the scenario has no tools".to_owned()));
        lines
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
            let faulted = Deal::new(&self.calm, task.clone(), errands.clone(), is_careful)?;
            if unfaulted.is_fair(&self.settings) && (!is_faulted || faulted.rehearsal_passes(&errands, &self.settings))
            {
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
        let Self { calm, shelves, usages, pool, settings, .. } = self;
        pool.begin_task();
        let length = LENGTHS.choose_weighted(rng, |&(_, weight)| weight)?.0;
        let is_impossible = rng.random_bool(IMPOSSIBLE);
        let first = usages.choose(rng).context("no tool is left")?;
        let mut main: Vec<_> = first.shelves().collect();
        let related = usages
            .iter()
            .filter(|usage| usage.shelf != first.shelf && usage.shelves().any(|shelf| Some(shelf) == first.shelf));
        main.extend(
            related
                .collect::<Vec<_>>()
                .choose(rng)
                .filter(|_| length > 1)
                .into_iter()
                .flat_map(|usage| usage.shelves()),
        );
        let records = Stock { scenario: calm, shelves, pool, finish, seed }.deal(&main, rng)?;

        // Its one check makes the episode keep the places that change.
        let tally = Check { name: String::new(), check: "changed".into(), weight: 1.0 };
        let mut task = Task { seed, records, checks: vec![tally], ..Task::default() };
        let now = EpisodeState::start(calm.with_task(task.clone().into())?.into());
        let is_stocked =
            |usage: &&Usage| usage.shelves().all(|shelf| main.contains(&shelf) || !shelves.0[shelf].is_dealt);
        let stocked: Vec<_> = usages.iter().filter(is_stocked).collect();
        let mut walk = Walk {
            shelves,
            usages,
            pool,
            finish,
            settings,
            seed,
            rng,
            now,
            errands: Vec::new(),
            grown: Default::default(),
            names: Vec::new(),
        };
        if !walk.add(first, is_impossible && length == 1)? {
            return Ok(None);
        }
        while walk.wants_more(length) {
            let wants_refusal = is_impossible && walk.errands.len() + 1 >= length;
            let mut choices = stocked.clone();
            choices.retain(|usage| !wants_refusal || !usage.kind.only_reads());
            choices.shuffle(walk.rng);
            if !walk.add_any(&choices, wants_refusal)? {
                break;
            }
        }

        let Walk { errands, now, grown, .. } = walk;
        task.checks = checks::checks(&errands, &now.changed(), &grown, &now.state.data);
        let mut asked = Vec::new();
        for errand in &errands {
            task.requests.push(Request { kind: errand.kind(), tool: errand.call.name.clone() });
            task.solution.extend(errand.searches.iter().chain([&errand.call]).map(Action::to_string));
            let mut facts: Vec<_> = errand.facts().iter().map(|fact| fact.value.to_text()).collect();
            facts.sort();
            asked.push(format!("{} {facts:?}", errand.call));
        }
        asked.sort();
        task.key = digest(asked.join("\n").as_bytes())[..16].to_owned();
        task.model = self.pool.author();
        Ok(Some((task, errands)))
    }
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

fn score(trajectory: &Trajectory) -> f64 {
    trajectory.now.reward().map_or(0.0, |reward| reward.value)
}

impl Deal {
    fn new(scenario: &Arc<Scenario>, task: Task, errands: Vec<Errand>, is_careful: bool) -> Result<Self> {
        let task = Arc::new(task);
        Ok(Self { scenario: scenario.with_task(task.clone())?.into(), task, errands, is_careful })
    }

    fn rehearsal_passes(&self, errands: &[Errand], settings: &Settings) -> bool {
        let trajectory = &mut Trajectory::new(self.scenario.clone());
        let solved = Solver {
            trajectory,
            settings,
            finish: &mut finishing(&mut Placeholder),
            is_careful: self.is_careful,
            flaw: None,
        }
        .solve(errands);
        solved.is_ok() && score(trajectory) == 1.0
    }

    /// Whether the reference solution passes, while doing nothing fails, and so does botching any one request.
    fn is_fair(&self, settings: &Settings) -> bool {
        let with_botched = |index: usize| {
            let mut errands = self.errands.clone();
            errands[index] = errands[index].botched();
            errands
        };
        self.rehearsal_passes(&self.errands, settings)
            && score(&Trajectory::new(self.scenario.clone())) < 1.0
            && (0..self.errands.len()).all(|index| !self.rehearsal_passes(&with_botched(index), settings))
    }

    /// Plays the reference solution. If a fault fires, a worse recovery from it stands on a branch of its own.
    pub fn solve(&self, settings: &Settings, finish: &mut Finish) -> Result<Trajectory> {
        let Self { errands, is_careful, .. } = self;
        let mut good = Trajectory::new(self.scenario.clone());
        Solver { trajectory: &mut good, settings, finish, is_careful: *is_careful, flaw: None }.solve(errands)?;
        let is_faulted =
            |node: &usize| good.nodes()[*node].entry.as_call().is_some_and(|(step, _)| step.fault.is_some());
        let Some(faulted) = good.branch().iter().copied().find(is_faulted) else { return Ok(good) };
        let mut flaws = <Flaw as strum::VariantArray>::VARIANTS.to_vec();
        flaws.shuffle(&mut ChaCha8Rng::seed_from_u64(self.task.seed));
        for flaw in flaws {
            let mut both = good.clone();
            Solver { trajectory: &mut both, settings, finish, is_careful: *is_careful, flaw: Some(flaw) }
                .solve(errands)?;
            let fork = good.nodes().len();
            let follows_fault = both.branch().contains(&faulted) && both.branch().contains(&fork);
            if follows_fault && score(&both) < score(&good) {
                let notes = both.notes.entry(fork).or_default();
                notes.name = flaw.describe().to_owned();
                notes.is_counterexample = true;
                both.move_to(good.head())?;
                return Ok(both);
            }
        }
        Ok(good)
    }
}
