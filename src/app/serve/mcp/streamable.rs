//! MCP's Streamable HTTP transport, and the sessions that OpenEnv's tool client opens over it.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::{NO_SUCH_METHOD, NOT_JSON, answer_all, failure, reply, versions};
use crate::lab::arena::{Arena, EpisodeOptions, Refusal, new_key};

pub const SESSION_HEADER: &str = "mcp-session-id";

fn session(headers: &HeaderMap) -> Option<&str> {
    headers.get(SESSION_HEADER)?.to_str().ok()
}

fn bad_request(error: Value) -> Response {
    (StatusCode::BAD_REQUEST, Json(error)).into_response()
}

pub async fn post(
    State(arena): State<Arc<Arena>>,
    Query(opening): Query<EpisodeOptions>,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let request: Value = match serde_json::from_slice(&body) {
        Ok(request) => request,
        Err(error) => return bad_request(failure(&Value::Null, NOT_JSON, &error.to_string())),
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
    let method = request["method"].as_str().unwrap_or_default();
    let usual = arena.scenario(opening.scenario.as_deref())?;
    let given = session(headers).or(request["params"]["session_id"].as_str());
    let mut begun = None;
    let known = given.or(opening.episode_id.as_deref()).and_then(|key| arena.find(key).ok());
    if let Err(error) =
        versions::check_headers(headers, request, known.as_ref().map_or(&usual, |session| &session.scenario))
    {
        return Ok(bad_request(error));
    }
    let opening = if known.is_none() && given.is_none() { arena.with_task(opening).await? } else { opening };
    let episode = match (given, opening.episode_id.clone()) {
        (Some(key), _) => Some(arena.find(key)?),
        (None, Some(key)) => {
            Some(arena.find_or_begin(&key, opening, ["initialize", "server/discover"].contains(&method))?)
        }
        (None, None) if ["initialize", "openenv/session/create"].contains(&method) => {
            Some(arena.find_or_begin(begun.insert(new_key()), opening, true)?)
        }
        // With no episode in the URL, only a session can keep a client's state.
        (None, None) if method == "server/discover" => {
            return Ok(bad_request(versions::unsupported(request, versions::STATELESS, false)));
        }
        (None, None) => None,
    };
    let version =
        headers.get(versions::HEADER).and_then(|version| version.to_str().ok()).unwrap_or(versions::WITH_BATCHES);
    let answer = match method {
        "openenv/session/create" => Some(reply(request, Ok(json!({"session_id": begun})))),
        "openenv/session/close" => {
            if let Some(key) = given {
                arena.close(key);
            }
            Some(reply(request, Ok(json!({"closed": true}))))
        }
        _ => {
            answer_all(
                episode.as_ref().map_or(&usual, |episode| &episode.scenario),
                episode.as_deref(),
                request,
                version,
            )
            .await
        }
    };
    let mut response = match answer {
        None => StatusCode::ACCEPTED.into_response(),
        Some(refused) if request.is_array() && !refused.is_array() => bad_request(refused),
        Some(answer) if version == versions::STATELESS && answer["error"]["code"] == NO_SUCH_METHOD => {
            (StatusCode::NOT_FOUND, Json(answer)).into_response()
        }
        Some(answer) => Json(answer).into_response(),
    };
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
    if let Some(key) = session(&headers).or(opening.episode_id.as_deref()) {
        arena.close(key);
    }
    StatusCode::OK
}
