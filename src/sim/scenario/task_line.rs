//! Where an environment tells the agent its starting state in the task, as in `Users: Ada, Ben`.

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::command::Commands;
use super::expression::Names;
use super::validate::check_names;
use super::{Address, Data, Place, Scenario};

/// A pattern for a line, and where in the state its list goes.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TaskLine {
    line: Commands,
    pub set: Place,
}

impl TaskLine {
    /// The part of a pattern that holds the list.
    pub const ITEMS: &str = "items";

    pub fn items_in(text: &str) -> Vec<&str> {
        text.split(',').map(str::trim).filter(|item| !item.is_empty()).collect()
    }

    pub(super) fn check(&self) -> Result<()> {
        let has_items = self.line.0.iter().all(|pattern| pattern.arguments.iter().any(|name| name == Self::ITEMS));
        ensure!(has_items, "a `line` needs {{{}}} where its list stands", Self::ITEMS);
        check_names(vec![self.set.root.clone()], &["state"])?;
        check_names(self.set.names(), &["args"])
    }

    /// The place that a line gives a list to, and that list.
    fn read(&self, line: &str, state: &Data) -> Option<(Address, Data)> {
        let mut parts = Data::empty_map();
        for (name, text) in self.line.0.iter().find_map(|pattern| pattern.read(line))? {
            parts.insert(name, Data::text(text));
        }
        let mut names = Names::default();
        names.set("args", &parts, None);
        let address = self.set.resolve(Address::default(), state, &names).ok()??;
        let listed = parts.child(&Self::ITEMS.into())?.to_text();
        Some((address, Data::list(Self::items_in(&listed).into_iter().map(Data::text))))
    }
}

impl Scenario {
    /// The initial state of an episode with this task. `None` if the task says nothing of it.
    pub fn state_for(&self, task: &str) -> Option<Data> {
        let mut state = self.state.clone();
        let mut is_told = false;
        for line in task.lines() {
            if let Some((address, list)) = self.task_lines.iter().find_map(|known| known.read(line.trim(), &state)) {
                is_told |= state.put(&address.0, Some(list)).is_ok();
            }
        }
        is_told.then_some(state)
    }
}
