//! A call on which a fault fires. The fault settles the outcome and what becomes of the state.

use std::collections::HashSet;

use anyhow::Result;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::question::Situation;
use super::step::SoundReply;
use super::transition::{Response, Transition};
use super::written::WrittenReply;
use super::{EpisodeState, Observation};
use crate::sim::canvas::Source;
use crate::sim::scenario::Action;
use crate::sim::scenario::fault::{Fault, StateEffect};
use crate::sim::world::blueprint::Blueprint;
use crate::sim::world::damage::{Damage, Sound};
use crate::sim::world::enactment::EngineTool;
use crate::sim::world::failure::{Failure, claimed_success, own_reply};
use crate::sim::world::forecast::Forecast;
use crate::sim::world::{Change, Finding, FindingKind, Grounding, Outcome, State, check};

/// A read that is answered from before a write.
pub struct StaleView {
    pub episode_state: EpisodeState,
    /// What the reply should have been.
    truth: Blueprint,
}

impl StaleView {
    /// The newest earlier state in which this read had another answer.
    pub fn find(episode_state: &EpisodeState, action: &Action) -> Option<Self> {
        let scenario = &episode_state.scenario;
        let tool = scenario.tool_for(action).ok().filter(|tool| tool.is_read_only() || tool.engine.is_some())?;
        let answer = |state: &State| {
            let mut forecast =
                Forecast::new(scenario, tool, action, state).ok().filter(|forecast| !forecast.writes())?;
            let reply =
                forecast.failure().map(|failure| failure.reply.clone()).or_else(|| forecast.reply(None).ok())?;
            Some(Blueprint::new(reply, &[], Grounding::State, &state.data))
        };
        let truth = answer(&episode_state.state)?;
        let state = episode_state
            .earlier_states
            .iter()
            .rfind(|state| answer(state).is_some_and(|old| old.canvas != truth.canvas))?;
        Some(Self {
            episode_state: EpisodeState { state: state.clone(), past: Vec::new(), ..episode_state.clone() },
            truth,
        })
    }
}

impl Transition<'_> {
    pub fn faulted_response(&mut self, (kind, fault): (&str, &Fault)) -> Result<Response> {
        let Situation { episode_state, action, .. } = self.situation;
        let scenario = &episode_state.scenario;
        let state = &episode_state.state.data;
        match (fault.payload, own_reply(fault, scenario, action, state)?) {
            (None, _) => Failure::injected(kind, fault, scenario, action, state).map(Response::Failure),
            (Some(_), Some(reply)) => Ok(Response::Success(reply)),
            // A false success is one whether or not the call could succeed.
            (Some(Damage::Intact), None) if fault.state == StateEffect::Unchanged => {
                let has_record = self.call.as_ref().is_ok_and(|forecast| !forecast.lacks_record());
                let success = has_record.then(|| self.success().ok()).flatten();
                Ok(success.unwrap_or_else(|| Response::Success(claimed_success(scenario, action))))
            }
            _ if self.call.as_ref().is_ok_and(|forecast| forecast.failure().is_none()) => self.success(),
            _ => self.refusal(),
        }
    }

    pub fn misleads(&self) -> bool {
        self.fault.is_some_and(|(_, fault)| fault.payload == Some(Damage::WrongValue))
    }

    /// The call's forecast, if it is a write that would succeed.
    pub fn sound_write(&self) -> Option<&Forecast<'_>> {
        self.call.as_ref().ok().filter(|forecast| forecast.writes())
    }

    /// Whether the write goes through, and the fault keeps its reply from the agent.
    pub fn needs_unseen_reply(&self, fault: &Fault) -> bool {
        let is_own_reply = fault.payload.is_some() && fault.result.is_none() && fault.text.is_none();
        fault.state != StateEffect::Unchanged && !is_own_reply && self.sound_write().is_some()
    }

    /// `reply` is the call's own, before any damage.
    pub fn sound_reply(&self, fault: &Fault, reply: &WrittenReply) -> Option<SoundReply> {
        let is_kept = self.misleads() || self.sound_write().is_some() && fault.state != StateEffect::Unchanged;
        let forecast = self.call.as_ref().ok().filter(|_| is_kept)?;
        Some(SoundReply { text: reply.text(), headers: forecast.headers().to_vec() })
    }

    pub fn conclude_fault(
        &self,
        (kind, fault): (&str, &Fault),
        reply: &mut WrittenReply,
        mut unseen: Option<WrittenReply>,
    ) -> Result<Observation> {
        match self.sound_write() {
            Some(forecast) if fault.state != StateEffect::Unchanged => {
                self.write_through(unseen.as_mut().unwrap_or(reply), forecast, fault.state)?;
                reply.changes.extend(unseen.into_iter().flat_map(|unseen| unseen.changes));
            }
            None if fault.state == StateEffect::AppliedTwice => {
                let message = format!("this call writes nothing, so {kind} had nothing to repeat");
                reply.findings.push(Finding::new(FindingKind::DirectiveIgnored, message));
            }
            _ => {}
        }
        let mut observation = reply.checked(&self.situation)?;
        // The model's own slips stay open; a rule that the fault itself breaks is the point of it.
        for finding in &mut observation.findings {
            finding.intended = finding.kind == FindingKind::Rule;
        }
        if let Some(damage) = fault.payload.filter(|damage| !matches!(damage, Damage::Intact | Damage::WrongValue)) {
            self.damage(reply, &mut observation, damage, self.inputs.stale.as_ref());
            if self.inputs.stale.is_none() && reply.text().is_empty() && observation.text().is_empty() {
                let message = format!("this call prints nothing, so {kind} had nothing to damage");
                observation.findings.push(Finding::new(FindingKind::DirectiveIgnored, message));
            }
        }
        Ok(observation)
    }

    fn write_through(&self, reply: &mut WrittenReply, forecast: &Forecast, effect: StateEffect) -> Result<()> {
        let Situation { episode_state, action, .. } = self.situation;
        reply.take_effect(forecast);
        if effect == StateEffect::AppliedTwice {
            let mut state = episode_state.state.clone();
            // A second tap lands where the first did.
            let stays = |change: &Change| {
                forecast.enactment.is_none() || !EngineTool::POSITION.contains(&change.address.first(1).name())
            };
            for change in reply.changes.iter().filter(|change| stays(change)) {
                state.apply(change)?;
            }
            // The copy skips the preconditions, as a write that races its twin does. It still needs its record.
            let again = Forecast::new(&episode_state.scenario, forecast.tool, action, &state).ok();
            let changes = again.filter(|again| !again.lacks_record()).and_then(|again| reply.effects(&again).ok());
            reply.changes.extend(changes.into_iter().flatten().filter(stays));
        }
        Ok(())
    }

    /// Edits the sound reply, then checks it again to show what the fault did.
    fn damage(&self, reply: &WrittenReply, observation: &mut Observation, damage: Damage, stale: Option<&StaleView>) {
        let Situation { episode_state, action, .. } = self.situation;
        if stale.is_none() {
            let text = reply.text();
            let written = reply.written();
            let last_page = check::last_page(&episode_state.past, action);
            let sound = Sound { text: &text, written: &written, state: &episode_state.state.data, last_page };
            let edits = sound.edits(damage, &mut ChaCha8Rng::seed_from_u64(self.inputs.seed()));
            *observation = observation.edited(&edits, Source::Directive);
        }
        let text = observation.text();
        let truth = stale.map_or(&reply.form.structure, |stale| &stale.truth);
        let written = if reply.form.in_json { check::read_free(truth, &text) } else { Vec::new() };
        let mut found = check::against_structure(truth, &text, reply.form.in_json);
        if reply.form.in_json && reply.form.outcome() == Outcome::Ok {
            let mut drift = check::against_history(&episode_state.past, action, &text, &written);
            found.extend(drift.extract_if(.., |finding| finding.kind == FindingKind::PaginationDrift));
        }
        // Once a list has shifted, every value in it differs from the state's.
        if damage != Damage::PaginationDrift {
            found.extend(check::against_state(&written));
        }
        if reply.form.in_json {
            found.extend(check::against_schema(&text, reply.returns(&self.situation)));
        }
        let said: HashSet<_> = observation.findings.iter().map(|old| &old.message).collect();
        found.retain(|new| !said.contains(&new.message));
        observation.findings.extend(found.into_iter().map(|finding| Finding {
            intended: true,
            correction: None,
            ..finding
        }));
    }
}
