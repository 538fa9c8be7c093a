//! Has a model at an OpenAI-compatible endpoint play an episode as the agent.

use std::ops::ControlFlow;

use anyhow::{Result, anyhow, ensure};
use serde_json::{Value, json};

use super::{Arena, Opening};
use crate::denoise::Cancelled;
use crate::episode::briefing::{call_message, reply_message};
use crate::remote::{Client, Completion};
use crate::replies::answer_in;
use crate::scenario::{Action, Scenario};

const MAX_TOKENS: usize = 4096;
const MAX_REPEATS: usize = 8;
const FINISHED: &str = "done";

/// Why an agent's episode is over.
#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    /// With its last words.
    Finished(String),
    /// Its checks were met, or its steps ran out.
    Done,
    Stopped,
    Failed(String),
}

impl std::fmt::Display for Ending {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Finished(_) => formatter.write_str("the agent has finished"),
            Self::Done => formatter.write_str("the agent's episode is done"),
            Self::Stopped => formatter.write_str("the agent was stopped"),
            Self::Failed(why) => write!(formatter, "the agent failed: {why}"),
        }
    }
}

pub fn drive(arena: &Arena, agent: &Client, is_wanted: &dyn Fn() -> bool) -> Ending {
    play(arena, agent, is_wanted).unwrap_or_else(|error| match error.is::<Cancelled>() {
        true => Ending::Stopped,
        false => Ending::Failed(format!("{error:#}")),
    })
}

fn request(scenario: &Scenario) -> Value {
    let manner = match scenario.takes_commands() {
        true => format!("Answer with one command and nothing else. Answer `{FINISHED}` when the task is complete."),
        false => "Use the tools. When the task is complete, say what you did.".into(),
    };
    let messages = json!([{"role": "system", "content": manner}, {"role": "user", "content": scenario.instructions()}]);
    let mut body = json!({"messages": messages, "max_tokens": MAX_TOKENS});
    let tools = scenario.tools.iter().map(|tool| {
        json!({"type": "function", "function": {"name": tool.name, "description": tool.description, "parameters": tool.input_schema()}})
    });
    if !scenario.takes_commands() {
        body["tools"] = tools.collect();
    }
    body
}

/// None, if it has only words for the user. A server with no parser for calls passes them on as text.
fn actions(Completion { text, calls, .. }: &Completion, scenario: &Scenario) -> Result<Vec<Action>> {
    let text = answer_in(text);
    if calls.is_empty() {
        let is_finished = text.trim_end_matches('.').eq_ignore_ascii_case(FINISHED);
        return Ok(Action::parse_all(&text, scenario).ok().filter(|_| !is_finished).unwrap_or_default());
    }
    let action = |[name, arguments]: &[String; 2]| {
        Action::named(&json!(name), &json!(Some(arguments).filter(|own| !own.is_empty())))
    };
    calls.iter().map(action).collect()
}

fn play(arena: &Arena, agent: &Client, is_wanted: &dyn Fn() -> bool) -> Result<Ending> {
    let refused = |refusal: super::Refusal| anyhow!("{}", refusal.message());
    let (episode, runtime) = (
        arena.begin(Opening::default()).map_err(refused)?,
        tokio::runtime::Builder::new_current_thread().enable_time().build()?,
    );
    let (mut body, mut last, mut repeats) = (request(&episode.scenario), Vec::new(), 0);
    loop {
        ensure!(is_wanted(), Cancelled);
        let completion = agent.complete(body.clone(), &mut |_| {
            if is_wanted() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        ensure!(!completion.is_cut, "it wrote {MAX_TOKENS} tokens without an end");
        let actions = actions(&completion, &episode.scenario)?;
        if actions.is_empty() {
            return Ok(Ending::Finished(answer_in(&completion.text)));
        }
        repeats = if actions == last { repeats + 1 } else { 1 };
        ensure!(repeats <= MAX_REPEATS, "it made the same call {MAX_REPEATS} times over");
        let numbered: Vec<_> = (episode.steps()..).zip(&actions).collect();
        let mut messages = vec![call_message(&numbered)];
        for (number, action) in numbered {
            let turn = runtime.block_on(episode.step(arena, action.clone())).map_err(refused)?;
            if turn.done {
                return Ok(Ending::Done);
            }
            messages.push(reply_message(number, action, &turn.observation));
        }
        body["messages"].as_array_mut().into_iter().for_each(|all| all.append(&mut messages));
        last = actions;
    }
}
