//! Puts each real exchange in the store before anyone hears the reply.

use anyhow::Result;

use super::transcriber::{Totals, Transcriber, Transcript};
use super::{Opening, Reply};
use crate::data::formats::steps::recording;
use crate::data::store::{Journal, Store};
use crate::sim::episode::Trajectory;
use crate::sim::scenario::Action;

pub struct Recorder {
    store: Store,
    transcriber: Transcriber,
}

pub struct LiveEpisode {
    pub transcript: Transcript,
    trajectory: Trajectory,
    journal: Journal,
}

impl Recorder {
    pub fn new(store: Store, name: Option<String>) -> Self {
        Self { store, transcriber: Transcriber::new(name) }
    }

    pub fn totals(&mut self) -> &mut Totals {
        &mut self.transcriber.totals
    }

    /// Nothing is stored until its first step.
    pub fn begin(&mut self, opening: &Opening, label: String) -> Result<LiveEpisode> {
        let transcript = self.transcriber.begin(opening, label)?;
        Ok(LiveEpisode { trajectory: transcript.start.clone(), transcript, journal: Journal::default() })
    }

    pub fn add(&mut self, episode: &mut LiveEpisode, action: &Action, reply: &Reply) -> Result<()> {
        let LiveEpisode { transcript: Transcript { log, .. }, trajectory, journal } = episode;
        trajectory.add(trajectory.head(), self.transcriber.add(log, action, reply)?)?;
        let is_first = journal.id.is_none();
        self.store.save_recorded(journal, trajectory, &log.label, &recording(log))?;
        self.totals().trajectories += usize::from(is_first);
        self.totals().steps += 1;
        Ok(())
    }

    pub fn end(&mut self, episode: &LiveEpisode) -> Result<()> {
        self.transcriber.end(&episode.transcript.log)
    }
}
