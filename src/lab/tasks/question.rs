//! Errands that only ask: for a few fields of a record, or for how many records there are.

use anyhow::Result;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::arguments::{Draft, is_sayable};
use super::errand::{Aim, Errand, Fact};
use super::naming::is_label;
use super::shelf::{Record, spoken};
use super::usage::{Meaning, Usage};
use super::walk::Walk;
use super::wording::listed;
use crate::sim::engine::Kind;
use crate::sim::engine::fields::field;
use crate::sim::json::{self, Part, outline};
use crate::sim::scenario::Data;
use crate::sim::scenario::mention::mentions;
use crate::sim::scenario::time::instant;
use crate::sim::text::plural;
use crate::sim::world::records::names_an_id;
use crate::sim::world::usual_keys::is_usual_name;

/// Of the questions that a list answers, the share that ask how many.
const COUNTS: f64 = 0.35;
const MAX_FACTS: usize = 3;
const MAX_DECOYS: usize = 2;
const MAX_FACT_LETTERS: usize = 60;
/// So few records lie on the first page of any list.
const MAX_COUNTED: usize = 8;
/// An agent would report a larger whole number, which is probably a time, in another form.
const LARGEST_PLAIN_NUMBER: f64 = 1e9;

/// A value of a record that a reply shows.
struct Shown {
    field: String,
    value: Data,
    path: Option<Vec<String>>,
}

impl Walk<'_, '_> {
    pub fn question(&mut self, usage: &Usage) -> Result<Option<Errand>> {
        let record = usage.shelf.and_then(|shelf| self.untouched(shelf));
        let Some((reading, record)) = record.and_then(|record| Some((self.reading(usage, &record)?, record))) else {
            return Ok(None);
        };
        let counts = usage.kind == Kind::List && self.rng.random_bool(COUNTS);
        let errand = if counts { self.count(usage, reading, &record) } else { self.look_up(usage, reading, record) };
        Ok(errand.filter(|errand| !self.has_just_read(errand)))
    }

    /// Whether the agent has the reply to the errand's call already, and nothing has changed since.
    fn has_just_read(&self, errand: &Errand) -> bool {
        let since_a_change = self.errands.iter().rev().take_while(|earlier| !matches!(earlier.aim, Aim::Change { .. }));
        let earlier = since_a_change.flat_map(|earlier| earlier.searches.iter().chain([&earlier.call]));
        earlier.chain(&errand.searches).any(|read| *read == errand.call)
    }

    fn look_up(&mut self, usage: &Usage, reading: Draft, record: Record) -> Option<Errand> {
        let reply = self.shown(&reading.action)?;
        let mut searches = Vec::new();
        let name = if usage.kind == Kind::List {
            let label = self.labels(&record).into_iter().find(|(_, value)| reply.contains(&value.to_text()))?;
            self.labelled(&record, &label) + &self.scope_of(&reading, 0, &mut searches).concat()
        } else {
            self.subject_of(&reading, &mut searches)?
        };
        // An agent would not fetch what the search has shown it.
        let found = searches
            .iter()
            .filter_map(|search| self.shown(search))
            .flat_map(|reply| shown_of(&record, &reply, Kind::List));
        let found: Vec<_> = found.map(|shown| shown.field).collect();
        let others = self.records(record.shelf);
        let mut facts = Vec::new();
        let mut fields = Vec::new();
        let mut shown = shown_of(&record, &reply, usage.kind);
        shown.retain(|shown| !found.contains(&shown.field));
        shown.shuffle(self.rng);
        let wanted = self.rng.random_range(1..=MAX_FACTS);
        for Shown { field: path, value, path: in_reply } in shown {
            let mut decoys: Vec<Data> = Vec::new();
            for other in others.iter().filter_map(|other| field(&other.data, &path)) {
                let is_other = !other.to_text().contains(&value.to_text()) && !decoys.contains(other);
                decoys.extend((is_reportable(other) && is_other && decoys.len() < MAX_DECOYS).then(|| other.clone()));
            }
            let is_told = mentions(&name, &value.to_text()) || facts.iter().any(|fact: &Fact| fact.value == value);
            if !decoys.is_empty() && !is_told && facts.len() < wanted {
                let said = spoken(shortest_name(&record, &path));
                let words = format!("the {said} of {name}");
                facts.push(Fact { words, value, path: in_reply, decoys });
                fields.push(said);
            }
        }
        let words = format!("the {} of {name}", listed(&fields));
        let is_varied = facts.len() > 1;
        let aim = Aim::Report(Some(facts).filter(|facts| !facts.is_empty())?);
        Some(Errand { words, searches, call: reading.action, aim, subject: Some(record), is_varied })
    }

    /// Of the records that share a parent or a value with this one.
    fn count(&mut self, usage: &Usage, mut reading: Draft, record: &Record) -> Option<Errand> {
        let operation = self.now.scenario.tools[usage.tool].operation.clone()?;
        let filters = usage
            .arguments
            .iter()
            .filter(|argument| !argument.is_required && matches!(argument.meaning, Meaning::Key(_)));
        let filters: Vec<_> = filters.filter_map(|argument| self.implied(argument, Some(record))).collect();
        if let Some(filter) = filters.choose(self.rng) {
            reading.given.push(filter.clone());
            reading = self.assembled(usage, None, reading.given)?;
        }
        let reply: Data = serde_json::from_str(&self.shown(&reading.action)?).ok()?;
        let place = operation.details.at.path()?;
        let list = if place.is_empty() { &reply } else { field(&reply, place)? };
        let count = list.child_count();
        let is_whole = self.records(record.shelf).len() <= MAX_COUNTED
            && operation.details.limit.is_none_or(|limit| count < limit);
        if !matches!(list, Data::List(_)) || !is_whole || count == 0 {
            return None;
        }
        let mut searches = Vec::new();
        let scope = self.scope_of(&reading, 0, &mut searches).concat();
        let words = format!("the number of {}{scope}", plural(&self.shelves.0[record.shelf].noun));
        let [value, decoy] = [count, count + 1].map(|count| Data::Number(count.into()));
        let aim = Aim::Report(vec![Fact { words: words.clone(), value, path: None, decoys: vec![decoy] }]);
        Some(Errand { words, searches, call: reading.action, aim, subject: None, is_varied: false })
    }
}

/// A user asks for `options.colour` as the colour, if the record has no other. An author's bio stays the author's.
fn shortest_name<'a>(record: &Record, path: &'a str) -> &'a str {
    let Some((holder, last)) = path.rsplit_once('.') else { return path };
    let mut namesakes = 0;
    record.data.each_scalar("", &mut |name, _| namesakes += usize::from(name == last));
    let mut beside = field(&record.data, holder).into_iter().flat_map(Data::children).map(|(key, _)| key.to_string());
    let is_anothers = beside.any(|name| is_label(&name) || names_an_id(&name));
    if namesakes == 1 && !is_anothers && !is_usual_name(last) { last } else { path }
}

/// Whether an agent would give it as it stands, so that a check can look for it.
fn is_reportable(value: &Data) -> bool {
    match value {
        Data::Number(number) => number.as_f64().is_some_and(|number| number.abs() < LARGEST_PLAIN_NUMBER),
        Data::Text(text) => is_sayable(text, MAX_FACT_LETTERS) && text.chars().count() > 1 && instant(text).is_none(),
        _ => false,
    }
}

fn shown_of(record: &Record, reply: &str, kind: Kind) -> Vec<Shown> {
    let id = record.id.to_text();
    let mut shown = Vec::new();
    let Some(root) = outline(reply).filter(|root| root.kind != json::Kind::Scalar) else {
        for (key, value) in record.data.children().filter(|(_, value)| mentions(reply, &value.to_text())) {
            shown.push(Shown { field: key.to_string(), value: value.clone(), path: None });
        }
        shown.retain(|shown| is_reportable(&shown.value) && shown.value.to_text() != id);
        return shown;
    };
    let agreeing = |part: &Part| {
        let mut agreeing = Vec::new();
        for leaf in
            part.leaves().filter(|leaf| leaf.path.len() > part.path.len() && leaf.path.len() <= part.path.len() + 2)
        {
            let name = leaf.path[part.path.len()..].join(".");
            let value = Data::from(&leaf.value(reply));
            if field(&record.data, &name) == Some(&value) {
                agreeing.push(Shown { field: name, value, path: Some(leaf.path.clone()) });
            }
        }
        agreeing
    };
    // The record may lie in an envelope, or among others.
    let maps = root.all().into_iter().filter(|part| part.kind == json::Kind::Map);
    let is_it = |shown: &Vec<Shown>| kind != Kind::List || shown.iter().any(|shown| shown.value.to_text() == id);
    shown = maps.map(agreeing).filter(is_it).max_by_key(Vec::len).unwrap_or_default();
    shown.retain(|shown| is_reportable(&shown.value) && shown.value.to_text() != id);
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_nested_field_goes_by_its_own_name_unless_it_is_anothers() {
        let data = serde_json::json!({"options": {"colour": "red"}, "author": {"username": "ada", "bio": "Hi"}});
        let record = Record { shelf: 0, id: Data::Null, data: Data::from(&data) };
        assert_eq!(["options.colour", "author.bio"].map(|path| shortest_name(&record, path)), ["colour", "author.bio"]);
    }
}
