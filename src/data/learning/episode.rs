//! A log as the search for rules reads it.

use serde_json::Value;

use crate::data::formats::logs::Log;
use crate::sim::scenario::Data;
use crate::sim::world::Outcome;

#[derive(Clone)]
pub struct Episode {
    /// What its user says before the first call.
    pub task: String,
    pub steps: Vec<Step>,
}

#[derive(Clone)]
pub struct Step {
    pub tool: String,
    pub args: Data,
    /// A map or a list, or else the reply's text.
    pub reply: Data,
    pub is_ok: bool,
    pub status: Option<u16>,
}

impl Episode {
    /// Text commands have no arguments to find rules in, and a forced fault follows no rule.
    pub fn of(log: &Log) -> Self {
        let mut steps = Vec::new();
        for exchange in log.exchanges().filter(|call| call.fault.is_none() && call.action.command.is_none()) {
            let Some(text) = &exchange.reply else { continue };
            let json = serde_json::from_str::<Value>(text).ok().filter(|json| json.is_object() || json.is_array());
            steps.push(Step {
                tool: exchange.action.name.clone(),
                args: Data::from(&Value::from(exchange.action.arguments.clone())),
                reply: json.map_or_else(|| Data::text(text), |json| Data::from(&json)),
                is_ok: exchange.outcome == Outcome::Ok,
                status: exchange.sent.as_ref().map(|sent| sent.status),
            });
        }
        Self { task: log.task().to_owned(), steps }
    }
}

impl Step {
    /// Of an argument that is one text or number.
    pub fn argument(&self, name: &str) -> Option<String> {
        id_text(self.args.child(&name.into())?)
    }

    /// Each such argument, with its name.
    pub fn plain_arguments(&self) -> impl Iterator<Item = (String, String)> {
        self.args.children().filter_map(|(name, value)| Some((name.to_string(), id_text(value)?)))
    }
}

/// `None` for a value that could name nothing.
pub fn id_text(value: &Data) -> Option<String> {
    Some(value.to_text()).filter(|text| matches!(value, Data::Text(_) | Data::Number(_)) && !text.is_empty())
}

/// Each tool's successes, with the numbers of their episodes.
pub fn successes<'a>(episodes: &'a [Episode], tool: &str) -> Vec<(usize, &'a Step)> {
    let all =
        episodes.iter().enumerate().flat_map(|(number, episode)| episode.steps.iter().map(move |step| (number, step)));
    all.filter(|(_, step)| step.is_ok && step.tool == tool).collect()
}
