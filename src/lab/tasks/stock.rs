//! Deals a task's starting records from the pool, and points them at each other.

use std::cmp::Reverse;
use std::collections::HashMap;

use anyhow::Result;
use indexmap::IndexMap;
use rand::seq::{IndexedRandom, index};
use rand::{Rng, RngExt};

use super::Finish;
use super::pool::Pool;
use super::shelf::{Record, Shelves, Supply};
use crate::sim::draft::words::without_id_ending;
use crate::sim::engine::fields::{field, set_field};
use crate::sim::engine::refers_to;
use crate::sim::scenario::{Address, Data, Scenario};

/// Of a kind that the task may be about.
pub const MAIN_RECORDS: std::ops::RangeInclusive<usize> = 3..=5;
/// Of a kind that is only referred to. They come from the front of the pool, which spares the model most of it.
const SIDE_RECORDS: usize = 2;
const SIDE_POOL: usize = 6;

pub struct Stock<'a, 'f> {
    pub scenario: &'a Scenario,
    pub shelves: &'a Shelves,
    pub pool: &'a mut Pool,
    pub finish: &'a mut Finish<'f>,
    pub seed: u64,
}

/// By shelf.
type Hands = IndexMap<usize, Vec<Record>>;

impl Stock<'_, '_> {
    /// Records for these shelves, and for all that those refer to.
    pub fn deal(&mut self, main: &[usize], rng: &mut impl Rng) -> Result<Vec<(Address, Data)>> {
        let mut hands = Hands::new();
        let mut waiting = main.to_vec();
        while let Some(shelf) = waiting.pop() {
            if hands.contains_key(&shelf) {
                continue;
            }
            let hand = self.hand(shelf, main.contains(&shelf), rng)?;
            if self.shelves.0[shelf].supply == Supply::Pool {
                waiting.extend(hand.iter().flat_map(|record| self.references(record)).map(|(_, other)| other));
            }
            hands.insert(shelf, hand);
        }
        // A record takes its grandparents from its parent, so the parent must have its own first.
        let mut order: Vec<_> =
            hands.keys().copied().filter(|&shelf| self.shelves.0[shelf].supply == Supply::Pool).collect();
        order.sort_by_key(|&shelf| self.generation(shelf, 0));
        let mut records = Vec::new();
        for shelf in order {
            for index in 0..hands[&shelf].len() {
                let record = self.linked(&hands[&shelf][index], &hands, rng);
                let address = self.shelves.0[shelf].address.child(record.id.to_text().as_str());
                records.push((address, record.data.clone()));
                hands[&shelf][index] = record;
            }
        }
        Ok(records)
    }

    fn hand(&mut self, index: usize, is_main: bool, rng: &mut impl Rng) -> Result<Vec<Record>> {
        let shelf = &self.shelves.0[index];
        let held = self.shelves.records(index, &self.scenario.state);
        let (Some(resource), Some(id_field), true) = (&shelf.resource, shelf.id_field(), shelf.supply == Supply::Pool)
        else {
            return Ok(held);
        };
        let (among, count) =
            if is_main { (self.pool.size(), rng.random_range(MAIN_RECORDS)) } else { (SIDE_POOL, SIDE_RECORDS) };
        let mut numbers = index::sample(rng, among, count).into_vec();
        numbers.sort_unstable();
        let mut hand: Vec<Record> = Vec::new();
        for data in self.pool.records(self.seed, resource, &numbers, self.finish)? {
            let Some(id) = field(&data, id_field).cloned() else { continue };
            let record = Record { shelf: index, id, data };
            if !hand.iter().chain(&held).any(|other| other.is(&record)) {
                hand.push(record);
            }
        }
        Ok(hand)
    }

    fn parents(&self, shelf: usize) -> Vec<(String, usize)> {
        let resource = self.shelves.0[shelf].resource.as_ref().map(|name| &self.scenario.resources[name]);
        let parents = resource.into_iter().flat_map(|resource| &resource.parents);
        parents.filter_map(|(field, name)| Some((field.clone(), self.shelves.of_resource(name)?))).collect()
    }

    fn generation(&self, shelf: usize, depth: usize) -> usize {
        const MOST: usize = 4;
        let parents = self.parents(shelf).into_iter().filter(|&(_, parent)| parent != shelf && depth < MOST);
        parents.map(|(_, parent)| 1 + self.generation(parent, depth + 1)).max().unwrap_or(0)
    }

    /// Each field that names another record, with that record's shelf. Parents come first, and the nearest of them.
    fn references(&self, record: &Record) -> Vec<(String, usize)> {
        let mut references = self.parents(record.shelf);
        references.sort_by_key(|&(_, parent)| Reverse(self.generation(parent, 0)));
        let mut unread = vec![(String::new(), &record.data)];
        while let Some((prefix, part)) = unread.pop() {
            for (key, value) in part.children().filter(|(_, value)| !matches!(value, Data::Null | Data::Bool(_))) {
                let name = key.to_string();
                let path = format!("{prefix}{name}");
                let is_own_id = self.shelves.0[record.shelf].id_field() == Some(&path);
                if is_own_id || references.iter().any(|(known, _)| *known == path) {
                    continue;
                }
                let is_an_id = without_id_ending(&name).is_some();
                match self.shelves.named_by(&name).filter(|&other| is_an_id || other != record.shelf) {
                    Some(other) => references.push((path, other)),
                    None if value.is_map() => unread.push((format!("{path}."), value)),
                    None => {}
                }
            }
        }
        references
    }

    /// All its fields that name one kind of record name the same one.
    fn linked(&self, record: &Record, hands: &Hands, rng: &mut impl Rng) -> Record {
        let mut linked = record.clone();
        let mut chosen: HashMap<usize, &Record> = HashMap::new();
        let parents = self.parents(record.shelf);
        for (path, shelf) in self.references(record) {
            let others: Vec<_> = hands[&shelf].iter().filter(|other| !other.is(record)).collect();
            let is_parent = parents.iter().any(|(parent, _)| *parent == path);
            // Children gather under a few parents, so that a parent's list is seldom empty.
            let among = if is_parent { others.len().min(SIDE_RECORDS) } else { others.len() };
            let Some(&drawn) = others[..among].choose(rng) else { continue };
            let other = *chosen.entry(shelf).or_insert(drawn);
            let held = field(&linked.data, &path).cloned().unwrap_or_default();
            set_field(&mut linked.data, &path, self.pointing_at(other, &held));

            for (name, above) in self.parents(shelf).into_iter().filter(|_| is_parent) {
                let is_its_parent =
                    |one: &&Record| field(&other.data, &name).is_some_and(|held| refers_to(held, &one.id));
                if let Some(grandparent) = hands.get(&above).and_then(|hand| hand.iter().find(is_its_parent)) {
                    chosen.entry(above).or_insert(grandparent);
                }
            }
        }
        linked
    }

    /// What a field holds to refer to a record, in the form that `held` has.
    fn pointing_at(&self, other: &Record, held: &Data) -> Data {
        match held {
            Data::List(items) => Data::list(items.iter().take(1).map(|item| self.pointing_at(other, item))),
            Data::Map(_) => {
                let mut embedded = held.clone();
                for (key, _) in held.children() {
                    if let Some(value) = other.data.child(&key) {
                        embedded.insert(&key.to_string(), value.clone());
                    }
                }
                if let Some(id_field) = self.shelves.0[other.shelf].id_field() {
                    set_field(&mut embedded, id_field, other.id.clone());
                }
                embedded
            }
            Data::Text(_) => Data::text(&other.id.to_text()),
            _ => other.id.clone(),
        }
    }
}
