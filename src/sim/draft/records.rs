//! Drafts one resource and all of its operations together, since each shows something of the others.

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::envelopes::{Located, fact_called, facts_in, record_in, records_in};
use super::fields::{Fields, are_alike, id_field, repeated_by};
use super::ids::{Clues, key_field, samples};
use super::sketch::{Parent, Sketch, View, arguments_of};
use super::words::{is_among, split, stem, without_id_ending};
use crate::sim::engine::{Kind, writable_fields};
use crate::sim::scenario::link::known_fields;
use crate::sim::scenario::operation::{Fact, Operation, RecordPlace, Role};
use crate::sim::scenario::resource::{IdFormat, Resource};
use crate::sim::scenario::schema::{Part, Schema};
use crate::sim::scenario::{Data, Scenario, Tool};

const CREATED: &str = "created createdat createdon createdtime createtime createddate datecreated creationdate \
                       creationtime createddatetime createddateutc insertedat createdtimestamp";
const UPDATED: &str = "updated updatedat updatedon updatedtime updatetime updateddate dateupdated modified modifiedat \
                       modifiedon datemodified lastmodified lastupdated lastmodifieddatetime lasteditedtime updateddateutc \
                       modifiedtime lastupdatedat";
/// What a record's status is when nothing has happened to it yet, most likely first.
const FIRST_STATUSES: &str = "open draft new pending created placed queued todo active scheduled available enabled";
/// Of the optional fields that only the service writes, these are worth the model's time.
const WORTH_INVENTING: &str = "status state type kind number";
const MAX_INVENTED: usize = 12;

/// The tools of one resource.
pub struct Family<'a> {
    pub scenario: &'a Scenario,
    pub name: &'a str,
    pub noun: String,
    pub sketches: Vec<Sketch<'a>>,
    /// The schema that a tool's reply gives its records.
    pub declared: Option<Part<'a>>,
    /// Those in the initial state.
    pub records: &'a Data,
    pub resource: Resource,
    resource_names: &'a [String],
}

pub type Drafted<'a> = Vec<(&'a Tool, Result<Operation, String>)>;

fn located<'a>(sketch: &Sketch<'a>) -> Option<Located<'a>> {
    let reply = sketch.tool.reply_schema()?.root();
    match sketch.kind {
        Kind::List => records_in(&reply, &sketch.noun),
        _ => record_in(&reply, &sketch.noun, sketch.id_argument.as_deref()),
    }
}

impl<'a> Family<'a> {
    pub fn new(scenario: &'a Scenario, name: &'a str, sketches: Vec<Sketch<'a>>, resource_names: &'a [String]) -> Self {
        let mut resource = scenario.resources.get(name).cloned().unwrap_or_default();
        if let Some(place) = sketches.iter().find_map(|sketch| sketch.place.as_ref()).filter(|place| place.0.len() > 1)
        {
            resource.place = Some(place.to_string());
        }
        resource.single |= sketches.iter().any(|sketch| sketch.single);
        let with_schemas =
            || sketches.iter().filter(|sketch| sketch.view == View::Record && sketch.tool.returns.is_some());
        let of_kind = |kind| {
            with_schemas()
                .filter(|sketch| sketch.kind == kind)
                .filter_map(located)
                .find(|found| !found.record.names().is_empty())
        };
        let declared = [Kind::Read, Kind::List, Kind::Create, Kind::Update].into_iter().find_map(of_kind);
        Self {
            scenario,
            name,
            noun: sketches.iter().find(|sketch| sketch.id_argument.is_some()).unwrap_or(&sketches[0]).noun.clone(),
            declared: declared.map(|found| found.record),
            records: scenario.state.get(&resource.address(name)).unwrap_or(&Data::Null),
            sketches,
            resource,
            resource_names,
        }
    }

    pub fn draft(mut self) -> (Resource, Drafted<'a>) {
        let is_authors = self.scenario.resources.contains_key(self.name);
        if !is_authors && !self.resource.single {
            self.resource.id = Some(self.id_field()).filter(|id| id != "id");
        }
        // The writes show which fields a record has, where no schema does, and the other tools need to know.
        let seen = known_fields(&self.resource, self.records, &[]);
        let mut fields = Fields::of(&self.declared.clone().unwrap_or_else(|| seen.root()));
        let writes = self.sketches.iter().filter(|sketch| sketch.kind.takes_fields());
        let writes: Vec<_> =
            writes.filter_map(|sketch| Some((sketch.tool, self.operation(sketch, &fields).ok()?))).collect();
        let writes: Vec<_> = writes.iter().map(|(tool, operation)| (*tool, operation)).collect();
        let mut resource = self.resource.clone();
        if self.declared.is_none() && !is_authors {
            self.name_times(&mut resource, &fields);
        }
        let written = known_fields(&resource, self.records, &writes);
        if self.declared.is_none() {
            fields = Fields::of(&written.root());
        } else if !is_authors {
            self.name_times(&mut resource, &fields);
        }
        self.resource = resource;

        let drafted: Drafted =
            self.sketches.iter().map(|sketch| (sketch.tool, self.operation(sketch, &fields))).collect();
        let mut resource = self.resource.clone();
        if !is_authors {
            self.name_parents(&mut resource, &fields);
            resource.ids = self.id_format(&drafted, &fields).filter(|format| *format != IdFormat::Number(1));
            let operations: Vec<_> =
                drafted.iter().filter_map(|(tool, operation)| Some((*tool, operation.as_ref().ok()?))).collect();
            let all = known_fields(&resource, self.records, &operations);
            let fields = Fields::of(&self.declared.clone().unwrap_or_else(|| all.root()));
            self.describe_new_records(&mut resource, &operations, &fields);
        }
        (resource, drafted)
    }

    /// Whether nothing but its tools' arguments says what a record is like.
    pub fn is_formless(&self) -> bool {
        self.declared.is_none() && self.records.child_count() == 0
    }

    fn id_field(&self) -> String {
        let named = self
            .sketches
            .iter()
            .filter(|sketch| sketch.kind != Kind::Create)
            .filter_map(|sketch| sketch.id_argument.as_deref());
        let argument = named.into_iter().find(|argument| !argument.contains('.') && !argument.ends_with("ids"));
        if let Some(key) = key_field(self.records, &self.noun) {
            return key;
        }
        let shown = self.declared.clone().into_iter().chain(
            self.sketches
                .iter()
                .filter(|sketch| sketch.view == View::Record && sketch.kind != Kind::Action)
                .filter_map(located)
                .map(|found| found.record),
        );
        if let Some(name) = shown.into_iter().find_map(|record| id_field(&record, &self.noun, argument)) {
            return name.to_owned();
        }
        let Some(argument) = argument.filter(|argument| stem(argument) != stem(&self.noun)) else { return "id".into() };
        let is_created_with_it = self.sketches.iter().any(|sketch| {
            sketch.kind == Kind::Create
                && sketch.id_argument.is_none()
                && arguments_of(sketch.tool).contains_key(argument)
        });
        match split(argument).pop() {
            Some(last) if !is_created_with_it => crate::sim::text::singular(&last),
            _ => argument.to_owned(),
        }
    }

    fn id_format(&self, drafted: &Drafted<'a>, fields: &Fields) -> Option<IdFormat> {
        let id = self.resource.id_field();
        let operations = || drafted.iter().filter_map(|(tool, operation)| Some((*tool, operation.as_ref().ok()?)));
        if self.resource.single {
            return None;
        }
        let creates = || operations().filter(|(_, operation)| operation.kind == Kind::Create);
        let is_taken = creates()
            .any(|(tool, operation)| writable_fields(tool, operation).keys().any(|name| stem(name) == stem(id)));
        let last_word = split(id).pop().unwrap_or_default();
        if is_taken && is_among(&last_word, "name username login handle email path title filename") {
            return Some(IdFormat::Given);
        }
        if let Some(title) = fields.first_of("title name").filter(|_| last_word == "slug") {
            return Some(IdFormat::Slug(title.to_owned()));
        }
        let of_argument = |(tool, operation): (&'a Tool, &Operation)| {
            Some(tool.parameters.as_ref()?.root().at(operation.argument_for(&Role::Id)?)?.usual())
        };
        let of_field = self.declared.as_ref().and_then(|record| record.property(id)).map(|part| part.usual());
        let mut schemas: Vec<_> = of_field.into_iter().chain(operations().filter_map(of_argument)).collect();
        schemas.retain(|part| !part.is_nested() && !part.is_comma_separated());
        let in_state = self
            .records
            .nth(0)
            .map(|(key, record)| record.child(&id.into()).cloned().unwrap_or_else(|| Data::text(&key.to_string())));
        let in_examples = || {
            operations()
                .flat_map(|(tool, operation)| super::examples::shown_by(tool, operation))
                .find_map(|record| Some(record.get(id)?.into()))
        };
        let has_routes = self.sketches.iter().any(|sketch| sketch.tool.route.is_some());
        Some(
            Clues {
                noun: &self.noun,
                others: self.resource_names,
                schemas,
                sample: in_state.or_else(in_examples),
                has_routes,
            }
            .format(),
        )
    }

    fn name_times(&self, resource: &mut Resource, fields: &Fields) {
        let called = |names: &str| {
            let times = fields.iter().filter(|(_, words, part)| {
                is_among(&words.concat(), names) && !part.is_nested() && !part.is("boolean")
            });
            times.map(|(path, ..)| path.to_owned()).collect::<Vec<_>>()
        };
        resource.created = called(CREATED);
        resource.updated = called(UPDATED);
        if self.is_formless()
            && self.sketches.iter().any(|sketch| sketch.kind == Kind::Create && sketch.tool.examples.is_empty())
        {
            resource.created = vec!["created_at".into()];
            let mut arguments = self.sketches.iter().flat_map(|sketch| arguments_of(sketch.tool).into_keys());
            if arguments.any(|argument| split(argument).iter().any(|word| is_among(word, "updated modified"))) {
                resource.updated = vec!["updated_at".into()];
            }
        }
    }

    /// The field in which a record holds that parent's id.
    pub fn parent_field(&self, parent: &Parent, fields: &Fields) -> String {
        let is_bare = without_id_ending(&parent.argument).is_none() && parent.resource.is_some();
        let is_of_same_kind = parent.resource.as_deref() == Some(self.name);
        let mut spellings = vec![parent.argument.clone(), format!("{}_id", parent.noun), parent.noun.clone()];
        if is_of_same_kind {
            spellings = vec!["parent".into()];
        }
        let mut found = spellings.iter().filter_map(|spelling| fields.called(spelling));
        let is_id = |path: &str| stem(path) == stem(self.resource.id_field()) && !self.resource.single;
        let could_hold_it = |path: &&str| {
            !is_id(path) && fields.part(path).is_some_and(|part| !part.is("boolean") && part.choices().is_empty())
        };
        match found.find(could_hold_it) {
            Some(path) => path.to_owned(),
            None if is_of_same_kind => "parent_id".into(),
            // Routes may call one parent by several names.
            None if is_bare || self.declared.is_some() && parent.resource.is_some() || is_id(&parent.argument) => {
                format!("{}_id", parent.noun)
            }
            None => parent.argument.clone(),
        }
    }

    fn name_parents(&self, resource: &mut Resource, fields: &Fields) {
        for parent in self.sketches.iter().flat_map(|sketch| &sketch.parents) {
            if let Some(name) = parent.resource.as_ref().filter(|name| self.resource_names.contains(name)) {
                resource.parents.insert(self.parent_field(parent, fields), name.clone());
            }
        }
        // A record that can only be made and listed under one parent does not outlive it.
        let placed: Vec<_> = self
            .sketches
            .iter()
            .filter(|sketch| sketch.single || matches!(sketch.kind, Kind::Create | Kind::List))
            .collect();
        let is_under = |name: &String, sketch: &Sketch| {
            sketch.parents.last().is_some_and(|parent| self.parent_field(parent, fields) == *name)
        };
        let owns = |name: &&String| !placed.is_empty() && placed.iter().all(|sketch| is_under(name, sketch));
        let is_listed = placed.iter().any(|sketch| sketch.kind != Kind::Create)
            || self.sketches.iter().any(|sketch| sketch.tool.route.is_some());
        resource.owner = resource.parents.keys().find(owns).filter(|_| is_listed).cloned();
    }

    /// Says what a new record has that its create was not given.
    fn describe_new_records(&self, resource: &mut Resource, operations: &[(&Tool, &Operation)], fields: &Fields) {
        let creates: Vec<_> = operations
            .iter()
            .filter(|(_, operation)| operation.kind == Kind::Create || operation.details.upsert)
            .collect();
        if creates.is_empty() {
            return;
        }
        let given: Vec<_> = creates.iter().flat_map(|(tool, operation)| writable_fields(tool, operation)).collect();
        let samples = samples(self.records);
        let set_by_actions = |path: &str| {
            operations.iter().filter_map(|(_, operation)| operation.details.set.get(path)).collect::<Vec<_>>()
        };
        for (path, words, part) in fields.iter() {
            let is_named = path == resource.id_field()
                || resource.created.iter().chain(&resource.updated).any(|time| time == path);
            let is_parent = operations
                .iter()
                .any(|(_, operation)| operation.argument_for(&Role::Parent(path.to_owned())).is_some());
            let argument = given.iter().find(|(name, _)| stem(name) == stem(path)).map(|(_, part)| part.usual());
            let has_default =
                !part.get("default").is_null() || argument.as_ref().is_some_and(|part| !part.get("default").is_null());
            if is_named || is_parent || has_default || part.constant().is_some() && self.declared.is_some() {
                continue;
            }
            if let Some(source) = self.declared.as_ref().and_then(|record| repeated_by(record, path)) {
                resource.copies.insert(path.to_owned(), source);
                continue;
            }
            let is_in_every_record = !samples.is_empty() && samples.iter().all(|record| record.get(path).is_some());
            let is_expected = is_in_every_record || self.declared.as_ref().is_some_and(|record| record.requires(path));
            let counts = part.is_number() && words.iter().any(|word| is_among(word, "count num"));
            let value = if fields.status() == Some(path) {
                self.first_status(part, &samples, path, &set_by_actions(path))
            } else if part.is("boolean") && !set_by_actions(path).is_empty() {
                Some(Data::Bool(is_among(&words.concat(), "active enabled isactive isenabled")))
            } else if argument.is_none() && counts && (is_expected || self.declared.is_some()) {
                Some(Data::Number(0.into()))
            } else {
                (part.is("array") && self.declared.is_none()).then(|| Data::list([]))
            };
            let is_worth_it = words.len() == 1
                && is_among(&words[0], WORTH_INVENTING)
                && (argument.is_none() && !self.is_formless() || fields.status() == Some(path));
            match value {
                Some(value) => drop(resource.defaults.insert(path.to_owned(), value)),
                None if resource.invent.len() == MAX_INVENTED => {}
                None if is_worth_it && !part.is_nested() || is_in_every_record && argument.is_none() => {
                    resource.invent.push(path.to_owned())
                }
                None => {}
            }
        }
    }

    fn first_status(&self, part: &Part, samples: &[Value], path: &str, set_by_actions: &[&Data]) -> Option<Data> {
        let mut known: Vec<Data> =
            part.choices().iter().chain(samples.iter().filter_map(|record| record.get(path))).map(Data::from).collect();
        if known.is_empty() && set_by_actions.iter().any(|value| is_among(&value.to_text(), "closed resolved")) {
            known.push(Data::text("open"));
        }
        FIRST_STATUSES
            .split_whitespace()
            .find_map(|first| known.iter().find(|value| split(&value.to_text()).concat() == first).cloned())
    }

    fn operation(&self, sketch: &Sketch<'a>, fields: &Fields) -> Result<Operation, String> {
        let mut operation = Operation::new(sketch.kind, self.name);
        operation.details.upsert = sketch.upsert;
        let mut view = sketch.view.clone();
        self.name_the_record(sketch, fields, &mut operation);
        if let View::Field(words) = &view {
            let named = fields.called(&words.join("_")).or((*words == ["id"]).then(|| self.resource.id_field()));
            let shown =
                named.filter(|_| sketch.tool.reply_schema().is_none()).map(|name| [self.resource.id_field(), name]);
            operation.details.show.extend(shown.into_iter().flatten().map(str::to_owned));
            operation.details.show.dedup();
            view = if named.is_some() { View::Record } else { View::Other };
        }
        match sketch.kind {
            Kind::Create | Kind::Update | Kind::Replace => self.name_fields(sketch, fields, &mut operation),
            Kind::Action if view == View::Other => {}
            Kind::Action => view = self.describe_action(sketch, fields, &mut operation),
            Kind::Read if view == View::Other => {
                for argument in arguments_of(sketch.tool).into_keys() {
                    operation.details.args.entry(argument.to_owned()).or_insert(Role::None);
                }
            }
            Kind::Read | Kind::List | Kind::Delete => self.describe_query(sketch, fields, &mut operation)?,
        }
        let names_a_record = operation.details.args.values().any(Role::names_a_record) || self.resource.single;
        if !names_a_record && matches!(sketch.kind, Kind::Read | Kind::Delete | Kind::Action) {
            return Err(format!("no argument says which {} it is about", self.noun.replace('_', " ")));
        }
        self.describe_reply(sketch, &view, &mut operation)?;
        Ok(operation)
    }

    fn name_the_record(&self, sketch: &Sketch, fields: &Fields, operation: &mut Operation) {
        let args = &mut operation.details.args;
        for parent in &sketch.parents {
            args.insert(parent.argument.clone(), Role::Parent(self.parent_field(parent, fields)));
        }
        args.extend(sketch.id_argument.clone().map(|argument| (argument, Role::Id)));
        // A tool with no schema may be called with any of these.
        if sketch.tool.parameters.is_none()
            && !self.resource.single
            && !matches!(sketch.kind, Kind::Create | Kind::List)
        {
            let spellings = [
                self.resource.id_field().to_owned(),
                "id".to_owned(),
                format!("{}_id", self.noun),
                format!("{}Id", self.noun),
            ];
            args.extend(spellings.map(|spelling| (spelling, Role::Id)));
        }
    }

    fn describe_reply(&self, sketch: &Sketch<'a>, view: &View, operation: &mut Operation) -> Result<(), String> {
        let tool = sketch.tool;
        let has_other_media = tool
            .http
            .as_ref()
            .and_then(|http| http.reply_type.as_ref())
            .is_some_and(|media| !crate::sim::spec::replies::is_json(media));
        let is_text = has_other_media
            || tool.returns.is_none() && tool.examples.first().is_some_and(|example| example.result.is_scalar());
        let is_empty =
            tool.status == Some(204) || tool.http.is_some() && tool.returns.is_none() && sketch.kind == Kind::Delete;
        let is_the_record = |found: &Located| match &self.declared {
            _ if found.record.names().is_empty() => sketch.kind.only_reads() || sketch.kind.takes_fields(),
            Some(_)
                if sketch.kind == Kind::Delete
                    && !found.path.is_empty()
                    && found.record.names().contains(self.resource.id_field()) =>
            {
                true
            }
            Some(record) => sketch.kind.only_reads() || are_alike(&found.record, record),
            None => sketch.kind != Kind::Delete || found.record.names().contains(self.resource.id_field()),
        };
        operation.details.at = match tool.reply_schema() {
            _ if *view != View::Record || is_text || is_empty => RecordPlace::Nowhere,
            Some(_) => located(sketch).filter(is_the_record).map_or(RecordPlace::Nowhere, |found| found.path.into()),
            None if sketch.kind == Kind::Delete => RecordPlace::Nowhere,
            None => RecordPlace::Whole,
        };
        let is_shown = operation.details.at != RecordPlace::Nowhere;
        match tool.reply_schema().map(Schema::root) {
            _ if is_text || is_empty || *view == View::Other => {}
            Some(reply) if is_shown || sketch.kind != Kind::Action => {
                operation.details.reply = facts_in(&reply, operation, &self.noun)
            }
            Some(_) => {}
            None => self.choose_envelope(view, operation),
        }
        if sketch.kind == Kind::List && !is_shown && operation.details.reply.is_empty() {
            return Err("its reply has no place for the records".into());
        }
        if sketch.kind == Kind::Create && is_text {
            return Err("its reply is text, which has no place for the new record".into());
        }
        for (name, schema) in tool.http.iter().flat_map(|http| &http.reply_headers) {
            let schema = Schema::generated(if name.to_lowercase().contains("count") {
                json!({"type": "integer"})
            } else {
                schema.clone()
            });
            let bare = name.to_lowercase().replace("x-", "").replace("pagination-", "");
            let fact = fact_called(&bare, &schema.root(), operation, &self.noun);
            operation.details.headers.extend(fact.map(|fact| (name.clone(), fact)));
        }
        Ok(())
    }

    /// For a tool that says nothing of its reply.
    fn choose_envelope(&self, view: &View, operation: &mut Operation) {
        let takes = |wanted: fn(&Role) -> bool| operation.details.args.values().any(wanted);
        let mut facts = IndexMap::new();
        if *view == View::Count {
            facts.insert("count".to_owned(), Fact::Total);
        } else if operation.kind == Kind::Delete {
            facts.insert(self.resource.id_field().to_owned(), Fact::Id);
            facts.insert("deleted".to_owned(), Fact::Success);
        } else if operation.kind == Kind::List
            && self.sketches.iter().any(|sketch| sketch.tool.parameters.is_some() && sketch.kind == Kind::List)
        {
            let takes_cursor = takes(|role| *role == Role::Cursor);
            if takes_cursor || takes(|role| matches!(role, Role::Page(_) | Role::Offset | Role::After)) {
                facts.insert("total".to_owned(), Fact::Total);
                facts.insert("has_more".to_owned(), Fact::HasMore);
                facts.extend(takes_cursor.then(|| ("next_cursor".to_owned(), Fact::NextCursor)));
                operation.details.at = RecordPlace::Inside(self.name.to_owned());
            }
        }
        operation.details.reply = facts;
    }
}
