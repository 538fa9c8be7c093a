//! An error in the service's own words, with the call's values put back as expressions.

use serde_json::{Value, json};

use super::candidates::{paths_in, template};
use super::episode::id_text;
use super::support::commonest;
use super::term::{Root, Scope, Term, constant, is_plain};
use crate::sim::scenario::Data;

const MAX_ERROR_BYTES: usize = 2000;

fn abstracted(reply: &Data, values: &[(&Term, String)]) -> Value {
    match reply {
        Data::Text(text) => template(text, values.to_vec()).map_or_else(
            || constant(reply),
            |term| match &term {
                Term::Text(parts) if parts.len() == 1 && parts[0].root() != Some(Root::Id) => parts[0].to_template(),
                _ => term.to_template(),
            },
        ),
        Data::List(items) => items.iter().map(|item| abstracted(item, values)).collect(),
        Data::Map(_) => {
            let fields = reply.children().map(|(key, inner)| (key.to_string(), abstracted(inner, values)));
            fields.filter(|(key, _)| is_plain(key)).collect()
        }
        scalar => scalar.to_json(),
    }
}

/// As `{text: …}` or `{result: …}`, with the values of `roots` taken out.
pub fn of_one(reply: &Data, scope: &Scope, roots: &[Root]) -> Value {
    let paths: Vec<_> = roots.iter().flat_map(|&root| paths_in(&Term::Root(root), scope)).collect();
    let values: Vec<_> = paths.iter().filter_map(|(term, value)| Some((term, id_text(value)?))).collect();
    match reply {
        Data::Text(text) => {
            json!({"text": template(text, values).unwrap_or(Term::Constant(reply.clone())).to_text_template()})
        }
        _ => json!({"result": abstracted(reply, &values)}),
    }
}

/// The wording that most of the errors share. The earliest of `choices` of roots wins a tie.
pub fn of_all(errors: &[(&Data, Scope)], choices: &[&[Root]]) -> Option<(Value, usize)> {
    let wording = |roots: &&[Root]| commonest(errors.iter().map(|(reply, scope)| of_one(reply, scope, roots)));
    let best = choices.iter().filter_map(wording).rev().max_by_key(|&(_, count)| count);
    best.filter(|(wording, _)| wording.to_string().len() <= MAX_ERROR_BYTES)
}

/// The scenario's `error_shape`: an error with its longest text as the message, so that forced faults look like it.
pub fn shape_of(error: &Data, status: Option<u16>) -> Option<Value> {
    fn marked(part: &Data, name: &str, message: &Data, status: Option<u16>) -> Value {
        match part {
            _ if part == message => "{{ message }}".into(),
            Data::Number(number) if number.as_u64() == status.map(u64::from) || name == "status" => {
                "{{ status }}".into()
            }
            Data::Text(_) if ["code", "type", "error", "error_code"].contains(&name) => "{{ code }}".into(),
            Data::Text(text) => text.replace("{{", "").into(),
            Data::List(items) => items.iter().take(1).map(|item| marked(item, name, message, status)).collect(),
            Data::Map(_) => part
                .children()
                .map(|(key, inner)| (key.to_string(), marked(inner, &key.to_string(), message, status)))
                .collect(),
            other => other.to_json(),
        }
    }
    let mut texts = Vec::new();
    error.each_scalar("", &mut |_, value| texts.extend(Some(value).filter(|value| matches!(value, Data::Text(_)))));
    let message = texts.into_iter().max_by_key(|text| (text.to_text().contains(' '), text.to_text().len()))?;
    let shape = marked(error, "", message, status);
    let text = shape.to_string();
    let has_only_marks = text.matches("{{").count() == text.matches("\"{{ ").count();
    (!error.is_scalar() && text.len() <= MAX_ERROR_BYTES && has_only_marks && text.contains("{{ message }}"))
        .then_some(shape)
}
