//! Keeps secrets from leaving in exports, batches and shared pages.

mod secrets;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use serde_json::Value;

use self::secrets::{MARK, Secret, in_known_formats, is_secret, looks_random, under_names};
use crate::data::formats::logs::{Event, Exchange, Log};
use crate::sim::canvas::{Cell, Shown, Source, Trace, concatenate};
use crate::sim::episode::card::Card;
use crate::sim::episode::trajectory::Node;
use crate::sim::episode::{Entry, Observation, Step, Trajectory};
use crate::sim::json::spaced;
use crate::sim::scenario::{Data, Scenario, yaml};
use crate::sim::world::check::ranges;
use crate::sim::world::damage::Edit;

/// Each costs a search of every text.
const MAX_KNOWN: usize = 64;
const SHORTEST_KNOWN: usize = 6;

/// Whose secrets are replaced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Redaction {
    /// Those that a log or a person gave.
    #[default]
    Real,
    /// Those that the model invented too.
    All,
    None,
}

/// Replaces the secrets of one trajectory. The default one knows of no trajectory, and replaces all that it finds.
#[derive(Default)]
pub struct Redactor {
    /// What only the model made up is no secret, even where an agent repeats it.
    invented: HashSet<String>,
    /// These are replaced under any name, and under none.
    known: BTreeSet<String>,
    pub replaced: usize,
}

impl Redactor {
    /// `None` if nothing is to be replaced.
    pub fn new(redaction: Redaction, scenario: &Scenario, nodes: &[Node]) -> Option<Self> {
        let mut redactor = (redaction != Redaction::None).then(Self::default)?;
        let mut real = String::new();
        let mut has_read_scenario = false;
        for node in nodes {
            let Entry::Call { step, revisions } = &node.entry else {
                redactor.learn(&spaced(&node.entry), &mut real);
                continue;
            };
            redactor.learn(&step.action.to_string(), &mut real);
            Data::from(&Value::from(step.action.arguments.clone())).each_scalar("", &mut |name, value| {
                // An argument is surely a value, so only a plain word is too common to be looked for elsewhere.
                let value = value.to_text();
                if value.len() >= SHORTEST_KNOWN
                    && !value.chars().all(char::is_lowercase)
                    && redactor.is_secret(name, &value)
                {
                    redactor.known.extend((redactor.known.len() < MAX_KNOWN).then_some(value));
                }
            });
            for firing in &step.firings {
                redactor.learn(&firing.directive.to_string(), &mut real);
            }
            for Observation { spans, .. } in revisions.iter().map(|revision| &revision.observation) {
                let text = concatenate(spans);
                let ranges = ranges(spans);
                for Secret { bytes, .. } in redactor.secrets_in(&text) {
                    let mut sources = ranges.iter().zip(spans).filter(|(range, _)| overlaps(range, &bytes));
                    let is_the_models =
                        redaction == Redaction::Real && sources.any(|(_, span)| span.source == Source::Model);
                    // A state can be large, so it is read only if the model may have copied from it.
                    if is_the_models && !std::mem::replace(&mut has_read_scenario, true) {
                        real += &format!("{}{}", scenario.source.text, spaced(&scenario.state));
                    }
                    let value = &text[bytes];
                    if is_the_models && !real.contains(value) {
                        redactor.invented.insert(value.to_owned());
                    } else {
                        redactor.remember(value);
                    }
                }
                real.extend(spans.iter().filter(|span| span.source != Source::Model).map(|span| span.text.as_str()));
            }
        }
        Some(redactor)
    }

    fn learn(&mut self, text: &str, real: &mut String) {
        for secret in self.secrets_in(text) {
            self.remember(&text[secret.bytes]);
        }
        real.push_str(text);
    }

    fn remember(&mut self, value: &str) {
        if looks_random(value) && self.known.len() < MAX_KNOWN {
            self.known.insert(value.to_owned());
        }
    }

    fn secrets_in(&self, text: &str) -> Vec<Secret> {
        self.among(text, under_names(text))
    }

    /// `named` and the secrets that need no name, in order and not overlapping.
    fn among(&self, text: &str, mut named: Vec<Secret>) -> Vec<Secret> {
        named.extend(in_known_formats(text));
        for value in &self.known {
            let repeat = |(at, _)| Secret { bytes: at..at + value.len(), replacement: MARK.into() };
            named.extend(text.match_indices(value).map(repeat));
        }
        named.retain(|secret| !self.invented.contains(&text[secret.bytes.clone()]));
        named.sort_by_key(|secret| secret.bytes.start);
        named.dedup_by(|later, earlier| {
            let is_within = later.bytes.start < earlier.bytes.end;
            if is_within {
                earlier.bytes.end = earlier.bytes.end.max(later.bytes.end);
            }
            is_within
        });
        named
    }

    fn replace(&mut self, text: &mut String, secrets: Vec<Secret>) {
        if secrets.is_empty() {
            return;
        }
        self.replaced += secrets.len();
        let mut redacted = String::new();
        let mut done = 0;
        for Secret { bytes, replacement } in secrets {
            redacted.extend([&text[done..bytes.start], &replacement]);
            done = bytes.end;
        }
        *text = redacted + &text[done..];
    }

    pub fn text(&mut self, text: &mut String) {
        let secrets = self.secrets_in(text);
        self.replace(text, secrets);
    }

    fn is_secret(&self, name: &str, value: &str) -> bool {
        is_secret(name, value) && !self.invented.contains(value)
    }

    pub fn log(&mut self, log: &mut Log) {
        self.text(&mut log.policy);
        self.json(&mut log.tools);
        for event in &mut log.events {
            match event {
                Event::Say(message) => self.text(&mut message.text),
                Event::Call(Exchange { action, reply, .. }) => {
                    let mut arguments = Value::from(std::mem::take(&mut action.arguments));
                    self.json(&mut arguments);
                    action.arguments = serde_json::from_value(arguments).unwrap_or_default();
                    for text in reply.iter_mut().chain(&mut action.command) {
                        self.text(text);
                    }
                }
            }
        }
    }

    pub fn json(&mut self, json: &mut Value) {
        match json {
            Value::String(text) => self.text(text),
            Value::Array(items) => {
                for item in items {
                    self.json(item);
                }
            }
            Value::Object(entries) => {
                for (name, value) in entries {
                    let is_scalar = value.is_string() || value.is_number();
                    if is_scalar && self.is_secret(name, &Data::from(&*value).to_text()) {
                        *value = MARK.into();
                        self.replaced += 1;
                    } else {
                        self.json(value);
                    }
                }
            }
            _ => {}
        }
    }

    /// Does what [`Self::json`] cannot: secrets that are split over spans or tokens, or named only by an address.
    pub fn nodes(&mut self, nodes: &mut [Node]) {
        for node in nodes {
            if let Entry::Call { step, revisions } = &mut node.entry {
                self.step(Arc::make_mut(step));
                for revision in revisions {
                    self.observation(&mut revision.observation);
                }
            }
        }
    }

    pub fn step(&mut self, step: &mut Step) {
        let before = self.replaced;
        for trace in step.outcome_trace.iter_mut().chain([&mut step.trace]) {
            self.trace(trace);
        }
        if self.replaced > before {
            step.settings.hold = None;
        }
        // The reply's own secrets are counted with it.
        self.replaced = before;
        for change in step.changes.iter_mut().chain(&mut step.outside_changes) {
            for value in change.before.iter_mut().chain(&mut change.after) {
                if value.is_scalar() && self.is_secret(change.address.name(), &value.to_text()) {
                    *value = Data::text(MARK);
                }
            }
        }
    }

    pub fn observation(&mut self, observation: &mut Observation) {
        let secrets = self.secrets_in(&observation.text());
        if !secrets.is_empty() {
            self.replaced += secrets.len();
            let edits: Vec<_> =
                secrets.into_iter().map(|secret| Edit { bytes: secret.bytes, text: secret.replacement }).collect();
            *observation = observation.edited(&edits, Source::User);
        }
    }

    /// Hides each piece that has any of a secret, in every frame.
    fn trace(&mut self, trace: &mut Trace) {
        let text_of = |shown: &Shown| match shown {
            Shown::Anchor(span) => span.text.clone(),
            Shown::Slot(cells) => cells.iter().flatten().map(|word| word.text.as_str()).collect(),
        };
        let pieces: Vec<_> = trace.after(trace.frames.len()).iter().map(text_of).collect();
        let secrets = self.secrets_in(&pieces.concat());
        self.replaced += secrets.len();
        let mut end = 0;
        for (piece, text) in pieces.iter().enumerate() {
            let range = end..end + text.len();
            end = range.end;
            let inside = secrets.iter().filter(|secret| overlaps(&range, &secret.bytes)).map(|secret| Secret {
                bytes: secret.bytes.start.saturating_sub(range.start)..secret.bytes.end.min(range.end) - range.start,
                replacement: MARK.into(),
            });
            let inside: Vec<_> = inside.collect();
            if inside.is_empty() {
                continue;
            }
            match &mut trace.start[piece] {
                Shown::Anchor(span) => self.replace(&mut span.text, inside),
                Shown::Slot(cells) => hide(cells),
            }
            for (_, cells) in
                trace.frames.iter_mut().flat_map(|frame| &mut frame.slots).filter(|(slot, _)| *slot == piece)
            {
                hide(cells);
            }
            for beliefs in &mut trace.beliefs {
                beliefs.retain(|belief| belief.piece != piece);
            }
        }
    }

    /// The row of a whole trajectory, whose nodes have been through [`Self::nodes`].
    pub fn archive_row(&mut self, row: &mut Value, scenario: &Scenario) {
        let mut take = |key: &str| {
            row["archive"]["scenario"]
                .get_mut(key)
                .and_then(|file| Some((key.to_owned(), file.take().as_str()?.to_owned())))
        };
        let files = [take("text"), take("spec")];
        self.json(row);
        for (key, mut text) in files.into_iter().flatten() {
            match yaml::parse::<Data>(&text).ok().filter(|_| key == "text" && scenario.partial_state) {
                // One that was made from logs has their replies as its examples.
                Some(file) => {
                    let mut redacted = file.to_json();
                    self.json(&mut redacted);
                    if redacted != file.to_json() {
                        text = yaml::write(&redacted).unwrap_or_default();
                    }
                }
                // In an author's own files, a name such as `password` is followed by a schema or an expression.
                None => {
                    let secrets = self.among(&text, Vec::new());
                    self.replace(&mut text, secrets);
                }
            }
            row["archive"]["scenario"][key] = text.into();
        }
    }

    /// For a rater's cards, which are blind: an invented secret must look like a real one.
    pub fn for_cards(trajectory: &Trajectory) -> Self {
        Self::new(Redaction::All, trajectory.scenario(), trajectory.nodes()).unwrap_or_default()
    }

    pub fn card(&mut self, card: &mut Card) {
        let Card { task, earlier, action, rules, directives, records, changes, observation, .. } = card;
        let Card { mismatches, checked, unchecked, rival, .. } = card;
        let before = self.replaced;
        self.text(observation);
        if self.replaced > before {
            mismatches.clear();
            unchecked.append(checked);
        }
        let lists = [earlier, rules, directives, records, changes, checked, unchecked].into_iter().flatten();
        let others = mismatches
            .iter_mut()
            .map(|mismatch| &mut mismatch.message)
            .chain(rival.iter_mut().map(|rival| &mut rival.observation));
        for text in [task, action].into_iter().chain(lists).chain(others) {
            self.text(text);
        }
    }
}

fn overlaps(a: &std::ops::Range<usize>, b: &std::ops::Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

fn hide(cells: &mut [Cell]) {
    for (index, word) in cells.iter_mut().flatten().enumerate() {
        word.text = if index == 0 { MARK.into() } else { String::new() };
        word.pinned = true;
        word.own_choice = None;
    }
}
