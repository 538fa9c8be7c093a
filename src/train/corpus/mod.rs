//! Generates lessons from a seed: invented worlds, played through the same engine as a user's scenario.
//!
//! Nothing here reads a file. The built-in scenarios and all evaluation data stay out of the corpus.

mod dice;
mod phrases;
mod player;
mod values;
mod words;
mod world;

use anyhow::{Context, Result};

use super::Lesson;

pub use dice::Dice;
pub use values::text_of;
pub use world::{Play, Purpose, World};

/// The lessons of one world. The same seed and number always give the same ones.
pub fn lessons(seed: u64, number: u64) -> Result<Vec<Lesson>> {
    let mut dice = Dice::new(seed, number);
    let world = World::new(&mut dice);
    world.and_then(|world| player::play(&world, dice)).with_context(|| format!("world {number} of seed {seed}"))
}
