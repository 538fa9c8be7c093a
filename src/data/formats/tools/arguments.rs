//! An HTTP operation's parameters as one tool's arguments. A name may be used once in each place.

use indexmap::{IndexMap, IndexSet};
use serde_json::{Map, Value, json};

const WHOLE_BODY: &str = "request";

#[derive(Default)]
pub struct Arguments<'a>(IndexMap<(String, &'a str), (Value, bool)>);

impl<'a> Arguments<'a> {
    /// An operation's own parameter replaces its path's.
    pub fn add(&mut self, name: &str, place: &'a str, schema: Value, required: bool) {
        self.0.insert((name.to_owned(), place), (schema, required));
    }

    pub fn add_whole_body(&mut self, schema: Value, required: bool) {
        self.add("body", WHOLE_BODY, schema, required);
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.keys().any(|(own, _)| own == name)
    }

    /// Of two with one name, the one in the path keeps it, or else the first. The other is named for its place.
    pub fn schema(self, tool: &str, notes: &mut IndexSet<String>) -> Value {
        let in_path: Vec<_> =
            self.0.keys().filter(|(_, place)| *place == "path").map(|(name, _)| name.clone()).collect();
        let (mut properties, mut required) = (Map::new(), Vec::new());
        for ((written, place), (schema, is_required)) in self.0 {
            let mut name = written.clone();
            while properties.contains_key(&name) || place != "path" && in_path.contains(&name) {
                name = format!("{place}_{name}");
            }
            if name != written {
                notes.insert(format!("`{tool}` has two arguments named `{written}`; one is now `{name}`"));
            }
            required.extend(is_required.then(|| name.clone()));
            properties.insert(name, schema);
        }
        json!({"type": "object", "properties": properties, "required": required})
    }
}
