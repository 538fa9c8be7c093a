//! Reads a safetensors checkpoint one tensor at a time, so that loading never holds two copies.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use candle_core::{DType, Device, Tensor};
use half::vec::HalfBitsVecExt;
use safetensors::tensor::Metadata;

use super::config::{Config, Projection};
use super::family::Architecture;

pub const SINGLE_FILE: &str = "model.safetensors";
pub const SHARD_INDEX: &str = "model.safetensors.index.json";
const MAX_HEADER_BYTES: u64 = 16 << 20;
/// Few enough to stay in cache until they are widened.
const BYTES_READ_AT_ONCE: usize = 1 << 17;

pub struct Weights {
    folder: PathBuf,
    shards: Vec<Shard>,
    device: Device,
}

struct Shard {
    path: PathBuf,
    index: Metadata,
    data_start: u64,
}

/// What an architecture calls its tensors, without `.weight`.
pub struct Names {
    pub embeddings: &'static str,
    pub final_norm: &'static str,
    pub head: &'static str,
    layers: &'static str,
    norms: [&'static str; 2],
    /// Those that are stacked into each [`Projection`].
    projections: [&'static [&'static str]; 4],
}

impl Names {
    pub fn of(architecture: Architecture) -> Self {
        match architecture {
            Architecture::ModernBert => Self {
                embeddings: "model.embeddings.tok_embeddings",
                final_norm: "model.final_norm",
                head: "decoder",
                layers: "model.layers",
                norms: ["attn_norm", "mlp_norm"],
                projections: [&["attn.Wqkv"], &["attn.Wo"], &["mlp.Wi"], &["mlp.Wo"]],
            },
            Architecture::Llada => Self {
                embeddings: "model.transformer.wte",
                final_norm: "model.transformer.ln_f",
                head: "model.transformer.ff_out",
                layers: "model.transformer.blocks",
                norms: ["attn_norm", "ff_norm"],
                projections: [&["q_proj", "k_proj", "v_proj"], &["attn_out"], &["ff_proj", "up_proj"], &["ff_out"]],
            },
            Architecture::Llama => Self {
                embeddings: "model.embed_tokens",
                final_norm: "model.norm",
                head: "lm_head",
                layers: "model.layers",
                norms: ["input_layernorm", "post_attention_layernorm"],
                projections: [
                    &["self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"],
                    &["self_attn.o_proj"],
                    &["mlp.gate_proj", "mlp.up_proj"],
                    &["mlp.down_proj"],
                ],
            },
        }
    }
}

#[derive(Clone)]
pub struct Matrix {
    /// `[outputs, inputs]`
    pub weights: Tensor,
    pub bias: Option<Tensor>,
}

/// Matrices of a checkpoint that are used as one, one above another.
pub struct Stacked {
    /// Each one's name and number of outputs.
    parts: Vec<(String, usize)>,
    pub inputs: usize,
}

impl Stacked {
    pub fn alone(name: &str, outputs: usize, inputs: usize) -> Self {
        Self { parts: vec![(name.to_owned(), outputs)], inputs }
    }

    pub fn name(&self) -> &str {
        &self.parts[0].0
    }

    pub fn outputs(&self) -> usize {
        self.parts.iter().map(|(_, outputs)| outputs).sum()
    }

    /// Each with its shape.
    fn tensors(&self) -> impl Iterator<Item = (String, [usize; 2])> {
        self.parts.iter().map(|(name, outputs)| (format!("{name}.weight"), [*outputs, self.inputs]))
    }
}

pub struct LayerWeights<M> {
    /// ModernBERT's first layer has none: the embeddings are already normalised.
    pub attention_norm: Option<Tensor>,
    pub mlp_norm: Tensor,
    /// Qwen3 normalises each head's queries and keys.
    pub head_norms: Option<[Tensor; 2]>,
    /// In the order of [`Projection::ALL`].
    pub projections: Vec<M>,
}

/// The files that an index names.
pub fn shard_names(index: &Path) -> Result<BTreeSet<String>> {
    let text = crate::sim::text::read_file(index)?;
    let read = || {
        let json: serde_json::Value =
            serde_json::from_str(&text).map_err(|error| crate::sim::json::explain(&error, &text))?;
        let name = |file: &serde_json::Value| {
            let is_beside = |name: &&str| name.ends_with(".safetensors") && !name.contains(['/', '\\', ':', '?', '#']);
            file.as_str().filter(is_beside).map(str::to_owned).with_context(|| format!("{file} is no shard beside it"))
        };
        json["weight_map"].as_object().context("it has no weight_map")?.values().map(name).collect::<Result<_>>()
    };
    read().with_context(|| index.display().to_string())
}

impl Shard {
    fn open(path: PathBuf) -> Result<Self> {
        let read = || {
            let mut file = File::open(&path)?;
            let mut length = [0; 8];
            file.read_exact(&mut length)?;
            let length = u64::from_le_bytes(length);
            ensure!(length <= MAX_HEADER_BYTES, "its header is unreadable");
            let mut header = vec![0; length as usize];
            file.read_exact(&mut header)?;
            let index: Metadata = serde_json::from_slice(&header)?;
            let found = file.metadata()?.len();
            let expected = 8 + length + index.data_len() as u64;
            ensure!(found == expected, "it has {found} bytes and should have {expected}");
            Ok((index, 8 + length))
        };
        let (index, data_start) =
            read().with_context(|| format!("{} is not a whole safetensors file", path.display()))?;
        Ok(Self { path, index, data_start })
    }
}

impl Weights {
    pub fn open(folder: &Path, device: &Device) -> Result<Self> {
        let is_sharded = !folder.join(SINGLE_FILE).exists() && folder.join(SHARD_INDEX).exists();
        let names = if is_sharded { shard_names(&folder.join(SHARD_INDEX))? } else { [SINGLE_FILE.into()].into() };
        let shards = names.iter().map(|name| Shard::open(folder.join(name))).collect::<Result<_>>()?;
        Ok(Self { folder: folder.into(), shards, device: device.clone() })
    }

    fn has(&self, name: &str) -> bool {
        self.shards.iter().any(|shard| shard.index.info(name).is_some())
    }

    /// Gives `read` the tensor's number type, and its file at its first byte.
    fn with_file<R>(&self, name: &str, shape: &[usize], read: impl FnOnce(DType, File) -> Result<R>) -> Result<R> {
        let open = || {
            let found = self.shards.iter().find_map(|shard| Some((shard, shard.index.info(name)?)));
            let (shard, info) = found.context("it is missing")?;
            ensure!(info.shape == shape, "its shape is {:?}, but config.json implies {shape:?}", info.shape);
            let dtype =
                DType::try_from(info.dtype).ok().filter(|dtype| matches!(dtype, DType::F32 | DType::F16 | DType::BF16));
            let dtype = dtype.with_context(|| format!("it holds {:?}, and not f32, f16 or bf16", info.dtype))?;
            let mut file = File::open(&shard.path)?;
            file.seek(SeekFrom::Start(shard.data_start + info.data_offsets.0 as u64))?;
            read(dtype, file)
        };
        open().with_context(|| format!("{}: tensor {name}", self.folder.display()))
    }

    /// On the CPU, in the checkpoint's own number type.
    pub fn stored(&self, name: &str, shape: &[usize]) -> Result<Tensor> {
        self.with_file(name, shape, |dtype, mut file| {
            let count = shape.iter().product::<usize>();
            // Embeddings are large and nearly always of this type, so they are read into place.
            if dtype == DType::BF16 && cfg!(target_endian = "little") {
                let mut bits = vec![0u16; count];
                file.read_exact(bytemuck::cast_slice_mut(&mut bits))?;
                return Ok(Tensor::from_vec(bits.reinterpret_into::<half::bf16>(), shape, &Device::Cpu)?);
            }
            let mut bytes = vec![0; count * dtype.size_in_bytes()];
            file.read_exact(&mut bytes)?;
            Ok(Tensor::from_raw_buffer(&bytes, dtype, shape, &Device::Cpu)?)
        })
    }

    /// It is converted first, since an older GPU has no kernel that reads bf16.
    pub fn placed(&self, tensor: &Tensor, dtype: DType) -> Result<Tensor> {
        let placed = tensor.to_dtype(dtype)?.to_device(&self.device)?;
        // Metal frees a staging buffer only once its queue is drained.
        self.device.synchronize()?;
        Ok(placed)
    }

    /// Reads a tensor onto the end of `floats`, with no whole copy on the way. Such copies were most of loading.
    fn read_floats(&self, name: &str, shape: &[usize], floats: &mut Vec<f32>) -> Result<()> {
        self.with_file(name, shape, |dtype, mut file| {
            let length = shape.iter().product::<usize>() * dtype.size_in_bytes();
            let mut buffer = vec![0; BYTES_READ_AT_ONCE];
            for start in (0..length).step_by(BYTES_READ_AT_ONCE) {
                let bytes = &mut buffer[..BYTES_READ_AT_ONCE.min(length - start)];
                file.read_exact(bytes)?;
                match dtype {
                    DType::F32 => floats.extend(bytes.as_chunks().0.iter().map(|&word| f32::from_le_bytes(word))),
                    DType::BF16 => {
                        let widened = |&word: &[u8; 2]| f32::from_bits(u32::from(u16::from_le_bytes(word)) << 16);
                        floats.extend(bytes.as_chunks().0.iter().map(widened));
                    }
                    _ => {
                        let piece = Tensor::from_raw_buffer(bytes, dtype, &[bytes.len() / 2], &Device::Cpu)?;
                        floats.extend(piece.to_dtype(DType::F32)?.to_vec1::<f32>()?);
                    }
                }
            }
            Ok(())
        })
    }

    pub fn floats(&self, stacked: &Stacked) -> Result<Vec<f32>> {
        // Shapes are checked before room is made, since config.json may be wrong about them.
        for (name, shape) in stacked.tensors() {
            self.with_file(&name, &shape, |_, _| Ok(()))?;
        }
        let mut floats = Vec::with_capacity(stacked.outputs() * stacked.inputs);
        for (name, shape) in stacked.tensors() {
            self.read_floats(&name, &shape, &mut floats)?;
        }
        Ok(floats)
    }

    pub fn biases(&self, stacked: &Stacked) -> Result<Option<Tensor>> {
        let biases = stacked.parts.iter().map(|(name, outputs)| self.bias(name, *outputs));
        let biases = biases.collect::<Result<Option<Vec<_>>>>()?;
        Ok(biases.map(|biases| Tensor::cat(&biases, 0)).transpose()?)
    }

    pub fn matrix(&self, stacked: &Stacked, dtype: DType) -> Result<Matrix> {
        let read = stacked.tensors().map(|(name, shape)| Ok(self.stored(&name, &shape)?.to_dtype(dtype)?));
        let weights = self.placed(&Tensor::cat(&read.collect::<Result<Vec<_>>>()?, 0)?, dtype)?;
        Ok(Matrix { weights, bias: self.biases(stacked)? })
    }

    pub fn gain(&self, name: &str, width: usize) -> Result<Tensor> {
        self.placed(&self.stored(&format!("{name}.weight"), &[width])?, DType::F32)
    }

    fn bias(&self, name: &str, width: usize) -> Result<Option<Tensor>> {
        let name = format!("{name}.bias");
        self.has(&name).then(|| self.placed(&self.stored(&name, &[width])?, DType::F32)).transpose()
    }

    pub fn layer<M>(
        &self,
        config: &Config,
        index: usize,
        read: impl Fn(&Stacked) -> Result<M>,
    ) -> Result<LayerWeights<M>> {
        let names = Names::of(config.architecture);
        let name = |part: &str| format!("{}.{index}.{part}", names.layers);
        let stacked = |projection: Projection| {
            let parts = names.projections[projection as usize];
            let (outputs, inputs) = config.shape(projection);
            let (queries, keys) = config.attention_widths();
            let widths = if parts.len() == 3 { [queries, keys, keys] } else { [outputs / parts.len(); 3] };
            read(&Stacked { parts: parts.iter().map(|part| name(part)).zip(widths).collect(), inputs })
        };
        let [attention_norm, mlp_norm] = names.norms.map(|norm| self.gain(&name(norm), config.hidden_size));
        let [queries, keys] = ["self_attn.q_norm", "self_attn.k_norm"].map(name);
        let head_norms = || anyhow::Ok([self.gain(&queries, config.head_size)?, self.gain(&keys, config.head_size)?]);
        Ok(LayerWeights {
            attention_norm: (index > 0 || !config.architecture.is_encoder()).then_some(attention_norm).transpose()?,
            mlp_norm: mlp_norm?,
            head_norms: self.has(&format!("{queries}.weight")).then(head_norms).transpose()?,
            projections: Projection::ALL.map(stacked).into_iter().collect::<Result<_>>()?,
        })
    }
}
