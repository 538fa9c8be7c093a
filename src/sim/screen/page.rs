//! A scenario's `screens`: pages of elements, and what each one does.

use anyhow::{Context, Result, bail, ensure};
use indexmap::IndexMap;
use serde::Deserialize;

use super::gesture::key_name;
use crate::sim::scenario::expression::{Expression, Template};
use crate::sim::scenario::tool::{Effect, Find, Requirement};
use crate::sim::scenario::validate::{check_names, check_tool};
use crate::sim::scenario::{Data, Place, Scenario, Tool};

/// The record that an element with `for` stands for, and the argument that holds its key.
pub const ITEM: &str = "item";
/// As a `go`, the page before this one.
pub const BACK: &str = "back";
const FIELDS: [&str; 6] = ["textbox", "textfield", "entry", "searchbox", "textarea", "edittext"];
const SWITCHES: [&str; 3] = ["switch", "checkbox", "togglebutton"];
const CONTROLS: [&str; 5] = ["link", "button", "tab", "menuitem", "combobox"];

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Screens {
    /// The first is where an episode starts.
    pub pages: IndexMap<String, Page>,
    /// How many lines of a page show at once. With none, nothing scrolls.
    pub rows: Option<std::num::NonZeroUsize>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Page {
    pub title: Template,
    /// Only a page that has one can be gone to directly.
    pub url: Option<String>,
    /// It lies over the page before it, which then takes no clicks.
    #[serde(default)]
    pub dialog: bool,
    #[serde(default)]
    pub elements: Vec<Element>,
    #[serde(default)]
    keys: IndexMap<String, Behaviour>,
}

/// What a click or a key does.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Behaviour {
    require: Vec<Requirement>,
    effects: Vec<Effect>,
    pub go: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "ElementFile")]
pub struct Element {
    pub role: String,
    pub label: Template,
    pub id: Option<Template>,
    /// Where the record `item` is, given its key.
    pub item: Option<Place>,
    pub each: Option<Place>,
    pub when: Option<Expression>,
    /// Text after the label, such as `seats=3`.
    pub shows: Option<Template>,
    /// Where a field, a switch or a choice keeps its value.
    pub value: Option<Place>,
    pub options: Vec<String>,
    pub click: Behaviour,
    pub elements: Vec<Element>,
}

#[derive(Deserialize)]
struct ElementFile {
    id: Option<Data>,
    #[serde(rename = "for")]
    each: Option<Place>,
    when: Option<Expression>,
    shows: Option<Template>,
    value: Option<Place>,
    #[serde(default)]
    options: Vec<Data>,
    #[serde(default)]
    require: Vec<Requirement>,
    #[serde(default)]
    effects: Vec<Effect>,
    go: Option<String>,
    #[serde(default)]
    elements: Vec<Element>,
    /// The one other key is its role, and holds its label.
    #[serde(flatten)]
    role: IndexMap<String, Data>,
}

impl TryFrom<ElementFile> for Element {
    type Error = anyhow::Error;

    fn try_from(file: ElementFile) -> Result<Self> {
        let roles: Vec<_> = file.role.iter().collect();
        let [(role, label)] = roles[..] else {
            let found: Vec<_> = file.role.keys().map(String::as_str).collect();
            bail!(
                "an element has one role with its label, such as `button: Save`; this one has [{}]",
                found.join(", ")
            );
        };
        ensure!(label.is_scalar(), "put quotation marks around a label that starts with {{{{");
        let label = if *label == Data::Null { String::new() } else { label.to_text() };
        Ok(Self {
            role: role.clone(),
            label: label.try_into()?,
            id: file.id.map(|id| id.to_text().try_into()).transpose()?,
            item: file.each.as_ref().map(|each| format!("{}[args.{ITEM}]", each.source).try_into()).transpose()?,
            each: file.each,
            when: file.when,
            shows: file.shows,
            value: file.value,
            options: file.options.iter().map(Data::to_text).collect(),
            click: Behaviour { require: file.require, effects: file.effects, go: file.go },
            elements: file.elements,
        })
    }
}

impl Element {
    fn validate(&self, scenario: &Scenario, outer: Option<&Place>) -> Result<()> {
        let item = self.item.as_ref().or(outer);
        let holds_value = self.is_field() || self.is_switch() || !self.options.is_empty();
        ensure!(
            holds_value || self.value.is_none(),
            "a `{}` has no `value` unless it has `options`; {} and {} do",
            self.role,
            FIELDS[0],
            SWITCHES[0]
        );
        let templates = [&self.label].into_iter().chain(&self.id).chain(&self.shows);
        let mut used: Vec<_> = templates.flat_map(Template::names).collect();
        used.extend(self.when.iter().flat_map(Expression::names));
        used.extend(self.value.iter().flat_map(|place| [place.names(), vec![place.root.clone()]].concat()));
        check_names(used, if item.is_some() { &["state", ITEM] } else { &["state"] })
            .and_then(|()| check_tool(scenario, &self.click.tool(item)).map_err(|misfit| misfit.cause))
            .with_context(|| format!("{} `{}`", self.role, self.label.source()))?;
        self.elements.iter().try_for_each(|inner| inner.validate(scenario, item))
    }

    fn is_among(&self, roles: &[&str]) -> bool {
        roles.iter().any(|role| role.eq_ignore_ascii_case(&self.role))
    }

    pub fn is_field(&self) -> bool {
        self.is_among(&FIELDS)
    }

    pub fn is_switch(&self) -> bool {
        self.is_among(&SWITCHES)
    }

    pub fn is_control(&self) -> bool {
        self.is_field()
            || self.is_switch()
            || self.is_among(&CONTROLS)
            || !self.options.is_empty()
            || !self.click.is_idle()
    }

    /// It leads to a page that nobody wrote.
    pub fn is_loose_link(&self) -> bool {
        self.is_among(&["link"]) && self.click.is_idle()
    }
}

impl Behaviour {
    fn is_idle(&self) -> bool {
        self.require.is_empty() && self.effects.is_empty() && self.go.is_none()
    }

    /// As a declared tool, so that it is checked and run as one is.
    pub fn tool(&self, item: Option<&Place>) -> Tool {
        Tool {
            name: "click".into(),
            find: item
                .map(|place| (ITEM.to_owned(), Find { place: place.clone(), filter: None }))
                .into_iter()
                .collect(),
            require: Some(self.require.clone()),
            effects: Some(self.effects.clone()),
            ..Tool::default()
        }
    }
}

impl Page {
    pub fn validate(&self, scenario: &Scenario) -> Result<()> {
        check_names(self.title.names(), &["state"])?;
        for (key, behaviour) in &self.keys {
            check_tool(scenario, &behaviour.tool(None))
                .map_err(|misfit| misfit.cause)
                .with_context(|| format!("key {key}"))?;
        }
        self.elements.iter().try_for_each(|element| element.validate(scenario, None))
    }

    pub fn key(&self, pressed: &str) -> Option<&Behaviour> {
        self.keys.iter().find(|(name, _)| key_name(name) == key_name(pressed)).map(|(_, behaviour)| behaviour)
    }
}
