//! The simulation: scenarios, canvases, state and effects, directives, checks, the step and the trajectory tree.
//!
//! Knows nothing of models, prompts, storage or terminals.

pub mod canvas;
pub mod chat_stream;
pub mod draft;
pub mod engine;
pub mod episode;

pub mod failure_signs;
pub mod json;
pub mod replies;
pub mod rest;
pub mod scenario;
pub mod screen;
pub mod search;
pub mod shell;
pub mod spec;
pub mod steer;
pub mod text;
pub mod world;
pub mod written_calls;
