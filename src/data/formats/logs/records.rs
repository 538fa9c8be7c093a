//! Reads a file's records while holding only one in memory: JSON lines, the items of a top-level
//! list, or tau2's `simulations`. A broken record is reported, and the rest are still read.

use std::io::{BufRead, Read};

use anyhow::{Result, anyhow};
use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};
use serde_json::{Deserializer as Parser, Map, Value};

use super::input::{LogInput, MAX_RECORD_BYTES};
use super::{chat, responses, transcript};
use crate::sim::text::pasting_hint;

const STREAMED_KEY: &str = "simulations";

pub struct Record<'a> {
    /// Such as `line 3, record 2`.
    pub place: String,
    pub value: Result<Value>,
    /// What the file holds beside its records.
    pub around: &'a Value,
}

pub fn each_record(file: impl Read, visit: &mut dyn FnMut(Record) -> Result<()>) -> Result<()> {
    let mut records = Records { input: LogInput::new(file)?, visit, count: 0, loose: Vec::new() };
    while let Some(first) = records.input.skip(b',')? {
        records.input.start_record();
        match first {
            b'[' => records.list(&Value::Null)?,
            b'{' => records.object()?,
            _ => records.plain_text()?,
        }
    }
    records.flush()
}

struct Records<'a, 'f> {
    input: LogInput<'f>,
    visit: &'a mut dyn FnMut(Record) -> Result<()>,
    count: usize,
    /// Messages that stand alone; those in a row are one conversation.
    loose: Vec<(usize, Value)>,
}

impl Records<'_, '_> {
    fn object(&mut self) -> Result<()> {
        let mut head = Head::default();
        let mut parsed = Parser::from_reader(&mut self.input).deserialize_map(&mut head);
        if head.is_at_streamed_key {
            if self.input.skip(b':')? == Some(b'[') {
                return self.list(&head.entries.into());
            }
            let start = format!("{{\"{STREAMED_KEY}\":");
            let rest = Map::deserialize(&mut Parser::from_reader(start.as_bytes().chain(&mut self.input)));
            parsed = rest.map(|rest| head.entries.extend(rest));
        }
        self.take(parsed.map(|()| head.entries.into()), 0, &Value::Null)
    }

    /// From its opening bracket to the end of the value that it lies in.
    fn list(&mut self, around: &Value) -> Result<()> {
        self.flush()?;
        self.input.advance(b'[');
        let depth = self.input.at.depth;
        while self.input.at.depth >= depth {
            match self.input.skip(b',')? {
                Some(b']') => self.input.advance(b']'),
                Some(_) => {
                    self.input.start_record();
                    let item = Value::deserialize(&mut Parser::from_reader(&mut self.input));
                    self.take(item, depth, around)?;
                }
                None => {
                    self.flush()?;
                    return self.emit(self.input.line, Err(anyhow!("the file ends inside a list")), around);
                }
            }
        }
        self.input.skip_while(|at, _| at.depth > 0)?;
        self.flush()
    }

    /// A whole transcript, or else a stray line.
    fn plain_text(&mut self) -> Result<()> {
        let ahead = String::from_utf8_lossy(self.input.reader.fill_buf()?).replace('\r', "");
        let value = if self.count == 0 && transcript::is_transcript(&ahead) {
            let mut bytes = Vec::new();
            self.input.reader.by_ref().take(MAX_RECORD_BYTES as u64).read_to_end(&mut bytes)?;
            Ok(String::from_utf8_lossy(&bytes).replace('\r', "").into())
        } else {
            self.input.skip_record(0)?;
            Err(anyhow!("this line is not JSON"))
        };
        self.emit(self.input.record.line, value, &Value::Null)
    }

    fn take(&mut self, parsed: serde_json::Result<Value>, depth: usize, around: &Value) -> Result<()> {
        let line = self.input.record.line;
        match parsed {
            Ok(value) if chat::is_message(&value) || responses::is_item(&value) || value["type"] == "reasoning" => {
                self.loose.push((line, value));
                Ok(())
            }
            Ok(value) => self.flush().and_then(|()| self.emit(line, Ok(value), around)),
            Err(error) if error.is_io() => Err(std::io::Error::from(error).into()),
            Err(error) => {
                let cause = self.explain(&error);
                self.input.skip_record(depth)?;
                self.emit(line, Err(cause), around)
            }
        }
    }

    fn explain(&self, error: &serde_json::Error) -> anyhow::Error {
        let LogInput { record, at, reader, .. } = &self.input;
        if let Some(why) = record.stopped.or(error.is_eof().then_some("the file ends inside this record")) {
            return anyhow!(why);
        }
        let near: Vec<_> = [at.last].iter().chain(reader.buffer()).take(20).copied().collect();
        let near = String::from_utf8_lossy(&near);
        let hint = pasting_hint(&near, 1).filter(|_| !near.trim().is_empty()).map(|hint| format!("; {hint}"));
        anyhow!("not valid JSON: {error}{}", hint.unwrap_or_default())
    }

    fn flush(&mut self) -> Result<()> {
        let Some(&(line, _)) = self.loose.first() else { return Ok(()) };
        let messages = self.loose.drain(..).map(|(_, message)| message).collect();
        self.emit(line, Ok(messages), &Value::Null)
    }

    fn emit(&mut self, line: usize, value: Result<Value>, around: &Value) -> Result<()> {
        self.count += 1;
        (self.visit)(Record { place: format!("line {line}, record {}", self.count), value, around })
    }
}

/// An object's entries, up to the key whose list is too long to hold.
#[derive(Default)]
struct Head {
    entries: Map<String, Value>,
    is_at_streamed_key: bool,
}

impl<'de> Visitor<'de> for &mut Head {
    type Value = ();

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a record")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while let Some(key) = entries.next_key::<String>()? {
            self.is_at_streamed_key = key == STREAMED_KEY;
            if self.is_at_streamed_key {
                return Err(A::Error::custom("the parser stops here"));
            }
            self.entries.insert(key, entries.next_value()?);
        }
        Ok(())
    }
}
