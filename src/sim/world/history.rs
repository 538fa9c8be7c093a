//! Earlier turns, and which of them bear on a call.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexSet;

use super::ground::{Cost, shorten};
use crate::sim::canvas::{ChatRole, Passage};
use crate::sim::scenario::{Action, Data};
use crate::sim::text::{abbreviate, words};

const KEPT_LETTERS: usize = 16_000;
const PASSAGE_LETTERS: usize = 160;
const BUDGET: usize = 700;
const CALL_BUDGET: usize = 100;
/// A first message often describes the world, as a game's does.
pub const OPENING_BUDGET: usize = 350;
const RELATED_REPLY_BUDGET: usize = 280;
const OTHER_REPLY_BUDGET: usize = 100;
/// What a chat template spends on the markers around a call and its reply.
const MARKERS: usize = 10;
/// The latest turn comes next after this many related ones.
const BEFORE_LATEST: usize = 3;
const MAX_CONSIDERED: usize = 40;
const MAX_TERMS: usize = 48;
/// Old turns leave this many at a time, so that a cached prefix serves several calls.
const STRIDE: usize = 4;
const READING_PROGRAMS: [&str; 14] =
    ["cat", "ls", "wc", "head", "tail", "stat", "file", "du", "grep", "find", "less", "diff", "sort", "cd"];

/// A past call or message, as the agent saw it.
#[derive(Clone, Debug, Default)]
pub struct Turn {
    tool: String,
    pub said: String,
    /// `None` for a message.
    reply: Option<String>,
    /// A directive made it fail, and a model that read it would tend to fail again.
    pub was_made_to_fail: bool,
    /// It succeeded, and only the model knows what it did.
    pub was_open: bool,
    /// It is a message, and nothing came before it.
    pub is_opening: bool,
}

impl Turn {
    pub fn call(action: &Action, observation: &str) -> Self {
        let (said, reply) = (abbreviate(&action.to_string(), KEPT_LETTERS), abbreviate(observation, KEPT_LETTERS));
        Self { tool: action.name.clone(), said, reply: Some(reply), ..Self::default() }
    }

    pub fn message(text: &str) -> Self {
        Self { said: abbreviate(text, KEPT_LETTERS), ..Self::default() }
    }

    pub fn opening(text: &str) -> Self {
        Self { is_opening: true, ..Self::message(text) }
    }

    /// As a prompt of passages words it.
    pub fn summary(&self) -> String {
        let short = |text| abbreviate(text, PASSAGE_LETTERS);
        match &self.reply {
            Some(reply) => format!("Earlier: {}\n{}", short(&self.said), short(reply)),
            None => format!("Earlier, {}", abbreviate(&self.said, 2 * PASSAGE_LETTERS)),
        }
    }

    /// Whether it was an open command that may have written to what `name` stands for.
    pub fn may_have_changed(&self, name: &str) -> bool {
        let only_reads = || self.said.split_whitespace().next().is_none_or(|first| READING_PROGRAMS.contains(&first));
        self.was_open && !name.is_empty() && mentions(&self.said, name) && (self.said.contains('>') || !only_reads())
    }

    fn mentions(&self, term: &str) -> bool {
        mentions(&self.said, term) || self.reply.as_ref().is_some_and(|reply| mentions(reply, term))
    }

    fn passages(&self, terms: &Terms, reply_budget: usize, cost: Cost) -> (Vec<Passage>, usize) {
        let budget = if self.is_opening { OPENING_BUDGET } else { CALL_BUDGET };
        let call = Passage::said(ChatRole::User, shorten(&self.said, budget, cost));
        let reply = self.reply.iter().map(|reply| digest(reply, terms, reply_budget, cost));
        let passages: Vec<_> =
            [call].into_iter().chain(reply.map(|reply| Passage::said(ChatRole::Assistant, reply))).collect();
        let spent = MARKERS + passages.iter().map(|passage| cost(&passage.text)).sum::<usize>();
        (passages, spent)
    }
}

/// Whether `term` stands in `text` as a whole word, so that id 7 is not found in 175.
pub fn mentions(text: &str, term: &str) -> bool {
    text.match_indices(term).any(|(start, _)| {
        !text[..start].ends_with(char::is_alphanumeric)
            && !text[start + term.len()..].starts_with(char::is_alphanumeric)
    })
}

/// The values in a call, and the words in those values.
pub struct Terms(IndexSet<String>);

impl Terms {
    pub fn of(action: &Action) -> Self {
        let mut values = Vec::new();
        match &action.command {
            Some(line) => values.extend(line.split_whitespace().skip(1).map(str::to_owned)),
            None => Data::from(&action.arguments.clone().into()).each_scalar("", &mut |_, value| {
                values.extend(matches!(value, Data::Text(_) | Data::Number(_)).then(|| value.to_text()));
            }),
        }
        let wholes = values.iter().map(|value| value.trim_matches(['"', '\'']));
        let parts = values.iter().flat_map(|value| value.split(|letter: char| !letter.is_alphanumeric()));
        let terms = wholes.chain(parts.filter(|part| part.len() > 2));
        let terms = terms.filter(|term| term.len() <= PASSAGE_LETTERS && term.contains(char::is_alphanumeric));
        Self(terms.take(MAX_TERMS).map(str::to_owned).collect())
    }

    pub fn count_in(&self, text: &str) -> usize {
        self.0.iter().filter(|term| mentions(text, term)).count()
    }
}

/// The turns that the model reads before `action`, in the order that they happened.
pub fn recall(turns: &[Arc<Turn>], action: &Action, cost: Cost) -> Vec<Passage> {
    let turns: Vec<&Turn> = turns.iter().map(|turn| &**turn).filter(|turn| !turn.was_made_to_fail).collect();
    let terms = Terms::of(action);
    // While everything fits, each prompt begins with the last one's history, which the model has cached.
    let mut room = BUDGET;
    let whole = turns.iter().map(|turn| {
        let (passages, spent) = turn.passages(&terms, BUDGET, cost);
        room = room.checked_sub(spent)?;
        Some(passages)
    });
    if let Some(whole) = whole.collect::<Option<Vec<_>>>() {
        return whole.concat();
    }

    let related = related(&turns, action, &terms);
    let (first, rest) = related.split_at(related.len().min(BEFORE_LATEST));
    let (latest, recent) = (turns.len() - 1, (0..turns.len()).rev());
    let opening = turns[0].is_opening.then_some(0);
    let order: IndexSet<usize> =
        first.iter().chain([&latest]).chain(&opening).chain(rest).copied().chain(recent).collect();
    let (mut room, mut chosen) = (BUDGET, BTreeMap::new());
    for index in order.into_iter().take(MAX_CONSIDERED) {
        let is_wanted = related.contains(&index) || index == latest || Some(index) == opening;
        let budget = if first.contains(&index) { RELATED_REPLY_BUDGET } else { OTHER_REPLY_BUDGET };
        let (passages, spent) = turns[index].passages(&terms, budget, cost);
        if let Some(left) = room.checked_sub(spent) {
            room = left;
            chosen.insert(index, passages);
        } else if !is_wanted {
            let start = index.next_multiple_of(STRIDE).min(latest);
            chosen.retain(|own, _| *own >= start || related.contains(own) || Some(*own) == opening);
            break;
        }
    }
    chosen.into_values().flatten().collect()
}

/// The turns that share something with a call, closest first. A term counts for less the more turns hold it.
fn related(turns: &[&Turn], action: &Action, terms: &Terms) -> Vec<usize> {
    const SHARED_VALUE: usize = 1200;
    const SAME_TOOL: usize = 120;
    const SAME_NOUN: usize = 60;
    let mut scores = vec![0; turns.len()];
    let mut credit = |weight: usize, shares: &dyn Fn(&Turn) -> bool| {
        let holders: Vec<_> = (0..turns.len()).filter(|&index| shares(turns[index])).collect();
        holders.iter().for_each(|&index| scores[index] += weight.div_ceil(holders.len()));
        // The first to hold a value is where it was made up.
        holders.first().filter(|_| weight == SHARED_VALUE).into_iter().for_each(|&index| scores[index] += SAME_TOOL);
    };
    terms.0.iter().for_each(|term| credit(SHARED_VALUE, &|turn| turn.mentions(term)));
    credit(SAME_TOOL, &|turn| turn.tool == action.name);
    for noun in words(&action.name).iter().skip(1) {
        credit(SAME_NOUN, &|turn| words(&turn.tool).contains(noun));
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
    let (mut room, mut kept) = (start.len(), Vec::new());
    for index in order {
        let Some(left) = room.checked_sub(parts[index].len()) else { break };
        room = left;
        kept.push(index);
    }
    kept.sort_unstable();
    let Some(&last) = kept.last() else { return start };
    let runs = kept.chunk_by(|a, b| a + 1 == *b).map(|run| {
        let gap = if run[0] == 0 { "" } else { "… " };
        format!("{gap}{}", parts[run[0]..run[0] + run.len()].concat())
    });
    runs.chain((last + 1 < parts.len()).then(|| "…".to_owned())).collect()
}
