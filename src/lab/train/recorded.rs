//! Lessons from logs, stored steps and exports, worded by the same code as a real step.

use std::sync::Arc;

use anyhow::{Context, Result};
use serde_json::Value;

use super::Lesson;
use super::routine::{Question, Topic};
use crate::data::formats::logs;
use crate::data::formats::steps::nodes;
use crate::data::learning::{Depth, Inferrer};
use crate::lab::eval::Repeats;
use crate::lab::eval::recorded::Episode;
use crate::prompt::Alignment;
use crate::prompt::budget::Cost;
use crate::prompt::layout::Transcript;
use crate::sim::episode::known::KnownStep;
use crate::sim::episode::plan::{Plan, plan};
use crate::sim::episode::{EpisodeState, Settings, Stage, Trajectory};
use crate::sim::scenario::Action;
use crate::sim::scenario::directive::Demand;
use crate::sim::world::{Grounding, Outcome};

pub fn lessons_of_row(row: &Value, cost: Cost) -> Result<Vec<Lesson>> {
    let logs = logs::read(row, &Value::Null)?;
    let log = logs.first().filter(|log| log.last_only).context("this is neither a lesson nor a world-model row")?;
    let scenario = Arc::new(Inferrer::new("export", Depth::Rules).scenario(log)?.open()?);
    let nodes = nodes(log);
    let last = nodes.iter().rposition(|node| node.entry.as_call().is_some()).context("it has no observation")?;
    let lessons = lessons_of(&Trajectory::restore(scenario, nodes, None)?, last, &log.context, cost)?;
    Ok(lessons.into_iter().map(|(_, lesson)| lesson).collect())
}

pub fn lessons_in(episodes: &[Episode], repeats: &mut Repeats, cost: Cost) -> Result<Vec<(Topic, Lesson)>> {
    let mut lessons = Vec::new();
    for episode in episodes {
        for &node in episode.calls.iter().filter(|&&node| repeats.admit(episode, node)) {
            lessons.extend(lessons_of(&episode.trajectory, node, &[], cost)?);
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
    cost: Cost,
) -> Result<Vec<(Topic, Lesson)>> {
    let (step, revision) = trajectory.nodes()[node].entry.as_call().context("it has no observation")?;
    let mut known = KnownStep::of(step, &revision.observation.text());
    known.context.extend(context.iter().filter(|line| !line.starts_with("Task: ")).cloned());
    lessons_of_reply(&trajectory.episode_state_before(node)?, &known, cost)
}

pub fn lessons_of_reply(episode_state: &EpisodeState, known: &KnownStep, cost: Cost) -> Result<Vec<(Topic, Lesson)>> {
    let outcome = known.ruling.outcome();
    let is_faulted = known.firings.iter().any(|firing| matches!(firing.directive.demand, Demand::Fail(_)));
    let mut lessons = Vec::new();
    if is_faulted && outcome == Outcome::Ok {
        return Ok(lessons);
    }
    let mut known = known.clone();
    let mut asks_outcome = !is_faulted;
    if episode_state.scenario.is_learned() && !is_faulted {
        known.grounding = Grounding::State;
        let Some(stage) = first_question(episode_state, &known.action)? else { return Ok(lessons) };
        asks_outcome = stage == Stage::Outcome;
    }
    let Some(alignment) = Alignment::new(episode_state, &known, &Transcript, cost)? else { return Ok(lessons) };
    if let Some(lesson) = Lesson::of(alignment.outcome, alignment.outcome_answers).filter(|_| asks_outcome) {
        lessons.push((Topic::new(&known.action, Question::Outcome), lesson));
    }
    if let Some(lesson) = Lesson::of(alignment.reply, alignment.answers) {
        lessons.push((Topic::new(&known.action, Question::Reply(outcome)), lesson));
    }
    Ok(lessons)
}

/// What a call first asks of the model at `state` grounding. `None` if code settles all of it.
pub fn first_question(episode_state: &EpisodeState, action: &Action) -> Result<Option<Stage>> {
    Ok(match plan(episode_state, action, &Settings { grounding: Grounding::State, ..Settings::default() })? {
        Plan::Finished(_) => None,
        Plan::Asks(step) => Some(step.question().stage()),
    })
}
