//! Grounds a call as one conversation: a system message, the turns that bear on it, and its records.
//!
//! What changes least comes first, so that a model can keep most of its cache from one call to the next.

use std::borrow::Cow;
use std::cmp::Reverse;

use indexmap::IndexSet;

use super::blueprint::Blueprint;
use super::excerpt::{Excerpt, split};
use super::ground::{Budget, Evidence, Grounder, excerpts_of, printed_lists, shorten};
use super::history::{OPENING_BUDGET, Terms, Turn, recall};
use super::named::named_entries;
use super::records::record_of;
use super::rules::rules_by_words;
use crate::sim::canvas::{ChatRole, Passage};
use crate::sim::scenario::action::{Message, Speaker};
use crate::sim::scenario::tool::Example;
use crate::sim::scenario::{Action, Address, Domain};

const RECORDS_BUDGET: usize = 700;
/// For the further records that a reply prints.
const PRINTED_BUDGET: usize = 2400;
const OPEN_STATE_BUDGET: usize = 700;
const LOOSE_STATE_BUDGET: usize = 250;
const EXAMPLE_BUDGET: usize = 450;
const GLOBALS_BUDGET: usize = 60;
const MAX_SURVEYED: usize = 400;

fn real_thing(domain: Domain) -> &'static str {
    match domain {
        Domain::Tools => "service",
        Domain::Search => "search engine",
        Domain::Terminal | Domain::Swe => "terminal",
        Domain::Mobile => "phone",
        Domain::Web => "website",
        Domain::Desktop => "desktop",
    }
}

impl Grounder<'_> {
    pub(super) fn transcript(&mut self, evidence: &Evidence, blueprint: &Blueprint, budget: Budget) {
        let Evidence { scenario, action, state, .. } = *evidence;
        // A scenario from logs is put as they were, with its task as the first message, which is how `tune` taught it.
        let (task, request) =
            if scenario.partial_state { ("", scenario.task.trim()) } else { (scenario.task.trim(), "") };
        let task = self.within(task, budget.task, "the task");
        let task = if task.is_empty() { task } else { format!("\nTask: {task}") };
        let rules = self.rules(evidence, rules_by_words(scenario, action), budget.rules);
        let role = format!(
            "Simulate {}. Reply to each call as the real {} would.",
            scenario.name,
            real_thing(scenario.domain)
        );
        self.grounded.passages.push(Passage::said(ChatRole::System, format!("{role}{task}{rules}")));
        if evidence.is_open {
            // What open commands have changed is only in the history, so the state goes before it.
            let surveyed = self.survey(evidence, OPEN_STATE_BUDGET, true);
            self.show(ChatRole::System, surveyed);
        }
        let mut turns = Cow::Borrowed(evidence.turns);
        if !request.is_empty() && turns.first().is_none_or(|turn| !turn.is_opening) {
            let message = Message { speaker: Speaker::User, text: request.into() };
            turns.to_mut().insert(0, Turn::opening(&message.to_string()).into());
        }
        if let Some(opening) = turns.first().filter(|turn| turn.is_opening && scenario.partial_state) {
            self.within(&opening.said, OPENING_BUDGET, "the task");
        }
        self.grounded.passages.extend(recall(&turns, action, self.cost));
        self.grounded.action = self.within(&action.to_string(), budget.notes, "the action");
        if evidence.is_open {
            // A model this small finds a file's lines far more surely when they stand beside the command.
            let line = action.command.as_deref().unwrap_or_default();
            named_entries(line, state, evidence.turns).into_iter().for_each(|entry| self.always(entry));
            return;
        }

        let tool = scenario.tool(&action.name);
        if let Some(tool) = tool {
            let text = format!("Tool {}: {}", tool.signature(), tool.description.trim());
            let text = self.within(text.trim_end_matches([':', ' ']), budget.tool, "the tool's description");
            self.always(text);
        }
        let records: IndexSet<Address> = evidence.records.iter().cloned().collect();
        let is_unscripted = tool.is_some_and(|tool| !tool.is_scripted());
        let (shared, unread) = if !evidence.reads_state {
            (Vec::new(), 0)
        } else if records.is_empty() && evidence.notes.is_empty() && is_unscripted {
            (self.survey(evidence, LOOSE_STATE_BUDGET, false), 0)
        } else {
            // Values such as today's date belong to no record, and rules often turn on them.
            let globals = state.children().take(MAX_SURVEYED).filter(|(_, value)| value.is_scalar());
            let globals = globals.map(|(key, _)| Address(vec![key])).filter(|address| !records.contains(address));
            let (globals, _) = self.fitting(excerpts_of(state, &globals.collect()), GLOBALS_BUDGET, |_| 0);
            let (own, unread) = self.fitting(excerpts_of(state, &records), RECORDS_BUDGET, |excerpt| excerpt.depth);
            (globals.into_iter().chain(own).collect(), unread)
        };
        let origins = || blueprint.asked_fields().filter_map(|field| field.origin.as_ref());
        let lacking: Vec<_> = origins().filter(|origin| !shared.iter().any(|own| own.holds(origin))).collect();
        let mut printed = excerpts_of(state, &lacking.iter().map(|origin| record_of(state, origin)).collect());
        printed.retain(|excerpt| lacking.iter().any(|origin| excerpt.holds(origin)));
        let unread = unread.saturating_sub(printed.len());
        printed.extend(printed_lists(state, blueprint));
        let (printed, cut) = self.fitting(printed, PRINTED_BUDGET, |_| 0);
        if unread + cut > 0 {
            let read = shared.len() + printed.len();
            self.left_out_of_state(format!(
                "the model read {read} of the {} parts of the records",
                read + unread + cut
            ));
        }
        self.show(ChatRole::User, shared);
        self.notes(evidence, budget);
        // These come last, so that the outcome's prompt is the start of the reply's.
        self.show(ChatRole::User, printed);
        let invents = blueprint.fields.is_empty() || blueprint.asked_fields().any(|field| field.origin.is_none());
        if let Some(Example { arguments, result }) = evidence.example.filter(|_| invents) {
            let call = Action { name: action.name.clone(), arguments: arguments.clone(), command: None };
            let call = shorten(&call.to_string(), budget.action, self.cost);
            self.always(format!("Example: {call}\n{}", shorten(&result.to_text(), EXAMPLE_BUDGET, self.cost)));
        }
    }

    /// For a call that names no record: the whole state if it fits, else the parts that share most with the call.
    fn survey(&mut self, evidence: &Evidence, budget: usize, fills_up: bool) -> Vec<Excerpt> {
        let (terms, mut excerpts) = (Terms::of(evidence.action), Vec::new());
        for (key, value) in evidence.state.children().take(MAX_SURVEYED) {
            split(value, &Address(vec![key]), &mut excerpts);
        }
        let rank = |excerpt: &Excerpt| (Reverse(terms.count_in(&excerpt.text)), excerpt.depth);
        let (mut kept, unread) = self.fitting(excerpts, budget, rank);
        if unread > 0 && fills_up {
            self.left_out_of_state(format!(
                "the model read {} of the {} parts of the state",
                kept.len(),
                kept.len() + unread
            ));
        } else if unread > 0 {
            kept.retain(|excerpt| terms.count_in(&excerpt.text) > 0);
        }
        kept
    }

    /// Those of least rank that fit, in their own order, and how many do not.
    fn fitting<R: Ord>(&self, all: Vec<Excerpt>, budget: usize, rank: impl Fn(&Excerpt) -> R) -> (Vec<Excerpt>, usize) {
        let (count, mut room) = (all.len(), budget);
        let mut numbered: Vec<_> = all.into_iter().enumerate().collect();
        numbered.sort_by_cached_key(|(_, excerpt)| rank(excerpt));
        let fits =
            |(_, own): &(usize, Excerpt)| room.checked_sub((self.cost)(&own.text)).map(|left| room = left).is_some();
        let mut kept: Vec<_> = numbered.into_iter().take_while(fits).collect();
        kept.sort_by_key(|&(index, _)| index);
        let unread = count - kept.len();
        (kept.into_iter().map(|(_, excerpt)| excerpt).collect(), unread)
    }

    fn show(&mut self, speaker: ChatRole, excerpts: Vec<Excerpt>) {
        self.note_long_values(&excerpts);
        for Excerpt { text, covers, .. } in excerpts {
            self.grounded.holders.push((self.grounded.passages.len(), covers));
            self.grounded.state_shown.push(text.clone());
            self.grounded.passages.push(Passage::said(speaker, text));
        }
    }
}
