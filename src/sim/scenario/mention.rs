//! Whether a text, such as an agent's answer, states a value.

use std::sync::LazyLock;

use regex_automata::meta::Regex;

use super::Data;
use crate::sim::text::{fold, replace_matches};

const NUMBER_WORDS: &str = "zero one two three four five six seven eight nine ten eleven twelve";

/// A number, or else a word, so that the digits in `R1042` or `C-105` are no number.
static TOKEN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\p{L}[\w-]*|-?[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?").expect("a test reads numbers"));

/// Such as `2.` at the start of a line, with more on the line after it.
static LIST_MARKER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^[ \t*#]*[0-9]+[.)][ \t*]+").expect("a test reads a list"));

/// Whether `term` stands in `text` as a whole word, so that id 7 is not found in 175.
pub fn mentions(text: &str, term: &str) -> bool {
    first_mention(text, term).is_some()
}

pub fn first_mention(text: &str, term: &str) -> Option<usize> {
    text.match_indices(term).map(|(start, _)| start).find(|&start| {
        !text[..start].ends_with(char::is_alphanumeric)
            && !text[start + term.len()..].starts_with(char::is_alphanumeric)
    })
}

/// A number counts in any spelling. A text counts in any letter case, with `_` as a space, and without its full stop.
pub fn mentions_value(text: &str, value: &Data) -> bool {
    let plain = |text: &str| fold(text).replace('_', " ");
    let Data::Number(wanted) = value else {
        let term = plain(&value.to_text());
        let term = term.trim().trim_end_matches(['.', '!', '?']);
        return !term.is_empty() && mentions(&plain(text), term);
    };
    let text = replace_matches(&LIST_MARKER, &fold(text), |_| Some(String::new()));
    TOKEN.find_iter(&text).any(|token| {
        let token = &text[token.range()];
        let spelled_out = NUMBER_WORDS.split(' ').position(|word| word == token).map(|number| number as f64);
        let is_numeral = !token.starts_with(char::is_alphabetic);
        spelled_out.or(token.replace(',', "").parse().ok().filter(|_| is_numeral)) == wanted.as_f64()
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_number_is_found_by_its_value_and_never_inside_an_id() {
        let states = |text, number: f64| mentions_value(text, &Data::from(&json!(number)));
        assert!(states("It costs $1,048.50.", 1048.5) && states("There are Three.", 3.0) && states("-4 left", -4.0));
        assert!(!states("C-105 and R5", 105.0) && !states("C-105 and R5", 5.0) && !states("15.5", 5.0));
    }

    #[test]
    fn the_numbers_of_a_list_state_nothing() {
        let two = Data::from(&json!(2));
        assert!(!mentions_value("1. It has 7 tags.\n2. Its order is 20.", &two) && mentions_value("2.", &two));
    }

    #[test]
    fn a_text_is_found_as_whole_words() {
        let states = |text, value| mentions_value(text, &Data::text(value));
        assert!(states("It is On loan.", "on_loan") && states("It says \"all is well\"", "All is well."));
        assert!(!states("It was reopened.", "open") && !states("Anything.", "."));
    }
}
