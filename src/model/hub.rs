//! Fetches the base model into the Hugging Face cache, where other tools can share it.

use std::fs::{self, File, OpenOptions};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha256};
use ureq::tls::{RootCerts, TlsConfig};

pub const BASE_MODEL: Repository = Repository {
    id: "answerdotai/ModernBERT-base",
    revision: "8949b909ec900327062f0ebf497f51aef5e6f0c8",
    files: &[
        RemoteFile {
            name: "config.json",
            size: 1193,
            blob: "42dbe7f4826f9479e2f2965806dd206d07a57495",
            sha256: "1609d59e627c33eaed524b4f01e546d42e84190a079a5a5ded84b212c41c324f",
        },
        RemoteFile {
            name: "tokenizer.json",
            size: 2_132_967,
            blob: "de3f3e316b66f3885df49ab2c0fff3e477ff1680",
            sha256: "9fd55248d51d33976b324fc11592e28071da7d41e0e9401dfb7082e30574b7b1",
        },
        RemoteFile {
            name: "model.safetensors",
            size: 598_635_032,
            blob: "340ac08b74eef0d7bdec2d7981a6a3d4249bf0e6aab60634b72ad02c2b8023a9",
            sha256: "340ac08b74eef0d7bdec2d7981a6a3d4249bf0e6aab60634b72ad02c2b8023a9",
        },
    ],
};

/// A request that stalls is dropped after this long and resumed by the next.
const REQUEST_TIME: Duration = Duration::from_secs(120);
const FRUITLESS_ATTEMPTS: usize = 2;

pub struct Repository<'a> {
    pub id: &'a str,
    pub revision: &'a str,
    pub files: &'a [RemoteFile<'a>],
}

pub struct RemoteFile<'a> {
    pub name: &'a str,
    pub size: u64,
    /// The hub's name for this content in the cache.
    pub blob: &'a str,
    pub sha256: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Download {
    pub done: u64,
    pub total: u64,
}

pub struct Hub {
    pub endpoint: String,
    pub cache: PathBuf,
    pub token: Option<String>,
    pub offline: bool,
}

impl Hub {
    pub fn from_environment() -> Result<Self> {
        let variable = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
        let home = variable("HF_HOME")
            .map(PathBuf::from)
            .or_else(|| variable("XDG_CACHE_HOME").map(|cache| Path::new(&cache).join("huggingface")))
            .or_else(|| directories::BaseDirs::new().map(|dirs| dirs.home_dir().join(".cache/huggingface")))
            .context("no home folder to keep the model in; set HF_HOME")?;
        let cache = variable("HF_HUB_CACHE").or_else(|| variable("HUGGINGFACE_HUB_CACHE"));
        let token = variable("HF_TOKEN").or_else(|| fs::read_to_string(home.join("token")).ok());
        Ok(Self {
            endpoint: variable("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".into()),
            cache: cache.map_or_else(|| home.join("hub"), PathBuf::from),
            token: token.map(|token| token.trim().to_owned()).filter(|token| !token.is_empty()),
            offline: variable("HF_HUB_OFFLINE")
                .is_some_and(|value| ["1", "true", "yes", "on"].contains(&&*value.to_lowercase())),
        })
    }

    /// The folder that holds the repository's files. The network is used only for those missing.
    pub fn fetch(&self, repository: &Repository, progress: &mut dyn FnMut(Download)) -> Result<PathBuf> {
        let root = self.cache.join(format!("models--{}", repository.id.replace('/', "--")));
        let snapshot = root.join("snapshots").join(repository.revision);
        let missing: Vec<_> =
            repository.files.iter().filter(|file| !has_size(&snapshot.join(file.name), file.size)).collect();
        let (mut before, total) = (0, missing.iter().map(|file| file.size).sum());
        for file in missing {
            let mut report = |done| progress(Download { done: before + done, total });
            if let Err(error) = self.install(repository, file, &root, &snapshot, &mut report) {
                let names: Vec<_> = repository.files.iter().map(|file| file.name).collect();
                bail!(
                    "cannot download {} of {}: {error:#}.\nRun again to resume. With no network, copy {} from {} into {}, \
                     or into any folder and pass it as --model DIR",
                    file.name,
                    repository.id,
                    names.join(", "),
                    format_args!("https://huggingface.co/{}/tree/{}", repository.id, repository.revision),
                    snapshot.display(),
                );
            }
            before += file.size;
        }
        Ok(snapshot)
    }

    fn install(
        &self,
        repository: &Repository,
        file: &RemoteFile,
        root: &Path,
        snapshot: &Path,
        report: &mut dyn FnMut(u64),
    ) -> Result<()> {
        let (blobs, locks) = (root.join("blobs"), self.cache.join(".locks").join(root.file_name().unwrap_or_default()));
        for folder in [&blobs, &locks, snapshot] {
            fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        }
        let lock = File::create(locks.join(format!("{}.lock", file.blob)))?;
        lock.lock()?;
        let (blob, link) = (blobs.join(file.blob), snapshot.join(file.name));
        if has_size(&link, file.size) {
            return Ok(()); // Another process got it while this one waited for the lock.
        }
        if !has_size(&blob, file.size) {
            ensure!(!self.offline, "HF_HUB_OFFLINE is set");
            let url = format!(
                "{}/{}/resolve/{}/{}",
                self.endpoint.trim_end_matches('/'),
                repository.id,
                repository.revision,
                file.name
            );
            let partial = blobs.join(format!("{}.incomplete", file.blob));
            self.download(&url, file.size, &partial, report)?;
            if sha256(&partial)? != file.sha256 {
                fs::remove_file(&partial)?;
                bail!("its checksum is wrong, so the damaged copy was deleted");
            }
            fs::rename(&partial, &blob)?;
        }
        if link.symlink_metadata().is_ok() {
            fs::remove_file(&link)?;
        }
        #[cfg(unix)]
        if std::os::unix::fs::symlink(Path::new("../../blobs").join(file.blob), &link).is_ok() {
            return Ok(());
        }
        Ok(fs::rename(&blob, &link)?)
    }

    fn download(&self, url: &str, size: u64, partial: &Path, report: &mut dyn FnMut(u64)) -> Result<()> {
        let mut out = OpenOptions::new().create(true).write(true).truncate(false).open(partial)?;
        let mut fruitless = 0;
        loop {
            let before = out.metadata()?.len();
            if before >= size {
                return Ok(());
            }
            let attempt = self.request_rest(url, size, &mut out, report);
            fruitless = if out.metadata()?.len() > before { 0 } else { fruitless + 1 };
            if fruitless == FRUITLESS_ATTEMPTS {
                attempt?;
                bail!("the server stopped after {before} of {size} bytes");
            }
        }
    }

    fn request_rest(&self, url: &str, size: u64, out: &mut File, report: &mut dyn FnMut(u64)) -> Result<()> {
        let agent = ureq::Agent::config_builder()
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            .timeout_connect(Some(Duration::from_secs(15)))
            .timeout_global(Some(REQUEST_TIME))
            .build()
            .new_agent();
        let held = out.metadata()?.len();
        let mut request = agent.get(url).header("Accept-Encoding", "identity");
        if held > 0 {
            request = request.header("Range", format!("bytes={held}-"));
        }
        if let Some(token) = &self.token {
            request = request.header("Authorization", format!("Bearer {token}"));
        }
        let response = request.call()?;
        // A server that ignores the range sends the file from its start.
        let mut done = out.seek(std::io::SeekFrom::Start(if response.status() == 206 { held } else { 0 }))?;
        let mut body = response.into_body().into_reader().take(size - done);
        let mut buffer = vec![0; 1 << 18];
        loop {
            report(done);
            match body.read(&mut buffer)? {
                0 => return Ok(out.sync_all()?),
                count => {
                    out.write_all(&buffer[..count])?;
                    done += count as u64;
                }
            }
        }
    }
}

fn has_size(path: &Path, size: u64) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.len() == size)
}

fn sha256(path: &Path) -> Result<String> {
    let (mut file, mut hasher, mut buffer) = (File::open(path)?, Sha256::new(), vec![0; 1 << 20]);
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(crate::text::hex(&hasher.finalize())),
            count => hasher.update(&buffer[..count]),
        }
    }
}
