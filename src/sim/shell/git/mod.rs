//! git, on the shell's files. One repository has branches in straight lines, and no remote.

mod branches;
mod history;
mod patch;
mod repository;
mod staging;

pub use self::repository::prepare;
use self::repository::{Commit, Edits, Repository, Tree};
use super::disk::{Kind, absolute, parent, within};
use super::process::{Exit, Options, Output, Process};
use crate::sim::text::matches_pattern;

const FATAL: i32 = 128;
/// Real commands that this git lacks. Any other is no command at all.
const LACKING: [&str; 12] = [
    "am",
    "apply",
    "bisect",
    "blame",
    "cherry-pick",
    "clean",
    "clone",
    "rebase",
    "reflog",
    "revert",
    "tag",
    "worktree",
];

/// One command, in its repository.
struct Git {
    /// With the command's own arguments.
    process: Process,
    repository: Repository,
    output: Output,
}

fn fatal(message: impl std::fmt::Display) -> Output {
    Output::error(FATAL, format!("fatal: {message}"))
}

pub fn git(process: &Process) -> Exit {
    let mut process = process.clone();
    let mut words = &std::mem::take(&mut process.arguments)[..];
    let command = loop {
        match words {
            [option, folder, rest @ ..] if option == "-C" => (process.cwd, words) = (process.path(folder), rest),
            [option, _, rest @ ..] if option == "-c" => words = rest,
            [option, rest @ ..] if option == "--no-pager" => words = rest,
            [option, ..] if option == "--version" => return Ok(Output::ok("git version 2.47.0\n")),
            [command, rest @ ..] if !command.starts_with('-') => {
                process.arguments = rest.to_vec();
                break command.as_str();
            }
            _ => return Err(Output::error(1, "usage: git [-C <path>] <command> [<args>]")),
        }
    };
    process.name = format!("git {command}");
    let run: fn(&mut Git) -> Exit<()> = match command {
        "add" => Git::add,
        "branch" => Git::branch,
        "checkout" | "switch" => Git::checkout,
        "commit" => Git::commit,
        "config" => Git::config,
        "diff" => Git::diff,
        "grep" => Git::grep,
        "init" => return init(&process),
        "log" => Git::log,
        "ls-files" => Git::list_files,
        "merge" => Git::merge,
        "mv" => Git::rename,
        "fetch" | "pull" | "push" => |_| Err(fatal("No configured remote repository.")),
        "remote" => Git::remote,
        "reset" => Git::reset,
        "restore" => Git::restore,
        "rev-parse" => Git::rev_parse,
        "rm" => Git::remove,
        "show" => Git::show,
        "stash" => Git::stash,
        "status" => Git::status,
        _ if LACKING.contains(&command) => return Err(process.lacks("this command")),
        _ => return Err(Output::error(1, format!("git: '{command}' is not a git command. See 'git --help'."))),
    };
    let repository = stored(&process)?
        .filter(|repository| process.cwd == repository.root || within(&repository.root, &process.cwd).is_some());
    let repository =
        repository.ok_or_else(|| fatal("not a git repository (or any of the parent directories): .git"))?;
    let mut git = Git { process, repository, output: Output::default() };
    run(&mut git)?;
    store(&git.process, &git.repository)?;
    Ok(git.output)
}

/// Removing `.git` removes the repository.
fn stored(process: &Process) -> Exit<Option<Repository>> {
    let world = process.world();
    let repository = Repository::read(&world.state.data).map_err(fatal)?;
    Ok(repository.filter(|repository| world.disk.nodes.contains_key(&absolute(&repository.root, ".git"))))
}

fn store(process: &Process, repository: &Repository) -> Exit<()> {
    let world = &mut *process.world();
    let mut state = world.state.data.clone();
    repository.write(&mut state).map_err(fatal)?;
    if let Some(obstacle) = world.disk.obstacle.as_ref().filter(|_| state != world.state.data) {
        world.disk.met_obstacle = true;
        return Err(fatal(format!("Unable to create '{}/.git/index.lock': {obstacle}", repository.root)));
    }
    world.state.data = state;
    Ok(())
}

fn init(process: &Process) -> Exit {
    let options = process.options("q|quiet b|initial-branch=")?;
    let root = process.path(options.operands.first().map_or(".", String::as_str));
    let verb = match stored(process)? {
        Some(repository) if repository.root == root => "Reinitialized existing",
        Some(_) => return Err(process.lacks("a second repository")),
        None => {
            process.world().disk.create_folders(&process.user, &absolute(&root, ".git")).map_err(fatal)?;
            let branch = options.value("b").unwrap_or("main").into();
            store(process, &Repository { root: root.clone(), branch, ..Repository::default() })?;
            "Initialized empty"
        }
    };
    Ok(Output::ok(if options.has("q") { String::new() } else { format!("{verb} Git repository in {root}/.git/\n") }))
}

impl Git {
    fn working_tree(&self) -> Tree {
        self.repository.working_tree(&self.process.world().disk)
    }

    /// The working tree's files that the index knows.
    fn tracked(&self) -> Tree {
        let index = self.repository.index();
        self.working_tree().into_iter().filter(|(path, _)| index.contains_key(path)).collect()
    }

    /// From the root, where it is empty.
    fn path(&self, given: &str) -> String {
        let path = self.process.path(given);
        if path == self.repository.root {
            String::new()
        } else {
            within(&self.repository.root, &path).unwrap_or(&path).into()
        }
    }

    /// Whether a pathspec names a file.
    fn names(&self, given: &str, path: &str) -> bool {
        let spec = self.path(given);
        spec.is_empty() || matches_pattern(&spec, path) || within(&spec, path).is_some()
    }

    /// With no pathspecs, every file is picked.
    fn picks(&self, pathspecs: &[String], path: &str) -> bool {
        pathspecs.is_empty() || pathspecs.iter().any(|given| self.names(given, path))
    }

    /// The first pathspec that names no file of these trees.
    fn unmatched<'a>(&self, pathspecs: &'a [String], trees: &[&Tree]) -> Option<&'a String> {
        let is_matched = |given: &str| trees.iter().flat_map(|tree| tree.keys()).any(|path| self.names(given, path));
        pathspecs.iter().find(|given| !self.path(given).is_empty() && !is_matched(given))
    }

    /// What takes the picked files from `old` to `new`.
    fn picked_edits(&self, pathspecs: &[String], old: &Tree, new: &Tree) -> Edits {
        repository::edits_between(old, new).into_iter().filter(|(path, _)| self.picks(pathspecs, path)).collect()
    }

    /// Splits the operands into leading revisions and pathspecs.
    fn revisions(&self, options: &Options) -> Exit<(Vec<Vec<Commit>>, Vec<String>)> {
        let mut revisions = Vec::new();
        let mut operands = &options.operands[..];
        while let [first, rest @ ..] = operands {
            let is_before_paths = options.before_paths.map(|count| options.operands.len() - operands.len() < count);
            let sides =
                first.split("..").map(|side| self.repository.history(if side.is_empty() { "HEAD" } else { side }));
            let is_path =
                || self.unmatched(&operands[..1], &[&self.repository.index(), &self.working_tree()]).is_none();
            match sides.collect::<Option<Vec<_>>>() {
                _ if is_before_paths == Some(false) || first == ".." => break,
                Some(sides) => revisions.extend(sides.into_iter().map(<[Commit]>::to_vec)),
                None if is_before_paths.is_none() && is_path() => break,
                None => {
                    let cause = "unknown revision or path not in the working tree.";
                    return Err(fatal(format!("ambiguous argument '{first}': {cause}")));
                }
            }
            operands = rest;
        }
        Ok((revisions, operands.to_vec()))
    }

    fn write_files(&self, edits: &Edits) -> Exit<()> {
        let user = &self.process.user;
        let disk = &mut self.process.world().disk;
        for (name, contents) in edits {
            let path = absolute(&self.repository.root, name);
            let written = match contents {
                Some(contents) => {
                    disk.create_folders(user, parent(&path)).and_then(|()| disk.write(user, &path, &contents.0))
                }
                None if disk.nodes.get(&path).is_none_or(|node| node.kind == Kind::Folder) => Ok(()),
                None => disk.remove(user, &path, false),
            };
            written.map_err(|cause| fatal(format!("unable to write '{name}': {cause}")))?;
        }
        Ok(())
    }

    fn config(&mut self) -> Exit<()> {
        let options = self.process.options("global local get l|list")?;
        match &options.operands[..] {
            [name, value] => drop(self.repository.config.insert(name.clone(), value.clone())),
            [name] => match self.repository.config.get(name) {
                Some(value) => self.output.print(value),
                None => self.output.status = 1,
            },
            _ => {
                for (name, value) in &self.repository.config {
                    self.output.print(format!("{name}={value}"));
                }
            }
        }
        Ok(())
    }

    fn remote(&mut self) -> Exit<()> {
        if self.process.options("v|verbose")?.operands.is_empty() {
            Ok(())
        } else {
            Err(self.process.lacks("a remote"))
        }
    }

    /// The tracked files in the working folder and below it, by their paths from there.
    fn files_here(&self, pathspecs: &[String]) -> Vec<String> {
        let here = self.path(".");
        let picked = self.repository.index().into_keys().filter(|path| self.picks(pathspecs, path));
        picked
            .filter_map(|path| if here.is_empty() { Some(path) } else { within(&here, &path).map(str::to_owned) })
            .collect()
    }

    fn list_files(&mut self) -> Exit<()> {
        for path in self.files_here(&self.process.options("c|cached")?.operands) {
            self.output.print(path);
        }
        Ok(())
    }

    fn grep(&mut self) -> Exit<()> {
        let operands = self.process.options("n i l w c v E F")?.operands;
        let [pattern, pathspecs @ ..] = &operands[..] else { return Err(fatal("no pattern given")) };
        let options = self.process.arguments.iter().filter(|word| !operands.contains(word) && *word != "--");
        let words = options.cloned().chain(["-e".into(), pattern.clone()]).chain(self.files_here(pathspecs));
        let line = format!("grep -H {} /dev/null", shell_words::join(words));
        self.output = super::session::run_nested(&self.process, &self.process.user, &line);
        Ok(())
    }
}
