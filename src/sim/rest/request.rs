//! An HTTP request as a tool's arguments.

use anyhow::Result;
use http::{HeaderMap, header};
use indexmap::IndexMap;
use serde_json::{Map, Value};

use super::form::{self, Pairs, typed};
use crate::sim::scenario::Tool;
use crate::sim::scenario::http::{Credential, Location, OtherFields, Parameter};
use crate::sim::scenario::schema::Schema;

pub struct Request<'a> {
    pub query: Pairs,
    headers: &'a HeaderMap,
}

pub enum Body {
    None,
    Json(Value),
    /// Its values are all still text.
    Form(Pairs),
    Other(String),
}

/// The arguments so far, and where each of the tool's own travels.
struct Arguments<'a> {
    tool: &'a Tool,
    parameters: IndexMap<String, Parameter>,
    values: Map<String, Value>,
}

impl<'a> Request<'a> {
    pub fn new(query: &str, headers: &'a HeaderMap) -> Self {
        Self { query: form::pairs(query.as_bytes()), headers }
    }

    pub fn header(&self, name: &str) -> Option<&'a str> {
        self.headers.get(name)?.to_str().ok()
    }

    pub fn cookie(&self, name: &str) -> Option<&'a str> {
        let cookies = self
            .headers
            .get_all(header::COOKIE)
            .iter()
            .filter_map(|header| header.to_str().ok())
            .flat_map(|header| header.split(';'));
        cookies
            .filter_map(|cookie| cookie.trim().split_once('='))
            .find(|(given, _)| *given == name)
            .map(|(_, value)| value)
    }

    pub fn body(&self, bytes: &[u8]) -> Body {
        let content_type = self.header("content-type").unwrap_or_default();
        // `curl -d` calls JSON a form.
        let json = serde_json::from_slice::<Value>(bytes)
            .ok()
            .filter(|json| json.is_object() || json.is_array() || content_type.contains("json"));
        match json {
            _ if bytes.trim_ascii().is_empty() => Body::None,
            Some(json) => Body::Json(json),
            None if content_type.starts_with("application/x-www-form-urlencoded") => Body::Form(form::pairs(bytes)),
            None => Body::Other(String::from_utf8_lossy(bytes).into_owned()),
        }
    }

    /// What the path says is never overridden.
    pub fn arguments(&self, tool: &Tool, in_path: &[(&str, &str)], body: Body) -> Result<Map<String, Value>> {
        let parameters = tool.http.as_ref().map_or_else(|| usual_parameters(tool), |http| http.parameters.clone());
        let mut arguments = Arguments { tool, parameters, values: Map::new() };
        for &(name, text) in in_path {
            let matrix = format!(";{name}=");
            arguments.add_text(name, Location::Path, text.strip_prefix(&matrix).unwrap_or(text).into());
        }
        for (argument, parameter) in arguments.parameters.clone() {
            let given = match parameter.place {
                Location::Header => self.header(&parameter.name),
                Location::Cookie => self.cookie(&parameter.name),
                // Without a spec, any required argument may be a header.
                _ if tool.http.is_none()
                    && tool.arguments().iter().any(|declared| declared.required && declared.name == argument) =>
                {
                    self.header(&argument).or(self.header(argument.trim_start_matches("header_")))
                }
                _ => None,
            };
            if let Some(text) = given {
                arguments.add_text(&parameter.name, parameter.place, text.into());
            }
        }
        let mut query = self.query.clone();
        query.retain(|(name, _)| {
            !is_credential_in_query(tool, name) || arguments.named(name, Location::Query).is_some()
        });
        for (name, value) in arguments.nested(query, Location::Query)? {
            arguments.add_text(&name, Location::Query, value);
        }
        let claims_json = self.header("content-type").is_some_and(|kind| kind.starts_with("application/json"));
        let is_malformed = claims_json && matches!(body, Body::Other(_));
        // With a spec, the body's schema refuses it.
        anyhow::ensure!(tool.http.is_some() || !is_malformed, "the body is not valid JSON");
        arguments.add_body(body)?;
        Ok(arguments.values)
    }
}

fn is_credential_in_query(tool: &Tool, name: &str) -> bool {
    let mut credentials = tool.http.iter().flat_map(|http| &http.security).flatten();
    credentials.any(|credential| matches!(credential, Credential::Query(known) if known == name))
}

/// For a tool that has a route and no spec.
fn usual_parameters(tool: &Tool) -> IndexMap<String, Parameter> {
    let names: Vec<_> = tool.arguments().iter().map(|argument| argument.name.as_str()).collect();
    let whole_body = ["request_body", "body"].into_iter().find(|name| names.contains(name));
    let parameter = |argument: &str| {
        let place = match argument {
            _ if tool.route.as_ref().is_some_and(|route| route.parameters().any(|name| name == argument)) => {
                Location::Path
            }
            _ if Some(argument) == whole_body => Location::WholeBody,
            _ => Location::Query,
        };
        let name = argument.strip_prefix("query_").filter(|name| names.contains(name)).unwrap_or(argument);
        (argument.to_owned(), Parameter { name: name.to_owned(), place, delimiter: Some(',') })
    };
    names.iter().copied().map(parameter).collect()
}

impl Arguments<'_> {
    /// The argument that travels under this name. A client may send a field of the body in the query, and the reverse.
    fn named(&self, name: &str, place: Location) -> Option<(&String, &Parameter)> {
        let is_called = |parameter: &Parameter| parameter.name.trim_end_matches("[]") == name.trim_end_matches("[]");
        let called = || self.parameters.iter().filter(move |(_, parameter)| is_called(parameter));
        let is_loose = |place| matches!(place, Location::Query | Location::BodyField);
        let exact = called().find(|(_, parameter)| parameter.place == place);
        exact.or_else(|| called().find(|(_, parameter)| is_loose(place) && is_loose(parameter.place)))
    }

    fn nested(&self, mut pairs: Pairs, place: Location) -> Result<Map<String, Value>> {
        // An object's fields may each travel as a parameter of their own.
        for (name, _) in &mut pairs {
            let holds_it = |argument: &&String| {
                self.schema()
                    .and_then(|schema| schema.root().at(argument)?.branch_of_type("object")?.property(name))
                    .is_some()
            };
            let in_query = self
                .parameters
                .iter()
                .filter(|(_, parameter)| parameter.place == Location::Query)
                .map(|(argument, _)| argument);
            if let Some(holder) = in_query
                .into_iter()
                .find(holds_it)
                .filter(|_| place == Location::Query && self.named(name, place).is_none())
            {
                *name = format!("{holder}[{name}]");
            }
        }
        form::nested(pairs, |name| !name.ends_with("[]") && self.named(name, place).is_some())
    }

    fn schema(&self) -> Option<&Schema> {
        self.tool.parameters.as_ref()
    }

    fn add_text(&mut self, name: &str, place: Location, given: Value) {
        let declared = self
            .named(name, place)
            .and_then(|(argument, parameter)| Some((self.schema()?.root().at(argument)?, parameter.delimiter)));
        let value = declared.map_or(given.clone(), |(part, delimiter)| typed(given, &part, delimiter));
        self.add(name, place, value);
    }

    fn add(&mut self, name: &str, place: Location, value: Value) {
        let is_ignored = place == Location::BodyField
            && self.tool.http.as_ref().is_some_and(|http| http.other_body_fields == OtherFields::Ignored);
        let argument = match self.named(name, place) {
            Some((argument, _)) => argument.clone(),
            None if is_ignored => return,
            None => name.to_owned(),
        };
        self.values.entry(argument).or_insert(value);
    }

    fn add_body(&mut self, body: Body) -> Result<()> {
        let whole = self
            .parameters
            .iter()
            .find(|(_, parameter)| parameter.place == Location::WholeBody)
            .map(|(argument, _)| argument.clone());
        // Without a spec, `body` may as well be one field among others, as a comment's is.
        let is_spread = |names: Vec<&String>| {
            let is_declared = |name: &&String| self.parameters.contains_key(*name) && !self.values.contains_key(*name);
            whole.is_none() || self.tool.http.is_none() && !names.is_empty() && names.iter().all(is_declared)
        };
        let takes_none = self.tool.http.is_some()
            && self
                .parameters
                .values()
                .all(|parameter| !matches!(parameter.place, Location::BodyField | Location::WholeBody));
        let value = match body {
            Body::None => return Ok(()),
            Body::Json(Value::Object(fields)) if is_spread(fields.keys().collect()) => {
                for (name, value) in fields {
                    self.add(&name, Location::BodyField, value);
                }
                return Ok(());
            }
            Body::Form(pairs) => {
                let fields = self.nested(pairs, Location::BodyField)?;
                if is_spread(fields.keys().collect()) {
                    for (name, value) in fields {
                        self.add_text(&name, Location::BodyField, value);
                    }
                    return Ok(());
                }
                let part = whole.as_ref().and_then(|whole| self.schema()?.root().at(whole));
                part.map_or(Value::Object(fields.clone()), |part| typed(fields.into(), &part, None))
            }
            _ if takes_none => return Ok(()),
            Body::Json(json) => json,
            Body::Other(text) => text.into(),
        };
        anyhow::ensure!(whole.is_some() || self.tool.http.is_none(), "the body must be a JSON object or a form");
        self.values.insert(whole.unwrap_or("body".into()), value);
        Ok(())
    }
}
