//! `maskworld describe`: what a model is and what it would take, without fetching its weights.

use std::io::Write;

use anyhow::Result;
use clap::ValueEnum;
use serde_json::json;

use super::progress::download_meter;
use crate::model::Backend;
use crate::model::checkpoint::Checkpoint;
use crate::model::hardware::{Estimate, free_memory};
use crate::model::loader::ModelChoice;
use crate::sim::text::{name_of, printable};

pub fn describe(model: &ModelChoice, json: bool, out: &mut impl Write) -> Result<()> {
    let Checkpoint { name, config, .. } = model.checkpoint(&mut download_meter())?;
    let (family, parameters) = (name_of(&config.family), Estimate::new(&config, Backend::Int8).parameters);
    let sizes =
        Backend::value_variants().iter().map(|&backend| (name_of(&backend), Estimate::new(&config, backend).bytes));
    let sees_later_anchors = !config.family.is_block_causal();
    if json {
        let facts = json!({
            "model": name, "family": family, "parameters": parameters, "block_size": config.block_size,
            "sees_later_anchors": sees_later_anchors, "bytes": sizes.collect::<serde_json::Value>(), "free_bytes": free_memory(),
        });
        return Ok(writeln!(out, "{facts}")?);
    }
    let blocks =
        config.block_size.filter(|&size| size > 1).map(|size| format!(", blocks of {size}")).unwrap_or_default();
    writeln!(out, "{}: {family}, {:.2}B parameters{blocks}", printable(&name), parameters as f64 / 1e9)?;
    writeln!(out, "It {} later anchors. It needs about:", if sees_later_anchors { "sees" } else { "cannot see" })?;
    let free = free_memory().map(|bytes| ("(free)".to_owned(), bytes));
    sizes.chain(free).try_for_each(|(name, bytes)| Ok(writeln!(out, "  {name:<7}{:6.1} GB", bytes as f64 / 1e9)?))
}
