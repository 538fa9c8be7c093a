//! Reads the values back out of an observation.

use std::collections::HashMap;
use std::ops::Range;

use serde_json::Value;

use crate::sim::canvas::Span;
use crate::sim::json::{outline, same};
use crate::sim::world::blueprint::{Blueprint, Field};
use crate::sim::world::leaf::Spelling;

/// A value as it was written, and where.
pub struct Written<'a> {
    pub field: &'a Field,
    pub value: Value,
    pub span: Option<Range<usize>>,
    /// How the bytes of `span` spell a value.
    pub(super) spelling: Spelling,
}

/// The byte range of each span in their concatenation.
pub fn ranges(spans: &[Span]) -> Vec<Range<usize>> {
    let next = |end: &mut usize, span: &Span| {
        *end += span.text.len();
        Some(*end - span.text.len()..*end)
    };
    spans.iter().scan(0, next).collect()
}

/// Reads each field from the canvas that the blueprint made; `spans` holds one for each piece.
pub fn read_slots<'a>(blueprint: &'a Blueprint, spans: &[Span]) -> Vec<Written<'a>> {
    let ranges = ranges(spans);
    let read = |field: &'a Field| {
        let value = field.spelling.read(&spans.get(field.piece)?.text);
        Some(Written { field, value, span: Some(ranges[field.piece].clone()), spelling: field.spelling })
    };
    blueprint.fields.iter().filter_map(read).collect()
}

/// Reads each field from JSON that the blueprint did not shape. Those that it lacks are left out.
pub fn read_free<'a>(blueprint: &'a Blueprint, observation: &str) -> Vec<Written<'a>> {
    let Some(root) = outline(observation) else { return Vec::new() };
    let parts: HashMap<_, _> = root.all().into_iter().map(|part| (&part.path, part)).collect();
    let read = |field: &'a Field| {
        let part = parts.get(&field.keys())?;
        Some(Written {
            field,
            value: part.value(observation),
            span: Some(part.bytes.clone()),
            spelling: Spelling::Json,
        })
    };
    blueprint.fields.iter().filter_map(read).collect()
}

impl Written<'_> {
    /// `None` when the state has nothing to say of this value.
    pub fn agrees(&self) -> Option<bool> {
        let expected = self.field.expected.as_ref()?;
        Some(if self.spelling == Spelling::Text {
            self.value.as_str().map(str::trim_end) == Some(expected.to_text().trim_end())
        } else {
            same(&self.value, &expected.to_json())
        })
    }
}
