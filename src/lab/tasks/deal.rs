//! A dealt task: the test that it is fair, and its reference episode.

use std::sync::Arc;

use anyhow::Result;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::errand::Errand;
use super::reference::{Flaw, Solver};
use super::{Finish, finishing};
use crate::prompt::Placeholder;
use crate::sim::episode::{Settings, Trajectory};
use crate::sim::scenario::Scenario;
use crate::sim::scenario::task::Task;

/// A task, with what its reference solution needs to know.
pub struct Deal {
    /// As the task has it.
    pub scenario: Arc<Scenario>,
    pub task: Arc<Task>,
    pub(super) errands: Vec<Errand>,
    pub(super) is_careful: bool,
}

pub(super) fn score(trajectory: &Trajectory) -> f64 {
    trajectory.now.reward().map_or(0.0, |reward| reward.value)
}

impl Deal {
    pub(super) fn new(scenario: &Arc<Scenario>, task: Task, errands: Vec<Errand>, is_careful: bool) -> Result<Self> {
        let task = Arc::new(task);
        Ok(Self { scenario: scenario.with_task(task.clone())?.into(), task, errands, is_careful })
    }

    pub(super) fn rehearsal_passes(&self, errands: &[Errand], settings: &Settings) -> bool {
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
    pub(super) fn is_fair(&self, settings: &Settings) -> bool {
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
