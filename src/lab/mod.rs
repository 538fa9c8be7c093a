//! What is done with a model and a simulation together: training, evaluation, probes, agents and ranking.
//!
//! Knows nothing of terminals or routes.

pub mod agent;
pub mod arena;
pub mod eval;
pub mod judge;
pub mod probe;
pub mod rank;
pub mod regression;
pub mod sweep;
pub mod train;
