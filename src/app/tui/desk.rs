//! The screens that show while no trajectory is open, and the one line of typing that they share.

use anyhow::Result;
use crossterm::event::KeyEvent;

use super::complete::Completions;
use super::curation::StoreJob;
use super::event::Effect;
use super::keys::{Intent, Layer};
use super::library::Library;
use super::prompt::Prompt;
use super::rating::Rating;
use super::report::Reading;
use super::session::Outbox;
use crate::data::rating::FAILURE_TAGS;
use crate::data::store::Filter;

const FILTER_TERMS: [&str; 14] = [
    "scenario:",
    "fault:",
    "finding:",
    "tag:",
    "rating:",
    "trajectory:",
    "is:accepted",
    "is:rejected",
    "is:undecided",
    "is:recorded",
    "is:generated",
    "is:error",
    "is:edited",
    "is:deleted",
];

#[derive(Default)]
pub enum Desk {
    #[default]
    Picker,
    Library(Library),
    Rating(Rating),
    Report(Reading),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Filter,
    Tags,
    Note,
}

pub struct Typing {
    pub field: Field,
    pub prompt: Prompt,
}

impl Typing {
    pub fn new(field: Field, text: &str) -> Self {
        let mut prompt = Prompt::default();
        prompt.set(if text.is_empty() { String::new() } else { format!("{text} ") });
        Self { field, prompt }
    }

    pub fn completions(&self) -> Completions {
        let line = self.prompt.before_cursor();
        let start = line.rfind(' ').map_or(0, |space| space + 1);
        let known: &[&str] = match self.field {
            Field::Filter => &FILTER_TERMS,
            Field::Tags => &FAILURE_TAGS,
            Field::Note => &[],
        };
        Completions {
            start,
            choices: known
                .iter()
                .filter(|word| word.starts_with(&line[start..]))
                .map(|word| word.to_string())
                .collect(),
        }
    }
}

impl Desk {
    pub fn library(filter: Filter, outbox: &mut Outbox) -> Self {
        let mut library = Library::default();
        library.search(filter, outbox);
        Self::Library(library)
    }

    pub fn rating(filter: Option<Filter>, outbox: &mut Outbox) -> Self {
        outbox.effects.push(Effect::Store(StoreJob::Deal { after: String::new(), filter }));
        Self::Rating(Rating::default())
    }

    pub fn typing(&self) -> Option<&Typing> {
        match self {
            Self::Picker | Self::Report(_) => None,
            Self::Library(Library { typing, .. }) | Self::Rating(Rating { typing, .. }) => typing.as_ref(),
        }
    }

    fn typing_mut(&mut self) -> Option<&mut Option<Typing>> {
        match self {
            Self::Picker | Self::Report(_) => None,
            Self::Library(Library { typing, .. }) | Self::Rating(Rating { typing, .. }) => Some(typing),
        }
    }

    pub fn layers(&self) -> Vec<Layer> {
        let own: &[Layer] = match self {
            _ if self.typing().is_some() => &[Layer::Field],
            Self::Picker => &[Layer::Picker],
            Self::Library(_) => &[Layer::Library, Layer::Desk],
            Self::Rating(_) => &[Layer::Rating, Layer::Desk],
            Self::Report(_) => &[Layer::Report],
        };
        [own, &[Layer::Everywhere]].concat()
    }

    pub fn on_paste(&mut self, text: &str) {
        if let Some(Some(typing)) = self.typing_mut() {
            typing.prompt.insert(&text.replace(['\r', '\n'], " "));
        }
    }

    /// A line that is refused stays, to be put right.
    pub fn on_key(&mut self, key: KeyEvent, intent: Option<Intent>, outbox: &mut Outbox) -> Result<()> {
        let typed = self.typing().map(|typing| (typing.field, typing.prompt.text().trim().to_owned()));
        match (&mut *self, intent, typed) {
            (Self::Library(library), Some(intent), None) => library.on_intent(intent, outbox),
            (Self::Rating(rating), Some(intent), None) => rating.on_intent(intent, outbox),
            (Self::Report(reading), Some(intent), None) => reading.on_intent(intent, outbox),
            (Self::Library(library), Some(Intent::Submit), Some((field, text))) => {
                library.on_typed(field, &text, outbox)?
            }
            (Self::Rating(rating), Some(Intent::Submit), Some((field, text))) => rating.on_typed(field, &text, outbox),
            _ => {}
        }
        match (self.typing_mut(), intent) {
            (Some(typing), Some(Intent::Submit | Intent::Escape)) => *typing = None,
            (Some(Some(typing)), Some(Intent::Complete)) => typing.prompt.complete(typing.completions()),
            (Some(Some(typing)), None) => _ = typing.prompt.edit(key),
            _ => {}
        }
        Ok(())
    }
}
