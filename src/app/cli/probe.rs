//! `maskworld probe`: one probe of one step, which is stored or is played for the purpose.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::options::PlayOptions;
use super::progress::{Meter, download_meter, is_interrupted};
use super::run::read_lines;
use crate::data::formats::share;
use crate::data::store::{Journal, Store, home};
use crate::lab::probe::{self, Answer, Probe, Subject, compare, tree};
use crate::model::loader::LazyModel;
use crate::sim::canvas::concatenate;
use crate::sim::episode::Trajectory;
use crate::sim::text::{printable, suggestion, write_new};

const OTHERS: [(&str, &str, &str); 9] = [
    ("share", "FILE", "write the run as a .html page, a .cast or an .svg figure"),
    ("tree", "", "list every branch, with the nodes' numbers"),
    ("name", "[NAME]", "name the branch that --node lies on"),
    ("compare", "[BRANCH]", "that branch against another, word by word"),
    ("answers", "", "show the answers that were kept with the step"),
    ("switch", "", "go to the end of the branch through --node"),
    ("fork", "", "go to --node, so that the next call starts a branch"),
    ("undo", "", "step back over the last step"),
    ("redo", "", "step on again"),
];

pub fn help() -> String {
    let rows = Probe::ALL.iter().chain(&OTHERS);
    let rows = rows.map(|(name, argument, purpose)| format!("\n  {:<21}{purpose}", format!("{name} {argument}")));
    format!("Probes:{}", rows.collect::<String>())
}

#[derive(clap::Args)]
pub struct ProbeArguments {
    /// A stored trajectory's number, a built-in scenario's name or a scenario file
    target: String,
    /// The probe, and what it takes
    #[arg(required = true)]
    probe: Vec<String>,
    /// Play this first; may be repeated
    #[arg(long, value_name = "ACTION")]
    action: Vec<String>,
    /// The step to probe, as `tree` numbers them [default: the last]
    #[arg(long, value_name = "N")]
    node: Option<usize>,
    /// Store this row of the answer, from 1, as a branch or a revision
    #[arg(long, value_name = "ROW")]
    keep: Option<usize>,
    /// Store the whole answer with its step, for `answers` and `export --format probes`
    #[arg(long)]
    keep_answer: bool,
    /// Store the trajectory, with the actions that were played
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    options: PlayOptions,
}

impl ProbeArguments {
    fn open(&self) -> Result<(Trajectory, Journal)> {
        let Some(id) = self.target.parse().ok().filter(|_| !Path::new(&self.target).is_file()) else {
            ensure!(!self.action.is_empty(), "give the call to probe with --action");
            return Ok((Trajectory::new(Arc::new(self.options.open(&self.target)?)), Journal::default()));
        };
        ensure!(!self.options.needs_scenario(), "a stored trajectory has its own scenario");
        ensure!(
            !self.action.is_empty() || !self.options.is_steered(),
            "--steer is for --action; try `twin /DIRECTIVE`"
        );
        let (mut trajectory, journal) = Store::open_to_read(&home()?)?.reopen(id)?;
        let now = &mut trajectory.now;
        for directive in self.options.directives(&now.scenario)? {
            now.steering.add(&now.scenario, directive)?;
        }
        Ok((trajectory, journal))
    }
}

pub fn watch(meter: &mut Meter, what: &str, done: usize, parts: usize) -> ControlFlow<()> {
    meter.show(done as f64 / parts.max(1) as f64, format!("{what}: {done} of {parts}"));
    if is_interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

pub fn probe(arguments: &ProbeArguments, json: bool, out: &mut impl Write) -> Result<()> {
    let ProbeArguments { options, .. } = arguments;
    let words = arguments.probe.join(" ");
    let (name, rest) = words.trim().split_once(' ').unwrap_or((words.trim(), ""));
    let name = name.to_lowercase();
    let names = Probe::ALL.iter().chain(&OTHERS).map(|(name, ..)| *name);
    ensure!(names.clone().any(|known| known == name), "unknown probe `{name}`; {}", suggestion(&name, names));
    let question = Probe::parse(&name, rest)?;
    let settings = options.settings()?;
    options.model.check()?;
    let (mut trajectory, mut journal) = arguments.open()?;
    let mut model = LazyModel::new(&options.model, download_meter());
    for line in read_lines(&arguments.action, &trajectory.scenario().clone())? {
        trajectory.play(line, &settings, &mut model, &mut |_, _| Ok(()))?;
    }
    let count = trajectory.nodes().len();
    ensure!(arguments.node.is_none_or(|node| node < count), "the trajectory has {count} nodes, numbered from 0");
    let last = trajectory.branch().iter().copied().rfind(|&node| trajectory.nodes()[node].entry.as_call().is_some());
    let node = arguments.node.or(last).context("the current branch has no call");

    let mut changed = arguments.save;
    let mut revised = None;
    let answer = match (question, name.as_str()) {
        (Some(question), _) => {
            let mut node = node?;
            let mut meter = Meter::new();
            node = trajectory.prediction_of(node).filter(|_| !question.suits_a_recording()).unwrap_or(node);
            let mut watch = |done, parts| watch(&mut meter, &name, done, parts);
            let answer = probe::ask(&Subject::new(&trajectory, node)?, &question, &mut model, &mut watch)?;
            if arguments.keep_answer {
                answer.keep_with(&mut trajectory, node)?;
                changed = true;
                revised = Some(node);
            }
            if let Some(row) = arguments.keep {
                let keep = answer.rows.get(row.wrapping_sub(1)).and_then(|row| row.keep.clone());
                let kept =
                    keep.with_context(|| format!("row {row} has nothing to keep"))?.apply(&mut trajectory, node)?;
                changed = true;
                revised = Some(node).filter(|&node| node == kept).or(revised);
            }
            answer
        }
        (None, "share") => {
            let node = node?;
            let file = Path::new(rest);
            let shared = trajectory.prediction_of(node).unwrap_or(node);
            write_new(file, share::render(&trajectory, shared, file)?.as_bytes())?;
            let summary = format!("wrote {rest}");
            let json = serde_json::json!({"file": rest});
            Answer { title: "Share".into(), summary, rows: Vec::new(), json }
        }
        (None, "compare") => compare::answer(&trajectory, node?, rest)?,
        (None, "answers") => {
            let node = node?;
            Answer::kept(&trajectory, node).or_else(|error| {
                trajectory.prediction_of(node).map_or(Err(error), |prediction| Answer::kept(&trajectory, prediction))
            })?
        }
        (None, name) => {
            match name {
                "name" => revised = Some(trajectory.name_branch(node?, rest)?),
                _ if !rest.is_empty() => bail!("`{name}` takes nothing after it; choose a step with --node"),
                "switch" => trajectory.move_to(Some(trajectory.tip_below(node?)))?,
                "fork" => trajectory.move_to(Some(node?))?,
                "undo" => drop(trajectory.undo()?),
                "redo" => drop(trajectory.redo(arguments.node)?),
                _ => {}
            }
            changed |= name != "tree" && journal.id.is_some();
            tree::answer(&trajectory)
        }
    };
    if changed {
        Store::open(&home()?)?.save(&mut journal, &trajectory, revised)?;
        eprintln!("saved as trajectory {}", journal.id.unwrap_or_default());
    }
    Ok(writeln!(out, "{}", if json { answer.json.to_string() } else { printable(&text(&answer, &name)) })?)
}

fn text(answer: &Answer, probe: &str) -> String {
    let mut lines = vec![format!("{}: {}", answer.title, answer.summary)];
    for (row, number) in answer.rows.iter().zip(1..) {
        lines.push(if answer.title == "Tree" {
            format!("{}  {}", row.label, row.tag)
        } else {
            format!("{number:>3}. {}  [{}]", row.label, row.tag)
        });
        // A long list's rows each repeat the observation, which only a screen has room for.
        for side in row.sides.iter().filter(|_| {
            answer.rows.len() == 1 || ["context", "compare"].contains(&probe) || probe == "sweep" && number == 1
        }) {
            lines.push(format!("     {}:\n{}", side.title, textwrap::indent(&concatenate(&side.spans), "       ")));
        }
    }
    lines.join("\n")
}
