//! What a payload fault does to a sound reply. Each has a fallback for replies that give it nothing
//! to work on, so that it never misses.

use std::ops::Range;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use serde::Deserialize;

use super::check::Written;
use super::records::{Siblings, names_an_id};
use crate::sim::json::{Kind, Part, outline};
use crate::sim::scenario::Data;

const DRIFTED_KEYS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Damage {
    /// The reply looks like any success.
    Intact,
    Truncate,
    Partial,
    Empty,
    Malformed,
    TypeCoercion,
    SchemaDrift,
    PaginationDrift,
    StaleRead,
    /// The model makes this one, so it has no edits.
    WrongValue,
}

#[derive(Clone, Debug)]
pub struct Edit {
    pub bytes: Range<usize>,
    pub text: String,
}

fn edit(bytes: Range<usize>, text: impl Into<String>) -> Edit {
    Edit { bytes, text: text.into() }
}

fn insert(at: usize, text: impl Into<String>) -> Edit {
    edit(at..at, text)
}

fn wrap(bytes: &Range<usize>, before: &str, after: &str) -> Vec<Edit> {
    vec![insert(bytes.start, before), insert(bytes.end, after)]
}

pub struct Sound<'a> {
    pub text: &'a str,
    pub written: &'a [Written<'a>],
    /// As it was before the call.
    pub state: &'a Data,
    /// The same tool's reply for the page before.
    pub last_page: Option<&'a str>,
}

impl Sound<'_> {
    /// In order, and not overlapping.
    pub fn edits(&self, damage: Damage, rng: &mut impl Rng) -> Vec<Edit> {
        let text = self.text;
        let root = outline(self.text);
        let mut edits = match (damage, &root) {
            (Damage::Intact | Damage::WrongValue, _) => return Vec::new(),
            (Damage::Truncate, _) => Vec::new(),
            (Damage::Empty, Some(root)) if !root.children.is_empty() => vec![edit(root.inside(), "")],
            (Damage::Empty, _) => vec![edit(0..text.len(), "")],
            (Damage::Partial, Some(root)) => fewer_members(root).into_iter().collect(),
            (Damage::Partial, None) => first_half(text, '\n').or_else(|| first_half(text, ' ')).into_iter().collect(),
            (Damage::Malformed, Some(root)) => vec![broken_syntax(root, rng)],
            (Damage::Malformed, None) => {
                vec![edit(boundary(text, 0.3)..boundary(text, rng.random_range(0.4..0.6)), "\u{fffd}\u{fffd}\u{fffd}")]
            }
            (Damage::TypeCoercion, Some(root)) => coerced(root, text),
            (Damage::TypeCoercion, None) => quoted_numbers(text),
            (Damage::SchemaDrift, Some(root)) => renamed_keys(root, text, rng),
            (Damage::SchemaDrift, None) => changed_layout(text),
            (Damage::PaginationDrift, Some(root)) => self.shifted_page(root),
            (Damage::PaginationDrift, None) => {
                vec![insert(text.len(), format!("\n{}", text.lines().next_back().unwrap_or_default()))]
            }
            (Damage::StaleRead, _) => self.older_values(root.as_ref(), rng),
        };
        if edits.is_empty() {
            edits.push(edit(boundary(text, rng.random_range(0.4..0.8))..text.len(), ""));
        }
        edits.sort_by_key(|edit| edit.bytes.start);
        edits
    }

    /// The list starts with an item that the agent has seen, and loses its last.
    fn shifted_page(&self, root: &Part) -> Vec<Edit> {
        const DEAD_END: &str = r#""has_more": true, "next_cursor": null"#;
        let items = root.main_list().map_or(&[][..], |list| &list.children);
        let seen =
            self.last_page.and_then(|page| Some(&page[outline(page)?.main_list()?.children.last()?.bytes.clone()]));
        let Some(first) = items.first() else {
            return match (root.kind, root.children.last()) {
                (Kind::Map, Some(last)) => vec![insert(last.bytes.end, format!(", {DEAD_END}"))],
                _ => wrap(&root.bytes, r#"{"items": "#, &format!(", {DEAD_END}}}")),
            };
        };
        let last = items.last().map(|last| &self.text[last.bytes.clone()]);
        let repeated = seen.filter(|&seen| Some(seen) != last).unwrap_or(&self.text[first.bytes.clone()]);
        let lost = items.last_chunk().filter(|_| Some(repeated) != last);
        let lost = lost.map(|[before, last]| edit(before.bytes.end..last.bytes.end, ""));
        [insert(first.bytes.start, format!("{repeated}, "))].into_iter().chain(lost).collect()
    }

    /// What this very call overwrote; failing that, a value that one field could once have held.
    fn older_values(&self, root: Option<&Part>, rng: &mut impl Rng) -> Vec<Edit> {
        let mut siblings = Siblings::default();
        let mut overwritten = Vec::new();
        let mut invented = Vec::new();
        for Written { field, span, .. } in self.written {
            let Some((origin, bytes)) = field.origin.as_ref().zip(span.clone()) else { continue };
            let differs = |value: &&Data| value.is_scalar() && field.spelling.write(value) != self.text[bytes.clone()];
            let spelled = |value: &Data| edit(bytes.clone(), field.spelling.write(value));
            let held = self.state.get(origin);
            overwritten.extend(held.filter(|&held| field.expected.as_ref() != Some(held)).filter(differs).map(spelled));
            let others = siblings.values(self.state, origin);
            // A value that other records share, such as a status, is one that changes over time.
            let shared = |value: &Data| others.iter().filter(|&&other| other == value).count();
            if let Some(other) = others.iter().copied().filter(differs).max_by_key(|other| shared(other)) {
                let rank = (!names_an_id(origin.name()), origin.name().contains("status"), shared(other) > 1);
                invented.push((rank, spelled(other)));
            }
        }
        let best = invented.iter().map(|&(rank, _)| rank).max();
        invented.retain(|&(rank, _)| Some(rank) == best);
        match (invented.choose(rng), root.filter(|root| root.kind == Kind::Map).and_then(|root| root.children.last())) {
            _ if !overwritten.is_empty() => overwritten,
            (Some((_, edit)), _) => vec![edit.clone()],
            (None, Some(last)) => vec![insert(last.bytes.end, r#", "cached": true"#)],
            (None, None) if root.is_some() => wrap(&(0..self.text.len()), r#"{"cached": true, "data": "#, "}"),
            (None, None) => vec![insert(0, "(cached) ")],
        }
    }
}

fn boundary(text: &str, share: f64) -> usize {
    text.floor_char_boundary((text.len() as f64 * share) as usize)
}

fn first_half(text: &str, separator: char) -> Option<Edit> {
    let breaks: Vec<_> = text.match_indices(separator).collect();
    breaks.get(breaks.len() / 2).map(|&(at, _)| edit(at..text.len(), ""))
}

/// Still valid JSON, with the later half of its main list or of its fields gone.
fn fewer_members(root: &Part) -> Option<Edit> {
    let has_several = |part: &&Part| part.children.len() > 1;
    match root.main_list().filter(has_several).or_else(|| root.all().into_iter().find(has_several)) {
        Some(Part { children, .. }) => {
            Some(edit(children[children.len().div_ceil(2) - 1].bytes.end..children.last()?.bytes.end, ""))
        }
        None => root.all().into_iter().rfind(|part| !part.children.is_empty()).map(|part| edit(part.inside(), "")),
    }
}

fn broken_syntax(root: &Part, rng: &mut impl Rng) -> Edit {
    let keys = root.all().into_iter().filter_map(|part| part.key.clone());
    let mut ways = vec![insert(0, "<b>Warning</b>: ")];
    ways.extend(keys.take(2).map(|key| edit(key.start - 1..key.start, "'")));
    ways.extend(root.children.last().map(|last| insert(last.bytes.end, ",")));
    ways.swap_remove(rng.random_range(0..ways.len()))
}

fn coerced(root: &Part, text: &str) -> Vec<Edit> {
    let mut scalars = root.all();
    scalars.retain(|part| part.kind == Kind::Scalar);
    let unquoted = scalars.iter().filter(|part| !text[part.bytes.clone()].starts_with(['"', 'n']));
    let edits: Vec<_> = unquoted.flat_map(|part| wrap(&part.bytes, "\"", "\"")).collect();
    if edits.is_empty() { wrap(&scalars.last().unwrap_or(&root).bytes, "[", "]") } else { edits }
}

fn quoted_numbers(text: &str) -> Vec<Edit> {
    let words =
        text.split([' ', '\n', '=']).filter(|word| word.parse::<u64>().is_ok() || ["true", "false"].contains(word));
    let start = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    let edits: Vec<_> = words.flat_map(|word| wrap(&(start(word)..start(word) + word.len()), "\"", "\"")).collect();
    if edits.is_empty() { wrap(&(0..text.len()), "b'", "'") } else { edits }
}

/// A renamed key is renamed in every record, as a new version of an API would do it.
fn renamed_keys(root: &Part, text: &str, rng: &mut impl Rng) -> Vec<Edit> {
    let keys: Vec<_> = root.all().into_iter().filter_map(|part| part.key.clone()).collect();
    let mut names: Vec<_> = keys.iter().map(|key| &text[key.clone()]).collect();
    names.sort_unstable();
    names.dedup();
    let chosen: Vec<_> = names.sample(rng, DRIFTED_KEYS).copied().collect();
    let renamed = |key: &Range<usize>| match text[key.clone()].split_once('_') {
        Some((first, rest)) if rest.starts_with(|letter: char| letter.is_ascii_lowercase()) => {
            let at = key.start + first.len();
            edit(at..at + 2, rest[..1].to_uppercase())
        }
        _ => insert(key.end, "_v2"),
    };
    let edits: Vec<_> = keys.iter().filter(|&key| chosen.contains(&&text[key.clone()])).map(renamed).collect();
    if edits.is_empty() { wrap(&root.bytes, r#"{"data": "#, "}") } else { edits }
}

fn changed_layout(text: &str) -> Vec<Edit> {
    let swapped = |(old, new): (&str, &str)| -> Vec<_> {
        text.match_indices(old).map(|(at, _)| edit(at..at + old.len(), new)).collect()
    };
    let mut layouts = [("=", ": "), (": ", " = "), ("\"", "'"), ("\n", " | ")].into_iter().map(swapped);
    layouts.find(|edits| !edits.is_empty()).unwrap_or_else(|| vec![insert(0, "result: ")])
}
