//! `maskworld run`: actions in, observations out.

use std::io::Write;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::options::PlayOptions;
use super::progress::download_meter;
use crate::data::store::{Journal, Store, home};
use crate::lab::probe::inspect::token_name;
use crate::model::loader::LazyModel;
use crate::sim::canvas::CommittedToken;
use crate::sim::episode::run_line::RunLine;
use crate::sim::episode::step::DecidedBy;
use crate::sim::episode::{Entry, Observation, Step, Trajectory};
use crate::sim::scenario::{Line, Scenario};
use crate::sim::text::{abbreviate, printable};

#[derive(clap::Args)]
pub struct RunArguments {
    /// A built-in scenario's name or a scenario file
    scenario: String,
    /// `get_book(id="B-17")`, `{"name": …, "arguments": …}`, or plain text in a text environment
    #[arg(long, value_name = "ACTION", num_args = 1.., required_unless_present = "demo")]
    action: Vec<String>,
    /// Play the scenario's demo first
    #[arg(long)]
    demo: bool,
    /// Keep the trajectory in the store
    #[arg(long)]
    save: bool,
    /// Show each token that the model wrote, with the pass that committed it
    #[arg(long)]
    tokens: bool,
    #[command(flatten)]
    options: PlayOptions,
}

pub fn run(arguments: &RunArguments, json: bool, out: &mut impl Write) -> Result<()> {
    let RunArguments { options, .. } = arguments;
    let scenario = Arc::new(options.open(&arguments.scenario)?);
    let settings = options.settings_for(&scenario)?;
    options.model.check()?;
    ensure!(!arguments.demo || !scenario.demo.is_empty(), "{} has no demo; pass --action", arguments.scenario);
    let lines = read_lines(scenario.demo.iter().filter(|_| arguments.demo).chain(&arguments.action), &scenario)?;

    let mut store = arguments.save.then(|| Store::open(&home()?)).transpose()?;
    let mut trajectory = Trajectory::new(scenario.clone());
    let mut journal = Journal::default();
    let mut model = LazyModel::new(&options.model, download_meter());
    for line in lines {
        trajectory.play(line, &settings, &mut model, &mut |trajectory, entry| {
            if let Some(store) = &mut store {
                store.save(&mut journal, trajectory, None)?;
            }
            match (entry.as_call(), entry) {
                (Some((step, revision)), _) => print(step, &revision.observation, trajectory, arguments, json, out)?,
                (_, Entry::Message(message)) if !json => writeln!(out, "{}\n", printable(&message.to_string()))?,
                _ => {}
            }
            Ok(out.flush()?)
        })?;
    }
    if let Some(reward) = trajectory.now.reward().filter(|_| !json) {
        writeln!(out, "reward {:.2}", reward.value)?;
        for part in &reward.parts {
            writeln!(out, "  {}", printable(&part.to_string()))?;
        }
    }
    if let Some(id) = journal.id {
        eprintln!("saved as trajectory {id}");
    }
    Ok(())
}

pub fn read_lines<'a>(texts: impl IntoIterator<Item = &'a String>, scenario: &Scenario) -> Result<Vec<Line>> {
    let read = |text: &String| {
        Line::parse(text, scenario).with_context(|| format!("cannot read the action `{}`", abbreviate(text, 80)))
    };
    texts.into_iter().map(read).collect()
}

/// A line for each field.
pub fn token_lines(tokens: &[CommittedToken]) -> impl Iterator<Item = String> {
    let shown = |token: &CommittedToken| {
        let forced = token.own_choice.as_deref().map(|choice| format!("(forced, in place of {})", token_name(choice)));
        format!("{}@{}{}", json!(token.text), token.pass, forced.unwrap_or_default())
    };
    let fields = tokens.chunk_by(|a, b| a.field == b.field);
    fields.map(move |field| format!("  {}: {}", field[0].field, Vec::from_iter(field.iter().map(shown)).join(" ")))
}

fn print(
    step: &Step,
    observation: &Observation,
    trajectory: &Trajectory,
    arguments: &RunArguments,
    json: bool,
    out: &mut impl Write,
) -> Result<()> {
    if let Some(objection) =
        trajectory.scenario().objection(&step.action).filter(|_| step.decided_by == DecidedBy::Arguments)
    {
        eprintln!("warning: {}", printable(&objection.message));
    }
    let line = RunLine::new(step, observation, &trajectory.now);
    let tokens = if arguments.tokens { step.trace.tokens() } else { Vec::new() };
    if json {
        let mut line = json!(line);
        if arguments.tokens {
            line["tokens"] = json!(tokens);
        }
        return Ok(writeln!(out, "{line}")?);
    }
    let mut lines = vec![
        format!("> {}", step.action),
        observation.text(),
        format!("  {}; {}", step.summary(), if observation.checked { "checked" } else { "unchecked" }),
    ];
    lines.extend(token_lines(&tokens));
    lines.extend(line.unlikely.iter().map(|token| format!("  unlikely: {token}")));
    lines.extend(line.remasked.iter().map(|reason| format!("  remasked: {reason}")));
    lines.extend(step.firings.iter().map(|firing| format!("  fired: {} ({})", firing.directive, firing.why)));
    lines.extend(step.changes.iter().map(|change| format!("  state: {change}")));
    lines.extend(observation.findings.iter().map(|finding| {
        format!(
            "  {}: {}",
            if finding.intended {
                "as forced"
            } else if finding.of_context {
                "note"
            } else {
                "finding"
            },
            finding.message
        )
    }));
    Ok(writeln!(out, "{}\n", printable(&lines.join("\n")))?)
}
