//! Chooses among candidate rules, and keeps one only if the choice holds on episodes that it was not made from.

use std::fmt;
use std::hash::Hash;

use indexmap::{IndexMap, IndexSet};

use crate::sim::text::counted;

const FOLDS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Support {
    /// The steps that the rule gave rightly while they were held out.
    pub held: usize,
    pub steps: usize,
}

impl Support {
    /// One step can show a rule, and cannot test it.
    pub fn is_whole(self) -> bool {
        self.held == self.steps && self.steps > 1
    }
}

impl fmt::Display for Support {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self { steps: 1, .. } => write!(formatter, "1 step, so not tested"),
            Self { held, steps } if held == steps => write!(formatter, "{}", counted(steps, "step")),
            Self { held, steps } => write!(formatter, "{held} of {steps} steps"),
        }
    }
}

/// Logs have slips and rare cases, so a rule may miss one step in ten.
pub fn is_most(part: usize, whole: usize) -> bool {
    whole > 0 && 10 * part >= 9 * whole
}

/// The earliest of equals, with its count.
pub fn commonest<T: Hash + Eq>(items: impl IntoIterator<Item = T>) -> Option<(T, usize)> {
    let mut counts = IndexMap::<T, usize>::new();
    for item in items {
        *counts.entry(item).or_default() += 1;
    }
    counts.into_iter().rev().max_by_key(|&(_, count)| count)
}

/// The simplest candidates come first, and win a tie. `episodes` has each step's episode, and `fits` takes a step's index.
pub fn choose<T>(candidates: Vec<T>, episodes: &[usize], fits: impl Fn(&T, usize) -> bool) -> Option<(T, Support)> {
    let steps = episodes.len();
    let distinct: IndexSet<_> = episodes.iter().collect();
    // A recording may be all one episode, and its steps are then held out one from another.
    let fold_of = |step: usize| distinct.get_index_of(&episodes[step]).filter(|_| distinct.len() > 1).unwrap_or(step);
    let mut hits = vec![[0; FOLDS]; candidates.len()];
    for (candidate, hits) in candidates.iter().zip(&mut hits) {
        for step in (0..steps).filter(|&step| fits(candidate, step)) {
            hits[fold_of(step) % FOLDS] += 1;
        }
    }
    let best_without = |fold: Option<usize>| {
        let count = |index: usize| hits[index].iter().sum::<usize>() - fold.map_or(0, |fold| hits[index][fold]);
        (0..hits.len()).rev().max_by_key(|&index| count(index)).filter(|&index| count(index) > 0)
    };
    let best = best_without(None)?;
    let held = match steps {
        1 => 1,
        _ => (0..FOLDS).filter_map(|fold| Some(hits[best_without(Some(fold))?][fold])).sum(),
    };
    let chosen = candidates.into_iter().nth(best)?;
    is_most(held, steps).then_some((chosen, Support { held, steps }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_that_fits_only_the_episode_that_suggested_it_is_dropped() {
        let episodes = [vec![0; 19], vec![1]].concat();
        assert_eq!(choose(vec![0, 1], &episodes, |&episode, step| episodes[step] == episode), None);
    }

    #[test]
    fn the_simpler_of_two_rules_that_fit_is_kept() {
        assert_eq!(
            choose(vec!["simple", "ornate"], &[0, 1, 2], |_, _| true),
            Some(("simple", Support { held: 3, steps: 3 }))
        );
    }
}
