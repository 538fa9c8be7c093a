//! A scenario's own tools, as programs of its shell.

use anyhow::Result;

use super::disk::Disk;
use super::process::{Exit, Output, Process};
use crate::sim::canvas::concatenate;
use crate::sim::scenario::{Action, Scenario, Tool};
use crate::sim::world::enactment::{Background, Invention, Need};
use crate::sim::world::forecast::Forecast;

/// With one of these an agent expects nothing to happen, so they are never passed over.
const HARMLESS_RUNS: [&str; 4] = ["--help", "-h", "--version", "--dry-run"];

fn patterns(scenario: &Scenario) -> impl Iterator<Item = (&Tool, &str)> {
    let declared = scenario.tools.iter().filter(|tool| tool.engine.is_none());
    declared.flat_map(|tool| tool.command.0.iter().map(move |command| (tool, command.source.as_str())))
}

fn program_of(pattern: &str) -> &str {
    pattern.split_whitespace().next().unwrap_or_default()
}

pub fn programs(scenario: &Scenario) -> impl Iterator<Item = &str> {
    patterns(scenario).map(|(_, pattern)| program_of(pattern))
}

/// The tool that these words call. Options that none of the program's patterns name are passed over.
pub fn call<'a>(scenario: &'a Scenario, program: &str, arguments: &[String]) -> Option<(&'a Tool, Action)> {
    let own: Vec<_> = patterns(scenario).filter(|(_, pattern)| program_of(pattern) == program).collect();
    if own.is_empty() {
        return None;
    }
    let is_named = |word: &str| own.iter().any(|(_, pattern)| pattern.split_whitespace().any(|part| part == word));
    let mut words = vec![program.to_owned()];
    let mut follows_option = false;
    for word in arguments {
        let is_its_count = std::mem::take(&mut follows_option) && word.parse::<u64>().is_ok();
        if HARMLESS_RUNS.contains(&word.as_str()) && !is_named(word) {
            return None;
        } else if word.starts_with('-') && !is_named(word) {
            follows_option = !word.contains('=');
        } else if !is_its_count {
            words.push(if word.contains(char::is_whitespace) { format!("\"{word}\"") } else { word.clone() });
        }
    }
    let action = Action::of_command(&words.join(" "), own.iter().map(|&(tool, _)| tool))?;
    Some((scenario.tool(&action.name)?, action))
}

pub fn run(process: &Process) -> Exit {
    let scenario = &process.machine.scenario;
    let Some((tool, action)) = call(scenario, &process.name, &process.arguments) else {
        let own = patterns(scenario).map(|(_, pattern)| pattern).filter(|pattern| program_of(pattern) == process.name);
        let usage = own.collect::<Vec<_>>().join("\n       ").replace('{', "<").replace('}', ">");
        process.world().gaps.insert(format!("no tool takes `{}`", process.line()));
        return Err(process.fail(2, format!("invalid arguments\nUsage: {usage}")));
    };
    if let Some(objection) = scenario.objection(&action) {
        return Err(process.fail(2, objection.message));
    }
    answer(process, tool, &action).map_err(|error| {
        process.world().gaps.insert(format!("{error:#}"));
        process.fail(1, "internal error")
    })
}

fn answer(process: &Process, tool: &Tool, action: &Action) -> Result<Output> {
    let machine = &process.machine;
    let world = &mut *process.world();
    world.save()?;
    let mut forecast = Forecast::new(&machine.scenario, tool, action, &world.state)?;
    let failure = forecast.failure().cloned();
    let reply = match &failure {
        Some(failure) => failure.reply.clone(),
        None => forecast.reply(None)?,
    };
    let need = Need { failure: failure.clone(), ..Need::new(action.clone(), reply, Background::Everything) };
    let written = if need.structure.has_slots() {
        world.inventions.take(|| need)
    } else {
        Some(Invention { text: concatenate(&need.structure.canvas.spans(&[])), values: Vec::new() })
    };
    let Some(Invention { text, values }) = written else { return Ok(Output::error(1, "")) };
    if failure.is_some() {
        return Ok(Output::of_observation(&text, 1));
    }

    let values: Vec<_> = values.iter().map(|(field, value)| (field, value.clone())).collect();
    let changes = forecast.changes(&values, None)?;
    if !changes.is_empty() && world.disk.obstacle.is_some() {
        world.disk.met_obstacle = true;
        return Ok(process.fail(1, world.disk.obstacle.as_deref().unwrap_or_default()));
    }
    for change in &changes {
        world.state.apply(change)?;
    }
    let Disk { now, met_obstacle, .. } = world.disk;
    let mut loaded = Disk::load(&machine.shell, &world.state.data, &machine.scenario.state)?;
    super::programs::add_files(&mut loaded, &machine.scenario, &machine.shell);
    world.disk = Disk { now, met_obstacle, obstacle: world.disk.obstacle.take(), ..loaded };
    // A tool that ran and has a status to report, as `systemctl status` does, still prints to stdout.
    let Output { stdout, stderr, status } = Output::of_observation(&text, 0);
    Ok(Output { stdout: [stdout, stderr.into()].concat(), stderr: String::new(), status })
}
