//! Groups the records that the tools show into resources, and matches those with a given state's collections.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};

use super::episode::id_text;
use super::showings::{Clues, Showing};
use super::support::{commonest, is_most};
use super::term::{is_name, is_plain};
use crate::sim::draft::words::{Verb, without_id_ending};
use crate::sim::scenario::{Address, Data, Key};
use crate::sim::text::{free_name, plural};
use crate::sim::world::records::{collections, names_an_id};

pub struct Resource {
    pub name: String,
    pub address: Address,
    pub id_field: String,
    /// The tools that show its records, the fullest first.
    pub tools: Vec<String>,
    /// Those of the given state, by id.
    pub given: Option<Data>,
    /// The given state keeps them in a list, which an expression cannot look an id up in.
    pub is_listed: bool,
    /// Fields that replies always show, and that the given records leave out.
    pub implied: IndexMap<String, Data>,
    /// Those that replies show, with the numbers of their episodes.
    pub shown_ids: HashSet<(usize, String)>,
}

fn shared<T: std::hash::Hash + Eq>(a: &IndexSet<T>, b: &IndexSet<T>) -> usize {
    a.intersection(b).count()
}

/// Whether a tool shows the same kind of record as the fullest of a group.
fn belongs((showing, clues): (&Showing, &Clues), (first, first_clues): (&Showing, &Clues)) -> bool {
    // `/customers/7/invoices` and `/customers/7/orders` may have one envelope, and are not one record.
    if let (Some(own), Some(other)) = (clues.part_read(), first_clues.part_read())
        && own != other
        && !showing.is_list
        && !first.is_list
    {
        return false;
    }
    let common = shared(&showing.fields, &first.fields);
    let is_alike = 2 * common >= showing.fields.len() + first.fields.len() - common;
    let id = first.likeliest_id();
    let shares_ids = !showing.ids(id).is_disjoint(&first.ids(id));
    let shares_a_noun = clues.nouns.iter().any(|noun| first_clues.nouns.contains(noun));
    let has_same_noun = clues.nouns.last() == first_clues.nouns.last();
    let is_part = common == showing.fields.len() && (common > 1 || id != "id");
    is_alike && (shares_ids || shares_a_noun) || shares_ids && (has_same_noun || is_part)
}

/// A given collection's records by id, and the field that holds that id.
fn by_id(records: &Data, wanted: Option<&str>) -> Option<(Data, String)> {
    let (key, first) = records.nth(0).unwrap_or((Key::Index(0), &Data::Null));
    let own = first.children().find(|(name, value)| match &key {
        Key::Name(id) => value.to_text() == **id,
        Key::Index(_) => names_an_id(&name.to_string()),
    });
    let own = own.map(|(name, _)| name.to_string());
    if records.is_map() {
        return Some((records.clone(), own.or(wanted.map(str::to_owned)).unwrap_or("id".into())));
    }
    let field = wanted.map(str::to_owned).or(own)?;
    let mut map = Data::empty_map();
    for (_, record) in records.children() {
        map.insert(&id_text(record.child(&field.as_str().into())?)?, record.clone());
    }
    Some((map, field))
}

fn implied_fields(given: &Data, showing: &Showing, id_field: &str) -> IndexMap<String, Data> {
    let stored = |record: &Data| given.child(&id_text(record.child(&id_field.into())?)?.as_str().into());
    let pairs: Vec<_> = showing.records.iter().filter_map(|(_, record)| Some((record, stored(record)?))).collect();
    let mut implied = IndexMap::new();
    for field in &showing.fields {
        let key = Key::from(field.as_str());
        let lacking: Vec<_> = pairs.iter().filter(|(_, stored)| stored.child(&key).is_none()).collect();
        let shown = lacking.iter().filter_map(|(record, _)| record.child(&key)).map(Data::to_json);
        // A few replies come after a write has set the field.
        if let Some((value, _)) = commonest(shown).filter(|&(_, count)| count > 1 && 4 * count >= 3 * lacking.len()) {
            implied.insert(field.clone(), Data::from(&value));
        }
    }
    implied
}

pub fn find(showings: &IndexMap<String, Showing>, clues: &IndexMap<&str, Clues>, state: &Data) -> Vec<Resource> {
    let mut fullest_first: Vec<_> = showings.iter().map(|(tool, showing)| (showing, &clues[tool.as_str()])).collect();
    fullest_first.sort_by_key(|(showing, clues)| (std::cmp::Reverse(showing.fields.len()), !clues.tool.is_read_only()));
    let mut groups: Vec<Vec<(&Showing, &Clues)>> = Vec::new();
    for (showing, clues) in fullest_first {
        if let Some(group) = groups.iter_mut().find(|group| belongs((showing, clues), group[0])) {
            group.push((showing, clues));
            continue;
        }
        // A write that only confirms the id of a record shows no new kind of record.
        let ids = showing.ids(showing.likeliest_id());
        let is_of = |group: &Vec<(&Showing, &Clues)>| ids.is_subset(&group[0].0.ids(group[0].0.likeliest_id()));
        let only_confirms = !clues.tool.is_read_only() && clues.verb != Some(Verb::Create) && groups.iter().any(is_of);
        if showing.fields.len() > 1 && clues.verb != Some(Verb::Delete) && !only_confirms {
            groups.push(vec![(showing, clues)]);
        }
    }

    let mut unmatched = collections(state);
    unmatched.retain(|address| !address.0.is_empty() && address.0.iter().all(|key| is_name(&key.to_string())));
    let mut resources: Vec<Resource> = Vec::new();
    for group in groups {
        let mut points = IndexMap::<&str, usize>::new();
        for (field, own) in group.iter().flat_map(|(showing, _)| &showing.points) {
            let most = points.entry(field).or_default();
            *most = (*most).max(*own);
        }
        points.retain(|field, _| group[0].0.fields.contains(*field));
        let Some((id_field, _)) = points.into_iter().rev().max_by_key(|&(_, points)| points) else { continue };
        let group: Vec<_> = group.into_iter().filter(|(showing, _)| showing.fields.contains(id_field)).collect();
        let shown_ids: HashSet<_> = group.iter().flat_map(|(showing, _)| showing.ids(id_field)).collect();

        let nouns = group.iter().map(|(_, clues)| clues.nouns.join("_")).filter(|noun| is_name(noun));
        let noun = without_id_ending(id_field).filter(|noun| is_name(noun) && group[0].1.is_own_id(id_field));
        let usual = plural(&noun.or(nouns.min_by_key(String::len)).unwrap_or("record".into()));
        let agreement = |address: &Address| {
            let Some((records, _)) = state.get(address).and_then(|records| by_id(records, Some(id_field))) else {
                return 0;
            };
            let fields =
                records.nth(0).into_iter().flat_map(|(_, first)| first.children()).map(|(key, _)| key.to_string());
            let is_alike = 2 * shared(&fields.collect(), &group[0].0.fields) >= group[0].0.fields.len().min(8);
            let held = shown_ids.iter().filter(|(_, id)| records.child(&id.as_str().into()).is_some()).count();
            held * usize::from(is_alike)
                + usize::from(address.name() == usual && (is_alike || records.child_count() == 0))
        };
        let matched = (0..unmatched.len()).max_by_key(|&index| agreement(&unmatched[index]));
        let address = matched.filter(|&index| agreement(&unmatched[index]) > 0).map(|index| unmatched.remove(index));
        let records = address.as_ref().and_then(|address| state.get(address));
        let given = records.and_then(|records| by_id(records, Some(id_field)));
        // The state may be keyed by another field than the one that the calls name records by.
        let given = given.and_then(|(records, key)| match key == id_field {
            true => Some((records, false)),
            false => Some((
                by_id(&Data::list(records.children().map(|(_, record)| record.clone())), Some(id_field))?.0,
                true,
            )),
        });
        let reader = group.iter().find(|(_, clues)| clues.tool.is_read_only()).unwrap_or(&group[0]);
        let usual = address.as_ref().map_or(usual, |address| address.name().to_owned());
        let name = free_name(&usual, |name| {
            resources.iter().all(|other| other.name != name)
                && (address.is_some() || state.child(&name.into()).is_none())
        });
        resources.push(Resource {
            address: address.unwrap_or_else(|| Address(vec![name.as_str().into()])),
            name,
            id_field: id_field.to_owned(),
            tools: group.iter().map(|(_, clues)| clues.tool.name.clone()).collect(),
            is_listed: records.is_some_and(|records| !records.is_map()) || given.as_ref().is_some_and(|given| given.1),
            implied: given.iter().flat_map(|(given, _)| implied_fields(given, reader.0, id_field)).collect(),
            given: given.map(|(records, _)| records),
            shown_ids,
        });
    }
    for address in unmatched {
        let Some(records) = state.get(&address) else { continue };
        let Some((given, id_field)) = by_id(records, None).filter(|(_, field)| is_plain(field)) else { continue };
        if resources.iter().all(|other| other.name != address.name()) {
            resources.push(Resource {
                name: address.name().to_owned(),
                id_field,
                tools: Vec::new(),
                given: Some(given),
                is_listed: !records.is_map(),
                implied: IndexMap::new(),
                shown_ids: HashSet::new(),
                address,
            });
        }
    }
    resources
}

impl Resource {
    pub fn id_of(&self, record: &Data) -> Option<String> {
        id_text(record.child(&self.id_field.as_str().into())?)
    }

    pub fn is_given(&self, id: &str) -> bool {
        self.given.as_ref().is_some_and(|given| given.child(&id.into()).is_some())
    }

    /// Whether an episode shows a record with this id at some point, or the given state has one.
    pub fn has(&self, episode: usize, id: &str) -> bool {
        self.is_given(id) || self.shown_ids.contains(&(episode, id.to_owned()))
    }

    /// Whether a tool's replies have nearly every field that any has.
    pub fn is_shown_whole(&self, tool: &str, showings: &IndexMap<String, Showing>) -> bool {
        let size = |tool: &str| {
            let records = &showings[tool].records;
            records.iter().map(|(_, record)| record.child_count()).sum::<usize>() / records.len().max(1)
        };
        is_most(5 * size(tool), 4 * self.tools.iter().map(|tool| size(tool)).max().unwrap_or(0))
    }
}
