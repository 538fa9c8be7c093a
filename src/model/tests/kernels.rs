//! Attention plans, the KV cache's segments and the CPU kernels, each against a slower way to the same result.

use candle_core::Tensor;

use super::{families, largest_gap, random_adapter, relative_error, tokens};
use crate::model::kv_cache::{AttentionPlan, KvCache, LooseRows};
use crate::model::network::PlannedPass;
use crate::model::vocab::Input;
use crate::model::{Adapter, Backend, Network};

fn llama(backend: Backend) -> Network {
    Network::load_for_training(&families::folder("llama"), backend).unwrap()
}

fn inputs(count: usize, seed: u64, network: &Network) -> Vec<Input> {
    tokens(count, seed).into_iter().map(|token| Input::text(token % network.config.vocab_size as u32)).collect()
}

fn extended(network: &Network, kv_cache: &KvCache, inputs: &[Input]) -> KvCache {
    let mut kv_cache = kv_cache.clone();
    network.advance(&mut kv_cache, (inputs, inputs.len()), &[], None).unwrap();
    kv_cache
}

fn words(network: &Network, kv_cache: &KvCache, live: &[Input], adapter: Option<&Adapter>) -> Tensor {
    network.logits(kv_cache, live, &Vec::from_iter(0..live.len() as u32), adapter).unwrap().words
}

fn flat(tensor: &Tensor) -> Vec<f32> {
    tensor.flatten_all().unwrap().to_vec1().unwrap()
}

/// Three frozen rows, then rows that stand and look all over the place.
fn scattered(cached: u32, rows: usize) -> AttentionPlan {
    let sees = |row: usize, key: usize| if row < 3 { key <= row } else { key == row || (row + 2 * key) % 5 < 2 };
    let place = |row: u32| if row < 3 { (cached + row, cached) } else { (row * 7 % 50, row * 11 % (cached + 1)) };
    let (positions, cached) = (0..rows as u32).map(place).unzip();
    let sees = (0..rows * rows).map(|cell| sees(cell / rows, cell % rows)).collect();
    AttentionPlan { positions, cached, sees, frozen: 3 }
}

#[test]
fn a_planned_pass_matches_its_plain_twin_in_logits_and_gradients() {
    let [wanted, found] = [Backend::Plain, Backend::F32].map(|backend| {
        let network = llama(backend);
        let adapter = random_adapter(&network);
        let context = inputs(45, 1, &network);
        let kv_cache = extended(&network, &extended(&network, &KvCache::default(), &context[..20]), &context[20..]);
        let words = words(&network, &kv_cache.planned(scattered(45, 37)), &inputs(37, 2, &network), Some(&adapter));
        let gradients = words.sqr().unwrap().mean_all().unwrap().backward().unwrap();
        let [low_rank, roles] = [0, 1].map(|index| flat(gradients.get(adapter.tensors()[index]).unwrap()));
        [flat(&words), low_rank, roles]
    });
    for (found, wanted) in found.iter().zip(&wanted) {
        assert!(relative_error(found, wanted) < 1e-4, "{}", relative_error(found, wanted));
    }
}

#[test]
fn a_planned_row_gets_what_it_would_get_alone_after_the_tokens_that_it_sees() {
    for network in [Backend::Plain, Backend::F32].map(llama) {
        let context = inputs(30, 1, &network);
        let live = inputs(3, 2, &network);
        let after = |count: usize| extended(&network, &KvCache::default(), &context[..count]);
        let sees = [[true, false, false], [false, true, false], [true, false, true]].concat();
        let plan = AttentionPlan { positions: vec![30, 12, 31], cached: vec![30, 12, 30], sees, frozen: 0 };
        let found = words(&network, &after(30).planned(plan.clone()), &live, None).to_vec2::<f32>().unwrap();
        let pair = flat(&words(&network, &after(30), &[live[0], live[2]], None));
        assert!(largest_gap(&[&found[0][..], &found[2]].concat(), &pair) < 1e-4);
        assert!(largest_gap(&found[1], &flat(&words(&network, &after(12), &live[1..2], None))) < 1e-4);

        let error = network.logits(&after(12).planned(plan), &live, &[0], None).err().unwrap();
        assert!(error.to_string().contains("more tokens than are cached"), "{error}");
    }
}

/// One pass of rows that all see each other, and all of the cache and of `reused`.
fn pass_at(
    network: &Network,
    mut kv_cache: KvCache,
    reused: (LooseRows, Vec<usize>),
    live: &[Input],
    positions: &[u32],
) -> (Vec<f32>, LooseRows) {
    let cached = vec![(kv_cache.length() + reused.1.len()) as u32; live.len()];
    let plan = AttentionPlan { positions: positions.to_vec(), cached, sees: vec![true; live.len().pow(2)], frozen: 0 };
    let pass = PlannedPass { kv_cache: &mut kv_cache, reused, live: live.to_vec(), plan, positions: vec![0] };
    let (logits, computed) = network.advance_planned(vec![pass], None).unwrap().remove(0);
    (flat(&logits.words), computed)
}

#[test]
fn a_row_gets_the_same_scores_from_reused_rows_as_from_computing_them_again() {
    for network in [Backend::Plain, Backend::F32].map(llama) {
        let kv_cache = extended(&network, &KvCache::default(), &inputs(20, 1, &network));
        let live = inputs(5, 2, &network);
        let (wanted, computed) = pass_at(&network, kv_cache.clone(), Default::default(), &live, &[20, 21, 22, 40, 41]);
        let reused = computed.select(&[4, 1]).unwrap().join(&computed.select(&[3]).unwrap()).unwrap();
        let (found, _) = pass_at(&network, kv_cache, (reused, vec![41, 21, 40]), &[live[0], live[2]], &[20, 22]);
        assert!(largest_gap(&found, &wanted) < 1e-4);
    }
}

#[test]
fn a_reused_row_can_stand_at_another_position() {
    for network in [Backend::Plain, Backend::F32].map(llama) {
        let live = inputs(3, 2, &network);
        let (wanted, computed) = pass_at(&network, KvCache::default(), Default::default(), &live, &[30, 31, 35]);
        let reused = (computed.select(&[1, 2]).unwrap(), vec![11, 15]);
        let (found, _) = pass_at(&network, KvCache::default(), reused, &live[..1], &[10]);
        assert!(largest_gap(&found, &wanted) < 1e-4);
    }
}

#[test]
fn a_kv_cache_is_the_same_however_it_was_grown_and_cut_and_a_clone_keeps_its_tokens() {
    for network in [Backend::Plain, Backend::F32].map(llama) {
        let context = inputs(50, 1, &network);
        let other = inputs(9, 2, &network);
        let live = inputs(4, 3, &network);
        let seen = |kv_cache: &KvCache| flat(&words(&network, kv_cache, &live, None));
        let at_once = |inputs: &[Input]| seen(&extended(&network, &KvCache::default(), inputs));
        let whole = context.chunks(7).fold(KvCache::default(), |kv_cache, piece| extended(&network, &kv_cache, piece));
        for length in [1, 20, 21, 25, 50] {
            let mut cut = whole.clone();
            cut.truncate(length).unwrap();
            assert!(largest_gap(&seen(&cut), &at_once(&context[..length])) < 1e-4, "{length}");
            let regrown = seen(&extended(&network, &cut, &other));
            assert!(largest_gap(&regrown, &at_once(&[&context[..length], &other].concat())) < 1e-4, "{length}");
        }
        assert!(largest_gap(&seen(&whole), &at_once(&context)) < 1e-4);
    }
}

#[test]
#[ignore = "needs Python with torch and transformers; set MASKWORLD_PYTHON"]
fn a_watched_rows_attention_and_early_predictions_match_transformers() {
    const CACHED: usize = 20;
    const ROW: usize = 7;
    let plan = scattered(CACHED as u32, 12);
    let context = inputs(CACHED, 1, &llama(Backend::F32));
    let live = inputs(12, 2, &llama(Backend::F32));
    let question = serde_json::json!({
        "tokens": Vec::from_iter(context.iter().chain(&live).map(|input| input.token)),
        "positions": plan.positions,
        "cached": plan.cached,
        "sees": plan.sees,
        "row": ROW,
    });
    let output = std::process::Command::new(std::env::var("MASKWORLD_PYTHON").unwrap_or("python3".into()))
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support/reference_inside.py"))
        .args([families::folder("llama").display().to_string(), question.to_string()])
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let wanted: Vec<[Vec<f32>; 2]> = serde_json::from_slice(&output.stdout).unwrap();
    for network in [Backend::Plain, Backend::F32].map(llama) {
        let kv_cache = &mut extended(&network, &KvCache::default(), &context);
        let pass = PlannedPass {
            kv_cache,
            reused: Default::default(),
            live: live.clone(),
            plan: plan.clone(),
            positions: vec![ROW as u32],
        };
        let found = network.watch_row(pass, None).unwrap();
        assert_eq!(found.len(), wanted.len());
        for (layer, [attention, logits]) in found.iter().zip(&wanted) {
            assert!(largest_gap(&layer.attention, attention) < 1e-4 && largest_gap(&layer.logits, logits) < 1e-3);
        }
    }
}

#[test]
fn a_watched_row_ends_in_the_scores_that_its_pass_gives_with_the_adapter() {
    for network in [Backend::Plain, Backend::F32].map(llama) {
        let adapter = random_adapter(&network);
        let kv_cache = &mut extended(&network, &KvCache::default(), &inputs(20, 1, &network));
        let live = inputs(12, 2, &network);
        let plan = scattered(20, 12);
        let watched = PlannedPass {
            kv_cache,
            reused: Default::default(),
            live: live.clone(),
            plan: plan.clone(),
            positions: vec![7],
        };
        let found = network.watch_row(watched, Some(&adapter)).unwrap().pop().unwrap().logits;
        let wanted = network.advance_planned(
            vec![PlannedPass { kv_cache, reused: Default::default(), live, plan, positions: vec![7] }],
            Some(&adapter),
        );
        assert!(largest_gap(&found, &flat(&wanted.unwrap()[0].0.words)) < 1e-4);
    }
}
