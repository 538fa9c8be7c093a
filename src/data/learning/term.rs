//! The expressions that the search can find. Each is worked out here, and spelled in Jinja for the scenario.
//!
//! Text from a log only ever enters one as a quoted string or as a template's escaped literal.

use std::fmt;

use serde_json::Value;

use crate::sim::json::spaced;
use crate::sim::scenario::{Address, Data, Key};

const ROUNDING: f64 = 1e-9;

/// What a term can read at one step.
#[derive(Clone, Default)]
pub struct Scope {
    pub args: Data,
    pub record: Option<Data>,
    pub before: Option<Data>,
    pub records: Option<Data>,
    pub id: Option<Data>,
    pub state: Data,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Root {
    Args,
    Record,
    Before,
    Records,
    Id,
    State,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Filter {
    Sort,
    Length,
    Int,
    Cents,
    Absolute,
    /// The sum of this field over a list's records.
    Total(String),
    Only(Vec<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Constant(Data),
    Root(Root),
    Child(Box<Term>, Key),
    Entry(Box<Term>, Box<Term>),
    /// The constant where the term is missing or null.
    Or(Box<Term>, Data),
    /// The second where the first is missing.
    Either(Box<Term>, Box<Term>),
    Filtered(Box<Term>, Filter),
    /// `+` also joins lists.
    Arithmetic(Box<Term>, char, Box<Term>),
    Without(Box<Term>, Box<Term>),
    WithIds {
        within: Box<Term>,
        field: String,
        ids: Box<Term>,
    },
    /// The first text where the number is above zero, and else the second.
    BySign(Box<Term>, [Data; 2]),
    Text(Vec<Term>),
}

pub fn number(value: &Data) -> Option<f64> {
    if let Data::Number(number) = value { number.as_f64() } else { None }
}

fn of_number(number: f64) -> Option<Data> {
    serde_json::Number::from_f64(number).map(Data::Number)
}

/// Whatever the order of keys, and the last digits of a sum.
pub fn alike(a: &Data, b: &Data) -> bool {
    match (a, b) {
        (Data::Number(x), Data::Number(y)) if x.is_f64() || y.is_f64() => {
            number(a).zip(number(b)).is_some_and(|(a, b)| (a - b).abs() < ROUNDING)
        }
        (Data::List(_), Data::List(_)) | (Data::Map(_), Data::Map(_)) => {
            a.child_count() == b.child_count() && covers(a, b)
        }
        _ => a == b,
    }
}

fn covers(whole: &Data, part: &Data) -> bool {
    part.children().all(|(key, inner)| whole.child(&key).is_some_and(|held| alike(held, inner)))
}

/// Whether a map or a list has all that `part` has, and perhaps more keys.
pub fn extends(whole: &Data, part: &Data) -> bool {
    if whole.is_scalar() || part.is_scalar() {
        return alike(whole, part);
    }
    let has_same_form =
        whole.is_map() == part.is_map() && (whole.is_map() || whole.child_count() == part.child_count());
    has_same_form && part.children().all(|(key, inner)| whole.child(&key).is_some_and(|held| extends(held, inner)))
}

pub fn is_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

/// Whether it can stand between quotation marks in an expression or a place as it is.
pub fn is_plain(text: &str) -> bool {
    text != "<<" && !text.contains(|letter: char| letter.is_control() || "'\"\\{}".contains(letter))
}

/// Whether it can be a constant inside an expression.
pub fn is_literal(value: &Data) -> bool {
    match value {
        Data::Text(text) => is_plain(text),
        Data::List(items) => items.iter().all(|item| item.is_scalar() && is_literal(item)),
        Data::Map(entries) => entries.len() == 0,
        _ => true,
    }
}

pub fn literal(value: &Data) -> String {
    match value {
        Data::Null => "none".into(),
        Data::Text(text) => format!("'{text}'"),
        Data::List(items) => format!("[{}]", items.iter().map(literal).collect::<Vec<_>>().join(", ")),
        other => spaced(other),
    }
}

/// As a template must have it, to print it unchanged.
pub fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    let last = text.char_indices().last().map_or(0, |(at, _)| at);
    for (at, letter) in text.char_indices() {
        let is_trimmed = letter.is_whitespace() && (at == 0 || at == last) && (letter != ' ' || text.trim().is_empty());
        match letter {
            '{' | '}' => escaped += &format!("{{{{ '{letter}' }}}}"),
            _ if is_trimmed || letter == '\r' => escaped += &format!("{{{{ {} }}}}", Value::from(letter.to_string())),
            '\0' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(letter),
        }
    }
    escaped
}

/// As a `value` or a `result` must have it.
pub fn constant(value: &Data) -> Value {
    match value {
        Data::Text(text) if ["{{", "{%", "\0"].iter().any(|mark| text.contains(mark)) => escaped(text).into(),
        Data::List(items) => items.iter().map(constant).collect(),
        Data::Map(_) => value.children().map(|(key, inner)| (key.to_string(), constant(inner))).collect(),
        other => other.to_json(),
    }
}

/// Calls `visit` with each map at any depth, in order, until it returns something.
pub fn find_map<T>(within: &Data, visit: &mut impl FnMut(&Data) -> Option<T>) -> Option<T> {
    let here = Some(within).filter(|within| within.is_map()).and_then(&mut *visit);
    here.or_else(|| {
        within.children().filter(|(_, inner)| !inner.is_scalar()).find_map(|(_, inner)| find_map(inner, visit))
    })
}

impl Filter {
    fn apply(&self, value: &Data) -> Option<Data> {
        let items = || Some(value.children().map(|(_, item)| item)).filter(|_| matches!(value, Data::List(_)));
        match self {
            Self::Sort => {
                let mut items: Vec<_> = items()?.cloned().collect();
                let key = |item: &Data| (number(item).unwrap_or(0.0), item.to_text().to_lowercase());
                items.sort_by(|a, b| key(a).0.total_cmp(&key(b).0).then(key(a).1.cmp(&key(b).1)));
                Some(Data::list(items))
            }
            Self::Length => Some(Data::Number(items()?.count().into())),
            Self::Int => Some(Data::Number(value.to_text().parse::<i64>().ok()?.into())),
            Self::Cents => of_number((number(value)? * 100.0).round() / 100.0),
            Self::Absolute => of_number(number(value)?.abs()),
            Self::Total(field) => {
                of_number(items()?.map(|item| number(item.child(&field.as_str().into())?)).sum::<Option<f64>>()?)
            }
            Self::Only(fields) => {
                let cut = |record: &Data| {
                    let mut cut = Data::empty_map();
                    for (name, value) in
                        fields.iter().filter_map(|name| Some((name, record.child(&name.as_str().into())?)))
                    {
                        cut.insert(name, value.clone());
                    }
                    cut
                };
                Some(Data::list(items()?.map(cut)))
            }
        }
    }
}

impl Term {
    pub fn child(&self, key: impl Into<Key>) -> Self {
        Self::Child(self.clone().into(), key.into())
    }

    pub fn at(root: Root, address: &Address) -> Self {
        address.0.iter().fold(Self::Root(root), |term, key| term.child(key.clone()))
    }

    pub fn argument(name: &str) -> Self {
        Self::Root(Root::Args).child(name)
    }

    pub fn filtered(&self, filter: Filter) -> Self {
        Self::Filtered(self.clone().into(), filter)
    }

    pub fn with(&self, sign: char, other: &Self) -> Self {
        Self::Arithmetic(self.clone().into(), sign, other.clone().into())
    }

    /// What a path begins with. `None` for a term that is no path.
    pub fn root(&self) -> Option<Root> {
        match self {
            Self::Root(root) => Some(*root),
            Self::Child(parent, _) | Self::Entry(parent, _) => parent.root(),
            Self::Or(parent, value) if value.is_map() => parent.root(),
            _ => None,
        }
    }

    /// The last name in a path.
    pub fn name(&self) -> &str {
        match self {
            Self::Child(_, Key::Name(name)) => name,
            Self::Child(parent, _) | Self::Entry(parent, _) | Self::Filtered(parent, _) | Self::Or(parent, _) => {
                parent.name()
            }
            _ => "",
        }
    }

    /// The same path, with an empty map for any ancestor that some step lacks, since Jinja cannot look into nothing.
    pub fn guarded(&self, scopes: &[&Scope]) -> Self {
        let Self::Child(parent, key) = self else { return self.clone() };
        let is_always_there = scopes.iter().all(|scope| parent.value(scope).is_some_and(|value| !value.is_scalar()));
        let parent = parent.guarded(scopes);
        if is_always_there { parent } else { Self::Or(parent.into(), Data::empty_map()) }.child(key.clone())
    }

    pub fn value(&self, scope: &Scope) -> Option<Data> {
        match self {
            Self::Constant(value) => Some(value.clone()),
            Self::Root(Root::Args) => Some(scope.args.clone()),
            Self::Root(Root::Record) => scope.record.clone(),
            Self::Root(Root::Before) => scope.before.clone(),
            Self::Root(Root::Records) => scope.records.clone(),
            Self::Root(Root::Id) => scope.id.clone(),
            Self::Root(Root::State) => Some(scope.state.clone()),
            Self::Child(parent, key) => parent.value(scope)?.child(key).cloned(),
            Self::Entry(map, key) => map.value(scope)?.child(&key.value(scope)?.to_text().as_str().into()).cloned(),
            Self::Or(term, other) => {
                Some(term.value(scope).filter(|value| *value != Data::Null).unwrap_or(other.clone()))
            }
            Self::Either(first, second) => first.value(scope).or_else(|| second.value(scope)),
            Self::Filtered(term, filter) => filter.apply(&term.value(scope)?),
            Self::Arithmetic(left, sign, right) => match (left.value(scope)?, sign, right.value(scope)?) {
                (Data::List(left), '+', Data::List(right)) => {
                    Some(Data::list(left.iter().chain(right.iter()).cloned()))
                }
                (left, '+', right) => of_number(number(&left)? + number(&right)?),
                (left, '-', right) => of_number(number(&left)? - number(&right)?),
                (left, _, right) => of_number(number(&left)? * number(&right)?),
            },
            Self::Without(list, item) => {
                let (Data::List(items), item) = (list.value(scope)?, item.value(scope)?) else { return None };
                Some(Data::list(items.iter().filter(|held| **held != item).cloned()))
            }
            Self::WithIds { within, field, ids } => {
                let (within, Data::List(ids)) = (within.value(scope)?, ids.value(scope)?) else { return None };
                let key = Key::from(field.as_str());
                let record = |id| find_map(&within, &mut |map| (map.child(&key) == Some(id)).then(|| map.clone()));
                ids.iter().map(record).collect::<Option<Vec<_>>>().map(Data::list)
            }
            Self::BySign(term, texts) => Some(texts[usize::from(number(&term.value(scope)?)? <= 0.0)].clone()),
            Self::Text(parts) => {
                let text: Option<String> = parts.iter().map(|part| Some(part.value(scope)?.to_text())).collect();
                Some(Data::text(&text?))
            }
        }
    }

    /// As a `text` template.
    pub fn to_text_template(&self) -> String {
        match self {
            Self::Constant(value) => escaped(&value.to_text()),
            Self::Text(parts) => parts.iter().map(Self::to_text_template).collect(),
            other => format!("{{{{ {other} }}}}"),
        }
    }

    /// As a `value`, or a part of a `result`.
    pub fn to_template(&self) -> Value {
        match self {
            Self::Constant(value) => constant(value),
            Self::Text(parts) if parts.len() == 1 => format!("{{{{ {}|string }}}}", Operand(&parts[0])).into(),
            other => other.to_text_template().into(),
        }
    }
}

/// In brackets, if an operator or a filter after it would bind to its last part alone.
struct Operand<'a>(&'a Term);

impl fmt::Display for Operand<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Term::Arithmetic(..) | Term::Either(..) | Term::BySign(..) => write!(formatter, "({})", self.0),
            term => term.fmt(formatter),
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Constant(value) => formatter.write_str(&literal(value)),
            Self::Root(Root::Before) => formatter.write_str("before.record"),
            Self::Root(root) => formatter.write_str(&format!("{root:?}").to_lowercase()),
            Self::Child(parent, key) => {
                match **parent {
                    Self::Or(..) => write!(formatter, "({parent})")?,
                    _ => parent.fmt(formatter)?,
                }
                match key {
                    Key::Index(index) => write!(formatter, "[{index}]"),
                    Key::Name(name) if is_name(name) => write!(formatter, ".{name}"),
                    Key::Name(name) => write!(formatter, "['{name}']"),
                }
            }
            Self::Entry(map, key) => write!(formatter, "{map}[{key}]"),
            Self::Or(term, other) => write!(formatter, "{term}|default({})", literal(other)),
            Self::Either(first, second) => write!(formatter, "{first} if {first} is defined else {second}"),
            Self::Filtered(term, filter) => {
                write!(formatter, "{}|", Operand(term))?;
                match filter {
                    Filter::Sort => formatter.write_str("sort"),
                    Filter::Length => formatter.write_str("length"),
                    Filter::Int => formatter.write_str("int"),
                    Filter::Cents => formatter.write_str("round(2)"),
                    Filter::Absolute => formatter.write_str("abs"),
                    Filter::Total(field) => write!(formatter, "map(attribute='{field}')|sum"),
                    Filter::Only(fields) => write!(formatter, "only(['{}'])", fields.join("', '")),
                }
            }
            Self::Arithmetic(left, sign, right) => write!(formatter, "{} {sign} {}", Operand(left), Operand(right)),
            Self::Without(list, item) => write!(formatter, "{list}|reject('eq', {item})|list"),
            Self::WithIds { within, field, ids } => write!(formatter, "{within}|with_ids('{field}', {ids})"),
            Self::BySign(term, [above, other]) => {
                write!(formatter, "{} if {term} > 0 else {}", literal(above), literal(other))
            }
            Self::Text(_) => formatter.write_str(&self.to_text_template()),
        }
    }
}
