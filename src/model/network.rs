//! A language model: embeddings, layers and vocabulary head. It is ModernBERT (<https://arxiv.org/abs/2412.13663>),
//! or a decoder in Llama's mould, which every other family is.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use candle_core::{DType, Device, Tensor};
use rayon::prelude::*;

use super::adapter::Adapter;
use super::config::Config;
use super::fast::{FastStack, Frozen, Layer, Packer};
use super::hardware::Backend;
use super::kv_cache::{AttentionPlan, CachedRows, Encoded, KeysValues, KvCache, LooseRows};
use super::plain::{PlainStack, norm};
use super::rope::Ropes;
use super::vocab::{Input, Token};
use super::weights::{Matrix, Names, Stacked, Weights};

/// Layers are read side by side, as many as have this many weights between them.
const WEIGHTS_READ_AT_ONCE: usize = 1 << 28;

enum Stack {
    Fast(Arc<FastStack>),
    Plain(PlainStack),
}

enum Linear {
    Fast(Frozen),
    Plain(Matrix),
}

pub struct Network {
    pub config: Config,
    ropes: Arc<Ropes>,
    embeddings: Tensor,
    stack: Stack,
    final_norm: Tensor,
    encoder: Option<EncoderParts>,
    head: Linear,
}

/// What ModernBERT has around its layers, and a decoder lacks.
struct EncoderParts {
    embedding_norm: Tensor,
    head_dense: Linear,
    head_norm: Tensor,
}

#[derive(Clone)]
pub struct Setup {
    pub backend: Backend,
    pub device: Device,
    /// Also packs each matrix's transpose, for the backward pass.
    pub trainable: bool,
    /// A folder for this checkpoint's packed matrices, if its weights can never change.
    pub cache: Option<PathBuf>,
}

/// Live rows that follow `plan`, to be scored at `positions`.
pub struct PlannedPass<'a> {
    pub kv_cache: &'a mut KvCache,
    /// Rows of an earlier pass, with their positions in this one. The plan counts them as the last cached tokens.
    pub reused: (LooseRows, Vec<usize>),
    pub live: Vec<Input>,
    pub plan: AttentionPlan,
    pub positions: Vec<u32>,
}

pub(super) type ByLayer = Vec<Vec<f32>>;

/// One row, after one layer.
pub struct WatchedRow {
    /// On each cached and live token, as the mean over heads.
    pub attention: Vec<f32>,
    /// What the head makes of its hidden state.
    pub logits: Vec<f32>,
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

    fn part(&self, positions: Range<usize>) -> Result<Self> {
        let part = |tensor: &Tensor| tensor.narrow(0, positions.start, positions.len());
        let words = part(&self.words)?;
        let adapted = self.adapted.as_ref().map(part).transpose()?;
        Ok(Self { words, adapted, offers: self.offers[positions].to_vec() })
    }

    fn adapt(row: &mut [f32], adapted: &[f32], filler: Token, offer: Option<Token>) {
        row[filler as usize] = adapted[0];
        if let Some(offer) = offer {
            row[offer as usize] += adapted[1];
        }
    }
}

impl Linear {
    fn apply(&self, x: &Tensor) -> candle_core::Result<Tensor> {
        match self {
            Self::Fast(frozen) => x.contiguous()?.apply_op1(frozen.clone()),
            Self::Plain(matrix) => matrix.apply(x),
        }
    }
}

fn read_layers<T: Send>(config: &Config, read: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
    let indices = (0..config.num_hidden_layers).collect::<Vec<_>>();
    let mut layers = Vec::new();
    for some in indices.chunks((WEIGHTS_READ_AT_ONCE / config.layer_weights()).max(1)) {
        layers.extend(some.par_iter().map(|&index| read(index)).collect::<Result<Vec<_>>>()?);
    }
    Ok(layers)
}

impl Network {
    pub fn open(folder: &Path, config: Config, Setup { backend, device, trainable, cache }: Setup) -> Result<Self> {
        let weights = Weights::open(folder, &device)?;
        let names = Names::of(config.architecture);
        let packer = backend.precision().map(|precision| Packer::new(&weights, precision, trainable, cache.as_deref()));
        let dtype = backend.dtype();
        let hidden = config.hidden_size;
        let vocabulary = config.vocab_size;
        let linear = |stacked: &Stacked| {
            anyhow::Ok(match &packer {
                Some(packer) => Linear::Fast(packer.frozen(stacked, weights.biases(stacked)?)?),
                None => Linear::Plain(weights.matrix(stacked, dtype)?),
            })
        };
        // The largest tensors go first, while their passing copies have the most room.
        let embeddings = weights.stored(&format!("{}.weight", names.embeddings), &[vocabulary, hidden])?;
        let embeddings = weights.placed(&embeddings, if device.is_cpu() { embeddings.dtype() } else { dtype })?;
        let untied = Stacked::alone(names.head, vocabulary, hidden);
        let head = match &packer {
            _ if !config.tied => linear(&untied)?,
            Some(packer) => {
                let tied = Stacked::alone(names.embeddings, vocabulary, hidden);
                Linear::Fast(packer.frozen(&tied, weights.biases(&untied)?)?)
            }
            None => Linear::Plain(Matrix { weights: embeddings.to_dtype(dtype)?, bias: weights.biases(&untied)? }),
        };
        let ropes = Arc::new(Ropes::new(&config));
        let stack = match &packer {
            Some(packer) => {
                let frozen = |stacked: &Stacked| packer.frozen(stacked, weights.biases(stacked)?);
                let layer = |index| Ok(Layer::new(&config, &weights.layer(&config, index, frozen)?)?);
                Stack::Fast(Arc::new(FastStack {
                    config: config.clone(),
                    precision: packer.precision,
                    ropes: ropes.clone(),
                    layers: read_layers(&config, layer)?,
                }))
            }
            None => {
                let layer = |index| weights.layer(&config, index, |stacked| weights.matrix(stacked, dtype));
                Stack::Plain(PlainStack { config: config.clone(), layers: read_layers(&config, layer)? })
            }
        };
        let encoder = || {
            anyhow::Ok(EncoderParts {
                embedding_norm: weights.gain("model.embeddings.norm", hidden)?,
                head_dense: linear(&Stacked::alone("head.dense", hidden, hidden))?,
                head_norm: weights.gain("head.norm", hidden)?,
            })
        };
        Ok(Self {
            final_norm: weights.gain(names.final_norm, hidden)?,
            encoder: config.architecture.is_encoder().then(encoder).transpose()?,
            config,
            ropes,
            embeddings,
            stack,
            head,
        })
    }

    pub fn device(&self) -> &Device {
        self.embeddings.device()
    }

    /// The context pass: no adapter and no gradient.
    pub fn encode(&self, tokens: &[Token]) -> Result<Encoded> {
        self.check_length(tokens.len())?;
        let embedded = self.entering(self.look_up(tokens.iter().copied())?)?;
        let layers = match &self.stack {
            Stack::Fast(stack) => stack.extend(&embedded, &KvCache::default())?,
            Stack::Plain(stack) => stack.run(embedded, &KvCache::default(), &self.ropes, None)?.1,
        };
        Ok(Encoded::new(&self.config, tokens.len(), layers)?)
    }

    pub fn remember(&self, passages: &[Arc<Encoded>]) -> Result<KvCache> {
        self.check_length(passages.iter().map(|passage| passage.length).sum())?;
        Ok(KvCache::join(&self.config, &self.ropes, passages)?)
    }

    /// One pass over the live tokens. The vocabulary head runs only at `positions`.
    pub fn logits(
        &self,
        kv_cache: &KvCache,
        live: &[Input],
        positions: &[u32],
        adapter: Option<&Adapter>,
    ) -> Result<Logits> {
        let hidden = self.run(&self.embedded(kv_cache, live, adapter)?, kv_cache, adapter)?;
        self.read_out(&hidden, live, positions, adapter)
    }

    /// The same pass in a block-causal model. The first `settled` live tokens, which end at a block's end, join `memory`.
    pub fn advance(
        &self,
        kv_cache: &mut KvCache,
        (live, settled): (&[Input], usize),
        positions: &[u32],
        adapter: Option<&Adapter>,
    ) -> Result<Option<Logits>> {
        let embedded = self.embedded(kv_cache, live, adapter)?;
        if let (Stack::Fast(stack), [], None) = (&self.stack, positions, adapter) {
            kv_cache.append(&self.ropes, &stack.extend(&embedded, kv_cache)?, settled)?;
            return Ok(None);
        }
        let sequence = CachedRows { kv_cache: kv_cache.clone(), rows: 0..live.len() };
        let (hidden, layers) = self.run_keeping(&embedded, &[sequence], adapter)?;
        kv_cache.append(&self.ropes, &layers[0], settled)?;
        (!positions.is_empty()).then(|| self.read_out(&hidden, live, positions, adapter)).transpose()
    }

    /// Makes several passes as one. Each one's frozen rows join its memory, and its scores are those it would get alone.
    /// Its other rows come back with them.
    pub fn advance_planned(
        &self,
        passes: Vec<PlannedPass>,
        adapter: Option<&Adapter>,
    ) -> Result<Vec<(Logits, LooseRows)>> {
        let mut embedded = Vec::new();
        let mut sequences = Vec::new();
        let mut live = Vec::new();
        let mut positions = Vec::new();
        for pass in &passes {
            embedded.push(self.embedded_by_plan(pass, adapter)?);
            let rows = live.len()..live.len() + pass.live.len();
            positions.extend(pass.positions.iter().map(|position| position + rows.start as u32));
            sequences.push(CachedRows { kv_cache: self.context_of(pass)?, rows });
            live.extend(&pass.live);
        }
        let (hidden, layers) = self.run_keeping(&Tensor::cat(&embedded, 0)?, &sequences, adapter)?;
        let logits = self.read_out(&hidden, &live, &positions, adapter)?;
        let mut first = 0;
        let of_pass = |(pass, layers): (PlannedPass, Vec<KeysValues>)| {
            pass.kv_cache.append(&self.ropes, &layers, pass.plan.frozen)?;
            first += pass.positions.len();
            Ok((logits.part(first - pass.positions.len()..first)?, LooseRows(layers).after(pass.plan.frozen)?))
        };
        passes.into_iter().zip(layers).map(of_pass).collect()
    }

    fn context_of(&self, pass: &PlannedPass) -> Result<KvCache> {
        let (rows, positions) = &pass.reused;
        Ok(pass.kv_cache.followed_by(&self.ropes, rows, positions)?.planned(pass.plan.clone()))
    }

    fn embedded_by_plan(&self, pass: &PlannedPass, adapter: Option<&Adapter>) -> Result<Tensor> {
        self.check_plan(&pass.plan)?;
        let (frozen, adapted) = pass.live.split_at(pass.plan.frozen);
        let adapted = self.embedded(pass.kv_cache, adapted, adapter)?;
        if frozen.is_empty() {
            return Ok(adapted);
        }
        Ok(Tensor::cat(&[self.embedded(pass.kv_cache, frozen, None)?, adapted], 0)?)
    }

    /// The first of a pass's positions, after each layer in turn. Nothing joins the cache.
    pub fn watch_row(&self, pass: PlannedPass, adapter: Option<&Adapter>) -> Result<Vec<WatchedRow>> {
        let embedded = self.embedded_by_plan(&pass, adapter)?;
        let kv_cache = self.context_of(&pass)?;
        let row = pass.positions[0] as usize;
        let (attention, hidden) = match &self.stack {
            Stack::Fast(stack) => stack.watch_row(&embedded, &kv_cache, adapter, row)?,
            Stack::Plain(stack) => stack.watch_row(embedded, &kv_cache, &self.ropes, adapter, row)?,
        };
        let hidden = Tensor::new(hidden, self.device())?;
        let logits = self.head.apply(&self.norm(&hidden, &self.final_norm)?)?.to_vec2()?;
        Ok(attention.into_iter().zip(logits).map(|(attention, logits)| WatchedRow { attention, logits }).collect())
    }

    /// So that one pass which is too long can be refused before it joins others.
    pub fn check_plan(&self, plan: &AttentionPlan) -> Result<()> {
        self.check_length(plan.positions.iter().max().map_or(0, |&last| last as usize + 1))
    }

    fn run_keeping(
        &self,
        embedded: &Tensor,
        sequences: &[CachedRows],
        adapter: Option<&Adapter>,
    ) -> Result<(Tensor, Vec<Vec<KeysValues>>)> {
        let stack = match &self.stack {
            Stack::Fast(stack) => return Ok(stack.run_keeping(embedded, sequences, adapter)?),
            Stack::Plain(stack) => stack,
        };
        let run = |CachedRows { kv_cache, rows }: &CachedRows| {
            stack.run(embedded.narrow(0, rows.start, rows.len())?, kv_cache, &self.ropes, adapter)
        };
        let (hidden, layers): (Vec<_>, _) = sequences.iter().map(run).collect::<candle_core::Result<_>>()?;
        Ok((Tensor::cat(&hidden, 0)?, layers))
    }

    pub fn mean_embedding(&self) -> Result<Tensor> {
        Ok(self.embeddings.to_dtype(DType::F32)?.mean(0)?)
    }

    fn embedded(&self, kv_cache: &KvCache, live: &[Input], adapter: Option<&Adapter>) -> Result<Tensor> {
        self.check_length(kv_cache.length + live.len())?;
        let mut embedded = self.look_up(live.iter().map(|input| input.token))?;
        if let Some(adapter) = adapter {
            embedded = (embedded + adapter.input_offsets(live)?)?;
            let offered =
                self.look_up(live.iter().map(|input| input.offer().map_or(input.token, |offer| offer.token)))?;
            if let Some(offsets) = adapter.offer_offsets(live, &offered)? {
                embedded = (embedded + offsets)?;
            }
        }
        self.entering(embedded)
    }

    fn read_out(
        &self,
        hidden: &Tensor,
        live: &[Input],
        positions: &[u32],
        adapter: Option<&Adapter>,
    ) -> Result<Logits> {
        let asked = hidden.index_select(&Tensor::new(positions, self.device())?, 0)?;
        let mut features = self.norm(&asked, &self.final_norm)?;
        if let Some(EncoderParts { head_dense, head_norm, .. }) = &self.encoder {
            features = self.norm(&head_dense.apply(&features)?.gelu_erf()?, head_norm)?;
        }
        let masks: Vec<_> = positions.iter().map(|&position| live[position as usize]).collect();
        Ok(Logits {
            words: self.head.apply(&features)?,
            adapted: adapter.map(|adapter| adapter.head_scores(&masks, &features)).transpose()?.flatten(),
            offers: masks.iter().map(|mask| mask.offer().map(|offer| offer.token)).collect(),
        })
    }

    /// The mean of the last layer's outputs, with no adapter.
    pub fn embed(&self, tokens: &[Token]) -> Result<Vec<f32>> {
        self.check_length(tokens.len())?;
        let hidden = self.run(&self.entering(self.look_up(tokens.iter().copied())?)?, &KvCache::default(), None)?;
        Ok(self.norm(&hidden, &self.final_norm)?.mean(0)?.to_vec1()?)
    }

    fn run(&self, embedded: &Tensor, kv_cache: &KvCache, adapter: Option<&Adapter>) -> Result<Tensor> {
        Ok(match &self.stack {
            Stack::Fast(stack) => stack.run(embedded, kv_cache, adapter)?,
            Stack::Plain(stack) => stack.run(embedded.clone(), kv_cache, &self.ropes, adapter)?.0,
        })
    }

    /// Embeddings as the first layer takes them.
    fn entering(&self, embedded: Tensor) -> Result<Tensor> {
        self.encoder.as_ref().map_or(Ok(embedded.clone()), |parts| self.norm(&embedded, &parts.embedding_norm))
    }

    /// A decoder's mask is [`Token::MAX`], for which candle gives zeros.
    fn look_up(&self, tokens: impl Iterator<Item = Token>) -> Result<Tensor> {
        Ok(self.embeddings.index_select(&Tensor::from_iter(tokens, self.device())?, 0)?.to_dtype(DType::F32)?)
    }

    fn norm(&self, x: &Tensor, gain: &Tensor) -> Result<Tensor> {
        Ok(norm(x, gain, &self.config)?)
    }

    fn check_length(&self, tokens: usize) -> Result<()> {
        let limit = self.config.max_position_embeddings;
        ensure!(tokens <= limit, "the model reads {limit} tokens at most, and this input has {tokens}");
        Ok(())
    }
}
