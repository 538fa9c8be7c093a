//! Which commands of a text environment go to the model because the scenario does not declare them.

use anyhow::Result;

use super::EpisodeState;
use crate::sim::scenario::{Action, Domain, Objection};
use crate::sim::world::forecast::Forecast;

const SHELL_SYNTAX: [&str; 8] = [" | ", ">", " < ", "&&", "; ", "*", "$(", " -"];

/// What the state says of a valid call, or why the call is not valid.
pub type Call<'a> = Result<Forecast<'a>, Objection>;

impl EpisodeState {
    pub fn forecast<'a>(&'a self, action: &'a Action) -> Result<Call<'a>> {
        if self.is_open(action) {
            return Forecast::open(&self.scenario, action, &self.state).map(Ok);
        }
        match self.scenario.tool_for(action) {
            Ok(tool) => Forecast::new(&self.scenario, tool, action, &self.state).map(Ok),
            Err(objection) => Ok(Err(objection)),
        }
    }

    /// Whether no tool takes this command, or the one that does would get it wrong.
    pub(super) fn is_open(&self, action: &Action) -> bool {
        let has_engine = self.scenario.shell.is_some() || self.scenario.screens.is_some();
        let Some(line) = action.command.as_ref().filter(|_| !has_engine) else { return false };
        let tool = match self.scenario.tool_for(action) {
            Ok(tool) => tool,
            Err(objection) => return objection.code == "unknown_tool",
        };
        // A log's scenario has one tool that takes any line and knows nothing of it.
        if tool.text.is_none()
            && tool.result.is_none()
            && tool.effects.is_none()
            && tool.command.0.iter().all(|command| command.stem().is_empty())
        {
            return true;
        }
        let values = || action.arguments.values().filter_map(|value| value.as_str());
        // `ls {folder}` matches `ls -la`, and takes the option for a folder.
        let is_syntax = |value: &str| {
            let is_quoted = ['"', '\''].iter().any(|quote| line.contains(&format!("{quote}{value}{quote}")));
            !is_quoted && (value.starts_with('-') || SHELL_SYNTAX.iter().any(|syntax| value.contains(syntax)))
        };
        if matches!(self.scenario.domain, Domain::Terminal | Domain::Swe) && values().any(is_syntax) {
            return true;
        }
        // The state knows nothing of what an open command made or changed.
        let is_touched = self.turns.iter().any(|turn| values().any(|value| turn.may_have_changed(value)));
        let lacks_record =
            || Forecast::new(&self.scenario, tool, action, &self.state).is_ok_and(|forecast| forecast.lacks_record());
        let is_shell_read = matches!(self.scenario.domain, Domain::Terminal | Domain::Swe) && tool.is_read_only();
        is_touched && (is_shell_read || lacks_record())
    }
}
