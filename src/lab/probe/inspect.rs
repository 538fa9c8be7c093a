//! Reads a trace: who wrote each token, when, how surely, and what else the model had in mind. No model is needed.

use std::ops::Range;

use anyhow::{Result, ensure};
use serde::Serialize;
use serde_json::json;

use super::{Answer, Row, Side};
use crate::sim::canvas::glyphs::MASK;
use crate::sim::canvas::{Belief, Shown, Source, Trace, Word};
use crate::sim::episode::{Observation, Step};
use crate::sim::text::counted;
use crate::sim::world::check::ranges;

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// A frame: which of a step's traces, and how many of its frames are done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct At {
    pub trace: usize,
    pub frames: usize,
}

/// A token, a mask, or a value that code anchored.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Spot {
    #[serde(skip)]
    pub piece: usize,
    #[serde(skip)]
    pub cell: usize,
    /// In the frame's text, where a mask is a letter.
    pub bytes: Range<usize>,
    pub field: String,
    pub text: String,
    pub source: Source,
    /// Within its trace. `None` for a mask or an anchor; 0 for text that the run began with.
    pub step: Option<usize>,
    pub probability: Option<f32>,
    /// As in [`Word`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub own_choice: Option<(String, f32)>,
}

impl Spot {
    pub fn is_in_slot(&self) -> bool {
        !self.field.is_empty()
    }
}

pub fn spots(trace: &Trace, frames: usize) -> Vec<Spot> {
    let mut spots = Vec::new();
    let mut end = 0;
    for (piece, shown) in trace.after(frames).into_iter().enumerate() {
        let mut spot = |cell, field: &str, text: String, source| {
            end += text.len();
            Spot {
                piece,
                cell,
                bytes: end - text.len()..end,
                field: field.into(),
                text,
                source,
                step: None,
                probability: None,
                own_choice: None,
            }
        };
        match shown {
            Shown::Anchor(span) => {
                spots.extend(Some(spot(0, "", span.text, span.source)).filter(|spot| spot.source != Source::Schema))
            }
            Shown::Slot(cells) => {
                let name = trace.name(piece);
                let is_empty = cells.iter().all(|cell| cell.as_ref().is_some_and(|word| word.text.is_empty()));
                let of_slot = cells.into_iter().enumerate().map(|(cell, word)| match word {
                    None => spot(cell, &name, MASK.into(), Source::Model),
                    Some(word) => {
                        let step = Some(word.step);
                        let probability = (!word.pinned && word.step > 0).then_some(word.probability);
                        let own_choice = word.own_choice.as_deref().cloned();
                        Spot { step, probability, own_choice, ..spot(cell, &name, word.text.clone(), word.source()) }
                    }
                });
                // A filler has no letters, so it is a spot only where it is the whole value.
                spots.extend(of_slot.filter(|spot| !spot.text.is_empty() || is_empty && spot.cell == 0));
            }
        }
    }
    spots
}

/// Stands in for the trace of an observation that has been edited since its run: the model's text, word by word.
pub fn unrun(observation: &Observation) -> Trace {
    let text = observation.text();
    let mut trace = Trace::default();
    let root = crate::sim::json::outline(&text);
    for (span, bytes) in observation.spans.iter().zip(ranges(&observation.spans)) {
        if span.source != Source::Model {
            trace.start.push(Shown::Anchor(span.clone()));
            continue;
        }
        let leaf = root.iter().flat_map(|root| root.leaves()).find(|leaf| leaf.bytes.contains(&bytes.start));
        trace.names.push((trace.start.len(), leaf.map_or("text".into(), |leaf| leaf.path.join("."))));
        let starts = span.text.match_indices(' ').map(|(at, _)| at).filter(|&at| at > 0);
        let cuts: Vec<_> = [0].into_iter().chain(starts).chain([span.text.len()]).collect();
        trace
            .start
            .push(Shown::Slot(cuts.windows(2).map(|cut| Some(Word::held(&span.text[cut[0]..cut[1]]))).collect()));
    }
    trace
}

/// What the model made of a cell in the next step that looks at it, or else in the last one that did. With that step.
pub fn belief(trace: &Trace, frames: usize, piece: usize, cell: usize) -> Option<(usize, &Belief)> {
    let mut all = trace.beliefs.iter().enumerate().filter_map(|(index, beliefs)| {
        Some((index + 1, beliefs.iter().find(|belief| (belief.piece, belief.cell) == (piece, cell))?))
    });
    all.clone().find(|&(step, _)| step > frames).or_else(|| all.next_back())
}

#[derive(Serialize)]
pub struct Point {
    pub masks_left: usize,
    /// The mean, in bits, over the masks that the step looked at.
    pub entropy: Option<f32>,
}

/// A point for each step.
pub fn chart(trace: &Trace) -> Vec<Point> {
    let masks = |cells: &Vec<Option<_>>| cells.iter().filter(|cell| cell.is_none()).count();
    let mut left: std::collections::HashMap<_, _> =
        trace.slots_after(0).iter().map(|(piece, cells)| (*piece, masks(cells))).collect();
    let point = |(index, frame): (usize, &crate::sim::canvas::Frame)| {
        left.extend(frame.slots.iter().map(|(piece, cells)| (*piece, masks(cells))));
        let mean = |beliefs: &Vec<Belief>| {
            beliefs.iter().map(|belief| belief.entropy).sum::<f32>() / beliefs.len().max(1) as f32
        };
        Point { masks_left: left.values().sum(), entropy: trace.beliefs.get(index).map(mean) }
    };
    trace.frames.iter().enumerate().map(point).collect()
}

/// At most `width` bars, each the highest of the figures that it stands for.
pub fn sparkline(figures: &[f32], width: usize) -> String {
    let highest = |figures: &[f32]| figures.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    let bar = |run: &[f32]| BARS[(highest(run) / highest(figures) * 7.0).round().clamp(0.0, 7.0) as usize];
    figures.chunks(figures.len().div_ceil(width.max(1)).max(1)).map(bar).collect()
}

pub fn token_name(text: &str) -> String {
    if text.is_empty() { "(end)".into() } else { crate::sim::json::spaced(text) }
}

pub fn alternative(rank: usize, (text, probability): &(String, f32)) -> String {
    format!("{} {} {probability:.2}", rank + 1, token_name(text))
}

/// Every other probability is among the tokens that were allowed.
pub fn forced((text, probability): &(String, f32)) -> String {
    format!("forced; among all tokens the model chose {} at {probability:.2}", token_name(text))
}

pub fn answer(step: &Step, field: Option<&str>) -> Result<Answer> {
    let mut rows = Vec::new();
    let mut runs = Vec::new();
    let mut before = 0;
    for trace in step.traces() {
        let wanted = field.map(|field| super::pins::find(&trace.names, field).ok().map(|index| trace.names[index].0));
        let mut tokens = Vec::new();
        for spot in spots(trace, trace.frames.len())
            .into_iter()
            .filter(|spot| wanted.is_none_or(|piece| piece == Some(spot.piece)))
        {
            let history = trace.beliefs.iter().zip(before + 1..).filter_map(|(beliefs, step): (_, usize)| {
                Some((
                    step,
                    beliefs
                        .iter()
                        .find(|belief| spot.is_in_slot() && (belief.piece, belief.cell) == (spot.piece, spot.cell))?,
                ))
            });
            let lines = history.clone().map(|(step, belief)| {
                let best: Vec<_> = belief.best.iter().enumerate().map(|(rank, best)| alternative(rank, best)).collect();
                format!("pass {step}: {}", best.join("  "))
            });
            let step = spot.step.map(|step| if step == 0 { 0 } else { before + step });
            let tag = step.zip(spot.probability).map(|(step, probability)| format!("pass {step} · {probability:.2}"));
            let forced = spot.own_choice.as_ref().map(|choice| format!(" · {}", forced(choice)));
            let tag = tag.map(|tag| tag + &forced.unwrap_or_default());
            rows.push(Row {
                label: format!("{}@{} {}", spot.field, spot.cell + 1, crate::sim::json::spaced(&spot.text)),
                tag: tag.unwrap_or_else(|| format!("{:?}", spot.source).to_lowercase()),
                sides: vec![Side::plain("Alternatives", lines.collect::<Vec<_>>().join("\n"))],
                keep: None,
            });
            let mut token = json!(Spot { step, ..spot.clone() });
            token["token"] = (spot.cell + 1).into();
            token["alternatives"] = history
                .map(|(step, belief)| json!({"step": step, "entropy": belief.entropy, "best": belief.best}))
                .collect();
            tokens.push(token);
        }
        before += trace.frames.len();
        runs.push(json!({"tokens": tokens, "chart": chart(trace)}));
    }
    ensure!(!rows.is_empty(), "the model wrote no {} here", field.map_or("text".into(), |field| format!("`{field}`")));
    let reply = runs.pop();
    let summary = format!("{} in {}", counted(rows.len(), "token"), crate::sim::text::passes(before));
    Ok(Answer { title: "Tokens".into(), summary, rows, json: json!({"outcome": runs.pop(), "reply": reply}) })
}
