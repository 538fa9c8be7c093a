//! What the state says of a call before the model is asked: whether it may succeed, what it would
//! show, and what it would change.

use std::sync::LazyLock;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::blueprint::Field;
use super::declared::{Declared, OpenValues, Rehearsal};
use super::echo::Echo;
use super::failure::{Failure, replies_in_text};
use super::inferred::{Inference, Intent, like, overlay};
use super::records::record_of;
use super::reply::{Basis, Fitting, LazyFormat, Leaf, Reply, Shape};
use super::usual_keys::usual_keys;
use super::{Change, Finding, FindingKind, State};
use crate::sim::canvas::PromptFormat;
use crate::sim::json::spaced;
use crate::sim::scenario::expression::{Names, Traced};
use crate::sim::scenario::schema::{Schema, types};
use crate::sim::scenario::tool::Example;
use crate::sim::scenario::{Action, Address, Data, Scenario, Tool};

pub use super::declared::{Intention, call_names};

#[derive(Clone, Debug)]
pub enum Verdict {
    /// The declared preconditions hold, and no rule is left for the model to judge.
    Allowed,
    Refused(Failure),
    /// Nothing is declared, but the record that the call is about is in the state.
    Present,
    Absent(Failure),
    Unknown,
}

pub struct Forecast<'a> {
    scenario: &'a Scenario,
    pub tool: &'a Tool,
    action: &'a Action,
    declared: Declared<'a>,
    /// Present once the reply has been shaped.
    rehearsal: Option<Rehearsal<'a>>,
    inference: Inference,
    pub verdict: Verdict,
    /// The records that bear on the call.
    pub records: Vec<Address>,
    /// What retrieval and `let` found out, a line each.
    pub notes: Vec<String>,
    pub findings: Vec<Finding>,
    /// Nothing declares this command, so the model answers it from the state and the history.
    pub is_open: bool,
    /// [`Self::reply_for`] had little to go by, and the model does better to choose the keys itself.
    pub is_shapeless: bool,
}

fn has_list(data: &Data) -> bool {
    matches!(data, Data::List(_)) || data.children().any(|(_, child)| has_list(child))
}

impl<'a> Forecast<'a> {
    pub fn new(scenario: &'a Scenario, tool: &'a Tool, action: &'a Action, state: &State) -> Result<Self> {
        let declared = Declared::new(tool, action, &state.data).with_context(|| format!("tool {}", tool.name))?;
        let mut inference = Inference::new(tool, action, state, declared.found.values().cloned().collect());
        if tool.is_scripted() && declared.found.is_empty() || declared.missing.is_some() {
            // The reply's own template says which records matter.
            inference.matches.clear();
            (inference.subject, inference.unlisted) = (None, 0);
        }
        let records = [&inference.matches[..], &inference.related].concat();
        let mut forecast = Self {
            scenario,
            tool,
            action,
            declared,
            inference,
            rehearsal: None,
            verdict: Verdict::Unknown,
            records,
            notes: Vec::new(),
            findings: Vec::new(),
            is_open: false,
            is_shapeless: false,
        };
        forecast.verdict = forecast.judge().with_context(|| format!("tool {}", tool.name))?;
        forecast.take_notes();
        Ok(forecast)
    }

    pub fn open(scenario: &'a Scenario, action: &'a Action, state: &State) -> Result<Self> {
        static UNDECLARED: LazyLock<Tool> = LazyLock::new(|| Tool { read_only: Some(true), ..Tool::default() });
        Ok(Self {
            scenario,
            tool: &UNDECLARED,
            action,
            declared: Declared::new(&UNDECLARED, action, &state.data)?,
            inference: Inference::default(),
            rehearsal: None,
            verdict: Verdict::Unknown,
            records: Vec::new(),
            notes: Vec::new(),
            findings: Vec::new(),
            is_open: true,
            is_shapeless: false,
        })
    }

    /// The error that the model words once it has refused the call. `rule` is the index of one that it found broken.
    pub fn refusal(&self, rule: Option<usize>, format: PromptFormat) -> Failure {
        let mut failure = Failure::judged_in(format, self.scenario, self.action);
        failure.reason.extend(rule.map(|rule| self.scenario.rules[rule].trim()));
        if self.is_open {
            failure.reply = Reply::free_text();
        }
        failure
    }

    fn judge(&self) -> Result<Verdict> {
        let Self { scenario, tool, action, .. } = *self;
        if let Some(name) = self.declared.missing {
            return Ok(Verdict::Refused(Failure::not_found(name, scenario, action)));
        }
        if let Some(requirement) = self.declared.first_unmet()? {
            return Failure::unmet(requirement, self.declared.names(), scenario, action).map(Verdict::Refused);
        }
        let is_declared = !tool.find.is_empty() || tool.effects.is_some() || tool.is_scripted();
        let has_prose_rules = (0..scenario.rules.len()).any(|rule| scenario.enforcers(rule).next().is_none());
        if tool.require.is_some() || is_declared && (tool.is_read_only() || !has_prose_rules) {
            return Ok(Verdict::Allowed);
        }
        Ok(match self.inference.record_exists() {
            Some(true) if tool.is_read_only() => Verdict::Present,
            Some(false) if !scenario.partial_state => {
                Verdict::Absent(Failure::not_found(&self.subject_noun(), scenario, action))
            }
            _ => Verdict::Unknown,
        })
    }

    fn subject_noun(&self) -> String {
        crate::sim::text::words(self.inference.subject.as_ref().map_or("record", Address::name)).join(" ")
    }

    fn take_notes(&mut self) {
        if let Some(name) = self.declared.missing {
            self.notes.push(format!("{name}: no record matches"));
        } else if self.inference.matches.is_empty()
            && self.inference.subject.is_some()
            && self.inference.intent != Intent::Create
            && !self.scenario.partial_state
        {
            self.notes.push(format!("{}: no record matches", self.subject_noun()));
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
        if self.inference.unlisted > 0 {
            let message = format!("{} more records match, and were left out of the reply", self.inference.unlisted);
            self.findings.push(Finding::new(FindingKind::Budget, message));
        }
    }

    /// The shape of a successful reply. `earlier` is this tool's last one in the episode.
    pub fn reply(&mut self, earlier: Option<&Data>) -> Result<Reply> {
        self.reply_for(earlier, &PromptFormat::default)
    }

    /// The same for a model of either format. One that reads transcripts is trusted to invent more.
    pub fn reply_for(&mut self, earlier: Option<&Data>, format: LazyFormat) -> Result<Reply> {
        let in_tool = || format!("tool {}", self.tool.name);
        let rehearsal = self.rehearsal.take().map_or_else(|| self.declared.rehearse(), Ok).with_context(in_tool)?;
        let after = &self.rehearsal.insert(rehearsal).after;
        let scripted = after.reply().with_context(in_tool)?;
        let is_unknown =
            self.scenario.partial_state && (self.inference.matches.is_empty() || self.inference.intent == Intent::List);
        let records = self.inference.shape(&after.state, self.tool.effects.is_some()).filter(|_| !is_unknown);
        let (is_scripted, has_record) = (scripted.is_some(), records.is_some());
        let mut reply = match (&self.tool.returns, scripted) {
            (Some(returns), Some(Reply::Json(shape))) => self.fitted(returns, Some(shape), true, format),
            (_, Some(scripted)) => scripted,
            (Some(returns), None) => {
                let schema = returns.flatten(&returns.json, &|_| false);
                let is_open_map = types(&schema) == ["object"]
                    && schema.get("properties").is_none()
                    && schema["additionalProperties"] != false;
                self.is_shapeless = is_open_map && records.is_none() && format() == PromptFormat::Transcript;
                self.fitted(returns, records, false, format)
            }
            (None, None) => self.unscripted(records, earlier, format),
        };
        if let (Reply::Json(shape), false) = (&mut reply, is_scripted) {
            Echo::of(self.action).settle(shape, has_record);
        }
        Ok(reply)
    }

    fn fitted(&mut self, returns: &Schema, shape: Option<Shape>, is_scripted: bool, format: LazyFormat) -> Reply {
        let mut fitting = Fitting::new(returns, is_scripted, format);
        let shape =
            fitting.fit(shape, || usual_keys(returns, self.example().map(|own| own.result.to_json()), self.action));
        if fitting.cut_short {
            self.findings.push(Finding::new(
                FindingKind::Budget,
                "the schema is too deep or wide to follow; optional parts were left out",
            ));
        }
        Reply::Json(shape)
    }

    /// The tool's example that shares most arguments with the call, unless a template says what the reply is.
    pub fn example(&self) -> Option<&'a Example> {
        let shared = |example: &&Example| {
            example.arguments.iter().filter(|&(name, value)| self.action.arguments.get(name) == Some(value)).count()
        };
        self.tool.examples.iter().rev().max_by_key(shared).filter(|_| !self.tool.is_scripted())
    }

    fn unscripted(&mut self, records: Option<Shape>, earlier: Option<&Data>, format: LazyFormat) -> Reply {
        match (self.example().map(|own| like(&own.result)), records) {
            (Some(Reply::Json(mut shape)), Some(records)) => {
                overlay(&mut shape, &records);
                Reply::Json(shape)
            }
            (Some(reply), _) => reply,
            (None, Some(records)) => Reply::Json(records),
            (None, None) if self.is_open || replies_in_text(self.scenario, self.action) => Reply::free_text(),
            (None, None) => self.inference.borrowed_shape(&self.declared.state).map(Reply::Json).unwrap_or_else(|| {
                // An earlier reply cannot say how long this one's lists are.
                self.is_shapeless = earlier.is_none_or(has_list) && format() == PromptFormat::Transcript;
                let message = Leaf::open(Some("message"), json!({"type": "string", "minLength": 1}));
                earlier.map_or_else(|| Reply::Json(Shape::Map(vec![("message".into(), Shape::Leaf(message))])), like)
            }),
        }
    }

    /// Why the call fails, if the state says that it does.
    pub fn failure(&self) -> Option<&Failure> {
        if let Verdict::Refused(failure) | Verdict::Absent(failure) = &self.verdict { Some(failure) } else { None }
    }

    pub fn names(&self) -> &Names {
        self.declared.names()
    }

    pub fn intentions(&self) -> Vec<Intention> {
        match &self.rehearsal {
            Some(rehearsal) => rehearsal.intentions.clone(),
            None => self.declared.rehearse().map(|rehearsal| rehearsal.intentions).unwrap_or_default(),
        }
    }

    pub fn lacks_record(&self) -> bool {
        self.declared.missing.is_some() || matches!(self.verdict, Verdict::Absent(_))
    }

    /// Whether the state's change depends on what the model writes.
    pub fn change_needs_model(&self) -> bool {
        if self.tool.effects.is_some() { !self.tool.open.is_empty() } else { !self.tool.is_read_only() }
    }

    /// What a successful call does to the state, given the reply's values. `reply` is the whole of it, if it is JSON.
    pub fn changes(&self, values: &[(&Field, Value)], reply: Option<&Value>) -> Result<Vec<Change>> {
        if self.tool.effects.is_none() {
            let written = values.iter().filter(|(field, _)| field.basis != Basis::Known);
            let written = written.filter_map(|(field, value)| Some((field.origin.clone()?, Data::from(value))));
            return self.inference.changes(self.action, &self.declared.state, written.collect(), reply);
        }
        // Only effects that use the model's values have to run again.
        if let Some(rehearsal) = self.rehearsal.as_ref().filter(|_| self.tool.open.is_empty()) {
            return Ok(rehearsal.changes.clone());
        }
        let mut open = OpenValues::new();
        for (field, value) in values {
            if let Basis::Open(Some(name)) = &field.basis {
                open.entry(name.clone()).or_insert_with(|| value.into());
            }
        }
        self.declared.clone().run_effects(&open)
    }
}
