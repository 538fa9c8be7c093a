//! For a chat model that was not tuned here: a paper's own layout, with the task, the rules and the tools in whole.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::{Layout, Request, reply_canvas, transcript, whole, writing};
use crate::prompt::Filled;
use crate::prompt::briefing::Briefing;
use crate::prompt::budget::{self, Cost};
use crate::prompt::context::Context;
use crate::sim::canvas::{Canvas, Grammar, Size, Slot, Trace};
use crate::sim::episode::question::{Anchoring, Content, Judgement, Question, ReplyForm, Topic, Writing};
use crate::sim::episode::turn::Seen;
use crate::sim::failure_signs::reads_as_error;
use crate::sim::world::Ruling;

/// Only its length matters: enough of a reply to tell an error from a success.
const USUAL_OPENING: &str = r#"{"success": false, "error":"#;
const OPENING_BYTES: usize = 48;

/// How a chat model is told of a call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumMessage, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum ChatStyle {
    /// The MDLM paper's, which `export --format world-model` also writes
    #[default]
    Paper,
    /// Qwen-AgentWorld's, with a turn for each earlier call
    AgentWorld,
}

#[derive(Clone, Copy)]
pub struct Chat {
    pub style: ChatStyle,
    /// An endpoint takes none, and fills only a canvas that is one free slot.
    pub takes_anchors: bool,
}

fn free_canvas(size: Size) -> Canvas {
    Canvas::of_one(Slot::new("reply", Grammar::free(), size))
}

fn outcome_demand(form: &ReplyForm) -> String {
    match form.failure.as_ref().map(|failure| failure.reason.trim()) {
        None => "The call succeeds.".into(),
        Some("") => "The call fails.".into(),
        Some(reason) => format!("The call fails: {reason}"),
    }
}

/// As much of the latest history as fits.
fn latest<'a>(history: &'a [Arc<Seen>], cost: Cost) -> &'a [Arc<Seen>] {
    let mut room = budget::CHAT_HISTORY;
    for (index, seen) in history.iter().enumerate().rev() {
        let spent = match &**seen {
            Seen::Message(message) => cost(&message.text),
            Seen::Call(action, reply) => cost(&action.to_string()) + cost(reply),
        };
        let Some(left) = room.checked_sub(spent) else { return &history[index + 1..] };
        room = left;
    }
    history
}

impl Chat {
    /// Whether the model is shown the anchors as a form, and its values are picked out of what it writes.
    fn picks_values(&self, question: &Question, form: &ReplyForm) -> bool {
        !self.takes_anchors && (form.anchoring == Anchoring::Required || !question.situation.fired.pins().is_empty())
    }

    /// It is not asked for an outcome. It shows one in how it begins its reply.
    fn opening(&self) -> Canvas {
        if !self.takes_anchors {
            return free_canvas(Size::Free);
        }
        let grammar = Grammar { max_bytes: Some(OPENING_BYTES), ..Grammar::free() };
        Canvas::of_one(Slot::new("opening", grammar, Size::Like(vec![USUAL_OPENING.into()])))
    }
}

impl Layout for Chat {
    fn word(&self, question: &Question, cost: Cost) -> Result<Request> {
        ensure!(
            self.takes_anchors || question.held.is_empty(),
            "this model writes whole replies, so it has no step to resume from"
        );
        let mut directives: Vec<_> =
            question.situation.fired.firings.iter().map(|firing| firing.directive.to_string()).collect();
        let mut replacement = None;
        let mut context = match question.topic {
            Topic::Lengths(_) => anyhow::bail!("this layout cannot ask for the length of a list"),
            Topic::Outcome { .. } => Context::new(question, self.opening(), &[], cost),
            Topic::Reply(form) => {
                directives.push(outcome_demand(form));
                if self.picks_values(question, form) {
                    directives.push(whole::form(&form.structure.canvas));
                    let has_prose = form.structure.canvas.slots().any(|(_, slot)| slot.size == Size::Sentence);
                    replacement = Some(free_canvas(if has_prose { Size::Sentence } else { Size::Free }));
                } else if !self.takes_anchors {
                    replacement = Some(free_canvas(Size::Free));
                }
                let (canvas, fields) = reply_canvas(question, form);
                Context::new(question, canvas, fields, cost)
            }
        };
        // The records are those that the default model would read.
        transcript::gather(&mut context);
        context.cuts.clear();
        let mut request = context.finish(String::new());
        request.prompt.passages.clear();

        let episode_state = question.situation.episode_state;
        let history = latest(&episode_state.seen, cost);
        let briefing = Briefing {
            scenario: &episode_state.scenario,
            action: question.situation.action,
            records: &request.state_shown,
            directives,
        };
        request.prompt.chat = briefing.chat(self.style, history);
        request.turns_read = history.len();
        request.canvas = replacement.unwrap_or(request.canvas);
        Ok(request)
    }

    fn takes_anchors(&self) -> bool {
        self.takes_anchors
    }

    fn read(&self, question: &Question, request: &Request, filled: Filled) -> Result<Content> {
        let text = filled.answers.concat();
        Ok(match question.topic {
            Topic::Lengths(_) => anyhow::bail!("this layout cannot ask for the length of a list"),
            Topic::Outcome { .. } => Content::Outcome(Judgement {
                ruling: if reads_as_error(&text) { Ruling::Error } else { Ruling::Ok },
                broken_rule: None,
                trace: Some(filled.trace.clone()),
                whole_reply: (!self.takes_anchors).then(|| writing(&request.canvas, filled, true)),
            }),
            Topic::Reply(form) if self.picks_values(question, form) => {
                let (spans, findings) = whole::pick(&text, &form.structure)?;
                Content::Reply(Writing { trace: Trace::streamed(text, &spans), spans, is_free: false, findings })
            }
            Topic::Reply(form) => {
                let is_free = !self.takes_anchors || form.anchoring == Anchoring::None;
                Content::Reply(writing(&request.canvas, filled, is_free))
            }
        })
    }
}
