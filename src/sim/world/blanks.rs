//! Free infilling: any text, with `___` where the model is to write.

use std::sync::LazyLock;

use anyhow::{Result, ensure};
use regex_automata::meta::Regex;

use crate::sim::canvas::{Canvas, Grammar, Piece, Size, Slot, Source, Span};

const MAX_BLANKS: usize = 32;

static BLANK: LazyLock<Regex> = LazyLock::new(|| Regex::new("_{3,}").expect("a test reads blanks"));

pub fn has_blank(text: &str) -> bool {
    BLANK.is_match(text)
}

pub fn canvas(text: &str) -> Result<Canvas> {
    let parts: Vec<_> = BLANK.split(text).take(MAX_BLANKS + 2).map(|part| &text[part.range()]).collect();
    ensure!(parts.len() > 1, "the text has no blank; write ___ where the model is to fill in");
    ensure!(parts.len() <= MAX_BLANKS + 1, "a text is limited to {MAX_BLANKS} blanks");
    let grammar = Grammar::text(&serde_json::json!({"minLength": 1}), false);
    let mut pieces = Vec::new();
    for (number, part) in parts.into_iter().enumerate() {
        if number > 0 {
            let slot = Slot::new(format!("blank{number}"), grammar.clone(), Size::Value);
            pieces.push(Piece::Slot(Slot { is_invented: true, is_implied: true, ..slot }));
        }
        if !part.is_empty() {
            pieces.push(Piece::Anchor(Span { text: part.to_owned(), source: Source::User }));
        }
    }
    Ok(Canvas { pieces })
}

#[cfg(test)]
mod tests {
    use crate::sim::canvas::concatenate;

    #[test]
    fn three_underscores_or_more_are_a_blank_and_every_other_byte_is_kept() {
        let canvas = super::canvas("___ calls __init__ {{ on }} _____").unwrap();
        assert_eq!(concatenate(&canvas.spans(&["A".into(), "B".into()])), "A calls __init__ {{ on }} B");
    }

    #[test]
    fn a_text_with_no_blank_or_too_many_is_refused() {
        assert!(super::canvas("Rome").unwrap_err().to_string().contains("no blank"));
        assert!(super::canvas(&"___ ".repeat(33)).unwrap_err().to_string().contains("32 blanks"));
    }
}
