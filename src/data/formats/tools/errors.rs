//! An API's own errors, as a scenario's faults and its one error shape.

use indexmap::IndexMap;
use serde_json::{Map, Value, json};
use ureq::http::StatusCode;

use crate::data::formats::fields::squashed;
use crate::sim::scenario::Data;
use crate::sim::scenario::fault::BUILT_IN;
use crate::sim::scenario::schema::{Schema, requires, types};

const MESSAGE_NAMES: [&str; 8] =
    ["message", "detail", "errordescription", "errormessage", "description", "msg", "error", "title"];
const CODE_NAMES: [&str; 8] = ["code", "errorcode", "type", "error", "reason", "name", "title", "status"];
const MAX_DEPTH: usize = 3;

#[derive(Debug, Default)]
pub struct Errors {
    pub faults: IndexMap<String, Value>,
    /// Each schema, and how many responses have it.
    schemas: IndexMap<String, (Value, usize)>,
}

impl Errors {
    pub(super) fn add(&mut self, status: &str, response: &Value, schema: Option<Value>) {
        schema.into_iter().for_each(|schema| self.schemas.entry(schema.to_string()).or_insert((schema, 0)).1 += 1);
        let Some((status, reason)) =
            status.parse().ok().and_then(|own: StatusCode| Some((own.as_u16(), own.canonical_reason()?)))
        else {
            return;
        };
        let name = reason.to_lowercase().replace([' ', '-', '\''], "_");
        if BUILT_IN.contains_key(&name) {
            return;
        }
        let description = response["description"].as_str().and_then(|own| own.lines().next()).unwrap_or(reason);
        let fault = self.faults.entry(name).or_insert(json!({"description": description, "status": status}));
        for (name, header) in response["headers"].as_object().into_iter().flatten() {
            let mut examples =
                [&header["example"], &header["schema"]["example"], &header["schema"]["default"]].into_iter();
            examples
                .find(|own| !own.is_null())
                .into_iter()
                .for_each(|own| fault["headers"][name] = Data::from(own).to_text().into());
        }
    }

    /// The commonest schema, with a place for the message and, where it has them, the code and the status.
    pub fn shape(&self) -> Option<Value> {
        let (schema, _) = self.schemas.values().rev().max_by_key(|(_, count)| *count)?;
        let schema = Schema::try_from(Data::from(schema)).ok()?;
        shape_of(&schema, &schema.json, 0).filter(|shape| shape.to_string().contains("{{ message }}"))
    }
}

fn shape_of(schema: &Schema, part: &Value, depth: usize) -> Option<Value> {
    let part = schema.flatten(part, &|_| false);
    if types(&part) == ["array"] {
        return (depth < MAX_DEPTH)
            .then(|| shape_of(schema, &part["items"], depth + 1))
            .flatten()
            .map(|item| json!([item]));
    }
    let fields: Vec<_> =
        part["properties"].as_object()?.iter().map(|(name, own)| (name, schema.flatten(own, &|_| false))).collect();
    let is_text = |field: &Value| types(field).contains(&"string") && field.get("enum").is_none();
    let first_of = |names: &[&str], taken: Option<&String>| {
        let named = |wanted: &&str| {
            fields.iter().find(|(name, own)| squashed(name) == *wanted && is_text(own) && Some(*name) != taken)
        };
        names.iter().find_map(named).map(|(name, _)| *name)
    };
    let message = first_of(&MESSAGE_NAMES, None);
    let code = first_of(&CODE_NAMES, message);
    let value = |(name, field): &(&String, Value)| {
        let (word, kinds) = (squashed(name), types(field));
        Some(match () {
            () if Some(*name) == message => "{{ message }}".into(),
            () if Some(*name) == code => "{{ code }}".into(),
            () if kinds.contains(&"integer") && (word.contains("status") || word.contains("code")) => {
                "{{ status }}".into()
            }
            () if kinds.contains(&"boolean") && ["ok", "success"].contains(&word.as_str()) => false.into(),
            // A list of details beside a message is seldom filled.
            () if message.is_none()
                && depth < MAX_DEPTH
                && let Some(inner) = shape_of(schema, field, depth + 1) =>
            {
                inner
            }
            () => [&field["const"], &field["examples"][0], &field["enum"][0]]
                .into_iter()
                .find(|own| !own.is_null() && requires(&part, name))?
                .clone(),
        })
    };
    let shape: Map<_, _> = fields.iter().filter_map(|field| Some((field.0.clone(), value(field)?))).collect();
    (!shape.is_empty()).then(|| shape.into())
}
