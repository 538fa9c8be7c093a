//! The programs that change files, in the words of GNU coreutils. `bashkit`'s own pass over some errors, or end the line at one.

use std::io::{Error, ErrorKind};

use super::disk::{Disk, Kind, Node, within};
use super::process::{Exit, Options, Output, Process};

/// Each source that exists, and the name that it is to have.
fn pairs(process: &Process, options: &Options, output: &mut Output) -> Exit<Vec<[String; 2]>> {
    let (sources, target) = match (options.value("t"), &options.operands[..]) {
        (Some(folder), sources) => (sources, folder),
        (None, []) => return Err(process.fail(1, "missing file operand")),
        (None, [only]) => return Err(process.fail(1, format!("missing destination file operand after '{only}'"))),
        (None, [sources @ .., target]) => (sources, target.as_str()),
    };
    let disk = &process.world().disk;
    let find = |name: &str, follows| disk.find(&process.user, &process.path(name), follows);
    let is_folder = find(target, true).is_ok_and(|(_, node)| node.is_folder());
    if !is_folder && (sources.len() > 1 || options.has("t")) {
        return Err(process.fail(1, format!("target '{target}': No such file or directory")));
    }
    let mut pairs = Vec::new();
    for source in sources {
        let last = source.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
        let name = if is_folder { format!("{}/{last}", target.trim_end_matches('/')) } else { target.to_owned() };
        let cause = match find(source, false) {
            Err(cause) => format!("cannot stat '{source}': {cause}"),
            Ok(_) if process.path(source) == process.path(&name) => {
                format!("'{source}' and '{name}' are the same file")
            }
            Ok((_, node)) if name.ends_with('/') && !node.is_folder() => {
                format!("cannot create '{name}': Not a directory")
            }
            Ok(_) => {
                pairs.extend((!options.has("n") || find(&name, false).is_err()).then(|| [source.clone(), name]));
                continue;
            }
        };
        output.complain(1, format!("{}: {cause}", process.name));
    }
    Ok(pairs)
}

pub fn mv(process: &Process) -> Exit {
    let options = process.options("f|force n|no-clobber v|verbose t|target-directory=")?;
    let mut output = Output::default();
    for [from, to] in pairs(process, &options, &mut output)? {
        match process.world().disk.rename(&process.user, &process.path(&from), &process.path(&to)) {
            Ok(()) if options.has("v") => output.print(format!("renamed '{from}' -> '{to}'")),
            Ok(()) => {}
            Err(cause) => output.complain(1, format!("mv: cannot move '{from}' to '{to}': {cause}")),
        }
    }
    Ok(output)
}

pub fn cp(process: &Process) -> Exit {
    let options = process.options("r|R|a|recursive|archive p f|force n|no-clobber v|verbose t|target-directory=")?;
    let mut output = Output::default();
    for [from, to] in pairs(process, &options, &mut output)? {
        let disk = &mut process.world().disk;
        if let Err(cause) = copy(disk, process, &options, [&from, &to], &mut output) {
            output.complain(1, format!("cp: {cause}"));
        }
    }
    Ok(output)
}

fn copy(
    disk: &mut Disk,
    process: &Process,
    options: &Options,
    [from, to]: [&str; 2],
    output: &mut Output,
) -> Result<(), String> {
    let user = &process.user;
    let target = process.path(to);
    let found = disk.find(user, &process.path(from), !options.has("r"));
    let (source, node) = found.map_err(|cause| format!("cannot stat '{from}': {cause}"))?;
    let kind = node.kind.clone();
    let mut children = Vec::new();
    match kind {
        Kind::Folder if !options.has("r") => return Err(format!("-r not specified; omitting directory '{from}'")),
        Kind::Folder if disk.resolve(user, &target, true).is_ok_and(|target| within(&source, &target).is_some()) => {
            return Err(format!("cannot copy a directory, '{from}', into itself, '{to}'"));
        }
        Kind::Folder => {
            children = disk.list(user, &source).map_err(|cause| format!("cannot access '{from}': {cause}"))?;
            if !disk.find(user, &target, true).is_ok_and(|(_, node)| node.is_folder()) {
                disk.create(user, &target, kind).map_err(|cause| format!("cannot create directory '{to}': {cause}"))?;
            }
        }
        Kind::Link(_) => {
            disk.create(user, &target, kind).map_err(|cause| format!("cannot create symbolic link '{to}': {cause}"))?
        }
        Kind::File(_) => {
            disk.read(user, &source).map_err(|cause| format!("cannot open '{from}' for reading: {cause}"))?;
            disk.copy(user, &source, &target).map_err(|cause| format!("cannot create regular file '{to}': {cause}"))?;
        }
    }
    if options.has("v") {
        output.print(format!("'{from}' -> '{to}'"));
    }
    for (name, _) in children {
        let [from, to] = [from, to].map(|folder| format!("{}/{name}", folder.trim_end_matches('/')));
        copy(disk, process, options, [&from, &to], output)?;
    }
    Ok(())
}

pub fn rm(process: &Process) -> Exit {
    let options = process.options("r|R|recursive f|force d|dir v|verbose")?;
    if options.operands.is_empty() && !options.has("f") {
        return Err(process.fail(1, "missing operand"));
    }
    let mut output = Output::default();
    let disk = &mut process.world().disk;
    for name in &options.operands {
        let path = process.path(name);
        let is_folder = disk.find(&process.user, &path, false).map(|(_, node)| node.is_folder());
        let removed = match is_folder {
            Err(cause) if options.has("f") && cause.kind() == ErrorKind::NotFound => continue,
            Ok(true) if !options.has("r") && !options.has("d") => Err(Error::other("Is a directory")),
            Ok(true)
                if path == "/"
                    || [".", ".."].contains(&name.trim_end_matches('/').rsplit('/').next().unwrap_or_default()) =>
            {
                Err(Error::other("Invalid argument"))
            }
            _ => disk.remove(&process.user, &path, options.has("r")),
        };
        match removed {
            Ok(()) if options.has("v") => output.print(format!("removed '{name}'")),
            Ok(()) => {}
            Err(cause) => output.complain(1, format!("rm: cannot remove '{name}': {cause}")),
        }
    }
    Ok(output)
}

pub fn tee(process: &Process) -> Exit {
    let options = process.options("a|append")?;
    let bytes = process.stdin.clone().unwrap_or_default();
    let mut output = Output::ok(bytes.clone());
    for name in &options.operands {
        let write = if options.has("a") { Disk::append } else { Disk::write };
        match name.as_str() {
            "/dev/stdout" => output.stdout.extend(&bytes),
            "/dev/stderr" => output.stderr += &String::from_utf8_lossy(&bytes),
            _ if let Err(cause) = write(&mut process.world().disk, &process.user, &process.path(name), &bytes) => {
                output.complain(1, format!("tee: {name}: {cause}"));
            }
            _ => {}
        }
    }
    Ok(output)
}

/// `mode` after octal digits, or clauses such as `u+x,go=r`.
fn changed_mode(mut mode: u32, clauses: &str) -> Option<u32> {
    if clauses.starts_with(|first: char| first.is_ascii_digit()) {
        return u32::from_str_radix(clauses, 8).ok().filter(|&octal| octal <= 0o7777);
    }
    let bits = |letters: &str, known: &[(char, u32)]| {
        letters.chars().try_fold(0, |all, letter| Some(all | known.iter().find(|(own, _)| *own == letter)?.1))
    };
    for clause in clauses.split(',') {
        let (who, rest) = clause.split_at(clause.find(['+', '-', '='])?);
        // With nobody named, the usual umask keeps others from writing.
        let who = if who.is_empty() {
            0o7755
        } else {
            bits(who, &[('u', 0o4700), ('g', 0o2070), ('o', 0o1007), ('a', 0o7777)])?
        };
        let what = who & bits(&rest[1..], &[('r', 0o444), ('w', 0o222), ('x', 0o111), ('s', 0o6000), ('t', 0o1000)])?;
        mode = match &rest[..1] {
            "+" => mode | what,
            "-" => mode & !what,
            _ => mode & !who | what,
        };
    }
    Some(mode)
}

pub fn chmod(process: &Process) -> Exit {
    // `-x` is a mode, so the usual reading of options does not serve.
    let (options, operands): (Vec<_>, Vec<_>) =
        process.arguments.iter().partition(|word| ["-R", "--recursive"].contains(&word.as_str()));
    let [clauses, first, rest @ ..] = &operands[..] else { return Err(process.fail(1, "missing operand")) };
    changed_mode(0, clauses).ok_or_else(|| process.fail(1, format!("invalid mode: '{clauses}'")))?;
    let mut output = Output::default();
    let disk = &mut process.world().disk;
    for name in [first].into_iter().chain(rest) {
        for name in process.with_all_below(disk, name, !options.is_empty()) {
            let change = |node: &mut Node| node.mode = changed_mode(node.mode, clauses).unwrap_or(node.mode);
            match disk.alter(&process.user, &process.path(&name), change) {
                Ok(()) => {}
                Err(cause) if cause.kind() == ErrorKind::NotFound => {
                    output.complain(1, format!("chmod: cannot access '{name}': {cause}"))
                }
                Err(cause) => output.complain(1, format!("chmod: changing permissions of '{name}': {cause}")),
            }
        }
    }
    Ok(output)
}
