//! One resource's records in the state, which may be a map by id or a list.

use indexmap::IndexMap;

use super::fields::field;
use super::filter::refers_to;
use super::ledger::{Ledger, Scope};
use crate::sim::scenario::resource::{IdFormat, Resource};
use crate::sim::scenario::{Address, Data, Key, Scenario};
use crate::sim::text::{singular, words};

const LOCAL_IDS: [&str; 6] = ["number", "iid", "name", "key", "slug", "version"];

pub type Parents = IndexMap<String, Data>;

pub struct Collection<'a> {
    pub name: &'a str,
    pub resource: &'a Resource,
    pub address: Address,
    scenario: &'a Scenario,
    ledger: &'a Ledger,
}

pub struct Member {
    pub key: Key,
    pub record: Data,
    pub is_deleted: bool,
}

pub enum Lookup {
    Found(Address),
    /// It was deleted, or lies under another parent.
    Absent,
    Unknown,
}

impl<'a> Collection<'a> {
    pub fn named(name: &str, scenario: &'a Scenario, ledger: &'a Ledger) -> Option<Self> {
        let (name, resource) = scenario.resources.get_key_value(name)?;
        Some(Self { name, resource, address: resource.address(name), scenario, ledger })
    }

    /// For messages.
    pub fn noun(&self) -> String {
        singular(&self.name.replace('_', " "))
    }

    pub fn records<'d>(&self, state: &'d Data) -> &'d Data {
        state.get(&self.address).unwrap_or(&Data::Null)
    }

    /// Counting those that were deleted.
    pub fn added_count(&self, state: &Data) -> usize {
        let ever = self.records(state).child_count() + self.ledger.removed_count(&self.address);
        ever.saturating_sub(self.records(&self.scenario.state).child_count())
    }

    pub fn id_of(&self, key: &Key, record: &Data) -> Data {
        field(record, self.resource.id_field()).cloned().unwrap_or_else(|| Data::text(&key.to_string()))
    }

    /// Two parents may each have a record with one id. The later one is kept under its parents' ids too.
    pub fn long_key(id: &Data, parents: &Parents) -> String {
        parents.values().chain([id]).map(Data::to_text).collect::<Vec<_>>().join("/")
    }

    /// Of a resource that has no ids.
    pub fn single_address(&self, parents: &Parents) -> Address {
        if parents.is_empty() {
            return self.address.clone();
        }
        self.address.child(parents.values().map(Data::to_text).collect::<Vec<_>>().join("/").as_str())
    }

    /// Whether two parents may each have a record with one id, as they may with a name or an issue's number.
    fn ids_repeat(&self) -> bool {
        matches!(self.resource.ids, Some(IdFormat::Given | IdFormat::Slug(_)))
            || words(self.resource.id_field()).last().is_some_and(|word| LOCAL_IDS.contains(&word.as_str()))
    }

    pub fn look_up(&self, state: &Data, id: &Data, parents: &Parents) -> Lookup {
        let text = id.to_text();
        // A record that says nothing of a parent is taken to lie under the one that the call names.
        let is_under_parents = |record: &Data| {
            parents.iter().all(|(name, parent)| {
                field(record, name).is_none_or(|held| *held == Data::Null || refers_to(held, parent))
            })
        };
        let is_it = |key: &Key, record: &Data| self.id_of(key, record).to_text() == text && is_under_parents(record);
        let records = self.records(state);
        if let Data::List(_) = records {
            if let Some((key, _)) = records.children().find(|(key, record)| is_it(key, record)) {
                return Lookup::Found(self.address.child(key));
            }
            let is_deleted = self.ledger.removed_from(&self.address).iter().any(|gone| is_it(&gone.key, gone.record));
            let is_elsewhere = !self.ids_repeat()
                && records.children().any(|(key, record)| self.id_of(&key, record).to_text() == text);
            return if is_deleted || is_elsewhere { Lookup::Absent } else { Lookup::Unknown };
        }
        let addresses = [Self::long_key(id, parents), text.clone()].map(|key| self.address.child(key.as_str()));
        if let Some(address) = addresses.iter().find(|address| state.get(address).is_some_and(is_under_parents)) {
            return Lookup::Found(address.clone());
        }
        let is_elsewhere = !self.ids_repeat() && state.get(&addresses[1]).is_some();
        if is_elsewhere || addresses.iter().any(|address| self.ledger.was_removed(address)) {
            Lookup::Absent
        } else {
            Lookup::Unknown
        }
    }

    /// Where a new record goes.
    pub fn vacancy(&self, state: &Data, id: &Data, parents: &Parents) -> Address {
        let records = self.records(state);
        let short_key = id.to_text();
        match records {
            Data::List(records) => self.address.child(Key::Index(records.len())),
            _ if records.child(&short_key.as_str().into()).is_none() => self.address.child(short_key.as_str()),
            _ => self.address.child(Self::long_key(id, parents).as_str()),
        }
    }

    /// Whether the state holds only the records that have been seen.
    pub fn is_partial(&self) -> bool {
        self.scenario.partial_state && !self.resource.complete
    }

    fn began_unknown(&self) -> bool {
        !self.resource.complete && self.records(&self.scenario.state).child_count() == 0
    }

    /// Whether a record that nobody has seen may exist there.
    pub fn is_open(&self, scope: &Scope) -> bool {
        self.began_unknown() && !self.ledger.is_closed(self.name, scope)
    }

    pub fn admits_unknown_parent(&self, id: &Data, ancestors: &Parents) -> bool {
        let scope = Scope(ancestors.iter().map(|(name, id)| (name.clone(), id.to_text())).collect());
        (self.began_unknown() || self.resource.examples)
            && !self.ledger.is_closed(self.name, &scope)
            && !self.ledger.was_denied(self.name, id, ancestors)
    }

    /// Whether it was only named, as another record's parent, and is still to be invented.
    pub fn is_only_named(&self, address: &Address, record: &Data) -> bool {
        let is_naming = |name: &str| name == self.resource.id_field() || self.resource.parents.contains_key(name);
        record.is_map()
            && record.children().all(|(key, _)| is_naming(&key.to_string()))
            && self.scenario.state.get(address).is_none()
    }

    /// In the order that they were made.
    pub fn members(&self, state: &Data) -> Vec<Member> {
        let member = |(key, record): (Key, &Data)| Member { key, record: record.clone(), is_deleted: false };
        self.records(state).children().map(member).collect()
    }

    /// The same, with each deleted record back in its place.
    pub fn members_ever(&self, state: &Data) -> Vec<Member> {
        let mut members = self.members(state);
        for gone in self.ledger.removed_from(&self.address).into_iter().rev() {
            let member = Member { key: gone.key, record: gone.record.clone(), is_deleted: true };
            members.insert(gone.position.min(members.len()), member);
        }
        members
    }
}
