//! Gradient-boosted regression trees on yes-or-no features. A reward needs several things together, which a sum of
//! weights cannot say.

use std::collections::{BTreeSet, HashMap};

const TREES: usize = 60;
const DEPTH: usize = 4;
const LEARNING_RATE: f64 = 0.1;
const LEAST_IN_LEAF: usize = 3;
/// Below this, a split's gain is rounding.
const LEAST_GAIN: f64 = 1e-12;

/// The features that hold, and the target.
pub type Row = (BTreeSet<String>, f64);

pub struct BoostedTrees {
    mean: f64,
    trees: Vec<Tree>,
    range: [f64; 2],
}

enum Tree {
    Leaf(f64),
    Split { feature: String, with: Box<Tree>, without: Box<Tree> },
}

/// A row's features, and what the trees so far leave of its target.
type Residual<'a> = (&'a BTreeSet<String>, f64);

/// The feature that lowers the squared error most. The first by name wins a tie.
fn best_split<'a>(residuals: &[Residual<'a>], total: f64) -> Option<&'a String> {
    let mut holders = HashMap::<&String, (usize, f64)>::new();
    for &(features, residual) in residuals {
        for feature in features {
            let (count, sum) = holders.entry(feature).or_default();
            *count += 1;
            *sum += residual;
        }
    }
    let all = residuals.len();
    holders.retain(|_, (count, _)| (*count).min(all - *count) >= LEAST_IN_LEAF);
    let fitted = |count: usize, sum: f64| sum * sum / count as f64;
    let gain = |count, sum| fitted(count, sum) + fitted(all - count, total - sum) - fitted(all, total);
    let gains = holders.into_iter().map(|(feature, (count, sum))| (gain(count, sum), feature));
    let (gain, feature) = gains.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(a.1)))?;
    (gain > LEAST_GAIN).then_some(feature)
}

impl Tree {
    fn grow(residuals: &[Residual], depth: usize) -> Self {
        let total = residuals.iter().map(|(_, residual)| residual).sum();
        let split = if depth > 0 { best_split(residuals, total) } else { None };
        let Some(feature) = split else { return Self::Leaf(LEARNING_RATE * total / residuals.len() as f64) };
        let (with, without): (Vec<_>, Vec<_>) = residuals.iter().partition(|(features, _)| features.contains(feature));
        Self::Split {
            feature: feature.clone(),
            with: Self::grow(&with, depth - 1).into(),
            without: Self::grow(&without, depth - 1).into(),
        }
    }

    fn value(&self, features: &BTreeSet<String>) -> f64 {
        match self {
            Self::Leaf(value) => *value,
            Self::Split { feature, with, .. } if features.contains(feature) => with.value(features),
            Self::Split { without, .. } => without.value(features),
        }
    }
}

impl BoostedTrees {
    /// There must be a row.
    pub fn fit(rows: &[&Row]) -> Self {
        let targets = || rows.iter().map(|(_, target)| *target);
        let mean = targets().sum::<f64>() / rows.len() as f64;
        let mut residuals: Vec<Residual> = rows.iter().map(|(features, target)| (features, target - mean)).collect();
        let mut trees = Vec::new();
        for _ in 0..TREES {
            let tree = Tree::grow(&residuals, DEPTH);
            for (features, residual) in &mut residuals {
                *residual -= tree.value(features);
            }
            trees.push(tree);
        }
        Self { mean, trees, range: [targets().fold(f64::MAX, f64::min), targets().fold(f64::MIN, f64::max)] }
    }

    pub fn value(&self, features: &BTreeSet<String>) -> f64 {
        let [least, most] = self.range;
        (self.mean + self.trees.iter().map(|tree| tree.value(features)).sum::<f64>()).clamp(least, most)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reward_that_needs_a_call_to_suit_the_task_is_learned() {
        let row = |names: &[&str], target| (names.iter().map(|&name| name.to_owned()).collect(), target);
        let kinds: [Row; 4] =
            [row(&["leaving", "removed"], 1.0), row(&["leaving"], 0.0), row(&["removed"], 0.0), row(&[], 1.0)];
        let rows: Vec<_> = kinds.iter().zip([9, 4, 6, 5]).flat_map(|(kind, count)| vec![kind; count]).collect();
        let trees = BoostedTrees::fit(&rows);
        for (features, target) in &kinds {
            assert!((trees.value(features) - target).abs() < 0.01, "{features:?}");
        }
    }
}
