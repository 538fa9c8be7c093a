//! Tunes an adapter on a thread of its own, with a copy of the model, while the playground goes on.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use tokio::sync::mpsc::UnboundedSender;

use super::files::free_name;
use crate::app::tui::event::{Event, Notice, TuningNews};
use crate::data::learning::Depth;
use crate::data::store::{Store, home};
use crate::lab::eval::recorded::Episode;
use crate::lab::observer::Observer;
use crate::lab::train::tuning::{Method, Tuned, Tuning, USUAL_CASES, USUAL_HOLD_OUT};
use crate::lab::train::{Length, Stopped};
use crate::model::loader::{Loading, ModelChoice};
use crate::sim::episode::{Settings, Trajectory};

pub struct Tuner {
    filter: String,
    tuning: Tuning,
    /// The only other holder is the runtime, which so knows whether it still runs.
    stop: Arc<AtomicBool>,
    events: UnboundedSender<Event>,
}

impl Tuner {
    /// From a log it learns that scenario's recorded steps, and otherwise all that were accepted.
    pub fn new(
        open: &Trajectory,
        length: Option<Length>,
        settings: Settings,
        stop: Arc<AtomicBool>,
        events: UnboundedSender<Event>,
    ) -> Self {
        let name = open.scenario().name.replace('"', "");
        let is_log = open.holds_a_log();
        let filter = if is_log { format!("scenario:\"{name}\" is:recorded") } else { "is:accepted".into() };
        let tuning = Tuning {
            method: Method::Supervised,
            objective: None,
            out: free_name(&name, "safetensors"),
            scenario: is_log.then(|| free_name(&name, "yaml")),
            depth: Depth::Rules,
            length,
            hold_out: USUAL_HOLD_OUT,
            cases: USUAL_CASES,
            rate: Method::Supervised.usual_rate(),
            resume: false,
            settings,
        };
        Self { filter, tuning, stop, events }
    }

    pub fn run(self, model: &ModelChoice) {
        let file = self.tuning.out.display();
        let reporter = &mut Reporter { stop: &self.stop, events: &self.events };
        let (figures, notice) = match self.tune(model, reporter) {
            Ok(Tuned { training, before, after, .. }) => {
                let beside =
                    self.tuning.scenario.iter().map(|path| format!(", and {} is its scenario", path.display()));
                let advice = format!("{training}; `:adapter {file}` uses it{}", beside.collect::<String>());
                (after.table_after(&before), Notice::Info(advice))
            }
            Err(error) => match error.downcast_ref() {
                Some(Stopped { step }) => {
                    (Vec::new(), Notice::Info(format!("stopped after step {step}; `{}` carries on", self.resuming())))
                }
                None => (Vec::new(), error.into()),
            },
        };
        drop(self.stop);
        drop(self.events.send(Event::Tuning(TuningNews::Ended(figures, notice))));
    }

    fn tune(&self, model: &ModelChoice, reporter: &mut Reporter) -> Result<Tuned> {
        self.tuning.check()?;
        let episodes = Episode::stored(&Store::open_to_read(&home()?)?, &self.filter.parse()?)?;
        self.tuning.run(episodes, model, reporter)
    }

    fn resuming(&self) -> String {
        let Tuning { out, scenario, length, settings, .. } = &self.tuning;
        let minutes = if let Some(Length::Seconds(seconds)) = length {
            format!(" --minutes {}", seconds / 60.0)
        } else {
            "".into()
        };
        let filter = shell_words::quote(&self.filter);
        let seed = settings.sampler.seed;
        let scenario =
            scenario.as_ref().map(|path| format!(" --write-scenario {}", path.display())).unwrap_or_default();
        format!("maskworld tune --filter {filter} --out {}{scenario} --seed {seed}{minutes} --resume", out.display())
    }
}

struct Reporter<'a> {
    stop: &'a AtomicBool,
    events: &'a UnboundedSender<Event>,
}

impl Reporter<'_> {
    fn send(&self, news: TuningNews) {
        drop(self.events.send(Event::Tuning(news)));
    }
}

impl Observer for Reporter<'_> {
    /// The playground has fetched the same files already.
    fn loading(&mut self, _: Loading) {}

    fn begins(&mut self) {
        self.send(TuningNews::Advanced(0.0, String::new()));
    }

    fn advanced(&mut self, share: f64, message: String) {
        self.send(TuningNews::Advanced(share, message));
    }

    fn lost(&mut self, loss: f32) {
        self.send(TuningNews::Loss(loss));
    }

    fn note(&mut self, text: String) {
        self.send(TuningNews::Note(text));
    }

    fn is_interrupted(&self) -> bool {
        self.stop.load(Relaxed)
    }
}
