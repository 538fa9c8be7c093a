//! The playground: state, one event enum, a pure update and a pure view.
//!
//! Only `runtime` and what it calls (`curation`, `files`, `job_control`, `terminal`, `watcher`, `worker`) do anything outside
//! memory. The model has a thread of its own, so keys never wait for it.

mod app;
mod browser;
mod command;
mod complete;
mod curation;
mod desk;
mod event;
mod files;
mod guest;
#[cfg(unix)]
mod job_control;
mod keys;
mod library;
mod palette;
mod playback;
mod prompt;
mod rating;
mod report;
mod runtime;
mod session;
mod suggest;
mod terminal;
#[cfg(test)]
mod tests;
mod view;
mod watcher;
mod worker;

pub use app::Preferences;
pub use curation::Queue;
pub use keys::Keymap;
pub use runtime::{Listen, Opening, Start, run};
pub use view::{Colour, Colours, Hue, Theme};
