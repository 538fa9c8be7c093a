//! The matrix kernels against plain loops, on shapes that leave every kind of remainder.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::Precision;
use super::attention::{Arithmetic, Attention};
use super::matmul::{Addend, Packed, add_product, matrix, multiply_into, transposed};
use super::packed_cache::PackedCache;
use super::simd::exp_below_zero;
use crate::model::attention_mask::{AttentionMask, Pattern};
use crate::model::rope::Rope;
use crate::model::tests::relative_error;

fn random(count: usize, seed: u64) -> Vec<f32> {
    let mut rng = StdRng::seed_from_u64(seed);
    (0..count).map(|_| rng.random_range(-1.0..1.0)).collect()
}

/// The product of each row of `a` with each row of `b`.
fn dots(a: &[f32], b: &[f32], width: usize) -> Vec<f32> {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum();
    a.chunks(width).flat_map(|a| b.chunks(width).map(move |b| dot(a, b))).collect()
}

fn sum(a: &[f32], b: &[f32]) -> Vec<f32> {
    a.iter().zip(b).map(|(a, b)| a + b).collect()
}

#[test]
fn float_products_match_plain_loops() {
    for (rows, depth, columns) in [(1, 1, 1), (15, 7, 16), (23, 33, 17), (11, 5, 40), (17, 20, 133)] {
        let a = random(rows * depth, 1);
        let b = random(columns * depth, 2);
        let before = random(rows * columns, 3);
        let wanted = dots(&a, &b, depth);
        let b = transposed(&b, depth);
        let mut out = before.clone();
        multiply_into(&mut out, matrix(&a, depth), matrix(&b, columns));
        assert!(relative_error(&out, &wanted) < 1e-5, "{rows} {depth} {columns}");
        let mut out = before.clone();
        add_product(&mut out, matrix(&transposed(&a, depth), rows).transposed(), matrix(&b, columns));
        assert!(relative_error(&out, &sum(&wanted, &before)) < 1e-5, "{rows} {depth} {columns}");
    }
}

#[test]
fn packed_products_match_plain_loops() {
    for (rows, inputs, outputs) in [(1, 3, 50), (13, 70, 37), (25, 192, 65), (7, 2700, 17), (330, 2560, 2)] {
        let x = random(rows * inputs, 1);
        let weights = random(outputs * inputs, 2);
        let left = random(rows * 3, 3);
        let right = random(outputs * 3, 4);
        let wanted = sum(&dots(&x, &weights, inputs), &dots(&left, &right, 3));
        let addend = Addend { left: &left, right: &transposed(&right, 3), rank: 3 };
        for (precision, limit) in [(Precision::F32, 1e-5), (Precision::Int8, 0.025)] {
            let error = relative_error(&Packed::new(&weights, inputs, precision).apply(&x, addend), &wanted);
            assert!(error < limit, "{precision:?} {rows} {inputs} {outputs}: {error}");
        }
    }
}

#[test]
fn an_int8_row_gets_the_same_bits_whatever_shares_its_batch() {
    let x = random(14 * 192, 1);
    let packed = Packed::new(&random(40 * 192, 2), 192, Precision::Int8);
    let alone: Vec<_> = x.chunks(192).flat_map(|row| packed.apply(row, Addend::default())).collect();
    for rows in 0..=14 {
        assert_eq!(packed.apply(&x[..rows * 192], Addend::default()), alone[..rows * 40]);
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn each_avx512_kernel_that_the_processor_has_gives_the_same_bits() {
    use super::avx512::int8::{Kernel, Weights};
    for (rows, inputs, outputs) in [(1, 3, 50), (17, 70, 37), (67, 960, 97), (7, 2700, 17), (330, 2560, 2)] {
        let x = random(rows * inputs, 1);
        let weights = random(outputs * inputs, 2);
        let addend = Addend { left: &random(rows * 3, 3), right: &random(outputs * 3, 4), rank: 3 };
        let wanted = Packed::new(&weights, inputs, Precision::Int8).apply(&x, addend);
        for kernel in Kernel::available() {
            assert_eq!(Weights::new(&weights, inputs, kernel).apply(&x, addend), wanted, "{rows} {inputs} {outputs}");
        }
    }
}

#[test]
fn the_fastest_attention_is_close_to_f32_and_the_same_however_the_cache_is_cut() {
    const SIZE: usize = 64;
    let cached = 75;
    let rows = 27;
    let rope = Rope::new(SIZE, 1e4, 128);
    let keys = random(cached * SIZE, 1);
    let values = random(cached * SIZE, 2);
    let qkv = random(rows * 5 * SIZE, 3);
    let gradient = random(rows * 3 * SIZE, 4);
    let both_passes = |precision, segment: usize| {
        let attention = Attention {
            heads: 3,
            key_heads: 1,
            head_size: SIZE,
            arithmetic: Arithmetic::fastest(precision, SIZE),
            attention_mask: AttentionMask { pattern: Pattern::Near(20), start: cached, cached, rows },
            rope: &rope,
            cached: vec![keys.chunks(segment * SIZE).zip(values.chunks(segment * SIZE)).collect()],
        };
        [attention.apply(&qkv), attention.backward(&qkv, &gradient)]
    };
    let fastest = both_passes(Precision::Int8, cached);
    for (found, wanted) in fastest.iter().zip(both_passes(Precision::F32, cached)) {
        assert!(relative_error(found, &wanted) < 0.01);
    }
    assert_eq!(both_passes(Precision::Int8, 7), fastest);
}

#[test]
fn an_outlier_past_the_last_whole_block_does_not_drown_the_other_channels() {
    let mut x = random(4 * 960, 1);
    let mut weights = random(32 * 960, 2);
    x.chunks_mut(960).for_each(|row| row[950] = 60.0);
    weights.chunks_mut(960).for_each(|row| row[950] = 0.0);
    let found = Packed::new(&weights, 960, Precision::Int8).apply(&x, Addend::default());
    // Rounding with no turn would be 24% out.
    assert!(relative_error(&found, &dots(&x, &weights, 960)) < 0.1);
}

#[test]
fn the_exponential_is_close_and_ends_in_exact_zeros() {
    for x in (0..3000).map(|step| step as f32 * -0.01) {
        assert!((exp_below_zero(x) / x.exp() - 1.0).abs() < 1e-6, "{x}");
    }
    assert_eq!([-31.0, -1e30].map(exp_below_zero), [0.0; 2]);
}

/// A cache that holds one matrix, that matrix, and its file. `None` on the portable path, which keeps nothing.
fn cache_with_one(parent: &std::path::Path) -> Option<(PackedCache, Packed, std::path::PathBuf)> {
    let cache = PackedCache::within(parent)?;
    let mut packed = Packed::new(&random(70 * 2700, 1), 2700, Precision::Int8);
    cache.keep("up", &mut packed).unwrap();
    Some((cache, packed, parent.read_dir().unwrap().next().unwrap().unwrap().path().join("up")))
}

#[test]
fn a_matrix_from_the_disk_gives_the_same_bits() {
    let parent = tempfile::tempdir().unwrap();
    let Some((cache, packed, _)) = cache_with_one(parent.path()) else { return };
    let x = random(3 * 2700, 2);
    assert_eq!(cache.read("up", 70, 2700).unwrap().apply(&x, Addend::default()), packed.apply(&x, Addend::default()));
}

#[test]
fn a_matrix_that_is_damaged_or_cut_on_the_disk_is_not_used() {
    let parent = tempfile::tempdir().unwrap();
    let Some((cache, _, file)) = cache_with_one(parent.path()) else { return };
    let whole = std::fs::read(&file).unwrap();
    let mut flipped = whole.clone();
    flipped[1000] ^= 1;
    for bytes in [&flipped[..], &whole[..whole.len() - 1]] {
        std::fs::write(&file, bytes).unwrap();
        assert!(cache.read("up", 70, 2700).is_none());
    }
}
