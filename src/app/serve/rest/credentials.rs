//! Asks for a credential wherever the spec does. Any value will do, and none is stored.

use crate::sim::rest::Request;
use crate::sim::scenario::Tool;
use crate::sim::scenario::http::Credential;

fn is_given(credential: &Credential, request: &Request) -> bool {
    let value = match credential {
        Credential::Authorization(scheme) => {
            let given = request.header("authorization").and_then(|header| header.split_once(' '));
            given.filter(|(given, _)| given.eq_ignore_ascii_case(scheme)).map(|(_, value)| value)
        }
        Credential::Header(name) => request.header(name),
        Credential::Query(name) => {
            request.query.iter().find(|(given, _)| given == name).map(|(_, value)| value.as_str())
        }
        Credential::Cookie(name) => request.cookie(name),
    };
    value.is_some_and(|value| !value.trim().is_empty())
}

/// What to tell a request that lacks one.
pub fn missing(tool: &Tool, request: &Request) -> Option<String> {
    let alternatives = &tool.http.as_ref()?.security;
    let is_met = |credentials: &Vec<Credential>| credentials.iter().all(|credential| is_given(credential, request));
    if alternatives.is_empty() || alternatives.iter().any(is_met) {
        return None;
    }
    let described =
        |credentials: &Vec<Credential>| credentials.iter().map(Credential::to_string).collect::<Vec<_>>().join(" and ");
    let mut ways: Vec<_> = alternatives.iter().map(described).collect();
    ways.dedup();
    Some(format!("A credential is needed in {}", ways.join(", or in ")))
}
