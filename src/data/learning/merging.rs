//! A write that stores all that it is given is taken to store the fields that no log gave it, too.

use super::queries::argument_names;
use super::showings::Clues;
use super::term::alike;
use super::tracking::Sighting;
use crate::sim::draft::words::Verb;
use crate::sim::engine::Kind;
use crate::sim::scenario::operation::{Operation, Role};
use crate::sim::scenario::{Data, Key};

/// Whether the record always came to hold the fields that `fields_in` finds in a call's arguments.
fn are_stored(successes: &[&Sighting], fields_in: impl Fn(&Data) -> Vec<(Key, &Data)>) -> bool {
    let mut stored = Vec::new();
    for sighting in successes {
        let Some(after) = &sighting.after else { continue };
        for (key, given) in fields_in(&sighting.step.args) {
            stored.push(after.child(&key).is_some_and(|held| alike(held, given)));
        }
    }
    !stored.is_empty() && !stored.contains(&false)
}

pub fn keep_unseen_fields(clues: &Clues, successes: &[&Sighting], operation: &mut Operation) {
    let method = clues.tool.route.as_ref().map(|route| route.method.as_str());
    let updates = matches!(method, Some("PATCH" | "PUT")) || clues.verb == Some(Verb::Update);
    if operation.kind != Kind::Create && !updates {
        return;
    }
    let is_wrapper = |name: &String| {
        are_stored(successes, |args| {
            let wrapper = args.child(&name.as_str().into()).filter(|given| given.is_map());
            wrapper.into_iter().flat_map(Data::children).collect()
        })
    };
    let roles = &mut operation.details.args;
    let has_no_role = |key: &Key| roles.get(&key.to_string()) == Some(&Role::None);
    let takes_fields = are_stored(successes, |args| args.children().filter(|(key, _)| has_no_role(key)).collect());
    let wrapper = argument_names(successes).into_iter().find(is_wrapper).filter(|_| !takes_fields);
    if operation.kind == Kind::Action && (takes_fields || wrapper.is_some()) {
        operation.kind = Kind::Update;
    }
    roles.extend(wrapper.map(|wrapper| (wrapper, Role::Record)));
}
