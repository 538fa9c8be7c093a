//! Bodies and errors, as every route has them.

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::lab::arena::Refusal;

pub const MAX_BODY_BYTES: usize = 1 << 20;

/// An empty body is an empty object. The content type is not asked for, since the guard keeps browsers out.
pub fn read<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refusal> {
    let body = if body.trim_ascii().is_empty() { b"{}" } else { body };
    serde_json::from_slice(body).map_err(|error| Refusal::Invalid(format!("cannot read the request: {error}")))
}

impl Refusal {
    /// OpenEnv's names.
    pub(super) fn code(&self) -> &'static str {
        match self {
            Self::Invalid(_) => "VALIDATION_ERROR",
            Self::NoEpisode(_) => "SESSION_ERROR",
            Self::Busy(_) => "CAPACITY_REACHED",
            Self::Failed(_) => "EXECUTION_ERROR",
        }
    }
}

pub fn problem(status: StatusCode, code: &str, message: &str) -> Response {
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
