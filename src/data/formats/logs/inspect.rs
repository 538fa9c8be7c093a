//! Inspect's `.eval` logs: zip archives with a JSON file for each sample.

use std::io::{Read, Seek};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use super::records::{Record, each_record};

const SAMPLES: &str = "samples/";

pub fn each_sample(file: impl Read + Seek, visit: &mut dyn FnMut(Record) -> Result<()>) -> Result<()> {
    let mut archive = ZipArchive::new(file).context("cannot read it as a zip archive")?;
    // A sample that was run again is written again under its name, and the archive gives the last.
    let names: Vec<_> = archive.file_names().flatten().map(String::from).collect();
    let samples: Vec<_> = names.iter().filter(|name| name.starts_with(SAMPLES) && name.ends_with(".json")).collect();
    ensure!(!samples.is_empty(), "it is a zip archive with no Inspect samples; unpack it, and import its files");
    for name in samples {
        let sample = archive.by_name(name).with_context(|| name.clone())?;
        each_record(sample, &mut |record| visit(Record { place: name.clone(), ..record }))
            .with_context(|| name.clone())?;
    }
    Ok(())
}
