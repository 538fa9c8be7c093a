//! Puts a step's questions to its model, in the way that the model can take them.

use anyhow::{Result, ensure};

use super::draft::Draft;
use super::request::{Request, VERDICTS, settled};
use super::transition::Transition;
use super::{Stage, hold, whole};
use crate::model::denoise::{Abilities, Filled};
use crate::sim::canvas::{Canvas, Grammar, PromptFormat, Shown, Size, Slot, Trace};
use crate::sim::replies::begins_as_error;
use crate::sim::world::blueprint::Blueprint;
use crate::sim::world::check::ranges;
use crate::sim::world::failure::Failure;
use crate::sim::world::forecast::{Forecast, Verdict};
use crate::sim::world::ground::estimated_cost;
use crate::sim::world::reply::Reply;
use crate::sim::world::{Finding, FindingKind, Grounding, Outcome, Ruling};

impl Transition<'_, '_> {
    fn fill(&mut self, request: &Request, stage: Stage) -> Result<Filled> {
        let watch = &mut |progress| (self.watch)(stage, progress);
        let filled = self.model.fill(&request.prompt, &request.blueprint.canvas, &self.sampler, watch)?;
        self.identity = Some(filled.by.clone());
        Ok(filled)
    }

    pub fn ask_outcome(&mut self, forecast: &Forecast) -> Result<Ruling> {
        let Abilities { checks_rules, layout, writes_whole, prompt } = self.model.abilities();
        self.asker.format = prompt;
        let cost = |text: &str| self.model.cost(text);
        let is_settled = prompt == PromptFormat::Transcript
            && matches!(forecast.verdict, Verdict::Allowed)
            && self.asker.is_steered();
        let rules = if checks_rules && layout.is_none() && !is_settled {
            self.asker.rules_to_check(forecast)
        } else {
            Vec::new()
        };
        let mut request = match layout {
            Some(layout) => {
                let mut request = self.asker.opening(forecast, writes_whole, &cost);
                self.asker.brief(&mut request, layout, Vec::new(), &cost);
                request
            }
            None => self.asker.outcome(forecast, &rules, &cost),
        };
        if let Some(hold) = &self.settings.hold {
            hold::apply(&hold.outcome, &mut request.prompt, &mut request.blueprint.canvas);
        }
        let filled = self.fill(&request, Stage::Outcome)?;
        let said = filled.answers.last().map_or("", String::as_str);
        let ruling = match layout {
            Some(_) if begins_as_error(said) => Ruling::Error,
            Some(_) => Ruling::Ok,
            None => Ruling::of_word(said),
        };
        let mut checks = rules.into_iter().zip(filled.answers.chunks_exact(2));
        let broken = checks.find(|(_, check)| check[1] == VERDICTS[1]).map(|(rule, _)| rule);
        self.broken_rule = broken.filter(|_| prompt == PromptFormat::Transcript);
        self.warns = ruling == Ruling::Warn;
        self.findings.extend(request.cuts.into_iter().chain(request.blueprint.findings));
        self.outcome_trace = Some(filled.trace.clone());
        self.whole_reply = writes_whole.then_some(filled);
        Ok(ruling)
    }

    /// A reply's canvas, and whether it has a note. `success` is the call's forecast if it succeeds.
    fn structure(&self, reply: Reply, success: Option<&Forecast>, stage: Stage) -> (Blueprint, bool) {
        let pins = self.asker.fired.pins();
        if success.is_some_and(|forecast| forecast.is_shapeless) && pins.is_empty() {
            return (Blueprint::shapeless(self.warns), self.warns);
        }
        let lay_out = |reply| Blueprint::new(reply, &pins, self.grounding, &self.asker.moment.state.data);
        // Free text must reach the model even where everything else is anchored.
        let is_mute = self.asker.is_steered() && stage == Stage::Reply && !lay_out(reply.clone()).needs_model();
        let has_note = self.warns || is_mute;
        (lay_out(if has_note { reply.with_note() } else { reply }), has_note)
    }

    /// Has the model fill a reply's canvas, if it has any slots.
    pub fn write(
        &mut self,
        reply: Reply,
        forecast: Option<&Forecast>,
        failure: Option<&Failure>,
        stage: Stage,
    ) -> Result<Draft> {
        let (pins, in_json) = (self.asker.fired.pins(), matches!(reply, Reply::Json(_)));
        let (structure, has_note) = self.structure(reply, forecast.filter(|_| failure.is_none()), stage);
        let needs_model = self.grounding == Grounding::None || structure.needs_model();
        let abilities = if needs_model { self.model.abilities() } else { Abilities::default() };
        self.asker.format = if needs_model { abilities.prompt } else { self.asker.format };
        let is_free = if abilities.writes_whole {
            let is_forced = self.asker.fired.fault().is_some() || !pins.is_empty();
            self.grounding != Grounding::State && !is_forced && (failure.is_none() || self.whole_reply.is_some())
        } else {
            self.grounding == Grounding::None
        };
        let blueprint = if is_free { Blueprint::free(&pins, in_json) } else { structure.clone() };
        let cost = |text: &str| if needs_model { self.model.cost(text) } else { estimated_cost(text) };
        let picks = abilities.writes_whole && !is_free;
        let mut request = match forecast.filter(|_| has_note && failure.is_none()) {
            Some(forecast) => self.asker.warning(blueprint, forecast, &cost),
            None => self.asker.reply(blueprint, forecast, failure, &cost),
        };
        if let Some(layout) = abilities.layout {
            let demands = [settled(failure)].into_iter().chain(picks.then(|| whole::form(&structure.canvas)));
            self.asker.brief(&mut request, layout, demands.collect(), &cost);
        }
        if let Some(hold) = self.settings.hold.as_ref().filter(|_| stage == Stage::Reply) {
            ensure!(!abilities.writes_whole, "this model writes whole replies, so it has no step to resume from");
            hold::apply(&hold.reply, &mut request.prompt, &mut request.blueprint.canvas);
        }
        let mut findings = std::mem::take(&mut request.blueprint.findings);
        findings.append(&mut request.cuts);
        let (spans, trace) = if !request.blueprint.needs_model() {
            let spans = request.blueprint.canvas.spans(&[]);
            let unread = |text| format!("the model wrote nothing here, so it could not follow `{text}`");
            findings.extend(
                self.asker.fired.tellings().map(|text| Finding::new(FindingKind::DirectiveIgnored, unread(text))),
            );
            (spans.clone(), Trace { start: spans.into_iter().map(Shown::Anchor).collect(), ..Trace::default() })
        } else if picks {
            let has_prose = structure.canvas.slots().any(|(_, slot)| slot.size == Size::Sentence);
            let size = if has_prose { Size::Sentence } else { Size::Free };
            request.blueprint.canvas = Canvas::of_one(Slot::new("reply", Grammar::free(), size));
            let reply = self.fill(&request, stage)?.answers.concat();
            let (spans, lacking) = whole::pick(&reply, &structure)?;
            findings.extend(lacking);
            (spans.clone(), Trace::streamed(reply, &spans))
        } else {
            let filled = match self.whole_reply.take() {
                Some(filled) => {
                    self.outcome_trace = None;
                    filled
                }
                None => self.fill(&request, stage)?,
            };
            let spans = request.blueprint.canvas.spans(&filled.answers);
            let cut = Finding::new(FindingKind::Budget, "this value reached the output budget and was cut short");
            findings.extend(filled.cut_short.iter().map(|&piece| cut.clone().at(ranges(&spans)[piece].clone())));
            (spans, filled.trace)
        };
        let (outcome, state_shown) =
            (if failure.is_some() { Outcome::Error } else { Outcome::Ok }, request.state_shown);
        Ok(Draft {
            outcome,
            spans,
            trace,
            state_shown,
            findings,
            structure,
            is_free,
            in_json,
            has_note,
            changes: Vec::new(),
        })
    }
}
