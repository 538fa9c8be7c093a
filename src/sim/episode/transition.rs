//! One step: steer, settle the outcome, build the canvas, denoise, check.

use std::ops::ControlFlow;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::draft::Draft;
use super::hold::Hold;
use super::injection::StaleView;
use super::open_world::Call;
use super::request::Asker;
use super::step::Judge;
use super::{Moment, Observation, Step};
use crate::model::denoise::{Filled, Identity, Progress, Sampler, WorldModel};
use crate::sim::canvas::{PromptFormat, Trace};
use crate::sim::scenario::Action;
use crate::sim::scenario::fault::Damage;
use crate::sim::world::check::{headline, repeated_error};
use crate::sim::world::failure::{Failure, claimed_success};
use crate::sim::world::forecast::{Forecast, Verdict};
use crate::sim::world::{Finding, FindingKind, Grounding, Outcome};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub grounding: Grounding,
    pub sampler: Sampler,
    /// Counts retries of one call. It changes the model's draws and leaves the faults' alone.
    pub attempt: u64,
    /// The model gives the outcome even where preconditions would, so that a pinned status can decide it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub outcome_first: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hold: Option<Box<Hold>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Outcome,
    Reply,
    /// A reply that the agent never gets, written for its effect on the state.
    Unseen,
}

pub type StepWatch<'a> = dyn FnMut(Stage, Progress) -> ControlFlow<()> + 'a;

pub fn take_step_unwatched(
    moment: &Moment,
    action: &Action,
    settings: &Settings,
    model: &mut dyn WorldModel,
) -> Result<(Step, Observation)> {
    take_step(moment, action, settings, model, &mut |_, _| ControlFlow::Continue(()))
}

pub fn take_step(
    moment: &Moment,
    action: &Action,
    settings: &Settings,
    model: &mut dyn WorldModel,
    watch: &mut StepWatch,
) -> Result<(Step, Observation)> {
    let (scenario, mut steering) = (&moment.scenario, moment.steering.clone());
    let fired = steering.advance(scenario, action, &moment.state.data, settings.sampler.seed);
    let definition = |kind| scenario.fault(kind).with_context(|| format!("unknown fault `{kind}`"));
    let fault = fired.fault().map(|kind| definition(kind).map(|fault| (kind, fault))).transpose()?;
    let reads_stale = fault.is_some_and(|(_, fault)| fault.payload == Some(Damage::StaleRead));
    let stale = reads_stale.then(|| StaleView::find(moment, action)).flatten();
    let seen = stale.as_ref().map_or(moment, |stale| &stale.moment);
    let mut call = seen.forecast(action, &|| model.abilities().prompt)?;
    let is_told = call.is_ok() && fired.tellings().next().is_some();
    let format = if is_told { model.abilities().prompt } else { PromptFormat::default() };
    let asker = Asker { moment: seen, action, fired: &fired, format };

    let shadowed =
        fired.shadowed.iter().map(|directive| format!("`{directive}` was due too, but only one fault fires on a call"));
    // Each call and retry draws differently, and the same one always draws the same.
    let seed = settings.sampler.seed ^ steering.calls().rotate_left(40) ^ settings.attempt.rotate_left(20);
    let mut transition = Transition {
        grounding: match (settings.grounding, fault, &call) {
            // A fault pins its own structure, even where nothing else is anchored.
            (Grounding::None, Some(_), _) => Grounding::Schema,
            (_, None, Err(_)) => Grounding::State,
            // Free text may ask for any value to change.
            (Grounding::State, ..) if asker.is_steered() => Grounding::Schema,
            (chosen, ..) => chosen,
        },
        asker,
        sampler: Sampler { seed, ..settings.sampler.clone() },
        settings,
        model,
        watch,
        identity: None,
        outcome_trace: None,
        whole_reply: None,
        broken_rule: None,
        warns: false,
        findings: shadowed.map(|message| Finding::new(FindingKind::DirectiveIgnored, message)).collect(),
    };
    let (judge, (draft, mut observation)) = match fault {
        Some(fault) => (Judge::Fault, transition.inject(fault, &mut call, stale.as_ref())?),
        None => {
            let (judge, draft) = transition.play(&mut call)?;
            let observation = draft.checked(&transition.asker)?;
            (judge, (draft, observation))
        }
    };

    let Transition { identity, outcome_trace, mut findings, .. } = transition;
    findings.extend(call.into_iter().flat_map(|forecast| forecast.findings));
    findings.retain(|finding| !observation.findings.contains(finding));
    observation.findings.extend(findings);
    let step = Step {
        action: action.clone(),
        parallel: false,
        outcome: draft.outcome,
        judge,
        fault: fired.fault().map(str::to_owned),
        firings: fired.firings,
        changes: draft.changes,
        state_shown: draft.state_shown,
        outcome_trace,
        trace: draft.trace,
        settings: settings.clone(),
        model: identity,
        steering_before: moment.steering.clone(),
        steering,
    };
    Ok((step, observation))
}

pub(super) struct Transition<'a, 'w> {
    pub asker: Asker<'a>,
    pub grounding: Grounding,
    pub sampler: Sampler,
    pub settings: &'a Settings,
    pub model: &'a mut dyn WorldModel,
    pub watch: &'a mut StepWatch<'w>,
    pub identity: Option<Identity>,
    pub outcome_trace: Option<Trace>,
    /// What an endpoint said when it was asked for the outcome.
    pub whole_reply: Option<Filled>,
    /// The index of a rule that the model found broken.
    pub broken_rule: Option<usize>,
    /// The model ruled that the call succeeds with a note.
    pub warns: bool,
    pub findings: Vec<Finding>,
}

impl Transition<'_, '_> {
    /// A call that no fault interrupts.
    fn play(&mut self, call: &mut Call) -> Result<(Judge, Draft)> {
        let Asker { moment, action, fired, .. } = self.asker;
        let Ok(forecast) = call else { return Ok((Judge::Arguments, self.refuse(call)?)) };
        let (judge, outcome) = match (&forecast.verdict, self.grounding) {
            (_, Grounding::None) => (Judge::Model, self.ask_outcome(forecast)?.outcome()),
            _ if self.settings.outcome_first => (Judge::Model, self.ask_outcome(forecast)?.outcome()),
            (Verdict::Allowed, _) if self.asker.is_steered() => (Judge::Model, self.ask_outcome(forecast)?.outcome()),
            (Verdict::Allowed, _) => (Judge::Preconditions, Outcome::Ok),
            (Verdict::Refused(_), _) => (Judge::Preconditions, Outcome::Error),
            (Verdict::Present, Grounding::State) => (Judge::State, Outcome::Ok),
            (Verdict::Absent(_), Grounding::State) => (Judge::State, Outcome::Error),
            _ => (Judge::Model, self.ask_outcome(forecast)?.outcome()),
        };
        let mut draft = match (&forecast.verdict, outcome) {
            (Verdict::Refused(_), Outcome::Ok) => {
                self.write(claimed_success(&moment.scenario, action), Some(forecast), None, Stage::Reply)?
            }
            (_, Outcome::Ok) => {
                let mut draft = self.succeed(forecast, Stage::Reply)?;
                draft.take_effect(forecast);
                draft
            }
            (_, Outcome::Error) => {
                let known = forecast.failure().filter(|_| judge != Judge::Model).cloned();
                self.fail(
                    &known.unwrap_or_else(|| forecast.refusal(self.broken_rule, self.asker.format)),
                    Some(forecast),
                )?
            }
        };
        let text = draft.text();
        let intended = self.settings.outcome_first && outcome == Outcome::Error;
        let finding = disagreement(&forecast.verdict, outcome).map(|finding| Finding { intended, ..finding });
        let finding = finding.filter(|_| !(self.asker.is_steered() && outcome == Outcome::Error));
        draft.findings.extend(finding.map(|finding| finding.at(headline(&text))));
        if outcome == Outcome::Error && forecast.failure().is_none() && fired.firings.is_empty() {
            draft.findings.extend(repeated_error(&moment.past, &text));
        }
        Ok((judge, draft))
    }

    /// The error that the arguments or the state call for.
    pub fn refuse(&mut self, call: &Call) -> Result<Draft> {
        let Asker { moment, action, .. } = self.asker;
        match call {
            Ok(forecast) => self.fail(forecast.failure().context("a refused call has a cause")?, Some(forecast)),
            Err(objection) => self.fail(&Failure::objected(objection, &moment.scenario, action), None),
        }
    }

    pub fn fail(&mut self, failure: &Failure, forecast: Option<&Forecast>) -> Result<Draft> {
        self.write(failure.reply.clone(), forecast, Some(failure), Stage::Reply)
    }

    pub fn succeed(&mut self, forecast: &mut Forecast, stage: Stage) -> Result<Draft> {
        let reply = forecast
            .reply_for(self.asker.moment.last_reply(&self.asker.action.name), &|| self.model.abilities().prompt)?;
        self.write(reply, Some(forecast), None, stage)
    }
}

/// Where the model's outcome is not the one that the state calls for.
fn disagreement(verdict: &Verdict, outcome: Outcome) -> Option<Finding> {
    let message = match (verdict, outcome) {
        (Verdict::Allowed, Outcome::Error) => "the model refused a call that its preconditions allow".to_owned(),
        (Verdict::Present, Outcome::Error) => "the model refused to show a record that is in the state".to_owned(),
        (Verdict::Absent(_), Outcome::Ok) => "the model answered for a record that was not in the state".to_owned(),
        (Verdict::Refused(Failure { rule: Some(rule), reason, .. }), Outcome::Ok) => {
            return Some(Finding::new(FindingKind::Rule, format!("the model broke rule {rule} ({reason})")));
        }
        (Verdict::Refused(failure), Outcome::Ok) => {
            format!("the model allowed a call that fails with {}", failure.reason)
        }
        _ => return None,
    };
    Some(Finding::new(FindingKind::Outcome, message))
}
