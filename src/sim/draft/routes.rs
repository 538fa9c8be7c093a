//! Reads REST routes: `/things` is a collection, `/things/{id}` one of its records, and what follows is about that record.

use indexmap::IndexMap;

use super::envelopes::{record_in, records_in};
use super::fields::{are_alike, id_field};
use super::sketch::{Parent, Sketch, Sketches, View, arguments_of, is_required};
use super::words::{Phrase, Verb, is_among, split, stem, verb_of};
use crate::sim::engine::Kind;
use crate::sim::scenario::Tool;
use crate::sim::scenario::http::Location;
use crate::sim::scenario::route::parameter;
use crate::sim::scenario::schema::Part;
use crate::sim::text::{plural, singular};

/// Stands for any parameter, since two routes may call one by different names.
const ANY: &str = "{}";
/// What a path may call the one record that belongs to its caller.
const OWN_RECORDS: &str = "me self current user account profile setting config configuration preference";
/// A list of these is not the collection's own.
const OTHER_VIEWS: &str = "deleted archived trash trashed history";
/// So much of a description says what the operation is. Caveats come later.
const OPENING_LETTERS: usize = 240;

/// A route, as its words and parameters.
struct Path<'a> {
    tool: &'a Tool,
    method: &'a str,
    /// With [`ANY`] for each parameter.
    keys: Vec<String>,
    /// By position in `keys`.
    parameters: IndexMap<usize, &'a str>,
}

/// The records under one path.
struct Collection<'a> {
    word: String,
    record: Option<Part<'a>>,
    /// Whether any route names one of them.
    has_members: bool,
    single: bool,
    resource: String,
}

struct Api<'a> {
    paths: Vec<Path<'a>>,
    /// By the keys of its path, as far as the id.
    collections: IndexMap<Vec<String>, Collection<'a>>,
}

pub fn sketch<'a>(tools: &'a [Tool], sketches: &mut Sketches<'a>) {
    let mut api = Api { paths: tools.iter().filter_map(Path::of).collect(), collections: IndexMap::new() };
    api.find_collections();
    api.name_resources();
    for path in &api.paths {
        match api.sketch(path) {
            Ok(sketch) => sketches.understood.push(sketch),
            Err(reason) => drop(sketches.unclear.insert(path.tool.name.clone(), reason.to_owned())),
        }
    }
}

fn noun_of(word: &str) -> String {
    singular(&split(word).join(" ")).replace(' ', "_")
}

impl<'a> Path<'a> {
    fn of(tool: &'a Tool) -> Option<Self> {
        let route = tool.route.as_ref()?;
        let mut path = Self { tool, method: &route.method, keys: Vec::new(), parameters: IndexMap::new() };
        for segment in &route.segments {
            let [before, name, after] = parameter(segment).unwrap_or([segment, "", ""]);
            path.add_words(before);
            if !name.is_empty() {
                path.parameters.insert(path.keys.len(), name);
                path.keys.push(ANY.into());
            }
            path.add_words(after);
        }
        Some(path)
    }

    /// `things.json` is `things`, and `things:search` is two words.
    fn add_words(&mut self, text: &str) {
        let bare = [".json", ".xml", ".yaml"].iter().find_map(|suffix| text.strip_suffix(suffix)).unwrap_or(text);
        let words = bare.split([':', '#']).map(|word| word.trim_matches(|letter: char| !letter.is_alphanumeric()));
        self.keys.extend(words.filter(|word| !word.is_empty()).map(str::to_owned));
    }

    fn names_a_record(&self) -> bool {
        self.keys.last().is_some_and(|key| key == ANY)
    }

    /// As `/top/{type}` does.
    fn lists_a_chosen_kind(&self) -> bool {
        let last = self.parameters.values().last().and_then(|name| arguments_of(self.tool).swap_remove(name));
        self.method == "GET"
            && self.names_a_record()
            && last.is_some_and(|part| !part.usual().choices().is_empty())
            && self.reply().is_some_and(|reply| records_in(&reply, &noun_of(last_word(&self.keys))).is_some())
    }

    fn reply(&self) -> Option<Part<'a>> {
        self.tool.returns.as_ref().map(|schema| schema.root())
    }

    /// By its name and its summary, which say what a method alone cannot.
    fn verb(&self) -> Option<Verb> {
        let named = Phrase::read(&self.tool.name, "");
        let is_its_method = named.doing.eq_ignore_ascii_case(self.method);
        named.verb.filter(|_| !is_its_method).or(Phrase::read("", &self.tool.description).verb)
    }

    fn opening(&self) -> String {
        let description = &self.tool.description;
        format!("{} {}", self.tool.name, &description[..description.floor_char_boundary(OPENING_LETTERS)])
            .to_lowercase()
    }

    fn update_kind(&self) -> Kind {
        let opening = self.opening();
        let keeps_the_rest = ["unchanged", "partial", "not replace"].iter().any(|phrase| opening.contains(phrase));
        if self.method == "PUT" && opening.contains("replac") && !keeps_the_rest { Kind::Replace } else { Kind::Update }
    }

    fn has_query(&self) -> bool {
        let parameters = self.tool.http.iter().flat_map(|http| &http.parameters);
        parameters
            .into_iter()
            .any(|(name, parameter)| parameter.place == Location::Query && is_required(self.tool, name))
    }

    /// The argument outside its path that has the ids of records, as a bulk delete takes them.
    fn ids_argument(&self, noun: &str) -> Option<String> {
        for (name, part) in arguments_of(self.tool) {
            let words = split(name);
            let is_ids = words.last().is_some_and(|last| {
                last == "ids" || last == "id" && (words.len() == 1 || stem(&words[0]) == stem(noun))
            });
            if is_ids && !self.parameters.values().any(|parameter| *parameter == name) {
                return Some(name.to_owned());
            }
            if let Some(id) = part.branch_of_type("array").and_then(|list| id_field(&list.record()?, noun, None)) {
                return Some(format!("{name}.{id}"));
            }
        }
        None
    }
}

/// The last of some keys that is no parameter.
fn last_word(keys: &[String]) -> &str {
    keys.iter().rfind(|key| *key != ANY).map_or("records", String::as_str)
}

impl<'a> Api<'a> {
    fn at<'p>(&'p self, keys: &'p [String], methods: &'p str) -> impl Iterator<Item = &'p Path<'a>> {
        self.paths.iter().filter(move |path| path.keys == keys && is_among(path.method, methods))
    }

    fn find_collections(&mut self) {
        let mut found = IndexMap::new();
        for path in &self.paths {
            // Of parameters in a row, as in `/repos/{owner}/{repo}`, the last is the id.
            for &position in path.parameters.keys().filter(|&position| !path.parameters.contains_key(&(position + 1))) {
                let keys = &path.keys[..position];
                if position > 0 && !found.contains_key(keys) {
                    found.insert(keys.to_vec(), self.with_members(keys));
                }
            }
        }
        for path in self.paths.iter().filter(|path| !path.names_a_record() && !path.keys.is_empty()) {
            if !found.contains_key(&path.keys) && !self.edits_its_record(&path.keys, &found) {
                let outer = found.get(&path.keys[..path.keys.len() - 1]);
                found.extend(self.without_members(&path.keys, outer).map(|collection| (path.keys.clone(), collection)));
            }
        }
        self.collections = found;
    }

    /// As `/projects/{id}/addMembers` does: it begins with a verb, cannot be read, and answers with the project.
    fn edits_its_record(&self, keys: &[String], collections: &IndexMap<Vec<String>, Collection<'a>>) -> bool {
        let [outer @ .., id, word] = keys else { return false };
        let owner = collections.get(outer).and_then(|collection| collection.record.as_ref());
        let words = split(word);
        id == ANY
            && words.len() > 1
            && verb_of(&words[0]).is_some()
            && self.at(keys, "GET").next().is_none()
            && owner.zip(self.record_at(keys)).is_some_and(|(owner, record)| are_alike(owner, &record))
    }

    fn with_members(&self, keys: &[String]) -> Collection<'a> {
        let word = last_word(keys);
        let member = [keys, &[ANY.into()]].concat();
        let of_member = |path: &Path<'a>| {
            Some(record_in(&path.reply()?, &noun_of(word), path.parameters.values().last().copied())?.record)
        };
        let record = self.at(&member, "GET").find_map(of_member).or_else(|| self.record_at(keys));
        let record = record.or_else(|| self.at(&member, "PUT PATCH POST").find_map(of_member));
        Collection { word: word.to_owned(), record, has_members: true, single: false, resource: String::new() }
    }

    /// From the collection's list, or else from its create.
    fn record_at(&self, keys: &[String]) -> Option<Part<'a>> {
        let noun = noun_of(last_word(keys));
        let listed = self.at(keys, "GET").find_map(|path| records_in(&path.reply()?, &noun));
        listed
            .or_else(|| self.at(keys, "POST PUT").find_map(|path| record_in(&path.reply()?, &noun, None)))
            .map(|found| found.record)
    }

    /// `outer` is the collection whose path is one word shorter.
    fn without_members(&self, keys: &[String], outer: Option<&Collection>) -> Option<Collection<'a>> {
        let word = last_word(keys);
        let noun = noun_of(word);
        let first_word = split(word).into_iter().next().unwrap_or_default();
        let is_verb = verb_of(&first_word).is_some() && singular(word) == word;
        let read = self.at(keys, "GET").next();
        let listed = read.and_then(|path| records_in(&path.reply()?, &noun));
        let record = self.record_at(keys);
        let has_ids = record.as_ref().is_some_and(|record| id_field(record, &noun, None).is_some());
        let is_outers =
            outer.and_then(|outer| outer.record.as_ref()).zip(record.as_ref()).is_some_and(|(a, b)| are_alike(a, b));
        let creates = self.at(keys, "POST PUT").any(|path| {
            matches!(path.verb(), Some(Verb::Create | Verb::Upsert))
                || path.tool.status == Some(201)
                || listed.is_some() && path.method == "POST"
        });
        let collection = |record, single| Collection {
            word: word.to_owned(),
            record,
            has_members: false,
            single,
            resource: String::new(),
        };
        if is_verb || is_outers && listed.is_some() {
            return None;
        }
        if listed.is_some() && (has_ids || creates) || read.is_none() && creates && has_ids && outer.is_none() {
            return Some(collection(record, false));
        }
        let read = read.filter(|read| listed.is_none() && !read.has_query())?;
        let record = record_in(&read.reply()?, &noun, None)?.record;
        let is_written = self.at(keys, "PUT PATCH POST").next().is_some();
        (!record.names().is_empty() && (is_written || is_among(&noun, OWN_RECORDS)))
            .then(|| collection(Some(record), true))
    }

    /// Collections that hold one kind of record become one resource, as `/tasks` and `/projects/{id}/tasks` do.
    fn name_resources(&mut self) {
        let mut order: Vec<_> = (0..self.collections.len()).collect();
        order.sort_by_key(|&index| {
            self.collections.get_index(index).map(|(keys, collection)| (!collection.has_members, keys.len()))
        });
        let mut named: Vec<usize> = Vec::new();
        for index in order {
            let Some((keys, collection)) = self.collections.get_index(index) else { continue };
            let earlier = named.iter().filter_map(|&earlier| self.collections.get_index(earlier));
            let twins = earlier.clone().filter(|(_, earlier)| collection.is_view_of(earlier));
            let shared_start = |other: &[String]| other.iter().zip(keys).take_while(|(a, b)| a == b).count();
            let twin = twins
                .rev()
                .max_by_key(|(keys, earlier)| (stem(&earlier.word) == stem(&collection.word), shared_start(keys)));
            let twin = twin.or(earlier.clone().find(|(outer, _)| self.is_variant_of(keys, outer)));
            let resource = match twin {
                Some((_, twin)) => twin.resource.clone(),
                None => {
                    free_name(keys, collection, |name| earlier.clone().any(|(_, earlier)| earlier.resource == name))
                }
            };
            if twin.is_none() {
                named.push(index);
            }
            self.collections[index].resource = resource;
        }
    }

    /// As `/tests/browser/{test_id}` holds some of the records of `/tests/{test_id}`.
    fn is_variant_of(&self, keys: &[String], outer: &[String]) -> bool {
        let id_parameter = |keys: &[String]| {
            let member =
                self.paths.iter().find(|path| path.names_a_record() && path.keys[..path.keys.len() - 1] == *keys)?;
            member.parameters.values().last().copied()
        };
        let records = self.collections[keys].record.as_ref().zip(self.collections[outer].record.as_ref());
        keys.split_last().is_some_and(|(word, before)| before == outer && singular(word) == *word)
            && id_parameter(keys).is_some_and(|name| id_parameter(outer) == Some(name))
            && records.is_some_and(|(ours, theirs)| are_alike(ours, theirs))
    }

    fn on(&self, path: &Path<'a>, keys: &[String], kind: Kind) -> Sketch<'a> {
        let collection = &self.collections[keys];
        let noun = if stem(&collection.resource).ends_with(&stem(&collection.word)) {
            &collection.word
        } else {
            &collection.resource
        };
        let mut sketch = Sketch::new(path.tool, kind, &collection.resource, &noun_of(noun));
        sketch.single = collection.single;
        for (&position, &argument) in &path.parameters {
            let parent =
                self.collections.get(&path.keys[..position]).filter(|_| !path.parameters.contains_key(&(position + 1)));
            if position < keys.len() {
                let noun = parent.map_or(argument.to_owned(), |parent| noun_of(&parent.word));
                let resource = parent.filter(|parent| parent.has_members).map(|parent| parent.resource.clone());
                sketch.parents.push(Parent { argument: argument.to_owned(), noun, resource });
            } else if position == keys.len() {
                sketch.id_argument = Some(argument.to_owned());
            }
        }
        sketch
    }

    fn sketch(&self, path: &Path<'a>) -> Result<Sketch<'a>, &'static str> {
        if !is_among(path.method, "GET POST PUT PATCH DELETE") {
            return Err("its method neither reads nor writes a record");
        }
        if path.lists_a_chosen_kind() {
            return Err("its last parameter chooses a kind of record, and is no id");
        }
        let outer = &path.keys[..path.keys.len().saturating_sub(1)];
        let sketch = match self.collections.get(&path.keys) {
            _ if path.names_a_record() && self.collections.contains_key(outer) => self.of_member(path, outer),
            Some(collection) if collection.single => {
                let kind = match path.method {
                    "GET" => Kind::Read,
                    "DELETE" => Kind::Delete,
                    _ => path.update_kind(),
                };
                Some(self.on(path, &path.keys, kind))
            }
            Some(_) => self.of_collection(path, &path.keys, path.verb()),
            None if self.collections.get(outer).is_some_and(|outer| !outer.single) => {
                let words = split(last_word(&path.keys));
                let is_other_view = words.iter().any(|word| is_among(word, OTHER_VIEWS));
                let verb = words.iter().find_map(|word| verb_of(word));
                let verb = verb.or((path.method == "GET").then_some(Verb::List)).filter(|_| !is_other_view);
                verb.and_then(|verb| self.of_collection(path, outer, Some(verb)))
            }
            None => None,
        };
        sketch
            .or_else(|| self.about_member(path))
            .ok_or("its route names no record or collection that the engine can keep")
    }

    fn of_member(&self, path: &Path<'a>, keys: &[String]) -> Option<Sketch<'a>> {
        let noun = noun_of(last_word(keys));
        let verb = path.verb();
        let kind = match (path.method, verb) {
            // As in `/issues/{project}`, where the parameter picks several records.
            ("GET", Some(Verb::List)) if path.reply().is_some_and(|reply| records_in(&reply, &noun).is_some()) => {
                return None;
            }
            ("GET", _) => Kind::Read,
            ("DELETE", _) => Kind::Delete,
            ("POST", Some(Verb::Create)) => Kind::Create,
            ("POST", Some(Verb::Act | Verb::Compute | Verb::Read)) => return None,
            _ if is_json_patch(path.tool) => return None,
            _ => path.update_kind(),
        };
        let mut sketch = self.on(path, keys, kind);
        let may_create = path.tool.http.as_ref().is_some_and(|http| http.may_create) && path.method == "PUT";
        sketch.upsert = kind.takes_fields()
            && kind != Kind::Create
            && (may_create || matches!(verb, Some(Verb::Create | Verb::Upsert)));
        Some(sketch)
    }

    fn of_collection(&self, path: &Path<'a>, keys: &[String], verb: Option<Verb>) -> Option<Sketch<'a>> {
        let collection = &self.collections[keys];
        let noun = noun_of(&collection.word);
        let is_its_own_path = path.keys == keys;
        let listed = path.reply().and_then(|reply| records_in(&reply, &noun));
        let lists_them = match (&listed, &collection.record) {
            (Some(listed), Some(record)) => is_its_own_path || are_alike(&listed.record, record),
            (listed, _) => is_its_own_path && (listed.is_some() || path.reply().is_none()),
        };
        let is_posted = is_among(path.method, "POST PUT");
        let kind = match verb {
            Some(Verb::Count) if path.method == "GET" => {
                return Some(Sketch { view: View::Count, ..self.on(path, keys, Kind::List) });
            }
            _ if path.method == "GET" => lists_them.then_some(Kind::List)?,
            Some(Verb::List | Verb::Read) if is_posted => lists_them.then_some(Kind::List)?,
            _ if path.method == "DELETE" && is_its_own_path || verb == Some(Verb::Delete) => {
                return Some(Sketch {
                    id_argument: Some(path.ids_argument(&noun)?),
                    ..self.on(path, keys, Kind::Delete)
                });
            }
            // As in `PUT /me/albums?ids=`, which files records that exist already.
            Some(Verb::Create | Verb::Upsert) if is_required(path.tool, "ids") => return None,
            Some(Verb::Create | Verb::Upsert) if is_posted => Kind::Create,
            Some(Verb::Update | Verb::Replace)
                if is_its_own_path && collection.has_members && path.method != "DELETE" =>
            {
                path.update_kind()
            }
            Some(Verb::Update | Verb::Replace | Verb::Compute) => return None,
            _ if is_its_own_path && path.method == "POST" => Kind::Create,
            _ => return None,
        };
        let upsert = kind == Kind::Create
            && Phrase::read(&path.tool.name, "").verb == Some(Verb::Upsert)
            && path.opening().contains("update");
        Some(Sketch { upsert, ..self.on(path, keys, kind) })
    }

    /// Whatever else lies under a record needs that record.
    fn about_member(&self, path: &Path<'a>) -> Option<Sketch<'a>> {
        let is_kept = |position: &usize| {
            let keys = &path.keys[..*position];
            self.collections.get(keys).is_some_and(|collection| collection.record.is_some())
                && !path.parameters.contains_key(&(position + 1))
        };
        let position = path.parameters.keys().copied().rfind(is_kept)?;
        let rest: Vec<_> = path.keys[position + 1..].iter().filter(|key| *key != ANY).cloned().collect();
        let mut phrase = Phrase::read(&rest.join("_"), "");
        if phrase.verb.is_none() {
            phrase = Phrase { object: phrase.object, ..Phrase::read(&path.tool.name, &path.tool.description) };
        }
        if path.method == "DELETE" && !phrase.doing.starts_with("un") {
            let is_undone = phrase.verb == Some(Verb::Act) && !rest.is_empty() && stem(&rest[0]) == stem(&phrase.doing);
            phrase.doing = if is_undone { format!("un{}", phrase.doing) } else { "remove".into() };
        }
        let only_reads = path.method == "GET" || matches!(phrase.verb, Some(Verb::Compute | Verb::List | Verb::Read));
        let mut sketch = self.on(path, &path.keys[..position], if only_reads { Kind::Read } else { Kind::Action });
        if only_reads {
            sketch.view = View::Other;
        }
        sketch.phrase = phrase;
        Some(sketch)
    }
}

/// Its body is a list of edits, each with an `op` and a `path`.
fn is_json_patch(tool: &Tool) -> bool {
    let is_edit = |record: Part| ["op", "path"].iter().all(|key| record.property(key).is_some());
    arguments_of(tool)
        .values()
        .any(|part| part.branch_of_type("array").and_then(|list| list.record()).is_some_and(is_edit))
}

impl Collection<'_> {
    fn is_view_of(&self, other: &Self) -> bool {
        let has_same_noun = stem(&self.word) == stem(&other.word);
        let (Some(ours), Some(theirs)) = (&self.record, &other.record) else { return false };
        let has_same_schema = ours.name.is_some() && ours.name == theirs.name;
        match (self.single || other.single, self.has_members) {
            (true, _) => false,
            (_, true) => has_same_noun && has_same_schema,
            (_, false) => {
                other.has_members && (has_same_schema || has_same_noun && are_alike(ours, theirs))
                    || has_same_noun && has_same_schema
            }
        }
    }
}

/// The last word of its path, with as many before it as it takes to be unique.
fn free_name(keys: &[String], collection: &Collection, is_taken: impl Fn(&str) -> bool) -> String {
    let plain = |word: &str| word.replace(|letter: char| !letter.is_alphanumeric(), "_");
    let mut name = plain(&collection.word);
    // A path such as `/lists/manual/{id}` ends in a word that is not what it holds.
    if let Some(schema) = collection.record.as_ref().and_then(|record| record.name)
        && collection.has_members
        && singular(&collection.word) == collection.word
        && !stem(schema).contains(&stem(&collection.word))
    {
        name = plural(&split(schema).join("_"));
    }
    let mut earlier = keys.iter().filter(|key| *key != ANY).rev().skip(1);
    while is_taken(&name) || name == crate::sim::scenario::Scenario::CLOCK {
        name = match earlier.next() {
            Some(word) => format!("{}_{name}", plain(&singular(word))),
            None => format!("{name}_"),
        };
    }
    name
}
