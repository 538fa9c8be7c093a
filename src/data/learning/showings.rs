//! Finds where a tool's replies hold records, and which of their fields could be the id.

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};

use super::episode::{Episode, Step, id_text};
use super::support::{commonest, is_most};
use super::term::is_plain;
use crate::sim::draft::words::{Phrase, Verb, without_id_ending};
use crate::sim::engine::fields::items_of;
use crate::sim::scenario::route::parameter;
use crate::sim::scenario::{Address, Data, Tool};
use crate::sim::text::{singular, words};
use crate::sim::world::records::names_an_id;

/// What a field needs, of the points that [`Clues::of`] gives.
const ENOUGH_POINTS: usize = 4;
const DEEPEST_PLACE: usize = 2;

pub struct Showing {
    pub at: Address,
    pub is_list: bool,
    pub fields: IndexSet<String>,
    /// How much each field looks like the id.
    pub points: IndexMap<String, usize>,
    /// With the numbers of their episodes.
    pub records: Vec<(usize, Data)>,
}

/// What is known of a tool from its name and route.
pub struct Clues<'a> {
    pub tool: &'a Tool,
    pub verb: Option<Verb>,
    /// In the singular.
    pub nouns: Vec<String>,
    /// The parameter that its route ends with.
    pub last_parameter: Option<&'a str>,
}

impl<'a> Clues<'a> {
    pub fn new(tool: &'a Tool) -> Self {
        let phrase = Phrase::read(&tool.name, "");
        let last_parameter =
            tool.route.as_ref().and_then(|route| parameter(route.segments.last()?)).map(|[_, name, _]| name);
        let verb = match tool.route.as_ref().map(|route| route.method.as_str()) {
            Some("DELETE") => Some(Verb::Delete),
            Some("POST") if last_parameter.is_none() => Some(Verb::Create),
            Some(_) => None,
            // `remove_user_from_team` deletes no user.
            None => {
                phrase.verb.filter(|&verb| verb != Verb::Delete || phrase.rest.iter().all(|word| names_an_id(word)))
            }
        };
        Self { tool, verb, nouns: phrase.object.iter().map(|noun| singular(noun)).collect(), last_parameter }
    }

    pub fn is_in_path(&self, argument: &str) -> bool {
        self.tool.route.as_ref().is_some_and(|route| route.parameters().any(|name| name == argument))
    }

    /// The word that ends a read's route, after a parameter.
    pub fn part_read(&self) -> Option<&String> {
        let route = self.tool.route.as_ref().filter(|route| route.parameters().next().is_some())?;
        route.segments.last().filter(|_| self.tool.is_read_only() && self.last_parameter.is_none())
    }

    /// Whether a name such as `order_id` is the id of what the tool is about.
    pub fn is_own_id(&self, name: &str) -> bool {
        let noun = without_id_ending(name).and_then(|noun| words(&noun).pop());
        name.eq_ignore_ascii_case("id")
            || noun.is_some_and(|noun| self.nouns.iter().any(|own| words(own) == [noun.as_str()]))
    }

    /// `later` has the values that later calls of the episode name records by, and that no earlier reply showed.
    fn of(&self, field: &str, value: &str, step: &Step, is_listed: bool, later: &dyn Fn(&str) -> bool) -> usize {
        let echoes = step.plain_arguments().filter(|(_, given)| given == value && !is_listed).map(|(name, _)| {
            let is_asked_for = self.tool.is_read_only() && (step.args.child_count() == 1 || names_an_id(&name));
            match self.last_parameter {
                Some(last) if last == name => 10,
                None if is_asked_for && self.tool.route.is_none() => 5,
                _ => 3 * usize::from(names_an_id(&name)),
            }
        });
        echoes.max().unwrap_or(0)
            + 4 * usize::from(self.is_own_id(field))
            + 4 * usize::from(later(value))
            + usize::from(names_an_id(field))
    }
}

/// The shallowest place whose records have a likely id, with each field's points.
fn place_in(clues: &Clues, step: &Step, later: &dyn Fn(&str) -> bool) -> Option<(Address, IndexMap<String, usize>)> {
    let mut level = vec![(Address::default(), &step.reply)];
    for _ in 0..=DEEPEST_PLACE {
        let mut found = Vec::new();
        for (address, value) in &level {
            let records = items_of(value);
            let Some(first) = records.first().filter(|_| records.iter().all(Data::is_map)) else { continue };
            let mut points = IndexMap::new();
            for (key, id) in first.children().filter_map(|(key, value)| Some((key, id_text(value)?))) {
                let ids: HashSet<_> = records.iter().filter_map(|record| id_text(record.child(&key)?)).collect();
                let name = key.to_string();
                if ids.len() == records.len() && is_plain(&name) && !name.contains('.') {
                    points.insert(
                        name.clone(),
                        clues.of(&name, &id, step, !value.is_map() && clues.last_parameter.is_none(), later),
                    );
                }
            }
            // An envelope may repeat the id of the record that it holds.
            let wraps_one = first.children().any(|(_, inner)| {
                let is_repeated = |(name, points): (&String, &usize)| {
                    *points >= ENOUGH_POINTS
                        && inner.children().any(|(_, held)| Some(held) == first.child(&name.as_str().into()))
                };
                value.is_map()
                    && inner.is_map()
                    && inner.child_count() > first.child_count()
                    && points.iter().any(is_repeated)
            });
            if points.values().any(|&points| points >= ENOUGH_POINTS) && !wraps_one {
                found.push((first.child_count(), address.clone(), points));
            }
        }
        if let Some((_, address, points)) = found.into_iter().rev().max_by_key(|(size, ..)| *size) {
            return Some((address, points));
        }
        let maps = level.iter().filter(|(_, value)| value.is_map());
        let children =
            maps.flat_map(|(address, value)| value.children().map(move |(key, child)| (address.child(key), child)));
        level = children.filter(|(address, _)| is_plain(address.name()) && !address.name().contains('.')).collect();
    }
    None
}

/// By the tool's name.
pub fn find(all_clues: &IndexMap<&str, Clues>, episodes: &[Episode]) -> IndexMap<String, Showing> {
    let mut places = IndexMap::<&str, Vec<(usize, &Step, Option<(Address, IndexMap<String, usize>)>)>>::new();
    for (number, episode) in episodes.iter().enumerate() {
        let mut last_uses = HashMap::new();
        for (index, step) in episode.steps.iter().enumerate() {
            let clues = &all_clues[step.tool.as_str()];
            let naming = step.plain_arguments().filter(|(name, _)| names_an_id(name) || clues.is_in_path(name));
            last_uses.extend(naming.map(|(_, value)| (value, index)));
        }
        let mut shown = HashSet::new();
        for (index, step) in episode.steps.iter().enumerate().filter(|(_, step)| step.is_ok) {
            let later = |value: &str| last_uses.get(value).is_some_and(|&last| last > index) && !shown.contains(value);
            let place = place_in(&all_clues[step.tool.as_str()], step, &later);
            places.entry(&step.tool).or_default().push((number, step, place));
            step.reply.each_scalar("", &mut |_, value| {
                shown.extend(id_text(value).filter(|value| last_uses.contains_key(value)));
            });
        }
    }

    let mut showings = IndexMap::new();
    for (tool, steps) in places {
        let Some((at, _)) = commonest(steps.iter().filter_map(|(.., place)| Some(place.as_ref()?.0.clone()))) else {
            continue;
        };
        let held: Vec<_> = steps.iter().filter_map(|(number, step, _)| Some((*number, step.reply.get(&at)?))).collect();
        let held: Vec<_> = held.into_iter().filter(|(_, value)| items_of(value).iter().all(Data::is_map)).collect();
        if !is_most(held.len(), steps.len()) {
            continue;
        }
        let mut points = IndexMap::<String, usize>::new();
        let found: Vec<_> =
            steps.iter().filter_map(|(.., place)| place.as_ref()).filter(|(place, _)| *place == at).collect();
        for (field, more) in found.iter().flat_map(|(_, points)| points) {
            *points.entry(field.clone()).or_default() += more;
        }
        for sum in points.values_mut() {
            *sum = 10 * *sum / found.len();
        }
        let records: Vec<_> = held
            .iter()
            .flat_map(|(number, value)| items_of(value).into_iter().map(|record| (*number, record)))
            .collect();
        let fields = records.iter().flat_map(|(_, record)| record.children()).map(|(key, _)| key.to_string()).collect();
        let is_list = held.iter().any(|(_, value)| !value.is_map());
        showings.insert(tool.to_owned(), Showing { at, is_list, fields, points, records });
    }
    showings
}

impl Showing {
    pub fn likeliest_id(&self) -> &str {
        self.points.iter().rev().max_by_key(|(_, points)| **points).map_or("", |(field, _)| field)
    }

    /// With the numbers of their episodes.
    pub fn ids(&self, field: &str) -> HashSet<(usize, String)> {
        self.records
            .iter()
            .filter_map(|(number, record)| Some((*number, id_text(record.child(&field.into())?)?)))
            .collect()
    }
}
