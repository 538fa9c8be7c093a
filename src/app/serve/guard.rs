//! Who may connect: no web page unless it is allowed, and nobody without the token if there is one.

use std::net::IpAddr;
use std::sync::Arc;

use anyhow::{Result, ensure};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::Response;
use tokio::sync::Semaphore;

use super::http::problem;
use crate::sim::text::digest;

const TOKEN_VARIABLE: &str = "MASKWORLD_TOKEN";
const MAX_REQUESTS: usize = 1024;

pub struct Guard {
    /// Digests are compared, so that timing tells nothing of the token.
    token_digest: Option<String>,
    origins: Vec<String>,
    requests: Semaphore,
}

fn is_local(address: &str) -> bool {
    let host = address.parse::<Uri>().ok().and_then(|uri| Some(uri.host()?.trim_matches(['[', ']']).to_lowercase()));
    host.is_some_and(|host| host == "localhost" || host.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback()))
}

impl Guard {
    pub fn new(host: IpAddr, origins: Vec<String>) -> Result<Self> {
        let token = std::env::var(TOKEN_VARIABLE).ok().filter(|token| !token.trim().is_empty());
        ensure!(
            host.is_loopback() || token.is_some(),
            "other machines can reach {host}, so set a token in {TOKEN_VARIABLE}"
        );
        Ok(Self {
            token_digest: token.map(|token| digest(token.trim().as_bytes())),
            origins,
            requests: Semaphore::new(MAX_REQUESTS),
        })
    }

    fn objection(&self, headers: &HeaderMap) -> Option<(StatusCode, &'static str)> {
        let header = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let is_allowed = |origin: &str| {
            is_local(origin) || self.origins.iter().any(|own| own.trim_end_matches('/').eq_ignore_ascii_case(origin))
        };
        let token = header(header::AUTHORIZATION)
            .and_then(|value| value.split_once(' '))
            .map(|(_, token)| digest(token.trim().as_bytes()));
        match &self.token_digest {
            _ if !header(header::ORIGIN).is_none_or(is_allowed) => {
                Some((StatusCode::FORBIDDEN, "this origin is not in --allow-origin"))
            }
            Some(wanted) if token.as_ref() != Some(wanted) => {
                Some((StatusCode::UNAUTHORIZED, "send the server's token as `Authorization: Bearer TOKEN`"))
            }
            // A page can point its own name at the loopback, and then sends no origin.
            None if !header(header::HOST).is_none_or(is_local) => {
                Some((StatusCode::FORBIDDEN, "with no token, only a loopback host is served"))
            }
            _ => None,
        }
    }
}

pub(super) async fn admit(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    match (guard.objection(request.headers()), guard.requests.try_acquire()) {
        (Some((status, why)), _) => problem(status, "FORBIDDEN", why),
        (None, Err(_)) => problem(StatusCode::SERVICE_UNAVAILABLE, "CAPACITY_REACHED", "too many requests are open"),
        (None, Ok(_place)) => next.run(request).await,
    }
}
