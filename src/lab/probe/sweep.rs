//! One step's call again in each cell of a grid.

use anyhow::Result;
use serde_json::json;

use super::{Answer, Models, Row, Side, Subject, Watch};
use crate::lab::sweep::summary::{Measure, label, report};
use crate::lab::sweep::{Cell, Grid, Sweep};
use crate::sim::scenario::Line;
use crate::sim::text::counted;

pub fn answer(subject: &Subject, grid: &Grid, models: &mut dyn Models, watch: &mut Watch) -> Result<Answer> {
    let lines = [Line::Calls(vec![subject.step.action.clone()])];
    let base = subject.settings();
    let sweep = Sweep { start: &subject.episode_state, lines: &lines, base: &base, keeps_tokens: false };
    let cells = grid.cells();
    let axes = grid.axis_names();
    sweep.check(grid)?;
    let mut figures = Vec::new();
    let mut rows = Vec::new();
    for seeds in cells.chunk_by(Cell::differs_only_in_seed) {
        let model = models.get(seeds[0].named_model())?;
        let mut played = Vec::new();
        for batch in seeds.chunks(model.batch_size()) {
            let done = figures.len() + played.len();
            played.extend(sweep.play(&Vec::from_iter(batch), model, &mut || watch(done, cells.len()))?);
        }
        for (result, played) in played.into_iter().flatten() {
            let values = axes.iter().zip(label(&result, &axes)).map(|(axis, value)| format!("{axis} {value}"));
            let (row, _) = Row::played(values.collect::<Vec<_>>().join(", "), &subject.first, played, "Cell");
            rows.push(Row { tag: format!("{} · {:.2} s", row.tag, result.seconds), ..row });
            figures.push(result);
        }
    }
    let text = report(&figures, &axes, Measure::default()).map(|lines| lines.join("\n")).join("\n\n");
    rows.insert(0, Row { label: "All cells".into(), sides: vec![Side::plain("Means", text)], ..Row::default() });
    let summary = format!("{} in {}", subject.step.action, counted(cells.len(), "cell"));
    Ok(Answer { title: "Sweep".into(), summary, rows, json: json!({"rows": figures}) })
}
