//! Small programs that `bashkit` lacks, or has in a form that ignores owners or draws on the host's random numbers.

use std::sync::LazyLock;

use bashkit::hooks::{HookAction, ToolEvent};
use rand::RngExt;
use rand::distr::{Alphanumeric, SampleString};
use rand::seq::SliceRandom;
use regex_automata::meta::Regex;

use super::disk::{Kind, ROOT, not_permitted};
use super::process::{Exit, Output, Process};
use super::{Contents, Shell, session};
use crate::sim::text::{hex, matches_pattern};

/// A pipe cannot stop it, so it writes a little more than a reply can hold.
pub fn yes(process: &Process) -> Exit {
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

pub fn editor(process: &Process) -> Exit {
    Err(process.fail(1, "Standard input is not a terminal"))
}

pub fn sudo(process: &Process) -> Exit {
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

pub fn id(process: &Process) -> Exit {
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
pub fn chown(process: &Process) -> Exit {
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
        for given in process.with_all_below(disk, given, options.has("R")) {
            let path = process.path(&given);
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

pub fn mktemp(process: &Process) -> Exit {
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

pub fn shuf(process: &Process) -> Exit {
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

pub fn uuidgen(process: &Process) -> Exit {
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

pub fn more(process: &Process) -> Exit {
    let cat = Process { name: "cat".into(), ..process.clone() };
    Ok(session::run_nested(process, &process.user, &cat.line()))
}
