//! A step that is taken again from the middle of an earlier run, with what the user has pinned there.

use serde::{Deserialize, Serialize};

use crate::sim::canvas::{Canvas, Cell, Piece, Prompt, PromptFormat};

/// Cells by piece.
pub type Held = Vec<(usize, Vec<Cell>)>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hold {
    pub outcome: Held,
    pub reply: Held,
    /// What the earlier run wrote: the rejected half of a preference pair.
    pub replaces: String,
}

pub fn apply(held: &Held, prompt: &mut Prompt, canvas: &mut Canvas) {
    for (piece, cells) in held {
        canvas.hold(*piece, Some(cells.clone()));
        if prompt.format == PromptFormat::Transcript {
            continue;
        }
        // A window cannot see a later one, so a whole value is named in every heading, as a directive's pin is.
        let is_whole = cells.iter().all(|cell| cell.as_ref().is_some_and(|word| word.pinned));
        if let (true, Some(Piece::Slot(slot))) = (is_whole, canvas.pieces.get(*piece)) {
            let text: String = cells.iter().flatten().map(|word| word.text.as_str()).collect();
            let quote = if canvas.is_quoted(*piece) { "\"" } else { "" };
            prompt.heading.insert_str(0, &format!("Pin: {}={quote}{text}{quote}\n", slot.path));
        }
    }
}
