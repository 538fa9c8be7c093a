//! The commands that only show: differences, commits and the names of revisions.

use chrono::DateTime;

use super::super::process::{Exit, Options};
use super::repository::{Commit, Tree, tree_of};
use super::{Git, fatal, patch};

impl Git {
    fn picked_changes(&self, pathspecs: &[String], old: &Tree, new: &Tree) -> Vec<patch::FileChange> {
        patch::changes(old, new).into_iter().filter(|change| self.picks(pathspecs, &change.path)).collect()
    }

    pub(super) fn diff(&mut self) -> Exit<()> {
        let options = self.process.options("cached|staged stat name-only name-status no-color exit-code quiet")?;
        let (revisions, pathspecs) = self.revisions(&options)?;
        let old = match revisions.first() {
            Some(commits) => tree_of(commits),
            None if options.has("cached") => self.repository.head(),
            None => self.repository.index(),
        };
        let new = match revisions.get(1) {
            Some(commits) => tree_of(commits),
            None if options.has("cached") => self.repository.index(),
            None => self.tracked(),
        };
        let changes = self.picked_changes(&pathspecs, &old, &new);
        if !options.has("quiet") {
            patch::print(&changes, &options, &mut self.output);
        }
        self.output.status = i32::from(!changes.is_empty() && (options.has("exit-code") || options.has("quiet")));
        Ok(())
    }

    fn whole_branch(&self) -> Exit<Vec<Commit>> {
        let branch = &self.repository.branch;
        let none = || fatal(format!("your current branch '{branch}' does not have any commits yet"));
        self.repository.history("HEAD").map(<[Commit]>::to_vec).ok_or_else(none)
    }

    pub(super) fn log(&mut self) -> Exit<()> {
        for word in &mut self.process.arguments {
            if word.strip_prefix('-').is_some_and(|count| count.parse::<usize>().is_ok()) {
                word.insert(1, 'n');
            }
        }
        let known = "n|max-count= oneline p|patch stat name-only name-status format|pretty= no-color decorate graph";
        let options = self.process.options(known)?;
        let (revisions, pathspecs) = self.revisions(&options)?;
        let commits = revisions.last().cloned().map_or_else(|| self.whole_branch(), Ok)?;
        let left_out = if revisions.len() > 1 { &revisions[0][..] } else { &[] };
        let is_picked = |commit: &Commit| {
            let touches = commit.files.iter().flat_map(|files| files.keys()).any(|path| self.picks(&pathspecs, path));
            !left_out.contains(commit) && (pathspecs.is_empty() || touches)
        };
        let most = options.value("n").and_then(|count| count.parse().ok()).unwrap_or(usize::MAX);
        let shown: Vec<_> = (0..commits.len()).rev().filter(|&index| is_picked(&commits[index])).take(most).collect();
        let shows_files = ["p", "stat", "name-only", "name-status"].iter().any(|option| options.has(option));
        for index in shown {
            self.print_commit(&commits[..=index], &options, shows_files.then_some(&pathspecs))?;
        }
        Ok(())
    }

    pub(super) fn show(&mut self) -> Exit<()> {
        let options =
            self.process.options("oneline p|patch s|no-patch stat name-only name-status format|pretty= no-color")?;
        if let Some((revision, path)) = options.operands.first().and_then(|first| first.split_once(':')) {
            let commits =
                self.repository.history(revision).ok_or_else(|| fatal(format!("invalid object name '{revision}'.")))?;
            let contents = tree_of(commits).remove(path.trim_start_matches("./"));
            let contents = contents.ok_or_else(|| fatal(format!("path '{path}' does not exist in '{revision}'")))?;
            self.output.stdout.extend(&*contents.0);
            return Ok(());
        }
        let (revisions, pathspecs) = self.revisions(&options)?;
        for commits in if revisions.is_empty() { vec![self.whole_branch()?] } else { revisions } {
            self.print_commit(&commits, &options, (!options.has("s")).then_some(&pathspecs))?;
        }
        Ok(())
    }

    /// The last of `commits`, with its changes to the files of `pathspecs` if there are such.
    fn print_commit(&mut self, commits: &[Commit], options: &Options, pathspecs: Option<&Vec<String>>) -> Exit<()> {
        let [earlier @ .., commit] = commits else { return Ok(()) };
        let date =
            DateTime::from_timestamp(commit.time, 0).unwrap_or_default().format("%a %b %-d %T %Y +0000").to_string();
        let (name, email) = commit.author.trim_end_matches('>').split_once(" <").unwrap_or((&commit.author, ""));
        let format = match options.value("format") {
            Some("oneline") => Some("%H %s"),
            Some(format) => Some(format.trim_start_matches("format:")).filter(|format| format.contains('%')),
            None => options.has("oneline").then_some("%h %s"),
        };
        if let Some(format) = format {
            let values = [
                ("H", &commit.hash[..]),
                ("h", commit.short_hash()),
                ("s", commit.subject()),
                ("B", &commit.message),
                ("an", name),
                ("ae", email),
                ("ad", &date),
                ("n", "\n"),
            ];
            let mut parts = format.split('%');
            let mut line = parts.next().unwrap_or_default().to_owned();
            for part in parts {
                let filled = values.iter().find_map(|(key, value)| Some(format!("{value}{}", part.strip_prefix(key)?)));
                line += &filled.ok_or_else(|| self.process.lacks(format!("the format %{part}")))?;
            }
            self.output.print(if options.has("graph") { format!("* {line}") } else { line });
        } else {
            let gap = if self.output.stdout.is_empty() { "" } else { "\n" };
            self.output.print(format!("{gap}commit {}\nAuthor: {}\nDate:   {date}\n", commit.hash, commit.author));
            for line in commit.message.lines() {
                self.output.print(format!("    {line}"));
            }
            if pathspecs.is_some() {
                self.output.print("");
            }
        }
        if let Some(pathspecs) = pathspecs {
            let changes = self.picked_changes(pathspecs, &tree_of(earlier), &tree_of(commits));
            patch::print(&changes, options, &mut self.output);
        }
        Ok(())
    }

    pub(super) fn rev_parse(&mut self) -> Exit<()> {
        let options = self.process.options("short abbrev-ref show-toplevel is-inside-work-tree verify")?;
        if options.has("show-toplevel") {
            self.output.print(&self.repository.root);
        }
        if options.has("is-inside-work-tree") {
            self.output.print("true");
        }
        for commit in self.revisions(&options)?.0.iter().filter_map(|commits| commits.last()) {
            self.output.print(match () {
                () if options.has("abbrev-ref") => &self.repository.branch,
                () if options.has("short") => commit.short_hash(),
                () => &commit.hash,
            });
        }
        Ok(())
    }
}
