//! A Unix file system in memory, with owners, modes and a limit on its space.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Error, ErrorKind, Result};

use super::stored::{Contents, MAX_DISK_BYTES, MAX_FILE_BYTES, MAX_FILES};

pub const ROOT: &str = "root";
pub const DENIED: &str = "Permission denied";
pub const NULL: &str = "/dev/null";
pub const BIN: &str = "/usr/bin";
pub const MEGABYTE: u64 = 1 << 20;
pub const READ: u32 = 4;
const WRITE: u32 = 2;
const ENTER: u32 = 1;
const STICKY: u32 = 0o1000;
const MAX_LINKS: usize = 40;
const MAX_PATH_BYTES: usize = 1024;

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    File(Contents),
    Folder,
    Link(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub kind: Kind,
    pub owner: String,
    pub group: String,
    pub mode: u32,
    pub modified: i64,
    /// Bytes that it takes up beyond its contents, so that a log can fill a disk.
    pub padding: u64,
}

#[derive(Default)]
pub struct Disk {
    /// By absolute path.
    pub nodes: BTreeMap<String, Node>,
    /// The paths that have changed since it was loaded or saved.
    pub touched: BTreeSet<String>,
    /// Those that are there whatever the state says, and so cannot be removed.
    pub fixed: BTreeSet<String>,
    /// Where relative keys of the state start.
    pub base: String,
    /// Who owns a file, and when it was written, unless the state says otherwise.
    pub usual_owner: String,
    pub start: i64,
    pub now: i64,
    /// The bytes of all files, with their padding and without it.
    pub used: u64,
    pub held: u64,
    /// `None` if the state gives the disk no size.
    pub capacity: Option<u64>,
    /// The error that a fault gives to every write, or to every read too if it is a denial.
    pub obstacle: Option<String>,
    pub met_obstacle: bool,
}

/// `path` as seen from `cwd`, with no `.` or `..` in it.
pub fn absolute(cwd: &str, path: &str) -> String {
    let start = if path.starts_with('/') { "" } else { cwd };
    let mut names = Vec::new();
    for name in start.split('/').chain(path.split('/')) {
        match name {
            "" | "." => {}
            ".." => drop(names.pop()),
            _ => names.push(name),
        }
    }
    format!("/{}", names.join("/"))
}

pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map(|(parent, _)| parent).filter(|parent| !parent.is_empty()).unwrap_or("/")
}

/// What follows `folder` in `path`, if `path` is inside it.
pub fn within<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    path.strip_prefix(folder.trim_end_matches('/'))?.strip_prefix('/').filter(|rest| !rest.is_empty())
}

fn refusal(kind: ErrorKind) -> Error {
    let message = match kind {
        ErrorKind::NotFound => "No such file or directory",
        ErrorKind::PermissionDenied => DENIED,
        ErrorKind::IsADirectory => "Is a directory",
        ErrorKind::NotADirectory => "Not a directory",
        ErrorKind::AlreadyExists => "File exists",
        ErrorKind::DirectoryNotEmpty => "Directory not empty",
        ErrorKind::ResourceBusy => "Device or resource busy",
        ErrorKind::StorageFull => "No space left on device",
        ErrorKind::FileTooLarge => "File too large",
        ErrorKind::InvalidFilename => "File name too long",
        _ => "Invalid argument",
    };
    Error::new(kind, message)
}

fn require(condition: bool, kind: ErrorKind) -> Result<()> {
    if condition { Ok(()) } else { Err(refusal(kind)) }
}

pub fn not_permitted() -> Error {
    Error::new(ErrorKind::PermissionDenied, "Operation not permitted")
}

impl Node {
    pub fn new(kind: Kind, owner: &str, modified: i64) -> Self {
        let mode = match kind {
            Kind::File(_) => 0o644,
            Kind::Folder => 0o755,
            Kind::Link(_) => 0o777,
        };
        Self { kind, owner: owner.into(), group: owner.into(), mode, modified, padding: 0 }
    }

    pub fn is_folder(&self) -> bool {
        self.kind == Kind::Folder
    }

    pub fn bytes(&self) -> &[u8] {
        if let Kind::File(contents) = &self.kind { &contents.0 } else { &[] }
    }

    pub fn size(&self) -> u64 {
        match &self.kind {
            Kind::File(contents) => contents.0.len() as u64 + self.padding,
            Kind::Folder => 4096,
            Kind::Link(target) => target.len() as u64,
        }
    }

    /// Each user is in the group of their own name, and no other.
    pub fn allows(&self, user: &str, access: u32) -> bool {
        let shift = match () {
            () if user == self.owner => 6,
            () if user == self.group => 3,
            () => 0,
        };
        user == ROOT || (self.mode >> shift) & access == access
    }
}

impl Disk {
    /// Puts a node in place, or takes one away, with no check.
    pub fn set(&mut self, path: &str, node: Option<Node>) {
        let sizes = |node: &Node| [node.bytes().len() as u64 + node.padding, node.bytes().len() as u64];
        let [used, held] = node.as_ref().map(sizes).unwrap_or_default();
        let old = match node {
            Some(node) => self.nodes.insert(path.into(), node),
            None => self.nodes.remove(path),
        };
        let [freed, released] = old.as_ref().map(sizes).unwrap_or_default();
        self.used = self.used + used - freed;
        self.held = self.held + held - released;
        self.touched.insert(path.into());
    }

    /// Everything inside a folder, at any depth, by its path from there.
    pub fn below<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = (&'a str, &'a Node)> {
        let start = format!("{}/", folder.trim_end_matches('/'));
        let inside = self.nodes.range(start.clone()..).take_while(move |(path, _)| path.starts_with(&start));
        inside.filter_map(move |(path, node)| Some((within(folder, path)?, node)))
    }

    /// The path with every link before its last name followed, and that one too if `follows`.
    pub fn resolve(&self, user: &str, path: &str, follows: bool) -> Result<String> {
        require(path.len() <= MAX_PATH_BYTES, ErrorKind::InvalidFilename)?;
        let mut left: Vec<_> = path.rsplit('/').filter(|name| !name.is_empty()).map(str::to_owned).collect();
        let mut reached = "/".to_owned();
        let mut links = 0;
        while let Some(name) = left.pop() {
            let folder = self.nodes.get(&reached).ok_or_else(|| refusal(ErrorKind::NotFound))?;
            require(folder.is_folder(), ErrorKind::NotADirectory)?;
            require(folder.allows(user, ENTER), ErrorKind::PermissionDenied)?;
            let next = absolute(&reached, &name);
            match self.nodes.get(&next).map(|node| &node.kind) {
                Some(Kind::Link(target)) if follows || !left.is_empty() => {
                    links += 1;
                    if links > MAX_LINKS {
                        return Err(Error::other("Too many levels of symbolic links"));
                    }
                    left.extend(absolute(&reached, target).rsplit('/').map(str::to_owned));
                    reached = "/".into();
                }
                _ => reached = next,
            }
        }
        require(reached.len() <= MAX_PATH_BYTES, ErrorKind::InvalidFilename)?;
        Ok(reached)
    }

    pub fn find(&self, user: &str, path: &str, follows: bool) -> Result<(String, &Node)> {
        let path = self.resolve(user, path, follows)?;
        let node = self.nodes.get(&path).ok_or_else(|| refusal(ErrorKind::NotFound))?;
        Ok((path, node))
    }

    fn meet_obstacle(&mut self) -> Result<()> {
        let Some(obstacle) = &self.obstacle else { return Ok(()) };
        self.met_obstacle = true;
        Err(Error::other(obstacle.clone()))
    }

    pub fn read(&mut self, user: &str, path: &str) -> Result<Contents> {
        let (path, node) = self.find(user, path, true)?;
        require(node.allows(user, READ), ErrorKind::PermissionDenied)?;
        let Kind::File(contents) = node.kind.clone() else { return Err(refusal(ErrorKind::IsADirectory)) };
        if path != NULL && self.obstacle.as_deref() == Some(DENIED) {
            self.meet_obstacle()?;
        }
        Ok(contents)
    }

    pub fn list(&self, user: &str, path: &str) -> Result<Vec<(String, Node)>> {
        let (path, node) = self.find(user, path, true)?;
        require(node.is_folder(), ErrorKind::NotADirectory)?;
        require(node.allows(user, READ), ErrorKind::PermissionDenied)?;
        let children = self.below(&path).filter(|(name, _)| !name.contains('/'));
        Ok(children.map(|(name, node)| (name.to_owned(), node.clone())).collect())
    }

    /// Whether the user may add or remove the name `path` in its folder.
    fn may_rename(&self, user: &str, path: &str) -> Result<()> {
        let folder = &self.nodes[parent(path)];
        require(path != "/" && folder.allows(user, WRITE), ErrorKind::PermissionDenied)?;
        require(!self.fixed.contains(path), ErrorKind::ResourceBusy)?;
        let is_anothers = self.nodes.get(path).is_some_and(|node| ![ROOT, &node.owner, &folder.owner].contains(&user));
        if folder.mode & STICKY != 0 && is_anothers { Err(not_permitted()) } else { Ok(()) }
    }

    /// Puts a node in place if there is room for it.
    fn store(&mut self, path: &str, node: Node) -> Result<()> {
        let old = self.nodes.get(path);
        let length = node.bytes().len() as u64;
        let growth =
            (length + node.padding).saturating_sub(old.map_or(0, |old| old.bytes().len() as u64 + old.padding));
        let held = self.held + length - old.map_or(0, |old| old.bytes().len() as u64);
        require(length <= MAX_FILE_BYTES, ErrorKind::FileTooLarge)?;
        require(held <= MAX_DISK_BYTES && (old.is_some() || self.nodes.len() < MAX_FILES), ErrorKind::StorageFull)?;
        require(growth == 0 || self.capacity.is_none_or(|most| self.used + growth < most), ErrorKind::StorageFull)?;
        // A full disk still lets a file be emptied.
        let frees_space = old.is_some() && length == 0 && self.obstacle.as_deref() == Some(super::OBSTACLES[0]);
        if !frees_space {
            self.meet_obstacle()?;
        }
        self.set(path, Some(node));
        Ok(())
    }

    /// Makes a file, a folder or a link whose name is free.
    pub fn create(&mut self, user: &str, path: &str, kind: Kind) -> Result<()> {
        let path = self.resolve(user, path, false)?;
        require(!self.nodes.contains_key(&path), ErrorKind::AlreadyExists)?;
        self.may_rename(user, &path)?;
        self.store(&path, Node::new(kind, user, self.now))
    }

    pub fn create_folders(&mut self, user: &str, path: &str) -> Result<()> {
        require(path.len() <= MAX_PATH_BYTES, ErrorKind::InvalidFilename)?;
        if self.find(user, path, true).is_ok_and(|(_, node)| node.is_folder()) {
            return Ok(());
        }
        self.create_folders(user, parent(path))?;
        self.create(user, path, Kind::Folder)
    }

    pub fn write(&mut self, user: &str, path: &str, bytes: &[u8]) -> Result<()> {
        self.replace(user, path, Contents(bytes.into()), 0)
    }

    pub fn append(&mut self, user: &str, path: &str, bytes: &[u8]) -> Result<()> {
        let old = self.find(user, path, true).map(|(_, node)| (node.bytes(), node.padding));
        let (start, padding) = old.unwrap_or_default();
        self.replace(user, path, Contents([start, bytes].concat().into()), padding)
    }

    fn replace(&mut self, user: &str, path: &str, contents: Contents, padding: u64) -> Result<()> {
        let path = self.resolve(user, path, true)?;
        let mut node = match self.nodes.get(&path) {
            _ if path == NULL => return Ok(()),
            Some(old) => {
                require(!old.is_folder(), ErrorKind::IsADirectory)?;
                require(old.allows(user, WRITE), ErrorKind::PermissionDenied)?;
                Node { kind: Kind::File(contents), modified: self.now, ..old.clone() }
            }
            None => {
                self.may_rename(user, &path)?;
                Node::new(Kind::File(contents), user, self.now)
            }
        };
        node.padding = padding;
        self.store(&path, node)
    }

    pub fn copy(&mut self, user: &str, from: &str, to: &str) -> Result<()> {
        let contents = self.read(user, from)?;
        let Node { mode, padding, .. } = *self.find(user, from, true)?.1;
        let is_new = self.find(user, to, true).is_err();
        self.replace(user, to, contents, padding)?;
        if is_new { self.alter(user, to, |node| node.mode = mode & 0o755) } else { Ok(()) }
    }

    /// Like `rm -r`, it removes all that it may, and then reports the first thing that it may not.
    pub fn remove(&mut self, user: &str, path: &str, is_recursive: bool) -> Result<()> {
        let (path, node) = self.find(user, path, false)?;
        let mut removed = Ok(());
        if is_recursive && node.is_folder() {
            for (name, _) in self.list(user, &path)? {
                removed = removed.and(self.remove(user, &absolute(&path, &name), true));
            }
        }
        removed?;
        self.may_rename(user, &path)?;
        require(self.below(&path).next().is_none(), ErrorKind::DirectoryNotEmpty)?;
        if self.obstacle.as_deref().is_some_and(|obstacle| !super::OBSTACLES[..2].contains(&obstacle)) {
            self.meet_obstacle()?;
        }
        self.set(&path, None);
        Ok(())
    }

    pub fn rename(&mut self, user: &str, from: &str, to: &str) -> Result<()> {
        let (from, node) = self.find(user, from, false)?;
        let to = self.resolve(user, to, false)?;
        if from == to {
            return Ok(());
        }
        self.may_rename(user, &from)?;
        self.may_rename(user, &to)?;
        require(within(&from, &to).is_none(), ErrorKind::InvalidInput)?;
        let fits = self.below(&from).all(|(name, _)| to.len() + name.len() < MAX_PATH_BYTES);
        require(fits, ErrorKind::InvalidFilename)?;
        if let Some(old) = self.nodes.get(&to) {
            require(node.is_folder() || !old.is_folder(), ErrorKind::IsADirectory)?;
            require(old.is_folder() || !node.is_folder(), ErrorKind::NotADirectory)?;
            require(self.below(&to).next().is_none(), ErrorKind::DirectoryNotEmpty)?;
        }
        self.meet_obstacle()?;
        // `sed -i` writes a new file in the old one's place, and has seen only the text that stands for it.
        let is_edit = from.rsplit('/').next().is_some_and(|name| name.starts_with(".bashkit-"));
        if let Some(old) = self.nodes.get(&to).filter(|_| is_edit) {
            let edited = Node { padding: old.padding, ..self.nodes[&from].clone() };
            self.set(&from, Some(edited));
        }
        let inside: Vec<_> = self.below(&from).map(|(name, _)| name.to_owned()).collect();
        for name in [String::new()].into_iter().chain(inside) {
            let old = absolute(&from, &name);
            let node = self.nodes.get(&old).cloned();
            self.set(&old, None);
            self.set(&absolute(&to, &name), node);
        }
        Ok(())
    }

    /// Changes what only a file's owner may.
    pub fn alter(&mut self, user: &str, path: &str, change: impl FnOnce(&mut Node)) -> Result<()> {
        let (path, node) = self.find(user, path, true)?;
        if user != ROOT && user != node.owner {
            return Err(not_permitted());
        }
        let mut node = node.clone();
        change(&mut node);
        self.meet_obstacle()?;
        self.set(&path, Some(node));
        Ok(())
    }
}
