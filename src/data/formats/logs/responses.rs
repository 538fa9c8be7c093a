//! OpenAI Responses: a request's input items, then the response's output items.

use serde_json::Value;

use super::Log;
use super::chat::{self, Style};
use crate::data::formats::fields::{field, first_of, items, text_of};
use crate::sim::scenario::action::Speaker;

pub fn is_item(value: &Value) -> bool {
    value["type"].as_str().is_some_and(|kind| kind.ends_with("_call") || kind.ends_with("_call_output"))
}

fn halves(record: &Value) -> [&Value; 2] {
    let request = first_of(record, &["responses_create_params", "request"]).unwrap_or(record);
    [first_of(request, &["body"]).unwrap_or(request), first_of(record, &["response"]).unwrap_or(record)]
}

fn all_items(record: &Value) -> impl Iterator<Item = &Value> {
    let [request, response] = halves(record);
    record.as_array().into_iter().flatten().chain(items(request, "input")).chain(items(response, "output"))
}

pub fn recognises(record: &Value) -> bool {
    all_items(record).any(|item| is_item(item) || !record.is_array() && chat::is_message(item))
}

pub fn read(record: &Value) -> Log {
    let ([request, response], mut log) = (halves(record), Log::new("OpenAI Responses"));
    log.policy = text_of(field(request, "instructions"));
    log.tools = first_of(request, &["tools"]).or(first_of(response, &["tools"])).cloned().unwrap_or_default();
    log.say(Speaker::User, field(request, "input").as_str().unwrap_or_default());
    for item in all_items(record) {
        match item["type"].as_str().unwrap_or("message") {
            "function_call" | "custom_tool_call" => log.call(item),
            "function_call_output" | "custom_tool_call_output" => {
                log.answer(&item["call_id"], text_of(&item["output"]), None)
            }
            "message" => chat::take(&mut log, item, Style::Calls),
            _ => {}
        }
    }
    log
}
