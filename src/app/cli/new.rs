//! `maskworld new`: a scenario file from someone's own tool schemas.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::new_from_logs::new_from_logs;
use super::progress::download_meter;
use crate::data::formats::new_scenario::folder::{FolderScenario, of_folder};
use crate::data::formats::new_scenario::{self, Files, NewScenario, Wishes};
use crate::data::formats::policy;
use crate::data::formats::tools::ToolSource;
use crate::model::loader::{LazyModel, ModelChoice};
use crate::sim::scenario::Scenario;
use crate::sim::scenario::load::StateFile;
use crate::sim::text::{counted, printable, read_file, write_file};
use crate::sim::world::example::example_calls;

#[derive(clap::Args)]
pub struct NewArguments {
    /// The scenario file to write
    pub(super) file: PathBuf,
    /// A model provider's or an MCP tool list, a log that has one, a Postman collection, an OpenAPI document, or a folder for a shell to start with
    #[arg(long, value_name = "TOOLS", required_unless_present = "logs")]
    pub(super) from: Option<PathBuf>,
    /// Logs or HTTP recordings of the environment, to learn its resources and rules from
    #[arg(long, value_name = "LOG", num_args = 1.., conflicts_with_all = ["update", "invent", "no_drafts"])]
    pub(super) logs: Vec<PathBuf>,
    /// The initial state (JSON, YAML or TOML); it is copied beside the scenario if it lies elsewhere
    #[arg(long, value_name = "FILE")]
    pub(super) state: Option<PathBuf>,
    /// Domain rules, as Markdown or plain text
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Keep only the operations with this tag, or with a name or path like this; `*` stands for any text
    #[arg(long, value_name = "PATTERN", num_args = 1.., value_delimiter = ',')]
    pub(super) only: Vec<String>,
    /// Give an existing scenario a new version of its spec, and keep every edit
    #[arg(long, conflicts_with_all = ["state", "rules", "only", "force", "invent", "no_drafts"])]
    update: bool,
    /// Replace files that exist already
    #[arg(long)]
    pub(super) force: bool,
    /// Have the model invent this many more records of each kind
    #[arg(long, value_name = "N", conflicts_with_all = ["state", "no_drafts"], value_parser = clap::value_parser!(u8).range(1..))]
    invent: Option<u8>,
    /// Seed no records and draft no operations, so that the model answers every call
    #[arg(long)]
    no_drafts: bool,
    #[command(flatten)]
    model: ModelChoice,
}

/// Past this many notes of one run, the rest are only counted.
const NOTES_SHOWN: usize = 20;

pub fn new(arguments: &NewArguments, json: bool, out: &mut impl Write) -> Result<()> {
    let NewArguments { file, update, .. } = arguments;
    let Some(from) = arguments.from.as_ref().filter(|_| arguments.logs.is_empty()) else {
        return new_from_logs(arguments, json, out);
    };
    if from.is_dir() {
        return new_shell(arguments, from, json, out);
    }
    let source = ToolSource::read(from)?;
    let format = source.format();
    let notes = source.notes().clone();
    let (files, scenario) =
        if *update { new_scenario::updated(file, source)? } else { draft(arguments, from, source)? };
    write_files(files, arguments)?;
    print_notes(&Vec::from_iter(notes));
    let drafted = scenario.tools.iter().filter(|tool| tool.operation.is_some()).count();
    if json {
        let left_to_model = &scenario.left_to_model;
        let summary = json!({"tools": scenario.tools.len(), "format": format, "file": file, "drafted": drafted, "left_to_model": left_to_model});
        return Ok(writeln!(out, "{summary}")?);
    }
    let shown = file.to_string_lossy();
    let mut lines = scenario.summary_of_operations();
    lines.push(format!(
        "wrote {shown} with {} ({format}); the engine runs {drafted}, on {}",
        counted(scenario.tools.len(), "tool"),
        counted(scenario.resources.len(), "resource")
    ));
    lines.push(format!("  maskworld {}", shell_words::quote(&shown)));
    if let Some(call) = example_calls(&scenario, &scenario.state).next() {
        let command = ["maskworld", "run", &shown, "--steer", "fail timeout", "--action", &call.to_string()];
        lines.push(format!("  {}", shell_words::join(command)));
    }
    Ok(writeln!(out, "{}", printable(&lines.join("\n")))?)
}

pub(super) fn write_files(mut files: Files, NewArguments { file, force, update, .. }: &NewArguments) -> Result<()> {
    files.retain(|(path, text)| path == file || !read_file(path).is_ok_and(|held| held == *text));
    for (path, _) in &files {
        ensure!(*force || *update || !path.exists(), "{} exists already; pass --force to replace it", path.display());
    }
    files.iter().try_for_each(|(path, text)| write_file(path, text.as_bytes()))
}

pub(super) fn print_notes(notes: &[String]) {
    for note in notes.iter().take(NOTES_SHOWN) {
        eprintln!("note: {}", printable(note));
    }
    if notes.len() > NOTES_SHOWN {
        eprintln!("note: and {} more like these", notes.len() - NOTES_SHOWN);
    }
}

pub(super) fn read_rules(arguments: &NewArguments) -> Result<Vec<String>> {
    Ok(arguments.rules.as_deref().map(read_file).transpose()?.map(|text| policy::rules(&text)).unwrap_or_default())
}

fn new_shell(arguments: &NewArguments, from: &Path, json: bool, out: &mut impl Write) -> Result<()> {
    let NewArguments { file, state, only, update, invent, no_drafts, .. } = arguments;
    let has_other_wishes = state.is_some() || !only.is_empty() || *update || invent.is_some() || *no_drafts;
    ensure!(!has_other_wishes, "with a folder, `new` takes only --rules and --force");
    let FolderScenario { files, copied, skipped } =
        of_folder(from, file, &read_rules(arguments)?).with_context(|| from.display().to_string())?;
    write_files(files, arguments)?;
    print_notes(&skipped);
    if json {
        return Ok(writeln!(out, "{}", json!({"tools": 1, "file": file, "files": copied, "skipped": skipped.len()}))?);
    }
    let shown = file.to_string_lossy();
    let summary =
        format!("wrote {shown}, a shell with {}; hidden and git-ignored files were left out", counted(copied, "file"));
    Ok(writeln!(out, "{}", printable(&format!("{summary}\n  maskworld {}", shell_words::quote(&shown))))?)
}

fn draft(arguments: &NewArguments, from: &Path, source: ToolSource) -> Result<(Files, Scenario)> {
    let NewArguments { file, force, .. } = arguments;
    let way_out = if matches!(source, ToolSource::Spec(..)) { ", or --update to keep its edits" } else { "" };
    ensure!(*force || !file.exists(), "{} exists already; pass --force to replace it{way_out}", file.display());
    let state = arguments.state.as_deref().map(StateFile::read).transpose()?;
    let placed = arguments.state.as_deref().map(|state| place_state(state, file)).transpose()?;
    let wishes = Wishes {
        rules: read_rules(arguments)?,
        state: placed.as_ref().map(|placed| placed.name.clone()).zip(state),
        only: arguments.only.clone(),
        no_drafts: arguments.no_drafts,
    };
    let mut new =
        NewScenario::draft(file, source, wishes).with_context(|| format!("the tools of {}", from.display()))?;
    if let Some(count) = arguments.invent {
        arguments.model.check()?;
        new.invent(count.into(), &mut LazyModel::new(&arguments.model, download_meter()))?;
        ensure!(
            !new.invented.is_empty(),
            "--invent needs a tool that reads a record by its id, such as GET /things/{{id}}"
        );
    }
    let (mut files, scenario) = new.finish()?;
    if let Some(PlacedState { name, copy_of: Some(source) }) = &placed {
        files.insert(0, (file.with_file_name(name), read_file(source)?));
    }
    Ok((files, scenario))
}

pub(super) struct PlacedState {
    /// As the scenario names it.
    pub name: String,
    pub copy_of: Option<PathBuf>,
}

/// A scenario may only name files in its own folder.
pub(super) fn place_state(state: &Path, scenario: &Path) -> Result<PlacedState> {
    let folder = std::path::absolute(scenario)?.with_file_name(".");
    let folder = folder.canonicalize().with_context(|| format!("cannot write in {}", folder.display()))?;
    if let Some(name) = state.canonicalize()?.strip_prefix(&folder).ok().and_then(Path::to_str) {
        return Ok(PlacedState { name: name.to_owned(), copy_of: None });
    }
    let copy = scenario.with_extension("state").with_added_extension(state.extension().unwrap_or_default());
    Ok(PlacedState {
        name: copy.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        copy_of: Some(state.into()),
    })
}
