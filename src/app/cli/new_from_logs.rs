//! `maskworld new --logs`: a scenario that is learned from logs.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::new::{NewArguments, PlacedState, place_state, print_notes, read_rules, write_files};
use crate::data::formats::new_scenario::{Files, LONGEST_INLINE_STATE, beside};
use crate::data::formats::tools::ToolSource;
use crate::data::import;
use crate::data::learning::{Depth, Given, Learned, Start};
use crate::data::redaction::Redactor;
use crate::lab::eval::held_out;
use crate::lab::eval::likeness::{Likeness, percent};
use crate::sim::scenario::load::StateFile;
use crate::sim::text::{counted, printable, read_file};

/// With the copies that must lie beside the scenario, and notes on the tools.
fn given(arguments: &NewArguments) -> Result<(Given, Files, Vec<String>)> {
    let file = &arguments.file;
    let name = file.file_stem().context("give the scenario file a name")?.to_string_lossy().into_owned();
    let mut given =
        Given { name: Some(name), rules: read_rules(arguments)?, only: arguments.only.clone(), ..Given::default() };
    let mut files = Files::new();
    let source = arguments.from.as_deref().map(ToolSource::read).transpose()?;
    let notes = source.iter().flat_map(|source| source.notes().clone()).collect();
    match source {
        Some(ToolSource::Spec(_, text)) => {
            let (name, path) = beside(file, &format!("openapi.{}", text.extension()));
            files.push((path, text.0.to_string()));
            given.spec = Some((name, text));
        }
        Some(ToolSource::List(mut list)) => {
            list.keep_only(&arguments.only)?;
            given.tools = Some(list);
        }
        None => ensure!(arguments.only.is_empty(), "--only picks among the tools of --from"),
    }
    if let Some(state) = &arguments.state {
        let read = StateFile::read(state)?;
        let PlacedState { name, copy_of } = place_state(state, file)?;
        if let Some(source) = copy_of {
            files.push((file.with_file_name(&name), read_file(&source)?));
        }
        given.state = Some((name, read));
    }
    Ok((given, files, notes))
}

fn describe((logs, held_out): (usize, Likeness)) -> String {
    let Likeness { steps, exact_by_code, values, code, .. } = held_out;
    format!(
        "tested with {} held out and no model: {exact_by_code} of {} exact, and {} of the values right; {} of what code wrote was right",
        counted(logs, "log"),
        counted(steps, "reply"),
        percent(code.right, values),
        percent(code.right, code.written),
    )
}

pub fn new_from_logs(arguments: &NewArguments, json: bool, out: &mut impl Write) -> Result<()> {
    let NewArguments { file, force, .. } = arguments;
    ensure!(*force || !file.exists(), "{} exists already; pass --force to replace it", file.display());
    let (given, mut files, mut notes) = given(arguments)?;
    let mut logs = import::logs(&arguments.logs, given.routed()?.as_ref())?;
    // A scenario gets shared, and it holds the logs' records and replies.
    let mut redactor = Redactor::default();
    for log in &mut logs {
        redactor.log(log);
    }
    notes.extend((redactor.replaced > 0).then(|| format!("{} replaced", counted(redactor.replaced, "secret"))));

    let learned = Learned::from_logs(&logs, given.clone(), Depth::Rules)?;
    let held_out = if learned.has_rules() { held_out::likeness(&logs, &given)? } else { None };
    let tools = learned.scenario(Start::Pooled)?.tools.len();
    let state = learned.state(Start::Pooled);
    let (state_name, state_path) = beside(file, "state.json");
    let is_apart = given.state.is_none() && state.to_text().len() > LONGEST_INLINE_STATE;
    if is_apart {
        files.push((state_path, serde_json::to_string_pretty(&state)? + "\n"));
    }
    files.push((file.clone(), learned.text(Start::Pooled, is_apart.then_some(&state_name))?));
    write_files(files, arguments)?;
    notes.extend(learned.notes.iter().cloned());
    print_notes(&notes);

    let steps: usize = logs.iter().map(|log| log.steps()).sum();
    let mut lines = learned.summary();
    if json {
        let held_out = held_out.map(|(_, likeness)| likeness);
        let summary = json!({"tools": tools, "file": file, "logs": logs.len(), "steps": steps, "learned": lines, "held_out": held_out});
        return Ok(writeln!(out, "{summary}")?);
    }
    let shown = file.to_string_lossy();
    if !learned.has_rules() {
        lines.push(
            "no rule was found, so the model writes every reply; `maskworld tune` can teach it these logs".into(),
        );
    }
    lines.extend(held_out.map(describe));
    lines.push(format!(
        "wrote {shown} with {}, from {} in {}",
        counted(tools, "tool"),
        counted(steps, "step"),
        counted(logs.len(), "log")
    ));
    lines.push(format!("  maskworld {}", shell_words::quote(&shown)));
    lines.push(format!("  {}", shell_words::join(["maskworld", "eval", "--scenario", &shown, "OTHER_LOGS"])));
    Ok(writeln!(out, "{}", printable(&lines.join("\n")))?)
}
