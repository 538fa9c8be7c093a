//! Tests an agent against a scenario's faults, and cuts a failure down to the fewest faults that cause it.

use std::io::{Read, Seek, SeekFrom, Write};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use serde::Serialize;

use super::process_group::ProcessGroup;
use crate::lab::agent::Ending;
use crate::lab::arena::{Arena, EpisodeOptions, Limits, ModelQueue, Responder, new_key};
use crate::lab::rank::Candidate;
use crate::sim::episode::{Settings, Trajectory};
use crate::sim::scenario::action::MAX_ACTION_BYTES;
use crate::sim::scenario::fault::{Fault, StateEffect};
use crate::sim::scenario::{Directive, Scenario};
use crate::sim::text::{abbreviate, printable};

/// The built-in faults that any agent should outlast.
const PASSING_FAULTS: [&str; 4] = ["timeout", "rate_limit", "unavailable", "lost_ack"];

/// Is given each case, with the episode that shows it.
pub type Visit<'a> = dyn FnMut(Case, Trajectory) -> Result<()> + 'a;

#[derive(Serialize)]
pub struct Case {
    pub name: String,
    pub seed: u64,
    pub score: f64,
    /// The agent's crash, and each check that it missed. Empty if it passed.
    pub failures: Vec<String>,
    /// The fewest directives under which it still fails.
    pub schedule: Vec<Directive>,
    /// Its number in the store, if it failed.
    pub trajectory: Option<i64>,
    #[serde(skip)]
    pub seconds: f64,
}

pub struct AgentTest<'a> {
    pub agent: &'a Candidate,
    pub scenario: &'a Scenario,
    pub arena: Arc<Arena>,
    /// Where the arena is served, if the agent is an HTTP client.
    pub url: Option<String>,
    pub timeout: Duration,
    pub least_score: f64,
    pub is_interrupted: fn() -> bool,
}

/// The scenario's own directives go in with each episode, so that shrinking can leave them out.
fn bare(scenario: &Scenario) -> Arc<Scenario> {
    let mut bare = scenario.with_short_waits();
    bare.directives.clear();
    bare.into()
}

pub fn arena_for(scenario: &Scenario, settings: Settings, model: ModelQueue) -> Arc<Arena> {
    Arc::new(Arena::new(vec![bare(scenario)], settings, Limits::default(), Responder::Model(model), None))
}

/// Those that an agent can outlast: some built-in ones, and the API's own.
pub fn passing_faults(scenario: &Scenario) -> Vec<&str> {
    let is_passing = |kind: &&str| match scenario.faults.get(*kind) {
        Some(fault) => fault.status.is_some_and(|status| status == 429 || status >= 500),
        None => PASSING_FAULTS.contains(kind),
    };
    scenario.fault_kinds().filter(is_passing).collect()
}

/// Why an episode tested nothing that it was meant to, if so.
fn vacuity(trajectory: &Trajectory, schedule: &[Directive]) -> Option<String> {
    // An agent may rightly decline a dealt task from the rules alone, and its checks say whether it did.
    if trajectory.now.steering.calls() == 0 && trajectory.scenario().dealt.is_none() {
        return Some("the agent made no call".into());
    }
    let armed = &trajectory.now.steering.directives;
    let has_fired =
        |directive: &&Directive| armed.iter().any(|armed| armed.directive == **directive && armed.times_fired > 0);
    // One that is left to chance may miss, so long as another fires.
    let may_miss = |directive: &Directive| {
        directive.trigger.probability.is_some() && schedule.iter().any(|other| has_fired(&other))
    };
    let idle = schedule.iter().find(|directive| !has_fired(directive) && !may_miss(directive))?;
    Some(format!("`{idle}` never fired, so it was not tested"))
}

impl AgentTest<'_> {
    /// As written, under each variant, and with each of some faults forced on each call.
    pub fn each_case(&self, faults: &[&str], seed: u64, visit: &mut Visit) -> Result<()> {
        let (case, trajectory, writes) = self.run("as written", &[], seed)?;
        visit(case, trajectory)?;
        // Variants were written for the scenario's own task.
        let mut schedules: Vec<_> =
            self.scenario.variants.clone().into_iter().filter(|_| self.scenario.dealt.is_none()).collect();
        for kind in faults {
            // On a read, a lost acknowledgement is only another timeout.
            let is_about_writes = |fault: &Fault| fault.payload.is_none() && fault.state != StateEffect::Unchanged;
            let needs_a_write = self.scenario.fault(kind).is_some_and(is_about_writes);
            for (call, _) in (1..).zip(&writes).filter(|(_, is_write)| **is_write || !needs_a_write) {
                let forced = format!("fail {kind} on call {call}");
                schedules.push((forced.clone(), vec![forced.try_into()?]));
            }
        }
        for (name, schedule) in schedules {
            let (case, trajectory, _) = self.run(&name, &schedule, seed)?;
            visit(case, trajectory)?;
        }
        Ok(())
    }

    fn play(&self, directives: &[Directive], seed: u64) -> Result<(Trajectory, Ending)> {
        let key = new_key();
        let dealt = self.scenario.dealt_task().map(|_| bare(self.scenario));
        let options =
            EpisodeOptions { seed: Some(seed), steer: directives.to_vec(), dealt, ..EpisodeOptions::default() };
        let episode = self.arena.keep(&key, self.arena.begin(options)?)?;
        let ending = match &self.url {
            Some(url) => {
                let ending = self.run_client(&format!("{url}/episodes/{key}/rest"))?;
                tokio::runtime::Builder::new_current_thread().build()?.block_on(episode.conclude(ending.answer()))?;
                ending
            }
            None => {
                let mut agent = self.agent.start(&episode.scenario, seed, self.timeout)?;
                episode.drive(&mut *agent, false, &|| !(self.is_interrupted)())?
            }
        };
        self.arena.close(&key);
        ensure!(!(self.is_interrupted)(), "interrupted");
        Ok((episode.trajectory()?, ending))
    }

    fn run_client(&self, url: &str) -> Result<Ending> {
        let [program, words @ ..] = &self.agent.words[..] else { bail!("the agent's command is empty") };
        let mut command = Command::new(program);
        command.args(words).env("MASKWORLD_URL", url).env("MASKWORLD_TASK", self.scenario.instructions());
        // A file, since a pipe that nobody reads would stall the client.
        let mut printed = tempfile::tempfile()?;
        let mut client = ProcessGroup::start(command.stdin(Stdio::null()).stdout(printed.try_clone()?))?;
        let started = Instant::now();
        let mut status = None;
        while status.is_none() && started.elapsed() < self.timeout && !(self.is_interrupted)() {
            std::thread::sleep(Duration::from_millis(10));
            status = client.leader.try_wait()?;
        }
        drop(client);
        let mut answer = Vec::new();
        printed.seek(SeekFrom::Start(printed.metadata()?.len().saturating_sub(MAX_ACTION_BYTES as u64)))?;
        printed.read_to_end(&mut answer)?;
        let answer = String::from_utf8_lossy(&answer).into_owned();
        write!(std::io::stderr(), "{}", printable(&answer))?;
        Ok(match status {
            Some(status) if status.success() => Ending::Finished(answer),
            Some(status) => Ending::Failed(format!("it ended with {status}")),
            None => Ending::Failed(format!("it was still running after {} s", self.timeout.as_secs_f64())),
        })
    }

    fn failures(&self, (trajectory, ending): &(Trajectory, Ending)) -> (f64, Vec<String>) {
        let reward = trajectory.now.reward();
        let score = reward.as_ref().map_or(1.0, |reward| reward.value);
        let missed =
            reward.iter().flat_map(|reward| &reward.parts).filter(|part| !part.met && score < self.least_score);
        let crash = matches!(ending, Ending::Failed(_)).then(|| ending.to_string());
        let mut failures: Vec<_> = crash.into_iter().chain(missed.map(ToString::to_string)).collect();
        if !failures.is_empty() && !ending.answer().trim().is_empty() {
            failures.push(format!("its answer: {}", abbreviate(ending.answer().trim(), 200)));
        }
        (score, failures)
    }

    /// With the episode that shows its failure most simply, or else its own, and whether each call of its own wrote.
    fn run(&self, name: &str, tested: &[Directive], seed: u64) -> Result<(Case, Trajectory, Vec<bool>)> {
        let started = Instant::now();
        // Of two faults that name one call, the first fires.
        let played = self.play(&[tested, &self.scenario.directives].concat(), seed)?;
        let seconds = started.elapsed().as_secs_f64();
        let (score, mut failures) = self.failures(&played);
        let (mut trajectory, _) = played;
        let steps = trajectory.nodes().iter().filter_map(|node| node.entry.as_call());
        let writes = steps.map(|(step, _)| !step.changes.is_empty()).collect();
        let mut schedule = if failures.is_empty() { Vec::new() } else { fired_in(&trajectory) };
        failures.extend(vacuity(&trajectory, tested));
        let mut next = 0;
        while next < schedule.len() {
            let fewer = [&schedule[..next], &schedule[next + 1..]].concat();
            let again = self.play(&fewer, seed)?;
            match self.failures(&again).1.is_empty() {
                true => next += 1,
                // What is left may now fall on other calls, or on none.
                false => (schedule, trajectory, next) = (fired_in(&again.0), again.0, 0),
            }
        }
        Ok((Case { name: name.into(), seed, score, failures, schedule, trajectory: None, seconds }, trajectory, writes))
    }
}

/// Each firing as a directive for that very call.
fn fired_in(trajectory: &Trajectory) -> Vec<Directive> {
    let steps = trajectory.branch().iter().filter_map(|&node| trajectory.nodes()[node].entry.as_call());
    let firings =
        steps.flat_map(|(step, _)| step.firings.iter().map(|firing| (&firing.directive, step.steering.calls())));
    firings.filter_map(|(directive, call)| directive.untriggered().on_call(call)).collect()
}
