//! Reads tool lists in other programs' formats. The format is told from the content, never the file's name.

mod functions;
mod openapi;
mod schema;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use serde_json::Value;

use crate::sim::scenario::{Data, yaml};
use crate::sim::text::read_file;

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
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&read_file(path)?).with_context(|| path.display().to_string())
    }

    /// The tools that a log lists. It may list none, and any after one that cannot be read are left out.
    pub fn of_log(tools: &Value) -> Self {
        let mut list = Self::default();
        let _ = functions::collect(&serde_json::json!({"tools": tools}), &mut list);
        list
    }

    pub fn parse(text: &str) -> Result<Self> {
        let mut list = Self::default();
        for document in documents(text)? {
            if openapi::is_openapi(&document) {
                openapi::collect(&document, &mut list)?;
            } else {
                functions::collect(&document, &mut list)?;
            }
        }
        ensure!(
            !list.tools.is_empty(),
            "it holds no tools; give an OpenAI, Anthropic, MCP or BFCL tool list, or an OpenAPI 2 or 3 document"
        );
        Ok(list)
    }

    /// Logs repeat their tools on every line, so the first of each name stands.
    fn add(&mut self, format: &'static str, mut tool: Definition) {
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

/// JSON, JSON lines or YAML.
fn documents(text: &str) -> Result<Vec<Value>> {
    let as_yaml = || yaml::parse::<Data>(text).map(|document| vec![document.to_json()]);
    if !text.trim_start().starts_with(['{', '[']) {
        return as_yaml();
    }
    let values = serde_json::Deserializer::from_str(text).into_iter().collect::<Result<_, _>>();
    values.or_else(|error| as_yaml().map_err(|_| crate::sim::json::explain(&error, text)))
}
