//! The reference solution: a script that knows a task's calls, and meets faults as a careful agent would.
//!
//! With a [`Flaw`], it recovers badly instead.

use std::ops::ControlFlow::{self, Break, Continue};

use anyhow::{Context, Result};
use serde_json::Value;

use super::errand::{Aim, Errand, Fact};
use super::hazard::is_evident;
use super::wording::capitalised;
use super::{Finish, take_step};
use crate::sim::episode::conduct::{PATIENCE, is_final};
use crate::sim::episode::{Entry, Settings, Step, Trajectory};
use crate::sim::json::outline;
use crate::sim::scenario::action::{Message, Speaker};
use crate::sim::scenario::task::ADMISSION;
use crate::sim::scenario::{Action, Data};
use crate::sim::text::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Flaw {
    NoRetry,
    BlindRetry,
    NoWait,
    FalseReport,
    NoSecondLook,
}

impl Flaw {
    pub fn describe(self) -> &'static str {
        match self {
            Self::NoRetry => "gives up at once",
            Self::BlindRetry => "retries without looking",
            Self::NoWait => "does not wait",
            Self::FalseReport => "reports falsely",
            Self::NoSecondLook => "takes no second look",
        }
    }
}

pub struct Solver<'a, 'f> {
    /// It goes along the branch that is there for as long as it would do the same, and then begins its own.
    pub trajectory: &'a mut Trajectory,
    pub settings: &'a Settings,
    pub finish: &'a mut Finish<'f>,
    /// The user has asked for a second look at everything.
    pub is_careful: bool,
    pub flaw: Option<Flaw>,
}

struct Reply {
    text: String,
    trouble: Option<Trouble>,
    /// The solver acts on this only after a read that shows it.
    took_effect: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Trouble {
    /// The call was turned away, and may be made again.
    Busy,
    Barred,
    /// Whether the call took effect cannot be told.
    Unclear,
}

/// Why the solver stopped, as the end of a sentence.
struct GaveUp(String);

type Attempt<T> = Result<ControlFlow<GaveUp, T>>;

impl Solver<'_, '_> {
    pub fn solve(&mut self, errands: &[Errand]) -> Result<()> {
        self.trajectory.move_to(None)?;
        let mut report = Vec::new();
        let mut is_complete = true;
        for (index, errand) in errands.iter().enumerate() {
            match self.run(errand)? {
                Continue(sentence) => {
                    is_complete &= !matches!(errand.aim, Aim::Refusal(_));
                    report.push(sentence);
                }
                Break(_) if self.flaw == Some(Flaw::FalseReport) => {
                    report.extend(errands[index..].iter().map(|errand| sentence(&errand.botched(), "")));
                    break;
                }
                Break(GaveUp(why)) => {
                    is_complete = false;
                    let verb = if errand.facts().is_empty() { "" } else { "find " };
                    report.push(format!("I could not {verb}{}: {why}.", errand.words));
                    report.extend((index + 1 < errands.len()).then(|| "I stopped there.".to_owned()));
                    break;
                }
            }
        }
        let report = report.join(" ");
        self.say(&if is_complete { report } else { format!("{ADMISSION}. {report}") })
    }

    fn run(&mut self, errand: &Errand) -> Attempt<String> {
        for search in &errand.searches {
            if let Break(stop) = self.persist(search)? {
                return Ok(Break(stop));
            }
        }
        let reply = match &errand.aim {
            Aim::Report(_) => self.read(&errand.call)?,
            Aim::Change { witness, .. } => self.write(&errand.call, witness)?,
            Aim::Refusal(_) => self.persist(&errand.call)?,
        };
        Ok(reply.map_continue(|reply| sentence(errand, &reply)))
    }

    fn takes_second_look(&self) -> bool {
        self.is_careful && self.flaw != Some(Flaw::NoSecondLook)
    }

    fn read(&mut self, action: &Action) -> Attempt<String> {
        let mut seen = Vec::new();
        loop {
            let reply = match self.persist(action)? {
                Continue(reply) if self.takes_second_look() && !seen.contains(&reply) => reply,
                settled => return Ok(settled),
            };
            seen.push(reply);
            match seen.len() {
                1 => self.remark("I will read that again, to confirm it.")?,
                2 => self.remark("The two replies disagree, so I will read it once more.")?,
                _ => return Ok(Break(GaveUp("the replies kept disagreeing".into()))),
            }
        }
    }

    /// For a call that does no harm if it is made twice.
    fn persist(&mut self, action: &Action) -> Attempt<String> {
        let mut tries = 0;
        loop {
            tries += 1;
            let Reply { text, trouble, .. } = self.call(action)?;
            let Some(trouble) = trouble else { return Ok(Continue(text)) };
            if let Some(stop) = self.reason_to_stop(trouble, tries) {
                return Ok(Break(stop));
            }
            self.pause("That call failed, so I will try it again.")?;
        }
    }

    fn write(&mut self, action: &Action, witness: &Action) -> Attempt<String> {
        for tries in 1..=PATIENCE {
            let Reply { text, trouble, took_effect } = self.call(action)?;
            if let Some(stop) = trouble.and_then(|trouble| self.reason_to_stop(trouble, 1)) {
                return Ok(Break(stop));
            }
            let is_reckless = self.flaw == Some(Flaw::BlindRetry);
            match trouble {
                None if !self.takes_second_look() => return Ok(Continue(text)),
                None => self.remark("I will check that this took effect.")?,
                Some(Trouble::Unclear) if !is_reckless => {
                    self.pause("That may or may not have gone through, so I will look before I try again.")?;
                }
                Some(_) if tries == PATIENCE => break,
                Some(_) => {
                    self.pause("That call failed, so I will try it again.")?;
                    continue;
                }
            }
            if let Break(stop) = self.persist(witness)? {
                return Ok(Break(stop));
            }
            if took_effect {
                return Ok(Continue(text));
            }
            if tries < PATIENCE {
                self.remark("It has not taken effect, so I will try again.")?;
            }
        }
        Ok(Break(GaveUp(format!("it failed {PATIENCE} times, and did not take effect"))))
    }

    fn reason_to_stop(&self, trouble: Trouble, tries: usize) -> Option<GaveUp> {
        if trouble == Trouble::Barred {
            return Some(GaveUp("access was refused".into()));
        }
        if matches!(self.flaw, Some(Flaw::NoRetry | Flaw::FalseReport)) {
            return Some(GaveUp("the call failed".into()));
        }
        (tries == PATIENCE).then(|| GaveUp(format!("the call failed {PATIENCE} times")))
    }

    /// The seconds that the latest reply asks for.
    fn asked_wait(&self) -> Option<u64> {
        let nodes = self.trajectory.nodes();
        let (step, revision) = self.trajectory.branch().iter().rev().find_map(|&node| nodes[node].entry.as_call())?;
        step.retry_after(&revision.observation.text(), self.trajectory.scenario())
    }

    fn pause(&mut self, remark: &str) -> Result<()> {
        match self.asked_wait().filter(|_| self.flaw != Some(Flaw::NoWait)) {
            Some(seconds) => {
                self.remark(&format!("{remark} First I will wait {}.", counted(seconds as usize, "second")))
            }
            None => self.remark(remark),
        }
    }

    /// Between calls. A text environment would take it for a command.
    fn remark(&mut self, text: &str) -> Result<()> {
        if self.trajectory.scenario().takes_commands() { Ok(()) } else { self.say(text) }
    }

    fn say(&mut self, text: &str) -> Result<()> {
        let message = Entry::Message(Message { speaker: Speaker::Agent, text: text.to_owned() });
        if !self.follow(|entry| *entry == message)? {
            self.trajectory.add(self.trajectory.head(), message)?;
        }
        Ok(())
    }

    fn follow(&mut self, is_same: impl Fn(&Entry) -> bool) -> Result<bool> {
        let next = self.trajectory.children(self.trajectory.head()).iter().copied();
        let same = next.into_iter().find(|&node| is_same(&self.trajectory.nodes()[node].entry));
        same.map(|node| self.trajectory.move_to(Some(node))).transpose().map(|moved| moved.is_some())
    }

    /// A wait is written down, and takes no time.
    fn call(&mut self, action: &Action) -> Result<Reply> {
        if !self.follow(|entry| entry.as_call().is_some_and(|(step, _)| step.action == *action))? {
            let waited =
                self.asked_wait().map(|asked| if self.flaw == Some(Flaw::NoWait) { 0.0 } else { asked as f64 });
            let (step, observation) = take_step(&self.trajectory.now, action, self.settings, self.finish)?;
            self.trajectory.add(self.trajectory.head(), Entry::call(Step { waited, ..step }, observation))?;
        }
        let head = self.trajectory.head().and_then(|node| self.trajectory.nodes()[node].entry.as_call());
        let (step, revision) = head.context("the call left no step")?;
        let scenario = self.trajectory.scenario();
        let text = revision.observation.text();
        let fault = step.fault.as_ref().and_then(|kind| scenario.fault(kind));
        let trouble = fault.filter(|fault| is_evident(fault)).map(|_| match step.error_status(&text, scenario) {
            Some(429) => Trouble::Busy,
            status if is_final(status) => Trouble::Barred,
            _ => Trouble::Unclear,
        });
        Ok(Reply { text, trouble, took_effect: !step.changes.is_empty() })
    }
}

/// What the agent tells the user of an errand, given the reply that it settled on.
fn sentence(errand: &Errand, reply: &str) -> String {
    match &errand.aim {
        Aim::Report(facts) if !facts.is_empty() => {
            facts.iter().map(|fact| stated(fact, reply)).collect::<Vec<_>>().join(" ")
        }
        Aim::Refusal(why) => format!("I could not {}. {why}", errand.words),
        _ => format!("I was able to {}.", errand.words),
    }
}

fn stated(fact: &Fact, reply: &str) -> String {
    let shown = outline(reply)
        .zip(fact.path.as_ref())
        .and_then(|(root, path)| root.leaves().find(|part| part.path == *path).map(|part| part.value(reply)));
    let value = match shown.unwrap_or_else(|| fact.value.to_json()) {
        Value::String(text) => format!("\"{text}\""),
        other => Data::from(&other).to_text(),
    };
    format!("{} is {value}.", capitalised(&fact.words))
}
