//! Which of a scenario's tools tasks can call, and why the others are left out.

use indexmap::IndexMap;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::shelf::{Shelves, Supply};
use super::usage::{Meaning, Usage};
use crate::sim::engine::Kind;
use crate::sim::scenario::Scenario;
use crate::sim::text::first_few;

const TOOLS_NAMED: usize = 3;
const UNWITNESSED: &str = "no read shows its effect, so an agent could not tell whether a lost call went through";

pub struct Repertoire {
    pub shelves: Shelves,
    pub usages: Vec<Usage>,
    /// The creates that stock a shelf, whether or not a task can ask for them.
    pub makers: Vec<Usage>,
    /// The tools that no task calls, by the reason.
    left_out: IndexMap<&'static str, Vec<String>>,
}

impl Repertoire {
    pub fn of(scenario: &Scenario) -> Self {
        let mut shelves = Shelves::of(scenario);
        let mut usages = Vec::new();
        let mut left_out = IndexMap::<_, Vec<_>>::new();
        for (index, tool) in scenario.tools.iter().enumerate() {
            match Usage::of(index, scenario, &mut shelves) {
                Ok(usage) => usages.push(usage),
                Err(why) => left_out.entry(why).or_default().push(tool.name.clone()),
            }
        }
        // Of `list_articles` and `list_articles_feed`, a solution tries the plainer first.
        usages.sort_by_key(|usage| scenario.tools[usage.tool].name.len());

        let mut makers = Vec::new();
        for (index, shelf) in shelves.0.iter_mut().enumerate() {
            let is_empty = scenario.state.get(&shelf.address).is_none_or(|records| records.child_count() == 0);
            let create = usages.iter().find(|usage| usage.kind == Kind::Create && usage.shelf == Some(index));
            // The model cannot know the fields that effects give a record, and that other rules then read.
            let has_effects = create.is_some_and(|usage| scenario.tools[usage.tool].effects.is_some());
            if let Some(create) = create.filter(|_| is_empty && (has_effects || shelf.supply == Supply::Given)) {
                shelf.supply = Supply::Made;
                makers.push(create.clone());
            }
        }

        let (usages, unwitnessed): (Vec<_>, Vec<_>) =
            usages.iter().cloned().partition(|usage| can_be_witnessed(usage, &usages, &shelves));
        for usage in unwitnessed {
            left_out.entry(UNWITNESSED).or_default().push(scenario.tools[usage.tool].name.clone());
        }
        Self { shelves, usages, makers, left_out }
    }

    /// A line for each reason that tools are left out.
    pub fn omissions(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (why, tools) in &self.left_out {
            lines.push(format!("{} left out, since {why}", first_few(tools, TOOLS_NAMED)));
        }
        lines
    }

    /// Those of a tool, and of one more that works beside it, such as on the comments of its issues.
    pub fn shelves_around(&self, first: &Usage, rng: &mut impl Rng) -> Vec<usize> {
        let is_related =
            |usage: &&Usage| usage.shelf != first.shelf && usage.shelves().any(|shelf| Some(shelf) == first.shelf);
        let related: Vec<_> = self.usages.iter().filter(is_related).collect();
        first.shelves().chain(related.choose(rng).into_iter().flat_map(|usage| usage.shelves())).collect()
    }

    /// The tools that have records to work on, once these shelves are stocked.
    pub fn usages_on(&self, stocked: &[usize]) -> Vec<&Usage> {
        let has_records = |shelf: usize| stocked.contains(&shelf) || self.shelves.0[shelf].supply == Supply::Given;
        self.usages.iter().filter(|usage| usage.shelves().all(has_records)).collect()
    }
}

fn can_be_witnessed(usage: &Usage, all: &[Usage], shelves: &Shelves) -> bool {
    let Some(shelf) = usage.shelf else { return true };
    let id_field = Meaning::Field(shelves.0[shelf].id_field().unwrap_or_default().to_owned());
    let knows_id = usage.kind != Kind::Create || usage.arguments.iter().any(|argument| argument.meaning == id_field);
    let needs_id = |read: &Usage| read.arguments.iter().any(|argument| argument.meaning == Meaning::Id);
    all.iter().any(|read| read.kind.only_reads() && read.shelf == usage.shelf && (knows_id || !needs_id(read)))
}
