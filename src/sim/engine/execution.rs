//! Runs one operation on a copy of the state.

use anyhow::Result;
use chrono::{NaiveDateTime, TimeDelta};
use indexmap::IndexMap;
use rand::RngExt;
use serde_json::Value;

use super::call::Call;
use super::collection::{Collection, Lookup};
use super::fields::{field, set_field};
use super::ids::draws;
use super::page::Page;
use super::{Kind, clock};
use crate::sim::scenario::operation::{Operation, Role};
use crate::sim::scenario::schema::Part;
use crate::sim::scenario::{Action, Address, Data, Scenario, Tool};
use crate::sim::text::abbreviate;
use crate::sim::world::lengths::Lengths;
use crate::sim::world::state::Author;
use crate::sim::world::{Change, Finding, FindingKind, State};

const OLDEST_INVENTED_DAYS: i64 = 90;

pub enum Verdict {
    Done(Box<Execution>),
    Refused(Refusal),
    /// The engine has nothing to go by, as when the call names no record.
    LeftToModel,
}

#[derive(Clone, Debug)]
pub struct Refusal {
    pub status: u16,
    pub code: &'static str,
    pub message: String,
    /// The resource and the id of a record that does not exist.
    pub missing: Option<(String, Data)>,
}

/// What a call that the engine allows does, before anything is invented for it.
#[derive(Clone, Default)]
pub struct Execution {
    /// After the call.
    pub state: Data,
    pub changes: Vec<Change>,
    /// The records that the call is about, in the order of the reply.
    pub subjects: Vec<Subject>,
    pub page: Option<Page>,
    /// What the reply leaves out of account.
    pub findings: Vec<Finding>,
    /// The call gave a list of records or of ids, so its reply is a list however long.
    pub is_batch: bool,
    /// The real service may know or keep more than the engine does, so the reply counts as unchecked.
    pub is_doubtful: bool,
}

#[derive(Clone)]
pub struct Subject {
    pub address: Address,
    pub id: Data,
    pub novelty: Novelty,
    /// As it last was, if the call has deleted it.
    pub deleted: Option<Data>,
    /// Schema keywords by field, which make an invented record one that the call asked for.
    pub demands: IndexMap<String, Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Novelty {
    Known,
    /// The call has made it.
    Created,
    /// It is taken to have existed all along, and the model invents it.
    FirstSight,
}

pub(super) enum Stop {
    Refused(Refusal),
    LeftToModel,
    Failed(anyhow::Error),
}

pub(super) type Run<T> = std::result::Result<T, Stop>;

pub(super) struct Engine<'a> {
    pub scenario: &'a Scenario,
    pub tool: &'a Tool,
    pub operation: &'a Operation,
    pub before: &'a State,
    pub collection: Collection<'a>,
    pub call: Call,
    pub now: NaiveDateTime,
    pub done: Execution,
    pub lengths: &'a mut Lengths,
}

pub fn execute(
    scenario: &Scenario,
    tool: &Tool,
    action: &Action,
    state: &State,
    lengths: &mut Lengths,
) -> Result<Verdict> {
    let Some(operation) = &tool.operation else { return Ok(Verdict::LeftToModel) };
    let Some(collection) = Collection::named(&operation.resource, scenario, &state.ledger) else {
        return Ok(Verdict::LeftToModel);
    };
    let mut engine = Engine {
        scenario,
        tool,
        operation,
        before: state,
        collection,
        call: Call::read(tool, operation, action),
        now: clock::now(state),
        done: Execution { state: state.data.clone(), ..Execution::default() },
        lengths,
    };
    match engine.run() {
        Ok(()) => Ok(Verdict::Done(Box::new(engine.done))),
        Err(Stop::Refused(refusal)) => Ok(Verdict::Refused(refusal)),
        Err(Stop::LeftToModel) => Ok(Verdict::LeftToModel),
        Err(Stop::Failed(error)) => Err(error),
    }
}

pub(super) fn refuse(status: u16, code: &'static str, message: String) -> Stop {
    Stop::Refused(Refusal { status, code, message, missing: None })
}

pub(super) fn not_found(collection: &Collection, id: Option<&Data>) -> Stop {
    let message = match id {
        Some(id) => format!("No such {}: {}", collection.noun(), abbreviate(&id.to_text(), 100)),
        None => format!("No such {}", collection.noun()),
    };
    let missing = Some((collection.name.to_owned(), id.cloned().unwrap_or_default()));
    Stop::Refused(Refusal { status: 404, code: "not_found", message, missing })
}

impl<'a> Engine<'a> {
    fn run(&mut self) -> Run<()> {
        for argument in std::mem::take(&mut self.call.unexplained) {
            self.ignore(&argument);
        }
        self.done.is_doubtful = self.call.drops_an_argument;
        self.done.is_batch = self.call.batch.is_some() || matches!(self.call.id, Some(Data::List(_)));
        if self.call.batch == Some(0) {
            return Err(refuse(400, "invalid_arguments", "The list of records is empty".into()));
        }
        for (name, id) in self.named_parents() {
            self.admit_parent(&name, &id)?;
        }
        match self.operation.kind {
            Kind::Create => self.create(),
            Kind::Read => self.read(),
            Kind::List => self.list(),
            Kind::Update | Kind::Replace | Kind::Action => self.update(),
            Kind::Delete => self.delete(),
        }
    }

    pub fn ignore(&mut self, argument: &str) {
        let message = format!("`{}` is not understood, so the reply takes no account of it", abbreviate(argument, 60));
        self.done.findings.push(Finding::new(FindingKind::ArgumentIgnored, message));
    }

    pub fn write(&mut self, address: &Address, value: Option<Data>) -> Run<()> {
        let change = Change::make(&mut self.done.state, address.clone(), value, Author::Effect);
        self.done.changes.extend(change.map_err(Stop::Failed)?);
        Ok(())
    }

    /// The schema of one of the resource's fields.
    pub fn field_schema(&self, name: &str) -> Option<Part<'a>> {
        self.collection.resource.fields()?.root().at(name)
    }

    pub fn stamp(&self, record: &mut Data, names: &[String], time: NaiveDateTime) {
        for name in names {
            set_field(record, name, clock::spelled(time, self.field_schema(name)));
        }
    }

    fn read(&mut self) -> Run<()> {
        self.done.subjects = match self.call.id.clone() {
            Some(Data::List(ids)) => ids.iter().map(|id| self.record_with_id(id)).collect::<Run<_>>()?,
            _ => vec![self.subject()?],
        };
        Ok(())
    }

    /// Those that say where the record lies, and those that a write puts it under.
    fn named_parents(&self) -> Vec<(String, Data)> {
        let mut parents = Vec::from_iter(self.call.parents.clone());
        for record in &self.call.records {
            for name in self.collection.resource.parents.keys().filter(|name| !self.call.parents.contains_key(*name)) {
                let id = field(record, name).filter(|id| **id != Data::Null && !id.to_text().is_empty());
                parents.extend(id.map(|id| (name.clone(), id.clone())));
            }
        }
        parents
    }

    /// A parent that nobody has seen is taken to exist for as long as its collection is open.
    fn admit_parent(&mut self, name: &str, id: &Data) -> Run<()> {
        let parent = self.collection.resource.parents.get(name);
        let parents = parent.and_then(|parent| Collection::named(parent, self.scenario, &self.before.ledger));
        let Some(parents) = parents.filter(|_| id.is_scalar()) else { return Ok(()) };
        let mut ancestors = self.call.parents.clone();
        ancestors.retain(|other, _| other != name && parents.resource.parents.contains_key(other));
        match parents.look_up(&self.done.state, id, &ancestors) {
            Lookup::Found(_) => Ok(()),
            Lookup::Unknown if parents.is_partial() => Ok(()),
            Lookup::Unknown if parents.admits_unknown_parent(id, &ancestors) => {
                let mut named = Data::empty_map();
                set_field(&mut named, parents.resource.id_field(), id.clone());
                for (name, id) in &ancestors {
                    set_field(&mut named, name, id.clone());
                }
                self.write(&parents.vacancy(&self.done.state, id, &ancestors), Some(named))
            }
            Lookup::Unknown | Lookup::Absent => Err(not_found(&parents, Some(id))),
        }
    }

    /// The one record that the call is about.
    pub fn subject(&mut self) -> Run<Subject> {
        if self.collection.resource.single {
            return self.single();
        }
        let given = self.call.records.first().and_then(|fields| field(fields, self.collection.resource.id_field()));
        match self.call.id.as_ref().or(given).cloned() {
            Some(id) => self.record_with_id(&id),
            None if !self.call.conditions.is_empty() => self.first_match(),
            None if self.operation.argument_for(&Role::Id).is_some() || self.tool.parameters.is_none() => {
                Err(Stop::LeftToModel)
            }
            None => {
                let message = format!("`{}` is required", self.collection.resource.id_field());
                Err(refuse(400, "invalid_arguments", message))
            }
        }
    }

    pub fn record_with_id(&mut self, id: &Data) -> Run<Subject> {
        let is_wanted = |record: &Data| self.call.conditions.iter().all(|condition| condition.holds(record));
        match self.collection.look_up(&self.done.state, id, &self.call.parents) {
            Lookup::Found(address) if self.done.state.get(&address).is_some_and(is_wanted) => Ok(self.seen(address)),
            Lookup::Unknown if self.collection.is_partial() => Err(Stop::LeftToModel),
            Lookup::Unknown
                if self.collection.is_open(&self.call.scope()) && id.is_scalar() && !id.to_text().trim().is_empty() =>
            {
                self.first_sight(Some(id.clone()))
            }
            _ => Err(not_found(&self.collection, Some(id))),
        }
    }

    fn first_match(&mut self) -> Run<Subject> {
        let records = self.collection.records(&self.done.state);
        let found = records.children().find(|(_, record)| self.is_asked_for(record)).map(|(key, _)| key);
        match found {
            Some(key) => Ok(self.seen(self.collection.address.child(key))),
            None if self.collection.is_partial() => Err(Stop::LeftToModel),
            None if self.collection.is_open(&self.call.scope()) => self.first_sight(None),
            None => Err(not_found(&self.collection, None)),
        }
    }

    fn single(&mut self) -> Run<Subject> {
        let address = self.collection.single_address(&self.call.parents);
        let mut novelty = Novelty::Known;
        if self.done.state.get(&address).is_none() {
            if self.before.ledger.was_removed(&address) && !self.operation.kind.takes_fields() {
                return Err(not_found(&self.collection, None));
            }
            let mut record = Data::empty_map();
            for (name, id) in &self.call.parents {
                set_field(&mut record, name, id.clone());
            }
            self.date_back(&mut record, &address);
            self.write(&address, Some(record))?;
            novelty = Novelty::FirstSight;
        }
        let id = self.call.parents.values().last().cloned().unwrap_or_default();
        Ok(Subject { address, id, novelty, deleted: None, demands: IndexMap::new() })
    }

    pub fn seen(&self, address: Address) -> Subject {
        let record = self.done.state.get(&address).unwrap_or(&Data::Null);
        let id = address.0.last().map(|key| self.collection.id_of(key, record)).unwrap_or_default();
        let is_only_named = self.collection.is_only_named(&address, record) && !self.scenario.partial_state;
        let novelty = if is_only_named { Novelty::FirstSight } else { Novelty::Known };
        Subject { address, id, novelty, deleted: None, demands: IndexMap::new() }
    }

    pub fn fresh_id(&self, record: &Data) -> Run<Data> {
        let exhausted = || refuse(409, "conflict", format!("No id is left for a new {}", self.collection.noun()));
        self.collection.fresh_id(&self.done.state, record).ok_or_else(exhausted)
    }

    /// Enters a record that has only what the call says of it. The model writes the rest.
    pub fn first_sight(&mut self, id: Option<Data>) -> Run<Subject> {
        let (asked, demands) = self.what_is_asked_for();
        let id_field = self.collection.resource.id_field();
        let id = match id.or_else(|| field(&asked, id_field).cloned()) {
            Some(id) => id,
            None => self.fresh_id(&asked)?,
        };
        if !matches!(self.collection.look_up(&self.done.state, &id, &self.call.parents), Lookup::Unknown) {
            return Err(not_found(&self.collection, Some(&id)));
        }
        let address = self.collection.vacancy(&self.done.state, &id, &self.call.parents);
        let mut record = Data::empty_map();
        set_field(&mut record, id_field, id.clone());
        super::fields::merge(&mut record, &asked);
        // The call may have asked for several.
        set_field(&mut record, id_field, id.clone());
        self.date_back(&mut record, &address);
        self.write(&address, Some(record))?;
        Ok(Subject { address, id, novelty: Novelty::FirstSight, deleted: None, demands })
    }

    /// Gives a record that is said to exist already a time before the episode began.
    fn date_back(&self, record: &mut Data, address: &Address) {
        // Each is younger than the one before, so that ids and times give one order.
        let earlier = self.collection.added_count(&self.done.state) as i64;
        let age = |place: i64| OLDEST_INVENTED_DAYS * 86_400 / place;
        let seconds = draws(&address.to_string()).random_range(age(earlier + 2)..=age(earlier + 1));
        let time = self.now.checked_sub_signed(TimeDelta::seconds(seconds)).unwrap_or(self.now);
        let resource = self.collection.resource;
        let mut names = [&resource.created[..], &resource.updated].concat();
        names.retain(|name| field(record, name).is_none());
        self.stamp(record, &names, time);
    }
}
