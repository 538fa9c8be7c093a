//! Puts a task into a user's words. Code writes them all, from the tools' names and descriptions.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::errand::{Aim, Errand};
use super::shelf::spoken;
use crate::sim::draft::words::{Phrase, Verb, is_among, verb_of};
use crate::sim::engine::Kind;
use crate::sim::scenario::{Data, Tool};

const MAX_DESCRIPTION_WORDS: usize = 12;
const PLAIN_CREATES: &str = "create add new insert post make write";

/// A value of a call, as the user states it.
pub struct Detail {
    pub field: String,
    pub value: String,
    /// The value is a record's name, which says what it is.
    pub is_record: bool,
}

/// A write in its parts, each of which is worded already.
pub struct Order<'a> {
    pub tool: &'a Tool,
    pub kind: Kind,
    /// What the tool's records are called.
    pub noun: Option<&'a str>,
    pub subject: Option<String>,
    /// The parents that a new record goes under.
    pub places: Vec<String>,
    pub details: Vec<Detail>,
}

pub fn pick<'a>(choices: &[&'a str], rng: &mut impl Rng) -> &'a str {
    choices.choose(rng).copied().unwrap_or_default()
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn quoted(value: &Data) -> String {
    if let Data::Text(text) = value { format!("\"{text}\"") } else { value.to_text() }
}

/// "a, b and c".
pub fn listed(parts: &[String]) -> String {
    match parts {
        [] => String::new(),
        [only] => only.clone(),
        [first @ .., last] => format!("{} and {last}", first.join(", ")),
    }
}

fn with_article(noun: &str) -> String {
    let has_vowel = noun.starts_with(['a', 'e', 'i', 'o']);
    format!("{} {noun}", if has_vowel { "an" } else { "a" })
}

impl Detail {
    pub fn words(&self) -> String {
        if self.is_record {
            format!("{} as the {}", self.value, self.field)
        } else {
            format!("the {} {}", self.field, self.value)
        }
    }
}

impl Order<'_> {
    /// With no capital or full stop.
    pub fn words(&self, rng: &mut impl Rng) -> String {
        let phrase = Phrase::read(&self.tool.name, &self.tool.description);
        let head = match (self.kind, &self.subject) {
            (Kind::Update | Kind::Replace, Some(subject)) if !self.details.is_empty() => {
                return self.update(subject, rng);
            }
            (Kind::Create, _) => self.creation(&phrase, rng),
            (Kind::Delete, Some(subject)) => {
                format!("{} {subject}", pick(&["delete", "delete", "remove", "get rid of"], rng))
            }
            (_, Some(subject)) => {
                let described = self.described(subject).filter(|_| phrase.verb.is_none() || rng.random_bool(0.6));
                described.unwrap_or_else(|| self.named(&phrase, subject))
            }
            (_, None) => spoken(&self.tool.name),
        };
        let details: Vec<_> = self.details.iter().map(Detail::words).collect();
        if details.is_empty() {
            head
        } else {
            format!("{head}{} {}", pick(&[" with", ", with", ", using"], rng), listed(&details))
        }
    }

    fn update(&self, subject: &str, rng: &mut impl Rng) -> String {
        let verb = pick(&["change", "set", "update"], rng);
        if let [Detail { field, value, .. }] = &self.details[..]
            && rng.random_bool(0.7)
        {
            return format!("{verb} the {field} of {subject} to {value}");
        }
        let changes: Vec<_> =
            self.details.iter().map(|Detail { field, value, .. }| format!("its {field} is {value}")).collect();
        format!("{} {subject} so that {}", pick(&["edit", "update", "change"], rng), listed(&changes))
    }

    fn creation(&self, phrase: &Phrase, rng: &mut impl Rng) -> String {
        let noun = self.noun.unwrap_or("record");
        let has_own_verb = phrase.verb == Some(Verb::Create) && !is_among(&phrase.doing, PLAIN_CREATES);
        let verb = if has_own_verb { &phrase.doing } else { pick(&["create", "add", "make"], rng) };
        let thing = if rng.random_bool(0.5) { with_article(noun) } else { format!("a new {noun}") };
        let places: String = self.places.iter().map(|place| format!(" for {place}")).collect();
        format!("{verb} {thing}{places}")
    }

    /// From the tool's name: `cancel_order` or `change_address`.
    fn named(&self, phrase: &Phrase, subject: &str) -> String {
        let noun = self.noun.unwrap_or_default();
        let said = spoken(&self.tool.name);
        let is_about_it = phrase.object.is_empty() || crate::sim::text::singular(&phrase.object.join(" ")) == noun;
        // In `follow_user_by_name`, all after the verb only says which record.
        if phrase.verb.is_some() && (said.contains(" by ") || is_about_it && phrase.rest.is_empty()) {
            return format!("{} {subject}", phrase.doing);
        }
        match said.strip_suffix(noun) {
            Some(before) if before.ends_with(' ') => format!("{before}{subject}"),
            _ if !said.contains(' ') => format!("{said} {subject}"),
            _ => format!("{said} for {subject}"),
        }
    }

    /// From a description such as "Cancel a pending order.", with the subject in the place of that order.
    fn described(&self, subject: &str) -> Option<String> {
        let sentence = self.tool.description.split(['.', '\n', ':']).next()?.to_lowercase();
        let words: Vec<_> = sentence.split_whitespace().collect();
        let verb =
            [*words.first()?, words[0].trim_end_matches('s')].into_iter().find(|word| verb_of(word).is_some())?;
        let head_noun = self.noun?.rsplit(' ').next()?;
        let end = words.iter().position(|word| *word == head_noun)?;
        let start = (1..end).rev().take(3).find(|&index| is_among(words[index], "a an the one"))?;
        let has_other_phrase = words[start..end].iter().any(|word| crate::sim::draft::words::is_preposition(word));
        // A spec's summary and description may run together, and say the same thing twice.
        let names_it_again = words[end + 1..].contains(&head_noun);
        if words.len() > MAX_DESCRIPTION_WORDS || has_other_phrase || names_it_again {
            return None;
        }
        Some([&[verb], &words[1..start], &[subject], &words[end + 1..]].concat().join(" "))
    }
}

fn sentence(errand: &Errand, is_first: bool, rng: &mut impl Rng) -> String {
    const ORDERS: [&str; 7] =
        ["{}.", "{}.", "please {}.", "could you {}?", "I need you to {}.", "can you {} for me?", "I'd like you to {}."];
    const QUESTIONS: [&str; 6] = [
        "tell me {}.",
        "look up {} for me.",
        "can you find {}?",
        "I need to know {}.",
        "let me know {}.",
        "what {is} {}?",
    ];
    let frames = if matches!(errand.aim, Aim::Report(_)) { &QUESTIONS[..] } else { &ORDERS[..] };
    let frame = pick(frames, rng).replace("{is}", if errand.facts().len() > 1 { "are" } else { "is" });
    let (before, after) = frame.split_once("{}").unwrap_or_default();
    let joint =
        if is_first { "" } else { pick(&["Then ", "After that, ", "Next, ", "Once that is done, ", "And then "], rng) };
    capitalised(&format!("{joint}{before}{}{after}", errand.words))
}

pub fn prompt(errands: &[Errand], is_careful: bool, rng: &mut impl Rng) -> String {
    const DOUBTS: [&str; 4] = [
        "The system has given wrong answers lately, so check everything a second time before you report.",
        "Don't trust a single reply: confirm what you read, and that each change really happened.",
        "Please double-check each result, since this service has been unreliable today.",
        "I have been misled by this system before, so verify everything before you answer.",
    ];
    let mut parts = vec![pick(&["", "", "", "Hi!", "Hello.", "I need a hand.", "Quick one."], rng).to_owned()];
    for (index, errand) in errands.iter().enumerate() {
        parts.push(sentence(errand, index == 0, rng));
    }
    parts.extend(is_careful.then(|| pick(&DOUBTS, rng).to_owned()));
    parts.push(pick(&["", "", "", "Thanks.", "Thank you!"], rng).to_owned());
    parts.retain(|part| !part.is_empty());
    parts.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn described(description: &str) -> Option<String> {
        let tool = &Tool { description: description.into(), ..Tool::default() };
        let order = Order {
            tool,
            kind: Kind::Action,
            noun: Some("order"),
            subject: None,
            places: Vec::new(),
            details: Vec::new(),
        };
        order.described("order 7")
    }

    #[test]
    fn a_description_takes_the_subject_unless_it_repeats_itself() {
        assert_eq!(described("Returns a delivered order for a refund.").unwrap(), "return order 7 for a refund");
        assert_eq!(described("Cancel an order Cancel an order. Auth is required"), None);
    }
}
