//! OpenEnv over a WebSocket: one episode for each connection.

use std::collections::VecDeque;
use std::sync::Arc;

use axum::extract::ws::{Message, WebSocket};
use axum::extract::{Query, State, WebSocketUpgrade};
use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value, json};

use super::http::MAX_BODY_BYTES;
use super::openenv;
use crate::lab::arena::{Arena, Episode, EpisodeOptions, Refusal, new_key};

/// Messages that a client may send before it has had an answer.
const MAX_AHEAD: usize = 16;

#[derive(Deserialize)]
pub struct Attachment {
    /// OpenEnv's tool client opens a session over MCP first, and closes it there.
    session_id: Option<String>,
}

struct Connection {
    arena: Arc<Arena>,
    key: String,
    owns_key: bool,
    /// Holding it keeps it from being closed as idle.
    episode: Arc<Episode>,
}

impl Drop for Connection {
    fn drop(&mut self) {
        if self.owns_key {
            self.arena.close(&self.key);
        }
    }
}

fn error(code: &str, message: &str) -> Value {
    json!({"type": "error", "data": {"message": message, "code": code}})
}

pub async fn upgrade(
    State(arena): State<Arc<Arena>>,
    Query(attachment): Query<Attachment>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let upgrade = upgrade.max_message_size(MAX_BODY_BYTES).max_frame_size(MAX_BODY_BYTES).read_buffer_size(8 << 10);
    upgrade.on_upgrade(|mut socket| async move {
        let (owns_key, key) = (attachment.session_id.is_none(), attachment.session_id.unwrap_or_else(new_key));
        match if owns_key { arena.find_or_begin(&key, EpisodeOptions::default()) } else { arena.find(&key) } {
            Ok(episode) => Connection { arena, key, owns_key, episode }.converse(&mut socket).await,
            Err(refusal) => socket.send(Message::text(error(refusal.code(), refusal.message()).to_string())).await.ok(),
        };
        let _ = socket.send(Message::Close(None)).await;
    })
}

/// `None` once the client has gone. Reading is also what answers its pings.
async fn next(socket: &mut WebSocket) -> Option<axum::body::Bytes> {
    loop {
        match socket.recv().await?.ok()? {
            Message::Ping(_) | Message::Pong(_) => {}
            Message::Close(_) => return None,
            message => return Some(message.into_data()),
        }
    }
}

impl Connection {
    async fn converse(mut self, socket: &mut WebSocket) -> Option<()> {
        let mut ahead = VecDeque::new();
        loop {
            let bytes = match ahead.pop_front() {
                Some(bytes) => bytes,
                None => next(socket).await?,
            };
            let mut answer = std::pin::pin!(self.answer(&bytes));
            let answer = loop {
                tokio::select! {
                    biased;
                    answer = &mut answer => break answer?,
                    more = next(socket) => ahead.push_back(more.filter(|_| ahead.len() < MAX_AHEAD)?),
                }
            };
            socket.send(Message::text(answer.to_string())).await.ok()?;
        }
    }

    /// `None` ends the connection.
    async fn answer(&mut self, bytes: &[u8]) -> Option<Value> {
        let message: Value = match serde_json::from_slice(bytes) {
            Ok(message) => message,
            Err(cause) => return Some(error("INVALID_JSON", &cause.to_string())),
        };
        let answer = match message["type"].as_str() {
            Some("reset") => self.reset(&message["data"]).map(|data| ("observation", data)),
            Some("step") => openenv::act(&self.episode, &message["data"]).await.map(|data| ("observation", data)),
            Some("state") => Ok(("state", openenv::progress(&self.episode))),
            Some("close") => return None,
            _ => return Some(error("UNKNOWN_TYPE", "a message's type is reset, step, state or close")),
        };
        Some(answer.map_or_else(
            |refusal| error(refusal.code(), refusal.message()),
            |(kind, data)| json!({"type": kind, "data": data}),
        ))
    }

    fn reset(&mut self, data: &Value) -> Result<Value, Refusal> {
        let opening = Option::<EpisodeOptions>::deserialize(data).map_err(Refusal::invalid)?;
        self.episode = self.arena.keep(&self.key, self.arena.begin(opening.unwrap_or_default())?)?;
        Ok(openenv::opened(&self.episode))
    }
}
