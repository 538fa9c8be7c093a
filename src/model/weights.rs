//! Reads a safetensors checkpoint one tensor at a time, so that loading never holds two copies.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use candle_core::{DType, Device, Tensor};
use safetensors::tensor::Metadata;

use super::config::{Config, Projection};

const MAX_HEADER_BYTES: u64 = 16 << 20;

pub struct Weights {
    path: PathBuf,
    index: Metadata,
    data_start: u64,
}

pub struct LayerWeights {
    /// The first layer has none: the embeddings are already normalised.
    pub attention_norm: Option<Tensor>,
    pub mlp_norm: Tensor,
    /// In the order of [`Projection::ALL`].
    pub projections: Vec<Tensor>,
}

impl Weights {
    pub fn open(path: &Path) -> Result<Self> {
        Self::read_index(path).with_context(|| format!("{} is not a whole safetensors file", path.display()))
    }

    fn read_index(path: &Path) -> Result<Self> {
        let mut file = File::open(path)?;
        let mut length = [0; 8];
        file.read_exact(&mut length)?;
        let length = u64::from_le_bytes(length);
        ensure!(length <= MAX_HEADER_BYTES, "its header is unreadable");
        let mut header = vec![0; length as usize];
        file.read_exact(&mut header)?;
        let index: Metadata = serde_json::from_slice(&header)?;
        let data_start = 8 + length;
        let (found, expected) = (file.metadata()?.len(), data_start + index.data_len() as u64);
        ensure!(found == expected, "it has {found} bytes and should have {expected}");
        Ok(Self { path: path.into(), index, data_start })
    }

    pub fn tensor(&self, name: &str, shape: &[usize]) -> Result<Tensor> {
        let read = || -> Result<Tensor> {
            let info = self.index.info(name).context("it is missing")?;
            ensure!(info.shape == shape, "its shape is {:?}, but config.json implies {shape:?}", info.shape);
            let (start, end) = info.data_offsets;
            let mut file = File::open(&self.path)?;
            file.seek(SeekFrom::Start(self.data_start + start as u64))?;
            let mut bytes = vec![0; end - start];
            file.read_exact(&mut bytes)?;
            let tensor = Tensor::from_raw_buffer(&bytes, info.dtype.try_into()?, shape, &Device::Cpu)?;
            Ok(tensor.to_dtype(DType::F32)?)
        };
        read().with_context(|| format!("{}: tensor {name}", self.path.display()))
    }

    pub fn layer(&self, config: &Config, index: usize) -> Result<LayerWeights> {
        let part = |name: &str, shape: &[usize]| self.tensor(&format!("model.layers.{index}.{name}.weight"), shape);
        let projections = Projection::ALL.iter().map(|&projection| {
            let (outputs, inputs) = config.shape(projection);
            part(projection.checkpoint_name(), &[outputs, inputs])
        });
        Ok(LayerWeights {
            attention_norm: (index > 0).then(|| part("attn_norm", &[config.hidden_size])).transpose()?,
            mlp_norm: part("mlp_norm", &[config.hidden_size])?,
            projections: projections.collect::<Result<_>>()?,
        })
    }
}
