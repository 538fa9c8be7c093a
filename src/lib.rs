//! A terminal playground in which a masked diffusion language model plays an agent's environment.
//!
//! The supported interface is the `maskworld` command and its file formats, so this library exports
//! only its entry point. `docs/architecture.md` maps the modules.

mod agent;
mod arena;
mod canvas;
mod cli;
mod denoise;
mod episode;
mod eval;
mod formats;
#[cfg(test)]
mod fuzz;
mod json;
mod loader;
mod model;
mod probe;
mod rank;
mod rating;
mod remote;
mod replies;
mod scenario;
mod serve;
mod steer;
mod store;
mod text;
mod train;
mod tui;
mod world;

pub use cli::main;
