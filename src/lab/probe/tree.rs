//! Every branch of a trajectory, laid out depth first.

use serde_json::json;

use super::{Answer, Keep, Row, Side};
use crate::sim::episode::{Entry, Trajectory};
use crate::sim::text::counted;

/// A branch of more nodes than this may go on without being indented.
const SHORT_BRANCH: usize = 20;

/// The nodes in order, each with the lines that lead to it. A branch is indented only where it parts from another.
///
/// Where the largest is long, it comes last and is not indented, or a log with a prediction beside each step would
/// slope off the screen.
pub fn outline(trajectory: &Trajectory) -> Vec<(usize, String)> {
    let nodes = trajectory.nodes();
    let mut sizes = vec![1; nodes.len()];
    for (index, node) in nodes.iter().enumerate().rev() {
        if let Some(parent) = node.parent {
            sizes[parent] += sizes[index];
        }
    }
    let mut lines = Vec::new();
    let mut waiting = vec![(None, String::new(), String::new())];
    while let Some((node, prefix, below)) = waiting.pop() {
        lines.extend(node.map(|node| (node, prefix)));
        let mut children = trajectory.children(node).to_vec();
        let trunk =
            children.iter().copied().max_by_key(|&child| sizes[child]).filter(|&child| sizes[child] > SHORT_BRANCH);
        children.sort_by_key(|&child| Some(child) == trunk);
        for (index, &child) in children.iter().rev().enumerate() {
            let [branch, rest] = match (children.len(), index) {
                (1, _) => ["", ""],
                (_, 0) if trunk.is_some() => ["└ ", ""],
                (_, 0) => ["└ ", "  "],
                _ => ["├ ", "│ "],
            };
            waiting.push((Some(child), format!("{below}{branch}"), format!("{below}{rest}")));
        }
    }
    lines
}

pub fn answer(trajectory: &Trajectory) -> Answer {
    let row = |(node, lines): (usize, String)| {
        let entry = &trajectory.nodes()[node].entry;
        let is_current = trajectory.branch().binary_search(&node).is_ok();
        let (text, call) = match entry {
            Entry::Call { step, .. } => (step.action.to_string(), entry.as_call()),
            Entry::Message(message) => (message.to_string(), None),
        };
        let outcome = call.map(|(step, _)| step.fault.as_deref().unwrap_or(step.outcome.word()));
        let side = call.map(|(step, latest)| Side {
            title: step.summary(),
            spans: latest.observation.spans.clone(),
            ..Side::default()
        });
        let name = trajectory.name_of(node);
        let made = trajectory.how_made(node);
        let kept = trajectory.notes.get(&node).map_or(0, |notes| notes.answers.len());
        let tags = [name.map(|name| format!("“{name}”")), made.clone(), (kept > 0).then(|| counted(kept, "answer"))];
        let tags: Vec<_> = tags.into_iter().flatten().chain(outcome.map(str::to_owned)).collect();
        let json = json!({"node": node, "name": name, "made": made, "parent": trajectory.nodes()[node].parent, "text": text, "outcome": outcome, "current": is_current});
        let label = format!("{} {lines}{node} {text}", if is_current { '●' } else { ' ' });
        (Row { label, tag: tags.join(" · "), sides: side.into_iter().collect(), keep: Some(Keep::Switch(node)) }, json)
    };
    let (rows, nodes): (Vec<_>, Vec<_>) = outline(trajectory).into_iter().map(row).unzip();
    let summary = format!("{}; ● marks the current branch", counted(rows.len(), "node"));
    Answer { title: "Tree".into(), summary, rows, json: json!({"head": trajectory.head(), "nodes": nodes}) }
}
