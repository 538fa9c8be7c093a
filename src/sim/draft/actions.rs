//! What an action such as `close_issue` changes in its record.

use indexmap::IndexSet;

use super::arguments::location;
use super::fields::Fields;
use super::ids::samples;
use super::records::Family;
use super::sketch::{Sketch, View, arguments_of};
use super::words::{is_among, split, stem};
use crate::sim::scenario::Data;
use crate::sim::scenario::http::Location;
use crate::sim::scenario::operation::{Operation, Role};
use crate::sim::text::plural;

/// Their reply is another record, or another secret.
const MAKE_SOMETHING_NEW: &str = "duplicate copy clone fork rotate refresh";
pub const ADDS_TO_A_LIST: &str = "add assign attach";
pub const TAKES_FROM_A_LIST: &str = "remove unassign detach";
/// Each with the statuses that it may lead to, of which the first is used where nothing lists the choices.
const STATUSES: [(&str, &str); 25] = [
    ("close", "closed done resolved"),
    ("open reopen", "open opened reopened active todo"),
    ("cancel", "cancelled canceled"),
    ("complete finish", "completed complete done finished"),
    ("resolve", "resolved closed"),
    ("approve", "approved"),
    ("reject", "rejected declined denied"),
    ("decline", "declined rejected"),
    ("accept", "accepted"),
    ("confirm", "confirmed"),
    ("publish", "published"),
    ("unpublish", "draft unpublished"),
    ("activate resume unsuspend", "active running enabled"),
    ("deactivate", "inactive deactivated disabled"),
    ("suspend", "suspended"),
    ("pause", "paused"),
    ("start", "running started in_progress"),
    ("stop", "stopped"),
    ("pay", "paid"),
    ("refund", "refunded"),
    ("void", "void voided"),
    ("ship", "shipped"),
    ("deliver", "delivered"),
    ("merge", "merged"),
    ("revoke", "revoked"),
];
/// They switch a flag on, and with `un` before them off.
const FLAGS: &str =
    "archive lock star pin follow favorite like mute block flag ban snooze escalate subscribe acknowledge";
/// Shorter stems match unrelated words.
const LEAST_STEM: usize = 4;

fn participle(verb: &str) -> String {
    let (verb, particle) =
        verb.split_once(' ').map_or((verb, String::new()), |(verb, particle)| (verb, format!("_{particle}")));
    match verb {
        "star" | "pin" | "flag" | "ban" => format!("{verb}{}ed", &verb[verb.len() - 1..]),
        _ => format!("{}ed{particle}", verb.trim_end_matches('e')),
    }
}

fn shares_stem(word: &str, verb: &str) -> bool {
    let stem = verb.trim_end_matches('e');
    word == verb || word == participle(verb) || stem.len() >= LEAST_STEM && word.starts_with(stem)
}

/// Whether an object with these keys only points at another record, so that its `type` is not this one's.
fn is_reference(names: &IndexSet<&str>) -> bool {
    names.contains("id") && names.contains("type") && names.iter().all(|name| is_among(name, "id type meta"))
}

impl Family<'_> {
    /// Returns what its reply shows.
    pub fn describe_action(&self, sketch: &Sketch, fields: &Fields, operation: &mut Operation) -> View {
        let phrase = &sketch.phrase;
        if is_among(&phrase.doing, MAKE_SOMETHING_NEW) {
            return View::Other;
        }
        if let Some(role) = self.relationship_role(sketch) {
            operation.details.args.insert("data".into(), role);
            return View::Record;
        }
        self.name_written_fields(sketch, fields, operation);
        let is_marking = is_among(&phrase.doing, "mark set") && operation.has_unknown_effect();
        let mark = phrase.object.iter().chain(&phrase.rest).rfind(|_| is_marking);
        // `cancel_order_item` cancels no order.
        let is_about_record = sketch.tool.route.is_some() && phrase.object.len() <= 1 || phrase.object.is_empty();
        let doing = mark.or(is_about_record.then_some(&phrase.doing)).filter(|doing| !doing.is_empty());
        if let Some(doing) = doing
            && !self.set_flag(doing, mark.is_some(), fields, operation)
        {
            self.set_status(doing, mark.is_some(), fields, operation);
        }
        if operation.has_unknown_effect() {
            let words = phrase.object.iter().chain([&phrase.doing]);
            let is_related = |field: &[String]| {
                words.clone().any(|word| field.iter().any(|part| shares_stem(part, word) || stem(part) == stem(word)))
            };
            let related =
                fields.iter().filter(|(path, field, _)| is_related(field) && *path != self.resource.id_field());
            let mut invented: Vec<_> =
                related.filter(|_| self.declared.is_none()).map(|(path, ..)| path.to_owned()).collect();
            let changes_status = super::words::verb_of(&phrase.doing) == Some(super::words::Verb::Act)
                || phrase.doing.contains(' ')
                || phrase.doing == "return";
            if invented.is_empty() && is_about_record && changes_status {
                invented.extend(fields.status().or(self.declared.is_none().then_some("status")).map(str::to_owned));
            }
            operation.details.invent = invented;
        }
        // With no schema to say so, a reply that only repeated the record would hide what the call did.
        if operation.has_unknown_effect() && sketch.tool.reply_schema().is_none() { View::Other } else { View::Record }
    }

    /// JSON:API edits a record's links at `…/relationships/NAME` (<https://jsonapi.org/format/#crud-updating-relationships>).
    fn relationship_role(&self, sketch: &Sketch) -> Option<Role> {
        let route = sketch.tool.route.as_ref()?;
        let [.., holder, name] = &route.segments[..] else { return None };
        if holder != "relationships" || !arguments_of(sketch.tool).contains_key("data") {
            return None;
        }
        let field = format!("relationships.{name}.data");
        let is_list = self.declared.as_ref()?.at(&field)?.usual().is("array");
        Some(match route.method.as_str() {
            "POST" if is_list => Role::Append(field),
            "DELETE" if is_list => Role::Remove(field),
            _ => Role::Field(field),
        })
    }

    fn name_written_fields(&self, sketch: &Sketch, fields: &Fields, operation: &mut Operation) {
        let phrase = &sketch.phrase;
        let adds = is_among(&phrase.doing, ADDS_TO_A_LIST);
        let list = phrase.object.last().filter(|_| adds || is_among(&phrase.doing, TAKES_FROM_A_LIST));
        let is_general = phrase.object.is_empty() || !is_among(&phrase.doing, "add remove create attach detach upload");
        for (argument, part) in arguments_of(sketch.tool) {
            let holds_the_ids =
                sketch.id_argument.as_ref().is_some_and(|path| path.starts_with(&format!("{argument}.")));
            if operation.details.args.contains_key(argument)
                || holds_the_ids
                || matches!(location(sketch, argument), Some(Location::Header | Location::Cookie))
            {
                continue;
            }
            let inner = part
                .record()
                .filter(|_| is_among(argument, "data body"))
                .map(|record| record.names())
                .filter(|names| !is_reference(names))
                .unwrap_or_default();
            let paths =
                inner.iter().map(|name| (format!("{argument}.{name}"), *name)).chain([(argument.to_owned(), argument)]);
            for (path, name) in paths.collect::<Vec<_>>() {
                let is_item =
                    list.is_some_and(|list| stem(name) == stem(list) || stem(name) == stem(&format!("{list}_id")));
                let held = list
                    .and_then(|list| fields.called(list))
                    .filter(|field| fields.part(field).is_some_and(|part| part.is("array")));
                let held =
                    held.map(str::to_owned).or(list.filter(|_| self.is_formless()).map(|list| plural(&stem(list))));
                let field =
                    self.field_for(name, fields).filter(|field| *field != self.resource.id_field() && is_general);
                let is_kept =
                    self.is_formless() && is_general && !super::arguments::is_credential(name) && inner.is_empty();
                let role = match (held.filter(|_| is_item), field) {
                    (Some(held), _) if adds => Role::Append(held),
                    (Some(held), _) => Role::Remove(held),
                    (None, Some(field)) => Role::Field(field.to_owned()),
                    (None, None) if is_kept => Role::Field(name.strip_prefix("new_").unwrap_or(name).to_owned()),
                    (None, None) => continue,
                };
                operation.details.args.insert(path, role);
            }
        }
    }

    /// False if the verb is about no flag.
    fn set_flag(&self, doing: &str, is_mark: bool, fields: &Fields, operation: &mut Operation) -> bool {
        let (verb, is_on) = match doing {
            "disable" => ("enable", false),
            "deactivate" => ("active", false),
            "activate" => ("active", true),
            "restore" => ("archive", false),
            _ => doing.strip_prefix("un").map_or((doing, true), |verb| (verb, false)),
        };
        let is_it = |words: &[String]| {
            let words = words.strip_prefix(&["is".to_owned()]).unwrap_or(words);
            words.join("_") == participle(verb) || matches!(words, [word] if shares_stem(word, verb))
        };
        let flag =
            fields.iter().find(|(_, words, part)| part.is("boolean") && is_it(words)).map(|(path, ..)| path.to_owned());
        if let Some(disabled) = fields.first_of("disabled is_disabled").filter(|_| flag.is_none() && verb == "enable") {
            operation.details.set.insert(disabled.to_owned(), Data::Bool(!is_on));
            return true;
        }
        let is_flag = is_among(verb, FLAGS) || verb == "enable" || verb == "read";
        let new = (self.declared.is_none() && is_flag && self.listed_status(&participle(verb), fields).is_none())
            .then(|| if is_mark { verb.to_owned() } else { participle(verb) });
        let Some(flag) = flag.or(new) else { return false };
        operation.details.set.insert(flag, Data::Bool(is_on));
        // A record may say the same twice, as an invoice does with `paid` and its status.
        fields.status().is_none() || self.listed_status(&participle(verb), fields).is_none() || !is_on
    }

    /// The statuses that the schema or the state knows.
    fn statuses(&self, fields: &Fields) -> Vec<Data> {
        let Some(path) = fields.status() else { return Vec::new() };
        let samples = samples(self.records);
        let in_state = samples.iter().filter_map(|record| record.get(path));
        fields.part(path).map_or(&[][..], |part| part.choices()).iter().chain(in_state).map(Data::from).collect()
    }

    fn listed_status(&self, word: &str, fields: &Fields) -> Option<Data> {
        self.statuses(fields).into_iter().find(|status| split(&status.to_text()).join("_") == word)
    }

    fn set_status(&self, doing: &str, is_mark: bool, fields: &Fields, operation: &mut Operation) {
        let Some(path) = fields.status().or(self.declared.is_none().then_some("status")) else { return };
        let usual = STATUSES.iter().find(|(verbs, _)| is_among(doing, verbs)).map(|(_, statuses)| *statuses);
        let regular = if is_mark { doing.to_owned() } else { participle(doing) };
        let spellings: Vec<_> =
            usual.into_iter().flat_map(|statuses| statuses.split(' ')).chain([regular.as_str()]).collect();
        let listed = spellings.iter().find_map(|spelling| self.listed_status(spelling, fields));
        let is_free = fields.part(path).is_none_or(|part| part.choices().is_empty());
        let is_plain = usual.is_some() || is_mark || doing.contains(' ') || is_among(doing, FLAGS);
        let Some(status) = listed.or((is_free && is_plain).then(|| Data::text(spellings[0]))) else { return };
        let word = split(&status.to_text()).join("_");
        operation.details.stamp.extend(fields.first_of(&format!("{word}_at {word}_on")).map(str::to_owned));
        if let Some(closed) = fields.spelled("closed_at").filter(|_| doing == "reopen") {
            operation.details.set.insert(closed.to_owned(), Data::Null);
        }
        operation.details.set.insert(path.to_owned(), status);
    }
}
