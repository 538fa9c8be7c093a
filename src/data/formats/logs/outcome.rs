//! Whether a recorded reply is an error, where its log has no flag to say so.

use serde_json::Value;

use crate::data::formats::fields::first_of;
use crate::sim::replies::reads_as_error;

const LABELS: [&str; 4] = ["observation:", "function response:", "tool response:", "tool result:"];
const EXIT_KEYS: [&str; 4] = ["exit_code", "return_code", "returncode", "exitCode"];

/// Without the heading that a scaffold puts before every reply.
pub fn without_label(reply: &str) -> &str {
    let start = reply.trim_start();
    let after = |label: &&str| start.get(..label.len()).filter(|own| own.eq_ignore_ascii_case(label)).map(str::len);
    let end = LABELS
        .iter()
        .find_map(after)
        .or_else(|| start.starts_with("EXECUTION RESULT of [").then(|| start.find("]:").map(|at| at + 2)).flatten());
    end.map_or(reply, |end| start[end..].trim_start_matches([' ', '\n']))
}

pub fn is_error(reply: &str) -> bool {
    let reply = without_label(reply).trim_start();
    let exit_code = reply.strip_prefix("Exit code").map(|rest| rest.trim_start_matches([':', ' ']));
    let may_say_so = || reply.contains("isError") || EXIT_KEYS.iter().any(|key| reply.contains(key));
    reads_as_error(reply)
        || reply.starts_with("<tool_use_error>")
        || exit_code.is_some_and(|code| code.starts_with(|digit: char| ('1'..='9').contains(&digit)))
        || may_say_so() && serde_json::from_str(reply).is_ok_and(|json: Value| says_failure(&json))
}

/// MCP's flag, or a command's exit code.
pub fn says_failure(reply: &Value) -> bool {
    let failed = |holder: &Value| first_of(holder, &EXIT_KEYS).and_then(Value::as_i64).is_some_and(|code| code > 0);
    let outputs = reply.as_array().into_iter().flatten().filter(|output| output.get("stdout").is_some());
    reply["isError"] == true
        || failed(reply)
        || failed(&reply["metadata"])
        || outputs.map(|own| &own["outcome"]).any(failed)
}
