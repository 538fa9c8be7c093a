//! Names and texts, as a query or a form has them, read as the JSON that a schema asks for.

use anyhow::{Result, ensure};
use serde_json::{Map, Value};

use crate::sim::scenario::Data;
use crate::sim::scenario::schema::Part;

pub type Pairs = Vec<(String, String)>;

const MAX_BRACKETS: usize = 16;

pub fn pairs(encoded: &[u8]) -> Pairs {
    form_urlencoded::parse(encoded).into_owned().collect()
}

/// `line[metres]=50` is a key within `line`. A name that repeats, or ends in `[]`, has a list. Every value is still text.
/// `is_whole` tells the names whose brackets are part of them.
pub fn nested(pairs: Pairs, is_whole: impl Fn(&str) -> bool) -> Result<Map<String, Value>> {
    let mut root = Value::Object(Map::new());
    for (name, text) in pairs {
        let mut keys = vec![name.as_str()];
        if let Some((first, rest)) = name.split_once('[').filter(|_| name.ends_with(']') && !is_whole(&name)) {
            keys = [first].into_iter().chain(rest[..rest.len() - 1].split("][")).collect();
        }
        ensure!(keys.len() <= MAX_BRACKETS, "a name has {MAX_BRACKETS} brackets at most");
        insert(&mut root, &keys, text);
    }
    Ok(if let Value::Object(fields) = root { fields } else { Map::new() })
}

fn insert(place: &mut Value, keys: &[&str], text: String) {
    match keys.split_first() {
        None if place.is_null() => *place = text.into(),
        None | Some((&"", [])) => as_list(place).push(text.into()),
        Some((&"", rest)) => {
            // `items[][sku]=1&items[][qty]=2` is one item, and the next begins where a key repeats.
            let items = as_list(place);
            if items.last().is_none_or(|item| !item.is_object() || item.get(rest[0]).is_some()) {
                items.push(Value::Null);
            }
            let last = items.len() - 1;
            insert(&mut items[last], rest, text);
        }
        Some((key, rest)) => {
            if !place.is_object() {
                *place = Value::Object(Map::new());
            }
            insert(&mut place[*key], rest, text);
        }
    }
}

fn as_list(place: &mut Value) -> &mut Vec<Value> {
    if !place.is_array() {
        *place = Value::from_iter(Some(place.take()).filter(|first| !first.is_null()));
    }
    place.as_array_mut().expect("it was just made a list")
}

/// What does not have its declared type stays text, for the tool to refuse.
pub fn typed(given: Value, part: &Part, delimiter: Option<char>) -> Value {
    let list = part.branch_of_type("array");
    let items_of = |items: Vec<Value>| {
        let item = list.as_ref().map_or_else(|| part.clone(), Part::items);
        Value::from_iter(items.into_iter().map(|value| typed(value, &item, None)))
    };
    match given {
        Value::String(text) => typed_text(text, part, delimiter),
        Value::Array(items) => {
            let split = |item: Value| match (item.as_str(), delimiter) {
                (Some(text), Some(delimiter)) => text.split(delimiter).map(Value::from).collect(),
                _ => vec![item],
            };
            items_of(items.into_iter().flat_map(split).collect())
        }
        Value::Object(fields) if list.is_some() && fields.keys().all(|key| key.parse::<usize>().is_ok()) => {
            let mut numbered: Vec<_> = fields.into_iter().collect();
            numbered.sort_by_key(|(key, _)| key.parse::<usize>().ok());
            items_of(numbered.into_iter().map(|(_, item)| item).collect())
        }
        Value::Object(fields) => {
            let objects: Vec<_> = part.branches().into_iter().filter(|branch| branch.is("object")).collect();
            let field = |(name, value): (String, Value)| {
                let declared = objects.iter().find_map(|object| object.property(&name));
                let declared = declared.or_else(|| objects.first()?.other_properties());
                (name, declared.map_or(value.clone(), |declared| typed(value, &declared, None)))
            };
            Value::Object(fields.into_iter().map(field).collect())
        }
        other => other,
    }
}

fn typed_text(text: String, part: &Part, delimiter: Option<char>) -> Value {
    let fits = |value: &Value| {
        part.suiting(&Data::from(value))
            .is_some_and(|branch| !branch.types().is_empty() || !branch.choices().is_empty())
    };
    // Python writes its booleans with a capital.
    let spelled = if ["True", "False"].contains(&text.as_str()) { text.to_lowercase() } else { text.clone() };
    let parsed = serde_json::from_str::<Value>(&spelled).ok().filter(|parsed| !parsed.is_string());
    let as_text = Value::from(text.as_str());
    match parsed {
        Some(parsed) if fits(&parsed) && !(parsed.is_null() && fits(&as_text)) => return parsed,
        _ if fits(&as_text) => return as_text,
        _ => {}
    }
    if let Some(list) = part.branch_of_type("array") {
        // No number or choice has a comma in it, so one there can only part two items.
        let item = list.items().usual();
        let delimiter = delimiter.or((item.is_number() || !item.choices().is_empty()).then_some(','));
        return typed(vec![as_text].into(), part, delimiter);
    }
    if let Some(delimiter) = delimiter.filter(|_| part.branch_of_type("object").is_some()) {
        let parts: Vec<_> = text.split([delimiter, '=']).collect();
        let fields = parts.chunks_exact(2).map(|pair| (pair[0].to_owned(), pair[1].into()));
        return typed(Value::Object(fields.collect()), part, None);
    }
    as_text
}
