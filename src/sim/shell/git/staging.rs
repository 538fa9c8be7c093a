//! The commands that move files between the working tree, the index and a new commit.

use std::collections::BTreeMap;

use super::super::disk::absolute;
use super::super::process::{Exit, Output};
use super::super::session::run_nested;
use super::patch::{self, FileChange};
use super::repository::{Tree, edited, edits_between, tree_of};
use super::{Git, fatal};

const HOOK: &str = ".git/hooks/pre-commit";

/// Without each deletion whose content is added under another path, and with the old path of each such new one.
fn with_renames(mut changes: Vec<FileChange>) -> (Vec<FileChange>, BTreeMap<String, String>) {
    let mut sources = BTreeMap::<String, String>::new();
    for added in changes.iter().filter(|change| change.old.is_none()) {
        let is_free = |gone: &&FileChange| gone.new.is_none() && sources.values().all(|taken| *taken != gone.path);
        if let Some(gone) = changes.iter().filter(is_free).find(|gone| gone.old == added.new) {
            sources.insert(added.path.clone(), gone.path.clone());
        }
    }
    changes.retain(|change| sources.values().all(|source| *source != change.path));
    (changes, sources)
}

impl Git {
    /// A folder with no tracked file stands for all that is in it.
    fn untracked(&self, index: &Tree) -> Vec<String> {
        let mut names = Vec::new();
        for path in self.working_tree().into_keys().filter(|path| !index.contains_key(path)) {
            let mut folders = path.match_indices('/').map(|(end, _)| &path[..=end]);
            let is_unknown = |folder: &&str| !index.keys().any(|tracked| tracked.starts_with(folder));
            names.push(folders.find(is_unknown).unwrap_or(&path).to_owned());
        }
        names.dedup();
        names
    }

    pub(super) fn status(&mut self) -> Exit<()> {
        let options = self.process.options("s|short|porcelain b|branch")?;
        if options.has("s") {
            if options.has("b") {
                self.output.print(format!("## {}", self.repository.branch));
            }
            self.print_short_status(&options.operands);
        } else {
            self.print_status(&options.operands);
        }
        Ok(())
    }

    /// What is staged, what is not, and what is untracked.
    fn differences(&self, pathspecs: &[String]) -> (Vec<FileChange>, Vec<FileChange>, Vec<String>) {
        let index = self.repository.index();
        let picked = |mut changes: Vec<FileChange>| {
            changes.retain(|change| self.picks(pathspecs, &change.path));
            changes
        };
        let mut untracked = self.untracked(&index);
        untracked.retain(|path| self.picks(pathspecs, path));
        (
            picked(patch::changes(&self.repository.head(), &index)),
            picked(patch::changes(&index, &self.tracked())),
            untracked,
        )
    }

    fn print_short_status(&mut self, pathspecs: &[String]) {
        let (staged, unstaged, untracked) = self.differences(pathspecs);
        let (staged, sources) = with_renames(staged);
        let mut letters = BTreeMap::new();
        for (column, changes) in [staged, unstaged].into_iter().enumerate() {
            for change in changes {
                letters.entry(change.path.clone()).or_insert([' '; 2])[column] = change.letter();
            }
        }
        for (path, [staged, unstaged]) in letters {
            self.output.print(match sources.get(&path) {
                Some(source) => format!("R{unstaged} {source} -> {path}"),
                None => format!("{staged}{unstaged} {path}"),
            });
        }
        for path in untracked {
            self.output.print(format!("?? {path}"));
        }
    }

    pub(super) fn print_status(&mut self, pathspecs: &[String]) {
        let (staged, unstaged, untracked) = self.differences(pathspecs);
        let (staged, sources) = with_renames(staged);
        let is_new = self.repository.commits.is_empty();
        let mut text = format!("On branch {}\n", self.repository.branch);
        if is_new {
            text += "\nNo commits yet\n\n";
        }
        let lines = |changes: &[FileChange]| {
            let line = |change: &FileChange| match change.letter() {
                'A' if sources.contains_key(&change.path) => {
                    format!("\trenamed:    {} -> {}\n", sources[&change.path], change.path)
                }
                'A' => format!("\tnew file:   {}\n", change.path),
                'D' => format!("\tdeleted:    {}\n", change.path),
                _ => format!("\tmodified:   {}\n", change.path),
            };
            changes.iter().map(line).collect::<String>()
        };
        if !staged.is_empty() {
            let command = if is_new { "rm --cached" } else { "restore --staged" };
            text += &format!(
                "Changes to be committed:\n  (use \"git {command} <file>...\" to unstage)\n{}\n",
                lines(&staged)
            );
        }
        if !unstaged.is_empty() {
            let command = if unstaged.iter().any(|change| change.new.is_none()) { "add/rm" } else { "add" };
            text += "Changes not staged for commit:\n";
            text += &format!("  (use \"git {command} <file>...\" to update what will be committed)\n");
            text += "  (use \"git restore <file>...\" to discard changes in working directory)\n";
            text += &format!("{}\n", lines(&unstaged));
        }
        if !untracked.is_empty() {
            text += "Untracked files:\n  (use \"git add <file>...\" to include in what will be committed)\n";
            text += &format!("\t{}\n\n", untracked.join("\n\t"));
        }
        text += match () {
            () if !staged.is_empty() => "",
            () if !unstaged.is_empty() => "no changes added to commit (use \"git add\" and/or \"git commit -a\")\n",
            () if !untracked.is_empty() => {
                "nothing added to commit but untracked files present (use \"git add\" to track)\n"
            }
            () if is_new => "nothing to commit (create/copy files and use \"git add\" to track)\n",
            () => "nothing to commit, working tree clean\n",
        };
        self.output.stdout.extend(text.bytes());
    }

    pub(super) fn add(&mut self) -> Exit<()> {
        let options = self.process.options("A|all u|update")?;
        if options.operands.is_empty() && !options.has("A") && !options.has("u") {
            self.output.complain(0, "Nothing specified, nothing added.");
            return Ok(());
        }
        let index = self.repository.index();
        let files = if options.has("u") { self.tracked() } else { self.working_tree() };
        if let Some(given) = self.unmatched(&options.operands, &[&index, &files]) {
            return Err(fatal(format!("pathspec '{given}' did not match any files")));
        }
        let edits = self.picked_edits(&options.operands, &index, &files);
        self.repository.set_index(&edited(index, &edits));
        Ok(())
    }

    pub(super) fn remove(&mut self) -> Exit<()> {
        let options = self.process.options("cached r f|force q|quiet")?;
        let index = self.repository.index();
        if let Some(given) =
            self.unmatched(&options.operands, &[&index]).or(options.operands.is_empty().then_some(&String::new()))
        {
            return Err(fatal(format!("pathspec '{given}' did not match any files")));
        }
        let edits = self.picked_edits(&options.operands, &index, &Tree::new());
        if !options.has("cached") {
            self.write_files(&edits)?;
        }
        for path in edits.keys().filter(|_| !options.has("q")) {
            self.output.print(format!("rm '{path}'"));
        }
        self.repository.set_index(&edited(index, &edits));
        Ok(())
    }

    pub(super) fn rename(&mut self) -> Exit<()> {
        let options = self.process.options("")?;
        let [from, to] = &options.operands[..] else { return Err(fatal("usage: git mv <source> <destination>")) };
        let [from, to] = [from, to].map(|given| self.path(given));
        let mut index = self.repository.index();
        let contents = index.remove(&from).ok_or_else(|| fatal(format!("not under version control, source={from}")))?;
        if self.working_tree().contains_key(&to) {
            return Err(fatal(format!("destination exists, source={from}, destination={to}")));
        }
        let [old, new] = [&from, &to].map(|path| absolute(&self.repository.root, path));
        let renamed = self.process.world().disk.rename(&self.process.user, &old, &new);
        renamed.map_err(|cause| fatal(format!("renaming '{from}' failed: {cause}")))?;
        index.insert(to, contents);
        self.repository.set_index(&index);
        Ok(())
    }

    pub(super) fn restore(&mut self) -> Exit<()> {
        let options = self.process.options("S|staged W|worktree s|source=")?;
        if options.operands.is_empty() {
            return Err(fatal("you must specify path(s) to restore"));
        }
        let source = match options.value("s") {
            Some(name) => {
                tree_of(self.repository.history(name).ok_or_else(|| fatal(format!("could not resolve {name}")))?)
            }
            None if options.has("S") => self.repository.head(),
            None => self.repository.index(),
        };
        self.restore_from(&source, &options.operands, options.has("S"), options.has("W") || !options.has("S"))
    }

    pub(super) fn restore_from(
        &mut self,
        source: &Tree,
        pathspecs: &[String],
        to_index: bool,
        to_files: bool,
    ) -> Exit<()> {
        let index = self.repository.index();
        if let Some(given) = self.unmatched(pathspecs, &[source, &index]) {
            return Err(Output::error(1, format!("error: pathspec '{given}' did not match any file(s) known to git")));
        }
        if to_files {
            self.write_files(&self.picked_edits(pathspecs, &self.tracked(), source))?;
        }
        if to_index {
            let edits = self.picked_edits(pathspecs, &index, source);
            self.repository.set_index(&edited(index, &edits));
        }
        Ok(())
    }

    /// With `false`, the hook has refused the commit.
    fn passes_hook(&mut self) -> bool {
        let root = self.repository.root.clone();
        let hook =
            self.process.world().disk.nodes.get(&absolute(&root, HOOK)).is_some_and(|node| node.mode & 0o111 != 0);
        if hook {
            let at_root = super::Process { cwd: root, stdin: None, ..self.process.clone() };
            self.output = run_nested(&at_root, &self.process.user, HOOK);
            self.output.status = self.output.status.min(1);
        }
        self.output.status == 0
    }

    pub(super) fn commit(&mut self) -> Exit<()> {
        let options = self.process.options("a|all m|message= n|no-verify q|quiet amend no-edit allow-empty")?;
        let mut repository = self.repository.clone();
        let mut index = repository.index();
        if let Some(given) = self.unmatched(&options.operands, &[&index]) {
            return Err(Output::error(1, format!("error: pathspec '{given}' did not match any file(s) known to git")));
        }
        if options.has("a") || !options.operands.is_empty() {
            let edits = self.picked_edits(&options.operands, &index, &self.tracked());
            index = edited(index, &edits);
        }
        let amended = options.has("amend").then(|| repository.commits.pop()).flatten();
        let parent = repository.head();
        let tree =
            edited(self.repository.head(), &self.picked_edits(&options.operands, &self.repository.head(), &index));
        if !options.has("n") && !self.passes_hook() {
            return Ok(());
        }
        if tree == parent && !options.has("allow-empty") {
            self.print_status(&[]);
            self.output.status = 1;
            return Ok(());
        }
        let message = Some(options.values("m").join("\n\n")).filter(|message| !message.trim().is_empty());
        let message = message.or(amended.map(|commit| commit.message));
        let message = message.ok_or_else(|| Output::error(1, "Aborting commit due to empty commit message."))?;
        let now = self.process.world().disk.now;
        let commit = repository.new_commit(message, edits_between(&parent, &tree), &self.process.machine.shell, now);
        if !options.has("q") {
            let first = if repository.commits.is_empty() { " (root-commit)" } else { "" };
            self.output.print(format!("[{}{first} {}] {}", repository.branch, commit.short_hash(), commit.subject()));
            let changes = patch::changes(&parent, &tree);
            if !changes.is_empty() {
                self.output.print(patch::summary(&changes));
            }
            for change in changes.iter().filter(|change| change.letter() != 'M') {
                let verb = if change.old.is_none() { "create" } else { "delete" };
                self.output.print(format!(" {verb} mode 100644 {}", change.path));
            }
        }
        repository.commits.push(commit);
        repository.set_index(&index);
        self.repository = repository;
        Ok(())
    }
}
