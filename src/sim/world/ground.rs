//! Chooses the few rules, turns and records that the model reads for one call.
//!
//! A long record becomes several passages, and a window reads only those that its slots are about.
//! That keeps a step's cost flat however large the record, the state or the history.

use std::sync::Arc;

use indexmap::IndexSet;

use super::Finding;
use super::blueprint::{Blueprint, Field};
use super::excerpt::{Excerpt, Holders, LONG_VALUE_LETTERS, numbered, split};
use super::forecast::Intention;
use super::history::Turn;
use super::leaf::Spelling;
use super::records::record_of;
use super::rules::rules_by_relevance;
use crate::sim::canvas::{Passage, PromptFormat, Scope};
use crate::sim::json::spaced;
use crate::sim::scenario::tool::Example;
use crate::sim::scenario::{Action, Address, Data, Key, Scenario};
use crate::sim::text::abbreviate;

/// A prompt of passages holds only the latest turns.
pub const TURNS_READ: usize = 2;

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

pub struct Evidence<'a> {
    pub scenario: &'a Scenario,
    pub state: &'a Data,
    pub action: &'a Action,
    pub turns: &'a [Arc<Turn>],
    pub records: &'a [Address],
    pub notes: &'a [String],
    pub intentions: &'a [Intention],
    /// Another call's reply, for a success.
    pub example: Option<&'a Example>,
    /// Nothing declares the command, so any of the state may bear on it.
    pub is_open: bool,
    /// An invalid call or a forced fault has no cause in the state.
    pub reads_state: bool,
}

#[derive(Default)]
pub struct Grounded {
    pub passages: Vec<Passage>,
    /// The action, shortened if need be, for every window's heading.
    pub action: String,
    /// The records and notes among the passages.
    pub state_shown: Vec<String>,
    /// What was left out of the task, the rules and the call.
    pub cuts: Vec<Finding>,
    /// What was left out of the state.
    pub state_cuts: Vec<Finding>,
    /// Passages by their index, with the places in the state that each one shows.
    pub(super) holders: Vec<(usize, Vec<Address>)>,
}

pub(super) struct Grounder<'a> {
    pub cost: Cost<'a>,
    pub grounded: Grounded,
}

pub fn ground(evidence: &Evidence, blueprint: &Blueprint, format: PromptFormat, cost: Cost) -> Grounded {
    let mut grounder = Grounder { cost, grounded: Grounded::default() };
    match format {
        PromptFormat::Passages => grounder.passages(evidence, blueprint, Budget::default()),
        PromptFormat::Transcript => grounder.transcript(evidence, blueprint, Budget::default()),
    }
    grounder.grounded
}

impl Grounded {
    /// The passage that holds a place in the state.
    pub fn holder_of(&self, address: &Address) -> Option<usize> {
        let holds = |(_, covers): &&(usize, Vec<Address>)| covers.iter().any(|part| part.holds(address));
        self.holders.iter().rfind(holds).map(|&(passage, _)| passage)
    }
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
    fn passages(&mut self, evidence: &Evidence, blueprint: &Blueprint, budget: Budget) {
        let task = self.within(&evidence.scenario.task, budget.task, "the task");
        let rules = self.rules(evidence, rules_by_relevance(evidence.scenario, evidence.action), budget.rules);
        self.always(format!("Task: {}{rules}", task.trim()));
        if let Some(tool) = evidence.scenario.tool(&evidence.action.name) {
            let text = format!("Tool {}: {}", tool.signature(), tool.description.trim());
            let text = self.within(&text, budget.tool, "the tool's description");
            self.always(text);
        }
        // A window that has its own record would only be tempted to copy from an earlier reply.
        let turns = &evidence.turns[evidence.turns.len().saturating_sub(TURNS_READ)..];
        self.grounded.passages.extend(turns.iter().map(|turn| Passage::new(turn.summary(), Scope::Overview)));
        let action = evidence.action.to_string();
        self.grounded.action = shorten(&action, budget.action, self.cost);
        if self.grounded.action != action {
            let whole = self.within(&action, budget.notes, "the action");
            self.always(whole);
        }
        // A command does not say what its arguments are called.
        if evidence.action.command.is_some() && !evidence.action.arguments.is_empty() {
            self.always(shorten(&format!("args = {}", spaced(&evidence.action.arguments)), budget.notes, self.cost));
        }
        self.notes(evidence, budget);
        self.records(evidence, blueprint, budget);
    }

    pub fn notes(&mut self, evidence: &Evidence, budget: Budget) {
        if !evidence.notes.is_empty() {
            let notes = self.within(&evidence.notes.join("\n"), budget.notes, "the computed values");
            self.grounded.state_shown.push(notes.clone());
            self.always(notes);
        }
    }

    pub fn note_long_values(&mut self, excerpts: &[Excerpt]) {
        if excerpts.iter().any(|excerpt| excerpt.shortened) {
            self.left_out(format!("the model read only the first {LONG_VALUE_LETTERS} letters of a long value"));
        }
    }

    pub fn left_out_of_state(&mut self, message: String) {
        self.grounded.state_cuts.push(Finding::unread_context(message));
    }

    pub fn always(&mut self, text: String) {
        self.grounded.passages.push(Passage::new(text, Scope::Always));
    }

    fn left_out(&mut self, message: String) {
        self.grounded.cuts.push(Finding::unread_context(message));
    }

    pub fn within(&mut self, text: &str, budget: usize, what: &str) -> String {
        let kept = shorten(text, budget, self.cost);
        if kept != text {
            self.left_out(format!("the model read only the start of {what}"));
        }
        kept
    }

    /// All the rules if they fit; otherwise the most relevant.
    pub fn rules(&mut self, evidence: &Evidence, order: Vec<usize>, budget: usize) -> String {
        let rules = &evidence.scenario.rules;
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

    fn records(&mut self, evidence: &Evidence, blueprint: &Blueprint, budget: Budget) {
        let shown = blueprint
            .fields
            .iter()
            .filter_map(|field| field.origin.as_ref())
            .map(|origin| record_of(evidence.state, origin));
        let records: IndexSet<Address> = evidence.records.iter().cloned().chain(shown).collect();
        let mut excerpts = excerpts_of(evidence.state, &records);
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
            let holders = Holders::of(&excerpts);
            let holds = |origin: &&Address| address.holds(origin) && holders.last(origin).is_none();
            let new: Vec<_> = blueprint.fields.iter().filter_map(|field| field.origin.as_ref()).filter(holds).collect();
            if !new.is_empty() || !excerpts.iter().any(|excerpt| excerpt.overlaps(address)) {
                let covers = if new.is_empty() { vec![address.clone()] } else { new.into_iter().cloned().collect() };
                excerpts.push(Excerpt { text: String::new(), covers, depth: 0, shortened: false });
                scopes.push(Scope::Overview);
            }
        }

        let mut read = vec![false; excerpts.len()];
        let holders = Holders::of(&excerpts);
        let holder = |field: &Field| holders.last(field.origin.as_ref()?);
        blueprint.fields.iter().filter_map(holder).for_each(|index| read[index] = true);
        let unread = scopes.iter().zip(&read).filter(|&(&scope, &read)| scope == Scope::Detail && !read).count();
        if unread > 0 && blueprint.asked_fields().filter_map(holder).count() < blueprint.canvas.slots().count() {
            let (read, all) = (excerpts.len() - unread, excerpts.len());
            self.left_out_of_state(format!("the model read {read} of the {all} parts of the records"));
        }
        self.note_long_values(&excerpts);
        for ((excerpt, scope), read) in excerpts.into_iter().zip(scopes).zip(read) {
            if (read || scope == Scope::Overview) && !excerpt.text.is_empty() {
                self.grounded.state_shown.push(excerpt.text.clone());
            }
            // An effect stands beside what it changes, where no other record's window is misled by it.
            let own = evidence.intentions.iter().filter(|intention| excerpt.overlaps(&intention.address));
            let effects: String = own.map(|intention| format!("\n{}", intention.text)).collect();
            self.grounded.holders.push((self.grounded.passages.len(), excerpt.covers));
            let text = excerpt.text + &self.within(&effects, budget.tool, "the effects");
            self.grounded.passages.push(Passage::new(text.trim_start().to_owned(), scope));
        }
    }
}

/// A record inside another of them is not repeated.
pub(super) fn excerpts_of(state: &Data, records: &IndexSet<Address>) -> Vec<Excerpt> {
    let mut excerpts = Vec::new();
    for record in
        records.iter().filter(|&record| (0..record.0.len()).all(|depth| !records.contains(&record.first(depth))))
    {
        state.get(record).into_iter().for_each(|data| split(data, record, &mut excerpts));
    }
    excerpts
}

/// The parts of lists whose items a text reply prints.
pub(super) fn printed_lists(state: &Data, blueprint: &Blueprint) -> Vec<Excerpt> {
    let printed = blueprint.asked_fields().filter(|field| field.spelling == Spelling::Text);
    let items: Vec<_> = printed
        .filter_map(|field| field.origin.as_ref())
        .filter(|origin| matches!(origin.0.last(), Some(Key::Index(_))))
        .collect();
    let lists: IndexSet<_> = items.iter().map(|item| item.parent()).collect();
    let parts = lists.iter().filter_map(|list| Some(numbered(state.get(list)?, list))).flatten();
    parts.filter(|part| items.iter().any(|item| part.holds(item))).collect()
}
