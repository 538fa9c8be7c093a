//! `maskworld import`: streams log files into the store.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde_json::json;

use super::skipped::Skipped;
use crate::data::formats::inference::{Inferrer, nodes, recording};
use crate::data::formats::logs::Log;
use crate::data::formats::logs::file::{Found, each_log};
use crate::data::formats::native::Archive;
use crate::data::store::{Store, home};
use crate::sim::episode::step::Judge;
use crate::sim::scenario::Scenario;
use crate::sim::scenario::load::ScenarioCopy;
use crate::sim::text::{counted, digest};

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
    logs_without_steps: usize,
    /// By what they are.
    omissions: BTreeMap<String, usize>,
    formats: BTreeSet<&'static str>,
}

/// Takes a batch, and says for each whether it was new.
type Sink<'a> = &'a mut dyn FnMut(&[Archive]) -> Result<Vec<bool>>;

struct Import<'a> {
    sink: Sink<'a>,
    scenario: Option<Arc<ScenarioCopy>>,
    totals: Totals,
    waiting: Vec<Archive>,
    /// The share of one write that `waiting` fills.
    load: f64,
}

pub fn import(arguments: &ImportArguments, json: bool, out: &mut impl Write) -> Result<()> {
    let open = |name: &String| ScenarioCopy::of(&Scenario::open(name, arguments.state.as_deref())?).map(Arc::new);
    let scenario = arguments.scenario.as_ref().map(open).transpose()?;
    let mut store = Store::open(&home()?)?;
    let mut add = |archives: &[Archive]| store.add(archives);
    let mut import = Import::new(&mut add, scenario);
    let mut unread = 0;
    for file in &arguments.files {
        if let Err(error) = import.file(file).with_context(|| file.display().to_string()) {
            // The store's trouble, unlike a file's, would only repeat.
            ensure!(
                !error.chain().any(|cause| cause.is::<rusqlite::Error>()),
                error.context("the import stopped; run it again to go on")
            );
            super::progress::report(&error);
            unread += 1;
        }
    }
    let Totals {
        trajectories, steps, already_imported, skipped, calls_without_reply, logs_without_steps, formats, ..
    } = &import.totals;
    if json {
        writeln!(out, "{}", json!(import.totals))?;
    } else {
        let notes = [
            (already_imported, format!("{already_imported} imported before")),
            (skipped, format!("{} skipped", counted(*skipped, "record"))),
            (calls_without_reply, format!("{} had no reply", counted(*calls_without_reply, "call"))),
            (logs_without_steps, format!("{} gave no steps", counted(*logs_without_steps, "log"))),
        ];
        let notes: String =
            notes.iter().filter(|(count, _)| **count > 0).map(|(_, note)| format!("; {note}")).collect();
        let formats = formats.iter().map(|format| format!(" [{format}]")).collect::<String>();
        writeln!(
            out,
            "imported {} with {}{formats}{notes}",
            counted(*trajectories, "trajectory"),
            counted(*steps, "step")
        )?;
    }
    ensure!(unread == 0, "{unread} of {} could not be imported", arguments.files.len());
    Ok(())
}

/// Reads logs as an import does, and leaves the store alone.
pub fn read(files: &[PathBuf], scenario: Option<Arc<ScenarioCopy>>) -> Result<Vec<Archive>> {
    let mut all = Vec::new();
    let mut keep = |archives: &[Archive]| {
        all.extend_from_slice(archives);
        Ok(vec![true; archives.len()])
    };
    let mut import = Import::new(&mut keep, scenario);
    files.iter().try_for_each(|file| import.file(file).with_context(|| file.display().to_string()))?;
    Ok(all)
}

/// The same for logs as they were recorded, with their rewards. Our own exports have none, and are passed over.
pub fn logs(files: &[PathBuf]) -> Result<Vec<Log>> {
    let mut all = Vec::new();
    for file in files {
        let mut skipped = Skipped::new(file);
        let keep = &mut |found| {
            match found {
                Found::Log(log, _) => {
                    skipped.omissions_of(&log);
                    all.push(*log);
                }
                Found::Unreadable { place, why } => skipped.record(&place, &why),
                Found::Archive(_) => {}
            }
            Ok(())
        };
        each_log(file, keep).with_context(|| file.display().to_string())?;
    }
    Ok(all)
}

struct FileImport {
    inferrer: Inferrer,
    /// How often each log has come up, so that a file's own repeats are all kept.
    repeats: HashMap<String, u32>,
}

impl<'a> Import<'a> {
    fn new(sink: Sink<'a>, scenario: Option<Arc<ScenarioCopy>>) -> Self {
        Self { sink, scenario, totals: Totals::default(), waiting: Vec::new(), load: 0.0 }
    }

    fn file(&mut self, path: &Path) -> Result<()> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let stem = name.split('.').find(|part| !part.trim().is_empty()).unwrap_or("log");
        let mut file = FileImport { inferrer: Inferrer::new(stem), repeats: HashMap::new() };
        let mut skipped = Skipped::new(path);
        let read = each_log(path, &mut |found| {
            let taken = match found {
                Found::Archive(archive) => {
                    self.totals.formats.insert("native");
                    self.queue(*archive, BYTES_PER_WRITE / 16);
                    Ok(())
                }
                Found::Log(log, place) => {
                    let label = format!("{name}, {place} {}", log.label).trim().to_owned();
                    self.log(&log, label, &mut file).map(|()| skipped.omissions_of(&log)).map_err(|why| (place, why))
                }
                Found::Unreadable { place, why } => Err((place, why)),
            };
            if let Err((place, why)) = taken {
                self.totals.skipped += 1;
                skipped.record(&place, &why);
            }
            if self.load >= 1.0 { self.flush() } else { Ok(()) }
        });
        skipped.tool_notes = file.inferrer.notes;
        for (omission, count) in &skipped.omissions {
            *self.totals.omissions.entry(omission.to_string()).or_default() += count;
        }
        // What was read before a file broke off is kept.
        self.flush().and(read)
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
        self.totals.logs_without_steps += usize::from(log.steps() == 0);
        let (head, steering) = (nodes.len().checked_sub(1), steering.unwrap_or_default());
        self.queue(
            Archive {
                uid,
                label,
                scenario,
                nodes,
                head,
                steering,
                judgements: Default::default(),
                recording: Some(recording(log)),
                notes: Default::default(),
                reward: None,
            },
            content.len(),
        );
        Ok(())
    }

    fn queue(&mut self, archive: Archive, bytes: usize) {
        self.load += (bytes as f64 / BYTES_PER_WRITE as f64).max(archive.nodes.len() as f64 / NODES_PER_WRITE as f64);
        self.waiting.push(archive);
    }

    fn flush(&mut self) -> Result<()> {
        let added = (self.sink)(&self.waiting)?;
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
