//! Makes calls of recorded requests: by a scenario's routes, or by routes that are found from the paths.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::log::{Event, Log, Omission};
use super::traffic::Sent;
use crate::sim::draft::words::split;
use crate::sim::rest::{Request, routed};
use crate::sim::scenario::route::{Route, parameter};
use crate::sim::scenario::tool::callable;
use crate::sim::scenario::{Action, Data, Scenario, Tool};
use crate::sim::text::{free_name, singular};
use crate::sim::world::records::names_an_id;

const NAMING_FIELDS: [&str; 7] = ["name", "slug", "login", "username", "handle", "email", "sha"];
const MAX_ROUTES: usize = 1000;
/// A word such as `oauth2` or `ec2` has a digit, and is no id.
const LONGEST_WORD_WITH_DIGIT: usize = 7;

/// The routes that have been found so far.
#[derive(Default)]
pub struct Routes {
    /// By the route as a scenario spells it.
    tools: IndexMap<String, Tool>,
}

fn is_version(segment: &str) -> bool {
    let number = segment.strip_prefix(['v', 'V']).unwrap_or(segment);
    number.starts_with(|first: char| first.is_ascii_digit())
        && (number.len() < segment.len() && number.len() <= "1beta1".len() || number.len() == 3 && number.contains('.'))
}

fn looks_like_an_id(segment: &str) -> bool {
    let stem = segment.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let is_word = stem.len() + 1 == segment.len()
        && (1..LONGEST_WORD_WITH_DIGIT).contains(&stem.len())
        && stem.chars().all(|letter| letter.is_ascii_lowercase());
    let has_odd_letter = |letter: char| !letter.is_alphabetic() && !"_-.:~$".contains(letter);
    segment.contains(has_odd_letter) && !is_version(segment) && !is_word
}

/// Adds the values by which a body names records.
fn note_names(body: &str, names: &mut HashSet<String>) {
    let body: Data = serde_json::from_str(body).unwrap_or_default();
    body.each_scalar("", &mut |key, value| {
        if names_an_id(key) || NAMING_FIELDS.contains(&key) {
            names.insert(value.to_text());
        }
    });
}

fn guessed(sent: &Sent, names: &HashSet<String>) -> Route {
    let mut segments: Vec<String> = Vec::new();
    let mut noun = None;
    for segment in &sent.path {
        // `/users/7.json` names the user 7.
        let (stem, ending) = segment.strip_suffix(".json").map_or((segment.as_str(), ""), |stem| (stem, ".json"));
        // What comes before any noun, such as the year in `/2010-04-01/Accounts`, is the API's own prefix.
        let owner = noun.as_ref().filter(|_| looks_like_an_id(stem) || names.contains(stem));
        let Some(owner) = owner else {
            if !is_version(stem) && stem != "api" && !looks_like_an_id(stem) {
                noun = Some(callable(&singular(&split(stem).join("_"))));
            }
            segments.push(segment.replace(['{', '}'], ""));
            continue;
        };
        let earlier = segments.iter().filter(|other| other.starts_with(&format!("{{{owner}_id"))).count();
        let number = if earlier > 0 { format!("_{}", earlier + 1) } else { String::new() };
        segments.push(format!("{{{owner}_id{number}}}{ending}"));
    }
    Route { method: sent.method.clone(), segments }
}

fn name_for(route: &Route) -> String {
    let mut words = vec![route.method.to_lowercase()];
    for segment in route.segments.iter().skip_while(|segment| *segment == "api" || is_version(segment)) {
        if parameter(segment).is_none() && !looks_like_an_id(segment) {
            words.extend(split(segment.trim_end_matches(".json")));
        }
    }
    if route.segments.last().is_some_and(|last| parameter(last).is_some()) {
        words.push("by_id".into());
    }
    callable(&words.join("_"))
}

fn call_of(sent: &Sent, tool: &Tool, in_path: &[(&str, &str)]) -> Option<Action> {
    let request = Request::new(&sent.query, &sent.headers);
    let arguments = request.arguments(tool, in_path, request.body(sent.body.as_bytes())).ok()?;
    Some(Action { name: tool.name.clone(), arguments, command: None })
}

impl Routes {
    /// Finds the routes of a log's successes. A reply may show that a part of its own path is a name.
    pub fn learn(&mut self, log: &Log) {
        let mut names = HashSet::new();
        for exchange in log.exchanges() {
            let Some(sent) = &exchange.sent else { continue };
            note_names(exchange.reply.as_deref().unwrap_or_default(), &mut names);
            if sent.status < 400 {
                self.add(guessed(sent, &names));
            }
        }
    }

    /// `None` once there are too many.
    fn add(&mut self, route: Route) -> Option<String> {
        let spelled = format!("{} /{}", route.method, route.segments.join("/"));
        if !self.tools.contains_key(&spelled) {
            if self.tools.len() >= MAX_ROUTES {
                return None;
            }
            let name = free_name(&name_for(&route), |name| self.tools.values().all(|tool| tool.name != name));
            self.tools.insert(spelled.clone(), Tool { name, route: Some(route), ..Tool::default() });
        }
        Some(spelled)
    }

    /// The known route that has most of the path in it, or else a new one.
    fn route_for(&mut self, sent: &Sent, names: &HashSet<String>) -> Option<String> {
        let guess = guessed(sent, names);
        let fitting = self.tools.iter().filter_map(|(spelled, tool)| {
            let route = tool.route.as_ref().filter(|route| route.method == sent.method)?;
            Some((route.read(&sent.path)?.len(), spelled))
        });
        match fitting.min() {
            // A word where an id may stand, as in `/monitor/search`, is a route of its own unless nothing is there.
            Some((count, spelled)) if count <= guess.parameters().count() || sent.status == 404 => {
                Some(spelled.clone())
            }
            Some((_, spelled)) if sent.method != "GET" && sent.method != "POST" => Some(spelled.clone()),
            _ => self.add(guess),
        }
    }

    /// Gives each of a log's requests its tool and arguments.
    pub fn name_calls(&mut self, log: &mut Log, scenario: Option<&Scenario>) {
        let mut names = HashSet::new();
        let mut omissions = Vec::new();
        for event in &mut log.events {
            let Event::Call(exchange) = event else { continue };
            let Some(sent) = &mut exchange.sent else { continue };
            note_names(exchange.reply.as_deref().unwrap_or_default(), &mut names);
            let mut known = scenario.map(|scenario| routed(scenario, &sent.path)).unwrap_or_default();
            known.retain(|known| known.tool.route.as_ref().is_some_and(|route| route.method == sent.method));
            let call = match known.first() {
                Some(known) => call_of(sent, known.tool, &known.in_path),
                None => {
                    let Some(spelled) = self.route_for(sent, &names) else {
                        omissions.push(Omission::SurplusRoute);
                        continue;
                    };
                    let tool = &self.tools[&spelled];
                    let in_path = tool.route.as_ref().and_then(|route| route.read(&sent.path)).unwrap_or_default();
                    let call = call_of(sent, tool, &in_path);
                    sent.route = Some(spelled);
                    call
                }
            };
            match call {
                Some(call) => exchange.action = call,
                None => omissions.push(Omission::UnreadRequest),
            }
        }
        for omission in omissions {
            log.omit(omission);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_route_past_the_limit_is_refused_and_the_known_ones_stay() {
        let route = |number: usize| Route { method: "GET".into(), segments: vec![format!("kind{number}")] };
        let mut routes = Routes::default();
        let added = (0..=MAX_ROUTES).filter_map(|number| routes.add(route(number))).count();
        assert_eq!((added, routes.add(route(0)).as_deref()), (MAX_ROUTES, Some("GET /kind0")));
    }
}
