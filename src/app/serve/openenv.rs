//! OpenEnv's messages, and its routes over plain HTTP.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Query, State};
use serde_json::{Map, Value, json};

use super::http::read;
use crate::data::formats::text_of;
use crate::lab::arena::{Arena, Episode, Refusal};
use crate::sim::scenario::{Action, Scenario};
use crate::sim::text::abbreviate;

type Answer = Result<Json<Value>, Refusal>;

fn tools(scenario: &Scenario) -> Value {
    scenario.tools.iter().map(|tool| tool.listing("input_schema")).collect()
}

pub fn opened(episode: &Episode) -> Value {
    let scenario = &episode.scenario;
    let observation = json!({"episode_id": episode.id, "scenario": scenario.name, "prompt": scenario.instructions()});
    json!({"observation": observation, "reward": null, "done": false})
}

pub fn progress(episode: &Episode) -> Value {
    let (score, checks) = episode.reward().map(|reward| (reward.value, reward.parts)).unzip();
    json!({"episode_id": episode.id, "step_count": episode.steps(), "score": score, "checks": checks})
}

/// A simulated failure is a `result` like any other. `error` stays null: a real one is the protocol's.
pub async fn act(episode: &Episode, action: &Value) -> Result<Value, Refusal> {
    let call = match (action["type"].as_str(), action["text"].as_str()) {
        (Some("list_tools"), _) => {
            return Ok(json!({"observation": {"tools": tools(&episode.scenario)}, "reward": null, "done": false}));
        }
        (Some("answer"), Some(text)) => {
            let observation = json!({"tool_name": "", "result": "", "error": null});
            return Ok(json!({"observation": observation, "reward": episode.answer(text).await?, "done": true}));
        }
        (_, Some(text)) => match &mut Action::parse_all(text, &episode.scenario).map_err(Refusal::invalid)?[..] {
            [call] => call.clone(),
            _ => return Err(Refusal::Invalid("a step is one call".into())),
        },
        (None | Some("call_tool"), None) if action["tool_name"].is_string() => {
            Action::named(&action["tool_name"], &action["arguments"]).map_err(Refusal::invalid)?
        }
        _ => {
            return Err(Refusal::Invalid(
                "an action has `tool_name` and `arguments`, or `text`, or the type `list_tools`".into(),
            ));
        }
    };
    let name = call.name.clone();
    let turn = episode.step(call).await?;
    let observation = json!({"tool_name": name, "result": turn.observation, "error": null});
    Ok(json!({"observation": observation, "reward": turn.reward, "done": turn.done}))
}

type Parameters = Query<Map<String, Value>>;

/// The query and the body as one request. An id that was missed would lose a client's writes in silence, so any key that
/// looks like one is either read or refused.
fn request(Query(query): Parameters, body: &[u8]) -> Result<Map<String, Value>, Refusal> {
    let mut request = Map::new();
    let mut ids = Vec::new();
    for (key, value) in query.into_iter().chain(read::<Map<String, Value>>(body)?) {
        match key.to_lowercase().replace(['_', '-'], "").as_str() {
            "episodeid" | "episode" | "sessionid" if value.is_null() => {}
            "episodeid" | "episode" | "sessionid" => {
                ids.push(if value.is_number() { value.to_string().into() } else { value })
            }
            "seed" => drop(request.insert(key, value.as_str().and_then(|digits| digits.parse().ok()).unwrap_or(value))),
            _ => drop(request.insert(key, value)),
        }
    }
    let is_misplaced = request.get("action").is_some_and(|action| action.get("episode_id").is_some());
    ids.dedup();
    if ids.len() > 1 || ids.is_empty() && is_misplaced {
        return Err(Refusal::Invalid("name one episode, as `episode_id` beside the action".into()));
    }
    request.extend(ids.pop().map(|id| ("episode_id".into(), id)));
    Ok(request)
}

fn id_in(request: &Map<String, Value>) -> Result<Option<&str>, Refusal> {
    let wrong_type = || Refusal::Invalid("an episode's id is a string or a number".into());
    request.get("episode_id").map(|id| id.as_str().ok_or_else(wrong_type)).transpose()
}

pub async fn reset(State(arena): State<Arc<Arena>>, query: Parameters, body: Bytes) -> Answer {
    let options = serde_json::from_value(request(query, &body)?.into()).map_err(Refusal::invalid)?;
    let episode = arena.begin(arena.with_task(options).await?)?;
    Ok(Json(opened(&*arena.keep(&episode.id.clone(), episode)?)))
}

/// A key that was passed over, such as `steer` on a step, would look as if it had been obeyed.
fn check_keys(request: &Map<String, Value>, known: &[&str]) -> Result<(), Refusal> {
    match request.keys().find(|key| *key != "episode_id" && !known.contains(&key.as_str())) {
        Some(key) => Err(Refusal::Invalid(format!("`{}` is not taken here", abbreviate(key, 80)))),
        None => Ok(()),
    }
}

fn named(arena: &Arena, request: &Map<String, Value>) -> Result<Arc<Episode>, Refusal> {
    id_in(request)?.map_or_else(|| arena.shared_episode(), |id| arena.find(id))
}

pub async fn step(State(arena): State<Arc<Arena>>, query: Parameters, body: Bytes) -> Answer {
    let request = request(query, &body)?;
    // OpenEnv's clients may send the last two.
    check_keys(&request, &["action", "timeout_s", "request_id"])?;
    act(&*named(&arena, &request)?, request.get("action").unwrap_or(&Value::Null)).await.map(Json)
}

pub async fn state(State(arena): State<Arc<Arena>>, query: Parameters, body: Bytes) -> Answer {
    Ok(Json(progress(&*named(&arena, &request(query, &body)?)?)))
}

pub async fn close(State(arena): State<Arc<Arena>>, query: Parameters, body: Bytes) -> Answer {
    let request = request(query, &body)?;
    let id = id_in(&request)?.ok_or_else(|| Refusal::Invalid("say which `episode_id`".into()))?;
    check_keys(&request, &["answer"])?;
    let episode = arena.find(id)?;
    episode.conclude(&request.get("answer").map(text_of).unwrap_or_default()).await?;
    arena.close(id);
    Ok(Json(progress(&episode)))
}

pub async fn health(State(arena): State<Arc<Arena>>) -> Json<Value> {
    Json(json!({"status": "healthy", "episodes": arena.open_episodes()}))
}

pub async fn metadata(State(arena): State<Arc<Arena>>) -> Json<Value> {
    let names = arena.scenario_names();
    let description = "Simulated environments, with rewards from checks of their state";
    Json(
        json!({"name": "maskworld", "description": description, "version": env!("CARGO_PKG_VERSION"), "scenarios": names}),
    )
}

pub async fn schema() -> Json<Value> {
    let object = |title: &str, properties: Value| json!({"title": title, "type": "object", "properties": properties});
    let text = json!({"type": "string"});
    let kinds = json!({"enum": ["call_tool", "list_tools", "answer"]});
    Json(json!({
        "action": object("CallToolAction", json!({"type": kinds, "tool_name": text, "arguments": {"type": "object"}, "text": text})),
        "observation": object("CallToolObservation", json!({"tool_name": text, "result": text, "error": {"type": "null"}})),
        "state": object("State", json!({"episode_id": text, "step_count": {"type": "integer"}, "score": {"type": ["number", "null"]}})),
    }))
}

pub async fn openapi() -> Json<Value> {
    let routes = [
        ("/reset", "post", "Begin an episode"),
        ("/step", "post", "Make a call"),
        ("/state", "get", "Give an episode's steps and score"),
        ("/close", "post", "End an episode"),
        ("/health", "get", "Say that the server is up"),
        ("/metadata", "get", "List the scenarios"),
        ("/schema", "get", "Give the schemas of actions, observations and states"),
        ("/mcp", "post", "Speak MCP"),
    ];
    let paths = routes.map(|(path, method, summary)| {
        (path, json!({method: {"summary": summary, "responses": {"200": {"description": "Done"}}}}))
    });
    Json(
        json!({"openapi": "3.1.0", "info": {"title": "maskworld", "version": "1.0.0"}, "paths": Value::from_iter(paths)}),
    )
}
