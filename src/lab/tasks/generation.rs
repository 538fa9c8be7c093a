//! Plays a range of seeds into the store, one episode for each.

use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde::Serialize;

use super::deal::score;
use super::{Deal, Dealer, Finish, Undealt, take_step};
use crate::data::formats::native::Archive;
use crate::data::store::Store;
use crate::lab::agent::{self, Ending};
use crate::lab::observer::Observer;
use crate::lab::rank::Candidate;
use crate::sim::episode::{Entry, Settings, Step, Trajectory};
use crate::sim::scenario::Action;
use crate::sim::scenario::action::{Message, Speaker};
use crate::sim::scenario::load::ScenarioCopy;
use crate::sim::text::digest;

/// If so many seeds in a row give nothing, the rest will do no better.
const MAX_MISSES_IN_A_ROW: usize = 5;

pub struct Generation<'a> {
    pub dealer: Dealer,
    pub settings: Settings,
    /// With none, the reference solution plays.
    pub agent: Option<OwnAgent<'a>>,
    /// A digest of all that decides an episode but its seed.
    pub setup: String,
}

pub struct OwnAgent<'a> {
    pub candidate: &'a Candidate,
    pub timeout: Duration,
    pub max_steps: usize,
}

#[derive(Debug, Default, Serialize)]
pub struct Tally {
    /// These count what this run added.
    pub trajectories: usize,
    pub steps: usize,
    pub solved: usize,
    pub faulted: usize,
    /// Those that hold a worse recovery too.
    pub pairs: usize,
    /// Seeds whose episodes were in the store already.
    pub kept: usize,
    /// Seeds that gave no episode.
    pub skipped: Vec<u64>,
}

impl Generation<'_> {
    pub fn run(
        &mut self,
        seeds: Range<u64>,
        store: &mut Store,
        finish: &mut Finish,
        observer: &mut dyn Observer,
    ) -> Result<Tally> {
        let copy = Arc::new(ScenarioCopy::of(self.dealer.scenario())?);
        let count = seeds.end - seeds.start;
        let mut tally = Tally::default();
        let mut misses = 0;
        for (done, seed) in seeds.enumerate() {
            let stopped = || format!("stopped at seed {seed}; the same command goes on from there");
            ensure!(!observer.is_interrupted(), stopped());
            let uid = digest(format!("{} {seed}", self.setup).as_bytes())[..24].to_owned();
            if store.has_trajectory(&uid)? {
                tally.kept += 1;
                continue;
            }
            observer.advanced(done as f64 / count as f64, format!("episode {} of {count}", done + 1));
            let trajectory = match self.episode(seed, finish, &|| !observer.is_interrupted()) {
                Ok(trajectory) => trajectory,
                Err(error) if error.is::<Undealt>() && misses + 1 < MAX_MISSES_IN_A_ROW => {
                    observer.note(format!("note: skipped, since {error}"));
                    tally.skipped.push(seed);
                    misses += 1;
                    continue;
                }
                Err(error) if error.is::<Undealt>() => return Err(error),
                Err(error) => return Err(error.context(stopped())),
            };
            misses = 0;
            tally.count(&trajectory);
            let player = self.agent.as_ref().map_or("the reference solution", |_| "an agent");
            store.add(&[Archive::of(&trajectory, uid, format!("task {seed}, by {player}"), copy.clone())])?;
        }
        Ok(tally)
    }

    fn episode(&mut self, seed: u64, finish: &mut Finish, is_wanted: &dyn Fn() -> bool) -> Result<Trajectory> {
        let deal = self.dealer.deal(seed, finish)?;
        let mut settings = self.settings.clone();
        settings.sampler.seed = seed;
        if let Some(agent) = &self.agent {
            return agent.play(&deal, &settings, finish, is_wanted);
        }
        let trajectory = deal.solve(&settings, finish)?;
        ensure!(
            score(&trajectory) == 1.0,
            Undealt(format!("the reference solution failed task {seed} when the model played it"))
        );
        Ok(trajectory)
    }
}

impl OwnAgent<'_> {
    fn play(
        &self,
        deal: &Deal,
        settings: &Settings,
        finish: &mut Finish,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<Trajectory> {
        let scenario = Arc::new(deal.scenario.with_short_waits());
        let mut trajectory = Trajectory::new(scenario.clone());
        let mut agent = self.candidate.start(&scenario, settings.sampler.seed, self.timeout)?;
        let mut replied: Option<Instant> = None;
        let mut step = |action: &Action| {
            let waited = replied.map(|replied| replied.elapsed().as_secs_f64());
            let (step, observation) = take_step(&trajectory.now, action, settings, finish)?;
            let text = observation.text();
            trajectory.add(trajectory.head(), Entry::call(Step { waited, ..step }, observation))?;
            replied = Some(Instant::now());
            Ok((trajectory.branch().len() < self.max_steps).then_some(text))
        };
        let ending = agent::play(&mut *agent, &mut step, is_wanted)?;
        ensure!(ending != Ending::Stopped, "interrupted");
        if let (Ending::Failed(why), true) = (&ending, trajectory.nodes().is_empty()) {
            return Err(Undealt(format!("the agent failed before its first call: {why}")).into());
        }
        if !ending.answer().trim().is_empty() {
            let answer = Message { speaker: Speaker::Agent, text: ending.answer().trim().to_owned() };
            trajectory.add(trajectory.head(), Entry::Message(answer))?;
        }
        Ok(trajectory)
    }
}

impl Tally {
    fn count(&mut self, trajectory: &Trajectory) {
        let steps: Vec<_> = trajectory.nodes().iter().filter_map(|node| node.entry.as_call()).collect();
        self.trajectories += 1;
        self.steps += steps.len();
        self.solved += usize::from(score(trajectory) == 1.0);
        self.faulted += usize::from(steps.iter().any(|(step, _)| step.fault.is_some()));
        self.pairs += usize::from(trajectory.notes.values().any(|notes| notes.is_counterexample));
    }
}
