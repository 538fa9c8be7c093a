//! Trains on reward: the model answers steps that it has learned, and each reply moves by how it did beside the others.

mod contest;

use std::ops::ControlFlow;
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use contest::Contest;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::recorded::first_question;
use super::student::Student;
use super::{Corpus, Length, Lesson, Recipe, Trainer, Training};
use crate::lab::eval::recorded::{self, Episode};
use crate::lab::observer::Observer;
use crate::model::loader::ModelChoice;
use crate::prompt::{WorldModel, finish_all};
use crate::sim::episode::Settings;
use crate::sim::text::{counted, write_file};

const SAMPLES: u64 = 4;
/// The replies of a round all come from the adapter that it began with, so a long round learns from stale ones.
const STEPS_IN_ROUND: usize = 32;
const BATCH: usize = 4;

pub struct Sharpening<'a> {
    /// For sampling and training together. With none, each step is sampled once.
    pub seconds: Option<f64>,
    pub rate: f64,
    pub settings: &'a Settings,
    pub out: &'a Path,
}

impl Sharpening<'_> {
    pub fn run(&self, episodes: &[Episode], model: &ModelChoice, observer: &mut dyn Observer) -> Result<Training> {
        let seed = self.settings.sampler.seed;
        let started = Instant::now();
        let mut student = Student::open(model, Default::default(), seed, observer)?;
        let mut steps: Vec<_> =
            episodes.iter().flat_map(|episode| episode.calls.iter().map(move |&node| (episode, node))).collect();
        let mut is_open = Vec::new();
        for &(episode, node) in &steps {
            let case =
                recorded::case(&episode.trajectory, node)?.filter(|case| case.episode_state.scenario.is_learned());
            let question = case.map(|case| first_question(&case.episode_state, &case.action)).transpose()?;
            is_open.push(question != Some(None));
        }
        let mut is_open = is_open.into_iter();
        steps.retain(|_| is_open.next() == Some(true));
        ensure!(!steps.is_empty(), "these steps leave the model nothing to write");
        steps.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        let progress = |sampled: usize| match self.seconds {
            Some(seconds) => started.elapsed().as_secs_f64() / seconds,
            None => sampled as f64 / steps.len() as f64,
        };
        let mut latest = model.clone();
        latest.adapter = Some(self.out.into());
        write_file(self.out, &student.adapter.to_bytes()?)?;
        let mut sampled = 0;
        let mut updates = 0;
        // Learning takes time too. Until it has been timed, a lesson is taken to cost as much as sampling it did.
        let mut lesson_seconds = None;
        observer.begins();
        while progress(sampled) < 1.0 {
            let mut sampler = latest.load(&mut |loading| observer.loading(loading))?;
            let round = Instant::now();
            let mut lessons = Vec::new();
            let mut is_last = false;
            for _ in 0..STEPS_IN_ROUND {
                ensure!(!observer.is_interrupted(), "stopped; pass --adapter {} to carry on", self.out.display());
                let (episode, node) = steps[sampled % steps.len()];
                lessons.extend(self.lessons(episode, node, (sampled / steps.len()) as u64, &mut *sampler)?);
                sampled += 1;
                let message = format!("{} sampled, {}", counted(sampled, "step"), counted(updates, "update"));
                observer.advanced(progress(sampled).min(1.0), message);
                let to_learn =
                    lesson_seconds.map_or(round.elapsed().as_secs_f64(), |each: f64| each * lessons.len() as f64);
                is_last = progress(sampled) + self.seconds.map_or(0.0, |seconds| to_learn / seconds) >= 1.0;
                if is_last {
                    break;
                }
            }
            drop(sampler);
            let learning = Instant::now();
            let count = lessons.len();
            let is_overdue = || self.seconds.is_some_and(|seconds| started.elapsed().as_secs_f64() >= seconds);
            updates += self.learn(&mut student, lessons, &is_overdue)?;
            lesson_seconds = (count > 0).then(|| learning.elapsed().as_secs_f64() / count as f64).or(lesson_seconds);
            if is_last {
                break;
            }
        }
        let adapter = self.out.display().to_string();
        let seconds = started.elapsed().as_secs_f64();
        Ok(Training { adapter, steps: updates as u64, seconds, loss: None })
    }

    /// Each `lap` through the steps makes new draws.
    fn lessons(&self, episode: &Episode, node: usize, lap: u64, model: &mut dyn WorldModel) -> Result<Vec<Lesson>> {
        let Some(mut contest) = Contest::new(episode, node, &|text| model.cost(text))? else { return Ok(Vec::new()) };
        let mut settings = self.settings.clone();
        settings.sampler.temperature.get_or_insert(1.0);
        let plan = |sample| contest.case.plan(&Settings { attempt: lap * SAMPLES + sample, ..settings.clone() });
        let plans = (0..SAMPLES).map(plan).collect();
        for played in finish_all(plans, model, &mut |_, _, _| ControlFlow::Continue(())) {
            let (step, observation) = played?;
            contest.enter(&step, observation, &|text| model.cost(text))?;
        }
        Ok(contest.lessons())
    }

    /// One pass over the lessons. Returns how many updates that took.
    fn learn(&self, student: &mut Student, lessons: Vec<Lesson>, is_overdue: &dyn Fn() -> bool) -> Result<usize> {
        if lessons.is_empty() {
            return Ok(0);
        }
        let updates = lessons.len().div_ceil(BATCH);
        let batch = lessons.len().min(BATCH);
        let recipe = Recipe { length: Length::Steps(updates as u64), batch, rate: self.rate, seed: 0 };
        let corpus = Corpus::of(lessons)?;
        let mut trainer = Trainer::new(student, &corpus, recipe)?;
        let mut done = 0;
        while done < updates && (done == 0 || !is_overdue()) {
            trainer.step().map(drop)?;
            done += 1;
        }
        let adapter = trainer.adapter()?;
        drop(trainer);
        write_file(self.out, &adapter.to_bytes()?)?;
        student.adapter = adapter;
        Ok(done)
    }
}
