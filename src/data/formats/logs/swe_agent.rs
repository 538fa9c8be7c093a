//! SWE-agent's `.traj`. `trajectory` and `history` tell the same run, so only one is read.

use serde_json::Value;

use super::Log;
use super::chat::{self, Style, content_of, role_of};
use crate::data::formats::fields::{items, text_of};
use crate::sim::scenario::Domain;
use crate::sim::scenario::action::Speaker;

pub fn read(record: &Value) -> Log {
    let mut log = Log { domain: Domain::Swe, ..Log::new("SWE-agent") };
    let history: Vec<_> = items(record, "history").iter().filter(|message| message["is_demo"] != true).collect();
    let opening = history.iter().take_while(|message| role_of(message) != "assistant").count();
    history[..opening].iter().for_each(|message| chat::take(&mut log, message, Style::Calls));
    for step in items(record, "trajectory") {
        log.say(Speaker::Agent, &text_of(&step["thought"]));
        match (text_of(&step["action"]), &step["observation"]) {
            (action, _) if action.trim().is_empty() => {}
            (action, Value::Null) => log.command(&action),
            (action, observation) => log.exchange(&action, &text_of(observation)),
        }
    }
    for message in history[opening..].iter().filter(|_| items(record, "trajectory").is_empty()) {
        match message["action"].as_str() {
            Some(action) => {
                log.say(Speaker::Agent, &text_of(&message["thought"]));
                log.command(action);
            }
            None if role_of(message) == "assistant" => chat::take(&mut log, message, Style::Calls),
            None => log.answer(&Value::Null, text_of(content_of(message)), None),
        }
    }
    log
}
