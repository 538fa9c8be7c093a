//! Fetches models into the Hugging Face cache, where other tools can share it.
//!
//! Not `hf-hub`: its 1.0 ignores `HF_HUB_OFFLINE`, cannot be kept from using Xet, and brings some 160 more packages.

use std::fs::{self, File, OpenOptions};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha256};
use ureq::Body;
use ureq::http::{Method, Request, Response, Uri};

use super::http::{ATTEMPTS, LONGEST_PAUSE, asked_wait, connector, may_pass, origin, pause};

const SMOLLM2_SETTINGS: RemoteFile = RemoteFile {
    name: "tokenizer_config.json",
    size: 3764,
    blob: "8c7b22013909450429303ed10be4398bd63f5457",
    sha256: "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df",
};
const SMOLLM2_TOKENIZER: RemoteFile = RemoteFile {
    name: "tokenizer.json",
    size: 2_104_556,
    blob: "f922b1797f0c88e71addc8393787831f2477a4bd",
    sha256: "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
};

pub const SMOLLM2: Repository = Repository {
    id: "HuggingFaceTB/SmolLM2-360M-Instruct",
    revision: "a10cc1512eabd3dde888204e902eca88bddb4951",
    files: &[
        RemoteFile {
            name: "config.json",
            size: 846,
            blob: "4f2ae86545bb5c1d4fcc55644deef86be50a7dee",
            sha256: "224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee",
        },
        SMOLLM2_SETTINGS,
        SMOLLM2_TOKENIZER,
        RemoteFile {
            name: "model.safetensors",
            size: 723_674_912,
            blob: "e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e",
            sha256: "e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e",
        },
    ],
};

pub const SMOLLM2_LARGE: Repository = Repository {
    id: "HuggingFaceTB/SmolLM2-1.7B-Instruct",
    revision: "31b70e2e869a7173562077fd711b654946d38674",
    files: &[
        RemoteFile {
            name: "config.json",
            size: 908,
            blob: "207e75b189e8d8b72a8966dddcce5502f653e5ba",
            sha256: "994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea",
        },
        SMOLLM2_SETTINGS,
        SMOLLM2_TOKENIZER,
        RemoteFile {
            name: "model.safetensors",
            size: 3_422_777_952,
            blob: "f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8",
            sha256: "f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8",
        },
    ],
};

pub const MODERNBERT: Repository = Repository {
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
const MAX_REDIRECTS: usize = 4;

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
    /// Empty where the hub gives none, as for a small file.
    pub sha256: &'a str,
}

/// What the hub says of one file.
enum Lookup {
    Found(Listing),
    /// Only the hub's own word is certain. A bare 404 may come from a mirror or a proxy, and pass.
    Missing {
        is_certain: bool,
    },
}

struct Listing {
    commit: String,
    blob: String,
    size: u64,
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

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn user_folder() -> Option<String> {
    directories::BaseDirs::new().map(|dirs| dirs.home_dir().to_string_lossy().into_owned())
}

/// Expanded as `huggingface_hub` does it, since a `.env` file or a container's settings pass through no shell.
fn path_variable(name: &str) -> Option<PathBuf> {
    Some(PathBuf::from(&*shellexpand::full_with_context_no_errors(&variable(name)?, user_folder, variable)))
}

fn home() -> Result<PathBuf> {
    path_variable("HF_HOME")
        .or_else(|| path_variable("XDG_CACHE_HOME").map(|cache| cache.join("huggingface")))
        .or_else(|| user_folder().map(|user| Path::new(&user).join(".cache/huggingface")))
        .context("no home folder to keep the model in; set HF_HOME")
}

impl Repository<'_> {
    /// Where `huggingface_hub` has a library keep files of its own.
    pub fn assets_folder(&self) -> Result<PathBuf> {
        let assets = path_variable("HF_ASSETS_CACHE").unwrap_or(home()?.join("assets"));
        Ok(assets.join("maskworld").join(self.id.replace('/', "--")).join(self.revision))
    }
}

impl Hub {
    pub fn from_environment() -> Result<Self> {
        let home = home()?;
        let cache = path_variable("HF_HUB_CACHE").or_else(|| path_variable("HUGGINGFACE_HUB_CACHE"));
        let token_file = path_variable("HF_TOKEN_PATH").unwrap_or_else(|| home.join("token"));
        let token = variable("HF_TOKEN").or_else(|| fs::read_to_string(token_file).ok());
        Ok(Self {
            endpoint: variable("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".into()),
            cache: cache.unwrap_or_else(|| home.join("hub")),
            token: token.map(|token| token.trim().to_owned()).filter(|token| !token.is_empty()),
            offline: variable("HF_HUB_OFFLINE")
                .is_some_and(|value| ["1", "true", "yes", "on"].contains(&&*value.to_lowercase())),
        })
    }

    fn root(&self, id: &str) -> PathBuf {
        self.cache.join(format!("models--{}", id.replace('/', "--")))
    }

    fn url(&self, id: &str, revision: &str, name: &str) -> String {
        format!("{}/{id}/resolve/{}/{name}", self.endpoint.trim_end_matches('/'), revision.replace('/', "%2F"))
    }

    /// The commit that a branch or tag stood at when it was first fetched.
    pub fn commit(&self, id: &str, revision: &str) -> Result<String> {
        let note = self.root(id).join("refs").join(revision);
        let noted = fs::read_to_string(&note).map_or(revision.to_owned(), |commit| commit.trim().to_owned());
        if noted.len() == 40 && is_hex(&noted) {
            return Ok(noted);
        }
        let Lookup::Found(Listing { commit, .. }) = self.look_up(id, revision, "config.json")? else {
            bail!("it has no config.json")
        };
        note.parent().map(fs::create_dir_all).transpose()?;
        fs::write(note, &commit)?;
        Ok(commit)
    }

    /// Fetches those of `names` that the commit has, and returns their folder.
    pub fn fetch_any(
        &self,
        id: &str,
        commit: &str,
        names: &[&str],
        progress: &mut dyn FnMut(Download),
    ) -> Result<PathBuf> {
        let [snapshot, absent] = ["snapshots", ".no_exist"].map(|part| self.root(id).join(part).join(commit));
        let mut listings = Vec::new();
        for &name in
            names.iter().filter(|name| !self.offline && !snapshot.join(name).exists() && !absent.join(name).exists())
        {
            match self.look_up(id, commit, name).with_context(|| format!("cannot download {name} of {id}"))? {
                Lookup::Found(listing) => listings.push((name, listing)),
                Lookup::Missing { is_certain: false } => {}
                Lookup::Missing { is_certain: true } => {
                    fs::create_dir_all(&absent).and_then(|()| fs::write(absent.join(name), ""))?
                }
            }
        }
        let files = listings.iter().map(|(name, Listing { blob, size, .. })| RemoteFile {
            name,
            size: *size,
            blob,
            sha256: if blob.len() == 64 { blob } else { "" },
        });
        self.fetch(&Repository { id, revision: commit, files: &files.collect::<Vec<_>>() }, progress)
    }

    fn look_up(&self, id: &str, revision: &str, name: &str) -> Result<Lookup> {
        ensure!(!self.offline, "HF_HUB_OFFLINE is set");
        // The hub sends a large file to another host, and says here all that there is to know of it.
        let response = self.follow(Method::HEAD, &self.url(id, revision, name), 0, |response| {
            response.headers().contains_key("x-linked-size")
        })?;
        let header = |name: &str| response.headers().get(name)?.to_str().ok();
        match response.status().as_u16() {
            404 => return Ok(Lookup::Missing { is_certain: header("x-error-code") == Some("EntryNotFound") }),
            status @ (401 | 403) => bail!("the hub says {status}: it does not exist, or needs a token in HF_TOKEN"),
            status @ 400.. => bail!("the hub says {status}"),
            _ => {}
        }
        let hex = |name| {
            Some(header(name)?.trim_start_matches("W/").trim_matches('"').to_owned()).filter(|digest| is_hex(digest))
        };
        let size = header("x-linked-size").or(header("content-length")).and_then(|size| size.parse().ok());
        match (hex("x-repo-commit"), hex("x-linked-etag").or(hex("etag")), size) {
            (Some(commit), Some(blob), Some(size)) => Ok(Lookup::Found(Listing { commit, blob, size })),
            _ => bail!("{} does not answer as a model hub does", self.endpoint),
        }
    }

    /// Follows redirects until one `is_enough`. The commit that any of them names stays in the headers.
    fn follow(
        &self,
        method: Method,
        url: &str,
        from: u64,
        is_enough: fn(&Response<Body>) -> bool,
    ) -> Result<Response<Body>> {
        let mut uri = url.parse::<Uri>()?;
        let mut commit = None;
        for _ in 0..=MAX_REDIRECTS {
            let mut response = self.request(&method, &uri, from)?;
            commit = commit.or(response.headers().get("x-repo-commit").cloned());
            let location = response.headers().get("location").and_then(|header| header.to_str().ok());
            let Some(location) = location.filter(|_| response.status().is_redirection() && !is_enough(&response))
            else {
                commit.map(|commit| response.headers_mut().insert("x-repo-commit", commit));
                return Ok(response);
            };
            let folder = uri.path().rsplit_once('/').map_or("", |(folder, _)| folder);
            uri = match location {
                _ if location.starts_with("//") => format!("{}:{location}", uri.scheme_str().unwrap_or("https")),
                _ if location.starts_with('/') => format!("{}{location}", origin(&uri)),
                _ if location.starts_with("http://") || location.starts_with("https://") => location.to_owned(),
                _ => format!("{}{folder}/{location}", origin(&uri)),
            }
            .parse()?;
        }
        bail!("the hub redirects too often")
    }

    /// Waits and tries again while the server is busy. Only the hub itself gets the token.
    fn request(&self, method: &Method, uri: &Uri, from: u64) -> Result<Response<Body>> {
        let agent = connector(uri).max_redirects(0).timeout_global(Some(REQUEST_TIME)).build().new_agent();
        let token = self.token.as_ref().filter(|_| self.endpoint.parse().is_ok_and(|hub| origin(&hub) == origin(uri)));
        let headers = [
            token.map(|token| ("Authorization", format!("Bearer {token}"))),
            (from > 0).then(|| ("Range", format!("bytes={from}-"))),
        ];
        let request = Request::builder().method(method).uri(uri).header("Accept-Encoding", "identity");
        let request = headers
            .into_iter()
            .flatten()
            .fold(request, |request, (name, value)| request.header(name, value))
            .body(())?;
        let mut attempt = 1;
        loop {
            let response = agent.run(request.clone())?;
            if !may_pass(response.status()) || attempt == ATTEMPTS {
                return Ok(response);
            }
            let pause = pause(attempt, asked_wait(response.headers()));
            ensure!(
                pause <= LONGEST_PAUSE,
                "the hub says {}, and asks for a wait of {} s",
                response.status(),
                pause.as_secs()
            );
            std::thread::sleep(pause);
            attempt += 1;
        }
    }

    /// The folder that holds the repository's files. The network is used only for those missing.
    pub fn fetch(&self, repository: &Repository, progress: &mut dyn FnMut(Download)) -> Result<PathBuf> {
        let root = self.root(repository.id);
        let snapshot = root.join("snapshots").join(repository.revision);
        let missing: Vec<_> =
            repository.files.iter().filter(|file| !has_size(&snapshot.join(file.name), file.size)).collect();
        let mut before = 0;
        let total = missing.iter().map(|file| file.size).sum();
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
        let blobs = root.join("blobs");
        let locks = self.cache.join(".locks").join(root.file_name().unwrap_or_default());
        for folder in [&blobs, &locks, snapshot] {
            fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        }
        let lock = File::create(locks.join(format!("{}.lock", file.blob)))?;
        lock.lock()?;
        let blob = blobs.join(file.blob);
        let link = snapshot.join(file.name);
        if has_size(&link, file.size) {
            return Ok(()); // Another process got it while this one waited for the lock.
        }
        if !has_size(&blob, file.size) {
            ensure!(!self.offline, "HF_HUB_OFFLINE is set");
            let url = self.url(repository.id, repository.revision, file.name);
            let partial = blobs.join(format!("{}.incomplete", file.blob));
            self.download(&url, file.size, &partial, report)?;
            if !file.sha256.is_empty() && sha256(&partial)? != file.sha256 {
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
        let held = out.metadata()?.len();
        let response = self.follow(Method::GET, url, held, |_| false)?;
        ensure!(response.status().is_success(), "the hub says {}", response.status());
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

fn is_hex(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn has_size(path: &Path, size: u64) -> bool {
    path.metadata().is_ok_and(|metadata| metadata.len() == size)
}

fn sha256(path: &Path) -> Result<String> {
    let mut file = File::open(path)?;
    let mut hasher = Sha256::new();
    let mut buffer = vec![0; 1 << 20];
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(crate::sim::text::hex(&hasher.finalize())),
            count => hasher.update(&buffer[..count]),
        }
    }
}
