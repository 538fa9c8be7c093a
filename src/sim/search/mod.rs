//! A web search over the state's `pages`. Beyond them, the model invents results, and then the pages behind those.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::num::NonZeroU8;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::json;

use crate::sim::canvas::Source;
use crate::sim::engine::Refusal;
use crate::sim::scenario::{Action, Address, Data, Key, Scenario, Tool};
use crate::sim::text::{singular, words};
use crate::sim::world::State;
use crate::sim::world::enactment::{Background, Enactment, EngineTool, Inventions, Need};
use crate::sim::world::failure::Failure;
use crate::sim::world::reply::{Leaf, Reply, Shape, TextPart};

const PAGES: &str = "pages";
const OPENED: &str = "opened";
/// The addresses that were invented for each query.
const SEARCHES: &str = "searches";
const INVENTED_RESULTS: usize = 3;
const STOP_WORDS: &str = "a about an and are as at be by did do does for from how i in is it of on or site the to was were \
    what when where which who why with";

/// A scenario's `search`.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Search {
    page_size: NonZeroU8,
}

impl Default for Search {
    fn default() -> Self {
        Self { page_size: NonZeroU8::MIN.saturating_add(4) }
    }
}

impl Search {
    pub fn tools(&self) -> Result<[Tool; 2]> {
        let description = format!("Search the web, {} results to a page.", self.page_size);
        let arguments = json!({"query": {"type": "string", "minLength": 1}, "page": {"type": "integer", "minimum": 1, "default": 1}});
        let search = Tool::of_engine(EngineTool::Search, "web_search", &description, arguments, &[])?;
        let open = Tool::of_engine(
            EngineTool::OpenPage,
            "open_page",
            "Read a page.",
            json!({"url": {"type": "string"}}),
            &[],
        )?;
        Ok([Tool { read_only: Some(true), ..search }, open])
    }

    pub fn prepare(&self, state: &mut Data) -> Result<()> {
        ensure!(state.is_map(), "the state must be a map");
        for (name, empty) in [(PAGES, Data::empty_map()), (OPENED, Data::list([]))] {
            if state.child(&name.into()).is_none_or(|held| *held == Data::Null) {
                state.insert(name, empty);
            }
        }
        let pages =
            state.child(&PAGES.into()).filter(|pages| pages.is_map()).context("`pages` must be a map by address")?;
        for (url, page) in pages.children() {
            let has = |field: &str| page.child(&field.into()).is_some();
            ensure!(has("title") && has("snippet"), "the page {url} needs a `title` and a `snippet`");
        }
        Ok(())
    }
}

fn page_address(url: &str) -> Address {
    Address([PAGES, url].map(Key::from).into())
}

fn pages(state: &Data) -> impl Iterator<Item = (String, &Data)> {
    state.child(&PAGES.into()).into_iter().flat_map(Data::children).map(|(url, page)| (url.to_string(), page))
}

/// With its address as the state spells it.
fn page_at<'a>(state: &'a Data, url: &str) -> Option<(String, &'a Data)> {
    let plain = |url: &str| {
        let url = url.trim().split('#').next().unwrap_or_default();
        url.split_once("://").map_or(url, |(_, rest)| rest).trim_end_matches('/').to_lowercase()
    };
    pages(state).find(|(known, _)| plain(known) == plain(url))
}

fn field(page: &Data, name: &str) -> String {
    page.child(&name.into()).map(Data::to_text).unwrap_or_default()
}

fn terms(text: &str) -> BTreeSet<String> {
    words(text)
        .iter()
        .filter(|word| !STOP_WORDS.split_whitespace().any(|stop| stop == *word))
        .map(|word| singular(word))
        .collect()
}

/// The scenario's own pages that share a term with the query, the best first. There are none unless one of them has
/// two of its terms, or half.
fn written_results(query: &BTreeSet<String>, state: &State) -> Vec<String> {
    let mut hits = Vec::new();
    for (url, page) in pages(&state.data).filter(|(url, _)| !state.is_model_written(&page_address(url))) {
        let text = ["title", "snippet", "text"].map(|name| field(page, name)).join(" ");
        hits.push((terms(&text).intersection(query).count(), url));
    }
    hits.sort_by_key(|&(shared, _)| Reverse(shared));
    let is_covered = hits.first().is_some_and(|&(best, _)| best >= 2 || best > 0 && 2 * best >= query.len());
    hits.into_iter().filter(|&(shared, _)| is_covered && shared > 0).map(|(_, url)| url).collect()
}

/// Adds pages to the state, and returns their addresses.
fn invent_results(query: &str, state: &mut Data, inventions: &mut Inventions) -> Result<Vec<String>> {
    let need = || {
        let open = |name: &str, schema| (name.to_owned(), Shape::Leaf(Leaf::open(None, schema)));
        let result = Shape::Map(vec![
            open("title", json!({"type": "string", "minLength": 4})),
            open("url", json!({"type": "string", "pattern": "^https://[a-z0-9-]+(\\.[a-z0-9-]+)+/[A-Za-z0-9/_.-]*$"})),
            open("snippet", json!({"type": "string", "minLength": 12})),
        ]);
        let action = Action {
            name: "web_search".into(),
            arguments: [("query".into(), query.into())].into_iter().collect(),
            command: None,
        };
        Need::new(
            action,
            Reply::Json(Shape::Map(vec![("results".into(), Shape::List(vec![result; INVENTED_RESULTS]))])),
            Background::Nothing,
        )
    };
    let Some(invention) = inventions.take(need) else { return Ok(Vec::new()) };
    let mut urls = Vec::new();
    for ((url, title), snippet) in
        invention.texts("url").into_iter().zip(invention.texts("title")).zip(invention.texts("snippet"))
    {
        // An address that is taken keeps its page.
        let url = page_at(state, &url).map_or(url, |(known, _)| known);
        if state.get(&page_address(&url)).is_none() {
            state.put(&page_address(&url).0, Some(Data::from(&json!({"title": title, "snippet": snippet}))))?;
        }
        if !urls.contains(&url) {
            urls.push(url);
        }
    }
    Ok(urls)
}

pub fn find(scenario: &Scenario, action: &Action, state: &State, inventions: &mut Inventions) -> Result<Enactment> {
    let page_size = usize::from(scenario.search.as_ref().context("the scenario has no search")?.page_size.get());
    let query = action.arguments.get("query").and_then(|query| query.as_str()).unwrap_or_default();
    let number = action.arguments.get("page").and_then(|page| page.as_f64()).unwrap_or(1.0) as usize;
    let terms = terms(query);
    let search = Address([SEARCHES, &Vec::from_iter(terms.iter().cloned()).join(" ")].map(Key::from).into());
    let mut after = state.data.clone();
    let mut urls = written_results(&terms, state);
    if let Some(earlier) = state.data.get(&search) {
        urls = earlier.children().map(|(_, url)| url.to_text()).collect();
    } else if urls.is_empty() && !terms.is_empty() {
        urls = invent_results(query, &mut after, inventions)?;
        after.put(&search.0, Some(Data::list(urls.iter().map(|url| Data::text(url)))))?;
    }

    let mut results = Vec::new();
    for url in urls.iter().skip(number.saturating_sub(1).saturating_mul(page_size)).take(page_size) {
        let address = page_address(url);
        let is_new = state.data.get(&address).is_none();
        let value = |name: &str| {
            let text = after.get(&address.child(name)).cloned().unwrap_or(Data::text(url));
            let leaf = if is_new {
                Leaf::fixed(text.to_json(), Source::Model)
            } else {
                Leaf::known(text, Some(address.child(name)))
            };
            (name.to_owned(), Shape::Leaf(leaf))
        };
        results.push(Shape::Map(["url", "title", "snippet"].map(value).into()));
    }
    let count = |count: usize| Shape::Leaf(Leaf::fixed(count, Source::State));
    let fields = [("page", count(number)), ("total", count(urls.len())), ("results", Shape::List(results))];
    let reply = Reply::Json(Shape::Map(fields.map(|(name, shape)| (name.to_owned(), shape)).into()));
    Ok(Enactment::of(Ok(reply)).leaving(&state.data, &after, |_| true))
}

pub fn open(scenario: &Scenario, action: &Action, state: &State, inventions: &mut Inventions) -> Result<Enactment> {
    let asked = action.arguments.get("url").and_then(|url| url.as_str()).unwrap_or_default();
    let refuse = |status, code, message: &str| {
        let refusal = Refusal { status, code, message: message.into(), missing: None };
        Ok(Enactment::of(Err(Failure::refused(&refusal, scenario, action))))
    };
    let Some((url, page)) = page_at(&state.data, asked) else {
        return refuse(404, "not_found", "There is no page at this address.");
    };
    if page.child(&"paywall".into()) == Some(&Data::Bool(true)) {
        return refuse(402, "paywall", "This page is for subscribers only.");
    }

    let address = page_address(&url);
    let literal = |text: &str| TextPart::Literal(text.into(), Source::Schema);
    let known = |name: &str| TextPart::Value(Leaf::known(Data::text(&field(page, name)), Some(address.child(name))));
    let mut parts = vec![TextPart::Literal(url.clone(), Source::State)];
    if !field(page, "updated").is_empty() {
        parts.extend([literal(" (updated "), known("updated"), literal(")")]);
    }
    parts.push(literal("\n\n"));
    let mut after = state.data.clone();
    if page.child(&"text".into()).is_some() {
        parts.push(known("text"));
    } else {
        // A page begins with its snippet, so the two cannot differ.
        let rest = invent_text(&url, page, inventions);
        after.put(&address.child("text").0, Some(Data::text(&format!("{} {rest}", field(page, "snippet")))))?;
        parts.extend([known("snippet"), literal(" "), TextPart::Value(Leaf::fixed(rest, Source::Model))]);
    }
    let opened = state.data.child(&OPENED.into()).unwrap_or(&Data::Null);
    if opened.children().all(|(_, earlier)| earlier.to_text() != url) {
        after.put(&[OPENED.into(), Key::Index(opened.child_count())], Some(Data::text(&url)))?;
    }
    Ok(Enactment::of(Ok(Reply::Text(parts))).leaving(&state.data, &after, |changed| address.holds(changed)))
}

/// What follows the snippet.
fn invent_text(url: &str, page: &Data, inventions: &mut Inventions) -> String {
    let need = || {
        let given = |name: &str| (name.to_owned(), Shape::Leaf(Leaf::fixed(field(page, name), Source::State)));
        let open =
            |name: &str| (name.to_owned(), Shape::Leaf(Leaf::open(None, json!({"type": "string", "minLength": 20}))));
        let action = Action {
            name: "get_article".into(),
            arguments: [("url".into(), url.into())].into_iter().collect(),
            command: None,
        };
        Need::new(
            action,
            Reply::Json(Shape::Map(vec![given("title"), given("snippet"), open("body"), open("detail")])),
            Background::Nothing,
        )
    };
    let mut sentences = inventions
        .take(need)
        .map(|invention| [invention.texts("body"), invention.texts("detail")].concat())
        .unwrap_or_default();
    sentences.dedup();
    sentences.retain(|sentence| *sentence != field(page, "snippet"));
    sentences.join(" ")
}

#[cfg(test)]
mod tests;
