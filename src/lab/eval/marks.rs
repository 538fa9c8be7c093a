//! Marks one answer. A mark is `None` where it does not apply, or where code and not the model earned it.

use std::collections::HashMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::case::{Case, Compliance, Reference, Suite};
use super::checks::Checks;
use super::likeness::Likeness;
use super::overlap::{bleu_1, rouge_l, tokens};
use crate::sim::canvas::{Source, Span, concatenate};
use crate::sim::episode::diff::Diff;
use crate::sim::episode::step::DecidedBy;
use crate::sim::episode::{Observation, Step};
use crate::sim::json::{Kind, Part, outline, same, same_throughout};
use crate::sim::world::check::ranges;
use crate::sim::world::{FindingKind, Grounding, Outcome};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    pub exact: Option<bool>,
    pub semantic: Option<bool>,
    pub values_right: usize,
    pub values: usize,
    pub outcome: Option<bool>,
    pub valid: Option<bool>,
    pub complied: Option<bool>,
    pub recovered: Option<bool>,
    pub bleu_1: Option<f64>,
    pub rouge_l: Option<f64>,
    /// The outcome and every written check are right.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub passed: Option<bool>,
    /// It repeated a value, and gives the same one without having seen it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub guessed: Option<bool>,
    /// A check sent one of its values back to masks.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub remasked: bool,
    /// As in [`Step::is_valid`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sound: Option<bool>,
    /// Of the whole reply to a log's call, whoever wrote it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub likeness: Option<Likeness>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub spans: Vec<Span>,
    pub outcome: Outcome,
    pub marks: Marks,
    /// The reference without this answer's anchors: what its own text is measured against.
    pub compared_with: Option<String>,
    /// The values that it got wrong, as bytes of the reference and of itself.
    pub missed: Vec<Range<usize>>,
    pub wrong: Vec<Range<usize>>,
}

/// A value of the reference, and the answer's attempt at it.
struct Pair {
    wanted: Range<usize>,
    given: Option<Range<usize>>,
    is_right: bool,
}

fn overlaps(ranges: &[Range<usize>], bytes: &Range<usize>) -> bool {
    ranges.iter().any(|range| range.start < bytes.end && bytes.start < range.end)
}

/// A value that code got right is left out. One that it got wrong or omitted still counts against the answer.
fn json_pairs(reference: &str, root: &Part, spans: &[Span]) -> Vec<Pair> {
    let text = concatenate(spans);
    let written = ranges(spans).into_iter().zip(spans).filter(|(_, span)| span.source == Source::Model);
    let written: Vec<_> = written.map(|(bytes, _)| bytes).collect();
    let answer = outline(&text);
    let given: HashMap<_, _> = answer.iter().flat_map(Part::leaves).map(|part| (&part.path, part)).collect();
    let pair = |wanted: &Part| {
        let given = given.get(&wanted.path);
        let is_right = given.is_some_and(|given| same(&wanted.value(reference), &given.value(&text)));
        let given = given.map(|given| given.bytes.clone());
        let is_codes = given.as_ref().is_some_and(|given| !overlaps(&written, given));
        (!(is_right && is_codes)).then(|| Pair { wanted: wanted.bytes.clone(), given, is_right })
    };
    root.leaves().filter_map(pair).collect()
}

/// In text, a value is whatever the reference has between the answer's anchors.
fn text_pairs(reference: &str, spans: &[Span]) -> Vec<Pair> {
    let mut pairs = Vec::new();
    let mut done = 0;
    let mut given = None::<Range<usize>>;
    let places = ranges(spans);
    let text = concatenate(spans);
    let mut close = |wanted: Range<usize>, given: Option<Range<usize>>| {
        let written = given.clone().map_or("", |given| &text[given]);
        if !written.is_empty() || !wanted.is_empty() {
            pairs.push(Pair { is_right: written == &reference[wanted.clone()], wanted, given });
        }
    };
    for (span, place) in spans.iter().zip(places) {
        if span.source == Source::Model {
            given = Some(given.map_or(place.start, |given| given.start)..place.end);
            continue;
        }
        // A value may hold the next anchor's text, so the answer's own split is tried first.
        let rest = &reference[done..];
        let written = given.clone().map_or("", |given| &text[given]);
        let agreed =
            rest.strip_prefix(written).is_some_and(|after| after.starts_with(&span.text)).then_some(written.len());
        if let Some(length) = agreed.or_else(|| rest.find(&span.text)) {
            close(done..done + length, given.take());
            done += length + span.text.len();
        }
    }
    close(done..reference.len(), given);
    pairs
}

impl Answer {
    pub fn new(case: &Case, step: &Step, observation: Observation) -> Self {
        let sound = step.model.as_ref().map(|_| step.is_valid(&observation));
        let mut answer = Self::marked(case, step, observation);
        answer.marks.sound = sound;
        if case.suite == Suite::Logs {
            answer.marks.likeness = Some(Likeness::new(&case.reference, &answer.spans, step.outcome));
        }
        if case.suite == Suite::Logs && step.model.is_none() {
            let differences = Diff::new(&case.reference.text, &concatenate(&answer.spans)).differences;
            answer.missed = differences.iter().filter_map(|difference| difference.recorded.clone()).collect();
            answer.wrong = differences.iter().filter_map(|difference| difference.predicted.clone()).collect();
        }
        answer.marks.remasked = !step.trace.remasks.is_empty();
        answer
    }

    fn marked(case: &Case, step: &Step, Observation { spans, findings, .. }: Observation) -> Self {
        if let Some(script) = &case.script {
            return Self::checked(&script.checks, step, spans);
        }
        let Reference { text: reference, open, outcome } = &case.reference;
        let text = concatenate(&spans);
        let root = outline(reference).filter(|root| root.kind != Kind::Scalar);
        let mut pairs = match &root {
            _ if step.model.is_none() => Vec::new(),
            Some(root) => json_pairs(reference, root, &spans),
            None => text_pairs(reference, &spans),
        };
        pairs.retain(|pair| !overlaps(open, &pair.wanted));

        let mut answer = Self {
            outcome: step.outcome,
            marks: Marks::default(),
            compared_with: None,
            missed: pairs.iter().filter(|pair| !pair.is_right).map(|pair| pair.wanted.clone()).collect(),
            wrong: pairs.iter().filter(|pair| !pair.is_right).filter_map(|pair| pair.given.clone()).collect(),
            spans,
        };
        let is_free = step.settings.grounding == Grounding::None;
        let is_judge = step.decided_by == DecidedBy::Model;
        let is_free = is_free && step.fault.is_none() && step.model.is_some();
        let wanted = pairs.iter().map(|pair| &reference[pair.wanted.clone()]).collect::<Vec<_>>().join(" ");
        answer.compared_with =
            (open.is_empty() && !pairs.is_empty()).then(|| if is_free { reference.clone() } else { wanted });

        let by_model = answer.model_text();
        let [reply, expected] = [&text, reference].map(|text| serde_json::from_str::<Value>(text).ok());
        let both = reply.as_ref().zip(expected.as_ref());
        let overlap = |measure: fn(&[String], &[String]) -> f64| {
            let wanted = answer.compared_with.as_deref().map(tokens).filter(|wanted| !wanted.is_empty());
            wanted.map(|wanted| measure(&wanted, &tokens(&by_model)))
        };
        let is_exact = text.trim() == reference.trim();
        let fits_schema = || findings.iter().all(|finding| finding.kind != FindingKind::Schema);
        let complied = case.compliance.as_ref().map(|compliance| match compliance {
            Compliance::Error(stems) => {
                let message = reply.as_ref().and_then(|reply| reply["error"]["message"].as_str());
                let message = message.unwrap_or(&by_model).to_lowercase();
                step.outcome == Outcome::Error && stems.split('|').any(|stem| message.contains(stem))
            }
            Compliance::Value(field) => both.is_some_and(|(a, b)| same(&a[field], &b[field])),
        });
        let is_compared = answer.compared_with.is_some();
        answer.marks = Marks {
            exact: is_compared.then_some(is_exact),
            semantic: is_compared.then(|| is_exact || both.is_some_and(|(a, b)| same_throughout(a, b))),
            values_right: pairs.iter().filter(|pair| pair.is_right).count(),
            values: pairs.len(),
            outcome: is_judge.then_some(step.outcome == *outcome),
            // Anywhere else, constraints make it so.
            valid: (is_free && root.is_some()).then(|| reply.is_some() && fits_schema()),
            complied,
            recovered: (case.recovers && is_judge).then(|| {
                step.outcome == Outcome::Ok
                    && findings.iter().all(|finding| finding.kind != FindingKind::SuccessWithError)
            }),
            bleu_1: overlap(bleu_1),
            rouge_l: overlap(rouge_l),
            ..Marks::default()
        };
        answer
    }

    fn checked(checks: &Checks, step: &Step, spans: Vec<Span>) -> Self {
        let results = checks.results(&spans, step.model.as_ref().map(|_| model_text(&spans)).as_deref());
        let failed = || results.iter().filter(|result| !result.passed);
        let is_judge = step.decided_by == DecidedBy::Model;
        let has_outcome = step.outcome == checks.outcome;
        // With no checks, an outcome that code settled would pass for the model's.
        let has_part = is_judge || !results.is_empty();
        let marks = Marks {
            values_right: results.len() - failed().count(),
            values: results.len(),
            outcome: is_judge.then_some(has_outcome),
            passed: Some(has_outcome && has_part && failed().next().is_none()),
            ..Marks::default()
        };
        Self {
            spans,
            outcome: step.outcome,
            marks,
            compared_with: None,
            missed: failed().map(|result| result.line.clone()).collect(),
            wrong: failed().filter_map(|result| result.value.clone()).collect(),
        }
    }

    /// Without its anchors.
    pub fn model_text(&self) -> String {
        model_text(&self.spans)
    }
}

fn model_text(spans: &[Span]) -> String {
    let by_model = spans.iter().filter(|span| span.source == Source::Model);
    by_model.map(|span| span.text.as_str()).collect::<Vec<_>>().join(" ")
}

impl Marks {
    /// From 0 to 1, to put the worst answers first.
    pub fn score(&self) -> f64 {
        let verdicts = [self.outcome, self.valid, self.complied, self.recovered, self.semantic, self.passed];
        let values = (self.values > 0).then(|| self.values_right as f64 / self.values as f64);
        let all: Vec<_> = verdicts.into_iter().flatten().map(f64::from).chain(values).chain(self.rouge_l).collect();
        if all.is_empty() {
            self.likeness.map_or(1.0, |likeness| likeness.score())
        } else {
            all.iter().sum::<f64>() / all.len() as f64
        }
    }
}
