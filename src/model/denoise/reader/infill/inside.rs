//! One row of one pass, watched through every layer.

use anyhow::{Context, Result};

use super::LaidOut;
use crate::model::denoise::reader::{Adapted, spelled};
use crate::model::denoise::token_canvas::Place;
use crate::model::scores::log_probabilities;
use crate::model::{Token, Vocab};
use crate::prompt::{Inside, LayerView, SeenAs, SeenToken};

const LIKELIEST: usize = 3;

/// A special token goes by its name.
fn text_of(token: Token, vocab: &Vocab) -> String {
    let special = vocab.specials.iter().find(|&&(_, id)| id == token);
    special.map_or_else(|| spelled([token].into_iter(), vocab), |(name, _)| name.clone())
}

fn likeliest(logits: &[f32], vocab: &Vocab) -> Vec<(String, f32)> {
    let mut ranked: Vec<_> = (0..).zip(log_probabilities(logits)).take(vocab.size()).collect();
    let by_logit = |a: &(Token, f32), b: &(Token, f32)| b.1.total_cmp(&a.1);
    ranked.select_nth_unstable_by(LIKELIEST, by_logit);
    ranked.truncate(LIKELIEST);
    ranked.sort_by(by_logit);
    ranked.into_iter().map(|(token, log_probability)| (text_of(token, vocab), log_probability.exp())).collect()
}

pub fn look((network, adapter): Adapted, laid_out: LaidOut, place: Place) -> Result<Inside> {
    let LaidOut { open, mut sequence, rows, .. } = laid_out;
    let token_canvas = open.token_canvas;
    let vocab = token_canvas.vocab;
    let row = rows.predicting(place).context("that pass did not look at this token")?;
    let mut earlier_parts = vec![SeenAs::Prompt; sequence.prompt.len()];
    earlier_parts.extend(token_canvas.items().into_iter().map(|(piece, _)| token_canvas.part_of(piece)));

    let pass = sequence.plan(network, &rows, &[row])?;
    let keys = rows.seen_from(row, pass.kv_cache.length(), &earlier_parts);
    let layers = network.watch_row(pass, adapter)?;
    let layers = layers.into_iter().map(|layer| LayerView {
        attention: keys.iter().map(|&(key, ..)| layer.attention[key]).collect(),
        best: likeliest(&layer.logits, vocab),
    });
    let seen = keys.iter().map(|&(_, token, part)| SeenToken { text: text_of(token, vocab), part });
    Ok(Inside { seen: seen.collect(), layers: layers.collect() })
}
