//! A ModernBERT checkpoint with random weights, small enough to run thousands of times.

use std::collections::HashMap;
use std::path::Path;

use candle_core::{Device, Tensor};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

const HIDDEN: usize = 128;
const INNER: usize = 128;
const LAYERS: usize = 3;
const MERGES: [(&str, &str); 8] =
    [("o", "k"), ("e", "r"), ("1", "2"), ("\"", ","), ("Ġ", "\""), ("t", "r"), ("tr", "u"), ("0", "0")];
const SPECIAL: [&str; 5] = ["[CLS]", "[SEP]", "[PAD]", "[MASK]", "[unused0]"];

pub fn write_model(folder: &Path) {
    let (shown, hidden): (Vec<u8>, Vec<u8>) = (0..=255).partition(|byte| matches!(byte, 33..=126 | 161..=172 | 174..));
    let letters = shown.into_iter().map(char::from).chain(('\u{100}'..).take(hidden.len())).map(String::from);
    let words: Vec<String> = letters.chain(MERGES.map(|(a, b)| format!("{a}{b}"))).collect();
    let added = SPECIAL.iter().enumerate().map(|(index, content)| {
        json!({"id": words.len() + index, "content": content, "single_word": false, "lstrip": false, "rstrip": false, "normalized": false, "special": true})
    });
    let byte_level = json!({"type": "ByteLevel", "add_prefix_space": false, "trim_offsets": true, "use_regex": true});
    let vocab: HashMap<_, _> = words.iter().zip(0..).collect();
    let tokenizer = json!({
        "version": "1.0", "added_tokens": added.collect::<Vec<_>>(), "pre_tokenizer": byte_level, "decoder": byte_level,
        "model": {"type": "BPE", "vocab": vocab, "merges": MERGES},
    });
    let size = words.len() + SPECIAL.len();
    let config = json!({
        "model_type": "modernbert", "vocab_size": size, "hidden_size": HIDDEN, "intermediate_size": INNER,
        "num_hidden_layers": LAYERS, "num_attention_heads": 4, "max_position_embeddings": 8192,
        "global_attn_every_n_layers": 2, "global_rope_theta": 160000.0, "local_rope_theta": 10000.0,
        "local_attention": 16, "norm_eps": 1e-5, "layer_norm_eps": 1e-5, "pad_token_id": words.len() + 2,
    });

    let (mut rng, mut tensors) = (ChaCha8Rng::seed_from_u64(7), HashMap::new());
    let mut add = |name: &str, shape: &[usize]| {
        let range = if name.contains("norm") { 0.7..1.3 } else { -0.15..0.15f32 };
        let values = (0..shape.iter().product()).map(|_| rng.random_range(range.clone())).collect();
        tensors.insert(name.to_owned(), Tensor::from_vec(values, shape, &Device::Cpu).unwrap());
    };
    add("model.embeddings.tok_embeddings.weight", &[size, HIDDEN]);
    add("decoder.bias", &[size]);
    add("head.dense.weight", &[HIDDEN, HIDDEN]);
    for norm in ["model.embeddings.norm", "model.final_norm", "head.norm"] {
        add(&format!("{norm}.weight"), &[HIDDEN]);
    }
    for layer in 0..LAYERS {
        let parts: [(&str, &[usize]); 6] = [
            ("attn_norm", &[HIDDEN]),
            ("mlp_norm", &[HIDDEN]),
            ("attn.Wqkv", &[3 * HIDDEN, HIDDEN]),
            ("attn.Wo", &[HIDDEN, HIDDEN]),
            ("mlp.Wi", &[2 * INNER, HIDDEN]),
            ("mlp.Wo", &[HIDDEN, INNER]),
        ];
        for (name, shape) in &parts[usize::from(layer == 0)..] {
            add(&format!("model.layers.{layer}.{name}.weight"), shape);
        }
    }
    std::fs::create_dir_all(folder).unwrap();
    std::fs::write(folder.join("config.json"), config.to_string()).unwrap();
    std::fs::write(folder.join("tokenizer.json"), tokenizer.to_string()).unwrap();
    candle_core::safetensors::save(&tensors, folder.join("model.safetensors")).unwrap();
}
