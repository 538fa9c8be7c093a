//! A program as an agent: it reads a line of JSON and writes a line with an action, for one episode.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use super::{Agent, Move};
use crate::model::denoise::Cancelled;
use crate::sim::scenario::Scenario;
use crate::sim::scenario::action::MAX_ACTION_BYTES;
use crate::sim::text::abbreviate;

const HEARTBEAT: Duration = Duration::from_millis(50);

pub struct ProgramAgent<'a> {
    child: Child,
    scenario: &'a Scenario,
    timeout: Duration,
    input: Sender<Value>,
    lines: Receiver<Vec<u8>>,
}

impl<'a> ProgramAgent<'a> {
    /// No shell reads `words`.
    pub fn start(words: &[String], scenario: &'a Scenario, seed: u64, timeout: Duration) -> Result<Self> {
        let (program, arguments) = words.split_first().context("its command is empty")?;
        let spawned = Command::new(program).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = spawned.with_context(|| format!("cannot start {program}"))?;
        let (mut stdin, stdout) = child.stdin.take().zip(child.stdout.take()).context("it has no pipes")?;
        let ((input, messages), (report, lines)) = (mpsc::channel::<Value>(), mpsc::sync_channel(1));
        // Each pipe has a thread, since a program that has hung may block either.
        std::thread::spawn(move || {
            messages.into_iter().try_for_each(|message| stdin.write_all(format!("{message}\n").as_bytes()))
        });
        std::thread::spawn(move || {
            let (mut stdout, mut line) = (BufReader::new(stdout), Vec::new());
            while stdout
                .by_ref()
                .take(MAX_ACTION_BYTES as u64 + 1)
                .read_until(b'\n', &mut line)
                .is_ok_and(|count| count > 0)
                && report.send(std::mem::take(&mut line)).is_ok()
            {}
        });
        let tools: Value = scenario.tools.iter().map(|tool| tool.listing("input_schema")).collect();
        let _ = input.send(json!({"prompt": scenario.instructions(), "tools": tools, "seed": seed}));
        Ok(Self { child, scenario, timeout, input, lines })
    }
}

impl Agent for ProgramAgent<'_> {
    fn act(&mut self, replies: &[String], is_wanted: &dyn Fn() -> bool) -> Result<Move> {
        // If it has gone, its output says so.
        replies.iter().for_each(|reply| _ = self.input.send(json!({"observation": reply})));
        let asked = Instant::now();
        while asked.elapsed() < self.timeout {
            ensure!(is_wanted(), Cancelled);
            match self.lines.recv_timeout(HEARTBEAT) {
                Ok(line) if !line.trim_ascii().is_empty() => {
                    let line = String::from_utf8_lossy(&line);
                    let chosen = Move::of_text(line.trim_start_matches('\u{feff}'), self.scenario);
                    return chosen.with_context(|| format!("it wrote `{}`", abbreviate(line.trim(), 60)));
                }
                Ok(_) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => bail!("it ended without saying `done`"),
            }
        }
        bail!("it said nothing for {} s", self.timeout.as_secs_f64())
    }
}

impl Drop for ProgramAgent<'_> {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}
