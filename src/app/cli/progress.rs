//! Errors and progress, on stderr. Progress is a bar on a terminal, and a line now and then in a log.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{HumanBytes, ProgressBar, ProgressStyle};

use crate::app::interrupt::on_interrupt;
use crate::lab::observer::Observer;
use crate::model::hub::Download;
use crate::model::loader::Loading;
use crate::sim::text::printable;

const LOG_INTERVAL: Duration = Duration::from_secs(30);
const BAR_UNITS: f64 = 1000.0;

pub struct Meter {
    bar: ProgressBar,
    logged: Option<Instant>,
}

impl Meter {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:24} {percent:>3}% {wide_msg}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        Self { bar: ProgressBar::new(BAR_UNITS as u64).with_style(style), logged: None }
    }

    pub fn show(&mut self, share: f64, message: String) {
        if self.bar.is_hidden() && self.logged.is_none_or(|logged| logged.elapsed() >= LOG_INTERVAL) {
            eprintln!("{:3.0}% {message}", 100.0 * share);
            self.logged = Some(Instant::now());
        }
        self.bar.set_position((share * BAR_UNITS) as u64);
        self.bar.set_message(message);
    }
}

pub fn download_meter() -> impl FnMut(Loading) {
    let mut meter = None;
    move |loading| match loading {
        Loading::Needs(estimate) => eprintln!("loading {estimate}"),
        Loading::Fetching(Download { done, total }) => {
            let message = format!("downloading the model: {} of {}", HumanBytes(done), HumanBytes(total));
            meter.get_or_insert_with(Meter::new).show(done as f64 / total as f64, message);
        }
    }
}

/// Shows a long job on stderr, and stops it at Ctrl-C.
pub struct Console {
    meter: Option<Meter>,
    downloads: Box<dyn FnMut(Loading)>,
}

impl Console {
    pub fn new() -> Self {
        Self { meter: None, downloads: Box::new(download_meter()) }
    }
}

impl Observer for Console {
    fn loading(&mut self, loading: Loading) {
        (self.downloads)(loading);
    }

    fn begins(&mut self) {
        *self = Self::new();
    }

    fn advanced(&mut self, share: f64, message: String) {
        self.meter.get_or_insert_with(Meter::new).show(share, printable(&message));
    }

    fn note(&mut self, text: String) {
        eprintln!("{}", printable(&text));
    }

    fn is_interrupted(&self) -> bool {
        is_interrupted()
    }
}

/// From its first call on, Ctrl-C no longer ends the process: a long job asks here, and stops in good order.
pub fn is_interrupted() -> bool {
    static INTERRUPTED: AtomicBool = AtomicBool::new(false);
    static LISTENING: std::sync::Once = std::sync::Once::new();
    // Without a handler, Ctrl-C just ends the process.
    LISTENING.call_once(|| _ = on_interrupt(|| INTERRUPTED.store(true, Ordering::Relaxed)));
    INTERRUPTED.load(Ordering::Relaxed)
}

pub fn report(error: &anyhow::Error) {
    let _ = writeln!(std::io::stderr(), "error: {}", printable(&format!("{error:#}")));
}
