//! Puts a step's questions to a model, and reads its answers.
//!
//! A [`Layout`] words a question as a [`Request`], within budgets that it counts in the model's own tokens. The `driver`
//! hands requests to a [`WorldModel`] until the step is finished. Lessons are worded by the same layouts, in `alignment`.

mod alignment;
pub mod briefing;
pub mod budget;
pub mod context;
mod driver;
pub mod excerpt;
mod history;
pub mod layout;
mod named;
mod placeholder;
#[cfg(test)]
mod tests;
mod text;
mod world_model;

pub use alignment::Alignment;
pub use driver::{finish_all, take_step, take_step_unwatched};
pub use layout::{Layout, Request};
pub use placeholder::Placeholder;
pub use text::{ChatMessage, ChatRole, Passage, Prompt, Scope};
pub use world_model::{
    BatchWatch, Cancelled, Filled, Inside, LayerView, Prediction, Progress, Score, ScoredToken, SeenAs, SeenToken,
    View, Watch, WorldModel,
};
