//! What a key can mean, and where.

use std::borrow::Cow;

use super::key::Key;

/// A set of keys. Several are active at once, and the first that has a key gets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Picker,
    /// Beside the library's.
    Episodes,
    Library,
    Rating,
    /// All of those.
    Curation,
    Report,
    /// A filter, a note or tags are being typed.
    Field,
    Running,
    /// The tour is being given, and nothing is being typed.
    Tour,
    /// An agent's call waits for the user.
    Held,
    /// The cursor is on a token of the observation.
    Lens,
    /// A probe's answer.
    Panel,
    Palette,
    Typing,
    Line,
    Trajectory,
    Browser,
    Steering,
    Pane,
    /// Nothing is being typed, so symbols and arrows are free.
    Viewing,
    Playground,
    Everywhere,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Submit,
    Complete,
    Escape,
    Move(isize),
    Sideways(isize),
    Choose,
    Remove,
    NextPane,
    Steer,
    Command,
    Accept,
    Reject,
    Correct,
    Retry,
    Pause,
    Scrub(isize),
    Rewind,
    Skip,
    Speed(isize),
    SelectStep(isize),
    Page(isize),
    Grounding,
    Export,
    Edit,
    Leave,
    NewScenario,
    OpenLibrary,
    OpenRating,
    OpenEpisodes,
    Sort,
    SelectAll,
    Guidelines,
    Copy,
    KeepAnswer,
    ExportAnswer,
    Search,
    Tag,
    Note,
    Score(u8),
    Undo,
    Lens,
    Palette,
    Select,
    Heat,
    Remask,
    Pin,
    Resume,
    Fork,
    Release,
    Inside,
    OpenTour,
    NextStop,
    LeaveTour,
    /// Runs this `:` command.
    Run(&'static str),
    /// Starts the line with this.
    Begin(&'static str),
    Help,
    Suspend,
    Quit,
}

impl Intent {
    /// As a config file names it.
    pub fn name(self) -> String {
        let either = |by: isize, back: &str, on: &str| if by < 0 { back } else { on }.to_owned();
        match self {
            Self::Move(by) => either(by, "up", "down"),
            Self::Sideways(by) => either(by, "left", "right"),
            Self::Scrub(by) => either(by, "previous-frame", "next-frame"),
            Self::Speed(by) => either(by, "slower", "faster"),
            Self::SelectStep(by) => either(by, "previous-step", "next-step"),
            Self::Page(by) => either(by, "page-up", "page-down"),
            Self::Score(score) => format!("score-{score}"),
            Self::Undo => "take-back".into(),
            Self::NextPane => "next-pane".into(),
            Self::OpenLibrary => "library".into(),
            Self::OpenRating => "rate".into(),
            Self::OpenEpisodes => "episodes".into(),
            Self::OpenTour => "tour".into(),
            Self::NextStop => "next-stop".into(),
            Self::LeaveTour => "leave-tour".into(),
            Self::SelectAll => "select-all".into(),
            Self::KeepAnswer => "keep-answer".into(),
            Self::ExportAnswer => "export-answer".into(),
            Self::Run(command) | Self::Begin(command) => command.trim_matches([':', ' ']).into(),
            other => format!("{other:?}").to_lowercase(),
        }
    }
}

#[derive(Clone)]
pub struct Binding {
    pub layer: Layer,
    pub(super) keys: Cow<'static, [(Key, Intent)]>,
    pub label: Cow<'static, str>,
    /// Empty to leave it out of the key bar.
    pub brief: &'static str,
    pub help: &'static str,
    /// It is newer than some users' config files, so it gives way to the keys that they have moved.
    pub(super) yields: bool,
}

impl Binding {
    pub fn intent(&self) -> Intent {
        self.keys[0].1
    }
}
