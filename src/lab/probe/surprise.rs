//! How unexpected each field of a finished observation is, given all the others.

use std::ops::Range;

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::json;

use super::{Answer, Bench, Row, Side, Subject};
use crate::prompt::{Alignment, Progress, Score};
use crate::sim::episode::known::KnownStep;
use crate::sim::episode::{EpisodeState, Step};
use crate::sim::text::abbreviate;

#[derive(Clone, Debug, Serialize)]
pub struct Field {
    pub field: String,
    pub value: String,
    pub bytes: Range<usize>,
    #[serde(flatten)]
    pub score: Score,
}

/// The most surprising first. An invalid call's reply has no field that the model could have written.
pub fn fields(episode_state: &EpisodeState, step: &Step, text: &str, bench: &mut Bench) -> Result<Vec<Field>> {
    let Bench { model, watch, .. } = bench;
    let Some(Alignment { reply, answers, bytes, .. }) =
        Alignment::new(episode_state, &KnownStep::of(step, text), model.layout(), &|text| model.cost(text))?
    else {
        return Ok(Vec::new());
    };
    let canvas = &reply.canvas;
    let mut done = 0;
    let scores = model.score(&reply, &answers, &mut |progress| {
        done += usize::from(matches!(progress, Progress::Scored));
        watch(done, answers.len())
    })?;
    let parts = canvas.names().into_iter().zip(answers).zip(bytes).zip(scores);
    let mut fields: Vec<_> =
        parts.map(|((((_, field), value), bytes), score)| Field { field, value, bytes, score }).collect();
    fields.sort_by(|a, b| b.score.bits.total_cmp(&a.score.bits));
    Ok(fields)
}

pub fn answer(subject: &Subject, bench: &mut Bench) -> Result<Answer> {
    let fields = fields(&subject.episode_state, &subject.step, &subject.latest.text(), bench)?;
    let row = |Field { field, value, bytes, score }: &Field| {
        let expected = Some(&score.expected).filter(|expected| !value.starts_with(expected.as_str()));
        let title = expected.map_or(field.clone(), |expected| format!("{field} · expected {expected}…"));
        let side = Side { title, spans: subject.latest.spans.clone(), marked: vec![bytes.clone()], heat: Vec::new() };
        Row {
            label: format!("{field} = {}", abbreviate(value, 80)),
            tag: format!("{:.1} bits", score.bits),
            sides: vec![side],
            keep: None,
        }
    };
    let most = fields.first().context("code wrote all of this reply")?;
    let summary = format!("of {} fields, {} is the least expected", fields.len(), most.field);
    Ok(Answer {
        title: "Surprise".into(),
        summary,
        rows: fields.iter().map(row).collect(),
        json: json!({"fields": fields}),
    })
}
