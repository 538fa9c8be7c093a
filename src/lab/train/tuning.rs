//! Fine-tunes on a user's own steps, and scores held-out ones before and after.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};

use super::routine::without_routine;
use super::sharpening::Sharpening;
use super::student::Student;
use super::{AdapterDesign, Corpus, Length, Lesson, Recipe, Training, TrainingRun, corpus, lessons_in};
use crate::data::formats::export::split_of;
use crate::data::formats::steps::log_of;
use crate::data::learning::{Depth, Given, Learned, Start};
use crate::lab::eval::recorded::{self, Episode};
use crate::lab::eval::{Case, Evaluator, Repeats, Report};
use crate::lab::observer::Observer;
use crate::model::adapter::Objective;
use crate::model::loader::ModelChoice;
use crate::prompt::budget::Cost;
use crate::sim::episode::Settings;
use crate::sim::scenario::Scenario;
use crate::sim::text::{check_writable, counted, write_new};
use crate::sim::world::Grounding;

pub const USUAL_HOLD_OUT: u32 = 20;
pub const USUAL_CASES: u16 = 100;
const BATCH: usize = 6;
/// About three passes over the user's lessons.
const STEPS_PER_LESSON: u64 = 2;
const MAX_STEPS: u64 = 2000;

#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    Supervised,
    /// Supervised, with no generated lessons to keep up what the adapter knew.
    Specialising,
    Sharpening,
}

impl Method {
    pub fn usual_rate(self) -> f64 {
        match self {
            Self::Supervised => 3e-4,
            Self::Specialising => 6e-4,
            Self::Sharpening => 5e-5,
        }
    }
}

pub struct Tuning {
    pub method: Method,
    /// `None` keeps the adapter's own.
    pub objective: Option<Objective>,
    pub out: PathBuf,
    /// Where to write a scenario that stands in for the learned episodes' environment.
    pub scenario: Option<PathBuf>,
    /// How much of that scenario is learned, and so need not be trained on.
    pub depth: Depth,
    /// `None` goes by the number of lessons.
    pub length: Option<Length>,
    /// Per cent of the trajectories.
    pub hold_out: u32,
    pub cases: u16,
    pub rate: f64,
    pub resume: bool,
    pub settings: Settings,
}

pub struct Tuned {
    pub training: Training,
    pub steps_learned: usize,
    pub before: Report,
    pub after: Report,
}

impl Tuning {
    /// So that a mistaken path is found before the episodes are read.
    pub fn check(&self) -> Result<()> {
        check_writable(&self.out)?;
        let taken = self.scenario.as_ref().filter(|path| path.exists() && !self.resume);
        taken.map_or(Ok(()), |path| Err(anyhow!("{} exists already; choose another name", path.display())))
    }

    pub fn run(&self, episodes: Vec<Episode>, model: &ModelChoice, observer: &mut dyn Observer) -> Result<Tuned> {
        let seed = self.settings.sampler.seed;
        let (mut learned, mut held_out) = self.split(episodes)?;
        let stand_in = self.scenario.as_ref().map(|_| stand_in(&learned, self.depth)).transpose()?;
        if let Some(stand_in) = stand_in.as_ref().filter(|stand_in| stand_in.has_rules()) {
            // With the logs' records known, no lesson would show how one is invented.
            let scenario = Arc::new(stand_in.scenario(Start::Unseen)?);
            let moved = |episodes: Vec<Episode>| {
                episodes.into_iter().map(|episode| episode.in_scenario(&scenario)).collect::<Result<_>>()
            };
            learned = moved(learned)?;
            held_out = moved(held_out)?;
            for line in stand_in.summary() {
                observer.note(line);
            }
        }
        let has_rules = learned.iter().all(|episode| episode.trajectory.scenario().is_learned());
        if !has_rules {
            learned = learned.into_iter().map(with_every_value_open).collect::<Result<_>>()?;
        }
        let vocab = super::vocab_of(model, observer)?;
        let cost = &|text: &str| vocab.encode(text).len();
        let mut repeats = Repeats::by_history(learned.iter().chain(&held_out));
        let lessons = without_routine(lessons_in(&learned, &mut repeats, cost)?);
        let steps_learned = repeats.distinct();
        let cases = recorded::cases(&held_out, repeats, self.cases.into(), seed)?;
        let grounding = if has_rules { Grounding::State } else { self.settings.grounding };
        let cases: Vec<_> = cases.into_iter().map(|case| Case { grounding, ..case }).collect();
        ensure!(!lessons.is_empty() || has_rules && stand_in.is_some(), "these steps leave the model nothing to write");
        ensure!(
            !cases.is_empty(),
            "every held-out step repeats one that is learned from; add trajectories, or try another --seed"
        );
        let length = self.length.unwrap_or(Length::Steps((STEPS_PER_LESSON * lessons.len() as u64).min(MAX_STEPS)));
        let recipe = Recipe { length, batch: BATCH, rate: self.rate, seed };
        let design = AdapterDesign { objective: self.objective, ..AdapterDesign::default() };
        let run = TrainingRun { recipe, design, out: &self.out, resume: self.resume };
        run.check()?;
        if let Some((path, stand_in)) = self.scenario.as_ref().filter(|path| !path.exists()).zip(stand_in) {
            write_new(path, stand_in.text(Start::Pooled, None)?.as_bytes())?;
        }
        if lessons.is_empty() {
            observer.note("the rules leave the model nothing to write, so the adapter is written as it was".into());
            write_new(&self.out, &Student::open(model, design, seed, observer)?.adapter.to_bytes()?)?;
            let training = Training { adapter: self.out.display().to_string(), steps: 0, seconds: 0.0, loss: None };
            let report = self.score(&cases, model, observer)?;
            return Ok(Tuned { training, steps_learned: 0, before: report.clone(), after: report });
        }
        observer.note(format!(
            "learning from {} of {}; scoring {}",
            counted(steps_learned, "step"),
            counted(learned.len(), "trajectory"),
            counted(cases.len(), "held-out step")
        ));

        let before = self.score(&cases, model, observer)?;
        let training = match self.method {
            Method::Supervised => run.run(&Corpus::of(with_generated(lessons, seed, cost)?)?, model, observer)?,
            Method::Specialising => run.run(&Corpus::of(lessons)?, model, observer)?,
            Method::Sharpening => {
                let seconds = if let Length::Seconds(seconds) = length { Some(seconds) } else { None };
                let sharpening = Sharpening { seconds, rate: self.rate, settings: &self.settings, out: &self.out };
                sharpening.run(&learned, model, observer)?
            }
        };
        let mut tuned = model.clone();
        tuned.adapter = Some(self.out.clone());
        Ok(Tuned { training, steps_learned, before, after: self.score(&cases, &tuned, observer)? })
    }

    /// Those to learn from, and those to hold out.
    fn split(&self, mut learned: Vec<Episode>) -> Result<(Vec<Episode>, Vec<Episode>)> {
        ensure!(
            learned.len() > 1,
            "tuning needs two trajectories or more, to hold one out; accept steps, or name logs"
        );
        let seed = self.settings.sampler.seed;
        let shares = [("train", 100 - self.hold_out), ("test", self.hold_out)];
        let mut held_out: Vec<_> =
            learned.extract_if(.., |episode| split_of(&episode.uid, seed, &shares) == 1).collect();
        // A handful of trajectories can all fall on one side.
        if held_out.is_empty() {
            held_out.extend(learned.pop());
        } else if learned.is_empty() {
            learned.extend(held_out.pop());
        }
        Ok((learned, held_out))
    }

    fn score(&self, cases: &[Case], model: &ModelChoice, observer: &mut dyn Observer) -> Result<Report> {
        let report = Evaluator::load(model, observer)?.evaluate(cases, &self.settings, observer)?;
        ensure!(!observer.is_interrupted(), "stopped while scoring");
        Ok(report)
    }
}

/// An imported log has the rules of the logs before it, but the adapter may be used where there are none.
fn with_every_value_open(episode: Episode) -> Result<Episode> {
    if !episode.trajectory.scenario().is_learned() {
        return Ok(episode);
    }
    let mut scenario = Scenario::clone(episode.trajectory.scenario());
    scenario.grounding = None;
    episode.in_scenario(&Arc::new(scenario))
}

fn stand_in(episodes: &[Episode], depth: Depth) -> Result<Learned> {
    let given = Given::of_inferred(episodes.iter().map(|episode| &**episode.trajectory.scenario()))?;
    let logs: Vec<_> = episodes.iter().map(|episode| log_of(episode.trajectory.nodes())).collect();
    Learned::from_logs(&logs, given, depth)
}

/// Generated lessons fill a third of each batch, so that what the user's steps never show is not forgotten.
fn with_generated(mut lessons: Vec<Lesson>, seed: u64, cost: Cost) -> Result<Vec<Lesson>> {
    let from_logs = lessons.len();
    for world in 0.. {
        if 2 * lessons.len() >= 3 * from_logs {
            break;
        }
        lessons.extend(corpus::lessons(seed, world, corpus::Mix::Mechanics, cost)?);
    }
    Ok(lessons)
}
