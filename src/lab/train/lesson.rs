//! The corpus format: one prompt, canvas and set of answers on each line.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::sim::canvas::{Canvas, Prompt, PromptFormat};
use crate::sim::text::{check_version, digest, read_file};

/// Version 2 adds transcripts. Passages are still written as version 1.
const FORMAT_VERSION: u32 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    version: u32,
    pub prompt: Prompt,
    pub canvas: Canvas,
    /// Each slot's text, in order.
    pub answers: Vec<String>,
    /// If there are any, they are taught side by side, in place of `answers`.
    #[serde(skip)]
    pub attempts: Vec<Attempt>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub answers: Vec<String>,
    /// How much better it was rewarded than its rivals. Below zero, it is made less likely.
    pub advantage: f32,
}

impl Lesson {
    pub fn new(prompt: Prompt, canvas: Canvas, answers: Vec<String>) -> Self {
        let version = if prompt.format == PromptFormat::Passages { 1 } else { FORMAT_VERSION };
        Self { version, prompt, canvas, answers, attempts: Vec::new() }
    }

    fn parse(line: &str, format: impl FnOnce() -> Result<PromptFormat>) -> Result<Vec<Self>> {
        let json: serde_json::Value = serde_json::from_str(line)?;
        if json.get("canvas").is_none() && json.get("version").is_none() {
            return super::recorded::lessons_of_row(&json, format()?);
        }
        check_version("corpus", json["version"].as_u64(), FORMAT_VERSION)?;
        let lesson: Self = serde_json::from_value(json)?;
        let (slots, answers) = (lesson.canvas.slots().count(), lesson.answers.len());
        ensure!(slots == answers && slots > 0, "it has {slots} slots and {answers} answers");
        Ok(vec![lesson])
    }
}

pub struct Corpus {
    pub lessons: Vec<Lesson>,
    pub digest: String,
}

impl Corpus {
    pub fn of(lessons: Vec<Lesson>) -> Result<Self> {
        Ok(Self { digest: digest(&serde_json::to_vec(&lessons)?), lessons })
    }

    /// Exported rows are worded as the lessons before them are, or else in the `usual` format.
    pub fn read(path: &Path, usual: impl Fn() -> Result<PromptFormat>) -> Result<Self> {
        let (text, mut lessons) = (read_file(path)?, Vec::<Lesson>::new());
        for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
            let place = || format!("{}: line {}", path.display(), index + 1);
            let format = lessons.first().map(|first| first.prompt.format);
            let more = Lesson::parse(line, || format.map_or_else(&usual, Ok)).with_context(place)?;
            let agrees = more.iter().all(|lesson| format.is_none_or(|format| lesson.prompt.format == format));
            ensure!(agrees, "{}: transcripts and passages cannot share a corpus", place());
            lessons.extend(more);
        }
        ensure!(!lessons.is_empty(), "{} holds no lessons", path.display());
        Ok(Self { lessons, digest: digest(text.as_bytes()) })
    }
}
