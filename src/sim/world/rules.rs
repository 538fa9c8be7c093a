//! Which of a scenario's rules bear on a call.

use indexmap::IndexSet;

use crate::sim::scenario::{Action, Scenario};
use crate::sim::text::words;

const ENFORCED: usize = 100;
/// For a word of the tool's name. One of its description counts 1.
const NAMED: usize = 4;
const MAX_CHECKED: usize = 3;

/// The rules' indices: those that the tool enforces, then those that share most words with it.
pub fn rules_by_relevance(scenario: &Scenario, action: &Action) -> Vec<usize> {
    ranked(scenario, action).into_iter().map(|(rule, _)| rule).collect()
}

/// The few that are worth checking one by one: the tool's own, and for a write the prose rules that speak of it.
pub fn rules_to_check(scenario: &Scenario, action: &Action) -> Vec<usize> {
    let writes = scenario.tool(&action.name).is_some_and(|tool| !tool.is_read_only());
    let bears = |&(rule, relevance): &(usize, usize)| {
        relevance >= ENFORCED || writes && relevance >= NAMED && scenario.enforcers(rule).next().is_none()
    };
    ranked(scenario, action).into_iter().filter(bears).take(MAX_CHECKED).map(|(rule, _)| rule).collect()
}

fn ranked(scenario: &Scenario, action: &Action) -> Vec<(usize, usize)> {
    let tool = scenario.tool(&action.name);
    let (named, described) = (words(&action.name), words(tool.map_or("", |tool| &tool.description)));
    let relevance = |(index, rule): (usize, &String)| {
        let enforced = tool.is_some_and(|tool| scenario.enforcers(index).any(|enforcer| enforcer.name == tool.name));
        let own: IndexSet<_> = words(rule).into_iter().filter(|word| word.len() > 3).collect();
        let shared = |word: &String| {
            NAMED * usize::from(named.iter().any(|name| is_form_of(word, name))) + usize::from(described.contains(word))
        };
        (index, ENFORCED * usize::from(enforced) + own.iter().map(shared).sum::<usize>().min(ENFORCED - 1))
    };
    let mut ranked: Vec<_> = scenario.rules.iter().enumerate().map(relevance).collect();
    ranked.sort_by_key(|&(_, relevance)| std::cmp::Reverse(relevance));
    ranked
}

/// Tools are named `cancel` and `verify`, where rules say "cancelled" and "verified".
fn is_form_of(word: &str, name: &str) -> bool {
    word == name || name.len() > 3 && word.starts_with(name.strip_suffix(['e', 'y']).unwrap_or(name))
}
