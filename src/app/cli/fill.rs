//! `maskworld fill` and `maskworld score`: any text, with no environment around it.

use std::io::Write;
use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::{Result, ensure};
use serde_json::json;

use super::options::PlayOptions;
use super::progress::download_meter;
use super::run::token_lines;
use crate::lab::probe::inspect::token_name;
use crate::model::loader::{LazyModel, ModelChoice};
use crate::prompt::layout::blanks::request;
use crate::prompt::{WorldModel, take_step_unwatched};
use crate::sim::canvas::{Canvas, Grammar, Sampler, Size, Slot, concatenate};
use crate::sim::episode::EpisodeState;
use crate::sim::scenario::{Action, Scenario, built_in};
use crate::sim::text::{counted, printable};
use crate::sim::world::blanks;

#[derive(clap::Args)]
pub struct FillArguments {
    /// With ___ wherever the model is to write
    #[arg(allow_hyphen_values = true)]
    text: String,
    /// Show each token that the model wrote, with the pass that committed it
    #[arg(long)]
    tokens: bool,
    #[command(flatten)]
    options: PlayOptions,
}

#[derive(clap::Args)]
pub struct ScoreArguments {
    /// A whole text, or one with ___ where only a part is to be scored
    #[arg(allow_hyphen_values = true)]
    text: String,
    /// What stands in each blank, in order
    fillings: Vec<String>,
    /// Show each token's log-probability
    #[arg(long)]
    tokens: bool,
    #[command(flatten)]
    model: ModelChoice,
}

pub fn fill(FillArguments { text, tokens, options }: &FillArguments, json: bool, out: &mut impl Write) -> Result<()> {
    ensure!(!options.needs_scenario() && !options.is_steered(), "`fill` takes no directives and no state");
    let scenario = Arc::new(Scenario::built_in(built_in::FILL)?);
    let action = Action::parse_all(text, &scenario)?.remove(0);
    options.model.check()?;
    let mut model = LazyModel::new(&options.model, download_meter());
    let (step, observation) =
        take_step_unwatched(&EpisodeState::start(scenario), &action, &options.settings()?, &mut model)?;
    for finding in observation.open_findings() {
        eprintln!("warning: {}", printable(&finding.message));
    }
    if json {
        let line = json!({
            "text": observation.text(),
            "fillings": step.trace.answers(),
            "spans": observation.spans,
            "passes": step.denoising_steps(),
            "tokens": step.trace.tokens(),
        });
        return Ok(writeln!(out, "{line}")?);
    }
    let mut lines = vec![observation.text()];
    if *tokens {
        lines.extend(token_lines(&step.trace.tokens()));
    }
    Ok(writeln!(out, "{}", printable(&lines.join("\n")))?)
}

pub fn score(arguments: &ScoreArguments, json: bool, out: &mut impl Write) -> Result<()> {
    let ScoreArguments { text, fillings, model, .. } = arguments;
    ensure!(!text.is_empty(), "the text is empty");
    let (canvas, answers) = if blanks::has_blank(text) {
        (blanks::canvas(text)?, fillings.clone())
    } else {
        ensure!(
            fillings.is_empty(),
            "the text has no blank for `{}`; put quotation marks around a whole text",
            printable(&fillings[0])
        );
        (Canvas::of_one(Slot::new("text", Grammar::free(), Size::Free)), vec![text.clone()])
    };
    let slots = canvas.slots().count();
    ensure!(answers.len() == slots, "the text has {}; give what stands in each", counted(slots, "blank"));
    model.check()?;
    let whole = concatenate(&canvas.spans(&answers));
    let mut model = LazyModel::new(model, download_meter());
    let scored =
        model.likelihood(&request(canvas, Sampler::default()), &answers, &mut |_| ControlFlow::Continue(()))?;
    let total: f32 = scored.iter().map(|token| token.log_probability).sum();
    if json {
        return Ok(writeln!(out, "{}", json!({"text": whole, "log_likelihood": total, "tokens": scored}))?);
    }
    writeln!(out, "{total:.3} nats, over {} and {}", counted(scored.len() - slots, "token"), counted(slots, "end"))?;
    for token in scored.iter().filter(|_| arguments.tokens) {
        writeln!(out, "  {:>8.3}  {}", token.log_probability, printable(&token_name(&token.text)))?;
    }
    Ok(())
}
