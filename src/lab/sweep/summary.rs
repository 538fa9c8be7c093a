//! A sweep's rows as a table, a bar chart or CSV.

use std::collections::HashSet;
use std::io::Write;

use anyhow::Result;
use indexmap::IndexMap;
use serde_json::json;
use strum::VariantArray;
use unicode_width::UnicodeWidthStr;

use super::SweepRow;
use crate::data::formats::ratings::guarded;
use crate::data::rating::mean;
use crate::lab::plot::{Point, variety_against_validity};
use crate::lab::token_table::{Reply, cell_text, columns_of};
use crate::sim::text::{abbreviate, name_of};
use crate::sim::world::Outcome;

const BAR_CELLS: f64 = 30.0;
const LABEL_LETTERS: usize = 28;

/// Each is a mean over calls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumMessage, strum::IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Measure {
    /// The share that failed
    Errors,
    Findings,
    /// The share with no finding and no token under one in a thousand
    Valid,
    /// Different valid replies to one call
    Distinct,
    Passes,
    #[default]
    Seconds,
}

impl Measure {
    fn of(self, rows: &[&SweepRow]) -> f64 {
        let each = |figure: fn(&SweepRow) -> f64| mean(rows.iter().map(|row| figure(row))).unwrap_or_default();
        match self {
            Self::Errors => each(|row| f64::from(row.line.outcome == Outcome::Error)),
            Self::Findings => each(|row| row.line.open_findings() as f64),
            Self::Valid => each(|row| f64::from(is_valid(row))),
            Self::Distinct => {
                let calls: HashSet<_> = rows.iter().map(|row| row.call).collect();
                different_valid_replies(rows) as f64 / calls.len() as f64
            }
            Self::Passes => each(|row| row.line.passes as f64),
            Self::Seconds => each(|row| row.seconds),
        }
    }
}

fn is_valid(row: &SweepRow) -> bool {
    row.line.valid.unwrap_or(row.line.open_findings() == 0)
}

fn different_valid_replies(rows: &[&SweepRow]) -> usize {
    let valid = rows.iter().filter(|row| is_valid(row));
    valid.map(|row| (row.call, &row.line.observation)).collect::<HashSet<_>>().len()
}

/// `settings.steer` is only the grid's directive, and others may come from the options or the scenario.
fn fired(row: &SweepRow) -> String {
    Vec::from_iter(row.line.fired.iter().map(|firing| firing.directive.to_string())).join(" | ")
}

/// The settings, then the row's plain figures.
fn fields(row: &SweepRow) -> IndexMap<String, String> {
    let SweepRow { call, line, written_by, tokens, seconds, .. } = row;
    let figures = [
        ("call", json!(call)),
        ("action", json!(line.action)),
        ("outcome", json!(line.outcome)),
        ("observation", json!(line.observation)),
        ("written_by", json!(written_by)),
        ("findings", json!(line.open_findings())),
        ("passes", json!(line.passes)),
        ("tokens", json!(tokens)),
        ("seconds", json!(seconds)),
        ("reward", json!(line.reward)),
        ("fired", json!(fired(row))),
    ];
    let all = columns_of(&row.settings).into_iter().chain(figures.map(|(name, value)| (name.to_owned(), value)));
    all.map(|(name, value)| (name, cell_text(value))).collect()
}

/// The row's value on each of these axes.
pub fn label(row: &SweepRow, axes: &[&str]) -> Vec<String> {
    let fields = fields(row);
    let value = |&axis: &&str| match fields.get(axis).map(String::as_str) {
        Some("") | None => if axis == "steer" { "none" } else { "default" }.to_owned(),
        Some(value) => abbreviate(value, LABEL_LETTERS),
    };
    axes.iter().map(value).collect()
}

fn aligned(rows: &[Vec<String>], from_left: usize) -> Vec<String> {
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let cell = |(column, text): (usize, &String)| {
        let padding = " ".repeat(widths[column] - text.width());
        if column < from_left { format!("{text}{padding}") } else { format!("{padding}{text}") }
    };
    rows.iter()
        .map(|row| row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ").trim_end().to_owned())
        .collect()
}

/// The table, then the chart. Seeds are pooled, unless nothing else varies.
pub fn report(rows: &[SweepRow], axes: &[&str], charted: Measure) -> [Vec<String>; 2] {
    let pools_seeds = axes.len() > 1 && axes.contains(&"seed");
    let axes: Vec<_> = axes.iter().copied().filter(|&axis| axis != "seed" || axes.len() == 1).collect();
    let mut groups: IndexMap<_, Vec<_>> = IndexMap::new();
    for row in rows {
        let fields = fields(row);
        groups.entry(axes.iter().map(|&axis| fields.get(axis).cloned()).collect::<Vec<_>>()).or_default().push(row);
    }
    let measures = Measure::VARIANTS;
    let heading = axes.iter().map(|&axis| axis.to_owned()).chain(["calls".into()]).chain(measures.iter().map(name_of));
    let figures = groups.values().map(|rows| {
        let figures = measures.iter().map(|measure| format!("{:.2}", measure.of(rows)));
        label(rows[0], &axes).into_iter().chain([rows.len().to_string()]).chain(figures).collect()
    });
    let table: Vec<Vec<_>> = std::iter::once(heading.collect()).chain(figures).collect();

    let most = groups.values().map(|rows| charted.of(rows)).fold(f64::MIN_POSITIVE, f64::max);
    let bars = groups.values().map(|rows| {
        let figure = charted.of(rows);
        let bar = "█".repeat((BAR_CELLS * figure / most).round() as usize);
        vec![label(rows[0], &axes).join(", "), format!("{bar} {figure:.2}")]
    });
    let mut chart = vec![name_of(&charted)];
    chart.extend(aligned(&bars.collect::<Vec<_>>(), 2));
    if pools_seeds {
        let point = |rows: &Vec<&SweepRow>| Point {
            label: label(rows[0], &axes).join(", "),
            validity: Measure::Valid.of(rows),
            variety: different_valid_replies(rows) as f64
                / rows.iter().filter(|row| is_valid(row)).count().max(1) as f64,
        };
        chart.push(String::new());
        chart.extend(variety_against_validity(&groups.values().map(point).collect::<Vec<_>>()));
    }
    [aligned(&table, axes.len()), chart]
}

/// `None` for a row that was played without its tokens.
pub fn tokens_of(row: &SweepRow) -> Option<Reply<'_>> {
    let mut columns = columns_of(&row.settings);
    columns.insert("call".into(), row.call.into());
    columns.insert("action".into(), row.line.action.clone().into());
    columns.insert("fired".into(), fired(row).into());
    columns.insert("written_by".into(), row.written_by.clone().into());
    columns.insert("outcome".into(), json!(row.line.outcome));
    columns.insert("valid".into(), is_valid(row).into());
    Some(Reply { columns, tokens: row.committed.as_ref()? })
}

pub fn write_csv(rows: &[SweepRow], out: impl Write) -> Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    if let Some(first) = &rows.first() {
        writer.write_record(fields(first).keys())?;
    }
    for row in rows {
        writer.write_record(fields(row).values().map(|text| guarded(text)))?;
    }
    Ok(writer.flush()?)
}
