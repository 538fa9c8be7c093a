//! Styles by meaning. Only the terminal's own palette is used, so light and dark themes both work,
//! and everything that a colour says is also said by a letter or a symbol.

use ratatui::style::{Color, Modifier, Style};

use crate::sim::canvas::Source;
use crate::sim::canvas::pass_map::Confidence;

pub const PLAIN: Style = Style::new();
pub const QUIET: Style = Style::new().add_modifier(Modifier::DIM);
pub const STRONG: Style = Style::new().add_modifier(Modifier::BOLD);
pub const FOCUS: Style = STRONG.fg(Color::Cyan);
pub const CURSOR: Style = Style::new().add_modifier(Modifier::REVERSED);
pub const GOOD: Style = Style::new().fg(Color::Green);
pub const BAD: Style = Style::new().fg(Color::Red);
pub const STEERED: Style = Style::new().fg(Color::Magenta);
pub const MASK: Style = Style::new().fg(Color::Yellow);
pub const UNSURE: Style = Style::new().add_modifier(Modifier::UNDERLINED);
pub const CHOSEN: Style = CURSOR.add_modifier(Modifier::BOLD).add_modifier(Modifier::UNDERLINED);
pub const DIFFERENT: Style = CURSOR.fg(Color::LightBlue);
/// Every anchor is a block, in any theme, and the model's text never is.
pub const ANCHOR: Style = CURSOR.add_modifier(Modifier::DIM);
/// The tokens of the latest pass, and of the one before.
pub const NEW: Style = MASK.add_modifier(Modifier::BOLD);
pub const FADING: Style = MASK;
pub const FORCED: Style = UNSURE.add_modifier(Modifier::ITALIC);
pub const WRONG: Style = BAD.add_modifier(Modifier::REVERSED);

/// A source's letter in the gutter, its name, and its style.
pub fn source(source: Source) -> (char, &'static str, Style) {
    match source {
        Source::Schema => (' ', "schema", ANCHOR),
        Source::State => ('S', "state", CURSOR.fg(Color::Cyan)),
        Source::Directive => ('D', "directive", CURSOR.fg(Color::Magenta)),
        Source::User => ('U', "user", CURSOR.fg(Color::Green)),
        Source::Model => ('M', "model", PLAIN),
        Source::Recorded => ('R', "recorded", PLAIN),
    }
}

pub fn confidence(confidence: Confidence) -> Style {
    match confidence {
        Confidence::Sure => GOOD.add_modifier(Modifier::BOLD),
        Confidence::Likely => MASK,
        Confidence::Unsure => BAD.patch(UNSURE),
    }
}

/// From 0, which is cold, to 1.
pub fn heat(level: f32) -> Style {
    // Most tokens are cold, so they stay plain and the few others stand out.
    const SCALE: [Style; 5] =
        [PLAIN, CURSOR.fg(Color::Cyan), CURSOR.fg(Color::Green), CURSOR.fg(Color::Yellow), CURSOR.fg(Color::Red)];
    SCALE[((level * 5.0) as usize).min(4)]
}
