//! Reads YAML into a type, with errors that give the line and a way out.

mod limits;

use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;

use super::Data;
use crate::sim::text::{pasting_hint, suggestion};

const MAX_RECASED_NAMES: usize = 500;

/// The format's own keys and choices are read in any letter case.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    limits::check(text)?;
    parse_checked(text)
}

fn parse_checked<T: DeserializeOwned>(text: &str) -> Result<T> {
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
        version: Option<Data>,
    }
    limits::check(text)?;
    // A newer format's unknown keys are a symptom; its version is the cause.
    if let Ok(Versioned { version: Some(version) }) = parse_checked(text) {
        crate::sim::text::check_version(format, version.to_text().parse().ok(), supported)?;
    }
    parse_checked(text)
}

pub fn write(value: &serde_json::Value) -> Result<String> {
    Ok(serde_yaml::to_string(value)?)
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
