//! Works out which operation each tool is, and which argument names its record.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::episode::{Episode, Step, id_text, successes};
use super::resources::Resource;
use super::showings::{Clues, Showing};
use super::support::{commonest, is_most};
use super::term::is_plain;
use crate::sim::draft::words::{Verb, stem};
use crate::sim::engine::Kind;
use crate::sim::engine::fields::items_of;
use crate::sim::scenario::{Address, Data};
use crate::sim::text::{singular, words};
use crate::sim::world::records::names_an_id;

/// One tool's use of one resource.
#[derive(Clone)]
pub struct Usage {
    pub resource: usize,
    pub kind: Kind,
    pub id_argument: Option<String>,
    /// Where the reply holds the record, or a part of it.
    pub at: Option<Address>,
    pub shows_whole: bool,
}

impl Usage {
    pub fn records_in(&self, reply: &Data) -> Vec<Data> {
        let held = self.at.as_ref().and_then(|at| reply.get(at));
        held.map(items_of).unwrap_or_default().into_iter().filter(Data::is_map).collect()
    }

    /// Of the one record that a step is about, by its argument or else by its reply.
    pub fn id_in(&self, step: &Step, resource: &Resource) -> Option<String> {
        match (&self.id_argument, &self.at) {
            (Some(argument), _) => step.argument(argument),
            _ if !step.is_ok || self.kind == Kind::List => None,
            (None, Some(_)) => resource.id_of(self.records_in(&step.reply).first()?),
            (None, None) => id_text(&step.reply),
        }
    }
}

/// For a tool whose replies show the resource's records.
fn of_showing(clues: &Clues, showing: &Showing, resource: &Resource, episodes: &[Episode]) -> (Kind, Option<String>) {
    let steps = successes(episodes, &clues.tool.name);
    let id_in = |step: &Step| resource.id_of(items_of(step.reply.get(&showing.at)?).first()?);
    let echoes = steps.iter().flat_map(|(_, step)| {
        let id = id_in(step);
        step.plain_arguments().filter(move |(_, value)| Some(value) == id.as_ref()).map(|(name, _)| name)
    });
    let echo =
        commonest(echoes).filter(|(name, count)| is_most(*count, steps.len()) && is_plain(name)).map(|(name, _)| name);
    // With ids that count from 1, a new record's may equal its parent's by chance.
    let is_parent = |name: &String| clues.verb == Some(Verb::Create) && clues.is_in_path(name) && steps.len() < 3;
    let echo = echo.filter(|name| !is_parent(name));
    let are_several =
        steps.iter().any(|(_, step)| step.reply.get(&showing.at).is_some_and(|held| items_of(held).len() != 1));
    if clues.tool.is_read_only() {
        let is_list = showing.is_list
            && (echo.is_none() || are_several || clues.last_parameter.is_none() && clues.tool.route.is_some());
        return if is_list { (Kind::List, None) } else { (Kind::Read, echo) };
    }

    let mut firsts = 0;
    for episode in episodes {
        let mut seen = HashSet::new();
        for step in episode.steps.iter().filter(|step| step.is_ok) {
            if step.tool == clues.tool.name {
                firsts += usize::from(id_in(step).is_some_and(|id| !seen.contains(&id) && !resource.is_given(&id)));
            }
            if resource.tools.contains(&step.tool) {
                step.reply.each_scalar("", &mut |name, value| {
                    seen.extend(id_text(value).filter(|_| name == resource.id_field))
                });
            }
        }
    }
    let may_create = echo.as_ref().is_none_or(|name| clues.verb == Some(Verb::Create) && !clues.is_in_path(name));
    // A reply may mention some other record in passing.
    let is_the_point = |(_, step): &(usize, &Step)| {
        step.reply.get(&showing.at).is_some_and(|held| 3 * held.to_text().len() >= step.reply.to_text().len())
    };
    match clues.verb {
        _ if may_create && steps.iter().any(is_the_point) && is_most(firsts, steps.len()) && !are_several => {
            (Kind::Create, echo)
        }
        Some(Verb::Delete) => (Kind::Delete, echo),
        _ => (Kind::Action, echo),
    }
}

/// For a tool that shows none: the argument whose values are a resource's ids, and that resource.
fn named_resource(clues: &Clues, resources: &[Resource], episodes: &[Episode]) -> Option<(usize, String)> {
    let steps = successes(episodes, &clues.tool.name);
    let mut counts = IndexMap::<(usize, String), usize>::new();
    for (episode, step) in &steps {
        for (name, id) in step.plain_arguments().filter(|(name, _)| is_plain(name) && !name.contains('.')) {
            for (index, _) in resources.iter().enumerate().filter(|(_, resource)| resource.has(*episode, &id)) {
                *counts.entry((index, name.clone())).or_default() += 1;
            }
        }
    }
    let likeness = |index: usize, name: &str| {
        let resource = &resources[index];
        let noun = singular(&resource.name);
        let is_about_it = clues.nouns.last().is_some_and(|last| words(&noun).last() == words(last).last());
        let is_named_for_it = stem(name).starts_with(&stem(&noun)) || name == resource.id_field && name != "id";
        let common = clues.nouns.iter().filter(|own| words(own).iter().all(|word| words(&noun).contains(word))).count();
        (clues.last_parameter == Some(name), is_about_it, is_named_for_it, common)
    };
    counts.retain(|(index, name), count| {
        let (_, is_about_it, is_named_for_it, _) = likeness(*index, name);
        let could_be_id = names_an_id(name) || clues.is_in_path(name) || *name == resources[*index].id_field;
        // Logs need not show every record that they write to, and a name then vouches for the rest.
        is_most(*count, steps.len()) && (could_be_id || is_named_for_it)
            || could_be_id && (is_named_for_it || is_about_it) && 2 * *count >= steps.len()
    });
    counts.into_keys().rev().max_by_key(|(index, name)| likeness(*index, name))
}

/// For a tool that looks a record up, and answers with its id alone.
fn answered_resource(clues: &Clues, resources: &[Resource], episodes: &[Episode]) -> Option<usize> {
    let steps = successes(episodes, &clues.tool.name);
    resources.iter().position(|resource| {
        let hits =
            steps.iter().filter(|(episode, step)| id_text(&step.reply).is_some_and(|id| resource.has(*episode, &id)));
        clues.tool.is_read_only() && 4 * hits.count() >= 3 * steps.len().max(1)
    })
}

/// A write to the path that a record is read from is about that record, even if no log shows the two together.
fn at_path_of_read(
    clues: &Clues,
    all_clues: &IndexMap<&str, Clues>,
    usages: &IndexMap<String, Usage>,
) -> Option<Usage> {
    let path = |clues: &Clues| Some(clues.tool.route.as_ref()?.segments.clone());
    let argument = clues.last_parameter.filter(|_| !clues.tool.is_read_only())?;
    let (_, read) = usages.iter().find(|(tool, usage)| {
        usage.kind == Kind::Read
            && usage.id_argument.as_deref() == Some(argument)
            && path(&all_clues[tool.as_str()]) == path(clues)
    })?;
    let kind = if clues.verb == Some(Verb::Delete) { Kind::Delete } else { Kind::Action };
    Some(Usage { kind, at: None, shows_whole: false, ..read.clone() })
}

/// Whether later calls on a record fail, or succeed, after this tool has named it.
fn later_outcomes(
    tool: &str,
    usages: &IndexMap<String, Usage>,
    resources: &[Resource],
    episodes: &[Episode],
) -> [usize; 2] {
    let usage = &usages[tool];
    let mut counts = [0, 0];
    for episode in episodes {
        let mut named = HashSet::new();
        for step in &episode.steps {
            let Some(other) = usages.get(&step.tool).filter(|other| other.resource == usage.resource) else { continue };
            let Some(id) = other.id_in(step, &resources[usage.resource]) else { continue };
            // Only a read that fails shows that a record is gone, since a write may be refused for its status.
            let is_telling =
                step.is_ok || other.kind == Kind::Read || step.status == Some(404) || other.kind == Kind::Delete;
            if named.remove(&id) && other.kind != Kind::Create && is_telling {
                counts[usize::from(step.is_ok)] += 1;
            }
            if step.tool == tool && step.is_ok {
                named.insert(id);
            }
        }
    }
    counts
}

/// By the tool's name. A tool that is about no one resource has none.
pub fn find(
    all_clues: &IndexMap<&str, Clues>,
    showings: &IndexMap<String, Showing>,
    resources: &[Resource],
    episodes: &[Episode],
) -> IndexMap<String, Usage> {
    let mut usages = IndexMap::new();
    for (&tool, clues) in all_clues {
        let usage = match resources.iter().position(|resource| resource.tools.iter().any(|own| own == tool)) {
            Some(resource) => {
                let (kind, id_argument) = of_showing(clues, &showings[tool], &resources[resource], episodes);
                let shows_whole = resources[resource].is_shown_whole(tool, showings);
                let names_none = id_argument.is_none() && matches!(kind, Kind::Action | Kind::Delete);
                let at = Some(showings[tool].at.clone());
                (!names_none).then_some(Usage { resource, kind, id_argument, at, shows_whole })
            }
            None => None,
        };
        let unshown = |resource, kind, id_argument| Usage { resource, kind, id_argument, at: None, shows_whole: false };
        let usage = usage.or_else(|| Some(unshown(answered_resource(clues, resources, episodes)?, Kind::Read, None)));
        let usage = usage.or_else(|| {
            let (resource, argument) = named_resource(clues, resources, episodes)?;
            let is_about_it = clues.tool.route.is_none() || clues.last_parameter == Some(&argument);
            let noun = words(&singular(&resources[resource].name)).pop();
            let is_its_noun =
                clues.tool.route.is_some() || clues.nouns.last().is_none_or(|last| words(last).pop() == noun);
            let kind = match clues.verb {
                _ if clues.tool.is_read_only() => Kind::Read,
                Some(Verb::Delete) if is_about_it && is_its_noun => Kind::Delete,
                _ => Kind::Action,
            };
            Some(unshown(resource, kind, Some(argument)))
        });
        usages.extend(usage.map(|usage| (tool.to_owned(), usage)));
    }
    for (&tool, clues) in all_clues {
        if let Some(usage) = at_path_of_read(clues, all_clues, &usages).filter(|_| !usages.contains_key(tool)) {
            usages.insert(tool.to_owned(), usage);
        }
    }
    // What later calls show outranks the name.
    for tool in usages.keys().cloned().collect::<Vec<_>>() {
        let [failures, successes] = later_outcomes(&tool, &usages, resources, episodes);
        let kind = &mut usages[&tool].kind;
        match *kind {
            Kind::Delete if successes > failures => *kind = Kind::Action,
            Kind::Action if failures > 1 && successes == 0 => *kind = Kind::Delete,
            _ => {}
        }
    }
    usages
}
