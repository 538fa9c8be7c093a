//! `maskworld corpus`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::episodes::in_logs;
use super::progress::Console;
use crate::data::learning::Depth;
use crate::lab::eval::Repeats;
use crate::lab::train::corpus::{self, Blend, CorpusRng, LabelledLesson, Mix};
use crate::lab::train::{episodes, lessons_in, vocab_of};
use crate::model::loader::ModelChoice;
use crate::prompt::budget::Cost;
use crate::sim::text::{counted, printable};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("sources").multiple(true).args(["episodes", "logs"]))]
pub struct CorpusArguments {
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many worlds to invent; each gives about twenty lessons
    #[arg(long, default_value_t = 1000, conflicts_with = "sources")]
    worlds: u64,
    /// Which kinds of generated lesson there are most of [default: broad, or mechanics with --episodes or --logs]
    #[arg(long, value_enum, ignore_case = true)]
    mix: Option<Mix>,
    /// YAML or JSONL files of episodes to learn from, or folders of them
    #[arg(long, value_name = "PATH", num_args = 1..)]
    episodes: Vec<PathBuf>,
    /// Logs to learn from as well, in any format that `import` reads
    #[arg(long, value_name = "FILE", num_args = 1..)]
    logs: Vec<PathBuf>,
    /// With --episodes or --logs, the share of generated lessons
    #[arg(long, value_name = "PERCENT", default_value_t = 25, requires = "sources")]
    #[arg(value_parser = clap::value_parser!(u8).range(..100))]
    generated: u8,
    #[command(flatten)]
    model: ModelChoice,
}

pub fn write_corpus(arguments: &CorpusArguments, out: &mut impl Write) -> Result<()> {
    let vocab = vocab_of(&arguments.model, &mut Console::new())?;
    let cost = &|text: &str| vocab.encode(text).len();
    if !arguments.episodes.is_empty() || !arguments.logs.is_empty() {
        return blend(arguments, cost)?.iter().try_for_each(|lesson| write_line(lesson, out));
    }
    for world in 0..arguments.worlds {
        for lesson in corpus::lessons(arguments.seed, world, arguments.mix.unwrap_or_default(), cost)? {
            write_line(&LabelledLesson::generated(lesson), out)?;
        }
    }
    Ok(())
}

fn blend(arguments: &CorpusArguments, cost: Cost) -> Result<Vec<LabelledLesson>> {
    let CorpusArguments { seed, mix, generated, .. } = *arguments;
    let mut rng = CorpusRng::for_blending(seed);
    let mut taught = episodes::lessons_in(&arguments.episodes, &mut rng, cost)?;
    // With no rules, every step is a lesson.
    for log in arguments.logs.chunks(1) {
        let lessons = lessons_in(&in_logs(log, None, Depth::Examples)?, &mut Repeats::default(), cost)?;
        taught.lessons.extend(lessons.into_iter().map(|(_, lesson)| LabelledLesson::logged(lesson)));
    }
    for cause in &taught.skipped {
        eprintln!("skipped {}", printable(cause));
    }
    ensure!(!taught.lessons.is_empty(), "the episodes gave no lessons");
    let from_episodes = taught.lessons.len();
    let skipped = counted(taught.skipped.len(), "step");
    let blend = Blend { seed, mix: mix.unwrap_or(Mix::Mechanics), generated_percent: generated.into() };
    let lessons = blend.with(taught.lessons, &mut rng, cost)?;
    eprintln!("{}, {from_episodes} from episodes; {skipped} skipped", counted(lessons.len(), "lesson"));
    Ok(lessons)
}

fn write_line(lesson: &LabelledLesson, out: &mut impl Write) -> Result<()> {
    Ok(writeln!(out, "{}", serde_json::to_string(lesson)?)?)
}
