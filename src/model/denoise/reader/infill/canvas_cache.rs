//! The keys and values of a canvas's text, kept from pass to pass as in Fast-dLLM (<https://arxiv.org/abs/2505.22618>).
//!
//! It is an approximation: a reused row has not seen what was written since. The rows that predict always have.

use std::collections::HashSet;

use anyhow::Result;

use super::rows::{Rows, Spot, spots};
use crate::model::denoise::token_canvas::TokenCanvas;
use crate::model::kv_cache::LooseRows;

#[derive(Default)]
pub struct CanvasCache {
    /// All the canvas's tokens at the last pass.
    text: HashSet<Spot>,
    /// What each of `rows` stands for.
    spots: Vec<Spot>,
    pub rows: LooseRows,
}

impl CanvasCache {
    /// Marks the rows that it holds as reused, and lets go of the rest.
    pub fn serve(&mut self, rows: &mut Rows, token_canvas: &TokenCanvas) -> Result<()> {
        let text: HashSet<_> = spots(token_canvas).collect();
        // After a remasking, they would still tell of the rejected value.
        if !self.text.is_subset(&text) {
            self.spots.clear();
        }
        self.text = text;
        let mut kept = Vec::new();
        for (index, spot) in std::mem::take(&mut self.spots).into_iter().enumerate() {
            if let Some(row) = rows.reusable(spot) {
                rows.reused.push(row);
                self.spots.push(spot);
                kept.push(index);
            }
        }
        self.rows = self.rows.select(&kept)?;
        Ok(())
    }

    /// `computed` are the pass's live rows.
    pub fn keep(&mut self, rows: &Rows, computed: &LooseRows) -> Result<()> {
        let new = rows.live_spots().enumerate().filter_map(|(index, spot)| Some((index, spot?)));
        let (indices, new_spots): (Vec<_>, Vec<_>) = new.unzip();
        self.rows = self.rows.join(&computed.select(&indices)?)?;
        self.spots.extend(new_spots);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Token;
    use crate::model::denoise::tests::{TERSE, canvas, digits, prompt, tiny_model};
    use crate::model::denoise::token_canvas::SlotCells;

    const SECOND_SLOT: usize = 3;

    /// How many rows each pass reuses, where the second of two slots holds these tokens in turn.
    fn reused_by_passes(values: &[&[Token]]) -> Vec<usize> {
        let model = tiny_model(TERSE);
        let (prompt, canvas) = (prompt(), canvas([digits(6), digits(6)]));
        let mut token_canvas = TokenCanvas::new(&prompt, &canvas, &model.rules.vocab);
        let mut cache = CanvasCache::default();
        let mut counts = Vec::new();
        for value in values {
            let cells = value.iter().copied().map(Some).chain([None; 2]).collect();
            token_canvas.replace(SECOND_SLOT, SlotCells { cells, spaced: false, closing: false });
            let mut rows = Rows::denoising(&[1], &token_canvas, &mut |_, _| Ok(Vec::new())).unwrap();
            cache.serve(&mut rows, &token_canvas).unwrap();
            cache.keep(&rows, &LooseRows::default()).unwrap();
            counts.push(rows.reused.len());
        }
        counts
    }

    #[test]
    fn a_token_is_reused_once_it_is_well_behind_its_slots_gap() {
        let counts = reused_by_passes(&[&[5, 6, 7], &[5, 6, 7], &[5, 6, 7, 8]]);
        assert_eq!((counts[0], counts[2]), (0, counts[1] + 1));
    }

    #[test]
    fn nothing_is_reused_after_a_token_goes_back_to_a_mask() {
        let counts = reused_by_passes(&[&[5, 6, 7, 8, 9], &[5, 6, 7, 8, 9], &[5, 6, 7, 8]]);
        assert!(counts[1] > 0);
        assert_eq!(counts[2], 0);
    }
}
