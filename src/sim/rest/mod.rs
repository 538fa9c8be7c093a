//! An HTTP request as a call of a scenario's tool, whether a client sends it or a recording holds it.

mod form;
mod request;

pub use form::Pairs;
pub use request::{Body, Request};

use crate::sim::scenario::route::parameter;
use crate::sim::scenario::{Scenario, Tool};

/// A tool whose route a path fits, and the values that the path gives its parameters.
pub struct Routed<'a> {
    pub tool: &'a Tool,
    pub in_path: Vec<(&'a str, &'a str)>,
    /// How many segments of the path are one of the spec's base paths.
    pub base: usize,
}

/// The likeliest first: `/pets/mine` goes before `/pets/{id}`.
pub fn routed<'a>(scenario: &'a Scenario, path: &'a [String]) -> Vec<Routed<'a>> {
    let begins_with = |base: &&Vec<String>| {
        base.len() <= path.len()
            && base.iter().zip(path).all(|(segment, given)| segment == given || parameter(segment).is_some())
    };
    let bases = scenario.service.base_paths.iter().filter(begins_with).map(Vec::len).chain([0]);
    let mut candidates = Vec::new();
    for base in bases {
        for tool in &scenario.tools {
            let in_path = tool.route.as_ref().and_then(|route| route.read(&path[base..]));
            candidates.extend(in_path.map(|in_path| Routed { tool, in_path, base }));
        }
    }
    candidates.sort_by_key(|routed| routed.in_path.iter().map(|(_, text)| text.len() + 1).sum::<usize>());
    candidates
}
