//! Lists of names that the task gives, as in `Users: Ada, Ben`, and how calls show and change them.
//!
//! No reply shows such a write's result, so effects are found by replaying whole episodes under each candidate.

use std::collections::{BTreeSet, HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use super::effects::Line;
use super::episode::{Episode, Step};
use super::support::{Support, choose, commonest, is_most};
use super::term::{Root, Term, escaped, is_name, is_plain};
use crate::sim::scenario::Data;
use crate::sim::scenario::mention::first_mention;
use crate::sim::scenario::task_line::TaskLine;
use crate::sim::text::{counted, plural, words};

const LEAST_EPISODES: usize = 5;
const MAX_EPISODES: usize = 300;
const MAX_LISTS: usize = 8;
const MAX_EDITS: usize = 200;
/// One episode in this many tests the effects that the others suggest.
const HELD_OUT: usize = 5;

/// A kind of line in the tasks. With a key, as in `In sales: Ada`, it gives a list for each.
struct Roster {
    name: String,
    label: String,
    is_keyed: bool,
}

/// By the roster's index and the key, which is empty if it has none.
type Lists = IndexMap<(usize, String), Vec<String>>;

#[derive(Clone, PartialEq)]
enum Which {
    Only,
    /// The one whose key is this argument.
    By(String),
    Every,
}

#[derive(Clone, PartialEq)]
struct Place {
    roster: usize,
    which: Which,
}

#[derive(Clone, PartialEq)]
struct Edit {
    tool: String,
    argument: String,
    place: Place,
    adds: bool,
}

/// What was learned of one tool.
#[derive(Default)]
pub struct RosterRules {
    pub effects: Vec<Line>,
    /// The lists that an argument may have to be in.
    pub containers: Vec<Term>,
    /// The expression for the list that it shows, its `text` or `result`, and their support.
    pub listing: Option<(String, Value, Support)>,
    pub changed: IndexSet<String>,
}

#[derive(Default)]
pub struct Rosters {
    pub task_lines: Vec<Line>,
    pub tools: IndexMap<String, RosterRules>,
    /// Before each step of each episode. Empty if the tasks give no lists.
    pub states: Vec<Vec<Data>>,
}

/// Each line's label, split before its last word, and its items.
fn labelled(task: &str) -> impl Iterator<Item = (&str, (&str, &str), Vec<&str>)> {
    let lines = task.lines().filter_map(|line| line.trim().split_once(": ")).filter(|(label, _)| is_plain(label));
    lines.map(|(label, items)| (label, label.rsplit_once(' ').unwrap_or(("", label)), TaskLine::items_in(items)))
}

fn rosters_in(episodes: &[Episode], is_taken: &dyn Fn(&str) -> bool) -> Vec<Roster> {
    let mut counts = IndexMap::<(&str, bool), (usize, Vec<String>)>::new();
    for episode in episodes {
        let arguments: Vec<_> = episode.steps.iter().flat_map(Step::plain_arguments).collect();
        let named = |text: &str| arguments.iter().find(|(_, value)| value == text).map(|(name, _)| name.clone());
        let mut seen = HashSet::new();
        for (label, (start, key), items) in labelled(&episode.task) {
            let is_used = items.iter().any(|item| named(item).is_some());
            for (kind, name) in [((label, false), is_used.then(|| words(label).join("_"))), ((start, true), named(key))]
            {
                let (count, names) = counts.entry(kind).or_default();
                *count += usize::from(seen.insert(kind));
                names.extend(name);
            }
        }
    }
    let mut rosters: Vec<Roster> = Vec::new();
    counts.sort_by_key(|&(_, is_keyed), _| is_keyed);
    for ((label, is_keyed), (count, names)) in counts {
        let Some((name, _)) = commonest(names).filter(|&(_, uses)| 2 * uses >= count) else { continue };
        let name = plural(&name);
        let is_free = is_name(&name) && !is_taken(&name) && rosters.iter().all(|other| other.name != name);
        if is_most(count, episodes.len()) && !label.is_empty() && is_free && rosters.len() < MAX_LISTS {
            rosters.push(Roster { name, label: label.into(), is_keyed });
        }
    }
    rosters
}

fn lists_in(task: &str, rosters: &[Roster]) -> Lists {
    let mut lists = Lists::new();
    for (label, (start, key), items) in labelled(task) {
        if let Some(index) =
            rosters.iter().position(|roster| roster.label == if roster.is_keyed { start } else { label })
        {
            let key = if rosters[index].is_keyed { key } else { "" };
            lists.insert((index, key.into()), items.into_iter().map(str::to_owned).collect());
        }
    }
    lists
}

impl Place {
    fn key(&self, step: &Step) -> Option<(usize, String)> {
        match &self.which {
            Which::Only => Some((self.roster, String::new())),
            Which::By(argument) => Some((self.roster, step.argument(argument)?)),
            Which::Every => None,
        }
    }

    fn term(&self, rosters: &[Roster]) -> Term {
        let roster = Term::Root(Root::State).child(rosters[self.roster].name.as_str());
        match &self.which {
            Which::By(argument) => Term::Entry(roster.into(), Term::argument(argument).into()),
            Which::Only | Which::Every => roster,
        }
    }
}

impl Edit {
    fn apply(&self, step: &Step, lists: &mut Lists) {
        let Some(item) = step.argument(&self.argument).filter(|_| step.is_ok && step.tool == self.tool) else { return };
        let own = self.place.key(step);
        for (key, list) in lists {
            if key.0 != self.place.roster || self.place.which != Which::Every && own.as_ref() != Some(key) {
                continue;
            }
            if !self.adds {
                list.retain(|held| *held != item);
            } else if !list.contains(&item) {
                list.push(item.clone());
            }
        }
    }

    fn effect(&self, rosters: &[Roster]) -> Value {
        let item = Term::argument(&self.argument);
        let place = self.place.term(rosters);
        let list = if self.place.which == Which::Every { format!("{place}[it]") } else { place.to_string() };
        let mut effect = match self.adds {
            true => json!({"append": list, "value": item.to_template(), "when": format!("{item} not in {list}")}),
            false => json!({"set": list, "value": format!("{{{{ {list}|reject('eq', {item})|list }}}}")}),
        };
        if self.place.which == Which::Every {
            effect["for"] = format!("{place}|list").into();
        }
        effect
    }
}

/// The episodes, with what each tool's arguments may be.
struct Search<'a> {
    episodes: &'a [Episode],
    starts: Vec<Lists>,
    /// For each tool, the arguments that are items, and the lists that it may be about.
    tools: IndexMap<&'a str, (Vec<String>, Vec<Place>)>,
    /// For each step of each episode, the items that its reply names.
    named: Vec<Vec<BTreeSet<String>>>,
}

fn names_in(text: &str, items: &HashSet<String>) -> Vec<(usize, String)> {
    let mut found = Vec::new();
    for item in items {
        found.extend(first_mention(text, item).map(|at| (at, item.clone())));
    }
    found.sort();
    found
}

impl<'a> Search<'a> {
    fn new(episodes: &'a [Episode], rosters: &[Roster]) -> Self {
        let starts: Vec<_> = episodes.iter().map(|episode| lists_in(&episode.task, rosters)).collect();
        // How often each tool's argument is given, is an item, and is a key of each roster.
        let mut counts = IndexMap::<(&str, String), (usize, usize, HashMap<usize, usize>)>::new();
        for (episode, lists) in episodes.iter().zip(&starts) {
            for step in &episode.steps {
                for (name, value) in step.plain_arguments().filter(|(name, _)| is_plain(name)) {
                    let (given, as_item, as_key) = counts.entry((&step.tool, name)).or_default();
                    *given += 1;
                    *as_item += usize::from(lists.values().any(|list| list.contains(&value)));
                    for (roster, _) in lists.keys().filter(|(_, key)| *key == value) {
                        *as_key.entry(*roster).or_default() += 1;
                    }
                }
            }
        }
        let plain = (0..rosters.len())
            .filter(|&roster| !rosters[roster].is_keyed)
            .map(|roster| Place { roster, which: Which::Only });
        let mut tools = IndexMap::new();
        for step in episodes.iter().flat_map(|episode| &episode.steps) {
            tools.entry(step.tool.as_str()).or_insert_with(|| (Vec::new(), plain.clone().collect::<Vec<_>>()));
        }
        for ((tool, name), (given, as_item, as_key)) in counts {
            let (items, places) = &mut tools[tool];
            for roster in (0..rosters.len()).filter(|roster| as_key.get(roster).is_some_and(|count| 2 * count >= given))
            {
                places.push(Place { roster, which: Which::By(name.clone()) });
            }
            items.extend((as_item > 0).then_some(name));
        }
        let mut search = Self { episodes, starts, tools, named: Vec::new() };
        for (number, episode) in episodes.iter().enumerate() {
            let items = search.items_of(number);
            let named =
                |step: &Step| names_in(&step.reply.to_text(), &items).into_iter().map(|(_, item)| item).collect();
            search.named.push(episode.steps.iter().map(named).collect());
        }
        search
    }

    /// All that could be in a list at some point of an episode.
    fn items_of(&self, episode: usize) -> HashSet<String> {
        let mut items: HashSet<_> = self.starts[episode].values().flatten().cloned().collect();
        for step in &self.episodes[episode].steps {
            items.extend(self.tools[step.tool.as_str()].0.iter().filter_map(|name| step.argument(name)));
        }
        items
    }

    fn replay(&self, episode: usize, edits: &[Edit], visit: &mut dyn FnMut(usize, &Step, &Lists)) {
        let mut lists = self.starts[episode].clone();
        for (index, step) in self.episodes[episode].steps.iter().enumerate() {
            visit(index, step, &lists);
            for edit in edits {
                edit.apply(step, &mut lists);
            }
        }
    }

    /// How many steps the lists account for: by a reply that names one's items, or an outcome that follows from one.
    fn score(&self, edits: &[Edit], is_held_out: bool) -> usize {
        // By tool, then by the place, the argument and what is asked of them.
        let mut hits = HashMap::<&str, HashMap<(usize, usize, Option<bool>), usize>>::new();
        let mut outcomes = HashMap::<&str, [usize; 2]>::new();
        for episode in
            (0..self.episodes.len().min(MAX_EPISODES)).filter(|number| (number % HELD_OUT == 0) == is_held_out)
        {
            self.replay(episode, edits, &mut |index, step, lists| {
                let Some((tool, (items, places))) = self.tools.get_key_value(step.tool.as_str()) else { return };
                outcomes.entry(tool).or_default()[usize::from(step.is_ok)] += 1;
                let hits = hits.entry(tool).or_default();
                for (place, list) in
                    places.iter().enumerate().filter_map(|(at, place)| Some((at, lists.get(&place.key(step)?)?)))
                {
                    let named = &self.named[episode][index];
                    let is_listed =
                        step.is_ok && named.len() == list.len() && list.iter().all(|item| named.contains(item));
                    *hits.entry((place, 0, None)).or_default() += usize::from(is_listed);
                    for (argument, name) in items.iter().enumerate() {
                        let is_inside = step.argument(name).is_some_and(|item| list.contains(&item));
                        *hits.entry((place, argument, Some(is_inside == step.is_ok))).or_default() += 1;
                    }
                }
            });
        }
        let best = |tool: &str, is_listing: bool| {
            hits[tool]
                .iter()
                .filter(|((.., asked), _)| asked.is_none() == is_listing)
                .map(|(_, count)| *count)
                .max()
                .unwrap_or(0)
        };
        outcomes.iter().map(|(tool, [errors, oks])| best(tool, true) + best(tool, false).max(*errors).max(*oks)).sum()
    }

    /// Each with the held-out steps that only it accounts for.
    fn edits(&self, rosters: &[Roster]) -> Vec<(Edit, usize)> {
        let mut candidates = Vec::new();
        for (&tool, (items, places)) in &self.tools {
            let keyed = (0..rosters.len())
                .filter(|&roster| rosters[roster].is_keyed)
                .map(|roster| Place { roster, which: Which::Every });
            for place in places.iter().cloned().chain(keyed) {
                for (argument, adds) in items.iter().flat_map(|argument| [(argument, true), (argument, false)]) {
                    candidates.push(Edit { tool: tool.into(), argument: argument.clone(), place: place.clone(), adds });
                }
            }
        }
        candidates.truncate(MAX_EDITS);
        let mut chosen: Vec<Edit> = Vec::new();
        loop {
            let with = |edit: &Edit| self.score(&[&chosen[..], std::slice::from_ref(edit)].concat(), false);
            let best = candidates.iter().enumerate().map(|(index, edit)| (with(edit), std::cmp::Reverse(index))).max();
            let Some((_, index)) = best.filter(|&(score, _)| score > self.score(&chosen, false)) else { break };
            chosen.push(candidates.remove(index.0));
        }
        let whole = self.score(&chosen, true);
        let gain = |edit: &Edit| {
            let others: Vec<_> = chosen.iter().filter(|other| *other != edit).cloned().collect();
            whole.saturating_sub(self.score(&others, true))
        };
        chosen.iter().map(|edit| (edit.clone(), gain(edit))).filter(|&(_, gain)| gain > 0).collect()
    }

    /// How a tool prints a list, and in the order of which other list, if not its own.
    fn listing(&self, tool: &str, edits: &[Edit], rosters: &[Roster]) -> Option<(String, Value, Support)> {
        let mut steps = Vec::new();
        let mut frames = Vec::new();
        let mut blanks = Vec::new();
        for episode in 0..self.episodes.len().min(MAX_EPISODES) {
            self.replay(episode, edits, &mut |_, step, lists| {
                if step.tool != tool || !step.is_ok {
                    return;
                }
                let text = step.reply.to_text();
                match &names_in(&text, &self.items_of(episode))[..] {
                    [] => blanks.push(text.clone()),
                    named @ [(start, first), (next, _), ..] if start + first.len() <= *next => {
                        let end = named.last().map_or(0, |(at, last)| at + last.len());
                        frames.push(
                            [&text[..*start], &text[start + first.len()..*next], &text[end..]].map(str::to_owned),
                        );
                    }
                    _ => {}
                }
                steps.push((episode, step.clone(), lists.clone(), text));
            });
        }
        let ([start, between, end], _) = commonest(frames)?;
        let blank = commonest(blanks).map_or(format!("{start}{end}"), |(blank, _)| blank);
        let places = &self.tools[tool].1;
        let orders = || std::iter::once(None).chain(places.iter().filter(|place| place.which == Which::Only).map(Some));
        let candidates = places.iter().flat_map(|place| orders().map(move |order| (place, order))).collect();
        let fits = |&(place, order): &(&Place, Option<&Place>), index: usize| {
            let (_, step, lists, text) = &steps[index];
            let list = |place: &Place| lists.get(&place.key(step)?);
            let Some((own, ordered)) = list(place).zip(list(order.unwrap_or(place))) else { return false };
            let items: Vec<_> = ordered.iter().filter(|item| own.contains(item)).map(String::as_str).collect();
            *text == if items.is_empty() { blank.clone() } else { format!("{start}{}{end}", items.join(&between)) }
        };
        let ((place, order), support) = choose(candidates, &steps.iter().map(|step| step.0).collect::<Vec<_>>(), fits)?;
        let listed = match order {
            Some(order) => format!("{}|select('in', {})|list", order.term(rosters), place.term(rosters)),
            None => place.term(rosters).to_string(),
        };
        if [&start[..], &end] == ["[\"", "\"]"] {
            return Some((listed, json!({"result": "{{ listed }}"}), support));
        }
        let [start, between, end, blank] = [start, between, end, blank].map(|text| escaped(&text));
        let text = format!(
            "{{% for item in listed %}}{{% if loop.first %}}{start}{{% else %}}{between}{{% endif %}}{{{{ item }}}}\
             {{% if loop.last %}}{end}{{% endif %}}{{% else %}}{blank}{{% endfor %}}"
        );
        Some((listed, json!({"text": text}), support))
    }
}

fn state_of(lists: &Lists, rosters: &[Roster]) -> Data {
    let mut state = Data::empty_map();
    for ((roster, key), items) in lists {
        let mut address = vec![rosters[*roster].name.as_str().into()];
        address.extend(rosters[*roster].is_keyed.then(|| key.as_str().into()));
        _ = state.put(&address, Some(Data::list(items.iter().map(|item| Data::text(item)))));
    }
    state
}

impl Rosters {
    /// `is_taken` tells the names that the state has already.
    pub fn learn(episodes: &[Episode], is_taken: &dyn Fn(&str) -> bool) -> Self {
        let rosters = rosters_in(episodes, is_taken);
        if rosters.is_empty() || episodes.len() < LEAST_EPISODES {
            return Self::default();
        }
        let search = Search::new(episodes, &rosters);
        let found = search.edits(&rosters);
        let edits: Vec<_> = found.iter().map(|(edit, _)| edit.clone()).collect();
        let mut learned = Self::default();
        for (index, Roster { name, label, is_keyed }) in rosters.iter().enumerate() {
            let value = match is_keyed {
                true => {
                    json!({"line": format!("{label} {{key}}: {{items}}"), "set": format!("state.{name}[args.key]")})
                }
                false => json!({"line": format!("{label}: {{items}}"), "set": format!("state.{name}")}),
            };
            let tasks = search.starts.iter().filter(|lists| lists.keys().any(|key| key.0 == index)).count();
            learned.task_lines.push(Line { value, comment: counted(tasks, "task") });
        }
        for (&tool, (_, places)) in &search.tools {
            let own = || found.iter().filter(|(edit, _)| edit.tool == tool);
            let line = |(edit, gain): &(Edit, usize)| Line {
                value: edit.effect(&rosters),
                comment: format!("accounts for {}", counted(*gain, "held-out step")),
            };
            let rules = RosterRules {
                effects: own().map(line).collect(),
                containers: places.iter().map(|place| place.term(&rosters)).collect(),
                listing: search.listing(tool, &edits, &rosters),
                changed: own().map(|(edit, _)| rosters[edit.place.roster].name.clone()).collect(),
            };
            learned.tools.insert(tool.to_owned(), rules);
        }
        for episode in 0..episodes.len() {
            let mut states = Vec::new();
            search.replay(episode, &edits, &mut |_, _, lists| states.push(state_of(lists, &rosters)));
            learned.states.push(states);
        }
        learned
    }
}
