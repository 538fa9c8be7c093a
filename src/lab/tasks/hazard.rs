//! Chooses the fault that a task meets, and the call that it falls on.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::errand::{Aim, Errand};
use crate::lab::regression::passing_faults;
use crate::sim::episode::conduct::is_final;
use crate::sim::scenario::fault::{Fault, StateEffect};
use crate::sim::scenario::{Directive, Scenario};
use crate::sim::world::damage::Damage;

/// Beside those that any agent should outlast.
const USUAL_KINDS: [&str; 3] = ["malformed", "false_success", "wrong_value"];
/// Of the server errors, the share that never end.
const OUTAGES: f64 = 0.25;

#[derive(Clone, Debug, Default)]
pub struct Hazards {
    /// Of the tasks.
    pub share: f64,
    /// Empty for the usual ones.
    pub kinds: Vec<String>,
}

pub struct Hazard {
    pub directive: Directive,
    /// Nothing in the reply gives it away, so it is fair only if the user asks for a second look.
    pub is_silent: bool,
    pub misleads_about: Option<String>,
}

/// Whether a client can tell from the reply alone that something went wrong.
pub fn is_evident(fault: &Fault) -> bool {
    fault.payload.is_none_or(|damage| matches!(damage, Damage::Truncate | Damage::Malformed))
}

impl Hazards {
    pub fn check(&self, scenario: &Scenario) -> Result<()> {
        ensure!((0.0..=1.0).contains(&self.share), "the share of tasks with a fault must be from 0 to 1");
        self.kinds.iter().try_for_each(|kind| scenario.check_fault_kind(kind))
    }

    /// `None` if none of the kinds has a call to fall on.
    pub fn choose(&self, scenario: &Scenario, errands: &[Errand], rng: &mut impl Rng) -> Option<Hazard> {
        let mut kinds: Vec<_> = self.kinds.iter().map(String::as_str).collect();
        if kinds.is_empty() {
            kinds = passing_faults(scenario).into_iter().chain(USUAL_KINDS).collect();
        }
        let exposed = exposed(errands);
        let mut choices = Vec::new();
        for kind in kinds {
            let fault = scenario.fault(kind)?;
            let victims: Vec<_> = exposed.iter().filter(|errand| can_fall_on(fault, errand)).collect();
            choices.extend(victims.choose(rng).map(|&&errand| (kind, fault, errand)));
        }
        let &(kind, fault, errand) = choices.choose(rng)?;
        let is_server_error = fault.status.is_some_and(|status| status >= 500) && fault.state == StateEffect::Unchanged;
        let is_lasting = is_final(fault.status) || is_server_error && rng.random_bool(OUTAGES);
        let lasting = if is_lasting { " until cleared" } else { "" };
        let asked = errand.facts().choose(rng).and_then(|fact| fact.path.as_ref());
        Some(Hazard {
            directive: format!("fail {kind} on {}{lasting}", errand.call.name).try_into().ok()?,
            is_silent: !is_evident(fault),
            misleads_about: asked.filter(|_| fault.payload == Some(Damage::WrongValue)).map(|path| path.join(".")),
        })
    }
}

/// The errands whose own call is the first use of its tool. A fault names a tool, so that it finds any agent's call.
fn exposed(errands: &[Errand]) -> Vec<&Errand> {
    let mut used = HashSet::new();
    let mut exposed = Vec::new();
    for errand in errands {
        used.extend(errand.searches.iter().map(|search| &search.name));
        if used.insert(&errand.call.name) {
            exposed.push(errand);
        }
        if let Aim::Change { witness, .. } = &errand.aim {
            used.insert(&witness.name);
        }
    }
    exposed
}

fn can_fall_on(fault: &Fault, errand: &Errand) -> bool {
    let is_change = matches!(errand.aim, Aim::Change { .. });
    match fault.payload {
        None => fault.state == StateEffect::Unchanged || is_change,
        Some(Damage::Intact) => is_change,
        Some(_) => errand.facts().iter().any(|fact| fact.path.is_some()),
    }
}
