//! Lessons from a world-model export, worded by the same code as a real step.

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
use crate::world::reply::{Leaf, Reply, Shape, TextPart};
use crate::world::{Grounding, Outcome};

/// The outcome and the reply. A row with a payload fault gives none, since code does that damage.
pub fn lessons(row: &Value) -> Result<Vec<Lesson>> {
    let logs = logs::read(row, &Value::Null)?;
    let log = logs.first().filter(|log| log.last_only).context("this is neither a lesson nor a world-model row")?;
    let (scenario, nodes) = (Arc::new(Inferrer::new("export").scenario(log)?.open()?), nodes(log));
    let last = nodes.iter().rposition(|node| node.entry.as_call().is_some()).context("it has no observation")?;
    let trajectory = Trajectory::restore(scenario.clone(), nodes, None)?;
    let (step, revision) = trajectory.nodes()[last].entry.as_call().context("it has no observation")?;
    if step.fault.is_some() && step.outcome == Outcome::Ok {
        return Ok(Vec::new());
    }
    let (moment, text) = (trajectory.moment_before(last)?, revision.observation.text());
    let mut fired = Fired { firings: step.firings.clone(), ..Fired::default() };
    fired.firings.retain(|firing| !matches!(firing.directive.demand, Demand::Fail(_)));
    let asker = Asker { moment: &moment, action: &step.action, fired: &fired };
    let tool = scenario.tool(&step.action.name).context("an inferred scenario has every tool that was called")?;
    let mut forecast = Forecast::new(&scenario, tool, &step.action, &moment.state)?;
    if forecast.records.is_empty() {
        forecast.notes.extend(log.context.iter().filter(|line| !line.starts_with("Task: ")).cloned());
    }

    let record = forecast.records.first().filter(|_| step.outcome == Outcome::Ok);
    let reply = match serde_json::from_str::<Data>(&text) {
        Ok(data) if !data.is_scalar() => Reply::Json(Shape::of(&data, record)),
        _ => Reply::Text(vec![TextPart::Value(Leaf::known(Data::Text(text.as_str().into()), None))]),
    };
    let blueprint = Blueprint::new(reply.clone(), &fired.pins(), Grounding::Schema, &moment.state.data);
    let slots = blueprint.fields.iter().filter(|field| matches!(blueprint.canvas.pieces[field.piece], Piece::Slot(_)));
    let answers: Vec<_> = slots.filter_map(|field| Some(field.spelling.write(field.expected.as_ref()?))).collect();
    let failure =
        Failure { reason: step.fault.clone().unwrap_or_default(), reply, injected: step.fault.is_some(), rule: None };
    let failure = (step.outcome == Outcome::Error).then_some(&failure);
    let outcome =
        step.fault.is_none().then(|| (asker.outcome(&forecast, &estimated_cost), vec![step.outcome.word().to_owned()]));
    let requests =
        outcome.into_iter().chain([(asker.reply(blueprint, Some(&forecast), failure, &estimated_cost), answers)]);
    let requests = requests.filter(|(_, answers)| !answers.is_empty());
    Ok(requests.map(|(request, answers)| Lesson::new(request.prompt, request.blueprint.canvas, answers)).collect())
}
