//! What a Python program asks of its machine: files, variables and the time.

use std::io::{Error, ErrorKind, Result};

use chrono::{DateTime, Datelike, TimeDelta, Timelike};
use monty_types::{
    ExcType, ExtFunctionResult, FileMode, MontyDate, MontyDateTime, MontyException, MontyFileHandle, MontyObject,
    OsFunctionCall, dir_stat, file_stat,
};

use super::super::disk::{Kind, absolute};
use super::super::process::Process;

pub fn answer(process: &Process, call: OsFunctionCall) -> ExtFunctionResult {
    let given = match call.clone().to_args().0.first() {
        Some(MontyObject::Path(path) | MontyObject::String(path)) => path.clone(),
        Some(MontyObject::FileHandle(handle)) => handle.path.clone(),
        _ => String::new(),
    };
    match perform(process, call, &given) {
        Ok(value) => value.into(),
        Err(cause) => {
            let (kind, number) = match cause.kind() {
                ErrorKind::NotFound => (ExcType::FileNotFoundError, 2),
                ErrorKind::PermissionDenied => (ExcType::PermissionError, 13),
                ErrorKind::AlreadyExists => (ExcType::FileExistsError, 17),
                ErrorKind::NotADirectory => (ExcType::NotADirectoryError, 20),
                ErrorKind::IsADirectory => (ExcType::IsADirectoryError, 21),
                ErrorKind::StorageFull => (ExcType::OSError, 28),
                _ => (ExcType::OSError, 5),
            };
            MontyException::new(kind, Some(format!("[Errno {number}] {cause}: '{given}'"))).into()
        }
    }
}

fn perform(process: &Process, call: OsFunctionCall, given: &str) -> Result<MontyObject> {
    use OsFunctionCall::*;
    let user = &process.user;
    let path = &process.path(given);
    let disk = &mut process.world().disk;
    let now = DateTime::from_timestamp(disk.now, 0).unwrap_or_default();
    let kind = |follows| disk.find(user, path, follows).ok().map(|(_, node)| &node.kind);
    let count = |length: usize| move |()| MontyObject::Int(length as i64);
    let nothing = |()| MontyObject::None;
    let text = |text: &str| MontyObject::String(text.into());
    Ok(match call {
        Exists(_) => MontyObject::Bool(kind(true).is_some()),
        IsFile(_) => MontyObject::Bool(matches!(kind(true), Some(Kind::File(_)))),
        IsDir(_) => MontyObject::Bool(kind(true) == Some(&Kind::Folder)),
        IsSymlink(_) => MontyObject::Bool(matches!(kind(false), Some(Kind::Link(_)))),
        ReadText(_) => text(str::from_utf8(&disk.read(user, path)?.0).map_err(Error::other)?),
        ReadBytes(_) => MontyObject::Bytes(disk.read(user, path)?.0.to_vec()),
        Stat(_) => {
            let (_, node) = disk.find(user, path, true)?;
            let (mode, modified) = (node.mode.into(), node.modified as f64);
            if node.is_folder() { dir_stat(mode, modified) } else { file_stat(mode, node.size() as i64, modified) }
        }
        Iterdir(_) => {
            let start = if given == "." { String::new() } else { format!("{}/", given.trim_end_matches('/')) };
            MontyObject::List(
                disk.list(user, path)?.iter().map(|(name, _)| MontyObject::Path(format!("{start}{name}"))).collect(),
            )
        }
        Resolve(_) | Absolute(_) => MontyObject::Path(path.clone()),
        WriteText(write) => disk.write(user, path, write.data.as_bytes()).map(count(write.data.chars().count()))?,
        AppendText(write) => disk.append(user, path, write.data.as_bytes()).map(count(write.data.chars().count()))?,
        WriteBytes(write) => disk.write(user, path, &write.data).map(count(write.data.len()))?,
        AppendBytes(write) => disk.append(user, path, &write.data).map(count(write.data.len()))?,
        Open(open) => {
            match open.mode {
                FileMode::Read(_) | FileMode::ReadUpdate(_) => drop(disk.read(user, path)?),
                FileMode::Write(_) | FileMode::WriteUpdate(_) => disk.write(user, path, &[])?,
                FileMode::Append(_) | FileMode::AppendUpdate(_) => disk.append(user, path, &[])?,
            }
            MontyObject::FileHandle(MontyFileHandle { path: given.into(), mode: open.mode, position: 0 })
        }
        Mkdir(mkdir) if mkdir.exist_ok && kind(true) == Some(&Kind::Folder) => MontyObject::None,
        Mkdir(mkdir) if mkdir.parents && kind(false).is_none() => disk.create_folders(user, path).map(nothing)?,
        Mkdir(_) => disk.create(user, path, Kind::Folder).map(nothing)?,
        Unlink(_) | Rmdir(_) => disk.remove(user, path, false).map(nothing)?,
        Rename(rename) => {
            disk.rename(user, path, &absolute(&process.cwd, rename.dst.as_str()))?;
            MontyObject::Path(rename.dst.into_string())
        }
        Getenv(asked) => process.environment.get(&asked.key).map_or(asked.default, |value| text(value)),
        GetEnviron => {
            MontyObject::Dict(process.environment.iter().map(|(name, value)| (text(name), text(value))).collect())
        }
        DateToday => MontyObject::Date(MontyDate { year: now.year(), month: now.month() as u8, day: now.day() as u8 }),
        DateTimeNow(zone) => {
            let offset_seconds = zone.as_ref().map(|zone| zone.offset_seconds);
            let now = now + TimeDelta::seconds(offset_seconds.unwrap_or(0).into());
            MontyObject::DateTime(MontyDateTime {
                year: now.year(),
                month: now.month() as u8,
                day: now.day() as u8,
                hour: now.hour() as u8,
                minute: now.minute() as u8,
                second: now.second() as u8,
                microsecond: 0,
                offset_seconds,
                timezone_name: zone.and_then(|zone| zone.name),
            })
        }
    })
}
