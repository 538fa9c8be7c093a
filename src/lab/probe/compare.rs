//! Two branches side by side from where they part, with the words that differ marked.

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::{Answer, Keep, Row, Side};
use crate::sim::canvas::{Source, Span, concatenate};
use crate::sim::episode::diff::changed_words;
use crate::sim::episode::{Entry, Trajectory};
use crate::sim::text::counted;

/// The branch through `node` against the one that is named, or else against the nearest one beside it.
pub fn answer(trajectory: &Trajectory, node: usize, other: &str) -> Result<Answer> {
    let other = match other.trim() {
        "" => {
            let start = trajectory.start_of_branch(node);
            let beside = trajectory.alternatives(start).into_iter().rfind(|&alternatif| alternatif != start);
            beside.context("there is no other branch here; ^R makes one")?
        }
        name => trajectory.find(name)?,
    };
    let through = |node| match trajectory.branch().binary_search(&node) {
        Ok(_) => trajectory.branch().to_vec(),
        Err(_) => trajectory.path_to(Some(trajectory.tip_below(node))),
    };
    let paths = [node, other].map(through);
    let shared = paths[0].iter().zip(&paths[1]).take_while(|(a, b)| a == b).count();
    ensure!(paths[0] != paths[1], "both lie on one branch");
    let names = paths.each_ref().map(|path| {
        let named = path[shared..].iter().find_map(|&node| trajectory.name_of(node).map(str::to_owned));
        named.or_else(|| trajectory.how_made(*path.get(shared)?)).unwrap_or("original".into())
    });
    let row = |place: usize| {
        let entries = paths.each_ref().map(|path| path.get(place).map(|&node| &trajectory.nodes()[node].entry));
        let [(said, old), (other_said, new)] = entries.map(|entry| match (entry, entry.and_then(Entry::as_call)) {
            (_, Some((step, latest))) => (step.action.to_string(), latest.observation.spans.clone()),
            (Some(Entry::Message(message)), _) => {
                ("message".into(), vec![Span { text: message.to_string(), source: Source::Recorded }])
            }
            _ => ("nothing".into(), Vec::new()),
        });
        let texts = [concatenate(&old), concatenate(&new)];
        let [was, now] = changed_words(&texts[0], &texts[1]);
        let changes = was.len().max(now.len());
        let words = [(&was, &texts[0]), (&now, &texts[1])]
            .map(|(ranges, text)| Vec::from_iter(ranges.iter().map(|bytes| &text[bytes.clone()])));
        let json = json!({"step": place + 1, "actions": [&said, &other_said], "observations": texts, "changed": words});
        let row = Row {
            label: format!(
                "{} {said}{}",
                place + 1,
                if said == other_said { String::new() } else { format!(" against {other_said}") }
            ),
            tag: if changes == 0 { "same".into() } else { counted(changes, "change") },
            sides: vec![
                Side { title: names[0].clone(), spans: old, marked: was, heat: Vec::new() },
                Side { title: names[1].clone(), spans: new, marked: now, heat: Vec::new() },
            ],
            keep: paths[1].get(place).map(|&node| Keep::Switch(node)),
        };
        (row, json)
    };
    let (rows, steps): (_, Vec<_>) = (shared..paths[0].len().max(paths[1].len())).map(row).unzip();
    let summary = format!("{} against {}, from step {}", names[0], names[1], shared + 1);
    Ok(Answer { title: "Compare".into(), summary, rows, json: json!({"branches": names, "steps": steps}) })
}
