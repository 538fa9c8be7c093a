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
    /// The logs list the same records in an order that follows no rule.
    pub is_unordered: bool,
}

/// A query string spells `true` as text.
fn spelling(value: &Data) -> Option<String> {
    let is_flag = value.is_scalar() && value.to_json().is_boolean();
    id_text(value).or(is_flag.then(|| value.to_text())).map(|text| fold(&text))
}

/// The field that has an argument's value in nearly every record that came back for it.
pub fn field_for(argument: &str, shown: &[(&Sighting, Vec<Data>)]) -> Option<String> {
    let mut fields = Vec::new();
    let mut count = 0;
    for (sighting, records) in shown {
        let given = sighting.step.args.child(&argument.into()).and_then(spelling);
        let Some(given) = given.filter(|given| given != "all") else { continue };
        for record in records {
            count += 1;
            let scope = Scope { record: Some(record.clone()), ..Scope::default() };
            let equal = paths_in(&Term::Root(Root::Record), &scope)
                .into_iter()
                .filter(|(_, value)| spelling(value).is_some_and(|held| held == given));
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

    /// The same in the reply's order, from which the rest of the reply is learned.
    pub fn as_logged(&self, sighting: &Sighting, usage: &Usage, resource: &Resource) -> Vec<Data> {
        let mut records = self.select(sighting, resource);
        if self.is_unordered {
            let shown = usage.records_in(&sighting.step.reply);
            let ids: IndexSet<_> = shown.iter().map(|record| resource.id_of(record)).collect();
            records.sort_by_key(|record| ids.get_index_of(&resource.id_of(record)));
        }
        records
    }

    /// For a look-up with no id. Every argument must name a field.
    pub fn of_look_up(successes: &[&Sighting]) -> Option<Self> {
        let shown: Vec<_> =
            successes.iter().map(|&sighting| (sighting, Vec::from_iter(sighting.before.clone()))).collect();
        let role = |name: String| Some((name.clone(), Role::Filter(field_for(&name, &shown)?, Comparison::Is)));
        let roles: IndexMap<_, _> = argument_names(successes).into_iter().map(role).collect::<Option<_>>()?;
        (!roles.is_empty()).then_some(Self { roles, ..Self::default() })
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
            let roles = argument_names(successes).into_iter().map(role).collect();
            candidates.push(Self { roles, newest_first, is_unordered: false });
        }
        let ids = |records: &[Data]| records.iter().map(|record| resource.id_of(record)).collect::<Vec<_>>();
        let episodes: Vec<_> = successes.iter().map(|sighting| sighting.episode).collect();
        let fits = |query: &Self, index: usize| {
            let mut both = [&query.select(successes[index], resource), &shown[index].1].map(|records| ids(records));
            if query.is_unordered {
                both.iter_mut().for_each(|ids| ids.sort());
            }
            both[0] == both[1]
        };
        if let Some(chosen) = choose(candidates.clone(), &episodes, fits) {
            return Some(chosen);
        }
        candidates.sort_by_cached_key(|query| (0..successes.len()).filter(|&index| !fits(query, index)).count());
        choose(candidates.into_iter().map(|query| Self { is_unordered: true, ..query }).collect(), &episodes, fits)
    }
}
