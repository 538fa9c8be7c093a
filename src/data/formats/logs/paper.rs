//! The MDLM paper's chat rows, and our own world-model export, which adds the sources of its text.

use anyhow::{Context, Result};
use serde_json::Value;

use super::chat::{self, Style, content_of, role_of};
use super::{Event, Log};
use crate::data::formats::fields::{items, text_of};
use crate::sim::canvas::{Span, concatenate};
use crate::sim::replies::{between, unwrapped};

const ACTION: &str = "\n\nAction: ";

fn turn(record: &Value, role: &str) -> Option<String> {
    chat::messages_of(record)?
        .iter()
        .rfind(|message| role_of(message) == role)
        .map(|message| text_of(content_of(message)))
}

pub fn recognises(record: &Value) -> bool {
    chat::messages_of(record).is_some_and(|messages| messages.len() <= 3)
        && turn(record, "user").is_some_and(|text| text.starts_with("State: ") && text.contains(ACTION))
}

pub fn read(record: &Value) -> Result<Log> {
    let (system, user) = (turn(record, "system").unwrap_or_default(), turn(record, "user").unwrap_or_default());
    let section = |heading: &str| {
        let body = between(&system, &format!("## {heading}\n"), "\n## ").unwrap_or_default();
        body.split("PREDICTION TARGET:").next().unwrap_or_default().trim()
    };
    let mut log = Log { last_only: true, ..Log::new("world-model chat") };
    log.policy = section("DOMAIN RULES").trim_start_matches("- none").to_owned();
    log.tools = section("TOOL SCHEMAS").lines().filter_map(tool_of).collect();
    let state = section("ENVIRONMENT STATE").lines().chain(section("COMPUTED QUERY STATE").lines());
    log.context = state.filter(|line| !line.trim().is_empty()).map(str::to_owned).collect();
    let directives = section("STEERING DIRECTIVES").lines().filter_map(|line| line.strip_prefix("- "));
    log.directives = directives.filter(|&text| text != "none").map(str::to_owned).collect();

    let (history, action) = user.trim_start_matches("State: ").rsplit_once(ACTION).context("it has no action")?;
    let action =
        serde_json::from_str::<Vec<Value>>(action).ok().filter(|all| all.iter().any(chat::is_message)).ok_or(action);
    let makes_calls =
        action.as_ref().is_ok_and(|all| all.iter().any(|message| !items(message, "tool_calls").is_empty()));
    let style = if makes_calls { Style::Calls } else { Style::Game };
    match serde_json::from_str::<Vec<Value>>(history) {
        Ok(messages) => messages
            .iter()
            .filter(|message| role_of(message) != "system")
            .for_each(|message| chat::take(&mut log, message, style)),
        Err(_) => log.say(crate::sim::scenario::action::Speaker::User, history),
    }
    match action {
        Ok(messages) => messages.iter().for_each(|message| chat::take(&mut log, message, style)),
        Err(command) => log.command(command),
    }
    let reply = turn(record, "assistant").context("it has no observation")?;
    let own = &record["maskworld"];
    if own.is_null() {
        log.answer(&Value::Null, unwrapped(&reply).to_owned(), None);
        return Ok(log);
    }
    log.name = own["scenario"].as_str().map(str::to_owned);
    log.answer(&Value::Null, reply.clone(), Some(own["outcome"] == "error"));
    if let Some(Event::Call(last)) = log.events.last_mut() {
        last.fault = own["fault"].as_str().filter(|kind| !kind.is_empty()).map(str::to_owned);
        last.spans =
            serde_json::from_value::<Vec<Span>>(own["spans"].clone()).ok().filter(|spans| concatenate(spans) == reply);
    }
    Ok(log)
}

/// `- name(a, b) -> shape: description`
fn tool_of(line: &str) -> Option<Value> {
    let (name, rest) = line.strip_prefix("- ")?.split_once('(')?;
    let (_, rest) = rest.split_once(')')?;
    Some(
        serde_json::json!({"name": name, "description": rest.rsplit_once("}: ").map(|(_, text)| text).or(rest.strip_prefix(": "))}),
    )
}
