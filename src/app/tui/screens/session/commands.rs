//! What each `:` command does to a session, and how a session carries over to an edited scenario.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::Session;
use super::command::Command;
use super::parts::Task;
use crate::app::tui::event::{Effect, FileJob};
use crate::app::tui::screens::Outbox;
use crate::app::tui::screens::sheet::Sheet;
use crate::sim::episode::preview::{describe, preview, usual_calls};
use crate::sim::episode::{Entry, Trajectory};
use crate::sim::scenario::{Directive, Line, Scenario};
use crate::sim::text::{abbreviate, name_of};

impl Session {
    pub(super) fn command(&mut self, command: Command, outbox: &mut Outbox) -> Result<()> {
        let scenario = self.trajectory.scenario().clone();
        let before = self.settings.clone();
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
            Command::Threshold(threshold) => self.settings.sampler.threshold = threshold,
            Command::Quota(quota) => self.settings.sampler.quota = quota,
            Command::Clear => self.enqueue(Task::Clear(None), outbox),
            Command::New => outbox.effects.push(Effect::Start(Box::new(Trajectory::new(scenario)))),
            Command::Variant(name) => self.arm(scenario.variant(&name)?.to_vec(), outbox),
            Command::Preview(calls) => outbox.sheet = Some(Sheet::preview(self.preview(calls)?)),
            Command::Seed(seed) => self.settings.sampler.seed = seed,
            Command::Order(order) => self.settings.sampler.order = order,
            Command::Temperature(temperature) => self.settings.sampler.temperature = temperature,
            Command::Grounding(grounding) => self.settings.grounding = grounding,
        }
        if self.settings != before {
            let sampler = &self.settings.sampler;
            let temperature = sampler.temperature.map_or("default".to_owned(), |temperature| temperature.to_string());
            let (grounding, order, seed) = (name_of(&self.settings.grounding), name_of(&sampler.order), sampler.seed);
            outbox.say(format!(
                "next call: grounding {grounding}, order {order}, temperature {temperature}, seed {seed}, threshold {}, quota {}",
                sampler.threshold, sampler.quota
            ));
        }
        Ok(())
    }

    pub fn on_edited(&mut self, text: &str, outbox: &mut Outbox) {
        let old = self.step().map(|(_, revision)| &revision.observation).filter(|old| old.text() != text);
        let Some((node, new)) = self.selected.zip(old.map(|old| old.reworded(text))) else {
            return outbox.say("nothing was changed");
        };
        match self.trajectory.revise(node, new) {
            Ok(()) => {
                self.show(Some(node));
                self.changed(Some(node), outbox);
            }
            Err(error) => outbox.notice = Some(error.into()),
        }
    }

    pub fn arm(&mut self, directives: Vec<Directive>, outbox: &mut Outbox) {
        directives.into_iter().for_each(|directive| self.enqueue(Task::Steer(directive), outbox));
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
