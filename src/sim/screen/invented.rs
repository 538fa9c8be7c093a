//! A page that nobody wrote. The model gives its words, once, and code gives it its shape.

use serde_json::json;

use super::tree::{Line, Tree, harmless, quotable};
use crate::sim::canvas::Source;
use crate::sim::scenario::{Action, Address, Data, Key};
use crate::sim::world::enactment::{Background, Inventions, Need};
use crate::sim::world::reply::{Leaf, Reply, Shape, TextPart};

/// The key of the state that holds them, by name.
pub const PAGES: &str = "invented_pages";
const LINKS: usize = 2;
const MAX_LABEL_LETTERS: usize = 40;

pub fn address(name: &str) -> Address {
    Address([PAGES, name].map(Key::from).into())
}

/// `site` is the title of the first page. `None` until the model has answered.
pub fn invent(name: &str, site: &str, inventions: &mut Inventions) -> Option<Data> {
    let need = || {
        let label =
            || Shape::Leaf(Leaf::open(None, json!({"type": "string", "minLength": 2, "maxLength": MAX_LABEL_LETTERS})));
        let sentence = || Shape::Leaf(Leaf::open(None, json!({"type": "string", "minLength": 12})));
        let fields = [
            ("heading", label()),
            ("summary", sentence()),
            ("detail", sentence()),
            ("link_titles", Shape::List(vec![label(); LINKS])),
        ];
        let arguments = [("site", site), ("page", name)].map(|(key, value)| (key.to_owned(), value.into()));
        let action = Action { name: "get_page_text".into(), arguments: arguments.into_iter().collect(), command: None };
        Need::new(
            action,
            Reply::Json(Shape::Map(fields.map(|(key, shape)| (key.to_owned(), shape)).into())),
            Background::Nothing,
        )
    };
    let invention = inventions.take(need)?;
    let mut links = invention.texts("link_titles");
    links.dedup();
    let mut text = [invention.texts("summary"), invention.texts("detail")].concat();
    text.dedup();
    Some(Data::from(&json!({"heading": invention.texts("heading"), "text": text, "link": links})))
}

/// With `is_new`, its words are marked as the model's.
pub fn tree<'a>(name: &str, state: &Data, is_new: bool) -> Tree<'a> {
    let mut lines = Vec::new();
    for role in ["heading", "text", "link"] {
        let address = address(name).child(role);
        for (index, words) in state.get(&address).into_iter().flat_map(Data::children) {
            let words = harmless(words.clone());
            let leaf = if is_new {
                Leaf::fixed(words.to_json(), Source::Model)
            } else {
                quotable(Leaf::known(words, Some(address.child(index))))
            };
            lines.push(Line::plain(role, vec![TextPart::Value(leaf)]));
        }
    }
    let mut tree = Tree { title: vec![TextPart::Literal(harmless(Data::text(name)).to_text(), Source::State)], lines };
    tree.number();
    tree
}
