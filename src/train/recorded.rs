//! Lessons from logs, stored steps and exports, worded by the same code as a real step.

use std::sync::Arc;

use anyhow::{Context, Result};
use serde_json::Value;

use super::Lesson;
use crate::canvas::Piece;
use crate::episode::Trajectory;
use crate::episode::request::Asker;
use crate::formats::inference::{Inferrer, nodes};
use crate::formats::logs;
use crate::scenario::Data;
use crate::scenario::directive::Demand;
use crate::steer::Fired;
use crate::world::blueprint::Blueprint;
use crate::world::failure::Failure;
use crate::world::forecast::Forecast;
use crate::world::ground::estimated_cost;
use crate::world::leaf::Spelling;
use crate::world::reply::{Leaf, Reply, Shape, TextPart};
use crate::world::{Grounding, Outcome};

pub fn lessons_of_row(row: &Value) -> Result<Vec<Lesson>> {
    let logs = logs::read(row, &Value::Null)?;
    let log = logs.first().filter(|log| log.last_only).context("this is neither a lesson nor a world-model row")?;
    let (scenario, nodes) = (Arc::new(Inferrer::new("export").scenario(log)?.open()?), nodes(log));
    let last = nodes.iter().rposition(|node| node.entry.as_call().is_some()).context("it has no observation")?;
    lessons_of(&Trajectory::restore(scenario, nodes, None)?, last, &log.context)
}

/// The outcome and the reply. A payload fault or an invalid call gives none, since code writes those.
/// `context` stands in for records where the state has none.
pub fn lessons_of(trajectory: &Trajectory, node: usize, context: &[String]) -> Result<Vec<Lesson>> {
    let scenario = trajectory.scenario();
    let (step, revision) = trajectory.nodes()[node].entry.as_call().context("it has no observation")?;
    let is_damaged = step.fault.is_some() && step.outcome == Outcome::Ok;
    let Some(tool) = scenario.tool_for(&step.action).ok().filter(|_| !is_damaged) else { return Ok(Vec::new()) };
    let (moment, text) = (trajectory.moment_before(node)?, revision.observation.text());
    let mut fired = Fired { firings: step.firings.clone(), ..Fired::default() };
    fired.firings.retain(|firing| !matches!(firing.directive.demand, Demand::Fail(_)));
    let asker = Asker { moment: &moment, action: &step.action, fired: &fired };
    let mut forecast = Forecast::new(scenario, tool, &step.action, &moment.state)?;
    if forecast.records.is_empty() {
        forecast.notes.extend(context.iter().filter(|line| !line.starts_with("Task: ")).cloned());
    }

    let record = forecast.records.first().filter(|_| step.outcome == Outcome::Ok);
    let reply = match serde_json::from_str::<Data>(&text) {
        Ok(data) if !data.is_scalar() => Reply::Json(Shape::of(&data, record)),
        _ => Reply::Text(vec![TextPart::Value(Leaf::known(Data::Text(text.as_str().into()), None))]),
    };
    // The canvas that a real step would get is the one to learn on. Where the observation does not fit it, its own shape serves.
    let real = match (step.outcome, &step.fault) {
        (Outcome::Ok, _) => forecast.reply(moment.last_reply(&step.action.name)).ok(),
        (Outcome::Error, None) => forecast.failure().map(|failure| failure.reply.clone()),
        (Outcome::Error, Some(kind)) => scenario
            .fault(kind)
            .and_then(|fault| Failure::injected(kind, fault, scenario, &step.action, &moment.state.data).ok())
            .map(|failure| failure.reply),
    };
    let fitted = real.into_iter().chain([reply.clone()]).find_map(|reply| {
        let blueprint = Blueprint::new(reply, &fired.pins(), Grounding::Schema, &moment.state.data);
        answers_in(&text, &blueprint).map(|answers| (blueprint, answers))
    });
    let (blueprint, answers) = fitted.unwrap_or_default();
    let failure =
        Failure { reason: step.fault.clone().unwrap_or_default(), reply, injected: step.fault.is_some(), rule: None };
    let failure = (step.outcome == Outcome::Error).then_some(&failure);
    let outcome = step
        .fault
        .is_none()
        .then(|| (asker.outcome(&forecast, &[], &estimated_cost), vec![step.outcome.word().to_owned()]));
    let requests =
        outcome.into_iter().chain([(asker.reply(blueprint, Some(&forecast), failure, &estimated_cost), answers)]);
    let requests = requests.filter(|(_, answers)| !answers.is_empty());
    Ok(requests.map(|(request, answers)| Lesson::new(request.prompt, request.blueprint.canvas, answers)).collect())
}

/// Each slot's text, if the observation has a value for every one.
pub(super) fn answers_in(text: &str, blueprint: &Blueprint) -> Option<Vec<String>> {
    let pieces = &blueprint.canvas.pieces;
    if blueprint.fields.iter().all(|field| field.spelling != Spelling::Text) {
        let json: Value = serde_json::from_str(text).ok()?;
        return blueprint.answers(|field| field.path.find_in(&json).map(Data::from).filter(Data::is_scalar));
    }
    let (mut rest, mut answers) = (text, Vec::new());
    for (index, piece) in pieces.iter().enumerate() {
        let length = match (piece, pieces.get(index + 1)) {
            (Piece::Anchor(span), _) => rest.starts_with(&span.text).then_some(span.text.len())?,
            (Piece::Slot(_), Some(Piece::Anchor(next))) => rest.find(&next.text)?,
            (Piece::Slot(_), _) => rest.len(),
        };
        answers.extend(matches!(piece, Piece::Slot(_)).then(|| rest[..length].to_owned()));
        rest = &rest[length..];
    }
    rest.is_empty().then_some(answers)
}
