//! A base that is open for training, and the adapter to go on from.

use anyhow::{Result, ensure};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{Corpus, Recipe, Trainer};
use crate::lab::observer::Observer;
use crate::model::adapter::{Lineage, Objective};
use crate::model::chat::ChatTemplate;
use crate::model::loader::ModelChoice;
use crate::model::loader::shipped::MODERNBERT;
use crate::model::{Adapter, Network, Vocab};
use crate::sim::canvas::PromptFormat;
use crate::sim::text::name_of;

#[derive(Clone, Copy)]
pub struct AdapterDesign {
    /// Of a new adapter.
    pub rank: usize,
    /// With none, an adapter keeps its own, and a new one learns diffusion.
    pub objective: Option<Objective>,
}

impl Default for AdapterDesign {
    fn default() -> Self {
        Self { rank: 16, objective: None }
    }
}

pub struct Student {
    network: Network,
    vocab: Vocab,
    /// For an adapter that converts a decoder.
    template: Option<ChatTemplate>,
    pub adapter: Adapter,
}

impl Student {
    pub fn open(
        model: &ModelChoice,
        prompt: PromptFormat,
        design: AdapterDesign,
        seed: u64,
        observer: &mut dyn Observer,
    ) -> Result<Self> {
        let mut model = model.clone();
        if prompt == PromptFormat::Passages && model.is_unnamed() {
            observer.note(format!("these lessons are passages, so this trains {}", MODERNBERT.base.id));
            model.model = Some(MODERNBERT.base.id.into());
        }
        let files = model.checkpoint(&mut |loading| observer.loading(loading))?;
        ensure!(
            files.config.family.takes_adapters(),
            "{} models are tuned with their own trainers, on `maskworld export --format world-model`; docs/fine-tuning.md shows how",
            name_of(&files.config.family)
        );
        let earlier = model.adapter(&files)?.map(|(adapter, _)| adapter);
        let converts = prompt == PromptFormat::Transcript && !files.config.architecture.is_encoder();
        let infill = earlier.as_ref().map_or(converts.then(Objective::default), Adapter::infill);
        let infill = infill.map(|own| design.objective.unwrap_or(own));
        ensure!(
            converts || infill.is_none(),
            "this adapter reads transcripts, and these lessons are passages; make them again, or pass --model modernbert"
        );
        let (network, vocab) = model.open(&files, true, &mut |loading| observer.loading(loading))?;
        let fresh = || {
            let adapter = Adapter::untrained(&network.config, design.rank, &mut ChaCha8Rng::seed_from_u64(seed))?;
            if infill.is_some() { adapter.converting(&network.mean_embedding()?) } else { Ok(adapter) }
        };
        let mut adapter = earlier.map_or_else(fresh, Adapter::with_copy_head)?.on(network.device())?;
        adapter.lineage = Some(Lineage { base: files.name.clone(), prompt, infill });
        let template = infill.map(|_| ChatTemplate::open(&files.folder, true)).transpose()?;
        Ok(Self { network, vocab, template, adapter })
    }

    pub fn trainer<'a>(&'a self, corpus: &'a Corpus, recipe: Recipe) -> Result<Trainer<'a>> {
        let trainer = Trainer::new(&self.network, &self.vocab, corpus, self.adapter.clone(), recipe)?;
        Ok(self.template.iter().fold(trainer, Trainer::with_template))
    }
}
