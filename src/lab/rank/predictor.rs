//! Predicts an episode's reward from what can be seen of it: which things happened, and with which others.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::boosting::BoostedTrees;
use super::record::AnsweredCall;
use crate::sim::json::outline;
use crate::sim::text::words;

const FOLDS: usize = 5;
const MAX_FACTS: usize = 32;
const MAX_FACT_LETTERS: usize = 24;

/// A word that one task in this many has is part of their wording, and a rarer one is a name.
const COMMON_WORD: usize = 4;

/// A task, and the calls that were made for it.
pub type Episode<'a> = (&'a str, &'a [AnsweredCall]);

pub struct Predictor {
    common_words: HashSet<String>,
    fit: BoostedTrees,
    /// The share of the rewards' variance that it explains on logs held out of its fit.
    pub explained: f64,
}

/// Short values with no digit, such as statuses and flags. Ids and amounts would only be learned by heart.
fn facts(reply: &str) -> Vec<String> {
    let is_category =
        |text: &str| text.len() <= MAX_FACT_LETTERS && !text.contains(|letter: char| letter.is_ascii_digit());
    let facts = match outline(reply) {
        Some(root) => {
            let plain = root.leaves().filter(|part| is_category(&reply[part.bytes.clone()]));
            plain.map(|part| format!("{}={}", part.name(), &reply[part.bytes.clone()])).collect::<Vec<_>>()
        }
        None => words(reply).into_iter().filter(|word| is_category(word)).collect(),
    };
    facts.into_iter().take(MAX_FACTS).collect()
}

/// What a value is to the task, by the wording around its last mention: `add _ to *` for whoever is to be added.
fn role_of(value: &str, task: &[String], common_words: &HashSet<String>) -> Option<String> {
    let value = words(value);
    let start = task.windows(value.len().max(1)).rposition(|window| window == value)?;
    let word = |at: Option<usize>| {
        at.and_then(|at| task.get(at)).filter(|word| common_words.contains(*word)).map_or("*", String::as_str)
    };
    let end = start + value.len();
    Some(format!("{} _ {} {}", word(start.checked_sub(1)), word(Some(end)), word(Some(end + 1))))
}

/// The task's wording, and each call with its outcome: alone, with the roles of its arguments, with each fact of its
/// reply, and after each fact of the reply before.
fn features((task, episode): Episode, common_words: &HashSet<String>) -> BTreeSet<String> {
    let task = words(task);
    let mut features: BTreeSet<_> = task.iter().filter(|word| common_words.contains(*word)).cloned().collect();
    let mut before = Vec::new();
    for AnsweredCall { action, reply, outcome } in episode {
        let call = format!("{} {}", AnsweredCall::verb(action), outcome.word());
        let values = action.arguments.values().filter_map(|value| value.as_str());
        let roles: Vec<_> = values.filter_map(|value| role_of(value, &task, common_words)).collect();
        features.extend((!roles.is_empty()).then(|| format!("{call} on {}", roles.join(", "))));
        let of_reply = facts(reply);
        features.extend(before.iter().map(|fact| format!("{fact} > {call}")));
        features.extend(of_reply.iter().map(|fact| format!("{call} > {fact}")));
        features.insert(call);
        before = of_reply;
    }
    features
}

impl Predictor {
    /// The rewards must differ, and be more than the folds.
    pub fn fit(episodes: &[(Episode, f64)]) -> Self {
        let mut counts = HashMap::<String, usize>::new();
        for word in episodes.iter().flat_map(|((task, _), _)| HashSet::<String>::from_iter(words(task))) {
            *counts.entry(word).or_default() += 1;
        }
        counts.retain(|_, count| COMMON_WORD * *count >= episodes.len());
        let common_words = counts.into_keys().collect();
        let rows: Vec<_> =
            episodes.iter().map(|&(episode, reward)| (features(episode, &common_words), reward)).collect();
        let mean = rows.iter().map(|row| row.1).sum::<f64>() / rows.len() as f64;
        let missed = |fold: usize| {
            let part = |held_out: bool| {
                rows.iter()
                    .enumerate()
                    .filter(move |(index, _)| (index % FOLDS == fold) == held_out)
                    .map(|(_, row)| row)
            };
            let fit = BoostedTrees::fit(&part(false).collect::<Vec<_>>());
            part(true).map(|(features, reward)| (fit.value(features) - reward).powi(2)).sum::<f64>()
        };
        let explained =
            1.0 - (0..FOLDS).map(missed).sum::<f64>() / rows.iter().map(|row| (row.1 - mean).powi(2)).sum::<f64>();
        Self { common_words, fit: BoostedTrees::fit(&rows.iter().collect::<Vec<_>>()), explained }
    }

    pub fn value(&self, episode: Episode) -> f64 {
        self.fit.value(&features(episode, &self.common_words))
    }
}
