//! The record of a denoising run: the canvas as it began, and what each sampler step changed.

use serde::{Deserialize, Serialize};

use super::{Source, Span};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Word {
    /// Empty for a token that only begins a character, and for the filler.
    pub text: String,
    /// Among the tokens that the slot allowed.
    pub probability: f32,
    /// The sampler step that committed it, from 1; 0 if it was there at the start.
    pub step: usize,
    /// The user put it there, and not the model.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pinned: bool,
    /// The model's likeliest token and its probability among all, where the slot's grammar or a check ruled that out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own_choice: Option<Box<(String, f32)>>,
}

/// A token that the sampler committed and kept, as `--tokens` gives it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CommittedToken {
    pub field: String,
    pub text: String,
    pub pass: usize,
    /// Among the tokens that the slot allowed.
    pub probability: f32,
    /// CSV could not tell an empty `own_choice` from none.
    pub forced: bool,
    /// As in [`Word`]. An empty one ends the value.
    pub own_choice: Option<String>,
}

impl Word {
    /// Text that a run starts with. With none, it ends its slot.
    pub fn held(text: &str) -> Self {
        Self { text: text.to_owned(), probability: 1.0, step: 0, pinned: false, own_choice: None }
    }

    pub fn source(&self) -> Source {
        if self.pinned { Source::User } else { Source::Model }
    }
}

/// What one pass of the model made of one mask.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "PackedBelief", into = "PackedBelief")]
pub struct Belief {
    pub piece: usize,
    pub cell: usize,
    /// In bits, over the tokens that the slot allowed.
    pub entropy: f32,
    /// The likeliest tokens and their probabilities. An empty one ends the slot.
    pub best: Vec<(String, f32)>,
}

/// A step has hundreds, so they are stored without their keys.
type PackedBelief = (usize, usize, f32, Vec<(String, f32)>);

impl From<PackedBelief> for Belief {
    fn from((piece, cell, entropy, best): PackedBelief) -> Self {
        Self { piece, cell, entropy, best }
    }
}

impl From<Belief> for PackedBelief {
    fn from(Belief { piece, cell, entropy, best }: Belief) -> Self {
        (piece, cell, entropy, best)
    }
}

/// `None` is a mask.
pub type Cell = Option<Word>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shown {
    Anchor(Span),
    Slot(Vec<Cell>),
}

/// One sampler step: the new cells of each slot that it changed, by piece.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Frame {
    pub slots: Vec<(usize, Vec<Cell>)>,
}

/// A slot that went back to masks, in whole or in part.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remask {
    /// The sampler step that did it, from 1.
    pub step: usize,
    pub piece: usize,
    pub reason: String,
}

/// How one canvas was filled.
///
/// It holds the canvas as it began and one frame for each sampler step, which is a pass of the model or a remasking.
/// Any moment of the run can be rebuilt from those, so playback and probes need no model.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    pub start: Vec<Shown>,
    pub frames: Vec<Frame>,
    /// For each frame. Steps that were stored without them have none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub beliefs: Vec<Vec<Belief>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub remasks: Vec<Remask>,
    /// Each slot's name, by piece.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<(usize, String)>,
    /// Absent where the model saw both ways.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub method: Option<Method>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// Diffusion within blocks of this many tokens, each blind to what follows it.
    Blocks(usize),
    LeftToRight,
    /// From left to right, with the later anchors copied into the prompt.
    Prompted,
    /// An endpoint wrote this text, and there are no frames.
    Streamed(String),
}

impl Trace {
    /// `spans` are what was made of the endpoint's `reply`.
    pub fn streamed(reply: String, spans: &[Span]) -> Self {
        let start = spans.iter().cloned().map(Shown::Anchor).collect();
        Self { start, method: Some(Method::Streamed(reply)), ..Self::default() }
    }

    pub fn is_streamed(&self) -> bool {
        matches!(self.method, Some(Method::Streamed(_)))
    }

    pub fn has_slots(&self) -> bool {
        self.start.iter().any(|shown| matches!(shown, Shown::Slot(_)))
    }

    /// How this run falls short of diffusion between anchors.
    pub fn caveat(&self) -> Option<String> {
        let mut later = self.start.iter().skip_while(|shown| matches!(shown, Shown::Anchor(_)));
        let is_blind = later.any(|shown| matches!(shown, Shown::Anchor(_)));
        match self.method.as_ref()? {
            Method::Streamed(_) => Some("streamed, not denoised".into()),
            Method::Blocks(size) => is_blind.then(|| format!("later anchors unseen (blocks of {size})")),
            Method::Prompted => is_blind.then(|| "later anchors in the prompt (left to right)".into()),
            Method::LeftToRight => is_blind.then(|| "later anchors unseen (left to right)".into()),
        }
    }

    pub fn push(&mut self, frame: Frame, beliefs: Vec<Belief>) {
        self.frames.push(frame);
        self.beliefs.push(beliefs);
    }

    pub fn name(&self, piece: usize) -> String {
        self.names
            .iter()
            .find(|(named, _)| *named == piece)
            .map_or_else(|| format!("slot{piece}"), |(_, name)| name.clone())
    }

    /// Each slot's cells after the first `steps` frames, by piece.
    pub fn slots_after(&self, steps: usize) -> Vec<(usize, Vec<Cell>)> {
        let slot = |(piece, shown)| if let Shown::Slot(cells) = shown { Some((piece, cells)) } else { None };
        self.after(steps).into_iter().enumerate().filter_map(slot).collect()
    }

    pub fn answers(&self) -> Vec<String> {
        if let Some(Method::Streamed(reply)) = &self.method {
            return vec![reply.clone()];
        }
        let text = |(_, cells): (_, Vec<Cell>)| cells.into_iter().flatten().map(|word| word.text).collect();
        self.slots_after(self.frames.len()).into_iter().map(text).collect()
    }

    /// The text that the sampler committed and kept, in the order of the canvas, each word with its piece.
    pub fn committed(&self) -> Vec<(usize, Word)> {
        let mut words = Vec::new();
        for (piece, cells) in self.slots_after(self.frames.len()) {
            let kept = cells.into_iter().flatten().filter(|word| word.step > 0 && !word.text.is_empty());
            words.extend(kept.map(|word| (piece, word)));
        }
        words
    }

    pub fn tokens(&self) -> Vec<CommittedToken> {
        let token = |(piece, word): (usize, Word)| CommittedToken {
            field: self.name(piece),
            text: word.text,
            pass: word.step,
            probability: word.probability,
            forced: word.own_choice.is_some(),
            own_choice: word.own_choice.map(|choice| choice.0),
        };
        self.committed().into_iter().map(token).collect()
    }

    /// How many of those words were committed before one to their left.
    pub fn committed_early(&self) -> usize {
        let mut latest = 0;
        let mut early = 0;
        for (_, word) in self.committed() {
            early += usize::from(word.step < latest);
            latest = latest.max(word.step);
        }
        early
    }

    pub fn has_pins(&self) -> bool {
        self.start
            .iter()
            .any(|shown| matches!(shown, Shown::Slot(cells) if cells.iter().flatten().any(|word| word.pinned)))
    }

    /// The finished text, with what the user pinned apart from what the model wrote.
    pub fn spans(&self) -> Vec<Span> {
        let spans = |shown| match shown {
            Shown::Anchor(span) => vec![span],
            Shown::Slot(cells) => {
                let words: Vec<_> = cells.into_iter().flatten().collect();
                let text = |run: &[Word]| run.iter().map(|word| word.text.as_str()).collect();
                let runs = words.chunk_by(|a, b| a.pinned == b.pinned);
                runs.map(|run| Span { text: text(run), source: run[0].source() }).collect()
            }
        };
        self.after(self.frames.len()).into_iter().flat_map(spans).collect()
    }

    /// The canvas after its first `steps` frames.
    pub fn after(&self, steps: usize) -> Vec<Shown> {
        let mut pieces = self.start.clone();
        for (piece, cells) in self.frames.iter().take(steps).flat_map(|frame| &frame.slots) {
            if let Some(piece) = pieces.get_mut(*piece) {
                *piece = Shown::Slot(cells.clone());
            }
        }
        pieces
    }
}

/// What wrote a text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub model: String,
    /// The start of the adapter file's SHA-256.
    pub adapter: Option<String>,
    pub precision: String,
}

impl Identity {
    /// Short enough for a pane's title.
    pub fn label(&self) -> String {
        let name = self.model.rsplit(['/', '#']).next().unwrap_or_default();
        self.adapter.as_ref().map_or(name.into(), |adapter| format!("{name}+{}", adapter.get(..4).unwrap_or(adapter)))
    }
}
