//! What scenario expressions can call, beyond Jinja's own filters and tests.

use minijinja::value::ValueKind;
use minijinja::{Environment, Error, Value};

use crate::text::words;

pub fn install(environment: &mut Environment) {
    environment.add_filter("values", values);
    environment.add_filter("search", search);
    environment.add_test("containing", |text: String, part: String| text.to_lowercase().contains(&part.to_lowercase()));
    environment.remove_global("debug");
}

/// A map's values, or a list's items.
fn values(collection: Value) -> Result<Vec<Value>, Error> {
    let parts = collection.try_iter()?;
    if collection.kind() == ValueKind::Map {
        parts.map(|key| collection.get_item(&key)).collect()
    } else {
        Ok(parts.collect())
    }
}

/// The records that share a word with `query`, those that share most first.
fn search(collection: Value, query: String) -> Result<Vec<Value>, Error> {
    fn text_of(value: &Value) -> String {
        match value.kind() {
            ValueKind::Map | ValueKind::Seq => {
                values(value.clone()).unwrap_or_default().iter().map(text_of).collect::<Vec<_>>().join(" ")
            }
            _ => value.to_string(),
        }
    }
    let wanted = words(&query);
    let score = |record: &Value| {
        let found = words(&text_of(record));
        wanted.iter().filter(|word| found.contains(word)).count()
    };
    let mut hits: Vec<_> =
        values(collection)?.into_iter().map(|record| (score(&record), record)).filter(|hit| hit.0 > 0).collect();
    hits.sort_by_key(|hit| std::cmp::Reverse(hit.0));
    Ok(hits.into_iter().map(|(_, record)| record).collect())
}
