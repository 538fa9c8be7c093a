//! `cp` and `mv`, in the words of GNU coreutils.

use super::disk::{Disk, Kind, within};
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
