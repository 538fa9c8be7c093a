//! Chooses the few rules, turns and records that the model reads for one call.
//!
//! A long record becomes several passages, and a window reads only those that its slots are about.
//! That keeps a step's cost flat however large the record, the state or the history.

use indexmap::IndexSet;

use super::blueprint::Blueprint;
use super::records::record_of;
use super::{Finding, FindingKind};
use crate::canvas::{Passage, Piece, Scope};
use crate::json::spaced;
use crate::scenario::expression::Names;
use crate::scenario::tool::Effect;
use crate::scenario::{Action, Address, Data, Key, Scenario};
use crate::text::{abbreviate, words};

const PASSAGE_BYTES: usize = 330;
const LONG_VALUE_LETTERS: usize = 1500;
const MAX_PASSAGES: usize = 400;
const TURN_LETTERS: usize = 160;

pub type Cost<'a> = &'a dyn Fn(&str) -> usize;

/// For when there is no tokenizer to ask.
pub fn estimated_cost(text: &str) -> usize {
    text.len().div_ceil(3)
}

/// In the units of the cost function.
#[derive(Clone, Copy)]
pub struct Budget {
    pub task: usize,
    pub rules: usize,
    pub tool: usize,
    pub action: usize,
    pub notes: usize,
    pub records: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self { task: 100, rules: 260, tool: 160, action: 64, notes: 400, records: 420 }
    }
}

/// A past call, as the agent saw it.
#[derive(Clone, Debug)]
pub struct Turn(String);

impl Turn {
    pub fn call(action: &Action, observation: &str) -> Self {
        Self(format!(
            "Earlier: {}\n{}",
            abbreviate(&action.to_string(), TURN_LETTERS),
            abbreviate(observation, TURN_LETTERS)
        ))
    }

    pub fn message(text: &str) -> Self {
        Self(format!("Earlier, {}", abbreviate(text, 2 * TURN_LETTERS)))
    }
}

pub struct Evidence<'a> {
    pub scenario: &'a Scenario,
    pub state: &'a Data,
    pub action: &'a Action,
    pub turns: &'a [Turn],
    pub records: &'a [Address],
    pub notes: &'a [String],
    /// Decides which conditional effects are worth the model's reading.
    pub names: Option<&'a Names>,
}

pub struct Grounded {
    pub passages: Vec<Passage>,
    /// The action, shortened if need be, for every window's heading.
    pub action: String,
    /// The records and notes among the passages.
    pub state_shown: Vec<String>,
    pub findings: Vec<Finding>,
}

struct Grounder<'a> {
    cost: Cost<'a>,
    grounded: Grounded,
}

/// Also tells each of the blueprint's slots which passage holds its record.
pub fn ground(evidence: &Evidence, blueprint: &mut Blueprint, cost: Cost, budget: Budget) -> Grounded {
    let grounded =
        Grounded { passages: Vec::new(), action: String::new(), state_shown: Vec::new(), findings: Vec::new() };
    let mut grounder = Grounder { cost, grounded };
    let tool = evidence.scenario.tool(&evidence.action.name);
    let task = grounder.within(&evidence.scenario.task, budget.task, "the task");
    let rules = grounder.rules(evidence, budget.rules);
    grounder.always(format!("Task: {}{rules}", task.trim()));
    if let Some(tool) = tool {
        let names = evidence.names.cloned().unwrap_or_default();
        let applies = |effect: &&Effect| effect.when.as_ref().is_none_or(|when| when.holds(&names).unwrap_or(false));
        let effects = tool.effects.iter().flatten().filter(applies);
        let effects: Vec<_> = effects.map(|effect| format!("\nEffect: {}", effect.describe())).collect();
        let text = format!("Tool {}: {}{}", tool.signature(), tool.description.trim(), effects.concat());
        let text = grounder.within(&text, budget.tool, "the tool's description");
        grounder.always(text);
    }
    // A window that has its own record would only be tempted to copy from an earlier reply.
    let turns = evidence.turns.iter().map(|Turn(text)| Passage { text: text.clone(), scope: Scope::Overview });
    grounder.grounded.passages.extend(turns);
    let action = evidence.action.to_string();
    grounder.grounded.action = shorten(&action, budget.action, cost);
    if grounder.grounded.action != action {
        let whole = grounder.within(&action, budget.notes, "the action");
        grounder.always(whole);
    }
    if !evidence.notes.is_empty() {
        let notes = grounder.within(&evidence.notes.join("\n"), budget.notes, "the computed values");
        grounder.grounded.state_shown.push(notes.clone());
        grounder.always(notes);
    }
    grounder.records(evidence, blueprint, budget.records);
    grounder.grounded
}

/// The rules' indices: those that the tool enforces, then those that share most words with it.
pub fn rules_by_relevance(scenario: &Scenario, action: &Action) -> Vec<usize> {
    let (rules, tool) = (&scenario.rules, scenario.tool(&action.name));
    let (named, described) = (words(&action.name), words(tool.map_or("", |tool| &tool.description)));
    let relevance = |index: usize| {
        let enforced = tool.is_some_and(|tool| scenario.enforcers(index).any(|enforcer| enforcer.name == tool.name));
        let own: IndexSet<_> = words(&rules[index]).into_iter().filter(|word| word.len() > 3).collect();
        100 * usize::from(enforced)
            + own
                .iter()
                .map(|word| 4 * usize::from(named.contains(word)) + usize::from(described.contains(word)))
                .sum::<usize>()
    };
    let mut order: Vec<_> = (0..rules.len()).collect();
    order.sort_by_cached_key(|&index| std::cmp::Reverse(relevance(index)));
    order
}

pub fn shorten(text: &str, budget: usize, cost: Cost) -> String {
    // No tokenizer packs more than this into a token on average, so the rest need not be counted.
    let mut text = abbreviate(text, 12 * budget);
    loop {
        let spent = cost(&text);
        if spent <= budget || text.chars().count() <= 2 {
            return text;
        }
        text = abbreviate(&text, (text.chars().count() * budget / spent).saturating_sub(2));
    }
}

impl Grounder<'_> {
    fn always(&mut self, text: String) {
        self.grounded.passages.push(Passage { text, scope: Scope::Always });
    }

    fn left_out(&mut self, message: String) {
        self.grounded.findings.push(Finding::new(FindingKind::Budget, message));
    }

    fn within(&mut self, text: &str, budget: usize, what: &str) -> String {
        let kept = shorten(text, budget, self.cost);
        if kept != text {
            self.left_out(format!("the model read only the start of {what}"));
        }
        kept
    }

    /// All the rules if they fit; otherwise the most relevant.
    fn rules(&mut self, evidence: &Evidence, budget: usize) -> String {
        let rules = &evidence.scenario.rules;
        let order = rules_by_relevance(evidence.scenario, evidence.action);
        let (mut kept, mut room) = (Vec::new(), budget);
        for index in order.into_iter().take(budget) {
            let rule = if kept.is_empty() {
                self.within(rules[index].trim(), budget, "a rule")
            } else {
                rules[index].trim().to_owned()
            };
            if let Some(left) = room.checked_sub((self.cost)(&rule)) {
                room = left;
                kept.push((index, format!("\nRule: {rule}")));
            }
        }
        if kept.len() < rules.len() {
            self.left_out(format!("the model read {} of the {} rules", kept.len(), rules.len()));
        }
        kept.sort();
        kept.into_iter().map(|(_, rule)| rule).collect()
    }

    fn records(&mut self, evidence: &Evidence, blueprint: &mut Blueprint, budget: usize) {
        let shown = blueprint
            .fields
            .iter()
            .filter_map(|field| field.origin.as_ref())
            .map(|origin| record_of(evidence.state, origin));
        let records: IndexSet<Address> = evidence.records.iter().cloned().chain(shown).collect();
        let mut excerpts: Vec<Excerpt> = Vec::new();
        for record in &records {
            if let Some(data) = evidence
                .state
                .get(record)
                .filter(|_| !records.iter().any(|other| other != record && other.holds(record)))
            {
                split(data, record, &mut excerpts);
            }
        }
        // A record's own fields say more about a call than its nested lists do.
        let mut order: Vec<_> = (0..excerpts.len()).collect();
        order.sort_by_key(|&index| excerpts[index].depth);
        let (mut room, mut scopes) = (budget, vec![Scope::Detail; excerpts.len()]);
        for index in order {
            let Some(left) = room.checked_sub((self.cost)(&excerpts[index].text)) else { break };
            (room, scopes[index]) = (left, Scope::Overview);
        }

        let first = self.grounded.passages.len();
        let mut read = vec![false; excerpts.len()];
        for field in &blueprint.fields {
            let holder = field.origin.as_ref().and_then(|origin| {
                excerpts.iter().position(|excerpt| excerpt.covers.iter().any(|part| part.holds(origin)))
            });
            if let Some(index) = holder {
                read[index] = true;
            }
            if let Piece::Slot(slot) = &mut blueprint.canvas.pieces[field.piece] {
                slot.passage = holder.map(|index| first + index);
            }
        }
        let unread = scopes.iter().zip(&read).filter(|&(&scope, &read)| scope == Scope::Detail && !read).count();
        if unread > 0 && blueprint.canvas.slots().any(|(_, slot)| slot.passage.is_none()) {
            self.left_out(format!(
                "the model read {} of the {} parts of the records",
                excerpts.len() - unread,
                excerpts.len()
            ));
        }
        if excerpts.iter().any(|excerpt| excerpt.shortened) {
            self.left_out(format!("the model read only the first {LONG_VALUE_LETTERS} letters of a long value"));
        }
        for ((excerpt, scope), read) in excerpts.into_iter().zip(scopes).zip(read) {
            if read || scope == Scope::Overview {
                self.grounded.state_shown.push(excerpt.text.clone());
            }
            self.grounded.passages.push(Passage { text: excerpt.text, scope });
        }
    }
}

struct Excerpt {
    text: String,
    covers: Vec<Address>,
    depth: usize,
    shortened: bool,
}

/// Subtracts the value's length as JSON from `room`, giving up as soon as it is spent.
fn fits(data: &Data, room: &mut usize) -> bool {
    let own = if data.is_scalar() { spaced(data).len() } else { 2 };
    let spend = |room: &mut usize, bytes: usize| room.checked_sub(bytes).map(|left| *room = left).is_some();
    spend(room, own) && data.children().all(|(key, child)| spend(room, key_bytes(&key)) && fits(child, room))
}

fn key_bytes(key: &Key) -> usize {
    if let Key::Name(name) = key { name.len() + 6 } else { 2 }
}

fn split(data: &Data, address: &Address, excerpts: &mut Vec<Excerpt>) {
    let excerpt = |value: String, covers| {
        let text = abbreviate(&value, LONG_VALUE_LETTERS);
        Excerpt { shortened: text != value, text: format!("{address} = {text}"), covers, depth: address.0.len() }
    };
    if data.is_scalar() || fits(data, &mut { PASSAGE_BYTES }) {
        // Lines are shown as lines, which is how a text reply spells them.
        let value = if matches!(data, Data::Text(text) if text.contains('\n')) { data.to_text() } else { spaced(data) };
        return excerpts.push(excerpt(value, vec![address.clone()]));
    }
    let flush = |group: &mut Vec<(Key, &Data)>, excerpts: &mut Vec<Excerpt>| {
        let entry = |(key, child): &(Key, &Data)| {
            if data.is_map() { format!("{}: {}", spaced(key), spaced(child)) } else { spaced(child) }
        };
        let entries = group.iter().map(entry).collect::<Vec<_>>().join(", ");
        let covers: Vec<_> = group.drain(..).map(|(key, _)| address.child(key)).collect();
        if !covers.is_empty() {
            excerpts
                .push(excerpt(if data.is_map() { format!("{{{entries}}}") } else { format!("[{entries}]") }, covers));
        }
    };
    let (mut group, mut room) = (Vec::new(), PASSAGE_BYTES);
    let is_table = data.children().take(3).all(|(_, child)| child.is_map());
    for (key, child) in data.children() {
        let mut left = PASSAGE_BYTES;
        let is_small = fits(child, &mut left);
        let bytes = PASSAGE_BYTES - left + key_bytes(&key);
        // Rows of a table repeat their keys, so each gets a passage to itself.
        let stands_alone = !is_small || is_table;
        if stands_alone || bytes > room {
            flush(&mut group, excerpts);
            room = PASSAGE_BYTES;
        }
        if excerpts.len() >= MAX_PASSAGES {
            break;
        }
        if stands_alone {
            split(child, &address.child(key), excerpts);
        } else {
            room = room.saturating_sub(bytes);
            group.push((key, child));
        }
    }
    flush(&mut group, excerpts);
}
