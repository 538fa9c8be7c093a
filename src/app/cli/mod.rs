//! The command line. Results go to stdout; progress and errors go to stderr.

mod agent_test;
mod author;
mod batch;
mod bench;
mod choices;
mod completions;
pub(crate) mod config;
mod corpus;
mod describe;
mod episodes;
mod eval;
mod export;
mod fill;
mod generate;
mod help;
mod import;
mod judge;
mod list;
mod miss;
mod model_options;
mod new;
mod new_from_logs;
mod options;
mod probe;
mod progress;
mod rank;
mod record;
mod replay;
mod run;
mod serve;

mod surprise;
mod sweep;
mod team;
mod train;
mod tune;

use std::io::{BufWriter, ErrorKind, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use config::Config;
use miss::Miss;
use options::PlayOptions;
use serde_json::json;

use crate::app::tui::{EpisodesScreen, LibraryScreen, Listen, Opening, RatingScreen, ReportScreen, Screen, Start};
use crate::data::rubric::Rubric;
use crate::data::store::Filter;
use crate::lab::eval::Report;
use crate::lab::eval::comparison::Comparison;
use crate::model::loader::ModelChoice;
use crate::sim::scenario::built_in;
use crate::sim::text::printable;

/// A terminal playground in which a masked diffusion model plays an agent's environment
#[derive(Parser)]
#[command(version, subcommand_precedence_over_arg = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// A built-in scenario's name or a scenario file, to open in the playground
    scenario: Option<String>,
    /// Let outside agents play the scenario on this loopback port, as `serve` does, while you watch and steer
    #[arg(long, value_name = "PORT", requires = "scenario")]
    listen: Option<u16>,
    /// Reopen this stored trajectory
    #[arg(long, value_name = "N", conflicts_with = "scenario", hide_short_help = true)]
    trajectory: Option<i64>,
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
    /// Look into one step: its tokens, twins, samples, influences and context
    #[command(after_help = probe::help())]
    Probe(probe::ProbeArguments),
    /// Play the same calls over a grid of seeds, samplers, grounding levels, directives and models
    Sweep(sweep::SweepArguments),
    /// Fill the blanks in any text
    Fill(fill::FillArguments),
    /// Give a text's log-likelihood, or that of what stands in its blanks
    Score(fill::ScoreArguments),
    /// Rank stored or logged steps by their least expected field
    Surprise(surprise::SurpriseArguments),
    /// Offer scenarios to agents over OpenEnv, MCP and OpenAI's chat completions
    Serve(serve::ServeArguments),
    /// Rank agents by playing them in a world built from a scenario or from logs
    Rank(rank::RankArguments),
    /// Make tasks for a scenario, play them, and store the episodes
    Generate(generate::GenerateArguments),
    /// Show the tasks that seeds give, with their checks
    Tasks(generate::TasksArguments),
    /// List the built-in scenarios
    Scenarios,
    /// Write a scenario from a tool list or an OpenAPI document, or learn one from logs
    New(new::NewArguments),
    /// Check scenario files, and run each tool once without the model
    Check(author::CheckArguments),
    /// Show which directives would fire on which calls, without the model
    Preview(author::PreviewArguments),
    /// Run scenarios' own tests across faults and seeds
    Test(author::TestArguments),
    /// Print the JSON Schema of scenario files, for an editor
    Schema,
    /// Read recorded logs, or our own exports, into the store
    Import(import::ImportArguments),
    /// Record a real environment, as an agent plays it or by exploring its tools
    Record(record::RecordArguments),
    /// Predict each step of an imported log, and compare it with what was recorded
    Replay(replay::ReplayArguments),
    /// Browse, filter, accept, tag and delete stored steps
    Library {
        /// Such as 'scenario:retail fault:any'
        #[arg(default_value = "", hide_default_value = true, allow_hyphen_values = true)]
        filter: Filter,
        #[command(flatten)]
        model: ModelChoice,
    },
    /// Browse whole trajectories, read their transcripts and decide on them
    Episodes {
        #[command(flatten)]
        query: list::EpisodeQuery,
        #[command(flatten)]
        model: ModelChoice,
    },
    /// Print a row for each stored trajectory
    List {
        #[command(flatten)]
        query: list::EpisodeQuery,
        /// How many at most
        #[arg(long)]
        limit: Option<u32>,
    },
    /// Erase the deleted trajectories for good
    Purge {
        /// Go ahead
        #[arg(long)]
        yes: bool,
    },
    /// Rate stored steps, or a batch
    Rate(team::RateArguments),
    /// Write steps as a file for others to rate, or deal them among raters
    Batch(batch::BatchArguments),
    /// Add ratings from CSV files to the store
    Merge {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// The file of questions that they answer, if it is not built in
        #[arg(long, value_parser = team::rubric)]
        rubric: Option<Rubric>,
    },
    /// Show mean ratings, Krippendorff's alpha, each rater's bias and disagreements
    Agreement(team::AgreementArguments),
    /// Have a model at an endpoint rate stored steps; its scores stay apart from people's
    Judge(judge::JudgeArguments),
    /// Write accepted steps as training data
    Export(export::ExportArguments),
    /// Generate training lessons from a seed, as JSONL on stdout
    Corpus(corpus::CorpusArguments),
    /// Fine-tune an adapter on lessons
    Train(train::TrainArguments),
    /// Fine-tune on accepted steps or logs, and score held-out ones before and after
    Tune(tune::TuneArguments),
    /// Score a model against a copy baseline, on logs or on generated worlds
    Eval(eval::EvalArguments),
    /// Browse the cases of an evaluation, worst first, or compare two case by case
    Report {
        /// As `eval --out` wrote it
        file: PathBuf,
        /// Another evaluation of the same cases
        other: Option<PathBuf>,
    },
    /// Show a model's family and the memory that it needs, without fetching its weights
    Describe(ModelChoice),
    /// Time the model on this machine
    Bench(bench::BenchArguments),
    /// Show where the config file is, and the rater, model, theme and keys that it sets
    Config,
    /// Print a script that completes commands and options in a shell
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// Runs the `maskworld` command with this process's arguments.
pub fn main() -> ExitCode {
    let mut out = BufWriter::new(std::io::stdout());
    let done = parse().and_then(|(cli, config)| dispatch(cli, &config, &mut out));
    let flushed = out.flush();
    let reader_left = |error: &anyhow::Error| {
        error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    };
    match done.and_then(|()| Ok(flushed?)) {
        Err(error) if !reader_left(&error) => {
            progress::report(&error);
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Twice: `--help` and mistakes need no config file, and only the second time has the file's defaults.
fn parse() -> Result<(Cli, Config)> {
    let given = help::with_examples(Cli::command()).get_matches();
    if given.get_flag(help::HELP_ALL) {
        // Prints clap's own help, and exits.
        Cli::parse_from(["maskworld", "--help"]);
    }
    let cli = Cli::from_arg_matches(&given)?;
    ensure!(
        cli.command.is_none() || cli.options == PlayOptions::default_parsed() && cli.scenario.is_none(),
        "give the command first, then its scenario and options"
    );
    let config = Config::load()?;
    Ok((Cli::from_arg_matches(&config.as_defaults(Cli::command(), &given).get_matches())?, config))
}

fn dispatch(cli: Cli, config: &Config, out: &mut impl Write) -> Result<()> {
    let json = cli.json;
    let start = |opening, model, rating: &team::RateArguments| {
        let queue = rating.queue(config.rater.clone())?;
        let preferences = config.preferences();
        let (directives, settings) = Default::default();
        anyhow::Ok(Start { opening, directives, settings, model, queue, listen: None, preferences })
    };
    let open = |screen: Box<dyn Screen>, model, rating: &team::RateArguments| {
        crate::app::tui::run(start(Opening::Screen(screen), model, rating)?)
    };
    let open_miss = |miss: Option<Miss>, model, out: &mut dyn Write| {
        let Some(Miss { trajectory, node, settings }) = miss else { return Ok(()) };
        out.flush()?;
        let opening = Opening::Trajectory(trajectory, Some(node));
        crate::app::tui::run(Start { settings, ..start(opening, model, &Default::default())? })
    };
    match cli.command {
        None => {
            ensure!(
                cli.scenario.is_some() || !cli.options.needs_scenario(),
                "--state, --variant and --overlay need a scenario"
            );
            let scenario = cli.scenario.map(|name| cli.options.load(&name)).transpose()?;
            let directives =
                scenario.as_ref().map_or(Ok(cli.options.steer.clone()), |scenario| cli.options.directives(scenario))?;
            cli.options.model.check()?;
            let settings = scenario
                .as_ref()
                .map_or_else(|| cli.options.settings(), |scenario| cli.options.settings_for(scenario))?;
            let for_agents = scenario.as_ref().map(|scenario| cli.options.agent_settings(scenario)).transpose()?;
            let listen = cli.listen.zip(scenario.clone().zip(for_agents)).map(|(port, (scenario, settings))| {
                Box::new(move |host| serve::listen(port, scenario, settings, host)) as Listen
            });
            let opening = scenario
                .map_or(cli.trajectory.map_or(Opening::Picker, |id| Opening::Trajectory(id, None)), |scenario| {
                    Opening::Scenario(Box::new(scenario))
                });
            crate::app::tui::run(Start {
                directives,
                settings,
                listen,
                ..start(opening, cli.options.model, &Default::default())?
            })
        }
        Some(Command::Run(arguments)) => run::run(&arguments, json, out),
        Some(Command::Probe(arguments)) => probe::probe(&arguments, json, out),
        Some(Command::Sweep(arguments)) => sweep::sweep(&arguments, json, out),
        Some(Command::Fill(arguments)) => fill::fill(&arguments, json, out),
        Some(Command::Score(arguments)) => fill::score(&arguments, json, out),
        Some(Command::Surprise(arguments)) => surprise::surprise(arguments, json, out),
        Some(Command::Serve(arguments)) => serve::serve(&arguments, json, out),
        Some(Command::Rank(arguments)) => rank::rank(&arguments, json, out),
        Some(Command::Generate(arguments)) => generate::generate(&arguments, json, out),
        Some(Command::Tasks(arguments)) => generate::tasks(&arguments, json, out),
        Some(Command::Scenarios) => list_scenarios(json, out),
        Some(Command::New(arguments)) => new::new(&arguments, json, out),
        Some(Command::Check(arguments)) => author::check(&arguments, json, out),
        Some(Command::Preview(arguments)) => author::preview(&arguments, json, out),
        Some(Command::Test(arguments)) => author::test(&arguments, json, out),
        Some(Command::Schema) => Ok(writeln!(out, "{:#}", crate::sim::scenario::json_schema()?)?),
        Some(Command::Import(arguments)) => import::import(&arguments, json, out),
        Some(Command::Record(arguments)) => {
            let Some(recording) = arguments.by_hand()? else { return record::record(&arguments, json, out) };
            let mut model = cli.options.model;
            model.adapter = arguments.adapter.or(model.adapter);
            model.check()?;
            crate::app::tui::run(start(Opening::Real(Box::new(recording)), model, &Default::default())?)
        }
        Some(Command::Replay(arguments)) => {
            open_miss(replay::replay(&arguments, json, out)?, arguments.options.model, out)
        }
        Some(Command::Library { filter, model }) => {
            open(Box::new(LibraryScreen::new(filter)), model, &Default::default())
        }
        Some(Command::Episodes { query, model }) => {
            open(Box::new(EpisodesScreen::new(query.filter, query.sort)), model, &Default::default())
        }
        Some(Command::List { query, limit }) => list::list(&query, limit, json, out),
        Some(Command::Purge { yes }) => list::purge(yes, json, out),
        Some(Command::Rate(arguments)) => open(Box::<RatingScreen>::default(), cli.options.model, &arguments),
        Some(Command::Batch(arguments)) => batch::write_batch(&arguments, out),
        Some(Command::Merge { files, rubric }) => team::merge(&files, rubric.as_ref(), json, out),
        Some(Command::Agreement(arguments)) => team::agreement(&arguments, json, out),
        Some(Command::Export(arguments)) => export::export(&arguments, out),
        Some(Command::Corpus(arguments)) => corpus::write_corpus(&arguments, out),
        Some(Command::Train(arguments)) => train::train(&arguments, json, out),
        Some(Command::Tune(arguments)) => tune::tune(&arguments, json, out),
        Some(Command::Eval(arguments)) => open_miss(eval::eval(&arguments, json, out)?, arguments.options.model, out),
        Some(Command::Report { file, other: Some(other) }) => {
            match Comparison::new([Report::read(&file)?, Report::read(&other)?])? {
                comparison if json => Ok(writeln!(out, "{}", comparison.to_json())?),
                comparison if !std::io::stdout().is_terminal() => {
                    Ok(writeln!(out, "{}", printable(&comparison.table().join("\n")))?)
                }
                comparison => {
                    open(Box::new(ReportScreen::comparing(comparison)), cli.options.model, &Default::default())
                }
            }
        }
        Some(Command::Report { file, other: None }) => match Report::read(&file)? {
            report if json || !std::io::stdout().is_terminal() => eval::print(&report, &[], json, out),
            report => open(Box::new(ReportScreen::new(report)), cli.options.model, &Default::default()),
        },
        Some(Command::Judge(arguments)) => judge::judge(&arguments, json, out),
        Some(Command::Describe(model)) => describe::describe(&model, json, out),
        Some(Command::Bench(arguments)) => bench::bench(&arguments, json, out),
        Some(Command::Config) => config.show(json, out),
        Some(Command::Completions { shell }) => Ok(out.write_all(&completions::script(shell, &Cli::command()))?),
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
