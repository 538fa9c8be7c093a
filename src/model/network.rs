//! The masked language model: embeddings, encoder layers and vocabulary head.
//!
//! Architecture: <https://arxiv.org/abs/2412.13663>

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use candle_core::{Device, Tensor};
use rayon::prelude::*;

use super::adapter::Adapter;
use super::config::Config;
use super::fast::{FastStack, Frozen, Layer, Packing, Precision};
use super::memory::{Encoded, Memory};
use super::plain::{PlainStack, layer_norm};
use super::rope::Ropes;
use super::vocab::{Input, Token};
use super::weights::Weights;

/// Which arithmetic runs the model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Backend {
    /// Packed 8-bit weights: the fastest
    #[default]
    Int8,
    /// Packed 32-bit weights
    F32,
    /// Stock candle operations in 32 bits: the slow reference
    Plain,
}

impl Backend {
    pub fn precision(self) -> Option<Precision> {
        match self {
            Self::Int8 => Some(Precision::Int8),
            Self::F32 => Some(Precision::F32),
            Self::Plain => None,
        }
    }
}

enum Stack {
    Fast(Arc<FastStack>),
    Plain(PlainStack),
}

enum Linear {
    Fast(Frozen),
    Plain(candle_nn::Linear),
}

pub struct Network {
    pub config: Config,
    ropes: Arc<Ropes>,
    embeddings: Tensor,
    embedding_norm: Tensor,
    stack: Stack,
    final_norm: Tensor,
    head_dense: Linear,
    head_norm: Tensor,
    decoder: Linear,
}

/// Scores at the positions asked for.
pub struct Logits {
    /// `[positions, vocabulary]`
    pub words: Tensor,
    /// `[positions, 2]`: the adapter's score for the filler, and its bonus for the token on offer.
    pub adapted: Option<Tensor>,
    pub offers: Vec<Option<Token>>,
}

impl Logits {
    /// Each position's score for every token.
    pub fn rows(&self, filler: Token) -> Result<Vec<Vec<f32>>> {
        let mut rows = self.words.to_vec2::<f32>()?;
        let adapted = self.adapted.as_ref().map(Tensor::to_vec2).transpose()?.unwrap_or_default();
        for ((row, adapted), &offer) in rows.iter_mut().zip(adapted).zip(&self.offers) {
            Self::adapt(row, &adapted, filler, offer);
        }
        Ok(rows)
    }

    pub(super) fn adapt(row: &mut [f32], adapted: &[f32], filler: Token, offer: Option<Token>) {
        row[filler as usize] = adapted[0];
        if let Some(offer) = offer {
            row[offer as usize] += adapted[1];
        }
    }
}

impl Linear {
    fn new(weights: Tensor, bias: Option<Tensor>, packing: Option<Packing>) -> Result<Self> {
        Ok(match packing {
            Some(packing) => Self::Fast(Frozen::new(&weights, bias.as_ref(), packing)?),
            None => Self::Plain(candle_nn::Linear::new(weights, bias)),
        })
    }

    fn apply(&self, x: &Tensor) -> candle_core::Result<Tensor> {
        match self {
            Self::Fast(frozen) => x.contiguous()?.apply_op1(frozen.clone()),
            Self::Plain(linear) => x.apply(linear),
        }
    }
}

impl Network {
    pub fn load(folder: &Path, backend: Backend) -> Result<Self> {
        Self::read(folder, backend.precision().map(|precision| Packing { precision, trainable: false }))
    }

    /// Also packs each matrix's transpose, for the backward pass.
    pub fn load_for_training(folder: &Path, backend: Backend) -> Result<Self> {
        Self::read(folder, backend.precision().map(|precision| Packing { precision, trainable: true }))
    }

    fn read(folder: &Path, packing: Option<Packing>) -> Result<Self> {
        let config = Config::read(&folder.join("config.json"))?;
        let weights = Weights::open(&folder.join("model.safetensors"))?;
        let (hidden, vocabulary) = (config.hidden_size, config.vocab_size);
        // The largest tensor goes first, while its passing copies have the most room.
        let embeddings = weights.tensor("model.embeddings.tok_embeddings.weight", &[vocabulary, hidden])?;
        let decoder = Linear::new(embeddings.clone(), Some(weights.tensor("decoder.bias", &[vocabulary])?), packing)?;
        let ropes = Arc::new(Ropes::new(&config));
        let layers = (0..config.num_hidden_layers).into_par_iter().map(|index| weights.layer(&config, index));
        let stack = match packing {
            Some(packing) => {
                let layers = layers.map(|layer| Ok(Layer::new(&config, &layer?, packing)?)).collect::<Result<_>>()?;
                Stack::Fast(Arc::new(FastStack { config: config.clone(), ropes: ropes.clone(), layers }))
            }
            None => Stack::Plain(PlainStack { config: config.clone(), layers: layers.collect::<Result<_>>()? }),
        };
        Ok(Self {
            embedding_norm: weights.tensor("model.embeddings.norm.weight", &[hidden])?,
            final_norm: weights.tensor("model.final_norm.weight", &[hidden])?,
            head_dense: Linear::new(weights.tensor("head.dense.weight", &[hidden, hidden])?, None, packing)?,
            head_norm: weights.tensor("head.norm.weight", &[hidden])?,
            config,
            ropes,
            embeddings,
            stack,
            decoder,
        })
    }

    pub fn device(&self) -> &Device {
        self.embeddings.device()
    }

    /// The context pass: no adapter and no gradient.
    pub fn encode(&self, tokens: &[Token]) -> Result<Encoded> {
        self.check_length(tokens.len())?;
        let embedded = self.norm(&self.look_up(tokens.iter().copied())?, &self.embedding_norm)?;
        let layers = match &self.stack {
            Stack::Fast(stack) => stack.encode(&embedded)?,
            Stack::Plain(stack) => stack.run(embedded, &Memory::default(), &self.ropes, None)?.1,
        };
        Ok(Encoded::new(&self.config, tokens.len(), layers)?)
    }

    pub fn remember(&self, passages: &[Arc<Encoded>]) -> Result<Memory> {
        self.check_length(passages.iter().map(|passage| passage.length).sum())?;
        Ok(Memory::join(&self.config, &self.ropes, passages)?)
    }

    /// One pass over the live tokens. The vocabulary head runs only at `positions`.
    pub fn logits(
        &self,
        memory: &Memory,
        live: &[Input],
        positions: &[u32],
        adapter: Option<&Adapter>,
    ) -> Result<Logits> {
        self.check_length(memory.length + live.len())?;
        let mut embedded = self.look_up(live.iter().map(|input| input.token))?;
        if let Some(adapter) = adapter {
            embedded = (embedded + adapter.input_offsets(live)?)?;
            let offered =
                self.look_up(live.iter().map(|input| input.offer().map_or(input.token, |offer| offer.token)))?;
            if let Some(offsets) = adapter.offer_offsets(live, &offered)? {
                embedded = (embedded + offsets)?;
            }
        }
        let hidden = self.run(&embedded, memory, adapter)?;
        let asked = hidden.index_select(&Tensor::new(positions, self.device())?, 0)?;
        let dense = self.head_dense.apply(&self.norm(&asked, &self.final_norm)?)?;
        let features = self.norm(&dense.gelu_erf()?, &self.head_norm)?;
        let masks: Vec<_> = positions.iter().map(|&position| live[position as usize]).collect();
        let adapt = |adapter: &Adapter| {
            Tensor::stack(&[adapter.filler_logits(&features)?, adapter.offer_bonuses(&masks, &features)?], 1)
        };
        Ok(Logits {
            words: self.decoder.apply(&features)?,
            adapted: adapter.map(adapt).transpose()?,
            offers: masks.iter().map(|mask| mask.offer().map(|offer| offer.token)).collect(),
        })
    }

    /// The mean of the last layer's outputs, with no adapter.
    pub fn embed(&self, tokens: &[Token]) -> Result<Vec<f32>> {
        self.check_length(tokens.len())?;
        let hidden = self.run(&self.look_up(tokens.iter().copied())?, &Memory::default(), None)?;
        Ok(self.norm(&hidden, &self.final_norm)?.mean(0)?.to_vec1()?)
    }

    fn run(&self, embedded: &Tensor, memory: &Memory, adapter: Option<&Adapter>) -> Result<Tensor> {
        let embedded = self.norm(embedded, &self.embedding_norm)?;
        Ok(match &self.stack {
            Stack::Fast(stack) => stack.run(&embedded, memory, adapter)?,
            Stack::Plain(stack) => stack.run(embedded, memory, &self.ropes, adapter)?.0,
        })
    }

    fn look_up(&self, tokens: impl Iterator<Item = Token>) -> Result<Tensor> {
        Ok(self.embeddings.index_select(&Tensor::from_iter(tokens, self.device())?, 0)?)
    }

    fn norm(&self, x: &Tensor, gain: &Tensor) -> Result<Tensor> {
        Ok(layer_norm(x, gain, self.config.norm_eps)?)
    }

    fn check_length(&self, tokens: usize) -> Result<()> {
        let limit = self.config.max_position_embeddings;
        ensure!(tokens <= limit, "the model reads {limit} tokens at most, and this input has {tokens}");
        Ok(())
    }
}
