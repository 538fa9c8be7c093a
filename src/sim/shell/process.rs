//! What one of our own programs is given, and what it gives back.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use indexmap::IndexSet;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::Shell;
use super::disk::{Disk, absolute};
use crate::sim::scenario::{Data, Scenario};
use crate::sim::world::State;
use crate::sim::world::enactment::Inventions;

pub struct Machine {
    pub scenario: Scenario,
    pub shell: Shell,
    pub world: Mutex<World>,
}

/// All that a command line can change.
pub struct World {
    /// Its files are those of the disk only after [`Self::save`].
    pub state: State,
    pub disk: Disk,
    pub inventions: Inventions,
    /// What the line asked for that is not simulated.
    pub gaps: IndexSet<String>,
    pub rng: ChaCha8Rng,
    pub python_steps: u64,
}

impl Default for World {
    fn default() -> Self {
        Self::new(State::new(Data::Null), Disk::default(), Inventions::default())
    }
}

impl World {
    pub fn new(state: State, disk: Disk, inventions: Inventions) -> Self {
        let rng = ChaCha8Rng::seed_from_u64(state.ledger.calls_made);
        Self { state, disk, inventions, gaps: IndexSet::new(), rng, python_steps: 0 }
    }

    pub fn save(&mut self) -> Result<()> {
        self.disk.save(&mut self.state.data)
    }
}

impl Machine {
    pub fn world(&self) -> MutexGuard<'_, World> {
        self.world.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Clone)]
pub struct Process {
    pub machine: Arc<Machine>,
    pub user: String,
    pub cwd: String,
    pub environment: BTreeMap<String, String>,
    pub name: String,
    pub arguments: Vec<String>,
    pub stdin: Option<Vec<u8>>,
    /// How many shells it is inside, beyond the first.
    pub depth: usize,
}

#[derive(Debug, Default)]
pub struct Output {
    pub stdout: Vec<u8>,
    pub stderr: String,
    pub status: i32,
}

/// An `Err` is a program's early exit, so that `?` can end it.
pub type Exit<T = Output> = Result<T, Output>;

impl Output {
    pub fn ok(stdout: impl Into<Vec<u8>>) -> Self {
        Self { stdout: stdout.into(), ..Self::default() }
    }

    pub fn error(status: i32, line: impl std::fmt::Display) -> Self {
        Self { stdout: Vec::new(), stderr: format!("{line}\n"), status }
    }

    pub fn print(&mut self, line: impl std::fmt::Display) {
        self.stdout.extend(format!("{line}\n").bytes());
    }

    pub fn complain(&mut self, status: i32, line: impl std::fmt::Display) {
        self.stderr += &format!("{line}\n");
        self.status = status;
    }

    /// Both streams, without the last newline.
    pub fn text(&self) -> String {
        // NUL marks a slot while a reply is being built.
        let text = format!("{}{}", String::from_utf8_lossy(&self.stdout), self.stderr).replace('\0', "\u{FFFD}");
        text.strip_suffix('\n').unwrap_or(&text).to_owned()
    }

    /// What the agent gets.
    pub fn observation(&self) -> String {
        match (self.text(), self.status) {
            (text, 0) => text,
            (text, status) if text.is_empty() => format!("[exit status {status}]"),
            (text, status) => format!("{text}\n[exit status {status}]"),
        }
    }

    /// The reverse of [`Self::observation`], for a reply that a tool declares or the model writes.
    pub fn of_observation(text: &str, usual_status: i32) -> Self {
        let ending = text.trim_end().strip_suffix(']').and_then(|rest| rest.rsplit_once("[exit status "));
        let stated = ending.and_then(|(text, status)| Some((text, i32::from(status.parse::<u8>().ok()?))));
        let (text, status) = stated.unwrap_or((text, usual_status));
        let text = text.trim_end_matches('\n');
        let text = if text.is_empty() { String::new() } else { format!("{text}\n") };
        if status == 0 { Self::ok(text) } else { Self { stdout: Vec::new(), stderr: text, status } }
    }
}

impl Process {
    pub fn world(&self) -> MutexGuard<'_, World> {
        self.machine.world()
    }

    pub fn path(&self, given: &str) -> String {
        absolute(&self.cwd, given)
    }

    /// A name, after those of all that it holds if `is_recursive`.
    pub fn with_all_below(&self, disk: &Disk, name: &str, is_recursive: bool) -> Vec<String> {
        let path = self.path(name);
        let inside = disk.below(&path).filter(|_| is_recursive);
        inside.map(|(inner, _)| format!("{}/{inner}", name.trim_end_matches('/'))).chain([name.to_owned()]).collect()
    }

    pub fn line(&self) -> String {
        shell_words::join([&self.name].into_iter().chain(&self.arguments))
    }

    pub fn fail(&self, status: i32, message: impl std::fmt::Display) -> Output {
        Output::error(status, format!("{}: {message}", self.name))
    }

    /// Fails in the open, where the real program would have done something that this one cannot.
    pub fn lacks(&self, what: impl std::fmt::Display) -> Output {
        self.world().gaps.insert(format!("{}: {what} is not simulated", self.name));
        self.fail(2, format!("{what} is not supported on this machine"))
    }

    /// `known` lists options with spaces between them: `l` for `-l`, `a|all` for two spellings, and `n=` for one that
    /// takes a value.
    pub fn options(&self, known: &'static str) -> Exit<Options> {
        let mut options = Options::default();
        let mut arguments = self.arguments.iter();
        while let Some(argument) = arguments.next() {
            if argument == "--" {
                options.before_paths = Some(options.operands.len());
                options.operands.extend(arguments.by_ref().cloned());
                break;
            }
            let (mut rest, is_long) = match (argument.strip_prefix("--"), argument.strip_prefix('-')) {
                (Some(long), _) => (long, true),
                (_, Some(letters)) if !letters.is_empty() => (letters, false),
                _ => {
                    options.operands.push(argument.clone());
                    continue;
                }
            };
            while !rest.is_empty() {
                let end = if is_long { rest.find('=').unwrap_or(rest.len()) } else { rest.ceil_char_boundary(1) };
                let (name, attached) = rest.split_at(end);
                let spells = |entry: &&str| entry.trim_end_matches('=').split('|').any(|spelling| spelling == name);
                let dashes = if is_long { "--" } else { "-" };
                let entry = known.split_whitespace().find(spells);
                let entry = entry.ok_or_else(|| self.lacks(format!("the option {dashes}{name}")))?;
                let mut value = String::new();
                rest = attached;
                if entry.ends_with('=') || is_long {
                    value = std::mem::take(&mut rest).strip_prefix('=').unwrap_or(attached).to_owned();
                }
                if entry.ends_with('=') && attached.is_empty() {
                    let missing = || self.fail(2, format!("option requires an argument -- '{name}'"));
                    value = arguments.next().ok_or_else(missing)?.clone();
                }
                options.given.push((entry.split(['|', '=']).next().unwrap_or_default(), value));
            }
        }
        Ok(options)
    }
}

#[derive(Default)]
pub struct Options {
    /// By their first spelling.
    given: Vec<(&'static str, String)>,
    pub operands: Vec<String>,
    /// How many operands came before `--`.
    pub before_paths: Option<usize>,
}

impl Options {
    pub fn has(&self, name: &str) -> bool {
        self.value(name).is_some()
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.values(name).pop()
    }

    pub fn values(&self, name: &str) -> Vec<&str> {
        self.given.iter().filter(|(given, _)| *given == name).map(|(_, value)| value.as_str()).collect()
    }
}
