//! Ratings as CSV: written so that a spreadsheet runs nothing, and read however a spreadsheet saved them.

use std::collections::{HashMap, HashSet};
use std::io::Write;

use anyhow::{Context, Result, bail, ensure};

use crate::data::rating::{Judgements, Rating, Remark};

const COLUMNS: [&str; 8] = ["item", "rater", "dimension", "score", "note", "tags", "correction", "rated_at"];
const FORMULA_STARTS: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];
const MISSING: [&str; 7] = ["", ".", "-", "na", "n/a", "nan", "null"];

/// What the rows of a bare table of scores are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Rows {
    Items,
    Raters,
}

fn guarded(text: &str) -> String {
    if text.starts_with(FORMULA_STARTS) { format!("'{text}") } else { text.to_owned() }
}

fn unguarded(text: &str) -> String {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(text).to_owned()
}

/// A remark gets a row of its own, with no dimension or score.
pub fn write(judgements: &Judgements, out: impl Write) -> Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    writer.write_record(COLUMNS)?;
    // With a letter in front, a spreadsheet will not round the time.
    let time = |at: &i64| format!("t{at}");
    for Rating { item, rater, dimension, score, at } in &judgements.ratings {
        writer.write_record([
            &guarded(item),
            &guarded(rater),
            &guarded(dimension),
            &score.to_string(),
            "",
            "",
            "",
            &time(at),
        ])?;
    }
    for Remark { item, rater, note, tags, correction, at } in &judgements.remarks {
        writer.write_record([item, rater, "", "", note, tags, correction, &time(at)].map(guarded))?;
    }
    Ok(writer.flush()?)
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = (u64, Vec<String>)> {
    let reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let rows = reader.into_records().map_while(Result::ok);
    let rows = rows
        .map(|row| (row.position().map_or(0, csv::Position::line), row.iter().map(str::to_owned).collect::<Vec<_>>()));
    rows.filter(|(_, cells)| cells.iter().any(|cell| !cell.trim().is_empty()))
}

fn score(cell: &str) -> Result<Option<f64>> {
    let cell = cell.trim().trim_start_matches('\'').replace('−', "-");
    if MISSING.contains(&cell.to_lowercase().as_str()) {
        return Ok(None);
    }
    let score = cell.replace(',', ".").parse().ok().filter(|score: &f64| score.is_finite());
    score.map(Some).with_context(|| format!("the score `{cell}` is not a number"))
}

/// The header may follow a title, and its columns may come in any order and letter case.
pub fn read(text: &str) -> Result<Judgements> {
    let header = |delimiter: u8| {
        rows(text, delimiter).take(20).find_map(|(line, cells)| {
            let names: Vec<_> = cells.iter().map(|cell| cell.trim().to_lowercase()).collect();
            COLUMNS[..4]
                .iter()
                .all(|&wanted| names.iter().any(|name| name == wanted))
                .then_some((delimiter, line, names))
        })
    };
    let Some((delimiter, header_line, names)) = b",;\t|".iter().find_map(|&delimiter| header(delimiter)) else {
        bail!("it has no header with item, rater, dimension and score; for a bare table of scores, pass --rows");
    };
    let columns: HashMap<_, _> =
        names.iter().map(String::as_str).enumerate().rev().map(|(index, name)| (name, index)).collect();
    let (mut judgements, mut seen) = (Judgements::default(), HashMap::new());
    for (line, cells) in rows(text, delimiter).filter(|&(line, _)| line > header_line) {
        let raw = |name: &str| columns.get(name).and_then(|&index| cells.get(index)).map_or("", String::as_str);
        let cell = |name: &str| unguarded(raw(name).trim());
        if cell("item").eq_ignore_ascii_case("item") && cell("score").eq_ignore_ascii_case("score") {
            continue;
        }
        let mut take = || {
            ensure!(
                cells[names.len().min(cells.len())..].iter().all(|extra| extra.trim().is_empty()),
                "it has more cells than the header"
            );
            let (item, rater, dimension) = (cell("item"), cell("rater"), cell("dimension").to_lowercase());
            let at = cell("rated_at").trim_start_matches('t').parse().unwrap_or(0);
            let (note, tags, correction) = (cell("note"), cell("tags"), unguarded(raw("correction")));
            let (score, is_remark) = (
                score(raw("score"))?,
                dimension.is_empty() && at > 0 || [&note, &tags, &correction].iter().any(|text| !text.is_empty()),
            );
            ensure!(
                !item.is_empty() && !rater.is_empty() || score.is_none() && !is_remark,
                "it lacks its item or rater"
            );
            if let Some(score) = score {
                ensure!(!dimension.is_empty(), "it lacks its dimension");
                let earlier = seen.insert((item.clone(), rater.clone(), dimension.clone(), at), (score, line));
                if let Some((other, other_line)) = earlier.filter(|&(other, _)| other != score) {
                    bail!("{rater} scores {item} {score} here and {other} on line {other_line}; remove one");
                }
                judgements.ratings.push(Rating { item: item.clone(), rater: rater.clone(), dimension, score, at });
            }
            judgements.remarks.extend(is_remark.then_some(Remark { item, rater, note, tags, correction, at }));
            Ok(())
        };
        take().with_context(|| format!("line {line}"))?;
    }
    Ok(judgements)
}

/// A table of scores. If its first cell is not one, the first row and column are labels.
pub fn read_table(text: &str, layout: Rows) -> Result<Vec<Rating>> {
    let first = text.lines().find(|line| !line.trim().is_empty()).context("the file is empty")?;
    let table: Vec<_> = match b";\t,".iter().find(|delimiter| first.as_bytes().contains(delimiter)) {
        Some(&delimiter) => rows(text, delimiter).collect(),
        None => (1..)
            .zip(text.lines().map(|line| line.split_whitespace().map(str::to_owned).collect::<Vec<_>>()))
            .filter(|(_, cells)| !cells.is_empty())
            .collect(),
    };
    let (_, top) = table.first().context("the file has no rows")?;
    let labels = usize::from(score(&top[0]).is_err());
    ensure!(labels == 0 || top.iter().collect::<HashSet<_>>().len() == top.len(), "two columns have the same label");
    let mut ratings = Vec::new();
    for (row, (line, cells)) in table.iter().enumerate().skip(labels) {
        ensure!(cells.len() == top.len(), "line {line} has {} cells, and the first has {}", cells.len(), top.len());
        for (column, cell) in cells.iter().enumerate().skip(labels) {
            let label = |own: &String, place: usize| if labels == 1 { own.clone() } else { (place + 1).to_string() };
            let (across, down) = (label(&cells[0], row), label(&top[column], column));
            let (item, rater) = if layout == Rows::Items { (across, down) } else { (down, across) };
            let score = score(cell).with_context(|| format!("line {line}"))?;
            ratings.extend(score.map(|score| Rating { item, rater, dimension: "score".into(), score, at: 0 }));
        }
    }
    Ok(ratings)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_looks_like_a_formula_is_written_as_text_and_read_back_whole() {
        let remark = Remark {
            item: "i1".into(),
            rater: "@al".into(),
            note: "=1+1".into(),
            tags: "'x".into(),
            correction: "-a,\n\"b\" ".into(),
            at: 7,
        };
        let rating = Rating { item: "i1".into(), rater: "@al".into(), dimension: "realism".into(), score: 4.0, at: 5 };
        let (judgements, mut bytes) =
            (Judgements { ratings: vec![rating], remarks: vec![remark], tags: Vec::new() }, Vec::new());
        write(&judgements, &mut bytes).unwrap();
        let text = String::from_utf8(bytes).unwrap();
        assert!(text.contains("'@al,,,'=1+1,"), "{text}");
        assert_eq!(read(&text).unwrap(), judgements);
    }

    #[test]
    fn spreadsheets_dialects_read_alike_and_mistakes_name_their_line() {
        let clean = read("item,rater,dimension,score\na,al,realism,3.5\n").unwrap();
        for text in [
            "sep=;\nRound 2;;;\n\n Score ;ITEM;Rater;Dimension;\n3,5;a;al;Realism;\n;;;;\n;b;al;realism\n",
            "item\trater\tdimension\tscore\na\tal\trealism\t3.50",
        ] {
            assert_eq!(read(text).unwrap(), clean);
        }
        for (row, cause) in [
            ("a,al,realism,good", "`good` is not a number"),
            ("a,al,realism,2", "on line 2"),
            ("b,al,realism,3,5", "more cells"),
        ] {
            let message =
                format!("{:#}", read(&format!("item,rater,dimension,score\na,al,realism,3\n{row}")).unwrap_err());
            assert!(message.starts_with("line 3") && message.contains(cause), "{message}");
        }
    }
}
