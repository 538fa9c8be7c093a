//! What is particular to a step that a shell, a screen or a search runs: what it needs of the model, and faults that act on files.

use anyhow::Result;

use super::EpisodeState;
use super::question::{Anchoring, ReplyForm, Situation, Stage};
use super::step::DecidedBy;
use super::transition::Transition;
use super::written::WrittenReply;
use crate::sim::scenario::fault::StateEffect;
use crate::sim::scenario::{Data, Domain, Scenario};
use crate::sim::shell::OBSTACLES;
use crate::sim::world::enactment::{Background, EngineTool, Invention, Need};
use crate::sim::world::forecast::Forecast;
use crate::sim::world::{Grounding, Outcome};

impl ReplyForm {
    pub(super) fn of_need(need: &Need) -> Self {
        Self {
            stage: Stage::Reply,
            structure: need.structure.clone(),
            anchoring: Anchoring::Required,
            in_json: need.in_json,
            has_note: false,
            failure: need.failure.clone(),
        }
    }
}

impl EpisodeState {
    /// The world as the model reads it for a need. `None` if that is all of it.
    pub(super) fn reduced_to(&self, background: &Background) -> Option<Self> {
        let (state, turns, domain) = match background {
            Background::Everything => return None,
            Background::History(state) => (state.clone(), self.turns.clone(), self.scenario.domain),
            Background::Nothing => (Data::empty_map(), Vec::new(), Domain::Tools),
        };
        let mut scenario = Scenario::clone(&self.scenario);
        scenario.task.clear();
        scenario.rules.clear();
        scenario.state = state;
        scenario.domain = domain;
        let seen = if turns.is_empty() { Vec::new() } else { self.seen.clone() };
        Some(Self { turns, seen, ..Self::start(scenario.into()) })
    }
}

impl<'a> Transition<'a> {
    /// A call that a fault stops before it runs needs nothing.
    pub(super) fn need(&self) -> Option<&Need> {
        let is_stopped =
            self.fault.is_some_and(|(_, fault)| fault.payload.is_none() && fault.state == StateEffect::Unchanged);
        self.call.as_ref().ok()?.need.as_ref().filter(|_| !is_stopped)
    }

    fn enact(&self, obstacle: Option<&str>) -> Result<Option<Forecast<'a>>> {
        let Situation { episode_state, action, .. } = self.situation;
        let Ok(Forecast { tool, .. }) = self.call else { return Ok(None) };
        let invention = |reply: &WrittenReply| Invention {
            text: reply.text(),
            values: reply.written().into_iter().map(|written| (written.field.clone(), written.value)).collect(),
        };
        let written = self.inventions.iter().map(invention).collect();
        Forecast::enacted(&episode_state.scenario, tool, action, &episode_state.state, obstacle, written).map(Some)
    }

    /// Runs the engine again with this answer. Its reply then holds the model's own text, so the model is not asked to copy it.
    pub(super) fn take_invention(&mut self, reply: WrittenReply) -> Result<()> {
        self.inventions.push(reply);
        if let Some(forecast) = self.enact(None)? {
            self.call = Ok(forecast);
        }
        self.grounding = Grounding::State;
        let has_failed = self.call.as_ref().is_ok_and(|forecast| forecast.failure().is_some());
        let as_enacted = (DecidedBy::Assumption, if has_failed { Outcome::Error } else { Outcome::Ok });
        self.outcome = self.outcome_by_code().filter(|_| self.fault.is_some()).or(Some(as_enacted));
        Ok(())
    }

    /// A fault such as `disk_full` fails the command's own use of a file, if it makes one.
    pub(super) fn meet_obstacle(&mut self) -> Result<()> {
        let is_shell = self.call.as_ref().is_ok_and(|forecast| forecast.tool.engine == Some(EngineTool::Bash));
        let fault = self
            .fault
            .map(|(_, fault)| fault)
            .filter(|fault| fault.state == StateEffect::Unchanged && fault.text.is_none());
        let Some(errno) =
            fault.and_then(|fault| fault.errno.as_deref()).filter(|errno| is_shell && OBSTACLES.contains(errno))
        else {
            return Ok(());
        };
        if let Some(forecast) = self.enact(Some(errno))?.filter(has_met_obstacle) {
            self.call = Ok(forecast);
        }
        Ok(())
    }

    /// The forecast, if the fault has acted inside the command.
    pub(super) fn obstructed(&self) -> Option<&Forecast<'a>> {
        self.call.as_ref().ok().filter(|forecast| has_met_obstacle(forecast))
    }
}

fn has_met_obstacle(forecast: &Forecast) -> bool {
    forecast.enactment.as_ref().is_some_and(|enactment| enactment.met_obstacle)
}
