//! Tests an agent against a scenario's faults, and cuts a failure down to the fewest faults that cause it.

use anyhow::Result;
use serde::Serialize;

use crate::lab::agent::Ending;
use crate::sim::episode::Trajectory;
use crate::sim::scenario::Directive;
use crate::sim::text::printable;

/// Plays one episode under these directives and this seed.
pub type Play<'a> = dyn FnMut(&[Directive], u64) -> Result<(Trajectory, Ending)> + 'a;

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
}

pub struct Regression<'a> {
    pub play: &'a mut Play<'a>,
    pub least_score: f64,
}

impl Regression<'_> {
    fn failures(&self, (trajectory, ending): &(Trajectory, Ending)) -> (f64, Vec<String>) {
        let reward = trajectory.now.reward();
        let score = reward.as_ref().map_or(1.0, |reward| reward.value);
        let missed =
            reward.iter().flat_map(|reward| &reward.parts).filter(|part| !part.met && score < self.least_score);
        let crash = matches!(ending, Ending::Failed(_)).then(|| ending.to_string());
        (score, crash.into_iter().chain(missed.map(ToString::to_string)).collect())
    }

    /// With the episode that shows its failure most simply, or else its own.
    pub fn run(&mut self, name: &str, directives: &[Directive], seed: u64) -> Result<(Case, Trajectory)> {
        let played = (self.play)(directives, seed)?;
        let ((score, failures), (mut trajectory, _)) = (self.failures(&played), played);
        let mut schedule = if failures.is_empty() { Vec::new() } else { fired_in(&trajectory) };
        let mut next = 0;
        while next < schedule.len() {
            let fewer = [&schedule[..next], &schedule[next + 1..]].concat();
            let again = (self.play)(&fewer, seed)?;
            match self.failures(&again).1.is_empty() {
                true => next += 1,
                // What is left may now fall on other calls, or on none.
                false => (schedule, trajectory, next) = (fired_in(&again.0), again.0, 0),
            }
        }
        Ok((Case { name: name.into(), seed, score, failures, schedule, trajectory: None }, trajectory))
    }
}

/// Each firing as a directive for that very call.
fn fired_in(trajectory: &Trajectory) -> Vec<Directive> {
    let steps = trajectory.branch().iter().filter_map(|&node| trajectory.nodes()[node].entry.as_call());
    let firings =
        steps.flat_map(|(step, _)| step.firings.iter().map(|firing| (&firing.directive, step.steering.calls())));
    firings.filter_map(|(directive, call)| directive.untriggered().on_call(call)).collect()
}

/// A suite for each scenario.
pub fn junit(suites: &[(String, Vec<Case>)]) -> String {
    let escaped = |text: &str| {
        printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
    };
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    for (name, cases) in suites {
        let (name, failed) = (escaped(name), cases.iter().filter(|case| !case.failures.is_empty()).count());
        xml += &format!("  <testsuite name=\"{name}\" tests=\"{}\" failures=\"{failed}\">\n", cases.len());
        for case in cases {
            xml +=
                &format!("    <testcase classname=\"{name}\" name=\"{} (seed {})\">", escaped(&case.name), case.seed);
            if let Some(first) = case.failures.first() {
                let lines =
                    case.failures.iter().cloned().chain(case.schedule.iter().map(|own| format!("under: {own}")));
                xml += &format!(
                    "<failure message=\"{}\">{}</failure>",
                    escaped(first),
                    escaped(&lines.collect::<Vec<_>>().join("\n"))
                );
            }
            xml += "</testcase>\n";
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}
