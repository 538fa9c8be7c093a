//! What the state says of a call before the model is asked: whether it may succeed, what it would
//! show, and what it would change.

use std::sync::LazyLock;

use anyhow::{Context, Result};
use indexmap::IndexSet;
use serde_json::{Value, json};

use super::blueprint::{Blueprint, Field};
use super::declared::{Declared, OpenValues, Rehearsal};
pub use super::declared::{Intention, call_names};
use super::enactment::{Background, Enactment, EngineTool, Invention, Inventions, Need};
use super::failure::{Failure, Latitude, replies_in_text};
use super::lengths::{ChosenLengths, Lengths, limit_in};
use super::records::record_of;
use super::reply::{Basis, Fitting, Leaf, Reply, Shape};
use super::search::retrieve;
use super::state::Author;
use super::usual_keys::{USUAL_VALUES, usual_keys};
use super::{Change, Finding, FindingKind, State, recorded};
use crate::sim::canvas::Source;
use crate::sim::engine::fields::keys_of;
use crate::sim::engine::{self, Execution, Kind, Novelty, Presentation};
use crate::sim::json::spaced;
use crate::sim::scenario::expression::{Names, Traced};
use crate::sim::scenario::operation::{EVERY_FIELD, Role};
use crate::sim::scenario::schema::{Schema, types};
use crate::sim::scenario::tool::{Example, Fit};
use crate::sim::scenario::{Action, Address, Data, Scenario, Tool};
use crate::sim::text::{abbreviate, words};

const MAX_EVIDENCE_RECORDS: usize = 100;
const MAX_EVIDENCE_LETTERS: usize = 6000;

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a step holds only one")]
pub enum Verdict {
    /// The engine and the preconditions allow it, and no rule is left for the model to judge.
    Allowed,
    Refused(Failure),
    /// Nothing speaks against it, though a rule or an unseen record might.
    Likely,
    Unknown,
}

/// One valid call, worked out as far as code can take it.
///
/// A tool's operation runs first, then whatever its author declared. What neither settles is the model's. A forecast
/// changes nothing: it gives the shape of the reply, and then, once that is written, the changes to make.
pub struct Forecast<'a> {
    scenario: &'a Scenario,
    pub tool: &'a Tool,
    action: &'a Action,
    before: State,
    declared: Declared<'a>,
    execution: Option<Execution>,
    /// For a tool that a shell, a screen or a search runs.
    pub enactment: Option<Enactment>,
    /// What the model must write before that engine can finish.
    pub need: Option<Need>,
    /// Present once the reply has been shaped.
    shaped: Option<Shaped<'a>>,
    pub verdict: Verdict,
    /// The engine refuses a call of a learned tool in a way that no log shows.
    is_refusal_guessed: bool,
    /// The records that bear on the call.
    pub records: Vec<Address>,
    /// What retrieval, the engine and `let` found out, a line each.
    pub notes: Vec<String>,
    pub findings: Vec<Finding>,
    /// Nothing declares this command, so the model answers it from the state and the history.
    pub is_open: bool,
    /// [`Self::reply`] had little to go by, and the model does better to choose the keys itself.
    pub is_shapeless: bool,
    pub lengths: Lengths,
}

struct Shaped<'a> {
    rehearsal: Rehearsal<'a>,
    presentation: Option<Presentation>,
}

fn has_list(data: &Data) -> bool {
    matches!(data, Data::List(_)) || data.children().any(|(_, child)| has_list(child))
}

impl<'a> Forecast<'a> {
    pub fn new(scenario: &'a Scenario, tool: &'a Tool, action: &'a Action, state: &State) -> Result<Self> {
        match tool.engine {
            Some(_) => Self::enacted(scenario, tool, action, state, None, Vec::new()),
            None => Self::with(scenario, tool, action, state, Lengths::default()),
        }
    }

    fn with(
        scenario: &'a Scenario,
        tool: &'a Tool,
        action: &'a Action,
        state: &State,
        lengths: Lengths,
    ) -> Result<Self> {
        let forecast = Self::by_rules(scenario, tool, action, state, lengths.clone());
        let Some(unaided) = &tool.unaided else { return forecast };
        // Learned rules reach only known records, with the fields and arguments that the logs had.
        let mut findings = Vec::new();
        match forecast.and_then(|forecast| forecast.is_within_reach().map(|is_within| is_within.then_some(forecast))) {
            Ok(Some(forecast)) => return Ok(forecast),
            Ok(None) => {}
            Err(error) => {
                let message = format!("the learned rules do not fit this call, so the model answered it: {error:#}");
                findings.push(Finding::new(FindingKind::Effect, message));
            }
        }
        Ok(Self { findings, ..Self::by_rules(scenario, unaided, action, state, lengths)? })
    }

    fn is_within_reach(&self) -> Result<bool> {
        if self.failure().is_some() {
            return Ok(true);
        }
        self.declared.rehearse()?.after.reply()?;
        Ok(self.tool.operation.is_none() || self.execution.is_some())
    }

    /// A call of an engine's tool, given all that the model has written for it so far.
    pub fn enacted(
        scenario: &'a Scenario,
        tool: &'a Tool,
        action: &'a Action,
        state: &State,
        obstacle: Option<&str>,
        written: Vec<Invention>,
    ) -> Result<Self> {
        let engine = tool.engine.context("no engine runs this tool")?;
        let mut inventions = Inventions::new(written);
        let enactment = engine.run(scenario, action, state, obstacle, &mut inventions)?;
        Ok(Self {
            tool,
            verdict: enactment
                .reply
                .as_ref()
                .map_or_else(|failure| Verdict::Refused(failure.clone()), |_| Verdict::Allowed),
            findings: enactment.findings.clone(),
            // The model reads a shell's files as it does for any command that nothing declares.
            is_open: engine == EngineTool::Bash,
            enactment: Some(enactment),
            need: inventions.need,
            ..Self::open(scenario, action, state)?
        })
    }

    /// The same call, once the lengths of its invented lists are chosen.
    pub fn with_lengths(&self, chosen: &ChosenLengths) -> Result<Self> {
        if self.tool.engine.is_some() {
            return Self::new(self.scenario, self.tool, self.action, &self.before);
        }
        if self.is_open {
            return Self::open(self.scenario, self.action, &self.before);
        }
        Self::with(self.scenario, self.tool, self.action, &self.before, Lengths::new(chosen.clone()))
    }

    fn by_rules(
        scenario: &'a Scenario,
        tool: &'a Tool,
        action: &'a Action,
        state: &State,
        mut lengths: Lengths,
    ) -> Result<Self> {
        let in_tool = || format!("tool {}", tool.name);
        let mut execution = None;
        let mut refusal = None;
        let mut is_refusal_guessed = false;
        match engine::execute(scenario, tool, action, state, &mut lengths).with_context(in_tool)? {
            engine::Verdict::Done(done) => execution = Some(*done),
            engine::Verdict::Refused(refused) => {
                let own = refused.missing.as_ref().map(|(resource, id)| Failure::missing(scenario, resource, id));
                let own = own.transpose().with_context(in_tool)?.flatten();
                is_refusal_guessed = tool.learned.is_some() && own.is_none();
                refusal = Some(own.unwrap_or_else(|| Failure::refused(&refused, scenario, action)));
            }
            engine::Verdict::LeftToModel => {}
        }
        // What an author adds to an operation may need the record that it did not find.
        let declaring = if tool.operation.is_some() && execution.is_none() { undeclared() } else { tool };
        let mut forecast = Self {
            scenario,
            tool,
            action,
            before: state.clone(),
            declared: Declared::new(declaring, action, &state.data, execution.as_ref()).with_context(in_tool)?,
            findings: execution.iter().flat_map(|execution| execution.findings.clone()).collect(),
            execution,
            enactment: None,
            need: None,
            shaped: None,
            is_refusal_guessed,
            verdict: Verdict::Unknown,
            records: Vec::new(),
            notes: Vec::new(),
            is_open: false,
            is_shapeless: false,
            lengths,
        };
        forecast.verdict = match refusal {
            Some(failure) => Verdict::Refused(failure),
            None => forecast.judge().with_context(in_tool)?,
        };
        forecast.gather_evidence();
        Ok(forecast)
    }

    pub fn open(scenario: &'a Scenario, action: &'a Action, state: &State) -> Result<Self> {
        Ok(Self {
            scenario,
            tool: undeclared(),
            action,
            before: state.clone(),
            declared: Declared::new(undeclared(), action, &state.data, None)?,
            execution: None,
            enactment: None,
            need: None,
            shaped: None,
            is_refusal_guessed: false,
            verdict: Verdict::Unknown,
            records: Vec::new(),
            notes: Vec::new(),
            findings: Vec::new(),
            is_open: true,
            is_shapeless: false,
            lengths: Lengths::default(),
        })
    }

    /// The error that the model words once it has refused the call. `rule` is the index of one that it found broken.
    pub fn refusal(&self, rule: Option<usize>, latitude: Latitude) -> Failure {
        let mut failure = Failure::judged(latitude, self.scenario, self.action);
        failure.reason.extend(rule.map(|rule| self.scenario.rules[rule].trim()));
        if let Some(missing) = self.unknown_record().filter(|_| rule.is_none()) {
            return missing;
        }
        if self.is_open {
            failure.reply = Reply::free_text();
        }
        failure
    }

    /// The service's own error for the record that a call names, if the state lacks it.
    fn unknown_record(&self) -> Option<Failure> {
        let operation = self.scenario.tool(&self.tool.name)?.operation.as_ref()?;
        let id = operation.argument_for(&Role::Id).and_then(|name| self.action.arguments.get(name));
        let is_unknown = self.execution.is_none() && self.findings.is_empty();
        Failure::missing(self.scenario, &operation.resource, &id.map(Data::from).unwrap_or_default())
            .ok()?
            .filter(|_| is_unknown)
    }

    fn subjects(&self) -> impl Iterator<Item = &engine::Subject> {
        self.execution.iter().flat_map(|execution| &execution.subjects)
    }

    /// Whether the engine has run the call on all that there is.
    pub fn is_kept(&self) -> bool {
        self.execution.is_some() && !self.scenario.partial_state
    }

    fn judge(&self) -> Result<Verdict> {
        let Self { scenario, tool, action, .. } = *self;
        if let Some(name) = self.declared.missing {
            return Ok(Verdict::Refused(Failure::not_found(name, scenario, action)));
        }
        // A precondition cannot be put to a record that is still to be invented.
        let is_unseen = self.subjects().any(|subject| subject.novelty == Novelty::FirstSight);
        if tool.require.iter().flatten().next().is_some()
            && (is_unseen || tool.operation.is_some() && self.execution.is_none())
        {
            return Ok(Verdict::Unknown);
        }
        if let Some(requirement) = self.declared.first_unmet()? {
            return Failure::unmet(requirement, self.declared.names(), scenario, action).map(Verdict::Refused);
        }
        if let Some(condition) = &tool.judged
            && condition.holds(self.declared.names())?
        {
            return Ok(Verdict::Unknown);
        }
        let is_declared = !tool.find.is_empty() || tool.effects.is_some() || tool.is_scripted();

        let has_prose_rules = (0..scenario.rules.len()).any(|rule| scenario.enforcers(rule).next().is_none());
        let is_beyond_rules = tool.is_read_only() || !has_prose_rules;
        Ok(if tool.require.is_some() || is_declared && is_beyond_rules || self.is_kept() && !has_prose_rules {
            Verdict::Allowed
        } else if self.execution.is_some() && tool.is_read_only() || tool.http.is_some() && !has_prose_rules {
            Verdict::Likely
        } else {
            Verdict::Unknown
        })
    }

    /// Whether the outcome and every known value follow from an operation or from what an author declared.
    pub fn is_certain(&self) -> bool {
        let has_unknown_effect = self.tool.effects.is_none()
            && self.tool.operation.as_ref().is_some_and(|operation| operation.has_unknown_effect());
        let ignores_an_argument =
            self.execution.as_ref().is_some_and(|execution| execution.is_doubtful || !execution.findings.is_empty());
        let is_declared = |name: &String| self.tool.arguments().iter().any(|argument| argument.name == *name);
        let is_untried = self.tool.learned.is_some() && !self.action.arguments.keys().all(is_declared);
        let is_guessed = has_unknown_effect || is_untried || self.tool.learned == Some(Fit::Roughly);
        if self.failure().is_some() {
            return !self.is_refusal_guessed;
        }
        !is_guessed && !ignores_an_argument && !matches!(self.verdict, Verdict::Unknown)
    }

    fn gather_evidence(&mut self) {
        let seen = self.subjects().filter(|subject| subject.novelty != Novelty::FirstSight);
        self.records = seen.map(|subject| subject.address.clone()).collect();
        self.records.extend(self.declared.found_by_tool().cloned());
        let is_left_to_model = self.execution.is_none() && self.tool.find.is_empty() && !self.tool.is_scripted();
        if is_left_to_model && self.failure().is_none() {
            self.records = retrieve(self.tool, self.action, &self.before);
        }
        if let Some(name) = self.declared.missing {
            self.notes.push(format!("{name}: no record matches"));
        }
        for (name, value) in &self.declared.computed {
            let mut origins = Vec::new();
            if !matches!(value, Traced::Scalar(..)) {
                Shape::from(value.clone())
                    .each_leaf(&Address::default(), &mut |_, leaf| origins.extend(leaf.origin.clone()));
            }
            let value = value.clone().into_data();
            if origins.is_empty() {
                self.notes.push(format!("{name} = {}", spaced(&value)));
            } else {
                self.notes.push(format!("{name}: {} found", if value.is_map() { 1 } else { value.child_count() }));
                self.records.extend(origins.iter().map(|origin| record_of(&self.declared.state, origin)));
            }
        }
    }

    /// The records that the call is about or that its reply shows, as they were before it, and the computed values.
    pub fn evidence(&self, reply: &Blueprint) -> Vec<String> {
        let state = &self.before.data;
        let shown =
            reply.fields.iter().filter_map(|field| field.origin.as_ref()).map(|origin| record_of(state, origin));
        let records: IndexSet<_> = self.records.iter().cloned().chain(shown).collect();
        let mut lines = Vec::new();
        for address in records.iter().take(MAX_EVIDENCE_RECORDS) {
            let is_inside_another = (0..address.0.len()).any(|depth| records.contains(&address.first(depth)));
            if let Some(record) = state.get(address).filter(|_| !is_inside_another) {
                lines.push(format!("{address} = {}", abbreviate(&spaced(record), MAX_EVIDENCE_LETTERS)));
            }
        }
        if !self.notes.is_empty() {
            lines.push(self.notes.join("\n"));
        }
        lines
    }

    /// The state that the model reads: as it is before the call, with any record that a success is about to create.
    pub fn visible_state(&self) -> &Data {
        if let Some(Need { background: Background::History(state), .. }) = &self.need {
            return state;
        }
        let creates = self.shaped.is_some() && self.subjects().any(|subject| subject.novelty == Novelty::Created);
        self.execution.as_ref().filter(|_| creates).map_or(&self.before.data, |execution| &execution.state)
    }

    fn shape(&self) -> Result<Shaped<'a>> {
        let rehearsal = self.declared.rehearse().with_context(|| format!("tool {}", self.tool.name))?;
        let execution = self.execution.as_ref().filter(|_| !self.tool.is_scripted());
        let present =
            |execution| engine::present(self.scenario, self.tool, self.action, execution, &rehearsal.after.state);
        Ok(Shaped { presentation: execution.and_then(present), rehearsal })
    }

    /// The shape of a successful reply. `earlier` is this tool's last one in the episode.
    pub fn reply(&mut self, earlier: Option<&Data>) -> Result<Reply> {
        if let Some(enactment) = &self.enactment {
            return Ok(enactment.reply.clone().unwrap_or_else(|failure| failure.reply));
        }
        let shaped = match self.shaped.take() {
            Some(shaped) => shaped,
            None => {
                let shaped = self.shape()?;
                let facts = shaped.presentation.iter().flat_map(|presentation| &presentation.facts);
                self.notes.extend(facts.map(|(path, value)| format!("{path} = {}", spaced(value))));
                shaped
            }
        };
        let Shaped { rehearsal, presentation } = self.shaped.insert(shaped);
        if let Some(shape) = presentation.as_ref().and_then(|presentation| presentation.shape.clone()) {
            return Ok(Reply::Json(shape));
        }
        let mut scripted = rehearsal.after.reply().with_context(|| format!("tool {}", self.tool.name))?;
        let found = rehearsal.after.found_record();
        if let Some(reply) = &mut scripted {
            self.reopen(reply);
        }
        Ok(match (&self.tool.returns, scripted) {
            (Some(returns), Some(Reply::Json(shape))) => self.fitted(returns, Some(shape), true),
            (_, Some(scripted)) => scripted,
            (Some(returns), None) => {
                let schema = returns.flatten(&returns.json, &|_| false);
                let is_open_map = types(&schema) == ["object"]
                    && schema.get("properties").is_none()
                    && schema["additionalProperties"] != false;
                self.is_shapeless = is_open_map && found.is_none();
                self.fitted(returns, found, false)
            }
            (None, None) => found.map_or_else(|| self.unscripted(earlier), Reply::Json),
        })
    }

    /// In a reply from a template, makes a hole of each value that the operation has the model write anew.
    fn reopen(&self, reply: &mut Reply) {
        let mut places = Vec::new();
        for name in self.tool.operation.iter().flat_map(|operation| &operation.details.invent) {
            let keys = || keys_of(name).filter(|_| name != EVERY_FIELD);
            places.extend(self.subjects().map(|subject| keys().fold(subject.address.clone(), |at, key| at.child(key))));
        }
        reply.each_leaf(&mut |_, leaf| {
            let is_an_id = self.subjects().any(|subject| subject.id == leaf.value);
            if !is_an_id && leaf.origin.as_ref().is_some_and(|origin| places.iter().any(|place| place.holds(origin))) {
                leaf.basis = Basis::Open(None);
            }
        });
    }

    fn fitted(&mut self, returns: &Schema, shape: Option<Shape>, is_scripted: bool) -> Reply {
        let mut fitting = Fitting::new(returns, is_scripted);
        fitting.lengths = self.lengths.clone();
        fitting.limit = limit_in(self.action);
        let example = || self.example().map(|example| example.result.to_json());
        let shape = fitting.fit(shape, || usual_keys(returns, example(), self.action, USUAL_VALUES));
        self.lengths = fitting.lengths;
        if fitting.cut_short {
            let message = "the schema is too deep or wide to follow; optional parts were left out";
            self.findings.push(Finding::new(FindingKind::Budget, message));
        }
        Reply::Json(shape)
    }

    /// The tool's example whose call is most like this one, unless code says what the whole reply is.
    pub fn example(&self) -> Option<&'a Example> {
        let asked = words(&spaced(&self.action.arguments));
        let shared = |example: &&Example| {
            let is_given = |&(name, value): &(&String, &Value)| self.action.arguments.get(name) == Some(value);
            let shared_words = words(&spaced(&example.arguments)).into_iter().filter(|word| asked.contains(word));
            (example.arguments.iter().filter(is_given).count(), shared_words.count())
        };
        let is_laid_out =
            self.presentation().is_some_and(|presentation| presentation.shape.is_some()) && self.tool.http.is_some();
        let is_settled = is_laid_out || self.tool.is_scripted() && self.tool.open.is_empty();
        self.tool.examples.iter().rev().max_by_key(shared).filter(|_| !is_settled)
    }

    fn presentation(&self) -> Option<&Presentation> {
        self.shaped.as_ref()?.presentation.as_ref()
    }

    pub fn headers(&self) -> &[(String, String)] {
        self.presentation().map_or(&[], |presentation| &presentation.headers)
    }

    fn unscripted(&mut self, earlier: Option<&Data>) -> Reply {
        let example = self.example().map(|example| &example.result);
        if let Some(reply) =
            self.tool.http.as_ref().and_then(|http| Reply::of_media_type(http.reply_type.as_deref(), example))
        {
            return reply;
        }
        if let Some(example) = example {
            let mut reply = Reply::like(example);
            self.name_the_record(&mut reply);
            return reply;
        }
        if self.is_open || replies_in_text(self.scenario, self.action) {
            return Reply::free_text();
        }
        // An earlier reply cannot say how long this one's lists are.
        self.is_shapeless = earlier.is_none_or(has_list);
        let message = Leaf::open(Some("message"), json!({"type": "string", "minLength": 1}));
        earlier.map_or_else(|| Reply::Json(Shape::Map(vec![("message".into(), Shape::Leaf(message))])), Reply::like)
    }

    /// A record that the model makes up for a learned tool has the id that the call asked for.
    fn name_the_record(&self, reply: &mut Reply) -> Option<()> {
        let learned = self.scenario.tool(&self.tool.name).filter(|tool| tool.learned.is_some())?;
        let operation = learned.operation.as_ref()?;
        let id = Data::from(self.action.arguments.get(operation.argument_for(&Role::Id)?)?);
        let id_field = self.scenario.resources.get(&operation.resource)?.id_field();
        let keys = keys_of(operation.details.at.path()?).filter(|key| !key.to_string().is_empty());
        let place = Address(keys.chain(keys_of(id_field)).collect());
        reply.each_leaf(&mut |path, leaf| {
            if *path == place && std::mem::discriminant(&leaf.value) == std::mem::discriminant(&id) {
                *leaf = Leaf::known(id.clone(), None);
            }
        });
        Some(())
    }

    /// Why the call fails, if the state says that it does.
    pub fn failure(&self) -> Option<&Failure> {
        if let Verdict::Refused(failure) = &self.verdict { Some(failure) } else { None }
    }

    pub fn names(&self) -> &Names {
        self.declared.names()
    }

    pub fn intentions(&self) -> Vec<Intention> {
        let mut intentions = Vec::new();
        // What a command does to files is for the model to work out, but it cannot know what a button does.
        for Change { address, after, .. } in
            self.enactment.iter().filter(|_| !self.is_open).flat_map(|enactment| &enactment.changes)
        {
            if let Some(value) = after.as_ref().filter(|_| !EngineTool::POSITION.contains(&address.first(1).name())) {
                intentions.push(Intention {
                    address: address.clone(),
                    text: format!("Effect: {address} = {}", spaced(value)),
                });
            }
        }
        for change in self.execution.iter().flat_map(|execution| &execution.changes) {
            let is_field = |subject: &engine::Subject| {
                subject.novelty == Novelty::Known && change.address.parent() == subject.address
            };
            if let Some(value) = change.after.as_ref().filter(|_| self.subjects().any(is_field)) {
                let text = format!("Effect: {} = {}", change.address, spaced(value));
                intentions.push(Intention { address: change.address.clone(), text });
            }
        }
        match &self.shaped {
            Some(shaped) => intentions.extend(shaped.rehearsal.intentions.iter().cloned()),
            None => {
                intentions.extend(self.declared.rehearse().map(|rehearsal| rehearsal.intentions).unwrap_or_default())
            }
        }
        intentions
    }

    pub fn lacks_record(&self) -> bool {
        self.declared.missing.is_some()
            || self.enactment.is_some() && self.failure().is_some()
            || self.tool.operation.is_some() && self.failure().is_some_and(Failure::is_not_found)
    }

    /// Whether it would change the state. A command may do so and still fail.
    pub fn writes(&self) -> bool {
        match &self.enactment {
            Some(enactment) => !enactment.changes.is_empty(),
            None => self.failure().is_none() && !self.tool.is_read_only(),
        }
    }

    /// Whether the state's change depends on what the model writes.
    pub fn change_needs_model(&self) -> bool {
        if self.execution.is_some() {
            let invents = || self.shape().is_ok_and(|shaped| shaped.presentation.is_some_and(|shown| shown.invents()));
            let rewrites = self.tool.operation.iter().any(|operation| !operation.details.invent.is_empty());
            return !self.tool.open.is_empty() || invents() || rewrites && self.tool.is_scripted();
        }
        if self.tool.effects.is_some() {
            return !self.tool.open.is_empty();
        }
        !self.tool.is_read_only() && (self.scenario.partial_state || !self.tool.find.is_empty())
    }

    /// What a successful call does to the state, given the reply's values. `reply` is the whole of it, if it is JSON.
    pub fn changes(&self, values: &[(&Field, Value)], reply: Option<&Value>) -> Result<Vec<Change>> {
        if let Some(enactment) = &self.enactment {
            return Ok(enactment.changes.clone());
        }
        let invented = values.iter().filter(|(field, _)| field.basis != Basis::Known);
        let invented: Vec<_> = invented.filter_map(|(field, value)| Some((field.origin.as_ref()?, value))).collect();
        if self.execution.is_none() && self.tool.effects.is_none() {
            return self.undeclared_changes(&invented, reply);
        }
        let reshaped = self.shaped.is_none().then(|| self.shape()).transpose()?;
        let Some(shaped) = self.shaped.as_ref().or(reshaped.as_ref()) else { return Ok(Vec::new()) };
        let mut changes: Vec<_> = self.execution.iter().flat_map(|execution| execution.changes.clone()).collect();
        let mut after = shaped.rehearsal.after.state.clone();
        // Only effects that use the model's values have to run again.
        if self.tool.open.is_empty() {
            changes.extend(shaped.rehearsal.changes.iter().cloned());
        } else {
            let mut open = OpenValues::new();
            for (field, value) in values {
                if let Basis::Open(Some(name)) = &field.basis {
                    open.entry(name.clone()).or_insert_with(|| value.into());
                }
            }
            let mut declared = self.declared.clone();
            changes.extend(declared.run_effects(&open)?);
            after = declared.state;
        }
        if let Some(presentation) = &shaped.presentation {
            return presentation.commit(changes, after, &invented);
        }
        for (field, value) in values.iter().filter(|(field, _)| field.basis == Basis::Open(None)) {
            if let Some(address) = field.origin.clone().filter(|_| self.execution.is_some()) {
                changes.extend(Change::make(&mut after, address, Some(value.into()), Author::Model)?);
            }
        }
        Ok(changes)
    }

    /// A write that only finds its record leaves the new values to the model. A partial state keeps each record that it is shown.
    fn undeclared_changes(&self, invented: &[(&Address, &Value)], reply: Option<&Value>) -> Result<Vec<Change>> {
        if self.tool.find.is_empty() {
            let Some(reply) = reply.filter(|_| self.scenario.partial_state && !self.tool.is_scripted()) else {
                return Ok(Vec::new());
            };
            // A learned tool knows where its reply holds a record, even when its rules do not reach the call.
            let tool = self.scenario.tool(&self.tool.name).unwrap_or(self.tool);
            return recorded::changes(self.scenario, tool, self.action, reply, &self.before, Author::Model);
        }
        let mut after = self.before.data.clone();
        let mut changes = Vec::new();
        for &(address, value) in invented.iter().filter(|_| !self.tool.is_read_only()) {
            if after.get(address).is_none_or(|held| !crate::sim::json::same(&held.to_json(), value)) {
                changes.extend(Change::make(&mut after, address.clone(), Some(value.into()), Author::Model)?);
            }
        }
        Ok(changes)
    }

    /// Records that the model has just invented for a list may not all match it, or be in its order. If so, this is the
    /// reply that the same call gets from now on, with the model's values still marked as its own.
    pub fn corrected_list(&self, changes: &[Change]) -> Result<Option<Reply>> {
        let is_list = self.tool.operation.as_ref().is_some_and(|operation| operation.kind == Kind::List);
        let Some(presentation) = self.presentation().filter(|presentation| is_list && presentation.invents()) else {
            return Ok(None);
        };
        let mut after = self.before.clone();
        for change in changes {
            after.apply(change)?;
        }
        after.ledger.note_call(self.tool, self.action);
        let mut again = Forecast::new(self.scenario, self.tool, self.action, &after)?;
        let addresses =
            |forecast: &Forecast| forecast.subjects().map(|subject| subject.address.clone()).collect::<Vec<_>>();
        if again.failure().is_some() || addresses(&again) == addresses(self) {
            return Ok(None);
        }
        let mut reply = again.reply(None)?;
        let holes = presentation.holes();
        reply.each_leaf(&mut |_, leaf| {
            let is_models = leaf.origin.as_ref().is_some_and(|origin| holes.iter().any(|hole| hole.holds(origin)));
            if !matches!(leaf.basis, Basis::Fixed(_)) {
                leaf.basis = Basis::Fixed(if is_models { Source::Model } else { Source::State });
            }
        });
        Ok(Some(reply))
    }
}

fn undeclared() -> &'static Tool {
    static UNDECLARED: LazyLock<Tool> = LazyLock::new(|| Tool { read_only: Some(true), ..Tool::default() });
    &UNDECLARED
}
