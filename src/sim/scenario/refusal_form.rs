//! What an environment's own errors look like, so that a call which the model refuses gets one like them.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::ErrorStyle;

const MAX_SPECIMEN_BYTES: usize = 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "the text that an error begins with, or an error that is a map")]
pub enum RefusalForm {
    /// What plain text begins with, such as `ValueError: `.
    Label(String),
    /// An error whose keys every refusal has.
    Specimen(Map<String, Value>),
}

impl RefusalForm {
    /// The form once `error` has been seen too, if that changes it. Where labels differ, the model writes them.
    pub fn after(known: Option<&Self>, error: &str) -> Option<Self> {
        if ErrorStyle::of(error) == ErrorStyle::Json {
            let is_wanted = known.is_none() && error.len() <= MAX_SPECIMEN_BYTES;
            return serde_json::from_str(error).ok().filter(|_| is_wanted).map(Self::Specimen);
        }
        let word = error.split_once(": ").map(|(word, _)| word).filter(|word| word.chars().all(char::is_alphabetic));
        let label = match (word.map(|word| format!("{word}: ")), known) {
            (Some(label), Some(Self::Label(earlier))) if label != *earlier => String::new(),
            (label, _) => label.unwrap_or_default(),
        };
        Some(Self::Label(label)).filter(|form| Some(form) != known)
    }
}
