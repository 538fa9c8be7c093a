//! A shell scenario whose starting files are a copy of a folder.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::{Files, beside};
use crate::sim::scenario::load::StateFile;
use crate::sim::scenario::{Data, FORMAT_VERSION, Scenario, yaml};
use crate::sim::shell::{Contents, MAX_DISK_BYTES, MAX_FILE_BYTES, MAX_FILES};

pub struct FolderScenario {
    pub files: Files,
    pub copied: usize,
    /// Each path that was left out, and why.
    pub skipped: Vec<String>,
}

/// Hidden files and those that git ignores stay out, since that is where secrets and build products lie.
pub fn of_folder(folder: &Path, path: &Path, rules: &[String]) -> Result<FolderScenario> {
    let folder = folder.canonicalize()?;
    let mut files = Data::empty_map();
    let mut attributes = json!({});
    let mut skipped = Vec::new();
    let mut total = 0;
    for entry in ignore::WalkBuilder::new(&folder).require_git(false).sort_by_file_name(Ord::cmp).build().skip(1) {
        let entry = entry?;
        let parts: Vec<_> = entry.path().strip_prefix(&folder)?.iter().map(|part| part.to_string_lossy()).collect();
        let name = parts.join("/");
        let metadata = entry.metadata()?;
        if metadata.is_dir() {
            files.insert(&format!("{name}/"), Data::Null);
        } else if !metadata.is_file() {
            skipped.push(format!("{name}: only plain files are copied"));
        } else if metadata.len() > MAX_FILE_BYTES {
            skipped.push(format!("{name}: a file is limited to {} MB", MAX_FILE_BYTES >> 20));
        } else {
            let bytes =
                std::fs::read(entry.path()).with_context(|| format!("cannot read {}", entry.path().display()))?;
            total += metadata.len();
            if bytes.starts_with(b"#!") {
                attributes[&name] = json!({"mode": "755"});
            }
            files.insert(&name, Contents(bytes.into()).into());
        }
        let fits = total <= MAX_DISK_BYTES && files.child_count() < MAX_FILES;
        ensure!(fits, "a shell is limited to {MAX_FILES} files and {} MB; name a smaller folder", MAX_DISK_BYTES >> 20);
    }
    let copied = files.children().filter(|(_, contents)| **contents != Data::Null).count();

    let last = folder.file_name().unwrap_or_default().to_string_lossy();
    let mut state = json!({"cwd": format!("/home/user/{last}"), "files": files, "attributes": attributes});
    let is_repository = folder.join(".git").exists();
    if is_repository {
        state["git"] = json!({"commits": [{"message": "Initial commit"}]});
    }
    let state = serde_json::to_string_pretty(&state)? + "\n";
    let (state_name, state_path) = beside(path, "state.json");
    let text = yaml::write(&json!({
        "version": FORMAT_VERSION,
        "name": path.file_stem().context("give the scenario file a name")?.to_string_lossy(),
        "domain": if is_repository { "swe" } else { "terminal" },
        "task": "",
        "grounding": "state",
        "rules": rules,
        "shell": {},
        "state": state_name,
    }))?;
    Scenario::parse(&text, None, Some(StateFile::parse(&state, "json")?))?;
    Ok(FolderScenario { files: vec![(state_path, state), (path.into(), text)], copied, skipped })
}
