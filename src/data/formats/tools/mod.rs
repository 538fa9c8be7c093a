//! Reads tool lists in other programs' formats. The format is told from the content, never the file's name.

mod functions;
mod list;
mod openapi;
mod schema;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::sim::scenario::{Data, yaml};
use crate::sim::text::read_file;

pub use list::{Definition, ToolList, callable};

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
