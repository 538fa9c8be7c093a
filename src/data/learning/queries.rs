//! What the arguments of a list or a look-up are for: which filter by a field, and which choose a page.

use indexmap::{IndexMap, IndexSet};

use super::candidates::paths_in;
use super::episode::id_text;
use super::resources::Resource;
use super::support::{Support, choose, commonest, is_most};
use super::term::{Root, Scope, Term, is_plain};
use super::tracking::Sighting;
use super::usage::Usage;
use crate::sim::engine::Condition;
use crate::sim::scenario::Data;
use crate::sim::scenario::operation::{Comparison, Role};
use crate::sim::text::{fold, squashed};

const LIMITS: [&str; 7] = ["limit", "pagesize", "perpage", "maxresults", "count", "size", "top"];
const OFFSETS: [&str; 3] = ["offset", "skip", "start"];

#[derive(Clone, Default)]
pub struct Query {
    pub roles: IndexMap<String, Role>,
    pub newest_first: bool,
}

/// The field that has an argument's value in nearly every record that came back for it.
pub fn field_for(argument: &str, shown: &[(&Sighting, Vec<Data>)]) -> Option<String> {
    let mut fields = Vec::new();
    let mut count = 0;
    for (sighting, records) in shown {
        let Some(given) = sighting.step.argument(argument).map(|given| fold(&given)).filter(|given| given != "all")
        else {
            continue;
        };
        for record in records {
            count += 1;
            let scope = Scope { record: Some(record.clone()), ..Scope::default() };
            let equal = paths_in(&Term::Root(Root::Record), &scope)
                .into_iter()
                .filter(|(_, value)| id_text(value).is_some_and(|held| fold(&held) == given));
            let paths = equal.filter_map(|(term, _)| {
                Some(term.to_string().strip_prefix("record.")?.trim_end_matches("[0]").to_owned())
            });
            let mut paths: Vec<_> = paths.filter(|path| !path.contains('[')).collect();
            paths.sort_by_key(|path| !path.ends_with(argument));
            fields.extend(paths);
        }
    }
    commonest(fields).filter(|&(_, hits)| is_most(hits, count)).map(|(field, _)| field)
}

pub fn argument_names(sightings: &[&Sighting]) -> IndexSet<String> {
    let names = sightings.iter().flat_map(|sighting| sighting.step.args.children()).map(|(name, _)| name.to_string());
    names.filter(|name| is_plain(name)).collect()
}

impl Query {
    /// The records that the engine would give.
    pub fn select(&self, sighting: &Sighting, resource: &Resource) -> Vec<Data> {
        let all = sighting.state.get(&resource.address).into_iter().flat_map(Data::children);
        let given = |wanted: fn(&Role) -> bool| {
            let (name, role) = self.roles.iter().find(|(_, role)| wanted(role))?;
            Some((sighting.step.argument(name)?.parse::<usize>().ok()?, role))
        };
        let mut conditions = Vec::new();
        for (name, role) in &self.roles {
            if let (Role::Filter(field, comparison), Some(value)) =
                (role, sighting.step.args.child(&name.as_str().into()))
            {
                conditions.extend(
                    Condition::all_of(field, *comparison, value.clone()).into_iter().filter(|_| *value != Data::Null),
                );
            }
        }
        let mut records: Vec<_> = all
            .map(|(_, record)| record)
            .filter(|record| conditions.iter().all(|condition| condition.holds(record)))
            .collect();
        if self.newest_first {
            records.reverse();
        }
        let limit = given(|role| *role == Role::Limit).map_or(usize::MAX, |(limit, _)| limit);
        let start = match given(|role| matches!(role, Role::Offset | Role::Page(_))) {
            Some((page, Role::Page(first))) => page.saturating_sub(*first as usize).saturating_mul(limit),
            other => other.map_or(0, |(offset, _)| offset),
        };
        records.into_iter().skip(start).take(limit).cloned().collect()
    }

    /// For a look-up with no id. Every argument must name a field.
    pub fn of_look_up(successes: &[&Sighting]) -> Option<Self> {
        let shown: Vec<_> =
            successes.iter().map(|&sighting| (sighting, Vec::from_iter(sighting.before.clone()))).collect();
        let role = |name: String| Some((name.clone(), Role::Filter(field_for(&name, &shown)?, Comparison::Is)));
        let roles: IndexMap<_, _> = argument_names(successes).into_iter().map(role).collect::<Option<_>>()?;
        (!roles.is_empty()).then_some(Self { roles, newest_first: false })
    }

    /// `None` unless the known records, filtered and paged, are those that the logs list.
    pub fn of_list(successes: &[&Sighting], usage: &Usage, resource: &Resource) -> Option<(Self, Support)> {
        let stored = |sighting: &Sighting, record: Data| {
            let held = resource.id_of(&record).and_then(|id| sighting.state.get(&resource.address.child(id.as_str())));
            held.cloned().unwrap_or(record)
        };
        let listed = |sighting: &Sighting| {
            usage.records_in(&sighting.step.reply).into_iter().map(|record| stored(sighting, record)).collect()
        };
        let shown: Vec<(&Sighting, Vec<Data>)> =
            successes.iter().map(|&sighting| (sighting, listed(sighting))).collect();
        let mut candidates = Vec::new();
        for (newest_first, first_page) in [(false, 1), (true, 1), (false, 0), (true, 0)] {
            let role = |name: String| {
                let role = match squashed(&name).as_str() {
                    word if LIMITS.contains(&word) => Role::Limit,
                    word if OFFSETS.contains(&word) => Role::Offset,
                    "page" => Role::Page(first_page),
                    _ => field_for(&name, &shown).map_or(Role::None, |field| Role::Filter(field, Comparison::Is)),
                };
                (name, role)
            };
            candidates.push(Self { roles: argument_names(successes).into_iter().map(role).collect(), newest_first });
        }
        let ids = |records: &[Data]| records.iter().map(|record| resource.id_of(record)).collect::<Vec<_>>();
        let episodes: Vec<_> = successes.iter().map(|sighting| sighting.episode).collect();
        choose(candidates, &episodes, |query, index| {
            ids(&query.select(successes[index], resource)) == ids(&shown[index].1)
        })
    }
}
