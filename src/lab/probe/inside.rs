//! What one token attended to when it was predicted, and what each layer would have written there.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::{Answer, Bench, Row, Side, Subject, pins, requests};
use crate::prompt::{Inside, Prediction, SeenAs, SeenToken};
use crate::sim::canvas::{Source, Span, Trace};
use crate::sim::json::spaced;

const PARTS: [SeenAs; 5] = [SeenAs::Prompt, SeenAs::Anchor, SeenAs::Written, SeenAs::Mask, SeenAs::Guess];
const LEAST_HEAT: f32 = 0.2;
const MOST_ATTENDED: usize = 5;

/// A token of a step, as `inspect` lists it.
#[derive(Clone, Debug, PartialEq)]
pub struct TokenAt {
    pub field: String,
    /// From 0.
    pub cell: usize,
    /// Counted through the whole step. `None` is the last one that looked at the token.
    pub pass: Option<usize>,
}

impl TokenAt {
    /// `FIELD[@TOKEN] [PASS]`
    pub fn parse(text: &str) -> Result<Self> {
        let numbered = text.rsplit_once(' ').and_then(|(place, pass)| Some((place.trim_end(), pass.parse().ok()?)));
        let (place, pass) = numbered.map_or((text, None), |(place, pass)| (place, Some(pass)));
        let (field, token) = place.rsplit_once('@').filter(|(field, _)| !field.is_empty()).unwrap_or((place, "1"));
        let cell = token.parse::<usize>().ok().and_then(|token| token.checked_sub(1));
        Ok(Self { field: field.into(), cell: cell.context("count tokens from 1, as in `inside message@3`")?, pass })
    }

    /// With its trace, and the number of passes before that.
    fn find<'a>(&self, subject: &'a Subject) -> Result<(&'a Trace, usize, Prediction)> {
        let step = &subject.step;
        let before_reply = step.denoising_steps() - step.trace.frames.len();
        let is_outcomes = |outcome: &&Trace| match self.pass {
            Some(pass) => pass <= before_reply && pins::find(&outcome.names, &self.field).is_ok(),
            None => {
                pins::find(&step.trace.names, &self.field).is_err() && pins::find(&outcome.names, &self.field).is_ok()
            }
        };
        let (trace, before) =
            step.outcome_trace.as_ref().filter(is_outcomes).map_or((&step.trace, before_reply), |outcome| (outcome, 0));
        let piece = trace.names[pins::find(&trace.names, &self.field)?].0;
        let mut looks = BTreeSet::new();
        for (beliefs, pass) in trace.beliefs.iter().zip(before + 1..) {
            if beliefs.iter().any(|belief| (belief.piece, belief.cell) == (piece, self.cell)) {
                looks.insert(pass);
            }
        }
        let &last =
            looks.last().with_context(|| format!("no pass looked at token {} of {}", self.cell + 1, self.field))?;
        let pass = self.pass.unwrap_or(last);
        ensure!(looks.contains(&pass), "pass {pass} did not look at this token; passes {looks:?} did");
        Ok((trace, before, Prediction { pass: pass - before, piece, cell: self.cell }))
    }
}

/// A decoder parks much of its attention on its very first token, whatever that is, so that one sets no scale.
fn side(title: &str, seen: &[SeenToken], attention: &[f32], is_prompt: bool) -> Side {
    let most = attention.iter().skip(1).copied().fold(f32::MIN_POSITIVE, f32::max);
    let mut side = Side { title: title.into(), ..Side::default() };
    let mut end = 0;
    for (token, weight) in seen.iter().zip(attention).filter(|(token, _)| (token.part == SeenAs::Prompt) == is_prompt) {
        let source = match token.part {
            SeenAs::Prompt => Source::Recorded,
            SeenAs::Anchor => Source::Schema,
            SeenAs::Written | SeenAs::Mask | SeenAs::Guess => Source::Model,
        };
        side.spans.push(Span { text: token.text.clone(), source });
        let level = (weight / most).min(1.0).sqrt();
        if level >= LEAST_HEAT {
            side.heat.push((end..end + token.text.len(), level));
        }
        end += token.text.len();
    }
    side
}

fn row(label: String, seen: &[SeenToken], attention: &[f32]) -> Row {
    let share = |part: SeenAs| {
        let weights = seen.iter().zip(attention).filter(|(token, _)| token.part == part);
        let percent = (100.0 * weights.map(|(_, weight)| weight).sum::<f32>()).round();
        (percent > 0.0).then(|| format!("{} {percent}%", <&str>::from(part)))
    };
    Row {
        label,
        tag: Vec::from_iter(PARTS.into_iter().filter_map(share)).join(" "),
        sides: vec![side("The canvas, as it saw it", seen, attention, false), side("Prompt", seen, attention, true)],
        keep: None,
    }
}

pub fn answer(subject: &Subject, token: &TokenAt, bench: &mut Bench) -> Result<Answer> {
    let Bench { model, watch, .. } = bench;
    let (trace, before, prediction) = token.find(subject)?;
    ensure!(model.identity() == subject.step.model, "another model or adapter made this step; retry it first");
    let asked = requests::of(subject, *model)?;
    let (request, _) = asked
        .iter()
        .find(|(_, answer)| std::ptr::eq(*answer, trace))
        .context("the model was not asked for this text")?;
    let inside = model.look_inside(request, trace, prediction, &mut |_| watch(0, 1))?;
    let Inside { seen, layers } = &inside;

    let mean = |key: usize| layers.iter().map(|layer| layer.attention[key]).sum::<f32>() / layers.len() as f32;
    let mean: Vec<_> = (0..seen.len()).map(mean).collect();
    let mut rows = vec![row("all layers".into(), seen, &mean)];
    for (index, layer) in layers.iter().enumerate().rev() {
        let best: Vec<_> =
            layer.best.iter().map(|(text, probability)| format!("{} {probability:.2}", spaced(text))).collect();
        rows.push(row(format!("layer {:>2}  {}", index + 1, best.join("  ")), seen, &layer.attention));
    }
    let mut ranked: Vec<_> = seen.iter().zip(&mean).skip(1).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(a.1));
    let most = ranked
        .iter()
        .take(MOST_ATTENDED)
        .map(|(token, weight)| format!("{} {:.0}%", spaced(&token.text), 100.0 * *weight));
    let pass = before + prediction.pass;
    let summary = format!(
        "{}@{} at pass {pass}. The prompt's first token takes {:.0}% of the attention, and then {}",
        trace.name(prediction.piece),
        token.cell + 1,
        100.0 * mean[0],
        Vec::from_iter(most).join(", ")
    );
    let json = json!({"field": trace.name(prediction.piece), "token": token.cell + 1, "pass": pass, "seen": seen, "layers": layers});
    Ok(Answer { title: "Inside".into(), summary, rows, json })
}
