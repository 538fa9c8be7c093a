//! A model's files, in a folder or on the hub. The small ones come first, so that it can be refused before the rest.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::Vocab;
use super::config::Config;
use super::family::{Clues, Family};
use super::hub::{Download, Hub, Repository};
use super::tokenizer_files::{self, LOOSE_PARTS, SETTINGS, TEMPLATE, TOKENIZER};
use super::weights::{SHARD_INDEX, SINGLE_FILE, shard_names};

const CONFIG: &str = "config.json";

pub struct Checkpoint {
    pub folder: PathBuf,
    /// The hub id, or the folder's own name.
    pub name: String,
    pub config: Config,
    /// A folder for what is made from its weights. Only pinned ones, which never change, have one.
    pub derived_files: Option<PathBuf>,
    origin: Origin,
}

/// Where the files that are not here yet come from.
enum Origin {
    Nowhere,
    /// With the commit.
    Hub(Hub, String),
    Pinned(&'static Repository<'static>),
}

/// The id and revision in `owner/name` or `owner/name@revision`, unless that is a path here.
pub fn hub_id(text: &str) -> Option<(&str, &str)> {
    let is_name = |name: &str| {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_.".contains(letter);
        name.starts_with(|letter: char| letter.is_ascii_alphanumeric()) && name.chars().all(is_plain)
    };
    let (id, revision) = text.split_once('@').unwrap_or((text, "main"));
    let is_id = id.split_once('/').is_some_and(|(owner, name)| is_name(owner) && is_name(name));
    (is_id && revision.split('/').all(is_name) && !Path::new(text).exists()).then_some((id, revision))
}

/// Names what a model's folder lacks.
pub fn check_folder(folder: &Path) -> Result<()> {
    let needs: [&[&str]; 3] = [&[CONFIG], &[TOKENIZER, LOOSE_PARTS[0]], &[SINGLE_FILE, SHARD_INDEX]];
    let lacking = needs.iter().filter(|names| !names.iter().any(|name| folder.join(name).is_file()));
    let lacking: Vec<_> = lacking.map(|names| names[0]).collect();
    ensure!(lacking.is_empty(), "the model folder {} lacks {}", folder.display(), lacking.join(", "));
    Ok(())
}

impl Checkpoint {
    /// A model whose files are pinned, whole.
    pub fn pinned(repository: &Repository, progress: &mut dyn FnMut(Download)) -> Result<Self> {
        let folder = Hub::from_environment()?.fetch(repository, progress)?;
        let derived_files = Some(repository.assets_folder()?);
        Ok(Self { name: repository.id.into(), derived_files, ..Self::in_folder(&folder, None)? })
    }

    /// The same, with all but its weights, which are its last file.
    pub fn pinned_settings(repository: &'static Repository) -> Result<Self> {
        let settings = Repository { files: &repository.files[..repository.files.len() - 1], ..*repository };
        let folder = Hub::from_environment()?.fetch(&settings, &mut |_| {})?;
        let config = read_config(&folder, repository.id, None)?;
        let derived_files = Some(repository.assets_folder()?);
        Ok(Self { folder, name: repository.id.into(), config, derived_files, origin: Origin::Pinned(repository) })
    }

    pub fn in_folder(folder: &Path, chosen: Option<Family>) -> Result<Self> {
        check_folder(folder)?;
        let whole = std::path::absolute(folder)?;
        let name = whole.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let config = read_config(folder, &whole.to_string_lossy(), chosen)?;
        Ok(Self { folder: folder.into(), name, config, derived_files: None, origin: Origin::Nowhere })
    }

    /// Fetches only its settings.
    pub fn on_hub(hub: Hub, (id, revision): (&str, &str), chosen: Option<Family>) -> Result<Self> {
        let commit = hub
            .commit(id, revision)
            .with_context(|| format!("there is no folder {id}, and the hub gives no such model"))?;
        let folder = hub.fetch_any(id, &commit, &[CONFIG, SETTINGS, TEMPLATE], &mut |_| {})?;
        Ok(Self {
            config: read_config(&folder, id, chosen)?,
            folder,
            name: id.into(),
            derived_files: None,
            origin: Origin::Hub(hub, commit),
        })
    }

    /// Fetches the tokenizer and then, if that can be used, the weights, where they are not here yet.
    pub fn complete(&self, progress: &mut dyn FnMut(Download)) -> Result<()> {
        let (hub, commit) = match &self.origin {
            Origin::Nowhere => return Ok(()),
            Origin::Pinned(repository) => return Self::pinned(repository, progress).map(drop),
            Origin::Hub(hub, commit) => (hub, commit),
        };
        let mut fetch = |names: &[&str]| hub.fetch_any(&self.name, commit, names, progress);
        fetch(&[TOKENIZER])?;
        if !self.folder.join(TOKENIZER).exists() {
            fetch(&LOOSE_PARTS)?;
        }
        if check_folder(&self.folder).is_err() {
            Vocab::open(&self.folder, &self.config)?;
        }
        fetch(&[SINGLE_FILE])?;
        if !self.folder.join(SINGLE_FILE).exists() && fetch(&[SHARD_INDEX])?.join(SHARD_INDEX).exists() {
            fetch(&shard_names(&self.folder.join(SHARD_INDEX))?.iter().map(String::as_str).collect::<Vec<_>>())?;
        }
        check_folder(&self.folder)
    }
}

fn read_config(folder: &Path, name: &str, chosen: Option<Family>) -> Result<Config> {
    let has_chat_template = tokenizer_files::chat_template(folder)?.is_some();
    Config::read(&folder.join(CONFIG), Clues { chosen, name, has_chat_template })
}
