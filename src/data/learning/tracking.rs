//! Follows each episode's records from step to step, so that a call can be set beside its record before and after.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use super::episode::{Episode, Step};
use super::resources::Resource;
use super::support::is_most;
use super::term::{Scope, alike};
use super::usage::Usage;
use crate::sim::engine::Kind;
use crate::sim::scenario::{Data, Key};

/// A step, with what was known when it was taken.
#[derive(Clone)]
pub struct Sighting<'a> {
    pub episode: usize,
    pub step: &'a Step,
    pub id: Option<String>,
    pub before: Option<Data>,
    /// As the reply shows it, or else the next read.
    pub after: Option<Data>,
    /// The record was deleted, or was never among those that there are.
    pub is_missing: bool,
    pub state: Data,
}

/// The records that episodes began with, as far as the logs show.
pub struct Beginnings {
    /// For each episode and each resource, by id.
    pub by_episode: Vec<Vec<Data>>,
    /// For each resource, those of all the episodes; or of the last, if they do not agree.
    pub pooled: Vec<Data>,
    /// For each resource, whether the logs never surprise with a record beyond those.
    pub is_complete: Vec<bool>,
}

pub struct Tracks<'a> {
    pub sightings: IndexMap<&'a str, Vec<Sighting<'a>>>,
    /// How often a read showed a change in `resource.field` that no call on that record could have made.
    pub unexplained: IndexMap<String, usize>,
}

impl Sighting<'_> {
    pub fn scope(&self) -> Scope {
        Scope { args: self.step.args.clone(), state: self.state.clone(), ..Scope::default() }
    }
}

impl Beginnings {
    pub fn find(resources: &[Resource], usages: &IndexMap<String, Usage>, episodes: &[Episode]) -> Self {
        let mut by_episode = Vec::new();
        // For each resource, in how many episodes each id turned up without having been made there.
        let mut found = vec![HashMap::<String, usize>::new(); resources.len()];
        for episode in episodes {
            let mut firsts = vec![Data::empty_map(); resources.len()];
            let mut met = HashSet::new();
            let mut settled = HashSet::new();
            for step in episode.steps.iter().filter(|step| step.is_ok) {
                let Some(usage) = usages.get(&step.tool) else { continue };
                let resource = &resources[usage.resource];
                let shown = usage.records_in(&step.reply);
                let shown = shown.iter().filter_map(|record| Some((resource.id_of(record)?, Some(record))));
                for (id, record) in shown.chain(usage.id_in(step, resource).map(|id| (id, None))) {
                    let key = (usage.resource, id.clone());
                    if met.insert(key.clone()) && usage.kind != Kind::Create {
                        *found[usage.resource].entry(id.clone()).or_default() += 1;
                    }
                    let whole = record.filter(|_| usage.shows_whole);
                    let is_read = usage.kind.only_reads();
                    if (whole.is_some() || !is_read)
                        && settled.insert(key)
                        && let Some(record) = whole.filter(|_| is_read)
                    {
                        firsts[usage.resource].insert(&id, record.clone());
                    }
                }
            }
            by_episode.push(firsts);
        }

        let mut pooled = Vec::new();
        let mut is_complete = Vec::new();
        for (index, resource) in resources.iter().enumerate() {
            let mut all = Data::empty_map();
            let mut repeats = [0, 0];
            for (id, record) in by_episode.iter().flat_map(|firsts: &Vec<Data>| firsts[index].children()) {
                match all.child(&id) {
                    Some(known) => repeats[usize::from(alike(known, record))] += 1,
                    None => all.insert(&id.to_string(), record.clone()),
                }
            }
            let do_agree = repeats[0] == 0 || is_most(repeats[1], repeats[0] + repeats[1]);
            let is_counted =
                usages.values().any(|usage| usage.resource == index && matches!(usage.kind, Kind::Create | Kind::List));
            let is_familiar = |(id, count): (&String, &usize)| *count > 1 && all.child(&id.as_str().into()).is_some();
            is_complete.push(match &resource.given {
                Some(_) => {
                    found[index].is_empty()
                        || is_most(found[index].keys().filter(|id| resource.is_given(id)).count(), found[index].len())
                }
                None => do_agree && is_counted && found[index].iter().all(is_familiar),
            });
            let mut latest =
                by_episode.iter().rev().map(|firsts| &firsts[index]).filter(|firsts| firsts.child_count() > 0);
            pooled.push(latest.next().filter(|_| !do_agree).cloned().unwrap_or(all));
        }
        Self { by_episode, pooled, is_complete }
    }
}

fn merged(record: &Data, shown: &Data, takes_new_fields: bool) -> Data {
    let mut merged = record.clone();
    for (key, value) in shown.children().filter(|(key, _)| takes_new_fields || record.child(key).is_some()) {
        merged.insert(&key.to_string(), value.clone());
    }
    merged
}

/// One episode's books.
struct Books {
    records: Vec<Data>,
    deleted: HashSet<(usize, String)>,
    /// Records that a write has changed out of sight. Each has that write's tool and index, unless there were several.
    stale: HashMap<(usize, String), Option<(String, usize)>>,
}

impl<'a> Tracks<'a> {
    /// `lists` has, for each step of each episode, the part of the state that the task gave.
    pub fn follow(
        resources: &[Resource],
        usages: &IndexMap<String, Usage>,
        beginnings: &Beginnings,
        episodes: &'a [Episode],
        lists: &[Vec<Data>],
    ) -> Self {
        let mut starts = Vec::new();
        for (index, resource) in resources.iter().enumerate() {
            let mut start =
                resource.given.clone().or(beginnings.is_complete[index].then(|| beginnings.pooled[index].clone()));
            if let Some(given) = &mut start {
                let implied = crate::sim::scenario::resource::Resource {
                    implied: resource.implied.clone(),
                    ..Default::default()
                };
                // The records are a map, which has a place for every key.
                _ = implied.fill_in(given, &Default::default());
            }
            starts.push(start.unwrap_or_else(Data::empty_map));
        }
        let mut tracks = Self { sightings: IndexMap::new(), unexplained: IndexMap::new() };
        for (number, episode) in episodes.iter().enumerate() {
            let mut books = Books { records: starts.clone(), deleted: HashSet::new(), stale: HashMap::new() };
            for (records, firsts) in books.records.iter_mut().zip(&beginnings.by_episode[number]) {
                for (id, record) in firsts.children() {
                    if records.child(&id).is_none() {
                        records.insert(&id.to_string(), record.clone());
                    }
                }
            }
            for (index, step) in episode.steps.iter().enumerate() {
                let mut state = lists.get(number).map_or_else(Data::empty_map, |states| states[index].clone());
                for (resource, records) in resources.iter().zip(&books.records) {
                    _ = state.put(&resource.address.0, Some(records.clone()));
                }
                let mut sighting =
                    Sighting { episode: number, step, id: None, before: None, after: None, is_missing: false, state };
                if let Some(usage) = usages.get(&step.tool) {
                    tracks.take(
                        &mut sighting,
                        usage,
                        &resources[usage.resource],
                        beginnings.is_complete[usage.resource],
                        &mut books,
                    );
                }
                tracks.sightings.entry(&step.tool).or_default().push(sighting);
            }
        }
        tracks
    }

    fn take(
        &mut self,
        sighting: &mut Sighting,
        usage: &Usage,
        resource: &Resource,
        is_complete: bool,
        books: &mut Books,
    ) {
        let step = sighting.step;
        let shown = if step.is_ok { usage.records_in(&step.reply) } else { Vec::new() };
        sighting.id = usage.id_in(step, resource);
        let key = sighting.id.clone().map(|id| (usage.resource, id));
        let held =
            sighting.id.as_ref().and_then(|id| books.records[usage.resource].child(&id.as_str().into())).cloned();
        let is_stale = key.as_ref().is_some_and(|key| books.stale.contains_key(key));
        sighting.before = held.clone().filter(|_| !is_stale);
        sighting.is_missing =
            held.is_none() && (is_complete || key.as_ref().is_some_and(|key| books.deleted.contains(key)));
        if usage.kind.only_reads() {
            for record in shown.iter().filter(|_| usage.shows_whole) {
                self.read(record, usage, resource, books);
            }
            sighting.before = sighting.before.take().or(shown.first().filter(|_| usage.shows_whole).cloned());
            return;
        }
        let Some(key) = key.filter(|_| step.is_ok) else { return };
        if usage.kind == Kind::Delete {
            books.records[usage.resource].remove(&key.1.as_str().into());
            books.stale.remove(&key);
            books.deleted.insert(key);
            return;
        }
        sighting.after = match (&held, shown.first()) {
            (Some(held), Some(shown)) if usage.kind != Kind::Create => Some(merged(held, shown, usage.shows_whole)),
            (_, Some(shown)) if usage.shows_whole || usage.kind == Kind::Create => Some(shown.clone()),
            _ => None,
        };
        if let Some(after) = &sighting.after {
            books.records[usage.resource].insert(&key.1, after.clone());
        }
        books.deleted.remove(&key);
        if usage.shows_whole {
            books.stale.remove(&key);
        } else {
            let place = (step.tool.clone(), self.sightings.get(step.tool.as_str()).map_or(0, Vec::len));
            books.stale.insert(key, Some(place).filter(|_| !is_stale));
        }
    }

    fn read(&mut self, record: &Data, usage: &Usage, resource: &Resource, books: &mut Books) {
        let Some(id) = resource.id_of(record) else { return };
        let records = &mut books.records[usage.resource];
        let held = records.child(&id.as_str().into()).cloned();
        let mut now = held.as_ref().map_or(record.clone(), |held| merged(held, record, true));
        match books.stale.remove(&(usage.resource, id.clone())) {
            Some(write) => {
                now = record.clone();
                if let Some((tool, index)) = write {
                    self.sightings[tool.as_str()][index].after = Some(now.clone());
                }
            }
            None => {
                let differs = |(key, value): &(Key, &Data)| {
                    held.as_ref().and_then(|held| held.child(key)).is_some_and(|old| !alike(old, value))
                };
                for (field, _) in record.children().filter(differs) {
                    *self.unexplained.entry(format!("{}.{field}", resource.name)).or_default() += 1;
                }
            }
        }
        records.insert(&id, now);
    }
}
