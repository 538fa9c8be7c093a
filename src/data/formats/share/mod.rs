//! A step's run for others to watch. Both forms hold only real frames, and then the observation as it now stands.

mod cast;
mod page;
mod scene;

use std::path::Path;

use anyhow::{Result, bail};

use self::scene::scenes;
use crate::sim::episode::{Observation, Step};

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
