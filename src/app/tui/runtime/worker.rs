//! The model's thread. It loads the model, then takes one step at a time and sends back each frame.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use tokio::sync::mpsc::UnboundedSender;

use super::tuner::Tuner;
use crate::app::tui::event::{DealJob, Event, ModelStatus, Notice, ProbeJob, StepJob};
use crate::lab::probe::{self, NamedModel};
use crate::lab::tasks::{Dealer, Hazards, finishing};
use crate::model::loader::{LazyModel, Loading, ModelChoice};
use crate::prompt::{Progress, take_step};
use crate::sim::episode::Settings;
use crate::sim::scenario::Scenario;

const DOWNLOAD_REPORTS: Duration = Duration::from_millis(100);
const NO_JOB: u64 = 0;

enum WorkerRequest {
    Load,
    Step(Box<StepJob>),
    Probe(Box<ProbeJob>),
    Deal(DealJob),
    SwitchAdapter(Option<PathBuf>),
    SwitchModel(NamedModel),
    /// It passes through here to learn which model is in use.
    Tune(Box<Tuner>),
}

pub struct Worker {
    jobs: mpsc::Sender<WorkerRequest>,
    /// Any other job stops at its next step.
    wanted: Arc<AtomicU64>,
}

impl Worker {
    pub fn start(choice: ModelChoice, events: UnboundedSender<Event>) -> std::io::Result<Self> {
        let (jobs, queue) = mpsc::channel();
        let wanted = Arc::new(AtomicU64::new(NO_JOB));
        let watched = wanted.clone();
        std::thread::Builder::new().name("model".into()).spawn(move || serve(&choice, &queue, &watched, &events))?;
        Ok(Self { jobs, wanted })
    }

    pub fn run(&self, job: Box<StepJob>) {
        self.wanted.store(job.id, Ordering::Relaxed);
        // The thread only ends with the process.
        let _ = self.jobs.send(WorkerRequest::Step(job));
    }

    pub fn probe(&self, job: Box<ProbeJob>) {
        self.wanted.store(job.id, Ordering::Relaxed);
        let _ = self.jobs.send(WorkerRequest::Probe(job));
    }

    pub fn deal(&self, job: DealJob) {
        let _ = self.jobs.send(WorkerRequest::Deal(job));
    }

    pub fn switch_model(&self, named: NamedModel) {
        let _ = self.jobs.send(WorkerRequest::SwitchModel(named));
    }

    pub fn tune(&self, tuner: Tuner) {
        let _ = self.jobs.send(WorkerRequest::Tune(Box::new(tuner)));
    }

    pub fn load(&self) {
        let _ = self.jobs.send(WorkerRequest::Load);
    }

    pub fn switch_adapter(&self, file: Option<PathBuf>) {
        let _ = self.jobs.send(WorkerRequest::SwitchAdapter(file));
    }

    pub fn cancel(&self) {
        self.wanted.store(NO_JOB, Ordering::Relaxed);
    }
}

/// The last dealer is used again if it is this scenario's.
fn deal(last: &mut Option<Dealer>, job: &DealJob, model: &mut LazyModel) -> anyhow::Result<Arc<Scenario>> {
    let dealer = match last.take().filter(|dealer| Arc::ptr_eq(dealer.scenario(), job.scenario.undealt())) {
        Some(dealer) => dealer,
        None => Dealer::new(&job.scenario, &Settings::default(), Hazards::default())?,
    };
    Ok(last.insert(dealer).deal(job.seed, &mut finishing(model))?.scenario)
}

fn serve(
    choice: &ModelChoice,
    jobs: &mpsc::Receiver<WorkerRequest>,
    wanted: &AtomicU64,
    events: &UnboundedSender<Event>,
) {
    let send = |event| drop(events.send(event));
    let mut reported = None::<Instant>;
    let mut reading = ModelStatus::Loading;
    let mut model = LazyModel::new(choice, move |loading| match loading {
        Loading::Needs(estimate) => {
            reading = ModelStatus::Needs(estimate);
            send(Event::Model(reading.clone()));
        }
        Loading::Fetching(download) if download.done == download.total => send(Event::Model(reading.clone())),
        Loading::Fetching(_) if reported.is_some_and(|reported| reported.elapsed() < DOWNLOAD_REPORTS) => {}
        Loading::Fetching(download) => {
            reported = Some(Instant::now());
            send(Event::Model(ModelStatus::Downloading(download)));
        }
    });
    let load = |model: &LazyModel| match model.load().as_ref() {
        Ok(model) => [Event::Identified(model.identity()), Event::Model(ModelStatus::Ready)].into_iter().for_each(send),
        Err(error) => send(Event::Model(ModelStatus::Failed(format!("{error:#}")))),
    };
    let go_on =
        |job| if wanted.load(Ordering::Relaxed) == job { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    let mut has_tried = false;
    let mut dealer = None;
    for job in jobs {
        if !std::mem::replace(&mut has_tried, true) || model.forget_failure() {
            send(Event::Model(ModelStatus::Loading));
            load(&model);
        }
        // Its pool holds what the last model invented.
        dealer.take_if(|_| matches!(job, WorkerRequest::SwitchModel(_) | WorkerRequest::SwitchAdapter(_)));
        let job = match job {
            WorkerRequest::Load => continue,
            WorkerRequest::Step(job) => job,
            WorkerRequest::Deal(job) => {
                let dealt = deal(&mut dealer, &job, &mut model);
                send(dealt.map_or_else(|error| Event::Notice(error.into()), Event::Dealt));
                continue;
            }
            WorkerRequest::Tune(tuner) => {
                let choice = model.choice().clone();
                std::thread::spawn(move || tuner.run(&choice));
                continue;
            }
            WorkerRequest::Probe(job) => {
                let mut reported = None;
                let mut watch = |done, parts| {
                    if reported.replace((done, parts)) != Some((done, parts)) {
                        send(Event::Probing { job: job.id, done, parts });
                    }
                    go_on(job.id)
                };
                let answer = probe::ask(&job.subject, &job.probe, &mut model, &mut watch);
                // Loading a rival has changed the status.
                load(&model);
                send(Event::Probed { job: job.id, answer: Box::new(answer.map_err(|error| format!("{error:#}"))) });
                continue;
            }
            WorkerRequest::SwitchModel(NamedModel { model: named, adapter }) => {
                let name = named.as_ref().map_or("the default model".into(), |named| named.display().to_string());
                send(Event::Model(ModelStatus::Loading));
                let switched = model.switch_model(named, adapter).map(|()| {
                    let adapter = model.load().as_ref().ok().and_then(|model| model.identity().adapter);
                    Notice::Info(format!(
                        "next call: {name}, with {}",
                        adapter.map_or("no adapter".into(), |digest| format!("adapter {digest}"))
                    ))
                });
                load(&model);
                send(Event::Notice(switched.unwrap_or_else(Notice::from)));
                continue;
            }
            WorkerRequest::SwitchAdapter(file) => {
                let name = file.as_ref().map_or("the shipped adapter".into(), |file| file.display().to_string());
                let switched = model.switch_adapter(file).map(|()| Notice::Info(format!("next call: {name}")));
                load(&model);
                send(Event::Notice(switched.unwrap_or_else(Notice::from)));
                continue;
            }
        };
        if go_on(job.id).is_break() {
            continue;
        }
        let mut watch = |stage, progress| {
            if !matches!(progress, Progress::Reading) {
                send(Event::Progress { job: job.id, stage, progress });
            }
            go_on(job.id)
        };
        let result = take_step(&job.episode_state, &job.action, &job.settings, &mut model, &mut watch);
        send(Event::Finished { job: job.id, result: Box::new(result.map_err(|error| format!("{error:#}"))) });
    }
}
