//! A record's fields, by dotted path.

use crate::sim::scenario::{Data, Key};

/// A key that has a dot in it goes before a path.
pub fn field<'a>(record: &'a Data, path: &str) -> Option<&'a Data> {
    record.child(&path.into()).or_else(|| {
        let (first, rest) = path.split_once('.')?;
        field(record.child(&first.into())?, rest)
    })
}

/// The same, where a list on the way gives the value of each of its items.
pub fn gather(record: &Data, path: &str) -> Option<Data> {
    if let Data::List(items) = record {
        return Some(Data::list(items.iter().filter_map(|item| gather(item, path))));
    }
    record.child(&path.into()).cloned().or_else(|| {
        let (first, rest) = path.split_once('.')?;
        gather(record.child(&first.into())?, rest)
    })
}

/// Whatever stands in the way of the path is replaced.
pub fn set_field(record: &mut Data, path: &str, value: Data) {
    match path.split_once('.').filter(|_| record.child(&path.into()).is_none()) {
        Some((first, rest)) => {
            let mut inner = record.child(&first.into()).cloned().unwrap_or_default();
            set_field(&mut inner, rest, value);
            record.insert(first, inner);
        }
        None => record.insert(path, value),
    }
}

/// As a JSON merge patch does, except that a field of the record itself stays, as null, when it is cleared.
pub fn merge(record: &mut Data, patch: &Data) {
    for (key, value) in patch.children() {
        let merged = merged(record.child(&key), value);
        record.insert(&key.to_string(), merged);
    }
}

fn merged(old: Option<&Data>, patch: &Data) -> Data {
    let Some(mut record) = old.filter(|old| old.is_map() && patch.is_map()).cloned() else { return patch.clone() };
    for (key, value) in patch.children() {
        if *value == Data::Null {
            record.remove(&key);
        } else {
            let merged = merged(record.child(&key), value);
            record.insert(&key.to_string(), merged);
        }
    }
    record
}

/// A list's items, or else the value itself.
pub fn items_of(value: &Data) -> Vec<Data> {
    match value {
        Data::List(items) => items.iter().cloned().collect(),
        _ => vec![value.clone()],
    }
}

/// A list's items, or the parts of a text such as `a1,b2`. One with a space in it may be a name, and stays whole.
pub fn ids_in(value: &Data) -> Vec<Data> {
    match value {
        Data::Text(text) if text.contains(',') && !text.contains(' ') => {
            text.split(',').filter(|id| !id.is_empty()).map(Data::text).collect()
        }
        _ => items_of(value),
    }
}

pub fn keys_of(path: &str) -> impl Iterator<Item = Key> {
    path.split('.').map(Key::from)
}
