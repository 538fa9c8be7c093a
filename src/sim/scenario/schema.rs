//! A tool's JSON Schema, checked when the scenario loads. References never leave the schema.

use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow, ensure};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::data::Data;

const MAX_REFERENCE_HOPS: usize = 16;
/// Keywords whose branches are merged or chosen among.
const MAX_BRANCHES: usize = 256;

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Data")]
pub struct Schema {
    pub json: Value,
    validator: Arc<jsonschema::Validator>,
    /// Built when it is first needed, and only for a schema that names a format.
    with_formats: Arc<OnceLock<Option<jsonschema::Validator>>>,
}

pub struct Violation {
    /// Such as `items.0.price`; empty for the whole value.
    pub path: String,
    pub message: String,
    pub is_of_type: bool,
}

impl TryFrom<Data> for Schema {
    type Error = anyhow::Error;

    fn try_from(data: Data) -> Result<Self> {
        let json = data.to_json();
        ensure!(json.is_object(), "a JSON Schema must be a map, such as {{type: object, properties: {{}}}}");
        let validator = jsonschema::options().should_validate_formats(false).build(&json).map_err(|error| {
            anyhow!(
                "not a valid JSON Schema at `{}`: {}",
                error.instance_path(),
                crate::sim::text::abbreviate(&error.to_string(), 200)
            )
        })?;
        Ok(Self { json, validator: Arc::new(validator), with_formats: Arc::default() })
    }
}

impl Schema {
    pub fn violations(&self, value: &Value) -> Vec<Violation> {
        Self::found_by(&self.validator, value)
    }

    /// For arguments. Many APIs take a time with no zone, so that passes.
    pub fn violations_with_formats(&self, value: &Value) -> Vec<Violation> {
        let strict = self.with_formats.get_or_init(|| {
            let is_time = |text: &str| text.contains('T') && super::time::instant(text).is_some();
            let options = jsonschema::options().should_validate_formats(true).with_format("date-time", is_time);
            self.json.to_string().contains(r#""format":"#).then(|| options.build(&self.json).ok()).flatten()
        });
        Self::found_by(strict.as_ref().unwrap_or(&self.validator), value)
    }

    fn found_by(validator: &jsonschema::Validator, value: &Value) -> Vec<Violation> {
        let violation = |error: jsonschema::ValidationError| Violation {
            path: error.instance_path().to_string().trim_start_matches('/').replace('/', "."),
            message: crate::sim::text::abbreviate(&error.to_string(), 200),
            is_of_type: matches!(error.kind(), jsonschema::error::ValidationErrorKind::Type { .. }),
        };
        validator.iter_errors(value).take(20).map(violation).collect()
    }

    /// One part of this schema as a plain map: references followed, `allOf` merged, and of
    /// `oneOf` or `anyOf` the first branch that `suits`, else the first that is not null.
    pub fn flatten(&self, part: &Value, suits: &dyn Fn(&Value) -> bool) -> Value {
        let mut flat = Map::new();
        self.merge(&mut flat, part, suits, 0, &mut 0);
        Value::Object(flat)
    }

    fn merge(
        &self,
        flat: &mut Map<String, Value>,
        part: &Value,
        suits: &dyn Fn(&Value) -> bool,
        hops: usize,
        branches: &mut usize,
    ) {
        *branches += 1;
        let Some(part) = part.as_object().filter(|_| hops <= MAX_REFERENCE_HOPS && *branches <= MAX_BRANCHES) else {
            return;
        };
        for (keyword, value) in part {
            let list = || value.as_array().into_iter().flatten();
            let nested: Vec<&Value> = match keyword.as_str() {
                "$ref" => self.target(value).into_iter().collect(),
                "allOf" => list().collect(),
                "oneOf" | "anyOf" => {
                    let fitting = list().find(|branch| suits(self.target(&branch["$ref"]).unwrap_or(branch)));
                    fitting.or_else(|| list().find(|branch| branch["type"] != "null")).into_iter().collect()
                }
                _ => {
                    match (flat.entry(keyword).or_insert(json!(null)), value) {
                        (Value::Object(own), Value::Object(more)) => own.extend(more.clone()),
                        (Value::Array(own), Value::Array(more)) if keyword == "required" => own.extend(more.clone()),
                        (own, _) => own.clone_from(value),
                    }
                    continue;
                }
            };
            nested.into_iter().for_each(|nested| self.merge(flat, nested, suits, hops + 1, branches));
        }
    }

    fn target(&self, reference: &Value) -> Option<&Value> {
        self.json.pointer(reference.as_str()?.strip_prefix('#')?)
    }

    /// The top-level properties, flattened, each with whether it is required.
    pub fn properties(&self) -> Vec<Property> {
        let flat = self.flatten(&self.json, &|_| false);
        let properties = flat["properties"].as_object().into_iter().flatten();
        let property = |(name, schema): (&String, _)| Property {
            name: name.clone(),
            required: requires(&flat, name),
            schema: self.flatten(schema, &|_| false),
        };
        properties.map(property).collect()
    }
}

pub struct Property {
    pub name: String,
    pub schema: Value,
    pub required: bool,
}

pub fn requires(schema: &Value, name: &str) -> bool {
    schema["required"].as_array().is_some_and(|names| names.iter().any(|required| required == name))
}

/// The types that a flattened schema names or implies; empty when it allows any.
pub fn types(schema: &Value) -> Vec<&str> {
    match &schema["type"] {
        Value::String(name) => vec![name],
        Value::Array(names) => names.iter().filter_map(Value::as_str).collect(),
        _ if schema.get("properties").is_some() => vec!["object"],
        _ if schema.get("items").is_some() => vec!["array"],
        _ => Vec::new(),
    }
}
