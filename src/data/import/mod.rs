//! Streams log files into trajectories, in batches that a store can take.

mod skipped;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use ignore::WalkBuilder;
use serde::Serialize;

use self::skipped::Skipped;
use crate::data::formats::logs::Log;
use crate::data::formats::logs::file::{Found, each_log};
use crate::data::formats::logs::mapped::{self, Paths};
use crate::data::formats::logs::routes::Routes;
use crate::data::formats::native::Archive;
use crate::data::formats::recording::Recording;
use crate::data::formats::steps::{log_of, nodes, recording};
use crate::data::learning::{Depth, Inferrer};
use crate::sim::episode::step::DecidedBy;
use crate::sim::scenario::Scenario;
use crate::sim::scenario::load::ScenarioCopy;
use crate::sim::text::digest;

/// A transaction is kept short, so that a playground on the same store never waits long.
const BYTES_PER_WRITE: usize = 4 << 20;
const NODES_PER_WRITE: usize = 4000;

#[derive(Default, Serialize)]
pub struct Totals {
    pub trajectories: usize,
    pub steps: usize,
    pub already_imported: usize,
    pub skipped: usize,
    pub calls_without_reply: usize,
    pub logs_without_steps: usize,
    pub outcomes_inferred: usize,
    /// By what they are.
    pub omissions: BTreeMap<String, usize>,
    pub formats: BTreeSet<&'static str>,
}

/// Takes a batch, and says for each whether it was new.
type Sink<'a> = &'a mut dyn FnMut(&[Archive]) -> Result<Vec<bool>>;

pub struct Import<'a> {
    sink: Sink<'a>,
    /// The one that the logs were recorded in, and its copy for the store.
    scenario: Option<(&'a Scenario, Arc<ScenarioCopy>)>,
    /// How much is learned for logs that have none.
    depth: Depth,
    routes: Routes,
    /// For a layout that the user has described.
    pub paths: Option<Paths>,
    pub totals: Totals,
    waiting: Vec<Archive>,
    /// The share of one write that `waiting` fills.
    load: f64,
}

/// A folder stands for every file in it, at any depth. Those may be anything, so one that is no log is only reported.
pub fn each_file(paths: &[PathBuf], mut read: impl FnMut(&Path) -> Result<()>) -> Result<()> {
    for path in paths {
        if !path.is_dir() {
            read(path).with_context(|| path.display().to_string())?;
            continue;
        }
        let mut has_log = false;
        for entry in WalkBuilder::new(path).standard_filters(false).hidden(true).sort_by_file_path(Ord::cmp).build() {
            let file = entry?.into_path();
            match file.is_file().then(|| read(&file)) {
                Some(Ok(())) => has_log = true,
                Some(Err(why)) if why.chain().any(|cause| cause.is::<rusqlite::Error>()) => return Err(why),
                Some(Err(why)) => Skipped::new(&file).record("the whole file", &why),
                None => {}
            }
        }
        anyhow::ensure!(has_log, "{}: no file in this folder is a log", path.display());
    }
    Ok(())
}

/// Reads logs as an import does, and leaves the store alone.
pub fn read(files: &[PathBuf], scenario: Option<&Scenario>, depth: Depth) -> Result<Vec<Archive>> {
    let mut all = Vec::new();
    let mut keep = |archives: &[Archive]| {
        all.extend_from_slice(archives);
        Ok(vec![true; archives.len()])
    };
    let mut import = Import { depth, ..Import::new(&mut keep, scenario)? };
    each_file(files, |file| import.file(file))?;
    Ok(all)
}

/// The same for logs as they were recorded, with their rewards. `spec` has the routes of any recorded requests.
pub fn logs(files: &[PathBuf], spec: Option<&Scenario>) -> Result<Vec<Log>> {
    let mut all = Vec::new();
    each_file(files, |file| {
        let mut skipped = Skipped::new(file);
        let keep = &mut |found| {
            match found {
                Found::Log(log, _) => {
                    skipped.omissions_of(&log);
                    all.push(*log);
                }
                Found::Unreadable { place, why } => skipped.record(&place, &why),
                Found::Archive(archive) => {
                    let Recording { reward, system_prompt: policy, .. } = archive.recording.unwrap_or_default();
                    all.push(Log {
                        reward,
                        policy,
                        name: Some(archive.scenario.name.clone()),
                        ..log_of(&archive.nodes)
                    });
                }
            }
            Ok(())
        };
        each_log(file, keep)
    })?;
    let mut routes = Routes::default();
    for log in &all {
        routes.learn(log);
    }
    for log in &mut all {
        routes.name_calls(log, spec);
    }
    Ok(all)
}

struct FileImport {
    inferrer: Inferrer,
    /// How often each log has come up, so that a file's own repeats are all kept.
    repeats: HashMap<String, u32>,
}

impl<'a> Import<'a> {
    pub fn new(sink: Sink<'a>, scenario: Option<&'a Scenario>) -> Result<Self> {
        let copy = scenario.map(ScenarioCopy::of).transpose()?.map(Arc::new);
        Ok(Self {
            sink,
            scenario: scenario.zip(copy),
            depth: Depth::Rules,
            routes: Routes::default(),
            paths: None,
            totals: Totals::default(),
            waiting: Vec::new(),
            load: 0.0,
        })
    }

    pub fn file(&mut self, path: &Path) -> Result<()> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let stem = name.split('.').find(|part| !part.trim().is_empty()).unwrap_or("log");
        let mut file = FileImport { inferrer: Inferrer::new(stem, self.depth), repeats: HashMap::new() };
        let mut skipped = Skipped::new(path);
        let paths = self.paths.clone();
        let take = &mut |found| {
            let taken = match found {
                Found::Archive(archive) => {
                    self.totals.formats.insert("native");
                    self.queue(*archive, BYTES_PER_WRITE / 16);
                    Ok(())
                }
                Found::Log(mut log, place) => {
                    // A log's own replies must not shape its calls, so its routes are learned only for later ones.
                    self.routes.name_calls(&mut log, self.scenario.as_ref().map(|(scenario, _)| *scenario));
                    self.routes.learn(&log);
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
        };
        let read = match &paths {
            Some(paths) => mapped::each_log(path, paths, take),
            None => each_log(path, take),
        };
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
        if let Some((_, scenario)) = &self.scenario {
            uid = format!("{uid}-{}", &scenario.digest[..8]);
        }
        let scenario = self.scenario.clone().map_or_else(|| file.inferrer.scenario(log), |(_, copy)| Ok(copy))?;
        let nodes = nodes(log);
        let steering = nodes.iter().rev().find_map(|node| node.entry.as_call()).map(|(step, _)| step.steering.clone());
        self.totals.formats.insert(log.format);
        self.totals.calls_without_reply += log.exchanges().filter(|exchange| exchange.reply.is_none()).count();
        self.totals.outcomes_inferred += log.exchanges().filter(|exchange| exchange.is_inferred).count();
        self.totals.logs_without_steps += usize::from(log.steps() == 0);
        let head = nodes.len().checked_sub(1);
        let steering = steering.unwrap_or_default();
        self.queue(
            Archive {
                uid,
                label,
                scenario,
                task: None,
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
                .filter(|(step, _)| step.decided_by != DecidedBy::Context);
            if is_new {
                self.totals.trajectories += 1;
                self.totals.steps += steps.count();
            } else {
                self.totals.already_imported += 1;
            }
        }
        self.load = 0.0;
        Ok(())
    }
}
