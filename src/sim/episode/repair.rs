//! Checks a reply that the model did not just write, such as a person's edit, as the model's own are checked.

use anyhow::{Context, Result};

use super::known::KnownStep;
use super::question::{Anchoring, ReplyForm, Stage, Writing};
use super::written::WrittenReply;
use super::{EpisodeState, Observation, Step, Trajectory};
use crate::sim::canvas::{Source, Span, Trace};
use crate::sim::json::outline;
use crate::sim::scenario::directive::Demand;
use crate::sim::world::blueprint::Blueprint;
use crate::sim::world::check::against_schema;
use crate::sim::world::{Finding, FindingKind, Outcome};

/// An edit that has been checked.
#[derive(Clone, Debug)]
pub struct Repair {
    pub observation: Observation,
    /// What the edit broke.
    pub new_findings: Vec<Finding>,
}

impl Observation {
    /// Whether it is JSON, or was meant to be.
    fn is_json(&self) -> bool {
        let text = self.text();
        text.trim_start().starts_with(['{', '[']) && outline(&text).is_some()
            || self.open_findings().any(|finding| finding.kind == FindingKind::Schema)
    }

    /// What `check` finds in the old text too is not held against the edit.
    fn repaired(&self, text: &str, check: impl Fn(&str) -> Result<Vec<Finding>>) -> Result<Repair> {
        let before = check(&self.text())?;
        let after = check(text)?;
        let mut observation = self.reworded(text);
        let is_among = |all: &[Finding], finding: &Finding| all.iter().any(|other| other.message == finding.message);
        observation.findings.retain(|finding| !is_among(&before, finding) && !is_among(&after, finding));
        let mut new_findings = Vec::new();
        for finding in after {
            match self.findings.iter().find(|known| known.message == finding.message) {
                Some(known) => observation.findings.push(Finding { intended: known.intended, ..finding }),
                None if is_among(&before, &finding) => {}
                None => new_findings.push(finding),
            }
        }
        observation.findings.extend(new_findings.iter().cloned());
        Ok(Repair { observation, new_findings })
    }

    /// For a step whose trajectory is not at hand.
    pub fn repaired_in_syntax(&self, text: &str) -> Result<Repair> {
        self.repaired(text, |text| Ok(if self.is_json() { against_schema(text, None) } else { Vec::new() }))
    }
}

#[derive(Default)]
pub(super) struct Review {
    pub findings: Vec<Finding>,
    /// The paths of the values that were held against ones that code knows.
    pub compared: Vec<Vec<String>>,
}

impl EpisodeState {
    /// What is wrong with `text` as the reply to a step that was taken from this state.
    pub(super) fn review(&self, step: &Step, text: &str, in_json: bool) -> Result<Review> {
        // An edit is held to the reply that no fault would have touched.
        let mut known = KnownStep::of(step, text);
        known.firings.retain(|firing| !matches!(firing.directive.demand, Demand::Fail(_)));
        let inputs = known.inputs(self)?;
        let mut transition = known.transition(&inputs)?;
        let mut form = transition.reply_form().unwrap_or(ReplyForm {
            stage: Stage::Reply,
            structure: Blueprint::default(),
            anchoring: Anchoring::None,
            in_json,
            has_note: step.has_warning(),
            failure: None,
        });
        // An error can be put in many ways, and a log may show a success that its scenario would refuse.
        let is_refused = transition.call.as_ref().is_ok_and(|forecast| forecast.failure().is_some());
        if step.outcome == Outcome::Error || is_refused {
            form.structure = Blueprint::default();
        }
        form.in_json = in_json;

        let spans = vec![Span { text: text.to_owned(), source: Source::User }];
        let mut reply =
            WrittenReply::new(form, Writing { spans, is_free: true, trace: Trace::default(), findings: Vec::new() });
        reply.changes.clone_from(&step.changes);
        let is_certain = transition.call.as_ref().is_ok_and(|forecast| forecast.is_certain());
        let compared = reply.written().into_iter().filter(|written| is_certain && written.agrees().is_some());
        let compared = compared.map(|written| written.field.keys()).collect();
        Ok(Review { findings: reply.checked(&transition.situation)?.findings, compared })
    }
}

impl Trajectory {
    /// A call's latest revision, with `text` in its place.
    pub fn check_repair(&self, node: usize, text: &str) -> Result<Repair> {
        let (step, latest) = self.nodes()[node].entry.as_call().context("only a call has a reply")?;
        let episode_state = self.episode_state_before(node)?;
        let in_json = latest.observation.is_json();
        latest.observation.repaired(text, |text| Ok(episode_state.review(step, text, in_json)?.findings))
    }
}

#[cfg(test)]
mod tests {
    use crate::sim::episode::tests::Table;
    use crate::sim::world::{FindingKind, Grounding};

    #[test]
    fn an_edit_is_held_to_the_state_and_to_json_and_mending_it_clears_the_finding() {
        let mut table = Table::retail(Grounding::State);
        let trajectory = &mut table.enter(r##"get_order("#R1042")"##).trajectory.clone();
        let sound = trajectory.nodes()[0].entry.as_call().unwrap().1.observation.text();
        let kinds = |text: &str| -> Vec<_> {
            trajectory.check_repair(0, text).unwrap().new_findings.iter().map(|finding| finding.kind).collect()
        };
        assert_eq!(kinds(&sound.replace(": ", ":")), []);
        assert_eq!(kinds(&sound.replace("pending", "shipped")), [FindingKind::State]);
        assert!(kinds(&sound[..sound.len() - 1]).contains(&FindingKind::Schema));

        let broken = trajectory.check_repair(0, &sound[1..]).unwrap().observation;
        trajectory.revise(0, broken).unwrap();
        assert_eq!(trajectory.check_repair(0, &sound).unwrap().observation.findings, []);
    }
}
