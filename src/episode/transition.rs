//! One step: steer, settle the outcome, build the canvas, denoise, check.

use std::ops::ControlFlow;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::request::{Asker, Request};
use super::step::Judge;
use super::{Moment, Observation, Step};
use crate::canvas::{Piece, Shown, Span, Trace, concatenate};
use crate::denoise::{Identity, Progress, Sampler, WorldModel};
use crate::scenario::Action;
use crate::scenario::fault::{Fault, StateEffect};
use crate::world::blueprint::Blueprint;
use crate::world::check::{Written, against_schema, against_state, ranges, read_free, read_slots};
use crate::world::failure::{Failure, replies_in_text};
use crate::world::forecast::{Forecast, Verdict};
use crate::world::ground::estimated_cost;
use crate::world::reply::Reply;
use crate::world::{Change, Finding, FindingKind, Grounding, Outcome};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub grounding: Grounding,
    pub sampler: Sampler,
    /// Counts retries of one call. It changes the model's draws and leaves the faults' alone.
    pub attempt: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Outcome,
    Reply,
    /// A reply that the agent never gets, written for its effect on the state.
    Unseen,
}

pub type StepWatch<'a> = dyn FnMut(Stage, Progress) -> ControlFlow<()> + 'a;

pub fn take_step(
    moment: &Moment,
    action: &Action,
    settings: &Settings,
    model: &mut dyn WorldModel,
    watch: &mut StepWatch,
) -> Result<(Step, Observation)> {
    let scenario = &moment.scenario;
    let mut steering = moment.steering.clone();
    let fired = steering.advance(scenario, action, &moment.state.data, settings.sampler.seed);
    let shadowed =
        fired.shadowed.iter().map(|directive| format!("`{directive}` was due too, but only one fault fires on a call"));
    // Each call and retry draws differently, and the same one always draws the same.
    let seed = settings.sampler.seed ^ steering.calls().rotate_left(40) ^ settings.attempt.rotate_left(20);
    let mut transition = Transition {
        asker: Asker { moment, action, fired: &fired },
        grounding: settings.grounding,
        sampler: Sampler { seed, ..settings.sampler.clone() },
        model,
        watch,
        identity: None,
        outcome_trace: None,
        findings: shadowed.map(|message| Finding::new(FindingKind::DirectiveIgnored, message)).collect(),
    };

    let objection = scenario.objection(action);
    let tool = scenario.tool(&action.name).filter(|_| objection.is_none());
    let mut forecast = tool.map(|tool| Forecast::new(scenario, tool, action, &moment.state)).transpose()?;
    let fault = fired
        .fault()
        .map(|kind| anyhow::Ok((kind, scenario.fault(kind).with_context(|| format!("unknown fault `{kind}`"))?)))
        .transpose()?;
    let (judge, ending) = match (fault, &mut forecast, &objection) {
        (Some((kind, fault)), forecast, _) => (Judge::Fault, transition.inject(kind, fault, forecast.as_mut())?),
        (None, Some(forecast), _) => transition.play(forecast)?,
        (None, None, objection) => {
            let objection = objection.as_ref().context("a call with no objection has a tool")?;
            (
                Judge::Arguments,
                transition.fail(&Failure::objected(objection, scenario, action), None, Grounding::State)?,
            )
        }
    };

    let Transition { identity, outcome_trace, mut findings, .. } = transition;
    findings.extend(ending.findings);
    let spans = ending.spans.into_iter().filter(|span| !span.text.is_empty()).collect();
    let step = Step {
        action: action.clone(),
        parallel: false,
        outcome: ending.outcome,
        judge,
        fault: fired.fault().map(str::to_owned),
        firings: fired.firings,
        changes: ending.changes,
        state_shown: ending.state_shown,
        outcome_trace,
        trace: ending.trace,
        settings: settings.clone(),
        model: identity,
        steering_before: moment.steering.clone(),
        steering,
    };
    Ok((step, Observation { spans, findings }))
}

struct Transition<'a, 'w> {
    asker: Asker<'a>,
    grounding: Grounding,
    sampler: Sampler,
    model: &'a mut dyn WorldModel,
    watch: &'a mut StepWatch<'w>,
    identity: Option<Identity>,
    outcome_trace: Option<Trace>,
    findings: Vec<Finding>,
}

/// A written reply and what follows from it.
struct Ending {
    outcome: Outcome,
    /// One for each piece of the canvas.
    spans: Vec<Span>,
    trace: Trace,
    state_shown: Vec<String>,
    changes: Vec<Change>,
    findings: Vec<Finding>,
}

impl Transition<'_, '_> {
    /// A call that no fault interrupts.
    fn play(&mut self, forecast: &mut Forecast) -> Result<(Judge, Ending)> {
        let (judge, outcome) = match (&forecast.verdict, self.grounding) {
            (_, Grounding::None) => (Judge::Model, self.ask_outcome(forecast)?),
            (Verdict::Allowed, _) => (Judge::Preconditions, Outcome::Ok),
            (Verdict::Refused(_), _) => (Judge::Preconditions, Outcome::Error),
            (Verdict::Present, Grounding::State) => (Judge::State, Outcome::Ok),
            (Verdict::Absent(_), Grounding::State) => (Judge::State, Outcome::Error),
            _ => (Judge::Model, self.ask_outcome(forecast)?),
        };
        let disagreement = match (&forecast.verdict, outcome) {
            (Verdict::Allowed, Outcome::Error) => {
                Some("the model refused a call that its preconditions allow".to_owned())
            }
            (Verdict::Present, Outcome::Error) => {
                Some("the model refused to show a record that is in the state".to_owned())
            }
            (Verdict::Refused(failure), Outcome::Ok) => {
                Some(format!("the model allowed a call that fails with {}", failure.reason))
            }
            (Verdict::Absent(_), Outcome::Ok) => {
                Some("the model answered for a record that was not in the state".to_owned())
            }
            _ => None,
        };
        self.findings.extend(disagreement.map(|message| Finding::new(FindingKind::Outcome, message)));
        let Asker { moment, action, .. } = self.asker;
        let ending = match (&forecast.verdict, outcome) {
            (Verdict::Refused(_), Outcome::Ok) => self.write(self.free_canvas(), Some(forecast), None, Stage::Reply)?.0,
            (_, Outcome::Ok) => self.succeed(forecast, Stage::Reply)?,
            (Verdict::Refused(failure) | Verdict::Absent(failure), _) if judge != Judge::Model => {
                self.fail(failure, Some(forecast), self.grounding)?
            }
            _ => self.fail(&Failure::judged(&moment.scenario, action), Some(forecast), self.grounding)?,
        };
        self.findings.append(&mut forecast.findings);
        Ok((judge, ending))
    }

    fn inject(&mut self, kind: &str, fault: &Fault, mut forecast: Option<&mut Forecast>) -> Result<Ending> {
        let Asker { moment, action, .. } = self.asker;
        let mut changes = Vec::new();
        let may_write =
            |forecast: &&mut Forecast| !matches!(forecast.verdict, Verdict::Refused(_) | Verdict::Absent(_));
        if let Some(forecast) =
            forecast.as_deref_mut().filter(may_write).filter(|_| fault.state != StateEffect::Unchanged)
        {
            changes = if forecast.change_needs_model() {
                self.succeed(forecast, Stage::Unseen)?.changes
            } else {
                forecast.changes(&[], None)?
            };
        }
        let failure = Failure::injected(kind, fault, &moment.scenario, action, &moment.state.data)?;
        // The fault pins its own structure, even where nothing else is anchored.
        let grounding = if self.grounding == Grounding::None { Grounding::Schema } else { self.grounding };
        Ok(Ending { changes, ..self.fail(&failure, forecast.as_deref(), grounding)? })
    }

    fn ask_outcome(&mut self, forecast: &Forecast) -> Result<Outcome> {
        let Request { prompt, blueprint, .. } = self.asker.outcome(forecast, &|text| self.model.cost(text));
        let filled = self
            .model
            .fill(&prompt, &blueprint.canvas, &self.sampler, &mut |progress| (self.watch)(Stage::Outcome, progress))?;
        self.identity = Some(filled.by);
        self.outcome_trace = Some(filled.trace);
        self.findings.extend(blueprint.findings);
        Ok(if filled.answers == [Outcome::Ok.word()] { Outcome::Ok } else { Outcome::Error })
    }

    fn fail(&mut self, failure: &Failure, forecast: Option<&Forecast>, grounding: Grounding) -> Result<Ending> {
        let structure = self.structure(failure.reply.clone(), grounding);
        let blueprint = if grounding == Grounding::None { self.free_canvas() } else { structure };
        let (mut ending, blueprint) = self.write(blueprint, forecast, Some(failure), Stage::Reply)?;
        ending.findings.extend(against_state(&read_slots(&blueprint, &ending.spans)));
        if matches!(failure.reply, Reply::Json(_)) {
            ending.findings.extend(against_schema(&concatenate(&ending.spans), None, &[]));
        }
        Ok(ending)
    }

    fn succeed(&mut self, forecast: &mut Forecast, stage: Stage) -> Result<Ending> {
        let reply = forecast.reply(self.asker.moment.replies.get(&self.asker.action.name))?;
        let in_json = matches!(reply, Reply::Json(_));
        let structure = self.structure(reply, self.grounding);
        let is_free = self.grounding == Grounding::None;
        let (mut ending, _) =
            self.write(if is_free { self.free_canvas() } else { structure.clone() }, Some(forecast), None, stage)?;
        let text = concatenate(&ending.spans);
        let written = if is_free { read_free(&structure, &text) } else { read_slots(&structure, &ending.spans) };
        if in_json {
            ending.findings.extend(against_schema(&text, forecast.tool.returns.as_ref(), &written));
        }
        ending.findings.extend(against_state(&written));
        if is_free {
            ending.findings.extend(left_out(&structure, &written, &text, in_json));
        }
        let values: Vec<_> = written.into_iter().map(|written| (written.field, written.value)).collect();
        match forecast.changes(&values, serde_json::from_str(&text).ok().as_ref()) {
            Ok(changes) => ending.changes = changes,
            Err(error) => {
                ending.findings.push(Finding::new(FindingKind::Effect, format!("the state is unchanged: {error:#}")))
            }
        }
        Ok(ending)
    }

    fn structure(&self, reply: Reply, grounding: Grounding) -> Blueprint {
        Blueprint::new(reply, &self.asker.fired.pins(), grounding, &self.asker.moment.state.data)
    }

    fn free_canvas(&self) -> Blueprint {
        Blueprint::free(&self.asker.fired.pins(), !replies_in_text(&self.asker.moment.scenario, self.asker.action))
    }

    /// Has the model fill a canvas, if it has any slots.
    fn write(
        &mut self,
        blueprint: Blueprint,
        forecast: Option<&Forecast>,
        failure: Option<&Failure>,
        stage: Stage,
    ) -> Result<(Ending, Blueprint)> {
        let needs_model = blueprint.needs_model();
        let cost = |text: &str| if needs_model { self.model.cost(text) } else { estimated_cost(text) };
        let Request { prompt, mut blueprint, state_shown } = self.asker.reply(blueprint, forecast, failure, &cost);
        let mut findings = std::mem::take(&mut blueprint.findings);
        findings.retain(|finding| !self.findings.contains(finding));
        let (spans, trace) = if needs_model {
            let filled = self
                .model
                .fill(&prompt, &blueprint.canvas, &self.sampler, &mut |progress| (self.watch)(stage, progress))?;
            self.identity = Some(filled.by);
            let spans = blueprint.canvas.spans(&filled.answers);
            let cut = |&piece: &usize| Finding {
                span: Some(ranges(&spans)[piece].clone()),
                ..Finding::new(FindingKind::Budget, "this value reached the output budget and was cut short")
            };
            findings.extend(filled.cut_short.iter().map(cut));
            (spans, filled.trace)
        } else {
            let spans = blueprint.canvas.spans(&[]);
            let unread = self
                .asker
                .fired
                .tellings()
                .map(|text| format!("the model wrote nothing here, so it could not follow `{text}`"));
            findings.extend(unread.map(|message| Finding::new(FindingKind::DirectiveIgnored, message)));
            (spans.clone(), Trace { start: spans.into_iter().map(Shown::Anchor).collect(), frames: Vec::new() })
        };
        let outcome = if failure.is_some() { Outcome::Error } else { Outcome::Ok };
        Ok((Ending { outcome, spans, trace, state_shown, changes: Vec::new(), findings }, blueprint))
    }
}

/// Known values that a free reply does not hold.
fn left_out(structure: &Blueprint, written: &[Written], text: &str, in_json: bool) -> Option<Finding> {
    let known = structure.fields.iter().filter(|field| matches!(structure.canvas.pieces[field.piece], Piece::Slot(_)));
    let missing = known.filter_map(|field| Some((field, field.expected.as_ref()?))).filter(|(field, expected)| {
        if in_json {
            written.iter().all(|written| written.field.path != field.path)
        } else {
            !text.contains(&expected.to_text())
        }
    });
    let paths: Vec<_> = missing.map(|(field, _)| field.path.to_string()).collect();
    let message = format!("the reply lacks the state's {}", crate::text::abbreviate(&paths.join(", "), 120));
    (!paths.is_empty()).then(|| Finding::new(FindingKind::State, message))
}
