//! What scenario expressions can call, beyond Jinja's own filters and tests.

use std::collections::HashSet;

use minijinja::value::ValueKind;
use minijinja::{Environment, Error, State, Value};

use crate::sim::text::{is_unspaced, words};

/// The engine charges for its own work; these charge for theirs.
const BYTES_PER_FUEL: usize = 16;

pub fn install(environment: &mut Environment) {
    environment.add_filter("values", values);
    environment.add_filter("search", search);
    environment.add_test("containing", containing);
    environment.remove_global("debug");
}

/// A map's values, or a list's items.
fn values(state: &State, collection: Value) -> Result<Vec<Value>, Error> {
    let value = |part: Value| {
        state.consume_fuel(1)?;
        if collection.kind() == ValueKind::Map { collection.get_item(&part) } else { Ok(part) }
    };
    collection.try_iter()?.map(value).collect()
}

fn containing(state: &State, text: String, part: String) -> Result<bool, Error> {
    state.consume_fuel(((text.len() + part.len()) / BYTES_PER_FUEL) as u64)?;
    Ok(text.to_lowercase().contains(&part.to_lowercase()))
}

/// The records that share a word with `query`, those that share most first.
fn search(state: &State, collection: Value, query: String) -> Result<Vec<Value>, Error> {
    let (wanted, mut hits) = (words(&query), Vec::new());
    for record in values(state, collection)? {
        let (mut found, mut unread) = (HashSet::new(), vec![record.clone()]);
        while let Some(value) = unread.pop() {
            if matches!(value.kind(), ValueKind::Map | ValueKind::Seq | ValueKind::Iterable) {
                unread.extend(values(state, value)?);
            } else {
                let text = value.to_string();
                state.consume_fuel((text.len() / BYTES_PER_FUEL) as u64)?;
                // A word of one letter is in none of the pairs that a text without spaces is cut into.
                found.extend(text.chars().filter(|&letter| is_unspaced(letter)).map(String::from).chain(words(&text)));
            }
        }
        state.consume_fuel(wanted.len() as u64)?;
        hits.push((wanted.iter().filter(|&word| found.contains(word)).count(), record));
    }
    hits.retain(|&(score, _)| score > 0);
    hits.sort_by_key(|&(score, _)| std::cmp::Reverse(score));
    Ok(hits.into_iter().map(|(_, record)| record).collect())
}
