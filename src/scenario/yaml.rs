//! Reads YAML into a type, with errors that give the line and a way out.

use anyhow::{Result, anyhow, ensure};
use serde::de::DeserializeOwned;

use crate::text::{pasting_hint, suggestion};

const MAX_FLOW_DEPTH: usize = 128;
const MAX_ALIASES: usize = 1000;
/// An alias may stand for the whole file, so this bounds what the file can grow to.
const MAX_ALIASED_BYTES: usize = 64 << 20;
const MAX_RECASED_NAMES: usize = 500;

/// The format's own keys and choices are read in any letter case.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    check_limits(text)?;
    let mut text = std::borrow::Cow::Borrowed(text);
    for _ in 0..MAX_RECASED_NAMES {
        let error = match serde_yaml::from_str(&text) {
            Ok(value) => return Ok(value),
            Err(error) => error,
        };
        let message = error.to_string();
        let Some((wrong, choices)) = unknown_name(&message) else { return Err(explain(&error, &message, &text)) };
        let recased = choices.iter().find(|choice| choice.eq_ignore_ascii_case(wrong));
        let from = error.location().map_or(0, |location| location.index());
        match recased.zip(text.get(from..).and_then(|rest| rest.find(wrong))) {
            Some((right, offset)) => text.to_mut().replace_range(from + offset..from + offset + wrong.len(), right),
            None => {
                let cause = message
                    .split(", expected")
                    .next()
                    .unwrap_or_default()
                    .replace("field", "key")
                    .replace("variant", "choice");
                return Err(explain(&error, &format!("{cause}; {}", suggestion(wrong, choices)), &text));
            }
        }
    }
    Err(anyhow!("more than {MAX_RECASED_NAMES} keys are in the wrong letter case; write them in lower case"))
}

/// For a format with a `version` key, which is 1 if left out.
pub fn parse_versioned<T: DeserializeOwned>(text: &str, format: &str, supported: u32) -> Result<T> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        #[serde(alias = "Version", alias = "VERSION")]
        version: u64,
    }
    // A newer format's unknown keys are a symptom; its version is the cause.
    if let Ok(Versioned { version }) = parse(text) {
        crate::text::check_version(format, Some(version), supported)?;
    }
    parse(text)
}

/// YAML that [`parse`] reads back. The limits are checked before parsing, so they can take brackets in a
/// plain string for nesting; such a value is written as JSON, where every string is quoted.
pub fn write(value: &serde_json::Value) -> Result<String> {
    let text = serde_yaml::to_string(value)?;
    if check_limits(&text).is_ok() {
        return Ok(text);
    }
    let escaped = |letter: char| match letter {
        '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' => {
            format!("\\u{:04x}", u32::from(letter))
        }
        _ => letter.to_string(),
    };
    Ok(serde_json::to_string_pretty(value)?.chars().map(escaped).collect::<String>() + "\n")
}

/// The name in serde's "unknown field" and "unknown variant" messages, and those that it offers.
fn unknown_name(message: &str) -> Option<(&str, Vec<&str>)> {
    let start = message.find("unknown field `").or_else(|| message.find("unknown variant `"))?;
    let mut names = message[start..].split('`').skip(1).step_by(2);
    Some((names.next()?, names.collect()))
}

fn explain(error: &serde_yaml::Error, message: &str, text: &str) -> anyhow::Error {
    let Some(location) = error.location() else { return anyhow!("{message}") };
    let cause = message.replacen(&format!(" at line {} column {}", location.line(), location.column()), "", 1);
    let line = text.lines().nth(location.line().saturating_sub(1)).unwrap_or_default();
    let hint = if let Some(hint) = pasting_hint(text, location.line()) {
        &format!("; {hint}")
    } else if line.starts_with('\t') {
        "; indent with spaces, not tabs"
    } else if line.contains(": {{") || cause.contains("mapping values are not allowed") {
        "; put quotation marks around a value that starts with {{ or holds a colon"
    } else {
        ""
    };
    anyhow!("line {}, column {}: {cause}{hint}", location.line(), location.column())
}

/// The parser's time grows with the square of the bracket depth, and aliases multiply a file's size.
fn check_limits(text: &str) -> Result<()> {
    let (mut depth, mut aliases) = (0usize, 0);
    for (index, line) in text.lines().enumerate() {
        let mut before = ' ';
        let mut quoted = false;
        for (at, letter) in line.char_indices() {
            match letter {
                '"' if before != '\\' => quoted = !quoted,
                '[' | '{' if !quoted => depth += 1,
                ']' | '}' if !quoted => depth = depth.saturating_sub(1),
                '*' if !quoted && " [,".contains(before) && line[at + 1..].starts_with(char::is_alphanumeric) => {
                    aliases += 1
                }
                _ => {}
            }
            ensure!(depth <= MAX_FLOW_DEPTH, "line {}: brackets nest {MAX_FLOW_DEPTH} levels at most", index + 1);
            before = if (before, letter) == ('\\', '\\') { '_' } else { letter };
        }
    }
    ensure!(
        !text.contains('&') || aliases <= MAX_ALIASES && aliases * text.len() <= MAX_ALIASED_BYTES,
        "it has {aliases} aliases; the limit is {MAX_ALIASES}, and {} MB divided by the file's size",
        MAX_ALIASED_BYTES >> 20
    );
    Ok(())
}
