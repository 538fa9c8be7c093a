//! Which earlier turns the model reads.

use std::cmp::Reverse;

use indexmap::IndexSet;

use super::budget::{self, Cost, shorten};
use super::{ChatRole, Passage};
use crate::sim::episode::turn::Turn;
use crate::sim::scenario::mention::mentions;
use crate::sim::scenario::{Action, Data};
use crate::sim::text::words;

/// What a chat template spends on the markers around a call and its reply.
const MARKERS: usize = 10;
const MAX_RECALLED: usize = 3;
const MAX_TERMS: usize = 48;
const LONGEST_TERM: usize = 160;
/// Old turns leave this many at a time, so that a cached prefix serves several calls.
const STRIDE: usize = 4;

/// The values in a call, and the words in those values.
#[derive(Default)]
pub struct Terms(IndexSet<String>);

#[derive(Default)]
pub struct History {
    pub passages: Vec<Passage>,
    pub turns_read: usize,
}

/// A turn as the model reads it.
struct Worded {
    index: usize,
    passages: Vec<Passage>,
    tokens: usize,
}

impl Terms {
    pub fn of(action: &Action) -> Self {
        let mut values = Vec::new();
        match &action.command {
            Some(line) => values.extend(line.split_whitespace().skip(1).map(str::to_owned)),
            None => Data::from(&action.arguments.clone().into()).each_scalar("", &mut |_, value| {
                if matches!(value, Data::Text(_) | Data::Number(_)) {
                    values.push(value.to_text());
                }
            }),
        }
        let wholes = values.iter().map(|value| value.trim_matches(['"', '\'']));
        let parts = values.iter().flat_map(|value| value.split(|letter: char| !letter.is_alphanumeric()));
        let terms = wholes.chain(parts.filter(|part| part.len() > 2));
        let terms = terms.filter(|term| term.len() <= LONGEST_TERM && term.contains(char::is_alphanumeric));
        Self(terms.take(MAX_TERMS).map(str::to_owned).collect())
    }

    pub fn count_in(&self, text: &str) -> usize {
        self.0.iter().filter(|term| mentions(text, term)).count()
    }
}

fn worded(turns: &[&Turn], index: usize, terms: &Terms, reply_budget: usize, cost: Cost) -> Worded {
    let turn = turns[index];
    let call_budget = if turn.is_opening { budget::OPENING } else { budget::EARLIER_CALL };
    let mut passages = vec![Passage::said(ChatRole::User, shorten(&turn.said, call_budget, cost))];
    if let Some(reply) = &turn.reply {
        passages.push(Passage::said(ChatRole::Assistant, digest(reply, terms, reply_budget, cost)));
    }
    let tokens = MARKERS + passages.iter().map(|passage| cost(&passage.text)).sum::<usize>();
    Worded { index, passages, tokens }
}

/// The latest that fit together, the oldest first.
fn latest(turns: &[&Turn], first: usize, [mut room, reply_budget]: [usize; 2], cost: Cost) -> Vec<Worded> {
    let mut kept = Vec::new();
    for index in (first..turns.len()).rev() {
        let turn = worded(turns, index, &Terms::default(), reply_budget, cost);
        let Some(left) = room.checked_sub(turn.tokens) else { break };
        room = left;
        kept.push(turn);
    }
    kept.reverse();
    kept
}

/// The whole history while it fits. After that, its opening and its latest turns, which do not depend on the call, and
/// then the turns that bear most on the call.
pub fn recall(turns: &[&Turn], action: &Action, cost: Cost) -> History {
    let mut read = latest(turns, 0, [budget::HISTORY; 2], cost);
    if read.len() < turns.len() {
        let has_opening = turns[0].is_opening;
        read = latest(turns, usize::from(has_opening), [budget::LATEST_TURNS, budget::LATEST_REPLY], cost);
        if let Some(start) = read.iter().position(|turn| turns[turn.index].number.is_multiple_of(STRIDE)) {
            read.drain(..start);
        }
        if has_opening {
            read.insert(0, worded(turns, 0, &Terms::default(), 0, cost));
        }
        let recalled = recalled(turns, action, &read, cost);
        read.extend(recalled);
    }
    History {
        turns_read: read.iter().map(|turn| turn.index).collect::<IndexSet<_>>().len(),
        passages: read.into_iter().flat_map(|turn| turn.passages).collect(),
    }
}

/// In the order that they happened. A turn that has been `read` is repeated after an older one, since it may undo it.
fn recalled(turns: &[&Turn], action: &Action, read: &[Worded], cost: Cost) -> Vec<Worded> {
    let terms = Terms::of(action);
    let mut kept = Vec::new();
    let mut room = budget::RECALLED_TURNS;
    for index in related(turns, action, &terms).into_iter().filter(|&index| !turns[index].is_opening).take(MAX_RECALLED)
    {
        let turn = worded(turns, index, &terms, budget::RECALLED_REPLY, cost);
        if let Some(left) = room.checked_sub(turn.tokens) {
            room = left;
            kept.push(turn);
        }
    }
    kept.sort_by_key(|turn| turn.index);
    let is_read =
        |turn: &Worded| read.iter().any(|earlier| earlier.index == turn.index && earlier.passages == turn.passages);
    kept.into_iter().skip_while(is_read).collect()
}

/// The turns that share something with a call, closest first. A term counts for less the more turns hold it.
fn related(turns: &[&Turn], action: &Action, terms: &Terms) -> Vec<usize> {
    const SHARED_VALUE: usize = 1200;
    /// The first turn to hold a value is where it was made up.
    const FIRST_HOLDER: usize = 120;
    const SAME_TOOL: usize = 120;
    const SAME_NOUN: usize = 60;

    let mut scores = vec![0; turns.len()];
    let mut credit = |weight: usize, bonus: usize, shares: &dyn Fn(&Turn) -> bool| {
        let holders: Vec<_> = (0..turns.len()).filter(|&index| shares(turns[index])).collect();
        for &index in &holders {
            scores[index] += weight.div_ceil(holders.len());
        }
        if let Some(&first) = holders.first() {
            scores[first] += bonus;
        }
    };
    for term in &terms.0 {
        credit(SHARED_VALUE, FIRST_HOLDER, &|turn| turn.mentions(term));
    }
    credit(SAME_TOOL, 0, &|turn| turn.tool == action.name);
    for noun in words(&action.name).iter().skip(1) {
        credit(SAME_NOUN, 0, &|turn| words(&turn.tool).contains(noun));
    }
    let mut related: Vec<_> = (0..turns.len()).filter(|&index| scores[index] > 0).collect();
    related.sort_by_key(|&index| Reverse((scores[index], index)));
    related
}

/// Shortens a reply to its start and the lines, records or fields that hold a term.
fn digest(reply: &str, terms: &Terms, budget: usize, cost: Cost) -> String {
    let start = shorten(reply, budget, cost);
    if start == reply {
        return start;
    }
    let joint = ["\n", "}, ", "},", ", "].into_iter().find(|joint| reply.matches(joint).count() > 1).unwrap_or(" ");
    let parts: Vec<_> = reply.split_inclusive(joint).collect();
    let mut order: Vec<_> = (0..parts.len()).collect();
    order.sort_by_cached_key(|&index| Reverse(terms.count_in(parts[index])));

    let mut kept = Vec::new();
    let mut room = start.len();
    for index in order {
        let Some(left) = room.checked_sub(parts[index].len()) else { break };
        room = left;
        kept.push(index);
    }
    kept.sort_unstable();
    let Some(&last) = kept.last() else { return start };

    let mut digest = String::new();
    for run in kept.chunk_by(|a, b| a + 1 == *b) {
        if run[0] > 0 {
            digest.push_str("… ");
        }
        digest.extend(run.iter().map(|&index| parts[index]));
    }
    if last + 1 < parts.len() {
        digest.push('…');
    }
    digest
}
