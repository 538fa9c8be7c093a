//! Plays a short episode in a generated world and writes down what the model should have answered.

use std::collections::HashMap;

use anyhow::{Context, Result};
use serde_json::{Map, Value};

use super::dice::{Dice, capitalised};
use super::phrases;
use super::values::text_of;
use super::world::{Play, Purpose, World};
use crate::canvas::{Piece, concatenate};
use crate::episode::Moment;
use crate::episode::request::{Asker, Request};
use crate::scenario::{Action, Address, Data, Domain};
use crate::steer::{Fired, Firing};
use crate::train::Lesson;
use crate::world::blueprint::Blueprint;
use crate::world::failure::{Failure, replies_in_text};
use crate::world::forecast::{Forecast, Verdict};
use crate::world::ground::{Turn, estimated_cost};
use crate::world::reply::{Basis, Reply};
use crate::world::{Grounding, Outcome, State};

const CALLS: usize = 7;
/// Rules are learned slowest and cost least to ask about, so each world asks about them again.
const EXTRA_JUDGEMENTS: usize = 1;
const MAX_FREE_BYTES: usize = 420;
const MAX_INVENTED_BYTES: usize = 200;

/// The right text for open slots by name, and for any slot by its path.
#[derive(Default)]
struct Truth {
    open: HashMap<&'static str, Value>,
    overridden: Option<(String, Value)>,
}

struct Player<'a> {
    world: &'a World,
    dice: Dice,
    moment: Moment,
    lessons: Vec<Lesson>,
}

/// One call in the making.
struct Call<'a> {
    play: &'a Play,
    action: Action,
    record: Value,
    fired: Fired,
    truth: Truth,
    /// Shown to the model as a tool that declares nothing.
    bare: bool,
    /// Shown with no state at all, so that the model must invent the reply.
    stateless: bool,
}

pub fn play(world: &World, dice: Dice) -> Result<Vec<Lesson>> {
    let mut player = Player { world, dice, moment: Moment::start(world.scenario.clone()), lessons: Vec::new() };
    let ruled: Vec<_> = world.plays.iter().filter(|play| !play.refusals.is_empty()).collect();
    for _ in 0..EXTRA_JUDGEMENTS {
        let play = *player.dice.pick(&ruled);
        let call = player.call(play);
        let succeeds = !matches!(forecast(&player.moment, &call.action)?.verdict, Verdict::Refused(_));
        player.teach_outcome(&call, if succeeds { Outcome::Ok } else { Outcome::Error })?;
    }
    // Look-ups of the large records, which come last, are most of what users ask for.
    let large = world.plays.iter().rfind(|play| play.purpose == Purpose::Read && play.plain);
    for turn in 0..CALLS {
        let any = player.dice.pick(&world.plays);
        let call = player.call(large.filter(|_| turn == 0).unwrap_or(any));
        player.take_turn(call)?;
    }
    Ok(player.lessons)
}

fn forecast<'a>(moment: &'a Moment, action: &'a Action) -> Result<Forecast<'a>> {
    Forecast::new(
        &moment.scenario,
        moment.scenario.tool(&action.name).context("a play names its own tool")?,
        action,
        &moment.state,
    )
}

impl Play {
    /// A call, and the record that it was drawn for. Now and then it asks for an id that is not there.
    pub fn draw(&self, moment: &Moment, dice: &mut Dice) -> (Action, Value) {
        let records = moment.state.data.get(&Address::default().child(self.collection.as_str()));
        let record = records.and_then(|records| records.nth(dice.between(0, records.child_count() - 1)));
        let record = record.map_or(Value::Null, |(_, record)| record.to_json());
        let mut arguments = Map::new();
        if let Some((argument, field)) = &self.selector {
            let value = if dice.percent(9) { self.id_style.draw(dice) } else { record[field].clone() };
            arguments.insert(argument.clone(), value);
        }
        arguments.extend(self.other_arguments.iter().map(|(name, kind)| (name.clone(), kind.draw(dice))));
        let pattern = moment.scenario.tool(&self.tool).and_then(|tool| tool.command.0.first());
        let command = pattern
            .zip(arguments.values().next())
            .map(|(pattern, value)| format!("{}{}", pattern.stem(), text_of(value)));
        (Action { name: self.tool.clone(), arguments, command }, record)
    }
}

impl Call<'_> {
    fn fire(&mut self, directive: String) -> Result<()> {
        self.fired.firings.push(Firing { directive: directive.try_into()?, why: String::new() });
        Ok(())
    }
}

impl<'a> Player<'a> {
    fn call(&mut self, play: &'a Play) -> Call<'a> {
        let (action, record) = play.draw(&self.moment, &mut self.dice);
        Call {
            play,
            action,
            record,
            fired: Fired::default(),
            truth: Truth::default(),
            stateless: false,
            bare: play.plain && self.dice.percent(55),
        }
    }

    /// The moment as the model is shown it.
    fn shown(&self, call: &Call) -> Moment {
        let mut moment = self.moment.clone();
        if call.bare {
            moment.scenario = self.world.bare.clone();
        }
        if call.stateless {
            moment.state = State::new(Data::empty_map());
        }
        moment
    }

    fn take_turn(&mut self, mut call: Call<'a>) -> Result<()> {
        let (moment, action) = (self.moment.clone(), call.action.clone());
        let mut declared = forecast(&moment, &action)?;
        let observation = match (self.dice.between(1, 100), declared.verdict.clone()) {
            (1..=14, _) => self.injected_fault(&mut call)?,
            (15..=18, _) => self.requested_fault(&mut call)?,
            (_, Verdict::Refused(failure)) => self.refusal(&mut call, &failure)?,
            (roll, _) => {
                let reply = declared.reply(None)?;
                match roll {
                    21..=32 => self.steer_value(&mut call, reply.clone())?,
                    33..=35 => call.fire(self.dice.phrase(phrases::HARMLESS_NOTES, &[]))?,
                    36..=46 => call.stateless = call.bare && call.record.to_string().len() <= MAX_INVENTED_BYTES,
                    _ => {}
                }
                let message = self.word(&call, phrases::DONE, 0);
                call.truth.open.insert("message", message.into());
                let observation = self.success(&call, reply)?;
                declared.changes(&[], None)?.iter().try_for_each(|change| self.moment.state.apply(change))?;
                observation
            }
        };
        // A history costs context, so only some turns leave one. Errors mostly do, to teach recovery.
        if self.dice.percent(if observation.contains("rror") { 70 } else { 25 }) {
            self.moment.remember(Turn::call(&action, &observation));
        }
        Ok(())
    }

    fn word(&mut self, call: &Call, phrases: &str, seconds: usize) -> String {
        let (argument, id) = call
            .action
            .arguments
            .iter()
            .next()
            .map_or(("input", "unknown".into()), |(name, value)| (name.as_str(), text_of(value)));
        let (noun, seconds) = (capitalised(&call.play.noun), seconds.to_string());
        let fields: Vec<_> = call
            .record
            .as_object()
            .into_iter()
            .flatten()
            .map(|(name, value)| (name.as_str(), text_of(value)))
            .collect();
        let mut values = vec![
            ("id", id.as_str()),
            ("noun", &call.play.noun),
            ("Noun", &noun),
            ("n", &seconds),
            ("tool", &call.play.tool),
            ("argument", argument),
            ("done", &call.play.done),
        ];
        values.extend(fields.iter().map(|(name, value)| (*name, value.as_str())));
        self.dice.phrase(phrases, &values)
    }

    fn word_error(&mut self, call: &mut Call, code: &str, status: Option<u16>, phrases: &str) -> Result<()> {
        let seconds = *self.dice.pick(&[5, 10, 15, 20, 30, 30, 45, 60, 60, 120]);
        let scenario = &self.moment.scenario;
        let has_errno = scenario.fault(code).is_some_and(|fault| fault.errno.is_some()) && !call.bare;
        let in_terminal =
            matches!(scenario.domain, Domain::Terminal | Domain::Swe) && replies_in_text(scenario, &call.action);
        let mut message =
            self.word(call, if in_terminal && has_errno { phrases::TERMINAL_ERRORS } else { phrases }, seconds);
        if !in_terminal && self.dice.percent(8) {
            let [request, start, end] = *self.dice.pick(phrases::TONES);
            call.fire(self.dice.phrase(request, &[]))?;
            message = format!("{}{message}{}", self.dice.phrase(start, &[]), self.dice.phrase(end, &[]));
        }
        call.truth.open.extend([
            ("message", message.into()),
            ("code", code.into()),
            ("status", status.unwrap_or(409).into()),
            ("retry_after", seconds.into()),
        ]);
        Ok(())
    }

    fn injected_fault(&mut self, call: &mut Call<'a>) -> Result<String> {
        let (kind, messages) = if self.dice.percent(10) {
            let [kind, _, messages] = *self.dice.pick(phrases::CUSTOM_FAULTS);
            (kind, messages)
        } else {
            let [kind, messages, _] = *self.dice.pick(phrases::FAULTS);
            (kind, messages)
        };
        let moment = self.shown(call);
        let fault = moment.scenario.fault(kind).context("the corpus names only known faults")?;
        self.word_error(call, kind, fault.status, messages)?;
        let failure = Failure::injected(kind, fault, &moment.scenario, &call.action, &moment.state.data)?;
        self.teach_reply(call, failure.reply.clone(), Some(&failure), Grounding::Schema)
    }

    /// An error that only free text or a pinned status asks for.
    fn requested_fault(&mut self, call: &mut Call<'a>) -> Result<String> {
        let [kind, messages, requests] = *self.dice.pick(phrases::FAULTS);
        let status = self.moment.scenario.fault(kind).and_then(|fault| fault.status);
        let by_pin = self.dice.percent(35) && !replies_in_text(&self.moment.scenario, &call.action);
        let directive =
            if by_pin { format!("pin status={}", status.unwrap_or(500)) } else { self.word(call, requests, 0) };
        call.fire(directive)?;
        self.word_error(call, kind, status, messages)?;
        self.teach_outcome(call, Outcome::Error)?;
        self.judged_error(call)
    }

    fn judged_error(&mut self, call: &Call<'a>) -> Result<String> {
        let failure = Failure::judged(&self.shown(call).scenario, &call.action);
        let grounding = if self.dice.percent(20) { Grounding::None } else { Grounding::Schema };
        self.teach_reply(call, failure.reply.clone(), Some(&failure), grounding)
    }

    fn refusal(&mut self, call: &mut Call<'a>, failure: &Failure) -> Result<String> {
        let code = failure.reason.split(':').next().unwrap_or_default();
        let own = call.play.refusals.iter().find(|(own, _)| own == code).map(|(_, messages)| messages.as_str());
        let not_found =
            phrases::FAULTS.iter().find(|[kind, ..]| *kind == "not_found").map_or("", |[_, messages, _]| messages);
        self.word_error(call, code, own.is_none().then_some(404), own.unwrap_or(not_found))?;
        if self.dice.percent(65) {
            self.teach_outcome(call, Outcome::Error)?;
        }
        if call.bare {
            self.judged_error(call)
        } else {
            self.teach_reply(call, failure.reply.clone(), Some(failure), Grounding::Schema)
        }
    }

    /// Pins one top-level value, or asks for it in words.
    fn steer_value(&mut self, call: &mut Call<'a>, mut reply: Reply) -> Result<()> {
        let mut fields = Vec::new();
        reply.each_leaf(&mut |path, leaf| {
            if path.0.len() == 1 && leaf.basis == Basis::Known && leaf.origin.is_some() {
                fields.push(path.to_string());
            }
        });
        let other = self.call(call.play).record;
        fields.retain(|field| !other[field].is_null() && !call.record[field].is_null());
        if fields.len() > 1 {
            let field = self.dice.pick(&fields[1..]).clone();
            let value = other[&field].clone();
            let told = format!(
                "tell {}",
                Value::from(self.dice.phrase(phrases::OVERRIDES, &[("field", &field), ("value", &text_of(&value))]))
            );
            call.fire(if self.dice.percent(35) { format!("pin {field}={value}") } else { told })?;
            call.truth.overridden = Some((field, value));
        }
        Ok(())
    }

    fn success(&mut self, call: &Call<'a>, reply: Reply) -> Result<String> {
        if self.dice.percent(
            if call.play.purpose == Purpose::Write || call.stateless || !call.fired.firings.is_empty() {
                65
            } else {
                22
            },
        ) {
            self.teach_outcome(call, Outcome::Ok)?;
        }
        let grounding = match self.dice.between(1, 100) {
            1..=12 => Grounding::None,
            13..=16 if call.truth.overridden.is_none() => Grounding::State,
            _ => Grounding::Schema,
        };
        self.teach_reply(call, reply, None, grounding)
    }

    fn teach_outcome(&mut self, call: &Call, outcome: Outcome) -> Result<()> {
        let moment = self.shown(call);
        let request = Asker { moment: &moment, action: &call.action, fired: &call.fired }
            .outcome(&forecast(&moment, &call.action)?, &estimated_cost);
        self.keep(request, vec![outcome.word().to_owned()]);
        Ok(())
    }

    /// Returns the observation.
    fn teach_reply(
        &mut self,
        call: &Call<'a>,
        reply: Reply,
        failure: Option<&Failure>,
        grounding: Grounding,
    ) -> Result<String> {
        let (moment, pins, in_json) = (self.shown(call), call.fired.pins(), matches!(reply, Reply::Json(_)));
        let mut blueprint = Blueprint::new(reply, &pins, grounding, &moment.state.data);
        let mut answers = blueprint
            .answers(|field| {
                let overridden = call
                    .truth
                    .overridden
                    .as_ref()
                    .filter(|(name, _)| field.path.to_string() == *name)
                    .map(|(_, value)| value);
                let open =
                    if let Basis::Open(Some(name)) = &field.basis { call.truth.open.get(name.as_str()) } else { None };
                overridden.or(open).map(Data::from).or_else(|| field.expected.clone())
            })
            .context("every slot of a declared tool has an answer")?;
        let observation = concatenate(&blueprint.canvas.spans(&answers));
        let mut shown = forecast(&moment, &call.action)?;
        if grounding == Grounding::None && observation.len() <= MAX_FREE_BYTES {
            let free = Blueprint::free(&pins, in_json);
            let parts = match free.canvas.pieces.get(1) {
                Some(Piece::Anchor(pin)) => {
                    observation.split_once(&pin.text).map(|(before, after)| vec![before.to_owned(), after.to_owned()])
                }
                _ => Some(vec![observation.clone()]),
            };
            (blueprint, answers) = parts.map_or((blueprint, answers), |parts| (free, parts));
        } else if call.bare && failure.is_none() {
            let truth: Value = serde_json::from_str(&observation)?;
            let earlier = Data::from(&self.call(call.play).record);
            let bare = Blueprint::new(shown.reply(Some(&earlier))?, &pins, grounding, &moment.state.data);
            let Some(found) = bare.answers(|field| field.path.find_in(&truth).map(Data::from)) else {
                return Ok(observation);
            };
            (blueprint, answers) = (bare, found);
        }
        self.keep(
            Asker { moment: &moment, action: &call.action, fired: &call.fired }.reply(
                blueprint,
                Some(&shown),
                failure,
                &estimated_cost,
            ),
            answers,
        );
        Ok(observation)
    }

    fn keep(&mut self, request: Request, answers: Vec<String>) {
        if !answers.is_empty() {
            self.lessons.push(Lesson::new(request.prompt, request.blueprint.canvas, answers));
        }
    }
}
