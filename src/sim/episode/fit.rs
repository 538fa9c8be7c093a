//! Lays a finished observation over the canvas that a real step would get, to learn from it, score it or repair it.

use std::ops::Range;

use anyhow::Result;

use super::request::{PromptBuilder, Request, settled};
use super::{EpisodeState, Step};
use crate::sim::canvas::Piece;
use crate::sim::interface::Abilities;
use crate::sim::json::{Kind, outline};
use crate::sim::scenario::Data;
use crate::sim::scenario::directive::Demand;
use crate::sim::steer::Fired;
use crate::sim::world::blueprint::{Blueprint, Field};
use crate::sim::world::failure::{Failure, own_refusal};
use crate::sim::world::ground::Cost;
use crate::sim::world::leaf::Spelling;
use crate::sim::world::reply::{Leaf, Reply, Shape, TextPart};
use crate::sim::world::{Grounding, Outcome};

pub struct Alignment {
    /// With no checks of rules, whose answers no observation gives.
    pub outcome: Request,
    pub reply: Request,
    /// Each slot's text, and its bytes in the observation.
    pub answers: Vec<String>,
    pub bytes: Vec<Range<usize>>,
}

impl Alignment {
    /// `None` for an invalid call. `context` stands in for records where the state has none.
    pub fn new(
        episode_state: &EpisodeState,
        step: &Step,
        text: &str,
        context: &[String],
        cost: Cost,
        abilities: Abilities,
    ) -> Result<Option<Self>> {
        let scenario = &episode_state.scenario;
        let format = abilities.prompt;
        let Ok(mut forecast) = episode_state.forecast(&step.action, format)? else { return Ok(None) };
        let mut fired = Fired { firings: step.firings.clone(), ..Fired::default() };
        fired.firings.retain(|firing| !matches!(firing.directive.demand, Demand::Fail(_)));
        let prompts = PromptBuilder { episode_state, action: &step.action, fired: &fired, format };
        if forecast.records.is_empty() {
            forecast.notes.extend(context.iter().filter(|line| !line.starts_with("Task: ")).cloned());
        }

        let record = forecast.records.first().filter(|_| step.outcome == Outcome::Ok);
        let reply = match serde_json::from_str::<Data>(text) {
            Ok(data) if !data.is_scalar() => Reply::Json(Shape::of(&data, record)),
            _ => Reply::Text(vec![TextPart::Value(Leaf::known(Data::Text(text.into()), None))]),
        };
        // The canvas that a real step would get is the one to learn on. Where the observation does not fit it, its own shape serves.
        let real = match (step.outcome, &step.fault) {
            (Outcome::Ok, _) => forecast
                .reply_for(episode_state.last_reply(&step.action.name), &|| format)
                .ok()
                .filter(|_| !forecast.is_shapeless && !step.has_warning()),
            (Outcome::Error, None) => forecast
                .failure()
                .map(|failure| failure.reply.clone())
                .or_else(|| own_refusal(scenario, &step.action, format)),
            (Outcome::Error, Some(kind)) => scenario
                .fault(kind)
                .and_then(|fault| {
                    Failure::injected(kind, fault, scenario, &step.action, &episode_state.state.data).ok()
                })
                .map(|failure| failure.reply),
        };
        let fitted = real.into_iter().chain([reply.clone()]).find_map(|reply| {
            let blueprint = Blueprint::new(reply, &fired.pins(), Grounding::Schema, &episode_state.state.data);
            answers_in(text, &blueprint).map(|answers| (blueprint, answers))
        });
        let (blueprint, answers) = fitted.unwrap_or_default();
        let failure = Failure {
            reason: step.fault.clone().unwrap_or_default(),
            reply,
            injected: step.fault.is_some(),
            rule: None,
            status: step.status,
        };
        let failure = (step.outcome == Outcome::Error).then_some(&failure);
        let (answers, bytes) = answers.into_iter().unzip();
        let mut reply = if step.has_warning() {
            prompts.warning(blueprint, &forecast, cost)
        } else {
            prompts.reply(blueprint, Some(&forecast), failure, cost)
        };
        if let Some(layout) = abilities.layout {
            prompts.brief(&mut reply, layout, vec![settled(failure)], cost);
        }
        Ok(Some(Self { outcome: prompts.outcome(&forecast, &[], cost), reply, answers, bytes }))
    }
}

/// Each slot's text and where it stands, if the observation has a value for every one.
pub fn answers_in(text: &str, blueprint: &Blueprint) -> Option<Vec<(String, Range<usize>)>> {
    let pieces = &blueprint.canvas.pieces;
    if blueprint.fields.iter().all(|field| field.spelling != Spelling::Text) {
        let root = outline(text)?;
        let parts: std::collections::HashMap<_, _> = root.leaves().map(|part| (&part.path, part)).collect();
        let answer = |field: &Field| {
            let part = parts.get(&field.keys()).filter(|part| part.kind == Kind::Scalar)?;
            let (value, is_quoted) = (part.value(text), field.spelling == Spelling::InsideQuotes);
            let bytes = if is_quoted { value.is_string().then(|| part.inside())? } else { part.bytes.clone() };
            Some((field.spelling.write(&Data::from(&value)), bytes))
        };
        return blueprint.asked_fields().map(answer).collect();
    }
    let (mut done, mut answers) = (0, Vec::new());
    for (index, piece) in pieces.iter().enumerate() {
        let rest = &text[done..];
        let length = match (piece, pieces.get(index + 1)) {
            (Piece::Anchor(span), _) => rest.starts_with(&span.text).then_some(span.text.len())?,
            (Piece::Slot(_), Some(Piece::Anchor(next))) => rest.find(&next.text)?,
            (Piece::Slot(_), _) => rest.len(),
        };
        answers.extend(matches!(piece, Piece::Slot(_)).then(|| (rest[..length].to_owned(), done..done + length)));
        done += length;
    }
    (done == text.len()).then_some(answers)
}
