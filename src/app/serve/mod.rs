//! Offers an arena's episodes over OpenEnv, MCP and OpenAI's chat completions.

mod chat;
mod guard;
mod http;
mod mcp;
mod openenv;
mod socket;
pub mod stdio;

use std::sync::Arc;

use anyhow::Result;
use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Router, middleware};

use crate::lab::arena::Arena;

pub use guard::Guard;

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
        .layer(DefaultBodyLimit::max(http::MAX_BODY_BYTES))
        .layer(middleware::from_fn_with_state(Arc::new(guard), guard::admit));
    listener.set_nonblocking(true)?;
    let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| _ = stream.set_nodelay(true));
    Ok(axum::serve(listener, routes).await?)
}
