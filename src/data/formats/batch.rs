//! A batch of items to hand to a rater: one card on each line, with no sources and no ratings.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::sim::episode::card::Card;
use crate::sim::text::{check_version, read_file};

const FORMAT_VERSION: u32 = 1;

pub fn line(card: &Card) -> String {
    json!({"version": FORMAT_VERSION, "card": card}).to_string()
}

pub fn read(path: &Path) -> Result<Vec<Card>> {
    let card = |line: &str| {
        let mut row: Value = serde_json::from_str(line)?;
        ensure!(row["card"].is_object(), "this is not a card; `maskworld batch` writes them");
        check_version("batch", row["version"].as_u64(), FORMAT_VERSION)?;
        Ok(serde_json::from_value(row["card"].take())?)
    };
    let text = read_file(path)?;
    let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let cards = lines.map(|(line, number)| card(line).with_context(|| format!("{}: line {number}", path.display())));
    let cards: Vec<_> = cards.collect::<Result<_>>()?;
    ensure!(!cards.is_empty(), "{} holds no items", path.display());
    Ok(cards)
}
