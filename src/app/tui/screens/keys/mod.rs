//! One table of keys handles them on every screen, and fills the key bar and the help.

mod binding;
mod key;
mod keymap;
mod usual;

pub use binding::{Binding, Intent, Layer};
pub use keymap::Keymap;
