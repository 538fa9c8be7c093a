//! All the layers as one candle operation, so that no tensor is built between them.

use std::sync::{Arc, Mutex, PoisonError};

use candle_core::{CpuStorage, CustomOp1, CustomOp2, Device, Layout, Result, Shape, Storage, Tensor};
use rayon::prelude::*;

use super::attention::{Arithmetic, Attention};
use super::layer::{Layer, LayerAdapter, Tape};
use super::linear::LowRank;
use super::{Precision, floats, with_floats};
use crate::model::adapter::{Adapter, AdapterLayout};
use crate::model::config::{Config, Projection};
use crate::model::kv_cache::{CachedRows, KeysValues, KvCache};
use crate::model::network::ByLayer;
use crate::model::rope::Ropes;

pub struct FastStack {
    pub config: Config,
    pub precision: Precision,
    pub ropes: Arc<Ropes>,
    pub layers: Vec<Layer>,
}

impl FastStack {
    /// Each layer's unrotated keys and values for tokens that follow `memory`, with no adapter.
    pub fn extend(&self, embedded: &Tensor, kv_cache: &KvCache) -> Result<Vec<KeysValues>> {
        let mut x = embedded.flatten_all()?.to_vec1()?;
        let rows = embedded.dim(0)?;
        kv_cache.check_plan(&self.config, rows)?;
        let layers = self.layers.iter().enumerate().map(|(index, layer)| {
            self.with_attention(index, kv_cache, rows, |attention| {
                if index + 1 == self.layers.len() {
                    return kept(attention, &layer.qkv_only(&x));
                }
                let (output, tape) = layer.forward(std::mem::take(&mut x), |qkv| Ok(attention.apply(qkv)), None)?;
                x = output;
                kept(attention, &tape.qkv)
            })
        });
        in_pool(|| layers.collect())
    }

    /// The hidden states, and each sequence's unrotated keys and values by layer, with no gradient. `embedded` holds the
    /// rows of one sequence after another. They share each reading of the weights, and attend only within themselves.
    pub fn run_keeping(
        &self,
        embedded: &Tensor,
        sequences: &[CachedRows],
        adapter: Option<&Adapter>,
    ) -> Result<(Tensor, Vec<Vec<KeysValues>>)> {
        sequences.iter().try_for_each(|sequence| sequence.kv_cache.check_plan(&self.config, sequence.rows.len()))?;
        let frozen: Vec<_> =
            sequences.iter().flat_map(|sequence| sequence.kv_cache.frozen_rows(sequence.rows.len())).collect();
        let run = |adapter: Option<(&AdapterLayout, &[f32])>| {
            let mut x = embedded.flatten_all()?.to_vec1()?;
            let mut layers = vec![Vec::new(); sequences.len()];
            for (index, layer) in self.layers.iter().enumerate() {
                let of_layer = adapter.map(|(layout, values)| layer_adapter(layout, values, index, &frozen));
                (x, _) =
                    layer.forward(x, |qkv| self.attend_apart(index, qkv, sequences, &mut layers), of_layer.as_ref())?;
            }
            Ok((Tensor::from_vec(x, embedded.shape(), embedded.device())?, layers))
        };
        in_pool(|| match adapter {
            Some(adapter) => with_floats(&adapter.low_rank, |values| run(Some((&adapter.layout, values)))),
            None => run(None),
        })
    }

    /// One row's attention and hidden state, each by layer.
    pub fn watch_row(
        &self,
        embedded: &Tensor,
        kv_cache: &KvCache,
        adapter: Option<&Adapter>,
        row: usize,
    ) -> Result<(ByLayer, ByLayer)> {
        let (rows, width) = embedded.dims2()?;
        kv_cache.check_plan(&self.config, rows)?;
        let frozen: Vec<_> = kv_cache.frozen_rows(rows).collect();
        let values = adapter.map(|adapter| adapter.low_rank.to_vec1::<f32>()).transpose()?;
        let mut x = embedded.flatten_all()?.to_vec1()?;
        let mut weights = Vec::new();
        let mut hidden = Vec::new();
        for (index, layer) in self.layers.iter().enumerate() {
            let of_layer = adapter.zip(values.as_ref());
            let of_layer = of_layer.map(|(adapter, values)| layer_adapter(&adapter.layout, values, index, &frozen));
            x = self.with_attention(index, kv_cache, rows, |attention| {
                let (output, tape) = layer.forward(x, |qkv| Ok(attention.apply(qkv)), of_layer.as_ref())?;
                weights.push(attention.mean_weights(&tape.qkv, row));
                Ok(output)
            })?;
            hidden.push(x[row * width..][..width].to_vec());
        }
        Ok((weights, hidden))
    }

    fn attend_apart(
        &self,
        index: usize,
        qkv: &[f32],
        sequences: &[CachedRows],
        layers: &mut [Vec<KeysValues>],
    ) -> Result<Vec<f32>> {
        let (queries, keys) = self.config.attention_widths();
        let width = queries + 2 * keys;
        let mixed = sequences.par_iter().zip(layers).map(|(CachedRows { kv_cache, rows }, layers)| {
            let of_sequence = &qkv[rows.start * width..rows.end * width];
            self.with_attention(index, kv_cache, rows.len(), |attention| {
                layers.push(kept(attention, of_sequence)?);
                Ok(attention.apply(of_sequence))
            })
        });
        Ok(mixed.collect::<Result<Vec<_>>>()?.concat())
    }

    pub fn run(self: &Arc<Self>, embedded: &Tensor, kv_cache: &KvCache, adapter: Option<&Adapter>) -> Result<Tensor> {
        let rows = embedded.dim(0)?;
        kv_cache.check_plan(&self.config, rows)?;
        let frozen = kv_cache.frozen_rows(rows).collect();
        let pass = LivePass { stack: self.clone(), kv_cache: kv_cache.clone(), rows, frozen };
        let Some(adapter) = adapter else { return embedded.apply_op1_no_bwd(&pass) };
        let tapes = adapter.low_rank.is_variable().then(Mutex::default);
        embedded.apply_op2(&adapter.low_rank, AdaptedPass { pass, layout: adapter.layout.clone(), tapes })
    }

    fn with_attention<R>(
        &self,
        index: usize,
        kv_cache: &KvCache,
        rows: usize,
        work: impl FnOnce(&Attention) -> Result<R>,
    ) -> Result<R> {
        let size = self.config.head_size;
        let lent: Vec<_> = kv_cache
            .layer(index)
            .map(|part| (part.keys.storage_and_layout(), part.values.storage_and_layout()))
            .collect();
        let segments = |head: usize| {
            let parts = lent.iter().map(|((keys, of_keys), (values, of_values))| {
                Ok((head_rows(keys, of_keys, head)?, head_rows(values, of_values, head)?))
            });
            parts.collect::<Result<_>>()
        };
        work(&Attention {
            heads: self.config.num_attention_heads,
            key_heads: self.config.key_value_heads,
            head_size: size,
            arithmetic: Arithmetic::fastest(self.precision, size),
            attention_mask: kv_cache.attention_mask(&self.config, index, rows),
            rope: self.ropes.for_reach(self.config.reach(index)),
            cached: (0..self.config.key_value_heads).map(segments).collect::<Result<_>>()?,
        })
    }
}

/// A pass hands out hundreds of small tasks, and from outside the pool each would put its caller to sleep.
fn in_pool<R: Send>(pass: impl FnOnce() -> R + Send) -> R {
    rayon::scope(|_| pass())
}

/// One head of a `[heads, tokens, head_size]` tensor.
fn head_rows<'a>(storage: &'a Storage, layout: &Layout, head: usize) -> Result<&'a [f32]> {
    match storage {
        Storage::Cpu(storage) => floats(storage, &layout.narrow(0, head, 1)?),
        _ => candle_core::bail!("the CPU path got a KV cache from another device"),
    }
}

fn kept(attention: &Attention, qkv: &[f32]) -> Result<KeysValues> {
    let (keys, values) = attention.keys_and_values(qkv);
    let tensor =
        |values: Vec<f32>| Tensor::from_vec(values, (attention.key_heads, (), attention.head_size), &Device::Cpu);
    Ok(KeysValues { keys: tensor(keys)?, values: tensor(values)? })
}

fn layer_adapter<'a>(layout: &AdapterLayout, values: &'a [f32], layer: usize, frozen: &'a [bool]) -> LayerAdapter<'a> {
    let AdapterLayout { rank, scale, .. } = layout;
    Projection::ALL.map(|projection| LowRank {
        values,
        factors: layout.factors(layer, projection),
        rank: *rank,
        scale: *scale,
        frozen,
    })
}

struct LivePass {
    stack: Arc<FastStack>,
    kv_cache: KvCache,
    rows: usize,
    frozen: Vec<bool>,
}

impl LivePass {
    fn forward<'a>(
        &self,
        embedded: &[f32],
        adapter: impl Fn(usize) -> Option<LayerAdapter<'a>>,
        mut keep: impl FnMut(Tape),
    ) -> Result<CpuStorage> {
        let mut x = embedded.to_vec();
        for (index, layer) in self.stack.layers.iter().enumerate() {
            let (output, tape) = self.stack.with_attention(index, &self.kv_cache, self.rows, |attention| {
                layer.forward(x, |qkv| Ok(attention.apply(qkv)), adapter(index).as_ref())
            })?;
            keep(tape);
            x = output;
        }
        Ok(CpuStorage::F32(x))
    }
}

impl CustomOp1 for LivePass {
    fn name(&self) -> &'static str {
        "encoder"
    }

    fn cpu_fwd(&self, storage: &CpuStorage, layout: &Layout) -> Result<(CpuStorage, Shape)> {
        Ok((in_pool(|| self.forward(floats(storage, layout)?, |_| None, drop))?, layout.shape().clone()))
    }
}

struct AdaptedPass {
    pass: LivePass,
    layout: AdapterLayout,
    /// Kept only while the adapter is being trained.
    tapes: Option<Mutex<Vec<Tape>>>,
}

impl AdaptedPass {
    fn tapes(&self) -> Option<std::sync::MutexGuard<'_, Vec<Tape>>> {
        self.tapes.as_ref().map(|tapes| tapes.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl CustomOp2 for AdaptedPass {
    fn name(&self) -> &'static str {
        "adapted-encoder"
    }

    fn cpu_fwd(
        &self,
        x: &CpuStorage,
        x_layout: &Layout,
        low_rank: &CpuStorage,
        layout: &Layout,
    ) -> Result<(CpuStorage, Shape)> {
        let values = floats(low_rank, layout)?;
        let mut guard = self.tapes();
        let mut tapes = guard.as_deref_mut();
        let keep = |tape| {
            if let Some(tapes) = &mut tapes {
                tapes.push(tape);
            }
        };
        let output = in_pool(|| {
            self.pass.forward(
                floats(x, x_layout)?,
                |layer| Some(layer_adapter(&self.layout, values, layer, &self.pass.frozen)),
                keep,
            )
        })?;
        Ok((output, x_layout.shape().clone()))
    }

    fn bwd(
        &self,
        x: &Tensor,
        low_rank: &Tensor,
        _: &Tensor,
        gradient: &Tensor,
    ) -> Result<(Option<Tensor>, Option<Tensor>)> {
        let Some(tapes) = self.tapes() else { candle_core::bail!("this adapter is not being trained") };
        let LivePass { stack, kv_cache, rows, frozen } = &self.pass;
        let mut gradient = gradient.flatten_all()?.to_vec1()?;
        let mut of_adapter = vec![0.0; low_rank.elem_count()];
        with_floats(low_rank, |values| {
            stack.layers.iter().zip(tapes.iter()).enumerate().rev().try_for_each(|(index, (layer, tape))| {
                stack.with_attention(index, kv_cache, *rows, |attention| {
                    layer.backward(
                        tape,
                        &mut gradient,
                        attention,
                        &layer_adapter(&self.layout, values, index, frozen),
                        &mut of_adapter,
                    )
                })
            })
        })?;
        gradient[..kv_cache.frozen() * stack.config.hidden_size].fill(0.0);
        let like =
            |values: Vec<f32>, tensor: &Tensor| Tensor::from_vec(values, tensor.shape(), tensor.device()).map(Some);
        Ok((like(gradient, x)?, like(of_adapter, low_rank)?))
    }
}
