//! Names a record as a user would know it, and finds the reads that lead from that name to its id.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::arguments::{Draft, Given, is_sayable};
use super::shelf::{Record, spoken};
use super::usage::Meaning;
use super::walk::Walk;
use super::wording::{Detail, pick, quoted};
use crate::sim::draft::words::{is_among, split, without_id_ending};
use crate::sim::engine::Kind;
use crate::sim::scenario::mention::mentions;
use crate::sim::scenario::{Action, Data, Key};
use crate::sim::text::{fold, singular};

const LABELS: &str = "name title username email subject headline label nickname";
/// A record that has no label goes by one of these.
const CONTENTS: &str = "summary body text";
const MAX_LABEL_LETTERS: usize = 70;
/// A user would not know a longer id by heart.
const MEMORABLE_ID_LETTERS: usize = 12;
/// A name may lean on this many others.
const MAX_DEPTH: usize = 2;

pub fn is_label(field: &str) -> bool {
    split(field).last().is_some_and(|word| is_among(word, LABELS))
}

pub fn is_memorable(id: &Data) -> bool {
    id.to_text().chars().count() <= MEMORABLE_ID_LETTERS
}

impl Walk<'_, '_> {
    /// The record that a call is about, with all that the call needs to find it.
    pub fn subject_of(&mut self, draft: &Draft, searches: &mut Vec<Action>) -> Option<String> {
        let subject = draft.subject.as_ref()?;
        let by_id = draft.given.iter().any(|given| given.argument.meaning == Meaning::Id);
        let mut name = match by_id {
            true => self.name(subject, 0, searches),
            false => format!("the {}", self.shelves.0[subject.shelf].noun),
        };
        for words in self.scope_of(draft, 0, searches) {
            if !name.contains(&words) {
                name += &words;
            }
        }
        Some(name)
    }

    /// A write's parents, if it has no subject to say them, and its values.
    pub fn details_of(&mut self, draft: &Draft, searches: &mut Vec<Action>) -> Option<(Vec<String>, Vec<Detail>)> {
        let mut places = Vec::new();
        let mut details = Vec::new();
        for Given { argument, value, record } in &draft.given {
            let is_an_item = matches!(argument.address.0.last(), Some(Key::Index(_)));
            let field = spoken(argument.name());
            let field = if is_an_item { singular(&field) } else { field };
            match (&argument.meaning, record) {
                (Meaning::Parent { .. }, Some(parent)) if draft.subject.is_none() => {
                    places.push(self.name(parent, 1, searches))
                }
                (Meaning::Reference(_), Some(other)) => {
                    let field = without_id_ending(argument.name()).map_or(field, |name| spoken(&name));
                    details.push(Detail { field, value: self.name(other, 1, searches), is_record: true });
                }
                (Meaning::Field(_), _) => details.push(Detail { field, value: quoted(value), is_record: false }),
                (Meaning::Setting, _) if draft.subject.is_none() => {
                    details.push(Detail { field, value: quoted(value), is_record: false });
                }
                _ => {}
            }
        }
        Some((places, details))
    }

    /// What narrows a call down to some records, as phrases that can follow a noun.
    pub fn scope_of(&mut self, draft: &Draft, depth: usize, searches: &mut Vec<Action>) -> Vec<String> {
        let mut scope = Vec::new();
        for Given { argument, value, record } in &draft.given {
            let field = spoken(argument.name());
            match (&argument.meaning, record) {
                (Meaning::Parent { .. }, Some(parent)) => {
                    scope.push(format!(" under {}", self.name(parent, depth + 1, searches)));
                }
                (Meaning::Key(name), _) => scope.push(format!(" with the {} {}", spoken(name), quoted(value))),
                (Meaning::Setting, _) => scope.push(format!(" (use the {field} {})", quoted(value))),
                _ => {}
            }
        }
        scope
    }

    /// An errand calls a record by one name throughout.
    pub fn name(&mut self, record: &Record, depth: usize, searches: &mut Vec<Action>) -> String {
        let noun = &self.shelves.0[record.shelf].noun;
        if self.is_new(record) {
            return format!("that new {noun}");
        }
        if let Some((_, name)) = self.names.iter().find(|(named, _)| named.is(record)) {
            return name.clone();
        }
        let id = record.id.to_text();
        let exists = self.records(record.shelf).iter().any(|other| other.is(record));
        let mut name = None;
        if exists && depth < MAX_DEPTH && self.rng.random_bool(if is_memorable(&record.id) { 0.6 } else { 0.95 }) {
            if depth == 0 && self.rng.random_bool(0.25) {
                name = self.by_holder(record, searches);
            }
            name = name.or_else(|| self.by_label(record, depth, searches));
        }
        let name = name.unwrap_or_else(|| {
            if !id.contains(|letter: char| letter.is_ascii_digit()) {
                return format!("the {noun} \"{id}\"");
            }
            pick(&["{noun} {id}", "{noun} {id}", "the {noun} with id {id}"], self.rng)
                .replace("{noun}", noun)
                .replace("{id}", &id)
        });
        self.names.push((record.clone(), name.clone()));
        name
    }

    /// The fields that tell a record from all the others of its kind, with their values.
    pub fn labels(&self, record: &Record) -> Vec<(String, Data)> {
        let others = self.records(record.shelf);
        let has_label = record.data.children().any(|(key, _)| is_label(&key.to_string()));
        let can_name = |field: &str| if has_label { is_label(field) } else { is_among(field, CONTENTS) };
        let mut labels = Vec::new();
        for (key, value) in record.data.children() {
            let is_same = |other: &&Record| {
                other.data.child(&key).is_some_and(|held| fold(&held.to_text()) == fold(&value.to_text()))
            };
            let is_text = matches!(value, Data::Text(text) if is_sayable(text, MAX_LABEL_LETTERS));
            if can_name(&key.to_string())
                && is_text
                && *value != record.id
                && others.iter().filter(is_same).count() == 1
            {
                labels.push((key.to_string(), value.clone()));
            }
        }
        labels
    }

    pub fn labelled(&mut self, record: &Record, (field, value): &(String, Data)) -> String {
        let noun = &self.shelves.0[record.shelf].noun;
        let link = match field.as_str() {
            "name" => pick(&["called", "named"], self.rng).to_owned(),
            "title" => pick(&["titled", "called"], self.rng).to_owned(),
            _ => format!("with the {}", spoken(field)),
        };
        format!("the {noun} {link} {}", quoted(value))
    }

    /// Such as "the issue titled …", where a list or a search shows the title with the id.
    fn by_label(&mut self, record: &Record, depth: usize, searches: &mut Vec<Action>) -> Option<String> {
        let mut labels = self.labels(record);
        labels.shuffle(self.rng);
        let usages = self.usages;
        for usage in usages.iter().filter(|usage| usage.kind.only_reads() && usage.shelf == Some(record.shelf)) {
            let Some(reading) = self.reading(usage, record) else { continue };
            let is_by = |field: &String| {
                reading.given.iter().any(|given| given.argument.meaning == Meaning::Key(field.clone()))
            };
            if reading.given.iter().any(|given| given.argument.meaning == Meaning::Id) {
                continue;
            }
            let Some(reply) = self.shown(&reading.action).filter(|reply| mentions(reply, &record.id.to_text())) else {
                continue;
            };
            let is_shown = |value: &Data| usage.kind == Kind::List && reply.contains(&value.to_text());
            let Some(label) = labels.iter().find(|(field, value)| is_by(field) || is_shown(value)) else { continue };
            let mut name = match is_by(&label.0) {
                true => format!("the {}", self.shelves.0[record.shelf].noun),
                false => self.labelled(record, label),
            };
            name.extend(self.scope_of(&reading, depth, searches));
            self.search(reading.action, searches);
            return Some(name);
        }
        None
    }

    /// Such as "the customer of order #R1042", where reading the order shows the customer's id.
    fn by_holder(&mut self, record: &Record, searches: &mut Vec<Action>) -> Option<String> {
        let usages = self.usages;
        for usage in usages.iter().filter(|usage| usage.kind == Kind::Read) {
            let Some(shelf) = usage.shelf.filter(|&shelf| shelf != record.shelf) else { continue };
            let mut holders = self.records(shelf);
            holders.shuffle(self.rng);
            for holder in holders.into_iter().filter(|holder| !self.is_new(holder)).collect::<Vec<_>>() {
                let points_here = |(key, value): &(_, &Data)| {
                    value.to_text() == record.id.to_text()
                        && self.shelves.named_by(&ToString::to_string(key)) == Some(record.shelf)
                };
                if !holder.data.children().any(|child| points_here(&child)) {
                    continue;
                }
                let reading = self.reading(usage, &holder)?;
                let is_plain = matches!(&reading.given[..], [only] if only.argument.meaning == Meaning::Id);
                self.shown(&reading.action).filter(|reply| is_plain && mentions(reply, &record.id.to_text()))?;
                let name = format!("the {} of {}", self.shelves.0[record.shelf].noun, self.name(&holder, 1, searches));
                self.search(reading.action, searches);
                return Some(name);
            }
        }
        None
    }

    /// Adds a read, unless the task has made it already.
    fn search(&self, action: Action, searches: &mut Vec<Action>) {
        let mut earlier = self.errands.iter().flat_map(|errand| errand.searches.iter().chain([&errand.call]));
        if !searches.contains(&action) && !earlier.any(|made| *made == action) {
            searches.push(action);
        }
    }
}
