//! How a disk stands in the state: `files` by path, `attributes` for those that are unusual, and `disk` for its size.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use chrono::{DateTime, SecondsFormat};
use serde::{Deserialize, Serialize};

use super::disk::{BIN, Disk, Kind, MEGABYTE, NULL, Node, ROOT, absolute, parent, within};
use super::{CWD, Shell};
use crate::sim::scenario::time::instant;
use crate::sim::scenario::{Data, Key};

pub const FILES: &str = "files";
const ATTRIBUTES: &str = "attributes";
const DISK: &str = "disk";
const FREE: &str = "free_mb";
const SIZE: &str = "size_mb";
const BINARY: &str = "base64";
const LINK: &str = "link";

pub const MAX_FILE_BYTES: u64 = 4 * MEGABYTE;
pub const MAX_DISK_BYTES: u64 = 16 * MEGABYTE;
pub const MAX_FILES: usize = 5000;
const MAX_MEGABYTES: f64 = 1e9;

/// What every machine has. They belong to root, and none is in the state until it changes.
const SYSTEM_FOLDERS: [(&str, u32); 11] = [
    ("/", 0o755),
    ("/dev", 0o755),
    ("/etc", 0o755),
    ("/home", 0o755),
    ("/opt", 0o755),
    ("/proc", 0o555),
    ("/root", 0o700),
    ("/tmp", 0o1777),
    ("/usr", 0o755),
    (BIN, 0o755),
    ("/var", 0o755),
];

/// A file's bytes. In the state they are text, or else `{base64: …}`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Data", into = "Data")]
pub struct Contents(pub Arc<[u8]>);

impl Contents {
    pub fn text(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.0)
    }
}

impl TryFrom<Data> for Contents {
    type Error = anyhow::Error;

    fn try_from(data: Data) -> Result<Self> {
        Ok(Self(match (&data, data.child(&BINARY.into())) {
            (Data::Text(text), _) => text.clone().into(),
            (_, Some(encoded)) => BASE64_STANDARD.decode(encoded.to_text())?.into(),
            (Data::Null, _) => Arc::default(),
            (Data::Bool(_) | Data::Number(_), _) => data.to_text().as_bytes().into(),
            _ => bail!(
                "give a file's text, `{{{BINARY}: …}}` or `{{{LINK}: …}}`; a file in a folder is named `folder/file`"
            ),
        }))
    }
}

impl From<Contents> for Data {
    fn from(contents: Contents) -> Self {
        match str::from_utf8(&contents.0) {
            Ok(text) if !text.contains('\0') => Self::text(text),
            _ => one_entry(BINARY, &BASE64_STANDARD.encode(&contents.0)),
        }
    }
}

fn one_entry(name: &str, text: &str) -> Data {
    let mut entry = Data::empty_map();
    entry.insert(name, Data::text(text));
    entry
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Attributes {
    #[serde(skip_serializing_if = "Option::is_none")]
    owner: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<String>,
    /// Octal digits, as `chmod` takes them.
    #[serde(skip_serializing_if = "Option::is_none")]
    mode: Option<Data>,
    #[serde(skip_serializing_if = "Option::is_none")]
    modified: Option<String>,
    /// What the file takes up, beyond its text.
    #[serde(skip_serializing_if = "Option::is_none")]
    size_mb: Option<f64>,
}

impl Attributes {
    fn of(node: &Node, usual: &Node) -> Self {
        let time = DateTime::from_timestamp(node.modified, 0).unwrap_or_default();
        Self {
            owner: (node.owner != usual.owner).then(|| node.owner.clone()),
            group: (node.group != node.owner).then(|| node.group.clone()),
            mode: (node.mode != usual.mode).then(|| Data::text(&format!("{:o}", node.mode))),
            modified: (node.modified != usual.modified).then(|| time.to_rfc3339_opts(SecondsFormat::Secs, true)),
            size_mb: (node.padding > 0).then(|| node.padding as f64 / MEGABYTE as f64),
        }
    }

    fn apply(self, node: &mut Node) -> Result<()> {
        if let Some(owner) = self.owner {
            node.owner = owner;
        }
        node.group = self.group.unwrap_or_else(|| node.owner.clone());
        if let Some(mode) = self.mode {
            let digits = u32::from_str_radix(&mode.to_text(), 8).ok().filter(|&mode| mode <= 0o7777);
            node.mode = digits.context("`mode` takes octal digits, such as \"755\"")?;
        }
        if let Some(modified) = self.modified {
            let time = instant(&modified).context("`modified` takes a time, such as 2030-01-31T09:00:00Z")?;
            node.modified = time.and_utc().timestamp();
        }
        if let Some(size) = self.size_mb {
            ensure!((0.0..=MAX_MEGABYTES).contains(&size), "`size_mb` must be from 0 to {MAX_MEGABYTES}");
            node.padding = (size * MEGABYTE as f64) as u64;
        }
        Ok(())
    }
}

fn entries<'a>(state: &'a Data, name: &str) -> Result<impl Iterator<Item = (String, &'a Data)>> {
    let map = state.child(&name.into()).unwrap_or(&Data::Null);
    ensure!(map.is_map() || *map == Data::Null, "`{name}` must be a map by path");
    Ok(map.children().map(|(key, value)| (key.to_string(), value)))
}

fn megabytes(state: &Data, name: &str) -> Option<u64> {
    let number = state.child(&DISK.into())?.child(&name.into())?.to_json().as_f64()?;
    Some(number.clamp(0.0, MAX_MEGABYTES) as u64)
}

impl Disk {
    /// `initial` is the scenario's own state, whose working folder is where relative paths start.
    pub fn load(shell: &Shell, state: &Data, initial: &Data) -> Result<Self> {
        let start = crate::sim::engine::start(initial).and_utc().timestamp();
        let base = initial.child(&CWD.into()).map_or(shell.home(), Data::to_text);
        let mut disk = Self { base, usual_owner: shell.user.clone(), start, now: start, ..Self::default() };
        for (path, _) in SYSTEM_FOLDERS {
            disk.place(path, Kind::Folder)?;
        }
        for (path, text) in system_files(shell) {
            let mode = if path == NULL { 0o666 } else { 0o644 };
            disk.set(path, Some(Node { mode, ..Node::new(Kind::File(Contents(text.as_bytes().into())), ROOT, start) }));
        }
        disk.set("/bin", Some(Node::new(Kind::Link(BIN.into()), ROOT, start)));
        for folder in [shell.home(), disk.base.clone()] {
            disk.place(&folder, Kind::Folder)?;
        }
        disk.fixed = disk.nodes.keys().cloned().collect();
        for (key, value) in entries(state, FILES)? {
            let kind = match value.child(&LINK.into()) {
                _ if key.ends_with('/') => Ok(Kind::Folder),
                Some(target) => Ok(Kind::Link(target.to_text())),
                None => Contents::try_from(value.clone()).map(Kind::File),
            };
            kind.and_then(|kind| disk.place(&absolute(&disk.base, &key), kind))
                .with_context(|| format!("{FILES}: {key}"))?;
        }
        for (key, value) in entries(state, ATTRIBUTES)? {
            let path = absolute(&disk.base, &key);
            let Some(mut node) = disk.nodes.get(&path).cloned() else {
                // A declared tool may have removed the file alone.
                ensure!(state != initial, "{ATTRIBUTES}: there is no file `{key}`");
                continue;
            };
            let attributes = serde_json::from_value::<Attributes>(value.to_json()).map_err(Into::into);
            attributes.and_then(|given| given.apply(&mut node)).with_context(|| format!("{ATTRIBUTES}: {key}"))?;
            disk.set(&path, Some(node));
        }
        ensure!(disk.nodes.len() <= MAX_FILES, "a shell is limited to {MAX_FILES} files and folders");
        ensure!(disk.held <= MAX_DISK_BYTES, "a shell's files are limited to {} MB in all", MAX_DISK_BYTES / MEGABYTE);
        disk.capacity = megabytes(state, FREE).map(|free| (disk.used / MEGABYTE + free) * MEGABYTE);
        disk.touched.clear();
        Ok(disk)
    }

    /// As it is if the state gives it no attributes.
    fn usual(&self, path: &str, kind: Kind) -> Node {
        match SYSTEM_FOLDERS.iter().find(|(folder, _)| *folder == path) {
            Some(&(_, mode)) => Node { mode, ..Node::new(kind, ROOT, self.start) },
            None => Node::new(kind, &self.usual_owner, self.start),
        }
    }

    /// Adds a node, and the folders above it.
    fn place(&mut self, path: &str, kind: Kind) -> Result<()> {
        ensure!(path.matches('/').count() <= 512, "its folders nest too deeply");
        if let Some(old) = self.nodes.get(path) {
            ensure!(path != "/bin", "/bin is a link here, so put programs in {BIN}");
            ensure!(old.is_folder() == (kind == Kind::Folder), "`{path}` is both a file and a folder");
            if old.is_folder() {
                return Ok(());
            }
        }
        if path != "/" {
            self.place(parent(path), Kind::Folder)?;
        }
        self.set(path, Some(self.usual(path, kind)));
        Ok(())
    }

    /// The disk's size and its free space, in bytes.
    pub fn space(&self, state: &Data) -> (u64, u64) {
        let size = megabytes(state, SIZE).map(|size| size * MEGABYTE).or(self.capacity).unwrap_or(MAX_DISK_BYTES);
        let free = self.capacity.unwrap_or(size).saturating_sub(self.used / MEGABYTE * MEGABYTE);
        (size.max(free), free)
    }

    /// Writes what has changed into the state.
    pub fn save(&mut self, state: &mut Data) -> Result<()> {
        let mut touched = std::mem::take(&mut self.touched);
        // A folder is only implied by its files, so it needs a key of its own once the last has gone.
        let emptied = touched.iter().map(|path| parent(path)).filter(|folder| self.below(folder).next().is_none());
        touched.extend(emptied.map(str::to_owned).collect::<Vec<_>>());
        for section in [FILES, ATTRIBUTES] {
            let keys: HashMap<_, _> =
                entries(state, section)?.map(|(key, _)| (absolute(&self.base, &key), key)).collect();
            for path in &touched {
                let node = self.nodes.get(path);
                let slash = if node.is_some_and(Node::is_folder) { "/" } else { "" };
                let key = format!("{}{slash}", within(&self.base, path).unwrap_or(path));
                let old = keys.get(path);
                let kept = old.filter(|old| old.ends_with('/') == key.ends_with('/'));
                let mut put = |key: &str, value| state.put(&[section.into(), Key::from(key)], value);
                if let (Some(old), None) = (old, kept) {
                    put(old, None)?;
                }
                let value = match node {
                    Some(node) if section == FILES => Some(stored_kind(&node.kind)),
                    Some(node) => self.stored_attributes(path, node)?,
                    None => None,
                };
                put(kept.unwrap_or(&key), value)?;
            }
        }
        if self.capacity.is_some() {
            let free = self.space(state).1 / MEGABYTE;
            state.put(&[DISK.into(), FREE.into()], Some(Data::Number(free.into())))?;
        }
        Ok(())
    }

    fn stored_attributes(&self, path: &str, node: &Node) -> Result<Option<Data>> {
        let attributes = Attributes::of(node, &self.usual(path, node.kind.clone()));
        Ok((attributes != Attributes::default()).then_some(Data::from(&serde_json::to_value(&attributes)?)))
    }
}

fn stored_kind(kind: &Kind) -> Data {
    match kind {
        Kind::File(contents) => contents.clone().into(),
        Kind::Folder => Data::Null,
        Kind::Link(target) => one_entry(LINK, target),
    }
}

fn system_files(shell: &Shell) -> [(&'static str, String); 8] {
    let Shell { user, host, .. } = shell;
    let account =
        if user == ROOT { String::new() } else { format!("{user}:x:1000:1000::{}:/bin/bash\n", shell.home()) };
    [
        (NULL, String::new()),
        (
            "/etc/group",
            format!("root:x:0:\n{}", if user == ROOT { String::new() } else { format!("{user}:x:1000:\n") }),
        ),
        ("/etc/hostname", format!("{host}\n")),
        ("/etc/os-release", "NAME=\"Linux\"\nID=linux\nPRETTY_NAME=\"Linux\"\n".into()),
        ("/etc/passwd", format!("root:x:0:0:root:/root:/bin/bash\n{account}")),
        ("/proc/meminfo", "MemTotal:        4194304 kB\nMemFree:         3145728 kB\n".into()),
        ("/proc/mounts", "/dev/sda1 / ext4 rw,relatime 0 0\n".into()),
        ("/proc/uptime", "86400.00 86400.00\n".into()),
    ]
}
