//! Chooses the few rules, turns and records that the model reads for one call.
//!
//! A long record becomes several passages, and a window reads only those that its slots are about.
//! That keeps a step's cost flat however large the record, the state or the history.

use indexmap::IndexSet;

use super::blueprint::{Blueprint, Field};
use super::excerpt::{Excerpt, LONG_VALUE_LETTERS, numbered, split};
use super::forecast::Intention;
use super::leaf::Spelling;
use super::records::record_of;
use super::rules::rules_by_relevance;
use super::{Finding, FindingKind};
use crate::sim::canvas::{Passage, Piece, Scope};
use crate::sim::json::spaced;
use crate::sim::scenario::{Action, Address, Data, Key, Scenario};
use crate::sim::text::abbreviate;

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
    pub intentions: &'a [Intention],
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
        let text = format!("Tool {}: {}", tool.signature(), tool.description.trim());
        let text = grounder.within(&text, budget.tool, "the tool's description");
        grounder.always(text);
    }
    // A window that has its own record would only be tempted to copy from an earlier reply.
    let turns = evidence.turns.iter().map(|Turn(text)| Passage::new(text.clone(), Scope::Overview));
    grounder.grounded.passages.extend(turns);
    let action = evidence.action.to_string();
    grounder.grounded.action = shorten(&action, budget.action, cost);
    if grounder.grounded.action != action {
        let whole = grounder.within(&action, budget.notes, "the action");
        grounder.always(whole);
    }
    // A command does not say what its arguments are called.
    if evidence.action.command.is_some() && !evidence.action.arguments.is_empty() {
        grounder.always(shorten(&format!("args = {}", spaced(&evidence.action.arguments)), budget.notes, cost));
    }
    if !evidence.notes.is_empty() {
        let notes = grounder.within(&evidence.notes.join("\n"), budget.notes, "the computed values");
        grounder.grounded.state_shown.push(notes.clone());
        grounder.always(notes);
    }
    grounder.records(evidence, blueprint, budget);
    grounder.grounded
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
        self.grounded.passages.push(Passage::new(text, Scope::Always));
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

    fn records(&mut self, evidence: &Evidence, blueprint: &mut Blueprint, budget: Budget) {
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
        let (mut room, mut scopes) = (budget.records, vec![Scope::Detail; excerpts.len()]);
        for index in order {
            let Some(left) = room.checked_sub((self.cost)(&excerpts[index].text)) else { break };
            (room, scopes[index]) = (left, Scope::Overview);
        }

        excerpts.extend(printed_lists(evidence.state, blueprint));
        scopes.resize(excerpts.len(), Scope::Detail);
        // A record that the call creates has only its effect to go by.
        for Intention { address, .. } in evidence.intentions {
            let holds = |origin: &&Address| address.holds(origin) && !excerpts.iter().any(|own| own.holds(origin));
            let new: Vec<_> = blueprint.fields.iter().filter_map(|field| field.origin.as_ref()).filter(holds).collect();
            if !new.is_empty() || !excerpts.iter().any(|excerpt| excerpt.overlaps(address)) {
                let covers = if new.is_empty() { vec![address.clone()] } else { new.into_iter().cloned().collect() };
                excerpts.push(Excerpt { text: String::new(), covers, depth: 0, shortened: false });
                scopes.push(Scope::Overview);
            }
        }

        let first = self.grounded.passages.len();
        let mut read = vec![false; excerpts.len()];
        for field in &blueprint.fields {
            let holder = field.origin.as_ref().and_then(|origin| excerpts.iter().rposition(|own| own.holds(origin)));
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
            if (read || scope == Scope::Overview) && !excerpt.text.is_empty() {
                self.grounded.state_shown.push(excerpt.text.clone());
            }
            // An effect stands beside what it changes, where no other record's window is misled by it.
            let own = evidence.intentions.iter().filter(|intention| excerpt.overlaps(&intention.address));
            let effects: String = own.map(|intention| format!("\n{}", intention.text)).collect();
            let text = excerpt.text + &self.within(&effects, budget.tool, "the effects");
            self.grounded.passages.push(Passage::new(text.trim_start().to_owned(), scope));
        }
    }
}

/// The parts of lists whose items a text reply prints.
fn printed_lists(state: &Data, blueprint: &Blueprint) -> Vec<Excerpt> {
    let is_asked = |field: &&Field| matches!(blueprint.canvas.pieces[field.piece], Piece::Slot(_));
    let printed = blueprint.fields.iter().filter(|field| field.spelling == Spelling::Text).filter(is_asked);
    let items: Vec<_> = printed
        .filter_map(|field| field.origin.as_ref())
        .filter(|origin| matches!(origin.0.last(), Some(Key::Index(_))))
        .collect();
    let lists: IndexSet<_> = items.iter().map(|item| item.parent()).collect();
    let parts = lists.iter().filter_map(|list| Some(numbered(state.get(list)?, list))).flatten();
    parts.filter(|part| items.iter().any(|item| part.holds(item))).collect()
}
