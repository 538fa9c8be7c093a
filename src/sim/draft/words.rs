//! The words of a name, and what the verbs among them mean.

use crate::sim::text::{fold, singular};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Create,
    Read,
    List,
    Count,
    Update,
    Replace,
    /// It makes a record or changes one, as need be.
    Upsert,
    Delete,
    /// It does something else to a record.
    Act,
    /// It works something out, and changes nothing.
    Compute,
}

const VERBS: [(Verb, &str); 10] = [
    (
        Verb::Create,
        "create add new insert register post make book place submit upload schedule send write log record invite \
         reserve file raise enroll enrol compose",
    ),
    (Verb::Read, "get fetch read show view retrieve describe lookup look find load inspect display return"),
    (Verb::List, "list search browse query enumerate filter ls index"),
    (Verb::Count, "count"),
    (Verb::Update, "update edit modify patch change set rename rewrite reword amend revise alter reschedule move"),
    (Verb::Replace, "replace overwrite"),
    (Verb::Upsert, "upsert save store put"),
    (Verb::Delete, "delete remove destroy discard drop erase purge forget del rm"),
    (
        Verb::Act,
        "open close reopen cancel archive unarchive restore approve reject decline accept confirm complete finish resolve \
         publish unpublish activate deactivate enable disable suspend unsuspend pause resume start stop restart lock unlock \
         mark assign unassign attach detach merge pay refund void finalize finalise capture ship deliver exchange renew \
         escalate snooze star unstar pin unpin follow unfollow favorite unfavorite like unlike mute unmute block unblock \
         flag unflag ban unban revoke expire trash transfer subscribe unsubscribe tag untag toggle reset borrow hold \
         release acknowledge dismiss duplicate copy clone fork rotate refresh sign watch unwatch",
    ),
    (
        Verb::Compute,
        "recommend suggest calculate compute estimate check validate verify convert translate summarize summarise compare think track \
         export download preview cat grep pwd",
    ),
];

const FILLERS: &str = "a an the all one single my detail details info information data record records existing specific \
                       tool api v1 v2 v3 or and up";
const PREPOSITIONS: &str = "by for from to of in on with using as at under into via";
const ID_ENDINGS: &str = "id gid sid uuid guid uid key number no slug code ref sku";

pub fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

pub fn is_filler(word: &str) -> bool {
    is_among(word, FILLERS)
}

pub fn is_preposition(word: &str) -> bool {
    is_among(word, PREPOSITIONS)
}

pub fn id_endings() -> impl Iterator<Item = &'static str> {
    ID_ENDINGS.split(' ')
}

/// In lower case, whatever the naming style: `listAPIKeys`, `LIST_API_KEYS` and `api-keys.list` all have `api`.
pub fn split(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let mut spaced = String::new();
    for (index, &letter) in letters.iter().enumerate() {
        let before = index.checked_sub(1).map(|before| letters[before]);
        let is_lower = |offset: usize| letters.get(index + offset).is_some_and(|next| next.is_lowercase());
        // The `s` of `IDs` begins no word.
        let is_plural = letters.get(index + 1) == Some(&'s') && !is_lower(2);
        let ends_capitals = before.is_some_and(char::is_uppercase) && is_lower(1) && !is_plural;
        if letter.is_uppercase()
            && (before.is_some_and(|before| before.is_lowercase() || before.is_numeric()) || ends_capitals)
        {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphanumeric() { letter } else { ' ' });
    }
    fold(&spaced).split_whitespace().map(str::to_owned).collect()
}

/// The same for names that differ only in style or number.
pub fn stem(name: &str) -> String {
    singular(&split(name).join(" ")).replace(' ', "")
}

/// `ticket` for `ticketId`.
pub fn without_id_ending(name: &str) -> Option<String> {
    let words = split(name);
    let (last, before) = words.split_last()?;
    (is_among(&singular(last), ID_ENDINGS) && !before.is_empty()).then(|| before.join("_"))
}

pub fn verb_of(word: &str) -> Option<Verb> {
    VERBS.iter().find(|(_, list)| is_among(word, list)).map(|&(verb, _)| verb)
}

/// A tool's name, taken apart around its verb.
#[derive(Clone, Debug, Default)]
pub struct Phrase {
    pub verb: Option<Verb>,
    /// The verb as it is written, with its particle: `check in`.
    pub doing: String,
    /// What it is done to, up to any preposition.
    pub object: Vec<String>,
    /// What follows a preposition.
    pub rest: Vec<String>,
    /// It asks for all, or names its object in the plural.
    pub is_plural: bool,
}

impl Phrase {
    /// A name with no verb takes the one that its description begins with.
    pub fn read(name: &str, description: &str) -> Self {
        let words = split(name);
        let mut phrase = Self::default();
        // In `archive_list`, only the description tells which word is the verb.
        let opens_alike = words.first().is_some_and(|first| {
            verb_of(first) == Some(Verb::Act)
                && split(description).first().is_some_and(|word| word.trim_end_matches('s') == first)
        });
        let position = if opens_alike { Some(0) } else { verb_position(&words) };
        let mut after = position.map_or(0, |position| position + 1);
        if let Some(position) = position {
            phrase.verb = verb_of(&words[position]);
            phrase.doing.clone_from(&words[position]);
            let particle = words.get(after).filter(|word| is_among(word, "in out"));
            if let (Some(particle), true) = (particle, is_among(&phrase.doing, "check sign log")) {
                phrase.verb = Some(Verb::Act);
                phrase.doing = format!("{} {particle}", phrase.doing);
                after += 1;
            } else if words.get(after).is_some_and(|word| word == "or")
                && words.get(after + 1).is_some_and(|word| verb_of(word).is_some())
            {
                phrase.verb = Some(Verb::Upsert);
                after += 2;
            }
        } else if let Some(first) = split(description).first() {
            let forms = [first.as_str(), first.trim_end_matches('s'), first.trim_end_matches("es")];
            let form = forms.into_iter().find(|form| verb_of(form).is_some());
            phrase.verb = form.and_then(verb_of);
            phrase.doing = form.unwrap_or_default().to_owned();
        }
        let end = words[after..].iter().position(|word| is_preposition(word)).map_or(words.len(), |end| after + end);
        let meaningful = |words: &[String]| words.iter().filter(|word| !is_filler(word)).cloned().collect::<Vec<_>>();
        phrase.object = meaningful(&words[after..end]);
        phrase.rest = meaningful(words.get(end + 1..).unwrap_or_default());
        if let [.., noun, last] = &phrase.object[..]
            && last == "list"
            && singular(noun) != *noun
            && phrase.verb == Some(Verb::Read)
        {
            phrase.object.pop();
            phrase.verb = Some(Verb::List);
        }
        // In `orders_delete` and `calendar.events.get`, the noun is a namespace, and its number says nothing.
        let is_namespaced = phrase.object.is_empty() && position.is_some();
        if is_namespaced {
            phrase.object = meaningful(&words[..position.unwrap_or(0)]);
        }
        if phrase.object.is_empty() {
            phrase.object.extend(words[after..end].iter().rfind(|word| is_among(word, "record records")).cloned());
        }
        let names_several = phrase.object.last().is_some_and(|noun| singular(noun) != *noun) && !is_namespaced;
        phrase.is_plural = names_several || words.iter().any(|word| word == "all");
        phrase
    }
}

/// Many nouns are verbs too, as in `book_get` and `get_post`, so the plainest verb counts first.
fn verb_position(words: &[String]) -> Option<usize> {
    const NEVER_NOUNS: &str = "create get delete remove add insert retrieve fetch modify describe cancel";
    const SELDOM_NOUNS: &str = "list update search edit read";
    let is_verb = |word: &String| verb_of(word).is_some();
    let first = words.iter().position(is_verb)?;
    let among = |list: &str| words.iter().position(|word| is_among(word, list));
    let is_plain = |word: &String| is_among(word, NEVER_NOUNS) || is_among(word, SELDOM_NOUNS);
    if is_plain(&words[first]) || words[first] == "mark" {
        return among(NEVER_NOUNS).filter(|_| words[first] == "list" && words.len() == first + 2).or(Some(first));
    }
    among(NEVER_NOUNS).or(words.last().filter(|last| is_plain(last)).map(|_| words.len() - 1)).or(Some(first))
}

/// For a tool that has no operation, and does not say.
pub fn only_reads(name: &str) -> bool {
    let verb = Phrase::read(name, "");
    verb.doing != "return" && matches!(verb.verb, Some(Verb::Read | Verb::List | Verb::Count | Verb::Compute))
}
