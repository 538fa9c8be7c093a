//! All that a rater sees of one step. Nothing in it says who or what wrote the observation.

use std::collections::HashSet;
use std::ops::Range;

use anyhow::{Context, Result};
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::repair::Review;
use super::trajectory::opening_request;
use super::{Entry, Trajectory};
use crate::sim::json::{Kind, outline, spaced};
use crate::sim::scenario::mention::mentions;
use crate::sim::scenario::{Action, Address, Data, Domain};
use crate::sim::text::abbreviate;
use crate::sim::world::FindingKind;
use crate::sim::world::rules::rules_by_relevance;

const RULES: usize = 4;
const EARLIER_TURNS: usize = 3;
const RELATED_TURNS: usize = 4;
const TURNS_SEARCHED: usize = 500;
/// A shorter argument, such as a page's number, turns up in replies that have nothing to do with it.
const SHORTEST_NAME: usize = 3;
const MAX_NAMES: usize = 16;
const TURN_LETTERS: usize = 400;
const CHANGES: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    /// The same in every store that holds the step.
    pub item: String,
    pub scenario: String,
    pub domain: Domain,
    #[serde(default)]
    pub task: String,
    /// The latest turns and those that bear on the call, the oldest first.
    pub earlier: Vec<String>,
    pub action: String,
    pub rules: Vec<String>,
    pub directives: Vec<String>,
    /// The records that the call is about, as they were before it.
    pub records: Vec<String>,
    pub changes: Vec<String>,
    /// The step's first revision, which is the one that ratings are about.
    pub observation: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mismatches: Vec<Mismatch>,
    /// The values that were compared with the record, and the others.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub checked: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unchecked: Vec<String>,
    /// Another reply to the same call, for a question of A against B.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rival: Option<Rival>,
}

/// Where the observation differs from its record.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mismatch {
    pub bytes: Range<usize>,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rival {
    pub item: String,
    pub observation: String,
}

impl Card {
    pub fn new(item: &str, trajectory: &Trajectory, node: usize) -> Result<Self> {
        let nodes = trajectory.nodes();
        let scenario = trajectory.scenario();
        let Some(Entry::Call { step, revisions }) = nodes.get(node).map(|node| &node.entry) else {
            anyhow::bail!("{item} is not a call")
        };
        let episode_state = trajectory.episode_state_before(node)?;
        let observation = revisions.first().context("it has no text")?.observation.text();
        // Worked out afresh, so that they look the same for a recorded step and a generated one.
        let about = scenario.tool(&step.action.name).and_then(|tool| {
            crate::sim::world::forecast::Forecast::new(scenario, tool, &step.action, &episode_state.state).ok()
        });
        let addresses = about.as_ref().map_or(&[][..], |forecast| &forecast.records);
        let records = addresses.iter().take(3).filter_map(|address| {
            Some(format!(
                "{address} = {}",
                abbreviate(&spaced(episode_state.state.data.get(address)?), 3 * TURN_LETTERS)
            ))
        });
        // A log's read reveals a record. Showing that as a change would mislead, and give away that it was recorded.
        let only_reveals =
            step.is_recorded() && scenario.tool(&step.action.name).is_some_and(|tool| tool.is_read_only());
        let changes = if only_reveals { Vec::new() } else { episode_state.changes_of(step, &observation) };
        // A log need not fit its scenario, and then there is no record to differ from.
        let Review { findings, compared } =
            episode_state.review(step, &observation, is_json(&observation)).unwrap_or_default();
        let mismatches = findings.into_iter().filter_map(|finding| {
            use FindingKind::*;
            let bytes =
                finding.span.filter(|_| matches!(finding.kind, State | History | CorruptedId | TypeCoercion))?;
            Some(Mismatch { bytes, message: finding.message })
        });
        let mut rules = rules_by_relevance(scenario, &step.action);
        rules.sort_by_key(|&rule| scenario.enforcers(rule).all(|tool| tool.name != step.action.name));
        let opening = opening_request(nodes).filter(|_| trajectory.holds_a_log());
        Ok(Self {
            task: abbreviate(opening.unwrap_or(&scenario.task).trim(), TURN_LETTERS),
            mismatches: mismatches.take(CHANGES).collect(),
            rival: None,
            item: item.to_owned(),
            scenario: scenario.name.clone(),
            domain: scenario.domain,
            earlier: earlier_turns(trajectory, node, &step.action, addresses),
            unchecked: uncompared(&observation, &compared),
            checked: compared.iter().map(|path| name_of_value(path)).collect(),
            action: step.action.to_string(),
            rules: rules.into_iter().take(RULES).map(|rule| scenario.rules[rule].trim().to_owned()).collect(),
            directives: step.firings.iter().map(|firing| firing.directive.to_string()).collect(),
            records: records.collect(),
            changes: changes.iter().take(CHANGES).map(|change| format!("{change:#}")).collect(),
            observation,
        })
    }

    /// Without what differs between a recorded step and a generated one for any reason but the reply's own words.
    pub fn for_study(mut self) -> Self {
        for text in
            std::iter::once(&mut self.observation).chain(self.rival.as_mut().map(|rival| &mut rival.observation))
        {
            if let Ok(json) = serde_json::from_str::<serde_json::Value>(text) {
                *text = spaced(&json);
            }
            *text = text.trim().to_owned();
        }
        self.checked.clear();
        self.unchecked.clear();
        Self { directives: Vec::new(), changes: Vec::new(), mismatches: Vec::new(), ..self }
    }
}

fn name_of_value(path: &[String]) -> String {
    if path.is_empty() { "the reply".into() } else { path.join(".") }
}

fn uncompared(observation: &str, compared: &[Vec<String>]) -> Vec<String> {
    let Some(root) = outline(observation) else {
        return vec![if compared.is_empty() { "the whole reply" } else { "any other text" }.into()];
    };
    let compared: HashSet<_> = compared.iter().collect();
    let values = root.leaves().filter(|leaf| leaf.kind == Kind::Scalar && !compared.contains(&leaf.path));
    values.map(|leaf| name_of_value(&leaf.path)).collect()
}

fn turn_text(entry: &Entry) -> String {
    match (entry, entry.as_call()) {
        (_, Some((step, revision))) => format!("{} → {}", step.action, revision.observation.text()),
        (Entry::Message(message), _) => message.to_string(),
        _ => String::new(),
    }
}

/// `records` are those that the call is about.
fn earlier_turns(trajectory: &Trajectory, node: usize, action: &Action, records: &[Address]) -> Vec<String> {
    let mut names: Vec<String> = match &action.command {
        Some(line) => line.split_whitespace().skip(1).map(str::to_owned).collect(),
        None => action.arguments.values().map(|value| Data::from(value).to_text()).collect(),
    };
    names.retain(|name| name.len() >= SHORTEST_NAME);
    names.truncate(MAX_NAMES);
    let changes_a_record = |entry: &Entry| {
        let mut changed = entry.as_call().into_iter().flat_map(|(step, _)| &step.changes).map(|change| &change.address);
        changed.any(|place| records.iter().any(|record| record.holds(place) || place.holds(record)))
    };
    let names_it = |entry: &Entry| {
        let text = turn_text(entry);
        names.iter().any(|name| mentions(&text, name))
    };

    // Each is known by how many turns lie between it and the call.
    let entries = trajectory.ancestors(node).take(TURNS_SEARCHED).map(|earlier| &trajectory.nodes()[earlier].entry);
    let entries: Vec<_> = entries.collect();
    let older = || EARLIER_TURNS..entries.len();
    let writes: Vec<_> = older().filter(|&back| changes_a_record(entries[back])).collect();
    let mentions: Vec<_> = older().filter(|&back| names_it(entries[back])).collect();
    // The first of each is where the record was made, or came to light.
    let related: IndexSet<_> =
        writes.last().into_iter().chain(mentions.last()).chain(&writes).chain(&mentions).collect();
    let mut shown: Vec<_> = related.into_iter().copied().take(RELATED_TURNS).collect();
    shown.extend(0..entries.len().min(EARLIER_TURNS));
    shown.sort_unstable();
    let turn = |back: usize| {
        let distance = if back < EARLIER_TURNS { String::new() } else { format!("({} turns back) ", back + 1) };
        distance + &abbreviate(&turn_text(entries[back]), TURN_LETTERS)
    };
    shown.into_iter().rev().map(turn).collect()
}

fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '['])
}

#[cfg(test)]
mod tests {
    use super::Card;
    use crate::sim::episode::tests::Table;
    use crate::sim::world::Grounding;

    fn last_card(table: &Table) -> Card {
        Card::new("item", &table.trajectory, table.trajectory.head().unwrap()).unwrap()
    }

    #[test]
    fn a_card_shows_the_write_behind_a_read_however_many_turns_lie_between() {
        let mut table = Table::retail(Grounding::State);
        table.enter("get_product(KT-210)").enter("change_address('#R1042', '1 Row', 'Bath')");
        for _ in 0..6 {
            table.enter("get_order('#R1037')");
        }
        let earlier = last_card(table.enter("get_order('#R1042')")).earlier;
        assert!(earlier.len() == 4 && earlier[0].starts_with("(7 turns back) change_address("), "{earlier:?}");
    }

    #[test]
    fn a_card_says_which_values_were_compared_with_the_record() {
        let card = last_card(Table::retail(Grounding::State).enter("cancel_order('#R1042', 'ordered by mistake')"));
        assert_eq!(
            (card.checked.join(" "), card.unchecked.join(" ")),
            ("order_id status total".into(), "message".into())
        );
    }
}
