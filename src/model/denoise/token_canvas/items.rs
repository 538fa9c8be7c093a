//! A canvas as one line of tokens and gaps, for a converted decoder.

use super::{Part, Place, TokenCanvas};
use crate::model::Token;
use crate::prompt::SeenAs;
use crate::sim::canvas::{Piece, Slot, Source};

/// A pin that is shown away from its place keeps this much of the text before it, for its key.
const PIN_KEY_BYTES: usize = 24;

/// The canvas as one line of text.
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

impl TokenCanvas<'_> {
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

    pub fn part_of(&self, piece: usize) -> SeenAs {
        match self.parts[piece] {
            Part::Anchor(_) => SeenAs::Anchor,
            Part::Slot(_) => SeenAs::Written,
        }
    }

    /// Whether it begins with a record that is there to be copied.
    pub fn copies(&self) -> bool {
        let slots = || self.canvas.slots().map(|(_, slot)| slot);
        slots().all(|slot| slot.held.is_none()) && slots().take(2).any(|slot| slot.passage.is_some())
    }

    /// How many tokens come before the first mask.
    pub fn finished_length(&self) -> usize {
        self.items().iter().take_while(|(_, item)| item.token().is_some()).count()
    }

    /// Whether `token` stands at `place`. A slot that has no such cell has ended, as if with the filler.
    pub fn holds(&self, place: Place, token: Token) -> bool {
        self.slot(place.piece).cells.get(place.cell).map_or(token == self.vocab.filler, |&cell| cell == Some(token))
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
            let is_later = || (piece..first).all(|earlier| anchor(Some(earlier + 1)).is_some());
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
}
