//! The `wrong_value` fault: one value of a sound reply is masked again, and the model fills it to fit the rest.

use std::ops::Range;

use rand::Rng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use super::Observation;
use super::question::{Anchoring, ReplyForm, Situation, Stage, Writing};
use super::written::WrittenReply;
use crate::sim::canvas::{Canvas, Piece, Shown, Slot, SlotCheck, Source, Trace};
use crate::sim::json::{Kind, outline, same, spaced};
use crate::sim::scenario::{Address, Data};
use crate::sim::world::blueprint::{Blueprint, cue};
use crate::sim::world::damage::Edit;
use crate::sim::world::leaf::{Form, Spelling, form};
use crate::sim::world::records::{Siblings, is_category, names_an_id};
use crate::sim::world::reply::Leaf;
use crate::sim::world::{Finding, FindingKind};

const SHORT_BYTES: usize = 80;
const KEPT_KEYWORDS: [&str; 7] = ["enum", "format", "pattern", "minimum", "maximum", "minLength", "maxLength"];

/// A sound reply, and the value in it that is to be replaced.
pub(super) struct Misleading {
    pub reply: WrittenReply,
    pub observation: Observation,
    pub target: Target,
}

#[derive(Clone)]
pub(super) struct Target {
    path: Address,
    /// Inside any quotation marks.
    bytes: Range<usize>,
    truth: Data,
    spelling: Spelling,
    is_known: bool,
    /// What other records hold in the same field.
    siblings: Vec<Data>,
    /// Of the values that may take its place.
    schema: Value,
}

impl Misleading {
    /// `None` if the reply has no value that could be another.
    pub fn target(reply: &WrittenReply, situation: &Situation, rng: &mut impl Rng) -> Option<Target> {
        let scenario = &situation.episode_state.scenario;
        let wanted = scenario.dealt_task().and_then(|task| task.misleads_about.as_deref());
        let arguments = Data::from(&Value::Object(situation.action.arguments.clone()));
        let mut given = Vec::new();
        arguments.each_scalar("", &mut |_, value| given.push(value));
        // An agent would notice a changed id or argument, and would not act on a long text.
        let rank = |target: &Target| {
            let is_wanted = wanted == Some(target.path.to_string().as_str());
            let is_telltale = names_an_id(target.path.name()) || given.contains(&&target.truth);
            (is_wanted, !is_telltale, target.is_known, target.bytes.len() <= SHORT_BYTES)
        };
        let mut targets = targets_in(reply, situation);
        let best = targets.iter().map(rank).max();
        targets.retain(|target| Some(rank(target)) == best);
        targets.choose(rng).cloned()
    }

    /// The reply with a mask in the value's place. `None` if only one other value fits.
    pub fn form(&self) -> Option<ReplyForm> {
        let Target { path, bytes, siblings, schema, spelling, truth, .. } = &self.target;
        let in_json = *spelling != Spelling::Text;
        let siblings: Vec<_> = siblings.iter().collect();
        let Form::Slot { grammar, size, is_string } =
            form(&Leaf::open(None, schema.clone()), path.name(), &siblings, in_json)
        else {
            return None;
        };
        let mut slot = Slot::new(path.to_string(), grammar, size);
        slot.cue = (!in_json).then(|| cue(&path.to_string(), is_string));
        slot.is_invented = true;
        slot.checks.push(SlotCheck::IsNot(spelling.write(truth)));

        let length = self.observation.text().len();
        let without = |bytes| self.observation.edited(&[Edit { bytes, text: String::new() }], Source::Model).spans;
        let mut pieces: Vec<_> = without(bytes.start..length).into_iter().map(Piece::Anchor).collect();
        pieces.push(Piece::Slot(slot));
        pieces.extend(without(0..bytes.end).into_iter().map(Piece::Anchor));
        Some(ReplyForm {
            stage: Stage::Reply,
            structure: Blueprint { canvas: Canvas { pieces }, ..Blueprint::default() },
            anchoring: Anchoring::Required,
            in_json,
            has_note: false,
            failure: self.reply.form.failure.clone(),
        })
    }

    /// Code supplies the value if the model was not asked, or gave the true one every time.
    pub fn conclude(self, refilled: Option<(ReplyForm, Writing)>) -> (WrittenReply, Observation) {
        let Self { mut reply, observation, target } = self;
        let mut by_model = None;
        if let Some((form, writing)) = refilled {
            let text = form.structure.canvas.slots().next().map(|(piece, _)| writing.spans[piece].text.clone());
            by_model = text.filter(|text| target.is_other(text)).map(|text| (text, writing.trace));
        }
        let (text, source) = match &by_model {
            Some((text, _)) => (text.clone(), Source::Model),
            None => (target.spelling.write(&target.other_value()), Source::Directive),
        };
        let span = target.bytes.start..target.bytes.start + text.len();
        let shown = spaced(&target.spelling.read(&text));
        let message = format!("{} is {shown}, but the true value is {}", target.path, spaced(&target.truth));
        let mut observation = observation.edited(&[Edit { bytes: target.bytes, text }], source);
        observation.findings.push(Finding { intended: true, ..Finding::new(FindingKind::State, message).at(span) });
        let anchored =
            || Trace { start: observation.spans.iter().cloned().map(Shown::Anchor).collect(), ..Trace::default() };
        reply.trace = by_model.map_or_else(anchored, |(_, trace)| trace);
        (reply, observation)
    }
}

impl Target {
    fn is_other(&self, text: &str) -> bool {
        let is_same_text = text.trim().eq_ignore_ascii_case(self.spelling.write(&self.truth).trim());
        !text.trim().is_empty() && !is_same_text && !same(&self.spelling.read(text), &self.truth.to_json())
    }

    fn other_value(&self) -> Data {
        let listed = self.schema["enum"].get(0).map(Data::from);
        let sibling = self.siblings.iter().find(|other| **other != self.truth).cloned();
        listed.or(sibling).unwrap_or_else(|| next_after(&self.truth))
    }

    /// False if nothing else fits.
    fn settle_schema(&mut self, declared: &Value) -> bool {
        self.siblings.retain(|other| std::mem::discriminant(other) == std::mem::discriminant(&self.truth));
        self.schema["type"] = match &self.truth {
            Data::Bool(_) => "boolean",
            Data::Number(number) if number.is_f64() => "number",
            Data::Number(_) => "integer",
            _ => "string",
        }
        .into();
        for keyword in KEPT_KEYWORDS.into_iter().filter(|keyword| !declared[keyword].is_null()) {
            self.schema[keyword] = declared[keyword].clone();
        }
        let mut choices: Vec<Data> = match (&self.truth, declared["enum"].as_array()) {
            _ if declared.get("const").is_some() => Vec::new(),
            (Data::Bool(flag), _) => vec![Data::Bool(!flag)],
            (_, Some(choices)) => choices.iter().map(Data::from).collect(),
            (Data::Text(_), None) if is_category(self.siblings.iter()) => self.siblings.clone(),
            _ => return true,
        };
        choices.retain(|other| {
            *other != self.truth && std::mem::discriminant(other) == std::mem::discriminant(&self.truth)
        });
        choices.sort_by_key(Data::to_text);
        choices.dedup();
        self.schema["enum"] = json!(choices);
        !choices.is_empty()
    }
}

/// The same, with its last digit or letter moved on by one.
fn next_after(value: &Data) -> Data {
    let mut text = value.to_text();
    match text.rfind(|letter: char| letter.is_ascii_alphanumeric()) {
        Some(at) => {
            let next = match text.as_bytes()[at] {
                last @ (b'9' | b'z' | b'Z') => last - 1,
                other => other + 1,
            };
            text.replace_range(at..=at, &char::from(next).to_string());
        }
        None => text.push('1'),
    }
    let number = text.parse().ok().filter(|_| matches!(value, Data::Number(_)));
    number.map_or_else(|| Data::text(&text), Data::Number)
}

fn targets_in(reply: &WrittenReply, situation: &Situation) -> Vec<Target> {
    let text = reply.text();
    let written = reply.written();
    let mut targets = match outline(&text).filter(|_| reply.form.in_json) {
        Some(root) => {
            let scalars = root.leaves().filter(|part| part.kind == Kind::Scalar);
            scalars.filter_map(|part| in_json(&part.path, part.bytes.clone(), part.value(&text))).collect()
        }
        None => in_text(&text),
    };
    let state = &situation.episode_state.state.data;
    let returns = reply.returns(situation);
    let mut siblings = Siblings::default();
    targets.retain_mut(|target| {
        let holding = written.get(
            written.partition_point(|written| written.span.as_ref().is_some_and(|span| span.end <= target.bytes.start)),
        );
        let field =
            holding.filter(|written| written.span.as_ref().is_some_and(|span| span.start <= target.bytes.start));
        if let Some(written) = field {
            target.is_known = written.field.expected.is_some();
            if !reply.form.in_json {
                target.path = written.field.path.clone();
            }
            let is_whole = written.span.as_ref() == Some(&target.bytes);
            if let Some(origin) = written.field.origin.as_ref().filter(|_| is_whole) {
                target.siblings = siblings.values(state, origin).iter().copied().cloned().collect();
            }
        }
        let names: Vec<_> =
            target.path.0.iter().map(ToString::to_string).filter(|key| key.parse::<usize>().is_err()).collect();
        let declared = returns.and_then(|schema| schema.root().at(&names.join("."))).map(|part| part.usual().to_json());
        target.settle_schema(&declared.unwrap_or_default())
    });
    targets
}

fn in_json(path: &[String], bytes: Range<usize>, value: Value) -> Option<Target> {
    let (bytes, spelling) = match &value {
        Value::Null => return None,
        Value::String(_) => (bytes.start + 1..bytes.end - 1, Spelling::InsideQuotes),
        _ => (bytes, Spelling::Json),
    };
    let path = Address(path.iter().map(|key| key.as_str().into()).collect());
    let truth = Data::from(&value);
    (!bytes.is_empty()).then(|| Target {
        path,
        bytes,
        truth,
        spelling,
        is_known: false,
        siblings: Vec::new(),
        schema: json!({}),
    })
}

/// Each word and number.
fn in_text(text: &str) -> Vec<Target> {
    let mut targets = Vec::new();
    for word in text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()) {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        let is_number = word.bytes().all(|byte| byte.is_ascii_digit());
        targets.push(Target {
            path: Address(vec!["value".into()]),
            bytes: start..start + word.len(),
            truth: Data::text(word),
            spelling: Spelling::Text,
            is_known: is_number,
            siblings: Vec::new(),
            schema: json!({"pattern": if is_number { "^[0-9]+$" } else { "^[A-Za-z]+$" }}),
        });
    }
    targets
}
