//! Everything that the next step depends on. Its size does not grow with the history.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;

use super::Step;
use crate::scenario::action::Message;
use crate::scenario::{Data, Scenario};
use crate::steer::Steering;
use crate::world::ground::Turn;
use crate::world::{Outcome, State};

const TURNS_READ: usize = 2;

/// Cheap to clone, so the model's thread can work on a copy.
#[derive(Clone)]
pub struct Moment {
    pub scenario: Arc<Scenario>,
    pub state: State,
    pub steering: Steering,
    pub(crate) turns: Vec<Turn>,
    /// Each tool's last sound reply: the shape of its next, if it declares none.
    pub(super) replies: HashMap<String, Data>,
}

impl Moment {
    pub fn start(scenario: Arc<Scenario>) -> Self {
        let (state, steering) = (State::new(scenario.state.clone()), Steering::new(&scenario));
        Self { scenario, state, steering, turns: Vec::new(), replies: HashMap::new() }
    }

    /// `observation` is the step's latest revision.
    pub fn after_step(&mut self, step: &Step, observation: &str) -> Result<()> {
        step.changes.iter().try_for_each(|change| self.state.apply(change))?;
        self.steering = step.steering.clone();
        if let (Outcome::Ok, None, Ok(reply)) = (step.outcome, &step.fault, serde_json::from_str(observation)) {
            self.replies.insert(step.action.name.clone(), reply);
        }
        self.remember(Turn::call(&step.action, observation));
        Ok(())
    }

    pub fn after_message(&mut self, message: &Message) {
        self.remember(Turn::message(&message.to_string()));
    }

    pub fn remember(&mut self, turn: Turn) {
        self.turns.push(turn);
        self.turns.drain(..self.turns.len().saturating_sub(TURNS_READ));
    }
}
