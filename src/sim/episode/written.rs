//! A reply that has been written, and the checks that turn it into an observation.

use anyhow::Result;

use super::Observation;
use super::episode_state::as_data;
use super::question::{ReplyForm, Situation, Writing};
use crate::sim::canvas::{Cause, Piece, Shown, Source, Span, Trace, concatenate};
use crate::sim::json::{Kind, outline};
use crate::sim::scenario::schema::Schema;
use crate::sim::world::blueprint::{Blueprint, Field};
use crate::sim::world::check::{self, Written};
use crate::sim::world::forecast::Forecast;
use crate::sim::world::reply::Basis;
use crate::sim::world::{Change, Finding, FindingKind, Outcome};

pub struct WrittenReply {
    pub form: ReplyForm,
    /// One for each piece of the form's structure, unless it is free.
    pub spans: Vec<Span>,
    pub is_free: bool,
    pub trace: Trace,
    pub state_shown: Vec<String>,
    pub findings: Vec<Finding>,
    pub changes: Vec<Change>,
}

impl WrittenReply {
    pub fn new(form: ReplyForm, Writing { spans, is_free, trace, mut findings }: Writing) -> Self {
        if !is_free {
            findings.extend(form.structure.findings.iter().cloned());
        }
        let mut reply = Self { form, spans, is_free, trace, state_shown: Vec::new(), findings, changes: Vec::new() };
        reply.drop_repeated_members();
        reply
    }

    /// For a form that is all anchors.
    pub fn by_code(form: ReplyForm, situation: &Situation) -> Self {
        let spans = form.structure.canvas.spans(&[]);
        let trace = Trace { start: spans.iter().cloned().map(Shown::Anchor).collect(), ..Trace::default() };
        let mut findings = Vec::new();
        for text in situation.fired.free_texts() {
            let message = format!("the model wrote nothing here, so it could not follow `{text}`");
            findings.push(Finding::new(FindingKind::DirectiveIgnored, message));
        }
        Self::new(form, Writing { spans, is_free: false, trace, findings })
    }

    /// For an engine's reply that holds what the model wrote for it, with the trace of that writing.
    pub fn around(form: ReplyForm, invention: &Self) -> Self {
        let spans = form.structure.canvas.spans(&[]);
        let writing = Writing { spans, is_free: false, trace: invention.trace.clone(), findings: Vec::new() };
        Self { state_shown: invention.state_shown.clone(), ..Self::new(form, writing) }
    }

    pub fn text(&self) -> String {
        concatenate(&self.spans)
    }

    pub fn written(&self) -> Vec<Written<'_>> {
        if self.is_free {
            check::read_free(&self.form.structure, &self.text())
        } else {
            check::read_slots(&self.form.structure, &self.spans)
        }
    }

    /// What the call does to the state, given that this is its reply.
    pub fn effects(&self, forecast: &Forecast) -> Result<Vec<Change>> {
        let values: Vec<_> = self.written().into_iter().map(|written| (written.field, written.value)).collect();
        forecast.changes(&values, as_data(&self.text(), self.form.has_note).map(|reply| reply.to_json()).as_ref())
    }

    pub fn take_effect(&mut self, forecast: &Forecast) {
        match self.effects(forecast) {
            Ok(changes) => self.changes = changes,
            Err(error) => {
                self.findings.push(Finding::new(FindingKind::Effect, format!("the state is unchanged: {error:#}")))
            }
        }
    }

    /// Whether each of its values was held against one that code knows.
    fn is_all_compared(&self, written: &[Written]) -> bool {
        let is_known = |field: &Field| {
            field.expected.is_some() || matches!(field.basis, Basis::Fixed(Source::Schema | Source::State))
        };
        let fields = &self.form.structure.fields;
        if !fields.iter().all(is_known) {
            return false;
        }
        if !self.is_free {
            return self.form.structure.asked_fields().count() == self.form.structure.canvas.slots().count();
        }
        let text = self.text();
        let values = outline(&text).map(|root| root.leaves().filter(|part| part.kind == Kind::Scalar).count());
        !fields.is_empty() && written.len() == fields.len() && values == Some(fields.len())
    }

    /// What the canvas's own checks still reject. A fault of the schema is found with the others of its kind.
    fn contradictions(&self) -> Vec<Finding> {
        if self.is_free {
            return Vec::new();
        }
        let canvas = &self.form.structure.canvas;
        let answers: Vec<_> = canvas.slots().map(|(piece, _)| self.spans[piece].text.clone()).collect();
        let ranges = check::ranges(&self.spans);
        let mut findings = Vec::new();
        for rejection in canvas.rejections(&answers).into_iter().filter(|rejection| rejection.cause != Cause::Schema) {
            let Piece::Slot(slot) = &canvas.pieces[rejection.piece] else { continue };
            let finding = Finding::new(FindingKind::Contradiction, format!("{} {}", slot.path, rejection.reason));
            findings.push(finding.at(ranges[rejection.piece].clone()));
        }
        findings
    }

    /// Where the model chose a record's keys, it may have repeated one. Only the first of each is kept.
    fn drop_repeated_members(&mut self) {
        let fields = &self.form.structure.fields;
        for field in fields.iter().filter(|field| field.basis == Basis::Members && !self.is_free) {
            let siblings = fields.iter().filter(|other| other.path.parent() == field.path.parent());
            let mut taken: Vec<_> = siblings.map(|other| other.path.name().to_owned()).collect();
            let text = format!("{{{}}}", self.spans[field.piece].text);
            let mut kept = Vec::new();
            for member in outline(&text).into_iter().flat_map(|root| root.children) {
                if let Some(key) = member.key.as_ref().filter(|_| !taken.iter().any(|name| name == member.name())) {
                    kept.push(&text[key.start - 1..member.bytes.end]);
                    taken.push(member.name().to_owned());
                }
            }
            self.spans[field.piece].text = kept.join(", ");
            if kept.is_empty() {
                let before = &mut self.spans[field.piece - 1].text;
                before.truncate(before.trim_end_matches(", ").len());
            }
        }
    }

    /// Puts in a reply that is all anchors, and keeps the trace of how its values were written.
    pub fn lay_out_again(&mut self, structure: Blueprint) {
        self.spans = structure.canvas.spans(&[]);
        self.form.structure = structure;
        self.is_free = false;
        self.findings.retain(|finding| finding.span.is_none());
    }

    pub fn returns<'a>(&self, situation: &Situation<'a>) -> Option<&'a Schema> {
        situation
            .episode_state
            .scenario
            .tool(&situation.action.name)?
            .returns
            .as_ref()
            .filter(|_| self.form.outcome() == Outcome::Ok && !self.form.has_note)
    }

    pub fn checked(&self, situation: &Situation) -> Result<Observation> {
        let Situation { episode_state, action, fired } = *situation;
        let text = self.text();
        let written = self.written();
        let mut findings = self.findings.clone();
        findings.extend(check::against_state(&written));
        if self.form.in_json {
            findings.extend(check::against_schema(&text, self.returns(situation)));
        }
        findings.extend(self.contradictions());
        if self.is_free && self.form.outcome() == Outcome::Ok {
            findings.extend(check::against_structure(&self.form.structure, &text, self.form.in_json));
        }
        if self.form.outcome() == Outcome::Ok
            && episode_state.scenario.tool(&action.name).is_some_and(|tool| tool.is_read_only())
        {
            findings.extend(check::against_history(&episode_state.past, action, &text, &written));
        }
        findings.extend(check::mixed_signals(&text, self.form.outcome(), &written, self.is_free));
        findings.extend(
            fired.free_texts().filter_map(|free_text| check::against_free_text(free_text, &text, self.form.outcome())),
        );
        let mut after = episode_state.state.data.clone();
        if !episode_state.scenario.invariants.is_empty() {
            for change in &self.changes {
                after.put(&change.address.0, change.after.clone())?;
            }
        }
        findings.extend(check::broken_invariants(
            &episode_state.scenario,
            action,
            [&episode_state.state.data, &after],
            &text,
        ));
        // An engine may have laid out what the model wrote in another form.
        let pinned = self.trace.has_pins().then(|| self.trace.spans()).filter(|spans| concatenate(spans) == text);
        let mut spans = pinned.unwrap_or_else(|| self.spans.clone());
        spans.retain(|span| !span.text.is_empty());
        Ok(Observation { spans, findings, checked: self.is_all_compared(&written) })
    }
}
