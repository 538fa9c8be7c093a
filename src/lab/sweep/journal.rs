//! A sweep's rows as JSON lines, written as each cell ends, so that a stopped sweep can go on.

use std::fs::{File, OpenOptions};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{CellSettings, SweepRow};
use crate::sim::text::{check_version, read_file, write_file};

const FORMAT_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Line {
    #[serde(flatten)]
    row: SweepRow,
    version: u32,
    sweep: String,
}

pub struct SweepJournal {
    /// A digest of the scenario, the calls and the model.
    setup: String,
    file: Option<File>,
    rows: Vec<SweepRow>,
}

impl SweepJournal {
    /// A file that was made with another `setup` is left as it is. A cell with fewer rows than `calls` is dropped.
    pub fn open(path: Option<&Path>, setup: String, calls: usize) -> Result<Self> {
        let mut journal = Self { setup, file: None, rows: Vec::new() };
        let Some(path) = path else { return Ok(journal) };
        let mut open = || {
            let text = if path.exists() { read_file(path)? } else { String::new() };
            for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()) {
                let json: serde_json::Value = match serde_json::from_str(line) {
                    // The sweep was killed as it wrote this line.
                    Err(error) if error.is_eof() && text.ends_with(line) && line.starts_with("{\"settings\"") => break,
                    read => read.with_context(|| format!("line {number}"))?,
                };
                ensure!(json["sweep"].is_string(), "line {number} is no row of `maskworld sweep`");
                check_version("sweep", json["version"].as_u64(), FORMAT_VERSION)?;
                ensure!(json["sweep"] == journal.setup, "it is a sweep of another scenario, model or list of calls");
                journal.rows.push(serde_json::from_str::<Line>(line).with_context(|| format!("line {number}"))?.row);
            }
            journal.rows.truncate(journal.rows.iter().rposition(|row| row.call == calls).map_or(0, |last| last + 1));
            write_file(path, journal.text(&journal.rows)?.as_bytes())?;
            anyhow::Ok(OpenOptions::new().append(true).open(path)?)
        };
        journal.file = Some(open().with_context(|| path.display().to_string())?);
        Ok(journal)
    }

    pub fn text(&self, rows: &[SweepRow]) -> Result<String> {
        let line = |row: &SweepRow| Line { row: row.clone(), version: FORMAT_VERSION, sweep: self.setup.clone() };
        rows.iter().map(|row| Ok(serde_json::to_string(&line(row))? + "\n")).collect()
    }

    pub fn rows_of(&self, settings: &CellSettings) -> impl Iterator<Item = &SweepRow> {
        self.rows.iter().filter(move |row| settings.is_met_by(&row.settings))
    }

    pub fn add(&mut self, rows: Vec<SweepRow>) -> Result<()> {
        let text = self.text(&rows)?;
        if let Some(file) = &mut self.file {
            file.write_all(text.as_bytes()).and_then(|()| file.sync_data())?;
        }
        self.rows.extend(rows);
        Ok(())
    }
}
