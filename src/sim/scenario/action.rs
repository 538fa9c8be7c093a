//! What an agent does: a call, several calls at once, or a message; or how it is steered.

use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::literal::Reader;
use super::schema::types;
use super::{Directive, Scenario, Tool};
use crate::sim::json::spaced;
use crate::sim::shell::Shell;

pub const MAX_ACTION_BYTES: usize = 64 << 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Action {
    pub name: String,
    pub arguments: Map<String, Value>,
    /// The line as typed, in a text environment.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Speaker {
    User,
    Agent,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub speaker: Speaker,
    pub text: String,
}

/// One line of the playground, a demo or a test.
#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "a line is parsed and used at once")]
pub enum Line {
    /// More than one call makes a parallel group.
    Calls(Vec<Action>),
    Say(Message),
    Steer(Directive),
}

impl fmt::Display for Action {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some(command) = &self.command {
            return command.fmt(formatter);
        }
        let arguments: Vec<_> =
            self.arguments.iter().map(|(name, value)| format!("{name}={}", spaced(value))).collect();
        write!(formatter, "{}({})", self.name, arguments.join(", "))
    }
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}: {}", if self.speaker == Speaker::User { "user" } else { "agent" }, self.text)
    }
}

impl Line {
    /// Fails only on syntax. An unknown tool or a wrong argument is still a call, which the environment refuses.
    pub fn parse(line: &str, scenario: &Scenario) -> Result<Self> {
        let line = within_limit(line)?;
        if scenario.blanks {
            return Action::parse_all(line, scenario).map(Self::Calls);
        }
        let is_path = scenario.shell.is_some()
            && line.split_whitespace().next().is_some_and(|first| first.matches('/').count() > 1);
        if line.starts_with('/') && !is_path {
            let directive = Directive::try_from(line.to_owned())?;
            return scenario.check_directive(&directive).map(|()| Self::Steer(directive));
        }
        for (prefix, speaker) in [("user:", Speaker::User), ("agent:", Speaker::Agent)] {
            if line.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix)) {
                return Ok(Self::Say(Message { speaker, text: line[prefix.len()..].trim().to_owned() }));
            }
        }
        Action::parse_all(line, scenario).map(Self::Calls)
    }
}

impl Action {
    /// A call that a protocol has already taken apart, under the limits of a typed one.
    pub fn named(name: &Value, arguments: &Value) -> Result<Self> {
        let text = spaced(&serde_json::json!({"name": name, "arguments": arguments}));
        let action = from_json(&Reader::new(within_limit(&text)?).value()?)?;
        action.check_letters().map(|()| action)
    }

    /// The same, for a call in any of its JSON spellings.
    pub fn of_call(call: &Value) -> Result<Self> {
        let Self { name, arguments, .. } = from_json(call)?;
        Self::named(&name.into(), &arguments.into())
    }

    /// The call of whichever tool has a pattern for the line. The most fixed text wins, so `ls -l {path}` goes before `ls {path}`.
    pub fn of_command<'a>(line: &str, tools: impl Iterator<Item = &'a Tool>) -> Option<Self> {
        let patterns = tools.flat_map(|tool| tool.command.0.iter().map(move |command| (tool, command)));
        let matches = patterns.filter_map(|(tool, command)| Some((tool, command.read(line)?)));
        let (tool, found) = matches.min_by_key(|(_, found)| found.iter().map(|(_, text)| text.len()).sum::<usize>())?;
        let declared = tool.arguments();
        let typed = |(name, text): (&str, &str)| {
            let schema = declared.iter().find(|argument| argument.name == name).map(|argument| types(&argument.schema));
            let is_text = schema.is_none_or(|types| types.is_empty() || types.contains(&"string"));
            (name.to_owned(), serde_json::from_str(text).ok().filter(|_| !is_text).unwrap_or_else(|| text.into()))
        };
        Some(Self {
            name: tool.name.clone(),
            arguments: found.into_iter().map(typed).collect(),
            command: Some(line.to_owned()),
        })
    }

    /// NUL marks a slot while a reply is being built.
    fn check_letters(&self) -> Result<()> {
        ensure!(!spaced(self).replace(r"\\", "").contains(r"\u0000"), "an action cannot hold a NUL character");
        Ok(())
    }

    /// Whatever an agent sends is a call: it can never be a directive.
    pub fn parse_all(line: &str, scenario: &Scenario) -> Result<Vec<Self>> {
        let line = within_limit(line)?;
        if scenario.blanks {
            crate::sim::world::blanks::canvas(line)?;
            let fill = Self { name: "fill".into(), arguments: Map::new(), command: Some(line.to_owned()) };
            return fill.check_letters().map(|()| vec![fill]);
        }
        let is_declared = |call: &Self| scenario.tool(&call.name).is_some_and(|tool| tool.engine.is_none());
        let declared = || Self::of_command(line, scenario.tools.iter().filter(|tool| tool.engine.is_none()));
        let gestures = scenario.screens.as_ref().and_then(|_| crate::sim::screen::read(line, scenario.domain));
        let calls = match (read_calls(line, scenario), gestures) {
            (Ok(calls), _) if calls.iter().all(is_declared) => calls,
            (_, Some(gestures)) if declared().is_none() => gestures,
            (Ok(calls), _)
                if !scenario.takes_commands() || calls.iter().all(|call| scenario.tool(&call.name).is_some()) =>
            {
                calls
            }
            (Err(error), _) if !scenario.takes_commands() => return Err(error),
            _ if scenario.shell.is_some() => vec![Shell::action(line)],
            _ => vec![declared().unwrap_or_else(|| {
                let name = line.split_whitespace().next().unwrap_or_default().to_owned();
                Self { name, arguments: Map::new(), command: Some(line.to_owned()) }
            })],
        };
        ensure!(!calls.is_empty(), "the list of calls is empty");
        calls.iter().try_for_each(Self::check_letters)?;
        Ok(calls)
    }
}

fn within_limit(line: &str) -> Result<&str> {
    ensure!(line.len() <= MAX_ACTION_BYTES, "an action is limited to {} KB", MAX_ACTION_BYTES >> 10);
    Some(line.trim()).filter(|line| !line.is_empty()).context("the action is empty")
}

fn read_calls(line: &str, scenario: &Scenario) -> Result<Vec<Action>> {
    let mut reader = Reader::new(line);
    let mut calls = Vec::new();
    if reader.eat('[') {
        reader.items(']', |reader| read_call(reader, scenario).map(|call| calls.push(call)))?;
    } else {
        calls.push(read_call(&mut reader, scenario)?);
    }
    reader.expect_end()?;
    Ok(calls)
}

fn read_call(reader: &mut Reader, scenario: &Scenario) -> Result<Action> {
    if reader.rest.trim_start().starts_with('{') {
        return from_json(&reader.value()?);
    }
    let Some(name) = reader.name_before('(') else {
        let word = reader.rest.split_whitespace().next().unwrap_or_default();
        match scenario.tool(word) {
            Some(tool) => bail!("write the call as {}", tool.signature()),
            None => bail!("write a call as tool(name=\"value\"); {}", scenario.suggest_tool(word)),
        }
    };
    let declared = scenario.tool(name).map(Tool::arguments).unwrap_or_default();
    let mut arguments = Map::new();
    reader.items(')', |reader| {
        let positional = || declared.get(arguments.len()).map(|argument| argument.name.as_str());
        let key = reader.name_before('=').or_else(positional).context("give each argument as name=value")?.to_owned();
        ensure!(!arguments.contains_key(&key), "`{key}` is given twice");
        arguments.insert(key, reader.value()?);
        Ok(())
    })?;
    Ok(Action { name: name.to_owned(), arguments, command: None })
}

fn from_json(call: &Value) -> Result<Action> {
    let call = call.get("function").unwrap_or(call);
    let name = call["name"].as_str().context("a JSON action needs a `name`")?;
    let arguments =
        match ["arguments", "parameters", "input", "args"].iter().find_map(|key| call.get(key)).unwrap_or(&Value::Null)
        {
            Value::Null => Map::new(),
            Value::String(text) if text.trim().is_empty() => Map::new(),
            Value::Object(arguments) => arguments.clone(),
            Value::String(text) => serde_json::from_str(text).context("`arguments` is not a JSON object")?,
            _ => bail!("`arguments` must be an object"),
        };
    Ok(Action { name: name.to_owned(), arguments, command: None })
}
