//! Every branch of a trajectory, laid out depth first.

use serde_json::json;

use super::{Answer, Keep, Row, Side};
use crate::sim::episode::{Entry, Trajectory};
use crate::sim::text::counted;

/// The nodes in order, each with the lines that lead to it. A branch is indented only where it parts from another.
pub fn outline(trajectory: &Trajectory) -> Vec<(usize, String)> {
    let nodes = trajectory.nodes();
    let mut children = vec![Vec::new(); nodes.len() + 1];
    nodes.iter().enumerate().for_each(|(index, node)| children[node.parent.unwrap_or(nodes.len())].push(index));
    let (mut lines, mut waiting) = (Vec::new(), vec![(nodes.len(), String::new(), String::new())]);
    while let Some((node, own, below)) = waiting.pop() {
        lines.extend((node < nodes.len()).then_some((node, own)));
        for (index, &child) in children[node].iter().rev().enumerate() {
            let [own, rest] = match (children[node].len(), index) {
                (1, _) => ["", ""],
                (_, 0) => ["└ ", "  "],
                _ => ["├ ", "│ "],
            };
            waiting.push((child, format!("{below}{own}"), format!("{below}{rest}")));
        }
    }
    lines
}

pub fn answer(trajectory: &Trajectory) -> Answer {
    let row = |(node, lines): (usize, String)| {
        let (entry, is_current) = (&trajectory.nodes()[node].entry, trajectory.branch().binary_search(&node).is_ok());
        let (text, call) = match entry {
            Entry::Call { step, .. } => (step.action.to_string(), entry.as_call()),
            Entry::Message(message) => (message.to_string(), None),
        };
        let outcome = call.map(|(step, _)| step.fault.as_deref().unwrap_or(step.outcome.word()));
        let side = call.map(|(step, latest)| Side {
            title: step.summary(),
            spans: latest.observation.spans.clone(),
            marked: Vec::new(),
        });
        let json = json!({"node": node, "parent": trajectory.nodes()[node].parent, "text": text, "outcome": outcome, "current": is_current});
        let label = format!("{} {lines}{node} {text}", if is_current { '●' } else { ' ' });
        (
            Row {
                label,
                tag: outcome.unwrap_or_default().into(),
                sides: side.into_iter().collect(),
                keep: Some(Keep::Switch(node)),
            },
            json,
        )
    };
    let (rows, nodes): (Vec<_>, Vec<_>) = outline(trajectory).into_iter().map(row).unzip();
    let summary = format!("{}; ● marks the current branch", counted(rows.len(), "node"));
    Answer { title: "Tree".into(), summary, rows, json: json!({"head": trajectory.head(), "nodes": nodes}) }
}
