//! One HTML file with a scrubber. Every frame is markup, and the script only chooses which one shows.

use super::scene::Scene;
use crate::sim::canvas::glyphs::Glyph;

const HEAD: &str = include_str!("../../../../assets/trace-head.html");
const TAIL: &str = include_str!("../../../../assets/trace-tail.html");

pub(super) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn attributes(glyph: &Glyph) -> String {
    let class = if glyph.is_mask { "mask".into() } else { format!("{:?}", glyph.source).to_lowercase() };
    let title =
        glyph.probability.map(|probability| format!(" title=\"pass {}, probability {probability:.2}\"", glyph.step));
    format!("class=\"{class}{}\"{}", if glyph.is_new { " new" } else { "" }, title.unwrap_or_default())
}

pub fn render(heading: &[String], scenes: &[Scene]) -> String {
    let mut page = HEAD.to_owned();
    page.extend(heading.iter().map(|line| format!("<p>{}</p>\n", escaped(line))));
    for (index, scene) in scenes.iter().enumerate() {
        // Without a script, the last frame shows.
        let hidden = if index + 1 < scenes.len() { " hidden" } else { "" };
        page += &format!("<figure{hidden}><figcaption>{}</figcaption><pre>", escaped(&scene.caption));
        for line in &scene.lines {
            let looks = |glyph: &Glyph| (glyph.source, glyph.is_mask, glyph.step, glyph.probability);
            for run in line.chunk_by(|a, b| looks(a) == looks(b)) {
                let text: String = run.iter().map(|glyph| glyph.letter).collect();
                page += &format!("<span {}>{}</span>", attributes(&run[0]), escaped(&text));
            }
            page += "\n";
        }
        page += "</pre></figure>\n";
    }
    page + TAIL
}
