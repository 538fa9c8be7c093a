//! Takes a step again whose reply is known, to find the questions that it would ask and the answers that it should get.
//!
//! Lessons, exports and probes all come through here, so each sees the canvas of a real step.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::Result;

use super::episode_state::as_data;
use super::question::{Anchoring, Question, ReplyForm, Stage, Topic};
use super::step::DecidedBy;
use super::transition::{Inputs, Transition};
use super::turn::Turn;
use super::{EpisodeState, Settings, Step};
use crate::sim::canvas::{Canvas, Grammar, Piece};
use crate::sim::json::{Kind, outline};
use crate::sim::scenario::directive::Demand;
use crate::sim::scenario::{Action, Data};
use crate::sim::steer::{Fired, Firing};
use crate::sim::world::blueprint::{Blueprint, Field};
use crate::sim::world::leaf::Spelling;
use crate::sim::world::lengths::{ChosenLengths, OpenLength};
use crate::sim::world::reply::{Basis, NOTE, Reply, Shape};
use crate::sim::world::{Change, Grounding, Outcome, Ruling};

/// A slot's text, and its bytes in the reply.
pub type SlotText = (String, Range<usize>);

/// A call with the reply that it got.
#[derive(Clone)]
pub struct KnownStep {
    pub action: Action,
    pub firings: Vec<Firing>,
    pub outside_changes: Vec<Change>,
    pub ruling: Ruling,
    pub checks: Vec<RuleCheck>,
    pub text: String,
    pub grounding: Grounding,
    /// Where a real step would leave the keys to the model, they are asked for too. Otherwise they are shown.
    pub asks_for_keys: bool,
    /// Where the reply gives its own shape, its strings are laid out as a schema with `nullable` would have them.
    pub allows_nulls: bool,
    pub lengths: ChosenLengths,
    /// Stands in for records where the state has none.
    pub context: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct RuleCheck {
    /// The rule's index.
    pub rule: usize,
    pub facts: String,
    pub kept: bool,
}

/// A known step's questions.
pub struct Retaken<'a> {
    pub outcome: Question<'a>,
    /// About the reply's outermost lists, each with its true length as the usual one.
    pub lengths: Question<'a>,
    pub reply: Question<'a>,
    pub form: &'a ReplyForm,
    /// One for each slot. There are none if code writes the reply, or if it is too long for a canvas.
    pub answers: Vec<SlotText>,
}

impl KnownStep {
    pub fn new(action: Action, ruling: Ruling, text: String) -> Self {
        Self {
            action,
            firings: Vec::new(),
            outside_changes: Vec::new(),
            ruling,
            checks: Vec::new(),
            text,
            grounding: Grounding::Schema,
            asks_for_keys: false,
            allows_nulls: false,
            lengths: ChosenLengths::new(),
            context: Vec::new(),
        }
    }

    /// `text` is one of the step's revisions, or another reply to its call.
    pub fn of(step: &Step, text: &str) -> Self {
        let ruling = match step.outcome {
            Outcome::Ok if step.has_warning() => Ruling::Warn,
            Outcome::Ok => Ruling::Ok,
            Outcome::Error => Ruling::Error,
        };
        let mut known = Self::new(step.action.clone(), ruling, text.to_owned());
        known.outside_changes.clone_from(&step.outside_changes);
        known.firings.clone_from(&step.firings);
        known.lengths.clone_from(&step.settings.lengths);
        // A log names its fault, and has no directive for it.
        let has_directive = step.firings.iter().any(|firing| matches!(firing.directive.demand, Demand::Fail(_)));
        if let Some(kind) = step.fault.as_ref().filter(|_| !has_directive) {
            let directive = format!("fail {kind}").try_into().ok();
            known.firings.extend(directive.map(|directive| Firing { directive, why: String::new() }));
        }
        known
    }

    pub(super) fn inputs(&self, episode_state: &EpisodeState) -> Result<Inputs> {
        let mut episode_state = episode_state.clone();
        for change in &self.outside_changes {
            episode_state.state.apply(change)?;
        }
        Ok(Inputs {
            steering: episode_state.steering.clone(),
            episode_state,
            action: self.action.clone(),
            settings: Settings { grounding: self.grounding, lengths: self.lengths.clone(), ..Settings::default() },
            fired: Fired { firings: self.firings.clone(), ..Fired::default() },
            stale: None,
            outside_changes: Vec::new(),
        })
    }

    /// The step as it stands once it has the known outcome.
    pub(super) fn transition<'a>(&self, inputs: &'a Inputs) -> Result<Transition<'a>> {
        let mut transition = Transition::new(inputs)?;
        if transition.outcome.is_none_or(|(_, by_code)| by_code != self.ruling.outcome()) {
            transition.outcome = Some((DecidedBy::Model, self.ruling.outcome()));
        }
        transition.judgement.ruling = self.ruling;
        transition.judgement.broken_rule = self.checks.iter().find(|check| !check.kept).map(|check| check.rule);
        Ok(transition)
    }

    /// `None` for an invalid call, whose reply is code's.
    pub fn retake<T>(&self, episode_state: &EpisodeState, read: impl FnOnce(Retaken) -> T) -> Result<Option<T>> {
        let inputs = self.inputs(episode_state)?;
        let mut transition = self.transition(&inputs)?;
        let Ok(forecast) = &mut transition.call else { return Ok(None) };
        if forecast.records.is_empty() {
            forecast.notes.extend(self.context.iter().cloned());
        }

        // A log need not fit its scenario, and then the reply's own shape serves.
        let mut form = transition.reply_form().unwrap_or(ReplyForm {
            stage: Stage::Reply,
            structure: Blueprint::shapeless(false),
            anchoring: Anchoring::Preferred,
            in_json: false,
            has_note: false,
            failure: None,
        });
        let mut answers = None;
        if episode_state.scenario.blanks {
            answers = texts_between_anchors(&self.text, &form.structure.canvas);
        } else if form.anchoring == Anchoring::None {
            answers = texts_between_anchors(&self.text, &Blueprint::free(&inputs.fired.pins(), form.in_json).canvas);
        }
        if answers.is_none() {
            form.anchoring = Anchoring::Required;
            answers = self.answers_on(&form);
        }
        if answers.is_none() {
            form.structure = transition.lay_out(self.shape());
            answers = answers_in(&self.text, &form.structure);
        }

        let rules = self.checks.iter().map(|check| check.rule).collect();
        let mut lists = Vec::new();
        if let Ok(data) = serde_json::from_str(&self.text) {
            outer_lists(&data, &mut Vec::new(), &mut lists);
        }
        Ok(Some(read(Retaken {
            lengths: transition.question_about(Topic::Lengths(&lists)),
            outcome: transition.question_about(Topic::Outcome { rules }),
            reply: transition.question_about(Topic::Reply(&form)),
            form: &form,
            answers: answers.unwrap_or_default(),
        })))
    }

    /// `None` unless the real canvas has a place for every value of the reply.
    fn answers_on(&self, form: &ReplyForm) -> Option<Vec<SlotText>> {
        let structure = &form.structure;
        if structure.fields.is_empty() && structure.has_slots() {
            let is_whole = structure.canvas.pieces.len() == 1 && self.asks_for_keys && self.is_shallow(form.has_note);
            return is_whole.then(|| vec![(self.text.clone(), 0..self.text.len())]);
        }
        let answers = answers_in(&self.text, structure)?;
        if let Some(root) = outline(&self.text).filter(|_| form.in_json)
            && root.leaves().filter(|part| part.kind == Kind::Scalar).count() != structure.fields.len()
        {
            return None;
        }
        // An error's slots take only some codes and statuses.
        let mut slots = structure.canvas.slots().zip(&answers);
        let fits =
            form.failure.is_none() || slots.all(|((_, slot), (text, _))| slot.grammar.fits(text).unwrap_or(false));
        fits.then_some(answers)
    }

    /// Its keys and types, with every value open.
    fn shape(&self) -> Reply {
        match serde_json::from_str::<Data>(&self.text) {
            Ok(data) if !data.is_scalar() => {
                let mut reply = Reply::Json(Shape::of(&data, None).with_basis(&Basis::Open(None)));
                reply.each_leaf(&mut |_, leaf| {
                    if self.allows_nulls && matches!(leaf.value, Data::Text(_)) {
                        leaf.schema = serde_json::json!({"type": ["string", "null"]});
                    }
                });
                reply
            }
            _ => Reply::free_text(),
        }
    }

    /// Whether [`Grammar::json`] holds it.
    fn is_shallow(&self, has_note: bool) -> bool {
        fn depth(data: &Data) -> usize {
            usize::from(!data.is_scalar()) + data.children().map(|(_, child)| depth(child)).max().unwrap_or(0)
        }
        let Ok(data) = serde_json::from_str::<Data>(&self.text) else { return false };
        let ends_in_note =
            data.children().last().is_some_and(|(key, note)| key == NOTE.into() && matches!(note, Data::Text(_)));
        (1..=Grammar::JSON_DEPTH).contains(&depth(&data)) && (!has_note || ends_in_note)
    }
}

impl EpisodeState {
    /// For an episode that is only being shown, and so has no steps.
    pub fn after_known(&mut self, known: &KnownStep) -> Result<()> {
        let succeeds = known.ruling != Ruling::Error;
        let mut turn = Turn::call(&known.action, &known.text);
        turn.was_open = succeeds && self.is_open(&known.action);
        turn.was_made_to_fail = !succeeds && !known.firings.is_empty();
        if succeeds {
            for change in self.changes_implied(&known.action, &known.text) {
                self.state.apply(&change)?;
            }
            if let Some(reply) = as_data(&known.text, known.ruling == Ruling::Warn) {
                self.replies.insert(known.action.name.clone(), reply);
            }
        }
        self.remember(turn);
        Ok(())
    }
}

fn outer_lists(data: &Data, path: &mut Vec<String>, lists: &mut Vec<OpenLength>) {
    if let Data::List(items) = data {
        lists.push(OpenLength::new(path, 1, 0, None).between(items.len(), items.len()));
        return;
    }
    for (key, child) in data.children() {
        path.push(key.to_string());
        outer_lists(child, path, lists);
        path.pop();
    }
}

/// One for each slot, if the reply has a value for every one.
pub fn answers_in(text: &str, blueprint: &Blueprint) -> Option<Vec<SlotText>> {
    if blueprint.fields.iter().any(|field| field.spelling == Spelling::Text) {
        return texts_between_anchors(text, &blueprint.canvas);
    }
    let root = outline(text)?;
    let parts: HashMap<_, _> = root.leaves().map(|part| (&part.path, part)).collect();
    let answer = |field: &Field| {
        let part = parts.get(&field.keys()).filter(|part| part.kind == Kind::Scalar)?;
        let value = part.value(text);
        let bytes = match field.spelling {
            Spelling::InsideQuotes => value.is_string().then(|| part.inside())?,
            _ => part.bytes.clone(),
        };
        Some((field.spelling.write(&Data::from(&value)), bytes))
    };
    let answers: Vec<_> = blueprint.asked_fields().map(answer).collect::<Option<_>>()?;
    (answers.len() == blueprint.canvas.slots().count()).then_some(answers)
}

fn texts_between_anchors(text: &str, canvas: &Canvas) -> Option<Vec<SlotText>> {
    let mut answers = Vec::new();
    let mut done = 0;
    for (index, piece) in canvas.pieces.iter().enumerate() {
        let rest = &text[done..];
        let length = match (piece, canvas.pieces.get(index + 1)) {
            (Piece::Anchor(span), _) => rest.starts_with(&span.text).then_some(span.text.len())?,
            (Piece::Slot(_), Some(Piece::Anchor(next))) => rest.find(&next.text)?,
            (Piece::Slot(_), _) => rest.len(),
        };
        if let Piece::Slot(_) = piece {
            answers.push((rest[..length].to_owned(), done..done + length));
        }
        done += length;
    }
    (done == text.len()).then_some(answers)
}
