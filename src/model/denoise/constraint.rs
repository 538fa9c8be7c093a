//! Which tokens may fill a mask, given the cells on both sides of it.
//!
//! Masks are filled in any order, so a left-to-right matcher is not enough. A forward pass finds the
//! states that can be reached before each cell, and a backward pass those from which the rest can follow.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::Result;

use super::automaton::{Automaton, State};
use super::token_canvas::SlotCells;
use crate::model::{Token, Vocab};
use crate::sim::canvas::Grammar;

/// After the filler, where only the filler can follow.
const ENDED: State = State::MAX;

type States = BTreeSet<State>;
/// The tokens that lead to each next state.
type Edges = Vec<(State, Vec<Token>)>;

pub struct Constraint {
    automaton: Automaton,
    vocab: Arc<Vocab>,
    max_bytes: Option<usize>,
    is_quoted: bool,
    edges: Vec<OnceCell<Edges>>,
    ended: Edges,
}

/// What a slot with no masks left still needs.
pub enum Ending {
    Complete,
    /// It could go on for `room` more bytes, and needs `least` to be valid.
    Open {
        least: usize,
        room: usize,
    },
}

impl Constraint {
    pub fn new(grammar: &Grammar, spaced: bool, vocab: Arc<Vocab>) -> Result<Self> {
        let automaton = Automaton::new(grammar, spaced)?;
        Ok(Self {
            edges: vec![OnceCell::new(); automaton.state_count()],
            ended: vec![(ENDED, vec![vocab.filler])],
            max_bytes: grammar.max_bytes.map(|most| most + usize::from(spaced)),
            is_quoted: grammar.form.ends_with('"'),
            automaton,
            vocab,
        })
    }

    fn after(&self, state: State, token: Token) -> Option<State> {
        let spelling = self.vocab.spelling(token);
        if token == self.vocab.filler {
            self.is_complete(state).then_some(ENDED)
        } else if state == ENDED || spelling.is_empty() {
            None
        } else {
            self.automaton.walk(state, spelling)
        }
    }

    fn is_complete(&self, state: State) -> bool {
        state == ENDED || self.automaton.bytes_to_complete(state) == 0
    }

    fn edges(&self, state: State) -> &Edges {
        let Some(edges) = self.edges.get(usize::from(state)) else { return &self.ended };
        edges.get_or_init(|| {
            let mut edges: BTreeMap<State, Vec<Token>> = BTreeMap::new();
            for token in 0..self.vocab.size() as Token {
                if let Some(next) = self.after(state, token) {
                    edges.entry(next).or_default().push(token);
                }
            }
            edges.into_iter().collect()
        })
    }

    fn successors(&self, state: State, cell: Option<Token>) -> impl Iterator<Item = State> {
        let of_mask = cell.is_none().then(|| self.edges(state).iter().map(|&(next, _)| next));
        of_mask.into_iter().flatten().chain(cell.and_then(|token| self.after(state, token)))
    }

    /// For each boundary between cells, the states that lie on some valid filling of the slot.
    /// A slot that is not closing may stop mid-value, since it can still be widened.
    pub fn paths(&self, slot: &SlotCells) -> Vec<States> {
        let mut paths = vec![States::from([self.automaton.start])];
        for &cell in &slot.cells {
            let next = paths[paths.len() - 1].iter().flat_map(|&state| self.successors(state, cell)).collect();
            paths.push(next);
        }
        paths[slot.cells.len()].retain(|&state| !slot.closing || self.is_complete(state));
        for (index, &cell) in slot.cells.iter().enumerate().rev() {
            let (before, after) = paths.split_at_mut(index + 1);
            before[index].retain(|&state| self.successors(state, cell).any(|next| after[0].contains(&next)));
        }
        paths
    }

    /// Bytes left under a long `maxLength`, after keeping one for each mask and for a closing quotation mark.
    fn room(&self, slot: &SlotCells) -> isize {
        let used: usize = slot.cells.iter().map(|cell| cell.map_or(1, |token| self.vocab.spelling(token).len())).sum();
        let end = || slot.cells.iter().try_fold(self.automaton.start, |state, &cell| self.after(state, cell?));
        let closer = || usize::from(self.is_quoted && !end().is_some_and(|state| self.is_complete(state)));
        self.max_bytes.map_or(isize::MAX - 1, |most| most.min(1 << 30) as isize - (used + closer()) as isize)
    }

    pub fn allows(&self, slot: &SlotCells) -> bool {
        (slot.closing || self.room(slot) >= 0) && !self.paths(slot)[0].is_empty()
    }

    /// The tokens that may fill the mask at `cell`. One may be listed more than once.
    pub fn candidates(&self, slot: &SlotCells, paths: &[States], cell: usize) -> impl Iterator<Item = Token> {
        let edges = paths[cell].iter().flat_map(|&state| self.edges(state));
        let tokens = edges
            .filter(move |(next, _)| paths[cell + 1].contains(next))
            .flat_map(|(_, tokens)| tokens.iter().copied());
        let longest = (self.max_bytes.is_some() && !slot.closing).then(|| self.room(slot).max(0) as usize + 1);
        tokens.filter(move |&token| longest.is_none_or(|longest| self.vocab.spelling(token).len() <= longest))
    }

    pub fn ending(&self, slot: &SlotCells) -> Ending {
        let state =
            slot.cells.iter().flatten().try_fold(self.automaton.start, |state, &token| self.after(state, token));
        let room = self.room(slot).max(0) as usize;
        match state.filter(|&state| state != ENDED && self.automaton.can_continue(state)) {
            Some(state) if room > 0 || !self.is_complete(state) => {
                Ending::Open { least: self.automaton.bytes_to_complete(state), room }
            }
            _ => Ending::Complete,
        }
    }
}
