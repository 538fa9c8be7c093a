//! What a recorded reply shows of the state. A log comes with none, so it is pieced together as the log goes on.

use anyhow::Result;
use serde_json::Value;

use super::records::{collections, names_an_id};
use super::search::Query;
use super::state::{Author, Change, State};
use crate::sim::engine::fields::{field, items_of};
use crate::sim::engine::{Collection, Kind, Lookup};
use crate::sim::scenario::operation::Role;
use crate::sim::scenario::{Action, Address, Data, Scenario, Tool};
use crate::sim::text::{plural, words};

/// The changes that a successful call's reply implies. A read only ever adds a record.
pub fn changes(
    scenario: &Scenario,
    tool: &Tool,
    action: &Action,
    reply: &Value,
    state: &State,
    author: Author,
) -> Result<Vec<Change>> {
    if let Some(changes) = changes_of_shown(scenario, tool, reply, state, author)? {
        return Ok(changes);
    }
    let Value::Object(fields) = reply else { return Ok(Vec::new()) };
    let is_id = |(name, value): &(&String, &Value)| names_an_id(name) && (value.is_string() || value.is_number());
    let asked = || action.arguments.iter().filter(is_id);
    let is_about =
        |(name, _): &(&String, &Value)| words(name).first().is_some_and(|noun| words(&tool.name).contains(noun));
    let id = fields
        .iter()
        .filter(is_id)
        .find(is_about)
        .or_else(|| asked().find(|(_, id)| fields.values().any(|field| field == *id)));
    let Some((name, id)) = id.or_else(|| asked().next().filter(|_| tool.is_read_only())) else { return Ok(Vec::new()) };

    let query = Data::from(&serde_json::json!({name: id}));
    let known =
        collections(&state.data).iter().find_map(|collection| Query::new(&query, false).by_id(state, collection).pop());
    let noun = words(name)
        .into_iter()
        .rev()
        .nth(1)
        .or_else(|| words(&tool.name).into_iter().nth(1))
        .unwrap_or("record".into());
    let operation = tool.operation.as_ref().filter(|operation| operation.details.args.get(name) == Some(&Role::Id));
    let collection = operation.map(|operation| scenario.resources[&operation.resource].address(&operation.resource));
    let fresh = collection
        .unwrap_or_else(|| Address(vec![plural(&noun).as_str().into()]))
        .child(Data::from(id).to_text().as_str());
    let record = Data::from(&Value::Object(fields.clone()));
    let mut data = state.data.clone();
    let writes = match known {
        Some(_) if tool.is_read_only() => Vec::new(),
        Some(known) => {
            let held = |key: &_| state.data.get(&known).is_some_and(|stored| stored.child(key).is_some());
            record
                .children()
                .filter(|(key, _)| held(key))
                .map(|(key, value)| (known.child(key), value.clone()))
                .collect()
        }
        None if state.data.is_map() && state.data.get(&fresh.parent()).is_none_or(Data::is_map) => {
            vec![(fresh, record)]
        }
        None => Vec::new(),
    };
    writes
        .into_iter()
        .filter_map(|(address, value)| Change::make(&mut data, address, Some(value), author).transpose())
        .collect()
}

/// For a learned tool, whose operation says where the reply holds whole records. `None` if it holds none.
pub fn changes_of_shown(
    scenario: &Scenario,
    tool: &Tool,
    reply: &Value,
    state: &State,
    author: Author,
) -> Result<Option<Vec<Change>>> {
    let Some(operation) = tool.operation.as_ref().filter(|_| tool.learned.is_some()) else { return Ok(None) };
    let Some(collection) = Collection::named(&operation.resource, scenario, &state.ledger) else { return Ok(None) };
    let Some(path) = operation.details.at.path().filter(|_| operation.kind != Kind::Delete) else {
        return Ok(Some(Vec::new()).filter(|_| tool.is_read_only()));
    };
    let reply = Data::from(reply);
    let shown = if path.is_empty() { Some(&reply) } else { field(&reply, path) };
    let mut data = state.data.clone();
    let mut changes = None::<Vec<Change>>;
    for record in shown.map(items_of).unwrap_or_default() {
        let Some(id) = field(&record, collection.resource.id_field()) else { continue };
        let changes = changes.get_or_insert_default();
        match collection.look_up(&data, id, &Default::default()) {
            Lookup::Found(_) if tool.is_read_only() => {}
            Lookup::Found(address) => {
                for (key, value) in record.children() {
                    changes.extend(Change::make(&mut data, address.child(key), Some(value.clone()), author)?);
                }
            }
            Lookup::Unknown | Lookup::Absent => {
                let address = collection.vacancy(&data, id, &Default::default());
                changes.extend(Change::make(&mut data, address, Some(record.clone()), author)?);
            }
        }
    }
    Ok(changes)
}

/// A learned create as its rules would make it, under the id and with the values that the log shows.
pub fn changes_of_created(tool: &Tool, made: Vec<Change>, shown: Vec<Change>) -> Result<Vec<Change>> {
    let is_create = tool.operation.as_ref().is_some_and(|operation| operation.kind == Kind::Create);
    let (Some(first), [real], true) = (made.first(), &shown[..], is_create) else { return Ok(shown) };
    let mut record = Data::Null;
    for change in &made {
        if let Some(inside) = change.address.0.strip_prefix(&first.address.0[..]) {
            record.put(inside, change.after.clone())?;
        }
    }
    let seen = real.after.clone().unwrap_or_default();
    if record.child_count() <= seen.child_count() {
        return Ok(shown);
    }
    for (key, value) in seen.children() {
        if record.child(&key).is_some() {
            record.insert(&key.to_string(), value.clone());
        }
    }
    Ok(vec![Change { after: Some(record), ..real.clone() }])
}
