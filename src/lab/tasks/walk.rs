//! Walks a dealt world one errand at a time, trying each call before it is asked for.

use std::collections::BTreeSet;

use anyhow::Result;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::errand::{Aim, Errand};
use super::pool::Pool;
use super::repertoire::Repertoire;
use super::shelf::{Record, Shelves};
use super::stock::MAIN_RECORDS;
use super::usage::Usage;
use super::{Finish, rehearsed, take_step};
use crate::sim::engine::Kind;
use crate::sim::episode::plan::Played;
use crate::sim::episode::step::DecidedBy;
use crate::sim::episode::{EpisodeState, Settings};
use crate::sim::scenario::{Action, Address, Data};
use crate::sim::world::{FindingKind, Outcome};

/// Of one tool, before another is tried.
const DRAWS: usize = 10;
const TOOLS_TRIED: usize = 6;

pub struct Walk<'a, 'f> {
    pub shelves: &'a Shelves,
    pub usages: &'a [Usage],
    pub pool: &'a mut Pool,
    pub finish: &'a mut Finish<'f>,
    pub settings: &'a Settings,
    pub seed: u64,
    pub rng: &'a mut ChaCha8Rng,
    /// After the errands so far.
    pub now: EpisodeState,
    pub errands: Vec<Errand>,
    /// The collections that they add to.
    pub grown: BTreeSet<Address>,
    /// What the errand that is being drawn calls its records.
    pub names: Vec<(Record, String)>,
}

impl<'a, 'f> Walk<'a, 'f> {
    pub fn new(
        Repertoire { shelves, usages, .. }: &'a Repertoire,
        pool: &'a mut Pool,
        finish: &'a mut Finish<'f>,
        settings: &'a Settings,
        seed: u64,
        rng: &'a mut ChaCha8Rng,
        now: EpisodeState,
    ) -> Self {
        Self {
            shelves,
            usages,
            pool,
            finish,
            settings,
            seed,
            rng,
            now,
            errands: Vec::new(),
            grown: BTreeSet::new(),
            names: Vec::new(),
        }
    }

    /// Stocks an empty shelf by creating a few records, and acting on some so that they are not all as new.
    pub fn make_records(&mut self, create: &Usage) -> Result<Vec<(Address, Data)>> {
        let Some(shelf) = create.shelf else { return Ok(Vec::new()) };
        let actions: Vec<_> =
            self.usages.iter().filter(|usage| usage.kind == Kind::Action && usage.shelf == create.shelf).collect();
        let count = self.rng.random_range(MAIN_RECORDS);
        let mut calls = vec![create; count];
        calls.extend((0..2 * count).filter_map(|_| actions.choose(self.rng)));
        for usage in calls {
            let Some(draft) = self.draft_write(usage)? else { continue };
            if self.tried(&self.now, &draft.action).is_some_and(|(step, _)| step.outcome == Outcome::Ok) {
                let (step, observation) = take_step(&self.now, &draft.action, self.settings, self.finish)?;
                self.now.after_step(&step, &observation.text())?;
            }
        }
        let address = &self.shelves.0[shelf].address;
        let made = self.now.state.data.get(address).into_iter().flat_map(Data::children);
        Ok(made.map(|(key, record)| (address.child(key), record.clone())).collect())
    }

    /// False if no errand could be made of the tool.
    pub fn add(&mut self, usage: &Usage, wants_refusal: bool) -> Result<bool> {
        for _ in 0..DRAWS {
            self.names.clear();
            let errand = match usage.kind {
                Kind::Read | Kind::List => self.question(usage)?,
                _ if wants_refusal => self.refusal(usage)?,
                _ => self.change(usage)?,
            };
            if let Some(errand) = errand {
                self.errands.push(errand);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// From the first of these tools that gives one.
    pub fn add_any(&mut self, usages: &[&Usage], wants_refusal: bool) -> Result<bool> {
        for usage in usages.iter().take(TOOLS_TRIED) {
            if self.add(usage, wants_refusal)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// An errand with little to choose in it does not stand alone, or many tasks would be the same.
    pub fn wants_more(&self, length: usize) -> bool {
        self.errands.len() < length || matches!(&self.errands[..], [only] if !only.is_varied)
    }

    pub fn records(&self, shelf: usize) -> Vec<Record> {
        self.shelves.records(shelf, &self.now.state.data)
    }

    /// Whether an earlier errand made it.
    pub fn is_new(&self, record: &Record) -> bool {
        self.errands
            .iter()
            .any(|errand| matches!(&errand.aim, Aim::Change { created: Some(new), .. } if new.is(record)))
    }

    /// One that no errand has been about.
    pub fn untouched(&mut self, shelf: usize) -> Option<Record> {
        let mut records = self.records(shelf);
        let subjects: Vec<_> = self.errands.iter().filter_map(|errand| errand.subject.as_ref()).collect();
        records.retain(|record| !subjects.iter().any(|subject| subject.is(record)) && !self.is_new(record));
        records.choose(self.rng).cloned()
    }

    /// `None` unless code settles the call's outcome and takes account of all of it.
    pub fn tried(&self, state: &EpisodeState, action: &Action) -> Option<Played> {
        let (step, observation) = rehearsed(state, action, self.settings).ok()?;
        let is_settled = matches!(step.decided_by, DecidedBy::State | DecidedBy::Preconditions);
        let doubts = [FindingKind::Rule, FindingKind::Effect, FindingKind::ArgumentIgnored];
        let is_doubtful = observation.open_findings().any(|finding| doubts.contains(&finding.kind));
        (is_settled && !is_doubtful).then_some((step, observation))
    }

    /// The reply to a read that succeeds.
    pub fn shown(&self, action: &Action) -> Option<String> {
        let (step, observation) = self.tried(&self.now, action)?;
        (step.outcome == Outcome::Ok).then(|| observation.text())
    }
}
