//! OpenEnv over a WebSocket: one episode for each connection.

use std::collections::VecDeque;
use std::sync::Arc;

use axum::Extension;
use axum::body::Bytes;
use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use axum::extract::{Query, State, WebSocketUpgrade};
use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::timeout;

use super::http::MAX_BODY_BYTES;
use super::{Timeouts, mcp, openenv};
use crate::lab::arena::{Arena, Episode, EpisodeOptions, Refusal, new_key};

/// Messages that a client may send before it has had an answer.
const MAX_AHEAD: usize = 16;

#[derive(Deserialize)]
pub struct Attachment {
    /// OpenEnv's tool client opens a session over MCP first, and closes it there.
    #[serde(alias = "episode_id", alias = "episode")]
    session_id: Option<String>,
}

struct Connection {
    arena: Arc<Arena>,
    key: String,
    owns_key: bool,
    /// Holding it keeps it from being closed as idle.
    episode: Arc<Episode>,
}

/// Why a connection ends: a close code, and a reason.
struct Closing(u16, &'static str);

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
    Extension(timeouts): Extension<Timeouts>,
    Query(attachment): Query<Attachment>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let upgrade = upgrade.max_message_size(MAX_BODY_BYTES).max_frame_size(MAX_BODY_BYTES).read_buffer_size(8 << 10);
    upgrade.on_upgrade(move |mut socket| async move {
        let owns_key = attachment.session_id.is_none();
        let key = attachment.session_id.unwrap_or_else(new_key);
        let Closing(code, reason) = match if owns_key {
            arena.find_or_begin(&key, EpisodeOptions::default(), true)
        } else {
            arena.find(&key)
        } {
            Ok(episode) => {
                let Err(closing) = Connection { arena, key, owns_key, episode }.converse(&mut socket, timeouts).await;
                closing
            }
            Err(refusal) => {
                let _ = send(&mut socket, &error(refusal.code(), refusal.message()), timeouts).await;
                match refusal {
                    Refusal::Busy(_) => Closing(close_code::AGAIN, "too many episodes are open"),
                    _ => Closing(close_code::POLICY, "there is no such episode"),
                }
            }
        };
        let farewell = async {
            socket.send(Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await.ok()?;
            // Hanging up with the client's messages unread would reset the connection, and lose the reason.
            while socket.recv().await?.is_ok() {}
            Some(())
        };
        let _ = timeout(timeouts.request, farewell).await;
    })
}

async fn send(socket: &mut WebSocket, message: &Value, timeouts: Timeouts) -> Result<(), Closing> {
    let sent = timeout(timeouts.request, socket.send(Message::text(message.to_string()))).await;
    sent.ok().and_then(Result::ok).ok_or(Closing(close_code::POLICY, "the client does not read its answers"))
}

/// `None` for a ping or a pong. Reading is also what answers the client's pings.
async fn next(socket: &mut WebSocket) -> Result<Option<Bytes>, Closing> {
    match socket.recv().await {
        None | Some(Ok(Message::Close(_))) => Err(Closing(close_code::NORMAL, "the client closed the connection")),
        Some(Ok(Message::Ping(_) | Message::Pong(_))) => Ok(None),
        Some(Ok(message)) => Ok(Some(message.into_data())),
        Some(Err(cause)) => Err(match cause.into_inner().downcast_ref() {
            Some(tungstenite::Error::Capacity(_)) => Closing(close_code::SIZE, "a message is limited to 1 MB"),
            Some(tungstenite::Error::Utf8(_)) => Closing(close_code::INVALID, "a text message must be UTF-8"),
            _ => Closing(close_code::PROTOCOL, "that is not a WebSocket frame"),
        }),
    }
}

impl Connection {
    async fn converse(
        mut self,
        socket: &mut WebSocket,
        timeouts: Timeouts,
    ) -> Result<std::convert::Infallible, Closing> {
        let mut ahead = VecDeque::new();
        loop {
            let Some(bytes) = ahead.pop_front() else {
                let heard = timeout(timeouts.socket, next(socket)).await;
                ahead.extend(heard.map_err(|_| Closing(close_code::AWAY, "the connection was idle too long"))??);
                continue;
            };
            let mut answer = std::pin::pin!(self.answer(&bytes));
            let answer = loop {
                tokio::select! {
                    biased;
                    answer = &mut answer => break answer?,
                    more = next(socket) => ahead.extend(more?),
                }
                if ahead.len() > MAX_AHEAD {
                    return Err(Closing(close_code::POLICY, "more than 16 messages were sent ahead of their answers"));
                }
            };
            send(socket, &answer, timeouts).await?;
        }
    }

    async fn answer(&mut self, bytes: &[u8]) -> Result<Value, Closing> {
        let message: Value = match serde_json::from_slice(bytes) {
            Ok(message) => message,
            Err(cause) => return Ok(error("INVALID_JSON", &cause.to_string())),
        };
        let data = &message["data"];
        let episode = self.episode.clone();
        let answer = match message["type"].as_str() {
            Some("reset") => self.reset(data).await.map(|data| ("observation", data)),
            Some("step") => openenv::act(&episode, data).await.map(|data| ("observation", data)),
            Some("state") => Ok(("state", openenv::progress(&episode))),
            Some("mcp") => {
                // Every message gets an answer here, so one with no id is no notification.
                let mut request = data.as_object().cloned().unwrap_or_default();
                request.entry("id").or_insert(Value::Null);
                Ok(("mcp", mcp::answer(&episode.scenario, Some(&episode), &request.into()).await.unwrap_or_default()))
            }
            Some("close") => return Err(Closing(close_code::NORMAL, "the episode is closed")),
            _ => return Ok(error("UNKNOWN_TYPE", "a message's type is reset, step, state, mcp or close")),
        };
        Ok(answer.map_or_else(
            |refusal| error(refusal.code(), refusal.message()),
            |(kind, data)| json!({"type": kind, "data": data}),
        ))
    }

    async fn reset(&mut self, data: &Value) -> Result<Value, Refusal> {
        let opening = Option::<EpisodeOptions>::deserialize(data).map_err(Refusal::invalid)?;
        let opening = self.arena.with_task(opening.unwrap_or_default()).await?;
        self.episode = self.arena.keep(&self.key, self.arena.begin(opening)?)?;
        Ok(openenv::opened(&self.episode))
    }
}
