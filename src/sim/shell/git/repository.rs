//! A repository as the state's `git` holds it, and the trees that follow from it.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sha1::{Digest, Sha1};

use super::super::disk::{Disk, Kind, absolute, within};
use super::super::stored::FILES;
use super::super::{Contents, Shell};
use crate::sim::json::spaced;
use crate::sim::scenario::Data;
use crate::sim::text::{hex, matches_pattern};

pub const GIT: &str = "git";

/// Files by their path from the repository's root.
pub type Tree = BTreeMap<String, Contents>;
/// What makes one tree of another. `None` is a removal.
pub type Edits = BTreeMap<String, Option<Contents>>;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Repository {
    pub root: String,
    pub branch: String,
    /// Those of the current branch, oldest first.
    pub commits: Vec<Commit>,
    pub staged: Edits,
    /// The other branches.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub branches: BTreeMap<String, Vec<Commit>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stash: Vec<Commit>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub config: BTreeMap<String, String>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Commit {
    pub hash: String,
    pub message: String,
    pub author: String,
    pub time: i64,
    /// A scenario's last commit may leave this out, to hold the starting files.
    pub files: Option<Edits>,
}

pub fn edits_between(old: &Tree, new: &Tree) -> Edits {
    let changed = old.keys().chain(new.keys()).filter(|&path| old.get(path) != new.get(path));
    changed.map(|path| (path.clone(), new.get(path).cloned())).collect()
}

pub fn edited(mut tree: Tree, edits: &Edits) -> Tree {
    for (path, contents) in edits {
        match contents {
            Some(contents) => tree.insert(path.clone(), contents.clone()),
            None => tree.remove(path),
        };
    }
    tree
}

/// The files after these commits.
pub fn tree_of(commits: &[Commit]) -> Tree {
    commits.iter().flat_map(|commit| &commit.files).fold(Tree::new(), edited)
}

/// As git itself names a file's contents.
pub fn blob_hash(contents: Option<&Contents>) -> String {
    let Some(Contents(bytes)) = contents else { return "0000000".into() };
    hex(&Sha1::new().chain_update(format!("blob {}\0", bytes.len())).chain_update(bytes).finalize())[..7].into()
}

impl Commit {
    pub fn short_hash(&self) -> &str {
        self.hash.get(..7).unwrap_or(&self.hash)
    }

    pub fn subject(&self) -> &str {
        self.message.lines().next().unwrap_or_default()
    }
}

/// Completes the repository of a starting state.
pub fn prepare(state: &mut Data, disk: &Disk, shell: &Shell) -> Result<()> {
    let Some(mut repository) = Repository::read(state)? else { return Ok(()) };
    repository.root = absolute(&disk.base, &repository.root);
    if repository.branch.is_empty() {
        repository.branch = "main".into();
    }
    let written = std::mem::take(&mut repository.commits);
    let count = written.len();
    for (index, Commit { hash, message, author, time, files }) in written.into_iter().enumerate() {
        let starting_files = || edits_between(&repository.head(), &repository.working_tree(disk));
        let files = files.or_else(|| (index + 1 == count).then(starting_files)).unwrap_or_default();
        let mut commit = repository.new_commit(message, files, shell, if time == 0 { disk.start } else { time });
        for (made, given) in [(&mut commit.hash, hash), (&mut commit.author, author)] {
            if !given.is_empty() {
                *made = given;
            }
        }
        repository.commits.push(commit);
    }
    if !disk.nodes.contains_key(&absolute(&repository.root, ".git")) {
        let folder = absolute(&repository.root, ".git");
        let key = format!("{}/", within(&disk.base, &folder).unwrap_or(&folder));
        state.put(&[FILES.into(), key.as_str().into()], Some(Data::Null))?;
    }
    repository.write(state)
}

impl Repository {
    pub fn read(state: &Data) -> Result<Option<Self>> {
        Ok(state.child(&GIT.into()).map(|git| serde_json::from_value(git.to_json())).transpose()?)
    }

    pub fn write(&self, state: &mut Data) -> Result<()> {
        state.insert(GIT, Data::from(&serde_json::to_value(self)?));
        Ok(())
    }

    pub fn new_commit(&self, message: String, files: Edits, shell: &Shell, time: i64) -> Commit {
        let name = self.config.get("user.name").unwrap_or(&shell.user);
        let email = self.config.get("user.email").cloned().unwrap_or(format!("{}@{}", shell.user, shell.host));
        let mut commit =
            Commit { hash: String::new(), message, author: format!("{name} <{email}>"), time, files: Some(files) };
        let parent = self.commits.last().map_or("", |parent| &parent.hash);
        commit.hash = hex(&Sha1::digest(format!("{parent}{}", spaced(&commit))));
        commit
    }

    pub fn head(&self) -> Tree {
        tree_of(&self.commits)
    }

    pub fn index(&self) -> Tree {
        edited(self.head(), &self.staged)
    }

    pub fn set_index(&mut self, index: &Tree) {
        self.staged = edits_between(&self.head(), index);
    }

    /// Every file that is tracked, or that `.gitignore` does not name.
    pub fn working_tree(&self, disk: &Disk) -> Tree {
        let rules =
            disk.nodes.get(&absolute(&self.root, ".gitignore")).map(|node| String::from_utf8_lossy(node.bytes()));
        let index = self.index();
        let mut tree = Tree::new();
        for (path, node) in disk.below(&self.root) {
            if let Kind::File(contents) = &node.kind
                && (index.contains_key(path) || !is_ignored(path, rules.as_deref().unwrap_or_default()))
            {
                tree.insert(path.into(), contents.clone());
            }
        }
        tree
    }

    /// The commits up to a revision, such as `HEAD~2`, a branch or the start of a hash.
    pub fn history(&self, revision: &str) -> Option<&[Commit]> {
        let (name, mut steps) = revision.split_at(revision.find(['~', '^']).unwrap_or(revision.len()));
        let mut commits = if ["HEAD", "@", &self.branch].contains(&name) {
            &self.commits[..]
        } else if let Some(commits) = self.branches.get(name) {
            commits
        } else {
            let is_named = |commit: &Commit| name.len() >= 4 && commit.hash.starts_with(name);
            let mut branches = [&self.commits].into_iter().chain(self.branches.values());
            branches.find_map(|commits| Some(&commits[..=commits.iter().position(is_named)?]))?
        };
        while let Some(rest) = steps.strip_prefix(['~', '^']) {
            let digits;
            (digits, steps) = rest.split_at(rest.find(['~', '^']).unwrap_or(rest.len()));
            let back = if digits.is_empty() { 1 } else { digits.parse().ok()? };
            commits = &commits[..commits.len().checked_sub(back)?];
        }
        Some(commits).filter(|commits| !commits.is_empty())
    }
}

/// The last rule that matches decides. One with no slash inside it matches at any depth.
fn is_ignored(path: &str, rules: &str) -> bool {
    let mut is_ignored = false;
    for rule in rules.lines().map(str::trim).filter(|rule| !rule.is_empty() && !rule.starts_with('#')) {
        let pattern = rule.trim_start_matches('!').trim_start_matches("**/").trim_end_matches('/');
        let matches = if pattern.contains('/') {
            let pattern = pattern.trim_start_matches('/');
            matches_pattern(pattern, path) || matches_pattern(&format!("{pattern}/*"), path)
        } else {
            path.split('/').any(|name| matches_pattern(pattern, name))
        };
        if matches {
            is_ignored = !rule.starts_with('!');
        }
    }
    is_ignored || path.starts_with(".git/")
}
