//! `maskworld new`: a scenario file from someone's own tool schemas.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::progress::download_meter;
use crate::data::formats::draft::Draft;
use crate::data::formats::policy;
use crate::data::formats::tools::ToolList;
use crate::model::loader::{LazyModel, ModelChoice};
use crate::sim::episode::Settings;
use crate::sim::scenario::load::StateFile;
use crate::sim::text::{printable, read_file, write_file};
use crate::sim::world::example::example_calls;

#[derive(clap::Args)]
pub struct NewArguments {
    /// The scenario file to write
    file: PathBuf,
    /// A model provider's or an MCP tool list, a log that has one, a Postman collection, or an OpenAPI document
    #[arg(long, value_name = "TOOLS")]
    from: PathBuf,
    /// The initial state (JSON, YAML or TOML); it is copied beside the scenario if it lies elsewhere
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Domain rules, as Markdown or plain text
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Replace files that exist already
    #[arg(long)]
    force: bool,
    /// Have the model invent this many more records of each kind
    #[arg(long, value_name = "N", conflicts_with_all = ["state", "no_drafts"], value_parser = clap::value_parser!(u8).range(1..))]
    invent: Option<u8>,
    /// Seed no records and draft no effects, so that the model answers every call
    #[arg(long)]
    no_drafts: bool,
    #[command(flatten)]
    model: ModelChoice,
}

pub fn new(arguments: &NewArguments, json: bool, out: &mut impl Write) -> Result<()> {
    let NewArguments { file, from, force, .. } = arguments;
    let list = ToolList::read(from)?;
    let rules = arguments.rules.as_deref().map(read_file).transpose()?.map(|text| policy::rules(&text));
    let state = arguments.state.as_deref().map(StateFile::read).transpose()?;
    let placed = arguments.state.as_deref().map(|state| place_state(state, file)).transpose()?;
    let name = file.file_stem().context("give the scenario file a name")?.to_string_lossy();
    let state = placed.as_ref().zip(state).map(|(placed, state)| (placed.name.as_str(), state.data));
    let mut draft = Draft::new(&name, &list, rules.unwrap_or_default(), state, !arguments.no_drafts);
    ensure!(*force || !file.exists(), "{} exists already; pass --force to replace it", file.display());
    if let Some(count) = arguments.invent {
        arguments.model.check()?;
        draft.invent(count.into(), &Settings::default(), &mut LazyModel::new(&arguments.model, download_meter()))?;
        ensure!(draft.invented() > 0, "--invent needs an operation like GET /things/{{id}} that returns a record");
    }
    let (text, scenario) = draft.finish().with_context(|| format!("the tools of {}", from.display()))?;

    let mut writes = vec![(file.clone(), text)];
    if let Some(PlacedState { name, copy_of: Some(source) }) = &placed {
        writes.insert(0, (file.with_file_name(name), read_file(source)?));
    }
    for (path, _) in &writes {
        ensure!(*force || !path.exists(), "{} exists already; pass --force to replace it", path.display());
    }
    writes.iter().try_for_each(|(path, text)| write_file(path, text.as_bytes()))?;
    list.notes.iter().for_each(|note| eprintln!("note: {}", printable(note)));
    if json {
        return Ok(writeln!(out, "{}", json!({"tools": list.tools.len(), "format": list.format, "file": file}))?);
    }
    let (shown, count) = (file.to_string_lossy(), list.tools.len());
    let mut lines =
        vec![format!("wrote {shown} with {count} {} ({})", if count == 1 { "tool" } else { "tools" }, list.format)];
    let drafts = scenario.tools.iter().filter(|tool| tool.draft).count();
    lines[0].extend((drafts > 0).then(|| format!("; {drafts} have drafted effects or replies")));
    lines.push(format!("  maskworld {}", shell_words::quote(&shown)));
    lines.extend(example_calls(&scenario, &scenario.state).next().map(|call| {
        format!(
            "  {}",
            shell_words::join(["maskworld", "run", &shown, "--steer", "fail timeout", "--action", &call.to_string()])
        )
    }));
    Ok(writeln!(out, "{}", printable(&lines.join("\n")))?)
}

struct PlacedState {
    /// As the scenario names it.
    name: String,
    copy_of: Option<PathBuf>,
}

/// A scenario may only name files in its own folder.
fn place_state(state: &Path, scenario: &Path) -> Result<PlacedState> {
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
