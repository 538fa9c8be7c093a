//! Walks a file's logs in order, whatever mix of formats it holds.

use std::path::Path;

use anyhow::{Result, ensure};

use super::Log;
use super::records::{Record, each_record};
use crate::data::formats::native::Archive;

pub enum Found {
    /// With its place in the file.
    Log(Box<Log>, String),
    Archive(Box<Archive>),
    Unreadable(anyhow::Error),
}

/// An error from `visit` stops the walk; a broken record does not.
pub fn each_log(path: &Path, visit: &mut dyn FnMut(Found) -> Result<()>) -> Result<()> {
    // In an HTTP recording each request repeats the one before, so a log waits to see if the next extends it.
    let (mut held, mut any_readable) = (None::<(Box<Log>, String)>, false);
    each_record(std::fs::File::open(path)?, &mut |Record { place, value, around }| {
        let is_request = value.as_ref().is_ok_and(|value| value.get("request").is_some());
        let read = value.and_then(|value| match Archive::is_row(&value) {
            true => Ok(vec![Found::Archive(Box::new(Archive::from_row(value)?))]),
            false => {
                Ok(super::read(&value, around)?.into_iter().map(|log| Found::Log(log.into(), place.clone())).collect())
            }
        });
        for found in read.unwrap_or_else(|why| vec![Found::Unreadable(why.context(place))]) {
            any_readable |= !matches!(found, Found::Unreadable(_));
            if let Found::Log(log, _) = &found
                && let Some((held, place)) = held.take().filter(|(held, _)| !log.events.starts_with(&held.events))
            {
                visit(Found::Log(held, place))?;
            }
            match found {
                Found::Log(log, place) if is_request => held = Some((log, place)),
                found => visit(found)?,
            }
        }
        Ok(())
    })?;
    held.map(|(log, place)| visit(Found::Log(log, place))).transpose()?;
    ensure!(any_readable, "it holds no log that maskworld can read");
    Ok(())
}
