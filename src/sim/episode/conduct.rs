//! What an agent has done in an episode, as a success check reads it.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use indexmap::IndexSet;

use super::Step;
use crate::sim::scenario::expression::Names;
use crate::sim::scenario::{Address, Data, Key, Scenario};
use crate::sim::world::state::Author;
use crate::sim::world::{Change, Outcome};

/// An agent that has met a fault this often in a row may give up.
pub const PATIENCE: usize = 3;

/// Whether an error of this status will come again however long the agent waits.
pub fn is_final(status: Option<u16>) -> bool {
    matches!(status, Some(401 | 403))
}

/// Copies share its lists.
#[derive(Clone)]
pub(super) struct Conduct {
    calls: Data,
    /// The seconds that the last reply asked the agent to wait.
    asked_wait: Option<u64>,
    /// By tool, the faults since its last call that had none.
    faults_in_a_row: BTreeMap<String, usize>,
    writes: Arc<Vec<Write>>,
}

/// The first write to a place.
#[derive(Clone)]
struct Write {
    address: Address,
    before: Option<Data>,
    /// A new record goes by its collection, since its id may depend on the order of the calls.
    place: Address,
}

impl Conduct {
    /// `None` unless a check reads it.
    pub fn of(scenario: &Scenario) -> Option<Self> {
        let mut names = scenario.success.iter().flat_map(|goal| goal.check.names());
        names.any(|name| ["calls", "changed", "blocked"].contains(&name.as_str())).then(|| Self {
            calls: Data::list([]),
            asked_wait: None,
            faults_in_a_row: BTreeMap::new(),
            writes: Arc::default(),
        })
    }

    pub fn note_call(&mut self, step: &Step, observation: &str, scenario: &Scenario) -> Result<()> {
        let too_soon = step.waited.zip(self.asked_wait).is_some_and(|(waited, asked)| waited < asked as f64);
        self.asked_wait = step.retry_after(observation, scenario);
        let faults = self.faults_in_a_row.entry(step.action.name.clone()).or_default();
        if step.fault.is_none() || step.outcome == Outcome::Ok {
            *faults = 0;
        } else if is_final(step.error_status(observation, scenario)) {
            *faults = PATIENCE;
        } else {
            *faults += 1;
        }
        let call = serde_json::json!({
            "tool": step.action.name, "args": step.action.arguments, "outcome": step.outcome, "fault": step.fault,
            "waited": step.waited, "retry_after": self.asked_wait, "too_soon": too_soon,
        });
        self.calls.put(&[Key::Index(self.calls.child_count())], Some((&call).into()))
    }

    /// `state` is what the change is about to be made to.
    pub fn note_change(&mut self, change: &Change, state: &Data) {
        // What the model invents is taken to have been there all along.
        let is_invention = change.by == Author::Model && change.before.is_none();
        let covers = |write: &Write| {
            write.address == change.address || write.before.is_none() && write.address.holds(&change.address)
        };
        if is_invention || self.writes.iter().any(covers) {
            return;
        }
        let container = change.address.parent();
        let is_in_list = matches!(change.address.0.last(), Some(Key::Index(_)));
        let is_record = change.after.as_ref().is_some_and(Data::is_map) && !container.0.is_empty();
        let write = if is_in_list && change.after.is_none() {
            Write { before: state.get(&container).cloned(), address: container.clone(), place: container }
        } else if change.before.is_none() && (is_in_list || is_record) {
            Write { address: change.address.clone(), before: None, place: container }
        } else {
            Write { address: change.address.clone(), before: change.before.clone(), place: change.address.clone() }
        };
        Arc::make_mut(&mut self.writes).push(write);
    }

    pub fn changed(&self, state: &Data) -> Vec<String> {
        let lasting = self.writes.iter().filter(|write| state.get(&write.address) != write.before.as_ref());
        lasting.map(|write| write.place.to_string()).collect::<IndexSet<_>>().into_iter().collect()
    }

    pub fn add_names(&self, names: &mut Names, state: &Data) {
        names.set("calls", &self.calls, None);
        names.set("changed", &Data::list(self.changed(state).iter().map(|place| Data::text(place))), None);
        names.set("blocked", &Data::Bool(self.faults_in_a_row.values().any(|&faults| faults >= PATIENCE)), None);
    }
}
