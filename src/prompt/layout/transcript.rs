//! The default model's layout: one conversation, whose next turn is the canvas.
//!
//! It has two parts. The start is the same whatever the call: the task, the rules if they all fit, and the latest turns.
//! So each prompt begins as the last one did, and the model's cache lasts through an episode. All that is chosen for this
//! call comes after: recalled turns, the tool, the records, the directives and the call itself. A look-up whose reply
//! only copies records gets no turns at all.

use std::cmp::Reverse;

use anyhow::Result;
use indexmap::IndexSet;
use serde_json::Value;

use super::lengths::lengths_canvas;
use super::{Layout, Request, outcome_canvas, reply_canvas};
use crate::prompt::ChatRole;
use crate::prompt::budget::{self, Cost, shorten};
use crate::prompt::context::Context;
use crate::prompt::excerpt::{Excerpt, split};
use crate::prompt::history::{Terms, recall};
use crate::prompt::named::named_entries;
use crate::sim::canvas::{Canvas, Grammar, LaterAnchors, Piece, Size};
use crate::sim::episode::question::{Question, Topic};
use crate::sim::episode::turn::Turn;
use crate::sim::scenario::action::{Message, Speaker};
use crate::sim::scenario::tool::Example;
use crate::sim::scenario::{Action, Address, Domain};
use crate::sim::world::Ruling;
use crate::sim::world::forecast::Forecast;
use crate::sim::world::records::record_of;

const MAX_SURVEYED: usize = 400;

pub struct Transcript;

impl Layout for Transcript {
    fn word(&self, question: &Question, cost: Cost) -> Result<Request> {
        let mut context = match &question.topic {
            Topic::Outcome { rules } => {
                let all = [Ruling::Ok, Ruling::Error, Ruling::Warn];
                let rulings = if question.situation.is_steered() { &all[..] } else { &all[..2] };
                let canvas = outcome_canvas(&question.situation.episode_state.scenario, rules, rulings, cost);
                Context::new(question, canvas, &[], cost)
            }
            Topic::Lengths(lists) => Context::new(question, lengths_canvas(lists), &[], cost),
            Topic::Reply(form) => {
                let (canvas, fields) = reply_canvas(question, form);
                Context::new(question, with_lone_text_loosened(canvas), fields, cost)
            }
        };
        let turns_read = gather(&mut context);
        let heading = heading(&mut context);
        let mut request = context.finish(heading);
        request.turns_read = turns_read;
        if request.sampler.later_anchors == LaterAnchors::Prompt {
            request.prompt.show_later_anchors(&request.canvas);
        }
        Ok(request)
    }
}

/// A reply that is one unconstrained text may run to any number of lines.
fn with_lone_text_loosened(mut canvas: Canvas) -> Canvas {
    let plain = [true, false].map(|multiline| Grammar::text(&Value::Null, multiline));
    if let [Piece::Slot(slot)] = &mut canvas.pieces[..]
        && plain.contains(&slot.grammar)
    {
        slot.grammar = Grammar::free();
        slot.size = Size::Free;
        slot.cue = None;
    }
    canvas
}

fn real_thing(domain: Domain) -> &'static str {
    match domain {
        Domain::Tools => "service",
        Domain::Search => "search engine",
        Domain::Terminal | Domain::Swe => "terminal",
        Domain::Mobile => "phone",
        Domain::Web => "website",
        Domain::Desktop => "desktop",
    }
}

/// Adds every passage. Returns how many turns are among them.
pub(super) fn gather(context: &mut Context) -> usize {
    let scenario = context.scenario;
    let is_open = context.forecast.is_some_and(|forecast| forecast.is_open);
    let mut system = vec![format!(
        "Simulate {}. Reply to each call as the real {} would.",
        scenario.name,
        real_thing(scenario.domain)
    )];
    if !scenario.partial_state && !scenario.task.trim().is_empty() {
        system.push(format!("Task: {}", context.within(scenario.task.trim(), budget::TASK, "the task")));
    }
    let mut rules = context.rules();
    if rules.len() == scenario.rules.len() {
        system.append(&mut rules);
    }
    context.add(ChatRole::System, system.join("\n"));
    if is_open {
        // What open commands have changed is only in the history, so the state goes before it.
        let (shown, unread) = fitting(surveyed(context), budget::OPEN_STATE, context.cost, |excerpt| excerpt.depth);
        context.note_unread(shown.len(), unread, "the state");
        context.show(ChatRole::System, shown);
    }
    let turns_read = if only_copies(context) { 0 } else { add_history(context) };

    for rule in rules {
        context.add(ChatRole::User, rule);
    }
    if is_open {
        // A model this small finds a file's lines far more surely when they stand beside the command.
        let line = context.action.command.as_deref().unwrap_or_default();
        for entry in named_entries(line, context.state, &context.question.situation.episode_state.turns) {
            context.add(ChatRole::User, entry);
        }
    } else {
        context.show_tool();
        add_records(context);
        add_example(context);
    }
    turns_read
}

/// Earlier turns could add nothing to such a reply but older values, and reading them would take longer than writing it.
fn only_copies(context: &Context) -> bool {
    let asked = context.asked_fields();
    let is_from_the_state = !asked.is_empty() && asked.iter().all(|field| field.origin.is_some());
    let is_look_up = context.success().is_some_and(|forecast| forecast.tool.is_read_only());
    is_look_up && is_from_the_state && context.question.sampler.faulted_turns.are_hidden()
}

fn add_history(context: &mut Context) -> usize {
    let scenario = context.scenario;
    let mut turns = context.question.situation.episode_state.readable_turns(context.question.sampler.faulted_turns);
    // A scenario from logs is put as they were, with its task as the first message, which is how `tune` teaches it.
    let task = Turn::opening(&Message { speaker: Speaker::User, text: scenario.task.trim().into() }.to_string());
    if scenario.partial_state {
        if !scenario.task.trim().is_empty() && turns.first().is_none_or(|turn| !turn.is_opening) {
            turns.insert(0, &task);
        }
        if let Some(opening) = turns.first().filter(|turn| turn.is_opening) {
            context.within(&opening.said, budget::OPENING, "the task");
        }
    }
    let history = recall(&turns, context.action, context.cost);
    context.passages.extend(history.passages);
    history.turns_read
}

fn add_records(context: &mut Context) {
    let mut shared = Vec::new();
    let mut unread = 0;
    if let Some(forecast) = context.forecast {
        (shared, unread) = records_of(context, forecast);
    }
    let origins = context.asked_fields().into_iter().filter_map(|field| field.origin.as_ref());
    let lacking: Vec<_> = origins.filter(|origin| !shared.iter().any(|excerpt| excerpt.holds(origin))).collect();
    let mut printed = context.excerpts_of(&lacking.iter().map(|origin| record_of(context.state, origin)).collect());
    printed.retain(|excerpt| lacking.iter().any(|origin| excerpt.holds(origin)));
    unread = unread.saturating_sub(printed.len());
    printed.extend(context.printed_lists());
    let (printed, unprinted) = fitting(printed, budget::PRINTED_RECORDS, context.cost, |_| 0);

    context.note_unread(shared.len() + printed.len(), unread + unprinted, "the records");
    context.show(ChatRole::User, shared);
    context.show_computed_values();
    // These come last, so that the outcome's prompt is the start of the reply's.
    context.show(ChatRole::User, printed);
}

/// Those that bear on the call and fit, and how many parts of them do not.
fn records_of(context: &Context, forecast: &Forecast) -> (Vec<Excerpt>, usize) {
    let records: IndexSet<Address> = forecast.records.iter().cloned().collect();
    let is_the_models = !forecast.tool.is_scripted() && !forecast.is_kept();
    if records.is_empty() && forecast.notes.is_empty() && is_the_models {
        // The whole state if it fits, else the parts that share most with the call.
        let terms = Terms::of(context.action);
        let rank = |excerpt: &Excerpt| (Reverse(terms.count_in(&excerpt.text)), excerpt.depth);
        let (mut kept, unread) = fitting(surveyed(context), budget::LOOSE_STATE, context.cost, rank);
        kept.retain(|excerpt| unread == 0 || terms.count_in(&excerpt.text) > 0);
        return (kept, 0);
    }
    // Values such as today's date belong to no record, and rules often turn on them.
    let globals = context.state.children().take(MAX_SURVEYED).filter(|(_, value)| value.is_scalar());
    let globals = globals.map(|(key, _)| Address(vec![key])).filter(|address| !records.contains(address));
    let (mut kept, _) = fitting(context.excerpts_of(&globals.collect()), budget::GLOBALS, context.cost, |_| 0);
    let (parts, unread) =
        fitting(context.excerpts_of(&records), budget::RECORDS, context.cost, |excerpt| excerpt.depth);
    kept.extend(parts);
    (kept, unread)
}

fn add_example(context: &mut Context) {
    let invents = context.fields.is_empty() || context.asked_fields().iter().any(|field| field.origin.is_none());
    if let Some(Example { arguments, result }) = context.success().and_then(Forecast::example).filter(|_| invents) {
        let call = Action { name: context.action.name.clone(), arguments: arguments.clone(), command: None };
        let call = shorten(&call.to_string(), budget::EXAMPLE_CALL, context.cost);
        let reply = shorten(&result.to_text(), budget::EXAMPLE_REPLY, context.cost);
        context.add(ChatRole::User, format!("Example: {call}\n{reply}"));
    }
}

fn heading(context: &mut Context) -> String {
    let mut notes = context.notes();
    let last = if context.form.is_some() {
        // A reply's pins are on its canvas, which the model reads both ways.
        let effects: Vec<_> = context.intentions().into_iter().map(|intention| intention.text).collect();
        context.within(&effects.join("\n"), budget::EFFECTS, "the effects")
    } else {
        // The model has learned what a note means for the outcome far better than what a number does.
        for status in context.question.situation.fired.pins().into_iter().filter_map(|pin| pin.error_status()) {
            notes.push(format!("Note: it fails with status {status}"));
        }
        context.within(&context.pins().join("\n"), budget::PINS, "the directives")
    };
    let notes = context.within(&notes.join("\n"), budget::DIRECTIVES, "the directives");
    let action = context.within(&context.action.to_string(), budget::ACTION, "the action");
    let mut lines = vec![notes, action, last];
    lines.extend(context.outcome_line());
    lines.retain(|line| !line.is_empty());
    lines.join("\n")
}

fn surveyed(context: &Context) -> Vec<Excerpt> {
    let mut excerpts = Vec::new();
    for (key, value) in context.state.children().take(MAX_SURVEYED) {
        split(value, &Address(vec![key]), &mut excerpts);
    }
    excerpts
}

/// Those of least rank that fit, in their own order, and how many do not.
fn fitting<R: Ord>(
    all: Vec<Excerpt>,
    budget: usize,
    cost: Cost,
    rank: impl Fn(&Excerpt) -> R,
) -> (Vec<Excerpt>, usize) {
    let count = all.len();
    let mut ranked: Vec<_> = all.into_iter().enumerate().collect();
    ranked.sort_by_cached_key(|(_, excerpt)| rank(excerpt));
    let mut kept = Vec::new();
    let mut room = budget;
    for (index, excerpt) in ranked {
        let Some(left) = room.checked_sub(cost(&excerpt.text)) else { break };
        room = left;
        kept.push((index, excerpt));
    }
    kept.sort_by_key(|&(index, _)| index);
    let unread = count - kept.len();
    (kept.into_iter().map(|(_, excerpt)| excerpt).collect(), unread)
}
