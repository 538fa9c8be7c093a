//! `maskworld import` and `maskworld replay`: logs in, and the model's predictions beside them.

use std::collections::{BTreeSet, HashMap};
use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde_json::json;

use super::options::PlayOptions;
use super::progress::download_meter;
use crate::episode::diff::Diff;
use crate::episode::step::Judge;
use crate::episode::take_step;
use crate::formats::inference::{Inferrer, nodes};
use crate::formats::logs::records::{Record, each_record};
use crate::formats::logs::{self, Log};
use crate::formats::native::Archive;
use crate::loader::LazyModel;
use crate::scenario::Scenario;
use crate::scenario::load::ScenarioCopy;
use crate::store::{Store, home};
use crate::text::{digest, printable};

/// A transaction is kept short, so that a playground on the same store never waits long.
const BYTES_PER_WRITE: usize = 4 << 20;
const NODES_PER_WRITE: usize = 4000;

#[derive(clap::Args)]
pub struct ImportArguments {
    /// Logs in any supported format, or our own exports
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The scenario that the logs were recorded in [default: infer one]
    #[arg(long)]
    scenario: Option<String>,
    /// That scenario's state file, wherever it lies
    #[arg(long, value_name = "FILE", requires = "scenario")]
    state: Option<PathBuf>,
}

#[derive(Default, Serialize)]
struct Totals {
    trajectories: usize,
    steps: usize,
    already_imported: usize,
    skipped: usize,
    calls_without_reply: usize,
    formats: BTreeSet<&'static str>,
}

struct Import {
    store: Store,
    scenario: Option<Arc<ScenarioCopy>>,
    totals: Totals,
    waiting: Vec<Archive>,
    /// The share of one write that `waiting` fills.
    load: f64,
}

pub fn import(arguments: &ImportArguments, json: bool, out: &mut impl Write) -> Result<()> {
    let open = |name: &String| ScenarioCopy::of(&Scenario::open(name, arguments.state.as_deref())?).map(Arc::new);
    let scenario = arguments.scenario.as_ref().map(open).transpose()?;
    let mut import =
        Import { store: Store::open(&home()?)?, scenario, totals: Totals::default(), waiting: Vec::new(), load: 0.0 };
    let mut unread = 0;
    for file in &arguments.files {
        if let Err(error) = import.file(file).with_context(|| file.display().to_string()) {
            // The store's trouble, unlike a file's, would only repeat.
            ensure!(
                !error.chain().any(|cause| cause.is::<rusqlite::Error>()),
                error.context("the import stopped; run it again to go on")
            );
            super::report(&error);
            unread += 1;
        }
    }
    let Totals { trajectories, steps, already_imported, skipped, calls_without_reply, formats } = &import.totals;
    if json {
        writeln!(out, "{}", json!(import.totals))?;
    } else {
        let notes = [
            (already_imported, "imported before"),
            (skipped, "records skipped"),
            (calls_without_reply, "calls had no reply"),
        ];
        let notes: String =
            notes.iter().filter(|(count, _)| **count > 0).map(|(count, what)| format!("; {count} {what}")).collect();
        let formats = formats.iter().map(|format| format!(" [{format}]")).collect::<String>();
        writeln!(out, "imported {trajectories} trajectories with {steps} steps{formats}{notes}")?;
    }
    ensure!(unread == 0, "{unread} of {} could not be imported", arguments.files.len());
    Ok(())
}

struct FileImport {
    inferrer: Inferrer,
    /// How often each log has come up, so that a file's own repeats are all kept.
    repeats: HashMap<String, u32>,
    /// In an HTTP recording each request repeats the one before, so a log waits to see if the next extends it.
    held: Option<(Log, String)>,
    readable: usize,
}

impl Import {
    fn file(&mut self, path: &Path) -> Result<()> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let stem = name.split('.').find(|part| !part.trim().is_empty()).unwrap_or("log");
        let mut file = FileImport { inferrer: Inferrer::new(stem), repeats: HashMap::new(), held: None, readable: 0 };
        each_record(std::fs::File::open(path)?, &mut |record| {
            let place = record.place.clone();
            if let Err(error) = self.record(record, &name, &mut file) {
                self.totals.skipped += 1;
                eprintln!("{}", printable(&format!("skipped {}: {place}: {error:#}", path.display())));
            }
            if self.load >= 1.0 { self.flush() } else { Ok(()) }
        })?;
        file.held.take().map(|(log, label)| self.log(&log, label, &mut file)).transpose()?;
        self.flush()?;
        ensure!(file.readable > 0, "it holds no log that maskworld can read");
        Ok(())
    }

    fn record(&mut self, Record { place, value, around }: Record, name: &str, file: &mut FileImport) -> Result<()> {
        let value = value?;
        if Archive::is_row(&value) {
            let archive = Archive::from_row(value)?;
            self.totals.formats.insert("native");
            file.readable += 1;
            self.queue(archive, BYTES_PER_WRITE / 16);
            return Ok(());
        }
        for log in logs::read(&value, around)? {
            file.readable += 1;
            let label = format!("{name}, {place} {}", log.label).trim().to_owned();
            if let Some((held, label)) = file.held.take().filter(|(held, _)| !log.events.starts_with(&held.events)) {
                self.log(&held, label, file)?;
            }
            match value.get("request") {
                Some(_) => file.held = Some((log, label)),
                None => self.log(&log, label, file)?,
            }
        }
        Ok(())
    }

    fn log(&mut self, log: &Log, label: String, file: &mut FileImport) -> Result<()> {
        let content = serde_json::to_vec(log)?;
        let mut uid = digest(&content)[..24].to_owned();
        let repeats = file.repeats.entry(uid.clone()).and_modify(|count| *count += 1).or_default();
        if *repeats > 0 {
            uid = format!("{uid}-{repeats}");
        }
        if let Some(scenario) = &self.scenario {
            uid = format!("{uid}-{}", &scenario.digest[..8]);
        }
        let scenario = self.scenario.clone().map_or_else(|| file.inferrer.scenario(log), Ok)?;
        let nodes = nodes(log);
        let steering = nodes.iter().rev().find_map(|node| node.entry.as_call()).map(|(step, _)| step.steering.clone());
        self.totals.formats.insert(log.format);
        self.totals.calls_without_reply += log.exchanges().filter(|exchange| exchange.reply.is_none()).count();
        let (head, steering) = (nodes.len().checked_sub(1), steering.unwrap_or_default());
        self.queue(
            Archive { uid, label, scenario, nodes, head, steering, judgements: Default::default() },
            content.len(),
        );
        Ok(())
    }

    fn queue(&mut self, archive: Archive, bytes: usize) {
        self.load += (bytes as f64 / BYTES_PER_WRITE as f64).max(archive.nodes.len() as f64 / NODES_PER_WRITE as f64);
        self.waiting.push(archive);
    }

    fn flush(&mut self) -> Result<()> {
        let added = self.store.add(&self.waiting)?;
        for (archive, is_new) in self.waiting.drain(..).zip(added) {
            let steps = archive
                .nodes
                .iter()
                .filter_map(|node| node.entry.as_call())
                .filter(|(step, _)| step.judge != Judge::Context);
            if is_new {
                (self.totals.trajectories, self.totals.steps) =
                    (self.totals.trajectories + 1, self.totals.steps + steps.count());
            } else {
                self.totals.already_imported += 1;
            }
        }
        self.load = 0.0;
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct ReplayArguments {
    /// A stored trajectory's number, as the picker and the library show it
    trajectory: i64,
    #[command(flatten)]
    options: PlayOptions,
}

pub fn replay(
    ReplayArguments { trajectory, options }: &ReplayArguments,
    json: bool,
    out: &mut impl Write,
) -> Result<()> {
    ensure!(
        options.steer.is_empty() && !options.needs_scenario(),
        "a replay is not steered; branch from it in the playground"
    );
    let ((trajectory, _), settings) = (Store::open(&home()?)?.reopen(*trajectory)?, options.settings()?);
    let (mut model, mut replayed) = (LazyModel::new(&options.model, download_meter()), 0);
    for (node, entry) in trajectory.nodes().iter().map(|node| &node.entry).enumerate() {
        let Some((step, revision)) = entry.as_call().filter(|(step, _)| step.judge == Judge::Log) else { continue };
        let moment = trajectory.moment_before(node)?;
        let (predicted, observation) =
            take_step(&moment, &step.action, &settings, &mut model, &mut |_, _| ControlFlow::Continue(()))?;
        let (recorded, text) = (revision.observation.text(), observation.text());
        let diff = Diff::new(&recorded, &text);
        if json {
            let (action, steps, findings) =
                (step.action.to_string(), predicted.denoising_steps(), &observation.findings);
            let line = json!({"action": action, "recorded": recorded, "predicted": text, "diff": diff, "steps": steps, "findings": findings});
            writeln!(out, "{line}")?;
        } else {
            let differences = diff
                .differences
                .iter()
                .take(10)
                .map(|difference| format!("\n  {}", difference.describe(&recorded, &text)));
            let report = format!(
                "> {}\n  {} of {} match{}",
                step.action,
                diff.matching,
                diff.fields,
                differences.collect::<String>()
            );
            writeln!(out, "{}\n", printable(&report))?;
        }
        out.flush()?;
        replayed += 1;
    }
    ensure!(replayed > 0, "this trajectory has no recorded step");
    Ok(())
}
