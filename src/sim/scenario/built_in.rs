//! The scenarios that ship inside the binary.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Domain, Scenario, yaml};

pub const ALL: &[(&str, &str)] = &[
    ("retail", include_str!("../../../scenarios/retail.yaml")),
    ("clinic", include_str!("../../../scenarios/clinic.yaml")),
    ("search", include_str!("../../../scenarios/search.yaml")),
    ("terminal", include_str!("../../../scenarios/terminal.yaml")),
    ("swe", include_str!("../../../scenarios/swe.yaml")),
    ("mobile", include_str!("../../../scenarios/mobile.yaml")),
    ("web", include_str!("../../../scenarios/web.yaml")),
    ("desktop", include_str!("../../../scenarios/desktop.yaml")),
    ("household", include_str!("../../../scenarios/household.yaml")),
];

pub const FILL: &str = "fill";
pub const TOUR: &str = "tour";
/// They open by name, and are no worlds to choose among.
const UNLISTED: &[(&str, &str)] =
    &[(FILL, include_str!("../../../assets/fill.yaml")), (TOUR, include_str!("../../../assets/tour.yaml"))];

pub fn is_tour(scenario: &Scenario) -> bool {
    named(TOUR) == Some(&scenario.source.text)
}

pub fn named(name: &str) -> Option<&'static str> {
    ALL.iter().chain(UNLISTED).find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, text)| text)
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
