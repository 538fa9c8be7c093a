//! Requests to the service itself with their responses: a HAR file, a VCR cassette, or a plain list of them.

use std::io::Read;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::read::GzDecoder;
use http::{HeaderMap, HeaderName, HeaderValue};
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use super::chat::Chat;
use super::input::MAX_RECORD_BYTES;
use super::log::{Event, Exchange, Log, Omission};
use super::records::GZIP_MAGIC;
use crate::data::formats::fields::{field, first_of};
use crate::data::formats::recording::Spelling;
use crate::sim::failure_signs::reads_as_error;
use crate::sim::json::spaced;
use crate::sim::scenario::tool::callable;
use crate::sim::scenario::{Action, Data, yaml};
use crate::sim::world::Outcome;

/// What a browser fetches to draw a page.
const PAGE_PARTS: [&str; 8] = ["html", "css", "javascript", "image/", "font", "video/", "audio/", "wasm"];

/// A request as it was sent. [`super::routes`] makes a call of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sent {
    pub method: String,
    pub path: Vec<String>,
    pub query: String,
    pub headers: HeaderMap,
    pub body: String,
    /// Of its response.
    pub status: u16,
    /// Such as `GET /pets/{pet_id}`, if it had to be found from the paths.
    pub route: Option<String>,
}

fn request_of(entry: &Value) -> &Value {
    first_of(entry, &["request"]).unwrap_or(entry)
}

fn address_of(entry: &Value) -> Option<&str> {
    first_of(request_of(entry), &["url", "uri", "path"])?.as_str()
}

fn status_of(entry: &Value) -> Option<u16> {
    let holder = first_of(entry, &["response"]).filter(|_| entry.get("request").is_some()).unwrap_or(entry);
    let status = first_of(holder, &["status", "code", "status_code"])?;
    let number: f64 = Data::from(status.get("code").unwrap_or(status)).to_text().trim().parse().ok()?;
    number.is_finite().then_some(number as u16)
}

fn is_exchange(entry: &Value) -> bool {
    field(request_of(entry), "method").is_string() && address_of(entry).is_some() && status_of(entry).is_some()
}

fn asks_a_model(entry: &Value) -> bool {
    let Ok(body) = serde_json::from_str::<Value>(&body_of(request_of(entry))) else { return false };
    Chat::of(&body).is_some() || body["model"].is_string() && first_of(&body, &["input", "prompt"]).is_some()
}

/// One that stands alone in a file, and belongs with its neighbours.
pub fn is_entry(entry: &Value) -> bool {
    is_exchange(entry) && !asks_a_model(entry)
}

/// A recording that holds any call to a model is read as that model's conversation.
pub fn entries(record: &Value) -> Option<&[Value]> {
    let list = first_of(record, &["interactions", "http_interactions"]).or(field(record, "log").get("entries"));
    let entries = list.unwrap_or(record).as_array()?;
    (entries.iter().any(is_exchange) && !entries.iter().any(asks_a_model)).then_some(entries)
}

pub fn is_cassette(text: &str) -> bool {
    text.lines().any(|line| line.starts_with("interactions:") || line.starts_with("http_interactions:"))
}

pub fn cassette(text: &str) -> anyhow::Result<Value> {
    fn untagged(value: serde_yaml::Value) -> Value {
        match value {
            serde_yaml::Value::Tagged(tagged) => untagged(tagged.value),
            serde_yaml::Value::Sequence(items) => items.into_iter().map(untagged).collect(),
            serde_yaml::Value::Mapping(entries) => entries
                .into_iter()
                .map(|(key, value)| (Data::from(&untagged(key)).to_text(), untagged(value)))
                .collect(),
            scalar => json!(scalar),
        }
    }
    yaml::parse(text).map(untagged)
}

/// Recorders keep bytes in Base64, and some keep them as they came, compressed.
fn decoded(text: &str) -> Option<String> {
    let bytes = BASE64_STANDARD.decode(text.split_whitespace().collect::<String>()).ok()?;
    if !bytes.starts_with(GZIP_MAGIC) {
        return String::from_utf8(bytes).ok();
    }
    std::io::read_to_string(GzDecoder::new(&bytes[..]).take(MAX_RECORD_BYTES as u64)).ok()
}

fn body_of(half: &Value) -> String {
    let body = first_of(half, &["parsed_body", "body"]).unwrap_or(&Value::Null);
    let is_wrapper = body.as_object().is_some_and(|keys| {
        !keys.is_empty() && keys.keys().all(|key| ["string", "base64_string", "encoding"].contains(&key.as_str()))
    });
    let kept = match first_of(half, &["postData", "content"]) {
        Some(content) => content.get("text").unwrap_or(content),
        None if is_wrapper => first_of(body, &["base64_string", "string"]).unwrap_or(&Value::Null),
        None => body,
    };
    match kept {
        Value::String(text) => {
            let is_json = |inner: &String| inner.trim_start().starts_with(['{', '[']);
            let is_encoded = half["content"]["encoding"] == "base64" || body.get("base64_string").is_some();
            decoded(text).filter(|inner| is_encoded || is_json(inner)).unwrap_or_else(|| text.clone())
        }
        Value::Null => String::new(),
        _ if kept.get("mimeType").is_some() => String::new(),
        json => spaced(json),
    }
}

fn headers_of(half: &Value) -> HeaderMap {
    let listed = field(half, "headers");
    let in_list =
        listed.as_array().into_iter().flatten().filter_map(|one| Some((one["name"].as_str()?, &one["value"])));
    let in_map = listed.as_object().into_iter().flatten().map(|(name, value)| (name.as_str(), value));
    let of_har = first_of(half, &["postData", "content"]).map(|content| ("content-type", &content["mimeType"]));
    let mut headers = HeaderMap::new();
    for (name, value) in of_har.into_iter().chain(in_list).chain(in_map) {
        let value = value.get(0).unwrap_or(value).as_str().and_then(|text| HeaderValue::try_from(text).ok());
        if let Some((name, value)) = HeaderName::try_from(name).ok().zip(value) {
            // The map refuses more headers than any real request has.
            _ = headers.try_insert(name, value);
        }
    }
    headers
}

fn exchange(entry: &Value) -> Result<Exchange, Omission> {
    let (address, status) = address_of(entry).zip(status_of(entry)).ok_or(Omission::Unanswered)?;
    let request = request_of(entry);
    let method = field(request, "method").as_str().ok_or(Omission::Unanswered)?.trim().to_uppercase();
    let reply = match first_of(entry, &["response"]).filter(|_| entry.get("request").is_some()) {
        Some(response) => {
            let headers = headers_of(response);
            let kind = headers.get("content-type").and_then(|kind| kind.to_str().ok()).unwrap_or_default();
            let body = body_of(response);
            let is_json = body.trim_start().starts_with(['{', '[']) || body.is_empty() && method != "GET";
            if !is_json && PAGE_PARTS.iter().any(|part| kind.contains(part)) {
                return Err(Omission::PagePart);
            }
            if body.is_empty() && response["content"]["size"].as_u64().is_some_and(|size| size > 0) {
                return Err(Omission::Unanswered);
            }
            body
        }
        None => first_of(entry, &["reply", "response"]).map(|reply| Data::from(reply).to_text()).unwrap_or_default(),
    };
    if status < 200 {
        return Err(Omission::Unanswered);
    }
    if method == "OPTIONS" || (300..400).contains(&status) {
        return Err(Omission::PagePart);
    }

    let address = address.split('#').next().unwrap_or_default();
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    let path = path.split_once("://").map_or(path, |(_, rest)| rest.split_once('/').unwrap_or_default().1);
    let segments = path.split('/').filter(|segment| !segment.is_empty());
    let path: Vec<_> = segments.map(|segment| percent_decode_str(segment).decode_utf8_lossy().into_owned()).collect();
    let name = callable(&format!("{method} {}", path.join(" ")));
    let headers = headers_of(request);
    let sent = Sent { method, path, query: query.into(), headers, body: body_of(request), status, route: None };
    let fails = status >= 400 || reads_as_error(&reply);
    Ok(Exchange {
        spelling: Spelling::default(),
        action: Action { name, arguments: Default::default(), command: None },
        parallel: false,
        // As a scenario gives a reply that has no body.
        reply: Some(if reply.trim().is_empty() { "{}".into() } else { reply }),
        outcome: if fails { Outcome::Error } else { Outcome::Ok },
        is_inferred: fails && status < 400,
        fault: None,
        spans: None,
        sent: Some(sent.into()),
    })
}

pub fn read(entries: &[Value]) -> Log {
    let mut log = Log::new("HTTP recording");
    for entry in entries {
        match exchange(entry) {
            Ok(exchange) => log.events.push(Event::Call(exchange)),
            Err(omission) => log.omit(omission),
        }
    }
    log
}
