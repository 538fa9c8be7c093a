//! `maskworld sweep`: the same calls over a grid of settings.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::options::PlayOptions;
use super::probe::watch;
use super::progress::{Meter, download_meter};
use super::run::read_lines;
use crate::lab::probe::Models;
use crate::lab::sweep::journal::SweepJournal;
use crate::lab::sweep::summary::{Measure, report, tokens_of, write_csv};
use crate::lab::sweep::{Cell, Grid, Sweep};
use crate::lab::token_table;
use crate::model::loader::LazyModel;
use crate::prompt::Cancelled;
use crate::sim::episode::EpisodeState;
use crate::sim::text::{digest, printable};

#[derive(clap::Args)]
pub struct SweepArguments {
    /// A built-in scenario's name or a scenario file
    scenario: String,
    /// What to vary: seed=0..4, grounding=state,schema, order, temperature, threshold, quota, model=A,B, or
    /// 'steer=none|fail timeout'
    #[arg(long, required = true, value_name = "NAME=VALUES", num_args = 1..)]
    vary: Vec<String>,
    /// Play these in each cell
    #[arg(long, value_name = "ACTION", num_args = 1.., required_unless_present = "demo")]
    action: Vec<String>,
    /// Play the scenario's demo first
    #[arg(long)]
    demo: bool,
    /// Add a JSON line to this file for each call. Cells that it holds already are not played again
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print the rows as CSV, in place of the table and the chart
    #[arg(long)]
    csv: bool,
    /// Print a row for each token that the model wrote, as CSV or with --json as JSON lines
    #[arg(long)]
    tokens: bool,
    /// What the chart shows
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    chart: Measure,
    #[command(flatten)]
    options: PlayOptions,
}

fn stopped(error: anyhow::Error, done: usize, cells: usize, arguments: &SweepArguments) -> anyhow::Error {
    let rest = if arguments.out.is_some() { "the same command goes on" } else { "--out FILE would keep them" };
    let error = if error.is::<Cancelled>() { anyhow::anyhow!("interrupted") } else { error };
    error.context(format!("stopped after {done} of {cells} cells; {rest}"))
}

pub fn sweep(arguments: &SweepArguments, json: bool, out: &mut impl Write) -> Result<()> {
    let SweepArguments { options, .. } = arguments;
    let grid = Grid::parse(&arguments.vary.join(" "))?;
    ensure!(!json || !arguments.csv, "choose --json or --csv");
    let start = EpisodeState::start(Arc::new(options.open(&arguments.scenario)?));
    let scenario = &start.scenario;
    let base = options.settings_for(&start.scenario)?;
    options.model.check()?;
    let texts: Vec<_> = scenario.demo.iter().filter(|_| arguments.demo).chain(&arguments.action).collect();
    let lines = read_lines(texts.iter().copied(), scenario)?;
    let sweep = Sweep { start: &start, lines: &lines, base: &base, keeps_tokens: arguments.tokens };
    let cells = grid.cells();
    sweep.check(&grid)?;

    let directives: Vec<_> = scenario.directives.iter().map(ToString::to_string).collect();
    let model =
        serde_json::json!([options.model.model, options.model.adapter, format!("{:?}", options.model.precision)]);
    let setup = serde_json::json!([scenario.source.digest, directives, texts, model]).to_string();
    let setup = digest(setup.as_bytes())[..16].to_owned();
    let mut journal = SweepJournal::open(arguments.out.as_deref(), setup, sweep.calls())?;
    let mut models = LazyModel::new(&options.model, download_meter());
    let mut meter = Meter::new();
    let mut rows = Vec::new();
    let mut done = 0;
    for seeds in cells.chunk_by(Cell::differs_only_in_seed) {
        let model = models.get(seeds[0].named_model())?;
        for batch in seeds.chunks(model.batch_size()) {
            let settings: Vec<_> = batch.iter().map(|cell| sweep.settings_of(cell, model)).collect();
            let missing =
                batch.iter().zip(&settings).filter(|(_, settings)| journal.rows_of(settings).next().is_none());
            let missing: Vec<_> = missing.map(|(cell, _)| cell).collect();
            let played = sweep.play(&missing, model, &mut || watch(&mut meter, "cells", done, cells.len()));
            for of_cell in played.map_err(|error| stopped(error, done, cells.len(), arguments))? {
                journal.add(of_cell.into_iter().map(|(row, _)| row).collect())?;
            }
            rows.extend(settings.iter().flat_map(|settings| journal.rows_of(settings)).cloned());
            done += batch.len();
        }
    }
    drop(meter);
    if arguments.tokens {
        let replies = rows.iter().map(tokens_of).collect::<Option<Vec<_>>>();
        let replies = replies.context("--out holds cells that were played without --tokens; name a new file")?;
        return token_table::write(replies.into_iter(), json, out);
    }
    if arguments.csv {
        return write_csv(&rows, out);
    }
    let summary = || report(&rows, &grid.axis_names(), arguments.chart).map(|lines| lines.join("\n") + "\n").join("\n");
    Ok(write!(out, "{}", if json { journal.text(&rows)? } else { printable(&summary()) })?)
}
