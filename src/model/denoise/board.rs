//! A canvas as tokens, cut into windows. Sampling and training lay out the model's input here alike.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::RangeInclusive;

use crate::model::vocab::{Input, Role};
use crate::model::{Token, Vocab, copy};
use crate::sim::canvas::{Canvas, Piece, Prompt, Scope, Size, Slot, Source, Word};

const WINDOW_TOKENS: usize = 72;
/// A window this long ends where its slots move on to another passage.
const SHORT_WINDOW_TOKENS: usize = 36;
const LEAD_TOKENS: usize = 12;
const LONG_LEAD_TOKENS: usize = 40;
const TRAIL_TOKENS: usize = 6;
/// The last window, or a free slot, may be followed by a pin that it has to agree with.
const LONG_TRAIL_TOKENS: usize = 24;
const FREE_WIDTH: usize = 40;
/// A pin that is shown away from its place keeps this much of the text before it, for its key.
const PIN_KEY_BYTES: usize = 24;

pub struct SlotCells {
    /// `None` is a mask. The cells end at the first filler.
    pub cells: Vec<Option<Token>>,
    /// The slot's first token carries the space before it, as in ordinary text.
    pub spaced: bool,
    /// It will not be widened again.
    pub closing: bool,
}

impl SlotCells {
    /// The tokens before its first mask.
    pub fn written(&self) -> Vec<Token> {
        self.cells.iter().map_while(|&cell| cell).collect()
    }

    /// How many masks it ends with.
    pub fn tail(&self) -> usize {
        self.cells.iter().rev().take_while(|cell| cell.is_none()).count()
    }
}

/// Which of a text reply's slots the model sees as JSON fields.
#[derive(Clone, Copy, PartialEq)]
pub enum Cues {
    All,
    /// Prose reads better to a decoder as it stands.
    Values,
    None,
}

/// The board as one line of text.
#[derive(Clone, Copy, Debug)]
pub enum Item {
    Token(Token),
    /// One with a token or the slot's end somewhere after it.
    Mask(Place),
    /// All the masks that a slot ends with, from this one on.
    Tail(Place),
}

impl Item {
    pub fn token(self) -> Option<Token> {
        if let Self::Token(token) = self { Some(token) } else { None }
    }
}

enum Part {
    Anchor(Vec<Token>),
    Slot(SlotCells),
}

#[derive(Clone, Debug)]
pub struct Window {
    /// Begins and ends at a slot.
    pub pieces: RangeInclusive<usize>,
    /// Above 0 when the window goes on with a widened slot.
    first_cell: usize,
    /// Whether it fills the slots that wait or the others; `None` for both.
    concludes: Option<bool>,
}

impl Window {
    pub fn over(pieces: RangeInclusive<usize>) -> Self {
        Self { pieces, first_cell: 0, concludes: Some(false) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub piece: usize,
    pub cell: usize,
}

impl Place {
    pub fn after(self, cells: usize) -> Self {
        Self { cell: self.cell + cells, ..self }
    }
}

/// The model's input for one step.
#[derive(Default)]
pub struct Live {
    pub inputs: Vec<Input>,
    /// Where each mask stands in `inputs`, and on the board.
    pub positions: Vec<u32>,
    pub places: Vec<Place>,
    /// The same for every cell of the window's slots, filled or not.
    cells: Vec<(usize, Place)>,
}

pub struct Board<'a> {
    pub(super) prompt: &'a Prompt,
    pub(super) canvas: &'a Canvas,
    pub vocab: &'a Vocab,
    heading: Vec<Token>,
    passages: Vec<OnceCell<Vec<Token>>>,
    parts: Vec<Part>,
    /// The tokens of each piece's cue.
    cues: Vec<[Vec<Token>; 2]>,
}

impl<'a> Board<'a> {
    pub fn new(prompt: &'a Prompt, canvas: &'a Canvas, vocab: &'a Vocab) -> Self {
        Self::with_cues(prompt, canvas, vocab, Cues::All)
    }

    pub fn with_cues(prompt: &'a Prompt, canvas: &'a Canvas, vocab: &'a Vocab, shown: Cues) -> Self {
        let cued = |slot: &Slot| match shown {
            Cues::Values => canvas.pieces.len() > 1 && !matches!(slot.size, Size::Sentence | Size::Free),
            _ => shown == Cues::All,
        };
        let before_slot = |text: &str| vocab.encode(text.strip_suffix(' ').unwrap_or(text));
        let cues = canvas.pieces.iter().map(|piece| match piece {
            Piece::Slot(slot @ Slot { cue: Some([before, after]), .. }) if cued(slot) => {
                [before_slot(&format!(" {before}")), vocab.encode(after)]
            }
            _ => Default::default(),
        });
        let mut parts = Vec::new();
        // Neighbouring anchors are tokenised together; the last of them holds the tokens.
        let mut anchored = String::new();
        for (index, piece) in canvas.pieces.iter().enumerate() {
            parts.push(match (piece, canvas.pieces.get(index + 1)) {
                (Piece::Anchor(span), next) => {
                    anchored.push_str(&span.text);
                    Part::Anchor(match next {
                        Some(Piece::Anchor(_)) => Vec::new(),
                        Some(Piece::Slot(_)) => before_slot(&anchored),
                        None => vocab.encode(&anchored),
                    })
                }
                (Piece::Slot(slot), _) => {
                    let anchored = std::mem::take(&mut anchored);
                    let spaced =
                        slot.cue.as_ref().filter(|_| cued(slot)).map_or(&anchored, |[before, _]| before).ends_with(' ');
                    let cells = match slot.held {
                        Some(_) => held_tokens(slot, spaced, vocab).into_iter().map(|cell| Some(cell?.0)).collect(),
                        None => vec![None; width(slot, spaced, vocab)],
                    };
                    Part::Slot(SlotCells { cells, spaced, closing: false })
                }
            });
        }
        let (heading, passages) = (vocab.encode_quoted(&prompt.heading), vec![OnceCell::new(); prompt.passages.len()]);
        Self { prompt, canvas, vocab, heading, passages, parts, cues: cues.collect() }
    }

    /// Whether it reasons its way to a conclusion.
    pub fn deliberates(&self) -> bool {
        self.canvas.slots().any(|(_, slot)| slot.waits)
    }

    /// One window over every slot.
    pub fn whole(&self) -> Option<Window> {
        let pieces = self.canvas.slots().next()?.0..=self.canvas.slots().last()?.0;
        Some(Window { pieces, first_cell: 0, concludes: None })
    }

    pub fn windows(&self) -> Vec<Window> {
        if self.deliberates() {
            let stage = |concludes| {
                let own: Vec<_> = self.canvas.slots().filter(|(_, slot)| slot.waits == concludes).collect();
                let first = self.canvas.slots().next()?.0;
                Some(Window { pieces: first..=own.last()?.0, first_cell: 0, concludes: Some(concludes) })
            };
            return [false, true].into_iter().filter_map(stage).collect();
        }
        let mut windows: Vec<Window> = Vec::new();
        let (mut length, mut passage) = (0, None);
        let mut between = 0;
        // Rows of one table look alike, so each gets a window that reads no other.
        let mut holders = HashMap::new();
        let has_rows = self.canvas.slots().any(|(_, slot)| {
            let name = slot.path.rsplit('.').next();
            slot.passage.is_some_and(|own| *holders.entry(name).or_insert(own) != own)
        });
        for (index, (part, piece)) in self.parts.iter().zip(&self.canvas.pieces).enumerate() {
            let (Part::Slot(cells), Piece::Slot(slot)) = (part, piece) else {
                between += self.tokens(index).len();
                continue;
            };
            let added = std::mem::take(&mut between) + cells.cells.len() + self.cues[index].concat().len();
            let moves_on = std::mem::replace(&mut passage, slot.passage) != slot.passage
                && (has_rows || slot.cue.is_some() || length >= SHORT_WINDOW_TOKENS);
            match windows.last_mut() {
                Some(window) if !moves_on && length + added <= WINDOW_TOKENS => {
                    window.pieces = *window.pieces.start()..=index;
                    length += added;
                }
                _ => {
                    windows.push(Window::over(index..=index));
                    length = cells.cells.len();
                }
            }
        }
        windows
    }

    pub fn slots_in(&self, window: &Window) -> Vec<(usize, &'a Slot)> {
        let own = |index| match &self.canvas.pieces[index] {
            Piece::Slot(slot) if window.concludes.is_none_or(|concludes| slot.waits == concludes) => {
                Some((index, slot))
            }
            _ => None,
        };
        window.pieces.clone().filter_map(own).collect()
    }

    /// The passages that this window reads, in order.
    pub fn passages(&self, window: &Window) -> Vec<&[Token]> {
        let encoded = |index: usize| self.vocab.passage(&self.prompt.passages[index].text);
        self.reading(window).into_iter().map(|index| &self.passages[index].get_or_init(|| encoded(index))[..]).collect()
    }

    /// Their indices in the prompt.
    pub fn reading(&self, window: &Window) -> Vec<usize> {
        let slots = self.slots_in(window);
        let asks_for = |passage: Option<usize>| slots.iter().any(|(_, slot)| slot.passage == passage);
        let read = self.prompt.passages.iter().enumerate().filter(|&(index, passage)| match passage.scope {
            Scope::Always => true,
            Scope::Overview => asks_for(Some(index)) || asks_for(None),
            Scope::Detail => asks_for(Some(index)),
        });
        read.map(|(index, _)| index).collect()
    }

    pub fn live(&self, window: &Window) -> Live {
        let (first, last) = (*window.pieces.start(), *window.pieces.end());
        let slots = self.slots_in(window);
        let mut before = self.heading.clone();
        before.extend(self.vocab.encode(&format!("\nat {}:\n", slots[0].1.path)));
        before.extend(self.lead(window));
        let mut live = Live { inputs: before.into_iter().map(Input::text).collect(), ..Live::default() };
        for piece in first..=last {
            let (Part::Slot(slot), true) = (&self.parts[piece], slots.iter().any(|&(own, _)| own == piece)) else {
                live.inputs.extend(self.tokens(piece).into_iter().map(Input::text));
                continue;
            };
            let skipped = if piece == first { window.first_cell } else { 0 };
            let [opening, closing] = &self.cues[piece];
            live.inputs.extend(opening.iter().filter(|_| skipped == 0).copied().map(Input::text));
            for (offset, cell) in slot.cells.iter().skip(skipped).enumerate() {
                let place = Place { piece, cell: skipped + offset };
                live.cells.push((live.inputs.len(), place));
                if cell.is_none() {
                    live.positions.push(live.inputs.len() as u32);
                    live.places.push(place);
                }
                live.inputs.push(match *cell {
                    None => Input { token: self.vocab.mask, role: Role::Mask { offset, offer: None } },
                    Some(token) if token == self.vocab.filler => Input { token, role: Role::Filler },
                    Some(token) => Input::text(token),
                });
            }
            live.inputs.extend(closing.iter().copied().map(Input::text));
        }
        let is_last = self.parts[last + 1..].iter().all(|part| matches!(part, Part::Anchor(_)));
        let trail = if is_last || slots.iter().any(|(_, slot)| slot.size == Size::Free) {
            LONG_TRAIL_TOKENS
        } else {
            TRAIL_TOKENS
        };
        let known = (last + 1..self.parts.len()).take_while(|&piece| !self.has_masks(piece));
        live.inputs
            .extend(known.flat_map(|piece| self.tokens(piece)).take(trail).chain([self.vocab.end]).map(Input::text));
        copy::offer(&mut live.inputs, &self.sources(window));
        live
    }

    /// The same input for a model that reads left to right. It stops short of the first mask, and each cell up to
    /// that one is predicted at the token before it.
    pub fn live_to_first_mask(&self, window: &Window) -> Live {
        let (Live { mut inputs, positions, cells, .. }, sources) = (self.live(window), self.sources(window));
        let (first_mask, mut live) = (positions.first().map_or(usize::MAX, |&at| at as usize), Live::default());
        for (at, place) in cells.into_iter().take_while(|&(at, _)| at <= first_mask) {
            let offset = place.cell - if place.piece == *window.pieces.start() { window.first_cell } else { 0 };
            inputs[at - 1].role = Role::Mask { offset, offer: copy::next(&inputs[..at], &sources) };
            live.positions.push(at as u32 - 1);
            live.places.push(place);
        }
        inputs.truncate(live.positions.last().map_or(0, |&at| at as usize + 1));
        Live { inputs, ..live }
    }

    /// What the copy head searches.
    fn sources(&self, window: &Window) -> Vec<&[Token]> {
        [vec![&self.heading[..]], self.passages(window)].concat()
    }

    /// The finished text just before a window.
    fn lead(&self, window: &Window) -> Vec<Token> {
        let first = *window.pieces.start();
        let key = first.checked_sub(1).map_or(0, |anchor| self.tokens(anchor).len());
        let length = if window.first_cell > 0 { LONG_LEAD_TOKENS } else { (key + LEAD_TOKENS).min(LONG_LEAD_TOKENS) };
        let written = if window.first_cell > 0 { self.cues[first][0].len() + window.first_cell } else { 0 };
        let own = self.tokens(first).into_iter().take(written).rev();
        let earlier = (0..first).rev().flat_map(|piece| self.tokens(piece).into_iter().rev());
        let mut lead: Vec<_> = own.chain(earlier).take(length).collect();
        lead.reverse();
        lead
    }

    /// A piece's text so far, without masks or filler.
    pub(super) fn tokens(&self, piece: usize) -> Vec<Token> {
        match &self.parts[piece] {
            Part::Anchor(tokens) => tokens.clone(),
            Part::Slot(slot) => {
                let ([opening, closing], written) = (&self.cues[piece], slot.cells.iter().flatten());
                opening
                    .iter()
                    .chain(written)
                    .chain(closing)
                    .copied()
                    .filter(|&token| token != self.vocab.filler)
                    .collect()
            }
        }
    }

    /// Every token and gap, each with its piece.
    pub fn items(&self) -> Vec<(usize, Item)> {
        let mut items = Vec::new();
        for (piece, part) in self.parts.iter().enumerate() {
            let shown = |tokens: &[Token]| tokens.iter().map(|&token| (piece, Item::Token(token))).collect::<Vec<_>>();
            let slot = match part {
                Part::Anchor(tokens) => {
                    items.extend(shown(tokens));
                    continue;
                }
                Part::Slot(slot) => slot,
            };
            let tail = slot.cells.len() - slot.tail();
            let cells = slot.cells.iter().enumerate().take(tail + 1).filter_map(|(cell, &token)| match token {
                Some(token) => (token != self.vocab.filler).then_some(Item::Token(token)),
                None if cell == tail => Some(Item::Tail(Place { piece, cell })),
                None => Some(Item::Mask(Place { piece, cell })),
            });
            items.extend(shown(&self.cues[piece][0]));
            items.extend(cells.map(|item| (piece, item)));
            items.extend(shown(&self.cues[piece][1]));
        }
        items
    }

    /// How many tokens come before the first mask.
    pub fn finished_length(&self) -> usize {
        self.items().iter().take_while(|(_, item)| item.token().is_some()).count()
    }

    /// Whether `token` stands at `place`. A slot that has no such cell has ended, as if with the filler.
    pub fn holds(&self, place: Place, token: Token) -> bool {
        self.slot(place.piece).cells.get(place.cell).map_or(token == self.vocab.filler, |&own| own == Some(token))
    }

    /// The first token after a slot, unless another slot or the end comes first.
    pub fn token_after(&self, piece: usize) -> Option<Token> {
        let anchors = self.parts[piece + 1..].iter().map_while(|part| match part {
            Part::Anchor(tokens) => Some(tokens),
            Part::Slot(_) => None,
        });
        self.cues[piece][1].iter().chain(anchors.flatten()).next().copied()
    }

    /// What a directive or the user has fixed from this piece on, each with its key and the letter after it.
    pub fn pins_from(&self, first: usize) -> Vec<Token> {
        let anchor = |piece: Option<usize>| match self.canvas.pieces.get(piece?) {
            Some(Piece::Anchor(span)) => Some(span.text.as_str()),
            _ => None,
        };
        let mut tokens = Vec::new();
        for (piece, content) in self.canvas.pieces.iter().enumerate() {
            // Neighbouring anchors share their tokens, which the last of them holds.
            let is_later = || (piece..first).all(|own| anchor(Some(own + 1)).is_some());
            let pinned = match content {
                Piece::Anchor(span) if matches!(span.source, Source::Directive | Source::User) && is_later() => {
                    span.text.clone()
                }
                Piece::Slot(Slot { held: Some(held), .. }) if piece >= first => {
                    held.iter().flatten().filter(|word| word.pinned).map(|word| word.text.as_str()).collect()
                }
                _ => continue,
            };
            let key = anchor(piece.checked_sub(1)).unwrap_or_default();
            let key = &key[key.ceil_char_boundary(key.len().saturating_sub(PIN_KEY_BYTES))..];
            let end: String = anchor(Some(piece + 1)).unwrap_or_default().chars().take(1).collect();
            if !pinned.is_empty() {
                tokens.extend(self.vocab.encode(&format!("{key}{pinned}{end}")));
            }
        }
        tokens
    }

    pub fn definition(&self, piece: usize) -> &'a Slot {
        match &self.canvas.pieces[piece] {
            Piece::Slot(slot) => slot,
            Piece::Anchor(_) => unreachable!("places and windows only name slots"),
        }
    }

    pub fn has_masks(&self, piece: usize) -> bool {
        matches!(&self.parts[piece], Part::Slot(slot) if slot.cells.contains(&None))
    }

    pub fn slot(&self, piece: usize) -> &SlotCells {
        match &self.parts[piece] {
            Part::Slot(slot) => slot,
            Part::Anchor(_) => unreachable!("places and windows only name slots"),
        }
    }

    fn slot_mut(&mut self, piece: usize) -> &mut SlotCells {
        match &mut self.parts[piece] {
            Part::Slot(slot) => slot,
            Part::Anchor(_) => unreachable!("places and windows only name slots"),
        }
    }

    /// The slot as it would be with `token` in place; `None` if an earlier filler has dropped that cell.
    pub fn with(&self, place: Place, token: Token) -> Option<SlotCells> {
        let slot = self.slot(place.piece);
        let mut cells = slot.cells.clone();
        *cells.get_mut(place.cell)? = Some(token);
        if token == self.vocab.filler {
            let dropped = cells.split_off(place.cell + 1);
            if dropped.iter().flatten().any(|&later| later != token) {
                return None;
            }
        }
        Some(SlotCells { cells, ..*slot })
    }

    pub fn replace(&mut self, piece: usize, slot: SlotCells) {
        *self.slot_mut(piece) = slot;
    }

    /// How many masks a slot that has filled up gains.
    pub fn growth(&self, piece: usize) -> usize {
        self.slot(piece).cells.len().clamp(8, FREE_WIDTH)
    }

    pub fn widen(&mut self, piece: usize, masks: usize, closing: bool) -> Window {
        let slot = self.slot_mut(piece);
        let first_cell = slot.cells.len();
        slot.cells.resize(first_cell + masks, None);
        slot.closing = closing;
        let concludes = matches!(&self.canvas.pieces[piece], Piece::Slot(slot) if slot.waits);
        Window { pieces: piece..=piece, first_cell, concludes: Some(concludes) }
    }
}

pub fn slot_tokens(text: &str, slot: &Slot, spaced: bool, vocab: &Vocab) -> Vec<Token> {
    let text = if spaced { format!(" {text}") } else { text.to_owned() };
    if slot.size == Size::Free || text.trim_start().starts_with('"') {
        vocab.encode_quoted(&text)
    } else {
        vocab.encode(&text)
    }
}

/// The tokens that a slot starts with, each beside the word that it is part of.
pub fn held_tokens<'a>(slot: &'a Slot, spaced: bool, vocab: &Vocab) -> Vec<Option<(Token, &'a Word)>> {
    let (held, mut cells) = (slot.held.as_deref().unwrap_or_default(), Vec::new());
    for (index, cell) in held.iter().enumerate() {
        match cell {
            None => cells.push(None),
            Some(word) if word.text.is_empty() && index + 1 == held.len() => cells.push(Some((vocab.filler, word))),
            // An empty word is the start of a character, which a later word holds whole.
            Some(word) if word.text.is_empty() && !(spaced && cells.is_empty()) => {}
            Some(word) => {
                let tokens = slot_tokens(&word.text, slot, spaced && cells.is_empty(), vocab);
                cells.extend(tokens.into_iter().map(|token| Some((token, word))));
            }
        }
    }
    cells
}

fn width(slot: &Slot, spaced: bool, vocab: &Vocab) -> usize {
    match &slot.size {
        Size::Like(texts) => {
            let longest = texts.iter().map(|text| slot_tokens(text, slot, spaced, vocab).len()).max().unwrap_or(0);
            // One more for the filler, and a little slack for values that vary.
            (longest + 1 + longest / 5).clamp(2, FREE_WIDTH)
        }
        Size::Number => 5,
        Size::Value => 9,
        Size::Sentence => 22,
        Size::Free => FREE_WIDTH,
    }
}
