//! `maskworld corpus`.

use std::io::Write;

use anyhow::Result;

use crate::lab::train::corpus;

#[derive(clap::Args)]
pub struct CorpusArguments {
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many worlds to invent; each gives about twenty lessons
    #[arg(long, default_value_t = 1000)]
    worlds: u64,
    /// Which kinds of lesson there are most of
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    mix: corpus::Mix,
}

pub fn write_corpus(arguments: &CorpusArguments, out: &mut impl Write) -> Result<()> {
    for world in 0..arguments.worlds {
        for lesson in corpus::lessons(arguments.seed, world, arguments.mix)? {
            writeln!(out, "{}", serde_json::to_string(&lesson)?)?;
        }
    }
    Ok(())
}
