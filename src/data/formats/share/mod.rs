//! A step's run for others to watch. Both forms hold only real frames, and then the observation as it now stands.

mod cast;
mod page;

use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::sim::canvas::glyphs::{self, Glyph};
use crate::sim::episode::{Observation, Step};

/// Every scene repeats the whole observation.
const MAX_LETTERS: usize = 2_000_000;

struct Scene {
    caption: String,
    lines: Vec<Vec<Glyph>>,
}

fn scenes(step: &Step, latest: &Observation) -> Result<Vec<Scene>> {
    let (mut scenes, mut before, total) = (Vec::new(), 0, step.denoising_steps());
    ensure!(total > 0, "the model wrote nothing on this step, so there is no run to share");
    ensure!(
        total * latest.text().len() <= MAX_LETTERS,
        "this run is too long to share: {total} steps of {} bytes",
        latest.text().len()
    );
    let scene = |caption, glyphs: Vec<Glyph>| Scene {
        caption,
        lines: glyphs::lines(&glyphs, glyphs::looks_like_json(&glyphs)),
    };
    for trace in step.traces() {
        let stage = if std::ptr::eq(trace, &step.trace) { "observation" } else { "outcome" };
        for frames in 0..=trace.frames.len() {
            let caption = format!("{stage}, step {} of {total}", before + frames);
            scenes.push(scene(caption, glyphs::of_frame(&trace.after(frames), frames)));
        }
        before += trace.frames.len();
    }
    if crate::sim::canvas::concatenate(&step.trace.spans()) != latest.text() {
        scenes.push(scene("as it stands after a fault or an edit".into(), glyphs::of_spans(&latest.spans)));
    }
    Ok(scenes)
}

/// The call, its directives, and what ran it.
fn heading(step: &Step) -> Vec<String> {
    let model = step.model.clone().unwrap_or_default();
    let made_by = format!(
        "{}, adapter {}, seed {}, grounding {}",
        model.model,
        model.adapter.as_deref().unwrap_or("none"),
        step.settings.sampler.seed,
        crate::sim::text::name_of(&step.settings.grounding)
    );
    let directives = step.firings.iter().map(|firing| format!("/{}", firing.directive));
    let lines = [format!("> {}", step.action)].into_iter().chain(directives).chain([made_by]);
    lines
        .map(|line| crate::sim::text::printable(&crate::sim::text::abbreviate(&line, 300)).replace('\n', "↵"))
        .collect()
}

/// The file's ending chooses the form.
pub fn render(step: &Step, latest: &Observation, file: &Path) -> Result<String> {
    match file.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "cast" => Ok(cast::render(&heading(step), &scenes(step, latest)?)),
        "html" | "htm" => Ok(page::render(&heading(step), &scenes(step, latest)?)),
        _ => bail!("name a .html or a .cast file"),
    }
}
