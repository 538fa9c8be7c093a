//! Finds the collections and records in a state that declares neither.

use std::collections::{HashMap, HashSet};

use crate::sim::scenario::operation::Role;
use crate::sim::scenario::{Address, Data, Key, Tool};
use crate::sim::text::words;

/// How many children are looked at to tell what a node is.
const SAMPLED: usize = 8;
/// More children than any record would have.
pub const MANY: usize = 32;
const SIBLINGS: usize = 24;
/// Completion runs on every key, so it looks no further than this into a collection.
const SEARCHED_IDS: usize = 20_000;
const SEARCHED_RECORDS: usize = 1000;

fn holds_records(node: &Data) -> bool {
    node.child_count() > MANY
        || node.child_count() > 0 && node.children().take(SAMPLED).all(|(_, child)| child.is_map())
}

/// A map such as `db: {users: …, orders: …}` only groups collections.
fn is_collection(node: &Data) -> bool {
    let groups = node.is_map() && node.child_count() <= MANY && node.children().all(|(_, child)| holds_records(child));
    holds_records(node) && !groups
}

/// The state of a large API has hundreds of collections at its top, and is none itself.
fn is_top_collection(state: &Data) -> bool {
    let is_group_member = |child: &Data| holds_records(child) || !child.is_scalar() && child.child_count() == 0;
    let is_crowded =
        state.child_count() > MANY && !state.children().take(MANY).any(|(_, child)| is_group_member(child));
    is_crowded || !state.is_map() && is_collection(state)
}

/// The record that an address lies in: a collection's member, or else a top-level entry.
pub fn record_of(state: &Data, address: &Address) -> Address {
    let mut node = state;
    for (depth, key) in address.0.iter().enumerate() {
        let holds_it = if depth == 0 { is_top_collection(node) } else { is_collection(node) };
        if holds_it {
            return address.first(depth + 1);
        }
        let Some(child) = node.child(key) else { break };
        node = child;
    }
    address.first(1)
}

/// Every collection, empty ones at the top level included.
pub fn collections(state: &Data) -> Vec<Address> {
    fn walk(node: &Data, address: Address, found: &mut Vec<Address>) {
        let is_root = address.0.is_empty() && !is_top_collection(node);
        let is_empty = address.0.len() == 1 && !node.is_scalar() && node.child_count() == 0;
        if !is_root && (is_collection(node) || is_empty) {
            found.push(address);
        } else if node.is_map() {
            for (key, child) in node.children() {
                walk(child, address.child(key), found);
            }
        }
    }
    let mut found = Vec::new();
    walk(state, Address::default(), &mut found);
    found
}

/// Whether records share a few values, as they do a status.
pub fn is_category<'a>(values: impl ExactSizeIterator<Item = &'a Data>) -> bool {
    let count = values.len();
    let distinct: HashSet<_> = values.map(Data::to_text).collect();
    distinct.len() > 1 && 2 * distinct.len() <= count
}

/// Whether a field's name marks it as an identifier.
pub fn names_an_id(name: &str) -> bool {
    const ENDINGS: [&str; 8] = ["id", "key", "number", "no", "code", "sku", "uuid", "ref"];
    // This is asked of every field of every candidate, and splitting a name into words is slow.
    let holds =
        |word: &str| name.as_bytes().windows(word.len()).any(|window| window.eq_ignore_ascii_case(word.as_bytes()));
    (!name.is_ascii() || ENDINGS.into_iter().any(holds))
        && words(name).last().is_some_and(|word| ENDINGS.contains(&word.as_str()))
}

/// A record's key in a map, or its first identifier field in a list.
pub fn id_of(key: &Key, record: &Data) -> Option<String> {
    match key {
        Key::Name(name) => Some(name.to_string()),
        Key::Index(_) => record
            .children()
            .find(|(key, value)| value.is_scalar() && names_an_id(&key.to_string()))
            .map(|(_, id)| id.to_text()),
    }
}

/// The values that a record's neighbours hold under each field name. The record's own never count.
#[derive(Default)]
pub struct Siblings<'a> {
    by_record: HashMap<Address, HashMap<&'a str, Vec<&'a Data>>>,
}

impl<'a> Siblings<'a> {
    pub fn values(&mut self, state: &'a Data, origin: &Address) -> &[&'a Data] {
        let record = record_of(state, origin);
        let name = if record == *origin { "" } else { origin.name() };
        let fields = self.by_record.entry(record).or_insert_with_key(|record| {
            let mut fields: HashMap<&str, Vec<&Data>> = HashMap::new();
            let collection = state.get(&record.parent()).filter(|&node| record.0.len() > 1 || is_top_collection(node));
            let others =
                collection.into_iter().flat_map(Data::children).filter(|(key, _)| Some(key) != record.0.last());
            for (_, other) in others.take(SIBLINGS) {
                other.each_scalar("", &mut |name, value| fields.entry(name).or_default().push(value));
            }
            fields
        });
        fields.get(name).map_or(&[], Vec::as_slice)
    }
}

/// Values in the state that could be a tool's argument and start with `prefix`: ids of the
/// collection that it is about, or what records hold under its name.
pub fn argument_values(state: &Data, tool: &Tool, argument: &str, prefix: &str, limit: usize) -> Vec<Data> {
    let all = collections(state);
    let used = format!("args.{argument}");
    let declared = tool.find.values().find(|find| find.filter.is_none() && find.place.source.contains(&used));
    let declared = declared.map(|find| find.place.fixed_part());
    let named = || {
        let operation =
            tool.operation.as_ref().filter(|operation| operation.details.args.get(argument) == Some(&Role::Id));
        let noun = operation.map_or_else(|| argument.to_owned(), |operation| operation.resource.clone());
        let said = words(&noun);
        let is_named = |address: &&Address| words(address.name()).last().is_some_and(|last| said.contains(last));
        all.iter().rfind(is_named).filter(|_| operation.is_some() || names_an_id(argument) || said.len() == 1).cloned()
    };
    let prefix = prefix.to_lowercase();
    let mut values = Vec::new();
    let mut offer = |value: &Data| {
        if values.len() < limit && value.to_text().to_lowercase().starts_with(&prefix) && !values.contains(value) {
            values.push(value.clone());
        }
        values.len() < limit
    };
    if let Some(collection) = declared.or_else(named).and_then(|address| state.get(&address)) {
        let ids = collection.children().take(SEARCHED_IDS).filter_map(|(key, record)| {
            let id = id_of(&key, record)?;
            // A numeric id is text as a key, but the record still knows its type.
            let stored = record
                .children()
                .map(|(_, value)| value)
                .find(|value| matches!(value, Data::Number(_)) && value.to_text() == id);
            Some(stored.cloned().unwrap_or(Data::Text(id.into())))
        });
        ids.take_while(|id| offer(id)).for_each(drop);
    } else {
        for (_, record) in all
            .iter()
            .filter_map(|address| state.get(address))
            .flat_map(|collection| collection.children().take(SEARCHED_RECORDS))
        {
            record.each_scalar("", &mut |name, value| {
                if name == argument {
                    offer(value);
                }
            });
        }
    }
    values
}
