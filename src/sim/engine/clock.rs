//! The world's time, and how a field spells it.

use chrono::{DateTime, NaiveDateTime, TimeDelta};
use regex_automata::meta::Regex;

use crate::sim::scenario::schema::Part;
use crate::sim::scenario::time::instant;
use crate::sim::scenario::{Data, Scenario};
use crate::sim::world::State;

/// 2026-01-05T09:00:00Z. A world with no `now` starts here, so that the same calls give the same replies.
const USUAL_START: i64 = 1_767_603_600;
/// No count of seconds in our time is this large.
const LEAST_MILLISECONDS: f64 = 1e11;
const IN_FULL: &str = "%FT%TZ";
const DAY: &str = "%F";
/// For a field whose pattern refuses the usual one.
const OTHER_FORMATS: [&str; 10] =
    [IN_FULL, "%FT%T%.3fZ", "%FT%T%.6fZ", "%FT%T%:z", "%FT%T%.3f%:z", "%FT%T%z", "%FT%T", "%F %T", DAY, "%s"];

/// The state's `now`, or else a clock that moves a second with each call.
pub fn now(state: &State) -> NaiveDateTime {
    after_calls(&state.data, state.ledger.calls_made)
}

/// The time before the first call.
pub fn start(initial: &Data) -> NaiveDateTime {
    after_calls(initial, 0)
}

fn after_calls(state: &Data, calls: u64) -> NaiveDateTime {
    let stated = state.child(&Scenario::CLOCK.into()).and_then(|now| instant(&now.to_text()));
    let usual = DateTime::UNIX_EPOCH + TimeDelta::seconds(USUAL_START + calls as i64);
    stated.unwrap_or(usual.naive_utc())
}

pub fn spelled(time: NaiveDateTime, field: Option<Part>) -> Data {
    let time = time.and_utc();
    let Some(field) = field.map(|field| field.usual()) else { return Data::text(&time.format(IN_FULL).to_string()) };
    let example = field.example().unwrap_or(&serde_json::Value::Null);
    if field.is_number() {
        let counts_milliseconds = field.description().to_lowercase().contains("millisecond")
            || example.as_f64().is_some_and(|example| example >= LEAST_MILLISECONDS);
        return Data::Number(if counts_milliseconds { time.timestamp_millis() } else { time.timestamp() }.into());
    }
    let is_date =
        field.get("format") == "date" || example.as_str().is_some_and(|text| text.parse::<chrono::NaiveDate>().is_ok());
    let usual = time.format(if is_date { DAY } else { IN_FULL }).to_string();
    let Some(pattern) = field.get("pattern").as_str().and_then(|pattern| Regex::new(pattern).ok()) else {
        return Data::text(&usual);
    };
    let mut spellings = [usual.clone()].into_iter().chain(OTHER_FORMATS.map(|format| time.format(format).to_string()));
    Data::text(&spellings.find(|spelling| pattern.is_match(spelling)).unwrap_or(usual))
}
