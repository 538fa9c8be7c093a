//! A page as it stands in one state: the lines of its accessibility tree.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};

use super::page::{Element, ITEM, Page};
use super::{Position, SCREEN};
use crate::sim::canvas::Source;
use crate::sim::json::escaped;
use crate::sim::scenario::expression::{Names, Segment, Template};
use crate::sim::scenario::{Address, Data, Key, Place};
use crate::sim::text::fold;
use crate::sim::world::reply::{Leaf, TextPart};

const MAX_LINES: usize = 2000;
/// Elements that can be used and have no id of their own are numbered from here.
const FIRST_NUMBER: usize = 100;

pub struct Line<'a> {
    pub depth: usize,
    pub role: &'a str,
    pub id: Option<String>,
    pub label: Vec<TextPart>,
    pub shows: Vec<TextPart>,
    /// `None` on a page that the model invented.
    pub element: Option<&'a Element>,
    /// The record that it stands for, by its place and its key.
    pub item: Option<(&'a Place, Key)>,
    /// Where it keeps its value.
    pub value: Option<Address>,
}

/// What a template prints from the state cannot end its quotation marks or its line.
fn parts_of(template: &Template, names: &Names) -> Result<Vec<TextPart>> {
    let part = |segment| match segment {
        Segment::Literal(text) => TextPart::Literal(text, Source::Schema),
        Segment::Printed(value, read) => TextPart::Value(quotable(Leaf::printed(harmless(value), read))),
    };
    Ok(template.render(names)?.into_iter().map(part).collect())
}

pub fn harmless(value: Data) -> Data {
    if let Data::Text(text) = &value { Data::text(&escaped(text)) } else { value }
}

/// The same holds for what the model writes there.
pub fn quotable(mut leaf: Leaf) -> Leaf {
    if matches!(leaf.value, Data::Text(_)) {
        leaf.schema = serde_json::json!({"type": "string", "pattern": r#"^([^"\\\n]|\\.)*$"#});
    }
    leaf
}

fn text_of(parts: &[TextPart]) -> String {
    let text = |part: &TextPart| match part {
        TextPart::Literal(text, _) => text.clone(),
        TextPart::Value(leaf) => leaf.value.to_text(),
    };
    parts.iter().map(text).collect()
}

impl<'a> Line<'a> {
    pub fn plain(role: &'a str, label: Vec<TextPart>) -> Self {
        Self { depth: 1, role, id: None, label, shows: Vec::new(), element: None, item: None, value: None }
    }

    pub fn text(&self) -> String {
        text_of(&self.label)
    }

    pub fn is_field(&self) -> bool {
        self.element.is_some_and(Element::is_field)
    }

    pub fn has_options(&self) -> bool {
        self.element.is_some_and(|element| !element.options.is_empty())
    }

    pub fn option(&self, wanted: &str) -> Option<&'a String> {
        self.element?.options.iter().find(|option| fold(option) == fold(wanted))
    }

    pub fn is_loose_link(&self) -> bool {
        self.element.map_or(self.role == "link", Element::is_loose_link)
    }

    /// Adds it to a reply. Behind a dialog it has no id, since it cannot be used.
    pub fn print(&self, state: &Data, focus: Option<&str>, is_usable: bool, parts: &mut Vec<TextPart>) {
        let literal = |text: String| TextPart::Literal(text, Source::Schema);
        let id = self.id.as_ref().filter(|_| is_usable).map(|id| format!("[{}] ", escaped(id))).unwrap_or_default();
        parts.push(literal(format!("\n{}{id}{} \"", "  ".repeat(self.depth), self.role)));
        parts.extend(self.label.iter().cloned());
        parts.push(literal("\"".into()));
        if let (Some(address), Some(element)) = (&self.value, self.element) {
            let held = state.get(address).filter(|value| **value != Data::Null).cloned();
            let value = |usual: Data| {
                TextPart::Value(quotable(Leaf::known(harmless(held.clone().unwrap_or(usual)), Some(address.clone()))))
            };
            if element.is_switch() {
                parts.extend([literal(" checked=".into()), value(Data::Bool(false))]);
            } else {
                parts.extend([literal(" value=\"".into()), value(Data::text("")), literal("\"".into())]);
            }
            if self.has_options() {
                parts.push(literal(format!(" options={}", crate::sim::json::spaced(&element.options))));
            }
        }
        if !text_of(&self.shows).is_empty() {
            parts.push(literal(" ".into()));
            parts.extend(self.shows.iter().cloned());
        }
        if is_usable && focus.is_some() && self.id.as_deref() == focus {
            parts.push(literal(" focused".into()));
        }
    }
}

pub struct Tree<'a> {
    pub title: Vec<TextPart>,
    pub lines: Vec<Line<'a>>,
}

impl<'a> Tree<'a> {
    pub fn of(name: &str, page: &'a Page, state: &Data) -> Result<Self> {
        let mut names = Names::default();
        names.set("state", state, Some(Address::default()));
        let mut tree = Self { title: parts_of(&page.title, &names)?, lines: Vec::new() };
        for element in &page.elements {
            tree.add(element, 1, state, &names, None).with_context(|| format!("page {name}"))?;
        }
        tree.number();
        for line in &mut tree.lines {
            let has_value = line.is_field() || line.has_options() || line.element.is_some_and(Element::is_switch);
            if let Some(id) = line.id.as_ref().filter(|_| has_value && line.value.is_none()) {
                line.value = Some(Address([SCREEN, Position::ENTRIES, &format!("{name}/{id}")].map(Key::from).into()));
            }
        }
        Ok(tree)
    }

    /// Gives an id to each element that can be used and has none.
    pub fn number(&mut self) {
        let taken: HashSet<_> = self.lines.iter().filter_map(|line| line.id.clone()).collect();
        let mut free = (FIRST_NUMBER..).map(|number| number.to_string()).filter(|id| !taken.contains(id));
        for line in self.lines.iter_mut().filter(|line| line.id.is_none()) {
            if line.is_loose_link() || line.element.is_some_and(Element::is_control) {
                line.id = free.next();
            }
        }
    }

    fn add(
        &mut self,
        element: &'a Element,
        depth: usize,
        state: &Data,
        names: &Names,
        outer: Option<(&'a Place, Address)>,
    ) -> Result<()> {
        let mut items = vec![outer];
        if let (Some(each), Some(place)) = (&element.each, &element.item) {
            let address = each.resolve(Address::default(), state, names)?.unwrap_or_default();
            let records = state.get(&address).with_context(|| format!("`for: {}` names nothing", each.source))?;
            items = records.children().map(|(key, _)| Some((place, address.child(key)))).collect();
        }
        for item in items {
            let mut names = names.clone();
            if let Some((_, address)) = &item {
                names.set(ITEM, state.get(address).unwrap_or(&Data::Null), Some(address.clone()));
            }
            if !element.when.as_ref().map_or(Ok(true), |when| when.holds(&names))? {
                continue;
            }
            ensure!(self.lines.len() < MAX_LINES, "a page is limited to {MAX_LINES} lines");
            let value = element.value.as_ref().map(|place| {
                let root = item.as_ref().filter(|_| place.root == ITEM).map(|(_, address)| address.clone());
                place.resolve(root.unwrap_or_default(), state, &names)
            });
            self.lines.push(Line {
                depth,
                role: &element.role,
                id: element.id.as_ref().map(|id| id.text(&names)).transpose()?,
                label: parts_of(&element.label, &names)?,
                shows: element.shows.as_ref().map_or(Ok(Vec::new()), |shows| parts_of(shows, &names))?,
                element: Some(element),
                item: item.as_ref().and_then(|(place, address)| Some((*place, address.0.last()?.clone()))),
                value: value.transpose()?.flatten(),
            });
            for inner in &element.elements {
                self.add(inner, depth + 1, state, &names, item.clone())?;
            }
        }
        Ok(())
    }

    pub fn title(&self) -> String {
        text_of(&self.title)
    }

    /// The lines that an id or a label names: by the best of these that any meets. `None` of them is an error, and so are several.
    pub fn named(&self, target: &str) -> Vec<usize> {
        let wanted = fold(target.trim());
        let plain = wanted.trim_start_matches("on ").trim_start_matches("the ").replace(['"', '\'', '[', ']'], "");
        let is_usable = |line: &Line| line.id.is_some();
        let is_label = |line: &Line| {
            let (label, role) = (fold(&line.text()), fold(line.role));
            [&wanted, &plain].contains(&&label)
                || [format!("{role} {label}"), format!("{label} {role}")].contains(&plain)
        };
        // A bare number is an id, and never part of a label.
        let is_in_label =
            |line: &Line| plain.parse::<u64>().is_err() && !plain.is_empty() && fold(&line.text()).contains(&plain);
        let tests: [&dyn Fn(&Line) -> bool; 4] = [
            &|line| line.id.as_ref().is_some_and(|id| fold(id) == plain),
            &|line| is_usable(line) && is_label(line),
            &|line| is_usable(line) && is_in_label(line),
            &is_label,
        ];
        let meeting = |test: &&dyn Fn(&Line) -> bool| {
            (0..self.lines.len()).filter(|&index| test(&self.lines[index])).collect::<Vec<_>>()
        };
        tests.iter().map(meeting).find(|found| !found.is_empty()).unwrap_or_default()
    }
}
