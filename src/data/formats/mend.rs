//! Mends what Python and JavaScript write as JSON, and a strict parser refuses.

use std::sync::LazyLock;

use regex_automata::meta::Regex;
use serde_json::Value;

use crate::sim::text::replace_matches;

/// Strings are matched whole, so that the words inside them are left alone.
static TOKENS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#""(?:[^"\\]|\\.)*"|NaN|-?Infinity|-?[0-9.]+(?:[eE][-+]?[0-9]+)?"#).expect("a test compiles it")
});
static ESCAPES: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|\\ud[89a-f][0-9a-f]{2}|\\.").expect("a test compiles it")
});
const ONE_ESCAPE: usize = r"\ud83c".len();

/// Half of a surrogate pair becomes U+FFFD, and a number that is not finite becomes null.
pub fn mended(text: &str) -> Option<Value> {
    let mended = replace_matches(&TOKENS, text, |token| match token.starts_with('"') {
        true => {
            Some(replace_matches(&ESCAPES, token, |escape| (escape.len() == ONE_ESCAPE).then(|| "\u{fffd}".into())))
        }
        false => token.parse::<f64>().is_ok_and(|number| !number.is_finite()).then(|| "null".into()),
    });
    serde_json::from_str(&mended).ok()
}

/// The list or object that a string holds as JSON.
pub fn held_in(text: &str) -> Option<Value> {
    let text = Some(text.trim()).filter(|text| text.starts_with(['[', '{']))?;
    serde_json::from_str(text).ok().or_else(|| mended(text))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_odd_values_change() {
        let text = r#"[NaN, -Infinity, 1e999, 2.5, "NaN \ud83c \ud83c\udf89 \\ud83c \udf89"]"#;
        let expected = serde_json::json!([null, null, null, 2.5, "NaN \u{fffd} 🎉 \\ud83c \u{fffd}"]);
        assert_eq!((super::mended(text), super::mended("[1,")), (Some(expected), None));
    }
}
