//! Tool lists that a chat template has written into a system prompt.

use serde_json::Value;

const MARKS: [[&str; 2]; 5] = [
    ["<tools>", "</tools>"],
    ["<|tool|>", "<|/tool|>"],
    ["<functions>", "</functions>"],
    ["[AVAILABLE_TOOLS]", "[/AVAILABLE_TOOLS]"],
    ["<|tool_list_start|>", "<|tool_list_end|>"],
];

/// The tools, and the prompt without them. Prompts often name the empty pair of tags first.
pub fn listed_in_prompt(prompt: &str) -> Option<(Value, String)> {
    let between = |[start, end]: [&str; 2]| {
        prompt.match_indices(start).find_map(|(at, _)| {
            let (inside, after) = prompt[at + start.len()..].split_once(end)?;
            let values: Vec<_> =
                serde_json::Deserializer::from_str(inside).into_iter::<Value>().map_while(Result::ok).collect();
            let in_python = || crate::sim::scenario::literal::Reader::new(inside).value().ok().filter(Value::is_array);
            let each = |value| if let Value::Array(tools) = value { tools } else { vec![value] };
            let tools: Vec<_> =
                if values.is_empty() { each(in_python()?) } else { values.into_iter().flat_map(each).collect() };
            tools.first()?.is_object().then(|| (tools.into(), format!("{}{after}", &prompt[..at])))
        })
    };
    MARKS.into_iter().find_map(between)
}
