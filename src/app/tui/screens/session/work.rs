//! Runs what the user enters, one thing at a time and in order, and takes in the model's results.

use anyhow::Result;

use super::parts::Task;
use super::{Running, Session};
use crate::app::tui::event::{Effect, StepJob};
use crate::app::tui::screens::Outbox;
use crate::prompt::Progress;
use crate::sim::episode::{Entry, EpisodeState, Observation, Settings, Stage, Step};
use crate::sim::scenario::Line;

impl Session {
    pub fn play(&mut self, line: Line, outbox: &mut Outbox) {
        let is_real = self.next_call_is_real() && matches!(line, Line::Calls(_));
        self.queue.extend(self.recorded().filter(|_| !is_real).map(Task::BranchFrom));
        match line {
            Line::Calls(calls) if is_real => self.queue.extend(calls.into_iter().map(Task::CallReal)),
            Line::Calls(calls) => self.queue.extend(
                calls.into_iter().enumerate().map(|(index, action)| Task::Call { action, parallel: index > 0 }),
            ),
            Line::Say(message) => self.queue.push_back(Task::Say(message)),
            Line::Steer(directive) => self.queue.push_back(Task::Steer(directive)),
        }
        self.work(outbox);
    }

    pub(super) fn enqueue(&mut self, task: Task, outbox: &mut Outbox) {
        self.queue.push_back(task);
        self.work(outbox);
    }

    pub(super) fn work(&mut self, outbox: &mut Outbox) {
        while !self.is_busy()
            && let Some(task) = self.queue.pop_front()
        {
            if let Err(error) = self.start(task, outbox) {
                outbox.notice = Some(error.into());
            }
        }
    }

    fn start(&mut self, task: Task, outbox: &mut Outbox) -> Result<()> {
        let head = self.trajectory.head();
        let now = &mut self.trajectory.now;
        match task {
            Task::Call { action, parallel } => {
                let episode_state = now.clone();
                self.replacing = None;
                self.run(
                    Running { job: 0, action, parent: head, parallel, predicts: None, traces: Vec::new() },
                    episode_state,
                    self.settings.clone(),
                    outbox,
                );
                return Ok(());
            }
            Task::Opening(action, start) => {
                let (episode_state, settings) = *start;
                let running =
                    Running { job: 0, action, parent: None, parallel: false, predicts: None, traces: Vec::new() };
                self.run(running, episode_state, settings, outbox);
                return Ok(());
            }
            Task::CallReal(action) => return self.call_real(action, outbox),
            Task::Retry(node) => return self.retry(node, None, outbox),
            Task::Again(node, again) => return self.retry(node, Some(*again), outbox),
            Task::Probe(node, probe) => return self.start_probe(node, probe, outbox),
            Task::Undo => return self.undo(false, outbox),
            Task::Redo => return self.undo(true, outbox),
            Task::BranchFrom(node) => return self.branch_from(node),
            Task::Say(message) => {
                let node = self.trajectory.add(head, Entry::Message(message))?;
                self.show(Some(node));
            }
            Task::Steer(directive) => {
                now.steering.add(&now.scenario, directive.clone())?;
                outbox.say(format!("armed: {directive}"));
            }
            Task::Toggle(index) => {
                now.steering.directives.get_mut(index).into_iter().for_each(|armed| armed.enabled ^= true)
            }
            Task::Clear(Some(index)) if index < now.steering.directives.len() => {
                drop(now.steering.directives.remove(index))
            }
            Task::Clear(Some(_)) => {}
            Task::Clear(None) => now.steering.directives.clear(),
        }
        self.changed(None, outbox);
        Ok(())
    }

    fn retry(&mut self, node: usize, again: Option<(EpisodeState, Settings)>, outbox: &mut Outbox) -> Result<()> {
        let parent = self.trajectory.nodes()[node].parent;
        let entry = &self.trajectory.nodes()[node].entry;
        let Some((step, _)) = entry.as_call() else { return Ok(()) };
        let running = Running {
            job: 0,
            action: step.action.clone(),
            parent,
            parallel: step.parallel,
            predicts: step.is_recorded().then_some(node),
            traces: Vec::new(),
        };
        let tries = self.trajectory.alternatives(node).len() - usize::from(step.is_recorded());
        let (episode_state, settings) = match again {
            Some(again) => again,
            None => (
                self.trajectory.episode_state_before(node)?,
                Settings { attempt: tries as u64, ..self.settings.clone() },
            ),
        };
        self.run(running, episode_state, settings, outbox);
        Ok(())
    }

    fn run(&mut self, running: Running, episode_state: EpisodeState, settings: Settings, outbox: &mut Outbox) {
        outbox.last_job += 1;
        let job = StepJob { id: outbox.last_job, episode_state, action: running.action.clone(), settings };
        outbox.effects.push(Effect::Run(Box::new(job)));
        self.show(running.predicts);
        self.running = Some(Running { job: outbox.last_job, ..running });
        self.playback.restart();
    }

    pub fn cancel(&mut self, outbox: &mut Outbox) {
        if self.real.as_ref().is_some_and(|real| real.is_waiting) {
            outbox.say(format!("a real call cannot be taken back{}", self.drop_waiting()));
        } else if self.is_busy() {
            self.running = None;
            self.probing = None;
            outbox.effects.push(Effect::Cancel);
            outbox.say(format!("cancelled; nothing was recorded{}", self.drop_waiting()));
            self.show(self.selected.or(self.trajectory.head()));
        }
    }

    /// Later lines may depend on the call that did not happen.
    pub(super) fn drop_waiting(&mut self) -> &'static str {
        if self.queue.drain(..).count() > 0 { ", and the waiting lines were dropped (↑ recalls them)" } else { "" }
    }

    pub fn on_progress(&mut self, job: u64, stage: Stage, progress: Progress) {
        let Some(running) = self
            .running
            .as_mut()
            .filter(|running| running.job == job && matches!(stage, Stage::Outcome | Stage::Reply))
        else {
            return;
        };
        match (progress, running.traces.last_mut()) {
            (Progress::Started(trace), _) => running.traces.push((stage, trace)),
            (Progress::Stepped(frame, beliefs), Some((_, trace))) => trace.push(frame, beliefs),
            (Progress::Streamed(longer), Some((_, trace))) => *trace = longer,
            _ => {}
        }
    }

    pub fn on_finished(&mut self, job: u64, result: Result<(Step, Observation), String>, outbox: &mut Outbox) {
        let Some(Running { parent, parallel, predicts, .. }) = self.running.take_if(|running| running.job == job)
        else {
            return;
        };
        let record = |(step, observation)| {
            let entry = Entry::call(Step { parallel, ..step }, observation);
            match predicts {
                Some(recorded) => Ok(self.trajectory.add_beside(recorded, entry)),
                None => self.trajectory.add(parent, entry).map_err(|error| format!("{error:#}")),
            }
        };
        match result.and_then(record) {
            Ok(node) => {
                // The playback carries on where it is.
                self.undone.clear();
                self.selected = self.selected.filter(|shown| self.trajectory.branch().contains(shown)).or(Some(node));
                self.changed(None, outbox);
                self.ask_rival(node);
                self.note_for_tour(node);
            }
            Err(message) => {
                outbox.warn(message + self.drop_waiting());
                self.show(predicts.or(self.trajectory.head()));
            }
        }
        self.work(outbox);
    }
}
