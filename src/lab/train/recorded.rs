//! Lessons from logs, stored steps and exports, worded by the same code as a real step.

use std::sync::Arc;

use anyhow::{Context, Result};
use serde_json::Value;

use super::Lesson;
use super::routine::{Question, Topic};
use crate::data::formats::inference::{Inferrer, nodes};
use crate::data::formats::logs;
use crate::lab::eval::Repeats;
use crate::lab::eval::recorded::Episode;
use crate::model::denoise::Abilities;
use crate::sim::canvas::PromptFormat;
use crate::sim::episode::fit::Alignment;
use crate::sim::episode::{EpisodeState, Step, Trajectory};
use crate::sim::world::Outcome;
use crate::sim::world::ground::estimated_cost;

pub fn lessons_of_row(row: &Value, prompt: PromptFormat) -> Result<Vec<Lesson>> {
    let logs = logs::read(row, &Value::Null)?;
    let log = logs.first().filter(|log| log.last_only).context("this is neither a lesson nor a world-model row")?;
    let (scenario, nodes) = (Arc::new(Inferrer::new("export").scenario(log)?.open()?), nodes(log));
    let last = nodes.iter().rposition(|node| node.entry.as_call().is_some()).context("it has no observation")?;
    let lessons = lessons_of(&Trajectory::restore(scenario, nodes, None)?, last, &log.context, prompt)?;
    Ok(lessons.into_iter().map(|(_, lesson)| lesson).collect())
}

pub fn lessons_in(episodes: &[Episode], repeats: &mut Repeats, prompt: PromptFormat) -> Result<Vec<(Topic, Lesson)>> {
    let mut lessons = Vec::new();
    for episode in episodes {
        for &node in episode.calls.iter().filter(|&&node| repeats.admit(episode, node)) {
            lessons.extend(lessons_of(&episode.trajectory, node, &[], prompt)?);
        }
    }
    Ok(lessons)
}

/// The outcome and the reply. A payload fault or an invalid call gives none, since code writes those.
/// `context` stands in for records where the state has none.
pub fn lessons_of(
    trajectory: &Trajectory,
    node: usize,
    context: &[String],
    prompt: PromptFormat,
) -> Result<Vec<(Topic, Lesson)>> {
    let (step, revision) = trajectory.nodes()[node].entry.as_call().context("it has no observation")?;
    lessons_of_reply(&trajectory.episode_state_before(node)?, step, &revision.observation.text(), context, prompt)
}

pub fn lessons_of_reply(
    episode_state: &EpisodeState,
    step: &Step,
    text: &str,
    context: &[String],
    prompt: PromptFormat,
) -> Result<Vec<(Topic, Lesson)>> {
    let is_damaged = step.fault.is_some() && step.outcome == Outcome::Ok;
    let Some(fit) = Alignment::new(
        episode_state,
        step,
        text,
        context,
        &estimated_cost,
        Abilities { prompt, ..Abilities::default() },
    )?
    .filter(|_| !is_damaged) else {
        return Ok(Vec::new());
    };
    let outcome = step.fault.is_none().then(|| (Question::Outcome, fit.outcome, vec![step.outcome.word().to_owned()]));
    let asked = outcome.into_iter().chain([(Question::Reply(step.outcome), fit.reply, fit.answers)]);
    let lessons = asked.filter(|(.., answers)| !answers.is_empty()).map(|(question, request, answers)| {
        (Topic::new(&step.action, question), Lesson::new(request.prompt, request.blueprint.canvas, answers))
    });
    Ok(lessons.collect())
}
