//! What an agent can do to a screen, as tools.

use anyhow::Result;
use serde_json::{Value, json};

use crate::sim::scenario::{Domain, Tool};
use crate::sim::world::enactment::EngineTool;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Gesture {
    Look,
    Click,
    Hover,
    Type,
    Select,
    Scroll,
    Press,
    Back,
    Forward,
    GoTo,
}

impl Gesture {
    /// Each domain has its own word for some.
    pub fn name(self, domain: Domain) -> &'static str {
        match (self, domain) {
            (Self::Look, Domain::Web) => "snapshot",
            (Self::Look, Domain::Desktop) => "screenshot",
            (Self::Look, _) => "look",
            (Self::Click, Domain::Mobile) => "tap",
            (Self::Click, _) => "click",
            (Self::Hover, _) => "hover",
            (Self::Type, Domain::Web) => "fill",
            (Self::Type, _) => "type",
            (Self::Select, _) => "select",
            (Self::Scroll, _) => "scroll",
            (Self::Press, _) => "press",
            (Self::Back, _) => "back",
            (Self::Forward, _) => "forward",
            (Self::GoTo, _) => "goto",
        }
    }

    pub fn tool(self, domain: Domain) -> Result<Tool> {
        let (description, arguments): (_, &[&str]) = match self {
            Self::Look => ("Read the screen.", &[]),
            Self::Click => ("Activate an element, by its id or its label.", &["id"]),
            Self::Hover => ("Point at an element.", &["id"]),
            Self::Type => ("Replace the text of a field. With no id, it is the focused one.", &["id", "text"]),
            Self::Select => ("Choose one of an element's options.", &["id", "option"]),
            Self::Scroll => ("Scroll up or down.", &["direction"]),
            Self::Press => ("Press a key, such as Enter, Tab or Escape.", &["key"]),
            Self::Back => ("Go back a page.", &[]),
            Self::Forward => ("Go forward a page.", &[]),
            Self::GoTo => ("Open an address.", &["url"]),
        };
        let name = self.name(domain);
        let pattern = arguments.iter().fold(name.to_owned(), |pattern, argument| format!("{pattern} {{{argument}}}"));
        let schema = |argument: &str| match argument {
            "id" if self == Self::Type => json!({"type": ["string", "integer"], "default": ""}),
            "id" => json!({"type": ["string", "integer"]}),
            _ => json!({"type": "string"}),
        };
        let mut properties: Value = arguments.iter().map(|&argument| (argument, schema(argument))).collect();
        let flag =
            |description: &str| json!({"type": ["boolean", "null"], "default": null, "description": description});
        match self {
            Self::Click => properties["checked"] = flag("Leaves a switch alone if it is so already."),
            Self::Type => properties["append"] = flag("Keeps the field's text, unless all of it is selected."),
            _ => {}
        }
        let mut tool = Tool::of_engine(EngineTool::Screen(self), name, description, properties, &[&pattern])?;
        tool.read_only = Some(matches!(self, Self::Look | Self::Hover));
        Ok(tool)
    }
}

pub fn squashed(word: &str) -> String {
    word.to_lowercase().replace(['_', '-', ' '], "")
}

/// One name for each key, whatever its case or its library.
pub fn key_name(key: &str) -> String {
    let name = |part: &str| match squashed(part).trim_start_matches("keycode").trim_start_matches("arrow") {
        "return" => "enter".to_owned(),
        "esc" => "escape".to_owned(),
        "del" => "delete".to_owned(),
        "control" | "controlormeta" => "ctrl".to_owned(),
        other => other.to_owned(),
    };
    key.split('+').map(name).collect::<Vec<_>>().join("+")
}
