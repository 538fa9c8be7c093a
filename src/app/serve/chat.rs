//! Chat completions as a world model: the model is a scenario, user turns are actions, and the reply is an observation.
//!
//! A request names no episode. The same actions and seed always lead to the same one, so it is found again or replayed.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use axum::Json;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Value, json};

use super::http::read;
use crate::lab::arena::{Arena, Episode, EpisodeOptions, Refusal, new_key};
use crate::sim::replies::{action_in_turn, without_thinking};
use crate::sim::scenario::{Action, Directive, Scenario};
use crate::sim::text::digest;
use crate::sim::written_calls::calls_in;

pub struct Conversations {
    arena: Arc<Arena>,
    /// By a digest of all that led to them, the oldest first.
    resting: Mutex<IndexMap<String, Episode>>,
}

#[derive(Deserialize)]
struct Request {
    model: Option<String>,
    messages: Vec<Value>,
    seed: Option<u64>,
    stream: Option<bool>,
    variant: Option<String>,
    #[serde(default)]
    steer: Vec<Directive>,
}

impl Conversations {
    pub fn new(arena: Arc<Arena>) -> Self {
        Self { arena, resting: Mutex::default() }
    }

    fn take(&self, key: &str) -> Option<Episode> {
        self.resting.lock().unwrap_or_else(PoisonError::into_inner).shift_remove(key)
    }

    fn rest(&self, key: String, episode: Episode) {
        let mut resting = self.resting.lock().unwrap_or_else(PoisonError::into_inner);
        resting.insert(key, episode);
        if resting.len() > self.arena.limits.episodes {
            resting.shift_remove_index(0);
        }
    }
}

fn text_of(message: &Value) -> String {
    let parts = message["content"].as_array().into_iter().flatten().map(|part| &part["text"]);
    parts.chain([&message["content"]]).filter_map(Value::as_str).collect()
}

/// In the paper's layout, the calls that an agent's own messages make. Its prose is no call, but in a text environment.
fn calls_among(messages: &[Value], scenario: &Scenario) -> Result<Vec<Action>> {
    let mut actions = Vec::new();
    for message in messages.iter().filter(|message| message["role"] == "assistant") {
        let text = text_of(message);
        let listed = message["tool_calls"].as_array().filter(|calls| !calls.is_empty());
        let written = || calls_in(without_thinking(&text), &|_, _| false).map(|written| written.calls);
        match listed.cloned().or_else(written) {
            Some(calls) => actions.extend(calls.iter().map(Action::of_call).collect::<Result<Vec<_>>>()?),
            None if scenario.takes_commands() => actions.extend(Action::parse_all(without_thinking(&text), scenario)?),
            None => {}
        }
    }
    Ok(actions)
}

/// All the actions so far. The last is the one to answer.
fn actions(messages: &[Value], scenario: &Scenario) -> Result<Vec<Action>> {
    let last = messages.last().filter(|last| last["role"] == "user").map(text_of);
    let last = last.context("the last message must be the user's, with an action")?;
    let one = |actions: Vec<Action>| {
        ensure!(actions.len() == 1, "a turn is one call");
        Ok(actions)
    };
    if let Some((history, action)) = last.strip_prefix("State: ").and_then(|rest| rest.rsplit_once("\n\nAction: ")) {
        let mut history = serde_json::from_str::<Vec<Value>>(history).unwrap_or_default();
        // The paper's trainers send the history with the action already in it. Only what was answered has been done.
        while history.pop_if(|last| last["role"] == "assistant").is_some() {}
        let earlier = calls_among(&history, scenario)?;
        let latest = serde_json::from_str::<Vec<Value>>(action)
            .map_or_else(|_| Action::parse_all(action, scenario), |messages| calls_among(&messages, scenario));
        return Ok([earlier, one(latest?)?].concat());
    }
    let turns = messages.iter().filter(|message| message["role"] == "user").map(text_of);
    let parse = |turn: String| {
        one(Action::parse_all(if turn.contains("**Action:**") { action_in_turn(&turn) } else { &turn }, scenario)?)
    };
    Ok(turns.map(parse).collect::<Result<Vec<_>>>()?.concat())
}

pub async fn complete(State(conversations): State<Arc<Conversations>>, body: Bytes) -> Result<Response, Refusal> {
    let Request { model, messages, seed, stream, variant, steer } = read(&body)?;
    let arena = &conversations.arena;
    let scenario = arena.scenario(model.as_deref())?;
    let actions = actions(&messages, &scenario).map_err(Refusal::invalid)?;
    if actions.len() > arena.limits.steps {
        return Err(Refusal::Invalid(format!("an episode is limited to {} steps", arena.limits.steps)));
    }
    let mut keys = vec![digest(json!([scenario.name, seed, variant, steer]).to_string().as_bytes())];
    for action in &actions {
        keys.push(digest(json!([keys.last(), action]).to_string().as_bytes()));
    }
    // A replay that was turned away as busy goes on from where it got to.
    let episode = match keys[1..actions.len()].iter().rev().find_map(|key| conversations.take(key)) {
        Some(episode) => episode,
        None => {
            let options = EpisodeOptions { scenario: model, seed, variant, steer, ..EpisodeOptions::default() };
            arena.begin(arena.with_task(options).await?)?
        }
    };
    let mut observation = Ok(String::new());
    while observation.is_ok() && episode.steps() < actions.len() {
        observation = episode.step(actions[episode.steps()].clone()).await.map(|turn| turn.observation);
    }
    conversations.rest(keys.swap_remove(episode.steps()), episode);

    let id = format!("chatcmpl-{}", new_key());
    let created = crate::data::rating::now() / 1000;
    let message = json!({"role": "assistant", "content": observation?});
    let completion = |kind: &str, part: &str| json!({"id": id, "object": kind, "created": created, "model": scenario.name, "choices": [{"index": 0, part: message, "finish_reason": "stop"}]});
    if stream != Some(true) {
        return Ok(Json(completion("chat.completion", "message")).into_response());
    }
    // A stream only appends, and denoising does not, so the observation comes as one chunk.
    let events = format!("data: {}\n\ndata: [DONE]\n\n", completion("chat.completion.chunk", "delta"));
    Ok(([(header::CONTENT_TYPE, "text/event-stream")], events).into_response())
}

pub async fn models(State(conversations): State<Arc<Conversations>>) -> Json<Value> {
    let names = conversations.arena.scenario_names().into_iter();
    let models = names.map(|name| json!({"id": name, "object": "model", "created": 0, "owned_by": "maskworld"}));
    Json(json!({"object": "list", "data": models.collect::<Value>()}))
}
