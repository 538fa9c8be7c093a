//! The playground's whole state: the screen in front, and the frame around it. Only `update` changes it.

mod agent_bridge;
mod footer;
mod header;
mod tuning;
mod update;
pub mod view;

use std::time::Duration;

use agent_bridge::AgentBridge;
use ratatui::layout::Rect;
use tuning::TuningProgress;

use super::event::ModelStatus;
use super::screens::keys::{Keymap, Layer};
use super::screens::session::Session;
use super::screens::{Outbox, PickerScreen, Screen};
use super::widgets::colours::Colours;
use crate::sim::canvas::Identity;
use crate::sim::episode::Settings;
use crate::sim::scenario::built_in::Listing;

#[derive(Default)]
pub struct Preferences {
    pub keys: Keymap,
    pub colours: Colours,
}

pub struct App {
    pub preferences: Preferences,
    scenarios: Vec<Listing>,
    screen: Box<dyn Screen>,
    /// Lies over the screen that it was opened from.
    pub session: Option<Session>,
    /// Carried from one session to the next.
    settings: Settings,
    model: ModelStatus,
    identity: Option<Identity>,
    bridge: AgentBridge,
    tuning: TuningProgress,
    /// Why the store is behind the screen, if it is.
    unsaved: Option<String>,
    pub outbox: Outbox,
    pub area: Rect,
}

impl App {
    pub fn new(scenarios: Vec<Listing>, settings: Settings, area: Rect) -> Self {
        Self {
            preferences: Preferences::default(),
            screen: Box::new(PickerScreen::new(scenarios.clone())),
            scenarios,
            session: None,
            settings,
            model: ModelStatus::Loading,
            identity: None,
            bridge: AgentBridge::default(),
            tuning: TuningProgress::default(),
            unsaved: None,
            outbox: Outbox::default(),
            area,
        }
    }

    fn front(&self) -> &dyn Screen {
        self.session.as_ref().map_or(&*self.screen, |session| session)
    }

    fn front_mut(&mut self) -> &mut dyn Screen {
        self.session.as_mut().map_or(&mut *self.screen, |session| session)
    }

    pub fn layers(&self) -> Vec<Layer> {
        let mut layers = if self.outbox.typing.is_some() { vec![Layer::Field] } else { self.front().layers() };
        if layers.starts_with(&[Layer::Line, Layer::Viewing]) && self.bridge.held().is_some() {
            layers[0] = Layer::Held;
        }
        layers.push(Layer::Everywhere);
        layers
    }

    /// How long until the next tick; `None` when nothing is playing.
    pub fn tick_delay(&self) -> Option<Duration> {
        self.session.as_ref().and_then(|session| session.playback.delay(&session.traces()))
    }
}
