//! A kind of record that the engine keeps the books for.

use anyhow::{Context, Result, bail};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::expression::Template;
use super::schema::Schema;
use super::tool::ValueTemplate;
use super::{Address, Data, Key};

/// A kind of record, such as tickets: where they lie in the state, what names one, and what a new one is given.
///
/// Every field is named by a dotted path within the record. Nothing here is worked out during a call: an author wrote
/// it, or it was drafted once, by `new` or when the scenario loaded.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Resource {
    /// The path of its records within the state, if that is not its name.
    #[serde(rename = "in", skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    /// The field that names a record, if that is not `id`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ids: Option<IdFormat>,
    /// There is one record, or one for each parent, and it has no id.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub single: bool,
    /// Each field that holds a parent's id, with the parent's resource.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub parents: IndexMap<String, String>,
    /// The field of the parent that takes a record with it when it is deleted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<String>,
    /// Fields that take the world's time when a record is made.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub created: Vec<String>,
    /// Fields that take it on every write.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub updated: Vec<String>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub defaults: IndexMap<String, Data>,
    /// Fields that a new record takes from another of its fields, unless it is given them.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub copies: IndexMap<String, String>,
    /// Fields that the model writes for a new record, besides those that its schema requires.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub invent: Vec<String>,
    /// Its first records are only a spec's examples, so a parent that is not among them may still exist.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub examples: bool,
    /// No record exists but those in the state, even if that has none or is partial.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub complete: bool,
    /// What a record of the initial state has where it lacks the field.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub implied: IndexMap<String, Data>,
    #[serde(skip_serializing)]
    pub not_found: Option<NotFound>,
    /// The schema of a record: the author's, or else the one in the reply of its read.
    #[serde(skip_serializing)]
    pub schema: Option<Schema>,
    /// Where there is no schema, the fields that its records and its tools' arguments show.
    #[serde(skip)]
    pub known_fields: Option<Schema>,
    /// The highest number in an id of the initial state.
    #[serde(skip)]
    pub highest_number: u64,
}

/// The service's own error for a record that does not exist. It can print the `id` that was asked for.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NotFound {
    pub status: Option<u16>,
    pub text: Option<Template>,
    pub result: Option<ValueTemplate>,
}

/// How the id of a new record is made.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "Data", into = "Data")]
pub enum IdFormat {
    /// Whole numbers that count up from this one.
    Number(u64),
    /// Text that counts up from this one, such as `B-007`.
    Serial(String),
    Uuid,
    /// Any text that matches a regular expression.
    Pattern(String),
    /// Another field's words, in lower case with hyphens between.
    Slug(String),
    /// The caller chooses it, and an update can change it.
    Given,
}

impl TryFrom<Data> for IdFormat {
    type Error = anyhow::Error;

    fn try_from(data: Data) -> Result<Self> {
        const CHOICES: &str = "the first id, such as 1 or B-001; `uuid`; `given`; `slug of FIELD`; or `pattern REGEX`";
        let text = match &data {
            Data::Number(first) => return first.as_u64().map(Self::Number).context(format!("`ids` is {CHOICES}")),
            Data::Text(text) => text,
            _ => bail!("`ids` is {CHOICES}"),
        };
        if let Some(pattern) = text.strip_prefix("pattern ") {
            generator_of(pattern).with_context(|| format!("no id can be made from the pattern `{pattern}`"))?;
            return Ok(Self::Pattern(pattern.to_owned()));
        }
        if let Some(field) = text.strip_prefix("slug of ") {
            return Ok(Self::Slug(field.trim().to_owned()));
        }
        Ok(match &**text {
            "uuid" => Self::Uuid,
            "given" => Self::Given,
            first if Serial::read(first).is_some() => Self::Serial(first.to_owned()),
            _ => bail!("`ids` is {CHOICES}"),
        })
    }
}

impl From<IdFormat> for Data {
    fn from(format: IdFormat) -> Self {
        let text = match format {
            IdFormat::Number(first) => return Self::Number(first.into()),
            IdFormat::Serial(first) => first,
            IdFormat::Uuid => "uuid".to_owned(),
            IdFormat::Pattern(pattern) => format!("pattern {pattern}"),
            IdFormat::Slug(field) => format!("slug of {field}"),
            IdFormat::Given => "given".to_owned(),
        };
        Self::Text(text.into())
    }
}

/// Draws texts that match a schema's pattern, whose classes are ASCII.
pub fn generator_of(pattern: &str) -> Result<rand_regex::Regex> {
    const LONGEST_REPEAT: u32 = 12;
    const LONGEST_ID: usize = 512;
    let unanchored = pattern.trim_start_matches('^').trim_end_matches('$');
    let syntax = regex_syntax::ParserBuilder::new().unicode(false).build().parse(unanchored)?;
    anyhow::ensure!(syntax.properties().minimum_len() <= Some(LONGEST_ID), "an id is limited to {LONGEST_ID} bytes");
    let generator = rand_regex::Regex::with_hir(syntax, LONGEST_REPEAT)?;
    anyhow::ensure!(generator.capacity() <= 8 * LONGEST_ID, "an id is limited to {LONGEST_ID} bytes");
    Ok(generator)
}

/// An id that ends in a number, such as `B-007`.
pub struct Serial<'a> {
    pub prefix: &'a str,
    pub number: u64,
    pub width: usize,
}

impl<'a> Serial<'a> {
    pub fn read(id: &'a str) -> Option<Self> {
        let prefix = id.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let digits = &id[prefix.len()..];
        Some(Self { prefix, number: digits.parse().ok()?, width: digits.len() })
    }

    pub fn spell(&self, number: u128) -> String {
        format!("{}{number:0width$}", self.prefix, width = self.width)
    }
}

impl Resource {
    pub fn id_field(&self) -> &str {
        self.id.as_deref().unwrap_or("id")
    }

    /// So that a new record's number follows those of the initial `records`.
    pub(super) fn note_ids(&mut self, records: &Data) {
        let id_of =
            |(key, record): (Key, &Data)| record.child(&self.id_field().into()).map_or(key.to_string(), Data::to_text);
        let numbers = records.children().filter_map(|record| Some(Serial::read(&id_of(record))?.number));
        self.highest_number = numbers.max().unwrap_or(0);
    }

    /// Of its records in the state.
    pub fn address(&self, name: &str) -> Address {
        match &self.place {
            Some(place) => Address(place.split('.').filter(|key| !key.is_empty()).map(Key::from).collect()),
            None => Address(vec![name.into()]),
        }
    }

    /// Gives the records at `address` the fields that are implied.
    pub fn fill_in(&self, state: &mut Data, address: &Address) -> Result<()> {
        let records = state.get(address).filter(|_| !self.implied.is_empty()).cloned().unwrap_or_default();
        for (key, record) in records.children().filter(|(_, record)| record.is_map()) {
            let mut filled = record.clone();
            for (name, value) in &self.implied {
                if record.child(&name.as_str().into()).is_none() {
                    filled.insert(name, value.clone());
                }
            }
            state.put(&address.child(key).0, Some(filled))?;
        }
        Ok(())
    }

    /// What is known of its fields, whether or not that binds them.
    pub fn fields(&self) -> Option<&Schema> {
        self.schema.as_ref().or(self.known_fields.as_ref())
    }
}
