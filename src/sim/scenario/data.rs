//! JSON whose copies share structure, so that changing one record of a large state is cheap.

use std::fmt;
use std::sync::Arc;

use anyhow::{Result, bail};
use indexmap::IndexMap;
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::{Number, Value};

use super::shared::{List, Map};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Data {
    #[default]
    Null,
    Bool(bool),
    Number(Number),
    Text(Arc<str>),
    List(Arc<List<Data>>),
    Map(Arc<Map<Data>>),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Key {
    Index(usize),
    Name(Arc<str>),
}

/// Where a value stands in the state or in an observation.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Address(pub Vec<Key>);

impl From<&str> for Key {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Index(index) => index.fmt(formatter),
            Self::Name(name) => name.fmt(formatter),
        }
    }
}

impl Address {
    pub fn child(&self, key: impl Into<Key>) -> Self {
        Self(self.0.iter().cloned().chain([key.into()]).collect())
    }

    pub fn first(&self, count: usize) -> Self {
        Self(self.0.iter().take(count).cloned().collect())
    }

    pub fn parent(&self) -> Self {
        self.first(self.0.len().saturating_sub(1))
    }

    pub fn holds(&self, inner: &Self) -> bool {
        inner.0.starts_with(&self.0)
    }

    /// The last key that is a name; a list's items go by the list's.
    pub fn name(&self) -> &str {
        self.0.iter().rev().find_map(|key| if let Key::Name(name) = key { Some(&**name) } else { None }).unwrap_or("")
    }

    pub fn find_in<'a>(&self, value: &'a Value) -> Option<&'a Value> {
        self.0.iter().try_fold(value, |value, key| match key {
            Key::Index(index) => value.get(index),
            Key::Name(name) => value.get(&**name),
        })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(depth, key)| match key {
            Key::Index(index) => write!(formatter, "[{index}]"),
            Key::Name(name) => write!(formatter, "{}{name}", if depth == 0 { "" } else { "." }),
        })
    }
}

impl Data {
    pub fn empty_map() -> Self {
        Self::Map(Arc::default())
    }

    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::List(Arc::new(items.into_iter().collect()))
    }

    /// Anything but a map becomes one first.
    pub fn insert(&mut self, name: &str, value: Self) {
        match self {
            Self::Map(entries) => *Arc::make_mut(entries).at(name.into()) = value,
            _ => *self = Self::Map(Arc::new([(name.into(), value)].into_iter().collect())),
        }
    }

    pub fn remove(&mut self, key: &Key) {
        if let (Self::Map(entries), Key::Name(name)) = (self, key) {
            Arc::make_mut(entries).remove(name);
        }
    }

    pub fn is_scalar(&self) -> bool {
        !matches!(self, Self::List(_) | Self::Map(_))
    }

    pub fn is_map(&self) -> bool {
        matches!(self, Self::Map(_))
    }

    pub fn child_count(&self) -> usize {
        match self {
            Self::List(items) => items.len(),
            Self::Map(entries) => entries.len(),
            _ => 0,
        }
    }

    pub fn nth(&self, index: usize) -> Option<(Key, &Self)> {
        match self {
            Self::List(items) => Some((Key::Index(index), items.get(index)?)),
            Self::Map(entries) => entries.nth(index).map(|(name, value)| (Key::Name(name.clone()), value)),
            _ => None,
        }
    }

    pub fn children(&self) -> impl Iterator<Item = (Key, &Self)> {
        (0..self.child_count()).filter_map(|index| self.nth(index))
    }

    pub fn child(&self, key: &Key) -> Option<&Self> {
        match (self, key) {
            (Self::List(items), Key::Index(index)) => items.get(*index),
            (Self::Map(entries), Key::Name(name)) => entries.get(name),
            _ => None,
        }
    }

    pub fn get(&self, address: &Address) -> Option<&Self> {
        address.0.iter().try_fold(self, Self::child)
    }

    /// Whether it has all that a pattern has, at any depth. A list may have further items, in any order.
    pub fn is_like(&self, pattern: &Self) -> bool {
        match (self, pattern) {
            (Self::Map(_), Self::Map(_)) => {
                pattern.children().all(|(key, wanted)| self.child(&key).is_some_and(|held| held.is_like(wanted)))
            }
            (Self::List(items), Self::List(wanted)) => {
                wanted.iter().all(|wanted| items.iter().any(|item| item.is_like(wanted)))
            }
            (Self::Number(held), Self::Number(wanted)) if held.is_f64() || wanted.is_f64() => {
                held.as_f64() == wanted.as_f64()
            }
            _ => self == pattern,
        }
    }

    /// Calls `visit` with every scalar and the name that it goes by.
    pub fn each_scalar<'a>(&'a self, name: &'a str, visit: &mut impl FnMut(&'a str, &'a Self)) {
        match self {
            Self::List(items) => items.iter().for_each(|item| item.each_scalar(name, visit)),
            Self::Map(entries) => entries.iter().for_each(|(name, value)| value.each_scalar(name, visit)),
            scalar => visit(name, scalar),
        }
    }

    /// Writes `value`, or removes what is there. Missing maps are made; one past a list's end appends.
    pub fn put(&mut self, keys: &[Key], value: Option<Self>) -> Result<()> {
        let Some((key, rest)) = keys.split_first() else {
            *self = value.unwrap_or_default();
            return Ok(());
        };
        if value.is_none() && self.child(key).is_none() {
            return Ok(());
        }
        if *self == Self::Null {
            *self = if matches!(key, Key::Index(_)) { Self::List(Arc::default()) } else { Self::empty_map() };
        }
        let removing = rest.is_empty() && value.is_none();
        match (self, key) {
            (Self::Map(entries), Key::Name(name)) if removing => Arc::make_mut(entries).remove(name),
            (Self::Map(entries), Key::Name(name)) => Arc::make_mut(entries).at(name.clone()).put(rest, value)?,
            (Self::List(items), &Key::Index(index)) if removing => Arc::make_mut(items).remove(index),
            (Self::List(items), &Key::Index(index)) if index <= items.len() => {
                let items = Arc::make_mut(items);
                if index == items.len() {
                    items.push(Self::Null);
                }
                items.at(index).put(rest, value)?;
            }
            _ => bail!("there is no place for `{key}` there"),
        }
        Ok(())
    }

    pub fn to_json(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }

    /// A string as itself, and anything else as JSON.
    pub fn to_text(&self) -> String {
        match self {
            Self::Text(text) => text.to_string(),
            other => crate::sim::json::spaced(other),
        }
    }
}

impl From<&Value> for Data {
    fn from(value: &Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(flag) => Self::Bool(*flag),
            Value::Number(number) => Self::Number(number.clone()),
            Value::String(text) => Self::Text(text.as_str().into()),
            Value::Array(items) => Self::List(Arc::new(items.iter().map(Self::from).collect())),
            Value::Object(entries) => {
                Self::Map(Arc::new(entries.iter().map(|(name, value)| (name.as_str().into(), value.into())).collect()))
            }
        }
    }
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(DataVisitor)
    }
}

struct DataVisitor;

impl<'de> Visitor<'de> for DataVisitor {
    type Value = Data;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Data, E> {
        Ok(Data::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Data, E> {
        Ok(Data::Bool(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Data, E> {
        Ok(Data::Number(number.into()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Data, E> {
        Ok(Data::Number(number.into()))
    }

    /// As a JSON parser reads one.
    fn visit_i128<E: de::Error>(self, number: i128) -> Result<Data, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u128<E: de::Error>(self, number: u128) -> Result<Data, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Data, E> {
        Number::from_f64(number)
            .map(Data::Number)
            .ok_or_else(|| E::custom(format!("JSON has no number {number}; quote it")))
    }

    fn visit_str<E>(self, text: &str) -> Result<Data, E> {
        Ok(Data::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Data, A::Error> {
        let items: Result<_, _> = std::iter::from_fn(|| access.next_element().transpose()).collect();
        Ok(Data::List(Arc::new(items?)))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Data, A::Error> {
        const YAML_MERGE: &str = "<<";
        const TOML_DATE: &str = "$__toml_private_datetime";
        let mut entries = IndexMap::<Arc<str>, Data>::new();
        let mut inherited = Vec::new();
        while let Some((name, value)) = access.next_entry::<String, Data>()? {
            match (name.as_str(), value) {
                (TOML_DATE, date) => return Ok(date),
                (YAML_MERGE, Data::List(maps)) => inherited.extend(maps.iter().cloned()),
                (YAML_MERGE, map @ Data::Map(_)) => inherited.push(map),
                (_, value) => {
                    if entries.insert(name.as_str().into(), value).is_some() {
                        return Err(de::Error::custom(format!("the key `{name}` appears twice")));
                    }
                }
            }
        }
        for (key, value) in inherited.iter().flat_map(Data::children) {
            entries.entry(key.to_string().into()).or_insert_with(|| value.clone());
        }
        Ok(Data::Map(Arc::new(entries.into_iter().collect())))
    }
}
