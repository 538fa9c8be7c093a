//! Reads tool lists in other programs' formats. The format is told from the content, never the file's name.

mod arguments;
mod bundle;
mod composition;
mod errors;
mod functions;
mod list;
mod openapi;
mod postman;
mod prompt;
mod schema;
#[cfg(test)]
mod tests;

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::logs::records::{GZIP_MAGIC, PARQUET_MAGIC, each_record_of};
use crate::sim::scenario::{Data, yaml};
use crate::sim::text::read_file;

pub use list::{Definition, ToolList, callable};
pub use prompt::listed_in_prompt;

impl ToolList {
    pub fn read(path: &Path) -> Result<Self> {
        let (mut list, place) = (Self::default(), || path.display().to_string());
        if is_packed(path) {
            let each = each_record_of(path, &mut |record| list.collect(record.value.context(record.place)?, None));
            return each.and_then(|()| list.finish()).with_context(place);
        }
        Self::parse_at(&read_file(path)?, Some(path)).with_context(place)
    }

    /// The tools that a log lists, which may be none.
    pub fn of_log(tools: &Value) -> Self {
        let mut list = Self::default();
        functions::collect(&serde_json::json!({"tools": tools}), &mut list);
        list
    }

    #[cfg(test)]
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_at(text, None)
    }

    fn parse_at(text: &str, path: Option<&Path>) -> Result<Self> {
        let mut list = Self::default();
        documents(text)?.into_iter().try_for_each(|document| list.collect(document, path))?;
        list.finish()
    }

    fn collect(&mut self, document: Value, path: Option<&Path>) -> Result<()> {
        match (path, postman::collection(&document)) {
            (_, Some(collection)) => postman::collect(collection, self)?,
            _ if !openapi::is_openapi(&document) => functions::collect(&document, self),
            (Some(path), _) => openapi::collect(&bundle::with_referred_files(document, path)?, self)?,
            (None, _) => openapi::collect(&document, self)?,
        }
        Ok(())
    }

    fn finish(self) -> Result<Self> {
        let cause = self.notes.first().map(|note| format!(" ({note})")).unwrap_or_default();
        ensure!(
            !self.tools.is_empty(),
            "it holds no tools{cause}; give a model provider's or an MCP tool list, a log that has one, \
             a Postman collection, or an OpenAPI 2 or 3 document"
        );
        Ok(self)
    }
}

/// A pipe is not looked into, since that would use up its start.
fn is_packed(path: &Path) -> bool {
    let mut start = [0; 4];
    path.is_file()
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && [GZIP_MAGIC, PARQUET_MAGIC].iter().any(|magic| start.starts_with(magic))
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
