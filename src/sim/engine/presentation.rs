//! Lays an execution out as its tool's reply, and takes what the model invents there back into the state.

use std::collections::HashSet;

use anyhow::Result;
use indexmap::IndexMap;
use serde_json::{Value, json};

use super::Kind;
use super::conform::{Authority, Conformer, coerced, path_of};
use super::execution::{Execution, Novelty, Subject};
use super::fields::{field, keys_of};
use super::page::Facts;
use crate::sim::canvas::Source;
use crate::sim::scenario::operation::{EVERY_FIELD, Fact};
use crate::sim::scenario::resource::Resource;
use crate::sim::scenario::schema::{Part, Schema};
use crate::sim::scenario::{Action, Address, Data, Scenario, Tool};
use crate::sim::world::Change;
use crate::sim::world::reply::{Basis, Leaf, Shape};
use crate::sim::world::state::Author;
use crate::sim::world::usual_keys::usual_keys;

/// How many values the model invents for a record that it shows alone, and for one of a list.
const INVENTED_VALUES: [usize; 2] = [12, 7];

/// A reply whose holes the model has yet to fill.
pub struct Presentation {
    /// `None` if the reply holds neither a record nor a fact, and is all the model's to write.
    pub shape: Option<Shape>,
    pub headers: Vec<(String, String)>,
    /// The facts that the reply shows, by their paths.
    pub facts: Vec<(String, Data)>,
    /// The records that gain something by being shown.
    sightings: Vec<Sighting>,
}

struct Sighting {
    address: Address,
    novelty: Novelty,
    shape: Shape,
}

struct Presenter<'a> {
    facts: Facts<'a>,
    resource: &'a Resource,
    /// After the call, and after any effects that its author added.
    state: &'a Data,
    shown_facts: Vec<(String, Data)>,
    sightings: Vec<Sighting>,
}

pub fn present(
    scenario: &Scenario,
    tool: &Tool,
    action: &Action,
    execution: &Execution,
    state: &Data,
) -> Option<Presentation> {
    let operation = tool.operation.as_ref()?;
    let mut presenter = Presenter {
        facts: Facts { scenario, tool, operation, action, execution },
        resource: scenario.resources.get(&operation.resource)?,
        state,
        shown_facts: Vec::new(),
        sightings: Vec::new(),
    };
    let details = &operation.details;
    let has_no_body = tool.http.as_ref().is_some_and(|http| http.reply_type.is_none());
    let is_laid_out =
        details.at.path().is_some() || !details.reply.is_empty() || operation.kind == Kind::Delete || has_no_body;
    let shape = is_laid_out.then(|| presenter.envelope(tool.reply_schema().map(Schema::root), "", true)).flatten();
    let header = |(name, &fact): (&String, &Fact)| Some((name.clone(), presenter.facts.value(fact)?.to_text()));
    let headers = details.headers.iter().filter_map(header).collect();
    Some(Presentation { shape, headers, facts: presenter.shown_facts, sightings: presenter.sightings })
}

fn joined(path: &str, name: &str) -> String {
    if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") }
}

impl<'a> Presenter<'a> {
    /// The keys directly under `path` that lead to the record or to a fact.
    fn keys_under(&self, path: &str) -> Vec<&'a str> {
        let details = &self.facts.operation.details;
        let mut keys = Vec::new();
        for place in details.at.path().into_iter().chain(details.reply.keys().map(String::as_str)) {
            let rest = if path.is_empty() {
                Some(place)
            } else {
                place.strip_prefix(path).and_then(|rest| rest.strip_prefix('.'))
            };
            keys.extend(
                rest.and_then(|rest| rest.split('.').next()).filter(|key| !key.is_empty() && !keys.contains(key)),
            );
        }
        keys
    }

    fn envelope(&mut self, part: Option<Part>, path: &str, is_required: bool) -> Option<Shape> {
        let details = &self.facts.operation.details;
        if details.at.path() == Some(path) {
            return Some(self.records(part));
        }
        if let Some(&fact) = details.reply.get(path) {
            return self.fact(fact, part, path, is_required);
        }
        let leading = self.keys_under(path);
        let object = part.as_ref().and_then(|part| {
            let mut branches = part.branches().into_iter();
            branches.find(|branch| branch.is("object") && leading.iter().all(|key| branch.property(key).is_some()))
        });
        if leading.is_empty() && !(path.is_empty() && (object.is_some() || part.is_none())) {
            return self.filler(&part?, is_required);
        }
        let names = object.as_ref().map_or(leading, |object| object.names().into_iter().collect());
        let mut entries = Vec::new();
        for name in names {
            let property = object.as_ref().and_then(|object| object.property(name));
            let is_required = object.as_ref().is_none_or(|object| object.requires(name));
            entries.extend(
                self.envelope(property, &joined(path, name), is_required).map(|shape| (name.to_owned(), shape)),
            );
        }
        let is_blank = entries.iter().all(|(_, shape)| shape.to_data() == Data::Null);
        if is_blank && !path.is_empty() && part.is_some_and(|part| part.is_nullable()) {
            return Some(Shape::of(&Data::Null, None));
        }
        Some(Shape::Map(entries))
    }

    /// For a part of the envelope that is neither a record nor a fact.
    fn filler(&self, part: &Part, is_required: bool) -> Option<Shape> {
        let usual = part.usual();
        let example = usual
            .example()
            .filter(|example| is_required && !usual.is_nested() && part.suiting(&(*example).into()).is_some());
        if let Some(value) = usual.constant().or(example) {
            return Some(Shape::Leaf(Leaf::fixed(value.clone(), Source::Schema)));
        }
        let mut conformer = Conformer {
            authority: Authority::Binding,
            novelty: Novelty::Known,
            keeps_unlisted: false,
            wanted: HashSet::new(),
            demands: &IndexMap::new(),
            path: Vec::new(),
            filled: 0,
        };
        is_required.then(|| conformer.absent(part, true, None)).flatten()
    }

    fn fact(&mut self, fact: Fact, part: Option<Part>, path: &str, is_required: bool) -> Option<Shape> {
        let value = match (self.facts.value(fact), &part) {
            (Some(value), Some(part)) if part.suiting(&value).is_none() => match coerced(&value, part) {
                Some(value) => value,
                None => return self.filler(part, is_required),
            },
            (Some(value), _) => value,
            (None, Some(part)) if !part.is_nullable() => {
                let blanks = [Data::text(""), Data::Number(0.into()), Data::list([])];
                blanks.into_iter().find(|blank| is_required && part.suiting(blank).is_some())?
            }
            (None, _) => Data::Null,
        };
        self.shown_facts.push((path.to_owned(), value.clone()));
        Some(Shape::of(&value, None))
    }

    fn records(&mut self, part: Option<Part>) -> Shape {
        let subjects = &self.facts.execution.subjects;
        let list = part.as_ref().and_then(|part| part.branch_of_type("array"));
        let is_list = self.facts.operation.kind == Kind::List
            || list.is_some() && part.as_ref().is_some_and(|part| part.branch_of_type("object").is_none())
            || part.is_none() && self.facts.execution.is_batch;
        match subjects.first() {
            Some(subject) if !is_list => self.record(subject, part),
            _ => Shape::List(
                subjects.iter().map(|subject| self.record(subject, list.as_ref().map(Part::items))).collect(),
            ),
        }
    }

    fn record(&mut self, subject: &Subject, part: Option<Part>) -> Shape {
        let details = &self.facts.operation.details;
        let record = subject.deleted.as_ref().or(self.state.get(&subject.address)).unwrap_or(&Data::Null);
        let origin = Some(&subject.address).filter(|_| subject.deleted.is_none());
        let any_record = Schema::generated(json!({}));
        let part = part.filter(|part| part.record().is_some_and(|record| !record.names().is_empty()));
        let is_declared =
            if part.is_some() { self.facts.tool.returns.is_some() } else { self.resource.schema.is_some() };
        let keeps_unlisted = part.is_none();
        let part = part.unwrap_or_else(|| self.resource.fields().unwrap_or(&any_record).root());
        let mut conformer = Conformer {
            authority: if is_declared { Authority::Binding } else { Authority::Advisory },
            novelty: subject.novelty,
            keeps_unlisted: keeps_unlisted && !is_declared,
            wanted: self.wanted(subject, record, &part),
            demands: &subject.demands,
            path: Vec::new(),
            filled: 0,
        };
        let mut shape = conformer.record(record, &part, origin);
        if let (Shape::Map(entries), Some(origin)) = (&mut shape, origin) {
            if keeps_unlisted && !is_declared {
                add_unlisted_holes(entries, &mut conformer, origin, &any_record);
            }
            if !details.show.is_empty() {
                entries.retain(|(name, _)| details.show.contains(name));
            }
        }
        self.reopen(&mut shape, subject);
        if subject.novelty == Novelty::FirstSight {
            let knows_no_fields = !is_declared && keeps_unlisted && details.show.is_empty() && !shape.has_holes();
            if let (Shape::Map(entries), true) = (&mut shape, knows_no_fields) {
                entries.push(Shape::more_members(subject.address.clone()));
            }
            if let (Shape::Map(entries), false) = (&mut shape, is_declared || knows_no_fields) {
                // After a time, the model takes it for the value of every other time.
                let resource = self.resource;
                entries.sort_by_key(|(name, _)| resource.created.contains(name) || resource.updated.contains(name));
            }
            // The model has nothing to copy these from, and what it invents must agree with them.
            shape.each_leaf(&Address::default(), &mut |_, leaf| {
                if leaf.basis == Basis::Known {
                    leaf.basis = Basis::Fixed(Source::State);
                }
            });
        }
        if origin.is_some() && (subject.novelty == Novelty::FirstSight || shape.has_holes()) {
            self.sightings.push(Sighting {
                address: subject.address.clone(),
                novelty: subject.novelty,
                shape: shape.clone(),
            });
        }
        shape
    }

    /// The optional fields that the model invents, if the record lacks them.
    fn wanted(&self, subject: &Subject, record: &Data, part: &Part) -> HashSet<Vec<String>> {
        let details = &self.facts.operation.details;
        let mut named: Vec<_> = details.invent.iter().filter(|name| *name != EVERY_FIELD).collect();
        if subject.novelty != Novelty::Known {
            named.extend(self.resource.invent.iter().chain(&details.show));
        }
        let mut wanted: HashSet<_> = named.into_iter().map(|name| path_of(name)).collect();
        // Where the schema requires nothing and names no field of a new record, the reply would be empty.
        let shows = |name: &str| part.requires(name) || record.child(&name.into()).is_some();
        let names = part.names();
        let shows_nothing = !names.is_empty() && !names.into_iter().any(shows);
        if subject.novelty == Novelty::FirstSight || subject.novelty == Novelty::Created && shows_nothing {
            let values = INVENTED_VALUES[usize::from(self.facts.operation.kind == Kind::List)];
            wanted.extend(usual_keys(&part.to_schema(), None, self.facts.action, values));
        }
        wanted
    }

    /// Makes a hole of each value that the operation has the model write anew.
    fn reopen(&self, shape: &mut Shape, subject: &Subject) {
        let reopened = &self.facts.operation.details.invent;
        if reopened.is_empty() {
            return;
        }
        let places: Vec<_> = reopened.iter().map(|name| Address(keys_of(name).collect())).collect();
        let takes_all = reopened.iter().any(|name| name == EVERY_FIELD);
        shape.each_leaf(&Address::default(), &mut |path, leaf| {
            let is_named = places.iter().any(|place| place.holds(path))
                || takes_all && leaf.value.to_text() != subject.id.to_text();
            if is_named && leaf.basis == Basis::Known {
                leaf.basis = Basis::Open(None);
            }
        });
    }
}

/// For wanted fields that nothing gives a schema.
fn add_unlisted_holes(entries: &mut Vec<(String, Shape)>, conformer: &mut Conformer, origin: &Address, any: &Schema) {
    let wanted = conformer.wanted.iter().filter(|path| path.len() == 1).map(|path| &path[0]);
    let mut names: Vec<_> = wanted.chain(conformer.demands.keys()).cloned().collect();
    names.sort();
    for name in names {
        if entries.iter().all(|(shown, _)| *shown != name) {
            conformer.path = vec![name.clone()];
            let hole = conformer.hole(&any.root(), Some(&origin.child(name.as_str())));
            entries.push((name, Shape::Leaf(hole)));
        }
    }
}

impl Presentation {
    pub fn invents(&self) -> bool {
        self.sightings.iter().any(|sighting| sighting.shape.has_holes())
    }

    /// The places in the state that the model's values go to.
    pub fn holes(&self) -> Vec<Address> {
        let mut holes = Vec::new();
        for sighting in &self.sightings {
            sighting.shape.clone().each_leaf(&Address::default(), &mut |_, leaf| match leaf.basis {
                Basis::Open(_) => holes.extend(leaf.origin.clone()),
                Basis::Members => holes.push(sighting.address.clone()),
                Basis::Known | Basis::Fixed(_) => {}
            });
        }
        holes
    }

    /// Adds what was invented to the call's `changes`, which lead to `state`. `written` has the reply's values, each with
    /// the place in the state that it stands for.
    pub fn commit(
        &self,
        mut changes: Vec<Change>,
        mut state: Data,
        written: &[(&Address, &Value)],
    ) -> Result<Vec<Change>> {
        for sighting in &self.sightings {
            let Some(mut record) = state.get(&sighting.address).cloned() else { continue };
            let Shape::Map(entries) = &sighting.shape else { continue };
            // A write that is made twice gives its copy the same inventions, under another id.
            let value_of = |origin: &Address| {
                let inside = &origin.0[sighting.address.0.len()..];
                let is_its_twin = |place: &Address| {
                    self.sightings.len() == 1 && place.0.get(sighting.address.0.len()..) == Some(inside)
                };
                let found = written.iter().find(|(place, _)| *place == origin || is_its_twin(place));
                found.map(|(_, value)| Data::from(*value))
            };
            let mut invented = Vec::new();
            for (name, shape) in entries {
                let is_missing = field(&record, name).is_none();
                let Some(value) = shape.filled(&value_of).filter(|_| shape.has_holes() || is_missing) else { continue };
                if shape.is_more_members() {
                    let members = value.children().filter(|(key, _)| record.child(key).is_none());
                    invented.extend(members.map(|(key, value)| (key.to_string(), value.clone())));
                } else {
                    invented.push((name.clone(), value));
                }
            }
            let entry = changes.iter_mut().find(|change| change.address == sighting.address && change.before.is_none());
            match entry.filter(|_| sighting.novelty == Novelty::FirstSight) {
                Some(entry) => {
                    for (name, value) in invented {
                        record.insert(&name, value);
                    }
                    entry.after = Some(in_order_of(&record, entries));
                    entry.by = Author::Model;
                }
                None => {
                    for (name, value) in invented {
                        let address = sighting.address.child(name.as_str());
                        changes.extend(Change::make(&mut state, address, Some(value), Author::Model)?);
                    }
                }
            }
        }
        Ok(changes)
    }
}

/// So that the next read shows the keys as this one did.
fn in_order_of(record: &Data, shown: &[(String, Shape)]) -> Data {
    let mut ordered = Data::empty_map();
    let names = shown.iter().map(|(name, _)| name.clone()).chain(record.children().map(|(key, _)| key.to_string()));
    for name in names {
        if let Some(value) = record.child(&name.as_str().into()) {
            ordered.insert(&name, value.clone());
        }
    }
    ordered
}
