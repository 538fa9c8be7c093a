//! The formats that list a function's name and schema: OpenAI's two, Anthropic's, MCP and BFCL.
//! A list may stand alone, or lie anywhere in a request, a response or a log.

use anyhow::{Context, Result};
use serde_json::{Map, Value, json};

use super::schema::standalone;
use super::{Definition, ToolList};
use crate::data::formats::fields::{field, first_of};

const LIST_KEYS: [&str; 4] = ["tools", "functions", "tool_definitions", "function"];
const INPUT_KEYS: [&str; 3] = ["parameters", "input_schema", "inputSchema"];
const OUTPUT_KEYS: [&str; 4] = ["outputSchema", "output_schema", "response", "returns"];

pub fn collect(document: &Value, list: &mut ToolList) -> Result<()> {
    Search { document, list }.within(document, false)
}

struct Search<'a> {
    document: &'a Value,
    list: &'a mut ToolList,
}

impl Search<'_> {
    /// In a list of tools a name is enough; elsewhere it takes a schema to tell a tool from other data.
    fn within(&mut self, value: &Value, listed: bool) -> Result<()> {
        match value {
            Value::Array(items) => items.iter().try_for_each(|item| self.within(item, listed)),
            Value::String(text) if listed => match serde_json::from_str::<Value>(text) {
                Ok(inner) if !inner.is_string() => Search { document: &inner, list: self.list }.within(&inner, true),
                _ => Ok(()),
            },
            Value::Object(entries) => {
                let function = Some(field(value, "function")).filter(|inner| inner.is_object()).unwrap_or(value);
                let is_call = first_of(function, &["arguments", "input"]).is_some();
                let has_schema = first_of(function, &INPUT_KEYS).is_some_and(|schema| {
                    first_of(schema, &["type", "properties", "$ref"]).is_some()
                        || !field(function, "description").is_null()
                });
                let is_group = field(value, "tools").is_array();
                if let Some(name) = field(function, "name").as_str().filter(|name| !name.trim().is_empty())
                    && (has_schema || listed && !is_call && !is_group)
                {
                    return self.take(name, value, function).with_context(|| format!("tool {name}"));
                }
                if let Some(kind) = field(value, "type").as_str().filter(|_| listed && !is_call && !is_group) {
                    self.list.notes.insert(format!("a `{kind}` tool has no name or schema, and was left out"));
                }
                entries.iter().try_for_each(|(key, inner)| {
                    self.within(inner, LIST_KEYS.iter().any(|known| key.eq_ignore_ascii_case(known)))
                })
            }
            _ => Ok(()),
        }
    }

    fn take(&mut self, name: &str, entry: &Value, function: &Value) -> Result<()> {
        let has = |key| !field(function, key).is_null();
        let format = match () {
            () if has("inputSchema") => "MCP",
            () if has("input_schema") => "Anthropic",
            () if has("response") || field(function, "parameters")["type"] == "dict" => "BFCL",
            () if field(function, "type") == "function" => "OpenAI Responses",
            () => "OpenAI chat",
        };
        let mut convert = |schema: &Value| standalone(schema, self.document, &mut self.list.notes);
        let parameters = match first_of(function, &INPUT_KEYS) {
            Some(Value::Array(named)) => Some(convert(&from_named(named))?),
            schema => schema.filter(|schema| schema.is_object()).map(&mut convert).transpose()?,
        };
        let returns = first_of(function, &OUTPUT_KEYS).filter(|schema| schema.is_object()).map(convert).transpose()?;
        let tool = Definition {
            name: name.to_owned(),
            description: first_of(function, &["description", "title"])
                .and_then(Value::as_str)
                .map(own_description)
                .unwrap_or_default(),
            read_only: field(entry, "annotations")["readOnlyHint"].as_bool(),
            parameters,
            returns,
            ..Definition::default()
        };
        self.list.add(format, tool);
        Ok(())
    }
}

/// BFCL starts every description with the same sentence about the whole API.
fn own_description(text: &str) -> String {
    text.split_once("Tool description: ").map_or(text, |(_, own)| own).trim().to_owned()
}

/// Parameters given as a list of `{name, type, required}`.
fn from_named(parameters: &[Value]) -> Value {
    let property = |parameter: &Value| {
        let mut schema = parameter.as_object()?.clone();
        Some((schema.shift_remove("name")?.as_str()?.to_owned(), schema.into()))
    };
    json!({"type": "object", "properties": parameters.iter().filter_map(property).collect::<Map<_, _>>()})
}
