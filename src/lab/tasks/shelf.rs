//! The collections that tasks are about, whether a resource declares them or a tool only looks into them.

use crate::sim::draft::words::{split, stem, without_id_ending};
use crate::sim::engine::fields::field;
use crate::sim::scenario::{Address, Data, Key, Scenario};
use crate::sim::text::singular;
use crate::sim::world::records::{collections, id_of};

pub struct Shelf {
    pub address: Address,
    /// What one of its records is called.
    pub noun: String,
    /// Its name, if the engine keeps it.
    pub resource: Option<String>,
    id_field: Option<String>,
    pub supply: Supply,
}

/// Where a task's records of one kind come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Supply {
    /// The scenario's state has them.
    Given,
    Pool,
    /// The world's own calls make them.
    Made,
}

#[derive(Clone, Debug)]
pub struct Record {
    /// Its index among the shelves.
    pub shelf: usize,
    pub id: Data,
    pub data: Data,
}

pub struct Shelves(pub Vec<Shelf>);

/// A name as it is said: `ship_to.city` gives "ship to city".
pub fn spoken(name: &str) -> String {
    split(name).join(" ")
}

impl Shelves {
    pub fn of(scenario: &Scenario) -> Self {
        let mut shelves = Vec::new();
        for (name, resource) in scenario.resources.iter().filter(|(_, resource)| !resource.single) {
            let address = resource.address(name);
            let records = scenario.state.get(&address).unwrap_or(&Data::Null);
            let is_open = !resource.complete && (records.child_count() == 0 || resource.examples);
            shelves.push(Shelf {
                address,
                noun: singular(&spoken(name)),
                resource: Some(name.clone()),
                id_field: Some(resource.id_field().to_owned()),
                supply: if is_open && !matches!(records, Data::List(_)) { Supply::Pool } else { Supply::Given },
            });
        }
        let mut shelves = Self(shelves);
        let is_a_resource =
            |address: &Address| scenario.resources.iter().any(|(name, resource)| resource.address(name).holds(address));
        for address in collections(&scenario.state).into_iter().filter(|address| !is_a_resource(address)) {
            shelves.at(address);
        }
        shelves
    }

    /// The index of the one at an address, which is added if it is new.
    pub fn at(&mut self, address: Address) -> usize {
        if let Some(known) = self.0.iter().position(|shelf| shelf.address == address) {
            return known;
        }
        let noun = singular(&spoken(if address.0.is_empty() { "record" } else { address.name() }));
        self.0.push(Shelf { address, noun, resource: None, id_field: None, supply: Supply::Given });
        self.0.len() - 1
    }

    pub fn of_resource(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|shelf| shelf.resource.as_deref() == Some(name))
    }

    /// The one that a field such as `customer_id` or `customer` is named after.
    pub fn named_by(&self, field: &str) -> Option<usize> {
        let name = stem(&without_id_ending(field).unwrap_or_else(|| field.to_owned()));
        self.0.iter().position(|shelf| stem(&shelf.noun) == name)
    }

    pub fn records(&self, shelf: usize, state: &Data) -> Vec<Record> {
        let held = state.get(&self.0[shelf].address).unwrap_or(&Data::Null);
        let mut records = Vec::new();
        for (key, data) in held.children() {
            if let Some(id) = self.0[shelf].id_of(&key, data) {
                records.push(Record { shelf, id, data: data.clone() });
            }
        }
        records
    }
}

impl Shelf {
    pub fn id_field(&self) -> Option<&str> {
        self.id_field.as_deref()
    }

    fn id_of(&self, key: &Key, record: &Data) -> Option<Data> {
        let declared = self.id_field().and_then(|name| field(record, name)).cloned();
        declared.or_else(|| id_of(key, record).map(|id| Data::text(&id)))
    }
}

impl Record {
    pub fn is(&self, other: &Self) -> bool {
        self.shelf == other.shelf && self.id.to_text() == other.id.to_text()
    }
}
