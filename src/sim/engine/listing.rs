//! Lists: which records match, their order, and the page that is asked for.

use std::cmp::Ordering;

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use super::collection::Member;
use super::execution::{Engine, Run, Stop, refuse};
use super::fields::{field, ids_in, items_of, set_field};
use super::filter::{Condition, SortKey, compare, is_descending, refers_to};
use super::page::{Page, id_in_cursor};
use crate::sim::scenario::operation::{Comparison, Role};
use crate::sim::scenario::time::instant;
use crate::sim::scenario::{Data, Key};
use crate::sim::text::abbreviate;
use crate::sim::world::lengths::OpenLength;

/// How many records the first list of an open collection usually shows, for small records and for large.
const INVENTED_RECORDS: [usize; 2] = [3, 2];
const FIELDS_OF_A_SMALL_RECORD: usize = 8;
/// For a call that names a page, of a list that names no size for one.
const USUAL_PAGE: usize = 20;
const RECORDS_SAMPLED: usize = 20;
/// Of a time, as far as its month.
const MONTH_LETTERS: usize = 8;
const SEARCHED_NAMES: [&str; 8] = ["title", "name", "subject", "summary", "text", "content", "body", "description"];

impl Engine<'_> {
    pub fn is_asked_for(&self, record: &Data) -> bool {
        let is_under =
            |(name, parent): (&String, &Data)| field(record, name).is_some_and(|held| refers_to(held, parent));
        self.call.parents.iter().all(is_under) && self.call.conditions.iter().all(|condition| condition.holds(record))
    }

    pub fn list(&mut self) -> Run<()> {
        self.doubt_unknown_fields();
        let paging = self.call.paging.clone();
        let invented = self.invent_members()?;
        self.doubt_absent_fields();
        let after = match &paging.cursor {
            Some(cursor) => Some(id_in_cursor(cursor).ok_or_else(|| bad_cursor(cursor))?),
            None => paging.after.clone(),
        };
        let mark = after.as_ref().or(paging.before.as_ref());
        let is_mark = |member: &Member| {
            mark.is_some_and(|mark| self.collection.id_of(&member.key, &member.record).to_text() == *mark)
        };

        // The record that marks a place may have been deleted or changed since it was listed.
        let mut members = self.collection.members(&self.done.state);
        if mark.is_some() && !members.iter().any(is_mark) {
            members = self.collection.members_ever(&self.done.state);
        }
        let is_listed = |member: &Member| {
            !member.is_deleted && (invented.contains_key(&member.key) || self.is_asked_for(&member.record))
        };
        members.retain(|member| is_listed(member) || is_mark(member));
        let is_sorted = self.sort(&mut members);
        let marked = members.iter().position(is_mark);
        let has_unlisted_mark = marked.is_some_and(|marked| !is_listed(&members[marked]));
        members.retain(is_listed);
        if let Some(argument) = self.call.sort.clone().and_then(|sort| sort.argument).filter(|_| !is_sorted) {
            self.ignore(&argument);
        }

        let limit = paging.limit.or(self.operation.details.limit).or(paging.page.map(|_| USUAL_PAGE));
        let size = limit.unwrap_or(usize::MAX);
        let range = match (mark, marked) {
            (Some(mark), None) => return Err(bad_cursor(paging.cursor.as_ref().unwrap_or(mark))),
            (_, Some(marked)) if after.is_none() => marked.saturating_sub(size)..marked,
            (_, marked) => {
                let start = match marked {
                    Some(marked) => marked + usize::from(!has_unlisted_mark),
                    None => paging.offset.unwrap_or(0).saturating_add(paging.page.unwrap_or(0).saturating_mul(size)),
                };
                start..start.saturating_add(size)
            }
        };
        for member in members.iter().take(range.end).skip(range.start) {
            let seen = || self.seen(self.collection.address.child(member.key.clone()));
            let subject = invented.get(&member.key).cloned().unwrap_or_else(seen);
            self.done.subjects.push(subject);
        }
        let first_page = self.operation.details.args.values().find_map(|role| match role {
            Role::Page(first) => Some(*first as usize),
            _ => None,
        });
        let is_backwards = mark.is_some() && after.is_none();
        self.done.page = Some(Page {
            total: members.len(),
            start: range.start,
            count: self.done.subjects.len(),
            limit,
            first_page: first_page.unwrap_or(1),
            has_more: if is_backwards { range.start > 0 } else { range.end < members.len() },
        });
        Ok(())
    }

    /// The first list of an open collection finds some records there.
    fn invent_members(&mut self) -> Run<IndexMap<Key, super::execution::Subject>> {
        let mut invented = IndexMap::new();
        if !self.call.paging.is_first_page() || !self.collection.is_open(&self.call.scope()) {
            return Ok(invented);
        }
        if self.operation.details.at.path().is_none() {
            return Err(Stop::LeftToModel);
        }
        let fields = self.collection.resource.fields().map_or(0, |schema| schema.root().usual().names().len());
        let usual = INVENTED_RECORDS[usize::from(fields > FIELDS_OF_A_SMALL_RECORD)];
        let list = OpenLength::new(
            std::slice::from_ref(&self.operation.resource),
            fields.clamp(FIELDS_OF_A_SMALL_RECORD / 2, FIELDS_OF_A_SMALL_RECORD),
            usual,
            None,
        );
        let mut ids: Vec<_> = self.ids_asked_for().into_iter().map(Some).collect();
        if ids.is_empty() {
            let wanted = self.lengths.of(list.between(0, self.call.paging.limit.unwrap_or(usize::MAX)));
            let known =
                self.collection.records(&self.done.state).children().filter(|(_, record)| self.is_asked_for(record));
            ids.resize(wanted.saturating_sub(known.count()), None);
        }
        for id in ids {
            match self.first_sight(id) {
                Ok(subject) => invented.extend(subject.address.0.last().cloned().map(|key| (key, subject))),
                Err(Stop::Refused(_)) => {}
                Err(other) => return Err(other),
            }
        }
        Ok(invented)
    }

    fn ids_asked_for(&self) -> Vec<Data> {
        let id_field = self.collection.resource.id_field();
        let of_condition = |condition: &Condition| match condition {
            Condition::Field(name, Comparison::Is, ids) if name == id_field => Some(ids_in(ids)),
            _ => None,
        };
        self.call.conditions.iter().find_map(of_condition).unwrap_or_default()
    }

    /// The values that any record which the call asks for has, and what the schemas of its other fields must add.
    pub fn what_is_asked_for(&self) -> (Data, IndexMap<String, Value>) {
        let resource = self.collection.resource;
        let mut values = Data::empty_map();
        let mut demands = IndexMap::<String, Value>::new();
        for (name, parent) in &self.call.parents {
            set_field(&mut values, name, parent.clone());
        }
        let begins_with = |text: &str| json!(format!("^{}", regex_syntax::escape(text)));
        for condition in &self.call.conditions {
            let (name, comparison, value) = match condition {
                Condition::Field(name, comparison, value) => (name, comparison, value),
                Condition::Words(names, words) => {
                    let usual = SEARCHED_NAMES.into_iter().find(|name| self.field_schema(name).is_some());
                    let name = names.first().map(String::as_str).or(usual).unwrap_or("name");
                    demands.entry(name.to_owned()).or_default()["pattern"] = begins_with(&words.join(" "));
                    continue;
                }
            };
            let text = value.to_text();
            let is_lower_bound = matches!(comparison, Comparison::AtLeast | Comparison::Above);
            match comparison {
                Comparison::Is => {
                    let first = items_of(value).swap_remove(0);
                    let is_list = self.field_schema(name).is_some_and(|part| part.usual().is("array"));
                    set_field(&mut values, name, if is_list { Data::list([first]) } else { first });
                }
                Comparison::IsNot => {}
                Comparison::Contains => demands.entry(name.clone()).or_default()["pattern"] = begins_with(&text),
                _ if resource.created.contains(name) || resource.updated.contains(name) => {}
                _ if instant(&text).is_some() => {
                    let demand = demands.entry(name.clone()).or_default();
                    let letters = if demand.is_null() { MONTH_LETTERS } else { shared_start(&text, demand) };
                    *demand = json!({"pattern": begins_with(&text[..text.floor_char_boundary(letters)]), "near": text});
                }
                _ => {
                    let keyword = if is_lower_bound { "minimum" } else { "maximum" };
                    demands.entry(name.clone()).or_default()[keyword] = value.to_json();
                }
            }
        }
        (values, demands)
    }

    /// The paths of the fields that its schema lists or its records have.
    fn field_names(&self) -> Vec<String> {
        let mut names = IndexSet::new();
        if let Some(schema) = self.collection.resource.fields() {
            names.extend(schema.root().usual().names().into_iter().map(str::to_owned));
        }
        for (_, record) in self.collection.records(&self.done.state).children().take(RECORDS_SAMPLED) {
            names.extend(record.children().map(|(key, _)| key.to_string()));
            for (key, inner) in record.children().filter(|(_, inner)| inner.is_map()) {
                names.extend(inner.children().map(|(inner, _)| format!("{key}.{inner}")));
            }
        }
        names.into_iter().collect()
    }

    /// A search such as `is:open` may name something that is no field. It must not then hide every record.
    fn doubt_unknown_fields(&mut self) {
        let is_declared = |name: &str| self.operation.details.args.values().any(|role| role.field() == Some(name));
        let mut unknown = Vec::new();
        for condition in &self.call.conditions {
            if let Condition::Field(name, Comparison::Contains, _) = condition
                && !is_declared(name)
                && !self.field_names().contains(name)
            {
                unknown.push(name.clone());
            }
        }
        self.call
            .conditions
            .retain(|condition| !matches!(condition, Condition::Field(name, ..) if unknown.contains(name)));
        for name in unknown {
            self.ignore(&format!("{name}:"));
        }
    }

    /// A filter on a field that no record has matches nothing, though the real records may well have it.
    fn doubt_absent_fields(&mut self) {
        let records = self.collection.records(&self.done.state);
        for condition in &self.call.conditions {
            if let Condition::Field(name, ..) = condition {
                let is_absent = records.children().all(|(_, record)| field(record, name).is_none());
                self.done.is_doubtful |= is_absent && records.child_count() > 0;
            }
        }
    }

    /// False if the call asks for an order that the engine cannot give.
    fn sort(&self, members: &mut [Member]) -> bool {
        let asked = self.call.sort.as_ref().map(|sort| SortKey::all_in(&sort.value, &self.field_names()));
        let is_understood = !matches!(asked, Some(None)) || members.len() < 2;
        let mut keys = asked.flatten().unwrap_or_default();
        if keys.is_empty() {
            keys.push(SortKey { field: None, descending: self.operation.details.newest_first });
        }
        if let Some(order) = &self.call.order {
            keys[0].descending |= is_descending(order);
            keys[0].descending &= is_descending(order) || keys[0].field.is_some();
        }
        // Records that tie stay in the order of the first key.
        if keys[0].descending {
            members.reverse();
        }
        members.sort_by(|a, b| {
            let by_key = |key: &SortKey| {
                let Some(name) = &key.field else { return Ordering::Equal };
                let [a, b] = [a, b].map(|member| field(&member.record, name).unwrap_or(&Data::Null));
                if key.descending { compare(b, a) } else { compare(a, b) }
            };
            keys.iter().map(by_key).find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        });
        is_understood
    }
}

/// How many bytes a time shares with the other bound of its range.
fn shared_start(time: &str, demand: &Value) -> usize {
    let other = demand["near"].as_str().unwrap_or_default();
    time.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count()
}

fn bad_cursor(cursor: &str) -> Stop {
    refuse(400, "invalid_cursor", format!("{} marks no place in this list", abbreviate(cursor, 100)))
}
