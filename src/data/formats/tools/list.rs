//! Tools as every format's reader collects them.

use anyhow::{Result, ensure};
use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::sim::scenario::tool::callable;
use crate::sim::text::{fold, matches_pattern, suggestion};

/// A tool as a scenario file spells it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Definition {
    pub name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub route: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<u16>,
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

#[derive(Clone, Debug, Default)]
pub struct ToolList {
    pub format: &'static str,
    pub tools: IndexMap<String, Definition>,

    /// What was left out or changed on the way.
    pub notes: IndexSet<String>,
}

impl ToolList {
    /// With no patterns, all are kept.
    pub fn keep_only(&mut self, patterns: &[String]) -> Result<()> {
        let picks = |pattern: &String, name: &String| matches_pattern(&fold(pattern), &fold(name));
        for pattern in patterns {
            let choice = || suggestion(pattern, self.tools.keys().map(String::as_str));
            ensure!(
                self.tools.keys().any(|name| picks(pattern, name)),
                "no tool has a name like `{pattern}`; {}",
                choice()
            );
        }
        self.tools.retain(|name, _| patterns.is_empty() || patterns.iter().any(|pattern| picks(pattern, name)));
        Ok(())
    }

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
            Some(first) if first.parameters == tool.parameters || tool.parameters.is_none() => {}
            Some(first) if first.parameters.is_none() => drop(self.tools.insert(name, tool)),
            Some(_) => drop(self.notes.insert(format!("`{name}` is defined in more than one way; the first was kept"))),
        }
    }

    /// Two operations that share a name are two tools, but ToolBench repeats its own with every query.
    pub(super) fn add_operation(&mut self, format: &'static str, tool: Definition) {
        let usual = callable(&tool.name);
        let mut number = 1;
        let mut renamed = Definition { name: usual.clone(), ..tool.clone() };
        while self.tools.get(&renamed.name).is_some_and(|held| *held != renamed || format != "ToolBench") {
            number += 1;
            renamed.name = format!("{usual}_{number}");
        }
        if number > 1 {
            self.notes.insert(format!("more than one operation is named `{usual}`; one is now `{}`", renamed.name));
        }
        self.add(format, if number > 1 { renamed } else { tool });
    }
}
