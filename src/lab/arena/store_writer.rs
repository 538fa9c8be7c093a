//! Saves episodes on a thread of its own, so that no step waits for the disk.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;

use anyhow::Result;

use super::Refusal;
use crate::data::store::{Journal, Store};
use crate::sim::episode::Trajectory;

const MAX_UNSAVED: usize = 256;
const RETRY: Duration = Duration::from_secs(1);

enum WriterRequest {
    Save(Arc<Mutex<Journal>>, Box<Trajectory>),
    Flush(mpsc::Sender<Option<String>>),
}

#[derive(Default)]
struct Backlog {
    steps: AtomicUsize,
    failure: Mutex<Option<String>>,
}

pub struct StoreWriter {
    requests: mpsc::Sender<WriterRequest>,
    backlog: Arc<Backlog>,
}

impl StoreWriter {
    pub fn start(mut store: Store) -> Result<Self> {
        let ((requests, waiting), backlog) = (mpsc::channel(), Arc::<Backlog>::default());
        let own = backlog.clone();
        std::thread::Builder::new().name("store-writer".into()).spawn(move || {
            // What failed to be saved stays here, and is tried again.
            let mut owed = std::collections::VecDeque::new();
            loop {
                let request =
                    if owed.is_empty() { waiting.recv().map_err(Into::into) } else { waiting.recv_timeout(RETRY) };
                let prompts = match request {
                    Ok(WriterRequest::Save(journal, trajectory)) => {
                        owed.push_back((journal, trajectory));
                        None
                    }
                    Ok(WriterRequest::Flush(prompts)) => Some(prompts),
                    Err(mpsc::RecvTimeoutError::Timeout) => None,
                    Err(mpsc::RecvTimeoutError::Disconnected) => return,
                };
                let mut failure = None;
                while let (None, Some((journal, trajectory))) = (&failure, owed.front()) {
                    let saved =
                        store.save(&mut journal.lock().unwrap_or_else(PoisonError::into_inner), trajectory, None);
                    failure = saved.err().map(|error| format!("{error:#}"));
                    if failure.is_none() {
                        owed.pop_front();
                        own.steps.fetch_sub(1, Relaxed);
                    }
                }
                own.failure.lock().unwrap_or_else(PoisonError::into_inner).clone_from(&failure);
                prompts.into_iter().for_each(|prompts| drop(prompts.send(failure.clone())));
            }
        })?;
        Ok(Self { requests, backlog })
    }

    /// No step is taken that could not be kept.
    pub(super) fn check(&self) -> Result<(), Refusal> {
        match self.backlog.failure.lock().unwrap_or_else(PoisonError::into_inner).clone() {
            Some(failure) => Err(Refusal::Failed(failure)),
            None if self.backlog.steps.load(Relaxed) >= MAX_UNSAVED => {
                Err(Refusal::Busy("the store is catching up".into()))
            }
            None => Ok(()),
        }
    }

    pub(super) fn save(&self, journal: &Arc<Mutex<Journal>>, trajectory: &Trajectory) {
        self.backlog.steps.fetch_add(1, Relaxed);
        // The thread ends only when this is dropped.
        let _ = self.requests.send(WriterRequest::Save(journal.clone(), Box::new(trajectory.clone())));
    }

    pub(super) fn flush(&self) -> Result<()> {
        let (prompts, answer) = mpsc::channel();
        let _ = self.requests.send(WriterRequest::Flush(prompts));
        answer.recv()?.map_or(Ok(()), |failure| Err(anyhow::anyhow!(failure)))
    }
}
