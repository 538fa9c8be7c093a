//! Chooses the optional keys of a reply whose schema has too many. A real service sends a few of those it may.

use std::collections::{BTreeMap, HashSet};

use serde_json::Value;

use super::records::names_an_id;
use crate::sim::scenario::Action;
use crate::sim::scenario::schema::{Schema, requires, types};
use crate::sim::text::words;

/// A reply with more invented values than this is narrowed. A list of two large items still passes.
pub const WIDE: usize = 50;
/// What a narrowed reply aims for: a record that the model writes in a few seconds.
pub const USUAL_VALUES: usize = 24;
/// However many values are required, there is room for an id and a name.
const LEAST_OPTIONAL_VALUES: usize = 4;
const MAX_DEPTH: usize = 12;
const MAX_VISITS: usize = 5000;
const USUAL_NAMES: [&str; 17] = [
    "email",
    "ok",
    "success",
    "name",
    "title",
    "type",
    "kind",
    "status",
    "state",
    "text",
    "description",
    "url",
    "created",
    "updated",
    "total",
    "count",
    "amount",
];
const FAILURE_NAMES: [&str; 3] = ["error", "warning", "exception"];

/// The keys on the way to a value. A list's items have their list's path.
type Path = Vec<String>;

/// The lowest is taken first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// How many optional keys lie above it.
    level: usize,
    likelihood: Likelihood,
    order: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likelihood {
    /// `id`, or the name or the value of an argument, as `artists` is for `type="artist"`.
    Certain,
    Usual,
    Scalar,
    Nested,
}

#[derive(Clone)]
struct Place {
    path: Path,
    /// Flattened.
    schema: Value,
    /// What an example of the reply has here.
    example: Value,
    level: usize,
}

/// What a key brings with it.
#[derive(Default)]
struct Contents {
    values: usize,
    optional: Vec<(Likelihood, Place)>,
}

/// The paths of the keys to keep, of those that could be absent or null.
pub fn usual_keys(returns: &Schema, example: Option<Value>, action: &Action, values: usize) -> HashSet<Path> {
    let mut arguments: Vec<_> = action.arguments.keys().map(|name| words(name)).collect();
    for value in action.arguments.values() {
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        arguments.extend(items.iter().filter_map(Value::as_str).flat_map(|text| text.split(',')).map(words));
    }
    let mut walk = Walk { returns, arguments, visits: 0 };
    let schema = returns.flatten(&returns.json, &|_| false);
    let root = walk.contents(Place { path: Vec::new(), schema, example: example.unwrap_or_default(), level: 0 });
    let mut room = values.saturating_sub(root.values).max(LEAST_OPTIONAL_VALUES);
    let mut kept = HashSet::new();
    let mut waiting = BTreeMap::new();
    let mut offered = root.optional;
    let mut order = 0;
    loop {
        for (likelihood, place) in offered.drain(..) {
            order += 1;
            waiting.insert(Rank { level: place.level, likelihood, order }, place);
        }
        let Some((_, place)) = waiting.pop_first().filter(|_| room > 0 && walk.visits < MAX_VISITS) else {
            return kept;
        };
        let path = place.path.clone();
        let contents = walk.contents(Place { level: place.level + 1, ..place });
        if let Some(left) = room.checked_sub(contents.values) {
            room = left;
            offered = contents.optional;
            kept.insert(path);
        }
    }
}

/// Whether a required object or list may be `null`, and so need not be written out.
pub fn may_be_null(returns: &Schema, part: &Value) -> bool {
    let allows_null = |schema: &Value| types(schema).contains(&"null");
    is_nested(&returns.flatten(part, &|_| false)) && allows_null(&returns.flatten(part, &allows_null))
}

pub fn is_usual_name(name: &str) -> bool {
    matches!(&words(name)[..], [word] if USUAL_NAMES.contains(&word.as_str()))
}

fn is_nested(schema: &Value) -> bool {
    types(schema).iter().any(|name| ["object", "array"].contains(name))
}

struct Walk<'a> {
    returns: &'a Schema,
    arguments: Vec<Vec<String>>,
    visits: usize,
}

impl Walk<'_> {
    fn contents(&mut self, place: Place) -> Contents {
        let mut contents = Contents::default();
        self.visit(place, 0, &mut contents);
        contents
    }

    fn visit(&mut self, Place { path, schema, example, level }: Place, depth: usize, contents: &mut Contents) {
        self.visits += 1;
        if !is_nested(&schema) || depth > MAX_DEPTH || self.visits > MAX_VISITS {
            contents.values += 1;
            return;
        }
        let example = if example.is_null() { &schema["examples"][0] } else { &example };
        if !types(&schema).contains(&"object") {
            let schema = self.returns.flatten(&schema["items"], &|_| false);
            let example = example[0].clone();
            return self.visit(Place { path, schema, example, level }, depth + 1, contents);
        }
        let properties = || schema["properties"].as_object().into_iter().flatten();
        let has_example = properties().any(|(name, _)| example.get(name).is_some());
        for (name, part) in properties() {
            let path = [&path[..], std::slice::from_ref(name)].concat();
            let inner =
                Place { path, schema: self.returns.flatten(part, &|_| false), example: example[name].clone(), level };
            if requires(&schema, name) && !may_be_null(self.returns, part) {
                self.visit(inner, depth + 1, contents);
                continue;
            }
            let likelihood = self.likelihood(name, &inner.schema);
            let is_sent = match &inner.example {
                _ if !has_example => !words(name).iter().any(|word| FAILURE_NAMES.contains(&word.as_str())),
                Value::Array(items) => !items.is_empty(),
                shown => !shown.is_null() || likelihood == Likelihood::Certain && !is_nested(&inner.schema),
            };
            contents.optional.extend((is_sent && inner.path.len() < MAX_DEPTH).then_some((likelihood, inner)));
        }
    }

    fn likelihood(&self, name: &str, schema: &Value) -> Likelihood {
        let said = words(name);
        let is_usual = match &said[..] {
            [word] => USUAL_NAMES.contains(&word.as_str()) || names_an_id(word),
            [first, _] => ["created", "updated"].contains(&first.as_str()),
            _ => false,
        };
        match () {
            () if said == ["id"] || self.arguments.contains(&said) => Likelihood::Certain,
            () if is_usual => Likelihood::Usual,
            () if is_nested(schema) => Likelihood::Nested,
            () => Likelihood::Scalar,
        }
    }
}
