//! One run of `bashkit`: its limits, its programs, and the variables that last from line to line.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use bashkit::{Bash, Builtin, BuiltinContext, ExecOptions, ExecResult, ExecutionLimits, async_trait};
use rand::RngExt;
use regex_automata::meta::Regex;
use serde_json::{Map, Value, json};

use super::CWD;
use super::disk::ROOT;
use super::mount::Mount;
use super::process::{Machine, Output, Process};
use super::programs::{self, Program};
use crate::sim::scenario::Data;
use crate::sim::text::replace_matches;

/// The name of the threads that shells run on. A panic there fails one command, and must not end the program.
pub const THREAD: &str = "shell";
/// A last resort. The counts below end a runaway line first, and at the same place on any machine.
pub const TIME_LIMIT: Duration = Duration::from_secs(10);
const MAX_COMMANDS: usize = 10_000;
pub const MAX_OUTPUT_BYTES: usize = 64 << 10;
const MAX_DEPTH: usize = 4;
/// The interpreters recurse, and are built without optimisation. Pages that are not used cost nothing.
const STACK_BYTES: usize = 256 << 20;
/// As `timeout` and a killed process have it.
const KILLED: i32 = 137;
/// The key of the state that holds variables, aliases and functions.
pub const VARIABLES: &str = "shell";
/// Variables that bash sets as it goes, and no later line needs.
const FLEETING: [&str; 6] = ["_", "PWD", "PIPESTATUS", "RANDOM", "BASH_REMATCH", "BASH_COMMAND"];

struct Installed {
    program: Program,
    /// As the shell itself was started.
    parent: Process,
}

#[async_trait]
impl Builtin for Installed {
    async fn execute(&self, context: BuiltinContext<'_>) -> bashkit::Result<ExecResult> {
        let process = Process {
            cwd: context.cwd.to_string_lossy().into(),
            environment: context.env.clone().into_iter().collect(),
            arguments: context.args.to_vec(),
            stdin: context.stdin_bytes().map(<[u8]>::to_vec),
            ..self.parent.clone()
        };
        let (Ok(output) | Err(output)) = (self.program)(&process);
        let Output { stdout, stderr, status } = output;
        Ok(ExecResult { stdout: stdout.into(), stderr: stderr.into(), exit_code: status, ..ExecResult::default() })
    }
}

fn start(process: &Process) -> Bash {
    let Process { machine, user, .. } = process;
    let limits = ExecutionLimits {
        max_commands: MAX_COMMANDS,
        max_stdout_bytes: MAX_OUTPUT_BYTES,
        max_stderr_bytes: MAX_OUTPUT_BYTES,
        timeout: TIME_LIMIT,
        ..ExecutionLimits::default()
    };
    let mut builder = Bash::builder()
        .fs(Arc::new(Mount { machine: machine.clone(), user: user.clone() }))
        .username(user)
        .hostname(&machine.shell.host)
        .cwd(&process.cwd)
        .env("HOME", if user == ROOT { "/root".into() } else { machine.shell.home() })
        .env("PATH", "/usr/local/bin:/usr/bin:/bin")
        .env("SHELL", "/bin/bash")
        .before_tool(Box::new(super::utilities::mend_sed))
        .fixed_epoch(machine.world().disk.now)
        .limits(limits)
        .rootfs(false)
        .concurrent_jobs(false)
        .builtin_filter(|name| !programs::LEFT_OUT.contains(&name));
    for (name, value) in process.environment.iter().filter(|(name, _)| !["HOME", "USER"].contains(&name.as_str())) {
        builder = builder.env(name, value);
    }
    for (name, program) in programs::installed(&machine.scenario, &machine.shell) {
        let parent = Process { name: name.clone(), ..process.clone() };
        builder = builder.builtin(name, Box::new(Installed { program, parent }));
    }
    builder.build()
}

/// A shell needs a runtime of its own, and its caller may be inside another.
fn on_own_thread<T: Send>(work: impl AsyncFnOnce() -> T + Send) -> Result<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().name(THREAD.into()).stack_size(STACK_BYTES);
        let running = thread.spawn_scoped(scope, || {
            Ok(tokio::runtime::Builder::new_current_thread().enable_time().build()?.block_on(work()))
        })?;
        running.join().map_err(|_| anyhow!("the shell crashed on this command"))?
    })
}

/// With `is_terminal`, both streams come as one, in the order in which they were written.
async fn execute(bash: &mut Bash, process: &Process, line: &str, is_terminal: bool) -> Output {
    let seed: u16 = process.world().rng.random();
    // It cannot fail, and if it did, the line would meet the same fault.
    let _ = bash.exec(&format!("RANDOM={seed}")).await;
    let streamed = Arc::new(Mutex::new(Vec::new()));
    let sink = streamed.clone();
    let mut options = ExecOptions::new().streaming(Box::new(move |stdout, stderr| {
        let mut sink = sink.lock().unwrap_or_else(PoisonError::into_inner);
        if sink.len() < 2 * MAX_OUTPUT_BYTES {
            sink.extend(stdout.as_bytes().iter().chain(stderr.as_bytes()));
        }
    }));
    if let Some(stdin) = &process.stdin {
        options = options.stdin(stdin.clone());
    }
    let result = bash.exec_with_options(line, options).await;
    let mut streamed = std::mem::take(&mut *streamed.lock().unwrap_or_else(PoisonError::into_inner));
    let mut output = match result {
        Ok(result) => {
            let stderr = result.stderr.text_lossy().into_owned();
            let mut output = Output { stdout: result.stdout.as_bytes().to_vec(), stderr, status: result.exit_code };
            if is_terminal && streamed.len() == output.stdout.len() + output.stderr.len() {
                output = Output { stdout: streamed, stderr: String::new(), ..output };
            }
            if result.stdout_truncated || result.stderr_truncated {
                let limit = format!("output is limited to {} KB", MAX_OUTPUT_BYTES >> 10);
                output.stderr += &format!("\n[{limit}]\n");
                process.world().gaps.insert(limit);
            }
            output
        }
        Err(error) => {
            streamed.truncate(MAX_OUTPUT_BYTES);
            Output { stdout: streamed, ..ended_by(&error, process, line) }
        }
    };
    if is_terminal {
        output.stdout = in_bashs_words(&String::from_utf8_lossy(&output.stdout)).into();
    }
    output.stderr = in_bashs_words(&output.stderr);
    output
}

fn ended_by(error: &bashkit::Error, process: &Process, line: &str) -> Output {
    match error {
        bashkit::Error::Parse { .. } => {
            let report = error.syntax_report("bash", line).unwrap_or_else(|| format!("bash: {error}"));
            Output::error(2, report.trim_end())
        }
        bashkit::Error::Io(cause) => Output::error(1, format!("bash: {cause}")),
        _ => {
            process.world().gaps.insert(format!("the command was stopped: {error}"));
            Output::error(KILLED, "Killed")
        }
    }
}

/// `bashkit` adds the name of its error type to some causes, and advice to a command that is not found.
fn in_bashs_words(text: &str) -> String {
    static ADVICE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r": command not found\. .*").expect("a test compiles it"));
    replace_matches(&ADVICE, text, |_| Some(": command not found".into())).replace("': io error: ", "': ")
}

/// Runs a line in a new shell, as `sudo` and a hook do.
pub fn run_nested(process: &Process, user: &str, line: &str) -> Output {
    if process.depth >= MAX_DEPTH {
        return process.lacks(format!("nesting more than {MAX_DEPTH} shells"));
    }
    let process = Process { user: user.into(), depth: process.depth + 1, ..process.clone() };
    let ran = on_own_thread(async || execute(&mut start(&process), &process, line, false).await);
    ran.unwrap_or_else(|error| process.fail(1, error))
}

/// Runs the agent's line in the shell that its earlier lines left.
pub fn run_line(machine: &Arc<Machine>, line: &str) -> Result<Output> {
    let state = machine.world().state.data.clone();
    let process = Process {
        machine: machine.clone(),
        user: machine.shell.user.clone(),
        cwd: state.child(&CWD.into()).map_or("/".into(), Data::to_text),
        environment: BTreeMap::new(),
        name: "bash".into(),
        arguments: Vec::new(),
        stdin: None,
        depth: 0,
    };
    on_own_thread(async || {
        let mut bash = start(&process);
        let fresh = serde_json::to_value(bash.shell_state())?;
        if let Some(kept) = state.child(&VARIABLES.into()) {
            let restored = serde_json::from_value(merged(fresh.clone(), kept.to_json()));
            bash.restore_shell_state(&restored.with_context(|| format!("`{VARIABLES}` in the state"))?);
        }
        let output = execute(&mut bash, &process, line, true).await;
        let last = bash.shell_state();
        let kept = Some(added(&fresh, serde_json::to_value(&last)?)).filter(|kept| !kept.is_empty());
        let state = &mut machine.world().state.data;
        state.insert(CWD, Data::text(&last.cwd.to_string_lossy()));
        state.put(&[VARIABLES.into()], kept.map(|kept| Data::from(&kept.into())))?;
        Ok(output)
    })?
}

/// The entries of each table that a fresh shell does not have. One that was unset is null.
fn added(fresh: &Value, mut last: Value) -> Map<String, Value> {
    last.sort_all_objects();
    let mut kept = Map::new();
    for (table, entries) in last.as_object().into_iter().flatten() {
        if entries.as_array().is_some_and(|stack| !stack.is_empty()) {
            kept.insert(table.clone(), entries.clone());
        }
        let (Some(entries), Some(usual)) = (entries.as_object(), fresh[table].as_object()) else { continue };
        let mut own = BTreeMap::new();
        for name in entries.keys().chain(usual.keys()).filter(|name| !FLEETING.contains(&name.as_str())) {
            let value = entries.get(name).cloned().unwrap_or_default();
            if usual.get(name) != Some(&value) {
                // A function's syntax tree is in `bashkit`'s own form, which may change.
                own.insert(name, if table == "functions" { json!({"source": value["source"]}) } else { value });
            }
        }
        if !own.is_empty() {
            kept.insert(table.clone(), json!(own));
        }
    }
    kept
}

fn merged(mut fresh: Value, kept: Value) -> Value {
    for (table, own) in kept.as_object().into_iter().flatten() {
        match (fresh[table].as_object_mut(), own.as_object()) {
            (Some(entries), Some(own)) => {
                entries.extend(own.clone());
                entries.retain(|_, value| !value.is_null());
            }
            _ => fresh[table] = own.clone(),
        }
    }
    fresh
}
