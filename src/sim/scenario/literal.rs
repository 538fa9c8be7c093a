//! Reads the values in actions and pins: JSON, or Python's spelling of it, or a bare word.

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Map, Value};

const MAX_DEPTH: usize = 32;

pub struct Reader<'a> {
    text: &'a str,
    pub rest: &'a str,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, rest: text }
    }

    fn column(&self) -> usize {
        self.text[..self.text.len() - self.rest.len()].chars().count() + 1
    }

    pub fn eat(&mut self, symbol: char) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    pub fn expect(&mut self, symbol: char) -> Result<()> {
        ensure!(self.eat(symbol), "expected `{symbol}` at column {}", self.column());
        Ok(())
    }

    pub fn expect_end(&mut self) -> Result<()> {
        self.rest = self.rest.trim_start();
        ensure!(self.rest.is_empty(), "unexpected text at column {}", self.column());
        Ok(())
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest.trim_start();
        let (taken, rest) = rest.split_at(rest.find(|letter| !wanted(letter)).unwrap_or(rest.len()));
        self.rest = rest;
        taken
    }

    /// A name, if `symbol` follows it; otherwise nothing is consumed.
    pub fn name_before(&mut self, symbol: char) -> Option<&'a str> {
        let start = self.rest;
        // A query's argument can be called `page[size]`.
        let punctuation = if symbol == '=' { "_-./$[]" } else { "_-./$" };
        let name = self.take_while(|letter| letter.is_alphanumeric() || punctuation.contains(letter));
        if !name.is_empty() && self.eat(symbol) {
            return Some(name);
        }
        self.rest = start;
        None
    }

    /// Items separated by commas, up to and including `close`.
    pub fn items(&mut self, close: char, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        while !self.eat(close) {
            ensure!(!self.rest.is_empty(), "expected `{close}` at column {}", self.column());
            item(self)?;
            if !self.eat(',') {
                return self.expect(close);
            }
        }
        Ok(())
    }

    pub fn value(&mut self) -> Result<Value> {
        self.nested(0)
    }

    fn nested(&mut self, depth: usize) -> Result<Value> {
        ensure!(depth <= MAX_DEPTH, "values nest {MAX_DEPTH} levels at most");
        if self.eat('[') {
            let mut items = Vec::new();
            self.items(']', |reader| reader.nested(depth + 1).map(|item| items.push(item)))?;
            return Ok(items.into());
        }
        if self.eat('{') {
            let mut entries = Map::new();
            self.items('}', |reader| {
                let name = match reader.name_before(':') {
                    Some(name) => name.to_owned(),
                    None => {
                        let name = reader
                            .string()?
                            .with_context(|| format!("expected a key at column {}", reader.column()))?;
                        reader.expect(':').map(|()| name)?
                    }
                };
                entries.insert(name, reader.nested(depth + 1)?);
                Ok(())
            })?;
            return Ok(entries.into());
        }
        if let Some(text) = self.string()? {
            return Ok(text.into());
        }
        Ok(match self.take_while(|letter| !letter.is_whitespace() && !",()[]{}=\"".contains(letter)) {
            "" => bail!("expected a value at column {}", self.column()),
            "True" => true.into(),
            "False" => false.into(),
            "None" => Value::Null,
            word => serde_json::from_str(word).unwrap_or_else(|_| word.into()),
        })
    }

    fn string(&mut self) -> Result<Option<String>> {
        let quotes = [('"', '"'), ('\'', '\''), ('“', '”')];
        let Some((_, close)) = quotes.into_iter().find(|&(open, _)| self.eat(open)) else { return Ok(None) };
        let column = self.column() - 1;
        let mut json = String::from('"');
        let mut letters = self.rest.chars();
        loop {
            match letters.next().with_context(|| format!("the string at column {column} is never closed"))? {
                letter if letter == close => break,
                '\\' => match letters.next() {
                    Some('\'') => json.push('\''),
                    Some(known @ ('"' | '\\' | '/' | 'b' | 'f' | 'n' | 'r' | 't' | 'u')) => json.extend(['\\', known]),
                    other => json.extend("\\\\".chars().chain(other)),
                },
                letter => json += &crate::sim::json::escaped(letter.encode_utf8(&mut [0; 4])),
            }
        }
        self.rest = letters.as_str();
        serde_json::from_str(&(json + "\""))
            .ok()
            .with_context(|| format!("the string at column {column} has a bad escape"))
    }
}
