//! The disk as `bashkit` sees it, for one user.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use bashkit::{DirEntry, FileSystem, FileSystemExt, FileType, Metadata, Result, async_trait};

use super::disk::{Disk, Kind, Node, absolute};
use super::process::Machine;

pub struct Mount {
    pub machine: Arc<Machine>,
    pub user: String,
}

fn text(path: &Path) -> String {
    absolute("/", &path.to_string_lossy())
}

fn metadata(node: &Node) -> Metadata {
    let file_type = match node.kind {
        Kind::File(_) => FileType::File,
        Kind::Folder => FileType::Directory,
        Kind::Link(_) => FileType::Symlink,
    };
    let modified = SystemTime::UNIX_EPOCH + Duration::from_secs(node.modified.max(0) as u64);
    Metadata { file_type, size: node.size(), mode: node.mode, modified, created: modified }
}

impl Mount {
    fn on<T>(&self, path: &Path, work: impl FnOnce(&mut Disk, &str, &str) -> std::io::Result<T>) -> Result<T> {
        Ok(work(&mut self.machine.world().disk, &self.user, &text(path))?)
    }
}

#[async_trait]
impl FileSystemExt for Mount {}

#[async_trait]
impl FileSystem for Mount {
    async fn read_file(&self, path: &Path) -> Result<Vec<u8>> {
        self.on(path, |disk, user, path| Ok(disk.read(user, path)?.0.to_vec()))
    }

    async fn write_file(&self, path: &Path, content: &[u8]) -> Result<()> {
        self.on(path, |disk, user, path| disk.write(user, path, content))
    }

    async fn append_file(&self, path: &Path, content: &[u8]) -> Result<()> {
        self.on(path, |disk, user, path| disk.append(user, path, content))
    }

    async fn mkdir(&self, path: &Path, recursive: bool) -> Result<()> {
        if recursive {
            self.on(path, Disk::create_folders)
        } else {
            self.on(path, |disk, user, path| disk.create(user, path, Kind::Folder))
        }
    }

    async fn remove(&self, path: &Path, recursive: bool) -> Result<()> {
        self.on(path, |disk, user, path| disk.remove(user, path, recursive))
    }

    /// The layer above follows links, and expects this one not to.
    async fn stat(&self, path: &Path) -> Result<Metadata> {
        self.on(path, |disk, user, path| Ok(metadata(disk.find(user, path, false)?.1)))
    }

    async fn read_dir(&self, path: &Path) -> Result<Vec<DirEntry>> {
        let children = self.on(path, |disk, user, path| disk.list(user, path))?;
        Ok(children.into_iter().map(|(name, node)| DirEntry { name, metadata: metadata(&node) }).collect())
    }

    async fn exists(&self, path: &Path) -> Result<bool> {
        self.on(path, |disk, user, path| Ok(disk.find(user, path, false).is_ok()))
    }

    async fn rename(&self, from: &Path, to: &Path) -> Result<()> {
        self.on(from, |disk, user, from| disk.rename(user, from, &text(to)))
    }

    async fn copy(&self, from: &Path, to: &Path) -> Result<()> {
        self.on(from, |disk, user, from| disk.copy(user, from, &text(to)))
    }

    async fn symlink(&self, target: &Path, link: &Path) -> Result<()> {
        self.on(link, |disk, user, link| disk.create(user, link, Kind::Link(target.to_string_lossy().into())))
    }

    async fn read_link(&self, path: &Path) -> Result<PathBuf> {
        self.on(path, |disk, user, path| match &disk.find(user, path, false)?.1.kind {
            Kind::Link(target) => Ok(target.into()),
            _ => Err(std::io::Error::other("Invalid argument")),
        })
    }

    async fn chmod(&self, path: &Path, mode: u32) -> Result<()> {
        self.on(path, |disk, user, path| disk.alter(user, path, |node| node.mode = mode & 0o7777))
    }

    async fn set_modified_time(&self, path: &Path, time: SystemTime) -> Result<()> {
        // A plain `touch` asks for the host's time, which stands for the world's.
        let is_now = time.elapsed().is_ok_and(|since| since < super::session::TIME_LIMIT);
        let asked = time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs() as i64;
        self.on(path, |disk, user, path| {
            let modified = if is_now { disk.now } else { asked };
            disk.alter(user, path, |node| node.modified = modified)
        })
    }
}
