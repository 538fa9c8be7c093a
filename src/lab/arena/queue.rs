//! The model's thread, behind a queue that says at once when it is too long. Steps that wait together share passes.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use anyhow::Result;
use tokio::sync::oneshot;

use super::Refusal;
use crate::prompt::{WorldModel, finish_all};
use crate::sim::episode::plan::{PausedStep, Plan};
use crate::sim::episode::{Observation, Step};

/// Clients give up after a minute. A step is refused if the wait looks longer than the first, and turned away
/// unanswered if it then proves longer than the second.
const EXPECTED_WAIT: Duration = Duration::from_secs(40);
const LONGEST_WAIT: Duration = Duration::from_secs(45);

type Played = Result<(Step, Observation), Refusal>;

struct Job {
    step: PausedStep,
    started: oneshot::Sender<()>,
    answer: oneshot::Sender<Played>,
    place: Place,
}

#[derive(Default)]
struct Load {
    /// Waiting or running.
    jobs: AtomicUsize,
    usual_step_ms: AtomicU64,
}

struct Place(Arc<Load>);

impl Drop for Place {
    fn drop(&mut self) {
        self.0.jobs.fetch_sub(1, Relaxed);
    }
}

#[derive(Clone)]
pub struct ModelQueue {
    jobs: mpsc::Sender<Job>,
    load: Arc<Load>,
    capacity: usize,
}

impl ModelQueue {
    /// Returns once `load` has made the model, on the thread that keeps it.
    pub fn start<M>(capacity: usize, load: impl FnOnce() -> Result<M> + Send + 'static) -> Result<Self>
    where
        M: std::ops::DerefMut<Target = dyn WorldModel>,
    {
        let (jobs, waiting) = mpsc::channel::<Job>();
        let (report, loaded) = mpsc::channel();
        std::thread::Builder::new().name("model".into()).spawn(move || match load() {
            Ok(mut model) => {
                let _ = report.send(Ok(()));
                for first in &waiting {
                    answer([first].into_iter().chain(waiting.try_iter()), &mut *model);
                }
            }
            Err(error) => drop(report.send(Err(error))),
        })?;
        loaded.recv()?.map(|()| Self { jobs, load: Arc::default(), capacity })
    }

    /// Blocks until all are done. They go in one at a time, so that a long job never crowds out the agents' steps.
    pub fn finish_all(&self, plans: Vec<Result<Plan>>) -> Vec<Result<(Step, Observation)>> {
        let finish = |plan: Result<Plan>| match plan? {
            Plan::Finished(played) => Ok(*played),
            Plan::Asks(step) => {
                Ok(tokio::runtime::Builder::new_current_thread().enable_time().build()?.block_on(self.ask(step))?)
            }
        };
        plans.into_iter().map(finish).collect()
    }

    pub(super) async fn ask(&self, step: PausedStep) -> Played {
        let ahead = self.load.jobs.fetch_add(1, Relaxed);
        let place = Place(self.load.clone());
        let wait = Duration::from_millis(self.load.usual_step_ms.load(Relaxed).saturating_mul(ahead as u64));
        let busy = || Refusal::Busy(format!("the model is busy with {ahead} other steps; try again shortly"));
        if ahead >= self.capacity || wait > EXPECTED_WAIT {
            return Err(busy());
        }
        let (started, start) = oneshot::channel();
        let (answer, answered) = oneshot::channel();
        let gone = || Refusal::Failed("the model has stopped".into());
        self.jobs.send(Job { step, started, answer, place }).map_err(|_| gone())?;
        tokio::time::timeout(LONGEST_WAIT, start).await.map_err(|_| busy())?.map_err(|_| gone())?;
        answered.await.map_err(|_| gone())?
    }
}

/// Answers one batch of the jobs whose callers are still there.
fn answer(jobs: impl Iterator<Item = Job>, model: &mut dyn WorldModel) {
    let start = |job: Job| job.started.send(()).is_ok().then_some((job.step, (job.answer, job.place)));
    let (steps, callers): (Vec<_>, Vec<_>) = jobs.filter_map(start).take(model.batch_size()).unzip();
    let Some((_, Place(load))) = callers.first() else { return };
    let began = Instant::now();
    let watch = &mut |index: usize, _, _| match callers[index].0.is_closed() {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    };
    let finish = || finish_all(steps.into_iter().map(|step| Ok(Plan::Asks(step))).collect(), model, watch);
    // A bug must not end the episodes that come after.
    let mut results = catch_unwind(AssertUnwindSafe(finish)).unwrap_or_default().into_iter();
    let usual = load.usual_step_ms.load(Relaxed);
    let taken = began.elapsed().as_millis() as u64 / callers.len() as u64;
    // A long queue is answered in full batches, and a smaller one overstates what a step then takes.
    if callers.len() == model.batch_size() || taken < usual {
        load.usual_step_ms.store(if usual == 0 { taken } else { (4 * usual + taken) / 5 }, Relaxed);
    }
    for (answer, place) in callers {
        drop(place);
        let played = results.next().map(|played| played.map_err(Refusal::failed));
        let _ = answer.send(played.unwrap_or_else(|| Err(Refusal::Failed("the model failed".into()))));
    }
}
