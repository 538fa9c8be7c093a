//! What each `:` command does to a session, and how a session carries over to an edited scenario.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::Session;
use super::command::Command;
use super::parts::{Panel, Task};
use crate::app::tui::event::{DealJob, Effect, FileJob, RealJob};
use crate::app::tui::screens::Outbox;
use crate::app::tui::screens::sheet::Sheet;
use crate::lab::authoring::preview::{describe, preview, usual_calls};
use crate::lab::probe::{Answer, compare};
use crate::sim::episode::diff::changed_words;
use crate::sim::episode::repair::Repair;
use crate::sim::episode::{Entry, Trajectory};
use crate::sim::scenario::{Directive, Line, Scenario, built_in};
use crate::sim::text::abbreviate;

impl Session {
    pub(super) fn command(&mut self, command: Command, outbox: &mut Outbox) -> Result<()> {
        let scenario = self.trajectory.scenario().clone();
        match command {
            Command::File(job) => outbox.effects.push(Effect::File(job)),
            Command::Quit => outbox.effects.push(Effect::Quit),
            Command::Adapter(file) => outbox.effects.push(Effect::SwitchAdapter(file)),
            Command::Model(named) => outbox.effects.push(Effect::SwitchModel(named)),
            Command::Versus(rival) => self.compare_with(rival, outbox),
            Command::Probe(probe) => self.probe(probe, outbox)?,
            Command::Pin(value) => self.pin_value(&value, outbox)?,
            Command::Share(path) => {
                let node = self.simulated_node().context("there is no run on screen")?;
                outbox.effects.push(Effect::File(FileJob::Share(node, path)));
            }
            Command::Reword => {
                let (_, revision) =
                    self.step().filter(|_| !self.is_busy()).context("there is no finished call on screen")?;
                outbox.effects.push(Effect::EditText(revision.observation.text()));
            }
            Command::Agent(address) => outbox.effects.push(Effect::Drive(address)),
            Command::Hold(tool) => {
                if let Some(name) = tool.as_ref().filter(|name| scenario.tool(name).is_none()) {
                    anyhow::bail!("there is no tool `{name}`; {}", scenario.suggest_tool(name));
                }
                outbox.effects.push(Effect::Hold(tool));
            }
            Command::Set(directive) => self.arm(vec![directive], outbox),
            Command::Eval(expression) => {
                let value = expression.evaluate(&self.trajectory.now.names())?.context("that is not defined")?;
                outbox.say(abbreviate(&crate::sim::json::spaced(&value.into_data()), 600));
            }
            Command::Find(text) => {
                self.browser.find(&text, &self.trajectory.now).context("the state has no such text")?;
                self.focus = super::Focus::Browser;
            }
            Command::Changes => {
                ensure!(!self.changed_replies.is_empty(), "no reload has changed a reply");
                let lines = self
                    .changed_replies
                    .iter()
                    .flat_map(|[call, old, new]| [call.clone(), format!("  - {old}"), format!("  + {new}")]);
                outbox.sheet = Some(Sheet::preview(lines.collect()));
            }
            Command::Tree => self.show_tree()?,
            Command::Undo => self.enqueue(Task::Undo, outbox),
            Command::Redo => self.enqueue(Task::Redo, outbox),
            Command::Name(name) => {
                let start =
                    self.trajectory.name_branch(self.selected.context("nothing has been played yet")?, &name)?;
                self.changed(Some(start), outbox);
            }
            Command::Compare(other) => {
                let node = self.selected.context("nothing has been played yet")?;
                self.panel = Some(Panel::new(compare::answer(&self.trajectory, node, &other)?, node));
            }
            Command::Answers => {
                let nodes = [self.simulated_node(), self.selected].into_iter().flatten();
                let kept =
                    nodes.map(|node| Answer::kept(&self.trajectory, node).map(|answer| Panel::new(answer, node)));
                self.panel = Some(kept.reduce(Result::or).context("there is no finished call on screen")??);
            }
            Command::Copy => {
                let (_, revision) = self.simulated().or(self.step()).context("there is no finished call on screen")?;
                outbox.effects.push(Effect::Copy(revision.observation.text()));
            }
            Command::Clear => self.enqueue(Task::Clear(None), outbox),
            Command::New if self.real.is_some() => outbox.effects.push(Effect::Real(RealJob::Reset)),
            Command::Tune(request) => outbox.effects.push(Effect::Tune(request)),
            Command::New => outbox.effects.push(Effect::Start(Box::new(Trajectory::new(scenario)))),
            Command::Task(seed) => {
                ensure!(self.real.is_none(), "a real environment sets its own tasks");
                let next = scenario.dealt_task().map_or(self.settings.sampler.seed, |task| task.seed.wrapping_add(1));
                let seed = seed.unwrap_or(next);
                outbox.say(format!("dealing task {seed}…"));
                outbox.effects.push(Effect::Deal(DealJob { scenario, seed }));
            }
            Command::Tour => outbox.effects.push(Effect::OpenScenario(built_in::TOUR.into())),
            Command::Fill(text) => {
                ensure!(self.real.is_none(), "this would end the recording; use `maskworld fill`");
                let blanks =
                    if scenario.blanks { scenario.clone() } else { Arc::new(Scenario::built_in(built_in::FILL)?) };
                let line = text.map(|text| Line::parse(&text, &blanks)).transpose()?;
                if !scenario.blanks {
                    outbox.effects.push(Effect::Start(Box::new(Trajectory::new(blanks))));
                }
                outbox.effects.extend(line.map(Effect::Enter));
            }
            Command::Variant(name) => self.arm(scenario.variant(&name)?.to_vec(), outbox),
            Command::Preview(calls) => outbox.sheet = Some(Sheet::preview(self.preview(calls)?)),
            Command::Setting(setting) => {
                self.settings.set(setting);
                outbox
                    .say(format!("next call: {}", self.settings.each().map(|setting| setting.to_string()).join(", ")));
            }
        }
        Ok(())
    }

    /// The edit is kept whatever the checks find, so that no typing is lost, and they are shown at once.
    pub fn on_edited(&mut self, text: &str, outbox: &mut Outbox) -> Result<()> {
        let old = self.step().map(|(_, revision)| revision.observation.text()).filter(|old| old != text);
        let Some((node, old)) = self.selected.zip(old) else {
            outbox.say("nothing was changed");
            return Ok(());
        };
        let Repair { observation, new_findings } = self.trajectory.check_repair(node, text)?;
        self.trajectory.revise(node, observation)?;
        self.show(Some(node));
        self.changed(Some(node), outbox);
        let [was, now] = changed_words(&old, text);
        let words = |text: &str, changed: Vec<Range<usize>>| {
            abbreviate(&Vec::from_iter(changed.into_iter().map(|bytes| &text[bytes])).join(" … "), 100)
        };
        let diff = format!("took out `{}`, put in `{}`", words(&old, was), words(text, now));
        match new_findings.first() {
            Some(finding) => {
                outbox.warn(format!("Your edit fails a check: {}. It {diff}; :reword edits it again.", finding.message))
            }
            None => outbox.say(format!("revised: {diff}")),
        }
        Ok(())
    }

    pub fn arm(&mut self, directives: Vec<Directive>, outbox: &mut Outbox) {
        for directive in directives {
            self.enqueue(Task::Steer(directive), outbox);
        }
    }

    /// Goes round the scenario's usual calls, from the one that is suggested.
    fn preview(&self, calls: usize) -> Result<Vec<String>> {
        let scenario = self.trajectory.scenario();
        let usual = usual_calls(scenario);
        ensure!(!usual.is_empty(), "the scenario has no demo to preview");
        let next = self.suggestion.as_ref().and_then(|text| Line::parse(text, scenario).ok());
        let first = usual.iter().position(|line| Some(line) == next.as_ref()).unwrap_or(0);
        let steps =
            preview(self.trajectory.clone(), usual.into_iter().cycle().skip(first).take(calls), &self.settings)?;
        Ok(steps.iter().flat_map(|step| describe(step, scenario)).collect())
    }

    /// A new trajectory with the same directives, whose suggestions replay this one's lines.
    pub fn carry_over(&mut self, scenario: Scenario) -> Self {
        let old = &self.trajectory;
        let changed_replies = old.replies_changed_by(&scenario);
        let mut trajectory = Trajectory::new(Arc::new(scenario));
        let now = &mut trajectory.now;
        for directive in old.now.steering.replayable() {
            if !old.scenario().directives.contains(&directive) && !now.scenario.directives.contains(&directive) {
                // One that names a tool or fault which is gone cannot fire, so it goes too.
                let _ = now.steering.add(&now.scenario, directive);
            }
        }
        let played = old.branch().iter().map(|&node| match &old.nodes()[node].entry {
            Entry::Call { step, .. } => step.action.to_string(),
            Entry::Message(message) => message.to_string(),
        });
        let mut script: Vec<_> = played.collect();
        let is_demo = self.script == old.scenario().demo;
        if script.is_empty() && !is_demo {
            script = std::mem::take(&mut self.script);
        } else if script.is_empty() || old.scenario().demo.starts_with(&script) {
            script.clone_from(&trajectory.scenario().demo);
        }
        let mut session = Self {
            script,
            changed_replies,
            prompt: std::mem::take(&mut self.prompt),
            ..Self::new(trajectory, self.settings.clone())
        };
        session.refresh();
        session
    }
}
