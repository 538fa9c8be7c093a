//! What is done with a model and a simulation together: training, evaluation, probes, agents, ranking and recording.
//!
//! Knows nothing of terminals or routes.

pub mod agent;
pub mod arena;
pub mod authoring;
pub mod bench;
pub mod eval;
pub mod judge;
pub mod junit;
mod line_process;
pub mod observer;
mod plot;
pub mod probe;
mod process_group;
pub mod rank;
pub mod record;
pub mod regression;
pub mod sweep;
pub mod tasks;
pub mod token_table;
pub mod train;
