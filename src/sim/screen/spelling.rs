//! Reads a gesture in the many ways in which agents spell one.

use serde_json::{Map, Value, json};

use super::gesture::{Gesture, squashed};
use crate::sim::scenario::literal::Reader;
use crate::sim::scenario::{Action, Data, Domain};

/// Without case, spaces or underscores. They are BrowserGym's, WebArena's, AndroidWorld's and OSWorld's.
const SPELLINGS: [(Gesture, &str); 10] = [
    (
        Gesture::Look,
        "look snapshot screenshot observe noop wait sleep refresh reload status done fail stop answer sendmsgtouser reportinfeasible",
    ),
    (Gesture::Click, "click tap dblclick doubleclick doubletap leftclick check uncheck toggle"),
    (Gesture::Hover, "hover focus longpress rightclick moveto mousemove"),
    (Gesture::Type, "type fill clear input inputtext typing typewrite write keyboardtype keyboardinserttext"),
    (Gesture::Select, "select selectoption choose"),
    (Gesture::Scroll, "scroll swipe vscroll"),
    (Gesture::Press, "press key hotkey keyboardpress keyboardenter presskey"),
    (Gesture::Back, "back goback navigateback pressback"),
    (Gesture::Forward, "forward goforward"),
    (Gesture::GoTo, "goto navigate navigateto open openapp visit home gohome navigatehome"),
];
const TARGET_NAMES: [&str; 8] = ["id", "bid", "index", "element", "label", "target", "ref", "element_id"];

impl Gesture {
    fn spelled(verb: &str) -> Option<Self> {
        SPELLINGS
            .iter()
            .find(|(_, spellings)| spellings.split(' ').any(|known| known == verb))
            .map(|&(gesture, _)| gesture)
    }
}

/// An action in any of its spellings, taken apart.
#[derive(Default)]
struct Said {
    verb: String,
    values: Vec<Value>,
    named: Map<String, Value>,
    /// It is pyautogui's, where scrolling counts upwards and nothing is aimed at an element.
    is_by_mouse: bool,
    /// It is WebArena's, where typing ends with Enter unless `[0]` follows.
    is_in_brackets: bool,
}

/// `None` if the line is no gesture. Typing and then Enter are two.
pub fn read(line: &str, domain: Domain) -> Option<Vec<Action>> {
    let line = line.trim_matches('`').trim_start_matches("python\n").trim();
    let all = of_json(line).or_else(|| of_calls(line)).or_else(|| of_words(line))?;
    let mut gestures = Vec::new();
    for said in all {
        gestures.extend(said.gestures()?);
    }
    let is_one = gestures.len() == 1;
    let action = |(gesture, arguments): (Gesture, Value)| Action {
        name: gesture.name(domain).into(),
        arguments: arguments.as_object().cloned().unwrap_or_default(),
        command: is_one.then(|| line.to_owned()),
    };
    Some(gestures.into_iter().map(action).collect::<Vec<_>>()).filter(|actions| !actions.is_empty())
}

fn of_json(line: &str) -> Option<Vec<Said>> {
    let Value::Object(mut named) = Reader::new(line).value().ok()? else { return None };
    let verb = squashed(named.remove("action_type").or_else(|| named.remove("action"))?.as_str()?);
    if let Some(Value::Object(parameters)) = named.remove("parameters") {
        named.extend(parameters);
    }
    Some(vec![Said { verb, is_by_mouse: named.contains_key("dy"), named, ..Said::default() }])
}

/// Python statements, such as `import pyautogui; pyautogui.press('f2')`.
fn of_calls(line: &str) -> Option<Vec<Said>> {
    let mut reader = Reader::new(line);
    let mut all = Vec::new();
    while !reader.rest.trim().is_empty() {
        let rest = reader.rest.trim_start();
        if rest.starts_with("import ") || rest.starts_with('#') {
            reader.rest = &rest[rest.find(['\n', ';']).unwrap_or(rest.len())..];
        } else {
            let name = reader.name_before('(')?;
            let verb = squashed(name.rsplit('.').next()?);
            let mut said = Said { verb, is_by_mouse: name.starts_with("pyautogui."), ..Said::default() };
            let argument = |reader: &mut Reader| {
                match reader.name_before('=') {
                    Some(name) => drop(said.named.insert(name.into(), reader.value()?)),
                    None => said.values.push(reader.value()?),
                }
                Ok(())
            };
            reader.items(')', argument).ok()?;
            if said.verb != "sleep" || all.is_empty() && reader.rest.trim().is_empty() {
                all.push(said);
            }
        }
        reader.eat(';');
    }
    Some(all)
}

fn unquoted(text: &str) -> &str {
    let text = text.trim();
    let pairs = [('"', '"'), ('\'', '\''), ('[', ']')];
    pairs.iter().find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close)).unwrap_or(text)
}

/// Such as `tap Add alarm`, `type [20] [Ada] [1]` or `fill Passenger with Ada`.
fn of_words(line: &str) -> Option<Vec<Said>> {
    let split = |count: usize| {
        let end = line.match_indices(char::is_whitespace).nth(count - 1).map_or(line.len(), |(end, _)| end);
        let verb = squashed(&line[..end]);
        Gesture::spelled(&verb).map(|gesture| (gesture, verb, line[end..].trim()))
    };
    let (gesture, verb, rest) = split(2).filter(|(gesture, ..)| *gesture != Gesture::Type).or_else(|| split(1))?;
    let first_and_rest = || {
        let mut reader = Reader::new(rest);
        let first = reader.value().ok()?;
        Some([Data::from(&first).to_text(), reader.rest.into()]).filter(|[_, rest]| !rest.trim().is_empty())
    };
    let around = |word: &str| rest.rsplit_once(word).map(|(before, after)| [before.to_owned(), after.to_owned()]);
    let target_last = |word: &str| around(word).map(|[text, target]| [target, text]);
    let pair = match gesture {
        _ if rest.starts_with('[') => None,
        Gesture::Type if verb == "fill" => around(" with ").or_else(first_and_rest),
        Gesture::Type => {
            target_last(" into ").or_else(|| target_last("\" in ").map(|[target, text]| [target, text + "\""]))
        }
        Gesture::Select => target_last(" from ").or_else(|| target_last(" in ")).or_else(first_and_rest),
        _ => None,
    };
    let values: Vec<_> = match pair {
        Some(pair) => pair.to_vec(),
        None if rest.is_empty() => Vec::new(),
        None if rest.starts_with('[') && rest.ends_with(']') => {
            unquoted(rest).split("] [").map(str::to_owned).collect()
        }
        None if rest.starts_with('[') => rest[1..].splitn(2, ']').map(str::to_owned).collect(),
        None => vec![rest.to_owned()],
    };
    Some(vec![Said {
        verb,
        is_in_brackets: rest.starts_with('[') && rest.ends_with(']'),
        values: values.iter().map(|value| unquoted(value).into()).collect(),
        ..Said::default()
    }])
}

/// A list stands for its items, as in `select_option('3', ['a'])` and `keys: ['ctrl', 's']`.
fn text_of(value: &Value) -> String {
    match value {
        Value::Array(items) => items.iter().map(text_of).collect::<Vec<_>>().join("+"),
        _ => Data::from(value).to_text(),
    }
}

impl Said {
    fn get(&self, names: &[&str]) -> Option<String> {
        names.iter().find_map(|name| self.named.get(*name)).filter(|value| !value.is_null()).map(text_of)
    }

    fn nth(&self, index: usize) -> Option<String> {
        self.values.get(index).map(text_of)
    }

    /// A point comes as `(x, y)`, which is no element's id.
    fn target(&self) -> Option<String> {
        let point = || Some(format!("({}, {})", self.get(&["x"])?, self.get(&["y"])?));
        let by_place = match &self.values[..] {
            [Value::Number(x), Value::Number(y), ..] => Some(format!("({x}, {y})")),
            _ => self.nth(0).map(|id| id.trim_start_matches("tag_").to_owned()),
        };
        self.get(&TARGET_NAMES).or_else(point).or(by_place)
    }

    /// The element, if there is one, and the value that goes into it.
    fn target_and_value(&self, names: &[&str]) -> (Option<String>, Option<String>) {
        match (self.get(names), self.get(&TARGET_NAMES)) {
            (Some(value), target) => (target.or(self.nth(0)), Some(value)),
            (None, Some(target)) => (Some(target), self.nth(0)),
            (None, None) if self.values.len() > 1 && !self.is_by_mouse => (self.nth(0), self.nth(1)),
            (None, None) => (None, self.nth(0)),
        }
    }

    fn direction(&self) -> String {
        let amount = self.get(&["delta_y", "dy", "clicks"]).or(self.nth(usize::from(!self.is_by_mouse)));
        let word = self.get(&["direction"]).or(self.nth(0)).unwrap_or_default().to_lowercase();
        let said = ["up", "down", "left", "right"].into_iter().find(|direction| word.contains(direction));
        let is_down = match (said, amount.and_then(|amount| amount.parse::<f64>().ok())) {
            (Some(sideways @ ("left" | "right")), _) => return sideways.into(),
            (None, Some(0.0)) => return "right".into(),
            // A finger that moves up brings up what is below.
            (Some(direction), _) => (direction == "down") != (self.verb == "swipe"),
            (None, Some(amount)) => (amount > 0.0) != self.is_by_mouse,
            (None, None) => true,
        };
        if is_down { "down" } else { "up" }.into()
    }

    fn gestures(&self) -> Option<Vec<(Gesture, Value)>> {
        let is_right = self.get(&["button"]).is_some_and(|button| button != "left");
        let gesture = if is_right { Gesture::Hover } else { Gesture::spelled(&self.verb)? };
        let enter = (Gesture::Press, json!({"key": "Enter"}));
        let mut arguments = match gesture {
            Gesture::Look | Gesture::Back | Gesture::Forward => json!({}),
            Gesture::Click | Gesture::Hover => json!({"id": self.target().or_else(|| self.get(&["text", "name"]))}),
            Gesture::Type if self.verb == "clear" => json!({"id": self.target(), "text": ""}),
            Gesture::Type => {
                let (id, text) = self.target_and_value(&["text", "value", "message"]);
                json!({"id": id, "text": text})
            }
            Gesture::Select => {
                let (id, option) = self.target_and_value(&["option", "options", "value"]);
                json!({"id": id.unwrap_or_default(), "option": option})
            }
            Gesture::Scroll => json!({"direction": self.direction()}),
            Gesture::Press if self.verb == "keyboardenter" => return Some(vec![enter]),
            Gesture::Press if self.verb == "hotkey" && self.named.is_empty() => {
                json!({"key": text_of(&self.values.clone().into())})
            }
            Gesture::Press => json!({"key": self.target_and_value(&["key", "keys", "key_comb"]).1}),
            Gesture::GoTo => json!({"url": self.get(&["url", "app_name"]).or(self.nth(0)).unwrap_or_default()}),
        };
        match self.verb.as_str() {
            "check" | "uncheck" => arguments["checked"] = (self.verb == "check").into(),
            "keyboardtype" | "keyboardinserttext" | "typewrite" | "write" | "typing" => {
                arguments["append"] = true.into()
            }
            _ => {}
        }
        arguments.as_object_mut()?.retain(|_, value| !value.is_null());
        let typed = arguments["text"].as_str().unwrap_or_default().to_owned();
        if typed.ends_with('\n')
            || gesture == Gesture::Type
                && self.is_in_brackets
                && self.values.len() > 1
                && self.nth(2).is_none_or(|flag| flag != "0")
        {
            arguments["text"] = typed.trim_end_matches('\n').into();
            return Some(vec![(gesture, arguments), enter]);
        }
        Some(vec![(gesture, arguments)])
    }
}
