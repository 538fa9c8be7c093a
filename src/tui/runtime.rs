//! The event loop, and the effects that reach the store, the model and files.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use crossterm::event::{Event as Input, EventStream, MouseEventKind};
use futures_util::{FutureExt, StreamExt};
use ratatui::layout::{Position, Rect, Size};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio::time::Instant;

use super::app::App;
use super::event::{Effect, Event, Notice};
use super::terminal::{self, Screen};
use super::view;
use super::worker::Worker;
use crate::episode::{Settings, Trajectory};
use crate::formats::world_model::{self, Selection};
use crate::loader::ModelChoice;
use crate::scenario::{Directive, Scenario, built_in};
use crate::store::{Journal, Store, home};
use crate::text::write_file;

const LISTED_TRAJECTORIES: u32 = 200;
/// Events that arrive together share a redraw, up to this many.
const EVENTS_PER_DRAW: usize = 64;

struct Runtime {
    app: App,
    store: Store,
    journal: Journal,
    worker: Worker,
    /// From the command line, for each new trajectory.
    directives: Vec<Directive>,
}

pub fn run(
    scenario: Option<Scenario>,
    directives: Vec<Directive>,
    settings: Settings,
    model: ModelChoice,
) -> Result<()> {
    terminal::check()?;
    let store = Store::open(&home()?)?;
    let (events, inbox) = unbounded_channel();
    terminal::restore_on_panic();
    let mut screen = Screen::take()?;
    let mut app = App::new(built_in::listings()?, settings, Rect::from((Position::ORIGIN, screen.0.size()?)));
    let first = match scenario {
        Some(scenario) => Event::Opened(Box::new(begin(scenario, &directives)?)),
        None => Event::Listed(store.recent(LISTED_TRAJECTORIES)?),
    };
    app.update(first);
    // The first screen goes up before the model starts to compete for the cores.
    screen.0.draw(|frame| view::draw(frame, &app))?;
    std::thread::spawn(view::highlight::warm_up);
    let mut runtime =
        Runtime { app, store, journal: Journal::default(), worker: Worker::start(model, events)?, directives };
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(runtime.run(screen, inbox))
}

fn begin(scenario: Scenario, directives: &[Directive]) -> Result<Trajectory> {
    let mut trajectory = Trajectory::new(Arc::new(scenario));
    let now = &mut trajectory.now;
    directives.iter().try_for_each(|directive| now.steering.add(&now.scenario, directive.clone()))?;
    Ok(trajectory)
}

fn translate(input: Input) -> Option<Event> {
    Some(match input {
        Input::Key(key) => Event::Key(key),
        Input::Paste(text) => Event::Paste(text),
        Input::Resize(width, height) => Event::Resize(Size { width, height }),
        Input::Mouse(mouse) => {
            let rows = [(MouseEventKind::ScrollUp, -1), (MouseEventKind::ScrollDown, 1)]
                .into_iter()
                .find(|&(kind, _)| kind == mouse.kind)?
                .1;
            Event::Wheel { at: Position { x: mouse.column, y: mouse.row }, rows }
        }
        Input::FocusGained | Input::FocusLost => return None,
    })
}

impl Runtime {
    async fn run(&mut self, mut screen: Screen, mut inbox: UnboundedReceiver<Event>) -> Result<()> {
        let (stop, mut stopped) = unbounded_channel();
        ctrlc::set_handler(move || stop.send(()).unwrap_or_default())?;
        let (mut inputs, mut tick) = (EventStream::new(), None);
        loop {
            tick = self.app.tick_delay().map(|delay| tick.unwrap_or_else(|| Instant::now() + delay));
            let mut event = tokio::select! {
                biased;
                _ = stopped.recv() => return Ok(()),
                input = inputs.next() => translate(input.context("the terminal has closed")??),
                () = tokio::time::sleep_until(tick.unwrap_or_else(Instant::now)), if tick.is_some() => tick.take().map(|_| Event::Tick),
                event = inbox.recv() => event,
            };
            for handled in 1.. {
                let Some(next) = event.take() else { break };
                if self.handle(next).is_break() {
                    return Ok(());
                }
                if handled < EVENTS_PER_DRAW {
                    event = inbox.recv().now_or_never().flatten();
                }
            }
            screen.0.draw(|frame| view::draw(frame, &self.app))?;
        }
    }

    /// Effects run before the next draw, so whatever the screen shows as done is in the store.
    fn handle(&mut self, event: Event) -> ControlFlow<()> {
        let mut events = VecDeque::from([event]);
        while let Some(event) = events.pop_front() {
            for effect in self.app.update(event) {
                if matches!(effect, Effect::Quit) {
                    return ControlFlow::Break(());
                }
                events.extend(self.perform(effect).unwrap_or_else(|error| Some(Event::Notice(error.into()))));
            }
        }
        ControlFlow::Continue(())
    }

    fn perform(&mut self, effect: Effect) -> Result<Option<Event>> {
        let open = self.app.session.as_ref().map(|session| &session.trajectory);
        Ok(match effect {
            Effect::Run(job) => {
                self.worker.run(job);
                None
            }
            Effect::Cancel | Effect::Quit => {
                self.worker.cancel();
                None
            }
            Effect::Save { revised } => {
                let saved = open.map(|trajectory| self.store.save(&mut self.journal, trajectory, revised));
                saved.map(|saved| Event::Saved(saved.err().map(|error| format!("{error:#}"))))
            }
            Effect::OpenScenario(name) => {
                self.open(begin(Scenario::built_in(&name)?, &self.directives)?, Journal::default())
            }
            Effect::Start(trajectory) => self.open(*trajectory, Journal::default()),
            Effect::Reopen(id) => {
                let (trajectory, journal) = self.store.reopen(id)?;
                self.open(trajectory, journal)
            }
            Effect::List => Some(Event::Listed(self.store.recent(LISTED_TRAJECTORIES)?)),
            Effect::Export(path) => {
                open.map(|trajectory| export(trajectory, &self.journal, path)).transpose()?.map(Event::Notice)
            }
        })
    }

    fn open(&mut self, trajectory: Trajectory, journal: Journal) -> Option<Event> {
        self.journal = journal;
        Some(Event::Opened(Box::new(trajectory)))
    }
}

fn export(trajectory: &Trajectory, journal: &Journal, path: Option<PathBuf>) -> Result<Notice> {
    let (id, mut bytes) = (journal.id.unwrap_or_default(), Vec::new());
    let rows = world_model::write(&mut bytes, id, trajectory.scenario(), trajectory.nodes(), Selection::Accepted)?;
    ensure!(rows > 0, "there is nothing to export yet; accept a step with +");
    let path = path.unwrap_or_else(|| free_name(&format!("{}-{id}", trajectory.scenario().name), "jsonl"));
    write_new(&path, &bytes)?;
    Ok(Notice::Info(format!(
        "exported {rows} accepted {} to {}",
        if rows == 1 { "step" } else { "steps" },
        path.display()
    )))
}

/// A name in the current folder that nothing has yet. A scenario's name is not trusted to be a file's.
fn free_name(stem: &str, extension: &str) -> PathBuf {
    let stem: String =
        stem.chars().take(80).map(|letter| if letter.is_alphanumeric() { letter } else { '-' }).collect();
    let name = |copy: u32| {
        PathBuf::from(if copy == 1 { format!("{stem}.{extension}") } else { format!("{stem}.{copy}.{extension}") })
    };
    (1..u32::MAX).map(name).find(|path| !path.exists()).unwrap_or_default()
}

fn write_new(path: &Path, bytes: &[u8]) -> Result<()> {
    ensure!(!path.exists(), "{} exists already; choose another name", path.display());
    write_file(path, bytes)
}
