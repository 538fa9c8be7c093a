//! Finds the places in a reply that must repeat an identifier from the call: `get_pet(pet_id=7)` has the `id` 7.

use serde_json::Value;

use super::inferred::CREATING_VERBS;
use super::records::names_an_id;
use super::reply::{Basis, Leaf, Shape};
use crate::sim::scenario::schema::{Schema, types};
use crate::sim::scenario::tool::{READING_VERBS, WRITING_VERBS};
use crate::sim::scenario::{Action, Data};
use crate::sim::text::words;

/// Keys that only wrap the record.
const ENVELOPES: [&str; 6] = ["data", "result", "response", "item", "record", "body"];
/// Words of a tool's name that do not say what it is about.
const FILLERS: [&str; 9] = ["detail", "info", "information", "data", "record", "status", "id", "patch", "edit"];
const PREPOSITIONS: [&str; 8] = ["by", "for", "from", "to", "of", "in", "with", "using"];
const HANDLES: [&str; 4] = ["username", "login", "slug", "handle"];

/// The identifiers in one call.
pub struct Echo<'a> {
    /// Each with the words of its name.
    identifiers: Vec<(Vec<String>, &'a Value)>,
    /// The words of the tool's name, up to the noun that it is about.
    subject: Vec<String>,
    /// The reply is a new record, so a plain `id` in the call may be its parent's.
    creates: bool,
}

impl<'a> Echo<'a> {
    pub fn of(action: &'a Action) -> Self {
        let identifiers = action.arguments.iter().filter(|(name, value)| is_identifier(name, value));
        let name = words(&action.name);
        let is_noun = |word: &&String| {
            ![&READING_VERBS[..], &WRITING_VERBS, &FILLERS].iter().any(|known| known.contains(&word.as_str()))
        };
        let subject = name.iter().take_while(|word| !PREPOSITIONS.contains(&word.as_str())).filter(is_noun);
        let is_creating = |word: &String| CREATING_VERBS.contains(&word.as_str()) || word == "post";
        let reads = name.first().is_some_and(|verb| READING_VERBS.contains(&verb.as_str()));
        Self {
            identifiers: identifiers.map(|(name, value)| (words(name), value)).collect(),
            subject: subject.cloned().collect(),
            creates: !reads && name.iter().any(is_creating),
        }
    }

    /// Makes each open value that repeats an identifier known. Those of a record in the state are the state's affair.
    pub fn settle(&self, shape: &mut Shape, has_record: bool) {
        self.each_place(shape, &mut Vec::new(), &mut |_, leaf, asked| {
            if leaf.basis == Basis::Open(None)
                && !(has_record && leaf.origin.is_some())
                && let Some(value) = in_type_of(leaf, asked)
            {
                (leaf.value, leaf.basis) = (Data::from(&value), Basis::Known);
                // A format is never enforced on a call, so it must not keep the slot from repeating one.
                leaf.schema.as_object_mut().map(|schema| schema.shift_remove("format"));
            }
        });
    }

    /// Visits each leaf that repeats an identifier, with its keys and the identifier. A list holds other records.
    pub fn each_place(
        &self,
        record: &mut Shape,
        path: &mut Vec<String>,
        visit: &mut impl FnMut(&[String], &mut Leaf, &Value),
    ) {
        let Shape::Map(entries) = record else { return };
        let has_own_id = entries.iter().any(|(key, _)| words(key) == ["id"]);
        for (key, shape) in entries {
            let name = words(key);
            let is_envelope = matches!(&name[..], [word] if ENVELOPES.contains(&word.as_str()));
            path.push(key.clone());
            match shape {
                Shape::Leaf(leaf) => self.for_field(&name).into_iter().for_each(|asked| visit(path, leaf, asked)),
                Shape::Map(_) if !has_own_id && (is_envelope || self.is_subject(&name)) => {
                    self.each_place(shape, path, visit);
                }
                Shape::Map(fields) => {
                    for (field, shape) in fields {
                        if let (Shape::Leaf(leaf), Some(asked)) = (shape, self.for_field_of(&name, &words(field))) {
                            visit(&[&path[..], std::slice::from_ref(field)].concat(), leaf, asked);
                        }
                    }
                }
                Shape::List(_) => {}
            }
            path.pop();
        }
    }

    fn is_subject(&self, noun: &[String]) -> bool {
        !noun.is_empty() && self.subject.ends_with(noun)
    }

    fn named(&self, fits: impl Fn(&[String]) -> bool) -> Option<&'a Value> {
        self.identifiers.iter().find(|(name, _)| fits(name)).map(|&(_, value)| value)
    }

    /// For a field of the record that the call is about.
    fn for_field(&self, field: &[String]) -> Option<&'a Value> {
        let is_id = field == ["id"];
        let qualified = |name: &[String]| name.strip_suffix(field).is_some_and(|noun| self.is_subject(noun));
        let bare = |name: &[String]| field.strip_suffix(name).is_some_and(|noun| self.is_subject(noun));
        self.named(qualified)
            .or_else(|| self.named(|name| name == field && !(is_id && self.creates)))
            .or_else(|| self.named(|name| !self.creates && (bare(name) || is_id && self.is_subject(name))))
    }

    /// For a field of another record: `owner.id` repeats `owner_id` or `owner`.
    fn for_field_of(&self, noun: &[String], field: &[String]) -> Option<&'a Value> {
        self.named(|name| {
            name.strip_prefix(noun).is_some_and(|rest| rest == field || rest.is_empty() && field == ["id"])
        })
    }
}

/// By its name, or else by its look: one word of letters and digits.
fn is_identifier(name: &str, value: &Value) -> bool {
    // A plain `code` is as often a program or a status.
    let is_named = names_an_id(name) && name != "code" || HANDLES.contains(&name.to_lowercase().as_str());
    match value {
        Value::Number(number) => is_named && !number.is_f64(),
        Value::String(text) if is_named => !text.is_empty(),
        Value::String(text) => {
            text.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter))
                && text.contains(|letter: char| letter.is_ascii_digit())
                && text.contains(|letter: char| letter.is_ascii_alphabetic())
        }
        _ => false,
    }
}

/// A path gives every identifier as text. `None` if the leaf cannot hold it, as when a channel is called by its name.
fn in_type_of(leaf: &Leaf, asked: &Value) -> Option<Value> {
    let text = Data::from(asked).to_text();
    let number = text.parse::<i64>().ok().filter(|number| number.to_string() == text).map(Value::from);
    if types(&leaf.schema).is_empty() && leaf.schema.get("enum").is_none() {
        return if matches!(leaf.value, Data::Number(_)) { number } else { Some(text.into()) };
    }
    let schema = Schema::try_from(Data::from(&leaf.schema)).ok()?;
    [asked.clone(), text.into()].into_iter().chain(number).find(|value| schema.violations(value).is_empty())
}
