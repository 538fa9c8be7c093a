//! What each gesture does to the element that it is aimed at.

use anyhow::Result;

use super::gesture::key_name;
use super::page::{BACK, Behaviour, ITEM};
use super::tree::{Line, Tree};
use super::{Done, Gesture, MAX_NAME_LETTERS, Position, Refused, Screen, argument, refuse};
use crate::sim::json::spaced;
use crate::sim::scenario::{Action, Data, Key, Place};
use crate::sim::text::abbreviate;
use crate::sim::world::failure::Failure;
use crate::sim::world::forecast::Forecast;

impl<'a> Screen<'a> {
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

    pub(super) fn perform(&mut self, gesture: Gesture, action: &Action) -> Done {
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
            (Gesture::Click, Err(_)) if let Some(list) = tree.lines.iter().find(|line| line.option(&id).is_some()) => {
                return self.select(list, &id);
            }
            (_, Err(refused)) => return Ok(Err(refused)),
            (Gesture::Hover, Ok(_)) => {}
            (Gesture::Click, Ok(line)) if action.arguments.get("checked") == Some(&self.is_on(line).into()) => {}
            (Gesture::Click, Ok(line)) => return self.click(line),
            (Gesture::Type, Ok(line)) if !line.is_field() => {
                return Ok(refuse("not_editable", format!("{} takes no text", spaced(&line.text()))));
            }
            (Gesture::Type, Ok(line)) => {
                let kept = if argument(action, "append") == "true" { self.unselected(line) } else { String::new() };
                self.write(line, &(kept + &argument(action, "text")))?;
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

    fn is_on(&self, line: &Line) -> bool {
        self.value(line) == Some(&Data::Bool(true))
    }

    /// What a key leaves of a field's text.
    fn unselected(&self, field: &Line) -> String {
        self.value(field).filter(|_| self.position.has_cursor).map(Data::to_text).unwrap_or_default()
    }

    fn write(&mut self, field: &Line, text: &str) -> Result<()> {
        self.position.focus.clone_from(&field.id);
        self.position.has_cursor = true;
        self.set_value(field, Data::text(text))
    }

    fn click(&mut self, line: &Line) -> Done {
        if line.is_loose_link() {
            self.open(&self.page_named(&line.text()).unwrap_or(line.text()));
            return Ok(Ok(()));
        }
        let Some(element) = line.element else { return Ok(Ok(())) };
        if element.is_field() {
            self.position.focus.clone_from(&line.id);
            self.position.has_cursor = true;
        }
        if element.is_switch() {
            self.set_value(line, Data::Bool(!self.is_on(line)))?;
        }
        self.behave(&element.click, line.item.as_ref())
    }

    fn select(&mut self, line: &Line, wanted: &str) -> Done {
        let Some(option) = line.option(wanted) else {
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
                self.position.has_cursor = false;
                self.position.focus = later.nth(1).and_then(|line| line.id.clone());
            }
            ("ctrl+a", _) => self.position.has_cursor = false,
            ("delete", Some(field)) => self.write(field, &self.unselected(field))?,
            ("backspace", Some(field)) => {
                let mut text = self.unselected(field);
                text.pop();
                self.write(field, &text)?;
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
}
