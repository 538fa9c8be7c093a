//! OpenAPI 2 and 3: each operation becomes a tool, whose arguments are its parameters and its body's fields.

use anyhow::{Context, Result};
use serde_json::Value;

use super::arguments::Arguments;
use super::composition::has_flag;
use super::schema::{Direction, standalone, target};
use super::{Definition, ToolList};
use crate::data::formats::fields::is_true;
use crate::sim::scenario::schema::requires;

const METHODS: [&str; 9] = ["get", "put", "post", "delete", "patch", "head", "options", "trace", "query"];
const MAX_REFERENCE_HOPS: usize = 16;

pub fn is_openapi(document: &Value) -> bool {
    document.get("openapi").or(document.get("swagger")).is_some()
}

pub fn collect(document: &Value, list: &mut ToolList) -> Result<()> {
    let format = if document.get("swagger").is_some() { "OpenAPI 2" } else { "OpenAPI 3" };
    if let Some(count) = document["webhooks"].as_object().map(|hooks| hooks.len()).filter(|&count| count > 0) {
        list.notes.insert(format!("webhooks are calls that the API makes, so its {count} were left out"));
    }
    for (path, item) in follow(&document["paths"], document, list).as_object().into_iter().flatten() {
        let item = follow(item, document, list);
        for (method, operation) in item.as_object().into_iter().flatten() {
            let method = method.to_lowercase();
            if METHODS.contains(&method.as_str()) {
                let operation = follow(operation, document, list);
                let tool = tool(&method, path, item, operation, document, list);
                list.add_operation(format, tool.with_context(|| format!("{} {path}", method.to_uppercase()))?);
            }
        }
    }
    Ok(())
}

fn follow<'a>(mut value: &'a Value, document: &'a Value, list: &mut ToolList) -> &'a Value {
    for _ in 0..MAX_REFERENCE_HOPS {
        let Some(reference) = value["$ref"].as_str() else { break };
        value = target(reference, &[document], &mut list.notes).unwrap_or(&Value::Null);
    }
    value
}

fn tool(
    method: &str,
    path: &str,
    item: &Value,
    operation: &Value,
    document: &Value,
    list: &mut ToolList,
) -> Result<Definition> {
    let mut arguments = Arguments::default();
    let mut body = Some(follow(&operation["requestBody"], document, list)).filter(|body| body.is_object());
    let declared = [item, operation].into_iter().flat_map(|owner| owner["parameters"].as_array().into_iter().flatten());
    for parameter in declared {
        let parameter = follow(parameter, document, list);
        match (parameter["in"].as_str(), parameter["name"].as_str()) {
            (Some("body"), _) => body = Some(parameter),
            // Optional headers and cookies are the transport's business, not the agent's.
            (Some(place @ ("header" | "cookie")), Some(name)) if !is_true(&parameter["required"]) => {
                list.notes.insert(format!("the optional {place} `{name}` was left out"));
            }
            (place, Some(name)) => {
                let place = place.unwrap_or("query");
                arguments.add(
                    name,
                    place,
                    parameter_schema(parameter),
                    is_true(&parameter["required"]) || place == "path",
                )
            }
            _ => drop(list.notes.insert(format!("a parameter of {path} has no name, and was left out"))),
        }
    }
    if let Some((body, schema)) = body.and_then(|body| Some((body, content_schema(body)?))) {
        add_body(&mut arguments, [schema, follow(schema, document, list)], is_true(&body["required"]), document);
    }
    let success = operation["responses"].as_object().into_iter().flatten().find(|(status, _)| status.starts_with('2'));
    let returns = success.and_then(|(_, response)| content_schema(follow(response, document, list)));

    let sample_replies =
        success.map(|(_, response)| samples(follow(response, document, list), document, list)).unwrap_or_default();
    for (status, response) in operation["responses"].as_object().into_iter().flatten() {
        if status.starts_with(['4', '5']) || status == "default" && success.is_some() {
            let response = follow(response, document, list);
            let schema =
                content_schema(response).map(|own| standalone(own, document, Direction::Reply, &mut list.notes));
            list.errors.add(status, response, schema.transpose()?);
        }
    }

    let mut wording: Vec<_> = ["summary", "description"].iter().filter_map(|key| operation[key].as_str()).collect();
    wording.dedup();
    let route = path.split(|letter: char| !letter.is_alphanumeric()).filter(|part| !part.is_empty());
    let unnamed = || [method].into_iter().chain(route).collect::<Vec<_>>().join("_");
    let name = operation["operationId"].as_str().filter(|id| !id.trim().is_empty()).map_or_else(unnamed, str::to_owned);
    let parameters = arguments.schema(&name, &mut list.notes);
    Ok(Definition {
        name,
        route: path.starts_with('/').then(|| format!("{} {path}", method.to_uppercase())),
        status: success.and_then(|(status, _)| status.parse().ok()).filter(|&status| status != 200),
        sample_replies,
        description: wording.join(" ").trim().to_owned(),
        read_only: Some(["get", "head", "options", "trace", "query"].contains(&method)),
        parameters: Some(standalone(&parameters, document, Direction::Request, &mut list.notes)?),
        returns: returns.map(|schema| standalone(schema, document, Direction::Reply, &mut list.notes)).transpose()?,
        ..Definition::default()
    })
}

/// A response's examples. OpenAPI 2 keeps one for each media type, and OpenAPI 3 any number under each.
fn samples(response: &Value, document: &Value, list: &mut ToolList) -> Vec<Value> {
    let values =
        |holder: &Value| holder.as_object().into_iter().flatten().map(|(_, own)| own.clone()).collect::<Vec<_>>();
    let mut samples = values(&response["examples"]);
    for content in values(&response["content"]) {
        samples.extend(content.get("example").cloned());
        samples.extend(
            values(&content["examples"]).iter().filter_map(|own| follow(own, document, list).get("value").cloned()),
        );
    }
    samples
}

/// OpenAPI 3 gives a schema for each media type; OpenAPI 2 gives one.
fn content_schema(owner: &Value) -> Option<&Value> {
    let kinds = || owner["content"].as_object().into_iter().flatten();
    let preferred = kinds().find(|(kind, _)| kind.contains("json")).or_else(|| kinds().next());
    preferred.map_or(owner, |(_, content)| content).get("schema")
}

/// In OpenAPI 2 the parameter is its own schema.
fn parameter_schema(parameter: &Value) -> Value {
    let mut schema = content_schema(parameter).unwrap_or(parameter).as_object().cloned().unwrap_or_default();
    schema.retain(|key, value| !["name", "in"].contains(&key.as_str()) && (key != "required" || value.is_array()));
    for key in ["description", "example"] {
        schema.extend(parameter.get(key).map(|value| (key.to_owned(), value.clone())));
    }
    schema.into()
}

/// A plain object's fields become arguments; any other body is the one argument `body`.
fn add_body(arguments: &mut Arguments, [schema, followed]: [&Value; 2], required: bool, document: &Value) {
    let is_plain = ["allOf", "oneOf", "anyOf"].iter().all(|keyword| followed.get(keyword).is_none());
    let fields = followed["properties"].as_object().filter(|_| is_plain);
    let sent = fields.into_iter().flatten().filter(|(_, field)| !has_flag(field, "readOnly", &[document]));
    let sent: Vec<_> = sent.collect();
    if fields.is_none() || sent.iter().any(|(name, _)| arguments.has(name)) {
        return arguments.add_whole_body(schema.clone(), required);
    }
    sent.into_iter().for_each(|(name, field)| arguments.add(name, "body", field.clone(), requires(followed, name)));
}
