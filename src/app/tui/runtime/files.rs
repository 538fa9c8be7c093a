//! The files that the playground writes: exports, scenarios and overlays. None replaces a file unasked.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::app::tui::event::Notice;
use crate::data::export::Export;
use crate::data::formats::new_scenario::{NewScenario, Wishes};
use crate::data::formats::share;
use crate::data::formats::steps::completed;
use crate::data::formats::tools::ToolSource;
use crate::data::store::{Journal, Store, home};
use crate::lab::authoring::keep::SavedItem;
use crate::sim::episode::Trajectory;
use crate::sim::scenario::built_in::Listing;
use crate::sim::scenario::{Scenario, yaml};
use crate::sim::text::{counted, decoded, read_file, write_file, write_new};

pub fn export(trajectory: &Trajectory, store: &Store, journal: &Journal, path: Option<PathBuf>) -> Result<Notice> {
    let id = journal.id.unwrap_or_default();
    let export = Export { filter: format!("trajectory:{id}").parse()?, ..Export::default() };
    let mut text = Vec::new();
    let card = export.to_stream(store, &mut text)?;
    let notes: String = card.notes().iter().map(|note| format!("; {note}")).collect();
    ensure!(card.rows > 0, "there is nothing to export yet; accept a step with +{notes}");
    let path = path.unwrap_or_else(|| free_name(&format!("{}-{id}", trajectory.scenario().name), "jsonl"));
    write_new(&path, &text)?;
    Ok(Notice::Info(format!("exported {} to {}{notes}", counted(card.rows, "accepted step"), path.display())))
}

/// A dealt task's records and checks are in no file, so what is written there would not play as it does here.
fn check_undealt(trajectory: &Trajectory) -> Result<()> {
    ensure!(
        trajectory.scenario().dealt.is_none(),
        "this task was dealt, and is not in the scenario's file; open the scenario again first"
    );
    Ok(())
}

/// With no path, replaces the scenario's own file if it has one; `saved` remembers what was put there.
pub fn save_scenario(trajectory: &Trajectory, path: Option<PathBuf>, saved: &mut Option<String>) -> Result<PathBuf> {
    check_undealt(trajectory)?;
    let scenario = completed(trajectory)?;
    let directives = trajectory.now.steering.replayable();
    let source_path = scenario.source.path.as_ref();
    let path = path.or_else(|| source_path.cloned()).unwrap_or_else(|| free_name(&scenario.name, "yaml"));
    let whole = std::path::absolute(&path)?;
    if source_path == Some(&whole) && whole.exists() {
        ensure!(
            read_file(&whole)? == *saved.as_ref().unwrap_or(&scenario.source.text),
            "{} has changed since it was read; give another name",
            path.display()
        );
        let text = scenario.text_with(&directives, None)?;
        write_file(&path, text.as_bytes())?;
        *saved = Some(text);
        return Ok(path);
    }
    ensure!(!path.exists(), "{} exists already; choose another name", path.display());
    let keeps_its_state =
        source_path.is_some_and(|source| source.parent() == whole.parent()) && scenario.source.named_state.is_none();
    let state = (scenario.source.separate_state && !keeps_its_state).then(|| path.with_extension("state.json"));
    if let Some(state) = &state {
        write_new(state, &serde_json::to_vec(&scenario.state)?)?;
    }
    if let Some((name, spec)) = scenario.spec.as_ref().zip(scenario.source.spec.as_ref()) {
        let copy = path.with_file_name(Path::new(name).file_name().unwrap_or_default());
        if !read_file(&copy).is_ok_and(|held| *held == *spec.0) {
            write_new(&copy, spec.0.as_bytes())?;
        }
    }
    let state = state.as_ref().and_then(|state| state.file_name()?.to_str());
    write_new(&path, scenario.text_with(&directives, state)?.as_bytes()).map(|()| path)
}

/// Adds to the scenario's own file. `saved` remembers what was put there.
pub fn keep(trajectory: &Trajectory, keepsake: &SavedItem, saved: &mut Option<String>) -> Result<Notice> {
    check_undealt(trajectory)?;
    let path = trajectory
        .scenario()
        .source
        .path
        .as_ref()
        .context("this scenario has no file; :edit makes a copy to keep things in")?;
    let text = trajectory.scenario_keeping(keepsake, &read_file(path)?)?;
    Scenario::parse(&text, Some(path), trajectory.scenario().source.named_state.clone())?;
    write_file(path, saved.insert(text).as_bytes())?;
    Ok(Notice::Info(format!("kept it in {}", path.display())))
}

pub fn draft(tools: &Path) -> Result<Scenario> {
    let name = tools.file_name().unwrap_or_default().to_string_lossy();
    let path = free_name(name.split('.').find(|part| !part.is_empty()).unwrap_or("scenario"), "yaml");
    let (files, _) = NewScenario::draft(&path, ToolSource::read(tools)?, Wishes::default())?.finish()?;
    for (path, text) in files {
        if read_file(&path).is_ok_and(|held| held == text) {
            continue;
        }
        write_new(&path, text.as_bytes())?;
    }
    Scenario::open(&path.to_string_lossy(), None)
}

/// Only the start of each file is read, so that the first screen stays quick.
pub fn scenarios_here() -> Vec<Listing> {
    const BYTES_READ: u64 = 64 << 10;
    const FILES_READ: usize = 200;
    let files = std::fs::read_dir(".").into_iter().flatten().flatten().map(|entry| entry.path());
    let is_yaml = |path: &PathBuf| {
        path.extension()
            .is_some_and(|extension| ["yaml", "yml"].iter().any(|known| extension.eq_ignore_ascii_case(known)))
    };
    let listing = |path: PathBuf| {
        let mut start = Vec::new();
        decoded(std::fs::File::open(&path).ok()?).take(BYTES_READ).read_to_end(&mut start).ok()?;
        let start = String::from_utf8_lossy(&start);
        let line = |key: &str| start.lines().find(|line| line.to_lowercase().starts_with(&format!("{key}:")));
        line("name").and(["tools", "state", "spec", "resources"].into_iter().find_map(line))?;
        let head = ["domain", "description"]
            .into_iter()
            .filter_map(line)
            .fold("name: own".to_owned(), |text, line| format!("{text}\n{line}"));
        let scenario = yaml::parse(&head).or_else(|_| yaml::parse("name: own")).ok()?;
        Some(Listing { name: path.file_name()?.to_str()?.into(), ..scenario })
    };
    let mut found: Vec<_> =
        files.filter(is_yaml).filter(|path| path.is_file()).take(FILES_READ).filter_map(listing).collect();
    found.sort_by(|a, b| a.name.cmp(&b.name));
    found
}

pub fn save_overlay(trajectory: &Trajectory, path: Option<PathBuf>) -> Result<Notice> {
    let scenario = trajectory.scenario();
    let directives = trajectory.now.steering.replayable();
    ensure!(!directives.is_empty(), "there is no directive to save; try /fail timeout");
    let path = path.unwrap_or_else(|| free_name(&format!("{}-faults", scenario.name), "yaml"));
    write_new(&path, scenario.overlay_of(&directives)?.as_bytes())?;
    Ok(Notice::Info(format!("saved {}; load it with :overlay or --overlay", path.display())))
}

/// A built-in scenario, or one whose file is gone, gets a copy in the current folder.
pub fn editable(trajectory: &Trajectory) -> Result<PathBuf> {
    let scenario = completed(trajectory)?;
    if let Some(path) = scenario.source.path.clone().filter(|path| path.is_file()) {
        return Ok(path);
    }
    let path = free_name(&scenario.name, "yaml");
    write_new(&path, scenario.source.text.as_bytes()).map(|()| path)
}

/// JSON is laid out over lines for the editor, and put back on one if it still parses.
pub fn edit_text(text: &str, edit: impl FnOnce(&Path) -> Result<()>) -> Result<String> {
    let json = serde_json::from_str::<Value>(text).ok().filter(|json| json.is_object() || json.is_array());
    let file =
        home()?.join(format!("observation-{}.{}", std::process::id(), if json.is_some() { "json" } else { "txt" }));
    let shown = json.as_ref().map_or(Ok(text.to_owned()), serde_json::to_string_pretty)? + "\n";
    write_file(&file, shown.as_bytes())?;
    let unchanged = read_file(&file)?;
    let edited = edit(&file).and_then(|()| read_file(&file))?;
    std::fs::remove_file(&file)?;
    Ok(match serde_json::from_str::<Value>(&edited) {
        _ if edited == unchanged => text.to_owned(),
        Ok(value) if json.is_some() => crate::sim::json::spaced(&value),
        _ => edited.strip_suffix('\n').unwrap_or(&edited).to_owned(),
    })
}

/// A name in the current folder that nothing has yet. A scenario's name is not trusted to be a file's.
pub fn free_name(stem: &str, extension: &str) -> PathBuf {
    let stem: String =
        stem.chars().take(80).map(|letter| if letter.is_alphanumeric() { letter } else { '-' }).collect();
    let name = |copy: u32| {
        PathBuf::from(if copy == 1 { format!("{stem}.{extension}") } else { format!("{stem}.{copy}.{extension}") })
    };
    (1..u32::MAX).map(name).find(|path| !path.exists()).unwrap_or_default()
}

pub fn share(trajectory: &Trajectory, node: usize, path: Option<PathBuf>) -> Result<Notice> {
    let (step, _) = trajectory.nodes()[node].entry.as_call().context("there is no finished call on screen")?;
    let path =
        path.unwrap_or_else(|| free_name(&format!("{}-{}", trajectory.scenario().name, step.action.name), "html"));
    write_new(&path, share::render(trajectory, node, &path)?.as_bytes())?;
    Ok(Notice::Info(format!("wrote {}", path.display())))
}

pub fn export_answer(trajectory: &Trajectory, answer: &Value) -> Result<Notice> {
    let path = free_name(&format!("{}-answer", trajectory.scenario().name), "json");
    write_new(&path, format!("{answer:#}\n").as_bytes())?;
    Ok(Notice::Info(format!("wrote {}", path.display())))
}
