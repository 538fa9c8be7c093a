//! Where a record lies in a request or a reply, and what stands around it there.

use indexmap::IndexMap;

use super::fields::id_field;
use super::words::{is_among, split, stem};
use crate::sim::engine::Kind;
use crate::sim::scenario::operation::{Fact, Operation, Role};
use crate::sim::scenario::schema::Part;
use crate::sim::text::singular;

const WRAPPERS: &str = "data result results item items entries records record values value content elements list hits \
                        rows response body payload objects resources nodes embedded";
const REMARKS: &str =
    "error errors warning warnings meta metadata pagination paging links order included facets counts";
const MAX_DEPTH: usize = 3;
/// An envelope has few keys. With more, an object that holds a record is a record itself.
const MAX_ENVELOPE_KEYS: usize = 5;

#[derive(Clone)]
pub struct Located<'a> {
    /// Dotted, and empty for the whole.
    pub path: String,
    pub record: Part<'a>,
}

fn joined(path: &str, name: &str) -> String {
    if path.is_empty() { name.to_owned() } else { format!("{path}.{name}") }
}

fn is_wrapper(name: &str) -> bool {
    is_among(&split(name).concat(), WRAPPERS)
}

fn is_remark(name: &str) -> bool {
    split(name).last().is_some_and(|word| is_among(word, REMARKS))
}

fn is_named_for(name: &str, noun: &str) -> bool {
    let last_word = |text: &str| split(text).pop().map(|word| singular(&word));
    stem(name) == stem(noun) || last_word(name) == last_word(noun)
}

/// The keys of an object that may hold its record, the likeliest first.
fn likely_holders<'a>(object: &Part<'a>, noun: &str, argument: Option<&str>) -> Vec<(&'a str, Part<'a>)> {
    let is_record = id_field(object, noun, argument).is_some();
    let properties = object.properties();
    let is_small = properties.keys().filter(|name| !is_remark(name)).count() <= MAX_ENVELOPE_KEYS;
    let nested = properties.iter().filter(|(name, part)| !is_remark(name) && part.record().is_some()).count();
    let mut holders = Vec::new();
    for (name, part) in properties {
        let Some(inner) = part.record() else { continue };
        let has_id = id_field(&inner, noun, argument).is_some();
        let rank = match () {
            () if is_record && !(is_small && has_id && (stem(name) == stem(noun) || is_wrapper(name))) => continue,
            () if is_named_for(name, noun) && (has_id || is_small) => 0,
            () if is_wrapper(name) && (has_id || is_small) => 1,
            () if has_id && is_small && !is_remark(name) && nested == 1 => 2,
            () => continue,
        };
        holders.push((rank, name, part));
    }
    holders.sort_by_key(|&(rank, ..)| rank);
    holders.into_iter().map(|(_, name, part)| (name, part)).collect()
}

/// `None` unless the schema is of an object, or of a list of them.
pub fn record_in<'a>(whole: &Part<'a>, noun: &str, argument: Option<&str>) -> Option<Located<'a>> {
    let mut located = Located { path: String::new(), record: whole.record()? };
    for _ in 0..MAX_DEPTH {
        let mut holders = likely_holders(&located.record, noun, argument);
        // A record's own list, such as a variable's `values`, is no envelope.
        if id_field(&located.record, noun, argument).is_some() {
            holders.retain(|(name, part)| part.branch_of_type("object").is_some() || is_named_for(name, noun));
        }
        let Some((name, record)) = holders.into_iter().find_map(|(name, part)| Some((name, part.record()?))) else {
            break;
        };
        let is_in_list = whole.at(&located.path).is_some_and(|part| part.branch_of_type("object").is_none());
        if is_in_list {
            break;
        }
        located = Located { path: joined(&located.path, name), record };
    }
    Some(located)
}

/// `None` unless the reply is a list of records, or a page of one.
pub fn records_in<'a>(whole: &Part<'a>, noun: &str) -> Option<Located<'a>> {
    fn search<'a>(part: &Part<'a>, noun: &str, path: String, depth: usize) -> Option<Located<'a>> {
        if let Some(list) = part.branch_of_type("array") {
            let items = list.items();
            return items
                .branch_of_type("object")
                .or(items.types().is_empty().then_some(items))
                .map(|record| Located { path, record });
        }
        let object = part.branch_of_type("object").filter(|_| depth < MAX_DEPTH)?;
        let mut holders = likely_holders(&object, noun, None);
        if id_field(&object, noun, None).is_none() {
            let is_its_list = |name: &str| is_wrapper(name) || is_named_for(name, noun);
            holders.extend(object.properties().into_iter().filter(|(name, _)| is_its_list(name)));
        }
        holders.into_iter().find_map(|(name, part)| search(&part, noun, joined(&path, name), depth + 1))
    }
    search(whole, noun, String::new(), 0)
}

/// The facts that a reply has places for, outside its record.
pub fn facts_in(whole: &Part, operation: &Operation, noun: &str) -> IndexMap<String, Fact> {
    let mut facts = IndexMap::new();
    collect(whole, "", operation, noun, &mut facts);
    // Beside a total, a count is of the page.
    let is_count = |path: &String| {
        split(path).last().is_some_and(|word| word == "count") && !path.to_lowercase().contains("total")
    };
    if facts.iter().any(|(path, fact)| *fact == Fact::Total && !is_count(path)) {
        for (_, fact) in facts.iter_mut().filter(|(path, fact)| **fact == Fact::Total && is_count(path)) {
            *fact = Fact::Count;
        }
    }
    facts
}

fn collect(part: &Part, path: &str, operation: &Operation, noun: &str, facts: &mut IndexMap<String, Fact>) {
    if operation.details.at.path() == Some(path) || path.split('.').count() > MAX_DEPTH {
        return;
    }
    match part.branch_of_type("object") {
        Some(object) => {
            for (name, inner) in object.properties().into_iter().filter(|(name, _)| !name.contains('.')) {
                collect(&inner, &joined(path, name), operation, noun, facts);
            }
        }
        None => facts.extend(fact_called(path, &part.usual(), operation, noun).map(|fact| (path.to_owned(), fact))),
    }
}

/// For a value's dotted path, or a header's name.
pub fn fact_called(path: &str, part: &Part, operation: &Operation, noun: &str) -> Option<Fact> {
    let words = split(path.rsplit('.').next()?);
    let name = words.concat();
    if part.constant().is_some() {
        return None;
    }
    if part.is("boolean") && is_among(&name, "success ok deleted acknowledged") {
        return Some(Fact::Success);
    }
    if operation.kind == Kind::List {
        return page_fact(path, &words, part, operation, noun);
    }
    let names_it = words.last().is_some_and(|last| is_among(last, "id ids"))
        && (words.len() == 1 || words.iter().any(|word| word == "deleted" || is_named_for(word, noun)));
    let lists_deleted =
        operation.kind == Kind::Delete && is_wrapper(&name) && part.is("array") && !part.items().usual().is_nested();
    match () {
        () if path.contains('.') && !is_wrapper(path.split('.').next()?) => None,
        () if operation.kind != Kind::Read && (names_it || lists_deleted) && part.record().is_none() => Some(Fact::Id),
        () if name == "message"
            && part.is("string")
            && operation.kind != Kind::Action
            && operation.kind != Kind::Read =>
        {
            Some(Fact::Message)
        }
        () if name == "location" && operation.kind == Kind::Create => Some(Fact::Url),
        () => None,
    }
}

fn page_fact(path: &str, words: &[String], part: &Part, operation: &Operation, noun: &str) -> Option<Fact> {
    let name = words.concat();
    let is = |names: &str| is_among(&name, names);
    let whole_path = split(path);
    let has = |list: &str| whole_path.iter().any(|word| is_among(word, list));
    let takes = |role: Role| operation.argument_for(&role).is_some();
    if part.is("boolean") {
        return match () {
            () if is("hasmore hasnext hasnextpage more istruncated moreresults hasmorepages") => Some(Fact::HasMore),
            () if is("islast last islastpage lastpage") => Some(Fact::IsLast),
            () => None,
        };
    }
    if part.is_number() {
        let counts_them =
            words.last().is_some_and(|last| last == "count") && words.iter().any(|word| is_named_for(word, noun));
        return match () {
            () if has("next") && (has("offset start") || takes(Role::Offset) && !has("page")) => Some(Fact::NextOffset),
            () if has("next") => Some(Fact::NextPage),
            () if has("previous prev") => has("page").then_some(Fact::PreviousPage),
            () if is("pages totalpages pagecount lastpage numpages") => Some(Fact::Pages),
            () if words[0] == "total"
                || is("count itemcount resultcount numfound nbhits resultsizeestimate")
                || counts_them =>
            {
                Some(Fact::Total)
            }
            () if is("limit perpage pagesize maxresults size itemsperpage") => Some(Fact::Limit),
            () if is("offset start startat skip startindex") => Some(Fact::Offset),
            () if is("page currentpage pagenumber number") => Some(Fact::Page),
            () => None,
        };
    }
    if part.is_nested() {
        return None;
    }
    let description = part.description().to_lowercase();
    let example = part.example().and_then(|example| example.as_str()).unwrap_or_default();
    let is_uri =
        part.get("format").as_str().is_some_and(|format| format.starts_with("ur")) || example.starts_with("http");
    let is_link = is_uri
        || has("url uri link links href")
        || description.contains("url")
        || !takes(Role::Cursor) && !takes(Role::After);
    match () {
        () if name == "link" => Some(Fact::Links),
        () if has("next") && is_link && !has("token cursor marker") => Some(Fact::NextUrl),
        () if has("next") && takes(Role::Cursor)
            || is("cursor endcursor after continuationtoken") && takes(Role::Cursor) =>
        {
            Some(Fact::NextCursor)
        }
        () if has("next") && takes(Role::After) || name == "lastid" => Some(Fact::LastId),
        () if name == "firstid" => Some(Fact::FirstId),
        () if has("previous prev") => (is_link && !has("token cursor marker")).then_some(Fact::PreviousUrl),
        () if has("first") && is_link => Some(Fact::FirstUrl),
        () if is("url uri self href") && !has("last") => Some(if is_uri { Fact::Url } else { Fact::Path }),
        () if name == "key" => Some(Fact::Key),
        () => None,
    }
}
