//! What the screens are drawn from. All text that the program did not write passes through `clipped`, `wrapped` or
//! a `Page`, which make control characters harmless.

pub mod colours;
pub mod highlight;
mod line_editor;
mod page;
mod panes;
pub mod theme;
mod turn;

pub use line_editor::{Completions, LineEditor};
pub use page::Page;
pub use panes::*;
pub use turn::turn;
