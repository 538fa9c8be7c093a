//! A scenario's expressions and text templates. They read the state and nothing else, and stop
//! after a fixed amount of work.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use anyhow::{Result, anyhow, ensure};
use indexmap::IndexMap;
use minijinja::value::{Enumerator, Object, ObjectRepr, Serde, ValueKind};
use minijinja::{Environment, State, UndefinedBehavior, Value};
use serde::Deserialize;

use super::data::{Address, Data, Key};

const FUEL: u64 = 1_000_000;
const MAX_SOURCE_BYTES: usize = 20_000;
const MAX_VALUES: usize = 20_000;
const MAX_DEPTH: usize = 64;
const MAX_TEXT_BYTES: usize = 1 << 20;

static ENVIRONMENT: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut environment = Environment::new();
    environment.set_fuel(Some(FUEL));
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    let syntax = minijinja::syntax::SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build();
    environment.set_syntax(syntax.unwrap_or_default());
    super::filters::install(&mut environment);
    environment.add_test("defined", is_defined);
    environment.add_test("undefined", |state: &State, value: &Value| !is_defined(state, value));
    environment
});

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Expression(String);

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Template(String);

/// A value, with the place in the state that each scalar was read from.
#[derive(Clone, Debug)]
pub enum Traced {
    Scalar(Data, Option<Address>),
    List(Vec<Traced>),
    Map(Vec<(Arc<str>, Traced)>),
}

pub enum Segment {
    Literal(String),
    Printed(Data, Read),
}

/// Where a scalar was read from.
#[derive(Clone, Debug, Default)]
pub struct Read {
    /// Its place, if that is in the state.
    pub origin: Option<Address>,
    /// Its key in whatever held it.
    pub key: Option<Key>,
}

/// The names that an expression can use.
#[derive(Clone, Default)]
pub struct Names {
    values: IndexMap<String, Value>,
    last_read: LastRead,
}

/// Scalars cannot carry their origin through the engine, so each read notes it here.
type LastRead = Arc<Mutex<Read>>;

/// The arguments that a call left out. Each reads as none, so that it can be printed and compared.
#[derive(Debug)]
struct Omitted {
    names: Vec<Key>,
    last_read: LastRead,
}

impl Object for Omitted {}

/// No expression can spell this name.
const OMITTED: &str = "omitted arguments";

/// Jinja's, but false of an omitted argument. One that was given as null is defined.
fn is_defined(state: &State, value: &Value) -> bool {
    let omitted = state.lookup(OMITTED).and_then(|omitted| omitted.downcast_object::<Omitted>());
    let is_omitted = omitted.is_some_and(|omitted| {
        let read = locked(&omitted.last_read);
        value.is_none() && read.origin.is_none() && read.key.as_ref().is_some_and(|key| omitted.names.contains(key))
    });
    !value.is_undefined() && !is_omitted
}

fn locked<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn explain(source: &str, error: &minijinja::Error) -> anyhow::Error {
    let cause = match error.detail() {
        Some(detail) => format!("{}: {detail}", error.kind()),
        None => error.kind().to_string(),
    };
    let line = source.lines().nth(error.line().unwrap_or(1).saturating_sub(1)).unwrap_or(source);
    anyhow!("in `{}`: {cause}", crate::sim::text::abbreviate(line.trim(), 80))
}

fn check_source(source: &str) -> Result<()> {
    ensure!(source.len() <= MAX_SOURCE_BYTES, "an expression or template is limited to {MAX_SOURCE_BYTES} bytes");
    ensure!(!source.contains('\0'), "an expression or template cannot hold a NUL character");
    Ok(())
}

impl TryFrom<String> for Expression {
    type Error = anyhow::Error;

    fn try_from(source: String) -> Result<Self> {
        check_source(&source)?;
        ENVIRONMENT.compile_expression(&source).map_err(|error| explain(&source, &error))?;
        Ok(Self(source))
    }
}

impl TryFrom<String> for Template {
    type Error = anyhow::Error;

    fn try_from(source: String) -> Result<Self> {
        check_source(&source)?;
        ENVIRONMENT.template_from_str(&source).map_err(|error| explain(&source, &error))?;
        Ok(Self(source))
    }
}

fn without_globals(mut names: HashSet<String>) -> Vec<String> {
    names.retain(|name| ENVIRONMENT.globals().all(|(global, _)| global != name));
    let mut names: Vec<_> = names.into_iter().collect();
    names.sort();
    names
}

impl Expression {
    pub fn source(&self) -> &str {
        &self.0
    }

    pub fn names(&self) -> Vec<String> {
        without_globals(
            ENVIRONMENT
                .compile_expression(&self.0)
                .map(|compiled| compiled.undeclared_variables(false))
                .unwrap_or_default(),
        )
    }

    /// With the fields that it reads of each, as in `order.status`.
    pub fn paths(&self) -> Vec<String> {
        without_globals(
            ENVIRONMENT
                .compile_expression(&self.0)
                .map(|expression| expression.undeclared_variables(true))
                .unwrap_or_default(),
        )
    }

    fn run(&self, names: &Names) -> Result<Value> {
        *locked(&names.last_read) = Read::default();
        let compiled = ENVIRONMENT.compile_expression(&self.0);
        compiled.and_then(|compiled| compiled.eval(names.context())).map_err(|error| explain(&self.0, &error))
    }

    pub fn holds(&self, names: &Names) -> Result<bool> {
        Ok(self.run(names)?.is_true())
    }

    /// `None` when the expression names something that is not there.
    pub fn evaluate(&self, names: &Names) -> Result<Option<Traced>> {
        let value = self.run(names)?;
        let origin = locked(&names.last_read).origin.take();
        (!value.is_undefined()).then(|| trace(&value, origin, 0, &mut 0)).transpose()
    }
}

impl Template {
    pub fn source(&self) -> &str {
        &self.0
    }

    pub fn names(&self) -> Vec<String> {
        without_globals(
            ENVIRONMENT
                .template_from_str(&self.0)
                .map(|compiled| compiled.undeclared_variables(false))
                .unwrap_or_default(),
        )
    }

    pub fn paths(&self) -> Vec<String> {
        without_globals(
            ENVIRONMENT
                .template_from_str(&self.0)
                .map(|template| template.undeclared_variables(true))
                .unwrap_or_default(),
        )
    }

    /// Keeps the author's text apart from the values printed into it, which are never read as template.
    pub fn render(&self, names: &Names) -> Result<Vec<Segment>> {
        let printed = Arc::new(Mutex::new(Vec::new()));
        let mut environment = ENVIRONMENT.clone();
        let sink = printed.clone();
        let last_read = names.last_read.clone();
        environment.set_formatter(move |out, _, value| {
            if value.is_undefined() {
                return Err(minijinja::ErrorKind::UndefinedError.into());
            }
            let mut sink = locked(&sink);
            sink.push((value.clone(), std::mem::take(&mut *locked(&last_read))));
            Ok(write!(out, "\0{}\0", sink.len() - 1)?)
        });
        let text = environment.render_str(&self.0, names.context()).map_err(|error| explain(&self.0, &error))?;
        ensure!(text.len() <= MAX_TEXT_BYTES, "a template made more than {MAX_TEXT_BYTES} bytes");
        let printed = locked(&printed);
        let mut count = 0;
        let parts: Vec<_> = text.trim_end_matches('\n').split('\0').collect();
        let segments = parts.into_iter().enumerate().map(|(index, part)| {
            if index % 2 == 0 {
                return Ok(Segment::Literal(part.to_owned()));
            }
            let entry = part.parse().ok().and_then(|number: usize| printed.get(number));
            let (value, read) = entry.ok_or_else(|| anyhow!("a template filters text that holds printed values"))?;
            Ok(Segment::Printed(trace(value, None, 0, &mut count)?.into_data(), read.clone()))
        });
        segments.collect()
    }

    pub fn text(&self, names: &Names) -> Result<String> {
        let part = |segment| match segment {
            Segment::Literal(text) => text,
            Segment::Printed(value, _) => value.to_text(),
        };
        Ok(self.render(names)?.into_iter().map(part).collect())
    }
}

impl Names {
    /// `origin` is where `data` stands in the state, if it does.
    pub fn set(&mut self, name: &str, data: &Data, origin: Option<Address>) {
        self.values.insert(name.to_owned(), expose(data, origin, &self.last_read));
    }

    pub fn set_omitted(&mut self, names: Vec<Key>) {
        self.values.insert(OMITTED.into(), Value::from_object(Omitted { names, last_read: self.last_read.clone() }));
    }

    /// Binds the expression's value as it is, so that records inside it keep their origins.
    pub fn set_computed(&mut self, name: &str, expression: &Expression) -> Result<()> {
        let value = expression.run(self)?;
        self.values.insert(name.to_owned(), value);
        Ok(())
    }

    fn context(&self) -> Value {
        Value::from_pairs(self.values.clone())
    }
}

impl Traced {
    pub fn of(data: &Data, origin: Option<&Address>) -> Self {
        let child = |(key, child): (Key, &Data)| Self::of(child, origin.map(|origin| origin.child(key)).as_ref());
        match data {
            Data::List(_) => Self::List(data.children().map(child).collect()),
            Data::Map(entries) => Self::Map(entries.keys().cloned().zip(data.children().map(child)).collect()),
            scalar => Self::Scalar(scalar.clone(), origin.cloned()),
        }
    }

    pub fn into_data(self) -> Data {
        match self {
            Self::Scalar(data, _) => data,
            Self::List(items) => Data::List(Arc::new(items.into_iter().map(Self::into_data).collect())),
            Self::Map(entries) => {
                Data::Map(Arc::new(entries.into_iter().map(|(name, value)| (name, value.into_data())).collect()))
            }
        }
    }
}

pub(super) fn data_of(value: &Value) -> Result<Data> {
    match value.downcast_object_ref::<Node>() {
        Some(node) => Ok(node.data.clone()),
        None => trace(value, None, 0, &mut 0).map(Traced::into_data),
    }
}

fn trace(value: &Value, origin: Option<Address>, depth: usize, count: &mut usize) -> Result<Traced> {
    *count += 1;
    ensure!(
        *count <= MAX_VALUES && depth <= MAX_DEPTH,
        "a value is limited to {MAX_VALUES} parts and {MAX_DEPTH} levels"
    );
    if let Some(node) = value.downcast_object_ref::<Node>() {
        node.data.each_scalar("", &mut |_, _| *count += 1);
        ensure!(*count <= MAX_VALUES, "a value is limited to {MAX_VALUES} parts");
        return Ok(Traced::of(&node.data, node.origin.as_ref()));
    }
    let parts = || value.try_iter().map_err(|error| anyhow!("{error}"));
    let mut inner = |value: &Value| trace(value, None, depth + 1, count);
    Ok(match value.kind() {
        ValueKind::Seq | ValueKind::Iterable => Traced::List(parts()?.map(|item| inner(&item)).collect::<Result<_>>()?),
        ValueKind::Map => {
            let entry = |key: Value| Ok((key.to_string().into(), inner(&value.get_item(&key).unwrap_or_default())?));
            Traced::Map(parts()?.map(entry).collect::<Result<_>>()?)
        }
        _ => {
            ensure!(
                value.as_str().is_none_or(|text| text.len() <= MAX_TEXT_BYTES),
                "a text is limited to {MAX_TEXT_BYTES} bytes"
            );
            Traced::Scalar(Data::from(&serde_json::to_value(value)?), origin)
        }
    })
}

fn expose(data: &Data, origin: Option<Address>, last_read: &LastRead) -> Value {
    match data {
        Data::Text(text) => Value::from(text.clone()),
        scalar if scalar.is_scalar() => Value::from(Serde(scalar)),
        _ => Value::from_object(Node { data: data.clone(), origin, last_read: last_read.clone() }),
    }
}

/// A list or map, shown to the engine without being copied.
#[derive(Debug)]
struct Node {
    data: Data,
    origin: Option<Address>,
    last_read: LastRead,
}

impl Object for Node {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        if self.data.is_map() { ObjectRepr::Map } else { ObjectRepr::Seq }
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let key = if self.data.is_map() { Key::Name(key.to_string().into()) } else { Key::Index(key.as_usize()?) };
        let child = self.data.child(&key)?;
        let origin = self.origin.as_ref().map(|origin| origin.child(key.clone()));
        if child.is_scalar() {
            *locked(&self.last_read) = Read { origin: origin.clone(), key: Some(key) };
        }
        Some(expose(child, origin, &self.last_read))
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        let data = self.data.clone();
        let count = self.data.child_count();
        if !data.is_map() {
            return Enumerator::Seq(count);
        }
        let name = move |index| data.nth(index).map(|(key, _)| Value::from(key.to_string())).unwrap_or_default();
        Enumerator::Iter(Box::new((0..count).map(name)))
    }
}
