//! What may go into a learned expression, so that no text in a log can become one.

use serde_json::Value;

const MAX_LITERAL_LETTERS: usize = 40;

pub fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

pub fn is_literal(value: &Value) -> bool {
    let is_plain = |letter: char| letter.is_alphanumeric() || " _-.".contains(letter);
    match value {
        Value::String(text) => text.chars().count() <= MAX_LITERAL_LETTERS && text.chars().all(is_plain),
        other => other.is_number() || other.is_boolean(),
    }
}
