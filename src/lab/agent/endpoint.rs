//! A model at an OpenAI-compatible endpoint, as an agent.

use std::ops::ControlFlow;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::{Agent, FINISHED, Move};
use crate::model::remote::{Client, Completion};
use crate::sim::episode::briefing::{call_message, reply_message};
use crate::sim::replies::answer_in;
use crate::sim::scenario::{Action, Scenario};

const MAX_TOKENS: usize = 4096;

pub struct EndpointAgent<'a> {
    client: Client,
    scenario: &'a Scenario,
    /// The next request, but for its messages.
    settings: Value,
    messages: Vec<Value>,
    /// Every call so far; a call's index is its id.
    calls: Vec<Action>,
}

impl<'a> EndpointAgent<'a> {
    pub fn new(client: Client, scenario: &'a Scenario, seed: u64) -> Self {
        let mut settings = json!({"max_tokens": MAX_TOKENS, "seed": crate::model::remote::short_seed(seed)});
        let manner = if scenario.takes_commands() {
            format!("Answer with one command and nothing else. Answer `{FINISHED}` when the task is complete.")
        } else {
            let tools =
                scenario.tools.iter().map(|tool| json!({"type": "function", "function": tool.listing("parameters")}));
            settings["tools"] = tools.collect();
            "Use the tools. When the task is complete, say what you did.".into()
        };
        let messages = vec![
            json!({"role": "system", "content": manner}),
            json!({"role": "user", "content": scenario.instructions()}),
        ];
        Self { client, scenario, settings, messages, calls: Vec::new() }
    }
}

impl Agent for EndpointAgent<'_> {
    fn act(&mut self, replies: &[String], is_wanted: &dyn Fn() -> bool) -> Result<Move> {
        let answered: Vec<_> = self.calls.iter().enumerate().skip(self.calls.len() - replies.len()).collect();
        self.messages.extend((!answered.is_empty()).then(|| call_message(&answered)));
        self.messages.extend(
            answered.iter().zip(replies).map(|(&(number, action), reply)| reply_message(number, action, reply)),
        );
        let mut body = self.settings.clone();
        body["messages"] = json!(self.messages);
        let listen =
            &mut |_: Option<&str>| if is_wanted() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        let Completion { text, is_cut, calls } = self.client.complete(body, listen)?;
        ensure!(!is_cut, "it wrote {MAX_TOKENS} tokens without an end");
        let action = |[name, arguments]: &[String; 2]| {
            Action::named(&json!(name), &json!(Some(arguments).filter(|own| !own.is_empty())))
        };
        let chosen = match (answer_in(&text), calls.is_empty()) {
            // A server with no parser for calls passes them on as text.
            (text, true) => Move::of_text(&text, self.scenario).unwrap_or(Move::Finish(text)),
            (_, false) => Move::Calls(calls.iter().map(action).collect::<Result<_>>()?),
        };
        if let Move::Calls(actions) = &chosen {
            self.calls.extend_from_slice(actions);
        }
        Ok(chosen)
    }
}
