//! Keeps a spreadsheet from taking text for a formula, whichever separator it splits the file at.

use std::sync::LazyLock;

use regex_automata::meta::Regex;

use crate::sim::text::replace_matches;

const FORMULA_STARTS: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];

/// Under another separator than the comma, quotation marks do not hold a cell together, and a new one starts here.
static INNER_START: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"[;|\t\r\n]'*"*[-=+@]"#).expect("a test compiles it"));

pub fn guarded(text: &str) -> String {
    let text = replace_matches(&INNER_START, text, |found| Some(format!("{}'{}", &found[..1], &found[1..])));
    if text.starts_with(FORMULA_STARTS) { format!("'{text}") } else { text }
}

pub fn unguarded(text: &str) -> String {
    let text = text.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(text);
    replace_matches(&INNER_START, text, |found| Some(format!("{}{}", &found[..1], found[1..].strip_prefix('\'')?)))
}
