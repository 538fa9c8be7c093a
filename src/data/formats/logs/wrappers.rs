//! Finds the logs in whatever holds them: lists of samples, envelopes, and JSON kept in strings.

use serde_json::{Value, json};

use super::chat::{HALF_KEYS, LIST_KEYS};
use super::message::is_entry;
use super::padding::Padding;
use super::{http, is_log, traffic};
use crate::data::formats::fields::{field, first_of};
use crate::data::formats::mend::held_in;

const MAX_WRAPPERS: usize = 6;
/// What a wrapper may say on behalf of the log inside it.
const INHERITED: [&str; 9] =
    ["id", "task_id", "instance_id", "reward", "resolved", "win", "tools", "function", "system"];

pub struct Unwrapped {
    pub record: Value,
    /// Such as `.log.entries[3]`.
    pub path: String,
    /// It may be an earlier state of a conversation that the same wrapper holds again.
    pub is_snapshot: bool,
}

/// A record that holds no log is returned as it is, for its reader to say so.
pub fn unwrap(mut record: Value) -> Vec<Unwrapped> {
    let found = if traffic::entries(&record).is_some() { Vec::new() } else { search(&mut record, "", 0) };
    if found.is_empty() { vec![Unwrapped { record, path: String::new(), is_snapshot: false }] } else { found }
}

fn search(value: &mut Value, path: &str, depth: usize) -> Vec<Unwrapped> {
    if let Some(inner) = value.as_str().and_then(held_in) {
        *value = inner;
    }
    prepare(value);
    // Any string with a line that starts with `>` would pass for a transcript, so only a whole record can be one.
    if is_log(value, depth == 0) {
        let is_snapshot = depth > 0 && (value.is_array() || !path.ends_with(']'));
        return vec![Unwrapped { record: value.take(), path: path.into(), is_snapshot }];
    }
    match value {
        _ if depth == MAX_WRAPPERS => Vec::new(),
        Value::Array(items) => {
            let place = |index| format!("{path}[{index}]");
            let found: Vec<_> =
                items.iter_mut().enumerate().map(|(at, item)| search(item, &place(at), depth + 1)).collect();
            if found.iter().all(Vec::is_empty) {
                return Vec::new();
            }
            // An item that is no log, among others that are, must be reported.
            let each =
                found.into_iter().zip(items).enumerate().flat_map(|(at, (found, item))| match found.is_empty() {
                    true => vec![Unwrapped { record: item.take(), path: place(at), is_snapshot: false }],
                    false => found,
                });
            each.collect()
        }
        Value::Object(fields) => {
            let inner = fields.iter_mut().flat_map(|(key, inner)| search(inner, &format!("{path}.{key}"), depth + 1));
            let mut found: Vec<_> = inner.collect();
            // What stands beside a list of samples is about all of them, and is no one's id or reward.
            for sample in found.iter_mut().filter(|sample| sample.is_snapshot) {
                inherit(&mut sample.record, value);
            }
            found
        }
        _ => Vec::new(),
    }
}

fn inherit(record: &mut Value, wrapper: &Value) {
    if record.as_array().is_some_and(|entries| entries.iter().any(is_entry)) {
        *record = json!({"messages": record.take()});
    }
    for key in INHERITED.into_iter().filter(|key| !field(wrapper, key).is_null()) {
        let renamed = if key == "function" { "functions" } else { key };
        record
            .as_object_mut()
            .into_iter()
            .for_each(|fields| _ = fields.entry(renamed).or_insert_with(|| field(wrapper, key).clone()));
    }
}

/// Undoes what storing it has done to a record.
fn prepare(record: &mut Value) {
    http::parse_bodies(record);
    let Some(fields) = record.as_object_mut() else { return };
    let is_list_key =
        |key: &str| LIST_KEYS.iter().chain(HALF_KEYS.as_flattened()).any(|known| known.eq_ignore_ascii_case(key));
    for (_, list) in fields.iter_mut().filter(|(key, _)| is_list_key(key)) {
        let holds_entries = |inner: &Value| inner.as_array().is_some_and(|entries| entries.iter().any(is_entry));
        if let Some(inner) = list.as_str().and_then(held_in).filter(holds_entries) {
            *list = inner;
        }
        let Some(entries) = list.as_array_mut() else { continue };
        for entry in entries.iter_mut() {
            if let Some(inner) = entry.as_str().and_then(held_in).filter(is_entry) {
                *entry = inner;
            }
        }
        if is_padded(entries) {
            let mut padding = Padding::default();
            padding.learn(list);
            padding.remove(list);
        }
    }
}

/// Arrow gives every item of a list every key that any of them has.
fn is_padded(messages: &[Value]) -> bool {
    let Some(first) = messages.first().and_then(Value::as_object) else { return false };
    let has_same_keys = |other: &Value| other.as_object().is_some_and(|other| other.keys().eq(first.keys()));
    let is_padding =
        |message: &Value| first_of(message, &["tool_calls"]).is_none() && message.get("tool_calls").is_some();
    messages.iter().all(has_same_keys) && messages.iter().any(is_padding)
}
