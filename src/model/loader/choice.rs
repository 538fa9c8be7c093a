//! The options that name a model, and loading what they name.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::shipped::{DEFAULT, MODERNBERT, Shipped};
use super::{Loading, Model};
use crate::model::adapter::AdapterConfig;
use crate::model::chat::ChatTemplate;
use crate::model::checkpoint::{Checkpoint, check_folder, hub_id};
use crate::model::config::Config;
use crate::model::denoise::{LocalModel, Reading};
use crate::model::family::Family;
use crate::model::fast::Instructions;
use crate::model::hardware::{Estimate, Processor, free_memory};
use crate::model::hub::Hub;
use crate::model::network::Setup;
use crate::model::remote::{Client, RemoteModel, USUAL_TIMEOUT, is_address};
use crate::model::{Adapter, Backend, Network, Vocab};
use crate::prompt::layout::ChatStyle;
use crate::sim::canvas::Identity;
use crate::sim::text::{digest, name_of};

/// Which model a user has asked for, and how it is to run. What is `None` follows from the model.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModelChoice {
    pub model: Option<PathBuf>,
    pub adapter: Option<PathBuf>,
    pub precision: Backend,
    pub device: Processor,
    pub family: Option<Family>,
    pub block_size: Option<u16>,
    pub layout: Option<ChatStyle>,
    pub empty_thought: Option<bool>,
    pub max_tokens: Option<u32>,
    pub timeout: Option<Duration>,
    pub ignore_memory: bool,
}

enum Source<'a> {
    /// The adapter's base, or the default model.
    Unnamed,
    Shipped(&'static Shipped),
    Folder(&'a Path),
    Hub((&'a str, &'a str)),
    Endpoint(&'a str),
}

/// These were tuned without the empty thought. A model tuned from one in LLaMA-Factory, as the MDLM paper's was, has seen
/// it before every reply.
fn is_released_sdar(name: &str, family: Family) -> bool {
    let name = name.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
    let ending = name
        .split('@')
        .next()
        .and_then(|name| name.strip_prefix("sdar-")?.split_once("-chat"))
        .map(|(_, ending)| ending);
    family == Family::Sdar
        && ending.is_some_and(|ending| {
            ending.is_empty() || ending.strip_prefix("-b").is_some_and(|size| size.parse::<u16>().is_ok())
        })
}

impl ModelChoice {
    fn source(&self) -> Source<'_> {
        let Some(path) = self.model.as_deref() else { return Source::Unnamed };
        if let Some(shipped) = path.to_str().and_then(Shipped::named) {
            return Source::Shipped(shipped);
        }
        match path.to_str().map(|text| (text, hub_id(text))) {
            Some((text, _)) if is_address(text) => Source::Endpoint(text),
            Some((_, Some(id))) => Source::Hub(id),
            _ => Source::Folder(path),
        }
    }

    fn adapter_file(&self) -> Option<&Path> {
        self.adapter.as_deref().filter(|&adapter| adapter != Path::new("none"))
    }

    /// Another model, with the same hardware and limits.
    pub fn with(&self, model: Option<PathBuf>, adapter: Option<PathBuf>) -> Self {
        Self { model, adapter, family: None, block_size: None, layout: None, empty_thought: None, ..self.clone() }
    }

    /// Catches a mistyped path without loading anything.
    pub fn check(&self) -> Result<()> {
        match self.source() {
            Source::Folder(folder) => check_folder(folder)?,
            Source::Endpoint(address) => {
                Client::parse(address, USUAL_TIMEOUT)?;
                ensure!(self.adapter_file().is_none(), "an endpoint takes no adapter");
            }
            Source::Unnamed | Source::Shipped(_) | Source::Hub(_) => {}
        }
        if let Some(adapter) = self.adapter_file() {
            ensure!(adapter.is_file(), "there is no adapter file {}", adapter.display());
        }
        Instructions::allowed()?;
        self.device.check()
    }

    /// The model that the adapter was trained on, or else the default.
    fn base(&self) -> Result<String> {
        let Some(path) = self.adapter_file() else { return Ok(DEFAULT.base.id.into()) };
        let config = std::fs::read(path).map_err(Into::into).and_then(|bytes| AdapterConfig::of(&bytes));
        let config = config.with_context(|| format!("adapter {}", path.display()))?;
        let base = config.map_or(MODERNBERT.base.id.into(), |config| config.base);
        let is_on_hub = hub_id(&base).is_some();
        ensure!(is_on_hub, "adapter {} was trained on the folder `{base}`; name it with --model", path.display());
        Ok(base)
    }

    /// Fetches no weights but a light shipped model's.
    pub fn checkpoint(&self, progress: &mut dyn FnMut(Loading)) -> Result<Checkpoint> {
        self.check()?;
        let mut checkpoint = match self.source() {
            Source::Unnamed => return Self { model: Some(self.base()?.into()), ..self.clone() }.checkpoint(progress),
            // Its weights come later, once it is known to fit.
            Source::Shipped(shipped) if !shipped.is_light => Checkpoint::pinned_settings(&shipped.base)?,
            Source::Shipped(shipped) => {
                Checkpoint::pinned(&shipped.base, &mut |download| progress(Loading::Fetching(download)))?
            }
            Source::Folder(folder) => Checkpoint::in_folder(folder, self.family)?,
            Source::Hub(id) => Checkpoint::on_hub(Hub::from_environment()?, id, self.family)?,
            Source::Endpoint(_) => bail!("this needs a model's weights, and an endpoint gives none"),
        };
        if let Some(size) = self.block_size {
            let family = checkpoint.config.family;
            ensure!(
                !matches!(family, Family::ModernBert | Family::Autoregressive),
                "{} models have no blocks",
                name_of(&family)
            );
            checkpoint.config.block_size = Some(size.into());
        }
        Ok(checkpoint)
    }

    pub fn backend(&self, config: &Config) -> Backend {
        self.precision.on(self.device, config)
    }

    /// Fetches and reads the weights, if there is room for them.
    pub fn open(
        &self,
        checkpoint: &Checkpoint,
        trainable: bool,
        progress: &mut dyn FnMut(Loading),
    ) -> Result<(Network, Vocab)> {
        let Checkpoint { folder, name, config, .. } = checkpoint;
        let cache = checkpoint.derived_files.clone();
        let setup = Setup { backend: self.backend(config), device: self.device.open()?, trainable, cache };
        if Shipped::for_checkpoint(checkpoint).is_none_or(|shipped| !shipped.is_light) {
            let estimate = Estimate::new(config, setup.backend);
            progress(Loading::Needs(estimate));
            let free =
                free_memory().filter(|_| self.device == Processor::Cpu && !self.ignore_memory).unwrap_or(u64::MAX);
            ensure!(
                estimate.bytes <= free,
                "{name} has {estimate} at {}, and {:.1} GB is free. Use an endpoint, --device or a smaller --precision, or pass --ignore-memory",
                name_of(&setup.backend),
                free as f64 / 1e9
            );
        }
        checkpoint.complete(&mut |download| progress(Loading::Fetching(download)))?;
        let (network, vocab) =
            rayon::join(|| Network::open(folder, config.clone(), setup), || Vocab::open(folder, config));
        Ok((network?, vocab?))
    }

    /// The adapter, and the start of its file's SHA-256.
    pub fn adapter(&self, checkpoint: &Checkpoint) -> Result<Option<(Adapter, String)>> {
        let config = &checkpoint.config;
        let read =
            |bytes: &[u8]| anyhow::Ok(Some((Adapter::from_bytes(bytes, config)?, digest(bytes)[..12].to_owned())));
        match (self.adapter_file(), Shipped::for_checkpoint(checkpoint).filter(|_| self.adapter.is_none())) {
            (None, Some(shipped)) => read(shipped.adapter)
                .context("the shipped adapter does not fit this model; pass --adapter FILE or --adapter none"),
            (None, None) => Ok(None),
            (Some(_), _) if !config.family.takes_adapters() => {
                bail!("{} models take no adapter", name_of(&config.family))
            }
            (Some(path), _) => std::fs::read(path)
                .map_err(Into::into)
                .and_then(|bytes| read(&bytes))
                .with_context(|| format!("adapter {}", path.display())),
        }
    }

    fn layout(&self, name: &str) -> ChatStyle {
        let is_named = name.to_lowercase().replace(['-', '_'], "").contains("agentworld");
        self.layout.unwrap_or(if is_named { ChatStyle::AgentWorld } else { ChatStyle::Paper })
    }

    pub fn load(&self, progress: &mut dyn FnMut(Loading)) -> Result<Model> {
        self.check()?;
        let max_tokens = self.max_tokens.map(|most| most as usize);
        if let Source::Endpoint(address) = self.source() {
            let client = Client::connect(address, self.timeout.unwrap_or(USUAL_TIMEOUT))?;
            let layout = self.layout(&client.model);
            return Ok(Model::Remote(RemoteModel::new(client, layout, max_tokens)));
        }
        let checkpoint = self.checkpoint(progress)?;
        let Checkpoint { folder, name, config, .. } = &checkpoint;
        let (adapter, digest) = self.adapter(&checkpoint)?.unzip();
        let template =
            || ChatTemplate::open(folder, self.empty_thought.unwrap_or(!is_released_sdar(name, config.family)));
        let reading = match adapter.as_ref().map(Adapter::infill) {
            Some(Some(objective)) => Reading::Infill(template()?.into(), objective),
            None if config.family != Family::ModernBert => Reading::Chat(Box::new(template()?), self.layout(name)),
            _ => Reading::Passages,
        };
        let (network, vocab) = self.open(&checkpoint, false, progress)?;
        let identity = Identity { model: name.clone(), adapter: digest, precision: name_of(&self.backend(config)) };
        let adapter = adapter.map(|adapter| adapter.on(network.device())).transpose()?;
        let model = LocalModel::new(network, adapter, vocab, reading, identity).with_max_tokens(max_tokens);
        Ok(Model::Local(Box::new(model)))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_released_sdar_goes_without_the_empty_thought() {
        let names = ["JetLM/SDAR-8B-Chat", "SDAR-4B-Chat-b16", "SDAR_world_model_v2", "me/SDAR-8B-Chat-tuned"];
        assert_eq!(names.map(|name| super::is_released_sdar(name, super::Family::Sdar)), [true, true, false, false]);
    }
}
