//! From a user's choice of model, adapter and precision to a model that is ready to run.

use std::cell::{OnceCell, RefCell};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use crate::canvas::{Canvas, Prompt};
use crate::denoise::{Diffusion, Filled, Identity, Sampler, Score, View, Watch, WorldModel};
use crate::model::config::Config;
use crate::model::hub::{BASE_MODEL, Download, Hub};
use crate::model::{Adapter, Backend, Network, Vocab};
use crate::text::digest;

const SHIPPED_ADAPTER: &[u8] = include_bytes!("../assets/adapter.safetensors");

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Model")]
pub struct ModelChoice {
    /// A folder with config.json, tokenizer.json and model.safetensors [default: download ModernBERT-base]
    #[arg(long, value_name = "DIR", env = "MASKWORLD_MODEL")]
    pub model: Option<PathBuf>,
    /// An adapter file, or `none` [default: the shipped adapter]
    #[arg(long, value_name = "FILE", env = "MASKWORLD_ADAPTER")]
    pub adapter: Option<PathBuf>,
    /// The arithmetic that runs the model
    #[arg(long, value_enum, default_value_t, ignore_case = true, env = "MASKWORLD_PRECISION")]
    pub precision: Backend,
}

impl ModelChoice {
    fn own_folder(&self) -> Option<&Path> {
        self.model.as_deref().filter(|&model| model != Path::new(BASE_MODEL.id) || model.is_dir())
    }

    /// Catches a mistyped path without loading anything.
    pub fn check(&self) -> Result<()> {
        if let Some(folder) = self.own_folder() {
            let missing: Vec<_> =
                BASE_MODEL.files.iter().map(|file| file.name).filter(|name| !folder.join(name).is_file()).collect();
            ensure!(missing.is_empty(), "the model folder {} lacks {}", folder.display(), missing.join(", "));
        }
        if let Some(adapter) = self.adapter.as_ref().filter(|&adapter| adapter != Path::new("none")) {
            ensure!(adapter.is_file(), "there is no adapter file {}", adapter.display());
        }
        Ok(())
    }

    /// Downloads the base model if it is needed and not yet in the cache.
    pub fn folder(&self, progress: &mut dyn FnMut(Download)) -> Result<PathBuf> {
        self.check()?;
        match self.own_folder() {
            Some(folder) => Ok(folder.into()),
            None => Hub::from_environment()?.fetch(&BASE_MODEL, progress),
        }
    }

    /// The adapter, and the start of its file's SHA-256.
    pub fn adapter(&self, config: &Config) -> Result<Option<(Adapter, String)>> {
        let read =
            |bytes: &[u8]| anyhow::Ok(Some((Adapter::from_bytes(bytes, config)?, digest(bytes)[..12].to_owned())));
        match &self.adapter {
            None => read(SHIPPED_ADAPTER)
                .context("the shipped adapter does not fit this model; pass --adapter FILE or --adapter none"),
            Some(path) if path == Path::new("none") => Ok(None),
            Some(path) => std::fs::read(path)
                .map_err(Into::into)
                .and_then(|bytes| read(&bytes))
                .with_context(|| format!("adapter {}", path.display())),
        }
    }

    pub fn load(&self, progress: &mut dyn FnMut(Download)) -> Result<Diffusion> {
        let folder = self.folder(progress)?;
        let (network, vocab) = rayon::join(|| Network::load(&folder, self.precision), || Vocab::load(&folder));
        let network = network?;
        let (adapter, digest) = self.adapter(&network.config)?.unzip();
        let name = self
            .own_folder()
            .and_then(Path::file_name)
            .map_or(BASE_MODEL.id.into(), |name| name.to_string_lossy().into_owned());
        Diffusion::new(
            network,
            adapter,
            vocab?,
            Identity { model: name, adapter: digest, precision: format!("{:?}", self.precision).to_lowercase() },
        )
    }
}

/// Loads the model when it is first asked to write, so that steps which need none never wait for it.
pub struct LazyModel<'a> {
    choice: ModelChoice,
    progress: RefCell<Box<dyn FnMut(Download) + 'a>>,
    loaded: OnceCell<Result<Diffusion>>,
}

impl<'a> LazyModel<'a> {
    pub fn new(choice: &ModelChoice, progress: impl FnMut(Download) + 'a) -> Self {
        Self { choice: choice.clone(), progress: RefCell::new(Box::new(progress)), loaded: OnceCell::new() }
    }

    pub fn load(&self) -> &Result<Diffusion> {
        self.loaded.get_or_init(|| self.choice.load(&mut *self.progress.borrow_mut()))
    }

    /// `None` is the shipped adapter. One that does not load leaves the model as it is.
    pub fn switch_adapter(&mut self, adapter: Option<PathBuf>) -> Result<()> {
        let choice = ModelChoice { adapter, ..self.choice.clone() };
        choice.check()?;
        if let Some(Ok(model)) = self.loaded.get_mut() {
            model.set_adapter(choice.adapter(model.config())?);
        }
        self.choice = choice;
        Ok(())
    }

    /// `None` is the default model. It keeps the adapter, and a pair that does not load leaves the model as it is.
    pub fn switch_model(&mut self, model: Option<PathBuf>) -> Result<()> {
        let choice = ModelChoice { model, ..self.choice.clone() };
        (self.loaded, self.choice) = (OnceCell::from(Ok(choice.load(self.progress.get_mut())?)), choice);
        Ok(())
    }

    fn with_loaded<T>(&mut self, work: impl FnOnce(&mut Diffusion) -> Result<T>) -> Result<T> {
        let mut model = self.loaded.take().unwrap_or_else(|| self.choice.load(self.progress.get_mut()))?;
        let done = work(&mut model);
        self.loaded = OnceCell::from(Ok(model));
        done
    }

    /// Lets the next use try again, as after a network has come back. True if there was a failure.
    pub fn forget_failure(&mut self) -> bool {
        matches!(self.loaded.get(), Some(Err(_))) && self.loaded.take().is_some()
    }
}

impl WorldModel for LazyModel<'_> {
    fn cost(&self, text: &str) -> usize {
        // If loading failed, `fill` says why.
        self.load().as_ref().map_or(0, |model| model.cost(text))
    }

    fn checks_rules(&self) -> bool {
        self.load().as_ref().is_ok_and(Diffusion::checks_rules)
    }

    fn fill(&mut self, prompt: &Prompt, canvas: &Canvas, sampler: &Sampler, watch: &mut Watch) -> Result<Filled> {
        self.with_loaded(|model| model.fill(prompt, canvas, sampler, watch))
    }

    fn score(&mut self, prompt: &Prompt, canvas: &Canvas, answers: &[String], watch: &mut Watch) -> Result<Vec<Score>> {
        self.with_loaded(|model| model.score(prompt, canvas, answers, watch))
    }

    fn views(&self, prompt: &Prompt, canvas: &Canvas, answers: &[String]) -> Result<Vec<View>> {
        self.load().as_ref().map_err(|error| anyhow!("{error:#}"))?.views(prompt, canvas, answers)
    }
}
