//! Flattens a tool's parameters into the single values that a call can give.

use serde_json::json;

use super::usage::{Argument, Meaning};
use crate::sim::scenario::http::Location;
use crate::sim::scenario::operation::Role;
use crate::sim::scenario::schema::Part;
use crate::sim::scenario::{Address, Key, Tool};

const MAX_DEPTH: usize = 4;

/// None has a meaning yet. An optional object is left out, unless it is the call's whole body.
pub fn leaves_of(tool: &Tool) -> Vec<Argument> {
    let mut leaves = Vec::new();
    let Some(parameters) = &tool.parameters else {
        for name in tool.command.0.iter().take(1).flat_map(|command| &command.arguments) {
            let address = Address(vec![name.as_str().into()]);
            leaves.push(Argument {
                address,
                schema: json!({"type": "string"}),
                is_required: true,
                meaning: Meaning::Setting,
            });
        }
        return leaves;
    };
    let root = parameters.root().usual();
    let details = tool.operation.as_ref().map(|operation| &operation.details);
    for (name, part) in root.properties() {
        let place = tool.http.as_ref().and_then(|http| http.parameters.get(name)).map(|parameter| parameter.place);
        let holds_roles = details.is_some_and(|details| {
            let mut roles = details.args.iter();
            roles.any(|(path, role)| path == name && *role == Role::Record || path.starts_with(&format!("{name}.")))
        });
        let is_body = (holds_roles || place == Some(Location::WholeBody)) && !tool.is_read_only();
        // Logs do not say what is required, but rules that were learned from them count on what was always given.
        let is_customary = tool.learned.is_some()
            && !tool.examples.is_empty()
            && tool.examples.iter().all(|example| example.arguments.contains_key(name));
        add_leaves(&part, Address(vec![name.into()]), root.requires(name) || is_body || is_customary, &mut leaves);
    }
    leaves
}

fn add_leaves(part: &Part, address: Address, is_required: bool, leaves: &mut Vec<Argument>) {
    let part = part.usual();
    if *part.get("readOnly") == true && !is_required || address.0.len() > MAX_DEPTH {
        return;
    }
    if part.is("array") {
        return add_leaves(&part.items(), address.child(Key::Index(0)), is_required, leaves);
    }
    if !part.is("object") || part.names().is_empty() && is_required {
        let mut schema = part.to_json();
        schema["type"] = part.types().into_iter().find(|name| *name != "null").unwrap_or("string").into();
        leaves.push(Argument { address, schema, is_required, meaning: Meaning::Setting });
    } else if is_required {
        for (name, inner) in part.properties() {
            add_leaves(&inner, address.child(name), part.requires(name), leaves);
        }
    }
}
