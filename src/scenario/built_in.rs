//! The scenarios that ship inside the binary.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Domain, yaml};

pub const ALL: &[(&str, &str)] =
    &[("retail", include_str!("../../scenarios/retail.yaml")), ("clinic", include_str!("../../scenarios/clinic.yaml"))];

pub fn named(name: &str) -> Option<&'static str> {
    ALL.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, text)| text)
}

/// What a list shows of a scenario. Reading only this keeps the first screen quick.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Listing {
    pub name: String,
    #[serde(default)]
    pub domain: Domain,
    #[serde(default)]
    pub description: String,
}

pub fn listings() -> Result<Vec<Listing>> {
    ALL.iter().map(|(_, text)| yaml::parse(text)).collect()
}
