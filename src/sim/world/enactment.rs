//! A call that a shell, a screen or a search engine runs, and what such an engine may ask of the model.

use anyhow::Result;
use serde_json::Value;

use super::blueprint::{Blueprint, Field};
use super::failure::Failure;
use super::reply::Reply;
use super::state::Author;
use super::{Change, Finding, Grounding, State};
use crate::sim::scenario::{Action, Address, Data, Key, Scenario};
use crate::sim::screen::Gesture;
use crate::sim::{screen, search, shell};

/// A tool that a scenario gets from its `shell`, `screens` or `search`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EngineTool {
    Bash,
    Screen(Gesture),
    Search,
    OpenPage,
}

/// What a call comes to. Unlike a declared tool, it can fail and still change the state.
pub struct Enactment {
    pub reply: Result<Reply, Failure>,
    pub changes: Vec<Change>,
    pub findings: Vec<Finding>,
    /// The obstacle that it was run under got in its way.
    pub met_obstacle: bool,
}

/// Something that only the model can write, such as a page that nobody wrote.
pub struct Need {
    /// What the model is asked to answer.
    pub action: Action,
    pub structure: Blueprint,
    pub in_json: bool,
    pub failure: Option<Failure>,
    pub background: Background,
}

/// What the model reads for a [`Need`]. A small model repeats whatever it is shown, the task included.
pub enum Background {
    Everything,
    /// The earlier turns, and this in place of the state.
    History(Data),
    Nothing,
}

/// The model's answer to a [`Need`].
#[derive(Clone)]
pub struct Invention {
    pub text: String,
    pub values: Vec<(Field, Value)>,
}

/// An engine cannot wait for the model. So it notes its first unmet need, and is run again from the start with the answer.
#[derive(Default)]
pub struct Inventions {
    given: Vec<Invention>,
    taken: usize,
    pub need: Option<Need>,
}

impl Inventions {
    pub fn new(given: Vec<Invention>) -> Self {
        Self { given, taken: 0, need: None }
    }

    /// With `None`, whatever the engine does next is thrown away.
    pub fn take(&mut self, need: impl FnOnce() -> Need) -> Option<Invention> {
        let invention = self.given.get(self.taken).cloned();
        if invention.is_some() {
            self.taken += 1;
        } else if self.need.is_none() {
            self.need = Some(need());
        }
        invention
    }

    pub fn taken(&self) -> &[Invention] {
        &self.given[..self.taken]
    }
}

impl Need {
    pub fn new(action: Action, reply: Reply, background: Background) -> Self {
        let in_json = matches!(reply, Reply::Json(_));
        Self {
            action,
            structure: Blueprint::new(reply, &[], Grounding::State, &Data::Null),
            in_json,
            failure: None,
            background,
        }
    }
}

impl Invention {
    /// The values of one name, on one line each, in the order of the reply.
    pub fn texts(&self, name: &str) -> Vec<String> {
        let named = self.values.iter().filter(|(field, _)| field.path.name() == name);
        named.map(|(_, value)| Data::from(value).to_text().split_whitespace().collect::<Vec<_>>().join(" ")).collect()
    }
}

impl EngineTool {
    /// The keys of the state that say where the agent is, and not what it has done.
    pub const POSITION: [&str; 2] = [shell::CWD, screen::SCREEN];

    /// `obstacle` is the error that a fault gives to the use of a file.
    pub fn run(
        self,
        scenario: &Scenario,
        action: &Action,
        state: &State,
        obstacle: Option<&str>,
        inventions: &mut Inventions,
    ) -> Result<Enactment> {
        let enactment = match self {
            Self::Bash => shell::enact(scenario, action, state, obstacle, inventions)?,
            Self::Screen(gesture) => screen::enact(scenario, gesture, action, state, inventions)?,
            Self::Search => search::find(scenario, action, state, inventions)?,
            Self::OpenPage => search::open(scenario, action, state, inventions)?,
        };
        Ok(if inventions.need.is_some() { Enactment::of(Ok(Reply::free_text())) } else { enactment })
    }

    pub fn replies_in_text(self) -> bool {
        self != Self::Search
    }
}

impl Enactment {
    /// One that changes nothing.
    pub fn of(reply: Result<Reply, Failure>) -> Self {
        Self { reply, changes: Vec::new(), findings: Vec::new(), met_obstacle: false }
    }

    /// `is_models` says which places hold what the model wrote.
    pub fn leaving(mut self, before: &Data, after: &Data, is_models: impl Fn(&Address) -> bool) -> Self {
        differences(Address::default(), Some(before), Some(after), &mut self.changes);
        for change in self.changes.iter_mut().filter(|change| is_models(&change.address)) {
            change.by = Author::Model;
        }
        self
    }
}

fn differences(address: Address, before: Option<&Data>, after: Option<&Data>, changes: &mut Vec<Change>) {
    match (before, after) {
        _ if before == after => {}
        (Some(old @ Data::Map(_)), Some(new @ Data::Map(_))) => {
            for (key, _) in old.children().chain(new.children().filter(|(key, _)| old.child(key).is_none())) {
                differences(address.child(key.clone()), old.child(&key), new.child(&key), changes);
            }
        }
        (Some(old @ Data::List(_)), Some(new @ Data::List(_)))
            if old.children().all(|(key, item)| new.child(&key) == Some(item)) =>
        {
            for index in old.child_count()..new.child_count() {
                differences(address.child(Key::Index(index)), None, new.child(&Key::Index(index)), changes);
            }
        }
        _ => changes.push(Change { address, before: before.cloned(), after: after.cloned(), by: Author::Effect }),
    }
}
