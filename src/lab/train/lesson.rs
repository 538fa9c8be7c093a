//! The corpus format: one prompt, canvas and set of answers on each line.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::sim::canvas::{Canvas, Prompt};
use crate::sim::text::{check_version, digest, read_file};

const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    version: u32,
    pub prompt: Prompt,
    pub canvas: Canvas,
    /// Each slot's text, in order.
    pub answers: Vec<String>,
}

impl Lesson {
    pub fn new(prompt: Prompt, canvas: Canvas, answers: Vec<String>) -> Self {
        Self { version: FORMAT_VERSION, prompt, canvas, answers }
    }

    fn parse(line: &str) -> Result<Vec<Self>> {
        let json: serde_json::Value = serde_json::from_str(line)?;
        if json.get("canvas").is_none() && json.get("version").is_none() {
            return super::recorded::lessons_of_row(&json);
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

    pub fn read(path: &Path) -> Result<Self> {
        let text = read_file(path)?;
        let lines = text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
        let lessons = lines.map(|(index, line)| {
            Lesson::parse(line).with_context(|| format!("{}: line {}", path.display(), index + 1))
        });
        let lessons: Vec<_> = lessons.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        ensure!(!lessons.is_empty(), "{} holds no lessons", path.display());
        Ok(Self { lessons, digest: digest(text.as_bytes()) })
    }
}
