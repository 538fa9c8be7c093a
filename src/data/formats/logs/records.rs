//! Reads a file's records while holding only one in memory: JSON lines, the items of a top-level list, tau2's
//! `simulations`, Inspect's `samples`, or Parquet rows. A broken record is reported, and the rest are still read.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Result, anyhow};
use flate2::bufread::MultiGzDecoder;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};
use serde_json::{Deserializer as Parser, Map, Value};

use super::input::{LogInput, MAX_RECORD_BYTES, TOO_LARGE};
use super::message::is_entry;
use super::{inspect, is_log, parquet, session, traces, traffic, transcript};
use crate::data::formats::mend::mended;
use crate::sim::text::pasting_hint;

pub const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
pub const PARQUET_MAGIC: &[u8] = b"PAR1";
pub const ZSTD_MAGIC: &[u8] = b"\x28\xb5\x2f\xfd";
const ZIP_MAGIC: &[u8] = b"PK\x03\x04";

pub struct Record<'a> {
    /// Such as `line 3, record 2`.
    pub place: String,
    pub value: Result<Value>,
    /// What the file holds beside its records.
    pub around: &'a Value,
    pub bytes: usize,
    /// How many of its lines had a value that JSON does not allow.
    pub mended: usize,
}

pub fn each_record_of(path: &Path, visit: &mut dyn FnMut(Record) -> Result<()>) -> Result<()> {
    let mut file = BufReader::new(File::open(path)?);
    match file.fill_buf()? {
        start if start.starts_with(PARQUET_MAGIC) => parquet::each_row(file.into_inner(), visit),
        start if start.starts_with(GZIP_MAGIC) => each_record(MultiGzDecoder::new(file), visit),
        start if start.starts_with(ZSTD_MAGIC) => each_record(zstd::Decoder::with_buffer(file)?, visit),
        start if start.starts_with(ZIP_MAGIC) => inspect::each_sample(file, visit),
        _ => each_record(file, visit),
    }
}

pub fn each_record(file: impl Read, visit: &mut dyn FnMut(Record) -> Result<()>) -> Result<()> {
    let mut records = Records { input: LogInput::new(file)?, visit, count: 0, loose: Loose::default() };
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
    loose: Loose,
}

/// Messages, events, spans or requests that stand alone. Those in a row belong together.
#[derive(Default)]
struct Loose {
    first_line: usize,
    entries: Vec<Value>,
    bytes: usize,
    mended: usize,
}

/// A session's notes to itself have a type too, and must not cut the conversation in two.
fn is_loose(value: &Value) -> bool {
    let is_note = || (value["type"].is_string() || value["record_type"].is_string()) && !is_log(value, false);
    let is_span = || value.get("observations").is_none() && traces::recognises(value);
    let is_event = value["source"].is_string() && value["kind"].is_string();
    is_entry(value) && !is_log(value, false) || is_event || is_note() || is_span() || traffic::is_entry(value)
}

impl Records<'_, '_> {
    fn object(&mut self) -> Result<()> {
        let mut head = Head::default();
        let mut parsed = Parser::from_reader(&mut self.input).deserialize_map(&mut head);
        if let Some(key) = head.streamed_key {
            if self.input.skip(b':')? == Some(b'[') {
                return self.list(&head.entries.into());
            }
            let start = format!("{{\"{key}\":");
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

    /// A whole transcript or cassette, or else a stray line.
    fn plain_text(&mut self) -> Result<()> {
        if self.count > 0 || !self.loose.entries.is_empty() {
            self.input.skip_record(0)?;
            return self.emit(self.input.record.line, Err(anyhow!("this line is not JSON")), &Value::Null);
        }
        let mut bytes = Vec::new();
        self.input.reader.by_ref().take(MAX_RECORD_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n");
        let is_cassette = traffic::is_cassette(&text);
        if !is_cassette && !transcript::is_transcript(&text) {
            self.input.unread(bytes);
            self.input.skip_record(0)?;
            return self.emit(self.input.record.line, Err(anyhow!("this line is not JSON")), &Value::Null);
        }
        let value = match bytes.len() > MAX_RECORD_BYTES {
            true => Err(anyhow!(TOO_LARGE)),
            false if is_cassette => traffic::cassette(&text),
            false => Ok(text.into()),
        };
        self.input.reader = BufReader::new(Box::new(std::io::empty()));
        self.emit(self.input.record.line, value, &Value::Null)
    }

    fn take(&mut self, parsed: serde_json::Result<Value>, depth: usize, around: &Value) -> Result<()> {
        let line = self.input.record.line;
        let (value, mended) = match parsed {
            Ok(value) => (value, 0),
            Err(error) if error.is_io() => return Err(std::io::Error::from(error).into()),
            Err(error) => {
                let cause = self.explain(&error);
                self.input.skip_record(depth)?;
                let text = String::from_utf8_lossy(&self.input.record.text);
                match self.input.record.stopped.is_none().then(|| mended(text.trim_end().trim_end_matches(','))) {
                    Some(Some(value)) => (value, 1),
                    _ => return self.emit(line, Err(cause), around),
                }
            }
        };
        let bytes = self.input.record.size();
        if !is_loose(&value) {
            self.flush()?;
            return self.emit_counted(line, Ok(value), around, [bytes, mended]);
        }
        let loose = &mut self.loose;
        if loose.bytes == 0 {
            loose.first_line = line;
        }
        loose.bytes += bytes;
        loose.mended += mended;
        loose.entries.extend((loose.bytes <= MAX_RECORD_BYTES).then_some(value));
        Ok(())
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
        let Loose { first_line, entries, bytes, mut mended } = std::mem::take(&mut self.loose);
        if bytes > MAX_RECORD_BYTES {
            return self.emit(first_line, Err(anyhow!(TOO_LARGE)), &Value::Null);
        }
        session::conversations(entries).into_iter().try_for_each(|conversation| {
            self.emit_counted(first_line, Ok(conversation), &Value::Null, [bytes, std::mem::take(&mut mended)])
        })
    }

    fn emit(&mut self, line: usize, value: Result<Value>, around: &Value) -> Result<()> {
        self.emit_counted(line, value, around, [0, 0])
    }

    fn emit_counted(
        &mut self,
        line: usize,
        value: Result<Value>,
        around: &Value,
        [bytes, mended]: [usize; 2],
    ) -> Result<()> {
        self.count += 1;
        (self.visit)(Record { place: format!("line {line}, record {}", self.count), value, around, bytes, mended })
    }
}

/// An object's entries, up to the key whose list is too long to hold.
#[derive(Default)]
struct Head {
    entries: Map<String, Value>,
    streamed_key: Option<String>,
}

impl<'de> Visitor<'de> for &mut Head {
    type Value = ();

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a record")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while let Some(key) = entries.next_key::<String>()? {
            if key == "simulations" || key == "samples" && self.entries.contains_key("eval") {
                self.streamed_key = Some(key);
                return Err(A::Error::custom("the parser stops here"));
            }
            self.entries.insert(key, entries.next_value()?);
        }
        Ok(())
    }
}
