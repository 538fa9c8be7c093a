//! What a tool that declares little probably does, judged from its name, its arguments and the state.

use anyhow::Result;
use serde_json::{Value, json};

use super::records::{collections, id_of, names_an_id};
use super::reply::{Basis, Leaf, Reply, Shape, TextPart};
use super::search::{Query, subject, vacancy};
use super::state::{Author, Change, State};
use crate::sim::scenario::{Action, Address, Data, Key, Tool};
use crate::sim::text::words;

const MAX_LISTED: usize = 10;
pub const CREATING_VERBS: [&str; 9] = ["create", "add", "new", "open", "register", "book", "place", "insert", "submit"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Intent {
    #[default]
    LookUp,
    List,
    Create,
    Update,
    Delete,
}

#[derive(Clone, Debug, Default)]
pub struct Inference {
    pub intent: Intent,
    /// The collection that the tool is about.
    pub subject: Option<Address>,
    /// The records that the reply shows.
    pub matches: Vec<Address>,
    /// Other records that the arguments name.
    pub related: Vec<Address>,
    pub unlisted: usize,
}

impl Inference {
    /// `found` holds the records that the tool's own `find` gave, if it has one.
    pub fn new(tool: &Tool, action: &Action, state: &State, found: Vec<Address>) -> Self {
        let all = collections(&state.data);
        let subject = subject(&all, &tool.name, &action.arguments);
        let mut intent = intent_of(tool, subject.as_ref());
        if !found.is_empty() {
            let (first, related) = found.split_at(1);
            let intent = if tool.is_read_only() { Intent::LookUp } else { Intent::Update };
            return Self { intent, subject: None, matches: first.to_vec(), related: related.to_vec(), unlisted: 0 };
        }
        let arguments = Data::from(&Value::Object(action.arguments.clone()));
        let query = Query::new(&arguments, !tool.is_read_only());
        let mut related: Vec<_> = all.iter().flat_map(|collection| query.by_id(state, collection)).collect();
        let mut matches: Vec<_> = related
            .extract_if(.., |record| subject.as_ref().is_none_or(|subject| record.parent() == *subject))
            .collect();
        if intent == Intent::Create && !matches.is_empty() {
            intent = Intent::Update;
        }
        if matches.is_empty() && intent != Intent::Create {
            let searched = all
                .iter()
                .filter(|&collection| subject.as_ref().map_or(tool.is_read_only(), |subject| subject == collection));
            matches = searched
                .map(|collection| query.by_fields(state, collection))
                .find(|found| !found.is_empty())
                .unwrap_or_default();
        }
        let mut total = matches.len();
        if matches.is_empty() && tool.is_read_only() && !query.is_selective() {
            // With no arguments to go by, a read shows the whole collection, or the entry that it names.
            let node = subject.as_ref().and_then(|subject| Some((subject, state.data.get(subject)?)));
            total = node.map_or(0, |(_, node)| node.child_count());
            matches = node
                .into_iter()
                .flat_map(|(subject, node)| node.children().map(|(key, _)| subject.child(key)))
                .take(MAX_LISTED)
                .collect();
            intent = if node.is_some() { Intent::List } else { intent };
        }
        if matches.is_empty() && subject.is_none() {
            let entries: Vec<_> =
                state.data.children().take(super::records::MANY).map(|(key, _)| Address(vec![key])).collect();
            matches.extend(super::search::subject(&entries, &tool.name, &action.arguments));
            intent = if tool.is_read_only() && !matches.is_empty() { Intent::LookUp } else { intent };
        }
        if matches.is_empty() && intent == Intent::List && !related.is_empty() && subject.is_none() {
            matches = std::mem::take(&mut related);
        }
        if intent != Intent::List {
            related.extend(matches.drain(matches.len().min(1)..).take(2));
            total = 0;
        }
        matches.truncate(MAX_LISTED);
        related.truncate(MAX_LISTED);
        Self { intent, subject, unlisted: total.saturating_sub(matches.len()), matches, related }
    }

    /// Whether the record that the call is about exists; `None` when it is about no record.
    pub fn record_exists(&self) -> Option<bool> {
        match self.intent {
            Intent::Create => None,
            _ if !self.matches.is_empty() => Some(true),
            Intent::List => self.subject.as_ref().map(|_| true),
            _ => self.subject.as_ref().map(|_| false),
        }
    }

    /// The matched records, as far as the state determines them after the call.
    pub fn shape(&self, state: &Data, effects_are_declared: bool) -> Option<Shape> {
        let mut records =
            self.matches.iter().filter_map(|address| Some((address, Shape::of(state.get(address)?, Some(address)))));
        if self.intent == Intent::List {
            return (self.subject.is_some() || !self.matches.is_empty())
                .then(|| Shape::List(records.map(|(_, shape)| shape).collect()));
        }
        let (address, mut shape) = records.next()?;
        if self.intent != Intent::LookUp && !effects_are_declared {
            let id = address.0.last().zip(state.get(address)).and_then(|(key, record)| id_of(key, record));
            shape.each_leaf(&Address::default(), &mut |_, leaf| {
                if Some(leaf.value.to_text()) != id {
                    leaf.basis = Basis::Open(None);
                }
            });
        }
        Some(shape)
    }

    /// For a record that is not in the state: another member's keys, with none of its values.
    pub fn borrowed_shape(&self, state: &Data) -> Option<Shape> {
        let subject = self.subject.as_ref()?;
        let (_, model) = state.get(subject)?.nth(0)?;
        Some(Shape::of(model, Some(&vacancy(state, subject, "\0"))).with_basis(&Basis::Open(None)))
    }

    /// What a successful call adds to the state, given each open value and the whole reply.
    pub fn changes(
        &self,
        action: &Action,
        state: &Data,
        written: Vec<(Address, Data)>,
        reply: Option<&Value>,
    ) -> Result<Vec<Change>> {
        let mut after = state.clone();
        let writes = match (self.intent, self.matches.first(), &self.subject) {
            (Intent::Delete, Some(record), _) => vec![(record.clone(), None)],
            (Intent::Update, Some(record), _) => {
                let written = written.into_iter().filter(|(address, _)| record.holds(address));
                let differs = |(address, value): &(Address, Data)| {
                    state.get(address).is_none_or(|held| !crate::sim::json::same(&held.to_json(), &value.to_json()))
                };
                written.filter(differs).map(|(address, value)| (address, Some(value))).collect()
            }
            (Intent::LookUp | Intent::Create, None, Some(subject)) => {
                let Some(record @ Value::Object(_)) = reply else { return Ok(Vec::new()) };
                let record = Data::from(record);
                let asked =
                    action.arguments.iter().find(|(name, _)| self.intent == Intent::LookUp && names_an_id(name));
                let id = asked.map(|(_, id)| Data::from(id).to_text()).or_else(|| id_of(&Key::Index(0), &record));
                let address = id.map(|id| vacancy(state, subject, &id)).filter(|address| state.get(address).is_none());
                address.map(|address| (address, Some(record))).into_iter().collect()
            }
            _ => Vec::new(),
        };
        writes
            .into_iter()
            .filter_map(|(address, value)| Change::make(&mut after, address, value, Author::Model).transpose())
            .collect()
    }
}

fn intent_of(tool: &Tool, subject: Option<&Address>) -> Intent {
    let name = words(&tool.name);
    let verb = name.first().map_or("", String::as_str);
    let ends_with_subject = subject.is_some_and(|subject| words(subject.name()).last() == name.last());
    let names_plural = subject.is_some_and(|subject| {
        subject.name().ends_with('s') && tool.name.to_lowercase().contains(&subject.name().to_lowercase())
    });
    match verb {
        _ if tool.is_read_only()
            && (names_plural
                || name.iter().any(|word| ["list", "search", "query", "all"].contains(&word.as_str()))) =>
        {
            Intent::List
        }
        _ if tool.is_read_only() => Intent::LookUp,
        "delete" | "remove" if ends_with_subject => Intent::Delete,
        _ if CREATING_VERBS.contains(&verb) => Intent::Create,
        _ => Intent::Update,
    }
}

/// Another reply's keys and types. Its values only suggest how wide a slot should be.
pub fn like(specimen: &Data) -> Reply {
    if let Data::Text(text) = specimen {
        return Reply::Text(vec![TextPart::Value(Leaf::open(
            Some("result"),
            json!({"type": "string", "examples": [&**text], "contentMediaType": text.contains('\n').then_some("text/plain")}),
        ))]);
    }
    let mut reply = Reply::Json(Shape::of(specimen, None));
    reply.each_leaf(&mut |_, leaf| {
        (leaf.basis, leaf.schema) = (Basis::Open(None), json!({"examples": [leaf.value.to_json()]}))
    });
    reply
}

/// Where a specimen's keys are a record's, the record supplies the values.
pub fn overlay(specimen: &mut Shape, records: &Shape) {
    match (specimen, records) {
        (Shape::Map(entries), Shape::Map(known))
            if entries.iter().any(|(name, _)| known.iter().any(|(own, _)| own == name)) =>
        {
            for (name, entry) in entries {
                if let Some((_, known)) = known.iter().find(|(own, _)| own == name) {
                    entry.clone_from(known);
                }
            }
        }
        (Shape::Map(entries), _) => entries.iter_mut().for_each(|(_, entry)| overlay(entry, records)),
        (Shape::List(items), Shape::List(known)) if matches!(items.first(), Some(Shape::Map(_))) => {
            let pattern = items[0].clone();
            *items = vec![pattern; known.len()];
            items.iter_mut().zip(known).for_each(|(item, known)| overlay(item, known));
        }
        _ => {}
    }
}
