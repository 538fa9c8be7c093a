//! A scenario's tools at their own methods and paths, with real statuses and headers.

mod credentials;
mod response;
mod upload;

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri, header};
use axum::response::Response;
use percent_encoding::percent_decode_str;

use super::http::problem;
use crate::lab::arena::{Arena, Refusal};
use crate::sim::rest::{Body, Request, Routed, routed};
use crate::sim::scenario::Action;

/// The path is `/rest/…`, or `/episodes/ID/rest/…`.
pub async fn answer(
    State(arena): State<Arc<Arena>>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
) -> Result<Response, Refusal> {
    let written: Vec<_> = uri.path().split('/').filter(|segment| !segment.is_empty()).collect();
    let segments: Vec<_> =
        written.iter().map(|segment| percent_decode_str(segment).decode_utf8_lossy().into_owned()).collect();
    let (episode, mount) = match &segments[..] {
        [first, id, _, ..] if first == "episodes" => (arena.find(id)?, 3),
        _ => (arena.shared_episode()?, 1),
    };
    let scenario = &episode.scenario;
    let candidates = routed(scenario, segments.get(mount..).unwrap_or_default());
    let method_of = |routed: &Routed| routed.tool.route.as_ref().map(|route| route.method.clone()).unwrap_or_default();
    let with_method = |wanted: &Method| candidates.iter().find(|routed| method_of(routed) == wanted.as_str());
    let Some(Routed { tool, in_path, base }) =
        with_method(&method).or(with_method(&Method::GET).filter(|_| method == Method::HEAD))
    else {
        return Ok(no_route(candidates.iter().map(method_of).collect()));
    };

    let request = Request::new(uri.query().unwrap_or_default(), &headers);
    if let Some(message) = credentials::missing(tool, &request) {
        return Ok(response::refusal(scenario, tool, StatusCode::UNAUTHORIZED, "unauthorized", &message));
    }
    let body = match request.header("content-type").filter(|kind| kind.starts_with("multipart/") && !body.is_empty()) {
        Some(content_type) => upload::multipart(content_type, body).await.map(Body::Form),
        None => Ok(request.body(&body)),
    };
    let action = body
        .and_then(|body| request.arguments(tool, in_path, body))
        .and_then(|arguments| Action::named(&tool.name.as_str().into(), &arguments.into()));
    let action = match action {
        Ok(action) => action,
        Err(error) => {
            let status = StatusCode::from_u16(tool.invalid_status()).unwrap_or(StatusCode::BAD_REQUEST);
            return Ok(response::refusal(scenario, tool, status, "invalid_arguments", &format!("{error:#}")));
        }
    };
    let turn = match headers.get("idempotency-key").filter(|_| !method.is_safe()) {
        Some(key) => episode.clone().step_once(String::from_utf8_lossy(key.as_bytes()).into(), action).await?,
        None => episode.step(action).await?,
    };
    let host =
        headers.get(header::HOST).and_then(|host| host.to_str().ok()?.parse::<axum::http::uri::Authority>().ok());
    let origin = format!(
        "http://{}/{}",
        host.as_ref().map_or("localhost", |host| host.as_str()),
        written[..mount + base].join("/")
    );
    Ok(response::of_turn(turn, tool, scenario, &origin).await)
}

fn no_route(methods: Vec<String>) -> Response {
    let status = if methods.is_empty() { StatusCode::NOT_FOUND } else { StatusCode::METHOD_NOT_ALLOWED };
    let message = if methods.is_empty() {
        "no tool has this route".into()
    } else {
        format!("this path takes only {}", methods.join(", "))
    };
    let mut response = problem(status, "VALIDATION_ERROR", &message);
    if let Some(allowed) = HeaderValue::try_from(methods.join(", ")).ok().filter(|_| !methods.is_empty()) {
        response.headers_mut().insert(header::ALLOW, allowed);
    }
    response
}
