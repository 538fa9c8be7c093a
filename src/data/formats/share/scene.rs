//! A run as a series of captioned frames.

use anyhow::{Result, ensure};

use crate::sim::canvas::glyphs::{self, Glyph};
use crate::sim::episode::{Observation, Step};

/// Every scene repeats the whole observation.
const MAX_LETTERS: usize = 2_000_000;

pub struct Scene {
    pub caption: String,
    pub lines: Vec<Vec<Glyph>>,
}

pub fn scenes(step: &Step, latest: &Observation) -> Result<Vec<Scene>> {
    let mut scenes = Vec::new();
    let mut before = 0;
    let total = step.denoising_steps();
    ensure!(total > 0, "the model wrote nothing on this step, so there is no run to share");
    ensure!(
        total * latest.text().len() <= MAX_LETTERS,
        "this run is too long to share: {total} passes of {} bytes",
        latest.text().len()
    );
    let scene =
        |caption, glyphs: Vec<Glyph>| Scene { caption, lines: glyphs::lines(&glyphs, glyphs::Layout::of(&glyphs)) };
    for trace in step.traces() {
        let stage = if std::ptr::eq(trace, &step.trace) { "observation" } else { "outcome" };
        for frames in 0..=trace.frames.len() {
            let caption = format!("{stage}, pass {} of {total}", before + frames);
            scenes.push(scene(caption, glyphs::of_frame(&trace.after(frames), frames)));
        }
        before += trace.frames.len();
    }
    if crate::sim::canvas::concatenate(&step.trace.spans()) != latest.text() {
        scenes.push(scene("as it stands after a fault or an edit".into(), glyphs::of_spans(&latest.spans)));
    }
    Ok(scenes)
}
