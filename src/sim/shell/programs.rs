//! Which programs a machine has, and the small ones among our own.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use bashkit::hooks::{HookAction, ToolEvent};
use rand::RngExt;
use rand::distr::{Alphanumeric, SampleString};
use rand::seq::SliceRandom;
use regex_automata::meta::Regex;

use super::disk::{Kind, ROOT, not_permitted};
use super::process::{Exit, Output, Process};
use super::{Contents, Shell, declared, git, listing, moving, python, session};
use crate::sim::scenario::{Action, Scenario};
use crate::sim::text::{hex, matches_pattern};
use crate::sim::world::enactment::Need;
use crate::sim::world::reply::Reply;

pub type Program = fn(&Process) -> Exit;

/// Those of `bashkit`'s that no real machine has, that need a network, or that tell the host's time or draw its random numbers.
pub const LEFT_OUT: [&str; 17] = [
    "assert", "csv", "curl", "dotenv", "glob", "http", "json", "log", "openssl", "parallel", "retry", "rsync",
    "semver", "template", "tomlq", "verify", "wget",
];

const OURS: &[(&str, Program)] = &[
    ("chgrp", chown),
    ("chown", chown),
    ("cp", moving::cp),
    ("df", listing::df),
    ("du", listing::du),
    ("emacs", editor),
    ("git", git::git),
    // A shell that is not interactive keeps none.
    ("history", |_| Ok(Output::default())),
    ("id", id),
    ("ls", listing::ls),
    ("mktemp", mktemp),
    ("more", |process| {
        Ok(session::run_nested(process, &process.user, &Process { name: "cat".into(), ..process.clone() }.line()))
    }),
    ("mv", moving::mv),
    ("nano", editor),
    ("pytest", python::pytest),
    ("python", python::python),
    ("python3", python::python),
    ("shuf", shuf),
    ("sleep", |_| Ok(Output::default())),
    ("stat", listing::stat),
    ("su", |process| Err(process.fail(1, "Authentication failure"))),
    ("sudo", sudo),
    ("uuidgen", uuidgen),
    ("vi", editor),
    ("vim", editor),
    ("yes", yes),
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

/// Whether a directive's pattern could name a program of this scenario's shell.
pub fn is_known_program(scenario: &Scenario, pattern: &str) -> bool {
    static BASHKITS: LazyLock<Vec<String>> = LazyLock::new(|| bashkit::Bash::new().builtin_names());
    let Some(shell) = &scenario.shell else { return false };
    installed(scenario, shell).keys().chain(BASHKITS.iter()).any(|name| matches_pattern(pattern, name))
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
    let need = || Need::new(Shell::action(&line), Reply::free_text());
    let invention = world.inventions.take(need).ok_or_else(|| Output::error(1, ""))?;
    Ok(Output::of_observation(&invention.text, 0))
}

/// A pipe cannot stop it, so it writes a little more than a reply can hold.
fn yes(process: &Process) -> Exit {
    let line = if process.arguments.is_empty() { "y".into() } else { process.arguments.join(" ") } + "\n";
    Ok(Output::ok(line.repeat(session::MAX_OUTPUT_BYTES / line.len() + 1)))
}

/// In the text of `a`, `i` and `c`, GNU sed reads `\n` and `\t` as escapes. `bashkit` needs the letters themselves.
pub fn mend_sed(mut event: ToolEvent) -> HookAction<ToolEvent> {
    static BEFORE_TEXT: LazyLock<Regex> = LazyLock::new(|| {
        let address = r"(?:\d+|\$|/(?:[^/\\]|\\.)*/)";
        Regex::new(&format!(r"^\s*{address}(?:\s*,\s*{address})?\s*[aic]\s*\\?")).expect("a test compiles it")
    });
    for script in event.args.iter_mut().filter(|_| event.name == "sed") {
        if let Some(start) = BEFORE_TEXT.find(script.as_str()) {
            let text = script.split_off(start.end());
            let parts: Vec<_> =
                text.split(r"\\").map(|part| part.replace(r"\n", "\\\n").replace(r"\t", "\\\t")).collect();
            *script += &parts.join(r"\\");
        }
    }
    HookAction::Continue(event)
}

fn editor(process: &Process) -> Exit {
    Err(process.fail(1, "Standard input is not a terminal"))
}

fn sudo(process: &Process) -> Exit {
    let Shell { host, sudo: allowed, .. } = &process.machine.shell;
    let mut user = ROOT;
    let mut words = &process.arguments[..];
    loop {
        match words {
            [option, name, rest @ ..] if option == "-u" => (user, words) = (name, rest),
            [option] if option == "-l" => {
                let programs = allowed.join(", ").replace('*', "ALL");
                let heading = format!("User {} may run the following commands on {host}:", process.user);
                return Ok(Output::ok(format!("{heading}\n    (ALL) NOPASSWD: {programs}\n")));
            }
            [option, rest @ ..] if ["-n", "-E", "-H", "-S", "--"].contains(&option.as_str()) => words = rest,
            [option, ..] if option.starts_with('-') => return Err(process.lacks(format!("the option {option}"))),
            [] => return Err(Output::error(1, "usage: sudo [-u user] command")),
            _ => break,
        }
    }
    let program = words[0].rsplit('/').next().unwrap_or_default();
    let line = shell_words::join(words);
    if process.user != ROOT && !allowed.iter().any(|pattern| matches_pattern(pattern, program)) {
        let refusal = format!("Sorry, user {} is not allowed to execute '{line}' as {user} on {host}.", process.user);
        return Err(Output::error(1, refusal));
    }
    Ok(session::run_nested(process, user, &line))
}

fn id(process: &Process) -> Exit {
    let options = process.options("u|user g|group G|groups n|name")?;
    let user = options.operands.first().unwrap_or(&process.user);
    if ![ROOT, &process.machine.shell.user].contains(&user.as_str()) {
        return Err(process.fail(1, format!("'{user}': no such user")));
    }
    let number = if user == ROOT { 0 } else { 1000 };
    Ok(Output::ok(match () {
        () if options.has("n") => format!("{user}\n"),
        () if options.has("u") || options.has("g") || options.has("G") => format!("{number}\n"),
        () => format!("uid={number}({user}) gid={number}({user}) groups={number}({user})\n"),
    }))
}

/// Also `chgrp`.
fn chown(process: &Process) -> Exit {
    let options = process.options("R|recursive")?;
    let [names, paths @ ..] = &options.operands[..] else { return Err(process.fail(1, "missing operand")) };
    let (owner, group) = match names.split_once(':') {
        _ if process.name == "chgrp" => ("", names.as_str()),
        both => both.unwrap_or((names, "")),
    };
    let gives_away = [owner, group].iter().any(|name| !name.is_empty() && *name != process.user);
    let mut output = Output::default();
    let disk = &mut process.world().disk;
    for given in paths {
        let path = process.path(given);
        let inside = disk.below(&path).filter(|_| options.has("R")).map(|(name, _)| format!("{path}/{name}"));
        for path in inside.chain([path.clone()]).collect::<Vec<_>>() {
            let changed = match disk.find(&process.user, &path, true) {
                Ok(_) if gives_away && process.user != ROOT => Err(not_permitted()),
                _ => disk.alter(&process.user, &path, |node| {
                    for (held, name) in [(&mut node.owner, owner), (&mut node.group, group)] {
                        if !name.is_empty() {
                            *held = name.into();
                        }
                    }
                }),
            };
            if let Err(cause) = changed {
                output.complain(1, format!("{}: changing ownership of '{given}': {cause}", process.name));
            }
        }
    }
    Ok(output)
}

fn mktemp(process: &Process) -> Exit {
    let options = process.options("d|directory p|tmpdir= t q|quiet suffix=")?;
    let template = options.operands.first().map_or("tmp.XXXXXXXXXX", String::as_str);
    let folder = options.value("p").or((options.operands.is_empty() || options.has("t")).then_some("/tmp"));
    let Some(end) = template.rfind("XXX").map(|start| start + 3) else {
        return Err(process.fail(1, format!("too few X's in template '{template}'")));
    };
    let start = template[..end].trim_end_matches('X');
    let mut world = process.world();
    let letters = Alphanumeric.sample_string(&mut world.rng, end - start.len());
    let name = format!("{start}{letters}{}{}", &template[end..], options.value("suffix").unwrap_or_default());
    let name = folder.map_or(name.clone(), |folder| format!("{folder}/{name}"));
    let (kind, mode) = if options.has("d") { (Kind::Folder, 0o700) } else { (Kind::File(Contents::default()), 0o600) };
    let path = process.path(&name);
    let made = world.disk.create(&process.user, &path, kind);
    made.and_then(|()| world.disk.alter(&process.user, &path, |node| node.mode = mode))
        .map_err(|cause| process.fail(1, format!("failed to create file via template '{template}': {cause}")))?;
    Ok(Output::ok(format!("{name}\n")))
}

fn shuf(process: &Process) -> Exit {
    const MAX_RANGE: u64 = 1_000_000;
    let options = process.options("n|head-count= i|input-range= e|echo")?;
    let lines_of = |bytes: &[u8]| String::from_utf8_lossy(bytes).lines().map(str::to_owned).collect::<Vec<_>>();
    let mut lines = match (options.value("i"), options.operands.first()) {
        (Some(range), _) => {
            let bounds =
                range.split_once('-').and_then(|(low, high)| Some((low.parse::<u64>().ok()?, high.parse().ok()?)));
            let bounds = bounds.filter(|&(low, high): &(u64, u64)| low <= high && high - low <= MAX_RANGE);
            let (low, high) = bounds.ok_or_else(|| process.fail(1, format!("invalid input range: '{range}'")))?;
            (low..=high).map(|number| number.to_string()).collect()
        }
        _ if options.has("e") => options.operands.clone(),
        (_, Some(file)) => {
            let contents = process.world().disk.read(&process.user, &process.path(file));
            lines_of(&contents.map_err(|cause| process.fail(1, format!("{file}: {cause}")))?.0)
        }
        (_, None) => lines_of(process.stdin.as_deref().unwrap_or_default()),
    };
    lines.shuffle(&mut process.world().rng);
    lines.truncate(options.value("n").and_then(|count| count.parse().ok()).unwrap_or(usize::MAX));
    Ok(Output::ok(lines.into_iter().map(|line| line + "\n").collect::<String>()))
}

fn uuidgen(process: &Process) -> Exit {
    let digits = hex(&process.world().rng.random::<[u8; 16]>());
    let parts = [
        &digits[..8],
        &digits[8..12],
        &format!("4{}", &digits[13..16]),
        &format!("a{}", &digits[17..20]),
        &digits[20..],
    ];
    Ok(Output::ok(parts.join("-") + "\n"))
}
