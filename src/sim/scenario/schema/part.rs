//! Reads one place in a schema through its references and compositions, without copying any of it.

use indexmap::{IndexMap, IndexSet};
use serde_json::{Map, Value, json};

use super::Schema;
use crate::sim::json::same;
use crate::sim::scenario::Data;
use crate::sim::text::squashed;

/// Bounds a cycle of references, and an `allOf` that is wider than any real one.
const MAX_LAYERS: usize = 64;
/// Bounds alternatives that nest in alternatives.
const MAX_BRANCHES: usize = 64;
const MAX_EXPANSIONS: usize = 256;

/// What a schema says of one value.
///
/// `$ref` and `allOf` are followed when a part is made, and give its layers, of which a later one overrides an earlier.
/// `oneOf` and `anyOf` are left open until [`Self::usual`] or [`Self::suiting`] picks a branch. A part with no layers
/// allows any value.
#[derive(Clone)]
pub struct Part<'a> {
    schema: &'a Schema,
    layers: Vec<&'a Map<String, Value>>,
    alternatives: Vec<&'a [Value]>,
    /// The first definition that it refers to.
    pub name: Option<&'a str>,
}

impl<'a> Part<'a> {
    pub fn new(schema: &'a Schema, json: &'a Value) -> Self {
        Self::of_all(schema, [json])
    }

    fn of_all(schema: &'a Schema, parts: impl IntoIterator<Item = &'a Value>) -> Self {
        let mut part = Self { schema, layers: Vec::new(), alternatives: Vec::new(), name: None };
        for json in parts {
            part.add(json, &mut 0);
        }
        part
    }

    fn add(&mut self, json: &'a Value, visited: &mut usize) {
        *visited += 1;
        let Some(layer) = json.as_object().filter(|_| *visited <= MAX_LAYERS) else { return };
        if let Some(reference) = layer.get("$ref").and_then(Value::as_str) {
            self.name = self.name.or(reference.rsplit('/').next());
            self.add(self.schema.target(reference).unwrap_or(&Value::Null), visited);
        }
        for inner in layer.get("allOf").and_then(Value::as_array).into_iter().flatten() {
            self.add(inner, visited);
        }
        let alternatives = ["oneOf", "anyOf"].into_iter().filter_map(|keyword| layer.get(keyword)?.as_array());
        self.alternatives.extend(alternatives.map(Vec::as_slice));
        self.layers.push(layer);
    }

    /// Every way to settle its alternatives, in the schema's order. There is at least one.
    pub fn branches(&self) -> Vec<Self> {
        let mut branches = Vec::new();
        let mut unsettled = vec![self.clone()];
        for _ in 0..MAX_EXPANSIONS {
            let Some(mut part) = unsettled.pop().filter(|_| branches.len() < MAX_BRANCHES) else { break };
            let Some(choices) = part.alternatives.pop() else {
                branches.push(part);
                continue;
            };
            for choice in choices.iter().take(MAX_BRANCHES).rev() {
                let mut branch = part.clone();
                branch.add(choice, &mut 0);
                unsettled.push(branch);
            }
        }
        if branches.is_empty() {
            branches.push(Self { alternatives: Vec::new(), ..self.clone() });
        }
        branches
    }

    /// The first branch that is not null.
    pub fn usual(&self) -> Self {
        let mut branches = self.branches();
        let first = branches.iter().position(|branch| branch.types() != ["null"]);
        branches.swap_remove(first.unwrap_or(0))
    }

    /// The first branch of that type.
    pub fn branch_of_type(&self, name: &str) -> Option<Self> {
        self.branches().into_iter().find(|branch| branch.is(name))
    }

    /// The branch that a value fits best, if its type fits any.
    pub fn suiting(&self, value: &Data) -> Option<Self> {
        let mut branches = self.branches();
        branches.retain(|branch| branch.admits(value));
        if branches.len() > 1 {
            branches.sort_by_cached_key(|branch| std::cmp::Reverse(branch.likeness(value)));
        }
        branches.into_iter().next()
    }

    /// By type and choices alone.
    fn admits(&self, value: &Data) -> bool {
        let types = self.types();
        let has_type = |name: &str| types.is_empty() || types.contains(&name);
        let is_of_type = match value {
            Data::Null => has_type("null"),
            Data::Bool(_) => has_type("boolean"),
            Data::Number(number) => {
                has_type("number") || has_type("integer") && number.as_f64().is_some_and(|number| number.fract() == 0.0)
            }
            Data::Text(_) => has_type("string"),
            Data::List(_) => has_type("array"),
            Data::Map(_) => has_type("object"),
        };
        let choices = self.choices();
        is_of_type && (choices.is_empty() || choices.iter().any(|choice| same(choice, &value.to_json())))
    }

    /// A key that tells the branches apart counts first, then the required keys, then the keys that it lists.
    fn likeness(&self, value: &Data) -> (bool, bool, usize) {
        let mut has_its_choices = true;
        let mut listed = 0;
        for (key, inner) in value.children() {
            if let Some(property) = self.property(&key.to_string()) {
                listed += 1;
                has_its_choices &= property.choices().is_empty() || property.admits(inner);
            }
        }
        let has_required = self.required().all(|name| value.child(&name.into()).is_some());
        (has_its_choices, has_required, listed)
    }

    /// Null if no layer has the keyword.
    pub fn get(&self, keyword: &str) -> &'a Value {
        self.layers.iter().rev().find_map(|layer| layer.get(keyword)).unwrap_or(&Value::Null)
    }

    fn all(&self, keyword: &'static str) -> impl Iterator<Item = &'a Value> {
        self.layers.iter().filter_map(move |layer| layer.get(keyword))
    }

    /// Those that it names or implies; empty when it allows any.
    pub fn types(&self) -> Vec<&'a str> {
        match self.get("type") {
            Value::String(name) => vec![name],
            Value::Array(names) => names.iter().filter_map(Value::as_str).collect(),
            _ if self.get("properties").is_object() => vec!["object"],
            _ if self.get("items").is_object() => vec!["array"],
            _ => Vec::new(),
        }
    }

    pub fn is(&self, type_name: &str) -> bool {
        self.types().contains(&type_name)
    }

    pub fn is_number(&self) -> bool {
        self.is("integer") || self.is("number")
    }

    pub fn is_nested(&self) -> bool {
        self.is("object") || self.is("array")
    }

    /// Whether it says so. A part that names no type allows null too, and does not expect one.
    pub fn is_nullable(&self) -> bool {
        self.branches().iter().any(|branch| branch.is("null") && branch.admits(&Data::Null))
    }

    /// Empty unless it has `const` or `enum`.
    pub fn choices(&self) -> &'a [Value] {
        match self.all("const").last() {
            Some(only) => std::slice::from_ref(only),
            None => self.get("enum").as_array().map_or(&[], Vec::as_slice),
        }
    }

    /// The one value but null that it allows.
    pub fn constant(&self) -> Option<&'a Value> {
        let mut choices = self.choices().iter().filter(|choice| !choice.is_null());
        choices.next().filter(|_| choices.next().is_none())
    }

    pub fn example(&self) -> Option<&'a Value> {
        [&self.get("examples")[0], self.get("example")].into_iter().find(|example| !example.is_null())
    }

    pub fn description(&self) -> &'a str {
        self.get("description").as_str().unwrap_or_default()
    }

    /// Whether it is a text that its description says is a list.
    pub fn is_comma_separated(&self) -> bool {
        let description = self.description().to_lowercase().replace('-', " ");
        self.is("string") && ["comma separated", "comma delimited"].iter().any(|phrase| description.contains(phrase))
    }

    pub fn names(&self) -> IndexSet<&'a str> {
        self.all("properties").filter_map(Value::as_object).flat_map(Map::keys).map(String::as_str).collect()
    }

    pub fn property(&self, name: &str) -> Option<Self> {
        let declared: Vec<_> = self.all("properties").filter_map(|properties| properties.get(name)).collect();
        (!declared.is_empty()).then(|| Self::of_all(self.schema, declared))
    }

    pub fn properties(&self) -> IndexMap<&'a str, Self> {
        self.names().into_iter().filter_map(|name| Some((name, self.property(name)?))).collect()
    }

    /// The property that is `name` but for letter case and punctuation, as `friendly_name` is `FriendlyName`.
    pub fn spelling_of(&self, name: &str) -> Option<&'a str> {
        let names = self.names();
        if let Some(&exact) = names.get(name) {
            return Some(exact);
        }
        let wanted = squashed(name);
        names.into_iter().find(|name| squashed(name) == wanted)
    }

    /// The property at a dotted path. A list on the way stands for its items.
    pub fn at(&self, path: &str) -> Option<Self> {
        if path.is_empty() {
            return Some(self.clone());
        }
        let record = self.record()?;
        if let Some(property) = record.property(path) {
            return Some(property);
        }
        let (first, rest) = path.split_once('.')?;
        record.property(first)?.at(rest)
    }

    /// Itself as an object, or else its items as one.
    pub fn record(&self) -> Option<Self> {
        self.branch_of_type("object").or_else(|| self.branch_of_type("array")?.items().branch_of_type("object"))
    }

    pub fn required(&self) -> impl Iterator<Item = &'a str> {
        self.all("required").filter_map(Value::as_array).flatten().filter_map(Value::as_str)
    }

    pub fn requires(&self, name: &str) -> bool {
        self.required().any(|required| required == name)
    }

    pub fn items(&self) -> Self {
        Self::of_all(self.schema, self.all("items"))
    }

    /// What it allows under a key that it does not list; `None` if it allows no such key.
    pub fn other_properties(&self) -> Option<Self> {
        (*self.get("additionalProperties") != false)
            .then(|| Self::of_all(self.schema, self.all("additionalProperties")))
    }

    /// Its layers as one map, in which alternatives that are still open have no say.
    pub fn to_json(&self) -> Value {
        let mut flat = Map::new();
        for (keyword, value) in self.layers.iter().copied().flatten() {
            if ["$ref", "allOf", "oneOf", "anyOf", "$defs", "definitions"].contains(&keyword.as_str()) {
                continue;
            }
            match (flat.entry(keyword).or_insert(json!(null)), value) {
                (Value::Object(merged), Value::Object(more)) => merged.extend(more.clone()),
                (Value::Array(merged), Value::Array(more)) if keyword == "required" => merged.extend(more.clone()),
                (merged, _) => merged.clone_from(value),
            }
        }
        flat.into()
    }

    /// As a schema of its own, whose references still lead where they did.
    pub fn to_schema(&self) -> Schema {
        let layers = self.layers.iter().map(|&layer| {
            let mut layer = layer.clone();
            layer.retain(|keyword, _| !["$ref", "allOf", "oneOf", "anyOf"].contains(&keyword.as_str()));
            Value::Object(layer)
        });
        let alternatives = self.alternatives.iter().map(|choices| json!({"anyOf": choices}));
        let mut json = json!({"allOf": layers.chain(alternatives).collect::<Vec<_>>()});
        for keyword in ["$defs", "definitions"] {
            if let Some(definitions) = self.schema.json.get(keyword) {
                json[keyword] = definitions.clone();
            }
        }
        Schema { shared: self.schema.shared.clone(), ..Schema::generated(json) }
    }
}
