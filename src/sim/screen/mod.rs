//! Plays a phone, a browser or a desktop: a tree of elements with a history, which gestures change.

mod acting;
mod gesture;
mod invented;
mod navigation;
mod page;
mod spelling;
#[cfg(test)]
mod tests;
mod tree;

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::json;

pub use self::gesture::Gesture;
pub use self::page::Screens;
use self::page::{BACK, Page};
pub use self::spelling::read;
use self::tree::{Line, Tree};
use crate::sim::canvas::Source;
use crate::sim::scenario::{Action, Address, Data, Domain, Scenario};
use crate::sim::world::State;
use crate::sim::world::enactment::{Enactment, EngineTool, Inventions};
use crate::sim::world::failure::Failure;
use crate::sim::world::reply::{Reply, TextPart};

pub const SCREEN: &str = "screen";
const MAX_NAME_LETTERS: usize = 200;

/// The state's `screen`.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Position {
    page: String,
    history: Vec<String>,
    forward: Vec<String>,
    /// With none, the first field has it.
    focus: Option<String>,
    /// Whether the agent has put the cursor in a field. Until then, and after Ctrl-A, its whole text is selected.
    has_cursor: bool,
    /// How many lines are above the top.
    scroll: usize,
    /// The values of fields that name no place of their own.
    entries: indexmap::IndexMap<String, Data>,
}

impl Position {
    const ENTRIES: &str = "entries";

    fn of(state: &Data) -> Result<Self> {
        serde_json::from_value(state.child(&SCREEN.into()).map_or(json!({}), Data::to_json))
            .context("`screen` in the state")
    }

    fn store(&self, state: &mut Data) -> Result<()> {
        state.insert(SCREEN, Data::from(&serde_json::to_value(self)?));
        Ok(())
    }
}

impl Screens {
    /// Puts a starting state on the first page, unless it names another.
    pub fn prepare(&self, state: &mut Data) -> Result<()> {
        ensure!(state.is_map(), "the state must be a map");
        ensure!(!self.pages.contains_key(BACK), "`go: {BACK}` means the page before, so no page can have that name");
        let mut position = Position::of(state)?;
        if position.page.is_empty() {
            position.page.clone_from(self.pages.keys().next().context("`pages` is empty")?);
        }
        ensure!(self.pages.contains_key(&position.page), "the state starts on `{}`, which is no page", position.page);
        position.store(state)
    }
}

/// Why a gesture did nothing. The agent reads it above the screen.
struct Refused {
    code: String,
    message: String,
    rule: Option<usize>,
}

type Done = Result<Result<(), Refused>>;

fn refuse<T>(code: &str, message: String) -> Result<T, Refused> {
    Err(Refused { code: code.into(), message, rule: None })
}

struct Screen<'a> {
    scenario: &'a Scenario,
    screens: &'a Screens,
    state: State,
    position: Position,
    /// The page that the model has just invented.
    new_page: Option<String>,
}

fn argument(action: &Action, name: &str) -> String {
    action.arguments.get(name).map(|value| Data::from(value).to_text()).unwrap_or_default()
}

/// The action with its element's id, however it named that element. Directives and checks read this.
pub fn by_id(scenario: &Scenario, action: &Action, state: &State) -> Option<Action> {
    let EngineTool::Screen(gesture) = scenario.tool(&action.name)?.engine? else { return None };
    let screen = Screen::new(scenario, state).ok()?;
    let tree = screen.tree(&screen.position.page).ok()?;
    let mut action = action.clone();
    // In `type 20 Ada`, the first word is a field.
    if let Some((first, rest)) = argument(&action, "text").split_once(' ')
        && gesture == Gesture::Type
        && action.command.as_ref().is_some_and(|line| line.ends_with(&format!(" {first} {rest}")))
        && !action.arguments.contains_key("id")
        && tree.lines.iter().any(|line| line.is_field() && line.id.as_deref() == Some(first))
    {
        action.arguments.extend([("id".into(), first.into()), ("text".into(), rest.trim_matches('"').into())]);
    }
    if let [index] = tree.named(&argument(&action, "id"))[..]
        && action.arguments.contains_key("id")
    {
        action.arguments.insert("id".into(), tree.lines[index].id.clone()?.into());
    }
    Some(action)
}

pub fn enact(
    scenario: &Scenario,
    gesture: Gesture,
    action: &Action,
    state: &State,
    inventions: &mut Inventions,
) -> Result<Enactment> {
    let mut screen = Screen::new(scenario, state)?;
    if let Err(Refused { code, message, rule }) = screen.perform(gesture, action)? {
        let mut parts = vec![TextPart::Literal(format!("Error: {}\n", message.replace('\n', " ")), Source::State)];
        parts.extend(Screen::new(scenario, state)?.print()?);
        return Ok(Enactment::of(Err(Failure { reason: code, rule, ..Failure::worded(Reply::Text(parts)) })));
    }
    screen.invent_if_unwritten(inventions)?;
    screen.position.store(&mut screen.state.data)?;
    let invented = Address(vec![invented::PAGES.into()]);
    let reply = Reply::Text(screen.print()?);
    Ok(Enactment::of(Ok(reply)).leaving(&state.data, &screen.state.data, |address| invented.holds(address)))
}

impl<'a> Screen<'a> {
    fn new(scenario: &'a Scenario, state: &State) -> Result<Self> {
        let screens = scenario.screens.as_ref().context("the scenario has no screens")?;
        Ok(Self { scenario, screens, state: state.clone(), position: Position::of(&state.data)?, new_page: None })
    }

    /// `None` on one that the model invented.
    fn page(&self) -> Option<&'a Page> {
        self.screens.pages.get(&self.position.page)
    }

    fn tree(&self, name: &str) -> Result<Tree<'a>> {
        match self.screens.pages.get(name) {
            Some(page) => Tree::of(name, page, &self.state.data),
            None => Ok(invented::tree(name, &self.state.data, self.new_page.as_deref() == Some(name))),
        }
    }

    fn visible(&self, tree: &Tree) -> Range<usize> {
        let rows = self.screens.rows.map_or(usize::MAX, Into::into);
        let start = self.position.scroll.min(tree.lines.len().saturating_sub(rows));
        start..start.saturating_add(rows).min(tree.lines.len())
    }

    fn focused<'t>(&self, tree: &'t Tree<'a>) -> Option<&'t Line<'a>> {
        let fields = || tree.lines.iter().filter(|line| line.is_field());
        fields().find(|line| line.id == self.position.focus).or(fields().next())
    }

    fn print(&self) -> Result<Vec<TextPart>> {
        let literal = |text: String| TextPart::Literal(text, Source::Schema);
        let root = match self.scenario.domain {
            Domain::Web => "RootWebArea",
            Domain::Desktop => "frame",
            _ => "window",
        };
        let tree = self.tree(&self.position.page)?;
        let behind = self.position.history.last().filter(|_| self.page().is_some_and(|page| page.dialog));
        let behind = behind.map(|name| self.tree(name)).transpose()?;
        let mut parts = vec![literal(format!("{root} \""))];
        parts.extend(behind.as_ref().unwrap_or(&tree).title.iter().cloned());
        parts.push(literal("\"".into()));
        if let Some(behind) = &behind {
            for line in &behind.lines {
                line.print(&self.state.data, None, false, &mut parts);
            }
            Line::plain("dialog", tree.title.clone()).print(&self.state.data, None, false, &mut parts);
        }
        let focus = self.focused(&tree).and_then(|line| line.id.clone());
        let visible = self.visible(&tree);
        let below = tree.lines.len() - visible.end;
        parts.extend((visible.start > 0).then(|| literal(format!("\n  ({} more above)", visible.start))));
        for line in tree.lines.into_iter().take(visible.end).skip(visible.start) {
            let depth = line.depth + usize::from(behind.is_some());
            Line { depth, ..line }.print(&self.state.data, focus.as_deref(), true, &mut parts);
        }
        parts.extend((below > 0).then(|| literal(format!("\n  ({below} more below)"))));
        Ok(parts)
    }

    fn invent_if_unwritten(&mut self, inventions: &mut Inventions) -> Result<()> {
        let name = self.position.page.clone();
        let address = invented::address(&name);
        if self.page().is_some() || self.state.data.get(&address).is_some() {
            return Ok(());
        }
        let site = self.screens.pages.keys().next().map(|first| self.tree(first)).transpose()?;
        let page = invented::invent(&name, &site.map(|site| site.title()).unwrap_or_default(), inventions);
        self.new_page = Some(name);
        self.state.data.put(&address.0, page)
    }
}
