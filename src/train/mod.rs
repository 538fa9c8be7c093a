//! The corpus generator and the trainer that fits an adapter to it.

mod checkpoint;
pub mod corpus;
pub mod example;
mod exported;
mod lesson;
mod optimiser;
#[cfg(test)]
mod tests;
mod trainer;

pub use lesson::{Corpus, Lesson};
pub use trainer::{Length, Recipe, Trainer, Workers};
