//! Splits a file into records while holding only one in memory: JSON lines, the items of a top-level
//! list, or tau2's `simulations`. A broken record is reported and the rest are still read.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Result, anyhow};
use serde_json::Value;

use super::{chat, responses, transcript};

pub const MAX_RECORD_BYTES: usize = 32 << 20;
const STREAMED_KEY: &[u8] = b"\"simulations\"";

pub struct Record<'a> {
    /// Such as `line 3, record 2`.
    pub place: String,
    pub value: Result<Value>,
    /// What the file holds beside its records.
    pub around: &'a Value,
}

pub fn each_record(file: impl Read, visit: &mut dyn FnMut(Record) -> Result<()>) -> Result<()> {
    let mut file = BufReader::new(file);
    let unmarked = crate::sim::text::unmarked_utf16(file.fill_buf()?);
    let decoded = encoding_rs_io::DecodeReaderBytesBuilder::new()
        .strip_bom(true)
        .utf8_passthru(true)
        .encoding(unmarked)
        .build(file);
    let mut splitter =
        Splitter { input: BufReader::with_capacity(1 << 16, decoded), line: 1, count: 0, loose: Vec::new(), visit };
    splitter.run()
}

struct Splitter<'a, R> {
    input: R,
    line: usize,
    count: usize,
    /// Messages that stand alone; those in a row are one conversation.
    loose: Vec<(usize, Value)>,
    visit: &'a mut dyn FnMut(Record) -> Result<()>,
}

enum End {
    Closed,
    /// At the opening bracket of the list to stream.
    Streamed,
    Broken(&'static str),
}

impl<R: BufRead> Splitter<'_, R> {
    fn run(&mut self) -> Result<()> {
        while let Some(first) = self.skip(b" \t\r\n,")? {
            let line = self.line;
            match first {
                b'[' => {
                    self.flush()?;
                    self.input.consume(1);
                    self.list(&Value::Null)?;
                }
                b'{' => match self.scan(true)? {
                    (mut head, End::Streamed) => {
                        head.extend(b"]}");
                        self.list(&serde_json::from_slice(&head).unwrap_or_default())?;
                        self.scan_from(1, false)?;
                    }
                    (bytes, end) => {
                        let is_damaged = self.take(line, &bytes, end, &Value::Null)?;
                        // What is left of a damaged line could open a list that swallows the lines after it.
                        if is_damaged && self.line == line {
                            self.line += usize::from(self.input.skip_until(b'\n')? > 0);
                        }
                    }
                },
                _ => self.plain_text(line)?,
            }
        }
        self.flush()
    }

    /// A whole transcript, or else a stray line.
    fn plain_text(&mut self, line: usize) -> Result<()> {
        let ahead = String::from_utf8_lossy(self.input.fill_buf()?).replace('\r', "");
        let mut bytes = Vec::new();
        let mut limited = self.input.by_ref().take(MAX_RECORD_BYTES as u64);
        if self.count == 0 && transcript::is_transcript(&ahead) {
            limited.read_to_end(&mut bytes)?;
            return self.emit(line, Ok(String::from_utf8_lossy(&bytes).replace('\r', "").into()), &Value::Null);
        }
        limited.read_until(b'\n', &mut bytes)?;
        self.line += 1;
        self.emit(line, Err(anyhow!("this line is not JSON")), &Value::Null)
    }

    fn list(&mut self, around: &Value) -> Result<()> {
        loop {
            let (next, line) = (self.skip(b" \t\r\n,")?, self.line);
            match next {
                Some(b']') => {
                    self.input.consume(1);
                    return self.flush();
                }
                Some(_) => {
                    let (bytes, end) = self.scan(false)?;
                    self.take(line, &bytes, end, around)?;
                }
                None => {
                    return self
                        .flush()
                        .and_then(|()| self.emit(line, Err(anyhow!("the file ends inside a list")), around));
                }
            }
        }
    }

    /// Returns whether the record was damaged.
    fn take(&mut self, line: usize, bytes: &[u8], end: End, around: &Value) -> Result<bool> {
        let value = match end {
            End::Broken(why) => Err(anyhow!(why)),
            _ => serde_json::from_slice(bytes)
                .map_err(|error| crate::sim::json::explain(&error, &String::from_utf8_lossy(bytes))),
        };
        match value {
            Ok(value) if chat::is_message(&value) || responses::is_item(&value) || value["type"] == "reasoning" => {
                self.loose.push((line, value));
                Ok(false)
            }
            Err(error) => self.emit(line, Err(error), around).map(|()| true),
            value => self.flush().and_then(|()| self.emit(line, value, around)).map(|()| false),
        }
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

    /// The next byte that is not one of these, which is left unread.
    fn skip(&mut self, skipped: &[u8]) -> Result<Option<u8>> {
        while let Some(&byte) = self.input.fill_buf()?.first() {
            if !skipped.contains(&byte) {
                return Ok(Some(byte));
            }
            self.line += usize::from(byte == b'\n');
            self.input.consume(1);
        }
        Ok(None)
    }

    fn scan(&mut self, at_top: bool) -> Result<(Vec<u8>, End)> {
        self.scan_from(0, at_top)
    }

    /// Reads to the end of one value, by counting brackets outside strings.
    fn scan_from(&mut self, mut depth: usize, at_top: bool) -> Result<(Vec<u8>, End)> {
        let (mut bytes, mut in_string, mut escaped, mut is_one_line) = (Vec::new(), false, false, true);
        let (mut previous, mut is_too_long) = (0, false);
        loop {
            let chunk = self.input.fill_buf()?;
            if chunk.is_empty() {
                return Ok((bytes, End::Broken("the file ends inside this record")));
            }
            let (mut used, mut end) = (0usize, None);
            for &byte in chunk {
                // In JSON lines, a record that was cut short must not swallow the next.
                if at_top && is_one_line && previous == b'\n' && (byte == b'{' || byte.is_ascii_alphabetic()) {
                    end = Some(End::Broken("this line is cut short"));
                } else if !in_string && depth == 0 && b",]".contains(&byte) {
                    end = Some(End::Closed);
                }
                if end.is_some() {
                    break;
                }
                used += 1;
                is_one_line &= previous != b'\n' || b"\r\n".contains(&byte);
                match byte {
                    b'\n' if in_string => in_string = false,
                    _ if escaped => {}
                    b'"' => in_string = !in_string,
                    _ if in_string => {}
                    b'[' if at_top
                        && depth == 1
                        && ends_with_streamed_key(
                            &[&bytes[bytes.len().saturating_sub(32)..], &chunk[used.saturating_sub(32)..used - 1]]
                                .concat(),
                        ) =>
                    {
                        end = Some(End::Streamed)
                    }
                    b'{' | b'[' => depth += 1,
                    b'}' | b']' => {
                        depth = depth.saturating_sub(1);
                        end = (depth == 0).then_some(End::Closed);
                    }
                    _ => {}
                }
                (escaped, previous) = (in_string && byte == b'\\' && !escaped, byte);
                if end.is_some() {
                    break;
                }
            }
            is_too_long |= bytes.len() + used > MAX_RECORD_BYTES;
            if !is_too_long {
                bytes.extend(&chunk[..used]);
            }
            self.line += chunk[..used].iter().filter(|&&byte| byte == b'\n').count();
            self.input.consume(used);
            if let Some(end) = end {
                return Ok((
                    bytes,
                    if is_too_long { End::Broken("this record is larger than the limit of 32 MB") } else { end },
                ));
            }
        }
    }
}

fn ends_with_streamed_key(before: &[u8]) -> bool {
    before.trim_ascii_end().strip_suffix(b":").is_some_and(|key| key.trim_ascii_end().ends_with(STREAMED_KEY))
}
