//! Offers an arena's episodes over OpenEnv, MCP and OpenAI's chat completions.

mod chat;
mod guard;
mod mcp;
mod openenv;
mod socket;
pub mod stdio;

use std::sync::Arc;

use anyhow::Result;
use axum::extract::DefaultBodyLimit;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Json, Router, middleware};
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::lab::arena::{Arena, Refusal};

pub use guard::Guard;

const MAX_BODY_BYTES: usize = 1 << 20;

pub async fn serve(listener: std::net::TcpListener, arena: Arc<Arena>, guard: Guard) -> Result<()> {
    let chat = Router::new()
        .route("/v1/models", get(chat::models))
        .route("/v1/chat/completions", post(chat::complete))
        .with_state(Arc::new(chat::Conversations::new(arena.clone())));
    let routes = Router::new()
        .route("/health", get(openenv::health))
        .route("/metadata", get(openenv::metadata))
        .route("/schema", get(openenv::schema))
        .route("/openapi.json", get(openenv::openapi))
        .route("/reset", post(openenv::reset))
        .route("/step", post(openenv::step))
        .route("/state", get(openenv::state))
        .route("/close", post(openenv::close))
        .route("/ws", get(socket::upgrade))
        .route("/mcp", post(mcp::post).delete(mcp::delete))
        .with_state(arena)
        .merge(chat)
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn_with_state(Arc::new(guard), guard::admit));
    listener.set_nonblocking(true)?;
    let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| _ = stream.set_nodelay(true));
    Ok(axum::serve(listener, routes).await?)
}

/// An empty body is an empty object. The content type is not asked for, since the guard keeps browsers out.
fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refusal> {
    let body = if body.trim_ascii().is_empty() { b"{}" } else { body };
    serde_json::from_slice(body).map_err(|error| Refusal::Invalid(format!("cannot read the request: {error}")))
}

impl Refusal {
    /// OpenEnv's names.
    fn code(&self) -> &'static str {
        match self {
            Self::Invalid(_) => "VALIDATION_ERROR",
            Self::NoEpisode(_) => "SESSION_ERROR",
            Self::Busy(_) => "CAPACITY_REACHED",
            Self::Failed(_) => "EXECUTION_ERROR",
        }
    }
}

fn problem(status: StatusCode, code: &str, message: &str) -> Response {
    let mut response =
        (status, Json(json!({"error": {"message": message, "code": code, "type": "maskworld"}}))).into_response();
    if status == StatusCode::SERVICE_UNAVAILABLE {
        response.headers_mut().insert(header::RETRY_AFTER, 2.into());
    }
    response
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self {
            Self::Invalid(_) => StatusCode::BAD_REQUEST,
            Self::NoEpisode(_) => StatusCode::NOT_FOUND,
            Self::Busy(_) => StatusCode::SERVICE_UNAVAILABLE,
            Self::Failed(_) => StatusCode::INTERNAL_SERVER_ERROR,
        };
        problem(status, self.code(), self.message())
    }
}
