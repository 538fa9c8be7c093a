//! Refuses YAML that would exhaust `serde_yaml`, which holds a whole file's events before it looks at any.
//!
//! Only the same scanner is sure to read a file as `serde_yaml` will, and it has no safe interface.

use std::collections::HashMap;
use std::ffi::{CStr, CString};
use std::mem::MaybeUninit;

use anyhow::{Context, Result, ensure};
use libyaml_rs as yaml;

const MAX_DEPTH: usize = 128;
const MAX_ALIASED_BYTES: usize = 64 << 20;
/// What a value counts for, beside its text.
const VALUE_BYTES: usize = 16;

/// Those that begin a value come with its anchor.
enum Event {
    Scalar(Option<CString>, usize),
    Open(Option<CString>),
    Close,
    Alias(CString),
}

/// A mistake in the syntax passes, for the real parse to report.
pub fn check(text: &str) -> Result<()> {
    // Sizes are of a value with its aliases written out. An anchor has none until its value is closed.
    let (mut sizes, mut open, mut size, mut aliased) = (HashMap::new(), Vec::new(), 0, 0);
    each_event(text, &mut |event| {
        match event {
            Event::Scalar(anchor, length) => {
                sizes.extend(anchor.map(|anchor| (anchor, Some(VALUE_BYTES + length))));
                size += VALUE_BYTES + length;
            }
            Event::Open(anchor) => {
                sizes.extend(anchor.clone().map(|anchor| (anchor, None)));
                open.push((anchor, size));
                size += VALUE_BYTES;
                ensure!(open.len() <= MAX_DEPTH, "values nest {MAX_DEPTH} levels at most");
            }
            Event::Close => {
                // An inner anchor of the same name has replaced this one, so the larger size stands for both.
                sizes.extend(open.pop().and_then(|(anchor, before)| Some((anchor?, Some(size - before)))));
            }
            Event::Alias(anchor) => {
                let own =
                    sizes.get(&anchor).map_or(Some(0), |&own| own).context("a value cannot hold its own alias")?;
                (size, aliased) = (size + own, aliased + own);
                ensure!(aliased <= MAX_ALIASED_BYTES, "aliases may stand for {} MB in all", MAX_ALIASED_BYTES >> 20);
            }
        }
        Ok(())
    })
}

fn each_event(text: &str, visit: &mut dyn FnMut(Event) -> Result<()>) -> Result<()> {
    let (mut parser, mut event) = (MaybeUninit::<yaml::yaml_parser_t>::uninit(), MaybeUninit::uninit());
    let (parser, event, mut visited) = (parser.as_mut_ptr(), event.as_mut_ptr(), Ok(()));
    // SAFETY: the parser is initialised before use, never moves, and is deleted before `text` can go. An event is
    // read only after a parse has filled it, and only in the part that its type names; it is then deleted once.
    unsafe {
        ensure!(yaml::yaml_parser_initialize(parser).ok, "out of memory");
        yaml::yaml_parser_set_encoding(parser, yaml::YAML_UTF8_ENCODING);
        yaml::yaml_parser_set_input_string(parser, text.as_ptr(), text.len() as u64);
        let name = |anchor: *mut u8| (!anchor.is_null()).then(|| CStr::from_ptr(anchor.cast()).to_owned());
        let mut has_ended = false;
        while !has_ended && visited.is_ok() && yaml::yaml_parser_parse(parser, event).ok {
            let yaml::yaml_event_t { type_, data, start_mark, .. } = &*event;
            let line = start_mark.line + 1;
            let found = match *type_ {
                yaml::YAML_SCALAR_EVENT => Some(Event::Scalar(name(data.scalar.anchor), data.scalar.length as usize)),
                yaml::YAML_SEQUENCE_START_EVENT => Some(Event::Open(name(data.sequence_start.anchor))),
                yaml::YAML_MAPPING_START_EVENT => Some(Event::Open(name(data.mapping_start.anchor))),
                yaml::YAML_SEQUENCE_END_EVENT | yaml::YAML_MAPPING_END_EVENT => Some(Event::Close),
                yaml::YAML_ALIAS_EVENT => name(data.alias.anchor).map(Event::Alias),
                _ => None,
            };
            has_ended = *type_ == yaml::YAML_STREAM_END_EVENT;
            yaml::yaml_event_delete(event);
            visited = found.map_or(Ok(()), &mut *visit).with_context(|| format!("line {line}"));
        }
        yaml::yaml_parser_delete(parser);
    }
    visited
}
