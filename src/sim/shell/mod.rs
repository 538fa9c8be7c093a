//! Runs a command line in a bash that lives in this process, on files that live in the state.
//!
//! `bashkit` gives the language and the text tools. The disk, its permissions, git, Python and the programs that show
//! owners or times are ours. Nothing here can reach the host's files, environment, processes or network.

mod changing;
mod declared;
mod disk;
mod git;
mod listing;
mod mount;
mod process;
mod programs;
mod python;
mod session;
mod stored;
#[cfg(test)]
mod tests;
mod utilities;

use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::json;

use self::disk::Disk;
use self::process::{Machine, Output, World};
pub use self::programs::{is_known_program, names_in};
pub use self::session::THREAD;
pub use self::stored::{Contents, MAX_DISK_BYTES, MAX_FILE_BYTES, MAX_FILES};
use crate::sim::canvas::Source;
use crate::sim::scenario::{Action, Data, Scenario, Tool};
use crate::sim::world::enactment::{Enactment, EngineTool, Inventions};
use crate::sim::world::failure::Failure;
use crate::sim::world::reply::{Leaf, Reply, TextPart};
use crate::sim::world::{Finding, FindingKind, State};

pub const CWD: &str = "cwd";
pub const TOOL: &str = "bash";
const COMMAND: &str = "command";
/// The errors that a fault can give to the use of a file.
pub const OBSTACLES: [&str; 6] = [
    "No space left on device",
    "Disk quota exceeded",
    "Read-only file system",
    "Device or resource busy",
    "Input/output error",
    disk::DENIED,
];

/// A scenario's `shell`.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Shell {
    user: String,
    host: String,
    /// The programs that the user may run as root. `*` stands for any text.
    sudo: Vec<String>,
    /// Those that the model plays, in place of the usual list.
    programs: Option<Vec<String>>,
}

impl Default for Shell {
    fn default() -> Self {
        Self { user: "user".into(), host: "localhost".into(), sudo: vec!["*".into()], programs: None }
    }
}

impl Shell {
    fn home(&self) -> String {
        if self.user == disk::ROOT { "/root".into() } else { format!("/home/{}", self.user) }
    }

    pub fn tool() -> Result<Tool> {
        let description = "Run a command line in bash. Files, variables and the working folder last between calls.";
        Tool::of_engine(EngineTool::Bash, TOOL, description, json!({COMMAND: {"type": "string"}}), &["{command}"])
    }

    pub fn action(line: &str) -> Action {
        let arguments = [(COMMAND.to_owned(), line.into())].into_iter().collect();
        Action { name: TOOL.into(), arguments, command: Some(line.to_owned()) }
    }

    /// Fills in what a starting state may leave out, and checks the rest.
    pub fn prepare(&self, state: &mut Data) -> Result<()> {
        let is_name = |name: &str| {
            !name.is_empty() && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
        };
        ensure!(is_name(&self.user) && is_name(&self.host), "`user` and `host` hold only letters, digits and - _ .");
        ensure!(state.is_map(), "the state must be a map");
        let cwd = state.child(&CWD.into()).map_or(self.home(), Data::to_text);
        ensure!(cwd.starts_with('/'), "`{CWD}` must be an absolute path, and `{cwd}` is not");
        state.insert(CWD, Data::text(&disk::absolute("/", &cwd)));
        if state.child(&stored::FILES.into()).is_none_or(|files| *files == Data::Null) {
            state.insert(stored::FILES, Data::empty_map());
        }
        let disk = Disk::load(self, state, state)?;
        git::prepare(state, &disk, self).context("git")
    }
}

/// The line of an action, whether it was typed or sent as a call.
fn line_of(action: &Action) -> &str {
    action.arguments.get(COMMAND).and_then(|line| line.as_str()).unwrap_or_default()
}

/// The files' last state, and what was printed on the way.
fn run(
    scenario: &Scenario,
    line: &str,
    state: &State,
    obstacle: Option<&str>,
    inventions: Inventions,
) -> Result<(World, Output)> {
    let shell = scenario.shell.clone().context("the scenario has no shell")?;
    let mut disk = Disk::load(&shell, &state.data, &scenario.state)?;
    programs::add_files(&mut disk, scenario, &shell);
    disk.now = crate::sim::engine::now(state).and_utc().timestamp();
    disk.obstacle = obstacle.map(str::to_owned);
    let world = World::new(state.clone(), disk, inventions);
    let machine = Arc::new(Machine { scenario: scenario.clone(), shell, world: Mutex::new(world) });
    let output = session::run_line(&machine, line)?;
    let mut world = std::mem::take(&mut *machine.world());
    world.save()?;
    Ok((world, output))
}

/// What a line would print and its exit status. It is run on a copy of the state, in a fresh shell in the starting
/// folder, so that no alias or function of the agent's can answer for it.
pub fn trial(scenario: &Scenario, line: &str, state: &State) -> Result<(String, i32)> {
    let mut state = state.clone();
    state.data.remove(&session::VARIABLES.into());
    state.data.insert(CWD, scenario.state.child(&CWD.into()).cloned().unwrap_or_default());
    let (world, output) = run(scenario, line, &state, None, Inventions::default())?;
    ensure!(world.inventions.need.is_none(), "`{line}` needs a program that only the model plays");
    Ok((output.text(), output.status))
}

pub fn enact(
    scenario: &Scenario,
    action: &Action,
    state: &State,
    obstacle: Option<&str>,
    inventions: &mut Inventions,
) -> Result<Enactment> {
    let (world, output) = run(scenario, line_of(action), state, obstacle, std::mem::take(inventions))?;
    *inventions = world.inventions;
    let text = output.observation();
    let is_models = !inventions.taken().is_empty();
    let parts = if is_models {
        by_author(&text, inventions)
    } else if world.disk.met_obstacle {
        vec![TextPart::Literal(text, Source::Directive)]
    } else {
        vec![TextPart::Value(Leaf::known(Data::text(&text), None))]
    };
    let reply = match output.status {
        0 => Ok(Reply::Text(parts)),
        _ => Err(Failure::worded(Reply::Text(parts))),
    };
    let mut enactment = Enactment::of(reply).leaving(&state.data, &world.state.data, |_| is_models);
    enactment.met_obstacle = world.disk.met_obstacle;
    enactment.findings = world.gaps.into_iter().map(|gap| Finding::new(FindingKind::NotSimulated, gap)).collect();
    Ok(enactment)
}

/// A line is the model's if it stands in what the model wrote. A filter's own words, such as a count, are not.
fn by_author(text: &str, inventions: &Inventions) -> Vec<TextPart> {
    let mut parts = Vec::new();
    for line in text.split_inclusive('\n') {
        let is_models = inventions.taken().iter().any(|invention| {
            let mut values = invention.values.iter().filter(|(field, _)| field.expected.is_none());
            values.any(|(_, value)| {
                let written = Data::from(value).to_text();
                written.contains(line.trim()) || !written.trim().is_empty() && line.contains(written.trim())
            })
        });
        parts.push(TextPart::Literal(line.to_owned(), if is_models { Source::Model } else { Source::State }));
    }
    parts
}
