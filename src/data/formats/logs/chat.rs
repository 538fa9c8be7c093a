//! Lists of chat messages: OpenAI, Anthropic, ShareGPT, tau-bench and tau2, and agents that act in plain text.

use serde_json::Value;

use super::Log;
use crate::data::formats::fields::{field, first_of, is_text_part, items, text_of};
use crate::sim::replies::{between, without_thinking};
use crate::sim::scenario::Domain;
use crate::sim::scenario::action::Speaker;

const SHELL_FENCES: [&str; 3] = ["```mswea_bash_command\n", "```bash\n", "```sh\n"];
const MAX_COMMAND_LETTERS: usize = 120;

pub fn is_message(value: &Value) -> bool {
    first_of(value, &["role", "from"]).is_some_and(Value::is_string)
}

/// An HTTP recording keeps the request's body, sometimes as a string.
fn body_of(record: &Value) -> &Value {
    first_of(record, &["request"]).map_or(record, |request| first_of(request, &["body"]).unwrap_or(request))
}

pub fn messages_of(record: &Value) -> Option<&[Value]> {
    let list = first_of(body_of(record), &["messages", "conversations", "conversation", "traj"]).unwrap_or(record);
    list.as_array().map(Vec::as_slice).filter(|messages| messages.is_empty() || messages.iter().any(is_message))
}

pub fn role_of(message: &Value) -> String {
    first_of(message, &["role", "from"]).map(text_of).unwrap_or_default().to_lowercase()
}

pub fn content_of(message: &Value) -> &Value {
    first_of(message, &["content", "value"]).unwrap_or(&Value::Null)
}

pub fn read(record: &Value, around: &Value) -> Log {
    let (body, messages) = (body_of(record), messages_of(record).unwrap_or_default());
    let environment = &around["info"]["environment_info"];
    let has_blocks =
        || messages.iter().flat_map(|message| items(message, "content")).any(|part| part["type"] == "tool_use");
    let style = Style::of(record, messages);
    let mut log = Log::new(match style {
        Style::Shell => "mini-swe-agent",
        Style::Game => "text game",
        Style::Calls if environment.is_object() => "tau2",
        Style::Calls if !field(body, "traj").is_null() => "tau-bench",
        Style::Calls if !field(body, "conversations").is_null() => "ShareGPT",
        Style::Calls if has_blocks() => "Anthropic",
        Style::Calls => "OpenAI chat",
    });
    log.name = environment["domain_name"].as_str().map(str::to_owned);
    log.domain = if style == Style::Shell { Domain::Swe } else { Domain::Tools };
    log.policy = first_of(environment, &["policy"]).or(first_of(body, &["system"])).map(text_of).unwrap_or_default();
    log.tools =
        first_of(body, &["tools", "functions"]).or(first_of(environment, &["tool_defs"])).cloned().unwrap_or_default();
    messages.iter().for_each(|message| take(&mut log, message, style));
    log
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Calls,
    /// The action is a fenced command in the agent's text, and the next user message is its output.
    Shell,
    /// The agent's whole message is the action.
    Game,
}

impl Style {
    fn of(record: &Value, messages: &[Value]) -> Self {
        let texts = |role: &'static str| {
            messages
                .iter()
                .filter(move |message| role_of(message) == role)
                .filter_map(|message| content_of(message).as_str())
        };
        let is_command = |text: &str| {
            let text = without_thinking(text);
            !text.contains('\n') && text.len() < MAX_COMMAND_LETTERS && !text.ends_with(['.', '?', '!', '。', '？'])
        };
        let names_game = first_of(record, &["wm_system_prompt", "game_file"]).is_some();
        let asks_for_actions = || texts("system").any(|text| text.to_lowercase().contains("action"));
        match () {
            () if messages.iter().any(|message| !items(message, "tool_calls").is_empty()) => Self::Calls,
            () if texts("user").any(|text| text.starts_with("<returncode>")) => Self::Shell,
            () if names_game
                || texts("assistant").count() > 1 && texts("assistant").all(is_command) && asks_for_actions() =>
            {
                Self::Game
            }
            () => Self::Calls,
        }
    }
}

pub fn take(log: &mut Log, message: &Value, style: Style) {
    let content = content_of(message);
    match role_of(message).as_str() {
        "system" | "developer" if log.policy.is_empty() => log.policy = text_of(content),
        "tool" | "function" | "observation" | "function_response" | "ipython" => take_result(log, message, content),
        "function_call" | "tool_call" => take_calls(log, content),
        "assistant" | "gpt" | "model" | "agent" => {
            let text = prose(content);
            let fenced = || {
                SHELL_FENCES.iter().find_map(|fence| Some((text.split_once(fence)?.0, between(&text, fence, "\n```")?)))
            };
            match (style, fenced()) {
                (Style::Shell, Some((thought, command))) => {
                    log.say(Speaker::Agent, thought);
                    log.command(command);
                }
                (Style::Game, _) if !text.is_empty() => log.command(without_thinking(&text)),
                _ => log.say(Speaker::Agent, without_thinking(&text)),
            }
            take_parts(log, message);
        }
        _ if style != Style::Calls && !log.waiting().is_empty() => log.answer(&Value::Null, prose(content), None),
        _ => {
            take_parts(log, message);
            log.say(Speaker::User, &prose(content));
        }
    }
}

/// Only the parts that are text.
fn prose(content: &Value) -> String {
    let has_text = |parts: &Vec<Value>| parts.iter().any(is_text_part);
    if content.as_array().is_none_or(has_text) { text_of(content) } else { String::new() }
}

fn take_parts(log: &mut Log, message: &Value) {
    for part in items(message, "content") {
        match part["type"].as_str().unwrap_or_default() {
            kind if kind.ends_with("tool_use") => log.call(part),
            kind if kind.ends_with("tool_result") => {
                log.answer(&part["tool_use_id"], text_of(&part["content"]), part["is_error"].as_bool())
            }
            "tool_call" => take_calls(log, first_of(part, &["value"]).unwrap_or(part)),
            _ => {}
        }
    }
    items(message, "tool_calls").iter().chain(first_of(message, &["function_call"])).for_each(|call| log.call(call));
}

/// One call or a list of them, which may be JSON inside a string.
fn take_calls(log: &mut Log, calls: &Value) {
    match calls {
        Value::String(text) => match serde_json::from_str::<Value>(text) {
            Ok(inner) if !inner.is_string() => take_calls(log, &inner),
            _ => log.say(Speaker::Agent, text),
        },
        Value::Array(all) => all.iter().for_each(|call| log.call(call)),
        call => log.call(call),
    }
}

fn take_result(log: &mut Log, message: &Value, content: &Value) {
    let id =
        first_of(message, &["tool_call_id", "id"]).or(items(message, "tool_call_ids").first()).unwrap_or(&Value::Null);
    let (text, waiting) = (text_of(content), log.waiting().len());
    // One message with no id may answer a whole group, as a list.
    let replies = (id.is_null() && waiting > 1).then(|| serde_json::from_str::<Vec<Value>>(&text).ok()).flatten();
    match replies.filter(|replies| replies.len() == waiting) {
        Some(replies) => replies.iter().for_each(|reply| {
            let wrapped = first_of(reply, &["content"]).filter(|_| !reply["name"].is_null());
            log.answer(id, text_of(wrapped.unwrap_or(reply)), None);
        }),
        None => log.answer(id, text, first_of(message, &["error", "is_error"]).and_then(Value::as_bool)),
    }
}
