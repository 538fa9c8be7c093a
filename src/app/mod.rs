//! The front ends. `cli` starts the other two, which know nothing of each other.

pub mod cli;
#[cfg(test)]
mod fuzz;
mod interrupt;
pub mod serve;
pub mod tui;
