//! A tidy table with a row for each token, for `--tokens`.

use std::io::Write;

use anyhow::Result;
use serde_json::{Map, Value};

use crate::data::formats::ratings::guarded;
use crate::sim::canvas::CommittedToken;

/// A reply's tokens, and the columns that they share.
pub struct Reply<'a> {
    pub columns: Map<String, Value>,
    pub tokens: &'a [CommittedToken],
}

/// Through its text, or a threshold of 0.97 would gain the digits of a wider float.
pub fn columns_of(row: &impl serde::Serialize) -> Map<String, Value> {
    serde_json::to_string(row).and_then(|text| serde_json::from_str(&text)).unwrap_or_default()
}

pub fn cell_text(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        other => other.to_string(),
    }
}

fn rows(reply: Reply) -> impl Iterator<Item = Map<String, Value>> {
    reply.tokens.iter().zip(1..).map(move |(token, position): (_, usize)| {
        let mut row = reply.columns.clone();
        row.insert("position".into(), position.into());
        row.extend(columns_of(token));
        row
    })
}

/// As JSON lines, or else as CSV.
pub fn write<'a>(replies: impl Iterator<Item = Reply<'a>>, json: bool, mut out: impl Write) -> Result<()> {
    let mut rows = replies.flat_map(rows).peekable();
    if json {
        return rows.try_for_each(|row| Ok(writeln!(out, "{}", Value::from(row))?));
    }
    let mut writer = csv::Writer::from_writer(out);
    if let Some(first) = rows.peek() {
        writer.write_record(first.keys())?;
    }
    for row in rows {
        writer.write_record(row.into_values().map(|value| guarded(&cell_text(value))))?;
    }
    Ok(writer.flush()?)
}
