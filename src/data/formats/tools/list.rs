//! Tools as every format's reader collects them.

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use serde_json::Value;

/// A tool as a scenario file spells it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Definition {
    pub name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub read_only: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parameters: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub returns: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub examples: Vec<Value>,
}

#[derive(Debug, Default)]
pub struct ToolList {
    pub format: &'static str,
    pub tools: IndexMap<String, Definition>,
    /// What was left out or changed on the way.
    pub notes: IndexSet<String>,
}

impl ToolList {
    /// Logs repeat their tools on every line, so the first of each name stands.
    pub(super) fn add(&mut self, format: &'static str, mut tool: Definition) {
        let name = callable(&tool.name);
        if name != tool.name {
            self.notes.insert(format!("`{}` is named `{name}`, so that it can be called", tool.name));
        }
        tool.name.clone_from(&name);
        if self.tools.is_empty() {
            self.format = format;
        }
        match self.tools.get(&name) {
            None => drop(self.tools.insert(name, tool)),
            Some(first) if first.parameters == tool.parameters => {}
            Some(_) => drop(self.notes.insert(format!("`{name}` is defined in more than one way; the first was kept"))),
        }
    }
}

pub fn callable(name: &str) -> String {
    let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("unnamed");
    name.chars().map(|letter| if letter.is_alphanumeric() || "_-./".contains(letter) { letter } else { '_' }).collect()
}
