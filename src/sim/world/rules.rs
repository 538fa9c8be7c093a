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

/// The rules' indices by the words that they share with a call. Hidden preconditions have no say.
pub fn rules_by_words(scenario: &Scenario, action: &Action) -> Vec<usize> {
    overlaps(scenario, action).into_iter().map(|(rule, _)| rule).collect()
}

/// The few to check one by one, by words alone: those that name the call's verb, or for a write, failing that, its noun.
pub fn rules_named(scenario: &Scenario, action: &Action) -> Vec<usize> {
    let writes = scenario.tool(&action.name).is_some_and(|tool| !tool.is_read_only());
    let mut overlaps = overlaps(scenario, action);
    let has_verb = overlaps.iter().any(|(_, overlap)| overlap.verb);
    overlaps.retain(|(_, overlap)| overlap.verb || writes && (overlap.arguments > 0 || !has_verb && overlap.nouns > 0));
    overlaps.into_iter().take(MAX_CHECKED).map(|(rule, _)| rule).collect()
}

/// What a rule shares with a call, weightiest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Overlap {
    verb: bool,
    nouns: usize,
    arguments: usize,
    description: usize,
}

fn overlaps(scenario: &Scenario, action: &Action) -> Vec<(usize, Overlap)> {
    let named = words(&action.name);
    let (verb, nouns) = named.split_at(named.len().min(1));
    let mut arguments: Vec<_> = action.arguments.keys().flat_map(|name| words(name)).collect();
    arguments.retain(|word| !named.contains(word));
    let described = words(scenario.tool(&action.name).map_or("", |tool| &tool.description));
    let overlap = |rule: &String| {
        let own = words(rule);
        let shared = |names: &[String], shortest: usize| {
            names.iter().filter(|name| name.len() >= shortest && own.iter().any(|word| is_form_of(word, name))).count()
        };
        Overlap {
            verb: shared(verb, 3) > 0,
            nouns: shared(nouns, 3),
            arguments: shared(&arguments, 3),
            description: shared(&described, 4),
        }
    };
    let mut overlaps: Vec<_> = scenario.rules.iter().map(overlap).enumerate().collect();
    overlaps.sort_by_key(|&(_, overlap)| std::cmp::Reverse(overlap));
    overlaps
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
