//! Everything that the next step depends on. Its size does not grow with the history.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;

use super::Step;
use super::conduct::Conduct;
use super::step::DecidedBy;
use super::turn::{HISTORY_ENTRIES, Seen, Turn};
use crate::sim::canvas::FaultedTurns;
use crate::sim::engine::Kind;
use crate::sim::scenario::action::{Message, Speaker};
use crate::sim::scenario::directive::Demand;
use crate::sim::scenario::expression::Names;
use crate::sim::scenario::{Action, Data, ErrorStyle, RefusalForm, Scenario};
use crate::sim::steer::Steering;
use crate::sim::world::check::Past;
use crate::sim::world::forecast::Forecast;
use crate::sim::world::reply::NOTE;
use crate::sim::world::reward::Reward;
use crate::sim::world::state::Author;
use crate::sim::world::{Change, Outcome, State, recorded};

const TURNS_KEPT: usize = 200;
const TURNS_CHECKED: usize = 16;
const STATES_KEPT: usize = 3;

/// A world between two calls: its records, its armed directives, and what it remembers of the latest turns.
///
/// It is never stored, and changes only by [`Self::after_step`] and [`Self::after_message`], so replaying a branch
/// rebuilds it. It is cheap to clone, since copies share whatever neither has changed.
#[derive(Clone)]
pub struct EpisodeState {
    pub scenario: Arc<Scenario>,
    pub state: State,
    pub steering: Steering,
    pub turns: Vec<Arc<Turn>>,
    /// Each has the number of the sound turn that follows it.
    pub(super) faulted_turns: Vec<Arc<Turn>>,
    /// The longer history that a chat model reads, with its faults.
    pub seen: Vec<Arc<Seen>>,
    /// Each tool's last sound reply: the shape of its next, if it declares none.
    pub(super) replies: HashMap<String, Data>,
    pub(super) past: Vec<Past>,
    /// The state before each of the last writes, for a stale read to show.
    pub(super) earlier_states: Vec<State>,
    /// Kept only if a success check reads it.
    pub(super) conduct: Option<Conduct>,
    /// What the agent has said since its last call.
    pub(super) answer: String,
}

impl EpisodeState {
    pub fn start(scenario: Arc<Scenario>) -> Self {
        let mut state = State::new(scenario.state_for(&scenario.task).unwrap_or_else(|| scenario.state.clone()));
        for (address, _) in scenario.dealt_task().iter().flat_map(|task| &task.records) {
            state.credit_to_model(address);
        }
        let steering = Steering::new(&scenario);
        Self {
            conduct: Conduct::of(&scenario),
            scenario,
            state,
            steering,
            turns: Vec::new(),
            faulted_turns: Vec::new(),
            seen: Vec::new(),
            replies: HashMap::new(),
            past: Vec::new(),
            earlier_states: Vec::new(),
            answer: String::new(),
        }
    }

    /// `observation` is the step's latest revision.
    pub fn after_step(&mut self, step: &Step, observation: &str) -> Result<()> {
        let was_open = step.outcome == Outcome::Ok && self.is_open(&step.action);
        if step.firings.iter().any(|firing| matches!(firing.directive.demand, Demand::Set(..))) {
            keep(&mut self.earlier_states, self.state.clone(), STATES_KEPT);
            for past in &mut self.past {
                past.outdated = true;
            }
        }
        for change in &step.outside_changes {
            self.state.apply(change)?;
        }
        if let Some(conduct) = &mut self.conduct {
            conduct.note_call(step, observation, &self.scenario)?;
        }
        self.answer.clear();
        let changes = self.changes_of(step, observation);
        if !changes.is_empty() {
            keep(&mut self.earlier_states, self.state.clone(), STATES_KEPT);
        }
        for change in &changes {
            if let Some(conduct) = &mut self.conduct {
                conduct.note_change(change, &self.state.data);
            }
            self.state.apply(change)?;
        }
        self.steering = step.steering.clone();
        self.state.ledger.calls_made += 1;
        let took_effect = !changes.is_empty() || step.outcome == Outcome::Ok && step.fault.is_none();
        if let Some(tool) = self.scenario.tool(&step.action.name) {
            if took_effect {
                self.state.ledger.note_call(tool, &step.action);
            } else if step.decided_by == DecidedBy::State && step.status == Some(404) {
                self.state.ledger.note_denial(tool, &step.action);
            }
        }
        if let (Outcome::Ok, None) = (step.outcome, &step.fault) {
            // Only a log can show that a tool answers in text; from the model, that is just broken JSON.
            let reply = as_data(observation, step.has_warning())
                .or_else(|| step.is_recorded().then(|| Data::Text(observation.into())));
            self.replies.extend(reply.map(|reply| (step.action.name.clone(), reply)));
        }
        if step.is_recorded() && step.outcome == Outcome::Error && self.scenario.errors != ErrorStyle::of(observation) {
            Arc::make_mut(&mut self.scenario).errors = ErrorStyle::of(observation);
        }
        let was_refused = step.outcome == Outcome::Error && step.fault.is_none() && step.action.command.is_none();
        if was_refused
            && step.is_recorded()
            && self.scenario.partial_state
            && let Some(form) = RefusalForm::after(self.scenario.refusal_form.as_ref(), observation)
        {
            Arc::make_mut(&mut self.scenario).refusal_form = Some(form);
        }
        let writes = self.scenario.tool(&step.action.name).is_some_and(|tool| !tool.is_read_only());
        if writes && (step.outcome == Outcome::Ok || !step.changes.is_empty()) {
            for past in &mut self.past {
                past.outdated = true;
            }
        }
        let action = step.action.clone();
        let outcome = step.outcome;
        let faulted = step.fault.is_some();
        let past = Past { action, observation: observation.into(), outcome, faulted, outdated: false };
        keep(&mut self.past, past, TURNS_CHECKED);
        keep(&mut self.seen, Arc::new(Seen::Call(step.action.clone(), observation.into())), HISTORY_ENTRIES);
        // A model that reads a forced fault tends to repeat it. One that never does recovers for certain.
        if faulted {
            let turn = Turn { number: self.next_number(), ..Turn::call(&step.action, observation) };
            keep(&mut self.faulted_turns, Arc::new(turn), HISTORY_ENTRIES);
        } else {
            let was_told =
                step.firings.iter().any(|firing| matches!(firing.directive.demand, Demand::Pin(_) | Demand::Tell(_)));
            let mut turn = Turn::call(&step.action, observation);
            turn.was_open = was_open;
            turn.was_made_to_fail = was_told && outcome == Outcome::Error;
            self.remember(turn);
        }
        Ok(())
    }

    /// A recorded step does not store its changes: they follow from its tool's effects, or from its reply.
    pub fn changes_of(&self, step: &Step, observation: &str) -> Vec<Change> {
        let is_sound = step.is_recorded() && step.outcome == Outcome::Ok && step.fault.is_none();
        if is_sound { self.changes_implied(&step.action, observation) } else { step.changes.clone() }
    }

    pub(super) fn changes_implied(&self, action: &Action, observation: &str) -> Vec<Change> {
        let Some(tool) = self.scenario.tool(&action.name) else { return Vec::new() };
        let reply = serde_json::from_str(observation).ok();
        let by_reply =
            |reply| recorded::changes_of_shown(&self.scenario, tool, reply, &self.state, Author::Log).ok()?;
        let declared = || Forecast::new(&self.scenario, tool, action, &self.state)?.changes(&[], None);
        // The log's own ids and times stand, where the rules would have made up others.
        if let Some(shown) = reply.as_ref().and_then(by_reply) {
            let made = if tool.is_read_only() { Vec::new() } else { declared().unwrap_or_default() };
            return recorded::changes_of_created(tool, made, shown).unwrap_or_default();
        }
        let deletes = tool.operation.as_ref().is_some_and(|operation| operation.kind == Kind::Delete);
        // A log need not fit its scenario, and where it does not, the state stays as it is.
        let changes = (tool.effects.is_some() || tool.engine.is_some() || deletes).then(declared).and_then(Result::ok);
        let shown = || recorded::changes(&self.scenario, tool, action, reply.as_ref()?, &self.state, Author::Log).ok();
        changes.or_else(shown).unwrap_or_default()
    }

    /// `None` for a scenario with no success checks.
    pub fn reward(&self) -> Option<Reward> {
        Reward::of(&self.scenario, &self.state, &self.names())
    }

    /// What a success check can read.
    pub fn names(&self) -> Names {
        let mut names = Names::default();
        names.set("state", &self.state.data, None);
        names.set("initial", &self.scenario.state, None);
        names.set("answer", &Data::text(&self.answer), None);
        if let Some(conduct) = &self.conduct {
            conduct.add_names(&mut names, &self.state.data);
        }
        names
    }

    /// The places that calls have changed. Empty unless a success check reads the agent's conduct.
    pub fn changed(&self) -> Vec<String> {
        self.conduct.as_ref().map(|conduct| conduct.changed(&self.state.data)).unwrap_or_default()
    }

    /// Times make one run differ from the next, so a step keeps its own only where a check reads the calls.
    pub fn reads_calls(&self) -> bool {
        self.conduct.is_some()
    }

    pub fn last_reply(&self, tool: &str) -> Option<&Data> {
        self.replies.get(tool)
    }

    pub fn past(&self) -> &[Past] {
        &self.past
    }

    pub fn after_message(&mut self, message: &Message) {
        if message.speaker == Speaker::Agent {
            self.answer.clone_from(&message.text);
        }
        keep(&mut self.seen, Arc::new(Seen::Message(message.clone())), HISTORY_ENTRIES);
        let is_from_user = message.speaker == Speaker::User;
        let turn = if self.turns.is_empty() && is_from_user { Turn::opening } else { Turn::message };
        if is_from_user
            && self.state.ledger.calls_made == 0
            && let Some(state) = self.scenario.state_for(&message.text)
        {
            self.state = State::new(state);
        }
        self.remember(turn(&message.to_string()));
    }

    pub fn remember(&mut self, mut turn: Turn) {
        turn.number = self.next_number();
        keep(&mut self.turns, Arc::new(turn), TURNS_KEPT);
    }

    fn next_number(&self) -> usize {
        self.turns.last().map_or(0, |last| last.number + usize::from(!last.is_opening))
    }

    /// The turns that a model may read, in order.
    pub fn readable_turns(&self, faulted_turns: FaultedTurns) -> Vec<&Turn> {
        let sound = self.turns.iter().map(Arc::as_ref);
        if faulted_turns.are_hidden() {
            return sound.filter(|turn| !turn.was_made_to_fail).collect();
        }
        let mut turns: Vec<_> = self.faulted_turns.iter().map(Arc::as_ref).chain(sound).collect();
        turns.sort_by_key(|turn| (!turn.is_opening, turn.number));
        turns
    }
}

/// A warning's note is no part of the shape of a tool's replies.
pub(super) fn as_data(observation: &str, has_warning: bool) -> Option<Data> {
    let mut reply: Data = serde_json::from_str(observation).ok()?;
    if has_warning && reply.child(&NOTE.into()).is_some() {
        reply.put(&[NOTE.into()], None).ok()?;
    }
    Some(reply)
}

fn keep<T>(latest: &mut Vec<T>, item: T, most: usize) {
    latest.push(item);
    latest.drain(..latest.len().saturating_sub(most));
}
