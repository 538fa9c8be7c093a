//! Errands that write: changes that can be checked, and requests that the world refuses.

use anyhow::Result;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::arguments::{Draft, Given};
use super::checks::proof;
use super::errand::{Aim, Errand};
use super::shelf::{Record, Supply};
use super::usage::{Meaning, Usage};
use super::walk::Walk;
use super::wording::{Order, capitalised};
use crate::sim::engine::Kind;
use crate::sim::episode::EpisodeState;
use crate::sim::scenario::mention::mentions;
use crate::sim::scenario::resource::Serial;
use crate::sim::scenario::{Action, Data, Key};
use crate::sim::world::Outcome;

/// Where a tool has rules to break, the share of its refusals that are for a missing record instead.
const MISSING: f64 = 0.05;

impl Walk<'_, '_> {
    pub fn draft_write(&mut self, usage: &Usage) -> Result<Option<Draft>> {
        let subject = usage.shelf.filter(|_| usage.has_subject()).and_then(|shelf| self.untouched(shelf));
        if usage.has_subject() && subject.is_none() {
            return Ok(None);
        }
        self.draft(usage, subject)
    }

    pub fn change(&mut self, usage: &Usage) -> Result<Option<Errand>> {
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
    pub fn refusal(&mut self, usage: &Usage) -> Result<Option<Errand>> {
        let scenario = self.now.scenario.clone();
        let has_rules = scenario.tools[usage.tool].require.as_ref().is_some_and(|rules| !rules.is_empty());
        let Some(mut draft) = self.draft_write(usage)? else { return Ok(None) };
        let mut absent = None;
        if !has_rules || self.rng.random_bool(MISSING) {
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
        let is_free = |given: &Given| {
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
