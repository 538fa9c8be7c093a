//! What scenario expressions can call, beyond Jinja's own filters and tests.

use std::collections::HashSet;

use minijinja::value::{Kwargs, ValueKind};
use minijinja::{Environment, Error, ErrorKind, State, Value};

use super::mention::mentions_value;
use super::time::{Span, instant, moved};
use crate::sim::text::{fold, is_unspaced, words};

/// The engine charges for its own work; these charge for theirs.
const BYTES_PER_FUEL: usize = 16;

pub fn install(environment: &mut Environment) {
    environment.add_filter("values", values);
    environment.add_filter("search", search);
    environment.add_filter("having", having);
    environment.add_filter("like", like);
    environment.add_filter("with_ids", with_ids);
    environment.add_filter("only", only);
    environment.add_filter("next_id", next_id_of);
    environment.add_filter("plus", |time: String, span: String| shifted(&time, span, false));
    environment.add_filter("minus", |time: String, span: String| shifted(&time, span, true));
    environment.add_filter("days_until", days_until);
    environment.add_filter("default", default);
    environment.add_test("containing", containing);
    environment.add_test("mentioning", mentioning);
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

fn refusal(why: impl ToString) -> Error {
    Error::new(ErrorKind::InvalidOperation, why.to_string())
}

/// Jinja's, but for none too, since that is what an omitted argument is.
fn default(value: &Value, other: Option<Value>, even_if_false: Option<bool>) -> Value {
    let is_missing = value.is_undefined() || value.is_none() || even_if_false == Some(true) && !value.is_true();
    if is_missing {
        other.unwrap_or(if value.is_undefined() { ().into() } else { value.clone() })
    } else {
        value.clone()
    }
}

/// The records with these values in these fields. A field whose value is none is not looked at.
fn having(state: &State, collection: Value, fields: Kwargs) -> Result<Vec<Value>, Error> {
    let wanted: Vec<_> =
        fields.args().map(|name| Ok((name, fields.get::<Value>(name)?))).collect::<Result<_, Error>>()?;
    let mut records = values(state, collection)?;
    records.retain(|record| {
        wanted.iter().all(|(name, value)| value.is_none() || record.get_attr(name).is_ok_and(|found| found == *value))
    });
    Ok(records)
}

/// The records that have all that a pattern has, at any depth.
fn like(state: &State, collection: Value, pattern: Value) -> Result<Vec<Value>, Error> {
    let pattern = super::expression::data_of(&pattern).map_err(refusal)?;
    let mut records = Vec::new();
    for record in values(state, collection)? {
        if super::expression::data_of(&record).map_err(refusal)?.is_like(&pattern) {
            records.push(record);
        }
    }
    Ok(records)
}

/// For each id, the first record at any depth that has it in this field.
fn with_ids(state: &State, within: Value, field: String, ids: Value) -> Result<Vec<Value>, Error> {
    let ids = values(state, ids)?;
    let mut found = vec![None; ids.len()];
    let mut unread = vec![within];
    while let Some(value) = unread.pop().filter(|_| found.contains(&None)) {
        let id = value.get_attr(&field).unwrap_or_default();
        state.consume_fuel(ids.len() as u64)?;
        for (place, _) in found.iter_mut().zip(&ids).filter(|(_, wanted)| **wanted == id) {
            place.get_or_insert(value.clone());
        }
        let inner = values(state, value)?.into_iter().rev();
        unread.extend(inner.filter(|inner| matches!(inner.kind(), ValueKind::Map | ValueKind::Seq)));
    }
    let record = |(found, id): (Option<Value>, Value)| found.ok_or_else(|| refusal(format!("no `{field}` is {id}")));
    found.into_iter().zip(ids).map(record).collect()
}

/// Each record with only these fields, in this order.
fn only(state: &State, collection: Value, fields: Vec<String>) -> Result<Vec<Value>, Error> {
    let mut records = Vec::new();
    for record in values(state, collection)? {
        state.consume_fuel(fields.len() as u64)?;
        let kept = fields.iter().filter_map(|name| Some((name.clone(), record.get_attr(name).ok()?)));
        records.push(Value::from_pairs(kept.filter(|(_, value)| !value.is_undefined())));
    }
    Ok(records)
}

/// One more than the highest of some ids, with its prefix and its width. With no numbered id, `prefix` and 1.
fn next_id<'a>(ids: impl Iterator<Item = &'a str>, prefix: &'a str) -> String {
    let parts = |id: &'a str| {
        let (start, digits) = id.split_at(id.trim_end_matches(|letter: char| letter.is_ascii_digit()).len());
        Some((digits.parse::<u64>().ok()?, digits.len(), start))
    };
    let (number, width, prefix) = ids.filter_map(parts).max().unwrap_or((0, 1, prefix));
    format!("{prefix}{:0width$}", u128::from(number) + 1)
}

/// Of a map's keys, or of the `id` of a list's records. One that is all digits is a number.
fn next_id_of(state: &State, collection: Value, prefix: Option<String>) -> Result<Value, Error> {
    let id =
        |part: Value| if collection.kind() == ValueKind::Map { part } else { part.get_attr("id").unwrap_or_default() };
    let ids: Vec<_> = collection.try_iter()?.map(|part| id(part).to_string()).collect();
    state.consume_fuel(ids.len() as u64)?;
    let next = next_id(ids.iter().map(String::as_str), prefix.as_deref().unwrap_or_default());
    Ok(next.parse::<u64>().ok().filter(|_| !next.starts_with('0')).map_or_else(|| next.as_str().into(), Value::from))
}

fn shifted(time: &str, span: String, backwards: bool) -> Result<String, Error> {
    moved(time, Span::try_from(span).map_err(refusal)?.0, backwards)
        .ok_or_else(|| refusal(format!("`{time}` is not a date")))
}

/// Whole days.
fn days_until(from: String, to: String) -> Result<i64, Error> {
    let read = |text: &str| instant(text).ok_or_else(|| refusal(format!("`{text}` is not a date")));
    Ok((read(&to)? - read(&from)?).num_days())
}

fn containing(state: &State, text: String, part: String) -> Result<bool, Error> {
    state.consume_fuel(((text.len() + part.len()) / BYTES_PER_FUEL) as u64)?;
    Ok(fold(&text).contains(&fold(&part)))
}

fn mentioning(state: &State, text: String, value: Value) -> Result<bool, Error> {
    state.consume_fuel((text.len() / BYTES_PER_FUEL) as u64)?;
    Ok(mentions_value(&text, &super::expression::data_of(&value).map_err(refusal)?))
}

/// The records that share a word with `query`, those that share most first.
fn search(state: &State, collection: Value, query: String) -> Result<Vec<Value>, Error> {
    let wanted = words(&query);
    let mut hits = Vec::new();
    for record in values(state, collection)? {
        let mut found = HashSet::new();
        let mut unread = vec![record.clone()];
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
