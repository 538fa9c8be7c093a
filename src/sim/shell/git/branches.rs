//! The commands that move the head, or put work aside.

use super::super::process::{Exit, Output};
use super::repository::{Commit, edited, edits_between, tree_of};
use super::{Git, fatal, patch};

impl Git {
    fn check_new_branch(&self, name: &str) -> Exit<()> {
        let exists = self.repository.branch == name || self.repository.branches.contains_key(name);
        if exists { Err(fatal(format!("a branch named '{name}' already exists"))) } else { Ok(()) }
    }

    pub(super) fn branch(&mut self) -> Exit<()> {
        let options = self.process.options("a|all list d|D|delete show-current")?;
        let repository = &self.repository;
        match &options.operands[..] {
            _ if options.has("show-current") => self.output.print(&repository.branch),
            [name] if options.has("d") => {
                let commits = self.repository.branches.remove(name);
                let commits =
                    commits.ok_or_else(|| Output::error(1, format!("error: cannot delete branch '{name}'")))?;
                self.output
                    .print(format!("Deleted branch {name} (was {}).", commits.last().map_or("", Commit::short_hash)));
            }
            [name] => {
                self.check_new_branch(name)?;
                self.repository.branches.insert(name.clone(), repository.commits.clone());
            }
            [] => {
                let current = Some(&repository.branch).filter(|_| !repository.commits.is_empty());
                for name in repository.branches.keys().chain(current).collect::<std::collections::BTreeSet<_>>() {
                    self.output.print(format!("{} {name}", if Some(name) == current { '*' } else { ' ' }));
                }
            }
            _ => return Err(self.process.lacks("a starting point")),
        }
        Ok(())
    }

    /// Moves the head and the files with it, unless that would lose a change.
    fn move_to(&mut self, commits: Vec<Commit>) -> Exit<()> {
        let head = self.repository.head();
        let edits = edits_between(&head, &tree_of(&commits));
        let files = self.working_tree();
        let at_risk =
            edits.keys().find(|&path| files.get(path) != head.get(path) || self.repository.staged.contains_key(path));
        if let Some(path) = at_risk {
            let cause = "error: Your local changes to the following files would be overwritten:";
            return Err(Output::error(1, format!("{cause}\n\t{path}\nAborting")));
        }
        self.write_files(&edits)?;
        self.repository.commits = commits;
        Ok(())
    }

    /// Also `switch`.
    pub(super) fn checkout(&mut self) -> Exit<()> {
        let options = self.process.options("b|c|create= q|quiet")?;
        let left = (self.repository.branch.clone(), self.repository.commits.clone());
        let (name, news) = match (options.value("b"), &options.operands[..]) {
            (Some(name), []) => (self.check_new_branch(name).map(|()| name)?, "Switched to a new branch"),
            (Some(_), _) => return Err(self.process.lacks("a starting point")),
            (None, [name]) if *name == left.0 => (name.as_str(), "Already on"),
            (None, [name]) if self.repository.branches.contains_key(name) => {
                self.move_to(self.repository.branches[name].clone())?;
                (name.as_str(), "Switched to branch")
            }
            (None, [first, pathspecs @ ..]) if let Some(commits) = self.repository.history(first) => {
                if pathspecs.is_empty() {
                    return Err(self.process.lacks("a detached head"));
                }
                return self.restore_from(&tree_of(commits), pathspecs, true, true);
            }
            (None, []) => return Ok(()),
            (None, pathspecs) => return self.restore_from(&self.repository.index(), pathspecs, false, true),
        };
        self.repository.branches.extend(Some(left).filter(|(_, commits)| !commits.is_empty()));
        self.repository.branches.remove(name);
        self.repository.branch = name.into();
        if !options.has("q") {
            self.output.complain(0, format!("{news} '{name}'"));
        }
        Ok(())
    }

    pub(super) fn merge(&mut self) -> Exit<()> {
        let options = self.process.options("ff ff-only no-edit")?;
        let name = options.operands.first().map_or("", String::as_str);
        let unknown = || Output::error(1, format!("merge: {name} - not something we can merge"));
        let theirs = self.repository.history(name).ok_or_else(unknown)?.to_vec();
        let ours = self.repository.commits.clone();
        if ours.starts_with(&theirs) {
            self.output.print("Already up to date.");
            return Ok(());
        }
        if !theirs.starts_with(&ours) {
            return Err(self.process.lacks("a merge that is not a fast-forward"));
        }
        let [from, to] = [&ours, &theirs].map(|commits| commits.last().map_or("", Commit::short_hash));
        self.output.print(format!("Updating {from}..{to}\nFast-forward"));
        patch::print_stat(&patch::changes(&tree_of(&ours), &tree_of(&theirs)), &mut self.output);
        self.move_to(theirs)
    }

    pub(super) fn reset(&mut self) -> Exit<()> {
        let options = self.process.options("soft mixed hard q|quiet")?;
        let (revisions, pathspecs) = self.revisions(&options)?;
        let commits = revisions.into_iter().next().unwrap_or_else(|| self.repository.commits.clone());
        let tree = tree_of(&commits);
        if !options.has("soft") {
            self.restore_from(&tree, &pathspecs, true, options.has("hard"))?;
        }
        if pathspecs.is_empty() {
            let index = self.repository.index();
            self.repository.commits = commits;
            self.repository.set_index(&index);
        }
        let unstaged = patch::changes(&self.repository.index(), &self.tracked());
        match self.repository.commits.last() {
            _ if options.has("q") || options.has("soft") => {}
            Some(head) if options.has("hard") => {
                self.output.print(format!("HEAD is now at {} {}", head.short_hash(), head.subject()))
            }
            _ if unstaged.is_empty() => {}
            _ => {
                self.output.print("Unstaged changes after reset:");
                for change in unstaged {
                    self.output.print(format!("{}\t{}", change.letter(), change.path));
                }
            }
        }
        Ok(())
    }

    pub(super) fn stash(&mut self) -> Exit<()> {
        let options = self.process.options("m|message= q|quiet")?;
        let done = self.use_stash(&options.operands, options.value("m"));
        if options.has("q") && options.operands != ["list"] {
            self.output.stdout.clear();
        }
        done
    }

    fn use_stash(&mut self, operands: &[String], message: Option<&str>) -> Exit<()> {
        let empty = || Output::error(1, "No stash entries found.");
        match operands.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [] | ["push"] => return self.put_aside(message),
            ["list"] => {
                for (number, entry) in self.repository.stash.iter().rev().enumerate() {
                    self.output.print(format!("stash@{{{number}}}: {}", entry.message));
                }
                return Ok(());
            }
            ["drop"] => {}
            [verb @ ("pop" | "apply")] => {
                let edits = self.repository.stash.last().and_then(|entry| entry.files.clone()).ok_or_else(empty)?;
                let (head, files) = (self.repository.head(), self.working_tree());
                if let Some(path) = edits.keys().find(|&path| files.get(path) != head.get(path)) {
                    let cause = "error: Your local changes to the following files would be overwritten by merge:";
                    return Err(Output::error(1, format!("{cause}\n\t{path}\nAborting")));
                }
                self.write_files(&edits)?;
                let added = edits.into_iter().filter(|(path, _)| !head.contains_key(path)).collect();
                self.repository.set_index(&edited(self.repository.index(), &added));
                self.print_status(&[]);
                if verb == "apply" {
                    return Ok(());
                }
            }
            _ => return Err(self.process.lacks("this form")),
        }
        let dropped = self.repository.stash.pop().ok_or_else(empty)?;
        self.output.print(format!("Dropped refs/stash@{{0}} ({})", dropped.hash));
        Ok(())
    }

    fn put_aside(&mut self, message: Option<&str>) -> Exit<()> {
        let head = self.repository.head();
        let edits = edits_between(&head, &self.tracked());
        let Some(last) = self.repository.commits.last().filter(|_| !edits.is_empty()) else {
            self.output.print("No local changes to save");
            return Ok(());
        };
        let branch = &self.repository.branch;
        let message = match message {
            Some(message) => format!("On {branch}: {message}"),
            None => format!("WIP on {branch}: {} {}", last.short_hash(), last.subject()),
        };
        self.output.print(format!("Saved working directory and index state {message}"));
        let now = self.process.world().disk.now;
        let entry = self.repository.new_commit(message, edits, &self.process.machine.shell, now);
        self.repository.stash.push(entry);
        self.restore_from(&head, &[], true, true)
    }
}
