//! The live rows of one pass, and which of them each one sees. Sampling and training lay them out here alike.
//!
//! The text before the first mask is frozen context, but for a short lead. Canvas rows see each other both ways. A
//! speculation hangs off the token before a gap: its rows see the canvas and the speculation so far, and nothing sees them, so one
//! pass tells how much of the speculation the model would have written. A cell is predicted at the row before it.

use std::ops::Range;

use anyhow::Result;

use crate::model::Token;
use crate::model::denoise::token_canvas::{Item, Place, TokenCanvas};
use crate::model::kv_cache::AttentionPlan;
use crate::model::vocab::{Input, Role};
use crate::prompt::SeenAs;

const LEAD: usize = 6;
/// A verdict is weighed by the adapter with its rule and facts, and not only by the frozen base.
const DELIBERATING_LEAD: usize = 64;
/// The masks that stand for the rest of a slot, however long that turns out to be.
pub const TAIL_MASKS: usize = 2;
/// The positions that an open slot takes up, and so the longest speculation inside one.
const TAIL_POSITIONS: usize = 24;
/// The same for a speculation that runs on from slot to slot.
pub const LONGEST_SPECULATION: usize = 128;
const OPEN_SLOTS: usize = 8;
/// No slot is added to a pass that has this many rows, apart from those of its speculations.
const USUAL_ROWS: usize = 72;
const MAX_ROWS: usize = 160;
/// Shown text after the last open slot: all that is read, and the least that says how the slot ends.
const LONG_TRAIL: usize = 32;
const SHORT_TRAIL: usize = 1;
/// For pins that lie beyond the other rows.
const PIN_ROWS: usize = 48;
/// The rows up to a gap that every pass computes: the one that predicts, and enough to hold the end of a key.
const FRESH_ROWS: usize = 3;

/// Guesses how a slot goes on from `place`, given all the text before. A filler, last, says that it ends there.
pub type Guesser<'a> = dyn FnMut(Place, &[Token]) -> Result<Vec<Token>> + 'a;

/// One cell of a speculation. Its row's scores hold only if every earlier guess was right.
#[derive(Clone, Copy, Debug)]
pub struct Check {
    pub row: usize,
    pub place: Place,
    pub guess: Option<Token>,
}

#[derive(Clone, PartialEq)]
enum RowKind {
    Canvas,
    /// It does not see the masks that it stands in for.
    Speculation {
        number: usize,
        masks: Range<usize>,
    },
}

/// A token of the canvas, wherever the slots before it have moved it to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spot {
    piece: usize,
    index: usize,
    token: Token,
}

#[derive(Clone)]
struct Row {
    input: Input,
    position: usize,
    kind: RowKind,
    /// `None` in the lead, which is the end of the text before the first mask.
    part: Option<SeenAs>,
    /// Only for the canvas's text, which a later pass may attend to without computing it again.
    spot: Option<Spot>,
}

#[derive(Clone, Default)]
pub struct Rows {
    /// The prompt and the start of the reply.
    pub context: Vec<Token>,
    rows: Vec<Row>,
    /// The masks that are scored, in canvas order, each with the row that predicts it.
    pub masks: Vec<(usize, Place)>,
    /// The first is the first open slot's.
    pub speculations: Vec<Vec<Check>>,
    /// The rows whose keys and values come from an earlier pass, in the order that those are in.
    pub reused: Vec<usize>,
}

/// A canvas from its first mask on.
struct Frontier {
    /// The prompt and all before that mask.
    text: Vec<Token>,
    /// Those of the canvas's part of `text`.
    spots: Vec<Spot>,
    rest: Vec<(usize, Item, Option<Spot>)>,
}

fn spotted(token_canvas: &TokenCanvas) -> Vec<(usize, Item, Option<Spot>)> {
    let mut spotted = Vec::new();
    for of_piece in token_canvas.items().chunk_by(|a, b| a.0 == b.0) {
        for (index, &(piece, item)) in of_piece.iter().enumerate() {
            spotted.push((piece, item, item.token().map(|token| Spot { piece, index, token })));
        }
    }
    spotted
}

pub fn spots(token_canvas: &TokenCanvas) -> impl Iterator<Item = Spot> {
    spotted(token_canvas).into_iter().filter_map(|(.., spot)| spot)
}

impl Frontier {
    fn new(prompt: &[Token], token_canvas: &TokenCanvas) -> Self {
        let mut items = spotted(token_canvas);
        let rest = items.split_off(items.iter().position(|(.., spot)| spot.is_none()).unwrap_or(items.len()));
        let spots: Vec<_> = items.into_iter().filter_map(|(.., spot)| spot).collect();
        Self { text: prompt.iter().copied().chain(spots.iter().map(|spot| spot.token)).collect(), spots, rest }
    }
}

impl Rows {
    fn leading(text: &[Token], lead: usize, kind: &RowKind) -> Self {
        let start = text.len().saturating_sub(lead);
        let row =
            |position| Row { input: Input::text(text[position]), position, kind: kind.clone(), part: None, spot: None };
        Self { context: text[..start].to_vec(), rows: (start..text.len()).map(row).collect(), ..Self::default() }
    }

    fn push(&mut self, input: Input, position: usize, kind: RowKind, part: SeenAs) -> usize {
        self.rows.push(Row { input, position, kind, part: Some(part), spot: None });
        self.rows.len() - 1
    }

    /// The next few open slots at once, each with a speculation of its own.
    pub fn denoising(prompt: &[Token], token_canvas: &TokenCanvas, guesser: &mut Guesser) -> Result<Self> {
        let Frontier { mut text, spots, rest } = Frontier::new(prompt, token_canvas);
        let mut rows = Self::leading(&text, LEAD, &RowKind::Canvas);
        for (row, &spot) in rows.rows.iter_mut().rev().zip(spots.iter().rev()) {
            row.spot = Some(spot);
        }
        let mask = |offset| Input { token: token_canvas.vocab.mask, role: Role::Mask { offset, offer: None } };
        let mut last = rows.rows.len() - 1;
        let mut position = text.len();
        let mut trail = 0;
        let mut unseen = token_canvas.canvas.pieces.len();
        for (piece, item, spot) in rest {
            let canvas_rows = rows.rows.iter().filter(|row| row.kind == RowKind::Canvas).count();
            let is_full = rows.speculations.len() >= OPEN_SLOTS || canvas_rows >= USUAL_ROWS;
            if trail >= if is_full { SHORT_TRAIL } else { LONG_TRAIL } || rows.rows.len() >= MAX_ROWS {
                unseen = piece;
                break;
            }
            let (Item::Mask(place) | Item::Tail(place)) = item else {
                text.extend(item.token());
                last = rows.push(
                    Input::text(text[text.len() - 1]),
                    position,
                    RowKind::Canvas,
                    token_canvas.part_of(piece),
                );
                rows.rows[last].spot = spot;
                position += 1;
                trail += 1;
                continue;
            };
            let is_first_gap = rows.masks.last().is_none_or(|(_, earlier)| earlier.piece != piece);
            let mut checks = vec![Check { row: last, place, guess: None }];
            rows.masks.push((last, place));
            if let Item::Mask(_) = item {
                last = rows.push(mask(TAIL_MASKS), position, RowKind::Canvas, SeenAs::Mask);
                position += 1;
            } else {
                let masks = rows.rows.len()..rows.rows.len() + TAIL_MASKS;
                for offset in 0..TAIL_MASKS {
                    last = rows.push(mask(offset), position + offset, RowKind::Canvas, SeenAs::Mask);
                    let ahead = place.after(offset + 1);
                    rows.masks.extend((ahead.cell < token_canvas.slot(piece).cells.len()).then_some((last, ahead)));
                }
                if is_first_gap {
                    let speculation = guesser(place, &text)?;
                    let kind = RowKind::Speculation { number: rows.speculations.len(), masks };
                    let speculation = &speculation[..speculation.len().min(TAIL_POSITIONS)];
                    text.extend(rows.hang(&mut checks, speculation, token_canvas.vocab.filler, position, &kind));
                }
                position += TAIL_POSITIONS;
            }
            rows.speculations.extend(is_first_gap.then_some(checks));
            trail = 0;
        }
        rows.show_pins(token_canvas, unseen, position);
        Ok(rows)
    }

    /// One speculation of up to `limit` tokens, which runs on through anchors for as long as its slots end.
    pub fn verifying(
        prompt: &[Token],
        token_canvas: &TokenCanvas,
        limit: usize,
        guesser: &mut Guesser,
    ) -> Result<Self> {
        let Frontier { mut text, rest, .. } = Frontier::new(prompt, token_canvas);
        let filler = token_canvas.vocab.filler;
        let kind = RowKind::Speculation { number: 0, masks: 0..0 };
        let start = text.len();
        let lead = if token_canvas.deliberates() { (LEAD + start - prompt.len()).min(DELIBERATING_LEAD) } else { LEAD };
        let mut rows = Self::leading(&text, lead, &kind);
        let mut checks = Vec::new();
        for (piece, item, _) in rest {
            let Some(room) = limit.checked_sub(text.len() - start) else { break };
            let (Item::Mask(place) | Item::Tail(place)) = item else {
                text.extend(item.token());
                rows.push(Input::text(text[text.len() - 1]), text.len() - 1, kind.clone(), token_canvas.part_of(piece));
                continue;
            };
            checks.push(Check { row: rows.rows.len() - 1, place, guess: None });
            let speculation = if let Item::Tail(_) = item { guesser(place, &text)? } else { Vec::new() };
            let speculation = &speculation[..speculation.len().min(room)];
            text.extend(rows.hang(&mut checks, speculation, filler, text.len(), &kind));
            if speculation.last() != Some(&filler) {
                break;
            }
        }
        rows.rows.truncate(checks.last().map_or(0, |check| check.row + 1));
        rows.masks.extend(checks.first().map(|check| (check.row, check.place)));
        rows.speculations.push(checks);
        Ok(rows)
    }

    /// Lets a verifying pass read the pins that come after its first mask.
    pub fn with_later_pins(mut self, token_canvas: &TokenCanvas) -> Self {
        if let Some(&(row, place)) = self.masks.first() {
            self.show_pins(token_canvas, place.piece + 1, self.rows[row].position + 1 + LONGEST_SPECULATION);
        }
        self
    }

    /// Adds a row and a check for each token of a speculation, which goes on from the last of `checks`. Returns its text.
    fn hang(
        &mut self,
        checks: &mut Vec<Check>,
        speculation: &[Token],
        filler: Token,
        position: usize,
        kind: &RowKind,
    ) -> Vec<Token> {
        for (offset, &token) in speculation.iter().enumerate() {
            let Some(check) = checks.last_mut() else { break };
            check.guess = Some(token);
            let place = check.place.after(1);
            if token != filler {
                let row = self.push(Input::text(token), position + offset, kind.clone(), SeenAs::Guess);
                checks.push(Check { row, place, guess: None });
            }
        }
        speculation.iter().copied().filter(|&token| token != filler).collect()
    }

    fn show_pins(&mut self, token_canvas: &TokenCanvas, first_piece: usize, position: usize) {
        for (token, position) in token_canvas.pins_from(first_piece).into_iter().take(PIN_ROWS).zip(position..) {
            self.push(Input::text(token), position, RowKind::Canvas, SeenAs::Anchor);
        }
    }

    /// The rows that the pass computes.
    fn live(&self) -> impl Iterator<Item = usize> {
        (0..self.rows.len()).filter(|row| !self.reused.contains(row))
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.live().map(|row| self.rows[row].input)
    }

    pub fn live_spots(&self) -> impl Iterator<Item = Option<Spot>> {
        self.live().map(|row| self.rows[row].spot)
    }

    /// Where a row that is not reused stands among the live ones.
    pub fn live_index(&self, row: usize) -> usize {
        row - self.reused.iter().filter(|&&reused| reused < row).count()
    }

    pub fn reused_positions(&self) -> impl Iterator<Item = usize> {
        self.reused.iter().map(|&row| self.rows[row].position)
    }

    /// The row that stands for some text, unless it is so near a gap that it has to be computed again.
    pub fn reusable(&self, spot: Spot) -> Option<usize> {
        let row = self.rows.iter().position(|row| row.spot == Some(spot))?;
        self.masks.iter().all(|&(predicting, _)| !(row..row + FRESH_ROWS).contains(&predicting)).then_some(row)
    }

    /// The canvas as the model sees it, without speculations.
    pub fn shown(&self) -> impl Iterator<Item = Token> {
        let lead = self.masks.first().map_or(0, |&(row, _)| row + 1);
        let shown =
            self.rows.iter().enumerate().filter(move |(index, row)| *index < lead || row.kind == RowKind::Canvas);
        shown.map(|(_, row)| row.input.token)
    }

    /// The row whose scores stand for a cell: a speculation's, which knows more than a mask's.
    pub fn predicting(&self, place: Place) -> Option<usize> {
        let checks = self.speculations.iter().flatten().map(|check| (check.row, check.place));
        checks.chain(self.masks.iter().copied()).find(|&(_, scored)| scored == place).map(|(row, _)| row)
    }

    /// The tokens that a row attends to, each with its number among the keys of a pass that follows `cached` tokens.
    /// `earlier_parts` are those of the text before the first mask.
    pub fn seen_from(&self, query: usize, cached: usize, earlier_parts: &[SeenAs]) -> Vec<(usize, Token, SeenAs)> {
        let mut seen = Vec::new();
        for (index, &token) in self.context.iter().enumerate() {
            let key = if index < cached { index } else { index + self.reused.len() };
            seen.push((key, token, earlier_parts[index]));
        }
        for (index, row) in self.rows.iter().enumerate().filter(|&(index, _)| self.sees(query, index)) {
            let key = match self.reused.iter().position(|&reused| reused == index) {
                Some(place) => cached + place,
                None => self.context.len() + self.reused.len() + self.live_index(index),
            };
            seen.push((key, row.input.token, row.part.unwrap_or_else(|| earlier_parts[row.position])));
        }
        seen
    }

    fn sees(&self, query: usize, key: usize) -> bool {
        match (&self.rows[query].kind, &self.rows[key].kind) {
            (RowKind::Canvas, other) => *other == RowKind::Canvas,
            (RowKind::Speculation { masks, .. }, RowKind::Canvas) => !masks.contains(&key),
            (kind, other) => kind == other && key <= query,
        }
    }

    /// For a pass that first reads the context from `cached` on, with no adapter. The reused rows follow the cached ones.
    pub fn plan_after(&self, cached: usize) -> AttentionPlan {
        let live: Vec<_> = self.live().collect();
        let frozen = self.context.len() - cached;
        let count = frozen + live.len();
        let sees = |query: usize, key: usize| match (query.checked_sub(frozen), key.checked_sub(frozen)) {
            (Some(query), Some(key)) => self.sees(live[query], live[key]),
            _ => key <= query,
        };
        let positions = (cached..self.context.len()).chain(live.iter().map(|&row| self.rows[row].position));
        let cached_for = |row: usize| if row < frozen { cached } else { cached + self.reused.len() };
        AttentionPlan {
            positions: positions.map(|position| position as u32).collect(),
            cached: (0..count).map(|row| cached_for(row) as u32).collect(),
            sees: (0..count * count).map(|cell| sees(cell / count, cell % count)).collect(),
            frozen,
        }
    }

    /// For several passes at once, whose contexts are each the start of one cached text.
    pub fn plan_side_by_side(passes: &[Self]) -> AttentionPlan {
        let rows =
            passes.iter().enumerate().flat_map(|(pass, laid_out)| (0..laid_out.rows.len()).map(move |row| (pass, row)));
        let rows: Vec<_> = rows.collect();
        let kind = |&(pass, query): &(usize, usize)| {
            rows.iter().map(move |&(other, key)| other == pass && passes[pass].sees(query, key))
        };
        AttentionPlan {
            positions: rows.iter().map(|&(pass, row)| passes[pass].rows[row].position as u32).collect(),
            cached: rows.iter().map(|&(pass, _)| passes[pass].context.len() as u32).collect(),
            sees: rows.iter().flat_map(kind).collect(),
            frozen: 0,
        }
    }
}
