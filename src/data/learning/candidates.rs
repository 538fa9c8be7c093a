//! The terms that could have given one step's value.

use super::term::{Filter, Root, Scope, Term, alike, find_map, is_literal, is_name, is_plain, number};
use crate::sim::scenario::{Address, Data, Key};

const DEEPEST_PATH: usize = 6;
/// Of each root. Wide records would otherwise cost more than they could explain.
const MAX_PATHS: usize = 400;
const MAX_NUMBERS: usize = 40;
const MAX_MATCHES: usize = 24;
const HALF_A_CENT: f64 = 0.0051;
const MAX_TEMPLATE_BYTES: usize = 2000;

pub type Paths = Vec<(Term, Data)>;

/// Each part of a value, the shallowest first. Of a list, only the first item counts.
pub fn paths_in(root: &Term, scope: &Scope) -> Paths {
    let mut paths = Vec::from_iter(root.value(scope).map(|value| (root.clone(), value)));
    let mut done = 0;
    for _ in 0..DEEPEST_PATH {
        let level = std::mem::replace(&mut done, paths.len())..paths.len();
        for index in level {
            let (term, value) = paths[index].clone();
            let children =
                value.children().take(if value.is_map() { MAX_PATHS.saturating_sub(paths.len()) } else { 1 });
            let children = children.filter(|(key, _)| is_plain(&key.to_string()));
            paths.extend(children.map(|(key, child)| (term.child(key), child.clone())));
        }
    }
    paths
}

/// What a step's values may come from.
pub struct Sources {
    pub paths: Paths,
}

impl Sources {
    /// `collections` are the maps in the state that an argument, or a field of the record, may hold a key of.
    pub fn new(scope: &Scope, collections: &[Address]) -> Self {
        let roots = [Root::Args, Root::Record, Root::Before, Root::Records].map(Term::Root);
        let mut paths: Paths = roots.iter().flat_map(|root| paths_in(root, scope)).collect();
        let is_key = |(term, value): &&(Term, Data)| {
            value.is_scalar() && matches!(term, Term::Child(parent, _) if matches!(**parent, Term::Root(_)))
        };
        let mut others = Vec::new();
        for (key, _) in paths.iter().filter(is_key) {
            for collection in collections {
                let entry = Term::Entry(Term::at(Root::State, collection).into(), key.clone().into());
                if entry.value(scope).is_some_and(|other| ![&scope.record, &scope.before].contains(&&Some(other))) {
                    others.extend(paths_in(&entry, scope));
                }
            }
        }
        paths.extend(others);
        Self { paths }
    }

    pub fn arguments(&self) -> impl Iterator<Item = &(Term, Data)> {
        self.paths.iter().filter(|(term, _)| term.root() == Some(Root::Args))
    }

    /// The paths that hold the value as it is.
    pub fn copies(&self, wanted: &Data) -> impl Iterator<Item = &Term> {
        self.paths.iter().filter(move |(_, value)| alike(value, wanted)).map(|(term, _)| term)
    }

    /// Those that hold it in another form: sorted, counted, cut down, or as text where it is a number.
    pub fn conversions(&self, wanted: &Data, scope: &Scope, old: Option<&Term>) -> Vec<Term> {
        let mut terms = Vec::new();
        for (term, value) in &self.paths {
            match (value, wanted) {
                (Data::List(_), Data::List(_)) if term.root() == Some(Root::Records) => {
                    let fields = wanted.nth(0).into_iter().flat_map(|(_, first)| first.children());
                    let fields: Vec<_> = fields.map(|(name, _)| name.to_string()).collect();
                    if !fields.is_empty() && fields.iter().all(|name| is_plain(name)) {
                        terms.push(term.filtered(Filter::Only(fields)));
                    }
                }
                (Data::List(items), Data::List(_)) if items.iter().all(Data::is_scalar) => {
                    terms.push(term.filtered(Filter::Sort));
                    terms.extend(old.filter(|_| term.root() == Some(Root::Args)).map(|old| old.with('+', term)));
                }
                (Data::List(_), Data::Number(_)) => terms.push(term.filtered(Filter::Length)),
                (Data::Text(_), Data::Number(_)) => terms.push(term.filtered(Filter::Int)),
                (Data::Text(_) | Data::Number(_), Data::List(_)) if term.root() == Some(Root::Args) => {
                    terms.extend(old.map(|old| Term::Without(old.clone().into(), term.clone().into())));
                }
                _ => {}
            }
        }
        terms.retain(|term| term.value(scope).is_some_and(|value| alike(&value, wanted)));
        terms
    }

    /// Sums of a field over the records that a list of ids names, or over a whole list.
    fn totals(&self, scope: &Scope, collections: &[Address]) -> Vec<Term> {
        let holds_records =
            |value: &Data| matches!(value, Data::List(_)) && value.nth(0).is_some_and(|(_, item)| item.is_map());
        let lists: Vec<_> =
            self.paths.iter().filter(|(_, value)| holds_records(value)).map(|(term, _)| term.clone()).collect();
        let mut summed = Vec::new();
        for (ids, listed) in self.arguments().filter(|(_, value)| matches!(value, Data::List(_))) {
            let Some((_, first)) = listed.nth(0).filter(|(_, first)| first.is_scalar()) else { continue };
            for within in lists.iter().cloned().chain(collections.iter().map(|address| Term::at(Root::State, address)))
            {
                let field_with_id = &mut |map: &Data| {
                    map.children().find(|(_, value)| *value == first).map(|(name, _)| name.to_string())
                };
                let field = within.value(scope).and_then(|records| find_map(&records, field_with_id));
                if let Some(field) = field.filter(|field| is_plain(field)) {
                    summed.push(Term::WithIds { within: within.into(), field, ids: ids.clone().into() });
                }
            }
        }
        let mut totals = Vec::new();
        for list in summed.into_iter().chain(lists) {
            let first = list.child(Key::Index(0)).value(scope).unwrap_or_default();
            let fields = first.children().filter(|(name, value)| number(value).is_some() && is_name(&name.to_string()));
            totals.extend(fields.map(|(name, _)| list.filtered(Filter::Total(name.to_string()))));
        }
        totals
    }

    /// Sums, differences and products that come to the number, or to its opposite.
    pub fn sums(&self, wanted: f64, scope: &Scope, collections: &[Address], old: Option<&Term>) -> Vec<Term> {
        let totals = self.totals(scope, collections);
        let plain = self.paths.iter().filter(|(_, value)| number(value).is_some()).map(|(term, _)| term.clone());
        let valued = |term: Term| Some((number(&term.value(scope)?)?, term));
        let numbers: Vec<_> = totals.iter().cloned().chain(plain.take(MAX_NUMBERS)).filter_map(valued).collect();
        let is_wanted = |number: f64| (number - wanted).abs() < HALF_A_CENT;

        let mut terms = Vec::new();
        if let Some((before, old)) = old.cloned().and_then(valued) {
            let step = ((wanted - before).abs() * 1e6).round() / 1e6;
            let step = if step.fract() == 0.0 { serde_json::json!(step as i64) } else { serde_json::json!(step) };
            terms.push(old.with(if wanted < before { '-' } else { '+' }, &Term::Constant(Data::from(&step))));
        }
        terms.extend(
            numbers
                .iter()
                .filter(|(value, term)| is_wanted(*value) && totals.contains(term))
                .map(|(_, term)| term.clone()),
        );
        let mut distances = Vec::new();
        for (index, (a, left)) in numbers.iter().enumerate() {
            for (other, (b, right)) in numbers.iter().enumerate().filter(|&(other, _)| other != index) {
                for (sign, result) in [('-', a - b), ('+', a + b), ('*', a * b)] {
                    if is_wanted(result) && (sign == '-' || index < other) {
                        terms.push(left.with(sign, right));
                    }
                }
                if is_wanted((a - b).abs()) && index < other {
                    distances.push(left.with('-', right).filtered(Filter::Absolute));
                }
            }
        }
        // Last, so that a plain difference wins where both explain the logs.
        terms.extend(distances);
        terms.truncate(MAX_MATCHES);
        terms
    }

    /// A text with each value from these roots put back as the term that it came from.
    pub fn template(&self, text: &str, roots: &[Root]) -> Option<Term> {
        let is_usable = |(term, _): &&(Term, Data)| term.root().is_some_and(|root| roots.contains(&root));
        let values = self
            .paths
            .iter()
            .filter(is_usable)
            .filter_map(|(term, value)| Some((term, super::episode::id_text(value)?)));
        template(text, values.collect())
    }
}

/// `None` if no value stands in the text as a word of its own. The longest are looked for first.
pub fn template(text: &str, mut values: Vec<(&Term, String)>) -> Option<Term> {
    if text.len() > MAX_TEMPLATE_BYTES {
        return None;
    }
    values.sort_by_key(|(_, value)| std::cmp::Reverse(value.len()));
    let mut parts = Vec::new();
    let mut literal = String::new();
    let mut rest = text;
    while let Some(letter) = rest.chars().next() {
        let is_inside_word =
            letter.is_alphanumeric() && text[..text.len() - rest.len()].ends_with(char::is_alphanumeric);
        let stands_here =
            |value: &str| rest.strip_prefix(value).is_some_and(|after| !after.starts_with(char::is_alphanumeric));
        let Some((term, value)) = values.iter().find(|(_, value)| !is_inside_word && stands_here(value)) else {
            literal.push(letter);
            rest = &rest[letter.len_utf8()..];
            continue;
        };
        if !literal.is_empty() {
            parts.push(Term::Constant(Data::text(&std::mem::take(&mut literal))));
        }
        parts.push((*term).clone());
        rest = &rest[value.len()..];
    }
    let has_value = !parts.is_empty();
    parts.extend((!literal.is_empty()).then(|| Term::Constant(Data::text(&literal))));
    has_value.then_some(Term::Text(parts))
}

/// For a value that is one of two words, by whether a difference is above zero.
pub fn by_sign(differences: &[Term], texts: &[Data]) -> Vec<Term> {
    let [first, second] = texts else { return Vec::new() };
    let orders = [[first.clone(), second.clone()], [second.clone(), first.clone()]];
    let both = differences.iter().flat_map(|term| orders.clone().map(|texts| Term::BySign(term.clone().into(), texts)));
    both.filter(|_| texts.iter().all(is_literal)).collect()
}
