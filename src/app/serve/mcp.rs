//! The Model Context Protocol, with a handshake and a session, or since 2026-07-28 with neither.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use crate::lab::arena::{Arena, Episode, EpisodeOptions, Refusal, new_key};
use crate::sim::scenario::{Action, Scenario};

const SESSION_HEADER: &str = "mcp-session-id";
const STATELESS_VERSION: &str = "2026-07-28";
/// The latest last.
const HANDSHAKE_VERSIONS: [&str; 4] = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"];

pub const NOT_JSON: i32 = -32700;
pub const NOT_A_REQUEST: i32 = -32600;
const NO_SUCH_METHOD: i32 = -32601;

pub fn failure(id: &Value, code: i32, message: &str) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message}})
}

fn reply(request: &Value, result: Result<Value, Refusal>) -> Value {
    let code = |refusal: &Refusal| match refusal {
        Refusal::Invalid(_) | Refusal::NoEpisode(_) => -32602,
        Refusal::Failed(_) => -32603,
        Refusal::Busy(_) => -32000,
    };
    match result {
        Ok(result) => json!({"jsonrpc": "2.0", "id": request["id"], "result": result}),
        Err(refusal) => failure(&request["id"], code(&refusal), refusal.message()),
    }
}

/// `None` for a notification. Without an episode, there is nowhere for a client that keeps no session to play.
pub async fn answer(scenario: &Scenario, episode: Option<&Episode>, request: &Value) -> Option<Value> {
    let (Some(method), params) = (request["method"].as_str(), &request["params"]) else {
        let is_response = request.get("result").or(request.get("error")).is_some();
        return (!is_response).then(|| failure(&request["id"], NOT_A_REQUEST, "a request is one object with a method"));
    };
    request.get("id")?;
    let (server, capabilities) =
        (json!({"name": "maskworld", "version": env!("CARGO_PKG_VERSION")}), json!({"tools": {}}));
    let mut result = match (method, episode) {
        ("initialize", _) => {
            let version =
                HANDSHAKE_VERSIONS.iter().find(|&&own| params["protocolVersion"] == own).or(HANDSHAKE_VERSIONS.last());
            Ok(
                json!({"protocolVersion": version, "capabilities": capabilities, "serverInfo": server, "instructions": scenario.instructions()}),
            )
        }
        ("server/discover", Some(_)) => Ok(json!({
            "supportedVersions": [STATELESS_VERSION], "capabilities": capabilities, "instructions": scenario.instructions(),
            "serverInfo": server, "_meta": {"io.modelcontextprotocol/serverInfo": server},
        })),
        ("ping", _) => Ok(json!({})),
        // There is no `outputSchema`, or a client would refuse the replies that a fault corrupts.
        ("tools/list", _) => {
            Ok(json!({"tools": scenario.tools.iter().map(|tool| tool.listing("inputSchema")).collect::<Value>()}))
        }
        ("tools/call", Some(episode)) => call(episode, params).await,
        ("tools/call", None) => {
            Err(Refusal::Invalid("initialize a session, or name an episode in the URL, as in /mcp?episode=one".into()))
        }
        _ => return Some(failure(&request["id"], NO_SUCH_METHOD, "there is no such method")),
    };
    if let (Ok(result), true) = (&mut result, params["_meta"].get("io.modelcontextprotocol/protocolVersion").is_some())
    {
        result["resultType"] = "complete".into();
        if method != "tools/call" {
            (result["ttlMs"], result["cacheScope"]) = (0.into(), "private".into());
        }
    }
    Some(reply(request, result))
}

async fn call(episode: &Episode, params: &Value) -> Result<Value, Refusal> {
    let turn = episode.step(Action::named(&params["name"], &params["arguments"]).map_err(Refusal::invalid)?).await?;
    Ok(json!({"content": [{"type": "text", "text": turn.observation}], "isError": turn.is_error}))
}

fn session(headers: &HeaderMap) -> Option<&str> {
    headers.get(SESSION_HEADER)?.to_str().ok()
}

pub async fn post(
    State(arena): State<Arc<Arena>>,
    Query(opening): Query<EpisodeOptions>,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let request: Value = match serde_json::from_slice(&body) {
        Ok(request) => request,
        Err(error) => {
            return (StatusCode::BAD_REQUEST, Json(failure(&Value::Null, NOT_JSON, &error.to_string())))
                .into_response();
        }
    };
    respond(&arena, opening, &headers, &request).await.unwrap_or_else(|refusal| {
        // A 404 tells a client that its session has ended.
        let status = if matches!(refusal, Refusal::NoEpisode(_)) { StatusCode::NOT_FOUND } else { StatusCode::OK };
        (status, Json(reply(&request, Err(refusal)))).into_response()
    })
}

async fn respond(
    arena: &Arena,
    opening: EpisodeOptions,
    headers: &HeaderMap,
    request: &Value,
) -> Result<Response, Refusal> {
    let (method, usual) =
        (request["method"].as_str().unwrap_or_default(), arena.scenario(opening.scenario.as_deref())?);
    let (given, mut begun) = (session(headers).or(request["params"]["session_id"].as_str()), None);
    let episode = match (given, opening.episode_id.clone()) {
        (Some(key), _) => Some(arena.find(key)?),
        (None, Some(key)) => Some(arena.find_or_begin(&key, opening)?),
        (None, None) if ["initialize", "openenv/session/create"].contains(&method) => {
            Some(arena.find_or_begin(begun.insert(new_key()), opening)?)
        }
        (None, None) => None,
    };
    let answer = match method {
        "openenv/session/create" => Some(reply(request, Ok(json!({"session_id": begun})))),
        "openenv/session/close" => {
            given.into_iter().for_each(|key| arena.close(key));
            Some(reply(request, Ok(json!({"closed": true}))))
        }
        _ => answer(episode.as_ref().map_or(&usual, |own| &own.scenario), episode.as_deref(), request).await,
    };
    let mut response = answer.map_or(StatusCode::ACCEPTED.into_response(), |answer| Json(answer).into_response());
    if let Some(key) = begun.and_then(|key| key.parse().ok()) {
        response.headers_mut().insert(SESSION_HEADER, key);
    }
    Ok(response)
}

pub async fn delete(
    State(arena): State<Arc<Arena>>,
    Query(opening): Query<EpisodeOptions>,
    headers: HeaderMap,
) -> StatusCode {
    session(&headers).or(opening.episode_id.as_deref()).into_iter().for_each(|key| arena.close(key));
    StatusCode::OK
}
