//! The training loop. A run that is stopped and resumed ends with the same adapter as one that is not.

use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use anyhow::{Result, ensure};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::{Deserialize, Serialize};

use super::example::{Example, Gradient, examples};
use super::infill::{InfillExample, InfillTeacher};
use super::optimiser::{AdamW, schedule};
use super::{Corpus, checkpoint};
use crate::model::adapter::Objective;
use crate::model::chat::ChatTemplate;
use crate::model::denoise::reader::prefix::Prefix;
use crate::model::memory::PassageCache;
use crate::model::{Adapter, Network, Token, Vocab};

/// Enough for one world's rules, tools and recent records.
const CACHED_TOKENS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Length {
    Steps(u64),
    Seconds(f64),
}

impl Length {
    pub fn minutes(minutes: f64) -> Result<Self> {
        ensure!(minutes > 0.0 && minutes < 1e7, "--minutes must be above 0");
        Ok(Self::Seconds(60.0 * minutes))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    pub length: Length,
    pub batch: usize,
    pub rate: f64,
    pub seed: u64,
}

/// How far a run has come.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Position {
    recipe: Recipe,
    corpus: String,
    step: u64,
    seconds: f64,
    cursors: Vec<Cursor>,
}

/// A batch takes one example from each of several places in the corpus. Each place reads on in
/// order, so that a world's lessons share the context passes that its cache holds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Cursor {
    /// Keeps counting when the corpus wraps round, so that each pass masks differently.
    lesson: usize,
    example: usize,
}

/// One single-threaded pool for each core: whole examples side by side waste less than split products do.
pub struct Workers(Vec<ThreadPool>);

impl Workers {
    pub fn new() -> Result<Self> {
        let pools = (0..rayon::current_num_threads()).map(|_| ThreadPoolBuilder::new().num_threads(1).build());
        Ok(Self(pools.collect::<Result<_, _>>()?))
    }

    /// Results come back in the order of the jobs, whichever worker ran them.
    pub fn map<J: Send, R: Send>(&self, jobs: Vec<J>, work: impl Fn(J) -> R + Sync) -> Vec<R> {
        let (jobs, done) = (Mutex::new(jobs.into_iter().enumerate()), Mutex::new(Vec::new()));
        let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
        let drain = || {
            while let Some((index, job)) = next() {
                let result = work(job);
                done.lock().unwrap_or_else(PoisonError::into_inner).push((index, result));
            }
        };
        std::thread::scope(|scope| self.0.iter().for_each(|pool| drop(scope.spawn(|| pool.install(drain)))));
        let mut done = done.into_inner().unwrap_or_else(PoisonError::into_inner);
        done.sort_by_key(|&(index, _)| index);
        done.into_iter().map(|(_, result)| result).collect()
    }
}

enum AnyExample {
    Passages(Example),
    Infill(InfillExample),
}

/// The context passes that one place in the corpus has made lately.
struct ContextCache {
    passages: PassageCache,
    conversation: Prefix,
}

impl AnyExample {
    fn rows(&self) -> usize {
        match self {
            Self::Passages(example) => example.inputs.len(),
            Self::Infill(example) => example.rows(),
        }
    }

    fn gradient(
        &self,
        network: &Network,
        adapter: &Adapter,
        filler: Token,
        cache: &mut ContextCache,
    ) -> Result<Gradient> {
        let loss = match self {
            Self::Passages(example) => example.loss(network, adapter, filler, &mut cache.passages)?,
            Self::Infill(example) => example.loss(network, adapter, filler, &mut cache.conversation)?,
        };
        Gradient::of(&loss, adapter)
    }
}

pub struct Trainer<'a> {
    network: &'a Network,
    vocab: &'a Vocab,
    corpus: &'a Corpus,
    /// The adapter that the run began with.
    start: Adapter,
    optimiser: AdamW,
    position: Position,
    caches: Vec<ContextCache>,
    /// For an adapter that converts a decoder.
    teacher: Option<InfillTeacher<'a>>,
    workers: Workers,
}

impl<'a> Trainer<'a> {
    pub fn new(
        network: &'a Network,
        vocab: &'a Vocab,
        corpus: &'a Corpus,
        start: Adapter,
        recipe: Recipe,
    ) -> Result<Self> {
        let cursors = (0..recipe.batch)
            .map(|lane| Cursor { lesson: lane * corpus.lessons.len() / recipe.batch, example: 0 })
            .collect();
        let cache = |_| ContextCache { passages: PassageCache::new(CACHED_TOKENS), conversation: Prefix::default() };
        Ok(Self {
            teacher: None,
            optimiser: AdamW::new(start.values()?),
            caches: (0..recipe.batch).map(cache).collect(),
            position: Position { recipe, corpus: corpus.digest.clone(), step: 0, seconds: 0.0, cursors },
            workers: Workers::new()?,
            network,
            vocab,
            corpus,
            start,
        })
    }

    /// An adapter that converts a decoder reads each lesson as a conversation.
    pub fn with_template(self, template: &'a ChatTemplate) -> Self {
        let teacher =
            |objective| InfillTeacher { template, vocab: self.vocab, objective, automata: Default::default() };
        Self { teacher: self.start.infill().map(teacher), ..self }
    }

    pub fn resume(&mut self, path: &Path) -> Result<()> {
        let (mut optimiser, position) = checkpoint::read(path)?;
        // A run that began before adapters had a copy head goes on with an untrained one, which is all zeros.
        let headless: usize = self.start.tensors().iter().take(3).map(|tensor| tensor.elem_count()).sum();
        for values in [&mut optimiser.values, &mut optimiser.mean, &mut optimiser.variance] {
            if values.len() == headless {
                values.resize(self.optimiser.values.len(), 0.0);
            }
        }
        let (own, name) = (&self.position, path.display());
        ensure!(position.corpus == own.corpus, "{name} was made with another corpus");
        ensure!(
            position.recipe == own.recipe,
            "{name} was made with other settings: {}",
            crate::sim::json::spaced(&position.recipe)
        );
        let sizes = [&optimiser.values, &optimiser.mean, &optimiser.variance].map(Vec::len);
        ensure!(
            sizes == [self.optimiser.values.len(); 3] && position.cursors.len() == own.cursors.len(),
            "{name} was made for another model or rank; pass the --model that it began with, such as modernbert"
        );
        (self.optimiser, self.position) = (optimiser, position);
        Ok(())
    }

    pub fn save_checkpoint(&self, path: &Path) -> Result<()> {
        checkpoint::write(path, &self.optimiser, &self.position)
    }

    pub fn steps(&self) -> u64 {
        self.position.step
    }

    pub fn seconds(&self) -> f64 {
        self.position.seconds
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        match self.position.recipe.length {
            Length::Steps(steps) => self.position.step as f64 / steps as f64,
            Length::Seconds(seconds) => (self.position.seconds / seconds).min(1.0),
        }
    }

    pub fn adapter(&self) -> Result<Adapter> {
        let mut adapter = self.start.trainable(&self.optimiser.values)?;
        adapter.experience.examples += self.position.step * self.position.recipe.batch as u64;
        adapter.experience.seconds += self.position.seconds as u64;
        Ok(adapter)
    }

    /// Returns the batch's mean loss.
    pub fn step(&mut self) -> Result<f32> {
        let started = Instant::now();
        let adapter = self.start.trainable(&self.optimiser.values)?;
        let batch = (0..self.caches.len()).map(|lane| self.next_example(lane)).collect::<Result<Vec<_>>>()?;
        let mut jobs: Vec<_> = batch.iter().zip(&mut self.caches).collect();
        // Longest first, so that the workers finish together.
        jobs.sort_by_key(|(example, _)| std::cmp::Reverse(example.rows()));
        let (network, filler) = (self.network, self.vocab.filler);
        let (mut loss, mut sum) = (0.0, vec![0.0; self.optimiser.values.len()]);
        for gradient in self.workers.map(jobs, |(example, cache)| example.gradient(network, &adapter, filler, cache)) {
            let (gradient, share) = (gradient?, (batch.len() as f32).recip());
            loss += gradient.loss * share;
            sum.iter_mut().zip(&gradient.values).for_each(|(sum, value)| *sum += value * share);
        }
        let rate = self.position.recipe.rate * schedule(self.progress());
        ensure!(
            self.optimiser.update(&sum, self.position.step + 1, rate as f32),
            "training diverged; try a lower --rate"
        );
        self.position.step += 1;
        self.position.seconds += started.elapsed().as_secs_f64();
        Ok(loss)
    }

    fn next_example(&mut self, lane: usize) -> Result<AnyExample> {
        let objective =
            if self.network.config.architecture.is_encoder() { Objective::Diffusion } else { Objective::LeftToRight };
        let cursor = &mut self.position.cursors[lane];
        loop {
            let mut rng = ChaCha8Rng::seed_from_u64(self.position.recipe.seed);
            rng.set_stream((cursor.lesson as u64) << 12 | lane as u64);
            let lesson = &self.corpus.lessons[cursor.lesson % self.corpus.lessons.len()];
            if let Some(teacher) = &mut self.teacher {
                cursor.lesson += 1;
                return teacher.example(lesson, &mut rng).map(AnyExample::Infill);
            }
            if let Some(example) = examples(lesson, self.vocab, objective, &mut rng).into_iter().nth(cursor.example) {
                cursor.example += 1;
                return Ok(AnyExample::Passages(example));
            }
            *cursor = Cursor { lesson: cursor.lesson + 1, example: 0 };
        }
    }
}
