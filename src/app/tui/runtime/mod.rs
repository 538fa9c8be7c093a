//! The event loop, and the effects that reach the store, the model and files.

mod environment;
mod files;
#[cfg(unix)]
mod job_control;
mod reader;
mod terminal;
mod tuner;
mod watcher;
mod worker;

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};

use anyhow::{Context, Result};
use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{Event as Input, EventStream, MouseEventKind};
use futures_util::{FutureExt, StreamExt};
use ratatui::layout::{Position, Rect, Size};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::Instant;

use self::terminal::Tty;
use self::tuner::Tuner;
use self::worker::Worker;
use super::app::{App, Preferences, view};
use super::curation::{Query, RatingQueue};
use super::event::{Effect, Event, FileJob, ModelStatus, Notice, RealJob, TuneRequest, TuningNews};
use super::screens::Screen;
use super::widgets::highlight;
use crate::app::interrupt::on_interrupt;
use crate::data::store::{Journal, Store, home};
use crate::lab::agent::{Ending, EndpointAgent};
use crate::lab::arena::{Arena, Host, Limits, Responder};
use crate::lab::authoring::preview::rehearse;
use crate::lab::record::by_hand::{self, HandRecording};
use crate::model::loader::ModelChoice;
use crate::model::remote::{Client, USUAL_TIMEOUT};
use crate::sim::episode::{Settings, Trajectory};
use crate::sim::scenario::lint::lint;
use crate::sim::scenario::{Directive, Scenario, built_in};

const LISTED_TRAJECTORIES: u32 = 200;
/// Events that arrive together share a redraw, up to this many.
const EVENTS_PER_DRAW: usize = 64;

struct Runtime {
    app: App,
    store: Store,
    journal: Journal,
    worker: Worker,
    reader: std::sync::mpsc::Sender<Query>,
    /// Apart, so that a list or a transcript never waits for a count.
    counter: std::sync::mpsc::Sender<Query>,
    queue: RatingQueue,
    /// From the command line, for each new trajectory.
    directives: Vec<Directive>,
    tty: Tty,
    /// Dropped while an editor has the terminal, or it would take the editor's keys.
    inputs: Option<EventStream>,
    events: UnboundedSender<Event>,
    watcher: Option<notify::RecommendedWatcher>,
    /// What `:save` last put in the scenario's file. Seeing it there is no reason to start again.
    saved_text: Option<String>,
    /// The agent that is being driven plays on while this lives.
    cancel_token: Option<Arc<()>>,
    /// What `--listen` offers to outside agents.
    served: Option<Arc<Arena>>,
    environment: Option<std::sync::mpsc::Sender<RealJob>>,
    /// Lives while an adapter is being tuned.
    stop_tuning: Weak<AtomicBool>,
    /// Signals that ask the program to end.
    endings: UnboundedReceiver<()>,
}

pub enum Opening {
    Picker,
    Scenario(Box<Scenario>),
    /// With the node to show.
    Trajectory(i64, Option<usize>),
    Screen(Box<dyn Screen>),
    Real(Box<HandRecording>),
}

pub struct Start {
    pub opening: Opening,
    pub directives: Vec<Directive>,
    pub settings: Settings,
    pub model: ModelChoice,
    pub queue: RatingQueue,
    pub listen: Option<Listen>,
    pub preferences: Preferences,
}

/// Starts a server whose calls come to the playground, and returns its URL and what it serves.
pub type Listen = Box<dyn FnOnce(Host) -> Result<(String, Arc<Arena>)>>;

fn host(events: &UnboundedSender<Event>) -> Host {
    let events = events.clone();
    Arc::new(move |visit| drop(events.send(Event::AgentCall(visit))))
}

pub fn run(Start { mut opening, directives, settings, model, queue, listen, preferences }: Start) -> Result<()> {
    terminal::check()?;
    let store = Store::open(&home()?)?;
    let (events, inbox) = unbounded_channel();
    let (url, served) = listen.map(|listen| listen(host(&events))).transpose()?.unzip();
    if let Some(url) = url {
        drop(events.send(Event::Listening(url)));
    }
    if let Opening::Real(recording) = &mut opening {
        // An environment that does not start is reported before the terminal is taken.
        environment::announce(recording.reset()?, &events);
    }
    let endings = catch_signals(&events)?;
    terminal::restore_on_panic();
    let tty = Tty::take()?;
    let mut app = App::new(built_in::listings()?, settings, Rect::from((Position::ORIGIN, tty.0.size()?)));
    app.preferences = preferences;
    let worker = Worker::start(model, events.clone())?;
    let journal = Journal::default();
    let mut runtime = Runtime {
        app,
        store,
        journal,
        worker,
        reader: reader::start(home()?, events.clone())?,
        counter: reader::start(home()?, events.clone())?,
        queue,
        directives,
        tty,
        inputs: None,
        events,
        watcher: None,
        saved_text: None,
        cancel_token: None,
        served,
        environment: None,
        stop_tuning: Weak::new(),
        endings,
    };
    // Someone who has come to curate or rate may never need the model.
    let needs_model = !matches!(opening, Opening::Screen(_));
    let app = &mut runtime.app;
    match opening {
        Opening::Picker => app.outbox.effects.push(Effect::List),
        Opening::Scenario(scenario) => {
            app.outbox.effects.push(Effect::Start(Box::new(begin(*scenario, &runtime.directives)?)))
        }
        Opening::Trajectory(id, node) => app.outbox.effects.extend([Effect::List, Effect::Reopen(id, node)]),
        Opening::Screen(screen) => app.show(screen),
        Opening::Real(recording) => runtime.environment = Some(environment::start(*recording, runtime.events.clone())?),
    }
    let _ = runtime.handle(Event::Model(if needs_model { ModelStatus::Loading } else { ModelStatus::Ready }));
    // The first screen goes up before the model starts to compete for the cores.
    runtime.tty.0.draw(|frame| view::draw(frame, &runtime.app))?;
    std::thread::spawn(highlight::warm_up);
    if needs_model {
        runtime.worker.load();
    }
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(runtime.run(inbox))
}

/// Returns those that end the program. They have a channel of their own, to be seen before a dead terminal is read.
fn catch_signals(events: &UnboundedSender<Event>) -> Result<UnboundedReceiver<()>> {
    let (end, endings) = unbounded_channel();
    let end = move || end.send(()).unwrap_or_default();
    #[cfg(unix)]
    {
        let events = events.clone();
        job_control::on_hang_up(end.clone());
        job_control::listen(move |shell| {
            let effect = if let job_control::Shell::Stops = shell { Effect::Suspend } else { Effect::Redraw };
            drop(events.send(Event::Signal(effect)));
        })?;
    }
    on_interrupt(end)?;
    Ok(endings)
}

fn begin(scenario: Scenario, directives: &[Directive]) -> Result<Trajectory> {
    let mut trajectory = Trajectory::new(Arc::new(scenario));
    let now = &mut trajectory.now;
    for directive in directives {
        now.steering.add(&now.scenario, directive.clone())?;
    }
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
    async fn run(&mut self, mut inbox: UnboundedReceiver<Event>) -> Result<()> {
        let mut tick = None;
        loop {
            tick = self.app.tick_delay().map(|delay| tick.unwrap_or_else(|| Instant::now() + delay));
            let inputs = self.inputs.get_or_insert_with(EventStream::new);
            let due = tick.unwrap_or_else(Instant::now);
            let mut event = tokio::select! {
                biased;
                _ = self.endings.recv() => return Ok(()),
                input = inputs.next() => translate(input.context("the terminal has closed")??),
                () = tokio::time::sleep_until(due), if tick.is_some() => tick.take().map(|_| Event::Tick),
                event = inbox.recv() => event,
            };
            for handled in 1.. {
                let Some(next) = event.take() else { break };
                if self.handle(next).is_break() || !self.endings.is_empty() {
                    return Ok(());
                }
                if handled < EVENTS_PER_DRAW {
                    event = inbox.recv().now_or_never().flatten();
                }
            }
            self.tty.0.draw(|frame| view::draw(frame, &self.app))?;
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
            Effect::Probe(job) => {
                self.worker.probe(job);
                None
            }
            Effect::Deal(job) => {
                self.worker.deal(job);
                None
            }
            Effect::SwitchModel(named) => {
                self.worker.switch_model(named);
                None
            }
            Effect::SwitchAdapter(file) => {
                self.worker.switch_adapter(file);
                None
            }
            Effect::Answer(prompts, answer) => {
                drop(prompts.send(answer));
                None
            }
            #[cfg(unix)]
            Effect::Suspend => {
                job_control::suspend(&mut self.tty, &|| !self.endings.is_empty())?;
                Some(Event::Resize(self.tty.0.size()?))
            }
            #[cfg(not(unix))]
            Effect::Suspend => anyhow::bail!("this system cannot suspend a program"),
            Effect::Redraw => {
                self.tty.take_back()?;
                Some(Event::Resize(self.tty.0.size()?))
            }
            Effect::Enter(line) => Some(Event::Entered(line)),
            Effect::Hold(tool) => Some(Event::Hold(tool)),
            Effect::Drive(address) => self.drive(address)?,
            Effect::Cancel | Effect::Quit => {
                self.worker.cancel();
                None
            }
            Effect::Real(job) => {
                let sent = self.environment.as_ref().and_then(|environment| environment.send(job).ok());
                sent.map(|()| None).context("the environment has gone")?
            }
            Effect::Tune(request) => self.tune(request)?,
            Effect::Save { revised } => {
                self.save(revised).map(|saved| Event::Saved(saved.err().map(|error| format!("{error:#}"))))
            }
            Effect::OpenScenario(name) => {
                let scenario = if built_in::named(&name).is_some() {
                    Scenario::built_in(&name)
                } else {
                    Scenario::open(&name, None)
                };
                self.open(begin(scenario?, &self.directives)?, Journal::default(), None)
            }
            Effect::Draft(tools) => {
                self.open(begin(files::draft(&tools)?, &self.directives)?, Journal::default(), None)
            }
            Effect::Start(trajectory) => self.open(*trajectory, Journal::default(), None),
            Effect::Reopen(id, node) => {
                let (trajectory, journal) = self.store.reopen(id)?;
                self.open(trajectory, journal, node)
            }
            Effect::Store(job) => Some(Event::Store(job.perform(&mut self.queue, &mut self.store)?)),
            Effect::Query(count @ Query::Count(_)) => self.counter.send(count).map(|()| None)?,
            Effect::Query(query) => self.reader.send(query).map(|()| None)?,
            Effect::Remember(line) => {
                // If the store cannot be written, the step's own save says so.
                let _ = open.map(|trajectory| self.store.remember(&trajectory.scenario().name, &line));
                None
            }
            Effect::Recall => {
                open.map(|trajectory| self.store.history(&trajectory.scenario().name)).transpose()?.map(Event::Recalled)
            }
            Effect::Copy(text) => {
                crossterm::execute!(std::io::stdout(), CopyToClipboard::to_clipboard_from(text))?;
                Some(Event::Notice(Notice::Info("copied, if your terminal lets programs set the clipboard".into())))
            }
            Effect::EditText(text) => {
                self.inputs = None;
                Some(Event::Edited(files::edit_text(&text, |file| self.tty.edit(file))?))
            }
            Effect::List => Some(Event::Listed(self.store.recent(LISTED_TRAJECTORIES)?, files::scenarios_here())),
            Effect::File(job) => {
                open.cloned().map(|trajectory| self.use_files(job, &trajectory)).transpose()?.flatten()
            }
        })
    }

    /// `None` if no trajectory is open.
    fn save(&mut self, revised: Option<usize>) -> Option<Result<()>> {
        let session = self.app.session.as_ref()?;
        let store = &mut self.store;
        let journal = &mut self.journal;
        Some(match session.real.as_ref().filter(|_| revised.is_none()) {
            Some(real) => store.save_recorded(journal, &session.trajectory, by_hand::LABEL, &real.standing.recording),
            None => store.save(journal, &session.trajectory, revised),
        })
    }

    fn tune(&mut self, request: TuneRequest) -> Result<Option<Event>> {
        Ok(Some(match (request, self.stop_tuning.upgrade(), &self.app.session) {
            (TuneRequest::Start(length), None, Some(session)) => {
                let stop = Arc::default();
                let settings = session.settings.clone();
                self.stop_tuning = Arc::downgrade(&stop);
                self.worker.tune(Tuner::new(&session.trajectory, length, settings, stop, self.events.clone()));
                Event::Tuning(TuningNews::Started)
            }
            (TuneRequest::Start(_), ..) => Event::Tuning(TuningNews::Wanted),
            (TuneRequest::Stop, stop, _) => {
                stop.context("nothing is being tuned")?.store(true, Ordering::Relaxed);
                Event::Notice(Notice::Info("tuning stops after this step".into()))
            }
        }))
    }

    fn drive(&mut self, address: Option<String>) -> Result<Option<Event>> {
        let was_driving = self.cancel_token.take().is_some();
        let Some((address, session)) = address.zip(self.app.session.as_ref()) else {
            anyhow::ensure!(was_driving, "say `:agent http://localhost:8000/v1`");
            return Ok(None);
        };
        let scenario = session.trajectory.scenario().clone();
        let responder = Responder::Hosted(host(&self.events));
        let settings = Settings { grounding: crate::sim::world::Grounding::State, ..session.settings.clone() };
        let arena = Arena::new(vec![scenario.clone()], settings, Limits::default(), responder, None);
        let seed = session.settings.sampler.seed;
        let cancel_token = Arc::downgrade(self.cancel_token.insert(Arc::new(())));
        let events = self.events.clone();
        std::thread::Builder::new().name("agent".into()).spawn(move || {
            let agent =
                Client::connect(&address, USUAL_TIMEOUT).map(|client| EndpointAgent::new(client, &scenario, seed));
            let ending = agent.and_then(|mut agent| arena.drive(&mut agent, &|| cancel_token.strong_count() > 0));
            let ending = ending.unwrap_or_else(|error| Ending::Failed(format!("{error:#}")));
            drop(events.send(Event::AgentEnded(ending)));
        })?;
        Ok(Some(Event::Notice(Notice::Info("the agent is playing; :agent alone stops it".into()))))
    }

    fn use_files(&mut self, job: FileJob, trajectory: &Trajectory) -> Result<Option<Event>> {
        let scenario = trajectory.scenario();
        Ok(match job {
            FileJob::Export(path) => Some(Event::Notice(files::export(trajectory, &self.store, &self.journal, path)?)),
            FileJob::Share(node, path) => Some(Event::Notice(files::share(trajectory, node, path)?)),
            FileJob::Answer(answer) => Some(Event::Notice(files::export_answer(trajectory, &answer)?)),
            FileJob::SaveOverlay(path) => Some(Event::Notice(files::save_overlay(trajectory, path)?)),
            FileJob::SaveScenario(path) => Some(Event::Notice(Notice::Info(format!(
                "saved {}",
                files::save_scenario(trajectory, path, &mut self.saved_text)?.display()
            )))),
            FileJob::Keep(keepsake) => Some(Event::Notice(files::keep(trajectory, &keepsake, &mut self.saved_text)?)),
            FileJob::Edit => {
                let path = files::editable(trajectory)?;
                self.inputs = None;
                self.tty.edit(&path)?;
                if scenario.source.path.as_ref() == Some(&path) {
                    return self.reload(scenario, &path);
                }
                // Even a copy that does not load must be the file that is watched and edited from now on.
                let mut copy = Scenario::clone(scenario);
                copy.source.path = Some(std::path::absolute(&path)?);
                drop(self.events.send(Event::FileChanged));
                self.revise(copy, format!("playing your copy, {}", path.display()))
            }
            FileJob::LayOver(path) => {
                let mut laid = Scenario::clone(scenario);
                if laid.lay_over_file(&path)?.defines_faults {
                    self.revise(laid, "the overlay defines faults, so this is a new trajectory".into())
                } else {
                    Some(Event::Armed(laid.directives.split_off(scenario.directives.len())))
                }
            }
            FileJob::Reload => {
                scenario.source.path.as_ref().map(|path| self.reload(scenario, path)).transpose()?.flatten()
            }
        })
    }

    /// A file that does not load leaves the session as it is.
    fn reload(&mut self, scenario: &Scenario, path: &Path) -> Result<Option<Event>> {
        let reloaded = scenario.reload(path)?;
        let is_own_save = self.saved_text.as_ref() == Some(&reloaded.source.text) && reloaded.state == scenario.state;
        if reloaded.source.digest == scenario.source.digest || is_own_save {
            self.offer(&reloaded);
            return Ok(None);
        }
        let failure = rehearse(&Arc::new(reloaded.clone())).err().map(|error| format!("{error:#}"));
        let doubts = failure.into_iter().chain(lint(&reloaded).warnings);
        let news =
            doubts.fold("reloaded the scenario, in a new trajectory".into(), |news, doubt| format!("{news}; {doubt}"));
        Ok(self.revise(reloaded, news))
    }

    /// Outside agents play the scenario on screen as it now is, from their next episode.
    fn offer(&self, revised: &Scenario) {
        if let Some((arena, session)) = self.served.as_ref().zip(self.app.session.as_ref()) {
            arena.revise(&session.trajectory.scenario().name, revised);
        }
    }

    fn revise(&mut self, scenario: Scenario, news: String) -> Option<Event> {
        self.offer(&scenario);
        self.journal = Journal::default();
        self.watch(&scenario);
        Some(Event::Revised(Box::new(scenario), news))
    }

    fn open(&mut self, trajectory: Trajectory, journal: Journal, node: Option<usize>) -> Option<Event> {
        self.journal = journal;
        self.watch(trajectory.scenario());
        Some(Event::Opened(Box::new(trajectory), node))
    }

    fn watch(&mut self, scenario: &Scenario) {
        self.saved_text = None;
        self.watcher = watcher::watch(scenario, self.events.clone()).unwrap_or_else(|error| {
            drop(self.events.send(Event::Notice(error.context("the scenario will not reload on save").into())));
            None
        });
    }
}
