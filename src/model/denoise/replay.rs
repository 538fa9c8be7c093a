//! Makes a finished run's passes again, up to one that is to be looked into. Its rows depend on all that came before.

use anyhow::{Context, Result, ensure};

use super::LocalModel;
use super::run::Run;
use super::token_canvas::Place;
use crate::prompt::{Inside, Prediction, Request, Watch};
use crate::sim::canvas::{Cell, Frame, Trace};

const OTHER_RUN: &str = "this step comes out differently on this machine or release; retry it first";

/// Without its probabilities, whose last digits differ between processors.
fn texts(frame: &Frame) -> Vec<(usize, String)> {
    let text = |cells: &[Cell]| cells.iter().flatten().map(|word| word.text.as_str()).collect();
    frame.slots.iter().map(|(piece, cells)| (*piece, text(cells))).collect()
}

pub fn look_inside(
    model: &mut LocalModel,
    request: &Request,
    trace: &Trace,
    Prediction { pass, piece, cell }: Prediction,
    watch: &mut Watch,
) -> Result<Inside> {
    let LocalModel { network, adapter, reader, rules, .. } = model;
    let adapted = (&*network, adapter.as_ref());
    let mut run = Run::start(request, rules, &**reader, watch)?;
    let mut compared = 0;
    loop {
        ensure!(run.move_on(network, &mut **reader, 0, watch)?, OTHER_RUN);
        let done = run.trace.frames.len();
        ensure!(done < pass, OTHER_RUN);
        let mut frames = run.trace.frames.iter().zip(&trace.frames).skip(compared);
        ensure!(frames.all(|(again, first)| texts(again) == texts(first)), OTHER_RUN);
        compared = done;
        let (open, speculating) = run.wanted(0).context(OTHER_RUN)?;
        if done + 1 == pass {
            return reader.look_inside(adapted, open, speculating, Place { piece, cell });
        }
        let scores = reader.pass(adapted, open, speculating)?;
        run.take(scores, watch)?;
    }
}
