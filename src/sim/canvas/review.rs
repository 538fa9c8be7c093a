//! What a slot's value must satisfy beyond its grammar. A sampler remasks a value that does not.

use std::cmp::Ordering;
use std::collections::HashSet;

use serde_json::Value;

use super::{Canvas, Size, Slot, Span};

/// A value has fallen into a loop once it ends in this many repeats, which take at least this many bytes.
const LOOP_REPEATS: usize = 4;
const LOOP_BYTES: usize = 20;
const LONGEST_PERIOD: usize = 240;
/// A whole reply may draw a line or pad a column, which repeats something shorter than this.
const SHORTEST_PERIOD_OF_A_REPLY: usize = 16;
/// A pattern may ask for repeats, as in a hash of zeros. No id or hash is longer than this.
const LONGEST_ID: usize = 64;
/// In JSON whose keys the model chooses.
const MAX_FREE_KEYS: usize = 16;
const MAX_FREE_ITEMS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub enum SlotCheck {
    /// The piece that tells another item of the same list from the rest.
    DiffersFrom(usize),
    /// The text that a fault has taken out, so that another comes in its place.
    IsNot(String),
    /// The piece that holds the lower end of a range, whose name is given.
    NotBelow(usize, String),
    /// Keywords that a grammar meets only roughly, such as `multipleOf` or a date's last day.
    Schema(Value),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rejection {
    pub piece: usize,
    pub reason: String,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Schema,
    Repeat,
    /// With the first byte that is too low.
    Order(usize),
}

/// A value that is still being written, and should have ended after `bytes`.
#[derive(Debug, PartialEq)]
pub struct Overrun {
    pub bytes: usize,
    pub reason: &'static str,
}

impl Canvas {
    /// At most one for each slot, given each slot's text in order.
    pub fn rejections(&self, answers: &[String]) -> Vec<Rejection> {
        let spans = self.spans(answers);
        let mut rejections = Vec::new();
        for (piece, slot) in self.slots() {
            let failed = slot.checks.iter().find_map(|check| check.failure(piece, self.is_quoted(piece), &spans));
            rejections.extend(failed.map(|(cause, reason)| Rejection { piece, reason, cause }));
        }
        rejections
    }
}

impl SlotCheck {
    fn failure(&self, piece: usize, is_quoted: bool, spans: &[Span]) -> Option<(Cause, String)> {
        let text = &spans[piece].text;
        match self {
            _ if text == "null" && !is_quoted => None,
            Self::DiffersFrom(other) => {
                (spans[*other].text == *text).then(|| (Cause::Repeat, "is the same as an earlier item's".into()))
            }
            Self::IsNot(truth) => (truth == text).then(|| (Cause::Repeat, "is the true value".into())),
            Self::NotBelow(other, name) => {
                let lower = &spans[*other].text;
                let shared = text.bytes().zip(lower.bytes()).take_while(|(a, b)| a == b).count();
                compare(text, lower)?.is_lt().then(|| (Cause::Order(shared), format!("comes before {name}")))
            }
            Self::Schema(schema) => {
                let json = if is_quoted { format!("\"{text}\"") } else { text.clone() };
                let value = serde_json::from_str(&json).ok()?;
                let validator = jsonschema::options().should_validate_formats(true).build(schema).ok()?;
                validator.validate(&value).err().map(|error| (Cause::Schema, error.to_string()))
            }
        }
    }
}

/// `None` unless both are numbers, or both begin with a date.
fn compare(a: &str, b: &str) -> Option<Ordering> {
    if let (Ok(a), Ok(b)) = (a.parse::<f64>(), b.parse::<f64>()) {
        // Zero often stands for a time that has not come.
        return a.partial_cmp(&b).filter(|_| a != 0.0);
    }
    let [a, b] = [a, b].map(|text| text.trim_matches('"'));
    let [time, other] = [a, b].map(crate::sim::scenario::time::instant);
    let is_a_day = a.len().min(b.len()) <= "2000-01-01".len();
    Some(if is_a_day { time?.date().cmp(&other?.date()) } else { time?.cmp(&other?) })
}

impl Slot {
    /// `text` is what the slot holds so far.
    pub fn overrun(&self, text: &[u8]) -> Option<Overrun> {
        let in_json = self.grammar.is_json().then(|| json_overrun(text)).flatten();
        let is_free = self.is_invented || self.size == Size::Sentence;
        let may_be_an_id = self.grammar.pattern.is_some() && text.len() <= LONGEST_ID;
        let shortest_period = match self.size {
            _ if is_free && !may_be_an_id => 1,
            Size::Free if !self.is_invented => SHORTEST_PERIOD_OF_A_REPLY,
            _ => return in_json,
        };
        in_json.or_else(|| looping(text, shortest_period))
    }
}

fn looping(text: &[u8], shortest_period: usize) -> Option<Overrun> {
    for period in 1..=LONGEST_PERIOD.min(text.len() / LOOP_REPEATS) {
        let repeated = text.iter().rev().zip(text.iter().rev().skip(period)).take_while(|(a, b)| a == b).count();
        if repeated + period >= LOOP_BYTES.max(LOOP_REPEATS * period) {
            let overrun = Overrun { bytes: text.len() - repeated, reason: "fell into a loop" };
            return (period >= shortest_period).then_some(overrun);
        }
    }
    None
}

/// An object or a list that has been opened.
#[derive(Default)]
struct Container<'a> {
    is_object: bool,
    /// An object's keys, or a list's strings and records.
    seen: HashSet<&'a [u8]>,
    members: usize,
    /// Where the latest member begins: at its comma, if it has one.
    start: usize,
}

/// The first key or item that is repeated or is one too many, in the start of some JSON.
fn json_overrun(text: &[u8]) -> Option<Overrun> {
    let mut open: Vec<Container> = Vec::new();
    let mut in_string = false;
    let mut is_escaped = false;
    for (at, &byte) in text.iter().enumerate() {
        if in_string {
            in_string = is_escaped || byte != b'"';
            is_escaped = !is_escaped && byte == b'\\';
            continue;
        }
        in_string = byte == b'"';
        if matches!(byte, b'{' | b'[') {
            open.push(Container { is_object: byte == b'{', start: at, ..Container::default() });
            continue;
        }
        let Some(container) = open.last_mut() else { continue };
        let member = || text[container.start + 1..at].trim_ascii();
        let reason = match byte {
            b':' if !container.seen.insert(member()) => "repeated a key",
            b',' | b']'
                if !container.is_object
                    && matches!(member().first(), Some(b'"' | b'{'))
                    && !container.seen.insert(member()) =>
            {
                "repeated an item"
            }
            b',' => {
                container.start = at;
                container.members += 1;
                if container.members < if container.is_object { MAX_FREE_KEYS } else { MAX_FREE_ITEMS } {
                    continue;
                }
                "ran on"
            }
            b'}' | b']' => {
                open.pop();
                continue;
            }
            _ => continue,
        };
        return Some(Overrun { bytes: container.start, reason });
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::canvas::Grammar;

    fn kept(text: &str, find: fn(&[u8]) -> Option<Overrun>) -> &str {
        &text[..find(text.as_bytes()).map_or(text.len(), |overrun| overrun.bytes)]
    }

    #[test]
    fn a_loop_is_cut_after_its_first_round() {
        let looping = |text: &[u8]| looping(text, 1);
        assert_eq!(kept("Ada, Bob, Bob, Bob, Bob, Bob", looping), "Ada, Bob");
        assert_eq!(kept(&format!("x{}", "}".repeat(30)), looping), "x}");
        assert_eq!(kept("1000000 or ha ha ha ha", looping), "1000000 or ha ha ha ha");
    }

    #[test]
    fn a_value_with_a_pattern_loops_once_it_is_longer_than_any_id() {
        let grammar = Grammar { pattern: Some(".*".into()), ..Grammar::free() };
        let slot = Slot { is_invented: true, ..Slot::new("login", grammar, Size::Sentence) };
        assert_eq!(slot.overrun("0".repeat(64).as_bytes()), None);
        let login = format!("ann{}", ".box.com".repeat(8));
        assert_eq!(slot.overrun(login.as_bytes()).map(|overrun| &login[..overrun.bytes]), Some("ann.box.com"));
    }

    #[test]
    fn a_whole_reply_is_cut_where_it_repeats_a_record_but_not_where_it_draws_a_line() {
        let slot = Slot::new("reply", Grammar::free(), Size::Free);
        let record = r#"{"id": "market_ZDXDZ", "name": "Music", "available": true, "rank": 1}, "#;
        let overrun = slot.overrun(format!("[{}", record.repeat(4)).as_bytes());
        assert_eq!(overrun.map(|overrun| overrun.bytes), Some(1 + record.len()));
        assert_eq!(slot.overrun("-".repeat(120).as_bytes()), None);
    }

    #[test]
    fn free_json_is_cut_before_a_repeat() {
        assert_eq!(
            kept(r#"{"a": 1, "b": {"a": "\", \"b\":"}, "a":"#, json_overrun),
            r#"{"a": 1, "b": {"a": "\", \"b\":"}"#
        );
        assert_eq!(kept(r#"[{"a": 1}, {"a": 2}, {"a": 1}]"#, json_overrun), r#"[{"a": 1}, {"a": 2}"#);
        assert_eq!(kept("[0, 0, 0, 0, 0, 0, 0, 0, 0", json_overrun), "[0, 0, 0, 0, 0, 0, 0, 0");
    }

    #[test]
    fn only_numbers_and_times_are_put_in_order() {
        assert_eq!(compare("9", "10"), Some(Ordering::Less));
        assert_eq!(compare("2025-03-02", "2025-03-02T10:00:00Z"), Some(Ordering::Equal));
        assert_eq!(compare("\"2025-03-02T09:00:00Z\"", "2025-03-02T10:00:00Z"), Some(Ordering::Less));
        assert_eq!([compare("Bern", "Oslo"), compare("0", "1700000000")], [None, None]);
    }
}
