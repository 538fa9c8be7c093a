//! The command line. Results go to stdout; progress and errors go to stderr.

mod bench;
mod options;
mod progress;
mod run;
mod train;

use std::io::{BufWriter, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::{Parser, Subcommand};
use serde_json::json;

use crate::formats::world_model::{self, Selection};
use crate::scenario::{Scenario, built_in};
use crate::store::{Store, home};
use crate::text::printable;
use options::PlayOptions;

const EXAMPLES: &str = "Examples:
  maskworld                       pick a scenario in the playground
  maskworld run retail --demo     replay a scenario's demo
  maskworld run retail --steer 'fail timeout' --action 'get_order(order_id=\"#R1042\")'
  maskworld export --format world-model > accepted.jsonl";

/// A terminal playground in which a masked diffusion model plays an agent's environment
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, subcommand_precedence_over_arg = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// A built-in scenario's name or a scenario file, to open in the playground
    scenario: Option<String>,
    /// Print results as JSON
    #[arg(long, global = true)]
    json: bool,
    #[command(flatten)]
    options: PlayOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Play actions against a scenario and print each observation
    Run(run::RunArguments),
    /// List the built-in scenarios
    Scenarios,
    /// Check scenario files
    Check {
        #[arg(required = true)]
        files: Vec<String>,
        /// Use this state file, wherever it lies
        #[arg(long, value_name = "FILE")]
        state: Option<PathBuf>,
    },
    /// Write accepted steps to stdout as training data
    Export {
        #[arg(long, value_enum, default_value_t, ignore_case = true)]
        format: ExportFormat,
        /// Add the steps that have been neither accepted nor rejected
        #[arg(long)]
        all: bool,
    },
    /// Generate training lessons from a seed, as JSONL on stdout
    Corpus(train::CorpusArguments),
    /// Fine-tune an adapter on lessons
    Train(train::TrainArguments),
    /// Time the model on this machine
    Bench(bench::BenchArguments),
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum ExportFormat {
    /// The MDLM paper's chat JSONL
    #[default]
    WorldModel,
}

/// Runs the `maskworld` command with this process's arguments.
pub fn main() -> ExitCode {
    let mut out = BufWriter::new(std::io::stdout());
    let done = dispatch(Cli::parse(), &mut out);
    let flushed = out.flush();
    let reader_left = |error: &anyhow::Error| {
        error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    };
    match done.and_then(|()| Ok(flushed?)) {
        Err(error) if !reader_left(&error) => {
            report(&error);
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn report(error: &anyhow::Error) {
    let _ = writeln!(std::io::stderr(), "error: {}", printable(&format!("{error:#}")));
}

fn dispatch(cli: Cli, out: &mut impl Write) -> Result<()> {
    let json = cli.json;
    ensure!(
        cli.command.is_none() || cli.options == PlayOptions::default_parsed() && cli.scenario.is_none(),
        "give the command first, then its scenario and options"
    );
    match cli.command {
        None => {
            let scenario = cli.scenario.map(|name| cli.options.open(&name)).transpose()?;
            cli.options.model.check()?;
            crate::tui::run(scenario, cli.options.steer.clone(), cli.options.settings()?, cli.options.model)
        }
        Some(Command::Run(arguments)) => run::run(&arguments, json, out),
        Some(Command::Scenarios) => list_scenarios(json, out),
        Some(Command::Check { files, state }) => check(&files, state, json, out),
        Some(Command::Export { format: ExportFormat::WorldModel, all }) => export(all, out),
        Some(Command::Corpus(arguments)) => train::write_corpus(&arguments, out),
        Some(Command::Train(arguments)) => train::train(&arguments, json, out),
        Some(Command::Bench(arguments)) => bench::bench(&arguments, json, out),
    }
}

fn list_scenarios(json: bool, out: &mut impl Write) -> Result<()> {
    let listings = built_in::listings()?;
    if json {
        return Ok(writeln!(out, "{}", json!(listings))?);
    }
    listings.iter().try_for_each(|listing| {
        Ok(writeln!(out, "{:<10} {:<9} {}", listing.name, listing.domain.name(), listing.description)?)
    })
}

fn check(files: &[String], state: Option<PathBuf>, json: bool, out: &mut impl Write) -> Result<()> {
    let mut failures = 0;
    for file in files {
        let checked = Scenario::open(file, state.as_deref());
        let error = checked.as_ref().err().map(|error| format!("{error:#}"));
        match &checked {
            _ if json => writeln!(out, "{}", json!({"file": file, "ok": checked.is_ok(), "error": error}))?,
            Ok(scenario) => writeln!(
                out,
                "{}: ok ({} tools, {} rules)",
                printable(file),
                scenario.tools.len(),
                scenario.rules.len()
            )?,
            Err(_) => {}
        }
        if let Err(error) = checked {
            report(&error);
            failures += 1;
        }
    }
    ensure!(failures == 0, "{failures} of {} files failed the check", files.len());
    Ok(())
}

fn export(all: bool, out: &mut impl Write) -> Result<()> {
    let (selection, mut rows) = (if all { Selection::NotRejected } else { Selection::Accepted }, 0);
    Store::open(&home()?)?.each_trajectory(|id, scenario, nodes| {
        world_model::write(out, id, scenario, nodes, selection).map(|count| rows += count)
    })?;
    let hint = if rows == 0 && !all { "; accept steps in the playground, or pass --all" } else { "" };
    eprintln!("exported {rows} {}{hint}", if rows == 1 { "step" } else { "steps" });
    Ok(())
}
