//! `maskworld import`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;

use crate::data::formats::logs::mapped::Paths;
use crate::data::formats::native::Archive;
use crate::data::import::{Import, Totals, each_file};
use crate::data::store::{Store, home};
use crate::sim::scenario::Scenario;
use crate::sim::text::counted;

const OWN_LAYOUT: &str = "A layout of your own";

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
    /// The keys that lead from a step to its call, such as request.tool: a whole call, a tool's name, or a command
    #[arg(long, value_name = "PATH", requires = "reply", help_heading = OWN_LAYOUT)]
    call: Option<String>,
    /// To its arguments, where --call leads to a name
    #[arg(long, value_name = "PATH", requires = "call", help_heading = OWN_LAYOUT)]
    arguments: Option<String>,
    /// To its reply
    #[arg(long, value_name = "PATH", requires = "call", help_heading = OWN_LAYOUT)]
    reply: Option<String>,
    /// From a record to its list of steps [default: each record is a step]
    #[arg(long, value_name = "PATH", requires = "call", help_heading = OWN_LAYOUT)]
    steps: Option<String>,
    /// From a step to its episode's id, which neighbouring steps share [default: a file is one episode]
    #[arg(long, value_name = "PATH", requires = "call", conflicts_with = "steps", help_heading = OWN_LAYOUT)]
    episode: Option<String>,
}

impl ImportArguments {
    fn paths(&self) -> Option<Paths> {
        Some(Paths {
            steps: self.steps.clone(),
            call: self.call.clone()?,
            arguments: self.arguments.clone(),
            reply: self.reply.clone()?,
            episode: self.episode.clone(),
        })
    }
}

pub fn import(arguments: &ImportArguments, json: bool, out: &mut impl Write) -> Result<()> {
    let scenario =
        arguments.scenario.as_ref().map(|name| Scenario::open(name, arguments.state.as_deref())).transpose()?;
    let mut store = Store::open(&home()?)?;
    let mut add = |archives: &[Archive]| store.add(archives);
    let mut import = Import::new(&mut add, scenario.as_ref())?;
    import.paths = arguments.paths();
    let mut unread = 0;
    for file in &arguments.files {
        if let Err(error) = each_file(std::slice::from_ref(file), |file| import.file(file)) {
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
        trajectories,
        steps,
        already_imported,
        skipped,
        calls_without_reply,
        logs_without_steps,
        outcomes_inferred,
        formats,
        ..
    } = &import.totals;
    if json {
        writeln!(out, "{}", json!(import.totals))?;
    } else {
        let notes = [
            (already_imported, format!("{already_imported} imported before")),
            (skipped, format!("{} skipped", counted(*skipped, "record"))),
            (calls_without_reply, format!("{} had no reply", counted(*calls_without_reply, "call"))),
            (logs_without_steps, format!("{} gave no steps", counted(*logs_without_steps, "log"))),
            (outcomes_inferred, format!("{} inferred from the text", counted(*outcomes_inferred, "outcome"))),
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
