//! A scenario's five parts (state, task, tools, rules and directives) and their loading.
//!
//! A loaded scenario is immutable and has been checked. Loading reads the scenario's file, its
//! state file and its spec, and nothing outside their folder.

pub mod action;
pub mod built_in;
mod command;
pub mod data;
pub mod directive;
pub mod expression;
pub mod fault;
mod filters;
pub mod goals;
pub mod http;
pub mod link;
pub mod lint;
pub mod literal;
pub mod load;
pub mod mention;
pub mod operation;
mod overlay;
mod place;
mod refusal_form;
pub mod resource;
pub mod route;
mod save;
pub mod schema;
mod sentence;
mod shared;
mod slips;
mod summary;
pub mod task;
pub mod task_line;
#[cfg(test)]
pub mod tests;
pub mod time;
pub mod tool;
pub mod validate;
pub mod yaml;

pub use action::{Action, Line};
use anyhow::{Context, Result, ensure};
pub use data::{Address, Data, Key};
use directive::Demand;
pub use directive::Directive;
use fault::Fault;
use indexmap::{IndexMap, IndexSet};
pub use place::Place;
pub use refusal_form::RefusalForm;
use serde::{Deserialize, Serialize};
pub use tool::Tool;

use crate::sim::screen::Screens;
use crate::sim::search::Search;
use crate::sim::shell::{self, Shell};
use crate::sim::text::suggestion;

pub const FORMAT_VERSION: u32 = 4;
/// For editors. The kinds of operation and of damage come from the code that runs them.
pub fn json_schema() -> Result<serde_json::Value> {
    let mut schema: serde_json::Value = serde_json::from_str(include_str!("../../../assets/scenario.schema.json"))?;
    for kind in crate::sim::engine::Kind::ALL {
        schema["$defs"]["operation"]["properties"][kind.word()] = serde_json::json!({"type": "string"});
    }
    let damages = <crate::sim::world::damage::Damage as strum::VariantNames>::VARIANTS;
    schema["$defs"]["fault"]["properties"]["payload"]["enum"] = damages.into();
    Ok(schema)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Domain {
    #[default]
    Tools,
    Search,
    Terminal,
    Swe,
    Mobile,
    Web,
    Desktop,
}

/// How much of an observation is anchored.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumMessage,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "lowercase")]
pub enum Grounding {
    /// The model writes only what the state leaves open
    State,
    /// The model writes every value; keys and punctuation are anchored
    #[default]
    Schema,
    /// The model writes everything but what directives pin
    None,
}

/// How tools that reply in JSON report an error.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ErrorStyle {
    #[default]
    Json,
    Text,
}

impl ErrorStyle {
    pub fn of(error: &str) -> Self {
        if error.trim_start().starts_with(['{', '[']) { Self::Json } else { Self::Text }
    }
}

impl Domain {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    #[serde(default, rename = "version")]
    _version: serde::de::IgnoredAny,
    pub name: String,
    #[serde(default)]
    pub domain: Domain,
    /// Read through [`built_in::Listing`].
    #[serde(default, rename = "description")]
    _description: String,
    #[serde(default)]
    pub task: String,
    /// Lines of a task that say what the state holds.
    #[serde(default, deserialize_with = "or_empty")]
    pub task_lines: Vec<task_line::TaskLine>,
    #[serde(default)]
    pub state: Data,
    /// The state is only what has been seen, so a record that it lacks may still exist.
    #[serde(default)]
    pub partial_state: bool,
    #[serde(default)]
    pub errors: ErrorStyle,
    /// The form of every JSON error, with `{{ code }}`, `{{ message }}` and `{{ status }}` in their places.
    pub error_shape: Option<Data>,
    pub refusal_form: Option<RefusalForm>,
    /// For a command that is given none.
    pub grounding: Option<Grounding>,
    /// How far the state's `now` moves before each call.
    pub tick: Option<time::Span>,
    #[serde(default, deserialize_with = "or_empty")]
    pub rules: Vec<String>,
    pub shell: Option<Shell>,
    pub screens: Option<Screens>,
    pub search: Option<Search>,
    /// It is no environment: each line is a text with blanks, and the reply is that text filled in.
    #[serde(default)]
    pub blanks: bool,
    /// An OpenAPI file beside the scenario, whose operations are its tools.
    pub spec: Option<String>,
    /// Tags, names or paths of the spec's operations to keep.
    #[serde(default, deserialize_with = "or_empty")]
    pub only: Vec<String>,
    #[serde(default, deserialize_with = "or_empty")]
    pub tools: Vec<Tool>,
    #[serde(default, deserialize_with = "or_empty")]
    pub resources: IndexMap<String, resource::Resource>,
    /// As the file has them. Each tool holds the one that it runs.
    #[serde(default, deserialize_with = "or_empty")]
    pub operations: IndexMap<String, operation::OperationEntry>,
    /// Whether tools that the file says nothing of get drafts.
    #[serde(default = "yes")]
    pub drafts: bool,
    /// The tools whose operations were drafted as it loaded.
    #[serde(skip)]
    pub drafted: IndexSet<String>,
    /// Why the other such tools got none.
    #[serde(skip)]
    pub left_to_model: IndexMap<String, String>,
    #[serde(skip)]
    pub service: crate::sim::spec::Service,
    #[serde(default, deserialize_with = "or_empty")]
    pub directives: Vec<Directive>,
    #[serde(default, deserialize_with = "or_empty")]
    pub faults: IndexMap<String, Fault>,
    /// Actions and `/directives` that the playground suggests in turn.
    #[serde(default, deserialize_with = "or_empty")]
    pub demo: Vec<String>,
    /// Named sets of directives.
    #[serde(default, deserialize_with = "or_empty")]
    pub variants: IndexMap<String, Vec<Directive>>,
    #[serde(default, deserialize_with = "or_empty")]
    pub success: Vec<goals::Goal>,
    #[serde(default, deserialize_with = "or_empty")]
    pub invariants: Vec<goals::Invariant>,
    #[serde(default, deserialize_with = "or_empty")]
    pub tests: Vec<goals::Test>,
    #[serde(skip)]
    pub source: load::Source,
    /// Present if its task, checks and some of its records came from a seed.
    #[serde(skip)]
    pub dealt: Option<task::Dealt>,
}

fn yes() -> bool {
    true
}

fn or_empty<'de, D: serde::Deserializer<'de>, T: Deserialize<'de> + Default>(deserializer: D) -> Result<T, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}

impl Scenario {
    pub const CLOCK: &str = "now";

    pub fn tool(&self, name: &str) -> Option<&Tool> {
        self.tools.iter().find(|tool| tool.name == name)
    }

    pub fn suggest_tool(&self, wrong: &str) -> String {
        suggestion(wrong, self.tools.iter().map(|tool| tool.name.as_str()))
    }

    /// What an agent is told before its first call.
    pub fn instructions(&self) -> String {
        let list = |heading: &str, items: Vec<&str>| match items.is_empty() {
            true => String::new(),
            false => format!("\n\n{heading}:\n- {}", items.join("\n- ")),
        };
        let commands = self.tools.iter().flat_map(|tool| &tool.command.0).map(|command| command.source.as_str());
        let rules = self.rules_for_agents();
        let rules = list("Rules", rules.iter().map(|rule| rule.trim()).collect());
        format!("{}{rules}{}", self.task.trim(), list("Commands", commands.collect()))
    }

    /// What a directive can call an action by, with spaces between: its tool, and in a shell each program of its line.
    pub fn names_of(&self, action: &Action) -> String {
        let mut names = vec![action.name.clone()];
        if self.shell.is_some() && action.name == shell::TOOL {
            names.extend(shell::names_in(self, action));
        }
        names.join(" ")
    }

    /// Whether rules from logs write its replies, so that the model has only what they leave open.
    pub fn is_learned(&self) -> bool {
        self.grounding == Some(Grounding::State) && self.tools.iter().any(|tool| tool.learned.is_some())
    }

    pub fn takes_commands(&self) -> bool {
        self.tools.is_empty() || self.tools.iter().any(|tool| !tool.command.0.is_empty())
    }

    pub fn fault(&self, kind: &str) -> Option<&Fault> {
        self.faults.get(kind).or_else(|| fault::BUILT_IN.get(kind))
    }

    /// For an agent that really waits: as long as the model might ask, it would run out of time.
    pub fn with_short_waits(&self) -> Self {
        let mut scenario = self.clone();
        if let Some(mut fault) = fault::BUILT_IN.get("rate_limit").cloned() {
            let one_second = schema::Schema::generated(serde_json::json!({"type": "integer", "enum": [1]}));
            fault.open.insert("retry_after".into(), one_second);
            scenario.faults.entry("rate_limit".into()).or_insert(fault);
        }
        scenario
    }

    pub fn fault_kinds(&self) -> impl Iterator<Item = &str> {
        fault::BUILT_IN
            .keys()
            .filter(|kind| !self.faults.contains_key(*kind))
            .chain(self.faults.keys())
            .map(String::as_str)
    }

    pub fn variant(&self, name: &str) -> Result<&[Directive]> {
        let found =
            self.variants.iter().find(|(variant, _)| crate::sim::text::fold(variant) == crate::sim::text::fold(name));
        let choices = || suggestion(name, self.variants.keys().map(String::as_str));
        found.map(|(_, directives)| &directives[..]).with_context(|| format!("unknown variant `{name}`; {}", choices()))
    }

    /// Where a tool stands in the scenario's file, such as `line 12`.
    pub fn line_of_tool(&self, name: &str) -> String {
        validate::line_of(&self.source.text, &["tools", &format!("name: {name}")])
    }

    /// The tools whose preconditions enforce a rule, by its index. With none, the model judges it.
    pub fn enforcers(&self, rule: usize) -> impl Iterator<Item = &Tool> {
        self.tools
            .iter()
            .filter(move |tool| tool.require.iter().flatten().any(|requirement| requirement.rule == Some(rule + 1)))
    }

    /// Why the environment would refuse this call before looking at the state.
    pub fn objection(&self, action: &Action) -> Option<Objection> {
        self.tool_for(action).err().filter(|_| !self.blanks)
    }

    pub fn tool_for(&self, action: &Action) -> Result<&Tool, Objection> {
        let Some(tool) = self.tool(&action.name).filter(|tool| {
            let reads = |line: &String| tool.command.0.iter().any(|command| command.read(line).is_some());
            tool.engine.is_some() || action.command.as_ref().is_none_or(reads)
        }) else {
            let message = match &action.command {
                Some(_) => {
                    let commands = self.tools.iter().filter_map(|tool| tool.command.0.first());
                    format!(
                        "unknown command; {}",
                        suggestion(&action.to_string(), commands.map(|command| command.source.as_str()))
                    )
                }
                None => format!("unknown tool `{}`; {}", action.name, self.suggest_tool(&action.name)),
            };
            return Err(Objection { code: "unknown_tool", message });
        };
        let errors = tool.argument_errors(&action.arguments);
        if errors.is_empty() {
            return Ok(tool);
        }
        Err(Objection { code: "invalid_arguments", message: format!("{}: {}", tool.name, errors.join("; ")) })
    }

    pub fn check_fault_kind(&self, kind: &str) -> Result<()> {
        ensure!(self.fault(kind).is_some(), "unknown fault `{kind}`; {}", suggestion(kind, self.fault_kinds()));
        Ok(())
    }

    /// A directive that could never fire is refused when it is given.
    pub fn check_directive(&self, directive: &Directive) -> Result<()> {
        ensure!(!self.blanks, "a text with blanks takes no directives; write what you want into the text");
        if let Demand::Fail(kind) = &directive.demand {
            self.check_fault_kind(kind)?;
        }
        let trigger = &directive.trigger;
        if let Some(pattern) = &trigger.tool {
            ensure!(
                self.tools.iter().any(|tool| trigger.covers(&tool.name)) || shell::is_known_program(self, pattern),
                "no tool matches `{pattern}`; {}",
                self.suggest_tool(pattern)
            );
        }
        if let Some(tool) = &trigger.after {
            let is_known = self.tool(tool).is_some() || shell::is_known_program(self, tool);
            ensure!(is_known, "there is no tool `{tool}`; {}", self.suggest_tool(tool));
        }
        if let Demand::Set(place, _) = &directive.demand {
            let known = self.state.children().map(|(key, _)| key.to_string()).collect::<Vec<_>>();
            let first = place.fixed_part().first(1);
            let is_inside = place.source.matches(['.', '[']).count() > 1;
            ensure!(
                !is_inside || self.state.get(&first).is_some(),
                "the state has no `{first}`; {}",
                suggestion(first.name(), known.iter().map(String::as_str))
            );
            validate::check_names(place.names(), &["args", "state"])?;
        }
        let names = trigger.condition.iter().flat_map(expression::Expression::names);
        validate::check_names(names.collect(), &["args", "state", "tool", "call"])
    }
}

pub struct Objection {
    pub code: &'static str,
    pub message: String,
}
