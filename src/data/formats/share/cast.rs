//! An asciicast, version 2: a header, then one line of terminal output for each frame.

use serde_json::json;
use unicode_width::UnicodeWidthChar;

use super::scene::Scene;
use crate::sim::canvas::Source;
use crate::sim::canvas::glyphs::Glyph;

const COLUMNS: usize = 100;
const FRAME_SECONDS: f64 = 0.25;
const LAST_FRAME_SECONDS: f64 = 3.0;

fn colour(glyph: &Glyph) -> &'static str {
    match glyph.source {
        _ if glyph.is_mask => "35",
        _ if glyph.is_new => "1;33",
        Source::Schema => "1",
        Source::State => "7;36",
        Source::Directive => "7;35",
        Source::User => "7;32",
        Source::Model | Source::Recorded => "0",
    }
}

pub fn render(heading: &[String], scenes: &[Scene]) -> String {
    let rows = |letters: &mut dyn Iterator<Item = char>| letters.filter_map(char::width).sum::<usize>() / COLUMNS + 1;
    let tallest = scenes
        .iter()
        .map(|scene| scene.lines.iter().map(|line| rows(&mut line.iter().map(|glyph| glyph.letter))).sum());
    let height =
        heading.iter().map(|line| rows(&mut line.chars())).sum::<usize>() + tallest.max().unwrap_or(0usize) + 3;
    let mut lines = vec![json!({"version": 2, "width": COLUMNS, "height": height, "title": heading.first()})];
    for (scene, index) in scenes.iter().zip(0u32..) {
        let mut screen = format!("\x1b[H\x1b[2J{}\r\n\x1b[2m{}\x1b[0m\r\n", heading.join("\r\n"), scene.caption);
        for line in &scene.lines {
            screen += "\r\n";
            for run in line.chunk_by(|a, b| colour(a) == colour(b)) {
                let text: String = run.iter().map(|glyph| glyph.letter).collect();
                screen += &format!("\x1b[{}m{text}\x1b[0m", colour(&run[0]));
            }
        }
        lines.push(json!([f64::from(index) * FRAME_SECONDS, "o", screen]));
    }
    lines.push(json!([scenes.len() as f64 * FRAME_SECONDS + LAST_FRAME_SECONDS, "o", ""]));
    lines.iter().map(|line| format!("{line}\n")).collect()
}
