//! Writes a first scenario from a spec or a tool list: its drafts, its first records and a demo.

pub mod folder;
mod invention;
pub mod lines;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use self::lines::{flow, operation_lines, resource_lines, with_lines_under};
use super::tools::ToolSource;
use crate::sim::draft::examples::first_records;
use crate::sim::scenario::load::{Attachments, StateFile};
use crate::sim::scenario::operation::Role;
use crate::sim::scenario::{Action, FORMAT_VERSION, Scenario, yaml};
use crate::sim::spec::SpecText;
use crate::sim::text::read_file;
use crate::sim::world::example::example_calls;

const HEADER: &str = "\
# `resources` and `operations` were guessed from the tools, so look them over. To add to what a tool does, give it
# `require` or `effects` under `tools`. `maskworld schema` prints a JSON Schema of this file for your editor.
";
const DEMO_CALLS: usize = 4;
/// More records than this go into a file of their own.
pub const LONGEST_INLINE_STATE: usize = 4 << 10;

/// What the user asks of a new scenario, besides its tools.
#[derive(Default)]
pub struct Wishes {
    pub rules: Vec<String>,
    /// With the name that the scenario gives its file.
    pub state: Option<(String, StateFile)>,
    pub only: Vec<String>,
    pub no_drafts: bool,
}

pub struct NewScenario {
    path: PathBuf,
    /// Its keys but for the drafts, the tools and the first records.
    head: Value,
    tools: Option<Value>,
    spec: Option<SpecText>,
    /// The user's own is never added to.
    has_given_state: bool,
    /// By resource and id.
    records: Value,
    /// Such as `pets.3`.
    pub invented: Vec<String>,
    /// As it is with no records but the user's.
    pub scenario: Scenario,
}

/// Paths and their texts. The scenario comes last, so that it never names a file that is not there.
pub type Files = Vec<(PathBuf, String)>;

pub fn beside(path: &Path, ending: &str) -> (String, PathBuf) {
    let sibling = path.with_extension(ending);
    (sibling.file_name().unwrap_or_default().to_string_lossy().into_owned(), sibling)
}

impl NewScenario {
    pub fn draft(path: &Path, source: ToolSource, wishes: Wishes) -> Result<Self> {
        let name = path.file_stem().context("give the scenario file a name")?.to_string_lossy();
        let mut head = json!({"version": FORMAT_VERSION, "name": name, "task": ""});
        let mut attachments = Attachments::default();
        let mut tools = None;
        match source {
            ToolSource::Spec(spec, text) => {
                head["spec"] = beside(path, &format!("openapi.{}", text.extension())).0.into();
                attachments.spec = Some((*spec, text));
                if !wishes.only.is_empty() {
                    head["only"] = json!(wishes.only);
                }
            }
            ToolSource::List(mut list) => {
                list.keep_only(&wishes.only)?;
                tools = Some(json!(list.tools.values().collect::<Vec<_>>()));
            }
        }
        if wishes.no_drafts {
            head["drafts"] = false.into();
        } else {
            head["grounding"] = "state".into();
        }
        head["rules"] = json!(wishes.rules);
        head["directives"] = json!([]);
        let has_given_state = wishes.state.is_some();
        if let Some((file, state)) = wishes.state {
            head["state"] = file.into();
            attachments.state = Some(state);
        }

        let spec = attachments.spec.as_ref().map(|(_, text)| text.clone());
        let mut whole = head.clone();
        whole["tools"] = tools.clone().unwrap_or(json!([]));
        let scenario = Scenario::parse_with(&yaml::write(&whole)?, None, attachments)?;
        let mut new = Self {
            path: path.into(),
            head,
            tools,
            spec,
            has_given_state,
            records: json!({}),
            invented: Vec::new(),
            scenario,
        };
        for name in new.scenario.resources.keys().filter(|_| !has_given_state) {
            for (id, record) in first_records(&new.scenario, name) {
                new.records[name][id] = record;
            }
        }
        Ok(new)
    }

    pub fn finish(mut self) -> Result<(Files, Scenario)> {
        let mut files = Files::new();
        if let Some(spec) = &self.spec {
            files.push((beside(&self.path, &format!("openapi.{}", spec.extension())).1, spec.0.to_string()));
        }
        let mut state_lines = String::new();
        for (name, records) in self.records.as_object().into_iter().flatten() {
            self.scenario.resources[name].examples = true;
            self.scenario.state.insert(name, records.into());
            state_lines += &format!("{}:\n", flow(&name.as_str().into()));
            for (id, record) in records.as_object().into_iter().flatten() {
                state_lines += &format!("  {}: {}\n", flow(&id.as_str().into()), flow(record));
            }
        }
        let is_inline = state_lines.len() <= LONGEST_INLINE_STATE;
        if !is_inline {
            let (name, path) = beside(&self.path, "state.yaml");
            self.head["state"] = name.into();
            files.push((path, state_lines.clone()));
        }

        let scenario = &self.scenario;
        let shows_records = |call: &Action| {
            let operation = scenario.tool(&call.name).and_then(|tool| tool.operation.as_ref());
            operation.is_some_and(|operation| {
                let records = scenario.state.get(&scenario.resources[&operation.resource].address(&operation.resource));
                let names_a_record =
                    operation.details.args.values().any(|role| matches!(role, Role::Id | Role::Parent(_)));
                operation.details.at.path().is_some()
                    && (!names_a_record || records.is_some_and(|records| records.child_count() > 0))
            })
        };
        let demo = example_calls(scenario, &scenario.state)
            .filter(|call| !scenario.drafts || shows_records(call))
            .take(DEMO_CALLS);
        let demo: Vec<_> = demo.map(|call| call.to_string()).collect();
        if !demo.is_empty() {
            self.head["demo"] = json!(demo);
        }
        let mut text = if scenario.drafts { HEADER.to_owned() } else { String::new() };
        if !self.invented.is_empty() {
            text += &format!(
                "# The model invented these records: {}.\n",
                self.invented.join(", ").replace(char::is_control, " ")
            );
        }
        text += &yaml::write(&self.head)?;
        text = with_lines_under(&text, "resources", &resource_lines(scenario, |_| true));
        text = with_lines_under(&text, "operations", &operation_lines(scenario));
        if is_inline && !self.has_given_state {
            let lines: Vec<_> = state_lines.lines().map(str::to_owned).collect();
            text = if lines.is_empty() { text + "\nstate: {}\n" } else { with_lines_under(&text, "state", &lines) };
        }
        if let Some(tools) = &self.tools {
            text += &format!("\n{}", yaml::write(&json!({"tools": tools}))?);
        }
        files.push((self.path, text));
        Ok((files, self.scenario))
    }
}

/// For a new version of a scenario's spec. Every line of the file stays, and each new operation gains one.
pub fn updated(path: &Path, source: ToolSource) -> Result<(Files, Scenario)> {
    let ToolSource::Spec(spec, spec_text) = source else {
        anyhow::bail!("only a scenario that names an OpenAPI spec can be updated")
    };
    let mut text = read_file(path)?;
    let attachments = Attachments { spec: Some((*spec, spec_text.clone())), state: None };
    let scenario = Scenario::parse_with(&text, Some(path), attachments).with_context(|| path.display().to_string())?;
    let name = scenario.spec.as_ref().with_context(|| format!("{} names no `spec`", path.display()))?;
    ensure!(Path::new(name).components().count() == 1, "the scenario's `spec` must be a file beside it");
    let written: Value = yaml::parse::<crate::sim::scenario::Data>(&text)?.to_json();
    text = with_lines_under(
        &text,
        "resources",
        &resource_lines(&scenario, |name| written["resources"].get(name).is_none()),
    );
    text = with_lines_under(&text, "operations", &operation_lines(&scenario));
    yaml::parse::<crate::sim::scenario::Data>(&text)
        .context("its `resources` and `operations` must each have a line for every entry")?;
    Ok((vec![(path.with_file_name(name), spec_text.0.to_string()), (path.into(), text)], scenario))
}
