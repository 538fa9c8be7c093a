//! A step's run for others to watch. Each form holds only real frames.

mod cast;
mod figure;
mod page;
mod scene;

use std::path::Path;

use anyhow::{Context, Result, bail};

use self::scene::scenes;
use crate::data::redaction::{Redaction, Redactor};
use crate::sim::episode::{Step, Trajectory};

/// The call, its directives, and what ran it.
fn heading(step: &Step, redactor: &mut Redactor) -> Vec<String> {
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
        .map(|mut line| {
            redactor.text(&mut line);
            crate::sim::text::printable(&crate::sim::text::abbreviate(&line, 300)).replace('\n', "↵")
        })
        .collect()
}

/// The file's ending chooses the form.
pub fn render(trajectory: &Trajectory, node: usize, file: &Path) -> Result<String> {
    let (step, latest) = trajectory.nodes()[node].entry.as_call().context("there is no finished call to share")?;
    let mut step = Step::clone(step);
    let mut latest = latest.observation.clone();
    let mut redactor = Redactor::new(Redaction::Real, trajectory.scenario(), trajectory.nodes()).unwrap_or_default();
    redactor.step(&mut step);
    redactor.observation(&mut latest);
    let heading = heading(&step, &mut redactor);
    match file.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "cast" => Ok(cast::render(&heading, &scenes(&step, &latest)?)),
        "html" | "htm" => Ok(page::render(&heading, &scenes(&step, &latest)?)),
        "svg" => {
            let is_as_written = crate::sim::canvas::concatenate(&step.trace.spans()) == latest.text();
            let caveat = (!is_as_written).then(|| "as the model wrote it, before a fault or an edit".to_owned());
            figure::render(&Vec::from_iter(heading.into_iter().chain(step.trace.caveat()).chain(caveat)), &step.trace)
        }
        _ => bail!("name a .html, a .cast or an .svg file"),
    }
}
