//! The playground: state, one event enum, a pure update and a pure view.
//!
//! Each screen has a folder in `screens`, and `app` is the frame around the one in front. Only `runtime`, and
//! `curation` when it calls that, do anything outside memory. The model has its own thread, so keys never wait for it.

mod app;
mod curation;
mod event;
mod runtime;
mod screens;
#[cfg(test)]
mod tests;
mod widgets;

pub use app::Preferences;
pub use curation::{RatingMode, RatingQueue};
pub use runtime::{Listen, Opening, Start, run};
pub use screens::keys::Keymap;
pub use screens::{EpisodesScreen, LibraryScreen, RatingScreen, ReportScreen, Screen};
pub use widgets::colours::{Colour, Colours, Hue, Theme};
