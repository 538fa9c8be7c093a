//! One step: steer, settle the outcome, lay out the reply, have it written, check it.

use std::mem::take;

use anyhow::{Context, Result, bail};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::injection::StaleView;
use super::misleading::Misleading;
use super::open_world::Call;
use super::plan::Played;
use super::question::{Anchoring, Answer, Content, Judgement, Question, ReplyForm, Situation, Stage, Topic};
use super::step::{DecidedBy, SoundReply};
use super::written::WrittenReply;
use super::{EpisodeState, Observation, Settings, Step};
use crate::sim::canvas::{Identity, Piece, Sampler, Source};
use crate::sim::scenario::Action;
use crate::sim::scenario::fault::Fault;
use crate::sim::steer::{Fired, Steering};
use crate::sim::world::blueprint::Blueprint;
use crate::sim::world::check::{headline, repeated_error};
use crate::sim::world::damage::Damage;
use crate::sim::world::enactment::Background;
use crate::sim::world::failure::{Failure, Latitude, claimed_success};
use crate::sim::world::forecast::{Forecast, Verdict};
use crate::sim::world::lengths::{ChosenLengths, OpenLength};
use crate::sim::world::reply::Reply;
use crate::sim::world::rules::rules_to_check;
use crate::sim::world::{Change, Finding, FindingKind, Grounding, Outcome, Ruling};

/// A call, once the directives have had their say.
pub struct Inputs {
    pub episode_state: EpisodeState,
    pub action: Action,
    pub settings: Settings,
    /// As it stands after the call.
    pub steering: Steering,
    pub fired: Fired,
    pub stale: Option<StaleView>,
    pub outside_changes: Vec<Change>,
}

/// A reply's shape, before pins and grounding make a canvas of it.
pub enum Response {
    Success(Reply),
    Failure(Failure),
}

/// A step under way.
///
/// It goes through its stages in order: the outcome, the lengths of lists, the agent's reply, and for some faults a
/// reply that the agent never sees, or a wrong value.
/// Wherever code cannot finish a stage, it stops with a [`Question`], and goes on when it is given the answer. It
/// changes nothing but itself.
pub struct Transition<'a> {
    pub inputs: &'a Inputs,
    pub situation: Situation<'a>,
    pub call: Call<'a>,
    pub grounding: Grounding,
    pub(super) fault: Option<(&'a str, &'a Fault)>,
    /// `None` until code or an answer has settled it.
    pub outcome: Option<(DecidedBy, Outcome)>,
    pub judgement: Judgement,
    /// `None` until it has been asked, or if it need not be.
    lengths: Option<ChosenLengths>,
    /// The reply that it waits for.
    form: Option<ReplyForm>,
    /// The agent's reply, while the unseen one is being written.
    seen: Option<WrittenReply>,
    /// The sound reply, while one of its values is being refilled.
    misleading: Option<Misleading>,
    sound_reply: Option<SoundReply>,
    /// What the model has written for an engine.
    pub(super) inventions: Vec<WrittenReply>,
    /// What it reads for the next of those, if that is less than the whole world.
    background: Option<EpisodeState>,
    /// Of the answer about the outcome.
    findings: Vec<Finding>,
    identity: Option<Identity>,
}

impl Inputs {
    pub fn new(episode_state: &EpisodeState, action: &Action, settings: &Settings) -> Result<Self> {
        let scenario = &episode_state.scenario;
        let by_id = crate::sim::screen::by_id(scenario, action, &episode_state.state);
        let action = by_id.as_ref().unwrap_or(action);
        let mut steering = episode_state.steering.clone();
        let fired = steering.advance(scenario, action, &episode_state.state.data, settings.sampler.seed);
        let fault = fired.fault().map(|kind| scenario.fault(kind).with_context(|| format!("unknown fault `{kind}`")));
        let reads_stale = fault.transpose()?.is_some_and(|fault| fault.payload == Some(Damage::StaleRead));

        let mut episode_state = episode_state.clone();
        let outside_changes = episode_state.move_on(action, &fired.firings)?;
        let stale = if reads_stale { StaleView::find(&episode_state, action) } else { None };
        Ok(Self {
            episode_state,
            outside_changes,
            action: action.clone(),
            settings: settings.clone(),
            steering,
            fired,
            stale,
        })
    }

    /// Each call and retry draws differently, and the same one always draws the same.
    pub fn seed(&self) -> u64 {
        self.settings.sampler.seed ^ self.steering.calls().rotate_left(40) ^ self.settings.attempt.rotate_left(20)
    }
}

impl<'a> Transition<'a> {
    pub fn new(inputs: &'a Inputs) -> Result<Self> {
        let Inputs { action, fired, settings, .. } = inputs;
        let episode_state = inputs.stale.as_ref().map_or(&inputs.episode_state, |stale| &stale.episode_state);
        let situation = Situation { episode_state, action, fired };
        let call = episode_state.forecast(action)?;
        let fault = fired.fault().and_then(|kind| Some((kind, episode_state.scenario.fault(kind)?)));
        let grounding = match (settings.grounding, fault, &call) {
            // The rest of the reply must be true, for its one wrong value to be known.
            (_, Some((_, Fault { payload: Some(Damage::WrongValue), .. })), _) => Grounding::State,
            // A fault pins its own structure, even where nothing else is anchored.
            (Grounding::None, Some(_), _) => Grounding::Schema,
            (_, None, Err(_)) => Grounding::State,
            // Free text may ask for any value to change.
            (Grounding::State, ..) if situation.is_steered() => Grounding::Schema,
            (chosen, ..) => chosen,
        };
        let mut transition = Self {
            inputs,
            situation,
            call,
            grounding,
            fault,
            outcome: None,
            judgement: Judgement::default(),
            lengths: None,
            form: None,
            seen: None,
            misleading: None,
            sound_reply: None,
            inventions: Vec::new(),
            background: None,
            findings: Vec::new(),
            identity: None,
        };
        transition.meet_obstacle()?;
        transition.outcome = transition.outcome_by_code();
        if !settings.lengths.is_empty() || settings.hold.is_some() {
            transition.settle_lengths(settings.lengths.clone())?;
        }
        Ok(transition)
    }

    fn settle_lengths(&mut self, chosen: ChosenLengths) -> Result<()> {
        if let Ok(forecast) = &mut self.call
            && !chosen.is_empty()
        {
            *forecast = forecast.with_lengths(&chosen)?;
        }
        self.lengths = Some(chosen);
        Ok(())
    }

    /// Those of the agent's reply that are still to be chosen.
    fn open_lengths(&self, form: &ReplyForm) -> &[OpenLength] {
        let is_laid_out = form.stage == Stage::Reply && form.failure.is_none() && form.anchoring != Anchoring::None;
        match &self.call {
            Ok(forecast) if is_laid_out && self.lengths.is_none() => &forecast.lengths.open,
            _ => &[],
        }
    }

    pub(super) fn outcome_by_code(&self) -> Option<(DecidedBy, Outcome)> {
        if let Some(forecast) = self.obstructed() {
            return Some((DecidedBy::Fault, if forecast.failure().is_some() { Outcome::Error } else { Outcome::Ok }));
        }
        if let Some((_, fault)) = self.fault {
            return Some((DecidedBy::Fault, if fault.payload.is_some() { Outcome::Ok } else { Outcome::Error }));
        }
        let Ok(forecast) = &self.call else { return Some((DecidedBy::Arguments, Outcome::Error)) };
        if self.situation.episode_state.scenario.blanks {
            return Some((DecidedBy::Assumption, Outcome::Ok));
        }
        if self.grounding == Grounding::None || self.inputs.settings.outcome_first {
            return None;
        }
        let is_engines =
            forecast.tool.operation.is_some() && forecast.tool.require.is_none() || forecast.enactment.is_some();
        let by_code = if is_engines { DecidedBy::State } else { DecidedBy::Preconditions };
        match forecast.verdict {
            Verdict::Allowed if !self.situation.is_steered() => Some((by_code, Outcome::Ok)),
            Verdict::Refused(_) => Some((by_code, Outcome::Error)),
            Verdict::Likely if self.grounding == Grounding::State => {
                Some((if forecast.is_kept() { DecidedBy::State } else { DecidedBy::Assumption }, Outcome::Ok))
            }
            _ => None,
        }
    }

    /// Goes on until the step ends. With `None`, it has stopped at a question.
    pub fn advance(&mut self) -> Result<Option<Played>> {
        if let Some(need) = self.need() {
            let background = self.situation.episode_state.reduced_to(&need.background);
            self.form = Some(ReplyForm::of_need(need));
            self.background = background;
            return Ok(None);
        }
        if self.outcome.is_none() {
            return Ok(None);
        }
        let form = self.reply_form()?;
        if !form.needs_writing() {
            let reply = match self.inventions.last() {
                Some(last) => WrittenReply::around(form, last),
                None => WrittenReply::by_code(form, &self.situation),
            };
            return self.conclude(reply);
        }
        if let Some(writing) = self.judgement.whole_reply.take().filter(|_| !self.is_fixed()) {
            self.judgement.trace = None;
            return self.conclude(WrittenReply::new(form, writing));
        }
        self.form = Some(form);
        Ok(None)
    }

    pub fn question(&self) -> Question<'_> {
        match &self.form {
            Some(form) if !self.open_lengths(form).is_empty() => {
                self.question_about(Topic::Lengths(self.open_lengths(form)))
            }
            Some(form) => self.question_about(Topic::Reply(form)),
            None => self.question_about(Topic::Outcome { rules: self.rules_to_check() }),
        }
    }

    pub fn question_about<'q>(&'q self, topic: Topic<'q>) -> Question<'q> {
        let Settings { sampler, hold, .. } = &self.inputs.settings;
        let held = match (hold, &topic) {
            (Some(hold), Topic::Outcome { .. }) => &hold.outcome[..],
            _ if self.misleads() && self.misleading.is_none() => &[],
            (Some(hold), Topic::Reply(form)) if form.stage == Stage::Reply => &hold.reply[..],
            _ => &[],
        };
        let sampler = Sampler { seed: self.inputs.seed(), ..sampler.clone() };
        // With the record before it, the model would only copy the true value.
        if let (Some(_), Some(episode_state)) = (&self.misleading, &self.background) {
            let situation = Situation { episode_state, ..self.situation };
            return Question { situation, forecast: None, topic, sampler, held };
        }
        let forecast = self.call.as_ref().ok();
        match self.need().filter(|_| self.form.is_some()) {
            Some(need) => Question {
                situation: Situation {
                    action: &need.action,
                    episode_state: self.background.as_ref().unwrap_or(self.situation.episode_state),
                    ..self.situation
                },
                forecast: forecast.filter(|forecast| forecast.is_open),
                topic,
                sampler,
                held: if self.inventions.is_empty() { held } else { &[] },
            },
            None => Question { situation: self.situation, forecast, topic, sampler, held },
        }
    }

    fn rules_to_check(&self) -> Vec<usize> {
        let Ok(forecast) = &self.call else { return Vec::new() };
        // Preconditions have been through the rules, and only free text is left to weigh.
        let is_allowed = matches!(forecast.verdict, Verdict::Allowed) && self.situation.is_steered();
        if is_allowed || forecast.lacks_record() {
            return Vec::new();
        }
        rules_to_check(&self.situation.episode_state.scenario, self.situation.action)
    }

    pub fn resume(&mut self, answer: Answer) -> Result<Option<Played>> {
        self.identity = Some(answer.by);
        match (answer.content, self.form.take()) {
            (Content::Outcome(judgement), None) => {
                self.outcome = Some((DecidedBy::Model, judgement.ruling.outcome()));
                self.judgement = judgement;
                self.findings = answer.findings;
                self.advance()
            }
            (Content::Lengths(chosen), Some(_)) => {
                self.settle_lengths(chosen)?;
                self.advance()
            }
            (Content::Reply(writing), Some(form)) if let Some(misleading) = self.misleading.take() => {
                let (reply, observation) = misleading.conclude(Some((form, writing)));
                self.record(reply, observation).map(Some)
            }
            (Content::Reply(writing), Some(form)) => {
                let mut reply = WrittenReply::new(form, writing);
                reply.state_shown = answer.state_shown;
                reply.findings.extend(answer.findings);
                if self.need().is_none() {
                    return self.conclude(reply);
                }
                self.findings.extend(reply.findings.drain(..).map(|finding| Finding {
                    span: None,
                    correction: None,
                    ..finding
                }));
                self.take_invention(reply)?;
                self.advance()
            }
            _ => bail!("the answer is not to the question that the step asked"),
        }
    }

    /// Whether a fault, a pin or the state fixes part of the reply.
    fn is_fixed(&self) -> bool {
        self.grounding == Grounding::State || self.fault.is_some() || !self.situation.fired.pins().is_empty()
    }

    /// For a step whose outcome is settled.
    pub fn reply_form(&mut self) -> Result<ReplyForm> {
        if self.situation.episode_state.scenario.blanks {
            return ReplyForm::of_blanks(&self.situation.action.to_string());
        }
        let stage = if self.seen.is_some() { Stage::Unseen } else { Stage::Reply };
        let (reply, failure) = match self.response(stage)? {
            Response::Success(reply) => (reply, None),
            Response::Failure(failure) => (failure.reply.clone(), Some(failure)),
        };
        let anchoring = if self.grounding == Grounding::None {
            Anchoring::None
        } else if self.is_fixed() || failure.is_some() {
            Anchoring::Required
        } else {
            Anchoring::Preferred
        };
        let mut form = ReplyForm {
            stage,
            structure: Blueprint::default(),
            anchoring,
            in_json: matches!(reply, Reply::Json(_)),
            has_note: self.judgement.ruling == Ruling::Warn,
            failure,
        };
        if self.shapeless_call().is_some()
            && form.failure.is_none()
            && let Ok(forecast) = &mut self.call
        {
            form.structure = match forecast.tool.returns.as_ref().filter(|_| !form.has_note) {
                Some(schema) => Blueprint::open_map(schema, &mut forecast.lengths),
                None => Blueprint::shapeless(form.has_note),
            };
            return Ok(form);
        }
        // Free text must reach the model even where everything else is anchored.
        if self.situation.is_steered() && stage == Stage::Reply && !self.lay_out(reply.clone()).has_slots() {
            form.has_note = true;
        }
        form.structure = self.lay_out(if form.has_note { reply.with_note() } else { reply });
        let pieces = &mut form.structure.canvas.pieces;
        let has_pin =
            pieces.iter().any(|piece| matches!(piece, Piece::Anchor(span) if span.source == Source::Directive));
        let is_implied = form.failure.is_some() || has_pin || self.may_recall();
        for piece in pieces {
            if let Piece::Slot(slot) = piece {
                slot.is_implied = is_implied;
            }
        }
        Ok(form)
    }

    /// Whether the call names something from an earlier turn, and no operation keeps what was said of it.
    fn may_recall(&self) -> bool {
        let Inputs { episode_state, action, .. } = self.inputs;
        if episode_state.scenario.tool(&action.name).is_some_and(|tool| tool.operation.is_some()) {
            return false;
        }
        let mut names = action.arguments.values().filter_map(|value| value.as_str()).filter(|name| !name.is_empty());
        names.any(|name| episode_state.turns.iter().any(|turn| turn.reply.is_some() && turn.mentions(name)))
    }

    /// The call's forecast, if the keys of its success are the model's to choose.
    pub fn shapeless_call(&self) -> Option<&Forecast<'a>> {
        self.call.as_ref().ok().filter(|forecast| forecast.is_shapeless && self.situation.fired.pins().is_empty())
    }

    pub fn lay_out(&self, reply: Reply) -> Blueprint {
        Blueprint::new(reply, &self.situation.fired.pins(), self.grounding, &self.situation.episode_state.state.data)
    }

    fn response(&mut self, stage: Stage) -> Result<Response> {
        let Situation { episode_state, action, fired } = self.situation;
        if stage == Stage::Unseen {
            return self.success();
        }
        if let Some(forecast) = self.obstructed() {
            return if forecast.failure().is_some() { self.refusal() } else { self.success() };
        }
        if let Some(fault) = self.fault {
            return self.faulted_response(fault);
        }
        match (self.outcome, &self.call) {
            (Some((_, Outcome::Error)), Ok(forecast))
                if forecast.enactment.is_some() && forecast.failure().is_some() =>
            {
                self.refusal()
            }
            (Some((_, Outcome::Ok)), Ok(forecast)) if forecast.failure().is_some() => {
                Ok(Response::Success(claimed_success(&episode_state.scenario, action)))
            }
            (Some((_, Outcome::Ok)), _) => self.success(),
            (Some((DecidedBy::Model, _)), Ok(forecast)) => {
                let is_unprompted = forecast.tool.http.is_some() && fired.firings.is_empty();
                let latitude = if is_unprompted { Latitude::AboutTheCall } else { Latitude::Any };
                Ok(Response::Failure(forecast.refusal(self.judgement.broken_rule, latitude)))
            }
            _ => self.refusal(),
        }
    }

    pub fn success(&mut self) -> Result<Response> {
        let Situation { episode_state, action, .. } = self.situation;
        let forecast = self.call.as_mut().ok().context("only a valid call succeeds")?;
        forecast.reply(episode_state.last_reply(&action.name)).map(Response::Success)
    }

    /// The error that the arguments or the state call for.
    pub fn refusal(&self) -> Result<Response> {
        let Situation { episode_state, action, .. } = self.situation;
        Ok(Response::Failure(match &self.call {
            Ok(forecast) => forecast.failure().context("a refused call has a cause")?.clone(),
            Err(objection) => Failure::objected(objection, &episode_state.scenario, action),
        }))
    }

    fn conclude(&mut self, mut reply: WrittenReply) -> Result<Option<Played>> {
        if reply.state_shown.is_empty()
            && let Ok(forecast) = &self.call
        {
            reply.state_shown = forecast.evidence(&reply.form.structure);
        }
        self.sound_reply = self.fault.and_then(|(_, fault)| self.sound_reply(fault, &reply));
        let observation = match (self.fault.filter(|_| self.obstructed().is_none()), self.seen.take()) {
            (None, _) => self.conclude_without_fault(&mut reply)?,
            (Some(fault), Some(seen)) => {
                let unseen = std::mem::replace(&mut reply, seen);
                self.conclude_fault(fault, &mut reply, Some(unseen))?
            }
            (Some((_, fault)), None) if self.needs_unseen_reply(fault) => {
                // Nobody watches this reply, so the model writes no more of it than it must.
                if !self.sound_write().is_some_and(Forecast::change_needs_model) {
                    self.grounding = Grounding::State;
                }
                self.seen = Some(reply);
                return self.advance();
            }
            (Some(fault), None) => self.conclude_fault(fault, &mut reply, None)?,
        };
        if self.misleads() { self.mislead(reply, observation) } else { self.record(reply, observation).map(Some) }
    }

    fn mislead(&mut self, reply: WrittenReply, mut observation: Observation) -> Result<Option<Played>> {
        let rng = &mut ChaCha8Rng::seed_from_u64(self.inputs.seed());
        let Some(target) = Misleading::target(&reply, &self.situation, rng) else {
            let message = "this reply has no value that could be another, so wrong_value left it as it is";
            observation.findings.push(Finding::new(FindingKind::DirectiveIgnored, message));
            return self.record(reply, observation).map(Some);
        };
        let misleading = Misleading { reply, observation, target };
        let Some(form) = misleading.form() else {
            let (reply, observation) = misleading.conclude(None);
            return self.record(reply, observation).map(Some);
        };
        self.lengths.get_or_insert_default();
        self.background = self.situation.episode_state.reduced_to(&Background::Nothing);
        self.form = Some(form);
        self.misleading = Some(misleading);
        Ok(None)
    }

    fn conclude_without_fault(&self, reply: &mut WrittenReply) -> Result<Observation> {
        let Situation { episode_state, fired, .. } = self.situation;
        let Ok(forecast) = &self.call else { return reply.checked(&self.situation) };
        let outcome = reply.form.outcome();
        let fails_as_enacted =
            outcome == Outcome::Error && forecast.enactment.is_some() && forecast.failure().is_some();
        if outcome == Outcome::Ok && forecast.failure().is_none() || fails_as_enacted {
            reply.take_effect(forecast);
            if let Some(list) = forecast.corrected_list(&reply.changes)?.filter(|_| fired.firings.is_empty()) {
                reply.lay_out_again(Blueprint::new(list, &[], Grounding::State, &episode_state.state.data));
            }
        }

        let text = reply.text();
        let fails = outcome == Outcome::Error;
        if let Some(finding) =
            disagreement(&forecast.verdict, outcome).filter(|_| !(fails && self.situation.is_steered()))
        {
            let intended = fails && self.inputs.settings.outcome_first;
            reply.findings.push(Finding { intended, ..finding }.at(headline(&text)));
        }
        if fails && forecast.failure().is_none() && fired.firings.is_empty() {
            reply.findings.extend(repeated_error(&episode_state.past, &text));
        }
        reply.checked(&self.situation)
    }

    fn record(&mut self, reply: WrittenReply, mut observation: Observation) -> Result<Played> {
        let Inputs { episode_state, action, settings, steering, fired, outside_changes, .. } = self.inputs;
        let outcome = reply.form.outcome();
        let forecast = self.call.as_ref().ok();
        let succeeded = forecast.filter(|_| outcome == Outcome::Ok);

        let mut findings = Vec::new();
        for directive in &fired.shadowed {
            let message = format!("`{directive}` was due too, but only one fault fires on a call");
            findings.push(Finding::new(FindingKind::DirectiveIgnored, message));
        }
        findings.append(&mut self.findings);
        let enacted = forecast.filter(|forecast| forecast.enactment.is_some());
        findings.extend(succeeded.or(enacted).iter().flat_map(|forecast| forecast.findings.clone()));
        for finding in findings {
            if !observation.findings.contains(&finding) {
                observation.findings.push(finding);
            }
        }
        observation.checked &=
            self.inventions.is_empty() && enacted.is_none_or(|forecast| forecast.findings.is_empty());
        observation.checked &= fired.fault().is_none() && forecast.is_none_or(Forecast::is_certain);

        let step = Step {
            action: action.clone(),
            parallel: false,
            outcome,
            decided_by: self.outcome.context("a step ended with no outcome")?.0,
            fault: fired.fault().map(str::to_owned),
            firings: fired.firings.clone(),
            changes: reply.changes,
            outside_changes: outside_changes.clone(),
            status: reply.form.failure.and_then(|failure| failure.status),
            headers: succeeded.map(|forecast| forecast.headers().to_vec()).unwrap_or_default(),
            sound_reply: self.sound_reply.take(),
            waited: None,
            state_shown: reply.state_shown,
            outcome_trace: take(&mut self.judgement.trace),
            trace: reply.trace,
            settings: Settings { lengths: self.lengths.take().unwrap_or_default(), ..settings.clone() },
            model: self.identity.take(),
            steering_before: episode_state.steering.clone(),
            steering: steering.clone(),
        };
        Ok((step, observation))
    }
}

/// Where the model's outcome is not the one that the state calls for.
fn disagreement(verdict: &Verdict, outcome: Outcome) -> Option<Finding> {
    let message = match (verdict, outcome) {
        (Verdict::Allowed, Outcome::Error) => "the model refused a call that its preconditions allow".to_owned(),
        (Verdict::Refused(Failure { rule: Some(rule), reason, .. }), Outcome::Ok) => {
            return Some(Finding::new(FindingKind::Rule, format!("the model broke rule {rule} ({reason})")));
        }
        (Verdict::Refused(failure), Outcome::Ok) => {
            format!("the model allowed a call that fails with {}", failure.reason)
        }
        _ => return None,
    };
    Some(Finding::new(FindingKind::Outcome, message))
}
