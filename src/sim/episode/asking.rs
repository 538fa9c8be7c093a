//! Puts a step's questions in the way that its model can take them, and reads the answers.

use anyhow::{Context, Result, ensure};

use super::draft::Draft;
use super::request::{Request, VERDICTS, settled};
use super::transition::{Answer, Transition};
use super::{hold, whole};
use crate::sim::canvas::{Canvas, Grammar, Prompt, PromptFormat, Shown, Size, Slot, Trace};
use crate::sim::interface::{Abilities, Filled, ModelRequest, Sampler, Stage, WorldModel};
use crate::sim::replies::begins_as_error;
use crate::sim::world::blueprint::Blueprint;
use crate::sim::world::check::ranges;
use crate::sim::world::forecast::Verdict;
use crate::sim::world::ground::estimated_cost;
use crate::sim::world::reply::Reply;
use crate::sim::world::{Finding, FindingKind, Grounding, Outcome, Ruling};

/// What it takes to read the model's answer to whether a call succeeds.
pub struct OutcomeQuestion {
    abilities: Abilities,
    /// The indices of those that it checks.
    rules: Vec<usize>,
    findings: Vec<Finding>,
}

/// What the model said of the outcome.
#[derive(Default)]
pub struct Ruled {
    pub ruling: Ruling,
    /// The index of a rule that it found broken.
    pub broken_rule: Option<usize>,
    pub trace: Option<Trace>,
    /// An endpoint shows the outcome by giving its whole reply.
    pub whole_reply: Option<Filled>,
    pub findings: Vec<Finding>,
}

/// A reply that lacks only its slots' texts.
pub struct Writing {
    draft: Draft,
    canvas: Canvas,
    /// The model takes no anchors, so its values are picked out of what it writes.
    pub picks: bool,
}

impl OutcomeQuestion {
    pub fn read(self, filled: Filled) -> Ruled {
        let said = filled.answers.last().map_or("", String::as_str);
        let ruling = match self.abilities.layout {
            Some(_) if begins_as_error(said) => Ruling::Error,
            Some(_) => Ruling::Ok,
            None => Ruling::of_word(said),
        };
        let verdicts = filled.answers.iter().skip(1).step_by(2);
        let broken = self.rules.into_iter().zip(verdicts).find(|(_, verdict)| *verdict == VERDICTS[1]);
        Ruled {
            ruling,
            broken_rule: broken.map(|(rule, _)| rule).filter(|_| self.abilities.prompt == PromptFormat::Transcript),
            trace: Some(filled.trace.clone()),
            whole_reply: self.abilities.writes_whole.then_some(filled),
            findings: self.findings,
        }
    }
}

impl Writing {
    pub fn needs_model(&self) -> bool {
        self.canvas.slots().next().is_some()
    }

    pub fn finish(self, filled: Option<Filled>) -> Result<Draft> {
        let mut draft = self.draft;
        match filled {
            None => {
                draft.spans = self.canvas.spans(&[]);
                draft.trace.start = draft.spans.iter().cloned().map(Shown::Anchor).collect();
            }
            Some(filled) if self.picks => {
                let reply = filled.answers.concat();
                let (spans, lacking) = whole::pick(&reply, &draft.structure)?;
                draft.findings.extend(lacking);
                (draft.trace, draft.spans) = (Trace::streamed(reply, &spans), spans);
            }
            Some(filled) => {
                (draft.spans, draft.trace) = (self.canvas.spans(&filled.answers), filled.trace);
                let cut = Finding::new(FindingKind::Budget, "this value reached the output budget and was cut short");
                let ranges = ranges(&draft.spans);
                draft.findings.extend(filled.cut_short.iter().map(|&piece| cut.clone().at(ranges[piece].clone())));
            }
        }
        Ok(draft)
    }
}

impl Transition<'_> {
    fn for_model(&self, stage: Stage, prompt: Prompt, canvas: Canvas) -> ModelRequest {
        let sampler = Sampler { seed: self.inputs.seed(), ..self.inputs.settings.sampler.clone() };
        ModelRequest { stage, prompt, canvas, sampler }
    }

    pub fn ask_outcome(&mut self, model: &dyn WorldModel) -> Result<(ModelRequest, OutcomeQuestion)> {
        let (abilities, cost) = (model.abilities(), |text: &str| model.cost(text));
        self.prompts.format = abilities.prompt;
        let forecast = self.call.as_ref().ok().context("only a valid call is judged")?;
        // Preconditions have been through the rules, and only free text is left to weigh.
        let is_allowed = matches!(forecast.verdict, Verdict::Allowed) && self.prompts.is_steered();
        let checks = abilities.checks_rules && abilities.layout.is_none() && !is_allowed;
        let rules = if checks { self.prompts.rules_to_check(forecast) } else { Vec::new() };
        let Request { mut prompt, mut blueprint, cuts, .. } = match abilities.layout {
            Some(layout) => {
                let mut request = self.prompts.opening(forecast, abilities.writes_whole, &cost);
                self.prompts.brief(&mut request, layout, Vec::new(), &cost);
                request
            }
            None => self.prompts.outcome(forecast, &rules, &cost),
        };
        if let Some(hold) = &self.inputs.settings.hold {
            hold::apply(&hold.outcome, &mut prompt, &mut blueprint.canvas);
        }
        let question = OutcomeQuestion { abilities, rules, findings: [cuts, blueprint.findings].concat() };
        Ok((self.for_model(Stage::Outcome, prompt, blueprint.canvas), question))
    }

    /// A reply's canvas, and whether it has a note.
    fn structure(&self, reply: Reply, succeeds: bool, stage: Stage) -> (Blueprint, bool) {
        let (pins, warns) = (self.prompts.fired.pins(), self.ruled.ruling == Ruling::Warn);
        if let Some(forecast) = self.call.as_ref().ok().filter(|own| own.is_shapeless && succeeds && pins.is_empty()) {
            let declared = forecast.tool.returns.as_ref().filter(|_| !warns);
            return (declared.map_or_else(|| Blueprint::shapeless(warns), Blueprint::open_map), warns);
        }
        let lay_out = |reply| Blueprint::new(reply, &pins, self.grounding, &self.prompts.episode_state.state.data);
        // Free text must reach the model even where everything else is anchored.
        let is_mute = self.prompts.is_steered() && stage == Stage::Reply && !lay_out(reply.clone()).needs_model();
        let has_note = warns || is_mute;
        (lay_out(if has_note { reply.with_note() } else { reply }), has_note)
    }

    /// `None` if the reply has slots and there is no model to word them for.
    pub fn ask_reply(
        &mut self,
        Answer { reply, failure }: Answer,
        stage: Stage,
        model: Option<&dyn WorldModel>,
    ) -> Result<Option<(ModelRequest, Writing)>> {
        let (pins, in_json, failure) = (self.prompts.fired.pins(), matches!(reply, Reply::Json(_)), failure.as_ref());
        let (structure, has_note) = self.structure(reply, failure.is_none(), stage);
        let needs_model = self.grounding == Grounding::None || structure.needs_model();
        if needs_model && model.is_none() {
            return Ok(None);
        }
        let model = model.filter(|_| needs_model);
        let abilities = model.map(WorldModel::abilities).unwrap_or_default();
        let cost = |text: &str| model.map_or_else(|| estimated_cost(text), |model| model.cost(text));
        self.prompts.format = abilities.prompt;

        let is_free = if abilities.writes_whole {
            let is_forced = self.prompts.fired.fault().is_some() || !pins.is_empty();
            self.grounding != Grounding::State && !is_forced && (failure.is_none() || self.ruled.whole_reply.is_some())
        } else {
            self.grounding == Grounding::None
        };
        let blueprint = if is_free { Blueprint::free(&pins, in_json) } else { structure.clone() };
        let (picks, forecast) = (abilities.writes_whole && !is_free, self.call.as_ref().ok());
        let mut request = match forecast.filter(|_| has_note && failure.is_none()) {
            Some(forecast) => self.prompts.warning(blueprint, forecast, &cost),
            None => self.prompts.reply(blueprint, forecast, failure, &cost),
        };
        if let Some(layout) = abilities.layout {
            let demands = [settled(failure)].into_iter().chain(picks.then(|| whole::form(&structure.canvas)));
            self.prompts.brief(&mut request, layout, demands.collect(), &cost);
        }
        let Request { mut prompt, blueprint: Blueprint { mut canvas, findings, .. }, state_shown, cuts } = request;
        if let Some(hold) = self.inputs.settings.hold.as_ref().filter(|_| stage == Stage::Reply) {
            ensure!(!abilities.writes_whole, "this model writes whole replies, so it has no step to resume from");
            hold::apply(&hold.reply, &mut prompt, &mut canvas);
        }
        if picks {
            let has_prose = structure.canvas.slots().any(|(_, slot)| slot.size == Size::Sentence);
            let size = if has_prose { Size::Sentence } else { Size::Free };
            canvas = Canvas::of_one(Slot::new("reply", Grammar::free(), size));
        }
        let unread = self.prompts.fired.free_texts().filter(|_| !needs_model).map(|text| {
            let message = format!("the model wrote nothing here, so it could not follow `{text}`");
            Finding::new(FindingKind::DirectiveIgnored, message)
        });
        let draft = Draft {
            outcome: if failure.is_some() { Outcome::Error } else { Outcome::Ok },
            spans: Vec::new(),
            trace: Trace::default(),
            state_shown,
            findings: findings.into_iter().chain(cuts).chain(unread).collect(),
            structure,
            is_free,
            in_json,
            has_note,
            changes: Vec::new(),
        };
        Ok(Some((self.for_model(stage, prompt, canvas.clone()), Writing { draft, canvas, picks })))
    }
}
