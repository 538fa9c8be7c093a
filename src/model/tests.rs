pub mod families;
mod hub;
mod kernels;
#[path = "../../tests/support/tiny.rs"]
pub mod tiny;

use std::path::Path;
use std::sync::Arc;

use candle_core::{DType, Device, Tensor};
use candle_transformers::models::modernbert;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::adapter::{AdapterConfig, Objective};
use super::config::Projection;
use super::copy::Offer;
use super::hub::{Hub, MODERNBERT};
use super::kv_cache::KvCache;
use super::network::Setup;
use super::vocab::{Input, Role};
use super::{Adapter, Backend, Network, Token, Vocab};
use crate::lab::bench::FixedInput;
use crate::lab::train::gradient::Gradient;

pub const ADAPTER_1: &[u8] = include_bytes!("../../tests/fixtures/released/adapter-1.safetensors");
pub const ADAPTER_2: &[u8] = include_bytes!("../../tests/fixtures/released/adapter-2.safetensors");

pub fn tiny_folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    tiny::write_llama(folder.path(), tiny::BRIEF);
    folder
}

pub fn modernbert_folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    tiny::write_modernbert(folder.path());
    folder
}

/// Every parameter is moved off its start, where half of the gradients would be zero.
pub fn random_adapter(network: &Network) -> Adapter {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let adapter = Adapter::untrained(network, 4, &mut rng).unwrap();
    let values: Vec<f32> =
        adapter.values().unwrap().iter().map(|value| value + rng.random_range(-0.05..0.05)).collect();

    adapter.trainable(&values).unwrap()
}

fn tokens(count: usize, seed: u64) -> Vec<Token> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    (0..count).map(|_| rng.random_range(0..256)).collect()
}

fn all_logits(network: &Network, kv_cache: &KvCache, live: &[Token], adapter: Option<&Adapter>) -> Vec<f32> {
    let inputs: Vec<_> = live.iter().copied().map(Input::text).collect();
    let positions: Vec<_> = (0..live.len() as u32).collect();
    network.logits(kv_cache, &inputs, &positions, adapter).unwrap().words.flatten_all().unwrap().to_vec1().unwrap()
}

fn largest_gap(a: &[f32], b: &[f32]) -> f32 {
    assert_eq!(a.len(), b.len());
    assert!(a.iter().chain(b).all(|value| value.is_finite()));
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

pub fn relative_error(found: &[f32], wanted: &[f32]) -> f32 {
    let energy = |values: &mut dyn Iterator<Item = f32>| values.map(|value| value * value).sum::<f32>().sqrt();
    energy(&mut found.iter().zip(wanted).map(|(a, b)| a - b)) / energy(&mut wanted.iter().copied())
}

fn stock_logits(folder: &Path, live: &[Token]) -> Vec<f32> {
    let config: modernbert::Config =
        serde_json::from_slice(&std::fs::read(folder.join("config.json")).unwrap()).unwrap();
    let tensors = candle_core::safetensors::load(folder.join("model.safetensors"), &Device::Cpu).unwrap();
    let model = modernbert::ModernBertForMaskedLM::load(
        candle_nn::VarBuilder::from_tensors(tensors, DType::F32, &Device::Cpu),
        &config,
    )
    .unwrap();
    let ids = Tensor::new(live, &Device::Cpu).unwrap().unsqueeze(0).unwrap();
    model.forward(&ids, &ids.ones_like().unwrap()).unwrap().flatten_all().unwrap().to_vec1().unwrap()
}

#[test]
fn tiny_logits_match_the_stock_model() {
    let folder = modernbert_folder();
    let live = tokens(150, 1);
    let wanted = stock_logits(folder.path(), &live);
    for backend in [Backend::Plain, Backend::F32] {
        let found = all_logits(&Network::load(folder.path(), backend).unwrap(), &KvCache::default(), &live, None);
        assert!(largest_gap(&found, &wanted) < 1e-3, "{backend:?}");
    }
}

/// Longer than the local window, so that the band matters.
fn real_sentence(vocab: &Vocab) -> Vec<Token> {
    let mut live = vocab.passage(&"The order holds two lamps, a kettle and a desk. It was paid by card. ".repeat(9));
    live[5] = vocab.mask;
    live
}

#[test]
#[ignore = "needs Python with torch and transformers; set MASKWORLD_PYTHON"]
fn real_logits_match_transformers_with_and_without_a_cached_context() {
    let folder = Hub::from_environment().unwrap().fetch(&MODERNBERT, &mut |_| {}).unwrap();
    let all = real_sentence(&Vocab::load(&folder).unwrap());
    let networks = [Backend::F32, Backend::Int8].map(|backend| Network::load(&folder, backend).unwrap());
    for context in [0, 100] {
        let output = std::process::Command::new(std::env::var("MASKWORLD_PYTHON").unwrap_or("python3".into()))
            .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support/reference_logits.py"))
            .args([folder.display().to_string(), format!("{all:?}"), context.to_string()])
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let wanted: Vec<f32> = output.stdout.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        let [exact, packed] = networks.each_ref().map(|network| {
            let passages = Vec::from_iter((context > 0).then(|| Arc::new(network.encode(&all[..context]).unwrap())));
            all_logits(network, &network.remember(&passages).unwrap(), &all[context..], None)
        });
        let gap = largest_gap(&exact, &wanted);
        let error = relative_error(&packed, &wanted);
        println!("{context} cached tokens: f32 differs by at most {gap}; int8 by {error} of the norm");
        assert!(gap < 1e-3 && error < 0.15);
    }
}

#[test]
fn fast_paths_match_their_plain_twin_in_loss_and_gradient() {
    let tiny = tiny_folder();
    for folder in
        ["llama", "qwen3-mdlm", "qwen2-bd3lm"].map(families::folder).iter().map(AsRef::as_ref).chain([tiny.path()])
    {
        let vocab = Vocab::load(folder).unwrap();
        let input = FixedInput::new([45, 70], &vocab);
        let run = |backend| {
            let network = Network::load_for_training(folder, backend).unwrap();
            let adapter = random_adapter(&network);
            Gradient::of(&input.loss(&network, &adapter).unwrap(), &adapter).unwrap()
        };
        // The decoders' fixtures are too narrow for the turn that makes 8 bits enough.
        let backends =
            [(Backend::F32, 1e-4), (Backend::Int8, 0.12)].into_iter().take(1 + usize::from(folder == tiny.path()));
        let wanted = run(Backend::Plain);
        for (backend, tolerance) in backends {
            let found = run(backend);
            let of_loss = (found.loss / wanted.loss - 1.0).abs();
            let error = relative_error(&found.values, &wanted.values);
            assert!(of_loss < tolerance / 4.0 && error < tolerance, "{folder:?} {backend:?}: {of_loss} and {error}");
        }
    }
}

/// Slice by slice, since a dropped gradient can hide in one third of a fused projection. The test above ties `Plain` to this.
#[test]
fn gradients_match_finite_differences() {
    let folder = tiny_folder();
    let vocab = Vocab::load(folder.path()).unwrap();
    let network = Network::load_for_training(folder.path(), Backend::F32).unwrap();
    let adapter = random_adapter(&network);
    let input = FixedInput::new([45, 70], &vocab);
    let gradient = Gradient::of(&input.loss(&network, &adapter).unwrap(), &adapter).unwrap().values;
    let values = adapter.values().unwrap();
    let hidden = network.config.hidden_size;

    let roles = adapter.low_rank.elem_count();
    let mut slices = vec![roles..roles + hidden, roles + 2 * hidden..values.len()];
    for layer in 0..network.config.num_hidden_layers {
        for projection in Projection::ALL {
            let factors = adapter.layout.factors(layer, projection);
            slices.push(factors.down);
            slices.extend(
                factors
                    .up
                    .clone()
                    .step_by(hidden)
                    .take(network.config.shape(projection).0 / hidden)
                    .map(|start| start..start + hidden),
            );
        }
    }
    for slice in slices {
        let norm = gradient[slice.clone()].iter().map(|value| value * value).sum::<f32>().sqrt();
        assert!(norm > 1e-3, "no gradient in {slice:?}");
        let loss_at = |distance: f32| {
            let mut moved = values.clone();
            for index in slice.clone() {
                moved[index] += distance * gradient[index] / norm;
            }
            input.loss(&network, &adapter.trainable(&moved).unwrap()).unwrap().to_scalar::<f32>().unwrap()
        };
        let slope = (loss_at(0.003) - loss_at(-0.003)) / 0.006;
        assert!((slope - norm).abs() < 0.02 * norm + 1e-3, "{slice:?}: {slope} against {norm}");
    }
}

#[test]
fn an_untrained_adapter_changes_no_logit() {
    let folder = tiny_folder();
    let network = Network::load(folder.path(), Backend::F32).unwrap();
    let adapter = Adapter::untrained(&network, 4, &mut ChaCha8Rng::seed_from_u64(0)).unwrap();
    let logits = |adapter| all_logits(&network, &KvCache::default(), &tokens(20, 5), adapter);
    assert_eq!(logits(Some(&adapter)), logits(None));
}

#[test]
fn adapters_round_trip_and_a_newer_format_is_refused() {
    let folder = tiny_folder();
    let network = Network::load(folder.path(), Backend::Plain).unwrap();
    let mut adapter = random_adapter(&network);
    adapter.config = Some(AdapterConfig::converting("tiny", Objective::Diffusion));
    let mut bytes = adapter.to_bytes().unwrap();
    let read = Adapter::from_bytes(&bytes, &network.config).unwrap();
    assert!(largest_gap(&read.values().unwrap(), &adapter.values().unwrap()) < 1e-3);

    let marker = br#"version\":3"#;
    let at = bytes.windows(marker.len()).position(|window| window == marker).unwrap();
    bytes[at + marker.len() - 1] = b'4';
    let error = Adapter::from_bytes(&bytes, &network.config).err().unwrap();
    assert!(error.to_string().contains("adapter format 4"), "{error}");
}

#[test]
fn adapters_that_released_versions_wrote_open_with_every_value() {
    let config = config_of(modernbert_folder().path()).unwrap();
    for bytes in [ADAPTER_1, ADAPTER_2] {
        let stored = candle_core::safetensors::load_buffer(bytes, &Device::Cpu).unwrap();
        let mut values = Vec::new();
        for tensor in ["low_rank", "roles", "filler", "copy"].into_iter().filter_map(|name| stored.get(name)) {
            values.extend(tensor.to_dtype(DType::F32).unwrap().flatten_all().unwrap().to_vec1::<f32>().unwrap());
        }
        assert!(Adapter::from_bytes(bytes, &config).unwrap().values().unwrap() == values);
    }
}

#[test]
fn a_modernbert_checkpoint_opens_as_an_adapter_with_all_that_it_has_learned() {
    let bytes = include_bytes!("../../tests/fixtures/released/checkpoint-1.safetensors");
    let learned: Vec<f32> =
        candle_core::safetensors::load_buffer(bytes, &Device::Cpu).unwrap()["values"].to_vec1().unwrap();
    let adapter = Adapter::from_bytes(bytes, &config_of(modernbert_folder().path()).unwrap()).unwrap();
    assert!(adapter.values().unwrap() == learned);
}

#[test]
fn only_an_adapter_with_a_copy_head_takes_offers() {
    let folder = modernbert_folder();
    let network = Network::load(folder.path(), Backend::F32).unwrap();
    let vocab = Vocab::load(folder.path()).unwrap();
    let scores = |bytes: &[u8], offer| {
        let adapter = Adapter::from_bytes(bytes, &network.config).unwrap();
        let live = [Input::text(5), Input { token: vocab.mask, role: Role::Mask { offset: 0, offer } }];
        network.logits(&KvCache::default(), &live, &[1], Some(&adapter)).unwrap().rows(vocab.filler).unwrap().remove(0)
    };
    let offer = Some(Offer { token: 9, strength: 0 });
    assert_eq!(scores(ADAPTER_1, offer), scores(ADAPTER_1, None));
    assert!(scores(ADAPTER_2, offer)[9] > scores(ADAPTER_2, None)[9] + 1.0);
}

#[test]
#[ignore = "downloads ModernBERT"]
fn no_text_spells_a_special_token_and_every_byte_survives() {
    let vocab = Vocab::load(&Hub::from_environment().unwrap().fetch(&MODERNBERT, &mut |_| {}).unwrap()).unwrap();
    let text = "[MASK] [SEP][unused0] <|endoftext|> |||EMAIL_ADDRESS||| e\u{301} \"#W1\" 図書      \\\"x";
    for tokens in [vocab.encode(text), vocab.encode_quoted(text)] {
        assert!(tokens.iter().all(|&token| !vocab.spelling(token).is_empty()));
        assert_eq!(
            tokens.iter().flat_map(|&token| vocab.spelling(token)).copied().collect::<Vec<_>>(),
            text.as_bytes()
        );
    }
    let quoted = vocab.encode_quoted(r##"{"id": "#W1042."}"##);
    let alone = vocab.encode("#W1042.");
    assert!(quoted.windows(alone.len()).any(|window| window == alone));
}

#[test]
fn a_cut_checkpoint_names_its_file() {
    let folder = tiny_folder();
    let path = folder.path().join("model.safetensors");
    let bytes = std::fs::read(&path).unwrap();
    std::fs::write(&path, &bytes[..bytes.len() / 2]).unwrap();
    let error = format!("{:#}", Network::load(folder.path(), Backend::Int8).err().unwrap());
    assert!(error.contains("model.safetensors is not a whole") && error.contains("should have"), "{error}");
}

fn config_of(folder: &Path) -> anyhow::Result<super::config::Config> {
    Ok(super::checkpoint::Checkpoint::in_folder(folder, None)?.config)
}

impl Network {
    pub fn load(folder: &Path, backend: Backend) -> anyhow::Result<Self> {
        Self::open(folder, config_of(folder)?, Setup { backend, device: Device::Cpu, trainable: false, cache: None })
    }

    pub fn load_for_training(folder: &Path, backend: Backend) -> anyhow::Result<Self> {
        Self::open(folder, config_of(folder)?, Setup { backend, device: Device::Cpu, trainable: true, cache: None })
    }
}

impl Vocab {
    pub fn load(folder: &Path) -> anyhow::Result<Self> {
        Self::open(folder, &config_of(folder)?)
    }
}
