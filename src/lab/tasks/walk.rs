//! Walks a dealt world one errand at a time, trying each call before it is asked for.

use std::collections::BTreeSet;

use anyhow::Result;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::arguments::Draft;
use super::checks::proof;
use super::errand::{Aim, Errand};
use super::pool::Pool;
use super::repertoire::Repertoire;
use super::shelf::{Record, Shelves, Supply};
use super::stock::MAIN_RECORDS;
use super::usage::{Meaning, Usage};
use super::wording::{Order, capitalised};
use super::{Finish, rehearsed, take_step};
use crate::sim::engine::Kind;
use crate::sim::episode::plan::Played;
use crate::sim::episode::step::DecidedBy;
use crate::sim::episode::{EpisodeState, Settings};
use crate::sim::scenario::mention::mentions;
use crate::sim::scenario::resource::Serial;
use crate::sim::scenario::{Action, Address, Data, Key};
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
        Self { shelves, usages, pool, finish, settings, seed, rng, now, errands: Vec::new(), grown: BTreeSet::new(), names: Vec::new() }
    }

    /// Stocks an empty shelf by creating a few records, and acting on some so that they are not all as new.
    pub fn make_records(&mut self, create: &Usage) -> Result<Vec<(Address, Data)>> {
        let Some(shelf) = create.shelf else { return Ok(Vec::new()) };
        let actions: Vec<_> = self.usages.iter().filter(|usage| usage.kind == Kind::Action && usage.shelf == create.shelf).collect();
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

    fn draft_write(&mut self, usage: &Usage) -> Result<Option<Draft>> {
        let subject = usage.shelf.filter(|_| usage.has_subject()).and_then(|shelf| self.untouched(shelf));
        if usage.has_subject() && subject.is_none() {
            return Ok(None);
        }
        self.draft(usage, subject)
    }

    fn change(&mut self, usage: &Usage) -> Result<Option<Errand>> {
        let Some(draft) = self.draft_write(usage)? else { return Ok(None) };
        let Some(played) = self.tried(&self.now, &draft.action).filter(|(step, _)| step.outcome == Outcome::Ok) else {
            return Ok(None);
        };
        let mut after = self.now.clone();
        after.after_step(&played.0, &played.1.text())?;
        let Some(proof) = proof(&self.now.scenario, &played, &draft.values(), &after.state.data) else {
            return Ok(None);
        };
        // The user would ask for nothing that no check can see.
        let is_checked = |value: &Data| proof.values.iter().any(|checked| checked.to_text() == value.to_text());
        if !draft.optional_values().iter().all(is_checked) {
            return Ok(None);
        }
        let created = usage.shelf.filter(|_| usage.kind == Kind::Create).and_then(|shelf| {
            let before = self.records(shelf);
            let mut records = self.shelves.records(shelf, &after.state.data).into_iter();
            records.find(|record| !before.iter().any(|old| old.is(record)))
        });
        let Some(witness) = self.witness(&draft, created.as_ref(), &after) else { return Ok(None) };
        let decoy = self.decoy(usage, &draft);
        let needs_baseline = created.is_none() && self.adds_up(&draft, &after);
        let aim = Aim::Change { witness: witness.clone(), proof: proof.expression, decoy, created };
        let Some(mut errand) = self.errand_of(usage, draft, aim) else { return Ok(None) };
        if needs_baseline && !errand.searches.contains(&witness) {
            errand.searches.push(witness);
        }

        for change in played.0.changes.iter().filter(|change| change.before.is_none()) {
            let is_member = matches!(change.address.0.last(), Some(Key::Index(_)))
                || change.after.as_ref().is_some_and(Data::is_map);
            let container = change.address.parent();
            if is_member && !container.0.is_empty() && self.now.state.data.get(&container).is_some() {
                self.grown.insert(container);
            }
        }
        self.now = after;
        Ok(Some(errand))
    }

    /// Whether a second call would do more, as a credit does. One read then cannot tell if the first took effect.
    fn adds_up(&self, draft: &Draft, after: &EpisodeState) -> bool {
        let again = self.tried(after, &draft.action);
        again.is_some_and(|again| proof(&after.scenario, &again, &draft.values(), &after.state.data).is_some())
    }

    /// What the rules forbid, or else a record that does not exist.
    fn refusal(&mut self, usage: &Usage) -> Result<Option<Errand>> {
        let scenario = self.now.scenario.clone();
        let has_rules = scenario.tools[usage.tool].require.as_ref().is_some_and(|rules| !rules.is_empty());
        let Some(mut draft) = self.draft_write(usage)? else { return Ok(None) };
        let mut absent = None;
        if !has_rules || self.rng.random_bool(0.05) {
            absent = draft.subject.as_ref().and_then(|subject| self.absent_like(subject));
            let Some(other) = absent.clone().and_then(|absent| self.redrafted(usage, &draft, absent)) else {
                return Ok(None);
            };
            draft = other;
        }
        if !self.tried(&self.now, &draft.action).is_some_and(|(step, _)| step.outcome == Outcome::Error) {
            return Ok(None);
        }
        let forecast = self.now.forecast(&draft.action)?.ok();
        let Some(failure) = forecast.as_ref().and_then(|forecast| forecast.failure()) else { return Ok(None) };
        let why = match (absent, failure.rule) {
            (Some(absent), _) if failure.is_not_found() => {
                format!("There is no such {}.", self.shelves.0[absent.shelf].noun)
            }
            (None, Some(rule)) => capitalised(scenario.rules[rule - 1].trim()),
            (None, None) if !failure.is_not_found() => "The service does not allow it.".to_owned(),
            _ => return Ok(None),
        };
        drop(forecast);
        Ok(self.errand_of(usage, draft, Aim::Refusal(why)))
    }

    /// A record like this one, under an id that none has.
    fn absent_like(&mut self, record: &Record) -> Option<Record> {
        let text = record.id.to_text();
        let serial = Serial::read(&text)?;
        let id = serial.spell(u128::from(serial.number) + self.rng.random_range(40..900));
        let is_taken = self.records(record.shelf).iter().any(|other| other.id.to_text() == id);
        (!is_taken).then(|| Record { id: Data::text(&id), ..record.clone() })
    }

    fn errand_of(&mut self, usage: &Usage, draft: Draft, aim: Aim) -> Option<Errand> {
        let scenario = self.now.scenario.clone();
        let mut searches = Vec::new();
        let subject = match &draft.subject {
            Some(_) => Some(self.subject_of(&draft, &mut searches)?),
            None => None,
        };
        let (places, details) = self.details_of(&draft, &mut searches)?;
        let order = Order {
            tool: &scenario.tools[usage.tool],
            kind: usage.kind,
            noun: usage.shelf.map(|shelf| self.shelves.0[shelf].noun.as_str()),
            subject,
            places,
            details,
        };
        let is_free = |given: &super::arguments::Given| {
            matches!(given.argument.meaning, Meaning::Field(_)) && given.argument.schema["enum"].is_null()
        };
        let is_pooled = usage.shelf.is_some_and(|shelf| self.shelves.0[shelf].supply != Supply::Given);
        let is_varied = draft.given.iter().any(is_free) && (is_pooled || draft.subject.is_some());
        Some(Errand {
            words: order.words(self.rng),
            searches,
            call: draft.action,
            aim,
            subject: draft.subject,
            is_varied,
        })
    }

    /// A read whose reply the write changes, and that an agent could make without having seen the write's own reply.
    fn witness(&mut self, draft: &Draft, created: Option<&Record>, after: &EpisodeState) -> Option<Action> {
        let named = draft.given.iter().filter_map(|given| given.record.as_ref());
        for record in created.into_iter().chain(&draft.subject).chain(named) {
            let is_created = created.is_some_and(|created| created.is(record));
            let knows_id = !is_created || draft.values().contains(&record.id);
            let mut readers: Vec<_> = self
                .usages
                .iter()
                .filter(|usage| usage.kind.only_reads() && usage.shelf == Some(record.shelf))
                .collect();
            readers.shuffle(self.rng);
            readers.sort_by_key(|usage| usage.kind == Kind::List);
            for usage in readers {
                let Some(reading) = self.reading(usage, record) else { continue };
                let needs_id = reading.given.iter().any(|given| given.argument.meaning == Meaning::Id);
                let text = |state| self.tried(state, &reading.action).map(|(_, observation)| observation.text());
                let (Some(before), Some(after)) = (text(&self.now), text(after)) else { continue };
                let id = record.id.to_text();
                let is_on_page = usage.kind != Kind::List || mentions(&before, &id) || mentions(&after, &id);
                if before != after && is_on_page && (knows_id || !needs_id) {
                    return Some(reading.action);
                }
            }
        }
        None
    }

    /// The same call on another record.
    fn decoy(&mut self, usage: &Usage, draft: &Draft) -> Option<Action> {
        let subject = draft.subject.as_ref()?;
        let mut others = self.records(subject.shelf);
        others.retain(|other| !other.is(subject));
        let other = others.choose(self.rng)?.clone();
        Some(self.redrafted(usage, draft, other)?.action)
    }
}
