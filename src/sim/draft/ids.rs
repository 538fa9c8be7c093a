//! What names a resource's records, and what a new id should look like.

use regex_automata::meta::Regex;

use super::fields::id_field;
use crate::sim::scenario::Data;
use crate::sim::scenario::resource::{IdFormat, Serial, generator_of};
use crate::sim::scenario::schema::{Part, Schema, schema_of_samples};

const RECORDS_SAMPLED: usize = 20;
const FIRST_NUMBER: u64 = 1001;
/// With a longer prefix or number, an id is taken for a random one.
const LONGEST_SERIAL: [usize; 2] = [12, 18];
const RANDOM_LETTERS: u64 = 14;

pub fn samples(records: &Data) -> Vec<serde_json::Value> {
    records.children().take(RECORDS_SAMPLED).map(|(_, record)| record.to_json()).collect()
}

/// The field that holds a record's key in a map, or its id in a list.
pub fn key_field(records: &Data, noun: &str) -> Option<String> {
    let (key, record) = records.nth(0)?;
    let holder = record.children().find(|(_, value)| records.is_map() && value.to_text() == key.to_string());
    if records.is_map() {
        return holder.map(|(name, _)| name.to_string());
    }
    let schema = Schema::generated(schema_of_samples(&[&record.to_json()]));
    let named = id_field(&schema.root(), noun, None).map(str::to_owned);
    named.or_else(|| {
        record.children().map(|(name, _)| name.to_string()).find(|name| crate::sim::world::records::names_an_id(name))
    })
}

/// What is known of a resource's ids.
pub struct Clues<'a> {
    pub noun: &'a str,
    /// The names of all the resources, whose ids should not be taken for its own.
    pub others: &'a [String],
    /// Of the id's field, and of the arguments that take it.
    pub schemas: Vec<Part<'a>>,
    /// One that a record has.
    pub sample: Option<Data>,
    pub has_routes: bool,
}

impl Clues<'_> {
    pub fn format(&self) -> IdFormat {
        let example = self.schemas.iter().find_map(Part::example).map(Data::from);
        let sample =
            self.sample.clone().or(example).filter(|sample| sample.is_scalar() && !sample.to_text().is_empty());
        let is_number = match self.schemas.first() {
            Some(_) if self.sample.is_none() => self.schemas.iter().any(Part::is_number),
            _ => matches!(sample, Some(Data::Number(_))),
        };
        if is_number {
            return IdFormat::Number(1);
        }
        let text = sample.map(|sample| sample.to_text());
        if self.schemas.iter().any(|part| part.get("format") == "uuid") || text.as_deref().is_some_and(is_uuid) {
            return IdFormat::Uuid;
        }
        let pattern = self
            .schemas
            .iter()
            .find_map(|part| part.get("pattern").as_str())
            .filter(|pattern| generator_of(pattern).is_ok());
        // A spec's example can break its own pattern, and so would every id that was modelled on it.
        let breaks_pattern =
            |text: &str| pattern.and_then(|pattern| Regex::new(pattern).ok()).is_some_and(|ids| !ids.is_match(text));
        match (pattern, text.filter(|text| !breaks_pattern(text))) {
            (Some(pattern), None) => IdFormat::Pattern(pattern.to_owned()),
            (Some(pattern), Some(text)) if !pattern.contains(['+', '*']) && !is_serial(&text) => {
                IdFormat::Pattern(pattern.to_owned())
            }
            (_, Some(text)) if is_serial(&text) => IdFormat::Serial(text),
            (_, Some(text)) => IdFormat::Pattern(pattern_like(&text)),
            (None, None) => self.unprompted(),
        }
    }

    fn unprompted(&self) -> IdFormat {
        let start = |name: &str, letters: usize| -> String {
            name.chars().filter(char::is_ascii_alphabetic).take(letters).collect()
        };
        let is_shared = self.others.iter().filter(|other| start(other, 3) == start(self.noun, 3)).count() > 1;
        let prefix = start(self.noun, if is_shared && !self.has_routes { 4 } else { 3 });
        let longest = self.schemas.iter().filter_map(|part| part.get("maxLength").as_u64()).min().unwrap_or(u64::MAX);
        let shortest = self.schemas.iter().filter_map(|part| part.get("minLength").as_u64()).max().unwrap_or(0);
        let usual = RANDOM_LETTERS + prefix.len() as u64 + 1;
        if !(shortest..=longest).contains(&usual) {
            IdFormat::Pattern(format!("[a-z0-9]{{{}}}", usual.min(longest).max(shortest).clamp(1, 256)))
        } else if self.has_routes {
            IdFormat::Pattern(format!("{}_[A-Za-z0-9]{{{RANDOM_LETTERS}}}", prefix.to_lowercase()))
        } else {
            IdFormat::Serial(format!("{}-{FIRST_NUMBER}", prefix.to_uppercase()))
        }
    }
}

fn is_uuid(text: &str) -> bool {
    Regex::new("^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$").is_ok_and(|uuid| uuid.is_match(text))
}

fn is_serial(text: &str) -> bool {
    Serial::read(text).is_some_and(|serial| {
        let has_plain_prefix =
            !serial.prefix.contains(|letter: char| letter.is_ascii_digit()) || serial.prefix.ends_with('-');
        has_plain_prefix
            && serial.prefix.len() <= LONGEST_SERIAL[0]
            && serial.width <= LONGEST_SERIAL[1]
            && text.matches('-').count() <= 2
    })
}

/// `cus_9s6XKzkNRiz8i3` gives `cus_[A-Za-z0-9]{14}`.
fn pattern_like(sample: &str) -> String {
    const LONGEST_SAMPLE: usize = 128;
    let sample = &sample[..sample.floor_char_boundary(LONGEST_SAMPLE)];
    let prefix = sample
        .find('_')
        .filter(|&end| sample[..end].chars().all(|letter| letter.is_ascii_alphabetic()))
        .map_or(0, |end| end + 1);
    let (prefix, rest) = sample.split_at(prefix);
    let letters = || rest.chars().filter(char::is_ascii_alphabetic);
    let class = match (letters().any(|letter| letter.is_lowercase()), letters().any(|letter| letter.is_uppercase())) {
        (true, false) if letters().all(|letter| letter.is_ascii_hexdigit()) && rest.len() >= 12 => "[0-9a-f]",
        (true, true) => "[A-Za-z0-9]",
        (false, true) => "[A-Z0-9]",
        (true, false) => "[a-z0-9]",
        (false, false) => "[0-9]",
    };
    let mut pattern = prefix.to_owned();
    let letters: Vec<char> = rest.chars().filter(char::is_ascii_graphic).collect();
    for run in letters.chunk_by(|a, b| a.is_alphanumeric() && b.is_alphanumeric()) {
        match run[0].is_alphanumeric() {
            true => pattern += &format!("{class}{{{}}}", run.len()),
            false => pattern += &regex_syntax::escape(&run[0].to_string()),
        }
    }
    if letters.iter().filter(|letter| letter.is_alphanumeric()).count() < 4 {
        pattern += &format!("{class}{{4}}");
    }
    pattern
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn an_example_that_breaks_the_pattern_is_no_model_for_ids() {
        let format_like = |example: &str| {
            let schema = Schema::generated(json!({"type": "string", "pattern": "^VT[0-9]{4}$", "example": example}));
            Clues { noun: "vetting", others: &[], schemas: vec![schema.root()], sample: None, has_routes: true }
                .format()
        };
        assert_eq!(format_like("VT1244"), IdFormat::Serial("VT1244".into()));
        assert_eq!(format_like("VT12"), IdFormat::Pattern("^VT[0-9]{4}$".into()));
    }
}
