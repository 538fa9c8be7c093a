//! What can happen to the playground, and what it can ask to have done.

use std::path::PathBuf;
use std::sync::Arc;

use crossterm::event::KeyEvent;
use ratatui::layout::{Position, Size};
use tokio::sync::oneshot;

use super::curation::{Query, StoreJob, StoreNews};
use crate::data::store::TrajectorySummary;
use crate::lab::agent::Ending;
use crate::lab::arena::{AgentCall, Refusal, Served};
use crate::lab::authoring::keep::SavedItem;
use crate::lab::probe::{Answer, NamedModel, Probe, Subject};
use crate::lab::record::by_hand::Standing;
use crate::lab::train::Length;
use crate::model::hardware::Estimate;
use crate::model::hub::Download;
use crate::prompt::Progress;
use crate::sim::canvas::Identity;
use crate::sim::episode::{Entry, EpisodeState, Observation, Settings, Stage, Step, Trajectory};
use crate::sim::scenario::built_in::Listing;
use crate::sim::scenario::{Action, Directive, Line, Scenario};

pub enum Event {
    Key(KeyEvent),
    Paste(String),
    Wheel {
        at: Position,
        rows: isize,
    },
    Resize(Size),
    /// Playback is due to show its next frame.
    Tick,
    Model(ModelStatus),
    /// The model that takes the next call.
    Identified(Identity),
    /// What has been typed in this scenario before, the oldest first.
    Recalled(Vec<String>),
    Progress {
        job: u64,
        stage: Stage,
        progress: Progress,
    },
    Finished {
        job: u64,
        result: Box<Result<(Step, Observation), String>>,
    },
    Probing {
        job: u64,
        done: usize,
        parts: usize,
    },
    Probed {
        job: u64,
        answer: Box<Result<Answer, String>>,
    },
    /// With the node to show.
    Opened(Box<Trajectory>, Option<usize>),
    /// The open scenario, with a task dealt for it.
    Dealt(Arc<Scenario>),
    Store(StoreNews),
    Edited(String),
    /// A line for the trajectory that has just been opened.
    Entered(Line),
    /// The scenario's file, or its state's, was written to.
    FileChanged,
    /// Another version of the open scenario, and what to say of it.
    Revised(Box<Scenario>, String),
    Armed(Vec<Directive>),
    /// With the scenario files in the current folder.
    Listed(Vec<TrajectorySummary>, Vec<Listing>),
    /// The URL at which outside agents can call.
    Listening(String),
    /// `Some` says why the last save failed.
    Saved(Option<String>),
    Notice(Notice),
    AgentCall(AgentCall),
    /// Starts or stops holding an agent's calls, or starts holding one tool's.
    Hold(Option<String>),
    AgentEnded(Ending),
    /// The trajectory on screen is a real environment's, from here on.
    RealEpisode(Standing),
    RealReply(Box<Result<(Entry, Standing), String>>),
    Tuning(TuningNews),
    /// What a signal or another thread calls for, whatever is on screen.
    Signal(Effect),
}

#[derive(Clone, Debug, PartialEq)]
pub enum ModelStatus {
    Downloading(Download),
    Loading,
    /// Loading, with what it will take.
    Needs(Estimate),
    Ready,
    Failed(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Info(String),
    Problem(String),
}

impl From<anyhow::Error> for Notice {
    fn from(error: anyhow::Error) -> Self {
        Self::Problem(format!("{error:#}"))
    }
}

pub struct StepJob {
    pub id: u64,
    pub episode_state: EpisodeState,
    pub action: Action,
    pub settings: Settings,
}

pub struct ProbeJob {
    pub id: u64,
    pub subject: Subject,
    pub probe: Probe,
}

pub struct DealJob {
    pub scenario: Arc<Scenario>,
    pub seed: u64,
}

pub enum RealJob {
    Reset,
    Call(Action),
}

pub enum TuneRequest {
    /// With no length, it goes by the number of lessons. While one runs, this only shows it.
    Start(Option<Length>),
    Stop,
}

pub enum TuningNews {
    Started,
    /// The user has asked to see it.
    Wanted,
    Advanced(f64, String),
    Loss(f32),
    Note(String),
    /// With the held-out figures, and what to do next.
    Ended(Vec<String>, Notice),
}

pub enum Effect {
    Real(RealJob),
    Tune(TuneRequest),
    Run(Box<StepJob>),
    Probe(Box<ProbeJob>),
    Deal(DealJob),
    SwitchModel(NamedModel),
    Cancel,
    Answer(oneshot::Sender<Result<Served, Refusal>>, Result<Served, Refusal>),
    Hold(Option<String>),
    /// Has the model at this endpoint play the agent; `None` stops it.
    Drive(Option<String>),
    /// `None` is the shipped one.
    SwitchAdapter(Option<PathBuf>),
    /// `revised` names a node whose revisions or decision changed.
    Save {
        revised: Option<usize>,
    },
    OpenScenario(String),
    /// Writes a scenario from this tool list, and opens it.
    Draft(PathBuf),
    Reopen(i64, Option<usize>),
    Store(StoreJob),
    Query(Query),
    Remember(String),
    Recall,
    Copy(String),
    EditText(String),
    Start(Box<Trajectory>),
    Enter(Line),
    List,
    File(FileJob),
    Suspend,
    /// Something else has used the terminal.
    Redraw,
    Quit,
}

/// Where there is no path, a free name in the current folder is used.
pub enum FileJob {
    Export(Option<PathBuf>),
    SaveScenario(Option<PathBuf>),
    SaveOverlay(Option<PathBuf>),
    Keep(SavedItem),
    /// The run of this node.
    Share(usize, Option<PathBuf>),
    /// A probe's.
    Answer(serde_json::Value),
    LayOver(PathBuf),
    Edit,
    /// Reads the scenario's file again, in case it has changed.
    Reload,
}
