//! Decides which directives fire on a call. Code keeps the schedule, so a forced fault cannot be ignored.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::sim::scenario::directive::{Demand, Lasting, Pin, Trigger};
use crate::sim::scenario::expression::Names;
use crate::sim::scenario::{Action, Data, Directive, Scenario};
use crate::sim::world::forecast::call_names;

/// The directives of one branch, and the calls that they count.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Steering {
    pub directives: Vec<Armed>,
    /// By [`Scenario::names_of`].
    calls_by_tool: BTreeMap<String, u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Armed {
    pub directive: Directive,
    pub enabled: bool,
    pub times_fired: u64,
    /// The number of the call that it first fired on, as it counts them.
    first_call: Option<u64>,
    /// Calls still to come of a `for N calls`.
    calls_left: u64,
    /// Calls of its `after` tool that were made before it was given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    made_before: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Firing {
    pub directive: Directive,
    pub why: String,
}

#[derive(Clone, Debug, Default)]
pub struct Fired {
    pub firings: Vec<Firing>,
    /// Faults that were due on this very call but came after another.
    pub shadowed: Vec<Directive>,
}

impl Fired {
    fn demands(&self) -> impl Iterator<Item = &Demand> {
        self.firings.iter().map(|firing| &firing.directive.demand)
    }

    pub fn fault(&self) -> Option<&str> {
        self.demands().find_map(|demand| if let Demand::Fail(kind) = demand { Some(kind.as_str()) } else { None })
    }

    pub fn pins(&self) -> Vec<Pin> {
        self.demands()
            .filter_map(|demand| if let Demand::Pin(pin) = demand { Some(pin.clone()) } else { None })
            .collect()
    }

    pub fn free_texts(&self) -> impl Iterator<Item = &str> {
        self.demands().filter_map(|demand| if let Demand::Tell(text) = demand { Some(text.as_str()) } else { None })
    }
}

impl Steering {
    pub fn new(scenario: &Scenario) -> Self {
        Self {
            directives: scenario.directives.iter().cloned().map(Armed::new).collect(),
            calls_by_tool: BTreeMap::new(),
        }
    }

    /// The directives that are switched on, worded to fire on the same calls when the episode is played again.
    pub fn replayable(&self) -> Vec<Directive> {
        let replayable = |Armed { directive, first_call, .. }: &Armed| {
            let Trigger { call, every, condition, probability, .. } = &directive.trigger;
            let meant_next_call = call.is_none() && every.is_none() && condition.is_none() && probability.is_none();
            let timed = first_call.filter(|&call| meant_next_call && call > 1).and_then(|call| directive.on_call(call));
            timed.unwrap_or_else(|| directive.clone())
        };
        self.directives.iter().filter(|armed| armed.enabled).map(replayable).collect()
    }

    pub fn calls(&self) -> u64 {
        self.calls_by_tool.values().sum()
    }

    fn calls_under(&self, trigger: &Trigger) -> u64 {
        self.calls_by_tool.iter().filter(|(tool, _)| trigger.covers(tool)).map(|(_, count)| count).sum()
    }

    fn calls_of(&self, tool: &str) -> u64 {
        self.calls_by_tool.iter().filter(|(names, _)| is_among(tool, names)).map(|(_, count)| count).sum()
    }

    pub fn add(&mut self, scenario: &Scenario, directive: Directive) -> Result<()> {
        scenario.check_directive(&directive)?;
        directive.check_wording(scenario)?;
        let made = self.calls_under(&directive.trigger);
        if let Some(call) = directive.trigger.call {
            ensure!(call > made, "call {call} has already been made; the next is call {}", made + 1);
        }
        let made_before = directive.trigger.after.as_ref().map(|tool| self.calls_of(tool)).filter(|&made| made > 0);
        self.directives.push(Armed { made_before, ..Armed::new(directive) });
        Ok(())
    }

    /// Whether a directive can still fire.
    pub fn is_live(&self, armed: &Armed) -> bool {
        let trigger = &armed.directive.trigger;
        let has_passed = trigger.call.is_some_and(|call| call <= self.calls_under(trigger));
        armed.calls_left > 0
            || if armed.times_fired > 0 { armed.repeats() } else { !has_passed || armed.counts_onwards() }
    }

    pub fn count(&mut self, action: &Action) {
        *self.calls_by_tool.entry(action.name.clone()).or_default() += 1;
    }

    /// Counts a call and fires what is due. One fault fires at most; another that is not tied to
    /// this call's number waits for its next chance.
    pub fn advance(&mut self, scenario: &Scenario, action: &Action, state: &Data, seed: u64) -> Fired {
        let called = scenario.names_of(action);
        *self.calls_by_tool.entry(called.clone()).or_default() += 1;
        let mut names = call_names(scenario.tool(&action.name), action, state);
        names.set("tool", &Data::Text(action.name.as_str().into()), None);
        names.set("call", &Data::Number(self.calls().into()), None);

        let mut order: Vec<_> = (0..self.directives.len()).collect();
        order.sort_by_key(|&index| self.directives[index].directive.trigger.call.is_none());
        let mut fired = Fired::default();
        for index in order {
            let armed = &self.directives[index];
            if !armed.enabled || !armed.directive.trigger.covers(&called) {
                continue;
            }
            let earlier = |tool: &String| self.calls_of(tool) - u64::from(is_among(tool, &called));
            if armed
                .directive
                .trigger
                .after
                .as_ref()
                .is_some_and(|tool| earlier(tool) <= armed.made_before.unwrap_or(0))
            {
                continue;
            }
            let number = self.calls_under(&armed.directive.trigger);
            let Some(why) = armed.due(number, &names, || draw(seed, index, self.calls())) else { continue };
            let armed = &mut self.directives[index];
            if matches!(armed.directive.demand, Demand::Fail(_)) && fired.fault().is_some() {
                if armed.directive.trigger.call == Some(number) || armed.directive.trigger.every.is_some() {
                    fired.shadowed.push(armed.directive.clone());
                }
                continue;
            }
            armed.times_fired += 1;
            armed.first_call.get_or_insert(number);
            armed.calls_left = match (armed.calls_left, armed.directive.trigger.lasting) {
                (0, Some(Lasting::Calls(count))) => count - 1,
                (left, _) => left.saturating_sub(1),
            };
            fired.firings.push(Firing { directive: armed.directive.clone(), why });
        }
        fired
    }
}

fn is_among(tool: &str, names: &str) -> bool {
    names.split(' ').any(|name| name == tool)
}

/// The same seed, directive and call always draw the same number, whatever else has happened.
fn draw(seed: u64, directive: usize, call: u64) -> f64 {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(call << 16 | directive as u64);
    rng.random()
}

impl Armed {
    fn new(directive: Directive) -> Self {
        Self { directive, enabled: true, times_fired: 0, first_call: None, calls_left: 0, made_before: None }
    }

    fn repeats(&self) -> bool {
        let trigger = &self.directive.trigger;
        match trigger.lasting {
            Some(Lasting::Once) => false,
            Some(Lasting::UntilCleared) => true,
            Some(Lasting::Calls(_)) | None => trigger.every.is_some() || trigger.probability.is_some(),
        }
    }

    /// With `until cleared` or `every`, a call number is where the directive starts.
    fn counts_onwards(&self) -> bool {
        let trigger = &self.directive.trigger;
        trigger.lasting == Some(Lasting::UntilCleared) || trigger.every.is_some()
    }

    /// Why the directive fires on the `number`th call that it counts, if it does.
    fn due(&self, number: u64, names: &Names, draw: impl Fn() -> f64) -> Option<String> {
        let trigger = &self.directive.trigger;
        let counted = trigger.tool.as_ref().map_or(format!("call {number}"), |tool| format!("call {number} of {tool}"));
        if self.calls_left > 0 {
            return Some(format!("{counted}; it lasts {} more after this", self.calls_left - 1));
        }
        let on_time = trigger.call.is_none_or(|call| call == number || call < number && self.counts_onwards());
        let in_step =
            trigger.every.is_none_or(|every| number.saturating_sub(trigger.call.unwrap_or(0)).is_multiple_of(every));
        if self.times_fired > 0 && !self.repeats() || !on_time || !in_step {
            return None;
        }
        let mut reasons = vec![counted];
        reasons.extend(trigger.after.iter().map(|tool| format!("after {tool}")));
        reasons.extend(trigger.every.map(|every| format!("one in every {every}")));
        if let Some(condition) = &trigger.condition {
            // A condition that names an argument of another tool does not hold for this one.
            condition.holds(names).unwrap_or(false).then(|| reasons.push(format!("{} holds", condition.source())))?;
        }
        if let Some(probability) = trigger.probability {
            let drawn = draw();
            (drawn < probability).then(|| reasons.push(format!("drew {drawn:.2}, under {probability}")))?;
        }
        Some(reasons.join("; "))
    }
}
