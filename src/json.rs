//! JSON as environments usually print it: one line, with a space after each comma and colon.

use std::io::{Result, Write};
use std::ops::Range;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;
use serde_json::ser::{Formatter, Serializer};
use serde_json::value::RawValue;

struct Spaced;

impl Formatter for Spaced {
    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> Result<()> {
        out.write_all(if first { b"" } else { b", " })
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> Result<()> {
        self.begin_array_value(out, first)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> Result<()> {
        out.write_all(b": ")
    }
}

pub fn spaced(value: &(impl Serialize + ?Sized)) -> String {
    let mut bytes = Vec::new();
    // Writing to memory cannot fail, and every map in this program has string keys.
    let _ = value.serialize(&mut Serializer::with_formatter(&mut bytes, Spaced));
    String::from_utf8(bytes).unwrap_or_default()
}

/// A string's JSON form without the quotation marks.
pub fn escaped(text: &str) -> String {
    let quoted = spaced(text);
    quoted[1..quoted.len() - 1].to_owned()
}

/// Equality that takes 5 and 5.0 for the same number.
pub fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) if a.is_f64() || b.is_f64() => a.as_f64() == b.as_f64(),
        _ => a == b,
    }
}

/// The keys leading to each scalar of a valid JSON text, and the bytes that spell it.
pub fn locate_scalars(text: &str) -> Vec<(Vec<String>, Range<usize>)> {
    fn walk(text: &str, value: &RawValue, path: &mut Vec<String>, found: &mut Vec<(Vec<String>, Range<usize>)>) {
        let raw = value.get();
        let items = || {
            serde_json::from_str::<Vec<&RawValue>>(raw)
                .ok()
                .map(|items| items.into_iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect())
        };
        let Some(children) = serde_json::from_str::<IndexMap<String, &RawValue>>(raw).ok().or_else(items) else {
            let start = raw.as_ptr().addr() - text.as_ptr().addr();
            return found.push((path.clone(), start..start + raw.len()));
        };
        for (key, child) in children {
            path.push(key);
            walk(text, child, path, found);
            path.pop();
        }
    }
    let mut found = Vec::new();
    if let Ok(root) = serde_json::from_str(text) {
        walk(text, root, &mut Vec::new(), &mut found);
    }
    found
}
