//! Plays a phone, a browser or a desktop: a tree of elements with a history, which gestures change.

mod gesture;
mod invented;
mod page;
#[cfg(test)]
mod tests;
mod tree;

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::json;

use self::gesture::key_name;
pub use self::gesture::{Gesture, read};
pub use self::page::Screens;
use self::page::{BACK, Behaviour, ITEM, Page};
use self::tree::{Line, Tree};
use crate::sim::canvas::Source;
use crate::sim::json::spaced;
use crate::sim::scenario::{Action, Address, Data, Domain, Key, Place, Scenario};
use crate::sim::text::{abbreviate, fold};
use crate::sim::world::State;
use crate::sim::world::enactment::{Enactment, EngineTool, Inventions};
use crate::sim::world::failure::Failure;
use crate::sim::world::forecast::Forecast;
use crate::sim::world::reply::{Reply, TextPart};

pub const SCREEN: &str = "screen";
const MAX_HISTORY: usize = 50;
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

    fn target<'t>(&self, tree: &'t Tree<'a>, target: &str) -> Result<&'t Line<'a>, Refused> {
        let shown = spaced(&abbreviate(target, MAX_NAME_LETTERS));
        match tree.named(target)[..] {
            [index] if self.visible(tree).contains(&index) => Ok(&tree.lines[index]),
            [_] => refuse("not_visible", format!("{shown} is off the screen; scroll to it")),
            [] if target.starts_with('(') => {
                refuse("no_coordinates", "this screen has no coordinates; name an element by its id".into())
            }
            [] => refuse("no_such_element", format!("there is no element {shown} that can be used on this screen")),
            _ => refuse("ambiguous", format!("several elements match {shown}; name one by its id")),
        }
    }

    fn perform(&mut self, gesture: Gesture, action: &Action) -> Done {
        let tree = self.tree(&self.position.page)?;
        let id = argument(action, "id");
        let aimed = match gesture {
            Gesture::Type if id.is_empty() => {
                self.focused(&tree).map_or(refuse("no_text_field", "no text field has the focus".into()), Ok)
            }
            Gesture::Select if id.is_empty() => tree
                .lines
                .iter()
                .find(|line| line.has_options())
                .map_or(refuse("no_options", "nothing here has options".into()), Ok),
            _ => self.target(&tree, &id),
        };
        match (gesture, aimed) {
            (Gesture::Look, _) => {}
            (Gesture::Back, _) => self.go_back(),
            (Gesture::Forward, _) => self.go_forward(),
            (Gesture::Scroll, _) => self.scroll(&tree, &argument(action, "direction").to_lowercase()),
            (Gesture::Press, _) => return self.press(&tree, &argument(action, "key")),
            (Gesture::GoTo, _) => return self.go_to(&argument(action, "url")),
            (_, Err(refused)) => return Ok(Err(refused)),
            (Gesture::Hover, Ok(_)) => {}
            (Gesture::Click, Ok(line)) => return self.click(line),
            (Gesture::Type, Ok(line)) if !line.is_field() => {
                return Ok(refuse("not_editable", format!("{} takes no text", spaced(&line.text()))));
            }
            (Gesture::Type, Ok(line)) => {
                self.position.focus.clone_from(&line.id);
                self.set_value(line, Data::text(&argument(action, "text")))?;
            }
            (Gesture::Select, Ok(line)) => return self.select(line, &argument(action, "option")),
        }
        Ok(Ok(()))
    }

    fn set_value(&mut self, line: &Line, value: Data) -> Result<()> {
        let Some(address) = &line.value else { return Ok(()) };
        self.position.store(&mut self.state.data)?;
        self.state.data.put(&address.0, Some(value))?;
        self.position = Position::of(&self.state.data)?;
        Ok(())
    }

    fn value(&self, line: &Line) -> Option<&Data> {
        self.state.data.get(line.value.as_ref()?)
    }

    fn click(&mut self, line: &Line) -> Done {
        if line.is_loose_link() {
            self.open(&self.page_named(&line.text()).unwrap_or(line.text()));
            return Ok(Ok(()));
        }
        let Some(element) = line.element else { return Ok(Ok(())) };
        if element.is_field() {
            self.position.focus.clone_from(&line.id);
        }
        if element.is_switch() {
            self.set_value(line, Data::Bool(self.value(line) != Some(&Data::Bool(true))))?;
        }
        self.behave(&element.click, line.item.as_ref())
    }

    fn select(&mut self, line: &Line, wanted: &str) -> Done {
        let options = line.element.map_or(&[][..], |element| &element.options);
        let Some(option) = options.iter().find(|option| fold(option) == fold(wanted)) else {
            return Ok(refuse("no_such_option", format!("{} has no option {}", spaced(&line.text()), spaced(wanted))));
        };
        self.set_value(line, Data::text(option)).map(Ok)
    }

    fn press(&mut self, tree: &Tree<'a>, key: &str) -> Done {
        if let Some(behaviour) = self.page().and_then(|page| page.key(key)) {
            return self.behave(behaviour, None);
        }
        match (key_name(key).as_str(), self.focused(tree)) {
            ("escape", _) if self.page().is_some_and(|page| page.dialog) => self.go_back(),
            ("back" | "alt+left", _) => self.go_back(),
            ("alt+right", _) => self.go_forward(),
            ("pagedown", _) => self.scroll(tree, "down"),
            ("pageup", _) => self.scroll(tree, "up"),
            ("tab", Some(field)) => {
                let mut later = tree.lines.iter().filter(|line| line.is_field()).skip_while(|line| line.id != field.id);
                self.position.focus = later.nth(1).and_then(|line| line.id.clone());
            }
            ("backspace", Some(field)) => {
                let mut text = self.value(field).map(Data::to_text).unwrap_or_default();
                text.pop();
                self.set_value(field, Data::text(&text))?;
            }
            _ => {}
        }
        Ok(Ok(()))
    }

    fn behave(&mut self, behaviour: &Behaviour, item: Option<&(&Place, Key)>) -> Done {
        let tool = behaviour.tool(item.map(|(place, _)| *place));
        let arguments = item.map(|(_, key)| (ITEM.to_owned(), key.to_string().into())).into_iter().collect();
        let action = Action { name: tool.name.clone(), arguments, command: None };
        self.position.store(&mut self.state.data)?;
        let forecast = Forecast::new(self.scenario, &tool, &action, &self.state)?;
        if let Some(Failure { reason, rule, .. }) = forecast.failure() {
            let (code, message) = reason.split_once(": ").unwrap_or((reason, reason));
            return Ok(Err(Refused { code: code.into(), message: message.into(), rule: *rule }));
        }
        for change in forecast.changes(&[], None)? {
            self.state.apply(&change)?;
        }
        self.position = Position::of(&self.state.data)?;
        match behaviour.go.as_deref() {
            Some(BACK) => self.go_back(),
            Some(page) => self.open(page),
            None => {}
        }
        Ok(Ok(()))
    }

    fn scroll(&mut self, tree: &Tree, direction: &str) {
        let visible = self.visible(tree);
        self.position.scroll = match direction {
            "down" => visible.end.min(tree.lines.len() - visible.len()),
            "up" => visible.start.saturating_sub(visible.len()),
            _ => visible.start,
        };
    }

    /// Returns the page that it left, unless that was a dialog.
    fn show(&mut self, page: String) -> Option<String> {
        let was_dialog = self.page().is_some_and(|page| page.dialog);
        self.position.focus = None;
        self.position.scroll = 0;
        Some(std::mem::replace(&mut self.position.page, page)).filter(|_| !was_dialog)
    }

    fn open(&mut self, page: &str) {
        if page == self.position.page {
            return;
        }
        let left = self.show(abbreviate(page, MAX_NAME_LETTERS));
        let Position { page, history, forward, .. } = &mut self.position;
        history.extend(left);
        history.pop_if(|last| last == page);
        history.drain(..history.len().saturating_sub(MAX_HISTORY));
        forward.clear();
    }

    fn go_back(&mut self) {
        if let Some(page) = self.position.history.pop() {
            let left = self.show(page);
            self.position.forward.extend(left);
        }
    }

    fn go_forward(&mut self) {
        if let Some(page) = self.position.forward.pop() {
            let left = self.show(page);
            self.position.history.extend(left);
        }
    }

    /// The first page or one with an address, if `wanted` is that address, its path, the page's name or its title.
    fn page_named(&self, wanted: &str) -> Option<String> {
        let plain = |url: &str| {
            fold(url.split_once("://").map_or(url, |(_, rest)| rest).trim_start_matches("www.").trim_matches('/'))
        };
        let wanted = plain(wanted);
        for (index, (name, page)) in self.screens.pages.iter().enumerate() {
            let mut names = vec![name.clone(), self.tree(name).map(|tree| tree.title()).unwrap_or_default()];
            if let Some(url) = &page.url {
                names.push(plain(url));
                names.extend(plain(url).split_once('/').map(|(_, path)| path.to_owned()));
            }
            if index == 0 {
                names.extend([String::new(), "home".into()]);
            }
            if (index == 0 || page.url.is_some()) && names.iter().any(|name| fold(name) == wanted) {
                return Some(name.clone());
            }
        }
        None
    }

    fn go_to(&mut self, url: &str) -> Done {
        let is_address = self.scenario.domain == Domain::Web && url.contains(['.', '/']);
        let last = url.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
        match self.page_named(url) {
            Some(page) => self.open(&page),
            // A page with no address is reached only through the pages before it.
            None if is_address && !self.screens.pages.keys().any(|name| fold(name) == fold(last)) => self.open(url),
            None => {
                return Ok(refuse(
                    "cannot_open",
                    format!("{} cannot be opened from here", spaced(&abbreviate(url, MAX_NAME_LETTERS))),
                ));
            }
        }
        Ok(Ok(()))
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
