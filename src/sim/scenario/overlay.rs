//! A fault overlay: directives, and any faults of its own, that can be laid over many scenarios.

use std::path::Path;

use anyhow::{Context, Result};
use indexmap::IndexMap;
use serde::Deserialize;

use super::fault::Fault;
use super::validate::{check_fault, line_of};
use super::{Directive, Scenario, or_empty, yaml};
use crate::sim::text::{digest, read_file};

pub const FORMAT_VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Overlay {
    #[serde(default, rename = "version")]
    _version: serde::de::IgnoredAny,
    #[serde(default, deserialize_with = "or_empty")]
    faults: IndexMap<String, Fault>,
    directives: Vec<Directive>,
}

pub struct Laid {
    pub defines_faults: bool,
}

impl Scenario {
    pub fn lay_over_file(&mut self, path: &Path) -> Result<Laid> {
        self.lay_over(&read_file(path)?).with_context(|| path.display().to_string())
    }

    pub fn lay_over(&mut self, text: &str) -> Result<Laid> {
        let overlay: Overlay = yaml::parse_versioned(text, "overlay", FORMAT_VERSION)?;
        let laid = Laid { defines_faults: !overlay.faults.is_empty() };
        for (kind, fault) in overlay.faults {
            check_fault(&kind, &fault)
                .with_context(|| format!("{}: fault {kind}", line_of(text, &["faults", &kind])))?;
            self.faults.insert(kind, fault);
        }
        for directive in overlay.directives {
            self.check_directive(&directive).with_context(|| line_of(text, &["directives", &directive.to_string()]))?;
            if !self.directives.contains(&directive) {
                self.directives.push(directive);
            }
        }
        self.source.digest = digest(format!("{}{text}", self.source.digest).as_bytes());
        self.source.overlays.push(text.to_owned());
        Ok(laid)
    }
}
