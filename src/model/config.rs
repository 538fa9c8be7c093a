//! The checkpoint's `config.json`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
pub struct Config {
    pub vocab_size: usize,
    pub hidden_size: usize,
    pub intermediate_size: usize,
    pub num_hidden_layers: usize,
    pub num_attention_heads: usize,
    pub max_position_embeddings: usize,
    pub global_attn_every_n_layers: usize,
    pub global_rope_theta: f64,
    pub local_rope_theta: f64,
    pub local_attention: usize,
    pub norm_eps: f64,
}

/// A layer's four frozen matrices, in the order that weights and adapters list them.
#[derive(Clone, Copy, Debug)]
pub enum Projection {
    Qkv,
    AttentionOut,
    MlpIn,
    MlpOut,
}

impl Projection {
    pub const ALL: [Self; 4] = [Self::Qkv, Self::AttentionOut, Self::MlpIn, Self::MlpOut];

    pub fn checkpoint_name(self) -> &'static str {
        match self {
            Self::Qkv => "attn.Wqkv",
            Self::AttentionOut => "attn.Wo",
            Self::MlpIn => "mlp.Wi",
            Self::MlpOut => "mlp.Wo",
        }
    }
}

impl Config {
    pub fn read(path: &Path) -> Result<Self> {
        let text = crate::text::read_file(path)?;
        Self::parse(&text).with_context(|| path.display().to_string())
    }

    fn parse(text: &str) -> Result<Self> {
        let json: serde_json::Value = serde_json::from_str(text)?;
        let family = json["model_type"].as_str().unwrap_or("unnamed");
        ensure!(family == "modernbert", "`{family}` models are not supported; model_type must be `modernbert`");
        let config: Self = serde_json::from_value(json)?;
        let heads = config.num_attention_heads;
        ensure!(
            heads > 0 && config.hidden_size > 0 && config.hidden_size.is_multiple_of(2 * heads),
            "hidden_size must be an even multiple of num_attention_heads"
        );
        ensure!(
            config.global_attn_every_n_layers > 0 && config.num_hidden_layers > 0 && config.local_attention > 1,
            "num_hidden_layers, global_attn_every_n_layers and local_attention must be positive"
        );
        Ok(config)
    }

    pub fn head_size(&self) -> usize {
        self.hidden_size / self.num_attention_heads
    }

    /// How far a token sees each way in this layer; `None` in a global layer.
    pub fn reach(&self, layer: usize) -> Option<usize> {
        (!layer.is_multiple_of(self.global_attn_every_n_layers)).then_some(self.local_attention / 2)
    }

    /// `(outputs, inputs)`
    pub fn shape(&self, projection: Projection) -> (usize, usize) {
        let (hidden, inner) = (self.hidden_size, self.intermediate_size);
        match projection {
            Projection::Qkv => (3 * hidden, hidden),
            Projection::AttentionOut => (hidden, hidden),
            Projection::MlpIn => (2 * inner, hidden),
            Projection::MlpOut => (hidden, inner),
        }
    }
}
