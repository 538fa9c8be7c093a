//! A scenario's tools at their own methods and paths, with real statuses and headers.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use percent_encoding::percent_decode_str;
use serde_json::{Map, Value};

use super::connections::HangUp;
use super::http::problem;
use crate::lab::arena::{Arena, EpisodeOptions, Refusal, Turn};
use crate::sim::scenario::fault::Connection;
use crate::sim::scenario::schema::{Property, types};
use crate::sim::scenario::{Action, Scenario, Tool};

/// The episode of a client that names none.
const USUAL_EPISODE: &str = "rest";
const LONGEST_HANG: Duration = Duration::from_secs(3600);

type Pairs = Vec<(String, String)>;

/// The path is `/rest/…`, or `/episodes/ID/rest/…`.
pub async fn answer(
    State(arena): State<Arc<Arena>>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
) -> Result<Response, Refusal> {
    let decoded = |segment| percent_decode_str(segment).decode_utf8_lossy().into_owned();
    let segments: Vec<_> = uri.path().split('/').filter(|own| !own.is_empty()).map(decoded).collect();
    let (key, path) = match &segments[..] {
        [first, id, _, path @ ..] if first == "episodes" => (id.as_str(), path),
        _ => (USUAL_EPISODE, segments.get(1..).unwrap_or_default()),
    };
    let episode = arena.find_or_begin(key, EpisodeOptions::default())?;
    let routed: Vec<_> =
        episode.scenario.tools.iter().filter_map(|tool| Some((tool, tool.route.as_ref()?.read(path)?))).collect();
    let has_method = |tool: &Tool| tool.route.as_ref().is_some_and(|route| route.method == method.as_str());
    // `/pets/mine` goes before `/pets/{id}`.
    let Some((tool, in_path)) = routed.iter().filter(|(tool, _)| has_method(tool)).min_by_key(|(_, found)| found.len())
    else {
        let status = if routed.is_empty() { StatusCode::NOT_FOUND } else { StatusCode::METHOD_NOT_ALLOWED };
        return Ok(problem(status, "VALIDATION_ERROR", "no tool has this route"));
    };
    let Query(query) = Query::<Pairs>::try_from_uri(&uri).map_err(Refusal::invalid)?;
    let arguments = arguments(tool, in_path, query, &headers, &body);
    let action = Action::named(&tool.name.as_str().into(), &arguments.into()).map_err(Refusal::invalid)?;
    let turn = match headers.get("idempotency-key").filter(|_| !method.is_safe()) {
        Some(key) => episode.clone().step_once(String::from_utf8_lossy(key.as_bytes()).into(), action).await?,
        None => episode.step(action).await?,
    };
    Ok(response(turn, tool, &episode.scenario).await)
}

/// What does not have its declared type stays text, for the tool to refuse.
fn typed(text: &str, schema: &Value) -> Value {
    let is_text = types(schema).contains(&"string")
        || schema["enum"].as_array().is_some_and(|all| all.iter().any(|own| own == text));
    serde_json::from_str(text).ok().filter(|_| !is_text && !schema.is_null()).unwrap_or_else(|| text.into())
}

fn arguments(
    tool: &Tool,
    in_path: &[(&str, &str)],
    mut pairs: Pairs,
    headers: &HeaderMap,
    body: &[u8],
) -> Map<String, Value> {
    let declared = tool.arguments();
    let find = |name: &str| declared.iter().find(|own| own.name == name);
    let schema = |name: &str| find(name).map_or(&Value::Null, |own| &own.schema);
    let mut arguments: Map<_, _> =
        in_path.iter().map(|&(name, text)| (name.to_owned(), typed(text, schema(name)))).collect();

    let json = serde_json::from_slice::<Value>(body).ok();
    let text = String::from_utf8_lossy(body);
    let is_form = headers
        .get(header::CONTENT_TYPE)
        .is_some_and(|own| own.as_bytes().starts_with(b"application/x-www-form-urlencoded"));
    let form = format!("/?{text}")
        .parse()
        .ok()
        .filter(|_| is_form && json.is_none())
        .and_then(|uri| Query::<Pairs>::try_from_uri(&uri).ok());
    pairs.extend(form.iter().flat_map(|Query(fields)| fields.clone()));
    for (name, text) in pairs {
        let name = Some(format!("query_{name}")).filter(|own| find(own).is_some()).unwrap_or(name);
        let own = schema(&name);
        if !types(own).contains(&"array") {
            arguments.insert(name, typed(&text, own));
        } else if let Some(items) = arguments.entry(name).or_insert(Value::Array(Vec::new())).as_array_mut() {
            items.extend(text.split(',').map(|item| typed(item, &own["items"])));
        }
    }
    // Only required headers are arguments. An optional field that shares a header's name is not that header.
    for Property { name, schema, .. } in declared.iter().filter(|own| own.required) {
        let given =
            headers.get(name).or(headers.get(name.trim_start_matches("header_"))).and_then(|own| own.to_str().ok());
        given.into_iter().for_each(|text| _ = arguments.entry(name).or_insert(typed(text, schema)));
    }
    let whole = ["request_body", "body"].into_iter().find(|name| find(name).is_some());
    let is_spread = |fields: &Map<String, Value>| {
        whole.is_none() || fields.keys().all(|name| find(name).is_some() && !arguments.contains_key(name))
    };
    match json {
        Some(Value::Object(fields)) if is_spread(&fields) && (whole.is_none() || !fields.is_empty()) => {
            arguments.extend(fields)
        }
        None if text.trim().is_empty() || form.is_some() => {}
        other => drop(arguments.insert(whole.unwrap_or("body").into(), other.unwrap_or_else(|| text.into()))),
    }
    arguments
}

async fn response(turn: Turn, tool: &Tool, scenario: &Scenario) -> Response {
    let fault = turn.fault.as_ref().and_then(|kind| scenario.fault(kind));
    let status = turn
        .status
        .or(if turn.is_error { Some(400) } else { tool.status })
        .and_then(|own| StatusCode::from_u16(own).ok());
    let (status, json) = (
        status.filter(|own| !own.is_informational()).unwrap_or_default(),
        serde_json::from_str::<Value>(&turn.observation).ok(),
    );
    // A damaged reply still claims to be JSON.
    let kind = if json.is_some() || turn.observation.starts_with(['{', '[']) {
        "application/json"
    } else {
        "text/plain; charset=utf-8"
    };
    let mut response = match status {
        StatusCode::NO_CONTENT => status.into_response(),
        _ => (status, [(header::CONTENT_TYPE, kind)], turn.observation).into_response(),
    };
    if [StatusCode::TOO_MANY_REQUESTS, StatusCode::SERVICE_UNAVAILABLE].contains(&status) {
        response
            .headers_mut()
            .insert(header::RETRY_AFTER, json.and_then(|own| own["error"]["retry_after"].as_u64()).unwrap_or(1).into());
    }
    let own_headers = fault.iter().flat_map(|fault| &fault.headers);
    response.headers_mut().extend(
        own_headers.filter_map(|(name, value)| {
            HeaderName::try_from(name).ok().zip(HeaderValue::try_from(value.to_text()).ok())
        }),
    );
    if let Some(connection) = fault.and_then(|fault| fault.connection) {
        tokio::time::sleep(if connection == Connection::Hang { LONGEST_HANG } else { Duration::ZERO }).await;
        response.extensions_mut().insert(HangUp);
    }
    response
}
