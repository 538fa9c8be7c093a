//! Which programs a machine has, and who provides each.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use futures_util::FutureExt;
use serde_json::json;

use super::disk::{BIN, Disk, Kind, Node, ROOT, absolute};
use super::process::{Exit, Output, Process};
use super::{Contents, Shell, changing, declared, git, listing, python, utilities};
use crate::sim::scenario::{Action, Data, Scenario};
use crate::sim::text::matches_pattern;
use crate::sim::world::enactment::{Background, Need};
use crate::sim::world::reply::Reply;

pub type Program = fn(&Process) -> Exit;

/// Those of `bashkit`'s that no real machine has, that need a network, or that tell the host's time or draw its random numbers.
pub const LEFT_OUT: [&str; 17] = [
    "assert", "csv", "curl", "dotenv", "glob", "http", "json", "log", "openssl", "parallel", "retry", "rsync",
    "semver", "template", "tomlq", "verify", "wget",
];

const OURS: &[(&str, Program)] = &[
    ("chgrp", utilities::chown),
    ("chmod", changing::chmod),
    ("chown", utilities::chown),
    ("cp", changing::cp),
    ("df", listing::df),
    ("du", listing::du),
    ("emacs", utilities::editor),
    ("git", git::git),
    // A shell that is not interactive keeps none.
    ("history", |_| Ok(Output::default())),
    ("id", utilities::id),
    ("ls", listing::ls),
    ("mktemp", utilities::mktemp),
    ("more", utilities::more),
    ("mv", changing::mv),
    ("nano", utilities::editor),
    ("pytest", python::pytest),
    ("python", python::python),
    ("python3", python::python),
    ("rm", changing::rm),
    ("shuf", utilities::shuf),
    ("sleep", |_| Ok(Output::default())),
    ("stat", listing::stat),
    ("su", |process| Err(process.fail(1, "Authentication failure"))),
    ("sudo", utilities::sudo),
    ("tee", changing::tee),
    ("uuidgen", utilities::uuidgen),
    ("vi", utilities::editor),
    ("vim", utilities::editor),
    ("yes", utilities::yes),
];

/// With one of these, a program says that it changed something.
const CHANGING_WORDS: [&str; 22] = [
    "add", "apply", "build", "clean", "create", "delete", "disable", "enable", "exec", "install", "kill", "prune",
    "purge", "push", "reload", "remove", "restart", "run", "start", "stop", "test", "upgrade",
];
/// Programs that run the rest of their line as another.
const WRAPPERS: [&str; 8] = ["sudo", "env", "time", "timeout", "nohup", "nice", "xargs", "command"];
const MAX_PLAYED: usize = 4;

fn played(shell: &Shell) -> Vec<&str> {
    match &shell.programs {
        Some(programs) => programs.iter().map(String::as_str).collect(),
        None => include_str!("../../../assets/programs.txt").split_whitespace().collect(),
    }
}

/// A declared tool goes before our program of its name, and that before the model.
pub fn installed(scenario: &Scenario, shell: &Shell) -> BTreeMap<String, Program> {
    let mut programs = BTreeMap::new();
    programs.extend(played(shell).into_iter().map(|name| (name.to_owned(), play as Program)));
    programs.extend(OURS.iter().map(|&(name, program)| (name.to_owned(), program)));
    programs.extend(declared::programs(scenario).map(|name| (name.to_owned(), declared::run as Program)));
    programs
}

/// Those of `bashkit`'s commands that are files on a real machine.
static BASHKITS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let listed = bashkit::Bash::new().fs().read_dir(BIN.as_ref()).now_or_never();
    let names = listed.and_then(Result::ok).unwrap_or_default().into_iter().map(|entry| entry.name);
    names.filter(|name| !LEFT_OUT.contains(&name.as_str())).collect()
});

/// Gives each program a file, for `which`, a whole path and a script's first line to find.
pub fn add_files(disk: &mut Disk, scenario: &Scenario, shell: &Shell) {
    for name in installed(scenario, shell).keys().chain(BASHKITS.iter()) {
        let script = Contents(format!("#!/bin/sh\nexec {name} \"$@\"\n").as_bytes().into());
        let path = absolute(BIN, name);
        if !disk.nodes.contains_key(&path) && !name.contains('/') {
            disk.set(&path, Some(Node { mode: 0o755, ..Node::new(Kind::File(script), ROOT, disk.start) }));
            disk.fixed.insert(path);
        }
    }
    disk.touched.clear();
}

/// Whether a directive's pattern could name a program of this scenario's shell.
pub fn is_known_program(scenario: &Scenario, pattern: &str) -> bool {
    let Some(shell) = &scenario.shell else { return false };
    pattern == "cd"
        || installed(scenario, shell).keys().chain(BASHKITS.iter()).any(|name| matches_pattern(pattern, name))
}

/// The programs and declared tools that a shell's action names, for directives to fire on.
pub fn names_in(scenario: &Scenario, action: &Action) -> Vec<String> {
    let mut names = Vec::new();
    let analysis = bashkit::analysis::analyze(super::line_of(action));
    for command in analysis.into_iter().flat_map(|analysis| analysis.commands) {
        let words: Vec<_> =
            [command.name].into_iter().chain(command.args).map(|word| word.unwrap_or("…".into())).collect();
        let mut words = &words[..];
        while let [program, arguments @ ..] = words {
            let program = program.rsplit('/').next().unwrap_or_default();
            names.push(program.to_owned());
            names.extend(declared::call(scenario, program, arguments).map(|(tool, _)| tool.name.clone()));
            let is_setting = |word: &&String| {
                word.starts_with(|first: char| first == '-' || first.is_ascii_digit()) || word.contains('=')
            };
            let runs_module = program.starts_with("python") && arguments.first().is_some_and(|first| first == "-m");
            if !WRAPPERS.contains(&program) && !runs_module {
                break;
            }
            words = &arguments[arguments.iter().take_while(is_setting).count()..];
        }
    }
    names.retain(|name| !name.is_empty() && !name.contains(char::is_whitespace));
    names.sort();
    names.dedup();
    names
}

/// A program that nothing provides: the model writes its output, and nothing else happens.
fn play(process: &Process) -> Exit {
    if process.world().inventions.taken().len() >= MAX_PLAYED {
        return Err(process.lacks(format!("running more than {MAX_PLAYED} such programs in one line")));
    }
    let mut world = process.world();
    let line = process.line();
    if process.arguments.iter().any(|word| CHANGING_WORDS.contains(&word.as_str())) {
        world.gaps.insert(format!("the model played `{line}`, and nothing that it reports has happened"));
    }
    let mut machine = json!({"user": process.user, "hostname": process.machine.shell.host, "cwd": process.cwd});
    for word in &process.arguments {
        if let Ok((_, Node { kind: Kind::File(contents), .. })) =
            world.disk.find(&process.user, &process.path(word), true)
        {
            machine["files"][word] = contents.text().into();
        }
    }
    let need = || Need::new(Shell::action(&line), Reply::free_text(), Background::History(Data::from(&machine)));
    let invention = world.inventions.take(need).ok_or_else(|| Output::error(1, ""))?;
    Ok(Output::of_observation(&invention.text, 0))
}
